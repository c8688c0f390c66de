//! Reading the user's files, and replacing files safely.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::Error;
use super::collection::Collection;
use super::titles::{Content, Search};
use crate::hostfs::OWN_SUFFIX;
use crate::media::hunk::Executable;
use crate::media::icon::Icon;
use crate::media::{Blob, Format, SIZE_LIMIT, playlist};

/// Tells what a file holds.
pub fn open(path: &Path) -> Result<Content, Error> {
    Search::new(path, None).open()
}

/// Whether a file is a ROM.
pub fn is_rom(path: &Path) -> bool {
    matches!(open(path), Ok(Content::Rom))
}

impl Search {
    /// Begins with the user's file.
    pub fn open(&mut self) -> Result<Content, Error> {
        let path = &self.path().to_owned();
        if path.is_dir() {
            return self.among(Collection::of_folder(path)?);
        }
        let file = File::open(path).and_then(Blob::of_file);
        let file = file.map_err(|error| Error::reading(path, &error))?;
        let faulty = |error| Error::media(path, &error);
        let format = Format::of(&file).map_err(faulty)?;
        let whole = || file.whole().map_err(faulty);
        // Nothing but its name tells an icon from any other PNG.
        let is_info = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("info"));
        let is_icon = is_info && format == Format::Foreign && Icon::parse(&whole()?).is_ok();
        let format = if is_icon { Format::Icon } else { format };
        self.format = Some(format);
        match format {
            Format::Rom => return Ok(Content::Rom),
            Format::Executable => drop(Executable::parse(&whole()?).map_err(faulty)?),
            Format::Icon => drop(Icon::parse(&whole()?).map_err(faulty)?),
            Format::Foreign if file.size() <= playlist::LARGEST => {
                return listed(path, &whole()?).map_or_else(|| self.in_container(file), Ok);
            }
            _ => return self.in_container(file),
        }
        let mut files = Collection::around(path, format)?;
        files.wish = self.wish().map(Into::into);
        Ok(Content::Files(files.into()))
    }
}

/// The files that a text lists, from the folder that it is in.
fn listed(path: &Path, text: &[u8]) -> Option<Content> {
    let list = playlist::parse(text, |name| path.with_file_name("").join(name).is_file())?;
    let paths = list.files.iter().map(|(name, _)| in_any_case(path.with_file_name("").join(name)));
    let paths = paths.collect();
    Some(Content::List(list, paths))
}

/// A list that was made on Windows may spell a name in another case.
fn in_any_case(path: PathBuf) -> PathBuf {
    let folder = Path::new(".").join(path.with_file_name(""));
    let others = (!path.exists()).then(|| fs::read_dir(folder).ok()).flatten();
    let mut names = others.into_iter().flatten().flatten().map(|entry| entry.file_name());
    let name =
        names.find(|name| path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name)));
    name.map_or(path.clone(), |name| path.with_file_name(name))
}

/// A file's bytes, cut off just beyond the size that any format may have.
pub fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(SIZE_LIMIT as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| Error::reading(path, &error))?;
    Ok(bytes)
}

/// Writes a file so that, whenever the host stops, it is wholly the old one or wholly the new.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let write = || -> io::Result<()> {
        let folder = path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        // Opened as any new file is, because a temporary file would be private to its owner.
        let create = |path: &Path| File::create_new(path);
        let mut file = tempfile::Builder::new().suffix(OWN_SUFFIX).make_in(folder, create)?;
        if let Ok(old) = fs::metadata(path) {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    };
    write().map_err(|error| Error::writing(path, &error))
}

/// Replaces a folder of Lorraine's own with one that `fill` has completed.
pub(super) fn replace_folder(
    path: &Path,
    fill: impl FnOnce(&Path) -> io::Result<()>,
) -> Result<(), Error> {
    let write = || {
        let parent = path.with_file_name("");
        fs::create_dir_all(&parent)?;
        let work = tempfile::Builder::new().suffix(OWN_SUFFIX).tempdir_in(parent)?;
        let new = work.path().join("new");
        fs::create_dir(&new).and_then(|()| fill(&new))?;
        // There may be no old one. If there is, it goes with `work`.
        let _ = fs::rename(path, work.path().join("old"));
        fs::rename(new, path)
    };
    write().map_err(|error| Error::writing(path, &error))
}

/// Copies all that is in a folder, with the files' dates.
pub(super) fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let copy = to.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            copy_folder(&entry.path(), &copy)?;
        } else {
            let mut file = File::create(copy)?;
            io::copy(&mut File::open(entry.path())?, &mut file)?;
            file.set_modified(entry.metadata()?.modified()?)?;
        }
    }
    Ok(())
}
