//! LHA, at every header level, as the crate `delharc` reads it.

use std::io::{self, Seek};

use delharc::header::ext::{
    EXT_HEADER_COMMENT, EXT_HEADER_FILENAME, EXT_HEADER_METADATA, EXT_HEADER_PATH,
};
use delharc::{LhaDecodeReader, LhaHeader};

use super::{is_padding, note, relative};
use crate::tree::{self, Attributes, Date, Tree};
use crate::{Blob, Budget, MediaError, damaged, hunk, long_at};

/// Where the archive begins in an Amiga program that unpacks itself, of which this is the start.
pub fn start_in_program(head: &[u8]) -> Option<u64> {
    const MARK: usize = 44;
    const START: usize = 52;
    let is_one = hunk::has_header(head) && head.get(MARK..)?.starts_with(b"SFX!");
    long_at(head, START).filter(|_| is_one).map(u64::from)
}

/// Lists an archive.
pub fn list(archive: &Blob, budget: &mut Budget) -> Result<Tree, MediaError> {
    let archive = &archive.slice(start_in_program(&archive.head(64)?).unwrap_or(0), u64::MAX);
    let (mut tree, mut reader) = (Tree::default(), archive.reader());
    loop {
        let start = reader.stream_position()?;
        let header = match LhaHeader::read(&mut reader) {
            Ok(Some(header)) => header,
            Err(error) if !is_padding(archive, start) => return Err(damaged(error)),
            _ => return Ok(tree),
        };
        let (path, attributes) = describe(&header);
        if header.compressed_size > archive.size() - reader.stream_position()? {
            return Err(MediaError::CutShort.inside(&path));
        }
        reader.seek_relative(header.compressed_size.cast_signed())?;
        if !header.is_directory() {
            budget.spend(header.original_size)?;
            let entry = archive.slice(start, u64::MAX);
            let data = budget.packed(header.original_size, move |out| {
                let mut decoder = LhaDecodeReader::new(entry.reader())?;
                io::copy(&mut decoder, out)?;
                Ok(decoder.crc_check().map(drop)?)
            });
            let path = if path.ends_with('/') { path + "Unnamed" } else { path };
            budget.add(&mut tree, &path, attributes, Some(data))?;
        } else if path.contains('|') {
            // A symbolic link is stored as a drawer named `link|target`.
            budget.count(1)?;
        } else {
            budget.add(&mut tree, &path, attributes, None)?;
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
        comment: note(comment),
    };
    (relative(&path), attributes)
}
