//! The 68010's loop mode.
//!
//! When `DBcc` branches to a one-word instruction just before it, the two and the displacement fit
//! the processor's prefetch queue. If that instruction works on `(An)`, `(An)+` or `-(An)`, the
//! processor goes round without fetching, and so a write to the loop itself has no effect on it.
//! Interrupts are looked at only in the `DBcc`. Any exception ends the mode, and tracing prevents it.
//!
//! A round takes what the User's Manual says, which cputest confirms. Where its idle clocks fall
//! among the accesses has not been measured: here they come last.

use super::alu::*;
use super::bus::Bus;
use super::encoding::Opcode;
use super::operand::{Byte, Long, Mode, Size, Word};
use super::sequencer::{Outcome, Place, Sequencer};
use super::state::Flags;

/// The displacement of a `DBcc` that loops.
const BACK_ONE_WORD: u16 = -4i16 as u16;

type Operator = fn(&mut Flags, u32, u32) -> u32;
/// An addressing mode and its register.
type Operand = (Mode, usize);

/// What an instruction does with its destination.
#[derive(Clone, Copy, PartialEq)]
enum Access {
    Read,
    Write,
    Modify,
}

/// An instruction that can be looped.
struct Looped {
    bytes: u32,
    source: Option<Operand>,
    destination: Operand,
    access: Access,
    /// Takes the destination and the source.
    operator: Operator,
    /// The idle clocks of a round, with those of the `DBcc`.
    clocks: u32,
    /// The same in the last round, if the condition ends the loop and if the counter does.
    last_clocks: [u32; 2],
}

fn is_indirect((mode, _): Operand) -> bool {
    matches!(mode, Mode::Indirect | Mode::Postincrement | Mode::Predecrement)
}

impl Looped {
    fn decode(opcode: Opcode) -> Option<Self> {
        let (line, size) = (opcode.0 >> 12, opcode.0 >> 6 & 3);
        match (line, size) {
            (1, _) => Self::of_size::<Byte>(opcode),
            (2, _) => Self::of_size::<Long>(opcode),
            (3, _) | (0xE, 3) | (_, 1) => Self::of_size::<Word>(opcode),
            (_, 0) => Self::of_size::<Byte>(opcode),
            (_, 3) if opcode.0 & 0x100 == 0 => Self::of_size::<Word>(opcode),
            _ => Self::of_size::<Long>(opcode),
        }
    }

    #[rustfmt::skip]
    fn of_size<S: Size>(opcode: Opcode) -> Option<Self> {
        use Access::*;
        use Mode::*;
        let (x, y, long) = (opcode.x(), opcode.y(), 2 * u32::from(S::IS_LONG));
        let (ea, dx) = ((opcode.mode()?, y), (DataRegister, x));
        let row = |source, destination, access, operator: Operator, clocks: u32, saved: [u32; 2]| {
            let last_clocks = saved.map(|saved| clocks - saved);
            Some(Self { bytes: S::BYTES, source, destination, access, operator, clocks, last_clocks })
        };
        let single = |operator, clocks| row(None, ea, Modify, operator, clocks, [2, 4]);
        let chained = |operator, clocks| row(Some((Predecrement, y)), (Predecrement, x), Modify, operator, clocks, [2, 4]);
        let to_address = |operator| row(Some(ea), (AddressRegister, x), Modify, operator, 14, [2, 4]);
        let compare = |source, destination, operator, clocks| row(source, destination, Read, operator, clocks + long, [2, 4 + long]);
        let either_way = |operator| match opcode.0 & 0x100 {
            0 => row(Some(ea), dx, Modify, operator, 12 + long, [2, 4]),
            _ => row(Some(dx), ea, Modify, operator, 8, [2, 4]),
        };

        let (line, form) = (opcode.0 >> 12, opcode.0 >> 6 & 7);
        let is_paired = ea.0 == AddressRegister && matches!(form, 4..=6);
        match line {
            1..=3 => {
                let to = (opcode.destination_mode()?, x);
                let copy: Operator = |flags, _, value| flags.test::<S>(value);
                let is_register = ea.0 == DataRegister || ea.0 == AddressRegister && !S::IS_BYTE;
                match to.0 {
                    Indirect | Postincrement if is_register => row(Some(ea), to, Write, copy, 6, [long, 2 + long]),
                    _ if is_indirect(ea) && is_indirect(to) => row(Some(ea), to, Write, copy, 6, [2, 4 + long]),
                    _ => None,
                }
            }
            0x8 if is_paired && form == 4 => chained(SubDecimal::apply::<S>, 8),
            0xC if is_paired && form == 4 => chained(AddDecimal::apply::<S>, 8),
            0x9 if is_paired => chained(SubExtended::apply::<S>, 6 - long),
            0xD if is_paired => chained(AddExtended::apply::<S>, 6 - long),
            0xB if is_paired => compare(Some((Postincrement, y)), (Postincrement, x), Compare::apply::<S>, 6),
            _ if !is_indirect(ea) => None,
            0x4 => match (x, form) {
                (0, 0..=2) => single(|flags, value, _| SubExtended::apply::<S>(flags, 0, value), 8),
                (1, 0..=2) => row(None, ea, Write, |flags, _, _| flags.test::<S>(0), 6, [0, 2]),
                (2, 0..=2) => single(|flags, value, _| Sub::apply::<S>(flags, 0, value), 8),
                (3, 0..=2) => single(|flags, value, _| flags.test::<S>(!value), 8),
                (4, 0) => single(|flags, value, _| SubDecimal::apply::<S>(flags, 0, value), 10),
                (5, 0..=2) => compare(None, ea, |flags, value, _| flags.test::<S>(value), 8),
                _ => None,
            },
            0x9 if form & 3 == 3 => to_address(|_, address, value| address.wrapping_sub(S::sign_extend(value))),
            0xD if form & 3 == 3 => to_address(|_, address, value| address.wrapping_add(S::sign_extend(value))),
            0xB if form & 3 == 3 => {
                let operator: Operator = |flags, address, value| Compare::apply::<Long>(flags, address, S::sign_extend(value));
                compare(Some(ea), (AddressRegister, x), operator, 10 - long)
            }
            0xE if form & 3 == 3 => {
                let shifts = [
                    Asr::apply::<S>, Asl::apply::<S>, Lsr::apply::<S>, Lsl::apply::<S>,
                    Roxr::apply::<S>, Roxl::apply::<S>, Ror::apply::<S>, Rol::apply::<S>,
                ];
                single(*shifts.get(usize::from(opcode.0 >> 8 & 15))?, 10)
            }
            _ if form & 3 == 3 => None,
            0x8 => either_way(Or::apply::<S>),
            0x9 => either_way(Sub::apply::<S>),
            0xB if form < 4 => compare(Some(ea), dx, Compare::apply::<S>, 8),
            0xB => either_way(Eor::apply::<S>),
            0xC => either_way(And::apply::<S>),
            0xD => either_way(Add::apply::<S>),
            _ => None,
        }
    }
}

pub fn can_loop(opcode: u16) -> bool {
    Looped::decode(Opcode(opcode)).is_some()
}

impl<B: Bus> Sequencer<'_, B> {
    /// Enters loop mode, after a `DBcc` has branched one word back, if the instruction there allows it.
    #[cold]
    pub fn offer_loop_mode(mut self) {
        if !self.trace && can_loop(self.ir) {
            self.looped = Some(self.ir);
            self.update_attention_level();
        }
    }

    /// Runs the looped instruction or the `DBcc`, whichever is next. It leaves the mode instead, and
    /// returns false, if an address error is to come.
    #[cold]
    pub fn step_in_loop(&mut self, opcode: u16) -> bool {
        self.instruction_pc = self.pc;
        let is_at_branch = self.ir != opcode;
        let Some(looped) =
            Looped::decode(Opcode(opcode)).filter(|it| is_at_branch || !self.would_fault(it))
        else {
            self.looped = None;
            return false;
        };
        let _ = match looped.bytes {
            _ if is_at_branch => self.branch_in_loop(opcode, &looped),
            1 => self.run_looped::<Byte>(&looped),
            2 => self.run_looped::<Word>(&looped),
            _ => self.run_looped::<Long>(&looped),
        };
        true
    }

    fn would_fault(&self, looped: &Looped) -> bool {
        let mut operands = looped.source.into_iter().chain([looped.destination]);
        looped.bytes > 1 && operands.any(|it| is_indirect(it) && self.faults_at(self.a(it.1)))
    }

    fn run_looped<S: Size>(&mut self, looped: &Looped) -> Outcome {
        // With no source the operator gets a shift's count.
        let source = match looped.source {
            Some(source) => self.looped_operand::<S>(source, Access::Read)?.1 & S::MASK,
            None => 1,
        };
        let (place, destination) = self.looped_operand::<S>(looped.destination, looped.access)?;
        let result = (looped.operator)(&mut self.flags, destination, source);
        match (looped.access, looped.destination) {
            (Access::Read, _) => {}
            (_, (Mode::DataRegister, register)) => self.set_d::<S>(register, result),
            (_, (Mode::AddressRegister, register)) => self.set_a(register, result),
            (Access::Write, (Mode::Indirect | Mode::Postincrement, _)) => {
                self.write::<S>(place, result)?;
            }
            _ => self.write_downwards::<S>(place, result)?,
        }
        (self.pc, self.ir, self.irc) = (self.next_pc(), self.irc, BACK_ONE_WORD);
        Ok(())
    }

    /// Finds an operand, and reads it unless it is only written.
    fn looped_operand<S: Size>(
        &mut self,
        (mode, register): Operand,
        access: Access,
    ) -> Outcome<(Place, u32)> {
        self.idle(if mode == Mode::Predecrement { 2 } else { 0 });
        let place = Place::data(self.locate_bytes(mode, register, S::BYTES), 0);
        let value = match mode {
            Mode::DataRegister => self.d(register) & S::MASK,
            Mode::AddressRegister => self.a(register),
            _ if access == Access::Write => 0,
            _ => self.read::<S>(place)?,
        };
        Ok((place, value))
    }

    fn branch_in_loop(&mut self, opcode: u16, looped: &Looped) -> Outcome {
        let branch = Opcode(self.ir);
        let is_satisfied = self.flags.satisfy(branch.condition());
        let counter = self.d(branch.y()) & Word::MASK;
        if !is_satisfied {
            self.set_d::<Word>(branch.y(), counter.wrapping_sub(1));
        }
        if is_satisfied || counter == 0 {
            self.looped = None;
            self.idle(looped.last_clocks[usize::from(!is_satisfied)]);
            let after = self.pc.wrapping_add(4);
            return self.jump(after, after);
        }
        self.idle(looped.clocks - 4);
        self.bus.sample_interrupts();
        self.idle(4);
        (self.pc, self.ir, self.irc) = (self.pc.wrapping_sub(2), opcode, branch.0);
        Ok(())
    }
}
