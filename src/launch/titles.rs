//! Finding what to run in a file, through the archives and images that lie one inside another.
//!
//! `--program` is a path that may lead through them: `Games/Score4.lha/Score4/Score4`. Without
//! one, a container is entered when it is all that there is to run.

use std::path::{Path, PathBuf};

use super::collection::Collection;
use super::extras::{self, WellKnown};
use super::programs::{self, Candidate, file_part};
use super::{Error, whdload};
use crate::hostfs::Volume;
use crate::media::disk_names::{DiskName, MOST_DUMPS};
use crate::media::playlist::Playlist;
use crate::media::tree::{self, Tree, fold};
use crate::media::{
    self, Blob, Budget, DiskSet, Format, LARGEST_SET, MediaError, NamedDisk, Partition,
};
use crate::notices;

/// What a file has to run.
pub enum Content {
    /// One disk or more, and whether the file is just an image of it, which can be written.
    Disks(bool, DiskSet),
    /// Files for the host drive.
    Files(Box<Collection>),
    /// A list, and where its files are.
    List(Playlist, Vec<PathBuf>),
    /// A ROM, which [`super::roms::load`] reads.
    Rom,
}

/// A way into one of the user's files.
pub struct Search {
    path: PathBuf,
    /// The format of that file, unless it is a folder.
    pub(super) format: Option<Format>,
    budget: Budget,
    /// The path of the container that the search has reached, inside the file.
    within: String,
    /// What is left of `--program` there.
    wish: Option<String>,
    /// Whether the files themselves are wanted, rather than a title among them.
    is_for_mount: bool,
    /// Whether the run has that extra.
    pub(super) has_whdload: bool,
}

impl Search {
    /// A search for a title, or else for the one that a file is for.
    pub fn new(path: &Path, wish: Option<&str>) -> Self {
        Self {
            path: path.into(),
            format: None,
            budget: Budget::default(),
            within: String::new(),
            wish: wish.map(Into::into),
            is_for_mount: false,
            has_whdload: extras::named(whdload::TOOL).is_ok(),
        }
    }

    /// One for files to mount.
    pub(super) fn for_mount(path: &Path) -> Self {
        Self { is_for_mount: true, ..Self::new(path, None) }
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// What the user's file has proved to be, unless it is a folder.
    pub fn format(&self) -> Option<Format> {
        self.format
    }

    /// The program that has been asked for, unless it proved to be a container.
    pub(super) fn wish(&self) -> Option<&str> {
        self.wish.as_deref()
    }

    fn fault(&self, error: MediaError) -> Error {
        let error = if self.within.is_empty() { error } else { error.inside(&self.within) };
        Error::media(&self.path, &error)
    }

    /// Looks into a container.
    pub fn in_container(&mut self, file: Blob) -> Result<Content, Error> {
        let (format, file) = media::unwrapped(file, &mut self.budget).map_err(|e| self.fault(e))?;
        let volumes = if format == Format::Executable {
            let mut tree = Tree::default();
            tree.add(&self.name(), tree::Attributes::default(), Some(file.clone()));
            vec![Partition { number: None, device: None, tree }]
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
        let files = Collection::of_volumes(&self.path, &self.name(), (format, &file), volumes);
        self.among(files.map_err(|error| self.fault(error))?)
    }

    /// The name of the container that the search has reached, up to its first dot.
    fn name(&self) -> String {
        let path = if self.within.is_empty() { &self.path } else { Path::new(&self.within) };
        super::collection::stem(path)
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
    pub(super) fn among(&mut self, mut files: Collection) -> Result<Content, Error> {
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
            self.excuse(&files, &found)?;
        }
        files.archive().map_or(Ok(()), media::archive::verify).map_err(|e| self.fault(e))?;
        Ok(Content::Files(files.into()))
    }

    /// Names what cannot be run, if it is all that there is.
    fn excuse(&self, files: &Collection, found: &[Candidate]) -> Result<(), Error> {
        let unsupported = files.survey().unsupported.as_ref().filter(|_| found.is_empty());
        unsupported
            .map_or(Ok(()), |(path, it)| Err(self.fault(MediaError::Unsupported(*it).inside(path))))
    }

    /// Whether an archive's disks are only a WHDLoad slave's data. Without WHDLoad they are booted.
    fn has_slave_to_run(&self, files: &Collection, set: &DiskSet) -> bool {
        let Some(slave) = files.survey().slaves.first() else { return false };
        let can_boot = !self.has_whdload && set.disks.iter().any(|disk| disk.adf.is_bootable());
        if let Some(extra) = WellKnown::with(whdload::TOOL).filter(|_| can_boot) {
            let (path, remedy) = (self.path.display(), extra.remedy());
            notices::warning!(
                "{path}: {slave} needs WHDLoad, so the disks are booted without it\n  {remedy}"
            );
        }
        !can_boot
    }

    /// Goes on in a container among some files. A numbered disk brings the others of its title.
    fn enter(&mut self, volume: &Volume, path: &str) -> Result<Content, Error> {
        let (drawer, name) = tree::split(path);
        let fellows = fellows_of(name, volume.list(drawer).map(|file| file.name));
        let (outer, mut disks) = (self.within.clone(), Vec::new());
        let first = self.enter_one(volume, path)?;
        if fellows.len() < 2 || !matches!(first, Content::Disks(..)) {
            return Ok(first);
        }
        let mut named = None;
        for fellow in &fellows {
            let (path_of_file, within) = (self.path.clone(), outer.clone());
            let budget = self.budget.clone();
            let mut search = Self { path: path_of_file, within, budget, wish: None, ..*self };
            if let Content::Disks(_, more) =
                search.enter_one(volume, &tree::join(drawer, fellow))?
            {
                named = if fold(fellow) == fold(name) { Some(disks.len()) } else { named };
                let saved_with = saved_with(fellow);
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
pub(super) fn fellows_of(name: &str, others: impl Iterator<Item = String>) -> Vec<String> {
    let own = DiskName::of(name);
    let is_fellow = |other: &DiskName| other.number.is_some() && other.title == own.title;
    let others = own.number.map(|_| others).into_iter().flatten();
    let mut fellows: Vec<String> =
        others.filter(|other| is_fellow(&DiskName::of(other))).take(MOST_DUMPS + 1).collect();
    fellows.sort_by(|a, b| natord::compare_ignore_case(a, b));
    let numbers = || fellows.iter().filter_map(|name| DiskName::of(name).number);
    let is_set = fellows.len() <= MOST_DUMPS && numbers().all(|it| it as usize <= LARGEST_SET);
    if is_set && numbers().any(|number| number <= 1) { fellows } else { Vec::new() }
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
