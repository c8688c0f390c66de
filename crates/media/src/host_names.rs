//! Amiga names on the host, and the host's names on the Amiga.
//!
//! What some host would refuse or misread is written `%xx`, as FS-UAE does it. The spelling is the
//! same on every host, so that saves can be carried between them.

use std::collections::HashMap;
use std::ffi::OsStr;

use lorraine_storage::OWN_SUFFIX;

use crate::tree::{self, LONGEST_NAME};
use crate::uaem;

/// Ends the name of an empty file that stands for a deleted one.
pub const DELETED_SUFFIX: &str = ".deleted.lorraine";
/// Ends the name of a file's newer version, which the Amiga never closed.
pub const UNFINISHED_SUFFIX: &str = ".unfinished.lorraine";
/// Ends the name of the last version that the Amiga closed, if it did not close the file's own.
pub const CLOSED_SUFFIX: &str = ".closed.lorraine";
/// Ends the name of a hash of the user's own file, from when the Amiga replaced or deleted that.
pub const BASE_SUFFIX: &str = ".base.lorraine";

/// The file in which WinUAE and PUAE list the Amiga's names that they could not give to the host.
pub const UAE_DATABASE: &str = "_UAEFSDB.___";
/// The most that is read of one.
pub const LARGEST_DATABASE: usize = 4 << 20;

const WINDOWS_DEVICES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "COM", "LPT"];

/// Whether the Amiga is kept from seeing a host's file.
pub fn is_hidden(host: &str) -> bool {
    let host = host.to_ascii_lowercase();
    host.ends_with(OWN_SUFFIX)
        || host.ends_with(uaem::SUFFIX)
        || host.eq_ignore_ascii_case(UAE_DATABASE)
}

/// The host's name for an Amiga's file.
pub fn to_host(name: &str) -> String {
    let stem = name.split('.').next().unwrap_or_default().to_ascii_uppercase();
    let is_device = WINDOWS_DEVICES.iter().any(|&device| match device {
        "COM" | "LPT" => {
            matches!(stem.strip_prefix(device).map(str::as_bytes), Some([b'0'..=b'9']))
        }
        _ => stem == device,
    });
    uaem::escape(name, |at, c| {
        let is_last = at + c.len_utf8() == name.len();
        c.is_control()
            || "%\\*?\"<>|".contains(c)
            || is_last && (c == '.' || c == ' ' || is_hidden(name))
            || at == 0 && is_device
    })
}

/// The Amiga's name for a host's file. Two files may get the same one.
pub fn from_host(host: &OsStr) -> String {
    let text = tree::compose(&tree::from_utf8_or_latin1(host.as_encoded_bytes()));
    let plain = uaem::unescape(&text);
    tree::amiga_name(if to_host(&plain).eq_ignore_ascii_case(&text) { &plain } else { &text })
}

/// The name of the `count`th file in a folder that would have had this one.
pub fn numbered(name: &str, count: usize) -> String {
    let name: String = name.chars().take(LONGEST_NAME - 8).collect();
    format!("{name}~{count}")
}

/// The host's and the Amiga's name of each file in WinUAE's list of a folder. A record has a byte
/// that says whether it is in use, the protection bits, both names and more.
pub fn in_uae_database(bytes: &[u8]) -> HashMap<String, String> {
    const NAME: usize = 257;
    const RECORDS: [usize; 2] = [1632, 600];
    let record = RECORDS.into_iter().find(|&size| bytes.len().is_multiple_of(size));
    let name = |field: &[u8]| tree::from_latin1(tree::until_nul(&field[..NAME]));
    let records = bytes.chunks_exact(record.unwrap_or(RECORDS[1])).filter(|record| record[0] != 0);
    let pairs =
        records.map(|record| (name(&record[5 + NAME..]), tree::amiga_name(&name(&record[5..]))));
    pairs.filter(|(_, amiga)| !amiga.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_comes_back_from_the_host_and_none_is_special_there() {
        for name in [
            "Café",
            "why?",
            "100%",
            "%41",
            "end.",
            ".",
            "..",
            "a\\b",
            "aux",
            "x.uaem",
            "x.lorraine",
        ] {
            let host = to_host(name);
            assert_eq!(from_host(host.as_ref()), name);
            assert!(
                !is_hidden(&host) && !host.ends_with('.') && !host.contains(['?', '\\']),
                "{host}"
            );
        }
    }

    #[test]
    fn a_hosts_own_names_are_taken_as_they_look() {
        for (host, name) in
            [("50%ab", "50%ab"), ("why?", "why?"), ("Cafe\u{301}", "Café"), ("a:%2f", "a_%2f")]
        {
            assert_eq!(from_host(host.as_ref()), name);
        }
    }
}
