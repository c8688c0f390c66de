//! The handler's requests, and the orders that it is given.

use lorraine_guest::interface::*;
use lorraine_hardware::{GuestMemory, WildPointer};
use lorraine_media::tree;

use super::state::{MOST_OF_A_KIND, Mounted, Order, State};
use super::units::Drive;
use crate::names::LONGEST_VOLUME_NAME;
use crate::structures::dos::KICKSTART_2;

/// Locks and notifications live in blocks of the Amiga's memory, which the handler allocates so
/// many at a time.
const BLOCK: u32 = 40;
const BLOCKS_AT_A_TIME: u32 = 32;

const ALWAYS_BOOT: i32 = 100;
const NEVER_BOOT: i32 = -128;

impl Drive {
    /// Serves a request of the handler. Gives `false` if it has to wait for the console.
    pub fn serve(&mut self, request: u32, memory: &mut GuestMemory) -> Result<bool, WildPointer> {
        let (first, second) = (memory.long(request, 4)?, memory.long(request, 8)?);
        match memory.long(request, 0)? {
            SERVICE_RESET => {
                self.finish(true);
                self.state = State::default();
                let priority = if self.boot_volume.is_some() { ALWAYS_BOOT } else { NEVER_BOOT };
                memory.set_longs(request, 4, &[priority.cast_unsigned()])?;
            }
            SERVICE_HANDLER => self.state.dos_version = first,
            SERVICE_MESSAGE => {
                self.state.is_out_of_memory = false;
                return self.receive(first, second, memory);
            }
            SERVICE_ORDER => self.give_order(request, memory)?,
            SERVICE_MOUNTED => {
                let mounted =
                    self.unmounted().map(|unit| Mounted { unit, port: first, node: second });
                self.state.mounted.extend(mounted);
            }
            SERVICE_STOCK
                if memory.check_ram(first, BLOCK * BLOCKS_AT_A_TIME).is_ok()
                    && first != 0
                    && self.state.free_blocks.len() < MOST_OF_A_KIND =>
            {
                self.state.free_blocks.extend((0..BLOCKS_AT_A_TIME).map(|n| first + n * BLOCK));
            }
            SERVICE_STOCK => self.state.is_out_of_memory = true,
            _ => {}
        }
        Ok(true)
    }

    fn give_order(&mut self, request: u32, memory: &mut GuestMemory) -> Result<(), WildPointer> {
        if let Some(unit) = self.unmounted().map(|unit| &self.units[unit]) {
            for (offset, name) in [
                (ORDER_VOLUME_NAME, unit.name.as_str()),
                (ORDER_DEVICE_NAME, unit.device.as_deref().unwrap_or("")),
            ] {
                let name = tree::to_latin1(name).into_iter().take(LONGEST_VOLUME_NAME).chain([0]);
                memory.write(request.wrapping_add(offset), &name.collect::<Vec<u8>>())?;
            }
            return memory.set_longs(request, 4, &[ORDER_MOUNT]);
        }
        loop {
            let order = if self.state.free_blocks.is_empty() && !self.state.is_out_of_memory {
                Some([ORDER_STOCK, 0, BLOCK * BLOCKS_AT_A_TIME])
            } else {
                match self.state.orders.pop_front() {
                    None => return Ok(()),
                    Some(Order::Reply { port, message }) => {
                        Some([ORDER_PUT_MESSAGE, port, message])
                    }
                    Some(Order::Notify { request }) => self.notification(request, memory),
                }
            };
            if let Some(order) = order {
                return memory.set_longs(request, 4, &order);
            }
        }
    }

    /// The next unit that the Amiga should see and does not yet.
    fn unmounted(&self) -> Option<usize> {
        let is_booting = self.boot_volume.is_some() && !self.state.is_launched;
        (0..self.units.len()).find(|&unit| {
            let is_due = match self.units[unit].device.as_deref() {
                Some("RAM") => self.state.dos_version < KICKSTART_2,
                _ => unit == 0 || !is_booting,
            };
            is_due && self.state.mounted.iter().all(|mounted| mounted.unit != unit)
        })
    }
}
