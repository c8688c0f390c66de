//! What the calls of the system allocate, open, fill and give back.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use lorraine_amigaos::structures::exec::LN_NAME;
use lorraine_amigaos::{Call, Function, Struct};
use lorraine_cpu::Registers;
use lorraine_hardware::{Machine, Responder};

use super::findings::{Findings, Misuse, Site};
use super::heap::{Block, Heap, round_up};
use crate::notice::FindingKind;

/// A call that never returns is forgotten after so many later ones.
const MOST_PENDING: usize = 32;
/// Only a program gone wild has more things open.
const MOST_HELD: usize = 1 << 16;

/// Something that is to be given back.
struct Resource {
    what: &'static str,
    /// The functions that give one. The first that takes it back is the one that is advised.
    givers: &'static [&'static str],
    /// With the number of the argument that it is.
    takers: &'static [(&'static str, usize)],
}

#[rustfmt::skip]
const RESOURCES: [Resource; 12] = [
    Resource { what: "a library", givers: &["OpenLibrary", "OldOpenLibrary"], takers: &[("CloseLibrary", 0)] },
    Resource { what: "a device", givers: &["OpenDevice"], takers: &[("CloseDevice", 0)] },
    Resource { what: "a file", givers: &["Open", "OpenFromLock"], takers: &[("Close", 0)] },
    Resource {
        what: "a lock",
        givers: &["Lock", "DupLock", "CreateDir", "ParentDir", "ParentOfFH", "DupLockFromFH"],
        takers: &[("UnLock", 0), ("OpenFromLock", 0), ("AssignLock", 1), ("AssignAdd", 1)],
    },
    Resource { what: "a window", givers: &["OpenWindow", "OpenWindowTagList"], takers: &[("CloseWindow", 0)] },
    Resource { what: "a screen", givers: &["OpenScreen", "OpenScreenTagList"], takers: &[("CloseScreen", 0)] },
    Resource { what: "a font", givers: &["OpenFont", "OpenDiskFont"], takers: &[("CloseFont", 0)] },
    Resource { what: "a bitmap", givers: &["AllocBitMap"], takers: &[("FreeBitMap", 0)] },
    Resource { what: "a memory pool", givers: &["CreatePool"], takers: &[("DeletePool", 0)] },
    Resource { what: "a message port", givers: &["CreateMsgPort"], takers: &[("DeleteMsgPort", 0)] },
    Resource { what: "an I/O request", givers: &["CreateIORequest"], takers: &[("DeleteIORequest", 0)] },
    Resource { what: "a DOS object", givers: &["AllocDosObject"], takers: &[("FreeDosObject", 1)] },
];

/// Who makes a call.
#[derive(Clone, Copy)]
pub enum Caller {
    Program(Site),
    /// Other code in RAM.
    Library(Site),
    System,
}

/// What is to be done when a call returns.
enum Sequel {
    Allocate {
        bytes: u32,
    },
    Forget(Range<u32>),
    /// The call, in words. For a device its request is what is held.
    Hold {
        resource: usize,
        call: String,
        request: Option<u32>,
    },
    /// So many bytes for each that the result counts have been put at an address.
    Fill {
        start: u32,
        unit: u32,
    },
}

struct Pending {
    /// The program counter and the stack pointer once it has returned.
    back: [u32; 2],
    function: &'static str,
    caller: Caller,
    sequel: Sequel,
}

/// What the calls work on.
pub struct Books<'a> {
    pub machine: &'a Machine,
    pub heap: &'a mut Heap,
    pub findings: &'a mut Findings,
}

type Library = Option<&'static BTreeMap<u32, Function>>;

#[derive(Default)]
pub struct SystemCalls {
    /// By the base's address and that of its name.
    libraries: HashMap<(u32, u32), Library>,
    pending: Vec<Pending>,
    /// By the kind of resource and its value: each call that gave it, in words and by its site.
    held: BTreeMap<(usize, u32), Vec<(String, Site)>>,
}

impl Caller {
    fn site(self) -> Option<Site> {
        match self {
            Self::Program(site) | Self::Library(site) => Some(site),
            Self::System => None,
        }
    }
}

impl SystemCalls {
    /// The function whose entry in a jump table the CPU is at.
    pub fn function_at(&mut self, machine: &Machine, at: &Registers) -> Option<&'static Function> {
        let (base, offset) = (at.a[6], at.a[6].wrapping_sub(at.pc));
        let key = (base, Struct::at(machine, base).long(LN_NAME)?);
        if !self.libraries.contains_key(&key) && self.libraries.len() < MOST_HELD {
            self.libraries.insert(key, Function::all_of(&Call::at(machine, at)?.library));
        }
        (*self.libraries.get(&key)?)?.get(&offset)
    }

    /// Takes note of a call, given the registers at its start.
    pub fn enter(
        &mut self,
        books: &mut Books,
        function: &'static Function,
        at: &Registers,
        caller: Caller,
    ) {
        let mut all = function.arguments(at);
        let arguments @ [first, second, third]: [u32; 3] =
            std::array::from_fn(|_| all.next().unwrap_or(0));
        let raster = |width: u32, rows: u32| (width & 0xFFFF).div_ceil(16) * 2 * (rows & 0xFFFF);
        let name = function.name;
        let sequel = match (name, caller.site()) {
            ("FreeMem", _) => books.free(name, first, Some(second), caller),
            ("FreeRaster", _) => books.free(name, first, Some(raster(second, third)), caller),
            ("FreeVec", _) => books.free(name, first, None, caller),
            ("AllocMem" | "AllocVec" | "AllocAbs", Some(_)) => {
                Some(Sequel::Allocate { bytes: first })
            }
            ("AllocRaster", Some(_)) => Some(Sequel::Allocate { bytes: raster(first, second) }),
            (_, site) => {
                let is_freed = site.is_some_and(|site| {
                    function.pointers(at).any(|pointer| books.check_argument(name, pointer, site))
                });
                // The system opens and closes libraries and fonts too, and gets the same ones.
                if matches!(caller, Caller::Program(_))
                    || !["CloseLibrary", "CloseFont"].contains(&name)
                {
                    self.give_back(name, arguments);
                }
                match (name, site.filter(|_| !is_freed)) {
                    ("Read", Some(_)) => Some(Sequel::Fill { start: second, unit: 1 }),
                    ("FRead", Some(_)) => Some(Sequel::Fill { start: second, unit: third }),
                    ("CopyMem" | "CopyMemQuick", Some(site)) => {
                        books.check_span(name, "reads", first, third, site);
                        books.check_span(name, "writes", second, third, site);
                        None
                    }
                    _ if !matches!(caller, Caller::Program(_)) => None,
                    _ => {
                        RESOURCES.iter().position(|it| it.givers.contains(&name)).map(|resource| {
                            let call = function.show_call(books.machine, at);
                            Sequel::Hold {
                                resource,
                                call,
                                request: (name == "OpenDevice").then_some(third),
                            }
                        })
                    }
                }
            }
        };
        if let Some(sequel) = sequel {
            let address = Struct::at(books.machine, at.a[7]).long(0).unwrap_or(0);
            let back = [address, at.a[7].wrapping_add(4)];
            self.pending.drain(..self.pending.len().saturating_sub(MOST_PENDING));
            self.pending.push(Pending { back, function: name, caller, sequel });
        }
    }

    fn give_back(&mut self, function: &str, arguments: [u32; 3]) {
        if self.held.is_empty() {
            return;
        }
        for (resource, Resource { takers, .. }) in RESOURCES.iter().enumerate() {
            let Some(&(_, number)) = takers.iter().find(|taker| taker.0 == function) else {
                continue;
            };
            let key = (resource, arguments[number]);
            if self
                .held
                .get_mut(&key)
                .is_some_and(|calls| calls.pop().is_some() && calls.is_empty())
            {
                self.held.remove(&key);
            }
        }
    }

    /// Whether the CPU has come back from a call that there is more to do about.
    #[inline]
    pub fn has_returned(&self, at: &Registers) -> bool {
        self.pending.iter().any(|call| call.back == [at.pc, at.a[7]])
    }

    /// Does that. A function may have jumped to another, and then both return at once.
    pub fn leave(&mut self, books: &mut Books, at: &Registers) {
        let is_over = |call: &mut Pending| call.back == [at.pc, at.a[7]];
        let (result, mut is_first) = (at.d[0], true);
        for Pending { function, caller, sequel, .. } in self.pending.extract_if(.., is_over) {
            let site = caller.site().unwrap_or_default();
            match sequel {
                Sequel::Forget(bytes) => books.heap.forget(bytes),
                _ if !std::mem::take(&mut is_first) => {}
                Sequel::Allocate { bytes } if books.is_ram(result, bytes) => {
                    let is_own = matches!(caller, Caller::Program(_));
                    books.heap.add(Block { bytes: result..result + bytes, function, site, is_own });
                }
                Sequel::Hold { resource, call, request } if (result == 0) == request.is_some() => {
                    let has_room = self.held.len() < MOST_HELD;
                    let calls =
                        has_room.then(|| self.held.entry((resource, request.unwrap_or(result))));
                    let calls =
                        calls.map(|calls| calls.or_default()).filter(|it| it.len() < MOST_HELD);
                    calls.into_iter().for_each(|calls| calls.push((call.clone(), site)));
                }
                Sequel::Fill { start, unit } if result.cast_signed() > 0 => {
                    books.check_span(function, "writes", start, result.saturating_mul(unit), site);
                }
                _ => {}
            }
        }
    }

    /// Reports all that a program which has ended still holds.
    pub fn report_leaks(&mut self, Books { heap, findings, .. }: &mut Books) {
        let mut leak = |text, site| {
            findings.add(Misuse { kind: FindingKind::Leak, text, site, history: [None; 2] });
        };
        let mut blocks = BTreeMap::<(Site, &str), (usize, usize)>::new();
        for block in heap.blocks().filter(|block| block.is_own) {
            let (count, bytes) = blocks.entry((block.site, block.function)).or_default();
            (*count, *bytes) = (*count + 1, *bytes + block.bytes.len());
        }
        for ((site, function), (count, bytes)) in blocks {
            let parts = if count > 1 { format!(" in {count} blocks") } else { String::new() };
            leak(format!("{bytes} bytes of memory{parts} from {function} are never freed"), site);
        }
        for ((resource, _), calls) in std::mem::take(&mut self.held) {
            let Resource { what, takers, .. } = &RESOURCES[resource];
            for (call, site) in calls {
                leak(format!("{what} is left open: {call} has no {}", takers[0].0), site);
            }
        }
    }
}

impl Books<'_> {
    fn is_ram(&self, start: u32, bytes: u32) -> bool {
        let last = bytes.checked_sub(1).and_then(|bytes| start.checked_add(bytes));
        let is_ram = |address| self.machine.responder(address) == Responder::Ram;
        start != 0 && is_ram(start) && last.is_some_and(is_ram)
    }

    fn is_free(&mut self, address: u32) -> bool {
        self.is_ram(address, 1) && self.heap.is_free(self.machine, address)
    }

    /// Frees so many bytes, or without a size what `AllocVec` gave.
    fn free(
        &mut self,
        function: &str,
        start: u32,
        size: Option<u32>,
        caller: Caller,
    ) -> Option<Sequel> {
        let block = self.heap.block_at(start).filter(|block| block.bytes.start == start).cloned();
        let bytes = size.or(block.as_ref().map(|block| block.bytes.len() as u32));
        if let Some(site) = caller.site().filter(|_| start != 0 && size != Some(0)) {
            let mut history = [block.as_ref().map(|block| block.site), None];
            let text = match (&block, bytes) {
                (Some(block), _) if (block.function == "AllocVec") != size.is_none() => {
                    Some(format!("{function} is given memory from {}", block.function))
                }
                (Some(block), Some(bytes))
                    if round_up(bytes) != round_up(block.bytes.len() as u32) =>
                {
                    Some(format!(
                        "{function} frees {bytes} bytes of a block of {}",
                        block.bytes.len()
                    ))
                }
                (None, _) if self.is_free(start) || !self.is_ram(start, 1) => {
                    let freed = self.heap.freed_at(start);
                    history = [freed.map(|(block, _)| block.site), freed.map(|(_, site)| *site)];
                    let what = if freed.is_some() { "is freed twice" } else { "is not allocated" };
                    Some(format!("{function} is given ${start:06x}, which {what}"))
                }
                _ => None,
            };
            let misuse =
                text.map(|text| Misuse { kind: FindingKind::BadFree, text, site, history });
            misuse.into_iter().for_each(|misuse| self.findings.add(misuse));
        }
        let bytes = start..start.checked_add(bytes.filter(|&bytes| self.is_ram(start, bytes))?)?;
        self.heap.release(bytes.clone(), caller.site().unwrap_or_default());
        Some(Sequel::Forget(bytes))
    }

    /// Says whether an argument points to a block that has been freed.
    fn check_argument(&mut self, function: &str, pointer: u32, site: Site) -> bool {
        let is_free = function != "TypeOfMem" && self.is_free(pointer);
        let Some((block, freed)) = is_free.then(|| self.heap.freed_at(pointer)).flatten() else {
            return false;
        };
        let text = format!("{function} is given ${pointer:06x}, which has been freed");
        let history = [Some(block.site), Some(*freed)];
        self.findings.add(Misuse { kind: FindingKind::UseAfterFree, text, site, history });
        true
    }

    /// Checks that what a function reads or writes ends in the block that it begins in.
    fn check_span(&mut self, function: &str, verb: &str, start: u32, bytes: u32, site: Site) {
        let Some(block) = self.heap.block_at(start) else { return };
        if let excess @ 1.. = start.saturating_add(bytes).saturating_sub(block.bytes.end) {
            let size = block.bytes.len();
            let text =
                format!("{function} {verb} {excess} bytes past the end of a block of {size}");
            let history = [Some(block.site), None];
            self.findings.add(Misuse { kind: FindingKind::Overrun, text, site, history });
        }
    }
}
