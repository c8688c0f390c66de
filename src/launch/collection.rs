//! Files that become a volume of the host drive: a folder, an archive, or what is on a disk, a
//! partition or a CD.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::saves::{Home, Original, Saving};
use super::state::backup;
use super::survey::Survey;
use super::{Content, Error, Search};
use crate::hostfs::{Folder, Layer, Volume};
use crate::media::checksums::sha256;
use crate::media::tree::{self, Tree, fold};
use crate::media::{Blob, Format, MediaError, NamedDisk, Partition, SIZE_LIMIT, dos_disk, icon};

/// The files that come with what the user gave.
pub struct Collection {
    /// What the user gave.
    pub path: PathBuf,
    /// What the files are in, unless that is a folder; or the one file that was given.
    pub format: Option<Format>,
    /// What it is called, without an extension; for a disk, the volume's name.
    pub title: String,
    /// The path of the one file that was given, if the rest only came along.
    pub named: Option<String>,
    /// The path of the container that the files are in, inside what the user gave.
    pub within: String,
    /// The program among them that was asked for.
    pub(super) wish: Option<String>,
    /// The device that would lead to them on an Amiga.
    pub(super) device: Option<String>,
    /// The other partitions of their hard disk.
    pub(super) others: Vec<Self>,
    origin: Origin,
    /// Whether no program among them is started.
    is_mounted: bool,
    survey: OnceLock<Survey>,
    home: OnceLock<Home>,
}

enum Origin {
    /// A folder, and the one file in it that was given if the rest only came along.
    Folder(PathBuf, Option<PathBuf>),
    Image {
        tree: Arc<Tree>,
        /// What its saves go by.
        hash: String,
        /// Its place in a partition table.
        partition: Option<usize>,
    },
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
    fn new(path: &Path, format: Option<Format>, title: String, origin: Origin) -> Self {
        Self {
            path: path.into(),
            format,
            title,
            named: None,
            within: String::new(),
            wish: None,
            device: None,
            others: Vec::new(),
            origin,
            is_mounted: false,
            survey: OnceLock::new(),
            home: OnceLock::new(),
        }
    }

    /// The files in a folder, an archive, an image or a single disk.
    pub fn open(path: &Path) -> Result<Self, Error> {
        match Search::for_mount(path).open()? {
            Content::Files(collection) if collection.named.is_none() => {
                Ok(Self { is_mounted: true, ..*collection })
            }
            Content::Disks(_, set) if set.disks.len() == 1 => {
                Self::of_disk(path, &set.disks[0]).map_err(|error| Error::media(path, &error))
            }
            _ => Err(Error::about(
                path,
                "this is not a drawer",
                "Name a folder, an archive, a CD, a hard disk or one floppy.",
            )),
        }
    }

    pub(super) fn of_folder(path: &Path) -> Result<Self, Error> {
        let root = fs::canonicalize(path).and_then(|root| fs::read_dir(&root).map(|_| root));
        let root = root.map_err(|error| Error::reading(path, &error))?;
        let title = tree::amiga_name(&root.file_name().unwrap_or_default().to_string_lossy());
        Ok(Self::new(path, None, title, Origin::Folder(root, None)))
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
        let (format, named, all) = (Some(format), Some(name), Self::of_folder(&folder)?);
        let origin = Origin::Folder(folder.components().collect(), Some(file));
        Ok(Self { path: path.into(), format, named, origin, ..all })
    }

    /// The first of the volumes in an archive or an image of a name, with the others.
    pub(super) fn of_volumes(
        path: &Path,
        name: &str,
        (format, file): (Format, &Blob),
        volumes: Vec<Partition>,
    ) -> Result<Self, MediaError> {
        let hash = fingerprint(file, &volumes)?;
        let mut all = volumes.into_iter().map(|Partition { number, device, tree }| {
            let title = if tree.name.is_empty() { name.into() } else { tree.name.clone() };
            let origin = Origin::Image { tree: tree.into(), hash: hash.clone(), partition: number };
            Self { device, ..Self::new(path, Some(format), title, origin) }
        });
        let first = all.next().ok_or(MediaError::NothingToRun)?;
        Ok(Self { others: all.collect(), ..first })
    }

    pub(super) fn of_disk(path: &Path, disk: &NamedDisk) -> Result<Self, MediaError> {
        let tree = dos_disk::on_floppy(&disk.adf)?;
        let volume = Partition { number: None, device: Some("DF0".into()), tree };
        let image = Blob::from(&*disk.adf.image());
        Self::of_volumes(path, &stem(path), (Format::Adf, &image), vec![volume])
    }

    /// Whether the files come from a floppy.
    pub fn is_disk(&self) -> bool {
        self.format == Some(Format::Adf)
    }

    /// The files, if they are in an archive.
    pub(super) fn archive(&self) -> Option<&Tree> {
        match &self.origin {
            Origin::Image { tree, .. } if self.format.is_some_and(Format::is_archive) => Some(tree),
            _ => None,
        }
    }

    /// What there is to run among the files.
    pub(super) fn survey(&self) -> &Survey {
        self.survey.get_or_init(|| Survey::of(&self.original()))
    }

    /// The path of the file that was asked for, if it was asked for by that.
    pub(super) fn wished_file(&self) -> Option<&str> {
        let is_file = |path: &&str| self.original().find(path).is_some_and(|it| !it.is_drawer());
        self.wish.as_deref().filter(is_file)
    }

    /// Makes that partition the main one whose volume or device a wish names, before a colon.
    /// Gives the rest of the wish.
    pub(super) fn turn_to_partition_of(&mut self, wish: &str) -> Option<String> {
        let (name, rest) = wish.split_once(':').unwrap_or(("", wish));
        let is_named = |files: &Self| {
            [&files.title].into_iter().chain(&files.device).any(|own| fold(own) == fold(name))
        };
        if !is_named(self) {
            let Some(place) = self.others.iter().position(is_named) else {
                return Some(wish.into());
            };
            let mut others = std::mem::take(&mut self.others);
            std::mem::swap(self, &mut others[place]);
            self.others = others;
        }
        (!rest.is_empty()).then(|| rest.into())
    }

    /// The files as the user gave them.
    pub(super) fn layer(&self, zone: i64) -> Layer {
        match &self.origin {
            Origin::Folder(root, given) => served(root, given.as_deref(), zone).into(),
            Origin::Image { tree, .. } => tree.clone().into(),
        }
    }

    /// Those as a volume, to look at.
    pub fn original(&self) -> Volume {
        Volume::new(Folder::default(), vec![self.layer(0)])
    }

    /// The folder for its saves, which may not exist yet.
    pub fn saves(&self) -> Result<PathBuf, Error> {
        Ok(self.home()?.present_folder().into())
    }

    fn home(&self) -> Result<&Home, Error> {
        if let Some(home) = self.home.get() {
            return Ok(home);
        }
        let has_owner = matches!(self.origin, Origin::Folder(..)) && !self.is_mounted;
        let home = self.as_original().saves(has_owner.then(|| self.owner_of_saves()).flatten())?;
        Ok(self.home.get_or_init(|| home))
    }

    /// What its saves and states go by.
    pub(super) fn as_original(&self) -> Original {
        match &self.origin {
            Origin::Folder(root, _) => {
                Original { path: root.clone(), sha256: None, files: Some(self.layer(0)) }
            }
            Origin::Image { hash, .. } => Original {
                path: self.path.clone(),
                sha256: Some(hash.clone()),
                files: self.archive().map(|_| self.layer(0)),
            },
        }
    }

    /// The volume that the Amiga gets.
    pub(super) fn volume(&self, keeping: Keeping) -> Result<Volume, Error> {
        match (keeping.saving, &self.origin) {
            (Saving::WriteThrough, Origin::Folder(root, given)) => {
                Ok(Volume::new(served(root, given.as_deref(), keeping.zone), Vec::new()))
            }
            (Saving::WriteThrough, _) => Err(Error::about(
                &self.path,
                "--write-through cannot write into an archive, a CD, a hard-disk file, or a \
                 disk that is not booted",
                "Unpack it, or leave the option out.",
            )),
            (_, Origin::Image { partition: Some(number), .. }) => {
                self.saved_in(&format!("partition{number}"), vec![self.layer(0)], keeping)
            }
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
        let home = self.home()?;
        home.open()?;
        let folder = home.folder.join(subfolder).components().collect::<PathBuf>();
        let volume = || Volume::new(Folder::at(&folder, keeping.zone), layers.clone());
        let outdated = volume().outdated_saves(home.dating);
        let files =
            outdated.iter().filter_map(|saved| saved.content()).collect::<Result<Vec<_>, _>>();
        let files = files.map_err(|error| Error::reading(&folder, &error))?;
        backup::keep(
            &self.title,
            &files,
            "files that are newer on the host take the place of saves",
        )?;
        let removed = outdated.iter().try_for_each(|saved| saved.remove());
        removed.map_err(|error| Error::writing(&folder, &error))?;
        Ok(volume().with_note(home.note()))
    }
}

/// A folder as the Amiga sees it, given the one file in it that the user named, if any.
fn served(root: &Path, given: Option<&Path>, zone: i64) -> Folder {
    given.map_or_else(|| Folder::at(root, zone), |file| Folder::around(file, zone))
}

/// The hash that a file's saves go by: of its bytes, or if it is too large to read at every start,
/// of its size and the paths, sizes and dates of all that is in it.
fn fingerprint(file: &Blob, volumes: &[Partition]) -> Result<String, MediaError> {
    if file.size() <= SIZE_LIMIT as u64 {
        return Ok(sha256([&file.whole()?[..]]));
    }
    let mut lines = vec![format!("{}\n", file.size())];
    for volume in volumes {
        volume.tree.walk("", &mut |drawer, entry| {
            let (size, date) = (entry.data.as_ref().map_or(0, Blob::size), entry.attributes.date);
            lines.push(format!("{} {size} {}\n", tree::join(drawer, &entry.name), date.seconds()));
        });
    }
    Ok(sha256(lines.iter().map(String::as_bytes)))
}

/// A file's name up to its first dot.
pub(super) fn stem(path: &Path) -> String {
    tree::amiga_name(&path.file_prefix().unwrap_or_default().to_string_lossy())
}
