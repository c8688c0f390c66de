//! One program in several forms: for each CPU, in each language, crunched or not.
//!
//! A CPU is named by the ending of the file or by a drawer, and a language by a drawer.

use std::cmp::Reverse;
use std::collections::HashMap;

use lorraine_amigaos::names::letters_and_digits;
use lorraine_media::tree::{self, fold};

use super::executables::split_build;

const LANGUAGES: [&str; 22] = [
    "ENGLISH",
    "DEUTSCH",
    "GERMAN",
    "FRANCAIS",
    "FRANÇAIS",
    "FRENCH",
    "ITALIANO",
    "ITALIAN",
    "ESPANOL",
    "ESPAÑOL",
    "SPANISH",
    "PORTUGUES",
    "PORTUGUÊS",
    "NEDERLANDS",
    "DUTCH",
    "DANSK",
    "NORSK",
    "SVENSKA",
    "SWEDISH",
    "SUOMI",
    "POLSKI",
    "POLISH",
];
const CRUNCHED: [&str; 4] = ["-CRUNCHED", "_CRUNCHED", "-PACKED", "_PACKED"];

/// The CPU that a drawer's name stands for. AGA counts as the CPU that comes with it.
fn cpu_of_drawer(name: &str) -> Option<u32> {
    let name = letters_and_digits(name);
    match name.trim_start_matches(['M', 'C']).trim_start_matches("68") {
        "K" | "000" => Some(68000),
        "010" => Some(68010),
        "020" => Some(68020),
        "030" => Some(68030),
        "040" => Some(68040),
        "060" => Some(68060),
        _ if name == "OCS" || name == "ECS" => Some(68000),
        _ => (name == "AGA").then_some(68020),
    }
}

/// The CPU that a program's path names.
pub fn cpu_of(path: &str) -> Option<u32> {
    split_build(path).1.or_else(|| tree::names(tree::split(path).0).find_map(cpu_of_drawer))
}

/// What the paths of all the forms of a program have in common.
fn family(path: &str) -> String {
    let path = fold(split_build(path).0);
    let (drawer, name) = tree::split(&path);
    let is_plain = |name: &&str| cpu_of_drawer(name).is_none() && !LANGUAGES.contains(name);
    let name = CRUNCHED.iter().fold(name.to_owned(), |name, mark| name.replace(mark, ""));
    // The drawer's language may be repeated in a letter or two, as in `Deutsch/Game_D`.
    let has_language = tree::names(drawer).any(|name| LANGUAGES.contains(&name));
    let short =
        name.rsplit_once(['_', '-', '.']).filter(|(_, ending)| has_language && ending.len() <= 3);
    let name = short.map_or(&*name, |(stem, _)| stem);
    tree::join(&tree::names(drawer).filter(is_plain).collect::<Vec<_>>().join("/"), name)
}

/// Of each program, the form that suits a CPU: the best build that it can run or else the least
/// demanding, in English, and not crunched.
pub fn best_for(paths: &[String], cpu: u32) -> impl Iterator<Item = &String> {
    let merit = |path: &str| {
        let (needs, folded) = (cpu_of(path).unwrap_or(68000), fold(path));
        let language =
            tree::names(&folded).find_map(|name| LANGUAGES.iter().position(|&it| it == name));
        let is_crunched = CRUNCHED.iter().any(|mark| folded.contains(mark));
        (needs <= cpu, Reverse(needs.abs_diff(cpu)), Reverse(language), !is_crunched)
    };
    let mut best: HashMap<String, &String> = HashMap::new();
    for path in paths {
        let held = best.entry(family(path)).or_insert(path);
        if merit(path) > merit(held) {
            *held = path;
        }
    }
    paths.iter().filter(move |path| best[&family(path)] == *path)
}
