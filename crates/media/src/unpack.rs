//! Opening containers: a floppy, the volumes of an archive or an image, and a set of disks.

use std::collections::HashSet;

use super::adf::Adf;
use super::archive::{self, gzip, lha, lzx, sevenz, zip};
use super::disk_names::{self, DiskName};
use super::hard_disk::{self, Volumes};
use super::playlist::Playlist;
use super::recordings::{hfe, ipf, scp};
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
    /// The disks of a file that have the same text here share a folder of saves.
    pub saved_with: String,
}

impl NamedDisk {
    pub fn new(entry: Option<String>, adf: Adf) -> Self {
        Self { entry, adf, saved_with: String::new() }
    }
}

/// The disks that a file holds.
#[derive(Debug, Default)]
pub struct DiskSet {
    /// All of them, with every dump. Their saves go by this order.
    pub disks: Vec<NamedDisk>,
    /// The places of those that are played, in the order of the swap list.
    pub order: Vec<usize>,
    /// What an RP9's manifest says of the machine.
    pub machine: String,
}

impl DiskSet {
    /// Disks in the order of their names, with the one that was named first.
    pub fn new(disks: Vec<NamedDisk>, named: Option<usize>) -> Self {
        let name = |disk: &NamedDisk| DiskName::of(disk.entry.as_deref().unwrap_or_default());
        let mut order = disk_names::order(&disks.iter().map(name).collect::<Vec<_>>(), named);
        // A disk of data does not go into the drive that boots.
        let boots = order.iter().position(|&at| disks[at].adf.is_bootable());
        boots.into_iter().for_each(|boots| order[..=boots].rotate_right(1));
        Self { disks, order, machine: String::new() }
    }

    /// Those that are played.
    pub fn in_order(&self) -> impl Iterator<Item = &NamedDisk> {
        self.order.iter().map(|&at| &self.disks[at])
    }

    /// Takes out the first of those.
    pub fn remove_first(&mut self) {
        let first = self.order.remove(0);
        self.disks.remove(first);
        self.order.iter_mut().filter(|at| **at > first).for_each(|at| *at -= 1);
    }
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
        Format::Hfe => hfe::read(&file.whole()?).map(Adf::of_tracks),
        Format::Scp => scp::read(file).map(Adf::of_tracks),
        Format::Ipf => Ok(match ipf::read(&file.whole()?)? {
            (disk, false) => Adf::of_tracks(disk),
            (disk, true) => Adf::of_tracks(disk).with_warning(
                "the disk has weak bits or bits of uneven width, which Lorraine reads as ordinary \
                 ones; its copy protection may notice"
                    .into(),
            ),
        }),
        Format::Unsupported(format) => Err(MediaError::Unsupported(format)),
        Format::Foreign if file.size() == 0 => Err(MediaError::Empty),
        Format::Foreign => Err(MediaError::Foreign),
        Format::Rom => Err(MediaError::RomForDisk),
        _ => Err(MediaError::NoDisk),
    }
}

/// The volumes in an archive, on a CD or on a hard disk.
pub fn volumes(format: Format, file: &Blob, budget: &mut Budget) -> Result<Volumes, MediaError> {
    budget.enter()?;
    let (device, mut tree) = match format {
        Format::HardDisk => return hard_disk::partitions(file, budget),
        Format::Cd => (Some("CD0"), iso::files(file, budget)?),
        Format::Lha => (None, lha::list(file, budget)?),
        Format::Lzx => (None, lzx::list(file, budget)?),
        Format::SevenZip => (None, sevenz::list(file, budget)?),
        _ => (None, zip::list(file, budget)?),
    };
    if format.is_archive() {
        archive::restore_names(&mut tree)?;
    }
    Ok(Volumes::single(device, tree))
}

/// The disks among an archive's files and in the archives there, if they are few enough to be one
/// title's. They are played in the order of a list among the files, or else of their names.
pub fn disk_set(tree: &Tree, budget: &Budget) -> Result<Option<DiskSet>, MediaError> {
    let mut disks = Vec::new();
    if !gather(tree, &mut budget.clone(), &mut disks)? || disks.is_empty() {
        return Ok(None);
    }
    let paths: Vec<&str> = disks.iter().filter_map(|disk| disk.entry.as_deref()).collect();
    let Some((list, mut order)) = list_of(&paths, tree) else {
        return Ok(Some(DiskSet::new(disks, None)));
    };
    order.extend((0..disks.len()).filter(|at| !order.contains(at)).collect::<Vec<_>>());
    Ok(Some(DiskSet { disks, order, machine: list.machine }))
}

/// Gives `false` as soon as there prove to be too many.
fn gather(
    tree: &Tree,
    budget: &mut Budget,
    disks: &mut Vec<NamedDisk>,
) -> Result<bool, MediaError> {
    let mut packed = Vec::new();
    for (path, data) in tree.files() {
        match Format::of(data).map_err(|error| error.inside(&path))? {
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
    let paths: Vec<&str> = packed.iter().map(|(path, _)| &**path).collect();
    if paths.len() > 1
        && let Some((_, order)) = list_of(&paths, tree).filter(|(list, _)| list.format == "M3U")
    {
        let place = |at: usize| order.iter().position(|&it| it == at).unwrap_or(order.len());
        let mut numbered: Vec<_> = packed.into_iter().enumerate().collect();
        numbered.sort_by_key(|(at, _)| place(*at));
        packed = numbered.into_iter().map(|(_, file)| file).collect();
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
        disks.push(NamedDisk::new(Some(path.into()), floppy(format, &file)?));
    } else if format.is_archive() {
        return gather(&volumes(format, &file, budget)?.partitions[0].tree, budget, disks);
    }
    Ok(disks.len() <= LARGEST_SET)
}

/// The first text in a tree that lists some of these paths and nothing else, and their places.
fn list_of(paths: &[&str], tree: &Tree) -> Option<(Playlist, Vec<usize>)> {
    let name = |path: &str| fold(tree::split(path).1);
    let place = |listed: &str| paths.iter().position(|path| name(path) == name(listed));
    let mut texts = tree.files().into_iter().filter(|(_, data)| data.size() <= playlist::LARGEST);
    texts.find_map(|(_, text)| {
        let list = playlist::parse(&text.whole().ok()?, |listed| place(listed).is_some())?;
        let mut order: Vec<usize> =
            list.files.iter().map(|(path, _)| place(path)).collect::<Option<_>>()?;
        let mut seen = HashSet::new();
        order.retain(|&at| seen.insert(at));
        (order.len() > 1 || !list.machine.is_empty()).then_some((list, order))
    })
}

/// The contents of those files in a ZIP archive that have one size.
pub fn zip_entries(bytes: &[u8], size: usize) -> Result<Vec<Vec<u8>>, MediaError> {
    let tree = zip::list(&bytes.into(), &mut Budget::default())?;
    let files = tree.files().into_iter().filter(|(_, data)| data.size() == size as u64);
    files.take(LARGEST_SET).map(|(_, data)| data.whole()).collect()
}
