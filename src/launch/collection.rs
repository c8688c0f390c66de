//! Files that become a volume of the host drive: a folder, an archive, or what is on a disk.

use std::fs;
use std::path::{Path, PathBuf};

use super::saves::{self, Saving};
use super::{Content, Error, files};
use crate::hostfs::{Folder, Layer, Volume};
use crate::media::checksums::sha256;
use crate::media::tree::{self, Tree};
use crate::media::{Format, MediaError, NamedDisk, archive, dos_disk, icon};

/// The files that come with what the user gave.
pub struct Collection {
    /// What the user gave.
    pub path: PathBuf,
    /// What that is, in a word.
    pub format: &'static str,
    /// What it is called, without an extension; for a disk, the volume's name.
    pub title: String,
    /// The path of the one file that was given, if the rest only came along.
    pub named: Option<String>,
    origin: Origin,
}

enum Origin {
    Folder(PathBuf),
    /// The files, and the hash that their saves go by.
    Archive(Layer, String),
    Disk(Layer, String),
}

/// How the changes to a collection are kept.
#[derive(Clone, Copy, Default)]
pub struct Keeping {
    /// Where they go.
    pub saving: Saving,
    /// How many seconds the Amiga's clock is ahead of the host's.
    pub zone: i64,
}

impl Collection {
    /// The files in a folder, an archive or a single disk.
    pub fn open(path: &Path) -> Result<Self, Error> {
        match files::open(path)? {
            Content::Files(collection) if collection.named.is_none() => Ok(collection),
            Content::Disks(_, disks) if disks.len() == 1 => {
                Self::of_disk(path, &disks[0]).map_err(|error| Error::media(path, &error))
            }
            _ => Err(Error::about(
                path,
                "this is not a drawer",
                "Name a folder, an archive or one disk.",
            )),
        }
    }

    pub(super) fn of_folder(path: &Path) -> Result<Self, Error> {
        let root = fs::canonicalize(path).and_then(|root| fs::read_dir(&root).map(|_| root));
        let root = root.map_err(|error| Error::reading(path, &error))?;
        let title = tree::amiga_name(&root.file_name().unwrap_or_default().to_string_lossy());
        Ok(Self {
            path: path.into(),
            format: "drawer",
            title,
            named: None,
            origin: Origin::Folder(root),
        })
    }

    /// An executable or an icon, with the folder that it is in.
    pub(super) fn around(path: &Path, format: Format) -> Result<Self, Error> {
        let file = fs::canonicalize(path).map_err(|error| Error::reading(path, &error))?;
        let folder = file.with_file_name("");
        let mut name = Folder::at(&folder, 0).name_of(&file).ok_or_else(|| {
            Error::about(
                path,
                "the Amiga cannot see this file",
                "Give a plain file, in a folder that you may list.",
            )
        })?;
        if format == Format::Icon {
            let owner = tree::fold(&name).strip_suffix(&tree::fold(icon::SUFFIX)).map(str::len);
            name.truncate(owner.ok_or_else(|| {
                Error::about(
                    path,
                    "this is an icon, but not named as one",
                    "Call it NAME.info, after its program.",
                )
            })?);
        }
        let format = if format == Format::Icon { "icon" } else { "executable" };
        Ok(Self { path: path.into(), format, named: Some(name), ..Self::of_folder(&folder)? })
    }

    pub(super) fn of_archive(
        path: &Path,
        format: Format,
        bytes: &[u8],
    ) -> Result<Self, MediaError> {
        let (format, tree) = match format {
            Format::Lha => ("LHA", archive::lha(bytes)?),
            Format::Lzx => ("LZX", archive::lzx(bytes)?),
            _ => ("ZIP", archive::zip(bytes)?),
        };
        let origin = Origin::Archive(tree.into(), sha256([bytes]));
        Ok(Self { path: path.into(), format, title: stem(path), named: None, origin })
    }

    pub(super) fn of_disk(path: &Path, disk: &NamedDisk) -> Result<Self, MediaError> {
        let tree: Tree = dos_disk::files(&disk.adf)?;
        let title = if tree.name.is_empty() { stem(path) } else { tree.name.clone() };
        let origin = Origin::Disk(tree.into(), sha256([disk.adf.sectors()]));
        Ok(Self { path: path.into(), format: "ADF", title, named: None, origin })
    }

    /// Whether the files come from a floppy.
    pub fn is_disk(&self) -> bool {
        matches!(self.origin, Origin::Disk(..))
    }

    /// The files as the user gave them.
    pub(super) fn layer(&self, zone: i64) -> Layer {
        match &self.origin {
            Origin::Folder(root) => Folder::at(root, zone).into(),
            Origin::Archive(layer, _) | Origin::Disk(layer, _) => layer.clone(),
        }
    }

    /// Those as a volume, to look at.
    pub fn original(&self) -> Volume {
        Volume::new(Folder::default(), vec![self.layer(0)])
    }

    /// The folder for its saves, which may not exist yet.
    pub fn saves(&self) -> Result<PathBuf, Error> {
        self.home().map(|(folder, _)| folder)
    }

    /// That folder, and the note by which it is found again.
    fn home(&self) -> Result<saves::Home, Error> {
        match &self.origin {
            Origin::Folder(root) => saves::of_drawer(root),
            Origin::Archive(_, hash) | Origin::Disk(_, hash) => saves::of_files(&self.path, hash),
        }
    }

    /// The volume that the Amiga gets.
    pub(super) fn volume(&self, keeping: Keeping) -> Result<Volume, Error> {
        match (keeping.saving, &self.origin) {
            (Saving::WriteThrough, Origin::Folder(root)) => {
                Ok(Volume::new(Folder::at(root, keeping.zone), Vec::new()))
            }
            (Saving::WriteThrough, _) => Err(Error::about(
                &self.path,
                "--write-through cannot write into an archive, or a disk that is not booted",
                "Unpack it, or leave the option out.",
            )),
            _ => self.saved_in("", vec![self.layer(keeping.zone)], keeping),
        }
    }

    /// A volume of these layers, whose changes are kept in a subfolder of the saves.
    pub(super) fn saved_in(
        &self,
        subfolder: &str,
        layers: Vec<Layer>,
        keeping: Keeping,
    ) -> Result<Volume, Error> {
        if keeping.saving == Saving::Off {
            return Ok(Volume::new(Folder::default(), layers));
        }
        let (folder, note) = self.home()?;
        // A drawer may have moved or changed since its saves were made. It can do without the note.
        if folder.is_dir() && fs::read_to_string(&note.0).is_ok_and(|old| old != note.1) {
            let _ = files::replace(&note.0, note.1.as_bytes());
        }
        let folder = if subfolder.is_empty() { folder } else { folder.join(subfolder) };
        Ok(Volume::new(Folder::at(&folder, keeping.zone), layers).with_note(note))
    }
}

/// A file's name up to its first dot.
pub(super) fn stem(path: &Path) -> String {
    tree::amiga_name(&path.file_prefix().unwrap_or_default().to_string_lossy())
}
