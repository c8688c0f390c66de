//! The chips' registers, by their offset from `$DFF000`, and the bits that several chips share.

use bitflags::bitflags;
use serde::{Deserialize, Serialize};

use super::Chipset;

pub const DMACONR: u16 = 0x002;
pub const VPOSR: u16 = 0x004;
pub const VHPOSR: u16 = 0x006;
pub const JOY0DAT: u16 = 0x00A;
pub const JOY1DAT: u16 = 0x00C;
pub const CLXDAT: u16 = 0x00E;
pub const ADKCONR: u16 = 0x010;
pub const POT0DAT: u16 = 0x012;
pub const POT1DAT: u16 = 0x014;
pub const POTGOR: u16 = 0x016;
pub const SERDATR: u16 = 0x018;
pub const DSKBYTR: u16 = 0x01A;
pub const INTENAR: u16 = 0x01C;
pub const INTREQR: u16 = 0x01E;
pub const DSKPTH: u16 = 0x020;
pub const DSKPTL: u16 = 0x022;
pub const DSKLEN: u16 = 0x024;
pub const VPOSW: u16 = 0x02A;
pub const VHPOSW: u16 = 0x02C;
pub const COPCON: u16 = 0x02E;
pub const SERDAT: u16 = 0x030;
pub const SERPER: u16 = 0x032;
pub const POTGO: u16 = 0x034;
pub const JOYTEST: u16 = 0x036;
pub const BLTCON0: u16 = 0x040;
pub const BLTCON1: u16 = 0x042;
pub const BLTAFWM: u16 = 0x044;
pub const BLTALWM: u16 = 0x046;
pub const BLTCPTH: u16 = 0x048;
pub const BLTDPTL: u16 = 0x056;
pub const BLTSIZE: u16 = 0x058;
pub const BLTCON0L: u16 = 0x05A;
pub const BLTSIZV: u16 = 0x05C;
pub const BLTSIZH: u16 = 0x05E;
pub const BLTCMOD: u16 = 0x060;
pub const BLTDMOD: u16 = 0x066;
pub const BLTCDAT: u16 = 0x070;
pub const BLTBDAT: u16 = 0x072;
pub const BLTADAT: u16 = 0x074;
pub const DENISEID: u16 = 0x07C;
pub const DSKSYNC: u16 = 0x07E;
pub const COP1LCH: u16 = 0x080;
pub const COP2LCL: u16 = 0x086;
pub const COPJMP1: u16 = 0x088;
pub const COPJMP2: u16 = 0x08A;
pub const DIWSTRT: u16 = 0x08E;
pub const DIWSTOP: u16 = 0x090;
pub const DDFSTRT: u16 = 0x092;
pub const DDFSTOP: u16 = 0x094;
pub const DMACON: u16 = 0x096;
pub const CLXCON: u16 = 0x098;
pub const INTENA: u16 = 0x09A;
pub const INTREQ: u16 = 0x09C;
pub const ADKCON: u16 = 0x09E;
pub const AUD0LCH: u16 = 0x0A0;
pub const AUD0LCL: u16 = 0x0A2;
pub const AUD0LEN: u16 = 0x0A4;
pub const AUD0PER: u16 = 0x0A6;
pub const AUD0VOL: u16 = 0x0A8;
pub const AUD0DAT: u16 = 0x0AA;
pub const AUD3DAT: u16 = 0x0DA;
pub const BPL1PTH: u16 = 0x0E0;
pub const BPL8PTL: u16 = 0x0FE;
pub const BPLCON0: u16 = 0x100;
pub const BPLCON1: u16 = 0x102;
pub const BPLCON2: u16 = 0x104;
pub const BPLCON3: u16 = 0x106;
pub const BPL1MOD: u16 = 0x108;
pub const BPL2MOD: u16 = 0x10A;
pub const BPLCON4: u16 = 0x10C;
pub const CLXCON2: u16 = 0x10E;
pub const BPL1DAT: u16 = 0x110;
pub const BPL8DAT: u16 = 0x11E;
pub const SPR0PTH: u16 = 0x120;
pub const SPR7PTL: u16 = 0x13E;
pub const SPR0POS: u16 = 0x140;
pub const SPR0CTL: u16 = 0x142;
pub const SPR0DATA: u16 = 0x144;
pub const SPR7DATB: u16 = 0x17E;
pub const COLOR00: u16 = 0x180;
pub const COLOR31: u16 = 0x1BE;
pub const HTOTAL: u16 = 0x1C0;
pub const HBSTRT: u16 = 0x1C4;
pub const HBSTOP: u16 = 0x1C6;
pub const VTOTAL: u16 = 0x1C8;
pub const VBSTRT: u16 = 0x1CC;
pub const VBSTOP: u16 = 0x1CE;
pub const BEAMCON0: u16 = 0x1DC;
pub const DIWHIGH: u16 = 0x1E4;
pub const FMODE: u16 = 0x1FC;

/// In `DMACON`, `INTENA`, `INTREQ` and `ADKCON`: set the other written bits, not clear them.
pub const SET: u16 = 0x8000;

/// The contents of such a register after a write.
pub fn set_or_clear(old: u16, written: u16) -> u16 {
    if written & SET == 0 { old & !written } else { old | written & !SET }
}

/// Splits a register in a bank of like units into the unit's number and its twin in unit 0.
pub fn unit_of(register: u16, first: u16, stride: u16) -> (usize, u16) {
    let offset = register - first;
    (usize::from(offset / stride), first + offset % stride)
}

bitflags! {
    /// Which DMA channels run.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct Dmacon: u16 {
        const BBUSY = 1 << 14;
        const BZERO = 1 << 13;
        const BLTPRI = 1 << 10;
        const DMAEN = 1 << 9;
        const BPLEN = 1 << 8;
        const COPEN = 1 << 7;
        const BLTEN = 1 << 6;
        const SPREN = 1 << 5;
        const DSKEN = 1 << 4;
        const AUDEN = 0xF;
    }

    /// The display mode.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct Bplcon0: u16 {
        const HIRES = 1 << 15;
        const BPU = 7 << 12;
        const HOMOD = 1 << 11;
        const DBLPF = 1 << 10;
        const SHRES = 1 << 6;
        const BPU3 = 1 << 4;
        const LACE = 1 << 2;
        const ERSY = 1 << 1;
        const ECSENA = 1;
    }

    /// The widths of AGA's fetches, and scan doubling.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct Fmode: u16 {
        const SSCAN2 = 1 << 15;
        const BSCAN2 = 1 << 14;
        const SPAGEM = 1 << 3;
        const SPR32 = 1 << 2;
        const BPAGEM = 1 << 1;
        const BPL32 = 1;
    }
}

impl Dmacon {
    /// The register after `value` is written to it.
    pub fn written(self, value: u16) -> Self {
        Self::from_bits_truncate(set_or_clear(self.bits(), value)) - Self::BBUSY - Self::BZERO
    }

    /// Whether a channel's own switch and the master switch are both on.
    pub fn runs(self, channel: Self) -> bool {
        self.contains(channel | Self::DMAEN)
    }

    /// The switch of one audio channel.
    pub fn audio(channel: usize) -> Self {
        Self::from_bits_retain(1 << channel)
    }
}

/// The width of a pixel: 140, 70 or 35 ns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Resolution {
    #[default]
    Lores = 0,
    Hires = 1,
    SuperHires = 2,
}

impl Bplcon0 {
    /// The bits of a written value that a chip of some generation has.
    pub fn new(value: u16, chipset: Chipset) -> Self {
        Self::from_bits_truncate(value)
            - match chipset {
                Chipset::Ocs => Self::BPU3 | Self::SHRES | Self::ECSENA,
                Chipset::Ecs => Self::BPU3,
                Chipset::Aga => Self::empty(),
            }
    }

    /// The number in the `BPU` field, which may be more planes than there are.
    pub fn planes(self) -> u8 {
        ((self & Self::BPU).bits() >> 12) as u8 + 8 * u8::from(self.contains(Self::BPU3))
    }

    pub fn resolution(self) -> Resolution {
        match (self.contains(Self::SHRES), self.contains(Self::HIRES)) {
            (true, _) => Resolution::SuperHires,
            (false, true) => Resolution::Hires,
            (false, false) => Resolution::Lores,
        }
    }
}

/// A fetch is doubled by a 32-bit bus, and again by a second access to the same page of memory.
impl Fmode {
    pub fn plane_words(self) -> usize {
        1 << (self & (Self::BPL32 | Self::BPAGEM)).bits().count_ones()
    }

    pub fn sprite_words(self) -> usize {
        1 << (self & (Self::SPR32 | Self::SPAGEM)).bits().count_ones()
    }
}
