//! The user's disks in a save state. Those that are in a drive are part of the machine.
//!
//! Loading a state leaves the saved copy of a disk alone. If the Amiga then writes to the older
//! disk, that copy is backed up before it is replaced.

use std::borrow::Cow;

use lorraine_floppy::Disk;
use lorraine_hardware::{Machine, Snapshot, Ticks};
use lorraine_media::tree::printable;
use serde::{Deserialize, Serialize};

use super::drives::Drives;
use super::floppy::{Floppy, Lineage, Location};
use crate::file_reference::FileReference;
use crate::notice::Notice;
use crate::options::Saving;

#[derive(Serialize, Deserialize)]
pub struct StoredFloppy<'a> {
    name: String,
    file: FileReference,
    original: u128,
    ancestor: u128,
    home: Option<u8>,
    place: StoredLocation<'a>,
    /// What has yet to reach the saved copy.
    unsaved: Option<Disk>,
}

#[derive(Serialize, Deserialize)]
enum StoredLocation<'a> {
    /// It has never been in a drive, so its file has all of it.
    Unused,
    Drive(u8),
    Shelf(Cow<'a, Disk>),
}

impl StoredFloppy<'_> {
    /// Whether these are just the disks that a machine has in its drives.
    pub fn suit(floppies: &[Self], machine: &Snapshot) -> bool {
        let drive = |floppy: &Self| match floppy.place {
            StoredLocation::Drive(drive) => Some(usize::from(drive)),
            _ => None,
        };
        let mut claimed: Vec<usize> = floppies.iter().filter_map(drive).collect();
        claimed.sort();
        let drives = machine.has_disks().len() as u8;
        claimed
            .into_iter()
            .eq((0..).zip(machine.has_disks()).filter_map(|(drive, has)| has.then_some(drive)))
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
            file: FileReference::of(&self.host, &floppy.file),
            original: floppy.lineage.original,
            ancestor: floppy.lineage.ancestor,
            home: floppy.home.map(|drive| drive as u8),
            place: match &floppy.place {
                Location::Unused(_) => StoredLocation::Unused,
                Location::Drive(drive) => StoredLocation::Drive(*drive as u8),
                Location::Shelf(disk) => StoredLocation::Shelf(Cow::Borrowed(disk)),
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
        let is_same_file = |own: &Floppy| self.host.is_same_file(&own.file, stored.file.path());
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
            floppy
                .store(&self.host)
                .unwrap_or_else(|error| self.host.tell(Notice::FileError(error)));
            if let Location::Drive(drive) = floppy.place
                && let Some(disk) = left.disk(drive)
            {
                floppy.place = Location::Shelf(disk.clone());
            }
            floppy.home = None;
        }
        for file in stored.iter().filter(|it| self.place_of(it).is_none()).collect::<Vec<_>>() {
            if let Some(Err(error)) =
                file.file.find(&self.host).map(|path| self.find_or_read(&path))
            {
                self.host.tell(Notice::FileError(error));
            }
        }
        let mut floppies = Vec::new();
        for stored in stored {
            let own = self.place_of(&stored).map(|place| self.floppies.remove(place));
            let place = match stored.place {
                StoredLocation::Unused => {
                    floppies.extend(own);
                    continue;
                }
                StoredLocation::Drive(drive) => Location::Drive(drive.into()),
                StoredLocation::Shelf(disk) => Location::Shelf(disk.into_owned()),
            };
            let mut floppy = own.unwrap_or_else(|| Floppy {
                name: printable(&stored.name),
                home: None,
                is_bootable: true,
                has_files: false,
                is_protected: false,
                file: Default::default(),
                place: Location::Drive(0),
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
