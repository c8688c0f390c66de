//! The host drive: AmigaDOS file systems whose files are on the host.
//!
//! The handler in the host board's ROM shows the [`Drive`] each message that it gets, and then asks
//! for orders until there are none: to reply, to signal, to allocate memory, to mount a volume.
//!
//! | File | Its job |
//! |---|---|
//! | `packets` | Which packet means what, and those about drawers and volumes |
//! | `locks`, `files`, `notify`, `console` | The packets about each of those |
//! | `volume`, `changes` | Layers of files seen as one; writing to the top layer |
//! | `drafts` | Files that are being written |
//! | `host_edits` | Files that the user has changed since the Amiga did |
//! | `folder`, `names` | A folder of the host as a layer |
//! | `stored` | All of it in a save state |

mod changes;
mod console;
mod drafts;
mod error;
mod files;
mod folder;
mod host_edits;
mod locks;
mod notify;
mod packets;
mod stored;
mod volume;

use std::collections::{BTreeMap, VecDeque};
use std::path::Path;

use serde::{Deserialize, Serialize};

pub use self::console::Console;
pub use self::folder::Folder;
pub use self::host_edits::Dating;
pub use self::stored::Stored;
pub use self::volume::{Layer, Object, Volume};
use crate::machine::{GuestMemory, WildPointer};
use crate::media::host_names as names;
pub use crate::media::host_names::OWN_SUFFIX;
use crate::media::tree::{self, Date, fold};

// As in `src/guest/hostdrive/board.h` and `handler.c`.
/// The first request after every reset.
pub const SERVICE_RESET: u32 = 1;
const SERVICE_HANDLER: u32 = 2;
const SERVICE_MESSAGE: u32 = 3;
const SERVICE_ORDER: u32 = 4;
const SERVICE_MOUNTED: u32 = 5;
const SERVICE_STOCK: u32 = 6;
const ORDER_PUT_MESSAGE: u32 = 1;
const ORDER_SIGNAL: u32 = 2;
const ORDER_STOCK: u32 = 3;
const ORDER_MOUNT: u32 = 4;

/// The longest name of a volume.
pub const LONGEST_VOLUME_NAME: usize = 30;

/// Locks and notifications live in blocks of the Amiga's memory, which the handler allocates so
/// many at a time.
const BLOCK: u32 = 40;
const BLOCKS_AT_A_TIME: u32 = 32;

/// The most open files, spare blocks or waiting replies. Only a program gone wild has more.
const MOST_OF_A_KIND: usize = 1 << 16;

const ALWAYS_BOOT: i32 = 100;
const NEVER_BOOT: i32 = -128;
/// The first `dos.library` that comes with its own RAM disk.
const KICKSTART_2: u32 = 36;

/// A volume as the Amiga knows it.
pub struct Unit {
    /// The volume's name.
    pub name: String,
    /// A device that is made to lead to it, such as `DF0`.
    pub device: Option<String>,
    /// Its files.
    pub volume: Volume,
}

/// All that the Amiga has open, and where: what a stored machine needs of its drive.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct State {
    dos_version: u32,
    is_launched: bool,
    mounted: Vec<Mounted>,
    /// By address.
    locks: BTreeMap<u32, locks::Claim>,
    /// By `fh_Arg1`.
    handles: BTreeMap<u32, files::Handle>,
    last_handle: u32,
    keys: locks::Keys,
    watches: notify::Watches,
    orders: VecDeque<Order>,
    free_blocks: Vec<u32>,
    is_out_of_memory: bool,
    /// The tasks that are inside `LoadSeg`.
    loaders: Vec<u32>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Mounted {
    unit: usize,
    port: u32,
    /// Its `DosList` entry.
    node: u32,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Order {
    Reply { port: u32, message: u32 },
    Notify { request: u32 },
}

/// The host's side of the handler.
#[derive(Default)]
pub struct Drive {
    units: Vec<Unit>,
    /// If the Amiga boots from the drive: what the first unit holds until a program is launched.
    boot_volume: Option<Volume>,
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
        let volume = volumes.find(|volume| volume.has_saved && !volume.upper.is_scratch())?;
        volume.has_saved = false;
        volume.folder()
    }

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
            for (offset, name) in
                [(16, unit.name.as_str()), (48, unit.device.as_deref().unwrap_or(""))]
            {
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

    fn mounted(&self, unit: usize) -> Mounted {
        let found = self.state.mounted.iter().find(|mounted| mounted.unit == unit);
        found.copied().unwrap_or(Mounted { unit, port: 0, node: 0 })
    }

    fn volume(&mut self, unit: usize) -> &mut Volume {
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
