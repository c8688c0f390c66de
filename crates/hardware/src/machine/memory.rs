//! The memory map, in banks of 64 KiB, and the RAM and ROM behind it.
//!
//! | Address | What answers |
//! |---|---|
//! | `$000000` | Chip RAM, repeated to 2 MiB; after a reset, the ROM |
//! | `$200000` | Zorro II space |
//! | `$A00000` | The CIAs, repeated |
//! | `$C00000` | Slow RAM; where there is none, the chips' registers |
//! | `$DA0000`, `$DE0000` | Gayle, in an A600 or A1200 |
//! | `$DC0000` | The battery clock |
//! | `$DF0000` | The chips' registers, repeated |
//! | `$E00000` | The extended ROM, or else the main one again |
//! | `$E80000` | A Zorro II board that has no address yet |
//! | `$F80000` | The main ROM |
//! | Above | Zorro III space. A bank of RAM there is only allocated when it is first written. |

use std::ops::Range;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Config, Rom};
use crate::chipset::Chipset;
use crate::pages;

const BANK_WORDS: usize = 0x8000;
const ROM_WORDS: usize = 8 * BANK_WORDS;

/// What answers in a bank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    Chip,
    /// RAM that is not meant for DMA, but whose accesses wait for a slot all the same.
    Slow,
    Fast,
    Rom,
    /// The ROM for reads, and the chip RAM under it for writes.
    Overlay,
    Cia,
    Registers,
    BatteryClock,
    Gayle,
    Autoconfig,
    /// Zorro III RAM that has never been written, and reads as zeros.
    Untouched,
    Nothing,
}

#[derive(Clone, Copy, Debug)]
struct Bank {
    region: Region,
    first_word: u32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(from = "Stored<Words>")]
pub struct Memory {
    /// Chip RAM, then the other parts, and last the banks of Zorro III RAM that have been written.
    words: Vec<u16>,
    chip: Range<usize>,
    fast: Range<usize>,
    rom: Range<usize>,
    /// The bits of a word's number that DMA decodes.
    dma_mask: usize,
    banks: [Bank; 256],
    /// The numbers of those written banks, in the order of their words.
    touched: Vec<u16>,
    /// All the banks of Zorro III RAM, and its address if it has one.
    high_banks: Vec<Bank>,
    high_address: Option<u32>,
}

/// A state has the RAM, and never the ROM.
#[derive(Serialize, Deserialize)]
#[serde(bound(deserialize = "W: Deserialize<'de> + Default"))]
struct Stored<W> {
    words: W,
    #[serde(default)]
    high_words: W,
    #[serde(default)]
    touched: Vec<u16>,
}

#[derive(Default, Deserialize)]
#[serde(transparent)]
struct Words(#[serde(deserialize_with = "load_ram")] Vec<u16>);

#[derive(Serialize)]
#[serde(transparent)]
struct BorrowedWords<'a>(#[serde(serialize_with = "pages::serialize")] &'a [u16]);

impl Serialize for Memory {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [words, high_words] = self.ram().map(BorrowedWords);
        Stored { words, high_words, touched: self.touched.clone() }.serialize(serializer)
    }
}

impl From<Stored<Words>> for Memory {
    fn from(Stored { words: Words(mut words), high_words, touched }: Stored<Words>) -> Self {
        let rom = words.len() - 2 * ROM_WORDS..words.len() - ROM_WORDS;
        words.extend(&high_words.0[..high_words.0.len().saturating_sub(2 * ROM_WORDS)]);
        let (chip, fast, dma_mask, high_banks, high_address) = Default::default();
        Self {
            words,
            chip,
            fast,
            rom,
            dma_mask,
            banks: empty_banks(),
            touched,
            high_banks,
            high_address,
        }
    }
}

fn empty_banks() -> [Bank; 256] {
    [Bank { region: Region::Nothing, first_word: 0 }; _]
}

/// Where chip, slow and fast RAM and the two ROMs are among the words.
fn parts(config: &Config) -> [Range<usize>; 5] {
    let [chip, slow, fast] =
        [config.chip_ram, config.slow_ram, config.fast_ram - config.zorro_iii_ram()]
            .map(|bytes| bytes as usize / 2);
    let mut end = 0;
    [chip, slow, fast, ROM_WORDS, ROM_WORDS].map(|words| {
        end += words;
        end - words..end
    })
}

/// With room for the ROMs after it.
fn load_ram<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u16>, D::Error> {
    pages::deserialize_with_room(deserializer, 2 * ROM_WORDS)
}

impl Memory {
    pub fn new(config: &Config, rom: &Rom) -> Self {
        let [.., last] = parts(config);
        Self::of_words(vec![0; last.end], config, rom)
    }

    /// Gives one from a state its ROM, and its map as that is at power-on.
    pub fn rederive(&mut self, config: &Config, rom: &Rom) {
        let touched = std::mem::take(&mut self.touched);
        *self = Self::of_words(std::mem::take(&mut self.words), config, rom);
        touched.into_iter().for_each(|bank| self.map_touched(bank));
    }

    fn of_words(words: Vec<u16>, config: &Config, rom: &Rom) -> Self {
        let ([chip, slow, fast, main, extended], banks) = (parts(config), empty_banks());
        let untouched = Bank { region: Region::Untouched, first_word: 0 };
        let mut memory = Self {
            words,
            chip: chip.clone(),
            fast,
            rom: main.clone(),
            dma_mask: 0,
            banks,
            touched: Vec::new(),
            high_banks: vec![untouched; config.zorro_iii_ram() as usize >> 16],
            high_address: None,
        };
        memory.wire_agnus(config);
        memory.map(0x00..0x20, Region::Chip, chip);
        memory.map_device(0xA0..0xC0, Region::Cia);
        memory.map_device(0xC0..0xE0, Region::Registers);
        memory.map(0xC0..0xC0 + slow.len() / BANK_WORDS, Region::Slow, slow);
        if config.gayle {
            memory.map_device(0xDA..0xDB, Region::Gayle);
            memory.map_device(0xDE..0xDF, Region::Gayle);
        }
        if config.battery_clock.is_some() {
            memory.map_device(0xDC..0xDD, Region::BatteryClock);
        }
        memory.map(0xE0..0xE8, Region::Rom, extended);
        memory.map_device(0xE8..0xE9, Region::Autoconfig);
        memory.map(0xF8..0x100, Region::Rom, main);
        memory.fit_rom(rom);
        memory
    }

    /// An ECS Agnus with 512 KiB of chip RAM finds slow RAM right after it, where no CPU does.
    fn wire_agnus(&mut self, config: &Config) {
        const HALF: u32 = 0x8_0000;
        let reaches_slow =
            config.chipset == Chipset::Ecs && config.chip_ram == HALF && config.slow_ram >= HALF;
        self.dma_mask = (self.chip.end << u8::from(reaches_slow)) - 1;
    }

    /// Fills the ROM's sockets. An image repeats to fill its space.
    fn fit_rom(&mut self, rom: &Rom) {
        let extended = if rom.extended.is_empty() { &rom.main } else { &rom.extended };
        let sockets = self.words[self.rom.start..].chunks_mut(ROM_WORDS);
        for (socket, image) in sockets.zip([&rom.main, extended]) {
            socket.fill(0xFFFF);
            for copy in socket.chunks_mut((image.len() / 2).max(1)) {
                for (word, bytes) in copy.iter_mut().zip(image.as_chunks().0) {
                    *word = u16::from_be_bytes(*bytes);
                }
            }
        }
    }

    /// Whether one from a file has a machine's size.
    pub fn suits(&self, config: &Config) -> bool {
        let [.., last] = parts(config);
        let banks = config.zorro_iii_ram() >> 16;
        self.rom.end + ROM_WORDS == last.end
            && self.words.len() == last.end + self.touched.len() * BANK_WORDS
            && self.touched.iter().all(|bank| u32::from(*bank) < banks)
    }

    /// Fills `banks` with `words`, repeated as often as it takes.
    fn map(&mut self, banks: Range<usize>, region: Region, words: Range<usize>) {
        for (bank, first_word) in
            self.banks[banks].iter_mut().zip(words.step_by(BANK_WORDS).cycle())
        {
            *bank = Bank { region, first_word: first_word as u32 };
        }
    }

    fn map_device(&mut self, banks: Range<usize>, region: Region) {
        self.map(banks, region, 0..1);
    }

    /// Puts the ROM at address 0, where the CPU looks for its first instruction, or takes it away.
    pub fn set_overlay(&mut self, on: bool) {
        let (region, words) =
            if on { (Region::Overlay, &self.rom) } else { (Region::Chip, &self.chip) };
        self.map(0..8, region, words.clone());
    }

    /// Puts fast RAM at an address, as far as it fits in its space, or nowhere.
    pub fn place_fast_ram(&mut self, address: Option<u32>) {
        const ZORRO: Range<usize> = 0x20..0xA0;
        self.map_device(ZORRO, Region::Nothing);
        self.high_address = address.filter(|address| address >> 24 != 0);
        if let Some(first) =
            address.map(|address| address as usize >> 16).filter(|bank| ZORRO.contains(bank))
        {
            let end = (first + self.fast.len() / BANK_WORDS).min(ZORRO.end);
            self.map(first..end, Region::Fast, self.fast.clone());
        }
    }

    /// What answers at an address, and if that is memory, which of its words.
    #[inline(always)]
    pub fn decode(&self, address: u32) -> (Region, usize) {
        let bank = self.banks[usize::from((address >> 16) as u8)];
        (bank.region, bank.first_word as usize + usize::from(address as u16 / 2))
    }

    /// The same for an address above the first 16 MiB.
    #[inline(always)]
    pub fn decode_high(&self, address: u32) -> (Region, usize) {
        let bank = self.high_bank(address).and_then(|number| self.high_banks.get(number));
        bank.map_or((Region::Nothing, 0), |bank| {
            (bank.region, bank.first_word as usize + usize::from(address as u16 / 2))
        })
    }

    #[inline(always)]
    fn high_bank(&self, address: u32) -> Option<usize> {
        Some(address.wrapping_sub(self.high_address?) as usize >> 16)
    }

    /// The same for an onlooker, who ignores the upper lines unless Zorro III RAM answers.
    pub fn decode_any(&self, address: u32) -> (Region, usize) {
        Some(self.decode_high(address))
            .filter(|it| it.0 != Region::Nothing)
            .unwrap_or(self.decode(address))
    }

    /// Makes a bank of Zorro III RAM ready to be written, if the address is in one.
    pub fn touch(&mut self, address: u32) {
        if let (Region::Untouched, Some(bank)) =
            (self.decode_high(address).0, self.high_bank(address))
        {
            self.words.resize(self.words.len() + BANK_WORDS, 0);
            self.map_touched(bank as u16);
        }
    }

    fn map_touched(&mut self, bank: u16) {
        let first_word = (self.rom.end + ROM_WORDS + self.touched.len() * BANK_WORDS) as u32;
        self.high_banks[usize::from(bank)] = Bank { region: Region::Fast, first_word };
        self.touched.push(bank);
    }

    /// The word of chip RAM that Agnus reaches at an address.
    #[inline(always)]
    pub fn chip_index(&self, address: u32) -> usize {
        (address as usize / 2) & self.dma_mask
    }

    pub fn in_reach_of_dma(&mut self) -> &mut [u16] {
        &mut self.words[..=self.dma_mask]
    }

    #[inline(always)]
    pub fn dma_reaches(&self, index: usize) -> bool {
        index <= self.dma_mask
    }

    #[inline(always)]
    pub fn word(&self, index: usize) -> u16 {
        self.words[index]
    }

    /// The same without a way to panic, which would cost its caller a stack frame.
    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<u16> {
        self.words.get(index).copied()
    }

    #[inline(always)]
    pub fn get_pair(&self, index: usize) -> Option<u32> {
        let &[high, low] = self.words.get(index..index + 2)? else { return None };
        Some((u32::from(low) << 16 | u32::from(high)).rotate_left(16))
    }

    #[inline(always)]
    pub fn get_mut(&mut self, index: usize, words: usize) -> Option<&mut [u16]> {
        self.words.get_mut(index..index + words)
    }

    /// The aligned long word that a word is in.
    #[inline(always)]
    pub fn long(&self, index: usize) -> u32 {
        let [high, low] = self.words.as_chunks().0[index / 2];
        u32::from(high) << 16 | u32::from(low)
    }

    /// Changes the bits of that long word that `lanes` selects.
    #[inline(always)]
    pub fn store_long(&mut self, index: usize, value: u32, lanes: u32) {
        let long = self.long(index) & !lanes | value & lanes;
        self.words.as_chunks_mut().0[index / 2] = [(long >> 16) as u16, long as u16];
    }

    /// What Agnus fetches for a plane or a sprite, the first word highest. The further words of a
    /// wide fetch only set address bits, so a pointer that is not aligned gets some words twice.
    #[inline(always)]
    pub fn fetch(&self, address: u32, words: usize) -> u64 {
        let first = self.chip_index(address);
        let word = |number: usize| u64::from(self.word(first | number)) << (48 - 16 * number);
        match words {
            1 => word(0),
            2 => word(0) | word(1),
            _ => word(0) | word(1) | word(2) | word(3),
        }
    }

    /// So many words of chip RAM, unless they wrap round or a wide fetch would find them unaligned.
    #[inline(always)]
    pub fn run_of(&self, address: u32, length: usize, fetch_words: usize) -> Option<&[u16]> {
        let first = self.chip_index(address);
        (first & (fetch_words - 1) == 0 && first + length <= self.dma_mask + 1)
            .then(|| &self.words[first..first + length])
    }

    /// Changes the bits of a word that `lanes` selects.
    #[inline(always)]
    pub fn store(&mut self, index: usize, value: u16, lanes: u16) {
        let word = &mut self.words[index];
        *word = *word & !lanes | value & lanes;
    }

    /// A byte of RAM or ROM.
    pub fn peek(&self, address: u32) -> Option<u8> {
        use Region::{Chip, Fast, Overlay, Rom, Slow, Untouched};
        match self.decode_any(address) {
            (Chip | Slow | Fast | Rom | Overlay, index) => {
                Some(self.word(index).to_be_bytes()[address as usize % 2])
            }
            (region, _) => (region == Untouched).then_some(0),
        }
    }

    /// All RAM in the first 16 MiB, and what has been written above.
    pub fn ram(&self) -> [&[u16]; 2] {
        [&self.words[..self.rom.start], &self.words[self.rom.end + ROM_WORDS..]]
    }
}
