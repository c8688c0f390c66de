//! Reads the files of SingleStepTests/m68000: little-endian blocks, with or without gzip around them.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

use lorraine_cpu::Registers;

/// The address lines, A23 to A1.
pub const ADDRESS_PINS: u32 = 0x00FF_FFFE;

const GZIP_MAGIC: [u8; 2] = [0x1F, 0x8B];
const FILE_MAGIC: u32 = 0x1A3F_5D71;
const TEST_TAG: u32 = 0xABC1_2367;
const NAME_TAG: u32 = 0x89AB_CDEF;
const STATE_TAG: u32 = 0x0123_4567;
const TRACE_TAG: u32 = 0x4567_89AB;

/// One instruction: the state before it, the state after it, and the bus cycles between.
#[derive(Clone)]
pub struct Vector {
    pub name: String,
    pub before: Snapshot,
    pub after: Snapshot,
    pub clocks: u32,
    pub trace: Trace,
}

#[derive(Clone)]
pub struct Snapshot {
    pub registers: Registers,
    /// Words by their address.
    pub memory: BTreeMap<u32, u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Write,
    Read,
    TestAndSet,
    AbortedRead,
    AbortedWrite,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cycle {
    Idle {
        clocks: u32,
    },
    Access {
        kind: Kind,
        clocks: u32,
        function_code: u32,
        address: u32,
        data: u32,
        strobes: [bool; 2],
    },
}

/// Bus cycles in order. Pauses that follow each other are one, since no pin tells them apart.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trace(pub Vec<Cycle>);

impl Trace {
    pub fn push(&mut self, cycle: Cycle) {
        match (self.0.last_mut(), cycle) {
            (Some(Cycle::Idle { clocks }), Cycle::Idle { clocks: more }) => {
                *clocks = clocks.saturating_add(more);
            }
            _ => self.0.push(cycle),
        }
    }

    pub fn clocks(&self) -> u32 {
        self.0.iter().map(|(Cycle::Idle { clocks } | Cycle::Access { clocks, .. })| clocks).sum()
    }
}

/// Reads a whole file, or says what is wrong with it.
pub fn read(path: &Path) -> Result<Vec<Vector>, String> {
    let mut bytes = std::fs::read(path).map_err(|error| error.to_string())?;
    if bytes.starts_with(&GZIP_MAGIC) {
        let packed = std::mem::take(&mut bytes);
        flate2::read::GzDecoder::new(&packed[..])
            .read_to_end(&mut bytes)
            .map_err(|error| format!("its gzip stream is damaged ({error})"))?;
    }
    let mut input = Input(&bytes);
    if input.u32() != Ok(FILE_MAGIC) {
        return Err("it is not a file of 68000 test vectors".into());
    }
    let vectors: Vec<Vector> = (0..input.u32()?)
        .map(|index| input.vector().map_err(|cause| format!("in test {index}, {cause}")))
        .collect::<Result<_, _>>()?;
    match (vectors.len(), input.0.len()) {
        (0, _) => Err("it holds no tests".into()),
        (_, 0) => Ok(vectors),
        (_, extra) => Err(format!("{extra} bytes follow its last test")),
    }
}

/// The bytes that are still to be read.
struct Input<'a>(&'a [u8]);

impl Input<'_> {
    fn bytes(&mut self, count: usize) -> Result<&[u8], String> {
        self.0.split_off(..count).ok_or_else(|| "the file ends too early".into())
    }

    fn number(&mut self, size: usize) -> Result<u32, String> {
        Ok(self.bytes(size)?.iter().rfold(0, |value, &byte| value << 8 | u32::from(byte)))
    }

    fn u32(&mut self) -> Result<u32, String> {
        self.number(4)
    }

    fn u32s<const N: usize>(&mut self) -> Result<[u32; N], String> {
        let mut values = [0; N];
        for value in &mut values {
            *value = self.u32()?;
        }
        Ok(values)
    }

    fn block(&mut self, expected: u32) -> Result<(), String> {
        match self.u32s()? {
            [_size, tag] if tag == expected => Ok(()),
            [_size, tag] => Err(format!("a block has the tag {tag:#010X}, not {expected:#010X}")),
        }
    }

    fn vector(&mut self) -> Result<Vector, String> {
        self.block(TEST_TAG)?;
        self.block(NAME_TAG)?;
        let length = self.u32()? as usize;
        let name = String::from_utf8_lossy(self.bytes(length)?).into_owned();
        let (before, after) = (self.snapshot()?, self.snapshot()?);
        self.block(TRACE_TAG)?;
        let [clocks, count] = self.u32s()?;
        let mut trace = Trace::default();
        for _ in 0..count {
            trace.push(self.cycle()?);
        }
        Ok(Vector { name, before, after, clocks, trace })
    }

    fn snapshot(&mut self) -> Result<Snapshot, String> {
        const SUPERVISOR: u32 = 1 << 13;
        self.block(STATE_TAG)?;
        let d = self.u32s()?;
        // The eighth of these is the user's stack pointer.
        let mut a: [u32; 8] = self.u32s()?;
        let [mut other_sp, sr, prefetch_address, ir, irc] = self.u32s()?;
        if sr & SUPERVISOR != 0 {
            std::mem::swap(&mut a[7], &mut other_sp);
        }
        let (sr, pc) = (sr as u16, prefetch_address.wrapping_sub(4));
        let registers = Registers { d, a, other_sp, sr, pc, prefetch: [ir as u16, irc as u16] };
        let memory = (0..self.u32()?)
            .map(|_| Ok((self.u32()?, self.number(2)? as u16)))
            .collect::<Result<_, String>>()?;
        Ok(Snapshot { registers, memory })
    }

    fn cycle(&mut self) -> Result<Cycle, String> {
        let (kind, clocks) = (self.number(1)?, self.u32()?);
        let kind = match kind {
            0 => return Ok(Cycle::Idle { clocks }),
            1 => Kind::Write,
            2 => Kind::Read,
            3 => Kind::TestAndSet,
            4 => Kind::AbortedRead,
            5 => Kind::AbortedWrite,
            _ => return Err(format!("a bus cycle is of the unknown kind {kind}")),
        };
        let [function_code, address, data, upper, lower] = self.u32s()?;
        // No device answers an aborted read. The files hold a random word that no state contains.
        let data = if kind == Kind::AbortedRead { 0 } else { data };
        let strobes = [upper != 0, lower != 0];
        Ok(Cycle::Access { kind, clocks, function_code, address, data, strobes })
    }
}
