//! `lorraine elf2hunk`.

use std::path::Path;

use lorraine_emulator::{Error, Host};
use lorraine_media::elf::{self, ElfProgram};
use lorraine_media::hunk;

use super::status::Status;

pub fn convert(host: &Host, from: &Path, to: &Path) -> Result<Status, Error> {
    let bytes = host.read_input(from)?;
    if !elf::has_header(&bytes) {
        let remedy = "Give the output of a linker such as m68k-linux-gnu-ld.";
        return Err(Error::about(from, "this is not an ELF file for the 68000", remedy));
    }
    let program = ElfProgram::parse(&bytes).and_then(ElfProgram::for_loading);
    let program = program.map_err(|error| Error::media(from, &error))?;
    if host.read_at_most(to, 4).is_ok_and(|old| !old.is_empty() && !hunk::has_header(&old)) {
        let cause = "this file would be overwritten, and it is no executable";
        return Err(Error::about(to, cause, "Name another file, or delete this one."));
    }
    host.replace_file(to, &program.to_hunks()).map(|()| Status::Done)
}
