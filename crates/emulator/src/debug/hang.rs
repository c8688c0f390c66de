//! Where each task is when time has run out, and what it waits for.

use lorraine_amigaos::{Task, TaskState};
use lorraine_hardware::Machine;

use super::callers::{callers, calls_on_stack};
use super::symbols::Symbols;

/// The tasks that are in the program come first, with their callers. Without a system that runs,
/// there is only the CPU.
pub fn whereabouts(machine: &Machine, symbols: &Symbols) -> Vec<String> {
    let describe = |task: Task| {
        let mut lines = vec![format!("{} {task}", task.name)];
        let Some(registers) = task.registers else { return (true, lines) };
        let stack = registers.a[7];
        let callers = Vec::from_iter(callers(machine, symbols, stack));
        let is_own = !callers.is_empty() || symbols.place(machine, registers.pc).is_some();
        // Every task that waits has stopped at the same instruction of Wait, so a caller says more.
        let depth = if task.state == TaskState::Waiting { 2 - usize::from(is_own) } else { 0 };
        let in_rom =
            calls_on_stack(machine, stack, |after| after >> 24 == 0 && machine.is_rom(after));
        let place = symbols.describe(machine, in_rom.take(depth).last().unwrap_or(registers.pc));
        if is_own || task.state == TaskState::Running {
            lines.push(format!("  At:     {place}"));
            lines.extend(callers.iter().map(|caller| format!("  {caller}")));
        } else {
            lines[0] += &format!(", at {place}");
        }
        (!is_own, lines)
    };
    let mut tasks = Vec::from_iter(Task::all(machine).into_iter().map(describe));
    if tasks.is_empty() {
        return vec![format!(
            "The CPU is at {}",
            symbols.instruction(machine, machine.registers().pc)
        )];
    }
    tasks.sort_by_key(|(is_foreign, _)| *is_foreign);
    tasks.into_iter().flat_map(|(_, lines)| lines).collect()
}
