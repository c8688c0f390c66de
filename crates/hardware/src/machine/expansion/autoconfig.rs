//! Autoconfiguration.
//!
//! Until the system gives a board an address it shows a description of itself at `$E80000`: a
//! nibble at the top of each word, and inverted for every byte but the first.

use serde::{Deserialize, Serialize};

// In `er_Type`.
const ZORRO_II: u8 = 0xC0;
const ZORRO_III: u8 = 0x80;
const ERTF_MEMLIST: u8 = 0x20;
const ERTF_DIAGVALID: u8 = 0x10;
/// In `er_Flags`: `ERFF_MEMSPACE`, `ERFF_EXTENDED` and `ERFF_ZORRO_III`.
const LARGE_MEMORY: u8 = 0xB0;
/// The manufacturer number that Commodore set aside for boards that are not sold.
const MANUFACTURER: u16 = 2011;
const RAM_PRODUCT: u8 = 1;
const HOST_PRODUCT: u8 = 2;

/// The offsets to which the system writes the two nibbles of the bank, or its refusal.
const BANK_HIGH: u16 = 0x48;
const BANK_LOW: u16 = 0x4A;
const SHUT_UP: u16 = 0x4C;
/// A Zorro III board takes the upper half of its address here, or only the first byte of that.
const UPPER_ADDRESS: u16 = 0x44;

/// A board in a Zorro II slot. One that is only memory answers through the memory map instead.
pub trait ZorroBoard {
    fn slot(&mut self) -> &mut Autoconfig;

    /// The word at an address, if that is the board's.
    fn read(&self, _address: u32) -> Option<u16> {
        None
    }

    /// Changes the bits of that word which `lanes` selects.
    fn write(&mut self, _address: u32, _value: u16, _lanes: u16) {}

    /// Gives up its address.
    fn reset(&mut self);
}

/// The part of a board that asks for an address. The default is an empty slot.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Autoconfig {
    /// The `ExpansionRom`, as far as `er_InitDiagVec`.
    description: [u8; 12],
    answers: bool,
    low_nibble: u8,
    bank: Option<u8>,
    /// The highest byte of the address.
    #[serde(default)]
    upper: u8,
}

impl Autoconfig {
    fn new(kind: u8, product: u8, size: u32, diag_area: u8) -> Self {
        // 1 stands for 64 KiB, and each further number for twice as much; 8 MiB wraps to 0.
        let size_code = (size.ilog2() - 15) as u8 % 8;
        let [high, low] = MANUFACTURER.to_be_bytes();
        let kind = ZORRO_II | kind | size_code;
        let description = [kind, product, 0, 0, high, low, 0, 0, 0, 0, 0, diag_area];
        Self { description, answers: true, ..Self::default() }
    }

    /// A board of `size` bytes of RAM, a power of two; or with 0, an empty slot.
    pub fn ram(size: u32) -> Self {
        let Some(power) = size.checked_ilog2() else { return Self::default() };
        let mut board = Self::new(ERTF_MEMLIST, RAM_PRODUCT, size, 0);
        // From 16 MiB on, the sizes count from 0 again.
        if let Some(size_code) = (power as u8).checked_sub(24) {
            board.description[0] = ZORRO_III | ERTF_MEMLIST | size_code;
            board.description[2] = LARGE_MEMORY;
        }
        board
    }

    /// A board of one bank, with a boot ROM whose `DiagArea` is at an offset.
    pub fn host(diag_area: u8) -> Self {
        Self::new(ERTF_DIAGVALID, HOST_PRODUCT, 0x1_0000, diag_area)
    }

    /// Whether it is still waiting for an address.
    pub fn answers(&self) -> bool {
        self.answers
    }

    /// Where the board begins, once it has been told.
    pub fn address(&self) -> Option<u32> {
        self.bank.map(|bank| u32::from_be_bytes([self.upper, bank, 0, 0]))
    }

    pub fn read_description(&self, address: u32) -> Option<u16> {
        let offset = address as usize & 0x7F;
        let byte = self.description.get(offset / 4).copied().unwrap_or(0);
        let byte = if matches!(offset / 4, 0 | 16) { byte } else { !byte };
        let nibble = if offset & 2 == 0 { byte >> 4 } else { byte & 15 };
        self.answers.then_some(u16::from(nibble) << 12 | 0x0FFF)
    }

    pub fn configure(&mut self, address: u32, value: u16, lanes: u16) {
        let [high, low] = value.to_be_bytes();
        let is_zorro_iii = self.description[0] & ZORRO_II == ZORRO_III;
        let nibble = (value >> 12) as u8;
        match address as u16 & 0x7E {
            _ if !self.answers => {}
            UPPER_ADDRESS if is_zorro_iii && lanes == !0 => {
                (self.upper, self.bank, self.answers) = (high, Some(low), false)
            }
            UPPER_ADDRESS if is_zorro_iii => self.upper = high,
            BANK_HIGH if is_zorro_iii && self.upper == 0 => {}
            BANK_LOW => self.low_nibble = nibble,
            BANK_HIGH => (self.bank, self.answers) = (Some(nibble << 4 | self.low_nibble), false),
            SHUT_UP => self.answers = false,
            _ => {}
        }
    }
}

/// A board of RAM is no more than this.
impl ZorroBoard for Autoconfig {
    fn slot(&mut self) -> &mut Autoconfig {
        self
    }

    fn reset(&mut self) {
        let is_fitted = self.description[0] != 0;
        *self = Self { description: self.description, answers: is_fitted, ..Self::default() };
    }
}
