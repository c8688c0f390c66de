//! The front of a state, which can be read without the rest.

use lorraine_hardware::{Config, Frame};
use lorraine_media::png::Image;
use serde::{Deserialize, Serialize};

use super::fault::Fault;
use super::recipe::Recipe;
use crate::host::Host;
use crate::options::{Bytes, Kilohertz, MachineOptions, Model, Options};

const THUMBNAIL: [usize; 2] = [256, 192];

/// What a state is of.
#[derive(Serialize, Deserialize)]
pub struct Cover {
    /// When it was saved, in seconds since 1970, unless the run was one that must repeat.
    pub saved_at: Option<i64>,
    /// The emulated time since power-on.
    pub seconds: f64,
    pub thumbnail: Thumbnail,
    pub(crate) config: Config,
    pub(crate) recipe: Recipe,
}

impl Cover {
    /// Options with the state's machine, and with whatever files the user has not given again.
    pub(crate) fn complete(&self, host: &Host, mut options: Options) -> Result<Options, Fault> {
        let config = &self.config;
        config.check().map_err(Fault::damaged)?;
        (options.least_drives, options.drive_count) = (config.drives, None);
        options.machine = MachineOptions {
            model: Some(Model::of(config)),
            processor: Some(config.processor),
            cpu_clock: config.cpu_khz.map(Kilohertz),
            fpu: config.fpu,
            cd32_pad: config.cd32_pad,
            chipset: Some(config.chipset),
            chip_ram: Some(Bytes(config.chip_ram)),
            slow_ram: Some(Bytes(config.slow_ram)),
            fast_ram: Some(Bytes(config.fast_ram)),
            video: Some(config.video),
            stepping: options.machine.stepping,
        };
        self.recipe.complete(host, options)
    }
}

/// A small picture of the screen, with square pixels of three bytes.
#[derive(Serialize, Deserialize)]
pub struct Thumbnail {
    width: u16,
    #[serde(with = "serde_bytes")]
    rgb: Vec<u8>,
}

impl Thumbnail {
    pub fn of(frame: &Frame) -> Self {
        let [width, height] = THUMBNAIL;
        let mut rgb = Vec::with_capacity(3 * width * height);
        // Each pixel is the mean of four of the frame's.
        let places =
            |at: usize, from: usize, to: usize| [1, 3].map(|n| (4 * at + n) * from / (4 * to));
        for y in 0..height {
            let rows = places(y, frame.height(), height).map(|y| frame.row(y));
            for x in 0..width {
                let pixels = places(x, frame.width(), width).map(|x| rows.map(|row| row[x]));
                let sum =
                    |shift| pixels.as_flattened().iter().map(|p| p >> shift & 0xFF).sum::<u32>();
                rgb.extend([16, 8, 0].map(|shift: u32| (sum(shift) / 4) as u8));
            }
        }
        Self { width: width as u16, rgb }
    }

    pub fn image(&self) -> Option<Image> {
        let pixels =
            self.rgb.as_chunks().0.iter().map(|&[r, g, b]| u32::from_be_bytes([0, r, g, b]));
        let width = usize::from(self.width);
        let height = pixels.len().checked_div(width).filter(|height| *height > 0)?;
        Some(Image { width, height, pixels: pixels.collect(), notes: Vec::new() })
    }
}
