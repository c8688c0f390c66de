//! Where the program is, and the wording of what was found there.

use std::collections::HashSet;

use lorraine_amigaos::Struct;
use lorraine_hardware::Machine;

use crate::debug::symbols::Symbols;
use crate::notice::{Finding, FindingKind};

/// Later ones are likely to follow from those before.
const MOST_FINDINGS: usize = 100;
const DEEPEST: usize = 512;
/// Two stack pointers that are farther apart are on different stacks.
const LARGEST_FRAME: u32 = 1 << 20;

/// An instruction's address, and those of the calls that led to it, or 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Site([u32; 5]);

/// A call that the program has made.
struct Frame {
    pc: u32,
    /// Where the return address was put, and what it is.
    stack: u32,
    back: u32,
}

/// The program's calls, of all its tasks, that may not have returned.
#[derive(Default)]
pub struct CallStack(Vec<Frame>);

impl CallStack {
    /// Notes that the instruction at `pc` has left its return address at `stack`.
    pub fn push(&mut self, machine: &Machine, pc: u32, stack: u32) {
        while self.0.pop_if(|frame| stack.wrapping_sub(frame.stack) < LARGEST_FRAME).is_some() {}
        if self.0.len() == DEEPEST {
            self.0.drain(..DEEPEST / 2);
        }
        self.0.push(Frame { pc, stack, back: Struct::at(machine, stack).long(0).unwrap_or(0) });
    }

    /// The site of an instruction that runs with this stack pointer.
    pub fn site(&self, machine: &Machine, pc: u32, stack: u32) -> Site {
        let is_live = |frame: &&Frame| {
            frame.stack.wrapping_sub(stack) < LARGEST_FRAME
                && Struct::at(machine, frame.stack).long(0) == Some(frame.back)
        };
        let callers = self.0.iter().rev().filter(is_live).map(|frame| frame.pc);
        let mut places = [pc].into_iter().chain(callers.skip_while(|&caller| caller == pc));
        Site(std::array::from_fn(|_| places.next().unwrap_or(0)))
    }
}

/// Something that has been found, before it is put in words.
pub struct Misuse {
    pub kind: FindingKind,
    pub text: String,
    pub site: Site,
    /// Where the memory in question was allocated, and where it was freed.
    pub history: [Option<Site>; 2],
}

/// The findings so far. One site gives only one of each kind.
#[derive(Default)]
pub struct Findings {
    seen: HashSet<(FindingKind, Site)>,
    untold: Vec<Misuse>,
}

impl Findings {
    pub fn add(&mut self, misuse: Misuse) {
        if self.seen.len() < MOST_FINDINGS && self.seen.insert((misuse.kind, misuse.site)) {
            self.untold.push(misuse);
        }
    }

    /// Those since the last call.
    pub fn take(&mut self, machine: &Machine, symbols: &Symbols) -> Vec<Finding> {
        let word = |Misuse { kind, text, site, history: [allocated, freed] }| {
            let sites = [("At:", Some(site)), ("Freed:", freed), ("Made:", allocated)];
            let lines = sites.into_iter().flat_map(|(heading, site)| {
                let places = site.into_iter().flat_map(|Site(places)| places);
                let headings = [heading].into_iter().chain(std::iter::repeat("From:"));
                let line = |(heading, at)| format!("{heading:<8}{}", symbols.describe(machine, at));
                headings.zip(places.take_while(|&at| at != 0)).map(line)
            });
            Finding { kind, text, places: lines.collect() }
        };
        self.untold.drain(..).map(word).collect()
    }
}
