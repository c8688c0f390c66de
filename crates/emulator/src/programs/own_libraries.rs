//! A program's own copy of a library comes before the kit's, unless the CPU cannot run it.

use lorraine_amigaos::volume::Volume;
use lorraine_cpu::{Model, disassemble};
use lorraine_guest::kit;

/// No library that the kit has a match for is larger.
const LARGEST: u64 = 1 << 20;
const RTS: u16 = 0x4E75;
/// One routine may be there for a later CPU that the library has tested for.
const ROUTINES: usize = 2;

/// Shows the kit's libraries in place of those on the system volume that need a 68020.
pub fn pass_over_for_68000(system: &mut Volume) {
    for (paths, bytes) in kit::FILES.iter().filter(|(paths, _)| paths[0].starts_with("Libs/")) {
        let own = system.find(paths[0]).and_then(|file| file.read(0, LARGEST).ok());
        if own.is_some_and(|own| own != *bytes && needs_68020(&own)) {
            system.stand_in(paths[0], bytes);
        }
    }
}

/// Code is what lies between two `RTS` and disassembles from the one to the other.
fn needs_68020(file: &[u8]) -> bool {
    let words: Vec<u16> = file.as_chunks().0.iter().map(|word| u16::from_be_bytes(*word)).collect();
    let suspects = words.split(|word| *word == RTS).filter(|part| part.windows(2).any(is_of_68020));
    suspects.filter(|part| is_code_for_68020(part)).take(ROUTINES).count() == ROUTINES
}

/// What compilers make for it: `EXTB`, long products and quotients, and bit fields.
fn is_of_68020(words: &[u16]) -> bool {
    match *words {
        [0x49C0..=0x49C7, ..] => true,
        [0x4C00..=0x4C7F, extension, ..] => extension & 0x83F8 == 0,
        [opcode, extension, ..] => opcode & 0xF8C0 == 0xE8C0 && extension & 0x8000 == 0,
        _ => false,
    }
}

fn is_code_for_68020(words: &[u16]) -> bool {
    let (mut at, mut has_one) = (0, false);
    while at < words.len() {
        let peek = |address: u32| words.get(address as usize / 2).copied().unwrap_or(RTS);
        let instruction = disassemble(Model::M68020, 2 * at as u32, peek);
        if instruction.text.starts_with("dc.w") {
            return false;
        }
        has_one |= is_of_68020(&words[at..]);
        at += instruction.length as usize / 2;
    }
    has_one && at == words.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_build_for_the_68020_is_told_from_builds_for_the_68000() {
        assert!(needs_68020(include_bytes!(
            "../../../../test-programs/fourfold/Fourfold/Fourfold.68020"
        )));
        assert!(!needs_68020(include_bytes!(
            "../../../../test-programs/fourfold/Fourfold/Fourfold.68000"
        )));
        assert!(!kit::FILES.iter().any(|(_, bytes)| needs_68020(bytes)));
    }
}
