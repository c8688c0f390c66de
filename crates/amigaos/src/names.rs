//! The names of files and volumes.

use lorraine_media::tree::{self, fold};

/// The longest name of a volume.
pub const LONGEST_VOLUME_NAME: usize = 30;

/// Names that the system has given to something else.
const RESERVED: [&str; 35] = [
    "SYS", "SYSTEM", "HOST", "C", "S", "L", "T", "LIBS", "DEVS", "FONTS", "ENV", "ENVARC", "CLIPS",
    "PROGDIR", "CONSOLE", "RAM", "RAM DISK", "CON", "RAW", "NIL", "PRT", "SER", "PAR", "PIPE",
    "SPEAK", "DF0", "DF1", "DF2", "DF3", "IN", "OUT", "ERR", "STDIN", "STDOUT", "STDERR",
];

/// Whether a volume can have a name.
pub fn is_volume_name(name: &str) -> bool {
    (1..=LONGEST_VOLUME_NAME).contains(&name.chars().count())
        && tree::amiga_name(name) == name
        && !RESERVED.contains(&fold(name).as_str())
}

/// The last name of an AmigaDOS path.
pub fn file_part(path: &str) -> &str {
    path.rsplit(['/', ':']).next().unwrap_or(path)
}

/// A name with only its letters and digits, folded.
pub fn letters_and_digits(name: &str) -> String {
    fold(name).chars().filter(|c| c.is_alphanumeric()).collect()
}

/// Whether one of two names begins with the other, by more than chance.
pub fn are_alike(a: &str, b: &str) -> bool {
    let (a, b) = (letters_and_digits(a), letters_and_digits(b));
    a.len().min(b.len()) >= 3 && (a.starts_with(&b) || b.starts_with(&a))
}
