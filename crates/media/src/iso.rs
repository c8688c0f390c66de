//! ISO 9660: the file system of a CD.
//!
//! Volume descriptors begin in sector 16, and each leads to a tree of directory records. Names are
//! taken from Rock Ridge, which the Amiga's mastering programs extend with protection bits and
//! comments; else from Joliet; else as they stand, which on an Amiga's CD is Latin-1 in any case.

use std::collections::HashSet;

use chrono::NaiveDate;

use super::archive::note;
use super::blob::{Source, fill_from_pieces};
use super::tree::{self, Attributes, Date, Tree};
use super::{Blob, Budget, MediaError, SIZE_LIMIT, damaged};

const SECTOR: usize = 2048;
const FIRST_DESCRIPTOR: usize = 16;
const MOST_DESCRIPTORS: usize = 32;
/// A `.bin` file has whole sectors of this size, with a header of 16 bytes, or 24 in mode 2.
pub(super) const RAW_SECTOR: usize = 2352;
const LAYOUTS: [(usize, usize); 3] = [(SECTOR, 0), (RAW_SECTOR, 16), (RAW_SECTOR, 24)];
/// How much of a file tells whether it is a CD.
pub(super) const TELLING: usize = (FIRST_DESCRIPTOR + 1) * RAW_SECTOR;

// In a volume descriptor.
const PRIMARY: u8 = 1;
const SUPPLEMENTARY: u8 = 2;
const TERMINATOR: u8 = 255;
const VOLUME_NAME: std::ops::Range<usize> = 40..72;
const ESCAPES: usize = 88;
const ROOT_RECORD: std::ops::Range<usize> = 156..190;

// In a directory record.
const EXTENT: usize = 2;
const SIZE: usize = 10;
const DATE: usize = 18;
const FLAGS: usize = 25;
const NAME_LENGTH: usize = 32;
const NAME: usize = 33;
const DIRECTORY: u8 = 2;
/// A Macintosh's resource fork.
const ASSOCIATED: u8 = 4;

/// The size of the image's sectors and of their headers, if these are the first bytes of a CD.
pub(super) fn layout(head: &[u8]) -> Option<(usize, usize)> {
    LAYOUTS.into_iter().find(|(sector, header)| {
        let descriptor = head.get(FIRST_DESCRIPTOR * sector + header + 1..);
        descriptor.is_some_and(|bytes| bytes.starts_with(b"CD001"))
    })
}

/// The files on a CD. The tree has the volume's name.
pub fn files(image: &Blob, budget: &mut Budget) -> Result<Tree, MediaError> {
    let image = match layout(&image.head(TELLING)?) {
        Some((RAW_SECTOR, header)) => {
            let size = image.size() / RAW_SECTOR as u64 * SECTOR as u64;
            Blob::new(RawSectors(image.slice(header as u64, u64::MAX)), size)
        }
        _ => image.clone(),
    };
    let descriptors = image.read((FIRST_DESCRIPTOR * SECTOR) as u64, MOST_DESCRIPTORS * SECTOR)?;
    let mut descriptors = descriptors.chunks_exact(SECTOR).take_while(|d| d[0] != TERMINATOR);
    let joliet =
        descriptors.clone().find(|d| d[0] == SUPPLEMENTARY && d[ESCAPES..].starts_with(b"%/"));
    let primary = descriptors.find(|descriptor| descriptor[0] == PRIMARY);
    let primary = primary.ok_or_else(|| damaged("the CD has no primary volume descriptor"))?;

    // Rock Ridge announces itself in the root's record for itself.
    let own = image.read(start(&primary[ROOT_RECORD]), NAME + 3)?;
    let joliet = joliet.filter(|_| !own.ends_with(b"SP"));
    let mut reader = Reader {
        unread: image.size(),
        image,
        is_joliet: joliet.is_some(),
        seen: HashSet::new(),
        tree: Tree::default(),
        budget,
    };
    reader.read_directory(&joliet.unwrap_or(primary)[ROOT_RECORD], "")?;
    let name = tree::from_latin1(&primary[VOLUME_NAME]);
    reader.tree.name = tree::amiga_name(name.trim_end_matches([' ', '\0']));
    reader.tree.attributes.date = date(&primary[ROOT_RECORD]).unwrap_or_default();
    Ok(reader.tree)
}

struct RawSectors(Blob);

impl Source for RawSectors {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<(), MediaError> {
        let place = |sector| Ok(sector * RAW_SECTOR as u64);
        fill_from_pieces((&self.0, SECTOR as u64), offset, buffer, place)
    }
}

struct Reader<'a> {
    image: Blob,
    is_joliet: bool,
    /// Where the directories begin that have been read, so that a loop ends where it closes.
    seen: HashSet<u64>,
    /// Directories do not overlap, so together they are smaller than the image.
    unread: u64,
    tree: Tree,
    budget: &'a mut Budget,
}

impl Reader<'_> {
    fn read_directory(&mut self, directory: &[u8], path: &str) -> Result<(), MediaError> {
        if !self.seen.insert(start(directory)) {
            return Ok(());
        }
        let extent = self.extent(directory)?;
        let unread = self.unread.checked_sub(extent.size());
        self.unread = unread.ok_or_else(|| damaged("the CD's directories overlap"))?;
        for offset in (0..extent.size().min(SIZE_LIMIT as u64)).step_by(SECTOR) {
            // No record crosses into the next sector.
            let sector = extent.read(offset, SECTOR)?;
            let mut rest = &sector[..];
            while let Some(&length) = rest.first().filter(|&&length| usize::from(length) > NAME)
                && let Some(record) = rest.split_off(..usize::from(length))
            {
                self.read_record(record, path)?;
            }
        }
        Ok(())
    }

    fn read_record(&mut self, record: &[u8], drawer: &str) -> Result<(), MediaError> {
        let name_end = NAME + usize::from(record[NAME_LENGTH]);
        let name = match record.get(NAME..name_end) {
            // The directory itself, and the one above.
            None | Some([] | [0] | [1]) => return Ok(()),
            Some(name) => name,
        };
        let fields = record.get(name_end.next_multiple_of(2)..).unwrap_or_default();
        let rock_ridge = RockRidge::read(fields.to_vec(), &self.image)?;
        if record[FLAGS] & ASSOCIATED != 0 || rock_ridge.is_left_out {
            return self.budget.count(1);
        }
        let name = match &rock_ridge.name[..] {
            [] => self.plain_name(name),
            name => tree::from_utf8_or_latin1(name),
        };
        let path = tree::join(drawer, &tree::amiga_name(&name));
        let attributes = Attributes {
            protection: rock_ridge.protection.into(),
            date: date(record).unwrap_or_default(),
            comment: note(&rock_ridge.comment),
        };
        let own =
            rock_ridge.moved_to.map(|sector| self.image.read(sector * SECTOR as u64, NAME + 1));
        let own = own.transpose()?.filter(|own| own.len() > NAME);
        let record = own.as_deref().unwrap_or(record);
        if record[FLAGS] & DIRECTORY == 0 {
            let data = self.extent(record).map_err(|error| error.inside(&path))?;
            return self.budget.add(&mut self.tree, &path, attributes, Some(data));
        }
        self.budget.add(&mut self.tree, &path, attributes, None)?;
        if name.is_empty() { Ok(()) } else { self.read_directory(record, &path) }
    }

    /// A name without its version, or the dot of an empty extension.
    fn plain_name(&self, name: &[u8]) -> String {
        let text = if self.is_joliet {
            let units = name.as_chunks().0.iter().map(|&unit| u16::from_be_bytes(unit));
            String::from_utf16_lossy(&units.collect::<Vec<_>>())
        } else {
            tree::from_latin1(name)
        };
        let text = text.rsplit_once(';').map_or(&text[..], |(name, _)| name);
        text.strip_suffix('.').unwrap_or(text).into()
    }

    fn extent(&self, record: &[u8]) -> Result<Blob, MediaError> {
        let extent = self.image.slice(start(record), long(record, SIZE));
        if extent.size() == long(record, SIZE) { Ok(extent) } else { Err(MediaError::CutShort) }
    }
}

/// What the fields after a record's name add to it.
#[derive(Default)]
struct RockRidge {
    name: Vec<u8>,
    protection: u8,
    comment: Vec<u8>,
    /// A link is, and so is a directory in the place to which it was moved for lying too deep.
    is_left_out: bool,
    /// The sector of such a directory, in the record that stands in for it.
    moved_to: Option<u64>,
}

impl RockRidge {
    /// A field is two letters, its length, a version and its data. `CE` leads to more fields.
    fn read(mut fields: Vec<u8>, image: &Blob) -> Result<Self, MediaError> {
        const MOST_CONTINUATIONS: usize = 4;
        let mut found = Self::default();
        for _ in 0..MOST_CONTINUATIONS {
            let (mut rest, mut more) = (&fields[..], Vec::new());
            while let [_, _, length @ 4..=u8::MAX, ..] = *rest
                && let Some(field) = rest.split_off(..usize::from(length))
            {
                match field {
                    [b'N', b'M', _, _, _, part @ ..] => found.name.extend(part),
                    [b'S', b'L', ..] | [b'R', b'E', ..] => found.is_left_out = true,
                    [b'C', b'L', _, _, place @ ..] => found.moved_to = Some(long(place, 0)),
                    [b'A', b'S', _, _, flags, data @ ..] => found.read_amiga_field(*flags, data),
                    [b'C', b'E', _, _, place @ ..] => {
                        let offset = long(place, 0) * SECTOR as u64 + long(place, 8);
                        more = image.read(offset, SECTOR.min(long(place, 16) as usize))?;
                    }
                    _ => {}
                }
            }
            fields = more;
        }
        Ok(found)
    }

    fn read_amiga_field(&mut self, flags: u8, mut data: &[u8]) {
        const HAS_PROTECTION: u8 = 1;
        const HAS_COMMENT: u8 = 2;
        if let ([_, _, _, bits, rest @ ..], true) = (data, flags & HAS_PROTECTION != 0) {
            (self.protection, data) = (*bits, rest);
        }
        if let ([_length, text @ ..], true) = (data, flags & HAS_COMMENT != 0) {
            self.comment.extend(text);
        }
    }
}

/// Numbers are stored in both byte orders. This is the first, the little-endian one.
fn long(bytes: &[u8], offset: usize) -> u64 {
    super::long_at(bytes, offset).unwrap_or(0).swap_bytes().into()
}

/// Where a record's data begins, after the sectors of its extended attributes.
fn start(record: &[u8]) -> u64 {
    (long(record, EXTENT) + u64::from(record[1])) * SECTOR as u64
}

fn date(record: &[u8]) -> Option<Date> {
    let [year, month, day, hour, minute, second] = record[DATE..].first_chunk()?.map(u32::from);
    let day = NaiveDate::from_ymd_opt(1900 + year.cast_signed(), month, day)?;
    day.and_hms_opt(hour, minute, second).map(Date::from_calendar)
}
