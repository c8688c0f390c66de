//! The files in an LHA or ZIP archive, with the attributes that an Amiga's archiver gave them.

use std::io::Cursor;

use delharc::header::ext::{
    EXT_HEADER_COMMENT, EXT_HEADER_FILENAME, EXT_HEADER_METADATA, EXT_HEADER_PATH,
};
use delharc::{LhaDecodeReader, LhaHeader};
use zip::ZipArchive;

use super::tree::{self, Attributes, Date, LONGEST_COMMENT, Tree};
use super::unpack::{Budget, damaged};
use super::{MediaError, SIZE_LIMIT, long_at, printable, uaem};

/// What each entry counts against the limit on size, so that empty ones have a limit too.
const ENTRY_COST: usize = 128;

/// Unpacks an LHA archive.
pub fn lha(bytes: &[u8]) -> Result<Tree, MediaError> {
    let mut archive = LhaDecodeReader::new(bytes).map_err(damaged)?;
    let (mut tree, mut budget) = (Tree::default(), Budget(SIZE_LIMIT));
    loop {
        let (path, attributes) = describe(archive.header());
        let inside = |error| MediaError::Inside(printable(path.chars()), Box::new(error));
        budget.spend(ENTRY_COST + path.len())?;
        if archive.header().is_directory() {
            // A symbolic link is stored as a drawer named `link|target`.
            if !path.contains('|') {
                tree.add(&path, attributes, None);
            }
        } else {
            let data = budget.read(&mut archive).map_err(inside)?;
            archive.crc_check().map_err(|error| inside(damaged(error)))?;
            let path = if path.ends_with('/') { path + "Unnamed" } else { path };
            tree.add(&path, attributes, Some(data.into()));
        }
        if !archive.next_file().map_err(damaged)? {
            return Ok(tree);
        }
    }
}

/// An entry's path and attributes. Amiga LhA puts the comment after a zero in the name, and the
/// protection bits in place of MS-DOS's.
fn describe(header: &LhaHeader) -> (String, Attributes) {
    let (mut drawer, mut name, mut comment) = (&[][..], &header.filename[..], &[][..]);
    for extension in header.iter_extra() {
        match extension {
            [EXT_HEADER_FILENAME, data @ ..] if !data.is_empty() => name = data,
            [EXT_HEADER_PATH, data @ ..] => drawer = data,
            [EXT_HEADER_COMMENT | EXT_HEADER_METADATA, data @ ..] => comment = data,
            _ => {}
        }
    }
    if let Some(end) = name.iter().position(|&byte| byte == 0) {
        (name, comment) = (&name[..end], &name[end + 1..]);
    }
    let drawer: Vec<u8> =
        drawer.iter().map(|&byte| if byte == 0xFF { b'/' } else { byte }).collect();
    let path = [&drawer[..], name].map(tree::from_utf8_or_latin1).join("/");

    // A header of level 0 does not name its system. Only an Amiga's sets none of MS-DOS's bits,
    // or others than its read-only and archive bits.
    let bits = u32::from(header.msdos_attrs.bits() & 0xFF);
    let is_amiga = header.os_type == b'A'
        || header.level == 0 && header.extended_area.is_empty() && !matches!(bits, 0x20 | 0x21);
    let attributes = Attributes {
        protection: if is_amiga { bits } else { 0 },
        date: header
            .parse_last_modified()
            .to_naive_utc()
            .map(Date::from_calendar)
            .unwrap_or_default(),
        comment: tree::from_latin1(comment)
            .chars()
            .take_while(|&c| c != '\0')
            .take(LONGEST_COMMENT)
            .collect(),
    };
    (relative(&path), attributes)
}

/// A stored path with `/` between its names, and without a device before them.
fn relative(path: &str) -> String {
    path.split_once(':').map_or(path, |(_, rest)| rest).replace('\\', "/")
}

/// Unpacks a ZIP archive. Side files of another emulator give their attributes, and disappear.
pub fn zip(bytes: &[u8]) -> Result<Tree, MediaError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let (mut tree, mut budget) = (Tree::default(), Budget(SIZE_LIMIT));
    let mut side_files = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(damaged)?;
        let path = relative(&tree::from_utf8_or_latin1(entry.name_raw()));
        budget.spend(ENTRY_COST + path.len())?;
        if entry.is_symlink() || tree::names(&path).any(|name| name == "__MACOSX") {
            continue;
        }
        let stamp =
            entry.last_modified().map(|t| u32::from(t.datepart()) << 16 | u32::from(t.timepart()));
        let date = stamp.and_then(delharc::header::parse_msdos_datetime);
        let attributes = Attributes {
            protection: zip_protection(bytes, entry.central_header_start() as usize),
            date: date.map(Date::from_calendar).unwrap_or_default(),
            comment: tree::from_latin1(&tree::to_latin1(entry.comment()))
                .chars()
                .take(LONGEST_COMMENT)
                .collect(),
        };
        let inside = |error| MediaError::Inside(printable(path.chars()), Box::new(error));
        let data =
            if path.ends_with('/') { None } else { Some(budget.read(entry).map_err(inside)?) };
        match path.strip_suffix(uaem::SUFFIX).zip(data.as_deref().and_then(uaem::parse)) {
            Some((owner, attributes)) => side_files.push((owner.to_owned(), attributes)),
            None => tree.add(&path, attributes, data.map(Into::into)),
        }
    }
    for (path, attributes) in side_files {
        if let Some(data) = tree.find(&path).map(|owner| owner.data.clone()) {
            tree.add(&path, attributes, data);
        }
    }
    Ok(tree)
}

/// An Amiga's Zip stores `HSPARWED` in the central header, with `RWED` set where they allow.
fn zip_protection(bytes: &[u8], header: usize) -> u32 {
    const AMIGA: u8 = 1;
    match [4, 38].map(|field| long_at(bytes, header.saturating_add(field)).map(u32::to_be_bytes)) {
        [Some([_, AMIGA, ..]), Some([_, _, bits @ (1..), _])] => u32::from(bits ^ 0x0F),
        _ => 0,
    }
}

/// Unpacks an LZX archive.
pub fn lzx(bytes: &[u8]) -> Result<Tree, MediaError> {
    let mut archive = amiga_lzx::ArchiveReader::new(bytes).map_err(damaged)?;
    let (mut tree, mut budget) = (Tree::default(), Budget(SIZE_LIMIT));
    while let Some(entry) = archive.next_entry().map_err(damaged)? {
        budget.spend(ENTRY_COST + entry.data.len())?;
        let attributes = Attributes { comment: entry.comment, ..Attributes::default() };
        let data = (!entry.filename.ends_with('/')).then(|| entry.data.into());
        tree.add(&relative(&entry.filename), attributes, data);
    }
    Ok(tree)
}
