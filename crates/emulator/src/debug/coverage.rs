//! How often each line of the program has run, in the format of lcov's tracefiles.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use lorraine_hardware::Machine;

use super::symbols::Symbols;

/// For each hunk, how often the instruction at each of its words has run.
#[derive(Default)]
pub struct Coverage(Vec<Vec<u32>>);

/// One source file's counts.
#[derive(Default)]
struct Record<'a> {
    lines: BTreeMap<u32, u32>,
    /// By name: the line, and the count.
    functions: BTreeMap<&'a str, (u32, u32)>,
}

impl Coverage {
    /// Counts the CPU's last step.
    pub(super) fn count(&mut self, machine: &Machine) {
        let (Some(pc), hunks) = (machine.last_step().instruction, machine.hunks()) else { return };
        let Some(hunk) = hunks.iter().position(|hunk| hunk.contains(&pc)) else { return };
        let word = (pc - hunks[hunk].start) as usize / 2;
        self.0.resize(self.0.len().max(hunk + 1), Vec::new());
        let counts = &mut self.0[hunk];
        counts.resize(counts.len().max(word + 1), 0);
        counts[word] = counts[word].saturating_add(1);
    }

    fn at(&self, hunk: usize, offset: u32) -> u32 {
        self.0.get(hunk).and_then(|counts| counts.get(offset as usize / 2)).copied().unwrap_or(0)
    }

    /// A line that is in several places has the highest of their counts.
    pub fn lcov(&self, symbols: &Symbols) -> String {
        let (info, mut records) = (symbols.program(), BTreeMap::<String, Record>::new());
        for row in info.lines.iter().filter(|row| row.line != 0) {
            let (file, folder) = &info.files[row.file];
            // A compiler that ran under `exec` knew the current folder by this name.
            let file = file.strip_prefix("Here:").unwrap_or(file);
            let record = records.entry(Path::new(folder).join(file).display().to_string());
            let (record, count) = (record.or_default(), self.at(row.hunk, row.offset));
            record.lines.entry(row.line).and_modify(|old| *old = count.max(*old)).or_insert(count);
            let symbol = symbols.place_in(row.hunk, row.offset).symbol;
            if let Some(symbol) = symbol.filter(|symbol| symbol.offset == row.offset) {
                record.functions.entry(&symbol.name).or_insert((row.line, count));
            }
        }
        let mut text = String::new();
        for (path, Record { lines, functions }) in records {
            let _ = writeln!(text, "SF:{path}");
            text.extend(functions.iter().map(|(name, (line, _))| format!("FN:{line},{name}\n")));
            text.extend(
                functions.iter().map(|(name, (_, count))| format!("FNDA:{count},{name}\n")),
            );
            let called = functions.values().filter(|(_, count)| *count > 0).count();
            let _ = writeln!(text, "FNF:{}\nFNH:{called}", functions.len());
            text.extend(lines.iter().map(|(line, count)| format!("DA:{line},{count}\n")));
            let hit = lines.values().filter(|count| **count > 0).count();
            let _ = writeln!(text, "LF:{}\nLH:{hit}\nend_of_record", lines.len());
        }
        text
    }
}
