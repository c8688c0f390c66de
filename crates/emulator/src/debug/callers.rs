//! Who has called: the return addresses on a stack.

use lorraine_amigaos::Struct;
use lorraine_hardware::Machine;

use super::symbols::Symbols;

/// How far up the stack is searched, in bytes, and how many callers are named.
const STACK_DEPTH: u32 = 2048;
const MOST_CALLERS: usize = 6;

/// `JSR` or `BSR`.
pub fn is_call(opcode: u16) -> bool {
    opcode & 0xFFC0 == 0x4E80 || opcode >> 8 == 0x61
}

/// The calls that the words on a stack would return to, if they were addresses that suit a test.
pub fn calls_on_stack(
    machine: &Machine,
    stack: u32,
    suits: impl Fn(u32) -> bool,
) -> impl Iterator<Item = u32> {
    let stack = Struct::at(machine, stack & !1);
    let pointers = (0..STACK_DEPTH).step_by(2).map_while(move |offset| stack.long(offset));
    pointers.filter(move |&after| suits(after)).filter_map(|after| {
        let mut starts = [2, 4, 6].into_iter().map(|length| after.wrapping_sub(length));
        starts.find(|&at| {
            is_call(machine.peek_word(at))
                && at.wrapping_add(machine.disassemble(at).length) == after
        })
    })
}

/// A line for each of those that is in the program. Some may be stale.
pub fn callers(machine: &Machine, symbols: &Symbols, stack: u32) -> impl Iterator<Item = String> {
    let calls = calls_on_stack(machine, stack, |after| symbols.place(machine, after).is_some());
    calls.take(MOST_CALLERS).map(|at| format!("From:   {}", symbols.describe(machine, at)))
}
