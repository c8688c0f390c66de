//! The ELF file that a program was made from.
//!
//! GDB moves its main file in two pieces at most. A library's sections can each have a place of
//! their own, so the program passes for one.

use std::path::PathBuf;

use lorraine_hardware::Machine;
use lorraine_media::elf::ElfProgram;

pub struct Elf {
    path: PathBuf,
    /// For each section that takes memory: its hunk, and the address that that was linked at.
    sections: Vec<Option<(usize, u32)>>,
}

impl Elf {
    pub fn new(path: PathBuf, program: &ElfProgram) -> Self {
        Self { path, sections: program.section_places() }
    }

    /// GDB's list of libraries, which says how far each section has moved.
    pub(super) fn library_list(&self, machine: &Machine) -> String {
        let distance = |section: Option<(usize, u32)>| {
            let (hunk, linked_at) = section?;
            Some(u64::from(machine.hunks().get(hunk)?.start).wrapping_sub(linked_at.into()))
        };
        let distances = self.sections.iter().map(|&section| distance(section).unwrap_or(0));
        let sections: String =
            distances.map(|by| format!("<section address='{by:#x}'/>")).collect();
        let path = self.path.to_string_lossy();
        let name: String = path.chars().map(|letter| format!("&#{};", u32::from(letter))).collect();
        format!("<library-list><library name='{name}'>{sections}</library></library-list>")
    }
}
