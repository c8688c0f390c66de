//! One of the user's disks, and its saved copy.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};

use lorraine_floppy::Disk;
use lorraine_hardware::{Machine, Ticks};
use lorraine_media::DiskSet;
use lorraine_media::adf::{self, Adf};
use xxhash_rust::xxh3::xxh3_128;

use crate::error::Error;
use crate::host::Host;
use crate::notice::{BackupReason, Notice};
use crate::options::Saving;
use crate::saves::{self, DiskSave, backup};

/// How long a disk is left alone before it is saved, once its motor has stopped.
pub(super) const SETTLING: Ticks = Ticks::micros(1_000_000);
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
    pub(super) file: PathBuf,
    pub(super) place: Location,
    pub(super) save: Option<DiskSave>,
    /// When it was last written, and the disk as it was then, if that is not on the host yet.
    pub(super) unsaved: Option<(Ticks, Disk)>,
    pub(super) was_written: bool,
    pub(super) lineage: Lineage,
}

pub(super) enum Location {
    Unused(Adf),
    Drive(usize),
    Shelf(Disk),
}

impl Floppy {
    /// The disks of one file, as earlier runs left them if saves are in use.
    pub fn all_of(
        host: &Host,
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
                place.insert(saves::disk_folder(host, file, &set.disks, disk)?);
            }
        }
        let floppy = |&place: &usize| {
            let disk = &set.disks[place];
            let index =
                set.disks[..place].iter().filter(|it| it.saved_with == disk.saved_with).count();
            let name = disk.entry.clone().unwrap_or_else(|| file.display().to_string());
            if let Some(flaw) = disk.adf.warning() {
                host.tell(Notice::DiskFlawed { disk: name.clone(), flaw: flaw.to_string() });
            }
            let save = match (folders.get(&disk.saved_with), saving) {
                (Some(folder), _) => Some(DiskSave::copy(host, folder, file, index)),
                (None, Saving::WriteThrough) => Some(DiskSave::write_through(host, file)?),
                (None, _) => None,
            };
            let original = xxh3_128(&disk.adf.image());
            let mut adf = disk.adf.clone();
            if let Some(save) = &save
                && let Some(saved) = save.load(host)?
            {
                host.tell(Notice::FromSave { disk: name.clone(), save: save.path.clone() });
                adf = saved;
            }
            Ok(Self {
                name,
                home: None,
                is_bootable: adf.is_bootable(),
                has_files: adf.volume_name().is_some(),
                is_protected: false,
                lineage: Lineage::new(original, xxh3_128(&adf.image())),
                file: file.into(),
                place: Location::Unused(adf),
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
    pub(super) fn insert(&mut self, drive: usize, machine: &mut Machine) {
        self.eject(machine);
        let disk = match std::mem::replace(&mut self.place, Location::Drive(drive)) {
            Location::Unused(adf) => adf.to_disk().with_protection(self.is_protected),
            Location::Shelf(disk) => disk,
            Location::Drive(_) => return,
        };
        machine.insert_disk(drive, disk);
    }

    /// Takes the disk out of its drive.
    pub(super) fn eject(&mut self, machine: &mut Machine) {
        if let Location::Drive(drive) = self.place
            && let Some(disk) = machine.eject_disk(drive)
        {
            self.place = Location::Shelf(disk);
        }
    }

    /// Takes note of a write that has just ended.
    pub(super) fn notice_write(&mut self, machine: &mut Machine) {
        let Location::Drive(drive) = self.place else {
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

    pub(super) fn is_turning(&self, machine: &Machine) -> bool {
        matches!(self.place, Location::Drive(drive) if machine.drives()[drive].is_lit())
    }

    /// Whether it has unsaved writes, and no more seem to follow.
    pub(super) fn has_settled(&self, machine: &Machine) -> bool {
        let wait = if self.is_turning(machine) { SETTLING_WHILE_TURNING } else { SETTLING };
        self.unsaved.as_ref().is_some_and(|(at, _)| *at + wait <= machine.now())
    }

    pub(super) fn store(&mut self, host: &Host) -> Result<(), Error> {
        if let (Some(save), Some((_, disk))) = (&self.save, &self.unsaved) {
            let image = &adf::image_of(disk);
            let _turn = save.wait_for_turn(host);
            self.lineage.before_saving(host, &save.path, &self.file)?;
            save.store(host, image)?;
            self.lineage.saved(xxh3_128(image));
            log::debug!("{}: saved in {}", self.name, save.path.display());
        }
        self.unsaved = None;
        Ok(())
    }
}

/// Where a disk comes from, as hashes of its contents.
#[derive(Clone, Copy)]
pub(super) struct Lineage {
    pub original: u128,
    /// The saved copy that the disk goes back to, and the last that this run knew of.
    pub ancestor: u128,
    saved: u128,
    /// Whether the run has ended in what may be the middle of a save.
    pub is_cut_short: bool,
}

impl Lineage {
    pub fn new(original: u128, saved: u128) -> Self {
        Self { original, ancestor: saved, saved, is_cut_short: false }
    }

    /// Backs up a saved copy that has what the disk lacks: it is newer than a state that was loaded,
    /// another run has written it, or the disk may be half written.
    pub fn before_saving(self, host: &Host, copy: &Path, original: &Path) -> Result<(), Error> {
        if !host.exists(copy) {
            return Ok(());
        }
        let bytes = host.read_input(copy)?;
        let found = Adf::of_image(bytes.clone()).ok().map(|adf| xxh3_128(&adf.image()));
        let reason = match found {
            _ if self.is_cut_short => BackupReason::HalfWritten,
            Some(found) if found == self.ancestor => return Ok(()),
            Some(found) if found == self.saved => BackupReason::OlderState,
            _ => BackupReason::OtherRun,
        };
        let name =
            |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        backup::keep(host, &name(original), &[(name(copy), bytes)], reason)
    }

    pub fn saved(&mut self, contents: u128) {
        (self.ancestor, self.saved) = (contents, contents);
    }
}
