//! The header of a WHDLoad slave: the loader that makes a floppy's game run from a hard disk.

use super::{long_at, printable};

/// The code with which a slave begins, and its mark.
const MARK: &[u8] = b"\x70\xFF\x4E\x75WHDLOADS";
const VERSION: usize = 12;
const KICKSTART_NAME: usize = 42;
const KICKSTART_CRC: usize = 48;
/// The first version that names its Kickstart.
const NAMES_KICKSTART: usize = 16;
/// In place of the CRC: the name is a table of CRCs and names, any of which will do.
const SEVERAL: usize = 0xFFFF;

/// The header and all that follows it, if a hunk file that begins with these bytes is a slave.
pub fn header(file: &[u8]) -> Option<&[u8]> {
    Some(&file[file.windows(MARK.len()).position(|bytes| bytes == MARK)?..])
}

/// The names of the Kickstart images of which a slave needs one.
pub fn kickstarts(file: &[u8]) -> Vec<String> {
    let header = header(file).unwrap_or_default();
    let word = |at| long_at(header, at).map_or(0, |long| long as usize >> 16);
    let text = |at: usize| {
        let bytes = header.get(at..).unwrap_or_default().iter().take(30);
        let name = printable(bytes.take_while(|&&byte| byte != 0).map(|&byte| char::from(byte)));
        format!("kick{name}")
    };
    match (word(KICKSTART_NAME), word(KICKSTART_CRC)) {
        (name, _) if name == 0 || word(VERSION) < NAMES_KICKSTART => Vec::new(),
        (table, SEVERAL) => {
            let entries = (table..).step_by(4).take(8).take_while(|&at| word(at) != 0);
            entries.map(|at| text(word(at + 2))).collect()
        }
        (name, _) => vec![text(name)],
    }
}
