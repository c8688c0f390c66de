//! Where the CPU's clocks go, as the folded stacks that flame-graph tools read.
//!
//! No stack is unwound. Calls are followed as they happen, and a call is over once the stack
//! pointer is above its return address. Each task has its own chain, and supervisor mode another.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use lorraine_amigaos::{Call, Struct};
use lorraine_cpu::Registers;
use lorraine_hardware::Machine;
use lorraine_hardware::Ticks;
use lorraine_media::tree::printable;

use super::callers::is_call;
use super::symbols::Symbols;

/// Deeper calls count for their callers, as do new ones once there are so many nodes.
const DEEPEST: usize = 100;
const MOST_NODES: usize = 1 << 20;

/// Nodes that have no address: the root of all, and the keys of two of its children.
const ROOT: usize = 0;
const IDLE: u32 = 1;
const SUPERVISOR: u32 = 3;

/// A function as one chain of callers reached it.
struct Node {
    parent: usize,
    name: String,
    time: Ticks,
}

/// A call that has not returned.
struct Frame {
    node: usize,
    /// Where its return address is.
    stack: u32,
}

pub struct Profile {
    nodes: Vec<Node>,
    /// By parent and address.
    children: HashMap<(usize, u32), usize>,
    /// By the node of their task.
    chains: HashMap<usize, Vec<Frame>>,
    /// Who is charged from when on.
    charged: Option<(usize, Ticks)>,
    /// The task and the stack pointer of a call whose first instruction is still to come.
    call: Option<(usize, u32)>,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            nodes: vec![Node { parent: ROOT, name: String::new(), time: Ticks(0) }],
            children: HashMap::new(),
            chains: HashMap::new(),
            charged: None,
            call: None,
        }
    }
}

impl Profile {
    fn child(&mut self, parent: usize, key: u32, name: impl FnOnce() -> String) -> usize {
        if self.nodes.len() >= MOST_NODES {
            return self.children.get(&(parent, key)).copied().unwrap_or(parent);
        }
        *self.children.entry((parent, key)).or_insert_with(|| {
            let name = printable(&name()).replace(';', ",");
            self.nodes.push(Node { parent, name, time: Ticks(0) });
            self.nodes.len() - 1
        })
    }

    /// Charges the step that has passed, and finds who is to pay for the next.
    pub(super) fn step(&mut self, machine: &Machine, symbols: &Symbols) {
        let now = machine.now();
        let node = match self.charged {
            Some((node, since)) if since <= now => {
                self.nodes[node].time += now - since;
                node
            }
            _ => ROOT,
        };
        let next = if machine.is_at_instruction() {
            self.follow(machine, &machine.registers(), symbols)
        } else if machine.is_stopped() {
            self.child(ROOT, IDLE, || "(idle)".into())
        } else {
            node
        };
        self.charged = Some((next, now));
    }

    fn follow(&mut self, machine: &Machine, registers: &Registers, symbols: &Symbols) -> usize {
        let (pc, stack) = (registers.pc, registers.a[7]);
        let root = match Struct::task(machine).filter(|_| !registers.is_supervisor()) {
            Some(task) => {
                // A shell is named after each command that it runs.
                let key = task.command_segments().unwrap_or(task.address);
                self.child(ROOT, key, || task.task_name().unwrap_or("(task)".into()))
            }
            None if registers.is_supervisor() => {
                self.child(ROOT, SUPERVISOR, || "(supervisor)".into())
            }
            None => self.child(ROOT, 0, || "(user)".into()),
        };
        let mut chain = self.chains.remove(&root).unwrap_or_default();
        while chain.pop_if(|frame| frame.stack < stack).is_some() {}
        let caller = chain.last().map_or(root, |frame| frame.node);

        let place = symbols.place_anywhere(machine, pc);
        let function = place.as_ref().and_then(|place| Some((place.symbol?, place.offset)));
        let is_called = self.call.take_if(|call| *call == (root, stack.wrapping_add(4))).is_some();
        let system_call = is_called.then(|| Call::at(machine, registers)).flatten();
        let node = match function {
            _ if let Some(call) = system_call => self.child(caller, pc, || call.to_string()),
            // Code that was reached by a jump stands under whatever was called.
            Some((symbol, _)) if !is_called && self.nodes[caller].name == symbol.name => caller,
            Some((symbol, offset)) => {
                self.child(caller, pc - (offset - symbol.offset), || symbol.name.clone())
            }
            None if is_called => self.child(caller, pc, || {
                place.map_or(format!("${pc:06x}"), |place| place.to_string())
            }),
            None => caller,
        };
        if is_called && chain.len() < DEEPEST {
            chain.push(Frame { node, stack });
        }
        if is_call(registers.prefetch[0]) {
            self.call = Some((root, stack));
        }
        self.chains.insert(root, chain);
        node
    }

    /// The functions that have taken the most time themselves, each with its thousandths of all.
    pub fn summary(&self) -> Vec<(String, u32)> {
        const MOST_FUNCTIONS: usize = 10;
        let mut times = BTreeMap::<&str, u64>::new();
        self.nodes.iter().skip(1).for_each(|it| *times.entry(&it.name).or_default() += it.time.0);
        let all = times.values().sum::<u64>().max(1);
        let mut times = Vec::from_iter(times.into_iter().filter(|(_, time)| *time > 0));
        times.sort_by_key(|&(_, time)| Reverse(time));
        let share = |(name, time): (&str, u64)| (name.into(), (1000 * time / all) as u32);
        times.into_iter().take(MOST_FUNCTIONS).map(share).collect()
    }

    /// A line for each chain of callers, with the CPU's clocks in it.
    pub fn folded(&self, machine: &Machine) -> String {
        let config = machine.config();
        let mut lines: Vec<String> = Vec::new();
        for (index, node) in self.nodes.iter().enumerate().skip(1) {
            let clocks = u128::from(node.time.0) * u128::from(config.cpu_hertz())
                / u128::from(config.video.ticks_per_second());
            let chain = std::iter::successors(Some(index), |&index| Some(self.nodes[index].parent));
            let chain = chain.take_while(|&index| index != ROOT);
            let mut names: Vec<&str> = chain.map(|index| self.nodes[index].name.as_str()).collect();
            names.reverse();
            lines.extend((clocks > 0).then(|| format!("{} {clocks}\n", names.join(";"))));
        }
        lines.sort();
        lines.concat()
    }
}
