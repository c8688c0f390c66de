//! The layers below the one that is written.

use std::path::PathBuf;
use std::sync::Arc;

use lorraine_media::Blob;
use lorraine_media::tree::{self, Tree};

use super::folder::{Folder, key_after};
use super::object::{Data, Object};

/// Files that are only read: a drawer of a tree or of a folder.
#[derive(Clone)]
pub struct Layer {
    source: Source,
    drawer: String,
}

#[derive(Clone)]
enum Source {
    Tree(Arc<Tree>),
    Folder(Arc<Folder>),
}

impl From<Tree> for Layer {
    fn from(tree: Tree) -> Self {
        Arc::new(tree).into()
    }
}

impl From<Arc<Tree>> for Layer {
    fn from(tree: Arc<Tree>) -> Self {
        Self { source: Source::Tree(tree), drawer: String::new() }
    }
}

impl From<Folder> for Layer {
    fn from(folder: Folder) -> Self {
        Self { source: Source::Folder(folder.into()), drawer: String::new() }
    }
}

impl Layer {
    /// What is in one of its drawers.
    pub fn within(&self, drawer: &str) -> Self {
        Self { source: self.source.clone(), drawer: tree::join(&self.drawer, drawer) }
    }

    pub(super) fn find(&self, path: &str) -> Option<Object> {
        let path = tree::join(&self.drawer, path);
        match &self.source {
            Source::Tree(tree) => tree.find(&path).map(|node| Object {
                name: node.name.clone(),
                attributes: node.attributes.clone(),
                has_record: true,
                size: node.data.as_ref().map_or(0, Blob::size),
                data: node.data.clone().map(Data::Blob),
            }),
            Source::Folder(folder) => {
                folder.locate(&path).found.and_then(|(name, host)| folder.object(name, host))
            }
        }
    }

    /// Where the host has what is at a path, unless that is in an archive.
    pub(super) fn host_path(&self, path: &str) -> Option<PathBuf> {
        let Source::Folder(folder) = &self.source else { return None };
        folder.locate(&tree::join(&self.drawer, path)).found.map(|(_, host)| host)
    }

    pub(super) fn name_after(&self, drawer: &str, name: &str) -> Option<String> {
        let drawer = tree::join(&self.drawer, drawer);
        match &self.source {
            Source::Tree(tree) => key_after(&tree.find(&drawer)?.entries, name),
            Source::Folder(folder) => folder.name_after(&drawer, name),
        }
    }
}
