//! Gives the library a hash of its sources as `LORRAINE_BUILD`, which the boot cache goes by.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{fs, io};

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    for source in ["Cargo.toml", "src"] {
        println!("cargo::rerun-if-changed={source}");
        hash(Path::new(source), &mut hasher)?;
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
