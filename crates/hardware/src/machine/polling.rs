//! A CPU that goes round a loop until something changes.
//!
//! One round is *watched*. If it writes nothing and leaves the CPU as it found it, the next round
//! makes the same reads after the same pauses, for as long as they give the same values and no
//! interrupt comes. So further rounds are *replayed* from that list, and no instruction is run.
//!
//! - The replayed reads are real ones, with their slots and their side effects. Those of ROM and
//!   fast RAM are only part of a pause: nothing but the CPU could change what they give.
//! - At the first read that gives something else, or when the CPU has to look up, the clock goes
//!   back to the start of that round. The CPU then runs it, and is *handed* the reads that have
//!   been made already.
//! - In quiet slots nothing changes what a read gives, and only the line's plan decides how long a
//!   round takes. There the rounds are *skipped*. So they are beside a blit that is put off and that they
//!   cannot see, whose steps are then counted along with them.

use std::ops::Range;

use lorraine_cpu::{Bus, Registers};

use super::board::Board;
use super::cpu_bus::{BUS_CYCLE, half_of};
use super::memory::Region;
use super::round::{Read, Reads, Step};
use super::socket::Socket;
use super::wide_bus::WideBus;
use crate::chipset::registers::{DMACONR, VHPOSR};
use crate::time::Ticks;

/// The most instructions in a round.
const LONGEST_ROUND: usize = 12;
/// After a failure the next try waits twice as long as the last, within these bounds.
const PATIENCE: [Ticks; 2] = [Ticks::slots(8), Ticks::slots(1500)];
/// A loop that ends sooner was not worth watching.
const SHORTEST_WAIT: Ticks = Ticks::slots(64);
/// The beam's line reads as the next one in so many slots at the end.
const EARLY_SLOTS: usize = 3;

/// What ends a run of instructions, besides an interrupt.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub limit: Ticks,
    pub frame: u64,
}

/// Runs the CPU through a polling loop if it is in one, and perhaps a few instructions if not.
#[inline(never)]
pub fn run(cpu: &mut Socket, bus: &mut WideBus, bounds: Bounds) {
    let (began, noted) = (bus.now, std::mem::replace(&mut bus.notes_steps, true));
    // The CPU looks up just as a line begins, so a register often still holds the last line's number.
    let polls = run_to_top(cpu, bus, bounds)
        && (0..2).map_while(|_| watch(cpu, bus, bounds)).any(|repeats| repeats);
    (bus.round.reads, bus.notes_steps) = (Reads::Made, noted);
    if polls {
        let (phase, mut steps) = (bus.phase(), std::mem::take(&mut bus.round.steps));
        let (start, made) = bus.replay(&mut steps, bounds);
        let instructions = 1 + steps[..made - 1].iter().filter(|it| it.read.is_none()).count();
        bus.round.steps = steps;
        bus.go_back(start, phase);
        (bus.round.reads, bus.lookahead.uncontended_until) = (Reads::Handed(0, made), Ticks(0));
        (0..instructions).for_each(|_| cpu.step(bus));
        bus.round.reads = Reads::Made;
    }
    bus.look_ahead();
    let (now, round) = (bus.now, &mut bus.round);
    round.patience = match polls && now >= began + SHORTEST_WAIT {
        true => Ticks(0),
        false => (round.patience * 2).clamp(PATIENCE[0], PATIENCE[1]),
    };
    round.next_try = now + round.patience;
}

/// Runs up to a jump back, and says whether there was one. In the middle of a round a register may
/// hold bits that have yet to be masked.
fn run_to_top(cpu: &mut Socket, bus: &mut WideBus, bounds: Bounds) -> bool {
    for _ in 0..LONGEST_ROUND {
        let pc = cpu.pc();
        if !cpu.is_at_plain_instruction() {
            return false;
        }
        bus.last_step.accesses.clear();
        cpu.step(bus);
        if bus.last_step.accesses.iter().any(|it| it.is_write) || bus.must_look_up(bounds) {
            return false;
        }
        if cpu.pc() <= pc {
            return true;
        }
    }
    false
}

/// Runs a round and lists its steps. Says whether the next would be the same, if it was one.
fn watch(cpu: &mut Socket, bus: &mut WideBus, bounds: Bounds) -> Option<bool> {
    let (head, phase, now) = (cpu.plain_state(), bus.phase(), bus.now);
    let round = &mut bus.round;
    round.steps.clear();
    (round.reads, round.last_end, round.plan) = (Reads::Watched, now, None);
    let mut before = (0, 0);
    for _ in 0..LONGEST_ROUND {
        if !cpu.is_at_plain_instruction() {
            return None;
        }
        let registers = cpu.registers();
        let first = bus.round.steps.len();
        bus.lookahead.uncontended_until = Ticks(0);
        bus.last_step.accesses.clear();
        cpu.step(bus);
        let now = bus.now;
        bus.round.add(now, None);
        if bus.last_step.accesses.iter().any(|it| it.is_write) || bus.must_look_up(bounds) {
            return None;
        }
        if matches!(cpu, Socket::Narrow(_))
            && let Some(mask) = bus.mask_after(before.0, &registers, first)
        {
            bus.apply_mask(before.1..first, mask);
        }
        before = (registers.prefetch[0], first);
        if cpu.pc() == head.0.pc && (cpu.plain_state() != head || bus.phase() == phase) {
            return Some(cpu.plain_state() == head && !phase.is_fetching);
        }
    }
    None
}

impl Board {
    /// A CPU that waits in `STOP` is the shortest of loops, and leaves the bus alone. The chips run
    /// on until it has to look up, and it is then brought to the end of the round that it is in.
    #[inline(never)]
    pub fn sleep_on(&mut self, Bounds { limit, frame }: Bounds) {
        while self.paula.interrupts.next_change() == Ticks::NEVER {
            self.horizon = self.next_possible_interrupt().min(limit);
            if self.horizon == limit {
                break;
            }
            self.leap_to(self.horizon + Ticks::COLOUR_CLOCK);
            self.horizon = self.slot - Ticks::COLOUR_CLOCK + Ticks(1);
            if self.denise.monitor.frames() != frame {
                break;
            }
        }
        self.sleep();
    }

    /// The usual way to read the beam's line is `MOVE.L memory,Dn` and then `AND.L` to it. If that was
    /// an opcode and the instruction at some registers, whose steps begin at `first`, this is its mask.
    fn mask_after(&self, opcode: u16, registers: &Registers, first: usize) -> Option<u32> {
        let (target, [and, high]) = (opcode >> 9 & 7, registers.prefetch);
        if opcode & 0xF1C0 != 0x2000 {
            return None;
        }
        if and & !7 == 0xC080 | target << 9 && and & 7 != target {
            return Some(registers.d[usize::from(and & 7)]);
        }
        [0x0280 | target, 0xC0BC | target << 9].contains(&and).then(|| {
            let address = registers.pc.wrapping_add(4);
            let mut reads = self.round.steps[first..].iter().filter_map(|step| step.read);
            let unwatched = || self.memory.word(self.memory.decode(address).1);
            let fetch = reads.find(|read| read.address == address);
            u32::from(high) << 16
                | u32::from(fetch.map_or_else(unwatched, |read| half_of(read.value, address)))
        })
    }

    /// If some steps have read `VPOSR` and `VHPOSR` as one long word, only the bits in a mask matter.
    fn apply_mask(&mut self, steps: Range<usize>, mask: u32) {
        if let [.., Step { read: Some(first), .. }, Step { read: Some(second), .. }] =
            &mut self.round.steps[steps].split_inclusive_mut(is_of_beam).next().unwrap_or_default()
            && first.region == Region::Registers
            && second.address == first.address.wrapping_add(2)
            && second.register() == Some(VHPOSR)
        {
            (first.mask, second.mask) = (mask >> 16, mask & 0xFFFF);
        }
    }

    /// At the end of an instruction: whether the CPU has an interrupt to see, or has to stop.
    #[inline(always)]
    fn must_look_up(&mut self, bounds: Bounds) -> bool {
        self.now >= self.horizon && self.must_look_up_at_horizon(bounds)
    }

    #[inline(never)]
    fn must_look_up_at_horizon(&mut self, Bounds { limit, frame }: Bounds) -> bool {
        self.catch_up();
        self.horizon = self.next_possible_interrupt().min(limit);
        self.paula.interrupts.next_change() != Ticks::NEVER
            || self.denise.monitor.frames() != frame
            || self.now >= limit
    }

    /// Replays rounds until the CPU is needed. Says when the last began, and how many of its steps
    /// have been made.
    fn replay(&mut self, steps: &mut [Step], bounds: Bounds) -> (Ticks, usize) {
        let can_skip =
            steps.iter().filter_map(|step| step.read).all(|read| match read.register() {
                Some(register) => register != VHPOSR || read.mask & 0xFF == 0,
                None => matches!(read.region, Region::Chip | Region::Slow),
            });
        self.look_ahead();
        let mut wait = Ticks(0);
        loop {
            if can_skip && self.now + wait < self.lookahead.uncontended_until {
                self.skip_rounds(steps);
            } else if can_skip
                && self.lookahead.blit.steps != 0
                && self.now + wait < self.lookahead.quiet_until
            {
                self.skip_rounds_beside_blit(steps);
            }
            let (start, mut last_end) = (self.now, self.now);
            for (number, step) in steps.iter_mut().enumerate() {
                self.now = step.after(last_end);
                let needs_cpu = match &mut step.read {
                    None => self.must_look_up(bounds),
                    Some(read) => {
                        self.floating = read.floating;
                        let value = self.read_cycle(read.region, read.index, read.address);
                        (read.latest, last_end) = ((value, self.now), self.now);
                        (value ^ read.value) & read.mask != 0
                    }
                };
                if needs_cpu {
                    return (start, number + 1);
                }
            }
            wait = (self.now - start).min(SHORTEST_WAIT);
        }
    }

    /// How long the reads of a round are sure to give what they gave, within quiet slots that last
    /// `until`, if they do now.
    #[inline(always)]
    fn steady_until(&self, steps: &[Step], until: Ticks) -> Option<Ticks> {
        let beam = &self.agnus.beam;
        let end = beam.time_of(beam.length() - EARLY_SLOTS).min(until).min(self.horizon);
        let last = Ticks(end.0.saturating_sub(1));
        let stays = |read: &Read| {
            let is_same = |value: u32| (value ^ read.value) & read.mask == 0;
            let is_same_at = |register, at| {
                self.peek_register(register, at).is_some_and(|it| is_same(u32::from(it) * 0x1_0001))
            };
            match read.register() {
                Some(register) => is_same_at(register, self.now) && is_same_at(register, last),
                None => is_same(self.memory.long(read.index)),
            }
        };
        (self.now < end && steps.iter().filter_map(|step| step.read.as_ref()).all(stays))
            .then_some(end)
    }

    /// Skips the rounds that end in the present quiet slots, and before the last step that is put off.
    #[inline(never)]
    fn skip_rounds_beside_blit(&mut self, steps: &[Step]) {
        let sees_blit = |read: Read| match read.register() {
            Some(register) => register == DMACONR && self.agnus.blitter.may_find_a_bit(),
            None => self.lookahead.blit.written.has(read.index),
        };
        if steps.iter().filter_map(|step| step.read).any(sees_blit) {
            return;
        }
        let Some(end) = self.steady_until(steps, self.lookahead.quiet_until) else { return };
        let (mut start, mut counted) = (self.now, self.blit_count());
        'rounds: loop {
            let (mut now, mut last_end, mut count) = (start, start, counted);
            for step in steps {
                now = step.after(last_end);
                if step.read.is_some() {
                    let has_slot =
                        count.at < end && self.count_on(&mut count, end, now.next_slot());
                    if !has_slot || count.steps_left == 0 {
                        break 'rounds;
                    }
                    last_end = count.at - Ticks::COLOUR_CLOCK + BUS_CYCLE;
                }
            }
            if now >= end {
                break;
            }
            (start, counted) = (now, count);
        }
        self.now = start;
        self.adopt_blit_count(counted);
    }

    /// Skips the rounds that end in the present quiet slots.
    #[inline(never)]
    fn skip_rounds(&mut self, steps: &[Step]) {
        let Some(end) = self.steady_until(steps, self.lookahead.uncontended_until) else { return };
        let beam = &self.agnus.beam;
        let plan = Some(self.lookahead.plans.current.number);
        if std::mem::replace(&mut self.round.plan, plan) != plan {
            self.round.lengths.clear();
            self.round.lengths.resize(256, 0);
        }
        let (mut now, mut slot) = (self.now, beam.slot_at(self.now));
        loop {
            if self.round.lengths[slot] == 0 {
                let length = (self.end_of_quiet_round(steps, now) - now).0 / Ticks::COLOUR_CLOCK.0;
                self.round.lengths[slot] = length.try_into().unwrap_or(u8::MAX);
            }
            let length = usize::from(self.round.lengths[slot]);
            if now + Ticks::slots(length) >= end {
                break self.now = now;
            }
            (now, slot) = (now + Ticks::slots(length), slot + length);
        }
    }

    fn end_of_quiet_round(&self, steps: &[Step], start: Ticks) -> Ticks {
        let (mut now, mut last_end) = (start, start);
        for step in steps {
            now = step.after(last_end);
            if step.read.is_some() {
                last_end = self.first_unplanned_slot(now.next_slot()) + BUS_CYCLE;
            }
        }
        now
    }
}

fn is_of_beam(step: &Step) -> bool {
    step.read.is_some_and(|read| read.register() == Some(VHPOSR))
}
