//! What there is to say about a crash: who, where, how it got there, and with what in the registers.

use std::fmt;

use lorraine_amigaos::Struct;
use lorraine_amigaos::diagnosis::{Crash, Lacking};
use lorraine_cpu::{Exception, Registers};
use lorraine_hardware::{Fault, Machine};

use super::Symbols;
use super::callers::callers;

const LAST_INSTRUCTIONS: usize = 8;
/// Code that has run straight on for longer has probably been overwritten since.
const LONGEST_RUN: usize = 4096;

/// A crash, and what was known of it at the time. Its text has several lines.
#[derive(Clone, Debug)]
pub struct CrashReport {
    pub crash: Crash,
    /// The emulated time since power-on.
    pub seconds: f64,
    /// What it shows the machine to lack.
    pub lacking: Option<Lacking>,
    details: Vec<String>,
}

impl CrashReport {
    /// `stack` is that of an alert.
    pub(crate) fn new(
        crash: Crash,
        machine: &Machine,
        symbols: &Symbols,
        stack: Option<u32>,
    ) -> Self {
        let details = match crash.fault(machine) {
            Some(fault) => of_fault(machine, symbols, fault),
            None => of_alert(machine, symbols, stack),
        };
        let seconds = machine.config().video.seconds(machine.now());
        Self { crash, seconds, lacking: crash.lacking(machine), details }
    }

    /// Whether the screen has had the time to show it.
    pub fn is_shown_by(&self, seconds: f64) -> bool {
        const ALERT_SECONDS: f64 = 5.0;
        self.crash == Crash::Halt || seconds >= self.seconds + ALERT_SECONDS
    }
}

impl fmt::Display for CrashReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the Amiga crashed at {:.2} s: {}", self.seconds, self.crash)?;
        let remedy = self.lacking.map(|lacking| match lacking {
            Lacking::Cpu => "The instruction needs a 68020 (--model a1200).",
            Lacking::OddAddresses => {
                "If the odd address is meant, the program needs a 68020 (--model a1200)."
            }
            Lacking::Fpu => "The instruction needs an FPU (--fpu).",
            Lacking::M68040 => "The instruction needs a 68040 (--cpu 68040).",
        });
        let mut lines = self.details.iter().map(String::as_str).chain(remedy);
        lines.try_for_each(|line| write!(f, "\n  {line}"))
    }
}

/// The lines about an exception.
fn of_fault(machine: &Machine, symbols: &Symbols, fault: &Fault) -> Vec<String> {
    let Exception { registers, address, trail, .. } = &fault.exception;
    let mut lines = Vec::from_iter(task(fault.context.map(|task| Struct::at(machine, task))));
    lines.push(format!("At:     {}", symbols.describe(machine, registers.pc)));
    lines.extend(address.map(|address| format!("Access: ${address:06x}")));
    lines.extend(callers(machine, symbols, registers.a[7]));
    lines.extend(register_lines(registers));

    let runs = trail.runs(registers.pc).into_iter().flat_map(|[first, last]| {
        let next = move |&at: &u32| Some(at.wrapping_add(machine.disassemble(at).length));
        let run = std::iter::successors(Some(first), next).take(LONGEST_RUN);
        run.take_while(move |&at| at < last).chain([last])
    });
    let addresses: Vec<u32> = runs.collect();
    lines.push("The last instructions:".into());
    let last = &addresses[addresses.len().saturating_sub(LAST_INSTRUCTIONS)..];
    lines.extend(last.iter().map(|&at| format!("  {}", symbols.instruction(machine, at))));
    lines
}

/// The lines about a call of `Alert`, made with this stack pointer.
fn of_alert(machine: &Machine, symbols: &Symbols, stack: Option<u32>) -> Vec<String> {
    let callers = stack.into_iter().flat_map(|stack| callers(machine, symbols, stack));
    task(Struct::task(machine)).into_iter().chain(callers).collect()
}

fn task(task: Option<Struct>) -> Option<String> {
    Some(format!("Task:   {}", task?.task_name()?))
}

fn register_lines(registers: &Registers) -> [String; 3] {
    let bank = |values: &[u32; 8]| values.map(|value| format!("{value:08x}")).join(" ");
    [
        format!("D0-D7:  {}", bank(&registers.d)),
        format!("A0-A7:  {}", bank(&registers.a)),
        format!("SR:     {:04x}", registers.sr),
    ]
}
