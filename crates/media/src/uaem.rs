//! The side file in which FS-UAE and Amiberry keep what a host's file system cannot.
//!
//! `Game.uaem` is one line about `Game`: `-s--rwed 1993-01-01 12:00:00.00 a comment`.

use chrono::{NaiveDateTime, Timelike};

use super::tree::{self, Attributes, Date, LONGEST_COMMENT};

/// What is added to the name of the file that it describes.
pub const SUFFIX: &str = ".uaem";
/// The most that is read of a side file.
pub const LARGEST: usize = 4096;

const FLAGS: &str = "hsparwed";
/// These bits are clear where their letter shows.
const INVERTED: u32 = 0x0F;

/// Reads a side file.
pub fn parse(bytes: &[u8]) -> Option<Attributes> {
    let text = tree::from_utf8_or_latin1(bytes);
    let (flags, rest) = text.trim_start_matches('\u{FEFF}').lines().next()?.split_once(' ')?;
    let (time, comment) = NaiveDateTime::parse_and_remainder(rest, "%Y-%m-%d %H:%M:%S%.f").ok()?;
    let comment = unescape(comment.strip_prefix(' ').unwrap_or(comment));
    (flags.len() == FLAGS.len()).then(|| Attributes {
        protection: flags.chars().fold(0, |bits, flag| bits << 1 | u32::from(flag != '-'))
            ^ INVERTED,
        date: Date::from_calendar(time),
        comment: comment.chars().take(LONGEST_COMMENT).collect(),
    })
}

/// Writes one.
pub fn format(attributes: &Attributes) -> String {
    let shown = attributes.protection ^ INVERTED;
    let flags = FLAGS.chars().zip((0..8).rev());
    let flags: String =
        flags.map(|(flag, bit)| if shown >> bit & 1 != 0 { flag } else { '-' }).collect();
    let time = attributes.date.calendar();
    let hundredths = time.nanosecond() / 10_000_000;
    let comment = escape(&attributes.comment, |_, c| c == '%' || c.is_control());
    format!(
        "{flags} {} {}.{hundredths:02} {comment}\n",
        time.date(),
        time.time().with_nanosecond(0).unwrap_or_default()
    )
}

/// Writes `%xx` for the Latin-1 characters that `is_special` picks, given each with its offset.
pub fn escape(text: &str, is_special: impl Fn(usize, char) -> bool) -> String {
    let spell =
        |(at, c)| if is_special(at, c) { format!("%{:02x}", c as u32) } else { c.to_string() };
    text.char_indices().map(spell).collect()
}

/// Reads `%xx` as a character.
pub fn unescape(text: &str) -> String {
    let mut parts = text.split('%');
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
            Some(byte) => plain.extend([byte.into()].into_iter().chain(part[2..].chars())),
            None => plain.extend(["%", part]),
        }
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_side_file_is_read_and_written_alike() {
        let line = "-s--r-e- 1978-01-03 00:01:02.50 100%25 café%0a\n";
        let attributes = parse(line.as_bytes()).unwrap();
        assert_eq!(attributes.protection, 0x45);
        assert_eq!(attributes.date.stamp(), [2, 1, 125]);
        assert_eq!(attributes.comment, "100% café\n");
        assert_eq!(format(&attributes), line);
    }
}
