//! Opening containers: a floppy, the volumes of an archive or an image, and a set of disks.

use super::adf::Adf;
use super::archive::{gzip, lha, lzx, zip};
use super::hard_disk::{self, Partition};
use super::tree::{self, Tree, fold};
use super::{Blob, Budget, Format, MediaError, dms, iso, playlist};

/// The most disks that one title has. An archive with more is a collection of titles.
pub const LARGEST_SET: usize = 36;

/// A disk that a file holds.
#[derive(Debug)]
pub struct NamedDisk {
    /// Its name in an archive, if it came from one.
    pub entry: Option<String>,
    /// Its sectors.
    pub adf: Adf,
}

/// A file and its format, out of any gzip that it is in.
pub fn unwrapped(mut file: Blob, budget: &mut Budget) -> Result<(Format, Blob), MediaError> {
    loop {
        match Format::of(&file)? {
            Format::Gzip => file = budget.enter().and_then(|()| gzip::unpack(&file, budget))?,
            format => return Ok((format, file)),
        }
    }
}

/// The disk in a file, or why there is none.
pub fn floppy(format: Format, file: &Blob) -> Result<Adf, MediaError> {
    match format {
        Format::Adf | Format::ExtendedAdf => Adf::of_image(file.whole()?),
        Format::Dms => dms::unpack(&file.whole()?),
        Format::Unsupported(format) => Err(MediaError::Unsupported(format)),
        Format::Foreign if file.size() == 0 => Err(MediaError::Empty),
        Format::Foreign => Err(MediaError::Foreign),
        Format::Rom => Err(MediaError::RomForDisk),
        _ => Err(MediaError::NoDisk),
    }
}

/// The volumes in an archive, on a CD or on a hard disk: at least one, and the main one first.
pub fn volumes(
    format: Format,
    file: &Blob,
    budget: &mut Budget,
) -> Result<Vec<Partition>, MediaError> {
    budget.enter()?;
    let (device, tree) = match format {
        Format::HardDisk => return hard_disk::partitions(file, budget),
        Format::Cd => (Some("CD0".into()), iso::files(file, budget)?),
        Format::Lha => (None, lha::list(file, budget)?),
        Format::Lzx => (None, lzx::list(file, budget)?),
        _ => (None, zip::list(file, budget)?),
    };
    Ok(vec![Partition { number: None, device, tree }])
}

/// The disks among an archive's files and in the archives there, if they are few enough to be one
/// title's. They are in the order of a list among the files, or else in the natural order of their
/// names: 2 before 10.
pub fn disk_set(tree: &Tree, budget: &Budget) -> Result<Option<Vec<NamedDisk>>, MediaError> {
    let mut disks = Vec::new();
    let is_set = gather(tree, &mut budget.clone(), &mut disks)?;
    Ok((is_set && !disks.is_empty()).then_some(disks))
}

/// Gives `false` as soon as there prove to be too many.
fn gather(
    tree: &Tree,
    budget: &mut Budget,
    disks: &mut Vec<NamedDisk>,
) -> Result<bool, MediaError> {
    let (mut packed, mut texts) = (Vec::new(), Vec::new());
    for (path, data) in tree.files() {
        match Format::of(data).map_err(|error| error.inside(&path))? {
            Format::Foreign if data.size() <= playlist::LARGEST => texts.push(data),
            format if format.is_floppy() || format.is_archive() || format == Format::Gzip => {
                packed.push((path, data));
            }
            _ => {}
        }
        if packed.len() > LARGEST_SET {
            return Ok(false);
        }
    }
    packed.sort_by(|a, b| natord::compare_ignore_case(&a.0, &b.0));
    if packed.len() > 1 {
        follow_list(&mut packed, &texts);
    }
    let nesting = budget.nesting;
    for (path, data) in packed {
        budget.nesting = nesting;
        // A set with a broken disk would only fail later, in the middle of a game.
        if !gather_from(&path, data, budget, disks).map_err(|error| error.inside(&path))? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn gather_from(
    path: &str,
    file: &Blob,
    budget: &mut Budget,
    disks: &mut Vec<NamedDisk>,
) -> Result<bool, MediaError> {
    let (format, file) = unwrapped(file.clone(), budget)?;
    if format.is_floppy() {
        disks.push(NamedDisk { entry: Some(path.into()), adf: floppy(format, &file)? });
    } else if format.is_archive() {
        return gather(&volumes(format, &file, budget)?[0].tree, budget, disks);
    }
    Ok(disks.len() <= LARGEST_SET)
}

/// Puts files in the order of the first text that lists several of them and nothing else.
fn follow_list(files: &mut [(String, &Blob)], texts: &[&Blob]) {
    let name = |path: &str| fold(tree::split(path).1);
    let is_there = |listed: &str| files.iter().any(|(path, _)| name(path) == name(listed));
    let list = (texts.iter().filter_map(|text| text.head(playlist::LARGEST as usize).ok()))
        .filter_map(|text| playlist::parse(&text, is_there))
        .find(|list| list.len() > 1 && list.iter().all(|listed| is_there(listed)));
    if let Some(list) = list {
        let place = |path: &str| list.iter().position(|listed| name(listed) == name(path));
        files.sort_by_cached_key(|(path, _)| place(path).unwrap_or(list.len()));
    }
}

/// The contents of those files in a ZIP archive that have one size.
pub fn zip_entries(bytes: &[u8], size: usize) -> Result<Vec<Vec<u8>>, MediaError> {
    let tree = zip::list(&bytes.into(), &mut Budget::default())?;
    let files = tree.files().into_iter().filter(|(_, data)| data.size() == size as u64);
    files.take(LARGEST_SET).map(|(_, data)| data.whole()).collect()
}
