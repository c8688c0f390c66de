//! Telling that the Amiga has crashed.
//!
//! A halted CPU is plain to see. An alert is not: The built-in ROM notes it after ExecBase, and
//! AROS in a private part of the failing task, whose place is known for the builds that Lorraine
//! installs. A Kickstart's alerts go
//! unnoticed.

use std::fmt;

use crate::debug::{Symbols, report};
use crate::machine::{Machine, Processor, Struct};
use crate::media::checksums::Identity;

// In a task.
const TC_ETASK: u32 = 34;
// In its extension: the owner of its message port.
const ET_PORT_TASK: u32 = 68;

// In the built-in ROM's state.
const DEAD_END_ALERT: u32 = 0;
const UNWRITTEN: u32 = 8;

const AT_DEAD_END: u32 = 0x8000_0000;

/// A state that the Amiga's program does not come back from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crash {
    /// A double fault.
    Halt,
    /// A dead-end alert, by its number.
    Alert(u32),
}

impl Crash {
    /// The crash that a machine with this ROM is in, if any.
    pub(super) fn of(machine: &Machine, rom: Identity) -> Option<Self> {
        match rom {
            _ if machine.is_halted() => Some(Self::Halt),
            Identity::Lorraine => Struct::rom_state(machine)?
                .long(DEAD_END_ALERT)
                .filter(|number| number & AT_DEAD_END != 0)
                .map(Self::Alert),
            Identity::Aros(Some(build)) => aros_alert(machine, build.alert_offset).map(Self::Alert),
            _ => None,
        }
    }

    /// Where it happened, in lines that each begin with a line feed. `stack` is that of an alert.
    pub(super) fn details(
        self,
        machine: &Machine,
        symbols: &Symbols,
        stack: Option<u32>,
    ) -> String {
        let fault = machine.last_fault().filter(|fault| match self {
            Self::Halt => true,
            Self::Alert(number) => number & !AT_DEAD_END == u32::from(fault.exception.vector),
        });
        let lines = match fault {
            Some(fault) => report::of_fault(machine, symbols, fault),
            None => report::of_alert(machine, symbols, stack),
        };
        lines.iter().map(|line| format!("\n  {line}")).collect()
    }

    /// What to try. Code for a 68020 fails on its forerunners in one of three ways.
    pub fn remedy(self, processor: Processor) -> &'static str {
        match (self, processor) {
            (Self::Alert(number), Processor::M68000 | Processor::M68010)
                if matches!(number & !AT_DEAD_END, 3 | 4 | 11) =>
            {
                "The program may need a 68020 (--model a1200), or else another ROM (--rom)."
            }
            _ => {
                "The program may need another ROM (--rom) or other memory (--chip, --slow, --fast)."
            }
        }
    }
}

/// The last function that was called although the built-in ROM lacks it.
pub(super) fn unwritten_call(machine: &Machine) -> Option<String> {
    let name = Struct::rom_state(machine)?.pointer(UNWRITTEN)?;
    (name.address >> 19 == 0x1F).then(|| crate::media::tree::printable(&name.text()))
}

/// A game may fill the system's memory with anything, so every link is checked against another.
fn aros_alert(machine: &Machine, offset: u32) -> Option<u32> {
    Struct::task(machine).into_iter().chain(Struct::waiting_tasks(machine)).find_map(|task| {
        let extension = task.pointer(TC_ETASK)?;
        let number = extension.long(offset).filter(|number| number & AT_DEAD_END != 0)?;
        // After the number come the kind of context that was saved, and the alert's flags.
        let is_filled_in = matches!(extension.long(offset + 4)?.to_be_bytes(), [0..=1, 1..=3, ..]);
        (is_filled_in && extension.long(ET_PORT_TASK)? == task.address).then_some(number)
    })
}

impl fmt::Display for Crash {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Halt => f.write_str("the CPU has halted, on a fault while it handled another"),
            Self::Alert(number) => {
                write!(f, "alert {number:08X}")?;
                cause(number).map_or(Ok(()), |cause| write!(f, ", {cause}"))
            }
        }
    }
}

/// An alert's number holds a subsystem, a general cause and a detail. With only the last, it is
/// the number of a CPU exception.
fn cause(alert: u32) -> Option<&'static str> {
    Some(match (alert & !AT_DEAD_END).to_be_bytes() {
        [0, 0, 0, 2] => "a bus error",
        [0, 0, 0, 3] => "an address error",
        [0, 0, 0, 4] => "an illegal instruction",
        [0, 0, 0, 5] => "a division by zero",
        [0, 0, 0, 6] => "a CHK out of bounds",
        [0, 0, 0, 7] => "a TRAPV on overflow",
        [0, 0, 0, 8] => "a privilege violation",
        [0, 0, 0, 9] => "a trace exception",
        [0, 0, 0, 10] => "a line-A instruction",
        [0, 0, 0, 11] => "a line-F instruction",
        [0, 0, 0, 32..48] => "a TRAP without a handler",
        [1, 0, 0, 5] => "a corrupt memory list",
        [1, 0, 0, 9] => "memory freed twice",
        [_, 1, ..] => "not enough memory",
        [_, 2, ..] => "a library could not be made",
        [_, 3, ..] => "a library could not be opened",
        [_, 4, ..] => "a device could not be opened",
        [_, 5, ..] => "a resource could not be opened",
        [_, 6, ..] => "an input or output error",
        [_, 7, ..] => "no free signal",
        _ => return None,
    })
}
