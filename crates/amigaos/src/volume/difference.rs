//! What a volume has that its original has not, as plain data. The names are a stored format.

use lorraine_media::tree::{self, Attributes, DEEPEST, Date};
use serde::{Deserialize, Serialize};

use super::object::Object;

/// Something in which a volume differs from its original.
#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Change {
    pub path: String,
    pub content: Content,
    protection: u32,
    date: f64,
    comment: String,
    /// The hash of the user's file that it hid, or an empty text if it hid none. Only lasting saves
    /// have it.
    #[serde(default)]
    pub original: Option<String>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) enum Content {
    Deleted,
    Drawer,
    File(#[serde(with = "serde_bytes")] Vec<u8>),
}

impl Change {
    pub fn new(path: &str, content: Content, attributes: &Attributes) -> Self {
        let Attributes { protection, date, comment } = attributes.clone();
        Self { path: path.into(), content, protection, date: date.unix(), comment, original: None }
    }

    pub fn of(path: &str, object: &Object) -> Self {
        let content = match object.is_drawer() {
            true => Content::Drawer,
            false => Content::File(object.read(0, object.size).unwrap_or_default()),
        };
        Self::new(path, content, &object.attributes)
    }

    pub fn attributes(&self) -> Attributes {
        let comment = self.comment.chars().take(tree::LONGEST_COMMENT).collect();
        Attributes { protection: self.protection, date: Date::from_unix(self.date), comment }
    }

    pub fn bytes(&self) -> &[u8] {
        if let Content::File(bytes) = &self.content { bytes } else { &[] }
    }

    pub fn is_possible(&self) -> bool {
        let mut names = self.path.split('/');
        names.clone().count() <= DEEPEST
            && names.all(|name| !name.is_empty() && tree::amiga_name(name) == name)
    }
}
