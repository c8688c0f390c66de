//! A volume in a save state: what the Amiga has written.
//!
//! A temporary volume goes back to just what it was. A folder of saves never loses anything: it
//! only gets what it lacks, and its newer files are handed to the caller to be copied, because the
//! Amiga, which knows nothing of them, may write over them.

use std::collections::BTreeMap;
use std::sync::Arc;

use lorraine_media::host_names as names;
use lorraine_media::tree::{self, Attributes, DEEPEST, Date, fold};
use serde::{Deserialize, Serialize};

use super::difference::{Change, Content};
use super::folder::Folder;
use super::object::Object;
use super::overlay::Volume;
use crate::dos_error::Result;

/// Dates are seconds since 1970.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredVolume {
    pub name: String,
    /// Drawers come before what is in them.
    changes: Arc<[Change]>,
    drafts: Vec<StoredDraft>,
    stand_ins: Vec<Change>,
    touched: BTreeMap<String, f64>,
    now: f64,
}

#[derive(Serialize, Deserialize)]
struct StoredDraft {
    file: Change,
    written_at: f64,
    #[serde(default)]
    is_new: bool,
    #[serde(default)]
    is_settled: bool,
}

/// A saved file that a state does not know of: its place as a relative path of the host, and its
/// bytes.
pub type NewerFile = (String, Vec<u8>);

impl StoredVolume {
    /// Whether the Amiga could have made all its paths.
    pub fn is_possible(&self) -> bool {
        let drafts = self.drafts.iter().map(|draft| &draft.file);
        self.changes.iter().chain(drafts).all(Change::is_possible)
    }
}

impl Volume {
    pub(crate) fn store(&mut self, name: &str) -> StoredVolume {
        let changes = self.changes.take().unwrap_or_else(|| self.read_changes().into());
        self.changes = Some(Arc::clone(&changes));
        let drafts = self.drafts.values().filter(|draft| draft.failure.is_none());
        let drafts = drafts.map(|draft| StoredDraft {
            file: Change::of(&draft.path, &draft.object),
            written_at: draft.written_at,
            is_new: draft.is_new,
            is_settled: draft.is_settled,
        });
        let stand_ins: BTreeMap<_, _> = self.stand_ins.iter().collect();
        let stand_in = |(key, object): (&String, &Object)| {
            Change::of(&tree::join(tree::split(key).0, &object.name), object)
        };
        StoredVolume {
            name: name.into(),
            changes,
            drafts: drafts.collect(),
            stand_ins: stand_ins.into_iter().map(stand_in).collect(),
            touched: self.touched.iter().map(|(key, date)| (key.clone(), date.unix())).collect(),
            now: self.now.unix(),
        }
    }

    /// All that the upper folder holds. A folder that is written through is the user's own, and
    /// no part of a state.
    fn read_changes(&self) -> Vec<Change> {
        let mut changes = Vec::new();
        let mut drawers = Vec::from_iter((!self.is_written_through()).then(String::new));
        while let Some(drawer) = drawers.pop() {
            for name in self.upper.deleted_in(&drawer) {
                let path = tree::join(&drawer, &name);
                changes.push(Change::new(&path, Content::Deleted, &Attributes::default()));
            }
            let after = |name: &String| self.upper.name_after(&drawer, name);
            for name in std::iter::successors(after(&String::new()), after) {
                let path = tree::join(&drawer, &name);
                let Some(mut object) = self.in_upper(&path) else { continue };
                let path = tree::join(&drawer, &object.name);
                if object.is_drawer() {
                    object = self.find(&path).unwrap_or(object);
                    drawers.extend((tree::names(&path).count() < DEEPEST).then(|| path.clone()));
                }
                changes.push(Change::of(&path, &object));
            }
        }
        if !self.upper.is_scratch() {
            for change in changes.iter_mut().filter(|change| change.content != Content::Drawer) {
                change.original = Some(self.original_hash(&change.path).unwrap_or_default());
            }
        }
        changes
    }

    fn in_upper(&self, path: &str) -> Option<Object> {
        self.upper.locate(path).found.and_then(|(name, host)| self.upper.object(name, host))
    }

    /// What cannot be written has been warned of, and the rest is still worth having.
    pub(crate) fn restore(&mut self, stored: StoredVolume) -> Vec<NewerFile> {
        self.drafts.clear();
        self.deleted.clear();
        let present = self.read_changes();
        let newer =
            if self.upper.is_scratch() { Vec::new() } else { self.newer(&present, &stored) };
        if *present != *stored.changes {
            if self.upper.is_scratch() {
                self.upper = Folder::default();
            }
            for change in stored.changes.iter() {
                if !self.is_written_through()
                    && self.in_upper(&change.path).is_none()
                    && !self.is_edited_since(change)
                {
                    let _ = self.apply(change);
                }
            }
        }
        for StoredDraft { file, written_at, is_new, is_settled } in stored.drafts {
            let is_newer = |it: &Change| it.path == file.path && !stored.changes.contains(it);
            let is_saved_since = self.is_written_through()
                || !self.upper.is_scratch() && present.iter().any(is_newer);
            if let (Ok(()), Some(draft)) =
                (self.draft_of(&file), self.drafts.get_mut(&fold(&file.path)))
            {
                (draft.written_at, draft.is_settled) = (written_at, is_settled);
                draft.is_new |= is_new && !is_saved_since;
            }
        }
        self.stand_ins.clear();
        for file in &stored.stand_ins {
            self.stand_in(&file.path, file.bytes());
        }
        let dates = stored.touched.into_iter().map(|(key, date)| (key, Date::from_unix(date)));
        (self.touched, self.now) = (dates.collect(), Date::from_unix(stored.now));
        (self.changes, self.has_saved) = (None, false);
        newer
    }

    /// Whether the user's own file is newer than a change, which must then not hide it again.
    fn is_edited_since(&self, change: &Change) -> bool {
        let is_other =
            |then: &String| self.original_hash(&change.path).is_some_and(|it| it != *then);
        change.original.as_ref().is_some_and(is_other)
    }

    fn newer(&self, present: &[Change], stored: &StoredVolume) -> Vec<NewerFile> {
        let in_the_way = stored.drafts.iter().filter(|_| self.is_written_through()).filter_map(
            |StoredDraft { file, .. }| Some(Change::of(&file.path, &self.in_upper(&file.path)?)),
        );
        let in_the_way: Vec<Change> = in_the_way.collect();
        let known: BTreeMap<_, _> = stored.changes.iter().map(|it| (&it.path, it)).collect();
        let is_newer = |file: &&Change| {
            matches!(file.content, Content::File(_))
                && known.get(&file.path).is_none_or(|old| old.content != file.content)
        };
        let copy = |file: &Change| {
            let names = [stored.name.as_str()].into_iter().chain(tree::names(&file.path));
            (names.map(names::to_host).collect::<Vec<_>>().join("/"), file.bytes().to_vec())
        };
        present.iter().chain(&in_the_way).filter(is_newer).map(copy).collect()
    }

    fn apply(&mut self, change: &Change) -> Result<()> {
        let path = &change.path;
        match change.content {
            Content::Deleted if self.find(path).is_none() => Ok(()),
            Content::Deleted => self.delete(path),
            Content::Drawer => {
                self.make_drawer(path)?;
                let drawer = Object { attributes: change.attributes(), ..Object::default() };
                self.set_attributes(path, drawer)
            }
            Content::File(_) => self.draft_of(change).and_then(|()| self.commit(path)),
        }
    }

    fn draft_of(&mut self, file: &Change) -> Result<()> {
        let object = Object { attributes: file.attributes(), ..Object::default() };
        self.draft(&file.path, Some(object.with_data(file.bytes().into())))
    }
}
