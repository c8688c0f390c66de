//! All of a run that changes. The names of the fields are a stored format.

use lorraine_amigaos::StoredServices;
use lorraine_hardware::{Snapshot, Synthesiser};
use serde::{Deserialize, Serialize};

use super::fault::Fault;
use crate::floppies::StoredFloppy;

#[derive(Serialize, Deserialize)]
pub struct Moment<'a> {
    pub machine: Snapshot<'a>,
    pub floppies: Vec<StoredFloppy<'a>>,
    /// What is behind the doorbell.
    pub host: Option<StoredServices>,
    /// With it, a WAV file goes on with the very samples that it would have had.
    pub synthesiser: Option<Synthesiser>,
    /// How far the machine had gone beyond the time at which it was to stop, if that stopped it.
    pub overrun: Option<u16>,
}

impl Moment<'_> {
    /// Refuses one from a file that no run can have come to.
    pub fn check(&self) -> Result<(), Fault> {
        let host = self.host.as_ref().is_none_or(StoredServices::is_possible);
        let checked = self.machine.check().and(host.then_some(()).ok_or("host drive"));
        checked.map_err(|part| Fault::damaged(format_args!("no Amiga can have its {part}")))
    }
}
