//! A run as an animated PNG or GIF, written as it goes.
//!
//! A picture is held back until the next different one tells how long it lasted. Only the
//! rectangle in which it differs from the one before is stored.

use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::iter::repeat;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use lorraine_storage::File;

use super::blob::locked;
use super::png::{Image, rgb};

/// Both formats count a delay in 16 bits.
const LONGEST_MILLISECONDS: u64 = 60_000;
/// Browsers slow a GIF down whose pictures come faster.
const SHORTEST_IN_A_GIF: u64 = 20;
/// Where the `acTL` chunk's name is, behind the signature, the header and its own length.
const CONTROL_CHUNK: u64 = 8 + 25 + 4;

enum Encoder {
    /// With the file again, to put in the number of pictures at the end.
    Png(Box<png::Writer<SharedFile>>, SharedFile),
    Gif(gif::Encoder<BufWriter<Box<dyn File>>>),
}

/// The PNG encoder does not give its file back.
#[derive(Clone)]
struct SharedFile(Arc<Mutex<BufWriter<Box<dyn File>>>>);

impl Write for SharedFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        locked(&self.0).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        locked(&self.0).flush()
    }
}

/// A picture's pixels as places in a palette, unless it has more than 256 colours. An Amiga's pixels
/// come in runs, and its rows in pairs.
fn indexed<'a>(rows: impl Iterator<Item = &'a [u32]>) -> Option<(Vec<u8>, Vec<u32>)> {
    let (mut indices, mut palette, mut above) = (Vec::new(), Vec::new(), &[][..]);
    for row in rows {
        if std::mem::replace(&mut above, row) == row {
            indices.extend_from_within(indices.len() - row.len()..);
            continue;
        }
        for run in row.chunk_by(|a, b| a == b) {
            let index = palette.iter().position(|colour| *colour == run[0]).unwrap_or_else(|| {
                palette.push(run[0]);
                palette.len() - 1
            });
            indices.resize(indices.len() + run.len(), u8::try_from(index).ok()?);
        }
    }
    Some((indices, palette))
}

/// An animation in the making. It keeps the size of its first frame.
pub struct Animation {
    encoder: Encoder,
    written: Option<Image>,
    held: Image,
    /// When the held picture appeared, in milliseconds.
    since: u64,
    pictures: u32,
}

impl Animation {
    /// Starts with the picture that shows at `now`, in milliseconds.
    pub fn start(file: Box<dyn File>, is_gif: bool, held: Image, now: u64) -> io::Result<Self> {
        let sink = BufWriter::new(file);
        let encoder = if is_gif {
            let encoder = gif::Encoder::new(sink, held.width as u16, held.height as u16, &[]);
            let mut encoder = encoder.map_err(io::Error::other)?;
            encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
            Encoder::Gif(encoder)
        } else {
            let file = SharedFile(Arc::new(sink.into()));
            let mut encoder =
                png::Encoder::new(file.clone(), held.width as u32, held.height as u32);
            encoder.set_color(png::ColorType::Rgb);
            encoder.set_compression(png::Compression::Fast);
            encoder.set_animated(i32::MAX as u32, 0)?;
            Encoder::Png(Box::new(encoder.write_header()?), file)
        };
        Ok(Self { encoder, written: None, held, since: now, pictures: 0 })
    }

    /// Follows a picture, which is given by its rows.
    pub fn add<'a>(
        &mut self,
        rows: impl Iterator<Item = &'a [u32]> + Clone,
        now: u64,
    ) -> io::Result<()> {
        let width = self.held.width;
        let rows = rows.map(|row| &row[..row.len().min(width)]);
        let is_same = self
            .held
            .pixels
            .chunks(width)
            .zip(rows.clone())
            .all(|(held, row)| held.starts_with(row));
        let is_early =
            matches!(self.encoder, Encoder::Gif(_)) && now < self.since + SHORTEST_IN_A_GIF;
        if is_early || is_same && now < self.since + LONGEST_MILLISECONDS {
            return Ok(());
        }
        self.write_held(now)?;
        let written = self.written.get_or_insert_with(|| self.held.clone());
        std::mem::swap(written, &mut self.held);
        for (held, row) in self.held.pixels.chunks_mut(width).zip(rows.chain(repeat(&[][..]))) {
            held[..row.len()].copy_from_slice(row);
            held[row.len()..].fill(0);
        }
        Ok(())
    }

    /// The columns and rows in which the held picture is new; at least one pixel.
    fn changed(&self) -> [Range<usize>; 2] {
        let Some(written) = &self.written else {
            return [0..self.held.width, 0..self.held.height];
        };
        let span = |y: usize| {
            if written.row(y) == self.held.row(y) {
                return None;
            }
            let pairs = || written.row(y).iter().zip(self.held.row(y));
            let first = pairs().position(|(old, new)| old != new)?;
            Some([first..pairs().rposition(|(old, new)| old != new)? + 1, y..y + 1])
        };
        let join = |[xs, ys]: [Range<usize>; 2], [more, row]: [Range<usize>; 2]| {
            [xs.start.min(more.start)..xs.end.max(more.end), ys.start..row.end]
        };
        (0..self.held.height).filter_map(span).reduce(join).unwrap_or([0..1, 0..1])
    }

    fn write_held(&mut self, now: u64) -> io::Result<()> {
        let [xs, ys] = self.changed();
        let rows = || ys.clone().map(|y| &self.held.row(y)[xs.clone()]);
        let bytes = || rgb(rows());
        match &mut self.encoder {
            Encoder::Png(writer, _) => {
                writer.reset_frame_position()?;
                writer.set_frame_dimension(xs.len() as u32, ys.len() as u32)?;
                writer.set_frame_position(xs.start as u32, ys.start as u32)?;
                writer.set_frame_delay((now - self.since) as u16, 1000)?;
                writer.write_image_data(&bytes())?;
            }
            Encoder::Gif(encoder) => {
                let (width, height) = (xs.len() as u16, ys.len() as u16);
                let pixels = match indexed(rows()) {
                    Some((indices, palette)) => gif::Frame::from_palette_pixels(
                        width,
                        height,
                        indices,
                        rgb([&palette[..]]),
                        None,
                    ),
                    None => gif::Frame::from_rgb_speed(width, height, &bytes(), 20),
                };
                let picture = gif::Frame {
                    left: xs.start as u16,
                    top: ys.start as u16,
                    delay: (now / 10 - self.since / 10) as u16,
                    ..pixels
                };
                encoder.write_frame(&picture).map_err(io::Error::other)?;
            }
        }
        self.since = now;
        self.pictures += 1;
        Ok(())
    }

    pub fn finish(mut self, now: u64) -> io::Result<()> {
        self.write_held(now.max(self.since + SHORTEST_IN_A_GIF))?;
        match self.encoder {
            Encoder::Gif(encoder) => encoder.into_inner().map_err(io::Error::other)?.flush(),
            Encoder::Png(writer, file) => {
                writer.finish()?;
                let mut file = locked(&file.0);
                let chunk = [*b"acTL", self.pictures.to_be_bytes(), [0; 4]].concat();
                file.seek(SeekFrom::Start(CONTROL_CHUNK))?;
                file.write_all(&chunk)?;
                file.write_all(&crc32fast::hash(&chunk).to_be_bytes())?;
                file.flush()
            }
        }
    }
}
