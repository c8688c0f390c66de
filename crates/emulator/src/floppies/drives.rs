//! The drives, and the swap list.

use std::path::{Path, PathBuf};

use lorraine_floppy::Disk;
use lorraine_hardware::Machine;

use super::floppy::{Floppy, Location, SETTLING};
use crate::error::Error;
use crate::host::Host;
use crate::notice::Notice;
use crate::options::Saving;
use crate::titles::{self, Content};

/// All the disks of a run, in the order of the swap list.
pub struct Drives {
    pub(super) host: Host,
    pub(super) floppies: Vec<Floppy>,
    /// What becomes of writes to a disk that is inserted later.
    pub(super) saving: Saving,
    /// The file that a disk was last saved in, for the caller to take.
    pub saved: Option<PathBuf>,
}

impl Drives {
    /// Puts each disk that has a drive into it.
    pub fn load(
        host: &Host,
        mut floppies: Vec<Floppy>,
        saving: Saving,
        machine: &mut Machine,
    ) -> Self {
        for index in 0..floppies.len() {
            let (earlier, rest) = floppies.split_at_mut(index);
            let floppy = &mut rest[0];
            if floppy.save.is_some() && earlier.iter().any(|other| other.save == floppy.save) {
                host.tell(Notice::DiskRepeated(floppy.name.clone()));
                floppy.save = None;
            }
            if let Some(drive) = floppy.home {
                floppy.insert(drive, machine);
            }
        }
        Self { host: host.clone(), floppies, saving, saved: None }
    }

    /// Puts the next disk into `df0`. It comes out of another drive if need be, because many
    /// programs look nowhere else, and goes back there afterwards.
    pub fn next_disk(&mut self, machine: &mut Machine) -> Option<&str> {
        let current = (self.floppies.iter()).position(|f| matches!(f.place, Location::Drive(0)));
        let next = current.map_or(0, |index| index + 1).checked_rem(self.floppies.len())?;
        if current == Some(next) {
            return None;
        }
        if let Some(floppy) = current.map(|index| &mut self.floppies[index]) {
            match floppy.home {
                Some(home @ 1..) => floppy.insert(home, machine),
                _ => floppy.eject(machine),
            }
        }
        self.floppies[next].insert(0, machine);
        Some(&self.floppies[next].name)
    }

    /// Empties a drive, and puts in a file's first disk if there is a file. One that the run has
    /// had before keeps what was written to it.
    pub fn change(
        &mut self,
        drive: usize,
        file: Option<&Path>,
        machine: &mut Machine,
    ) -> Result<(), Error> {
        if drive >= machine.config().drives.into() {
            return Err(Error::usage(
                format_args!("df{drive} is not connected"),
                "Use another drive.",
            ));
        }
        let index = file.map(|file| self.find_or_read(file)).transpose()?;
        self.put(drive, index, machine);
        Ok(())
    }

    /// The same for a drive that is connected, and a disk by its place in the list.
    pub fn put(&mut self, drive: usize, index: Option<usize>, machine: &mut Machine) {
        let inside =
            |floppy: &&mut Floppy| matches!(floppy.place, Location::Drive(at) if at == drive);
        self.floppies.iter_mut().filter(inside).for_each(|floppy| floppy.eject(machine));
        index.inspect(|&index| self.floppies[index].insert(drive, machine));
    }

    pub fn set_protected(&mut self, index: usize, is_protected: bool, machine: &mut Machine) {
        let floppy = &mut self.floppies[index];
        let drive = if let Location::Drive(drive) = floppy.place { Some(drive) } else { None };
        floppy.eject(machine);
        floppy.is_protected = is_protected;
        if let Location::Shelf(disk) = &mut floppy.place {
            *disk = disk.clone().with_protection(is_protected);
        }
        drive.inspect(|drive| floppy.insert(*drive, machine));
    }

    pub fn is_protected(&self, index: usize, machine: &Machine) -> bool {
        match &self.floppies[index].place {
            Location::Unused(_) => self.floppies[index].is_protected,
            Location::Drive(drive) => machine.disk(*drive).is_some_and(Disk::is_protected),
            Location::Shelf(disk) => disk.is_protected(),
        }
    }

    pub(super) fn find_or_read(&mut self, file: &Path) -> Result<usize, Error> {
        let is_it = |floppy: &Floppy| self.host.is_same_file(&floppy.file, file);
        if let Some(index) = self.floppies.iter().position(is_it) {
            return Ok(index);
        }
        let Content::Disks(is_image, disks) = titles::open(&self.host, file)? else {
            return Err(Error::about(file, "this is not a disk", "Insert a disk image."));
        };
        let first = self.floppies.len();
        self.floppies.extend(Floppy::all_of(&self.host, file, is_image, &disks, self.saving)?);
        Ok(first)
    }

    /// Each disk's name, and the drive that it is in.
    pub fn list(&self) -> impl Iterator<Item = (&str, Option<usize>)> {
        self.floppies.iter().map(|floppy| match floppy.place {
            Location::Drive(drive) => (floppy.name.as_str(), Some(drive)),
            _ => (floppy.name.as_str(), None),
        })
    }

    /// Saves the disks whose writes have settled. After a failure the run goes on, to try again.
    pub fn keep_writes(&mut self, machine: &mut Machine) {
        for floppy in &mut self.floppies {
            floppy.notice_write(machine);
            let now = machine.now();
            if !floppy.has_settled(machine) {
                continue;
            }
            self.saved = floppy.save.as_ref().map(|save| save.path.clone());
            if let Err(error) = floppy.store(&self.host) {
                self.saved = None;
                self.host.tell(Notice::FileError(error));
                if let Some((at, _)) = &mut floppy.unsaved {
                    *at = now + SETTLING * 30;
                }
            }
        }
    }

    /// Saves all that is unsaved. A disk that may be half written leaves a backup of the old one.
    pub fn finish(&mut self, machine: &Machine) -> Result<(), Error> {
        let mut result = Ok(());
        for floppy in &mut self.floppies {
            floppy.lineage.is_cut_short = floppy.is_turning(machine);
            result = result.and(floppy.store(&self.host));
            if let (Some(save), true, None) = (&floppy.save, floppy.was_written, &floppy.unsaved) {
                self.host
                    .tell(Notice::Saved { name: floppy.name.clone(), save: save.path.clone() });
            }
        }
        result
    }

    /// The disks that have been written and have no save: the number of each, its name and itself.
    pub fn unkept<'a>(&'a self, machine: &'a Machine) -> Vec<(usize, &'a str, &'a Disk)> {
        let unkept =
            (1..).zip(&self.floppies).filter(|(_, it)| it.was_written && it.save.is_none());
        let with_disk = |(number, floppy): (usize, &'a Floppy)| {
            let disk = match &floppy.place {
                Location::Drive(drive) => machine.disk(*drive)?,
                Location::Shelf(disk) => disk,
                Location::Unused(_) => return None,
            };
            Some((number, floppy.name.as_str(), disk))
        };
        unkept.filter_map(with_disk).collect()
    }
}
