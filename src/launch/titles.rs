//! Finding what to run in a file, through the archives and images that lie one inside another.
//!
//! `--program` is a path that may lead through them: `Games/Score4.lha/Score4/Score4`. Without
//! one, a container is entered when it is all that there is to run.

use std::path::{Path, PathBuf};

use super::Error;
use super::collection::Collection;
use super::programs::{self, Candidate, file_part};
use crate::hostfs::Volume;
use crate::media::tree::{self, Tree, fold};
use crate::media::{self, Blob, Budget, Format, LARGEST_SET, MediaError, NamedDisk, Partition};

/// What a file has to run.
pub enum Content {
    /// One disk or more, and whether the file is just an image of it, which can be written.
    Disks(bool, Vec<NamedDisk>),
    /// Files for the host drive.
    Files(Box<Collection>),
    /// The files that an M3U list names.
    List(Vec<PathBuf>),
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
            return Ok(Content::Disks(is_image && entry.is_none(), vec![NamedDisk { entry, adf }]));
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
        let Some(files) = is_booted.then(|| self.on_disk(&disks[0])).transpose()?.flatten() else {
            return Ok((Content::Disks(is_image, disks), None));
        };
        disks.remove(0);
        let (files, _) = self.settle(files, is_booted)?;
        Ok((files, (!disks.is_empty()).then_some(Content::Disks(is_image, disks))))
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
                Ok(Some(disks)) => return Ok(Content::Disks(false, disks)),
                // What looked like a bad disk may be a program's data.
                Err(error) if !files.survey().has_programs() => return Err(self.fault(error)),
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

    /// Names what cannot be run, if it is all that there is or is what the files are for.
    fn excuse(&self, files: &Collection, found: &[Candidate]) -> Result<(), Error> {
        let Some((path, format)) = &files.survey().unsupported else {
            return Ok(());
        };
        let error = MediaError::Unsupported(*format).inside(path);
        if found.is_empty() {
            return Err(self.fault(error));
        } else if *format == media::Unsupported::Slave && self.wish.is_none() {
            log::warn!("{}: {error}; the programs beside it may need it", self.path.display());
        }
        Ok(())
    }

    /// Goes on in a container among some files. A numbered disk brings the others of its title.
    fn enter(&mut self, volume: &Volume, path: &str) -> Result<Content, Error> {
        let (drawer, name) = tree::split(path);
        let title = programs::title_of_disk(name);
        let fellows = title.iter().flat_map(|_| volume.list(drawer));
        let mut fellows: Vec<String> = (fellows.map(|file| file.name))
            .filter(|name| programs::title_of_disk(name) == title)
            .take(LARGEST_SET)
            .collect();
        fellows.sort_by(|a, b| natord::compare_ignore_case(a, b));

        let (outer, mut disks) = (self.within.clone(), Vec::new());
        let first = self.enter_one(volume, path)?;
        if fellows.len() < 2 || !matches!(first, Content::Disks(..)) {
            return Ok(first);
        }
        for path in fellows.iter().map(|name| tree::join(drawer, name)) {
            let (path_of_file, within) = (self.path.clone(), outer.clone());
            let budget = self.budget.clone();
            let mut search = Self { path: path_of_file, within, budget, wish: None, ..*self };
            if let Content::Disks(_, more) = search.enter_one(volume, &path)? {
                disks.extend(more);
            }
        }
        Ok(Content::Disks(false, disks))
    }

    fn enter_one(&mut self, volume: &Volume, path: &str) -> Result<Content, Error> {
        self.within = tree::join(&self.within, path);
        let file = volume.find(path).unwrap_or_default().blob();
        let file = file.map_err(|error| self.fault(MediaError::Unreadable(error.to_string())))?;
        self.in_container(file)
    }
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
