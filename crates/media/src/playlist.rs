//! Texts that name the media of a title: M3U, a CUE sheet, and the manifest of an RP9 package.

use super::tree;

/// No list is longer than this.
pub const LARGEST: u64 = 1 << 16;
const MARK: &str = "#EXTM3U";
const SAVE_DISK: &str = "#SAVEDISK:";
const ENDINGS: [&str; 11] =
    [".adf", ".adz", ".dms", ".gz", ".zip", ".lha", ".7z", ".ipf", ".scp", ".hfe", ".hdf"];

/// What a list names.
#[derive(Debug, Default)]
pub struct Playlist {
    /// What `lorraine info` calls it.
    pub format: &'static str,
    /// The paths in their order, each with the entry that is meant if it is an archive's.
    pub files: Vec<(String, Option<String>)>,
    /// The names of the blank disks that follow them.
    pub save_disks: Vec<String>,
    /// The model of Amiga, and the television standard, in the package's own words.
    pub machine: String,
}

/// The list in a text, if it is one.
pub fn parse(bytes: &[u8], is_there: impl Fn(&str) -> bool) -> Option<Playlist> {
    let text = tree::from_utf8_or_latin1(bytes);
    let text = text.trim_start_matches('\u{FEFF}');
    let list = manifest(text).or_else(|| cue_sheet(text)).or_else(|| m3u(text, is_there))?;
    let is_text = !list.files.iter().any(|(path, _)| path.contains(char::is_control));
    (is_text && !list.files.is_empty()).then_some(list)
}

fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty())
}

/// It is marked as one, or each line ends as a disk's name does or names a file that `is_there`.
/// RetroArch's labels, after a `|`, are dropped.
fn m3u(text: &str, is_there: impl Fn(&str) -> bool) -> Option<Playlist> {
    let is_disk = |path: &str| {
        ENDINGS.iter().any(|ending| path.to_ascii_lowercase().ends_with(ending)) || is_there(path)
    };
    let file = |line: &str| {
        let path = line.split('|').next().unwrap_or(line).trim().replace('\\', "/");
        let mut parts = path.match_indices('#').map(|(at, _)| (&path[..at], &path[at + 1..]));
        match parts.find(|(archive, _)| is_disk(archive)).filter(|_| !is_there(&path)) {
            Some((archive, entry)) => (archive.to_owned(), Some(entry.to_owned())),
            None => (path, None),
        }
    };
    let files: Vec<_> = lines(text).filter(|line| !line.starts_with('#')).map(file).collect();
    let save_disks = lines(text).filter_map(|line| line.strip_prefix(SAVE_DISK));
    let save_disks = save_disks.map(|name| name.trim().into()).collect();
    (text.starts_with(MARK) || files.iter().all(|(path, _)| is_disk(path))).then(|| Playlist {
        format: "M3U",
        files,
        save_disks,
        machine: String::new(),
    })
}

/// The file with a CD's first track of data.
fn cue_sheet(text: &str) -> Option<Playlist> {
    let is_data = |line: &str| line.starts_with("TRACK ") && line.contains(" MODE");
    let before = lines(text).take(lines(text).position(is_data)?);
    let (name, _kind) =
        before.filter_map(|line| line.strip_prefix("FILE ")).last()?.rsplit_once(' ')?;
    // The rest of a path is that on the computer that made it.
    let name = name.trim().trim_matches('"').rsplit(['/', '\\']).next()?;
    Some(Playlist { format: "CUE sheet", files: vec![(name.into(), None)], ..Playlist::default() })
}

fn manifest(text: &str) -> Option<Playlist> {
    // The parser calls itself for each level, and no manifest has so many elements.
    const MOST_ELEMENTS: usize = 1000;
    let text = Some(text).filter(|text| text.matches('<').count() < MOST_ELEMENTS)?;
    let document = roxmltree::Document::parse(text).ok()?;
    let root = Some(document.root_element()).filter(|root| root.has_tag_name("rp9"))?;
    let named = |name| root.descendants().filter(move |node| node.has_tag_name(name));
    let mut floppies: Vec<_> = named("floppy").collect();
    floppies.sort_by_key(|node| node.attribute("priority").and_then(|it| it.parse::<u32>().ok()));
    let files = floppies.iter().filter_map(|node| Some((node.text()?.trim().into(), None)));
    let words = named("system").chain(named("video")).filter_map(|node| node.text());
    let machine = words.map(|word| format!("({})", word.replace('-', ""))).collect();
    Some(Playlist { format: "RP9", files: files.collect(), save_disks: Vec::new(), machine })
}
