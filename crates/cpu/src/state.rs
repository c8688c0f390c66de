//! Everything that the processor remembers.
//!
//! A program sees eight data registers, eight address registers, the program counter and the
//! status register. A7 is one of two stack pointers, chosen by the supervisor bit. The status
//! register is kept taken apart, because most instructions set four flags and few read them whole.

use serde::{Deserialize, Serialize};

use super::Model;
use super::cache::Cache;
use super::fpu::Fpu;
use super::trail::Trail;

/// The registers between two instructions, as a debugger shows them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Registers {
    /// D0 to D7.
    pub d: [u32; 8],
    /// A0 to A7, where A7 is the stack pointer in use.
    pub a: [u32; 8],
    /// The other stack pointer: the user's in supervisor mode, the supervisor's in user mode.
    pub other_sp: u32,
    /// The status register.
    pub sr: u16,
    /// The address of the instruction that runs next.
    pub pc: u32,
    /// The two words at `pc`, as they were when they were prefetched.
    pub prefetch: [u16; 2],
}

impl Registers {
    /// Whether the processor is in supervisor mode.
    pub fn is_supervisor(&self) -> bool {
        self.sr & SR_SUPERVISOR != 0
    }
}

/// The condition codes: extend, negative, zero, overflow and carry.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Flags {
    pub x: bool,
    pub n: bool,
    pub z: bool,
    pub v: bool,
    pub c: bool,
}

impl Flags {
    /// The low byte of the status register.
    pub fn bits(self) -> u16 {
        [self.x, self.n, self.z, self.v, self.c]
            .into_iter()
            .fold(0, |bits, flag| bits << 1 | u16::from(flag))
    }

    pub fn from_bits(bits: u16) -> Self {
        let [x, n, z, v, c] = [4, 3, 2, 1, 0].map(|bit| bits >> bit & 1 != 0);
        Self { x, n, z, v, c }
    }

    /// Tests one of the sixteen conditions of `Bcc`, `DBcc` and `Scc`.
    ///
    /// They come in pairs, in which the odd one is the opposite of the even one.
    #[inline(always)]
    pub fn satisfy(&self, condition: u16) -> bool {
        let even = match condition >> 1 {
            0 => true,                         // T, F
            1 => !self.c & !self.z,            // HI, LS
            2 => !self.c,                      // CC, CS
            3 => !self.z,                      // NE, EQ
            4 => !self.v,                      // VC, VS
            5 => !self.n,                      // PL, MI
            6 => self.n == self.v,             // GE, LT
            _ => (self.n == self.v) & !self.z, // GT, LE
        };
        even != (condition & 1 != 0)
    }
}

/// Whether the processor executes instructions.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Activity {
    Running,
    /// `STOP` has loaded the status register, but has not yet looked at the interrupt lines.
    Stopping,
    /// `STOP` waits for an interrupt.
    Stopped,
    /// Only a reset helps.
    #[default]
    Halted,
}

const SR_TRACE: u16 = 1 << 15;
const SR_TRACE_FLOW: u16 = 1 << 14;
pub const SR_SUPERVISOR: u16 = 1 << 13;
const SR_MASTER: u16 = 1 << 12;
const SR_MASK_SHIFT: u16 = 8;

/// The interrupt level that the mask cannot hold back.
pub const NON_MASKABLE: u8 = 7;
/// The number of the address register that is the stack pointer.
pub const SP: usize = 7;

/// What a [`Cpu`](super::Cpu) is stored as, and is made from again.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct State {
    /// D0 to D7, then A0 to A7, as index words and `MOVEM` number them.
    pub r: [u32; 16],
    /// The stack pointer that is not A7 now.
    pub other_sp: u32,
    /// The address of the word last taken from the prefetch queue: at first, of the opcode.
    pub pc: u32,
    /// The address of the opcode, once `pc` has moved on.
    pub instruction_pc: u32,
    #[serde(skip)]
    pub trail: Trail,
    /// The instruction register: the opcode.
    pub ir: u16,
    /// The prefetched word that follows the one at `pc`.
    pub irc: u16,
    pub flags: Flags,
    pub supervisor: bool,
    pub trace: bool,
    pub interrupt_mask: u8,
    pub activity: Activity,
    /// The last instruction began with the trace bit set, so a trace exception follows it.
    pub trace_pending: bool,
    /// The interrupt lines were at level 7 when last seen, so that level is no new edge.
    pub non_maskable_seen: bool,
    /// The lowest interrupt level at which there may be more to do than the next instruction.
    ///
    /// It is 0 when there is in any case, so that one comparison guards every rare event.
    #[serde(skip)]
    pub attention_level: u8,

    pub model: Model,
    /// From the 68010 on: the base of the vectors, and `SFC` and `DFC`.
    pub vbr: u32,
    pub function_codes: [u32; 2],
    /// The data output buffer, which the 68010 stacks with an address error.
    #[serde(default)]
    pub last_written: u16,
    /// The instruction that a 68010 in loop mode repeats.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub looped: Option<u16>,

    /// The rest is the 68020's. It has two supervisor stacks, and this says which is in use.
    pub master: bool,
    /// The pointer of the one that is not.
    pub spare_sp: u32,
    /// `T0`: trace the instructions that change the flow.
    pub trace_flow: bool,
    /// The last instruction began with that bit set, and whether it has jumped.
    pub watches_flow: bool,
    pub jumped: bool,
    /// The clocks of the instruction's operation, which pass before its last prefetch.
    pub clocks_due: u8,
    pub cache: Cache,
    #[serde(default)]
    pub fpu: Option<Box<Fpu>>,
    #[serde(default)]
    pub mmu: Mmu,
}

/// The registers of the 68030's or the 68040's MMU.
#[derive(Clone, Serialize, Deserialize)]
pub struct Mmu {
    /// `TC`.
    pub control: u32,
    /// `TT0` and `TT1`; or `ITT0`, `ITT1`, `DTT0` and `DTT1`.
    pub transparent: [u32; 4],
    /// The supervisor's and the user's root pointers. The 68040's are only the second long words.
    pub roots: [[u32; 2]; 2],
    /// `MMUSR`.
    pub status: u32,
}

/// A reset leaves the root pointers undefined. Programs save them and put them back, so they are valid.
impl Default for Mmu {
    fn default() -> Self {
        Self { control: 0, transparent: [0; 4], roots: [[0x7FFF_0001, 0]; 2], status: 0 }
    }
}

impl State {
    #[inline(always)]
    pub fn d(&self, number: usize) -> u32 {
        self.r[number & 7]
    }

    #[inline(always)]
    pub fn d_mut(&mut self, number: usize) -> &mut u32 {
        &mut self.r[number & 7]
    }

    #[inline(always)]
    pub fn a(&self, number: usize) -> u32 {
        self.r[8 + (number & 7)]
    }

    #[inline(always)]
    pub fn set_a(&mut self, number: usize, value: u32) {
        self.r[8 + (number & 7)] = value;
    }

    #[inline]
    pub fn sr(&self) -> u16 {
        let bit = |is_set, bit| if is_set { bit } else { 0 };
        bit(self.trace, SR_TRACE)
            | bit(self.trace_flow, SR_TRACE_FLOW)
            | bit(self.supervisor, SR_SUPERVISOR)
            | bit(self.master, SR_MASTER)
            | u16::from(self.interrupt_mask) << SR_MASK_SHIFT
            | self.flags.bits()
    }

    pub fn set_sr(&mut self, sr: u16) {
        self.flags = Flags::from_bits(sr);
        self.trace = sr & SR_TRACE != 0;
        self.interrupt_mask = (sr >> SR_MASK_SHIFT) as u8 & 7;
        self.set_supervisor(sr & SR_SUPERVISOR != 0);
        if self.model >= Model::M68020 {
            self.trace_flow = sr & SR_TRACE_FLOW != 0;
            self.set_master(sr & SR_MASTER != 0);
        }
        self.update_attention_level();
    }

    /// Chooses the supervisor's stack.
    pub fn set_master(&mut self, master: bool) {
        if master != self.master {
            let in_use = if self.supervisor { &mut self.r[8 + SP] } else { &mut self.other_sp };
            std::mem::swap(in_use, &mut self.spare_sp);
            self.master = master;
        }
    }

    /// Changes the privilege mode, and the stack pointer with it.
    pub fn set_supervisor(&mut self, supervisor: bool) {
        if supervisor != self.supervisor {
            std::mem::swap(&mut self.r[8 + SP], &mut self.other_sp);
            self.supervisor = supervisor;
        }
    }

    pub fn set_activity(&mut self, activity: Activity) {
        self.activity = activity;
        self.update_attention_level();
    }

    /// Whether the last instruction is to be followed by a trace exception.
    pub fn owes_trace(&self) -> bool {
        self.trace_pending || self.watches_flow && self.jumped
    }

    /// Whether an interrupt of this level is taken now.
    pub fn accepts(&self, level: u8) -> bool {
        level > self.interrupt_mask || level == NON_MASKABLE && !self.non_maskable_seen
    }

    pub fn update_attention_level(&mut self) {
        let is_unusual = self.trace
            || self.trace_pending
            || self.trace_flow
            || self.watches_flow
            || self.non_maskable_seen
            || self.looped.is_some()
            || self.activity != Activity::Running;
        self.attention_level =
            if is_unusual { 0 } else { self.interrupt_mask.min(NON_MASKABLE - 1) + 1 };
    }

    #[inline]
    pub fn registers(&self) -> Registers {
        let halves = self.r.as_chunks().0;
        Registers {
            d: halves[0],
            a: halves[1],
            other_sp: self.other_sp,
            sr: self.sr(),
            pc: self.pc,
            prefetch: [self.ir, self.irc],
        }
    }

    pub fn run_from(&mut self, registers: &Registers) {
        if registers.pc != self.pc || self.activity == Activity::Halted {
            self.activity = Activity::Running;
        }
        (self.trace_pending, self.watches_flow, self.looped) = (false, false, None);
        self.set_sr(registers.sr);
        self.r[..8].copy_from_slice(&registers.d);
        self.r[8..].copy_from_slice(&registers.a);
        self.other_sp = registers.other_sp;
        self.pc = registers.pc & !1;
        [self.ir, self.irc] = registers.prefetch;
    }
}
