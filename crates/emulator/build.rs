//! Gives the crate a hash of all the core's sources as `LORRAINE_BUILD`, which its caches go by.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{fs, io};

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    // A published crate has no neighbours, and its version says what they are.
    env!("CARGO_PKG_VERSION").hash(&mut hasher);
    let sources = [
        "amigaos/src",
        "cpu/src",
        "emulator/src",
        "floppy/src",
        "guest",
        "hardware/src",
        "media/src",
    ];
    println!("cargo::rerun-if-changed=build.rs");
    for source in sources.map(|it| Path::new("..").join(it)).iter().filter(|it| it.exists()) {
        println!("cargo::rerun-if-changed={}", source.display());
        hash(source, &mut hasher)?;
    }
    println!("cargo::rustc-env=LORRAINE_BUILD={:016x}", hasher.finish());
    Ok(())
}

fn hash(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if path.is_dir() {
        let mut paths = Vec::from_iter(fs::read_dir(path)?.flatten().map(|entry| entry.path()));
        paths.sort();
        paths.iter().try_for_each(|path| hash(path, hasher))?;
    } else if path.is_file() {
        (path, fs::read(path)?).hash(hasher);
    }
    Ok(())
}
