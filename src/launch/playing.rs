//! What a player does to a run, or wants to know of it, beyond what a script can.

use std::path::PathBuf;

use xxhash_rust::xxh3::xxh3_64;

use super::hardware::{self, Description};
use super::{Error, Run, saves};
use crate::input::Port;

impl Run {
    /// What the user knows the run as.
    pub fn title(&self) -> &str {
        &self.recipe.title
    }

    /// A name for a folder of its own. It tells programs and disks of the same title apart.
    pub fn folder_name(&self) -> String {
        let program = self.session.as_ref().and_then(|session| session.program.as_ref());
        let content = match program {
            Some(program) => program.job.address.clone(),
            None => format!("{:x?}", self.drives.first_original()),
        };
        // A state is of no use with another ROM.
        let hash = xxh3_64(content.as_bytes()) ^ xxh3_64(self.rom.to_string().as_bytes());
        let title = saves::portable_name(self.title().replace('.', "_").as_ref());
        format!("{title}-{:08x}", hash as u32)
    }

    pub fn is_from_a_state(&self) -> bool {
        self.loaded_from.is_some()
    }

    /// Whether all that is done to it has to be an [`Action`](super::Action).
    pub fn is_recording_a_script(&self) -> bool {
        self.outputs.has_journal()
    }

    /// Each disk's name, and the drive that it is in.
    pub fn disks(&self) -> impl Iterator<Item = (&str, Option<usize>)> {
        self.drives.list()
    }

    /// Empties a drive, and puts in one of the [`disks`](Self::disks) if one is given.
    pub fn put_disk(&mut self, drive: usize, disk: Option<usize>) -> Result<(), Error> {
        self.guard(|run| run.drives.put(drive, disk, &mut run.machine))
    }

    pub fn set_mouse_port(&mut self, port: Port) {
        self.mouse_port = port;
    }

    pub fn set_cpu_khz(&mut self, khz: u32) -> Result<(), Error> {
        self.machine.set_cpu_khz(khz).map_err(hardware::impossible)?;
        self.describe_anew();
        Ok(())
    }

    pub(super) fn describe_anew(&mut self) {
        self.description = format!("{} with {}", Description(self.machine.config()), self.rom);
    }

    /// Where the Amiga's writes have been saved since the last call, if any have.
    pub fn take_saved(&mut self) -> Option<PathBuf> {
        let file = self.drives.saved.take();
        file.or_else(|| self.session.as_mut()?.drive.take_saved().map(Into::into))
    }

    /// Saves the disks now, although their writes have not settled.
    pub fn flush_saves(&mut self) -> Result<(), Error> {
        self.drives.finish(&self.machine)
    }
}
