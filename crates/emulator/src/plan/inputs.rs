//! Sorting the user's files into disks, a ROM, and the files of a program.

use std::path::{Path, PathBuf};

use lorraine_media::disk_names::{self, DiskName};
use lorraine_media::tree::printable;
use lorraine_media::{DiskSet, MediaError, NamedDisk, dos_disk};
use xxhash_rust::xxh3::xxh3_128;

use crate::error::Error;
use crate::extras;
use crate::file_names::names_beside;
use crate::floppies::Floppy;
use crate::host::Host;
use crate::notice::Notice;
use crate::options::{DRIVES, DriveNumber, Options, RomChoice, Saving};
use crate::programs::whdload;
use crate::titles::{self, Collection, Content, Search, sibling_disks};

/// What the user's files hold.
pub(super) struct Inputs<'a> {
    host: &'a Host,
    options: &'a Options,
    /// The disks, each with its drive.
    pub floppies: Vec<Floppy>,
    pub rom: Option<RomChoice>,
    /// The files among which is a program to start from the host drive.
    pub files: Option<Collection>,
    /// The files that lists have named.
    pub listed: Vec<PathBuf>,
    /// The names that may say which machine is meant.
    pub names: Vec<String>,
    /// Whether `--program` has led to a disk.
    has_picked: bool,
}

impl<'a> Inputs<'a> {
    pub fn read(host: &'a Host, options: &'a Options) -> Result<Self, Error> {
        let mut inputs = Self {
            host,
            options,
            floppies: Vec::new(),
            rom: options.rom.clone(),
            files: None,
            listed: Vec::new(),
            names: Vec::new(),
            has_picked: false,
        };
        for (drive, path) in options.drives.iter().enumerate() {
            path.as_deref().map_or(Ok(()), |path| inputs.add(path, None, Some(drive)))?;
        }
        for path in &options.files {
            inputs.add(path, None, None)?;
        }
        if let ([only], [None, None, None, None]) = (&options.files[..], &options.drives) {
            inputs.add_siblings(only);
        }
        for name in &options.save_disks {
            inputs.add_save_disk(name)?;
        }
        let program = &options.program;
        let is_named = program.name.is_some() && !inputs.has_picked || program.start.is_some();
        if inputs.files.is_none()
            && (is_named || !program.tool_types.is_empty() || !program.arguments.is_empty())
        {
            return Err(Error::usage(
                "there is no program for --program, --start, --tooltype or arguments to apply to",
                "Give an executable, a drawer or an archive; for a bootable disk, add --program.",
            ));
        }

        inputs.fill_drives()?;
        Ok(inputs)
    }

    fn fill_drives(&mut self) -> Result<(), Error> {
        if self.files.is_none() && self.options.drives[0].is_none() {
            let boots = self.floppies.iter().position(|it| it.home.is_none() && it.is_bootable);
            boots.into_iter().for_each(|boots| self.floppies[..=boots].rotate_right(1));
        }
        // The files of a disk stand in for it in `df0`.
        let first = self.files.as_ref().is_some_and(Collection::is_disk).into();
        let free = (first..DRIVES).filter(|&drive| self.options.drives[drive].is_none());
        let homeless = self.floppies.iter_mut().filter(|floppy| floppy.home.is_none());
        for (floppy, drive) in homeless.zip(free) {
            floppy.home = Some(drive);
        }
        self.floppies.sort_by_key(|floppy| floppy.home.unwrap_or(DRIVES));
        for &DriveNumber(drive) in &self.options.protected {
            let floppy = self.floppies.iter_mut().find(|floppy| floppy.home == Some(drive));
            let cause = format!("there is no floppy in df{drive} for --protect");
            floppy
                .ok_or_else(|| Error::usage(cause, "Name the drive that it is in."))?
                .is_protected = true;
        }
        Ok(())
    }

    /// A numbered disk that is given alone brings the others that lie beside it.
    fn add_siblings(&mut self, path: &Path) {
        let is_one_disk = self.floppies.len()
            + usize::from(self.files.as_ref().is_some_and(Collection::is_disk))
            == 1;
        let Some(own) = path.file_name().and_then(|name| name.to_str()).filter(|_| is_one_disk)
        else {
            return;
        };
        let siblings = sibling_disks(
            own,
            names_beside(self.host, path).filter_map(|name| name.into_string().ok()),
        );
        let names: Vec<DiskName> = siblings.iter().map(|name| DiskName::of(name)).collect();
        let order = disk_names::order(&names, siblings.iter().position(|name| name == own));
        for sibling in order.into_iter().skip(1).map(|at| path.with_file_name(&siblings[at])) {
            let added = titles::open(self.host, &sibling).and_then(|content| match content {
                Content::Disks(..) => self.take(&sibling, content, None),
                _ => Ok(()),
            });
            added.unwrap_or_else(|error| self.host.tell(Notice::DiskLeftOut(error)));
            self.listed.push(sibling);
        }
    }

    /// Its saves go by the user's first file, and by what that holds.
    fn add_save_disk(&mut self, name: &str) -> Result<(), Error> {
        let Some(file) = self.options.all_files().next() else {
            return Err(Error::usage(
                "a save disk needs a title to belong to",
                "Give a disk or a program.",
            ));
        };
        let title = match &self.files {
            Some(files) => {
                let name = files.wish.as_ref().or(files.named.as_ref()).unwrap_or(&files.title);
                xxh3_128(files.address(files, name).as_bytes())
            }
            None => self.floppies.first().map_or(0, Floppy::original),
        };
        let name = if name.is_empty() { "Save Disk" } else { name };
        let blank =
            dos_disk::blank(name, &title.to_be_bytes()).map_err(|it| Error::media(file, &it))?;
        let set = DiskSet::new(vec![NamedDisk::new(Some(printable(name)), blank)], None);
        // It has no original to write to.
        let saving = if self.options.saving() == Saving::Off { Saving::Off } else { Saving::Copy };
        self.floppies.extend(Floppy::all_of(self.host, file, false, &set, saving)?);
        Ok(())
    }

    /// Adds a file, or the one entry of it that a list names.
    fn add(&mut self, path: &Path, entry: Option<&str>, drive: Option<usize>) -> Result<(), Error> {
        if self.names.is_empty() {
            let whole = self.host.canonicalize(path).ok().filter(|_| self.host.is_folder(path));
            self.names.extend(
                whole.as_deref().unwrap_or(path).file_name().map(|it| it.to_string_lossy().into()),
            );
        }
        let would_boot = drive.is_none()
            && self.options.drives[0].is_none()
            && self.floppies.iter().all(|floppy| floppy.home.is_some());
        let is_first = would_boot && self.files.is_none();
        let is_open = drive.is_none() && self.files.is_none() && !self.has_picked;
        let wish = self.options.program.name.as_deref().filter(|_| is_open);
        let mut search = Search::new(self.host, path, entry.or(wish));
        search.has_whdload = extras::of_run(self.host, self.options)?
            .iter()
            .any(|extra| extra.name == whdload::TOOL);
        let (content, further) = search.open().and_then(|found| search.settle(found, is_first))?;
        self.has_picked |= entry.is_none() && wish.is_some() && search.wish().is_none();
        for content in [Some(content), further].into_iter().flatten() {
            self.take(path, content, drive)?;
        }
        Ok(())
    }

    fn take(&mut self, path: &Path, content: Content, drive: Option<usize>) -> Result<(), Error> {
        match content {
            Content::Disks(is_image, disks) => {
                let first = self.floppies.len();
                if first == 0 {
                    let entry = disks.in_order().next().and_then(|disk| disk.entry.clone());
                    self.names.extend(entry.into_iter().chain([disks.machine.clone()]));
                }
                self.floppies.extend(Floppy::all_of(
                    self.host,
                    path,
                    is_image,
                    &disks,
                    self.options.saving(),
                )?);
                self.floppies[first].home = drive;
            }
            Content::List(..) if self.listed.iter().any(|listed| listed == path) => {
                return Err(Error::about(path, "this is a list in a list", "List the disks."));
            }
            Content::List(list, paths) => {
                self.listed.extend(paths.iter().cloned());
                self.names.extend([list.files[0].0.clone(), list.machine]);
                for (index, (listed, (_, entry))) in paths.iter().zip(&list.files).enumerate() {
                    self.add(listed, entry.as_deref(), drive.filter(|_| index == 0))?;
                }
                list.save_disks.iter().try_for_each(|name| self.add_save_disk(name))?;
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
                if self.rom.replace(RomChoice::File(path.into())).is_some() {
                    let remedy = "Give only one, or name the halves with --rom and --ext-rom.";
                    return Err(Error::about(path, "this is a second ROM", remedy));
                }
            }
        }
        Ok(())
    }
}
