//! A line for each thing that happens, stamped with the frame, the line and the colour clock.

use std::fmt;
use std::io::{self, BufWriter, Write};

use lorraine_amigaos::{Call, Function, Struct};
use lorraine_hardware::Interrupt;
use lorraine_hardware::chipset::names::name_of;
use lorraine_hardware::{Happening, Machine, Owner, Stamp};

use super::symbols::Symbols;
use crate::error::Error;
use crate::options::TraceKind as Kind;
use crate::outputs::Sink;

/// A call that never returns is forgotten after so many later ones.
const MOST_PENDING: usize = 32;

/// A call whose result is still to come.
struct Pending {
    /// The program counter and the stack pointer once it has returned.
    back: [u32; 2],
    /// The function, if its result is to be told.
    function: Option<&'static Function>,
    /// What it opens, and whether it gives 0 for success.
    opening: Option<(String, bool)>,
}

pub struct Trace {
    kinds: Vec<Kind>,
    sink: BufWriter<Sink>,
    error: Option<io::Error>,
    pending: Vec<Pending>,
}

impl Trace {
    pub fn new(kinds: Vec<Kind>, sink: Sink) -> Self {
        Self { kinds, sink: BufWriter::new(sink), error: None, pending: Vec::new() }
    }

    fn wants(&self, kind: Kind) -> bool {
        self.kinds.contains(&kind)
    }

    fn write(&mut self, Stamp { frame, line, slot }: Stamp, tag: &str, text: impl fmt::Display) {
        if self.error.is_none() {
            self.error = writeln!(self.sink, "{frame} {line:3} {slot:3} {tag:<9} {text}").err();
        }
    }

    /// Writes what the chips have noted.
    pub(super) fn tell<'a>(&mut self, happenings: impl Iterator<Item = &'a (Stamp, Happening)>) {
        for &(stamp, ref happening) in happenings {
            match *happening {
                Happening::Write { by, register, value } if self.wants(Kind::Registers) => {
                    let by = if by == Owner::Copper { "copper" } else { "cpu" };
                    let name = name_of(register);
                    self.write(stamp, "register", format_args!("{name} = ${value:04x} by {by}"));
                }
                Happening::BlitStart(ref blit) if self.wants(Kind::Blits) => {
                    self.write(stamp, "blit", blit);
                }
                Happening::BlitEnd if self.wants(Kind::Blits) => self.write(stamp, "blit", "done"),
                Happening::Interrupt(level, sources) if self.wants(Kind::Interrupts) => {
                    let names = Interrupt::names(sources);
                    self.write(stamp, "interrupt", format_args!("level {level}: {names}"));
                }
                _ => {}
            }
        }
    }

    /// Writes what the CPU is about to do.
    pub(super) fn step(&mut self, machine: &Machine, symbols: &Symbols) {
        if !machine.is_at_instruction() {
            return;
        }
        let (registers, stamp) = (machine.registers(), machine.stamp());
        let here = [registers.pc, registers.a[7]];
        if let Some(index) = self.pending.iter().rposition(|open| open.back == here) {
            let (Pending { function, opening, .. }, result) =
                (self.pending.remove(index), registers.d[0]);
            if let Some(function) = function {
                let result = function.show_result(machine, result);
                self.write(stamp, "result", format_args!("{} = {result}", function.name));
            }
            if let Some((text, _)) = opening.filter(|(_, is_zero)| (result == 0) != *is_zero) {
                self.write(stamp, "failed", text);
            }
        }
        if let Some(call) = Call::at(machine, &registers) {
            let caller = Struct::at(machine, registers.a[7]).long(0).unwrap_or(0);
            let place = symbols.place(machine, caller).filter(|_| self.wants(Kind::Calls));
            let function = place.as_ref().and(call.function());
            if let Some(place) = place {
                let text = function.map(|function| function.show_call(machine, &registers));
                let text = text.unwrap_or_else(|| call.to_string());
                self.write(stamp, "call", format_args!("{text} from {place}"));
            }
            let opening = call.opening(machine, &registers).filter(|_| self.wants(Kind::Opens));
            opening.iter().for_each(|(text, _)| self.write(stamp, "open", text));
            let function = function.filter(|function| function.has_result());
            if function.is_some() || opening.is_some() {
                self.pending.drain(..self.pending.len().saturating_sub(MOST_PENDING));
                let back = [caller, registers.a[7].wrapping_add(4)];
                self.pending.push(Pending { back, function, opening });
            }
        }
        if self.wants(Kind::Instructions) {
            self.write(stamp, "cpu", symbols.instruction(machine, registers.pc));
        }
    }

    /// Sends on what has been written, or gives the first error in doing so.
    pub(super) fn flush(&mut self) -> Result<(), Error> {
        let flushed = self.error.take().map_or_else(|| self.sink.flush(), Err);
        flushed.map_err(|error| Error::writing(&self.sink.get_ref().path, &error))
    }
}
