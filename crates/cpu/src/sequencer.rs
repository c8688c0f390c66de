//! The steps of which instructions are made: prefetches, reads, writes and pauses.
//!
//! The 68000 reads two words ahead. When an instruction starts, its opcode is in IR and the next
//! word in IRC. Taking an extension word from IRC fetches the one after it, and every instruction
//! has one last prefetch that moves the next opcode into IR. A jump fetches both words anew. So a
//! program that overwrites the instruction right after itself still runs the old one.
//!
//! The data bus is 16 bits wide, and a long word takes two cycles. A word access to an odd address
//! aborts the instruction where it stands. The program counter that is then stacked is whatever the
//! microcode held at that step, so each access says how far that is ahead of `pc`.
//!
//! Each instruction looks at the interrupt lines once, and a request that comes later waits for the
//! end of the next one. Most look during their last prefetch, as Toni Wilen measured. The few that
//! look earlier were found by sweeping an interrupt across each instruction in vAmiga.
//!
//! The 68020 runs the same instruction bodies, and differs here. Its bus is [wide](Bus::WIDE): it
//! moves an operand of any alignment at once, and fetches through its cache. It ignores the pauses
//! that the bodies give, which are the 68000's, and takes its own from `timing`.

use std::ops::{Deref, DerefMut};

use super::Model;
use super::bus::{Bus, Space};
use super::exceptions::Fault;
use super::operand::{Long, Size, Word};
use super::state::{SP, State};

/// An exception has cut the instruction short, and has been entered.
pub struct Aborted;

pub type Outcome<T = ()> = Result<T, Aborted>;

/// The processor at work: its state together with its bus. It fits two machine registers.
pub struct Sequencer<'a, B> {
    state: &'a mut State,
    pub bus: &'a mut B,
}

impl<B> Deref for Sequencer<'_, B> {
    type Target = State;

    #[inline(always)]
    fn deref(&self) -> &State {
        self.state
    }
}

impl<B> DerefMut for Sequencer<'_, B> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut State {
        self.state
    }
}

/// Where an operand is in memory.
#[derive(Clone, Copy)]
pub struct Place {
    pub address: u32,
    /// It is addressed relative to the program counter, and so lies in program space.
    pub in_program: bool,
    /// How many bytes the program counter stacked by an address error is ahead of `pc`.
    pub pc_lead: u32,
}

impl Place {
    #[inline(always)]
    pub fn data(address: u32, pc_lead: u32) -> Self {
        Self { address, in_program: false, pc_lead }
    }

    #[inline(always)]
    pub fn offset(self, bytes: i32) -> Self {
        Self { address: self.address.wrapping_add_signed(bytes), ..self }
    }

    #[inline(always)]
    pub fn is_odd(self) -> bool {
        self.address & 1 != 0
    }
}

impl<'a, B: Bus> Sequencer<'a, B> {
    #[inline(always)]
    pub fn new(state: &'a mut State, bus: &'a mut B) -> Self {
        Self { state, bus }
    }

    /// A copy to hand to a function that is not inlined, so that this one can stay in registers.
    #[inline(always)]
    pub fn reborrow(&mut self) -> Sequencer<'_, B> {
        Sequencer::new(self.state, self.bus)
    }

    #[inline(always)]
    pub fn space(&self, program: bool) -> Space {
        Space { supervisor: self.supervisor, program }
    }

    /// A pause of the 68000 and 68010.
    #[inline(always)]
    pub fn idle(&mut self, clocks: u32) {
        if clocks != 0 && !B::WIDE {
            self.bus.idle(clocks);
        }
    }

    /// A pause that is shorter on the 68010.
    #[inline(always)]
    pub fn idle_either(&mut self, on_68000: u32, on_68010: u32) {
        self.idle(if self.is_68010() { on_68010 } else { on_68000 });
    }

    /// A pause that only the 68010 makes.
    #[inline(always)]
    pub fn idle_68010(&mut self, clocks: u32) {
        if clocks != 0 && self.is_68010() {
            self.bus.idle(clocks);
        }
    }

    /// A pause of the 68020.
    #[inline(always)]
    pub fn idle_wide(&mut self, clocks: u32) {
        if B::WIDE {
            self.bus.idle(clocks);
        }
    }

    /// Whether this is a 68020, as the compiler can tell.
    #[inline(always)]
    pub fn is_wide(&self) -> bool {
        B::WIDE
    }

    #[inline(always)]
    pub fn is_68010(&self) -> bool {
        !B::WIDE && self.model == Model::M68010
    }

    #[inline(always)]
    pub fn is_68040(&self) -> bool {
        B::WIDE && self.model == Model::M68040
    }

    /// Makes an instruction count as a change of flow on the 68040, whose pipeline it empties.
    #[inline(always)]
    pub fn synchronise(&mut self) {
        if self.is_68040() {
            self.jumped = true;
        }
    }

    /// The program counter that a jump to an odd address stacks: the 68000's, or from the 68020 on
    /// the instruction's own.
    #[inline(always)]
    pub fn or_own_pc(&self, narrow: u32) -> u32 {
        if B::WIDE { self.instruction_pc } else { narrow }
    }

    /// Whether a word at this address gives an address error.
    #[inline(always)]
    pub fn faults_at(&self, address: u32) -> bool {
        address & 1 != 0 && !B::WIDE
    }

    #[inline(always)]
    pub fn fetch(&mut self, address: u32) -> u16 {
        let space = self.space(true);
        if B::WIDE {
            self.state.cache.fetch(self.bus, address, space)
        } else {
            self.bus.fetch(address, space)
        }
    }

    /// The address of the word in IRC.
    #[inline(always)]
    pub fn next_pc(&self) -> u32 {
        self.pc.wrapping_add(2)
    }

    /// Takes the word in IRC, and fetches the one after it.
    #[inline(always)]
    pub fn next_word(&mut self) -> u16 {
        let word = self.irc;
        self.pc = self.next_pc();
        self.irc = self.fetch(self.next_pc());
        word
    }

    #[inline(always)]
    pub fn next_long(&mut self) -> u32 {
        join(self.next_word(), self.next_word())
    }

    /// The last prefetch of an instruction. During it the interrupt lines are sampled.
    #[inline(always)]
    pub fn prefetch(&mut self) {
        self.bus.sample_interrupts();
        self.prefetch_without_sampling();
    }

    /// The last prefetch of an instruction that has sampled the interrupt lines already.
    #[inline(always)]
    pub fn prefetch_without_sampling(&mut self) {
        if B::WIDE {
            self.bus.idle(std::mem::take(&mut self.state.clocks_due).into());
        }
        self.ir = self.next_word();
    }

    /// The last prefetch of an instruction that goes on to write a long word at `address`.
    ///
    /// The next opcode is decoded only with the second half, so an address error stacks the old one.
    #[inline(always)]
    pub fn prefetch_before_long_write(&mut self, address: u32) {
        let opcode = self.ir;
        self.prefetch();
        if self.faults_at(address) {
            self.ir = opcode;
        }
    }

    /// Leaves `pc` a word short of `target`, as though the first word there were the next.
    #[inline(always)]
    pub fn move_pc(&mut self, target: u32) {
        self.state.trail.add(self.state.instruction_pc, target);
        self.pc = target.wrapping_sub(2);
    }

    /// Fetches the first word at `target`, unless that is odd. A prefetch completes the jump.
    #[inline(always)]
    pub fn begin_jump(&mut self, target: u32, stacked_pc: u32) -> Outcome {
        if target & 1 != 0 {
            return Err(self.reborrow().address_error(Fault::fetch(target, stacked_pc)));
        }
        self.move_pc(target);
        if B::WIDE {
            self.jumped = true;
            self.cache.forget_holding();
        }
        self.irc = self.fetch(target);
        Ok(())
    }

    /// Refills the queue from `target`. If that is odd, the address error stacks `stacked_pc`.
    #[inline(always)]
    pub fn jump(&mut self, target: u32, stacked_pc: u32) -> Outcome {
        self.begin_jump(target, stacked_pc)?;
        self.prefetch();
        Ok(())
    }

    /// Aborts the instruction if a word access to `place` is impossible.
    #[inline(always)]
    fn check_alignment(&mut self, place: Place, written: Option<u16>) -> Outcome {
        if place.is_odd() {
            return Err(self.reborrow().misaligned(place, written));
        }
        Ok(())
    }

    /// Reads an operand; a long word's high half first.
    #[inline(always)]
    pub fn read<S: Size>(&mut self, place: Place) -> Outcome<u32> {
        let space = self.space(place.in_program);
        if B::WIDE {
            return Ok(self.bus.read_sized(place.address, S::BYTES, space));
        }
        if S::IS_BYTE {
            return Ok(self.bus.read_byte(place.address, space).into());
        }
        self.check_alignment(place, None)?;
        let first = self.bus.read_word(place.address, space);
        if S::IS_LONG {
            return Ok(join(first, self.bus.read_word(place.offset(2).address, space)));
        }
        Ok(first.into())
    }

    /// Reads a long word, and samples the interrupt lines in the last cycle.
    #[inline(always)]
    pub fn read_long_and_sample(&mut self, place: Place) -> Outcome<u32> {
        if B::WIDE {
            self.bus.sample_interrupts();
            return self.read::<Long>(place);
        }
        let high = self.read::<Word>(place)?;
        self.bus.sample_interrupts();
        Ok(high << 16 | self.read::<Word>(place.offset(2))?)
    }

    /// Writes an operand; a long word's high half first.
    #[inline(always)]
    pub fn write<S: Size>(&mut self, place: Place, value: u32) -> Outcome {
        if B::WIDE {
            self.bus.write_sized(place.address, S::BYTES, value, self.space(false));
        } else if S::IS_BYTE {
            self.bus.write_byte(place.address, value as u8, self.space(false));
        } else if S::IS_LONG {
            self.write_word(place, (value >> 16) as u16)?;
            self.put_word(place.offset(2).address, value as u16);
        } else {
            self.write_word(place, value as u16)?;
        }
        Ok(())
    }

    /// Like [`Self::write`], and samples the interrupt lines in the last cycle.
    #[inline(always)]
    pub fn write_and_sample<S: Size>(&mut self, place: Place, value: u32) -> Outcome {
        if S::IS_LONG && !B::WIDE {
            self.write_word(place, (value >> 16) as u16)?;
            self.bus.sample_interrupts();
            return self.write_word(place.offset(2), value as u16);
        }
        self.bus.sample_interrupts();
        self.write::<S>(place, value)
    }

    /// Writes an operand; a long word's low half first.
    #[inline(always)]
    pub fn write_downwards<S: Size>(&mut self, place: Place, value: u32) -> Outcome {
        if !S::IS_LONG || B::WIDE {
            return self.write::<S>(place, value);
        }
        self.write_word(place.offset(2), value as u16)?;
        self.put_word(place.address, (value >> 16) as u16);
        Ok(())
    }

    #[inline(always)]
    fn write_word(&mut self, place: Place, value: u16) -> Outcome {
        self.check_alignment(place, Some(value))?;
        self.put_word(place.address, value);
        Ok(())
    }

    #[inline(always)]
    fn put_word(&mut self, address: u32, value: u16) {
        self.last_written = value;
        self.bus.write_word(address, value, self.space(false));
    }

    /// If the stack pointer is odd, the address error stacks `stacked_pc`.
    #[inline(always)]
    pub fn push_long(&mut self, value: u32, stacked_pc: u32) -> Outcome {
        let top = self.a(SP).wrapping_sub(4);
        self.set_a(SP, top);
        self.write::<Long>(Place::data(top, stacked_pc.wrapping_sub(self.pc)), value)
    }

    #[inline(always)]
    pub fn pop<S: Size>(&mut self) -> Outcome<u32> {
        let top = self.a(SP);
        let value = self.read::<S>(Place::data(top, 2))?;
        self.set_a(SP, top.wrapping_add(S::BYTES));
        Ok(value)
    }
}

#[inline(always)]
pub fn join(high: u16, low: u16) -> u32 {
    u32::from(high) << 16 | u32::from(low)
}
