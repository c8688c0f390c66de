//! Executables: a header that gives the size of each segment, then hunks that fill them.
//!
//! A Kickstart's loader forgives much that AROS's does not, and 1.3's knows fewer hunks than
//! later ones. [`Executable::plain`] is the same program in a form that they all load.

use super::MediaError;
use super::debug_info::{DebugInfo, Symbol};
use super::elf::{self, ElfProgram};
use super::hunk_types::*;

/// Both of these together announce a longword of memory attributes.
const MEMORY_FLAGS: u32 = 3 << 30;
const MEMF_CHIP: u32 = 2;

const CUT_SHORT: MediaError = MediaError::BadExecutable("it is cut short");

/// A hunk file that can be loaded.
#[derive(Debug, Default)]
pub struct Executable {
    /// The bytes of memory that each segment takes, and whether that must be chip RAM.
    pub segments: Vec<(u64, bool)>,
    /// Whether it loads further segments as it runs.
    pub has_overlays: bool,
    /// The file with nothing in it but segments, long relocations and one end to each.
    pub plain: Vec<u8>,
    pub debug_info: DebugInfo,
}

impl Executable {
    /// Checks a file as the loader would. An ELF file is turned into hunks first.
    pub fn parse(bytes: &[u8]) -> Result<Self, MediaError> {
        if elf::has_header(bytes) {
            let program = ElfProgram::parse(bytes)?.for_loading()?;
            let executable = Self::load(Loader::new(&program.to_hunks()))?;
            return Ok(Self { debug_info: program.debug_info(), ..executable });
        }
        // An end with nothing before it is a doubled one, or else a segment that is left empty.
        Self::load(Loader::new(bytes)).or_else(|error| {
            Self::load(Loader { allows_empty_segments: true, ..Loader::new(bytes) })
                .map_err(|_| error)
        })
    }

    fn load(mut loader: Loader) -> Result<Self, MediaError> {
        let bytes = loader.bytes;
        let (sizes, total) = loader.header()?;
        loader.output.plain = bytes[..loader.at].to_vec();
        loader.segments(&sizes, total)?;
        if !loader.output.has_overlays {
            return Ok(loader.output);
        }
        // The overlay table holds offsets in the file, so nothing may move.
        let root = std::mem::take(&mut loader.output);
        while let Ok((sizes, total)) = loader.header()
            && loader.segments(&sizes, total.max(root.segments.len() as u32)).is_ok()
        {}
        let mut plain = bytes.to_vec();
        for at in loader.names {
            plain[at..at + 4].copy_from_slice(&HUNK_DEBUG.to_be_bytes());
        }
        Ok(Self { plain, ..root })
    }

    /// The bytes of memory that it takes: of any kind, and of those, of chip RAM.
    pub fn memory(&self) -> (u64, u64) {
        let sum = |(all, chip), &(size, is_chip)| (all + size, chip + size * u64::from(is_chip));
        self.segments.iter().fold((0, 0), sum)
    }
}

/// Whether the start of a file is that of a hunk file.
pub fn has_header(bytes: &[u8]) -> bool {
    bytes.starts_with(&HUNK_HEADER.to_be_bytes())
}

/// Whether it is that of a hunk file, or of an ELF file that may become one.
pub fn is_loadable(start: &[u8]) -> bool {
    has_header(start) || elf::has_header(start)
}

/// Whether a hunk file, of which this is the start, returns at once if it is run. Libraries,
/// devices and fonts do, or begin with their `Resident` structure.
pub fn is_inert(start: &[u8]) -> bool {
    let mut loader = Loader::new(start);
    let mut first_code = || {
        loader.header()?;
        while matches!(loader.long()?, HUNK_NAME | HUNK_DEBUG | HUNK_UNIT) {
            loader.counted()?;
        }
        loader.long()?;
        loader.long()
    };
    let code = first_code().map(u32::to_be_bytes);
    matches!(code, Ok([0x70, _, 0x4E, 0x75] | [0x4E, 0x75, ..] | [0x4A, 0xFC, ..]))
}

#[derive(Default)]
struct Loader<'a> {
    bytes: &'a [u8],
    at: usize,
    /// Where there is a `HUNK_NAME`.
    names: Vec<usize>,
    allows_empty_segments: bool,
    output: Executable,
}

impl<'a> Loader<'a> {
    fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, ..Self::default() }
    }

    fn take(&mut self, length: u64) -> Result<&'a [u8], MediaError> {
        let length = usize::try_from(length).map_err(|_| CUT_SHORT)?;
        let bytes = self.bytes[self.at..].get(..length).ok_or(CUT_SHORT)?;
        self.at += length;
        Ok(bytes)
    }

    fn number(&mut self, length: u64) -> Result<u32, MediaError> {
        Ok(self.take(length)?.iter().fold(0, |number, &byte| number << 8 | u32::from(byte)))
    }

    fn long(&mut self) -> Result<u32, MediaError> {
        self.number(4)
    }

    /// A count of longwords, and those.
    fn counted(&mut self) -> Result<&'a [u8], MediaError> {
        let longs = self.long()? & !MEMORY_FLAGS;
        self.take(4 * u64::from(longs))
    }

    fn put(&mut self, longs: &[u32]) {
        self.output.plain.extend(longs.iter().flat_map(|long| long.to_be_bytes()));
    }

    /// The sizes in bytes of the segments that follow, and how many there are with all overlays.
    fn header(&mut self) -> Result<(Vec<u64>, u32), MediaError> {
        let mut kind = self.long()?;
        while matches!(kind, HUNK_BREAK | HUNK_END) {
            kind = self.long()?;
        }
        let [libraries, total, first, last] =
            [self.long()?, self.long()?, self.long()?, self.long()?];
        if kind != HUNK_HEADER || libraries != 0 || first > last || last >= total {
            return Err(MediaError::BadExecutable("its header makes no sense"));
        }
        let mut sizes = Vec::new();
        for _ in first..=last {
            let size = self.long()?;
            let is_chip = match size & MEMORY_FLAGS {
                MEMORY_FLAGS => self.long()? & MEMF_CHIP != 0,
                flags => flags == HUNKF_CHIP,
            };
            let bytes = 4 * u64::from(size & !MEMORY_FLAGS);
            sizes.push(bytes);
            self.output.segments.push((bytes, is_chip));
        }
        Ok((sizes, total))
    }

    fn segments(&mut self, sizes: &[u64], total: u32) -> Result<(), MediaError> {
        let (mut filled, mut is_open) = (0, false);
        loop {
            let is_complete = filled == sizes.len();
            let kind = match self.long() {
                Err(_) if is_complete => break,
                kind => kind? & !MEMORY_FLAGS,
            };
            match kind {
                HUNK_CODE | HUNK_DATA | HUNK_BSS if !is_complete => {
                    if std::mem::replace(&mut is_open, true) {
                        self.put(&[HUNK_END]);
                    }
                    self.contents(kind, sizes[filled])?;
                    filled += 1;
                }
                HUNK_RELOC32 | HUNK_DREL32 | HUNK_RELOC32SHORT | HUNK_RELRELOC32 if is_open => {
                    self.relocations(kind, sizes[filled - 1], total)?;
                }
                HUNK_END if is_open => {
                    self.put(&[HUNK_END]);
                    is_open = false;
                }
                HUNK_END if self.allows_empty_segments && !is_complete => {
                    self.put(&[HUNK_BSS, (sizes[filled] / 4) as u32, HUNK_END]);
                    filled += 1;
                }
                HUNK_END => {}
                // Packers announce a hunk that only their own code fills.
                HUNK_OVERLAY if filled > 0 => {
                    self.counted()?;
                    self.long()?;
                    self.output.has_overlays = true;
                    break;
                }
                _ if is_complete && !is_open => break,
                HUNK_SYMBOL => {
                    while let name @ [_, ..] = self.counted()? {
                        let name = name.iter().take_while(|&&byte| byte != 0);
                        let name = super::printable(name.map(|&byte| char::from(byte)));
                        let (hunk, offset) = (filled.saturating_sub(1), self.long()?);
                        self.output.debug_info.symbols.push(Symbol { hunk, offset, name });
                    }
                }
                HUNK_NAME => {
                    self.names.push(self.at - 4);
                    self.counted()?;
                }
                HUNK_DEBUG => {
                    let data = self.counted()?;
                    self.output.debug_info.add_line_hunk(filled.saturating_sub(1), data);
                }
                HUNK_UNIT => _ = self.counted()?,
                _ if kind & !0xFFF == HUNKF_ADVISORY => _ = self.counted()?,
                _ if is_complete => break,
                _ => return Err(MediaError::BadExecutable("it has a hunk that no loader knows")),
            }
        }
        if is_open {
            self.put(&[HUNK_END]);
        }
        Ok(())
    }

    fn contents(&mut self, kind: u32, size: u64) -> Result<(), MediaError> {
        if kind == HUNK_BSS {
            self.long()?;
            self.put(&[kind, (size / 4) as u32]);
            return Ok(());
        }
        let data = self.counted()?;
        if data.len() as u64 > size {
            return Err(MediaError::BadExecutable("a hunk is larger than the header says"));
        }
        self.put(&[kind, (data.len() / 4) as u32]);
        self.output.plain.extend(data);
        Ok(())
    }

    fn relocations(&mut self, kind: u32, size: u64, total: u32) -> Result<(), MediaError> {
        let width = if kind == HUNK_RELOC32 { 4 } else { 2 };
        let (start, before) = (self.at, self.output.plain.len());
        self.put(&[HUNK_RELOC32]);
        while let count @ 1.. = self.number(width)? {
            let target = self.number(width)?;
            self.put(&[count, target]);
            for _ in 0..count {
                let offset = self.number(width)?;
                if target >= total || u64::from(offset) + 4 > size {
                    return Err(MediaError::BadExecutable("a relocation lies outside its hunks"));
                }
                self.put(&[offset]);
            }
        }
        self.put(&[0]);
        self.at = self.at.next_multiple_of(4).min(self.bytes.len());
        if kind == HUNK_RELRELOC32 {
            // It has no longer form.
            self.output.plain.truncate(before);
            self.put(&[kind]);
            self.output.plain.extend(&self.bytes[start..self.at]);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(longs: &[&[u32]]) -> Vec<u8> {
        longs.concat().into_iter().flat_map(u32::to_be_bytes).collect()
    }

    const HEADER: &[u32] = &[HUNK_HEADER, 0, 2, 0, 1, 3, HUNKF_CHIP | 5];
    const CODE: &[u32] = &[HUNK_CODE, 2, 0x4E71_4E71, 0];
    const RELOCATION: &[u32] = &[HUNK_RELOC32, 1, 1, 4, 0];
    const BSS: &[u32] = &[HUNK_BSS, 5];
    const END: &[u32] = &[HUNK_END];

    #[test]
    fn every_oddity_that_a_kickstart_forgives_becomes_the_plain_file() {
        let plain = file(&[HEADER, CODE, RELOCATION, END, BSS, END]);
        let name = &[HUNK_NAME, 1, 0x6162_0000];
        for odd in [
            plain.clone(),
            file(&[HEADER, name, CODE, RELOCATION, END, name, BSS, END]),
            file(&[HEADER, CODE, &[HUNK_DREL32, 0x1_0001, 0x4_0000], END, BSS, END]),
            file(&[HEADER, CODE, &[HUNK_RELOC32SHORT, 0x1_0001, 0x4_0000], END, BSS, END]),
            file(&[HEADER, CODE, RELOCATION, BSS]),
            file(&[HEADER, CODE, RELOCATION, END, END]),
            file(&[HEADER, CODE, RELOCATION, END, END, BSS, END, END]),
            file(&[HEADER, CODE, RELOCATION, &[HUNK_SYMBOL, 1, 7, 7, 0], END, BSS, END]),
            [&plain[..], b"\x1A\x1A\x1A\x1A\x1A"].concat(),
        ] {
            let executable = Executable::parse(&odd).unwrap();
            assert_eq!(executable.plain, plain);
            assert_eq!(executable.memory(), (32, 20));
        }
    }

    #[test]
    fn nothing_moves_in_a_file_with_overlays() {
        let with = |name| {
            let (root, node) = (&[HUNK_HEADER, 0, 2, 0, 0, 3], &[HUNK_HEADER, 0, 2, 1, 1, 3]);
            let (name, table) = (&[name, 1, 7], &[HUNK_OVERLAY, 1, 0, 0]);
            file(&[root, name, CODE, END, table, node, name, CODE, END, &[HUNK_BREAK]])
        };
        let executable = Executable::parse(&with(HUNK_NAME)).unwrap();
        assert!(executable.has_overlays);
        assert_eq!(executable.plain, with(HUNK_DEBUG));
    }

    #[test]
    fn damage_is_named() {
        for (bytes, cause) in [
            (file(&[HEADER, CODE, END]), "cut short"),
            (file(&[&[HUNK_HEADER, 0, 1, 0, 7]]), "header"),
            (file(&[HEADER, &[HUNK_CODE, 4, 0, 0, 0, 0]]), "larger"),
            (file(&[HEADER, CODE, &[HUNK_RELOC32, 1, 1, 10, 0]]), "relocation"),
            (file(&[HEADER, CODE, &[HUNK_RELOC32, 1, 2, 0, 0]]), "relocation"),
            (file(&[HEADER, CODE, &[0x1234]]), "no loader knows"),
        ] {
            assert!(Executable::parse(&bytes).unwrap_err().to_string().contains(cause), "{cause}");
        }
    }
}
