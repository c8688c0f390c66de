//! Turns a 68k ELF file, linked with `--emit-relocs`, into an AmigaDOS load file.
//!
//! Each section that takes memory becomes a hunk, and `.chip` one in chip memory. An absolute
//! address becomes an offset into its hunk, listed under `HUNK_RELOC32`. Only what Kickstart 1.3
//! can load is written, and with `--symbols` the names of functions and variables. This is one file
//! for plain `rustc`: `elf2hunk IN OUT [--symbols]`.

use std::collections::BTreeMap;
use std::error::Error;
use std::{env, fs};

const SHT_SYMTAB: u32 = 2;
const SHT_RELA: u32 = 4;
const SHT_NOBITS: u32 = 8;
const SHF_ALLOC: u32 = 2;
const SHF_EXECINSTR: u32 = 4;
/// `STT_NOTYPE`, `STT_OBJECT` and `STT_FUNC` are below this.
const STT_SECTION: u8 = 3;
const SHN_ABS: usize = 0xFFF1;
const R_68K_32: u32 = 1;
const R_68K_PC: [u32; 3] = [4, 5, 6];
const RELA_BYTES: usize = 12;
const SYMBOL_BYTES: usize = 16;

const HUNK_CODE: u32 = 0x3E9;
const HUNK_DATA: u32 = 0x3EA;
const HUNK_BSS: u32 = 0x3EB;
const HUNK_RELOC32: u32 = 0x3EC;
const HUNK_SYMBOL: u32 = 0x3F0;
const HUNK_END: u32 = 0x3F2;
const HUNK_HEADER: u32 = 0x3F3;
const HUNKF_CHIP: u32 = 1 << 30;

struct Section {
    name: usize,
    kind: u32,
    flags: u32,
    address: u32,
    offset: usize,
    size: usize,
    link: usize,
    info: usize,
}

fn word(bytes: &[u8], at: usize) -> usize {
    usize::from(u16::from_be_bytes([bytes[at], bytes[at + 1]]))
}

fn long(bytes: &[u8], at: usize) -> u32 {
    (word(bytes, at) << 16 | word(bytes, at + 2)) as u32
}

fn put(out: &mut Vec<u8>, longs: &[u32]) {
    out.extend(longs.iter().flat_map(|long| long.to_be_bytes()));
}

fn sections(elf: &[u8]) -> Vec<Section> {
    let (table, entry_bytes, count) = (long(elf, 32) as usize, word(elf, 46), word(elf, 48));
    let section = |index| {
        let field = |number: usize| long(elf, table + index * entry_bytes + 4 * number);
        Section {
            name: field(0) as usize,
            kind: field(1),
            flags: field(2),
            address: field(3),
            offset: field(4) as usize,
            size: field(5) as usize,
            link: field(6) as usize,
            info: field(7) as usize,
        }
    };
    (0..count).map(section).collect()
}

fn put_symbols(out: &mut Vec<u8>, elf: &[u8], sections: &[Section], index: usize) {
    put(out, &[HUNK_SYMBOL]);
    for table in sections.iter().filter(|table| table.kind == SHT_SYMTAB) {
        for entry in elf[table.offset..][..table.size].chunks(SYMBOL_BYTES) {
            let text = &elf[sections[table.link].offset + long(entry, 0) as usize..];
            let mut name: Vec<u8> = text.iter().copied().take_while(|&byte| byte != 0).collect();
            if word(entry, 14) == index && entry[12] & 15 < STT_SECTION && name.first() > Some(&b'.') {
                name.resize(name.len().next_multiple_of(4), 0);
                put(out, &[name.len() as u32 / 4]);
                out.extend(name);
                put(out, &[long(entry, 4) - sections[index].address]);
            }
        }
    }
    put(out, &[0]);
}

fn convert(elf: &[u8], with_symbols: bool) -> Result<Vec<u8>, String> {
    if !elf.starts_with(b"\x7FELF\x01\x02") {
        return Err("not a 32-bit big-endian ELF file".into());
    }
    let sections = sections(elf);
    let names = &elf[sections[word(elf, 50)].offset..];
    let hunks: Vec<usize> = (0..sections.len())
        .filter(|&index| sections[index].flags & SHF_ALLOC != 0 && sections[index].size > 0)
        .collect();
    let longs = |section: &Section| section.size.div_ceil(4) as u32;

    let mut out = Vec::new();
    put(&mut out, &[HUNK_HEADER, 0, hunks.len() as u32, 0, hunks.len() as u32 - 1]);
    for section in hunks.iter().map(|&index| &sections[index]) {
        let chip = names[section.name..].starts_with(b".chip\0");
        put(&mut out, &[longs(section) | if chip { HUNKF_CHIP } else { 0 }]);
    }
    for &index in &hunks {
        let section = &sections[index];
        let end = |out: &mut Vec<u8>| {
            if with_symbols {
                put_symbols(out, elf, &sections, index);
            }
            put(out, &[HUNK_END]);
        };
        if section.kind == SHT_NOBITS {
            put(&mut out, &[HUNK_BSS, longs(section)]);
            end(&mut out);
            continue;
        }
        let mut contents = elf[section.offset..][..section.size].to_vec();
        contents.resize(section.size.next_multiple_of(4), 0);
        let mut places = BTreeMap::<usize, Vec<u32>>::new();
        for table in sections.iter().filter(|table| table.kind == SHT_RELA && table.info == index) {
            for entry in elf[table.offset..][..table.size].chunks(RELA_BYTES) {
                let place = long(entry, 0) - section.address;
                let (symbol, kind) = (long(entry, 4) as usize >> 8, long(entry, 4) & 0xFF);
                let target = word(elf, sections[table.link].offset + symbol * SYMBOL_BYTES + 14);
                let hunk = hunks.iter().position(|&hunk| hunk == target);
                match (kind, hunk) {
                    (R_68K_32, Some(hunk)) if place.is_multiple_of(2) => {
                        let at = place as usize;
                        let offset = long(&contents, at).wrapping_sub(sections[target].address);
                        contents[at..at + 4].copy_from_slice(&offset.to_be_bytes());
                        places.entry(hunk).or_default().push(place);
                    }
                    _ if R_68K_PC.contains(&kind) && target == index => {}
                    _ if !R_68K_PC.contains(&kind) && (target == SHN_ABS || target == 0) => {}
                    _ => return Err(format!("no hunk can hold relocation {kind} at {place:#x}")),
                }
            }
        }
        let kind = if section.flags & SHF_EXECINSTR != 0 { HUNK_CODE } else { HUNK_DATA };
        put(&mut out, &[kind, longs(section)]);
        out.extend(contents);
        if !places.is_empty() {
            put(&mut out, &[HUNK_RELOC32]);
            for (hunk, places) in places {
                put(&mut out, &[places.len() as u32, hunk as u32]);
                put(&mut out, &places);
            }
            put(&mut out, &[0]);
        }
        end(&mut out);
    }
    Ok(out)
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, input, output, options @ ..] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: elf2hunk IN OUT [--symbols]".into());
    };
    Ok(fs::write(output, convert(&fs::read(input)?, options == ["--symbols"])?)?)
}
