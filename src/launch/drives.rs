//! The user's disks: which is in which drive, and keeping what the Amiga writes to them.

mod stored;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_128;

pub(super) use self::stored::StoredFloppy;
use super::saves::{self, Save, Saving};
use super::{Content, Error, files};
use crate::floppy::Disk;
use crate::machine::Machine;
use crate::media::DiskSet;
use crate::media::adf::{self, Adf};
use crate::notices;
use crate::time::Ticks;

/// As many as there are select lines.
pub const DRIVES: usize = 4;

/// How long a disk is left alone before it is saved, once its motor has stopped.
const SETTLING: Ticks = Ticks::micros(1_000_000);
/// The same while the motor runs, which in some games it always does. A file system writes several
/// tracks for one change, more than a second apart, and they belong together.
const SETTLING_WHILE_TURNING: Ticks = Ticks::micros(5_000_000);

/// One of the user's disks.
pub struct Floppy {
    /// What the user knows it as.
    pub name: String,
    /// The drive that it starts in, unless it waits in the swap list.
    pub home: Option<usize>,
    /// Whether a ROM would boot from it.
    pub is_bootable: bool,
    /// Whether it has an AmigaDOS volume.
    pub has_files: bool,
    pub is_protected: bool,
    file: PathBuf,
    place: Place,
    save: Option<Save>,
    /// When it was last written, and the disk as it was then, if that is not on the host yet.
    unsaved: Option<(Ticks, Disk)>,
    was_written: bool,
    lineage: stored::Lineage,
}

enum Place {
    Unused(Adf),
    Drive(usize),
    Shelf(Disk),
}

impl Floppy {
    /// The disks of one file, as earlier runs left them if saves are in use.
    pub fn all_of(
        file: &Path,
        is_image: bool,
        set: &DiskSet,
        saving: Saving,
    ) -> Result<Vec<Self>, Error> {
        if saving == Saving::WriteThrough && !is_image {
            let cause = "--write-through cannot write into an archive";
            return Err(Error::about(file, cause, "Unpack it, or leave the option out."));
        }
        let mut folders = HashMap::new();
        for disk in set.in_order().filter(|_| saving == Saving::Copy) {
            if let Entry::Vacant(place) = folders.entry(&disk.saved_with) {
                place.insert(saves::folder(file, &set.disks, disk)?);
            }
        }
        let floppy = |&place: &usize| {
            let disk = &set.disks[place];
            let index =
                set.disks[..place].iter().filter(|it| it.saved_with == disk.saved_with).count();
            let name = disk.entry.clone().unwrap_or_else(|| file.display().to_string());
            if let Some(warning) = disk.adf.warning() {
                notices::warning!("{name}: {warning}");
            }
            let save = match (folders.get(&disk.saved_with), saving) {
                (Some(folder), _) => Some(Save::copy(folder, file, index)),
                (None, Saving::WriteThrough) => Some(Save::write_through(file)?),
                (None, _) => None,
            };
            let original = xxh3_128(&disk.adf.image());
            let mut adf = disk.adf.clone();
            if let Some(save) = &save
                && let Some(saved) = save.load()?
            {
                notices::note!("{name}: starting from the saved copy {}", save.path.display());
                adf = saved;
            }
            Ok(Self {
                name,
                home: None,
                is_bootable: adf.is_bootable(),
                has_files: adf.volume_name().is_some(),
                is_protected: false,
                lineage: stored::Lineage::new(original, xxh3_128(&adf.image())),
                file: file.into(),
                place: Place::Unused(adf),
                save,
                unsaved: None,
                was_written: false,
            })
        };
        set.order.iter().map(floppy).collect()
    }

    /// A hash of the disk as the user gave it.
    pub fn original(&self) -> u128 {
        self.lineage.original
    }

    /// Moves the disk into an empty drive, from wherever it is.
    fn insert(&mut self, drive: usize, machine: &mut Machine) {
        self.eject(machine);
        let disk = match std::mem::replace(&mut self.place, Place::Drive(drive)) {
            Place::Unused(adf) => adf.to_disk().with_protection(self.is_protected),
            Place::Shelf(disk) => disk,
            Place::Drive(_) => return,
        };
        machine.insert_disk(drive, disk);
    }

    /// Takes the disk out of its drive.
    fn eject(&mut self, machine: &mut Machine) {
        if let Place::Drive(drive) = self.place
            && let Some(disk) = machine.eject_disk(drive)
        {
            self.place = Place::Shelf(disk);
        }
    }

    /// Takes note of a write that has just ended.
    fn notice_write(&mut self, machine: &mut Machine) {
        let Place::Drive(drive) = self.place else {
            return;
        };
        if !machine.take_disk_written(drive) {
            return;
        }
        self.was_written = true;
        if let (Some(_), Some(disk)) = (&self.save, machine.disk(drive)) {
            self.unsaved = Some((machine.now(), disk.clone()));
        }
    }

    fn is_turning(&self, machine: &Machine) -> bool {
        matches!(self.place, Place::Drive(drive) if machine.drives()[drive].is_lit())
    }

    /// Whether it has unsaved writes, and no more seem to follow.
    fn has_settled(&self, machine: &Machine) -> bool {
        let wait = if self.is_turning(machine) { SETTLING_WHILE_TURNING } else { SETTLING };
        self.unsaved.as_ref().is_some_and(|(at, _)| *at + wait <= machine.now())
    }

    fn store(&mut self) -> Result<(), Error> {
        if let (Some(save), Some((_, disk))) = (&self.save, &self.unsaved) {
            let image = &adf::image_of(disk);
            let _turn = save.wait_for_turn();
            self.lineage.before_saving(&save.path, &self.file)?;
            save.store(image)?;
            self.lineage.saved(xxh3_128(image));
            log::debug!("{}: saved in {}", self.name, save.path.display());
        }
        self.unsaved = None;
        Ok(())
    }
}

/// All the disks of a run, in the order of the swap list.
pub struct Drives {
    floppies: Vec<Floppy>,
    /// What becomes of writes to a disk that is inserted later.
    saving: Saving,
    /// The file that a disk was last saved in, for the caller to take.
    pub saved: Option<PathBuf>,
}

impl Drives {
    /// Puts each disk that has a drive into it.
    pub fn load(mut floppies: Vec<Floppy>, saving: Saving, machine: &mut Machine) -> Self {
        for index in 0..floppies.len() {
            let (earlier, rest) = floppies.split_at_mut(index);
            let floppy = &mut rest[0];
            if floppy.save.is_some() && earlier.iter().any(|other| other.save == floppy.save) {
                notices::warning!(
                    "{}: given twice; writes to the second are not kept",
                    floppy.name
                );
                floppy.save = None;
            }
            if let Some(drive) = floppy.home {
                floppy.insert(drive, machine);
            }
        }
        Self { floppies, saving, saved: None }
    }

    /// Puts the next disk into `df0`. It comes out of another drive if need be, because many
    /// programs look nowhere else, and goes back there afterwards.
    pub fn next_disk(&mut self, machine: &mut Machine) -> Option<&str> {
        let current = (self.floppies.iter()).position(|f| matches!(f.place, Place::Drive(0)));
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
            return Err(Error::new(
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
        let inside = |floppy: &&mut Floppy| matches!(floppy.place, Place::Drive(at) if at == drive);
        self.floppies.iter_mut().filter(inside).for_each(|floppy| floppy.eject(machine));
        index.inspect(|&index| self.floppies[index].insert(drive, machine));
    }

    fn find_or_read(&mut self, file: &Path) -> Result<usize, Error> {
        let is_it = |floppy: &Floppy| same_file::is_same_file(&floppy.file, file).unwrap_or(false);
        if let Some(index) = self.floppies.iter().position(is_it) {
            return Ok(index);
        }
        let Content::Disks(is_image, disks) = files::open(file)? else {
            return Err(Error::about(file, "this is not a disk", "Insert a disk image."));
        };
        let first = self.floppies.len();
        self.floppies.extend(Floppy::all_of(file, is_image, &disks, self.saving)?);
        Ok(first)
    }

    /// Each disk's name, and the drive that it is in.
    pub fn list(&self) -> impl Iterator<Item = (&str, Option<usize>)> {
        self.floppies.iter().map(|floppy| match floppy.place {
            Place::Drive(drive) => (floppy.name.as_str(), Some(drive)),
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
            if let Err(error) = floppy.store() {
                self.saved = None;
                notices::warning!("{error}");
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
            result = result.and(floppy.store());
            if let (Some(save), true, None) = (&floppy.save, floppy.was_written, &floppy.unsaved) {
                notices::note!("{}: saved in {}", floppy.name, save.path.display());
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
                Place::Drive(drive) => machine.disk(*drive)?,
                Place::Shelf(disk) => disk,
                Place::Unused(_) => return None,
            };
            Some((number, floppy.name.as_str(), disk))
        };
        unkept.filter_map(with_disk).collect()
    }
}
