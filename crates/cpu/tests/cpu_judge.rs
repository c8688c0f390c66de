//! The 68010 and the 68020 against an independent implementation, the `m68k` crate.
//!
//! Each opcode is run from seeded random registers, extension words and memory, and must leave the
//! same registers, status and memory in both. `LORRAINE_SEEDS=20` tries more cases of each.
//!
//! Left out is what Motorola's manual calls undefined or reserved, and these points, on which the
//! manual is against the judge. `test-programs/chips/cpu_68020.s` checks them instead.
//!
//! - A division that fails clears the carry, but for an overflow of the 68020's `DIVU.W`.
//! - `CAS` subtracts the compare register from the operand, and not the other way round.
//! - The master bit can be set in user mode.
//! - `CALLM` and `RTM` are instructions.

use std::collections::BTreeMap;

use fastrand::Rng;
use lorraine_cpu::{Bus, Cpu, Model, Registers, Space, disassemble};
use m68k::{AddressBus, CpuCore, CpuType, StepResult};

const PROGRAM: u32 = 0x1_0000;
const INSTRUCTION_WORDS: usize = 11;

const SUPERVISOR: u16 = 0x2000;
const MASTER: u16 = 0x1000;
const ADDRESS_ERROR: u32 = 0x2_0000 + 4 * 3;
const X: u16 = 16;
const N: u16 = 8;
const Z: u16 = 4;
const V: u16 = 2;
const C: u16 = 1;

/// Memory that is random everywhere, and remembers what was written.
#[derive(Clone, Default)]
struct Memory<const WIDE: bool> {
    seed: u64,
    program: [u16; INSTRUCTION_WORDS],
    written: BTreeMap<u32, u8>,
}

impl<const WIDE: bool> Memory<WIDE> {
    const MASK: u32 = if WIDE { !0 } else { 0xFF_FFFF };

    fn byte(&self, address: u32) -> u8 {
        let address = address & Self::MASK;
        let word = self.program.get(address.wrapping_sub(PROGRAM) as usize / 2);
        match (self.written.get(&address), word) {
            (Some(&byte), _) => byte,
            (_, Some(word)) => word.to_be_bytes()[address as usize % 2],
            // Each vector leads to a place of its own.
            _ if address < 0x400 => (0x2_0000 + (address & !3)).to_be_bytes()[address as usize % 4],
            _ => Rng::with_seed(self.seed ^ u64::from(address) << 20).u8(..),
        }
    }

    fn get(&self, address: u32, bytes: u32) -> u32 {
        (0..bytes)
            .fold(0, |value, byte| value << 8 | u32::from(self.byte(address.wrapping_add(byte))))
    }

    fn put(&mut self, address: u32, bytes: &[u8]) {
        for (offset, &byte) in (0..).zip(bytes) {
            self.written.insert(address.wrapping_add(offset) & Self::MASK, byte);
        }
    }

    /// The bytes that are not as they were.
    fn changes(&self) -> Vec<(u32, u8)> {
        let before = Self { written: BTreeMap::new(), ..*self };
        self.written
            .iter()
            .map(|(&at, &byte)| (at, byte))
            .filter(|&(at, byte)| before.byte(at) != byte)
            .collect()
    }
}

impl<const WIDE: bool> Bus for Memory<WIDE> {
    const WIDE: bool = WIDE;

    fn fetch(&mut self, address: u32, space: Space) -> u16 {
        Bus::read_word(self, address, space)
    }
    #[inline(never)]
    fn read_word(&mut self, address: u32, _: Space) -> u16 {
        self.get(address, 2) as u16
    }
    #[inline(never)]
    fn read_byte(&mut self, address: u32, _: Space) -> u8 {
        self.byte(address)
    }
    #[inline(never)]
    fn write_word(&mut self, address: u32, value: u16, _: Space) {
        self.put(address, &value.to_be_bytes());
    }
    #[inline(never)]
    fn write_byte(&mut self, address: u32, value: u8, _: Space) {
        self.put(address, &[value]);
    }
    fn idle(&mut self, _: u32) {}
    fn sample_interrupts(&mut self) {}
    fn interrupt_level(&mut self) -> u8 {
        0
    }
    fn acknowledge_interrupt(&mut self, level: u8) -> u8 {
        24 + level
    }
    fn sleep(&mut self) {}
    fn reset_devices(&mut self) {}
}

impl<const WIDE: bool> AddressBus for Memory<WIDE> {
    fn read_byte(&mut self, address: u32) -> u8 {
        self.byte(address)
    }
    fn read_word(&mut self, address: u32) -> u16 {
        self.get(address, 2) as u16
    }
    fn read_long(&mut self, address: u32) -> u32 {
        self.get(address, 4)
    }
    fn write_byte(&mut self, address: u32, value: u8) {
        self.put(address, &[value]);
    }
    fn write_word(&mut self, address: u32, value: u16) {
        self.put(address, &value.to_be_bytes());
    }
    fn write_long(&mut self, address: u32, value: u32) {
        self.put(address, &value.to_be_bytes());
    }
}

#[derive(Debug, PartialEq)]
struct Outcome {
    registers: Vec<u32>,
    sr: u16,
    pc: u32,
    memory: Vec<(u32, u8)>,
}

fn random_value(random: &mut Rng) -> u32 {
    match random.u8(..8) {
        0 => random.choice([0, 1, !0, 0x8000_0000, 0x7FFF_FFFF, 0x8000, 0x80, 32]).unwrap(),
        1 => random.i32(-40..40) as u32,
        _ => random.u32(..),
    }
}

/// A word that is valid as an index in either format, whatever else it is taken for.
fn random_extension(random: &mut Rng) -> u16 {
    let word = random.u16(..);
    if word & 0x100 == 0 {
        return word;
    }
    let indirection =
        if word & 0x40 == 0 { random.choice([0, 1, 2, 3, 5, 6, 7]).unwrap() } else { word & 3 };
    word & 0xFFC0 | random.u16(1..4) << 4 | indirection
}

/// The bits of an instruction's first extension word that are not reserved.
fn extension_bits(mnemonic: &str) -> Option<u16> {
    Some(match mnemonic {
        "cmp2" | "chk2" | "moves" => 0xF800,
        "cas" => 0x01C7,
        "cas2" => 0xF1C7,
        "mulu.l" | "muls.l" | "divu.l" | "divs.l" | "divul.l" | "divsl.l" => 0x7C07,
        _ if mnemonic.starts_with("bf") => 0x7FFF,
        _ => return None,
    })
}

fn mnemonic(text: &str) -> &str {
    let whole = text.split(' ').next().unwrap();
    if whole.starts_with("mul") || whole.starts_with("div") {
        whole
    } else {
        whole.split('.').next().unwrap()
    }
}

/// The bits of the status register that are left out, given what the judge made of the rest.
fn undefined_flags(mnemonic: &str, theirs: &Outcome) -> u16 {
    let divided_by_zero = theirs.pc == 0x2_0000 + 4 * 5;
    match mnemonic {
        "abcd" | "sbcd" | "nbcd" | "cmp2" | "chk2" => N | V,
        "cas" | "cas2" => N | V | C,
        "move" | "eori" | "ori" | "rte" if theirs.sr & SUPERVISOR == 0 => MASTER,
        "chk" => N | Z | V | C,
        _ if mnemonic.starts_with("div") && divided_by_zero => N | Z | V | C,
        _ if mnemonic.starts_with("div") && theirs.sr & V != 0 => N | Z | C,
        _ => 0,
    }
}

/// Whether the manual says what a case does.
fn is_defined(mnemonic: &str, program: &[u16]) -> bool {
    let (low, high) = (program[1] >> 12 & 7, program[1] & 7);
    match mnemonic {
        // Both halves of the result in one register.
        "mulu.l" | "muls.l" | "divu.l" | "divs.l" => program[1] & 0x400 == 0 || low != high,
        "callm" | "rtm" => false,
        // An address register stored through itself.
        "moves" => {
            !matches!(program[0] >> 3 & 7, 3 | 4) || program[1] >> 12 != 8 + (program[0] & 7)
        }
        // Whether a counter that has run out saves it from an odd target.
        _ => !mnemonic.starts_with("db") || program[1].is_multiple_of(2),
    }
}

fn run_theirs<const WIDE: bool>(start: &Registers, mut memory: Memory<WIDE>) -> Outcome {
    let mut cpu = CpuCore::new();
    cpu.set_cpu_type(if WIDE { CpuType::M68020 } else { CpuType::M68010 });
    cpu.fpu_present = false;
    cpu.set_sr(start.sr ^ 0x2000);
    cpu.set_sp(start.other_sp);
    cpu.set_sr(start.sr);
    cpu.dar.copy_from_slice(&[start.d, start.a].concat());
    cpu.pc = start.pc;
    cpu.invalidate_prefetch();
    match cpu.step(&mut memory) {
        StepResult::AlineTrap { .. } => _ = cpu.take_aline_exception(&mut memory),
        StepResult::FlineTrap { .. } => _ = cpu.take_fline_exception(&mut memory),
        StepResult::TrapInstruction { trap_num } => {
            _ = cpu.take_trap_exception(&mut memory, trap_num)
        }
        StepResult::Breakpoint { .. } | StepResult::IllegalInstruction { .. } => {
            _ = cpu.take_illegal_exception(&mut memory)
        }
        _ => {}
    }
    Outcome { registers: cpu.dar.into(), sr: cpu.get_sr(), pc: cpu.pc, memory: memory.changes() }
}

fn run_ours<const WIDE: bool>(
    cpu: &mut Cpu<Memory<WIDE>>,
    start: &Registers,
    mut memory: Memory<WIDE>,
) -> Outcome {
    cpu.set_registers(start);
    cpu.step(&mut memory);
    let Registers { d, a, sr, pc, .. } = cpu.registers();
    let pc = if cpu.is_stopped() { pc + 4 } else { pc };
    let pc = if cpu.is_halted() { ADDRESS_ERROR } else { pc };
    Outcome { registers: [d, a].concat(), sr, pc, memory: memory.changes() }
}

/// Runs a case on both, and describes how they differ.
fn compare<const WIDE: bool>(
    cpu: &mut Cpu<Memory<WIDE>>,
    model: Model,
    opcode: u16,
    seed: u64,
) -> Option<(String, String)> {
    let random = &mut Rng::with_seed(seed << 16 | u64::from(opcode));
    let mut program = std::array::from_fn(|_| random_extension(random));
    program[0] = opcode;
    let text =
        |program: &[u16]| disassemble(model, 0, |address| program[address as usize / 2]).text;
    match mnemonic(&text(&program)) {
        "movec" => {
            program[1] = program[1] & 0xF000
                | random.choice([0, 1, 2, 3, 0x800, 0x801, 0x802, 0x803, 0x804]).unwrap()
        }
        "cas2" => [1, 2].into_iter().for_each(|word| program[word] = random.u16(..) & 0xF1C7),
        name => program[1] = extension_bits(name).map_or(program[1], |bits| random.u16(..) & bits),
    }
    let text = text(&program);
    let mnemonic = mnemonic(&text);
    let even = if WIDE { !0 } else { !1 };
    let mut start = Registers {
        d: std::array::from_fn(|_| random_value(random) & (even | random.u32(..2))),
        a: std::array::from_fn(|_| random_value(random) & even),
        other_sp: 0x9000,
        sr: random.u16(..) & (0x2700 | X | N | Z | V | C),
        pc: PROGRAM,
        prefetch: [opcode, program[1]],
    };
    start.a[7] = 0x8000;
    let memory = Memory { seed: random.u64(..), program, written: BTreeMap::new() };
    let (mut ours, mut theirs) =
        (run_ours(cpu, &start, memory.clone()), run_theirs(&start, memory));
    let undefined = undefined_flags(mnemonic, &theirs);
    for outcome in [&mut ours, &mut theirs] {
        outcome.sr &= !undefined;
        if undefined != 0 && outcome.pc >> 16 == 2 {
            let stacked_flags = outcome.registers[15] + 1;
            outcome.memory.retain(|&(address, _)| address != stacked_flags);
        }
    }
    // How far an instruction got before an address error, and the rest of its frame, are internal.
    // The judge only notices an odd program counter in its next step.
    let agree = ours == theirs
        || ours.pc == ADDRESS_ERROR && (theirs.pc == ADDRESS_ERROR || theirs.pc % 2 == 1);
    (!agree && is_defined(mnemonic, &program)).then(|| {
        (
            mnemonic.to_owned(),
            format!(
                "{text} {program:04x?}\n  from {start:x?}\n  ours {ours:x?}\n  theirs {theirs:x?}"
            ),
        )
    })
}

fn judge<const WIDE: bool>(model: Model) {
    let seeds = std::env::var("LORRAINE_SEEDS").map_or(2, |count| count.parse().unwrap());
    let mut cpu = Cpu::<Memory<WIDE>>::new(model);
    let mut differences = BTreeMap::<String, Vec<String>>::new();
    for opcode in 0..=u16::MAX {
        // The new instructions have few opcodes, and most of their variety in extension words.
        let is_new = disassemble(Model::M68000, 0, |_| opcode).text.starts_with("dc.w")
            && !disassemble(model, 0, |_| opcode).text.starts_with("dc.w");
        for seed in 0..if is_new { 25 * seeds } else { seeds } {
            if let Some((mnemonic, case)) = compare(&mut cpu, model, opcode, seed) {
                differences.entry(mnemonic).or_default().push(case);
            }
        }
    }
    let report: Vec<_> = differences
        .iter()
        .map(|(name, cases)| format!("{name}: {}, such as {}", cases.len(), cases[0]))
        .collect();
    assert!(report.is_empty(), "{}", report.join("\n"));
}

#[test]
fn the_68010_agrees_on_every_opcode() {
    judge::<false>(Model::M68010);
}

#[test]
fn the_68020_agrees_on_every_opcode() {
    judge::<true>(Model::M68020);
}
