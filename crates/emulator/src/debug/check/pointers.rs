//! Where the value in each register has come from.
//!
//! A value that is loaded is its own *origin*. Copying it, adding to it and stepping it keep that.
//! So an access through a register was meant for the block that the register's origin is in,
//! however far it has strayed. A pointer that is stored while it is astray is remembered too.

use std::collections::BTreeMap;

use lorraine_amigaos::Struct;
use lorraine_cpu::Registers;
use lorraine_hardware::{Access, Machine};

use super::heap::Heap;

const MOST_STRAYS: usize = 256;
/// The first of the address registers, when all are counted from D0.
const A0: usize = 8;

/// The mode and the register of an effective address.
#[derive(Clone, Copy)]
struct Operand {
    mode: u16,
    number: usize,
}

impl Operand {
    fn source(opcode: u16) -> Self {
        Self { mode: opcode >> 3 & 7, number: usize::from(opcode & 7) }
    }

    /// That of a `MOVE`.
    fn destination(opcode: u16) -> Self {
        Self { mode: opcode >> 6 & 7, number: usize::from(opcode >> 9 & 7) }
    }

    fn register(self) -> Option<usize> {
        (self.mode < 2).then(|| A0 * usize::from(self.mode) + self.number)
    }

    /// The register that its address is counted from.
    fn base(self) -> Option<usize> {
        matches!(self.mode, 2..=6).then_some(A0 + self.number)
    }

    fn steps(self, register: usize) -> bool {
        matches!(self.mode, 3 | 4) && register == A0 + self.number
    }
}

#[inline]
fn value(Registers { d, a, .. }: &Registers, number: usize) -> u32 {
    if number < A0 { d[number] } else { a[number % A0] }
}

fn values(registers: &Registers) -> [u32; 16] {
    let mut all = [0; 16];
    all.copy_from_slice([registers.d, registers.a].as_flattened());
    all
}

/// Whether an instruction can make no pointer: a branch, a comparison or a test.
fn is_harmless(opcode: u16) -> bool {
    let is_comparison = opcode >> 12 == 0xB && (opcode & 0x100 == 0 || opcode & 0xC0 == 0xC0);
    opcode >> 12 == 6 || is_comparison || matches!(opcode >> 8, 0x0C | 0x4A)
}

fn is_move(opcode: u16) -> bool {
    matches!(opcode >> 12, 1..=3)
}

#[derive(Default)]
pub struct Pointers {
    origins: [u32; 16],
    /// The registers as they were when the following stopped.
    values: [u32; 16],
    /// By where they are stored: a value, and its origin.
    strays: BTreeMap<u32, (u32, u32)>,
}

impl Pointers {
    pub fn suspend(&mut self, registers: &Registers) {
        self.values = values(registers);
    }

    /// Goes on after code that was not followed, which may have set its scratch registers anew.
    pub fn resume(&mut self, registers: &Registers) {
        for (number, value) in values(registers).into_iter().enumerate() {
            if value != self.values[number] || number % A0 < 2 {
                self.origins[number] = value;
            }
        }
    }

    /// The origin of the pointer through which an instruction reads or writes, if it plainly has one.
    #[inline]
    pub fn origin_of_access(&self, opcode: u16, is_write: bool) -> Option<u32> {
        let operand = match opcode >> 12 {
            1..=3 if is_write => Operand::destination(opcode),
            // Jumps, calls, PEA, LINK and the like; then CMPM, ADDX, ABCD and their kin.
            4 if matches!(opcode >> 6, 0x121 | 0x139..=0x13B) => return None,
            8 | 9 | 0xB..=0xD if opcode & 0x130 == 0x100 => return None,
            0xE if opcode & 0xC0 != 0xC0 => return None,
            6 | 7 | 0xA | 0xF => return None,
            _ => Operand::source(opcode),
        };
        Some(self.origins[operand.base()?])
    }

    /// Follows an instruction from the registers before it to those after it.
    #[inline]
    pub fn follow(&mut self, machine: &Machine, heap: &mut Heap, [before, after]: [&Registers; 2]) {
        let (opcode, accesses) = (before.prefetch[0], &machine.last_step().accesses[..]);
        if is_harmless(opcode) {
            return;
        }
        let (source, target) = (Operand::source(opcode), Operand::destination(opcode));
        let may_store = !self.strays.is_empty() || opcode >> 12 == 2 || opcode & 0xF0C0 == 0x5080;
        if may_store && !accesses.is_empty() {
            self.note_store(machine, heap, before, accesses);
        }
        // These two kinds are the commonest, and change no other register.
        if let Some((number, origin)) = self.derive(heap, before, after, accesses) {
            return self.origins[number % 16] = origin;
        } else if is_move(opcode) {
            return target
                .register()
                .into_iter()
                .for_each(|it| self.origins[it] = value(after, it));
        }
        // MOVEM loads even the registers that it does not change.
        let loaded = if opcode & 0xFF80 == 0x4C80 { before.prefetch[1] } else { 0 };
        for number in 0..16 {
            let is_changed = value(after, number) != value(before, number) && !source.steps(number);
            if is_changed || loaded >> number & 1 != 0 {
                self.origins[number] = value(after, number);
            }
        }
    }

    /// The register that an instruction derives from something else, and the origin that it gets.
    #[inline]
    fn derive(
        &self,
        heap: &mut Heap,
        before: &Registers,
        after: &Registers,
        accesses: &[Access],
    ) -> Option<(usize, u32)> {
        let [opcode, extension] = before.prefetch;
        let (source, target) = (Operand::source(opcode), Operand::destination(opcode));
        let fetched = |value: u32| match (source.register(), accesses.first()) {
            (Some(number), _) => self.origins[number],
            (_, Some(access)) => self.origin_of_stored(access.address, value),
            // A constant points into the program, or beside it.
            _ => 0,
        };
        let mut either = |one: u32, other: u32| match [heap.bounds(one), heap.bounds(other)] {
            [Some(_), None] => one,
            [None, Some(_)] => other,
            _ => 0,
        };
        Some(match opcode >> 12 {
            2 => target.register().map(|number| (number, fetched(value(after, number))))?,
            // LEA.
            4 if opcode & 0x1C0 == 0x1C0 && source.mode != 0 => {
                let base = source.base().map_or(0, |number| self.origins[number]);
                let index = self.origins[usize::from(extension >> 12)];
                (A0 + target.number, if source.mode == 6 { either(base, index) } else { base })
            }
            // ADDQ and SUBQ; ADDI and SUBI.
            5 if opcode & 0xC0 != 0xC0 => source.register().map(|it| (it, self.origins[it]))?,
            0 if opcode & 0xFDC0 == 0x480 => source.register().map(|it| (it, self.origins[it]))?,
            // ADD and SUB, to a register.
            line @ (9 | 0xD) if matches!(target.mode, 2 | 3 | 7) => {
                let number = target.number + if target.mode == 2 { 0 } else { A0 };
                let change = value(after, number).wrapping_sub(value(before, number));
                let other = match target.mode {
                    3 => 0,
                    _ => fetched(if line == 9 { change.wrapping_neg() } else { change }),
                };
                let origin = either(self.origins[number], other);
                (number, if line == 9 && origin == other { 0 } else { origin })
            }
            _ => return None,
        })
    }

    fn origin_of_stored(&self, address: u32, value: u32) -> u32 {
        // A 68000 may have begun with either half.
        let mut near = self.strays.range(address.saturating_sub(2)..=address);
        near.find(|(_, stray)| stray.0 == value).map_or(value, |(_, stray)| stray.1)
    }

    /// Remembers a pointer that is stored, or stepped in memory, while it is outside its block.
    fn note_store(
        &mut self,
        machine: &Machine,
        heap: &mut Heap,
        before: &Registers,
        accesses: &[Access],
    ) {
        let opcode = before.prefetch[0];
        let writes = accesses.iter().filter(|access| access.is_write);
        let Some(place) = writes.map(|access| access.address).min() else { return };
        let stored = || Struct::at(machine, place).long(0);
        let pointer = match (opcode >> 12, Operand::source(opcode).register()) {
            (2, Some(number)) => Some((value(before, number), self.origins[number])),
            (2, None) if self.strays.is_empty() => return,
            (2, None) => stored().map(|it| (it, self.origin_of_stored(accesses[0].address, it))),
            (5, _) if opcode & 0xC0 == 0x80 => stored().map(|value| {
                let step = ((i32::from(opcode >> 9) - 1) & 7) + 1;
                let old = value.wrapping_add_signed(if opcode & 0x100 == 0 { -step } else { step });
                (value, self.origin_of_stored(place, old))
            }),
            _ => None,
        };
        let mut is_astray = |&(value, origin): &(u32, u32)| {
            value != origin && heap.bounds(origin).is_some_and(|block| !block.contains(&value))
        };
        match pointer.filter(|pointer| is_astray(pointer)) {
            Some(_) if self.strays.len() >= MOST_STRAYS => self.strays.clear(),
            Some(stray) => _ = self.strays.insert(place, stray),
            None => _ = self.strays.remove(&place),
        }
    }
}
