//! ELF files for the 68000, as GCC and GNU ld make them, turned into hunks.
//!
//! The loader puts each hunk where it likes, so the file must say where it has absolute addresses:
//! it is linked with `--emit-relocs`, or not linked at all. Each section becomes a hunk. Sections
//! that reach one another by distance share one, with the gaps between them.

use std::collections::BTreeMap;
use std::ops::Range;

use elf::ElfBytes;
use elf::abi::*;
use elf::endian::BigEndian;

use super::debug_info::{DebugInfo, Symbol};
use super::error::MediaError;
use super::fields::long_at;
use super::hunk_types::*;
use super::limits::SIZE_LIMIT;
use super::tree::printable;

const R_68K_NONE: u32 = 0;
const R_68K_32: u32 = 1;
/// `JMP` to the absolute address that follows.
const JUMP: [u8; 2] = [0x4E, 0xF9];

/// Whether the start of a file is that of a plain ELF file for the 68000.
pub fn has_header(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x7FELF\x01\x02\x01\0") && bytes.get(18..20) == Some(&[0, 4])
}

fn refusal(cause: impl Into<String>) -> MediaError {
    MediaError::UnloadableElf(cause.into())
}

fn damage<T>(_: T) -> MediaError {
    MediaError::BadExecutable("its ELF tables make no sense")
}

struct Section {
    name: String,
    /// Where it was linked.
    addresses: Range<u32>,
    /// Where its bytes are in the file. It may have none.
    in_file: Range<usize>,
    is_allocated: bool,
    /// Whether it is the program's own, and not only for Linux.
    is_loaded: bool,
    is_code: bool,
}

impl Section {
    fn is_chip(&self) -> bool {
        [".chip", ".datachip", ".bsschip"].contains(&&*self.name)
            || self.name.ends_with(".MEMF_CHIP")
    }
}

/// A reference from a place in one section to another section.
struct Reference {
    from: usize,
    address: u32,
    to: usize,
    is_absolute: bool,
}

/// A run of sections.
struct Hunk {
    addresses: Range<u32>,
    sections: Vec<usize>,
}

/// A program, and how it is laid out in hunks.
pub struct ElfProgram {
    /// The file, linked if it was not.
    bytes: Vec<u8>,
    sections: Vec<Section>,
    /// Names, with their sections and addresses.
    symbols: Vec<(String, usize, u32)>,
    references: Vec<Reference>,
    entry: u32,
    hunks: Vec<Hunk>,
    /// Why it can only be read for its names, if that is so.
    flaw: Option<MediaError>,
}

impl ElfProgram {
    /// Reads a file, with a hunk for each section in their order, as other converters have it.
    pub fn parse(bytes: &[u8]) -> Result<Self, MediaError> {
        let file = ElfBytes::<BigEndian>::minimal_parse(bytes).map_err(damage)?;
        let mut program = Self {
            bytes: bytes.into(),
            sections: sections(&file, bytes.len())?,
            symbols: Vec::new(),
            references: Vec::new(),
            entry: file.ehdr.e_entry as u32,
            hunks: Vec::new(),
            flaw: None,
        };
        program.read_symbols(&file)?;
        program.flaw = program.read_references(&file).err();
        program.hunks = program.own_hunks(|section| section.is_allocated);
        Ok(program)
    }

    fn own_hunks(&self, is_wanted: fn(&Section) -> bool) -> Vec<Hunk> {
        let all = self.sections.iter().enumerate();
        let wanted = all.filter(|(_, it)| is_wanted(it) && !it.addresses.is_empty());
        wanted
            .map(|(index, it)| Hunk { addresses: it.addresses.clone(), sections: vec![index] })
            .collect()
    }

    fn address_of(&self, file: &ElfBytes<BigEndian>, symbol: &elf::symbol::Symbol) -> u32 {
        let section = self.sections.get(usize::from(symbol.st_shndx));
        let base = section.filter(|_| file.ehdr.e_type == ET_REL);
        base.map_or(0, |it| it.addresses.start).wrapping_add(symbol.st_value as u32)
    }

    fn read_symbols(&mut self, file: &ElfBytes<BigEndian>) -> Result<(), MediaError> {
        /// Names may overlap in the file, and must not fill the memory.
        const LONGEST_NAME: usize = 250;
        let Some((symbols, names)) = file.symbol_table().map_err(damage)? else { return Ok(()) };
        for symbol in symbols.iter().filter(|symbol| symbol.st_symtype() < STT_SECTION) {
            let name = names.get(symbol.st_name as usize).map_err(damage)?;
            let address = self.address_of(file, &symbol);
            if name == "_start" && file.ehdr.e_type == ET_REL {
                self.entry = address;
            }
            let is_a_bound = ["_edata", "_end", "__bss_start"].contains(&name);
            if !(name.is_empty() || name.starts_with('.') || is_a_bound) {
                let name = printable(&name[..name.floor_char_boundary(LONGEST_NAME)]);
                self.symbols.push((name, symbol.st_shndx.into(), address));
            }
        }
        Ok(())
    }

    fn read_references(&mut self, file: &ElfBytes<BigEndian>) -> Result<(), MediaError> {
        let headers = Vec::from_iter(file.section_headers().into_iter().flatten());
        let is_linked = file.ehdr.e_type != ET_REL;
        let table = file.symbol_table().map_err(damage)?;
        if headers.iter().any(|header| header.sh_type == SHT_DYNAMIC) {
            return Err(refusal("it is linked against Linux's libraries"));
        }
        let tables = Vec::from_iter(headers.iter().filter(|header| header.sh_type == SHT_RELA));
        let (symbols, names) = table
            .filter(|_| !(is_linked && tables.is_empty()))
            .ok_or_else(|| refusal("it has no relocations"))?;
        if tables.iter().map(|header| header.sh_size).sum::<u64>() > self.bytes.len() as u64 {
            return Err(damage(()));
        }
        for header in tables {
            let from = header.sh_info as usize;
            let section = self.sections.get(from).ok_or(()).map_err(damage)?;
            let (start, in_file) = (section.addresses.start, section.in_file.clone());
            let is_loaded = section.is_loaded;
            let entries = file.section_data_as_relas(header).map_err(damage)?;
            for entry in entries.filter(|entry| entry.r_type != R_68K_NONE) {
                let symbol = symbols.get(entry.r_sym as usize).map_err(damage)?;
                let name = || printable(names.get(symbol.st_name as usize).unwrap_or_default());
                let to = usize::from(symbol.st_shndx);
                // The three sizes of an address, of a distance, and of one to a function.
                let (is_absolute, width) = match entry.r_type {
                    kind @ (1..=6 | 13..=15) => (kind <= 3, 4 >> ((kind - 1) % 3)),
                    _ if is_loaded => return Err(refusal("it is position-independent code")),
                    _ => continue,
                };
                let offset =
                    (entry.r_offset as u32).wrapping_sub(if is_linked { start } else { 0 });
                if u64::from(offset) + width as u64 > in_file.len() as u64 {
                    return Err(damage(()));
                }
                let address = start.wrapping_add(offset);
                if !is_linked {
                    let is_missing = symbol.is_undefined() && symbol.st_bind() != STB_WEAK;
                    if is_loaded
                        && entry.r_sym != 0
                        && (is_missing || symbol.st_shndx == SHN_COMMON)
                    {
                        return Err(refusal(format!(
                            "it has not been linked, and lacks `{}`",
                            name()
                        )));
                    }
                    let value = self.address_of(file, &symbol).wrapping_add(entry.r_addend as u32);
                    let value = value.wrapping_sub(if is_absolute { 0 } else { address });
                    if !is_absolute
                        && width < 4
                        && !matches!(value.cast_signed() >> (8 * width - 1), -1 | 0)
                    {
                        return Err(refusal(format!("a branch does not reach `{}`", name())));
                    }
                    let place = &mut self.bytes[in_file.start + offset as usize..][..width];
                    place.copy_from_slice(&value.to_be_bytes()[4 - width..]);
                }
                let is_movable = self.sections.get(to).is_some_and(|it| it.is_allocated);
                let is_possible = match is_absolute {
                    true => !is_movable || entry.r_type == R_68K_32 && address.is_multiple_of(2),
                    false => is_movable || symbol.is_undefined(),
                };
                if is_loaded && !is_possible {
                    let cause = format!("no hunk can hold its reference at {address:#x}");
                    return Err(refusal(cause));
                } else if is_loaded && is_movable {
                    self.references.push(Reference { from, address, to, is_absolute });
                }
            }
        }
        Ok(())
    }

    /// Lays it out so that it can be loaded.
    pub fn for_loading(mut self) -> Result<Self, MediaError> {
        self.flaw.take().map_or(Ok(()), Err)?;
        // Each section reaches as far as the farthest that it is tied to.
        let mut hunks = self.own_hunks(|section| section.is_loaded);
        let mut reach = vec![0; self.sections.len()];
        for &Reference { from, to, .. } in self.references.iter().filter(|it| !it.is_absolute) {
            let start = |index: usize| self.sections[index].addresses.start;
            let (lower, upper) = if start(from) < start(to) { (from, to) } else { (to, from) };
            reach[lower] = reach[lower].max(self.sections[upper].addresses.end);
        }
        hunks.sort_by_key(|hunk| hunk.addresses.start);
        self.hunks.clear();
        for Hunk { addresses, sections } in hunks {
            let end = addresses.end.max(reach[sections[0]]);
            match self.hunks.last_mut().filter(|last| addresses.start < last.addresses.end) {
                Some(last) => {
                    last.addresses.end = last.addresses.end.max(end);
                    last.sections.extend(sections);
                }
                // A hunk keeps its bytes' alignment.
                None => self.hunks.push(Hunk { addresses: addresses.start & !3..end, sections }),
            }
        }
        if self.hunks.iter().map(|it| self.filled_bytes(it) as u64).sum::<u64>() > SIZE_LIMIT as u64
        {
            return Err(refusal("sections that refer to each other by distance lie far apart"));
        }
        let code = || self.sections.iter().filter(|it| it.is_code && !it.addresses.is_empty());
        let first = code().find(|it| it.addresses.contains(&self.entry)).map(|_| self.entry);
        let first = first.or(code().next().map(|it| it.addresses.start));
        self.entry = first.ok_or_else(|| refusal("it has no code"))?;
        // A program starts at the start of its first hunk, or else gets one that jumps.
        match self.hunks.iter().position(|hunk| hunk.addresses.start == self.entry) {
            Some(first) => self.hunks[..=first].rotate_right(1),
            None => self.hunks.insert(0, Hunk { addresses: 0..0, sections: Vec::new() }),
        }
        Ok(self)
    }

    /// How many bytes of a hunk are in the file.
    fn filled_bytes(&self, hunk: &Hunk) -> usize {
        let is_blank = hunk.sections.iter().all(|&index| self.sections[index].in_file.is_empty());
        if is_blank { 0 } else { hunk.addresses.len().next_multiple_of(4) }
    }

    /// For each section, its hunk's number. An empty one belongs to the hunk that it borders on.
    fn homes(&self) -> Vec<Option<usize>> {
        let mut homes = vec![None; self.sections.len()];
        for (number, hunk) in self.hunks.iter().enumerate() {
            hunk.sections.iter().for_each(|&index| homes[index] = Some(number));
        }
        let locate = self.locator();
        for (home, section) in homes.iter_mut().zip(&self.sections).filter(|it| it.1.is_loaded) {
            let near = |back| locate(section.addresses.start.wrapping_sub(back).into());
            *home = home.or_else(|| Some(near(0).or(near(1))?.0));
        }
        homes
    }

    /// What gives the hunk and the offset of an address.
    fn locator(&self) -> impl Fn(u64) -> Option<(usize, u32)> {
        let hunks = self.hunks.iter().enumerate();
        let ends = BTreeMap::from_iter(hunks.map(|(number, it)| (it.addresses.end, number)));
        move |address| {
            let address = u32::try_from(address).ok()?;
            let (_, &number) = ends.range(address.checked_add(1)?..).next()?;
            Some((number, address.checked_sub(self.hunks[number].addresses.start)?))
        }
    }

    /// For each section that takes memory: its hunk, and the address that that was linked at.
    pub fn section_places(&self) -> Vec<Option<(usize, u32)>> {
        let homes = self.homes().into_iter().zip(&self.sections).filter(|it| it.1.is_allocated);
        homes.map(|(home, _)| home.map(|hunk| (hunk, self.hunks[hunk].addresses.start))).collect()
    }

    pub fn debug_info(&self) -> DebugInfo {
        let homes = self.homes();
        let symbols = self.symbols.iter().filter_map(|(name, section, address)| {
            let hunk = (*homes.get(*section)?)?;
            let offset = address.checked_sub(self.hunks[hunk].addresses.start)?;
            Some(Symbol { hunk, offset, name: name.clone() })
        });
        let mut info = DebugInfo { symbols: symbols.collect(), ..DebugInfo::default() };
        let section = |name: &str| {
            let found = self.sections.iter().find(|section| section.name == name);
            found.map_or(&[][..], |section| &self.bytes[section.in_file.clone()])
        };
        if let Err(error) = info.add_dwarf(section, self.locator()) {
            log::debug!("the lines of the source cannot all be read: {error}");
        }
        info
    }

    /// An executable that Kickstart 1.3 can load, with the symbols.
    pub fn to_hunks(&self) -> Vec<u8> {
        let (homes, count) = (self.homes(), self.hunks.len() as u32);
        let mut contents = Vec::from_iter(self.hunks.iter().map(|hunk| self.contents(hunk)));
        let mut places = vec![BTreeMap::<usize, Vec<u32>>::new(); self.hunks.len()];
        let mut point = |(from, at): (usize, u32), to: usize| {
            let address = long_at(&contents[from], at as usize).unwrap_or(0);
            let offset = address.wrapping_sub(self.hunks[to].addresses.start);
            contents[from][at as usize..][..4].copy_from_slice(&offset.to_be_bytes());
            places[from].entry(to).or_default().push(at);
        };
        if self.hunks[0].sections.is_empty() {
            self.locator()(self.entry.into()).into_iter().for_each(|(to, _)| point((0, 2), to));
        }
        for reference in self.references.iter().filter(|it| it.is_absolute) {
            if let (Some(from), Some(to)) = (homes[reference.from], homes[reference.to]) {
                point((from, reference.address - self.hunks[from].addresses.start), to);
            }
        }
        let mut symbols = vec![Vec::new(); self.hunks.len()];
        self.debug_info().symbols.into_iter().for_each(|it| symbols[it.hunk].push(it));

        let mut out = vec![HUNK_HEADER, 0, count, 0, count - 1];
        let has = |hunk: &Hunk, test: fn(&Section) -> bool| {
            hunk.sections.iter().any(|&index| test(&self.sections[index]))
        };
        let longs = |number: usize| {
            self.hunks[number].addresses.len().max(contents[number].len()).div_ceil(4) as u32
        };
        for (number, hunk) in self.hunks.iter().enumerate() {
            out.push(longs(number) | if has(hunk, Section::is_chip) { HUNKF_CHIP } else { 0 });
        }
        for (number, hunk) in self.hunks.iter().enumerate() {
            let kind = match contents[number].len() {
                0 => HUNK_BSS,
                _ if number == 0 || has(hunk, |section| section.is_code) => HUNK_CODE,
                _ => HUNK_DATA,
            };
            out.extend([kind, longs(number)].into_iter().chain(as_longs(&contents[number])));
            out.extend((!places[number].is_empty()).then_some(HUNK_RELOC32));
            for (&to, offsets) in &places[number] {
                // Kickstart 1.3 counts them in a word.
                for some in offsets.chunks(u16::MAX.into()) {
                    out.extend([some.len() as u32, to as u32].iter().chain(some));
                }
            }
            out.extend((!places[number].is_empty()).then_some(0));
            out.extend((!symbols[number].is_empty()).then_some(HUNK_SYMBOL));
            for Symbol { name, offset, .. } in &symbols[number] {
                out.push(name.len().div_ceil(4) as u32);
                out.extend(as_longs(name.as_bytes()).chain([*offset]));
            }
            out.extend((!symbols[number].is_empty()).then_some(0).into_iter().chain([HUNK_END]));
        }
        out.into_iter().flat_map(u32::to_be_bytes).collect()
    }

    fn contents(&self, hunk: &Hunk) -> Vec<u8> {
        if hunk.sections.is_empty() {
            return [&JUMP[..], &self.entry.to_be_bytes(), &[0; 2]].concat();
        }
        let mut contents = vec![0; self.filled_bytes(hunk)];
        for section in hunk.sections.iter().map(|&index| &self.sections[index]) {
            let (at, bytes) = (section.addresses.start - hunk.addresses.start, &section.in_file);
            if !bytes.is_empty() {
                contents[at as usize..][..bytes.len()].copy_from_slice(&self.bytes[bytes.clone()]);
            }
        }
        contents
    }
}

/// Bytes, filled up with zeros.
fn as_longs(bytes: &[u8]) -> impl Iterator<Item = u32> {
    bytes
        .chunks(4)
        .map(|part| u32::from_be_bytes(std::array::from_fn(|at| *part.get(at).unwrap_or(&0))))
}

/// The sections of a file of so many bytes. Those of an object file are put one after the other.
fn sections(file: &ElfBytes<BigEndian>, length: usize) -> Result<Vec<Section>, MediaError> {
    /// No hunk can be larger.
    const LARGEST: u64 = 1 << 30;
    let (Some(headers), Some(names)) = file.section_headers_with_strtab().map_err(damage)? else {
        return Err(refusal("it has no sections"));
    };
    let (mut next, mut total) = (0x1000, 0);
    let section = |header: elf::section::SectionHeader| {
        let name = names.get(header.sh_name as usize).ok()?;
        let is_allocated = header.sh_flags & u64::from(SHF_ALLOC) != 0;
        let mut start = header.sh_addr;
        if is_allocated && file.ehdr.e_type == ET_REL {
            start = u64::next_multiple_of(next, header.sh_addralign.clamp(4, 4096));
            next = start + header.sh_size;
        }
        let filled = if header.sh_type == SHT_NOBITS { 0 } else { header.sh_size };
        let offset = if filled == 0 { 0 } else { header.sh_offset };
        total += filled;
        let fits = (offset + filled).max(total) <= length as u64 && header.sh_size < LARGEST;
        Some(Section {
            name: name[..name.floor_char_boundary(250)].into(),
            addresses: u32::try_from(start).ok()?..u32::try_from(start + header.sh_size).ok()?,
            in_file: fits.then_some(offset as usize..(offset + filled) as usize)?,
            is_allocated,
            is_loaded: is_allocated && header.sh_type != SHT_NOTE && !name.starts_with(".eh_frame"),
            is_code: is_allocated && header.sh_flags & u64::from(SHF_EXECINSTR) != 0,
        })
    };
    headers.iter().map(section).collect::<Option<_>>().ok_or(()).map_err(damage)
}
