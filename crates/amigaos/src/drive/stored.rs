//! The host drive in a save state: what the Amiga has open, and what it has written.

use serde::{Deserialize, Serialize};

use super::state::State;
use super::units::Drive;
use crate::volume::{NewerFile, StoredVolume};

/// A drive at one moment.
#[derive(Serialize, Deserialize)]
pub struct Stored {
    open: State,
    volumes: Vec<StoredVolume>,
    #[serde(with = "serde_bytes")]
    unread_input: Vec<u8>,
}

impl Stored {
    /// The names of its volumes.
    pub fn volumes(&self) -> impl Iterator<Item = &str> {
        self.volumes.iter().map(|volume| volume.name.as_str())
    }

    /// Whether a drive could have been like this.
    pub fn is_possible(&self) -> bool {
        let State { mounted, locks, handles, .. } = &self.open;
        let claims = locks.values().chain(handles.values().map(|handle| &handle.claim));
        let mut units = claims.map(|claim| claim.spot.unit).chain(mounted.iter().map(|m| m.unit));
        units.all(|unit| unit < self.volumes.len())
            && self.volumes.iter().all(StoredVolume::is_possible)
    }
}

impl Drive {
    /// The names of its volumes.
    pub fn volumes(&self) -> impl Iterator<Item = &str> {
        self.units.iter().map(|unit| unit.name.as_str())
    }

    /// The drive as it is now.
    pub fn store(&mut self) -> Stored {
        Stored {
            open: self.state.clone(),
            volumes: self.units.iter_mut().map(|unit| unit.volume.store(&unit.name)).collect(),
            unread_input: self.console.input.iter().copied().collect(),
        }
    }

    /// Goes back to a moment of a drive with the same volumes.
    pub fn restore(&mut self, stored: Stored) -> Vec<NewerFile> {
        (self.state, self.console.input) = (stored.open, stored.unread_input.into());
        let volumes = self.units.iter_mut().zip(stored.volumes);
        volumes.flat_map(|(unit, stored)| unit.volume.restore(stored)).collect()
    }
}
