//! A picture of who used each slot of the chip bus in a frame.

use embedded_graphics_core::Pixel;
use embedded_graphics_core::pixelcolor::BinaryColor;
use embedded_graphics_core::prelude::{DrawTarget, OriginDimensions, Point, Size};
use lorraine_hardware::{Machine, Owner, SlotMap};
use lorraine_media::png::Image;
use u8g2_fonts::FontRenderer;
use u8g2_fonts::fonts::u8g2_font_helvR10_tr;
use u8g2_fonts::types::{FontColor, VerticalPosition};

/// Each owner with its name and colour, in order of priority. The hues are Okabe and Ito's, which
/// the colour-blind can tell apart.
const LEGEND: [(Option<Owner>, &str, u32); 9] = [
    (Some(Owner::Refresh), "Refresh", 0xFF_FFFF),
    (Some(Owner::Disk), "Disk", 0xD5_5E00),
    (Some(Owner::Audio), "Audio", 0xE6_9F00),
    (Some(Owner::Sprites), "Sprites", 0xCC_79A7),
    (Some(Owner::Bitplanes), "Bitplanes", 0x00_72B2),
    (Some(Owner::Copper), "Copper", 0xF0_E442),
    (Some(Owner::Blitter), "Blitter", 0x00_9E73),
    (Some(Owner::Cpu), "CPU", 0x80_8080),
    (None, "Free", 0x00_0000),
];

/// The size of a slot, and where the first lies.
const CELL: [usize; 2] = [4, 2];
const CORNER: [usize; 2] = [40, 24];
const LEGEND_WIDTH: usize = 170;
const LEGEND_ROW: usize = 22;
const PAPER: u32 = 0x20_2428;
const INK: u32 = 0xE0_E0E0;

fn colour(owner: Option<Owner>) -> u32 {
    LEGEND[owner.map_or(LEGEND.len() - 1, |owner| owner as usize)].2
}

/// An owner's part of the frame's slots, in per cent.
fn share(slots: &SlotMap, owner: Option<Owner>) -> f64 {
    let all = || slots.iter().flatten();
    100.0 * all().filter(|slot| **slot == owner).count() as f64 / all().count().max(1) as f64
}

/// The slots as `0xAARRGGBB`, each over the pixels that the beam draws meanwhile.
pub fn overlay(slots: &SlotMap, machine: &Machine) -> Image {
    const OPACITY: u32 = 0xA0 << 24;
    let (width, height) = (machine.frame().width(), machine.frame().height());
    let mut sheet = Sheet::new(width, height, 0);
    for (line, owners) in slots.iter().enumerate() {
        for (slot, owner) in owners.iter().enumerate().filter(|(_, owner)| owner.is_some()) {
            let corners = [machine.place_of(slot, line), machine.place_of(slot + 1, line + 1)];
            let [[left, top], [right, bottom]] = corners.map(|it| it.map(|at| at.max(0) as usize));
            sheet.fill([left, top], [right - left, bottom - top], OPACITY | colour(*owner));
        }
    }
    sheet.image
}

/// The slots as the beam sweeps them, with scales and a legend.
pub fn picture(slots: &SlotMap) -> Image {
    let [left, top] = CORNER;
    let longest = slots.iter().map(Vec::len).max().unwrap_or(0);
    let right = left + CELL[0] * longest;
    let height = top + (CELL[1] * slots.len()).max(LEGEND_ROW * LEGEND.len()) + 12;
    let mut sheet = Sheet::new(right + LEGEND_WIDTH, height, PAPER);
    for (line, owners) in slots.iter().enumerate() {
        let y = top + CELL[1] * line;
        for (slot, &owner) in owners.iter().enumerate() {
            sheet.fill([left + CELL[0] * slot, y], CELL, colour(owner));
        }
        if line % 25 == 0 {
            sheet.fill([left - 5, y], [4, 1], INK);
            sheet.print([6, y + 6], &line.to_string());
        }
    }
    for slot in (0..longest).step_by(0x10) {
        sheet.fill([left + CELL[0] * slot, top - 5], [1, 4], INK);
        sheet.print([left + CELL[0] * slot, top - 8], &format!("${slot:02X}"));
    }
    for (row, (owner, name, colour)) in LEGEND.into_iter().enumerate() {
        let y = top + LEGEND_ROW * row;
        sheet.fill([right + 14, y], [14, 14], colour);
        sheet.print([right + 36, y + 12], name);
        sheet.print([right + 112, y + 12], &format!("{:.1}%", share(slots, owner)));
    }
    sheet.image
}

/// A picture in the making.
struct Sheet {
    image: Image,
    font: FontRenderer,
}

impl Sheet {
    fn new(width: usize, height: usize, paper: u32) -> Self {
        let image = Image { width, height, pixels: vec![paper; width * height], notes: Vec::new() };
        Self { image, font: FontRenderer::new::<u8g2_font_helvR10_tr>() }
    }

    fn fill(&mut self, [x, y]: [usize; 2], [width, height]: [usize; 2], colour: u32) {
        let rows = self.image.pixels.chunks_mut(self.image.width).skip(y).take(height);
        rows.for_each(|row| row.iter_mut().skip(x).take(width).for_each(|pixel| *pixel = colour));
    }

    /// Prints from the left end of a baseline.
    fn print(&mut self, [x, y]: [usize; 2], text: &str) {
        let (start, ink) =
            (Point::new(x as i32, y as i32), FontColor::Transparent(BinaryColor::On));
        // The font has every letter of these texts.
        let _ = self.font.clone().render(text, start, VerticalPosition::Baseline, ink, self);
    }
}

impl OriginDimensions for Sheet {
    fn size(&self) -> Size {
        Size::new(self.image.width as u32, self.image.height as u32)
    }
}

impl DrawTarget for Sheet {
    type Color = BinaryColor;
    type Error = std::convert::Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Self::Error> {
        pixels
            .into_iter()
            .for_each(|Pixel(at, _)| self.fill([at.x as usize, at.y as usize], [1, 1], INK));
        Ok(())
    }
}
