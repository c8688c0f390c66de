//! `graphics.library`'s structures.

// In GfxBase.
pub const ACTI_VIEW: u32 = 34;
pub const TEXT_FONTS: u32 = 140;

// In a View.
pub const DY_OFFSET: u32 = 12;
pub const DX_OFFSET: u32 = 14;

// A ViewPort's modes.
pub const LACE: u16 = 4;
pub const EXTRA_HALFBRITE: u16 = 0x80;
pub const HAM: u16 = 0x800;
pub const HIRES: u16 = 0x8000;

// In a TextFont.
pub const Y_SIZE: u32 = 20;
pub const X_SIZE: u32 = 24;
pub const BASELINE: u32 = 26;
pub const BOLD_SMEAR: u32 = 28;
pub const LO_CHAR: u32 = 32;
pub const HI_CHAR: u32 = 33;
pub const CHAR_DATA: u32 = 34;
pub const MODULO: u32 = 38;
pub const CHAR_LOC: u32 = 40;
pub const CHAR_SPACE: u32 = 44;
pub const CHAR_KERN: u32 = 48;
pub const TEXT_FONT_SIZE: u32 = 52;
pub const FPF_DISKFONT_DESIGNED: u8 = 0x42;
pub const FPF_PROPORTIONAL: u8 = 0x20;
