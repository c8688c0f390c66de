//! What the Amiga wrote in a run without saves. The next run starts from the originals again, but a
//! command's results are no less wanted for that, so the last run's are kept for each title.
//!
//! ```text
//! last-run/Compiler-5d0e61a2/Work/hello.o     the changes to each volume, laid out as saves are
//!                            disk1.adf        each disk that was written, by its place in the list
//!                            Printout-1.txt
//! ```

use std::path::{Path, PathBuf};

use lorraine_floppy::Disk;
use lorraine_media::adf;
use lorraine_media::checksums::sha256;
use lorraine_storage::Storage;

use crate::error::Error;
use crate::file_names::{location, portable_name};
use crate::host::Host;
use crate::notice::Notice;

/// A folder, and the storage that it is in.
pub type StoredFolder<'a> = (&'a dyn Storage, &'a Path);

/// What is about to be discarded.
pub struct Unkept<'a> {
    /// Each by its name.
    pub volumes: Vec<(&'a str, StoredFolder<'a>)>,
    /// Each by its number and its name.
    pub disks: Vec<(usize, &'a str, &'a Disk)>,
    pub printouts: Option<StoredFolder<'a>>,
}

impl Unkept<'_> {
    /// Says what there is, if anything. Given a title and its first file, it copies that first.
    pub fn report(&self, host: &Host, owner: Option<(&str, Option<&Path>)>) {
        let volumes = self.volumes.iter().map(|volume| volume.0);
        let names = volumes.chain(self.disks.iter().map(|disk| disk.1));
        let names =
            Vec::from_iter(names.chain(self.printouts.map(|_| "the printer")).map(Into::into));
        if !names.is_empty() {
            let copy = owner.map(|(title, file)| self.copy(host, title, file));
            host.tell(Notice::NotKept { names, has_printouts: self.printouts.is_some(), copy });
        }
    }

    fn copy(&self, host: &Host, title: &str, file: Option<&Path>) -> Result<PathBuf, Error> {
        let hash = sha256([file.map(|file| location(host, file)).unwrap_or_default().as_bytes()]);
        let name = format!("{}-{}", portable_name(title.as_ref()), &hash[..8]);
        let folder = host.folder("last-run")?.join(name);
        host.replace_folder(&folder, |new| {
            for (name, (storage, changes)) in &self.volumes {
                host.copy_folder(*storage, changes, &new.join(portable_name(name.as_ref())))?;
            }
            for (number, _, disk) in &self.disks {
                host.write(&new.join(format!("disk{number}.adf")), &adf::image_of(disk))?;
            }
            self.printouts.map_or(Ok(()), |(storage, from)| host.copy_folder(storage, from, new))
        })?;
        Ok(folder)
    }
}
