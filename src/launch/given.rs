//! Sorting the user's files into disks, a ROM, and the files of a program.

use std::fs;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_128;

use super::collection::Collection;
use super::drives::{DRIVES, Floppy};
use super::titles::fellows_of;
use super::{Content, Error, Request, Saving, Search, files, whdload};
use crate::media::disk_names::{self, DiskName};
use crate::media::tree::printable;
use crate::media::{DiskSet, MediaError, NamedDisk, dos_disk};
use crate::notices;

/// What a request's files hold.
pub(super) struct Given {
    /// The disks, each with its drive.
    pub floppies: Vec<Floppy>,
    pub rom: Option<PathBuf>,
    /// The files among which is a program to start from the host drive.
    pub files: Option<Collection>,
    /// The files that lists have named.
    pub listed: Vec<PathBuf>,
    /// The names that may say which machine is meant.
    pub names: Vec<String>,
    /// Whether `--program` has led to a disk.
    has_picked: bool,
}

impl Given {
    pub fn read(request: &Request) -> Result<Self, Error> {
        let mut given = Self {
            floppies: Vec::new(),
            rom: request.rom.clone(),
            files: None,
            listed: Vec::new(),
            names: Vec::new(),
            has_picked: false,
        };
        for (drive, path) in request.drives.iter().enumerate() {
            path.as_deref().map_or(Ok(()), |path| given.add(path, None, Some(drive), request))?;
        }
        for path in &request.files {
            given.add(path, None, None, request)?;
        }
        if let ([only], [None, None, None, None]) = (&request.files[..], &request.drives) {
            given.add_fellows(only, request);
        }
        for name in &request.save_disks {
            given.add_save_disk(name, request)?;
        }
        let wishes = &request.wishes;
        let has_wishes = wishes.program.is_some() && !given.has_picked || wishes.start.is_some();
        if given.files.is_none()
            && (has_wishes || !wishes.tool_types.is_empty() || !wishes.arguments.is_empty())
        {
            return Err(Error::new(
                "there is no program for --program, --start, --tooltype or arguments to apply to",
                "Give an executable, a drawer or an archive; for a bootable disk, add --program.",
            ));
        }

        given.fill_drives(request)?;
        Ok(given)
    }

    fn fill_drives(&mut self, request: &Request) -> Result<(), Error> {
        if self.files.is_none() && request.drives[0].is_none() {
            let boots = self.floppies.iter().position(|it| it.home.is_none() && it.is_bootable);
            boots.into_iter().for_each(|boots| self.floppies[..=boots].rotate_right(1));
        }
        // The files of a disk stand in for it in `df0`.
        let first = self.files.as_ref().is_some_and(Collection::is_disk).into();
        let free = (first..DRIVES).filter(|&drive| request.drives[drive].is_none());
        let homeless = self.floppies.iter_mut().filter(|floppy| floppy.home.is_none());
        for (floppy, drive) in homeless.zip(free) {
            floppy.home = Some(drive);
        }
        self.floppies.sort_by_key(|floppy| floppy.home.unwrap_or(DRIVES));
        for &drive in &request.protected {
            let floppy = self.floppies.iter_mut().find(|floppy| floppy.home == Some(drive));
            let cause = format!("there is no floppy in df{drive} for --protect");
            floppy
                .ok_or_else(|| Error::new(cause, "Name the drive that it is in."))?
                .is_protected = true;
        }
        Ok(())
    }

    /// A numbered disk that is given alone brings the others that lie beside it.
    fn add_fellows(&mut self, path: &Path, request: &Request) {
        let is_one_disk = self.floppies.len()
            + usize::from(self.files.as_ref().is_some_and(Collection::is_disk))
            == 1;
        let Some(own) = path.file_name().and_then(|name| name.to_str()).filter(|_| is_one_disk)
        else {
            return;
        };
        let entries = fs::read_dir(Path::new(".").join(path.with_file_name("")));
        let others = entries.into_iter().flatten().flatten();
        let fellows =
            fellows_of(own, others.filter_map(|entry| entry.file_name().into_string().ok()));
        let names: Vec<DiskName> = fellows.iter().map(|name| DiskName::of(name)).collect();
        let order = disk_names::order(&names, fellows.iter().position(|name| name == own));
        for fellow in order.into_iter().skip(1).map(|at| path.with_file_name(&fellows[at])) {
            let added = files::open(&fellow).and_then(|content| match content {
                Content::Disks(..) => self.take(&fellow, content, None, request),
                _ => Ok(()),
            });
            added
                .unwrap_or_else(|error| notices::warning!("a disk is left out: {}", error.cause()));
            self.listed.push(fellow);
        }
    }

    /// Its saves go by the user's first file, and by what that holds.
    fn add_save_disk(&mut self, name: &str, request: &Request) -> Result<(), Error> {
        let Some(file) = request.files.iter().chain(request.drives.iter().flatten()).next() else {
            return Err(Error::new(
                "a save disk needs a title to belong to",
                "Give a disk or a program.",
            ));
        };
        let title = match &self.files {
            Some(files) => xxh3_128(
                files
                    .address(
                        files,
                        files.wish.as_deref().or(files.named.as_deref()).unwrap_or(&files.title),
                    )
                    .as_bytes(),
            ),
            None => self.floppies.first().map_or(0, Floppy::original),
        };
        let name = if name.is_empty() { "Save Disk" } else { name };
        let blank =
            dos_disk::blank(name, &title.to_be_bytes()).map_err(|it| Error::media(file, &it))?;
        let set = DiskSet::new(vec![NamedDisk::new(Some(printable(name)), blank)], None);
        // It has no original to write to.
        let saving = if request.saving == Saving::Off { Saving::Off } else { Saving::Copy };
        self.floppies.extend(Floppy::all_of(file, false, &set, saving)?);
        Ok(())
    }

    /// Adds a file, or the one entry of it that a list names.
    fn add(
        &mut self,
        path: &Path,
        entry: Option<&str>,
        drive: Option<usize>,
        request: &Request,
    ) -> Result<(), Error> {
        if self.names.is_empty() {
            let whole = fs::canonicalize(path).ok().filter(|_| path.is_dir());
            self.names.extend(
                whole.as_deref().unwrap_or(path).file_name().map(|it| it.to_string_lossy().into()),
            );
        }
        let would_boot = drive.is_none()
            && request.drives[0].is_none()
            && self.floppies.iter().all(|floppy| floppy.home.is_some());
        let is_first = would_boot && self.files.is_none();
        let is_open = drive.is_none() && self.files.is_none() && !self.has_picked;
        let wish = request.wishes.program.as_deref().filter(|_| is_open);
        let mut search = Search::new(path, entry.or(wish));
        search.has_whdload = request.extras()?.iter().any(|extra| extra.name == whdload::TOOL);
        let (content, further) = search.open().and_then(|found| search.settle(found, is_first))?;
        self.has_picked |= entry.is_none() && wish.is_some() && search.wish().is_none();
        for content in [Some(content), further].into_iter().flatten() {
            self.take(path, content, drive, request)?;
        }
        Ok(())
    }

    fn take(
        &mut self,
        path: &Path,
        content: Content,
        drive: Option<usize>,
        request: &Request,
    ) -> Result<(), Error> {
        match content {
            Content::Disks(is_image, disks) => {
                let first = self.floppies.len();
                if first == 0 {
                    let entry = disks.in_order().next().and_then(|disk| disk.entry.clone());
                    self.names.extend(entry.into_iter().chain([disks.machine.clone()]));
                }
                self.floppies.extend(Floppy::all_of(path, is_image, &disks, request.saving)?);
                self.floppies[first].home = drive;
            }
            Content::List(..) if self.listed.iter().any(|listed| listed == path) => {
                return Err(Error::about(path, "this is a list in a list", "List the disks."));
            }
            Content::List(list, paths) => {
                self.listed.extend(paths.iter().cloned());
                self.names.extend([list.files[0].0.clone(), list.machine]);
                for (index, (listed, (_, entry))) in paths.iter().zip(&list.files).enumerate() {
                    self.add(listed, entry.as_deref(), drive.filter(|_| index == 0), request)?;
                }
                list.save_disks.iter().try_for_each(|name| self.add_save_disk(name, request))?;
            }
            Content::Files(_) if drive.is_some() => {
                return Err(Error::media(path, &MediaError::NoDisk));
            }
            Content::Files(files) => {
                self.names.extend([files.title.clone(), files.within.clone()]);
                if self.files.replace(*files).is_some() {
                    let remedy = "Give only one, and add others with --mount NAME=DIR.";
                    return Err(Error::about(path, "this is a second program or drawer", remedy));
                }
            }
            Content::Rom if drive.is_some() => {
                return Err(Error::media(path, &MediaError::RomForDisk));
            }
            Content::Rom => {
                if self.rom.replace(path.into()).is_some() {
                    let remedy = "Give only one, or name the halves with --rom and --ext-rom.";
                    return Err(Error::about(path, "this is a second ROM", remedy));
                }
            }
        }
        Ok(())
    }
}
