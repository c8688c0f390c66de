//! Runs single-instruction vectors, and compares registers, memory and every bus cycle.
//!
//! A cycle's kind, length, function code, address, data and strobes must all agree.
//!
//! The vectors come from MAME, five of whose address errors are not a real 68000's (see
//! `src/exceptions.rs`). Those are compared as `disputed.rs` corrects them, and counted.

#[path = "disputed.rs"]
mod disputed;
#[path = "format.rs"]
mod format;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use format::{ADDRESS_PINS, Cycle, Kind, Snapshot, Trace, Vector};
use lorraine_cpu::{Bus, Cpu, Model, Space};

/// How many failures of one file are described in full.
const FAILURES_SHOWN: usize = 3;
const BOTH_STROBES: [bool; 2] = [true, true];

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub passed: usize,
    pub failed: usize,
    /// Those of the passed ones that had to be corrected.
    pub disputed: usize,
    /// A message for each folder or file that could not be used.
    pub errors: Vec<String>,
}

/// Runs each `*.json.bin[.gz]` file in a folder, and prints what fails.
pub fn run_folder(folder: &Path) -> Tally {
    let mut tally = Tally::default();
    let mut cpu = Cpu::new(Model::M68000);
    let files = vector_files(folder).unwrap_or_else(|cause| {
        tally.errors.push(format!("{}: {cause}", folder.display()));
        Vec::new()
    });
    for path in files {
        match format::read(&path) {
            Ok(vectors) => {
                let mut failures = Vec::new();
                for vector in &vectors {
                    match judge(&mut cpu, vector) {
                        Ok(is_disputed) => tally.disputed += usize::from(is_disputed),
                        Err(failure) => failures.push(failure),
                    }
                }
                if !failures.is_empty() {
                    println!("{}: {} of {} failed", path.display(), failures.len(), vectors.len());
                }
                for failure in failures.iter().take(FAILURES_SHOWN) {
                    println!("  {failure}");
                }
                tally.passed += vectors.len() - failures.len();
                tally.failed += failures.len();
            }
            Err(cause) => tally.errors.push(format!("{}: {cause}", path.display())),
        }
    }
    tally
}

fn vector_files(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let mut paths = std::fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>, _>>())
        .map_err(|error| error.to_string())?;
    paths.retain(|path| {
        let name = path.to_string_lossy();
        name.ends_with(".json.bin") || name.ends_with(".json.bin.gz")
    });
    paths.sort();
    if paths.is_empty() {
        return Err("it holds no *.json.bin or *.json.bin.gz file".into());
    }
    Ok(paths)
}

/// Runs a vector, and says whether it had to be corrected.
fn judge(cpu: &mut Cpu<Recorder>, vector: &Vector) -> Result<bool, String> {
    let corrected = disputed::on_a_real_68000(vector);
    let result = compare(corrected.as_ref().unwrap_or(vector), &record(cpu, &vector.before));
    result.map(|()| corrected.is_some()).map_err(|cause| format!("{}: {cause}", vector.name))
}

/// What the processor does in one step.
fn record(cpu: &mut Cpu<Recorder>, before: &Snapshot) -> Vector {
    let mut bus = Recorder { memory: before.memory.clone(), trace: Trace::default() };
    cpu.set_registers(&before.registers);
    cpu.step(&mut bus);
    Vector {
        name: String::new(),
        before: before.clone(),
        after: Snapshot { registers: cpu.registers(), memory: bus.memory },
        clocks: bus.trace.clocks(),
        trace: bus.trace,
    }
}

fn compare(expected: &Vector, actual: &Vector) -> Result<(), String> {
    let [wanted, found] = [&expected.trace.0, &actual.trace.0];
    for index in 0..wanted.len().max(found.len()) {
        same(&format!("bus cycle {index}"), wanted.get(index), found.get(index))?;
    }
    same("the clock count", expected.clocks, actual.clocks)?;
    same("the register set", expected.after.registers, actual.after.registers)?;
    same("memory", &expected.after.memory, &actual.after.memory)
}

fn same<T: PartialEq + std::fmt::Debug>(what: &str, expected: T, actual: T) -> Result<(), String> {
    if expected == actual {
        return Ok(());
    }
    Err(format!("{what} differs\n    expected {expected:x?}\n    actual   {actual:x?}"))
}

/// Memory without wait states or interrupts, which notes what happens on the pins.
struct Recorder {
    memory: BTreeMap<u32, u16>,
    trace: Trace,
}

impl Recorder {
    /// Runs one cycle on the halves of the data bus that are strobed, and returns what they carry.
    #[inline(never)]
    fn access(
        &mut self,
        kind: Kind,
        address: u32,
        written: u16,
        strobes: [bool; 2],
        space: Space,
    ) -> u16 {
        let address = address & ADDRESS_PINS;
        let lanes = u16::from_be_bytes(strobes.map(|strobe| if strobe { 0xFF } else { 0 }));
        let stored = self.memory.get(&address).copied().unwrap_or(0);
        let data = lanes & if kind == Kind::Read { stored } else { written };
        if kind == Kind::Write {
            self.memory.insert(address, stored & !lanes | data);
        }
        let function_code = 4 * u32::from(space.supervisor) + if space.program { 2 } else { 1 };
        self.trace.push(Cycle::Access {
            kind,
            clocks: 4,
            function_code,
            address,
            data: data.into(),
            strobes,
        });
        data
    }
}

fn byte_strobes(address: u32) -> [bool; 2] {
    [address & 1 == 0, address & 1 == 1]
}

impl Bus for Recorder {
    fn fetch(&mut self, address: u32, space: Space) -> u16 {
        self.read_word(address, space)
    }

    fn read_word(&mut self, address: u32, space: Space) -> u16 {
        self.access(Kind::Read, address, 0, BOTH_STROBES, space)
    }

    fn read_byte(&mut self, address: u32, space: Space) -> u8 {
        let word = self.access(Kind::Read, address, 0, byte_strobes(address), space);
        word.to_be_bytes()[address as usize & 1]
    }

    fn write_word(&mut self, address: u32, value: u16, space: Space) {
        self.access(Kind::Write, address, value, BOTH_STROBES, space);
    }

    fn write_byte(&mut self, address: u32, value: u8, space: Space) {
        let both_halves = u16::from_be_bytes([value; 2]);
        self.access(Kind::Write, address, both_halves, byte_strobes(address), space);
    }

    fn abort_cycle(&mut self, address: u32, written: Option<u16>, space: Space) {
        let kind = if written.is_some() { Kind::AbortedWrite } else { Kind::AbortedRead };
        self.access(kind, address, written.unwrap_or(0), BOTH_STROBES, space);
    }

    #[inline(never)]
    fn idle(&mut self, clocks: u32) {
        self.trace.push(Cycle::Idle { clocks });
    }

    fn sample_interrupts(&mut self) {}

    fn interrupt_level(&mut self) -> u8 {
        0
    }

    fn acknowledge_interrupt(&mut self, _level: u8) -> u8 {
        unreachable!("no interrupt is ever requested")
    }

    fn sleep(&mut self) {
        unreachable!("each vector starts with a running processor")
    }

    fn reset_devices(&mut self) {}
}
