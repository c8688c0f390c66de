//! M3U: a text that names the disks of a title, one a line, in their order.

use super::tree;

/// No list is longer than this.
pub const LARGEST: u64 = 1 << 16;
const MARK: &str = "#EXTM3U";
const ENDINGS: [&str; 8] = [".adf", ".adz", ".dms", ".gz", ".zip", ".lha", ".ipf", ".hdf"];

/// The paths in a text, if it is a list: it is marked as one, or each line ends as a disk's name
/// does or names a file that `is_there`. RetroArch's labels, after a `|`, are dropped.
pub fn parse(bytes: &[u8], is_there: impl Fn(&str) -> bool) -> Option<Vec<String>> {
    let text = tree::from_utf8_or_latin1(bytes);
    let text = text.trim_start_matches('\u{FEFF}');
    let lines = text.split(['\n', '\r']).map(str::trim);
    let paths: Vec<String> = (lines.filter(|line| !line.is_empty() && !line.starts_with('#')))
        .map(|line| line.split('|').next().unwrap_or(line).trim().replace('\\', "/"))
        .collect();
    let is_disk = |path: &String| {
        ENDINGS.iter().any(|ending| path.to_ascii_lowercase().ends_with(ending)) || is_there(path)
    };
    let is_list = text.starts_with(MARK) || paths.iter().all(is_disk);
    let is_text = !paths.iter().any(|path| path.contains(char::is_control));
    (is_list && is_text && !paths.is_empty()).then_some(paths)
}
