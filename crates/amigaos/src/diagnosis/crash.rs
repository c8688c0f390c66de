//! Telling that the Amiga has crashed.
//!
//! A halted CPU is plain to see. An alert is not: the built-in ROM notes it after ExecBase, and
//! AROS in a private part of the failing task, whose place is known for the builds that Lorraine
//! installs. A Kickstart's alerts go unnoticed.

use std::fmt;

use lorraine_cpu::{Model, disassemble};
use lorraine_guest::interface::{ROM_STATE_DEAD_END_ALERT, ROM_STATE_UNWRITTEN};
use lorraine_hardware::{Fault, Machine, Processor};
use lorraine_media::checksums::Identity;

use crate::memory::Struct;
use crate::structures::exec::{AT_DEAD_END, ET_PORT_TASK, TC_ETASK};

/// The system's own code lies here.
pub(super) const ROMS: std::ops::Range<u32> = 0xE0_0000..0x100_0000;
const ADDRESS_ERROR: u8 = 3;
const ILLEGAL: u8 = 4;
const LINE_F: u8 = 11;
const ILLEGAL_OPCODE: u16 = 0x4AFC;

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
    pub fn of(machine: &Machine, rom: Identity) -> Option<Self> {
        match rom {
            _ if machine.is_halted() => Some(Self::Halt),
            Identity::Lorraine => Struct::rom_state(machine)?
                .long(ROM_STATE_DEAD_END_ALERT)
                .filter(|number| number & AT_DEAD_END != 0)
                .map(Self::Alert),
            Identity::Aros(Some(build)) => aros_alert(machine, build.alert_offset).map(Self::Alert),
            _ => None,
        }
    }

    /// The exception that it came from, if any.
    pub fn fault(self, machine: &Machine) -> Option<&Fault> {
        machine.last_fault().filter(|fault| match self {
            Self::Halt => true,
            Self::Alert(number) => number & !AT_DEAD_END == u32::from(fault.exception.vector),
        })
    }

    /// What the instruction that failed would need. One in the ROM is no evidence.
    pub fn lacking(self, machine: &Machine) -> Option<Lacking> {
        const FPU: u16 = 0xF200;
        const BRANCH_LONG: u16 = 0x60FF;
        let exception = &self.fault(machine)?.exception;
        let pc = Some(exception.registers.pc).filter(|pc| !machine.is_rom(*pc))?;
        let is_older = machine.config().processor < Processor::M68ec020;
        let has_fpu = machine.config().floating_point_unit().is_some();
        let on_68020 = disassemble(Model::M68020, pc, |address| machine.peek_word(address));
        match (exception.vector, machine.peek_word(pc)) {
            (LINE_F, opcode) if opcode & 0xFE00 == FPU && !has_fpu => Some(Lacking::Fpu),
            // The 68040 has a few more operations than a coprocessor.
            (LINE_F, 0xF200..0xF240 | 0xF400..0xF628)
                if machine.config().processor < Processor::M68040 =>
            {
                Some(Lacking::M68040)
            }
            (ILLEGAL, ILLEGAL_OPCODE) => None,
            (ILLEGAL, _) if is_older && !on_68020.text.starts_with("dc.w") => Some(Lacking::Cpu),
            (ADDRESS_ERROR, opcode) if is_older && opcode & 0xF0FF == BRANCH_LONG => {
                Some(Lacking::Cpu)
            }
            (ADDRESS_ERROR, _) if is_older => Some(Lacking::OddAddresses),
            _ => None,
        }
    }
}

/// What a crash shows the machine to lack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lacking {
    Cpu,
    OddAddresses,
    Fpu,
    M68040,
}

/// The last function that was called although the built-in ROM lacks it.
pub(super) fn unwritten_call(machine: &Machine) -> Option<String> {
    let name = Struct::rom_state(machine)?.pointer(ROM_STATE_UNWRITTEN)?;
    (name.address >> 19 == 0x1F).then(|| lorraine_media::tree::printable(&name.text()))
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
        [0, 0, 0, 48..55] => "an exception of the FPU",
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
