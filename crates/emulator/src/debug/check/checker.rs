//! Looking at each step of the CPU, and at each blit.
//!
//! All code in RAM is checked, so also the libraries that come from a disk. The ROM is not.

use std::ops::Range;

use lorraine_amigaos::Struct;
use lorraine_amigaos::structures::exec::{ABS_EXEC_BASE, TC_SP_LOWER, TC_SP_UPPER};
use lorraine_cpu::Registers;
use lorraine_hardware::chipset::registers::{BLTSIZE, BLTSIZH};
use lorraine_hardware::{Access, Blitter, Machine, Responder};

use super::findings::{CallStack, Findings, Misuse, Site};
use super::heap::Heap;
use super::pointers::Pointers;
use super::system_calls::{Books, Caller, SystemCalls};
use crate::debug::callers::is_call;
use crate::debug::symbols::Symbols;
use crate::notice::{Finding, FindingKind};

/// The exception vectors end here. Those of the interrupts and the traps are a game's to take over.
const VECTORS_END: u32 = 0x400;
const PROGRAMS_VECTORS: Range<u32> = 0x64..0xC0;
/// The ROMs and the host board.
const SYSTEM_CODE: Range<u32> = 0xE0_0000..0x100_0000;
const CHIP_REGISTERS: u32 = 0xDF_F000;
const SUPERVISOR: u16 = 0x2000;
const JMP_ABSOLUTE: u16 = 0x4EF9;
/// An access that is farther from its pointer's block is taken to be meant for something else.
const FARTHEST_OVERRUN: u32 = 4096;

#[derive(Default)]
pub struct Checker {
    /// The registers before the step that is looked at.
    before: Registers,
    /// Whether the last instruction was checked code, and where the last such one was, with its stack.
    was_checked: bool,
    last_place: [u32; 2],
    /// The stack of the task that last ran checked code, and one that has overflowed.
    stack: Range<u32>,
    overflowed: Option<u32>,
    /// The instruction that has started the coming blit, with its stack, unless the system has.
    blit_starter: Option<[u32; 2]>,
    calls: CallStack,
    pointers: Pointers,
    heap: Heap,
    system_calls: SystemCalls,
    findings: Findings,
}

/// All that an instruction reads, or all that it writes.
fn span(accesses: &[Access], is_write: bool) -> Option<Range<u32>> {
    let own = accesses.iter().filter(|access| access.is_write == is_write);
    own.map(|it| it.address..it.address.saturating_add(it.bytes))
        .reduce(|all, one| all.start.min(one.start)..all.end.max(one.end))
}

fn verb(is_write: bool) -> &'static str {
    if is_write { "a write to" } else { "a read of" }
}

impl Checker {
    /// What has been found since the last call.
    pub fn take_findings(&mut self, machine: &Machine, symbols: &Symbols) -> Vec<Finding> {
        self.findings.take(machine, symbols)
    }

    /// Reports what a program that has just ended still holds.
    pub fn look_for_leaks(&mut self, machine: &Machine) {
        let books = &mut Books { machine, heap: &mut self.heap, findings: &mut self.findings };
        self.system_calls.report_leaks(books);
    }

    /// Looks at the CPU's last step.
    pub fn after_step(&mut self, machine: &Machine) {
        let after = machine.registers();
        // Before the program is loaded, and at the first step of all, there is nothing to go by.
        if machine.last_step().instruction == Some(self.before.pc) && !machine.hunks().is_empty() {
            self.check_instruction(machine, &after);
        } else {
            self.leave_checked_code();
        }
        self.before = after;
    }

    #[inline]
    fn check_instruction(&mut self, machine: &Machine, after: &Registers) {
        let Registers { pc, prefetch: [opcode, _], .. } = self.before;
        if SYSTEM_CODE.contains(&pc) || pc < VECTORS_END {
            self.leave_checked_code();
        } else if (opcode == JMP_ABSOLUTE || opcode >> 8 == 0x70)
            && self.before.a[6].wrapping_sub(pc) < 0x1000
            && !is_in_program(machine, pc)
        {
            self.enter_system(machine);
        } else {
            self.check_code_in_ram(machine, after);
        }
        if after.a[7] < self.stack.start && self.stack.contains(&self.before.a[7]) {
            self.check_stack(machine, after);
        }
        if self.system_calls.has_returned(after) {
            let books = &mut Books { machine, heap: &mut self.heap, findings: &mut self.findings };
            self.system_calls.leave(books, after);
        }
    }

    #[inline]
    fn leave_checked_code(&mut self) {
        if std::mem::take(&mut self.was_checked) {
            self.pointers.suspend(&self.before);
        }
    }

    fn site(&self, machine: &Machine) -> Site {
        self.calls.site(machine, self.last_place[0], self.last_place[1])
    }

    fn report(
        &mut self,
        machine: &Machine,
        kind: FindingKind,
        text: String,
        history: [Option<Site>; 2],
    ) {
        self.findings.add(Misuse { kind, text, site: self.site(machine), history });
    }

    fn enter_system(&mut self, machine: &Machine) {
        self.leave_checked_code();
        let Some(function) = self.system_calls.function_at(machine, &self.before) else { return };
        let caller = match Struct::at(machine, self.before.a[7]).long(0) {
            Some(back)
                if is_in_program(machine, back) && is_in_program(machine, self.last_place[0]) =>
            {
                Caller::Program(self.site(machine))
            }
            Some(back) if !SYSTEM_CODE.contains(&back) => Caller::Library(self.site(machine)),
            _ => Caller::System,
        };
        let books = &mut Books { machine, heap: &mut self.heap, findings: &mut self.findings };
        self.system_calls.enter(books, function, &self.before, caller);
    }

    #[inline]
    fn check_code_in_ram(&mut self, machine: &Machine, after: &Registers) {
        let Registers { pc, prefetch: [opcode, _], .. } = self.before;
        if !std::mem::replace(&mut self.was_checked, true) {
            self.pointers.resume(&self.before);
            if !self.stack.contains(&self.before.a[7]) || self.overflowed.is_some() {
                self.stack = stack_of_task(machine).unwrap_or_default();
            }
        }
        self.last_place = [pc, self.before.a[7]];
        let accesses = &machine.last_step().accesses[..];
        if !accesses.is_empty() && !self.has_trapped(machine, after) {
            for is_write in [false, true] {
                let Some(bytes) = span(accesses, is_write) else { continue };
                if !self.check_bounds(machine, &bytes, is_write) {
                    let own = accesses.iter().filter(|access| access.is_write == is_write);
                    for access in own {
                        if access.address < VECTORS_END || !self.heap.is_known(access.address) {
                            self.check_address(machine, access);
                        }
                    }
                }
            }
            if is_call(opcode) {
                self.calls.push(machine, pc, after.a[7]);
            }
        }
        if after.pc < VECTORS_END {
            let text = format!("a jump to ${:06x}, through a null pointer", after.pc);
            self.report(machine, FindingKind::Null, text, [None; 2]);
        }
        self.pointers.follow(machine, &mut self.heap, [&self.before, after]);
    }

    /// Whether the instruction has ended in an exception, whose accesses are not its own.
    #[inline]
    fn has_trapped(&self, machine: &Machine, after: &Registers) -> bool {
        let is_vector = |access: &Access| {
            access.address < VECTORS_END
                && Struct::at(machine, access.address).long(0) == Some(after.pc)
        };
        after.sr & SUPERVISOR != 0 && machine.last_step().accesses.iter().any(is_vector)
    }

    /// Reports an access outside the block that its pointer came from, and says whether it is one.
    #[inline]
    fn check_bounds(&mut self, machine: &Machine, bytes: &Range<u32>, is_write: bool) -> bool {
        let origin = self.pointers.origin_of_access(self.before.prefetch[0], is_write);
        // Without a pointer to go by, there is still what a block was rounded up by.
        let block = origin.and_then(|origin| self.heap.bounds(origin));
        let Some(block) = block.or_else(|| self.heap.bounds(bytes.start)) else { return false };
        // Reading a whole longword of which only a part is needed is common, and harmless.
        let is_after = if is_write { bytes.end > block.end } else { bytes.start >= block.end };
        (is_after || is_write && bytes.start < block.start)
            && self.report_overrun(machine, bytes, block, is_write)
    }

    #[cold]
    fn report_overrun(
        &mut self,
        machine: &Machine,
        bytes: &Range<u32>,
        block: Range<u32>,
        is_write: bool,
    ) -> bool {
        let (distance, side) = match block.start.checked_sub(bytes.start) {
            // A pointer to one block's start may stand for the end of the one before.
            Some(1..) if self.heap.block_at(block.start - 1).is_some() => return false,
            Some(distance @ 1..) => (distance, "before"),
            _ => (bytes.start.saturating_sub(block.end), "after"),
        };
        // A small-data base points beside the program's data, and memory-indirect modes lead anywhere.
        if distance > FARTHEST_OVERRUN.max(block.len() as u32)
            || is_in_program(machine, bytes.start)
            || self.stack.contains(&bytes.start)
            || machine.disassemble(self.before.pc).text.contains('[')
        {
            return false;
        }
        let (address, size) = (bytes.start, block.len());
        let text =
            format!("{} ${address:06x}, {distance} bytes {side} a block of {size}", verb(is_write));
        let history = [self.heap.block_at(block.start).map(|block| block.site), None];
        self.report(machine, FindingKind::Overrun, text, history);
        true
    }

    fn check_address(&mut self, machine: &Machine, &Access { address, is_write, .. }: &Access) {
        let (mut history, opcode) = ([None; 2], self.before.prefetch[0]);
        // MOVE.L, MOVEM.L and CLR.L.
        let moves_longs = opcode >> 12 == 2 || opcode & 0xFBC0 == 0x48C0 || opcode >> 6 == 0x10A;
        let (kind, remark) = match machine.responder(address) {
            _ if PROGRAMS_VECTORS.contains(&address) && moves_longs => return,
            _ if !is_write && address & !3 == ABS_EXEC_BASE => return,
            _ if address < VECTORS_END => (FindingKind::Null, "through a null pointer".into()),
            Responder::Device => {
                let register = address.wrapping_sub(CHIP_REGISTERS);
                if is_write
                    && [BLTSIZE, BLTSIZH]
                        .map(u32::from)
                        .iter()
                        .any(|it| it.wrapping_sub(register) < 4)
                {
                    self.blit_starter = Some(self.last_place);
                }
                return;
            }
            Responder::Rom if !is_write => return,
            Responder::Rom => (FindingKind::Wild, "which is ROM".into()),
            Responder::Nothing => (FindingKind::Wild, "where there is no memory".into()),
            Responder::Ram if !self.heap.is_free(machine, address) => return,
            Responder::Ram if self.is_below_overflowed_stack(address) => return,
            Responder::Ram => match self.heap.freed_at(address) {
                Some((block, freed)) => {
                    history = [Some(block.site), Some(*freed)];
                    let remark = format!("in a block of {} that has been freed", block.bytes.len());
                    (FindingKind::UseAfterFree, remark)
                }
                None => (FindingKind::Wild, "which is not allocated".into()),
            },
        };
        self.report(machine, kind, format!("{} ${address:06x}, {remark}", verb(is_write)), history);
    }

    fn is_below_overflowed_stack(&self, address: u32) -> bool {
        let frames = |bottom| self.before.a[7].saturating_sub(64)..bottom;
        self.overflowed.is_some_and(|bottom| frames(bottom).contains(&address))
    }

    /// The stack pointer has left its stack downwards, which is right only if it was loaded anew.
    #[cold]
    fn check_stack(&mut self, machine: &Machine, after: &Registers) {
        let opcode = self.before.prefetch[0];
        // MOVEA and EXG; and LEA, from anywhere but the stack.
        let is_loaded = opcode & 0xFFC0 == 0x2E40
            || opcode >> 12 == 0xC
            || opcode & 0xFFC0 == 0x4FC0 && !matches!(opcode & 0x3F, 0x2F | 0x37);
        let stays_in_mode = (after.sr ^ self.before.sr) & SUPERVISOR == 0;
        if stays_in_mode && !is_loaded && stack_of_task(machine).as_ref() == Some(&self.stack) {
            if self.overflowed.replace(self.stack.start).is_none() {
                let text = format!("the stack of {} bytes overflows", self.stack.len());
                self.report(machine, FindingKind::StackOverflow, text, [None; 2]);
            }
        } else {
            self.stack = 0..0;
        }
    }

    /// Checks that a blit which has just started stays in the memory that it begins in.
    pub fn check_blit(&mut self, machine: &Machine, blitter: &Blitter) {
        let starter = self.blit_starter.take();
        let Some((first, bytes)) = blitter.destination() else { return };
        let block = self.heap.block_at(first);
        let mut history = [block.map(|block| block.site), None];
        let hunk = machine.hunks().iter().find(|hunk| hunk.contains(&first)).cloned();
        // The system rewrites the word beside a shifted image with what it held.
        let slack = if starter.is_some() { 0 } else { 2 };
        let text = match block.map(|block| block.bytes.clone()).or(hunk) {
            Some(own) => {
                let [before, after] =
                    [(own.start, bytes.start), (bytes.end, own.end + own.end % 2)]
                        .map(|(upper, lower)| upper.saturating_sub(lower));
                let (excess, side) = if after > before {
                    (after, "past the end")
                } else {
                    (before, "before the start")
                };
                if excess <= slack {
                    return;
                }
                format!("the blitter writes {excess} bytes {side} of a block of {}", own.len())
            }
            None if starter.is_none() => return,
            None => {
                let mut ends = [first, bytes.start, bytes.end - 2].into_iter();
                let is_stray = |&address: &u32| {
                    address < VECTORS_END
                        || machine.responder(address) != Responder::Ram
                        || self.heap.is_free(machine, address)
                };
                let Some(address) = ends.find(is_stray) else { return };
                let freed = self.heap.freed_at(address);
                history = [freed.map(|(block, _)| block.site), freed.map(|(_, site)| *site)];
                format!("the blitter writes to ${address:06x}, which is not allocated")
            }
        };
        let [pc, stack] = starter.unwrap_or(self.last_place);
        let site = self.calls.site(machine, pc, stack);
        self.findings.add(Misuse { kind: FindingKind::Blit, text, site, history });
    }
}

fn is_in_program(machine: &Machine, address: u32) -> bool {
    machine.hunks().iter().any(|hunk| hunk.contains(&address))
}

fn stack_of_task(machine: &Machine) -> Option<Range<u32>> {
    let task = Struct::task(machine)?;
    Some(task.long(TC_SP_LOWER)?..task.long(TC_SP_UPPER)?)
}
