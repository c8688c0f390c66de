//! Screenshots: written as 8-bit RGB, and read in any form that an optimiser may give them.

use std::io::{self, Cursor, Write};

/// Far more pixels than any Amiga shows.
const MOST_PIXELS: u64 = 4096 * 4096;

/// A picture with the notes in its file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Image {
    pub width: usize,
    pub height: usize,
    /// Row by row, each `0x00RRGGBB`.
    pub pixels: Vec<u32>,
    /// Keywords with their texts.
    pub notes: Vec<(String, String)>,
}

/// Three bytes for each pixel of some rows.
pub fn rgb<'a>(rows: impl IntoIterator<Item = &'a [u32]>) -> Vec<u8> {
    let mut bytes = Vec::new();
    for row in rows {
        bytes.extend(row.iter().map(|pixel| {
            let [_, rgb @ ..] = pixel.to_be_bytes();
            rgb
        }));
    }
    bytes.into_flattened()
}

impl Image {
    /// A copy of some rows of one length.
    pub fn of<'a>(rows: impl ExactSizeIterator<Item = &'a [u32]>) -> Self {
        let mut image = Self::default();
        image.copy(rows);
        image
    }

    /// Becomes such a copy.
    pub fn copy<'a>(&mut self, rows: impl ExactSizeIterator<Item = &'a [u32]>) {
        let mut rows = rows.peekable();
        (self.width, self.height) = (rows.peek().map_or(0, |row| row.len()), rows.len());
        self.pixels.clear();
        self.pixels.reserve(self.width * self.height);
        rows.for_each(|row| self.pixels.extend_from_slice(row));
    }

    /// The same at half the size.
    pub fn halved(&self) -> Self {
        let average = |a: u32, b: u32| (a & b) + (((a ^ b) & 0xFE_FEFE) >> 1);
        let rows = (0..self.height).step_by(2).map(|y| self.row(y).as_chunks().0);
        let pixels = rows.flat_map(|row| row.iter().map(|&[a, b]| average(a, b))).collect();
        Self { width: self.width / 2, height: self.height.div_ceil(2), pixels, notes: Vec::new() }
    }

    pub fn row(&self, y: usize) -> &[u32] {
        &self.pixels[y * self.width..][..self.width]
    }

    /// The text that goes with a keyword.
    pub fn note(&self, keyword: &str) -> Option<&str> {
        self.notes.iter().find(|note| note.0 == keyword).map(|note| note.1.as_str())
    }

    /// Reads a PNG of any depth and colour type. Transparency is passed over.
    pub fn read(bytes: &[u8]) -> Result<Self, png::DecodingError> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info()?;
        let (width, height) = reader.info().size();
        let size = reader.output_buffer_size();
        let size = size.filter(|_| u64::from(width) * u64::from(height) <= MOST_PIXELS);
        let mut samples = vec![0; size.ok_or(png::DecodingError::LimitsExceeded)?];
        let frame = reader.next_frame(&mut samples)?;
        reader.finish()?;
        let pixel = |samples: &[u8]| match *samples {
            [red, green, blue, ..] => u32::from_be_bytes([0, red, green, blue]),
            _ => u32::from(samples[0]) * 0x01_0101,
        };
        let info = reader.info();
        let plain = info.uncompressed_latin1_text.iter();
        let packed = info.compressed_latin1_text.iter();
        let notes = (plain.map(|note| (note.keyword.clone(), note.text.clone())))
            .chain(packed.filter_map(|note| Some((note.keyword.clone(), note.get_text().ok()?))));
        let samples = samples[..frame.buffer_size()].chunks(frame.color_type.samples());
        Ok(Self {
            width: frame.width as usize,
            height: frame.height as usize,
            pixels: samples.map(pixel).collect(),
            notes: notes.collect(),
        })
    }

    pub fn write(&self, sink: impl Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(sink, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        for (keyword, text) in &self.notes {
            encoder.add_text_chunk(keyword.clone(), text.clone())?;
        }
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&rgb([&self.pixels[..]]))?;
        Ok(writer.finish()?)
    }
}
