//! Open files: each is a claim and a position, and nothing of the host's is held open for it.

use std::sync::Arc;

use lorraine_hardware::GuestMemory;
use lorraine_media::SIZE_LIMIT;
use lorraine_media::hunk::{self, Executable};

use super::state::{Handle, MOST_OF_A_KIND, UnitPath};
use super::units::Drive;
use crate::dos_error::{DosError, Result, positive};
use crate::structures::dos::*;
use crate::volume::Object;

impl Drive {
    pub(super) fn handle(&mut self, handle: u32) -> Result<&mut Handle> {
        self.state.handles.get_mut(&handle).ok_or(DosError::InvalidLock)
    }

    /// Opens a file in the mode of a packet's type, and gives the number for `fh_Arg1`.
    pub(super) fn open(
        &mut self,
        mode: u32,
        spot: UnitPath,
        old: Option<Object>,
        task: u32,
    ) -> Result<u32> {
        if old.as_ref().is_some_and(Object::is_drawer) {
            return Err(DosError::ObjectWrongType);
        } else if self.state.handles.len() >= MOST_OF_A_KIND {
            return Err(DosError::NoFreeStore);
        }
        let claim = self.claim(spot, mode == ACTION_FINDOUTPUT)?;
        let (is_changed, plain) = match old {
            None if mode == ACTION_FINDINPUT => return Err(DosError::ObjectNotFound),
            None => (true, None),
            Some(old) if mode == ACTION_FINDOUTPUT => {
                allow(&old, FIBF_DELETE, DosError::DeleteProtected)?;
                allow(&old, FIBF_WRITE, DosError::WriteProtected)?;
                (true, None)
            }
            Some(old) => (false, self.state.loaders.contains(&task).then(|| plain(&old)).flatten()),
        };
        if is_changed {
            self.volume(claim.spot.unit).draft(&claim.spot.path, None)?;
        }
        Ok(self.add_handle(Handle { claim, position: 0, is_changed, plain }))
    }

    /// Turns a lock on a file into an open file.
    pub(super) fn open_lock(
        &mut self,
        unit: usize,
        lock: u32,
        memory: &mut GuestMemory,
    ) -> Result<u32> {
        if self.object(&self.locked(unit, lock)?)?.is_drawer() {
            return Err(DosError::ObjectWrongType);
        }
        let claim = self.unlock(lock, memory)?;
        Ok(self.add_handle(Handle { claim, position: 0, is_changed: false, plain: None }))
    }

    fn add_handle(&mut self, handle: Handle) -> u32 {
        self.state.last_handle = self.state.last_handle % i32::MAX as u32 + 1;
        self.state.handles.insert(self.state.last_handle, handle);
        self.state.last_handle
    }

    pub(super) fn close(&mut self, handle: u32) -> Result<()> {
        let handle = self.state.handles.remove(&handle).ok_or(DosError::InvalidLock)?;
        let spot = handle.claim.spot;
        if handle.is_changed {
            self.volume(spot.unit).commit(&spot.path)?;
            self.announce_change(&spot);
        }
        Ok(())
    }

    /// An open file's place, its position, and what it is now.
    pub(super) fn opened(&mut self, handle: u32) -> Result<(UnitPath, u64, Object)> {
        let Handle { claim, position, plain, .. } = self.handle(handle)?.clone();
        let object = self.object(&claim.spot)?;
        let object = match plain {
            Some(plain) => object.with_data(plain),
            None => object,
        };
        Ok((claim.spot, position, object))
    }

    pub(super) fn read(
        &mut self,
        [handle, buffer, length]: [u32; 3],
        memory: &mut GuestMemory,
    ) -> Result<u32> {
        let (spot, position, object) = self.opened(handle)?;
        allow(&object, FIBF_READ, DosError::ReadProtected)?;
        // Programs ask for far more than their buffer holds when they know the file to be smaller.
        let length = u64::from(positive(length)?).min(object.size.saturating_sub(position));
        memory.check_ram(buffer, length as u32)?;
        let bytes = object.read(position, length).map_err(|error| {
            self.volume(spot.unit).warn_unreadable(&spot.path, &error);
            DosError::ReadProtected
        })?;
        memory.write(buffer, &bytes)?;
        self.handle(handle)?.position += bytes.len() as u64;
        Ok(bytes.len() as u32)
    }

    pub(super) fn write(
        &mut self,
        [handle, buffer, length]: [u32; 3],
        memory: &GuestMemory,
    ) -> Result<u32> {
        let (spot, position, object) = self.opened(handle)?;
        let bytes = memory.bytes(buffer, positive(length)?)?;
        if !bytes.is_empty() {
            self.start_change(handle, &object)?;
            self.volume(spot.unit).write(&spot.path, position, &bytes)?;
            self.handle(handle)?.position += u64::from(length);
        }
        Ok(length)
    }

    /// Gives the position before.
    pub(super) fn seek(&mut self, [handle, offset, mode]: [u32; 3]) -> Result<u32> {
        let (_, position, object) = self.opened(handle)?;
        let target =
            aim(offset, mode, position, object.size).filter(|&target| target <= object.size);
        self.handle(handle)?.position = target.ok_or(DosError::SeekError)?;
        Ok(position as u32)
    }

    /// Gives the new size.
    pub(super) fn set_size(&mut self, [handle, offset, mode]: [u32; 3]) -> Result<u32> {
        let (spot, position, object) = self.opened(handle)?;
        let size = aim(offset, mode, position, object.size).ok_or(DosError::SeekError)?;
        self.start_change(handle, &object)?;
        self.volume(spot.unit).resize(&spot.path, size)?;
        for handle in self.state.handles.values_mut().filter(|handle| handle.claim.spot == spot) {
            handle.position = handle.position.min(size);
        }
        Ok(size as u32)
    }

    fn start_change(&mut self, handle: u32, object: &Object) -> Result<()> {
        allow(object, FIBF_WRITE, DosError::WriteProtected)?;
        let handle = self.handle(handle)?;
        (handle.is_changed, handle.plain) = (true, None);
        Ok(())
    }
}

pub fn allow(object: &Object, bit: u32, error: DosError) -> Result<()> {
    if object.attributes.protection & bit == 0 { Ok(()) } else { Err(error) }
}

/// Where an offset leads from the beginning, the position or the end, as the mode's sign says.
fn aim(offset: u32, mode: u32, position: u64, size: u64) -> Option<u64> {
    let base = [0, position, size][(mode.cast_signed().signum() + 1) as usize];
    base.checked_add_signed(offset.cast_signed().into())
}

fn plain(file: &Object) -> Option<Arc<[u8]>> {
    file.read(0, 32)
        .ok()
        .filter(|start| hunk::is_loadable(start) && file.size <= SIZE_LIMIT as u64)?;
    Some(Executable::parse(&file.read(0, file.size).ok()?).ok()?.plain.into())
}
