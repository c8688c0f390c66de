//! The numbers that begin the parts of a hunk file, and the flags beside them.

pub const HUNK_UNIT: u32 = 0x3E7;
pub const HUNK_NAME: u32 = 0x3E8;
pub const HUNK_CODE: u32 = 0x3E9;
pub const HUNK_DATA: u32 = 0x3EA;
pub const HUNK_BSS: u32 = 0x3EB;
pub const HUNK_RELOC32: u32 = 0x3EC;
pub const HUNK_SYMBOL: u32 = 0x3F0;
pub const HUNK_DEBUG: u32 = 0x3F1;
pub const HUNK_END: u32 = 0x3F2;
pub const HUNK_HEADER: u32 = 0x3F3;
pub const HUNK_OVERLAY: u32 = 0x3F5;
pub const HUNK_BREAK: u32 = 0x3F6;
/// In an executable this stands for `HUNK_RELOC32SHORT`.
pub const HUNK_DREL32: u32 = 0x3F7;
pub const HUNK_RELOC32SHORT: u32 = 0x3FC;
pub const HUNK_RELRELOC32: u32 = 0x3FD;

pub const HUNKF_ADVISORY: u32 = 1 << 29;
pub const HUNKF_CHIP: u32 = 1 << 30;
