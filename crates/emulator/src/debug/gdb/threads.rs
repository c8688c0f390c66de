//! Exec's tasks as GDB's threads. A thread's number is its task's address.

use gdbstub::common::{Signal, Tid};
use gdbstub::stub::MultiThreadStopReason;
use lorraine_amigaos::{Task, TaskState};
use lorraine_cpu::Registers;
use lorraine_hardware::Machine;

use super::debuggee::Stop;

pub struct Thread {
    pub id: Tid,
    pub description: String,
    pub registers: Option<Registers>,
}

/// The one that has the CPU comes first. While no task does, that is thread 1.
pub fn threads(machine: &Machine) -> Vec<Thread> {
    let tasks = Task::all(machine);
    let is_idle = tasks.first().is_none_or(|task| task.state != TaskState::Running);
    let cpu =
        is_idle.then(|| Thread { id: Tid::MIN, description: "no task".into(), registers: None });
    let of_task = |task: Task| Thread {
        id: Tid::new(task.address as usize).unwrap_or(Tid::MIN),
        description: format!("{} {task}", task.name),
        registers: task.registers,
    };
    let mut threads = Vec::from_iter(cpu.into_iter().chain(tasks.into_iter().map(of_task)));
    threads[0].registers = Some(machine.registers());
    threads
}

/// A stop, as that of the thread that has the CPU.
pub fn in_thread(stop: Stop, machine: &Machine) -> MultiThreadStopReason<u32> {
    let tid = threads(machine)[0].id;
    match stop {
        Stop::SwBreak(()) => MultiThreadStopReason::SwBreak(tid),
        Stop::Watch { kind, addr, .. } => MultiThreadStopReason::Watch { tid, kind, addr },
        Stop::ReplayLog { pos, .. } => MultiThreadStopReason::ReplayLog { tid: Some(tid), pos },
        Stop::Signal(signal) => MultiThreadStopReason::SignalWithThread { tid, signal },
        _ => MultiThreadStopReason::SignalWithThread { tid, signal: Signal::SIGTRAP },
    }
}
