//! Workbench icons: a `DiskObject`, then whatever its pointers that are not zero announce.
//!
//! Those are, in order: a drawer's window, two images, the default tool, the tool types, and more
//! that Lorraine passes on unread.

use super::png::Image;
use super::tree::{fold, from_latin1, to_latin1, until_nul};
use super::{MediaError, long_at};

/// What is added to the name of the file that an icon stands for.
pub const SUFFIX: &str = ".info";

// In the `DiskObject`.
const SIZE_OF_GADGET: usize = 12;
const GADGET_RENDER: usize = 22;
const SELECT_RENDER: usize = 26;
const REVISION: usize = 47;
const TYPE: usize = 48;
const DEFAULT_TOOL: usize = 50;
const TOOL_TYPES: usize = 54;
const DRAWER_DATA: usize = 66;
const STACK_SIZE: usize = 74;
const DISK_OBJECT: usize = 78;

const OLD_DRAWER_DATA: usize = 56;
const IMAGE: usize = 20;

const PNG_MARK: &[u8] = b"\x89PNG\r\n\x1A\n";
const TAG_STACK: u32 = 0x8000_1009;
const TAG_DEFAULT_TOOL: u32 = 0x8000_100A;
const TAG_TOOL_TYPE: u32 = 0x8000_100B;

/// Workbench's colours before Kickstart 2, and since. The further four are MagicWB's.
const OLD_PALETTE: [u32; 4] = [0x0055AA, 0xFFFFFF, 0x000022, 0xFF8800];
const PALETTE: [u32; 8] =
    [0xAAAAAA, 0x000000, 0xFFFFFF, 0x6688BB, 0x7B7B7B, 0xAFAFAF, 0xAA907C, 0xFFA997];
const LARGEST_IMAGE: usize = 1024;

const WBTOOL: u8 = 3;
const WBPROJECT: u8 = 4;

/// What an icon says about starting its file.
#[derive(Clone, Debug)]
pub struct Icon {
    /// The program that opens a project.
    pub default_tool: Option<String>,
    /// Each is `NAME` or `NAME=VALUE`.
    pub tool_types: Vec<String>,
    /// Whether it came from a PNG, which no Amiga's ROM reads.
    pub is_png: bool,
    /// The file around the tool types.
    before: Vec<u8>,
    after: Vec<u8>,
}

impl Icon {
    /// Reads a `.info` file.
    pub fn parse(bytes: &[u8]) -> Result<Self, MediaError> {
        if bytes.starts_with(PNG_MARK) {
            return Self::in_png(bytes).ok_or(MediaError::BadIcon);
        }
        let is_icon = bytes.starts_with(b"\xE3\x10") && bytes.len() >= DISK_OBJECT;
        is_icon.then(|| Self::read(bytes)).flatten().ok_or(MediaError::BadIcon)
    }

    /// A PNG has an icon's facts in a chunk of its own, as tags, each with a number or a text.
    fn in_png(bytes: &[u8]) -> Option<Self> {
        let mut chunks = &bytes[PNG_MARK.len()..];
        while !matches!(chunks.get(4..8)?, b"icOn" | b"IEND") {
            chunks = chunks.get((long_at(chunks, 0)? as usize).checked_add(12)?..)?;
        }
        let mut tags = chunks[8..].get(..long_at(chunks, 0)? as usize)?;
        let (mut tool, mut tool_types, mut stack) = (None, Vec::new(), [0; 4]);
        while let Some(tag) = long_at(tags, 0) {
            let text = until_nul(&tags[4..]);
            let is_text = matches!(tag, TAG_DEFAULT_TOOL | TAG_TOOL_TYPE);
            match tag {
                TAG_DEFAULT_TOOL if !text.is_empty() => tool = Some(from_latin1(text)),
                TAG_TOOL_TYPE => tool_types.push(from_latin1(text)),
                TAG_STACK => stack = long_at(tags, 4)?.to_be_bytes(),
                _ => {}
            }
            tags = tags.get(4 + if is_text { text.len() + 1 } else { 4 }..).unwrap_or_default();
        }
        let mut icon = tool.as_deref().map_or_else(Self::blank, Self::for_tool);
        icon.before[STACK_SIZE..][..4].copy_from_slice(&stack);
        icon.before[REVISION] = 1;
        Some(Self { tool_types, is_png: true, ..icon })
    }

    /// Whether it was saved before Kickstart 2, which gave icons a revision.
    pub fn is_old(&self) -> bool {
        self.before[REVISION] != 1
    }

    fn read(bytes: &[u8]) -> Option<Self> {
        let has = |pointer| long_at(bytes, pointer) != Some(0);
        let mut at = DISK_OBJECT + if has(DRAWER_DATA) { OLD_DRAWER_DATA } else { 0 };
        for _ in [GADGET_RENDER, SELECT_RENDER].into_iter().filter(|&image| has(image)) {
            let (size, depth) = (long_at(bytes, at + 4)? as usize, long_at(bytes, at + 6)? as u16);
            let plane = (size >> 16).div_ceil(16) * 2 * (size & 0xFFFF);
            at = at.checked_add(IMAGE + plane.checked_mul(depth.into())?)?;
        }
        let text = |at: &mut usize| {
            let length = long_at(bytes, *at)? as usize;
            let text = bytes[*at + 4..].get(..length)?;
            *at += 4 + length;
            Some(from_latin1(until_nul(text)))
        };
        let default_tool = if has(DEFAULT_TOOL) { Some(text(&mut at)?) } else { None };
        let before = bytes.get(..at)?.to_vec();
        let mut tool_types = Vec::new();
        if has(TOOL_TYPES) {
            let pointers = long_at(bytes, at)? / 4;
            at += 4;
            for _ in 1..pointers {
                tool_types.push(text(&mut at)?);
            }
        }
        let default_tool = default_tool.filter(|tool| !tool.is_empty());
        Some(Self { default_tool, tool_types, is_png: false, before, after: bytes[at..].to_vec() })
    }

    /// A tool's icon with an image of one blank row, for a program that has none.
    pub fn blank() -> Self {
        let mut before = vec![0; DISK_OBJECT];
        before[..4].copy_from_slice(b"\xE3\x10\0\x01");
        // 16 by 1 pixels, with an image, and a Boolean gadget.
        before[SIZE_OF_GADGET..][..10].copy_from_slice(&[0, 16, 0, 1, 0, 4, 0, 3, 0, 1]);
        (before[GADGET_RENDER + 3], before[TYPE]) = (1, WBTOOL);
        before.extend([0, 0, 0, 0, 0, 16, 0, 1, 0, 1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0]);
        Self {
            default_tool: None,
            tool_types: Vec::new(),
            is_png: false,
            before,
            after: Vec::new(),
        }
    }

    /// A project's icon, with that image, which a tool opens.
    pub fn for_tool(tool: &str) -> Self {
        let mut icon = Self::blank();
        (icon.before[TYPE], icon.before[DEFAULT_TOOL + 3]) = (WBPROJECT, 1);
        icon.before.extend(stored_text(tool));
        Self { default_tool: Some(tool.into()), ..icon }
    }

    /// Its first image, with each row twice, as on a screen that is not interlaced.
    pub fn image(&self) -> Option<Image> {
        let has = |pointer| long_at(&self.before, pointer) != Some(0);
        let start = DISK_OBJECT + if has(DRAWER_DATA) { OLD_DRAWER_DATA } else { 0 };
        let (header, planes) = self.before.get(start..)?.split_at_checked(IMAGE)?;
        let word = |at: usize| usize::from(u16::from_be_bytes([header[at], header[at + 1]]));
        let (width, height, depth) = (word(4), word(6), word(8).min(3));
        let row_bytes = width.div_ceil(16) * 2;
        let fits = [width, height].iter().all(|length| (2..=LARGEST_IMAGE).contains(length));
        if !has(GADGET_RENDER) || !fits || planes.len() < depth * height * row_bytes {
            return None;
        }
        let palette: &[u32] = if self.is_old() && depth < 3 { &OLD_PALETTE } else { &PALETTE };
        let pixel = |place: usize| {
            let (x, y) = (place % width, place / width / 2);
            let bit = |plane| planes[(plane * height + y) * row_bytes + x / 8] >> (7 - x % 8) & 1;
            palette[(0..depth).map(|plane| usize::from(bit(plane)) << plane).sum::<usize>()]
        };
        let pixels = (0..2 * width * height).map(pixel).collect();
        Some(Image { width, height: 2 * height, pixels, notes: Vec::new() })
    }

    /// Whether it stands for a program.
    pub fn is_tool(&self) -> bool {
        self.before[TYPE] == WBTOOL
    }

    /// Whether it stands for a file that its default tool opens.
    pub fn is_project(&self) -> bool {
        self.before[TYPE] == WBPROJECT
    }

    /// The bytes of stack that it asks for; 0 leaves that to Workbench.
    pub fn stack(&self) -> u32 {
        // Old icons have leftovers here.
        long_at(&self.before, STACK_SIZE).filter(|&bytes| bytes <= 4 << 20).unwrap_or(0)
    }

    /// Puts a tool type first, in place of any of its name.
    pub fn set_tool_type(&mut self, tool_type: &str) {
        let name = |text: &str| fold(text.split('=').next().unwrap_or_default());
        self.tool_types.retain(|old| name(old) != name(tool_type));
        self.tool_types.insert(0, tool_type.into());
    }

    /// The `.info` file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.before.clone();
        bytes[TOOL_TYPES + 3] |= 1;
        bytes.extend((4 * self.tool_types.len() as u32 + 4).to_be_bytes());
        bytes.extend(self.tool_types.iter().flat_map(|text| stored_text(text)));
        bytes.extend(&self.after);
        bytes
    }
}

/// A text after its length, and with a zero at its end.
fn stored_text(text: &str) -> Vec<u8> {
    let text = to_latin1(text);
    [&(text.len() as u32 + 1).to_be_bytes(), &text[..], &[0]].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_image_has_the_colours_of_its_icon_s_age() {
        let mut icon = Icon::blank();
        assert!(icon.image().is_none());
        icon.before.truncate(DISK_OBJECT + IMAGE);
        icon.before[DISK_OBJECT + 4..][..6].copy_from_slice(&[0, 2, 0, 2, 0, 2]);
        icon.before.extend([0x40, 0, 0x40, 0, 0, 0, 0xC0, 0]);
        let colours = |icon: &Icon| icon.image().unwrap().pixels;
        assert_eq!(colours(&icon), [0, 1, 0, 1, 2, 3, 2, 3].map(|pen| OLD_PALETTE[pen]));
        icon.before[REVISION] = 1;
        assert_eq!(colours(&icon)[7], 0x6688BB);
    }

    #[test]
    fn a_tool_type_replaces_its_namesake() {
        let mut icon = Icon::blank();
        ["LEVEL=1", "NTSC", "level=2"].into_iter().for_each(|text| icon.set_tool_type(text));
        let bytes = icon.to_bytes();
        assert_eq!(Icon::parse(&bytes).unwrap().tool_types, ["level=2", "NTSC"]);
        assert!((0..bytes.len()).all(|length| Icon::parse(&bytes[..length]).is_err()));
    }
}
