//! When the machine stops for GDB, going forward or back.
//!
//! The run's own machine is the *present*, and only ever goes forward. Going back gives a copy in
//! the *past*, which GDB sees in its place until that has caught up.

use std::ops::Range;

use gdbstub::common::Signal;
use gdbstub::stub::SingleThreadStopReason;
use gdbstub::target::ext::base::reverse_exec::ReplayLogPosition;
use gdbstub::target::ext::breakpoints::WatchKind;
use lorraine_hardware::Ticks;
use lorraine_hardware::{DoorbellHandler, Happening, Machine, Stamp};

use super::elf::Elf;
use super::history::{History, Moment, Recorder};
use crate::debug::Symbols;
use crate::host::Host;

pub type Stop = SingleThreadStopReason<u32>;

/// What GDB has asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Stay,
    /// Run to the first instruction of the program, or if there is none, of the ROM.
    Start {
        has_program: bool,
    },
    Continue,
    Step,
    /// The instruction has been run. Pass over any interrupt, to this program counter and stack.
    Land(Option<[u32; 2]>),
    StepBack,
    ContinueBack,
}

/// What stops the machine.
#[derive(Clone, Default)]
pub struct Traps {
    pub breakpoints: Vec<u32>,
    /// Addresses, with the bytes last seen there. So a write by anyone is caught, if it is a change.
    pub watchpoints: Vec<(u32, Vec<Option<u8>>)>,
    /// The bytes that the CPU is not to read, or not to touch.
    pub access_watchpoints: Vec<(Range<u32>, WatchKind)>,
    /// The time and the program counter at the last look, so that an access is told only once.
    looked_at: (Ticks, u32),
}

impl Traps {
    /// Looks at the watched bytes, and tells of the first that have changed.
    pub fn look(&mut self, machine: &Machine) -> Option<Stop> {
        let mut changed = self.accessed(machine);
        for (addr, bytes) in &mut self.watchpoints {
            for (offset, seen) in (0..).zip(bytes) {
                let byte = machine.peek(addr.wrapping_add(offset));
                if std::mem::replace(seen, byte) != byte {
                    changed.get_or_insert(Stop::Watch {
                        tid: (),
                        kind: WatchKind::Write,
                        addr: *addr,
                    });
                }
            }
        }
        changed
    }

    fn accessed(&mut self, machine: &Machine) -> Option<Stop> {
        self.access_watchpoints.first()?;
        let here = (machine.now(), machine.registers().pc);
        (std::mem::replace(&mut self.looked_at, here) != here).then_some(())?;
        let (bytes, kind) = self.access_watchpoints.iter().find(|(bytes, kind)| {
            machine.last_step().accesses.iter().any(|access| {
                let end = access.address.saturating_add(access.bytes);
                (*kind == WatchKind::ReadWrite || !access.is_write)
                    && access.address.max(bytes.start) < end.min(bytes.end)
            })
        })?;
        Some(Stop::Watch { tid: (), kind: *kind, addr: bytes.start })
    }

    fn breaks(&self, machine: &Machine) -> Option<Stop> {
        let is_hit = !self.breakpoints.is_empty()
            && machine.is_at_instruction()
            && self.breakpoints.contains(&machine.registers().pc);
        is_hit.then_some(Stop::SwBreak(()))
    }

    /// Whether to stop here on the way forward. The instruction numbered `left` is where that began.
    fn check(&mut self, order: &mut Order, machine: &Machine, is_left: bool) -> Option<Stop> {
        let is_ready = machine.is_at_instruction();
        if let Some(stop) = self.look(machine) {
            return Some(stop);
        }
        if *order == Order::Step && !(is_left && is_ready) {
            *order = Order::Land((!machine.is_stopped()).then(|| position(machine)));
        }
        let has_arrived = match *order {
            Order::Start { has_program: true } => {
                machine.hunks().first().is_some_and(|hunk| hunk.start == machine.registers().pc)
            }
            Order::Start { has_program: false } => true,
            Order::Land(goal) => goal.is_none_or(|goal| goal == position(machine)),
            _ => false,
        };
        match has_arrived && is_ready {
            true => Some(Stop::DoneStep),
            false => self.breaks(machine).filter(|_| !is_left),
        }
    }
}

fn position(machine: &Machine) -> [u32; 2] {
    let registers = machine.registers();
    [registers.pc, registers.a[7]]
}

pub struct Debuggee {
    pub(super) host: Host,
    /// The present during a visit; otherwise a stand-in.
    pub(super) present: Machine,
    pub(super) past: Option<Moment>,
    pub(super) traps: Traps,
    pub(super) symbols: Symbols,
    /// The file with the program's symbols, for GDB to read.
    pub(super) elf: Option<Elf>,
    /// What the packet that GDB is sending will come to.
    pub(super) coming_order: Order,
    order: Order,
    stop: Option<Stop>,
    history: History,
    /// How many instructions the present has run, and its time when it was last seen.
    executed: u64,
    seen_at: Ticks,
    /// The number of the instruction at which the machine stood when the order came, if it did.
    left: Option<u64>,
    is_attached: bool,
}

impl Debuggee {
    /// It first stops at the start of the program, if there is one.
    pub fn new(
        host: &Host,
        machine: &Machine,
        has_program: bool,
        symbols: Symbols,
        elf: Option<Elf>,
    ) -> Self {
        Self {
            host: host.clone(),
            present: machine.clone(),
            past: None,
            traps: Traps::default(),
            symbols,
            elf,
            coming_order: Order::Continue,
            order: Order::Start { has_program },
            stop: None,
            history: History::default(),
            executed: 0,
            seen_at: machine.now(),
            left: None,
            is_attached: false,
        }
    }

    /// Takes the run's machine for a visit. If that is not the one last seen, its past is gone.
    pub(super) fn borrow(&mut self, machine: &mut Machine) {
        if machine.now() != self.seen_at {
            (self.past, self.seen_at) = (None, machine.now());
            self.history.forget();
        }
        std::mem::swap(&mut self.present, machine);
    }

    pub(super) fn give_back(&mut self, machine: &mut Machine) {
        std::mem::swap(&mut self.present, machine);
    }

    /// The machine that GDB sees, and how many instructions it has run.
    pub(super) fn seen(&self) -> (&Machine, u64) {
        match &self.past {
            Some(past) => (&past.machine, past.executed),
            None => (&self.present, self.executed),
        }
    }

    pub(super) fn is_starting(&self) -> bool {
        matches!(self.order, Order::Start { .. })
    }

    /// Whether it is the present's turn.
    pub(super) fn may_run(&self) -> bool {
        self.order != Order::Stay && self.past.is_none()
    }

    pub(super) fn take_hold(&mut self) {
        self.is_attached = true;
        self.halt();
    }

    pub(super) fn let_go(&mut self) {
        (self.is_attached, self.past, self.traps) = (false, None, Traps::default());
        (self.order, self.stop) = (Order::Continue, None);
    }

    pub(super) fn halt(&mut self) {
        (self.order, self.stop) = (Order::Stay, None);
    }

    pub(super) fn stop(&mut self, reason: Stop) {
        (self.order, self.stop) = (Order::Stay, Some(reason));
    }

    pub(super) fn take_stop(&mut self) -> Option<Stop> {
        // The instruction at fault is the one before.
        if let Some(Stop::Signal(_)) = self.stop
            && self.past.is_none()
        {
            self.past = self.history.moment(self.executed.saturating_sub(1));
        }
        self.stop.take()
    }

    pub(super) fn give_order(&mut self, order: Order) {
        let mut traps = std::mem::take(&mut self.traps);
        let (machine, executed) = self.seen();
        traps.look(machine);
        self.left = machine.is_at_instruction().then_some(executed);
        (self.traps, self.order) = (traps, order);
    }

    /// Runs the present, with the host's answers noted.
    pub(in crate::debug) fn run_frame(
        &mut self,
        machine: &mut Machine,
        limit: Ticks,
        host: &mut dyn DoorbellHandler,
        mut watch: impl FnMut(&mut Machine, &mut Self) -> bool,
    ) -> bool {
        let answers = std::cell::RefCell::new(Vec::new());
        let is_done =
            machine.run_frame_watched(limit, &mut Recorder(host, &answers), &mut |machine| {
                answers.borrow_mut().drain(..).for_each(|answer| self.history.add_answer(answer));
                watch(machine, self)
            });
        answers.take().into_iter().for_each(|answer| self.history.add_answer(answer));
        self.seen_at = machine.now();
        is_done
    }

    /// Looks at the present before a step, or at the end of a frame. Says whether it may go on.
    pub(in crate::debug) fn watch(
        &mut self,
        machine: &Machine,
        happenings: &[(Stamp, Happening)],
        is_end: bool,
    ) -> bool {
        for (_, happening) in happenings {
            self.history.note(machine, happening);
            if matches!(happening, Happening::Fault) && self.is_attached {
                signal_of_fault(machine).into_iter().for_each(|s| self.stop(Stop::Signal(s)));
            }
        }
        if self.order == Order::Stay {
            return false;
        } else if is_end {
            // The frame's last step will not be seen again.
            self.traps.accessed(machine).into_iter().for_each(|reason| self.stop(reason));
            return false;
        }
        let is_left = self.left == Some(self.executed);
        let stop = self.traps.check(&mut self.order, machine, is_left);
        if !self.is_starting() || stop.is_some() {
            self.history.keep_up(machine, self.executed);
        }
        match stop {
            Some(reason) => self.stop(reason),
            None => self.executed += u64::from(machine.is_at_instruction()),
        }
        stop.is_none()
    }

    /// Carries out an order that concerns the past, and says whether there was one.
    pub(super) fn travel(&mut self) -> bool {
        match (self.order, self.past.take()) {
            (Order::Stay, past) => self.past = past,
            (order @ (Order::StepBack | Order::ContinueBack), past) => {
                let from = past.as_ref().map_or(self.executed, |past| past.executed);
                self.past = past;
                let found = match order {
                    Order::StepBack => self.instruction_before(from).map(|n| (n, Stop::DoneStep)),
                    _ => self.last_stop_before(from),
                };
                let beginning = Stop::ReplayLog { tid: None, pos: ReplayLogPosition::Begin };
                let (number, reason) = found.unwrap_or((0, beginning));
                if self.history.before(self.executed).next().is_some() {
                    self.past = self.history.moment(number);
                }
                let change = self.past.as_ref().and_then(|past| self.traps.look(&past.machine));
                self.stop(change.filter(|_| reason == Stop::DoneStep).unwrap_or(reason));
                return true;
            }
            (_, Some(mut past)) => {
                let mut stop = None;
                self.history.replay(&mut past, |machine, executed| {
                    if executed < self.executed {
                        let is_left = self.left == Some(executed);
                        stop = self.traps.check(&mut self.order, machine, is_left);
                    }
                    executed < self.executed && stop.is_none()
                });
                self.past = stop.map(|_| past);
                stop.into_iter().for_each(|reason| self.stop(reason));
                return stop.is_some();
            }
            (_, None) => {}
        }
        false
    }

    /// The number of the instruction that led to the one numbered `from`, interrupts apart.
    fn instruction_before(&self, from: u64) -> Option<u64> {
        let goal = position(self.seen().0);
        // An interrupt may have begun before the latest snapshot.
        let mut moment = self.history.before(from).take(2).last()?.clone();
        let mut interrupted = None;
        self.history.replay(&mut moment, |machine, executed| {
            if executed < from && position(machine) == goal {
                interrupted =
                    interrupted.or(Some(executed)).filter(|_| !machine.is_at_instruction());
            }
            executed < from
        });
        interrupted.unwrap_or(from).checked_sub(1)
    }

    /// The last instruction before `from` that has a breakpoint, or that changed a watched byte.
    fn last_stop_before(&self, from: u64) -> Option<(u64, Stop)> {
        let mut end = from;
        self.history.before(from).find_map(|snapshot| {
            let (mut traps, mut last) = (self.traps.clone(), None);
            traps.look(&snapshot.machine);
            self.history.replay(&mut snapshot.clone(), |machine, executed| {
                let change = traps.look(machine).map(|stop| (executed.saturating_sub(1), stop));
                let hit = traps.breaks(machine).filter(|_| executed < from);
                last = hit.map(|stop| (executed, stop)).or(change).or(last);
                executed < end
            });
            end = from.min(snapshot.executed + 1);
            last
        })
    }
}

/// What a Unix program would get. A `TRAP` is a call, and no fault.
fn signal_of_fault(machine: &Machine) -> Option<Signal> {
    match machine.last_fault()?.exception.vector {
        3 => Some(Signal::SIGBUS),
        5..=7 => Some(Signal::SIGFPE),
        4 | 8 | 10 | 11 | 14 => Some(Signal::SIGILL),
        _ => None,
    }
}
