//! Screenshots: a frame's pixels exactly, as an 8-bit RGB PNG.

use std::io::{self, Write};

use crate::machine::Frame;

/// Writes a frame.
pub fn write(frame: &Frame, sink: impl Write) -> io::Result<()> {
    let rgb: Vec<u8> = (0..frame.height())
        .flat_map(|y| frame.row(y))
        .flat_map(|pixel| {
            let [_, rgb @ ..] = pixel.to_be_bytes();
            rgb
        })
        .collect();
    let mut encoder = png::Encoder::new(sink, frame.width() as u32, frame.height() as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rgb)?;
    Ok(writer.finish()?)
}
