//! What a file of the host is called: in a title, in a folder of saves, in a script.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use lorraine_media::tree::printable;

use crate::host::Host;

/// What a file is known as, in the settings and in the window.
pub fn title_of(host: &Host, file: &Path) -> String {
    let file = host.canonicalize(file).unwrap_or_else(|_| file.into());
    let name = if host.is_folder(&file) { file.file_name() } else { file.file_stem() };
    printable(&name.unwrap_or_default().to_string_lossy())
}

/// A file's name up to its first dot, in characters that every file system takes.
pub fn portable_name(file: &Path) -> String {
    const LONGEST: usize = 40;
    let name = file.file_prefix().unwrap_or_default().to_string_lossy();
    let keep = |c: char| if c.is_alphanumeric() || c == '-' { c } else { '_' };
    name.chars().take(LONGEST).map(keep).collect()
}

/// Where a file is, from the root and without links.
pub fn location(host: &Host, file: &Path) -> String {
    host.canonicalize(file).unwrap_or_else(|_| host.absolute(file)).display().to_string()
}

/// A path from a folder. It is from the root if the two have nothing else in common.
pub fn relative_to(host: &Host, path: &Path, folder: &Path) -> PathBuf {
    let [path, folder] = [path, folder].map(|path| host.absolute(&Path::new(".").join(path)));
    if let Ok(rest) = path.strip_prefix(&folder) {
        return if rest.as_os_str().is_empty() { ".".into() } else { rest.into() };
    }
    // `..` leads up from where a link leads.
    let [path, folder] = [path, folder].map(|path| host.canonicalize(&path).unwrap_or(path));
    let mut shared = folder.ancestors().filter(|it| it.parent().is_some()).enumerate();
    let relative = shared.find_map(|(steps, above)| {
        let rest = path.strip_prefix(above).ok()?;
        Some(std::iter::repeat_n(OsStr::new(".."), steps).chain(rest).collect())
    });
    relative.unwrap_or(path)
}

/// The names of all that is in the same folder as a file.
pub fn names_beside(host: &Host, file: &Path) -> impl Iterator<Item = OsString> {
    let entries = host.list(&Path::new(".").join(file.with_file_name("")));
    entries.into_iter().flatten().map(|entry| entry.name)
}
