//! What a player does to a run, or wants to know of it, beyond what a script can.

use std::path::PathBuf;

use super::hardware::{self, Description};
use super::{Error, Run};
use crate::input::Port;

impl Run {
    /// What the user knows the run as.
    pub fn title(&self) -> &str {
        &self.recipe.title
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
