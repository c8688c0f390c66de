//! Makes a Rust constant of each `#define` in `sdk/host_interface.h`.

use std::path::PathBuf;
use std::{env, fs, io};

const HEADER: &str = "sdk/host_interface.h";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={HEADER}");
    let constant = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["#define", name, number, ..] => Some(format!("pub const {name}: u32 = {number};\n")),
        _ => None,
    };
    let constants: String = fs::read_to_string(HEADER)?.lines().filter_map(constant).collect();
    let folder = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(folder.join("host_interface.rs"), constants)
}
