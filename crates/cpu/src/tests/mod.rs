//! What single-instruction vectors cannot show: interrupts, tracing, `STOP`, reset and halting.

mod disassembly;
mod exceptions;
mod instructions;
mod interrupts;
mod line_f;
mod m68010;

use super::{Bus, Cpu, Model, Registers, Space};

const PROGRAM: u32 = 0x1000;
const USER_STACK: u32 = 0x7000;
const SUPERVISOR_STACK: u32 = 0x8000;
const MEMORY_WORDS: usize = 0x8000;

const USER: u16 = 0x0000;
const SUPERVISOR: u16 = 0x2000;
const TRACE: u16 = 0x8000;

const NOP: u16 = 0x4E71;
const STOP: u16 = 0x4E72;
const ILLEGAL: u16 = 0x4AFC;
const MOVE_TO_SR: u16 = 0x46FC;

/// Where the rig points a vector.
const fn handler(vector: u32) -> u32 {
    0x2000 + 0x10 * vector
}

const fn autovector(level: u8) -> u32 {
    24 + level as u32
}

/// 64 KiB of memory without wait states, full of `NOP`s.
struct TestBus {
    memory: Vec<u16>,
    clock: u32,
    /// The level on the interrupt lines, and the level that the processor last sampled.
    lines: u8,
    sampled: u8,
    /// One word for each thing that happened: `p` is a fetch, `n2` a pause, `?` a sampling.
    log: Vec<String>,
}

impl TestBus {
    fn word(&mut self, address: u32) -> &mut u16 {
        assert!(address.is_multiple_of(2), "a word access to {address:#x}");
        &mut self.memory[address as usize / 2 % MEMORY_WORDS]
    }

    fn store(&mut self, address: u32, words: &[u16]) {
        for (address, &word) in (address..).step_by(2).zip(words) {
            *self.word(address) = word;
        }
    }

    fn set_vector(&mut self, vector: u32, target: u32) {
        self.store(4 * vector, &[(target >> 16) as u16, target as u16]);
    }

    #[inline(never)]
    fn note(&mut self, event: &str, clocks: u32) {
        self.log.push(event.into());
        self.clock += clocks;
    }
}

impl Bus for TestBus {
    #[inline(never)]
    fn fetch(&mut self, address: u32, _: Space) -> u16 {
        self.note("p", 4);
        *self.word(address)
    }

    #[inline(never)]
    fn read_word(&mut self, address: u32, _: Space) -> u16 {
        self.note("r", 4);
        *self.word(address)
    }

    #[inline(never)]
    fn read_byte(&mut self, address: u32, space: Space) -> u8 {
        self.read_word(address & !1, space).to_be_bytes()[address as usize & 1]
    }

    #[inline(never)]
    fn write_word(&mut self, address: u32, value: u16, _: Space) {
        self.note("w", 4);
        *self.word(address) = value;
    }

    #[inline(never)]
    fn write_byte(&mut self, address: u32, value: u8, space: Space) {
        let mut bytes = self.word(address & !1).to_be_bytes();
        bytes[address as usize & 1] = value;
        self.write_word(address & !1, u16::from_be_bytes(bytes), space);
    }

    #[inline(never)]
    fn idle(&mut self, clocks: u32) {
        self.note(&format!("n{clocks}"), clocks);
    }

    fn sample_interrupts(&mut self) {
        self.note("?", 0);
        self.sampled = self.lines;
    }

    fn interrupt_level(&mut self) -> u8 {
        self.sampled
    }

    fn acknowledge_interrupt(&mut self, level: u8) -> u8 {
        self.note("iack", 4);
        autovector(level) as u8
    }

    fn sleep(&mut self) {
        self.note("sleep", 4);
        self.sampled = self.lines;
    }

    fn reset_devices(&mut self) {
        self.note("reset", 0);
    }
}

struct Rig {
    cpu: Cpu<TestBus>,
    bus: TestBus,
}

impl Rig {
    /// A processor that is about to run `program` with the given status register.
    fn new(sr: u16, program: &[u16]) -> Self {
        Self::of_model(Model::M68000, sr, program)
    }

    fn of_model(model: Model, sr: u16, program: &[u16]) -> Self {
        let memory = vec![NOP; MEMORY_WORDS];
        let mut bus = TestBus { memory, clock: 0, lines: 0, sampled: 0, log: Vec::new() };
        bus.set_vector(0, SUPERVISOR_STACK);
        bus.set_vector(1, PROGRAM);
        for vector in 2..64 {
            bus.set_vector(vector, handler(vector));
        }
        bus.store(PROGRAM, program);
        let mut rig = Self { cpu: Cpu::new(model), bus };
        rig.cpu.reset(&mut rig.bus);
        rig.change(|registers| {
            registers.sr = sr;
            registers.other_sp = USER_STACK;
            if sr & SUPERVISOR == 0 {
                std::mem::swap(&mut registers.a[7], &mut registers.other_sp);
            }
        });
        rig
    }

    fn change(&mut self, change: impl FnOnce(&mut Registers)) {
        let mut registers = self.cpu.registers();
        change(&mut registers);
        self.cpu.set_registers(&registers);
    }

    /// Takes one step, and returns what happened on the bus.
    fn step(&mut self) -> String {
        self.bus.log.clear();
        self.bus.clock = 0;
        self.cpu.step(&mut self.bus);
        self.bus.log.join(" ")
    }

    /// Takes one step for each address, and checks that it ends there.
    #[track_caller]
    fn passes_through(&mut self, addresses: &[u32]) {
        for &address in addresses {
            self.step();
            assert_eq!(self.cpu.pc(), address, "expected to reach {address:#x}");
        }
    }

    fn sr(&self) -> u16 {
        self.cpu.registers().sr
    }

    /// The words on top of the stack.
    fn stack<const N: usize>(&mut self) -> [u16; N] {
        let top = self.cpu.registers().a[7];
        std::array::from_fn(|index| *self.bus.word(top + 2 * index as u32))
    }
}
