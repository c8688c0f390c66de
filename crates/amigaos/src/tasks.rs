//! Exec's tasks: where each is, and what it waits for.

use std::fmt;

use lorraine_cpu::Registers;
use lorraine_hardware::{Machine, Processor, Responder};
use lorraine_media::tree::printable;
use serde::Serialize;

use crate::memory::Struct;
use crate::structures::exec::*;
use crate::structures::intuition::{FIRST_SCREEN, FIRST_WINDOW, TITLE, USER_PORT};

const SUPERVISOR: u16 = 0x2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum TaskState {
    Running,
    Ready,
    Waiting,
}

/// A task at one moment.
#[derive(Clone, Debug)]
pub struct Task {
    pub address: u32,
    pub name: String,
    pub priority: i8,
    pub state: TaskState,
    /// What each of the signals that would wake it stands for.
    pub awaited: Vec<String>,
    /// Unless the system keeps them in a way of its own, as AROS does.
    pub registers: Option<Registers>,
}

impl Task {
    /// The running one first, then those that are ready, then those that wait.
    pub fn all(machine: &Machine) -> Vec<Self> {
        let Some(exec) = Struct::exec_base(machine) else { return Vec::new() };
        let running = Struct::task(machine).filter(|_| !Struct::is_idle(machine));
        let tasks = (running.into_iter().map(|task| (task, TaskState::Running)))
            .chain(exec.list(TASK_READY).map(|task| (task, TaskState::Ready)))
            .chain(exec.list(TASK_WAIT).map(|task| (task, TaskState::Waiting)));
        let describe = |(task, state): (Struct, TaskState)| {
            let signals = task.long(TC_SIG_WAIT).filter(|_| state == TaskState::Waiting);
            let bits = (0..32).filter(|bit| signals.unwrap_or(0) >> bit & 1 != 0);
            Self {
                address: task.address,
                name: task.task_name().unwrap_or_default(),
                priority: task.byte(LN_PRI).unwrap_or(0).cast_signed(),
                state,
                awaited: bits.map(|bit| signal(machine, exec, task, bit)).collect(),
                registers: match state {
                    TaskState::Running => Some(in_user_mode(machine, exec)),
                    _ => saved(machine, exec, task),
                },
            }
        };
        tasks.map(describe).collect()
    }
}

/// What it is doing, as the rest of a sentence.
impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.state {
            TaskState::Running => f.write_str("runs"),
            TaskState::Ready => f.write_str("is ready to run"),
            TaskState::Waiting if self.awaited.is_empty() => f.write_str("waits for ever"),
            TaskState::Waiting => write!(f, "waits for {}", self.awaited.join(" or ")),
        }
    }
}

fn signal(machine: &Machine, exec: Struct, task: Struct, bit: u8) -> String {
    let is_its = |port: &Struct| {
        (port.long(MP_SIG_TASK), port.byte(MP_SIG_BIT)) == (Some(task.address), Some(bit))
    };
    let of_window = || {
        let screens = Struct::library(machine, "intuition.library")?.chain(FIRST_SCREEN);
        let mut windows = screens.flat_map(|screen| screen.chain(FIRST_WINDOW));
        let window =
            windows.find(|window| window.pointer(USER_PORT).as_ref().is_some_and(is_its))?;
        Some(match window.string(TITLE) {
            Some(title) => format!("input to the window {title:?}"),
            None => "input to its window".into(),
        })
    };
    let of_port = || {
        let name = exec.list(PORT_LIST).find(is_its)?.name()?;
        Some(format!("a message to the port {}", printable(&name)))
    };
    match bit {
        4 => "a semaphore or the blitter".into(),
        8 => "a message to its process".into(),
        12..=15 => format!("Ctrl-{}", char::from(b'C' + bit - 12)),
        _ => of_window().or_else(of_port).unwrap_or_else(|| format!("signal {bit}")),
    }
}

/// The CPU's registers. During an interrupt, the program counter and the stack are the task's.
fn in_user_mode(machine: &Machine, exec: Struct) -> Registers {
    let mut registers = machine.registers();
    let frame_bytes = if machine.config().processor == Processor::M68000 { 6 } else { 8 };
    let first_frame = || {
        let top = exec.long(SYS_STK_UPPER)?.checked_sub(frame_bytes)? & !1;
        let places = (registers.a[7]..=top).rev().step_by(2).take(16);
        places.map(|address| Struct::at(machine, address)).find_map(|frame| {
            let (sr, pc) = (frame.word(0)?, frame.long(2)?);
            let is_code = pc >= 0x400 && pc % 2 == 0 && machine.responder(pc) != Responder::Nothing;
            (sr & 0xFFE0 == 0 && is_code).then_some((sr, pc))
        })
    };
    if let Some((sr, pc)) = (registers.sr & SUPERVISOR != 0).then(first_frame).flatten() {
        std::mem::swap(&mut registers.a[7], &mut registers.other_sp);
        (registers.sr, registers.pc) = (sr, pc);
    }
    registers
}

/// What lies on the stack of a task that is not running: the FPU's part, if there is one, and then
/// the program counter, the status register and all other registers but A7.
fn saved(machine: &Machine, exec: Struct, task: Struct) -> Option<Registers> {
    const FPU_REGISTERS: u32 = 4 + 12 + 96;
    if Struct::library(machine, "aros.library").is_some() {
        return None;
    }
    let stack = task.pointer(TC_SP_REG)?;
    let start = match (exec.word(ATTN_FLAGS)? & AFF_68881, stack.byte(0)?) {
        (0, _) => 0,
        (_, 0) => 4,
        _ => FPU_REGISTERS + 4 + u32::from(stack.byte(FPU_REGISTERS + 1)?),
    };
    let register = |number: usize| stack.long(start + 6 + 4 * number as u32).unwrap_or(0);
    let [d, mut a] = [0, 8].map(|first| std::array::from_fn(|number| register(first + number)));
    a[7] = stack.address.wrapping_add(start + 6 + 4 * 15);
    let (pc, sr) = (stack.long(start)?, stack.word(start + 4)?);
    Some(Registers { d, a, sr, pc, other_sp: 0, prefetch: [0; 2] })
}
