//! The way back. The machine repeats itself, so a snapshot and a journal of what came from outside
//! give every later moment. The host is not asked again, and so nothing is saved or printed twice.

use std::cell::RefCell;
use std::collections::VecDeque;

use lorraine_hardware::Input;
use lorraine_hardware::Ticks;
use lorraine_hardware::{DoorbellHandler, GuestMemory, Happening, HostWrite, Machine};

const SNAPSHOT_INTERVAL: Ticks = Ticks::micros(500_000);
const MOST_SNAPSHOTS: usize = 12;
/// With more bytes than this in the journal, the oldest snapshot goes.
const LARGEST_JOURNAL: usize = 64 << 20;

/// A machine, and how far along the history it is.
#[derive(Clone)]
pub struct Moment {
    pub machine: Machine,
    /// How many instructions it has run.
    pub executed: u64,
    rings: usize,
    inputs: usize,
}

/// Entries by their numbers, of which the first may have been dropped.
struct Log<T> {
    dropped: usize,
    entries: VecDeque<T>,
}

impl<T> Default for Log<T> {
    fn default() -> Self {
        Self { dropped: 0, entries: VecDeque::new() }
    }
}

impl<T> Log<T> {
    fn count(&self) -> usize {
        self.dropped + self.entries.len()
    }

    fn get(&self, number: usize) -> Option<&T> {
        self.entries.get(number.checked_sub(self.dropped)?)
    }

    fn keep_from(&mut self, number: usize) {
        self.entries.drain(..number - self.dropped);
        self.dropped = number;
    }
}

/// What the host did at a ring of the doorbell.
type Answer = Vec<HostWrite>;

/// A host whose answers are noted.
pub struct Recorder<'a>(pub &'a mut dyn DoorbellHandler, pub &'a RefCell<Vec<Answer>>);

impl DoorbellHandler for Recorder<'_> {
    fn ring(&mut self, request: u32, memory: &mut GuestMemory) -> bool {
        memory.log = Some(Vec::new());
        let is_served = self.0.ring(request, memory);
        self.1.borrow_mut().extend(memory.log.take().filter(|_| is_served));
        is_served
    }
}

/// A host that gives those answers again, from a number on.
struct Replayer<'a>(&'a Log<Answer>, &'a mut usize);

impl DoorbellHandler for Replayer<'_> {
    fn ring(&mut self, _: u32, memory: &mut GuestMemory) -> bool {
        for (address, bytes) in self.0.get(*self.1).into_iter().flatten() {
            // It went well the first time.
            let _ = memory.write(*address, bytes);
        }
        *self.1 += 1;
        true
    }
}

#[derive(Default)]
pub struct History {
    /// The oldest first. They lie closer together towards the present.
    snapshots: Vec<Moment>,
    answers: Log<Answer>,
    inputs: Log<(Ticks, Input)>,
}

impl History {
    /// Notes what came from outside.
    pub fn note(&mut self, machine: &Machine, happening: &Happening) {
        match *happening {
            Happening::Input(input) => self.inputs.entries.push_back((machine.now(), input)),
            Happening::Upset => self.forget(),
            _ => {}
        }
    }

    pub fn add_answer(&mut self, answer: Answer) {
        self.answers.entries.push_back(answer);
    }

    pub fn forget(&mut self) {
        *self = Self::default();
    }

    /// Takes a snapshot of the present, if one is due.
    pub fn keep_up(&mut self, machine: &Machine, executed: u64) {
        let now = machine.now();
        if self.snapshots.last().is_some_and(|last| now < last.machine.now() + SNAPSHOT_INTERVAL) {
            return;
        }
        let (rings, inputs) = (self.answers.count(), self.inputs.count());
        self.snapshots.push(Moment { machine: machine.clone(), executed, rings, inputs });

        let writes = self.answers.entries.iter().flatten();
        let bytes: usize = writes.map(|write| size_of_val(write) + write.1.len()).sum();
        if bytes > LARGEST_JOURNAL && self.snapshots.len() > 1 {
            self.snapshots.remove(0);
            self.answers.keep_from(self.snapshots[0].rings);
            self.inputs.keep_from(self.snapshots[0].inputs);
        } else if self.snapshots.len() > MOST_SNAPSHOTS {
            // The one that leaves the smallest gap for its age.
            let age = |index: usize| (now - self.snapshots[index].machine.now()).0;
            let loss = |&index: &usize| 1000 * (age(index - 1) - age(index + 1)) / age(index);
            let spare = (1..MOST_SNAPSHOTS).min_by_key(loss);
            self.snapshots.remove(spare.unwrap_or(1));
        }
    }

    /// The snapshots from before an instruction was run, the latest first.
    pub fn before(&self, executed: u64) -> impl Iterator<Item = &Moment> {
        self.snapshots.iter().rev().filter(move |snapshot| snapshot.executed < executed)
    }

    /// Runs a moment on, and shows it to `watch` before each step until that gives `false`. It is
    /// given the count of instructions, and must stop at the present if not before.
    pub fn replay(&self, moment: &mut Moment, mut watch: impl FnMut(&Machine, u64) -> bool) {
        let Moment { machine, executed, rings, inputs } = moment;
        let mut goes_on = true;
        while goes_on {
            let next = self.inputs.get(*inputs);
            if let Some(&(_, input)) = next.filter(|(at, _)| *at <= machine.now()) {
                machine.input(input);
                *inputs += 1;
                continue;
            }
            let limit = next.map_or(Ticks::NEVER, |(at, _)| *at);
            machine.set_tap(false);
            machine.run_frame_watched(limit, &mut Replayer(&self.answers, rings), &mut |machine| {
                goes_on = watch(machine, *executed);
                *executed += u64::from(goes_on && machine.is_at_instruction());
                goes_on
            });
        }
    }

    /// The moment just before an instruction, by its number, or else the oldest that is known.
    pub fn moment(&self, number: u64) -> Option<Moment> {
        let mut moment = self.before(number + 1).next().or(self.snapshots.first())?.clone();
        self.replay(&mut moment, |machine, executed| {
            executed < number || !machine.is_at_instruction()
        });
        Some(moment)
    }
}
