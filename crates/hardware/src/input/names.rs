//! What scripts call the keys, and which keys type a character on the American keymap.

use super::Key;

/// Runs of keys whose codes follow one another, each with its first code.
const RUNS: &[(u8, &str)] = &[
    (0x00, "` 1 2 3 4 5 6 7 8 9 0 - = \\"),
    (0x0F, "kp0 q w e r t y u i o p [ ]"),
    (0x1D, "kp1 kp2 kp3 a s d f g h j k l ; ' intl1"),
    (0x2D, "kp4 kp5 kp6 intl2 z x c v b n m , . /"),
    (0x3C, "kp. kp7 kp8 kp9 space backspace tab enter return esc del"),
    (0x4A, "kp-"),
    (0x4C, "up down right left f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 kp( kp) kp/ kp* kpplus help"),
    (0x60, "lshift rshift capslock ctrl lalt ralt lamiga ramiga"),
];

const ALIASES: [(&str, &str); 9] = [
    ("shift", "lshift"),
    ("alt", "lalt"),
    ("amiga", "ramiga"),
    ("control", "ctrl"),
    ("escape", "esc"),
    ("delete", "del"),
    ("backslash", "\\"),
    ("quote", "'"),
    ("minus", "-"),
];

/// The signs that need Shift, and the keys that they are on.
const SHIFTED: [&str; 2] = ["~!@#$%^&*()_+|{}:\"<>?", "`1234567890-=\\[];',./"];
/// The signs that need Alt, and what their keys give without it.
const WITH_ALT: [&str; 2] = ["£ßæÆøØåÅçÇ©®°±µ¿¡«»", "lsaAoOqQcCerwzu?I90"];
/// Each key that is an accent with Alt, the letters with that accent, and the same without.
const ACCENTS: [(char, [&str; 2]); 5] = [
    ('f', ["áéíóúýÁÉÍÓÚÝ", "aeiouyAEIOUY"]),
    ('g', ["àèìòùÀÈÌÒÙ", "aeiouAEIOU"]),
    ('h', ["âêîôûÂÊÎÔÛ", "aeiouAEIOU"]),
    ('j', ["ãñõÃÑÕ", "anoANO"]),
    ('k', ["äëïöüÿÄËÏÖÜ", "aeiouyAEIOU"]),
];

const SHIFT: Key = Key(0x60);
const ALT: Key = Key(0x64);

fn counterpart([from, to]: [&str; 2], sign: char) -> Option<char> {
    from.chars().zip(to.chars()).find_map(|(from, to)| (from == sign).then_some(to))
}

impl Key {
    /// Every key with its name.
    pub fn all() -> impl Iterator<Item = (Self, &'static str)> {
        RUNS.iter().flat_map(|&(first, names)| (first..).map(Self).zip(names.split(' ')))
    }

    /// The key of a name, in any letter case, or of a code such as `0x45`.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        if let Some(hex) = name.strip_prefix("0x") {
            return u8::from_str_radix(hex, 16).ok().filter(|code| *code < 0x80).map(Self);
        }
        let name = ALIASES.iter().find(|alias| alias.0 == name).map_or(&*name, |alias| alias.1);
        Self::all().find_map(|(key, known)| (known == name).then_some(key))
    }

    /// A name that [`Self::named`] takes, and that needs no quotes.
    pub fn name(self) -> String {
        match Self::all().find(|(key, _)| *key == self) {
            Some((_, "'")) => "quote".into(),
            Some((_, name)) => name.into(),
            None => format!("0x{:02X}", self.0),
        }
    }

    /// The keys that give a character when they are held together.
    pub fn chord_for(sign: char) -> Option<Vec<Self>> {
        let with = |qualifier, sign| Some([vec![qualifier], Self::chord_for(sign)?].concat());
        let name = match sign {
            ' ' => "space",
            '\n' | '\r' => "return",
            '\t' => "tab",
            '\x08' => "backspace",
            '\x1B' => "esc",
            '\x7F' => "del",
            'A'..='Z' => return with(SHIFT, sign.to_ascii_lowercase()),
            _ if let Some(plain) = counterpart(SHIFTED, sign) => return with(SHIFT, plain),
            _ if let Some(plain) = counterpart(WITH_ALT, sign) => return with(ALT, plain),
            _ => &sign.to_string(),
        };
        Some(vec![Self::named(name)?])
    }

    /// The chords that type a character: two for a letter with an accent.
    pub fn strokes_for(sign: char) -> Option<Vec<Vec<Self>>> {
        match ACCENTS.iter().find_map(|&(key, table)| Some((key, counterpart(table, sign)?))) {
            Some((accent, letter)) => {
                Some(vec![vec![ALT, Self::chord_for(accent)?[0]], Self::chord_for(letter)?])
            }
            None => Some(vec![Self::chord_for(sign)?]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_give_the_codes_of_the_manual() {
        let names = ["0", "P", "Escape", "kp9", "up", "F10", "help", "ramiga", "quote", "/"];
        let codes = [0x0A, 0x19, 0x45, 0x3F, 0x4C, 0x59, 0x5F, 0x67, 0x2A, 0x3A];
        assert_eq!(names.map(|name| Key::named(name).unwrap().0), codes);
        assert!((0..0x80).all(|code| Key::named(&Key(code).name()) == Some(Key(code))));
    }

    #[test]
    fn all_of_ascii_and_the_accents_can_be_typed() {
        assert!((' '..='~').all(|sign| Key::strokes_for(sign).is_some()));
        assert_eq!(Key::strokes_for('É').unwrap(), [[ALT, Key(0x23)], [SHIFT, Key(0x12)]]);
        assert_eq!(Key::strokes_for('€'), None);
    }
}
