//! The ELF file that a program was made from. Its sections became hunks, in order.
//!
//! GDB moves its main file in two pieces at most. A library's sections can each have a place of
//! their own, so the program passes for one.

use std::path::PathBuf;

use elf::ElfBytes;
use elf::abi::SHF_ALLOC;
use elf::endian::BigEndian;
use lorraine_hardware::Machine;

pub struct Elf {
    path: PathBuf,
    /// For each section that takes memory, the address that it was linked at, unless it is empty.
    sections: Vec<Option<u64>>,
}

impl Elf {
    pub fn new(path: PathBuf, bytes: &[u8]) -> Option<Self> {
        let headers = ElfBytes::<BigEndian>::minimal_parse(bytes).ok()?.section_headers()?;
        let loaded = headers.iter().filter(|section| section.sh_flags & u64::from(SHF_ALLOC) != 0);
        let sections = loaded.map(|section| (section.sh_size > 0).then_some(section.sh_addr));
        Some(Self { path, sections: sections.collect() })
    }

    /// GDB's list of libraries, which says how far each section has moved.
    pub(super) fn library_list(&self, machine: &Machine) -> String {
        let mut hunks = machine.hunks().iter();
        let mut distance = |linked_at: Option<u64>| {
            let linked_at = linked_at?;
            Some(u64::from(hunks.next()?.start).wrapping_sub(linked_at))
        };
        let distances = self.sections.iter().map(|&section| distance(section).unwrap_or(0));
        let sections: String =
            distances.map(|by| format!("<section address='{by:#x}'/>")).collect();
        let path = self.path.to_string_lossy();
        let name: String = path.chars().map(|letter| format!("&#{};", u32::from(letter))).collect();
        format!("<library-list><library name='{name}'>{sections}</library></library-list>")
    }
}
