//! What shows on the outside of the case, and the accelerator's switch.

use super::wide_bus::WideBus;
use super::{Config, ConfigError, Machine};
use crate::floppy::Drive;

impl Machine {
    /// Whether the power light is bright.
    pub fn is_power_light_on(&self) -> bool {
        self.board.cias[0].output(0) & super::wiring::LIGHT_OFF == 0
    }

    /// The drives that are connected.
    pub fn drives(&self) -> &[Drive] {
        &self.board.drives.drives
    }

    /// Whether a disk is being read or written by DMA.
    pub fn is_using_a_disk(&self) -> bool {
        !self.board.paula.disk.is_idle()
            && self.drives().iter().any(|drive| drive.is_lit() && drive.disk().is_some())
    }

    /// Whether the light in the Caps Lock key is on.
    pub fn is_caps_lock_on(&self) -> bool {
        self.board.keyboard.is_caps_lock_on()
    }

    /// Changes the CPU's clock while it runs.
    pub fn set_cpu_khz(&mut self, khz: u32) -> Result<(), ConfigError> {
        let config = Config { cpu_khz: Some(khz), ..self.config().clone() };
        config.check()?;
        let mut board = self.board.board.clone();
        board.cpu_clock = config.cpu_clock();
        (board.now, board.config) = (self.now().next_slot(), config);
        *self.board = WideBus::new(board);
        Ok(())
    }
}
