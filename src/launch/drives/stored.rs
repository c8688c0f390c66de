//! The user's disks in a save state. Those that are in a drive are part of the machine.
//!
//! Loading a state leaves the saved copy of a disk alone. If the Amiga then writes to the older
//! disk, that copy is backed up before it is replaced.

use std::borrow::Cow;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Drives, Floppy, Place, Saving};
use crate::floppy::Disk;
use crate::launch::state::{Source, backup};
use crate::launch::{Error, read};
use crate::machine::Machine;
use crate::media::adf::Adf;
use crate::media::tree::printable;
use crate::time::Ticks;
use xxhash_rust::xxh3::xxh3_128;

use crate::notices;

/// Where a disk comes from, as hashes of its contents.
#[derive(Clone, Copy)]
pub(super) struct Lineage {
    pub original: u128,
    /// The saved copy that the disk goes back to, and the last that this run knew of.
    ancestor: u128,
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
    pub fn before_saving(self, copy: &Path, original: &Path) -> Result<(), Error> {
        if !copy.exists() {
            return Ok(());
        }
        let bytes = read(copy)?;
        let found = Adf::of_image(bytes.clone()).ok().map(|adf| xxh3_128(&adf.image()));
        let cause = match found {
            _ if self.is_cut_short => "the run ended while the disk may have been half written",
            Some(found) if found == self.ancestor => return Ok(()),
            Some(found) if found == self.saved => backup::NEWER,
            _ => "another Lorraine has saved this disk meanwhile",
        };
        let name =
            |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        backup::keep(&name(original), &[(name(copy), bytes)], cause)
    }

    pub fn saved(&mut self, contents: u128) {
        (self.ancestor, self.saved) = (contents, contents);
    }
}

#[derive(Serialize, Deserialize)]
pub struct StoredFloppy<'a> {
    name: String,
    file: Source,
    original: u128,
    ancestor: u128,
    home: Option<u8>,
    place: StoredPlace<'a>,
    /// What has yet to reach the saved copy.
    unsaved: Option<Disk>,
}

#[derive(Serialize, Deserialize)]
enum StoredPlace<'a> {
    /// It has never been in a drive, so its file has all of it.
    Unused,
    Drive(u8),
    Shelf(Cow<'a, Disk>),
}

impl StoredFloppy<'_> {
    /// Whether these are just the disks that a machine has in its drives.
    pub fn suit(floppies: &[Self], machine: &Machine) -> bool {
        let drive = |floppy: &Self| match floppy.place {
            StoredPlace::Drive(drive) => Some(usize::from(drive)),
            _ => None,
        };
        let mut claimed: Vec<usize> = floppies.iter().filter_map(drive).collect();
        claimed.sort();
        let drives = machine.config().drives;
        claimed.into_iter().eq((0..drives.into()).filter(|&drive| machine.disk(drive).is_some()))
            && floppies.iter().all(|floppy| floppy.home.is_none_or(|home| home < drives))
    }
}

impl Drives {
    /// The hash of the first disk's original.
    pub fn first_original(&self) -> Option<u128> {
        self.floppies.first().map(|floppy| floppy.lineage.original)
    }

    pub fn stored(&self) -> Vec<StoredFloppy<'_>> {
        let floppies = self.floppies.iter().map(|floppy| StoredFloppy {
            name: floppy.name.clone(),
            file: Source::of(&floppy.file),
            original: floppy.lineage.original,
            ancestor: floppy.lineage.ancestor,
            home: floppy.home.map(|drive| drive as u8),
            place: match &floppy.place {
                Place::Unused(_) => StoredPlace::Unused,
                Place::Drive(drive) => StoredPlace::Drive(*drive as u8),
                Place::Shelf(disk) => StoredPlace::Shelf(Cow::Borrowed(disk)),
            },
            unsaved: floppy.unsaved.as_ref().map(|(_, disk)| disk.clone()),
        });
        floppies.collect()
    }

    /// Whether a state has disks, this run has too, and none is the same.
    pub fn are_strangers_to(&self, stored: &[StoredFloppy]) -> bool {
        !self.floppies.is_empty()
            && !stored.is_empty()
            && stored.iter().all(|floppy| self.place_of(floppy).is_none())
    }

    fn place_of(&self, stored: &StoredFloppy) -> Option<usize> {
        let is_same_file =
            |own: &Floppy| same_file::is_same_file(&own.file, stored.file.path()).unwrap_or(false);
        // An original that is written through does not stay the same.
        let is_it = |own: &Floppy| match self.saving {
            Saving::WriteThrough => is_same_file(own),
            _ => own.lineage.original == stored.original,
        };
        let alike = self.floppies.iter().enumerate().filter(|(_, own)| is_it(own));
        alike.min_by_key(|(_, own)| (!is_same_file(own), own.name != stored.name)).map(|it| it.0)
    }

    /// Takes up a state's disks, once `left` has given way to its machine. Those that the state
    /// does not know stay in the swap list.
    pub fn restore(&mut self, stored: Vec<StoredFloppy>, left: &mut Machine, now: Ticks) {
        for floppy in &mut self.floppies {
            floppy.notice_write(left);
            floppy.store().unwrap_or_else(|error| notices::warning!("{error}"));
            // That machine may be broken, so it is not run any further to eject the disk.
            if let Place::Drive(drive) = floppy.place
                && let Some(disk) = left.disk(drive)
            {
                floppy.place = Place::Shelf(disk.clone());
            }
            floppy.home = None;
        }
        for file in stored.iter().filter(|it| self.place_of(it).is_none()).collect::<Vec<_>>() {
            if let Some(Err(error)) = file.file.find().map(|path| self.find_or_read(&path)) {
                notices::warning!("{error}");
            }
        }
        let mut floppies = Vec::new();
        for stored in stored {
            let own = self.place_of(&stored).map(|place| self.floppies.remove(place));
            let place = match stored.place {
                StoredPlace::Unused => {
                    floppies.extend(own);
                    continue;
                }
                StoredPlace::Drive(drive) => Place::Drive(drive.into()),
                StoredPlace::Shelf(disk) => Place::Shelf(disk.into_owned()),
            };
            let mut floppy = own.unwrap_or_else(|| Floppy {
                name: printable(&stored.name),
                home: None,
                is_bootable: true,
                has_files: false,
                is_protected: false,
                file: Default::default(),
                place: Place::Drive(0),
                save: None,
                unsaved: None,
                was_written: false,
                lineage: Lineage::new(stored.original, stored.ancestor),
            });
            (floppy.place, floppy.home) = (place, stored.home.map(Into::into));
            floppy.unsaved = stored.unsaved.filter(|_| floppy.save.is_some()).map(|it| (now, it));
            floppy.lineage.ancestor = stored.ancestor;
            floppies.push(floppy);
        }
        floppies.append(&mut self.floppies);
        self.floppies = floppies;
    }
}
