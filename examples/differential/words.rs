//! The words of which a case is made: registers, places in memory and instructions.

// Registers, by their offsets.
pub const DMACONR: u16 = 0x002;
pub const VHPOSR: u16 = 0x006;
pub const INTREQR: u16 = 0x01E;
pub const COPCON: u16 = 0x02E;
pub const SERDAT: u16 = 0x030;
pub const SERPER: u16 = 0x032;
pub const BLTCON0: u16 = 0x040;
pub const BLTAFWM: u16 = 0x044;
pub const BLTCPTH: u16 = 0x048;
pub const BLTSIZE: u16 = 0x058;
pub const BLTCMOD: u16 = 0x060;
pub const BLTCDAT: u16 = 0x070;
pub const COP1LCL: u16 = 0x082;
pub const DIWSTRT: u16 = 0x08E;
pub const DIWSTOP: u16 = 0x090;
pub const DDFSTRT: u16 = 0x092;
pub const DDFSTOP: u16 = 0x094;
pub const DMACON: u16 = 0x096;
pub const INTENA: u16 = 0x09A;
pub const INTREQ: u16 = 0x09C;
pub const AUD0LEN: u16 = 0x0A4;
pub const BPL1PTH: u16 = 0x0E0;
pub const BPLCON0: u16 = 0x100;
pub const BPLCON1: u16 = 0x102;
pub const BPLCON2: u16 = 0x104;
pub const BPL1MOD: u16 = 0x108;
pub const SPR0PTH: u16 = 0x120;
pub const SPR0POS: u16 = 0x140;
pub const COLOR00: u16 = 0x180;

// The first 64 KiB of chip RAM, which are copied from the ROM. The rest of them is random.
pub const VECTORS: u16 = 0x0064;
pub const HANDLER: u16 = 0x0100;
pub const FIRST_LIST: u16 = 0x0400;
pub const LAST_LIST: u16 = 0x2C00;
pub const SPRITES: u16 = 0x3000;
pub const LOG: u16 = 0x4000;
pub const ARENA: u16 = 0x5000;
/// Where the Copper's blits write, which no plane reaches.
pub const UNSEEN: u16 = 0xE000;

pub const END: [u16; 2] = [0xFFFF, 0xFFFE];
pub const NOP: u16 = 0x4E71;
/// The line on which bitplanes hold the CPU up, and so bring it to an exact position.
pub const SYNC_LINE: u16 = 0x40;

pub fn wait(line: u16, slot: u16) -> [u16; 2] {
    [line << 8 | slot & 0xFE | 1, 0xFFFE]
}

/// `MOVE.W #value,register(A6)`.
pub fn write(register: u16, value: u16) -> [u16; 3] {
    [0x3D7C, value, register]
}

/// `MOVE.W register(A6),(A5)+`.
pub fn log(register: u16) -> [u16; 2] {
    [0x3AEE, register]
}

/// `MOVE.B #value` to a register of CIA B.
pub fn write_cia(register: u16, value: u8) -> [u16; 4] {
    [0x13FC, value.into(), 0xBF, 0xD000 | register << 8]
}

/// `CMPI.B #line,VHPOSR(A6)`, until that is so.
pub fn await_line(line: u16) -> [u16; 4] {
    [0x0C2E, line, VHPOSR, 0x66F8]
}
