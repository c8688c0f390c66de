//! The titles in a file as a library shows them: each with a name, an icon and a description.

use std::collections::HashMap;
use std::path::Path;

use lorraine_amigaos::names::{file_part, letters_and_digits};
use lorraine_amigaos::volume::Volume;
use lorraine_media::MediaError;
use lorraine_media::png::Image;
use lorraine_media::tree::{self, fold, from_latin1, printable};

use crate::error::Error;
use crate::file_names::title_of;
use crate::host::Host;
use crate::programs::{self, Candidate, icon_of, split_build, without_extension};
use crate::titles::{Collection, Content, Search};

/// So much of a list of contents is read, and so many characters of a description are kept.
const LONGEST_CONTENTS: u64 = 64 << 10;
const LONGEST_DESCRIPTION: usize = 300;

/// Something to play.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Title {
    /// As `--program` would name it, unless the file starts it unasked.
    pub program: Option<String>,
    pub name: String,
    pub description: String,
    pub icon: Option<Image>,
    pub tool_types: Vec<String>,
}

/// What a name for `--program` is known as.
pub fn name_of(program: &str) -> String {
    let name = split_build(file_part(program)).0;
    let ending = fold(&name[without_extension(name).len()..]);
    let is_packed = [".LHA", ".LZH", ".LZX", ".ZIP", ".ADF", ".ADZ", ".DMS"].contains(&&*ending);
    printable(if is_packed { without_extension(name) } else { name })
}

/// One title, or for a compilation each of its programs. There is none in a ROM.
pub fn titles_in(host: &Host, file: &Path) -> Result<Vec<Title>, Error> {
    let whole = Title { name: title_of(host, file), ..Title::default() };
    let files = match open(host, file, None)? {
        Content::Files(files) => files,
        Content::Rom => return Ok(Vec::new()),
        Content::Disks(..) | Content::List(..) => return Ok(vec![whole]),
    };
    let (shelf, mut found) = (Shelf::of(&files), files.programs(0));
    let main = files.named.as_ref().or(programs::main_one(&found).map(|it| &it.path));
    let main = main.map(|path| Title { program: None, name: whole.name, ..shelf.title(path) });
    // A CD starts its own menu unasked, and a disk of utilities its only game with an icon.
    let is_compilation = files.named.is_none() && shelf.is_compilation();
    if main.is_some() && !is_compilation {
        return Ok(Vec::from_iter(main));
    }
    if found.iter().any(|it| !it.is_helper()) {
        found.retain(|it| !it.is_helper());
    }
    let has_icon = |it: &Candidate| icon_of(&shelf.volume, split_build(&it.path).0).is_some();
    if !files.is_disk() && found.iter().any(has_icon) {
        found.retain(|it| it.is_packed || has_icon(it));
    }
    found.retain(|it| it.path != programs::STARTUP);
    let titles = Vec::from_iter(found.iter().map(|it| shelf.title(&it.path)));
    match titles.is_empty() {
        true => Ok(vec![main.ok_or_else(|| Error::media(file, &MediaError::NothingToRun))?]),
        false => Ok(titles),
    }
}

/// The programs of an [error's choices](Error::choices), with what is known of each.
pub fn choices(host: &Host, file: &Path, program: Option<&str>, names: &[String]) -> Vec<Title> {
    let content = open(host, file, program);
    let shelf =
        if let Ok(Content::Files(files)) = &content { Some(Shelf::of(files)) } else { None };
    let title = |name: &String| {
        let known = shelf.as_ref().and_then(|shelf| {
            let path = name.strip_prefix(&shelf.files.address(shelf.files, ""))?;
            Some(shelf.title(path.trim_start_matches('/')))
        });
        Title { program: Some(name.clone()), name: name_of(name), ..known.unwrap_or_default() }
    };
    names.iter().map(title).collect()
}

/// Those of the icon that a run of a file would start from.
pub fn tool_types(host: &Host, file: &Path, program: Option<&str>) -> Vec<String> {
    let Ok(Content::Files(files)) = open(host, file, program) else { return Vec::new() };
    let found = files.programs(0);
    let main = programs::main_one(&found).map(|it| &it.path);
    let path = files.wish.as_ref().or(files.named.as_ref()).or(main);
    path.map(|path| Shelf::of(&files).title(path).tool_types).unwrap_or_default()
}

fn open(host: &Host, file: &Path, program: Option<&str>) -> Result<Content, Error> {
    let quiet = host.telling(drop);
    let mut search = Search::new(&quiet, file, program);
    search.open().and_then(|content| search.settle(content, true)).map(|(content, _)| content)
}

/// Some files, and what their list of contents says of each drawer.
struct Shelf<'a> {
    files: &'a Collection,
    volume: Volume,
    contents: HashMap<String, String>,
}

impl<'a> Shelf<'a> {
    fn of(files: &'a Collection) -> Self {
        let volume = files.original();
        // The early Fish disks have `README.list49` and so on.
        let is_list =
            |name: &String| fold(name) == "CONTENTS" || fold(name).starts_with("README.LIST");
        let list =
            volume.list("").map(|it| it.name).find(is_list).and_then(|it| text(&volume, &it));
        let contents = list.map(|it| entries(&it)).unwrap_or_default();
        Self { files, volume, contents }
    }

    fn is_compilation(&self) -> bool {
        let drawers = self.volume.list("").filter(|it| it.is_drawer());
        let is_listed = |name: &str| self.contents.contains_key(&letters_and_digits(name));
        let is_cd = self.files.format == Some(lorraine_media::Format::Cd);
        drawers.filter(|it| is_listed(&it.name)).count() > 1
            || is_cd && self.files.programs(0).iter().filter(|it| !it.is_helper()).count() > 10
    }

    fn title(&self, path: &str) -> Title {
        let (stem, drawer) = (split_build(path).0, tree::split(path).0);
        let own = [path, stem].into_iter().find_map(|it| icon_of(&self.volume, it));
        let image = own.as_ref().and_then(|icon| icon.image());
        // Later tool types may be a picture in code.
        let tool_types = own.into_iter().flat_map(|icon| icon.tool_types);
        let tool_types = tool_types.take_while(|text| !text.starts_with("*** DON'T EDIT"));
        let description = printable(&self.description(path).unwrap_or_default());
        Title {
            program: Some(self.files.address(self.files, path)),
            name: name_of(path),
            description: description.trim().chars().take(LONGEST_DESCRIPTION).collect(),
            icon: image.or_else(|| icon_of(&self.volume, drawer)?.image()),
            tool_types: tool_types
                .filter(|it| !it.trim().is_empty())
                .map(|it| printable(&it))
                .collect(),
        }
    }

    /// From an Aminet readme, the list of contents, or a file's comment.
    fn description(&self, path: &str) -> Option<String> {
        let places = [without_extension(path), tree::split(path).0];
        let short = places.iter().find_map(|place| {
            let readme = text(&self.volume, &format!("{place}.readme"))?;
            readme.lines().find_map(|line| line.strip_prefix("Short:")).map(String::from)
        });
        let listed = || tree::names(path).find_map(|it| self.contents.get(&letters_and_digits(it)));
        let comments = [path, places[1]].into_iter().filter_map(|it| self.volume.find(it));
        let mut comments = comments.map(|it| it.attributes.comment);
        short.or_else(|| listed().cloned()).or_else(|| comments.find(|it| !it.is_empty()))
    }
}

fn text(volume: &Volume, path: &str) -> Option<String> {
    let file = volume.find(path).filter(|it| !it.is_drawer())?;
    Some(from_latin1(&file.read(0, file.size.min(LONGEST_CONTENTS)).ok()?))
}

/// On a Fish disk an entry begins with its drawer's name, and its further lines are indented.
fn entries(contents: &str) -> HashMap<String, String> {
    let mut entries = Vec::<(String, Vec<&str>)>::new();
    for line in contents.lines() {
        let mut words = line.split_whitespace();
        if !line.starts_with(char::is_whitespace) {
            entries.extend(words.next().map(|name| (letters_and_digits(name), Vec::new())));
        }
        entries.last_mut().into_iter().for_each(|(_, all)| all.extend(&mut words));
    }
    entries.into_iter().map(|(name, words)| (name, words.join(" "))).collect()
}
