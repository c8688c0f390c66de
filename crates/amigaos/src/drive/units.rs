//! The drive and its units.

use std::path::Path;

use lorraine_media::tree::{Date, fold};

use super::console::Console;
use super::state::{Mounted, State};
use crate::notice::SystemNotice;
use crate::volume::Volume;

/// A volume as the Amiga knows it.
pub struct Unit {
    /// The volume's name.
    pub name: String,
    /// A device that is made to lead to it, such as `DF0`.
    pub device: Option<String>,
    /// Its files.
    pub volume: Volume,
}

/// The host's side of the handler.
#[derive(Default)]
pub struct Drive {
    pub(super) units: Vec<Unit>,
    /// If the Amiga boots from the drive: what the first unit holds until a program is launched.
    pub(super) boot_volume: Option<Volume>,
    /// The program's standard streams.
    pub console: Console,
    /// What the Amiga has open.
    pub state: State,
    /// The full paths of the files that were not there to be opened, for the caller to take.
    pub misses: Vec<String>,
}

impl Drive {
    /// A drive with these units. Until it is [launched](Self::launch), one that is booted from
    /// shows only its boot volume, so that the boot is the same whatever the others hold.
    pub fn new(units: Vec<Unit>, boot_volume: Option<Volume>) -> Self {
        Self { units, boot_volume, ..Self::default() }
    }

    /// Shows the Amiga every unit.
    pub fn launch(&mut self) {
        self.state.is_launched = true;
    }

    /// Notes that a task has entered or left `LoadSeg`. Meanwhile it reads executables in a form
    /// that every ROM loads.
    pub fn set_loading(&mut self, task: u32, is_loading: bool) {
        self.state.loaders.retain(|&other| other != task);
        self.state.loaders.extend(is_loading.then_some(task));
    }

    /// Tells the time, and saves the open files that have been left alone for a while.
    pub fn set_time(&mut self, now: Date) {
        for unit in &mut self.units {
            unit.volume.now = now;
            unit.volume.settle(false);
        }
    }

    /// Saves the files that are still open, once their program has ended or been cut short.
    pub fn finish(&mut self, is_cut_short: bool) {
        self.units.iter_mut().for_each(|unit| unit.volume.finish(is_cut_short));
    }

    /// A folder that lasts, if a file has been saved in one since the last call.
    pub fn take_saved(&mut self) -> Option<&Path> {
        let mut volumes = self.units.iter_mut().map(|unit| &mut unit.volume);
        let volume =
            volumes.find(|volume| volume.has_saved && volume.lasting_folder().is_some())?;
        volume.has_saved = false;
        volume.lasting_folder()
    }

    /// What its volumes have had to tell since the last call.
    pub fn take_notices(&mut self) -> impl Iterator<Item = SystemNotice> {
        let volumes = self.units.iter_mut().map(|unit| &mut unit.volume);
        volumes.chain(&mut self.boot_volume).flat_map(|volume| volume.notices.drain(..))
    }

    pub(super) fn mounted(&self, unit: usize) -> Mounted {
        let found = self.state.mounted.iter().find(|mounted| mounted.unit == unit);
        found.copied().unwrap_or(Mounted { unit, port: 0, node: 0 })
    }

    pub(super) fn volume(&mut self, unit: usize) -> &mut Volume {
        match &mut self.boot_volume {
            Some(volume) if unit == 0 && !self.state.is_launched => volume,
            _ => &mut self.units[unit].volume,
        }
    }

    /// The unit with a volume or a device of this name.
    pub fn unit_named(&self, name: &str) -> Option<&Unit> {
        let name = fold(name);
        self.units
            .iter()
            .find(|unit| fold(&unit.name) == name || unit.device.as_ref() == Some(&name))
    }
}
