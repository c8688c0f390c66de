//! Paths, and the claims that locks and open files have on what they lead to.

use lorraine_hardware::GuestMemory;
use lorraine_media::tree::{self, DEEPEST, LONGEST_NAME};

use super::state::{Claim, UnitPath};
use super::units::Drive;
use crate::dos_error::{DosError, Result};
use crate::structures::dos::*;
use crate::volume::Object;

impl Drive {
    /// What a lock is on. The zero lock is on the root of the unit that was asked.
    pub(super) fn locked(&self, unit: usize, lock: u32) -> Result<UnitPath> {
        match self.state.locks.get(&(lock << 2)) {
            _ if lock == 0 => Ok(UnitPath::root(unit)),
            claim => claim.map(|claim| claim.spot.clone()).ok_or(DosError::InvalidLock),
        }
    }

    /// Follows a path. All but its last name must be there.
    ///
    /// What comes before a colon has already led AmigaDOS to `from`. An empty name means the
    /// drawer above, unless it is the last.
    pub(super) fn follow(
        &mut self,
        from: UnitPath,
        path: &str,
    ) -> Result<(UnitPath, Option<Object>)> {
        let (mut spot, path) = match path.split_once(':') {
            Some(("", path)) => (UnitPath::root(from.unit), path),
            Some((_, path)) => (from, path),
            None => (from, path),
        };
        let volume = self.volume(spot.unit);
        let mut object = volume.find(&spot.path);
        for name in path.split_terminator('/') {
            let is_in_drawer = object.ok_or(DosError::ObjectNotFound)?.is_drawer();
            if name.is_empty() {
                spot = spot.parent().ok_or(DosError::ObjectNotFound)?;
                object = volume.find(&spot.path);
                continue;
            } else if !is_in_drawer {
                return Err(DosError::ObjectWrongType);
            } else if name.contains(|c: char| c == ':' || c.is_control()) {
                return Err(DosError::InvalidComponentName);
            } else if tree::names(&spot.path).count() >= DEEPEST {
                return Err(DosError::TooManyLevels);
            }
            let name: String = name.chars().take(LONGEST_NAME).collect();
            object = volume.find(&tree::join(&spot.path, &name));
            spot = spot.child(object.as_ref().map_or(&name, |object| &object.name));
        }
        Ok((spot, object))
    }

    pub(super) fn object(&mut self, spot: &UnitPath) -> Result<Object> {
        self.volume(spot.unit).find(&spot.path).ok_or(DosError::ObjectNotFound)
    }

    pub(super) fn claims(&mut self) -> impl Iterator<Item = &mut Claim> {
        let files = self.state.handles.values_mut().map(|handle| &mut handle.claim);
        self.state.locks.values_mut().chain(files)
    }

    /// A new claim, unless another stands in its way. The zero lock always shares the root.
    pub(super) fn claim(&mut self, spot: UnitPath, is_exclusive: bool) -> Result<Claim> {
        let is_exclusive = is_exclusive && !spot.path.is_empty();
        match self.claims().any(|other| other.spot == spot && (is_exclusive || other.is_exclusive))
        {
            true => Err(DosError::ObjectInUse),
            false => Ok(Claim { spot, is_exclusive }),
        }
    }

    /// Makes a `FileLock`, and gives its BPTR.
    pub(super) fn lock(
        &mut self,
        spot: UnitPath,
        is_exclusive: bool,
        memory: &mut GuestMemory,
    ) -> Result<u32> {
        let claim = self.claim(spot, is_exclusive)?;
        let address = self.state.free_blocks.pop().ok_or(DosError::NoFreeStore)?;
        let (key, mounted) =
            (self.state.keys.number(&claim.spot.path), self.mounted(claim.spot.unit));
        let access = if claim.is_exclusive { EXCLUSIVE_LOCK } else { SHARED_LOCK };
        memory.set_longs(address, 0, &[0, key, access, mounted.port, mounted.node >> 2])?;
        self.state.locks.insert(address, claim);
        Ok(address >> 2)
    }

    /// Frees a `FileLock`, and gives the claim that it had.
    pub(super) fn unlock(&mut self, lock: u32, memory: &mut GuestMemory) -> Result<Claim> {
        let claim = self.state.locks.remove(&(lock << 2)).ok_or(DosError::InvalidLock)?;
        // It is used again as late as can be, since old programs unlock twice.
        self.state.free_blocks.insert(0, lock << 2);
        memory.set_longs(lock << 2, FL_TASK, &[0])?;
        Ok(claim)
    }

    /// Makes a lock or an open file exclusive or shared.
    pub(super) fn change_mode(
        &mut self,
        [kind, object, mode]: [u32; 3],
        memory: &mut GuestMemory,
    ) -> Result<()> {
        const CHANGE_LOCK: u32 = 0;
        let is_exclusive = matches!(mode, EXCLUSIVE_LOCK | ACTION_FINDOUTPUT);
        let handle = if kind == CHANGE_LOCK { 0 } else { memory.long(object << 2, FH_ARG1)? };
        let spot = match kind {
            CHANGE_LOCK => self.locked(0, object)?,
            _ => self.handle(handle)?.claim.spot.clone(),
        };
        if is_exclusive && self.claims().filter(|claim| claim.spot == spot).count() > 1 {
            return Err(DosError::ObjectInUse);
        } else if kind != CHANGE_LOCK {
            self.handle(handle)?.claim.is_exclusive = is_exclusive;
        } else if let Some(claim) = self.state.locks.get_mut(&(object << 2)) {
            claim.is_exclusive = is_exclusive;
            memory.set_longs(
                object << 2,
                FL_ACCESS,
                &[if is_exclusive { EXCLUSIVE_LOCK } else { SHARED_LOCK }],
            )?;
        }
        Ok(())
    }
}
