//! What the patches in the host board's ROM report: a call of the system that has failed.
//!
//! A request's arguments are D0, D1, A0 and A1, and then comes the caller's address.

use lorraine_guest::interface::*;
use lorraine_hardware::{GuestMemory, WildPointer};

use super::crash::ROMS;
use crate::memory::text_at;
use crate::notice::Trouble;
use crate::structures::exec::MEMF_CHIP;
use crate::structures::intuition::SA_DISPLAY_ID;

const ROM_DEVICES: [&str; 7] = [
    "audio.device",
    "console.device",
    "gameport.device",
    "input.device",
    "keyboard.device",
    "timer.device",
    "trackdisk.device",
];

/// The trouble that a request reports, if any. `has_device` looks among the system's files.
pub fn trouble(
    request: u32,
    memory: &GuestMemory,
    has_device: impl Fn(&str) -> bool,
) -> Result<Option<Trouble>, WildPointer> {
    let argument = |number: u32| memory.long(request, 4 * number);
    Ok(match argument(0)? {
        // What the system itself fails to open is its own affair.
        SERVICE_NO_LIBRARY | SERVICE_NO_DEVICE | SERVICE_NO_SCREEN
            if ROMS.contains(&argument(5)?) =>
        {
            None
        }
        SERVICE_NO_LIBRARY => Some(Trouble::Library(text_at(memory, argument(4)?)?, argument(1)?)),
        SERVICE_NO_DEVICE => {
            // One that the ROM or the kit has lacks only the unit that was asked for.
            let name = text_at(memory, argument(3)?)?;
            let is_there = ROM_DEVICES.contains(&&*name) || has_device(&name);
            (!is_there).then_some(Trouble::Device(name))
        }
        SERVICE_NO_SCREEN => display_mode(argument(4)?, memory).map(Trouble::ScreenMode),
        SERVICE_NO_MEMORY => {
            let bytes = argument(1)?;
            let is_chip = argument(2).is_ok_and(|kind| kind & MEMF_CHIP != 0);
            // Asking for nothing fails, and asking for everything is a way to flush libraries.
            (1..1 << 28).contains(&bytes).then_some(Trouble::Memory { bytes, is_chip })
        }
        _ => None,
    })
}

/// The `SA_DisplayID` in a plain list of tags.
fn display_mode(tags: u32, memory: &GuestMemory) -> Option<u32> {
    const MOST_TAGS: u32 = 64;
    let tag = |index: u32| {
        Some([memory.long(tags, 8 * index).ok()?, memory.long(tags, 8 * index + 4).ok()?])
    };
    let mut list = (0..MOST_TAGS).map_while(tag).take_while(|[tag, _]| *tag != 0);
    list.find(|[tag, _]| *tag == SA_DISPLAY_ID).map(|[_, mode]| mode)
}
