//! The program behind `tools/cpu-captures`: runs the cases that danifunker/MacIIvi_MiSTer ran on a
//! real 68030, and compares the exception, the registers and the scratch memory with its capture.

use std::collections::HashMap;
use std::error::Error;
use std::process::ExitCode;

use lorraine_cpu::{Bus, Cpu, Exception, Model, Registers, Space};
use serde::Deserialize;

const SCRATCH_BYTES: u32 = 64;
/// `MOVEQ #5,D0`, to `SFC` and `DFC`, and `MOVEQ #0,D0; MOVE #0,CCR`.
const PREAMBLE: [u8; 16] = [0x70, 5, 0x4E, 0x7B, 0, 0, 0x4E, 0x7B, 0, 1, 0x70, 0, 0x44, 0xFC, 0, 0];

/// A row of `cpu_tests.h`.
struct Case {
    setup: Vec<u8>,
    code: Vec<u8>,
    scratch: Vec<u8>,
}

#[derive(Deserialize)]
struct Capture {
    name: String,
    vec: u8,
    /// After the code; or before it, if it took an exception.
    #[serde(rename = "final", alias = "trap_state")]
    state: Snapshot,
}

#[derive(Debug, Deserialize, PartialEq)]
struct Snapshot {
    d: [u32; 8],
    a: [u32; 8],
    ccr: u8,
    pc: u32,
    ram: Vec<u8>,
}

fn parse_cases(header: &str) -> HashMap<&str, Case> {
    let bytes = |list: &str| -> Vec<u8> {
        let numbers = list.split(['}', ',']).filter_map(|it| it.trim().strip_prefix("0x"));
        numbers.filter_map(|it| u8::from_str_radix(it, 16).ok()).collect()
    };
    let rows = header.split("\n    {\"").skip(1).filter_map(|row| {
        let (name, rest) = row.split_once("\",\n")?;
        let mut lists = rest.split('{').skip(1).map(|it| bytes(it.split('}').next().unwrap_or("")));
        Some((name, Case { setup: lists.next()?, code: lists.next()?, scratch: lists.next()? }))
    });
    rows.collect()
}

#[derive(Default)]
struct Memory {
    bytes: HashMap<u32, u8>,
    vector: u8,
}

impl Memory {
    fn put(&mut self, address: u32, bytes: &[u8]) {
        self.bytes.extend((address..).zip(bytes.iter().copied()));
    }

    fn get(&self, address: u32) -> u8 {
        self.bytes.get(&address).copied().unwrap_or(0)
    }

    fn word(&self, address: u32) -> u16 {
        u16::from_be_bytes([self.get(address), self.get(address.wrapping_add(1))])
    }
}

impl Bus for Memory {
    const WIDE: bool = true;

    fn fetch(&mut self, address: u32, _: Space) -> u16 {
        self.word(address)
    }
    fn read_word(&mut self, address: u32, _: Space) -> u16 {
        self.word(address)
    }
    #[inline(never)]
    fn read_byte(&mut self, address: u32, _: Space) -> u8 {
        self.get(address)
    }
    fn write_word(&mut self, address: u32, value: u16, _: Space) {
        self.put(address, &value.to_be_bytes());
    }
    #[inline(never)]
    fn write_byte(&mut self, address: u32, value: u8, _: Space) {
        self.bytes.insert(address, value);
    }
    fn idle(&mut self, _: u32) {}
    fn sample_interrupts(&mut self) {}
    fn interrupt_level(&mut self) -> u8 {
        0
    }
    fn acknowledge_interrupt(&mut self, _: u8) -> u8 {
        unreachable!("no interrupt is ever requested")
    }
    fn sleep(&mut self) {}
    fn reset_devices(&mut self) {}
    fn note_exception(&mut self, exception: Exception) {
        self.vector = exception.vector;
    }
}

/// Runs a case where the Macintosh had it. `scratch` and `stack` are A6 and A7.
fn run(case: &Case, capture: &Capture, [scratch, stack]: [u32; 2]) -> (u8, Snapshot) {
    const MOST_STEPS: usize = 1000;
    let length = case.code.len() as u32;
    let end = capture.state.pc + if capture.vec == 0 { 0 } else { length };
    // The Macintosh stored its registers between the two, which left the flags of a `MOVE` of the
    // scratch memory's last long word. `TST.L 60(A6)` does the same.
    let before =
        [&PREAMBLE[..], &case.setup, &[0x4A, 0xB9], &(scratch + 60).to_be_bytes()].concat();
    let start = end - length - before.len() as u32;
    let mut memory = Memory::default();
    memory.put(scratch, &case.scratch);
    memory.put(start, &[&before[..], &case.code].concat());
    let mut cpu = Cpu::new(Model::M68030);
    cpu.set_registers(&Registers {
        a: [0, 0, 0, 0, 0, 0, scratch, stack],
        sr: 0x2700,
        pc: start,
        prefetch: [memory.word(start), memory.word(start + 2)],
        ..Registers::default()
    });
    for _ in 0..MOST_STEPS {
        if cpu.pc() != end && memory.vector == 0 {
            cpu.step(&mut memory);
        }
    }
    let Registers { d, a, sr, pc, .. } = cpu.registers();
    let ram = (scratch..scratch + SCRATCH_BYTES).map(|address| memory.get(address)).collect();
    (memory.vector, Snapshot { d, a, ccr: sr as u8, pc, ram })
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let [header, captures] = &Vec::from_iter(std::env::args_os().skip(1))[..] else {
        return Err("usage: tools/cpu-captures cpu_tests.h CAPTURE.jsonl".into());
    };
    let (header, captures) = (std::fs::read_to_string(header)?, std::fs::read_to_string(captures)?);
    let cases = parse_cases(&header);
    let captures =
        captures.lines().map(serde_json::from_str).collect::<Result<Vec<Capture>, _>>()?;
    let [.., scratch, stack] = captures.first().ok_or("the capture is empty")?.state.a;
    let mut failed = 0;
    for capture in &captures {
        let case = cases.get(capture.name.as_str()).ok_or("a capture has no case")?;
        let (vector, state) = run(case, capture, [scratch, stack]);
        if vector != capture.vec || vector == 0 && state != capture.state {
            let Capture { name, vec, state: real } = capture;
            println!("{name}\n  real {vec} {real:x?}\n  here {vector} {state:x?}");
            failed += 1;
        }
    }
    println!("{} passed, {failed} failed", captures.len() - failed);
    Ok(ExitCode::from(u8::from(failed > 0)))
}
