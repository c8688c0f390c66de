//! Files that become a volume of the host drive: a folder, an archive, or what is on a disk, a
//! partition or a CD.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use lorraine_amigaos::volume::{Folder, Layer, Volume};
use lorraine_media::checksums::sha256;
use lorraine_media::tree::{self, Tree, fold};
use lorraine_media::{Blob, Format, MediaError, NamedDisk, Partition, SIZE_LIMIT, dos_disk, icon};
use lorraine_storage::Storage;

use crate::error::Error;
use crate::host::Host;
use crate::programs::{self, Candidate, Survey};
use crate::saves::Original;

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
    pub wish: Option<String>,
    /// The device that would lead to them on an Amiga.
    pub device: Option<String>,
    /// The other partitions of their hard disk.
    pub others: Vec<Self>,
    origin: Origin,
    /// Whether no program among them is started.
    pub(super) is_mounted: bool,
    survey: OnceLock<Survey>,
}

enum Origin {
    Folder {
        storage: Arc<dyn Storage>,
        root: PathBuf,
        /// The one file in it that was given, if the rest only came along.
        given: Option<PathBuf>,
    },
    Image {
        tree: Arc<Tree>,
        /// What its saves go by.
        hash: String,
        /// Its place in a partition table.
        partition: Option<usize>,
    },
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
        }
    }

    pub(super) fn of_folder(host: &Host, path: &Path) -> Result<Self, Error> {
        let root = host.canonicalize(path).and_then(|root| host.list(&root).map(|_| root));
        let root = root.map_err(|error| Error::reading(path, &error))?;
        let title = tree::amiga_name(&root.file_name().unwrap_or_default().to_string_lossy());
        Ok(Self::new(
            path,
            None,
            title,
            Origin::Folder { storage: host.storage.clone(), root, given: None },
        ))
    }

    /// An executable or an icon, with the folder that it is in.
    pub(super) fn around(host: &Host, path: &Path, format: Format) -> Result<Self, Error> {
        let file = host.canonicalize(path).map_err(|error| Error::reading(path, &error))?;
        let folder = file.with_file_name("");
        let mut name =
            Folder::at(host.storage.clone(), &folder, 0).name_of(&file).ok_or_else(|| {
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
        let (format, named, all) = (Some(format), Some(name), Self::of_folder(host, &folder)?);
        let (storage, root) = (host.storage.clone(), folder.components().collect());
        let origin = Origin::Folder { storage, root, given: Some(file) };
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

    pub fn of_disk(path: &Path, disk: &NamedDisk) -> Result<Self, MediaError> {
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
    pub fn archive(&self) -> Option<&Tree> {
        match &self.origin {
            Origin::Image { tree, .. } if self.format.is_some_and(Format::is_archive) => Some(tree),
            _ => None,
        }
    }

    /// What there is to run among the files.
    pub fn survey(&self) -> &Survey {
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
    pub fn layer(&self, zone: i64) -> Layer {
        match &self.origin {
            Origin::Folder { .. } => self.folder(zone).unwrap_or_default().into(),
            Origin::Image { tree, .. } => tree.clone().into(),
        }
    }

    /// Those as a volume, to look at.
    pub fn original(&self) -> Volume {
        Volume::scratch(vec![self.layer(0)])
    }

    /// What its saves and states go by.
    pub fn as_original(&self) -> Original {
        match &self.origin {
            Origin::Folder { root, .. } => {
                Original { path: root.clone(), sha256: None, files: Some(self.layer(0)) }
            }
            Origin::Image { hash, .. } => Original {
                path: self.path.clone(),
                sha256: Some(hash.clone()),
                files: self.archive().map(|_| self.layer(0)),
            },
        }
    }

    /// The folder itself, if they are in one, with its files' times so many seconds later.
    pub fn folder(&self, zone: i64) -> Option<Folder> {
        let Origin::Folder { storage, root, given } = &self.origin else { return None };
        Some(match given {
            Some(file) => Folder::around(storage.clone(), file, zone),
            None => Folder::at(storage.clone(), root, zone),
        })
    }

    /// Their place in a partition table, if they have one.
    pub fn partition(&self) -> Option<usize> {
        match self.origin {
            Origin::Image { partition, .. } => partition,
            Origin::Folder { .. } => None,
        }
    }

    /// The names that the whole goes by.
    pub fn titles(&self) -> Vec<String> {
        let file = self.named.is_none().then(|| stem(&self.path));
        let file = file.filter(|_| self.within.is_empty());
        [self.title.clone()].into_iter().chain(file).collect()
    }

    /// What can be started on a CPU, the likeliest first.
    pub fn programs(&self, cpu: u32) -> Vec<Candidate> {
        programs::rank(&self.original(), self.survey(), (&self.titles(), self.format), cpu)
    }

    /// All that can be started, here and on the other partitions, as `--program` would name it.
    pub fn choices(&self, cpu: u32) -> Vec<String> {
        let partitions = [self].into_iter().chain(&self.others);
        partitions.flat_map(|files| self.offer(files, files.programs(cpu))).collect()
    }

    pub(super) fn offer(&self, partition: &Self, found: Vec<Candidate>) -> Vec<String> {
        found.iter().map(|candidate| self.address(partition, &candidate.path)).collect()
    }

    /// The way to a path on one of the partitions, from the user's file.
    pub fn address(&self, partition: &Self, path: &str) -> String {
        let device = partition.device.as_ref().filter(|_| !self.others.is_empty());
        let device = device.map(|name| format!("{name}:")).unwrap_or_default();
        tree::join(&self.within, &(device + path))
    }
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
