//! What a program says of its own source: symbols, and the lines that its code came from.

use std::collections::HashMap;

use gimli::{AttributeValue, BigEndian, Dwarf, EndianSlice, LineProgramHeader, UnitRef};

use super::fields::long_at;
use super::tree::{from_latin1, printable, until_nul};

/// A name for a place in a segment.
#[derive(Clone, Debug)]
pub struct Symbol {
    pub hunk: usize,
    pub offset: u32,
    pub name: String,
}

/// The code from a place up to the next row's is that of a line.
#[derive(Clone, Copy, Debug)]
pub struct LineRow {
    pub hunk: usize,
    pub offset: u32,
    /// An index of [`DebugInfo::files`].
    pub file: usize,
    /// 0 for code that has no line.
    pub line: u32,
}

#[derive(Clone, Debug, Default)]
pub struct DebugInfo {
    pub symbols: Vec<Symbol>,
    /// Each source's path as the compiler was given it, and the folder that it ran in.
    pub files: Vec<(String, String)>,
    pub lines: Vec<LineRow>,
}

impl DebugInfo {
    /// Adds a `HUNK_DEBUG`, if it is in the `LINE` format of SAS/C, vasm and vbcc.
    pub(crate) fn add_line_hunk(&mut self, hunk: usize, data: &[u8]) {
        let Some(([_, _, _, _, b'L', b'I', b'N', b'E', ..], rest)) = data.split_first_chunk::<12>()
        else {
            return;
        };
        let long = |bytes, at| long_at(bytes, at).unwrap_or(0);
        let length = (long(data, 8) as usize).saturating_mul(4);
        let Some((name, rows)) = rest.split_at_checked(length) else { return };
        let (base, file) = (long(data, 0), self.files.len());
        self.files.push((printable(&from_latin1(until_nul(name))), String::new()));
        self.lines.extend(rows.chunks_exact(8).map(|row| {
            let (line, offset) = (long(row, 0) & 0xFF_FFFF, base.wrapping_add(long(row, 4)));
            LineRow { hunk, offset, file, line }
        }));
    }

    /// Adds DWARF's lines, as far as they can be read. `section` gives one's bytes by its name, and
    /// `locate` the hunk and the offset of an address.
    pub(crate) fn add_dwarf<'a>(
        &mut self,
        section: impl Fn(&str) -> &'a [u8],
        locate: impl Fn(u64) -> Option<(usize, u32)>,
    ) -> gimli::Result<()> {
        let load = |id: gimli::SectionId| Ok(EndianSlice::new(section(id.name()), BigEndian));
        let dwarf = Dwarf::load::<_, gimli::Error>(load)?;
        let (mut headers, mut budget) = (dwarf.units(), section(".debug_line").len());
        while let Some(header) = headers.next()? {
            let unit = dwarf.unit(header)?;
            let unit = unit.unit_ref(&dwarf);
            let Some(program) = unit.line_program.clone() else { continue };
            // Units that all share one program must not take for ever.
            let Some(left) = budget.checked_sub(program.header().unit_length()) else { break };
            budget = left;
            let (mut sequences, mut rows) = (program.rows(), Vec::new());
            while let Some((_, row)) = sequences.next_row()? {
                let line = row.line().filter(|_| !row.end_sequence()).map_or(0, |it| it.get());
                rows.push((row.address(), row.file_index(), line));
            }
            let mut files = HashMap::new();
            for index in 0..=sequences.header().file_names().len() as u64 {
                if let Some(path) = path_of(unit, sequences.header(), index)? {
                    files.insert(index, self.files.len());
                    self.files.push((path, unit.comp_dir.map(text).unwrap_or_default()));
                }
            }
            let is_header =
                |index| files.get(&index).is_some_and(|&it| self.files[it].0.ends_with(".h"));
            rows.sort_by_key(|row| row.0);
            blame_callers(unit, &mut rows, is_header)?;
            self.lines.extend(rows.into_iter().filter_map(|(address, file, line)| {
                // A sequence ends after its last byte, and so perhaps outside its section.
                let past = u32::from(line == 0);
                let (hunk, offset) = locate(address.wrapping_sub(past.into()))?;
                Some(LineRow {
                    hunk,
                    offset: offset + past,
                    file: *files.get(&file)?,
                    line: line as u32,
                })
            }));
        }
        Ok(())
    }
}

type Bytes<'a> = EndianSlice<'a, BigEndian>;

fn text(bytes: Bytes) -> String {
    printable(&String::from_utf8_lossy(&bytes[..bytes.len().min(4096)]))
}

fn path_of<'a>(
    unit: UnitRef<Bytes<'a>>,
    header: &LineProgramHeader<Bytes<'a>>,
    index: u64,
) -> gimli::Result<Option<String>> {
    let Some(entry) = header.file(index) else { return Ok(None) };
    let name = text(unit.attr_string(entry.path_name())?);
    Ok(Some(match entry.directory(header) {
        Some(folder) if entry.directory_index() != 0 && !name.starts_with('/') => {
            format!("{}/{name}", text(unit.attr_string(folder)?))
        }
        _ => name,
    }))
}

/// Gives the code that was inlined from a header the line of its call. Every call of the system is
/// such code. The rows are addresses in their order, with their files and lines.
fn blame_callers(
    unit: UnitRef<Bytes>,
    rows: &mut [(u64, u64, u64)],
    is_header: impl Fn(u64) -> bool,
) -> gimli::Result<()> {
    let inlined = Vec::from_iter(rows.iter().map(|row| row.2 != 0 && is_header(row.1)));
    let (mut entries, mut budget) = (unit.entries(), 0..64 * rows.len());
    // An inner call comes after the outer ones, and so wins.
    while let Some((_, entry)) = entries.next_dfs()? {
        let (Some(AttributeValue::FileIndex(file)), Some(line)) = (
            entry.attr_value(gimli::DW_AT_call_file)?,
            entry.attr_value(gimli::DW_AT_call_line)?.and_then(|line| line.udata_value()),
        ) else {
            continue;
        };
        let mut ranges = unit.die_ranges(entry)?;
        while let Some(range) =
            ranges.next()?.filter(|_| !is_header(file) && budget.next().is_some())
        {
            let [first, end] =
                [range.begin, range.end].map(|at| rows.partition_point(|row| row.0 < at));
            for (index, _) in (first..end).zip(&mut budget).filter(|(index, _)| inlined[*index]) {
                rows[index] = (rows[index].0, file, line);
            }
        }
    }
    Ok(())
}
