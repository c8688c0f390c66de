//! Which program the saves in a drawer belong to.
//!
//! A drawer that is named after one of its programs is that program's, so its editor and its setup
//! program write to the same saves. In any other, such as Downloads, each program has its own.

use super::note::program_key;
use crate::launch::choice::choose;
use crate::launch::collection::Collection;
use crate::launch::job::executable_of;
use crate::launch::programs::{is_program, plain, split_build};

/// So many files at the top of a drawer are looked at.
const MOST_ENTRIES: usize = 5000;
/// All builds of a program have the same saves, so any CPU will do.
const CPU: u32 = 68000;

impl Collection {
    /// That program's path, and whether the drawer is its own.
    pub(in crate::launch) fn owner_of_saves(&self) -> Option<(String, bool)> {
        let volume = self.original();
        let programs = volume.list("").take(MOST_ENTRIES).filter(is_program);
        let programs: Vec<String> = programs.map(|file| file.name).collect();
        if let Some(namesake) = programs.iter().find(|name| is_named_after(&self.title, name)) {
            return Some((namesake.clone(), true));
        }
        let started = executable_of(&volume, choose(self, &volume, CPU).ok()?, CPU);
        let is_alone = programs.iter().all(|other| program_key(other) == program_key(&started));
        Some((started, is_alone && !programs.is_empty()))
    }
}

/// Whether a drawer's name is a program's, perhaps with a version.
fn is_named_after(drawer: &str, program: &str) -> bool {
    let is_version =
        |rest: &str| rest.trim_start_matches('V').chars().all(|sign| sign.is_ascii_digit());
    let program = plain(split_build(program).0);
    !program.is_empty() && plain(drawer).strip_prefix(&program).is_some_and(is_version)
}
