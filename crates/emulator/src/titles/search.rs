//! Finding what to run in a file, through the archives and images that lie one inside another.
//!
//! `--program` is a path that may lead through them: `Games/Score4.lha/Score4/Score4`. Without
//! one, a container is entered when it is all that there is to run.

use std::path::{Path, PathBuf};

use lorraine_amigaos::names::file_part;
use lorraine_amigaos::volume::Volume;
use lorraine_media::disk_names::{DiskName, MOST_DUMPS};
use lorraine_media::hunk::Executable;
use lorraine_media::icon::Icon;
use lorraine_media::playlist::{self, Playlist};
use lorraine_media::tree::{self, Tree, fold};
use lorraine_media::{
    self as media, Blob, Budget, DiskSet, Format, LARGEST_SET, MediaError, NamedDisk, Volumes,
};

use super::collection::{Collection, stem};
use crate::error::Error;
use crate::extras;
use crate::file_names::names_beside;
use crate::host::Host;
use crate::notice::Notice;
use crate::programs::{self, Candidate, whdload};

/// What a file has to run.
pub enum Content {
    /// One disk or more, and whether the file is just an image of it, which can be written.
    Disks(bool, DiskSet),
    /// Files for the host drive.
    Files(Box<Collection>),
    /// A list, and where its files are.
    List(Playlist, Vec<PathBuf>),
    /// A ROM, which [`roms`](crate::roms) reads.
    Rom,
}

/// A way into one of the user's files.
pub struct Search<'a> {
    host: &'a Host,
    path: PathBuf,
    /// The format of that file, unless it is a folder.
    format: Option<Format>,
    budget: Budget,
    /// The path of the container that the search has reached, inside the file.
    within: String,
    /// What is left of `--program` there.
    wish: Option<String>,
    /// Whether the files themselves are wanted, rather than a title among them.
    is_for_mount: bool,
    /// Whether the run has that extra.
    pub has_whdload: bool,
}

/// Tells what a file holds.
pub fn open(host: &Host, path: &Path) -> Result<Content, Error> {
    Search::new(host, path, None).open()
}

pub fn is_rom(host: &Host, path: &Path) -> bool {
    matches!(open(host, path), Ok(Content::Rom))
}

/// The files in a folder, an archive, an image or a single disk.
pub fn open_for_mount(host: &Host, path: &Path) -> Result<Collection, Error> {
    match (Search { is_for_mount: true, ..Search::new(host, path, None) }).open()? {
        Content::Files(mut files) if files.named.is_none() => {
            files.is_mounted = true;
            Ok(*files)
        }
        Content::Disks(_, set) if set.disks.len() == 1 => {
            Collection::of_disk(path, &set.disks[0]).map_err(|error| Error::media(path, &error))
        }
        _ => {
            let remedy = "Name a folder, an archive, a CD, a hard disk or one floppy.";
            Err(Error::about(path, "this is not a drawer", remedy))
        }
    }
}

impl<'a> Search<'a> {
    /// A search for a title, or else for the one that a file is for.
    pub fn new(host: &'a Host, path: &Path, wish: Option<&str>) -> Self {
        Self {
            host,
            path: path.into(),
            format: None,
            budget: Budget::new(host.storage.clone()),
            within: String::new(),
            wish: wish.map(Into::into),
            is_for_mount: false,
            has_whdload: extras::named(host, whdload::TOOL).is_ok(),
        }
    }

    /// What the user's file has proved to be, unless it is a folder.
    pub fn format(&self) -> Option<Format> {
        self.format
    }

    /// The program that has been asked for, unless it proved to be a container.
    pub fn wish(&self) -> Option<&str> {
        self.wish.as_deref()
    }

    fn fault(&self, error: MediaError) -> Error {
        let error = if self.within.is_empty() { error } else { error.inside(&self.within) };
        Error::media(&self.path, &error)
    }

    /// Begins with the user's file.
    pub fn open(&mut self) -> Result<Content, Error> {
        let path = &self.path.clone();
        if self.host.is_folder(path) {
            return self.among(Collection::of_folder(self.host, path)?);
        }
        let file = self.host.open_blob(path)?;
        let faulty = |error| Error::media(path, &error);
        let format = Format::of(&file).map_err(faulty)?;
        let whole = || file.whole().map_err(faulty);
        // Nothing but its name tells an icon from any other PNG.
        let is_info = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("info"));
        let is_icon = is_info && format == Format::Foreign && Icon::parse(&whole()?).is_ok();
        let format = if is_icon { Format::Icon } else { format };
        self.format = Some(format);
        match format {
            Format::Rom => return Ok(Content::Rom),
            Format::Executable => drop(Executable::parse(&whole()?).map_err(faulty)?),
            Format::Icon => drop(Icon::parse(&whole()?).map_err(faulty)?),
            Format::Foreign if file.size() <= playlist::LARGEST => {
                return listed(self.host, path, &whole()?)
                    .map_or_else(|| self.in_container(file), Ok);
            }
            _ => return self.in_container(file),
        }
        let mut files = Collection::around(self.host, path, format)?;
        files.wish = self.wish().map(Into::into);
        Ok(Content::Files(files.into()))
    }

    /// Looks into a container.
    pub fn in_container(&mut self, file: Blob) -> Result<Content, Error> {
        let (format, file) = media::unwrapped(file, &mut self.budget).map_err(|e| self.fault(e))?;
        let volumes = if format == Format::Executable {
            let mut tree = Tree::default();
            tree.add(&self.name(), tree::Attributes::default(), Some(file.clone()));
            Volumes::single(None, tree)
        } else if format.is_container() && !format.is_floppy() {
            media::volumes(format, &file, &mut self.budget).map_err(|e| self.fault(e))?
        } else {
            let adf = media::floppy(format, &file).map_err(|error| self.fault(error))?;
            let entry = (!self.within.is_empty()).then(|| self.within.clone());
            let is_image = matches!(self.format, Some(Format::Adf | Format::ExtendedAdf));
            let is_image = is_image && entry.is_none();
            return Ok(Content::Disks(
                is_image,
                DiskSet::new(vec![NamedDisk::new(entry, adf)], None),
            ));
        };
        volumes.left_out.into_iter().for_each(|it| self.host.tell(Notice::PartitionLeftOut(it)));
        let files =
            Collection::of_volumes(&self.path, &self.name(), (format, &file), volumes.partitions);
        self.among(files.map_err(|error| self.fault(error))?)
    }

    /// The name of the container that the search has reached, up to its first dot.
    fn name(&self) -> String {
        let path = if self.within.is_empty() { &self.path } else { Path::new(&self.within) };
        stem(path)
    }

    /// Goes on from disks to the files of the first, if it is to be booted and that would not do.
    /// Gives the further disks too.
    pub fn settle(
        &mut self,
        content: Content,
        is_booted: bool,
    ) -> Result<(Content, Option<Content>), Error> {
        let Content::Disks(is_image, mut disks) = content else {
            return Ok((content, None));
        };
        let Some(files) =
            is_booted.then(|| self.on_disk(&disks.disks[disks.order[0]])).transpose()?.flatten()
        else {
            return Ok((Content::Disks(is_image, disks), None));
        };
        disks.remove_first();
        let (files, _) = self.settle(files, is_booted)?;
        Ok((files, (!disks.order.is_empty()).then_some(Content::Disks(is_image, disks))))
    }

    /// Looks among a disk's files, if a title there is asked for, or if booting it would start none.
    fn on_disk(&mut self, disk: &NamedDisk) -> Result<Option<Content>, Error> {
        let Ok(files) = Collection::of_disk(&self.path, disk) else {
            return Ok(None);
        };
        let has_start =
            !disk.adf.boots_into_dos() || files.original().find(programs::STARTUP).is_some();
        let would_wait = !(disk.adf.is_bootable() && has_start);
        if self.wish.is_some() || would_wait && !files.programs(0).is_empty() {
            self.budget.enter().map_err(|error| self.fault(error))?;
            return self.among(files).map(Some);
        }
        Ok(None)
    }

    /// Looks among some files.
    fn among(&mut self, mut files: Collection) -> Result<Content, Error> {
        if let Some(wish) = &self.wish {
            self.wish = files.turn_to_partition_of(wish);
        }
        (files.within, files.wish) = (self.within.clone(), self.wish.clone());
        let volume = files.original();
        if let Some((title, rest)) = self.wish.as_ref().and_then(|wish| wished(&files, wish)) {
            self.wish = rest;
            return self.enter(&volume, &title);
        }
        let is_named = files.wished_file().is_some();
        if let Some(tree) = files.archive().filter(|_| !is_named) {
            match media::disk_set(tree, &self.budget) {
                Ok(Some(set)) if !self.is_for_mount && self.has_slave_to_run(&files, &set) => {}
                Ok(Some(set))
                    if set.disks.iter().any(is_sure_disk) || !files.survey().has_programs() =>
                {
                    return Ok(Content::Disks(false, set));
                }
                // What looked like a bad disk may be a program's data.
                Err(error)
                    if !files.survey().has_programs() && files.survey().slaves.is_empty() =>
                {
                    return Err(self.fault(error));
                }
                _ => {}
            }
        }
        if !is_named && !self.is_for_mount {
            let found = files.programs(0);
            let is_sure = self.wish.is_none() || found.len() == 1;
            if let Some(main) = programs::main_one(&found).filter(|it| it.is_packed && is_sure) {
                return self.enter(&volume, &main.path);
            }
            self.refuse_unsupported(&files, &found)?;
        }
        files.archive().map_or(Ok(()), media::archive::verify).map_err(|e| self.fault(e))?;
        Ok(Content::Files(files.into()))
    }

    /// Names what cannot be run, if it is all that there is.
    fn refuse_unsupported(&self, files: &Collection, found: &[Candidate]) -> Result<(), Error> {
        let unsupported = files.survey().unsupported.as_ref().filter(|_| found.is_empty());
        unsupported
            .map_or(Ok(()), |(path, it)| Err(self.fault(MediaError::Unsupported(*it).inside(path))))
    }

    /// Whether an archive's disks are only a WHDLoad slave's data. Without WHDLoad they are booted.
    fn has_slave_to_run(&self, files: &Collection, set: &DiskSet) -> bool {
        let Some(slave) = files.survey().slaves.first() else { return false };
        let can_boot = !self.has_whdload && set.disks.iter().any(|disk| disk.adf.is_bootable());
        if let Some(advice) = extras::advice(self.host, whdload::TOOL).filter(|_| can_boot) {
            let (file, slave) = (self.path.clone(), slave.clone());
            self.host.tell(Notice::WithoutWhdload { file, slave, advice });
        }
        !can_boot
    }

    /// Goes on in a container among some files. A numbered disk brings the others of its title.
    fn enter(&mut self, volume: &Volume, path: &str) -> Result<Content, Error> {
        let (drawer, name) = tree::split(path);
        let siblings = sibling_disks(name, volume.list(drawer).map(|file| file.name));
        let (outer, mut disks) = (self.within.clone(), Vec::new());
        let first = self.enter_one(volume, path)?;
        if siblings.len() < 2 || !matches!(first, Content::Disks(..)) {
            return Ok(first);
        }
        let mut named = None;
        for sibling in &siblings {
            let (path_of_file, within) = (self.path.clone(), outer.clone());
            let budget = self.budget.clone();
            let mut search = Self { path: path_of_file, within, budget, wish: None, ..*self };
            if let Content::Disks(_, more) =
                search.enter_one(volume, &tree::join(drawer, sibling))?
            {
                named = if fold(sibling) == fold(name) { Some(disks.len()) } else { named };
                let saved_with = saved_with(sibling);
                disks.extend(
                    more.disks
                        .into_iter()
                        .map(|disk| NamedDisk { saved_with: saved_with.clone(), ..disk }),
                );
            }
        }
        Ok(Content::Disks(false, DiskSet::new(disks, named)))
    }

    fn enter_one(&mut self, volume: &Volume, path: &str) -> Result<Content, Error> {
        self.within = tree::join(&self.within, path);
        let file = volume.find(path).unwrap_or_default().blob();
        let file = file.map_err(|error| self.fault(MediaError::Unreadable(error.to_string())))?;
        self.in_container(file)
    }
}

/// Whether it is more than a file of a floppy's size, which may be a program's data.
fn is_sure_disk(disk: &NamedDisk) -> bool {
    let is_named_so = |entry: &String| fold(entry).contains(".AD") || fold(entry).contains("DISK");
    disk.adf.sectors().starts_with(b"DOS") || disk.entry.as_ref().is_none_or(is_named_so)
}

/// The names among these that are of the same title as a numbered disk's, in natural order. There
/// are none if they are too many for one title, or if it has no first disk.
pub fn sibling_disks(name: &str, others: impl Iterator<Item = String>) -> Vec<String> {
    let own = DiskName::of(name);
    let is_sibling = |other: &DiskName| other.number.is_some() && other.title == own.title;
    let others = own.number.map(|_| others).into_iter().flatten();
    let mut siblings: Vec<String> =
        others.filter(|other| is_sibling(&DiskName::of(other))).take(MOST_DUMPS + 1).collect();
    siblings.sort_by(|a, b| natord::compare_ignore_case(a, b));
    let numbers = || siblings.iter().filter_map(|name| DiskName::of(name).number);
    let is_set = siblings.len() <= MOST_DUMPS && numbers().all(|it| it as usize <= LARGEST_SET);
    if is_set && numbers().any(|number| number <= 1) { siblings } else { Vec::new() }
}

/// Disks share their saves if their names are the same up to the word `Disk`.
fn saved_with(name: &str) -> String {
    let name = fold(name);
    name.rsplit_once("DISK").map_or(&*name, |(title, _)| title).into()
}

/// The container that a wish leads into, and the rest of the wish. The container is named by its
/// path, or by a name that only it has, with or without the extension.
fn wished(files: &Collection, wish: &str) -> Option<(String, Option<String>)> {
    let (volume, names) = (files.original(), tree::names(wish).collect::<Vec<_>>());
    let rest = |from: usize| (from < names.len()).then(|| names[from..].join("/"));
    for count in 1..=names.len() {
        let path = names[..count].join("/");
        match volume.find(&path) {
            Some(file) if file.is_drawer() => {}
            Some(file) => {
                let format = Format::of(&file.blob().ok()?).ok()?;
                let is_packed = matches!(format, Format::Gzip | Format::Unsupported(_));
                return (is_packed || format.is_container()).then(|| (path, rest(count)));
            }
            None => break,
        }
    }
    let wanted = fold(names.first()?);
    let mut found = files.programs(0);
    found.retain(|title| {
        let name = fold(file_part(&title.path));
        name == wanted || title.is_packed && programs::without_extension(&name) == wanted
    });
    let [only] = <[Candidate; 1]>::try_from(found).ok()?;
    only.is_packed.then(|| (only.path, rest(1)))
}

/// The files that a text lists, from the folder that it is in.
fn listed(host: &Host, path: &Path, text: &[u8]) -> Option<Content> {
    let beside = |name: &str| path.with_file_name("").join(name);
    let list = playlist::parse(text, |name| host.is_file(&beside(name)))?;
    let paths = list.files.iter().map(|(name, _)| in_any_case(host, beside(name))).collect();
    Some(Content::List(list, paths))
}

/// A list that was made on Windows may spell a name in another case.
fn in_any_case(host: &Host, path: PathBuf) -> PathBuf {
    let mut names = (!host.exists(&path)).then(|| names_beside(host, &path)).into_iter().flatten();
    let name =
        names.find(|name| path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name)));
    name.map_or(path.clone(), |name| path.with_file_name(name))
}
