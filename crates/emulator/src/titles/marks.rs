//! What the names of files, and the words in a program, say of the machine that it is for.

use lorraine_media::Format;

use super::collection::Collection;
use crate::programs::{STARTUP, variants, whdload};

/// Whether a name says that it is for AGA or a 68020, as collections and authors mark them.
pub fn wants_a1200(name: &str) -> bool {
    let marks = ["aga", "a1200", "a4000", "cd32", "68020"];
    // `GameAGA` is marked, but `SAGA` and `Galaga` are not.
    let has_suffix = |word: &str| {
        word.strip_suffix("AGA").is_some_and(|rest| !rest.ends_with(char::is_uppercase))
    };
    let is_mark = |word: &str| marks.iter().any(|mark| word.eq_ignore_ascii_case(mark));
    words(name).any(has_suffix) || words(name).skip(1).any(is_mark)
}

/// Whether it says NTSC, and not PAL as well.
pub fn wants_ntsc(name: &str) -> bool {
    let has = |mark: &str| words(name).any(|word| word.eq_ignore_ascii_case(mark));
    has("ntsc") && !has("pal")
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|letter: char| !letter.is_ascii_alphanumeric())
}

/// Whether one of the likeliest programs has a build for the 68020, or speaks of it or of AGA. One that
/// starts from the system and knows of the A1200 runs on it; a demo may only be mocking it.
pub fn programs_know_the_a1200(files: &Collection) -> bool {
    const LIKELIEST: usize = 4;
    const MOST_BYTES: u64 = 4 << 20;
    let volume = files.original();
    let speaks_of_it = |path: &str| {
        let bytes =
            volume.find(path).and_then(|file| file.read(0, MOST_BYTES).ok()).unwrap_or_default();
        let texts =
            bytes.split(|byte| !(b' '..=b'~').contains(byte)).filter(|text| text.len() >= 8);
        let mut words = texts.flat_map(|text| text.split(|byte| !byte.is_ascii_alphanumeric()));
        words.any(|word| [&b"AGA"[..], b"A1200", b"68020"].contains(&word))
    };
    let paths = match files.named.as_deref().or(files.wished_file()) {
        Some(path) => vec![path.to_owned()],
        None => {
            let programs = files.programs(68020).into_iter().filter(|found| !found.is_packed);
            programs.take(LIKELIEST).map(|program| program.path).collect()
        }
    };
    let is_marked = |path: &str| wants_a1200(path) || variants::cpu_of(path) >= Some(68020);
    // WHDLoad needs a 68020 for its quit key, and a CD that boots is most likely a CD32's.
    let is_slave = |path: &String| whdload::slave_of(&volume, path).is_some();
    let boots_cd =
        files.format == Some(Format::Cd) && paths.first().is_some_and(|it| it == STARTUP);
    boots_cd
        || paths.first().is_some_and(is_slave)
        || paths.iter().any(|it| is_marked(it) || speaks_of_it(it))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_are_marked_want_an_a1200() {
        for name in ["Game (1994)(AGA).adf", "game_aga.lha", "PinballAGA.adf", "Score4.68020"] {
            assert!(wants_a1200(name), "{name}");
        }
        for name in ["Galaga.adf", "SAGA.adf", "020-shrinkler.adf", "Demo 2020.adf", "Fish 020.adf"]
        {
            assert!(!wants_a1200(name), "{name}");
        }
    }

    #[test]
    fn a_disk_for_both_standards_gets_pal() {
        assert!(wants_ntsc("Quest (US)(NTSC).adf") && !wants_ntsc("Quest (PAL-NTSC).adf"));
    }
}
