//! How two pictures differ.

use lorraine_hardware::Frame;
use lorraine_media::Rectangle;
use lorraine_media::png::Image;

// The colours of a difference picture.
const DIFFERENT: u32 = 0xFF_0000;
const OUTLINE: u32 = 0xFF_B000;
const IGNORED: u32 = 0x00_0060;
/// How far the outline keeps from the pixels that differ.
const MARGIN: i32 = 8;

/// What counts as the same picture. By default, nothing but the same pixels.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rules {
    pub ignored: Vec<Rectangle>,
    /// If there is one, all else is ignored.
    pub only: Option<Rectangle>,
    pub ignores_pointer: bool,
    /// By how much red, green and blue may each be off.
    pub levels: u32,
    /// How many pixels may differ.
    pub pixels: usize,
    /// The same as a percentage of the picture.
    pub percent: f64,
}

impl Rules {
    fn counts(&self, place: [i32; 2]) -> bool {
        self.only.is_none_or(|only| only.contains(place))
            && !self.ignored.iter().any(|ignored| ignored.contains(place))
    }

    /// Whether anything counts in a picture of some size.
    pub fn leave_a_pixel(&self, [width, height]: [usize; 2]) -> bool {
        let area = self.only.unwrap_or([0, 0, i32::MAX, i32::MAX].into());
        let span =
            |start: i32, length: i32, end: usize| start.max(0)..(start + length).min(end as i32);
        span(area.y, area.height, height)
            .any(|y| span(area.x, area.width, width).any(|x| self.counts([x, y])))
    }

    fn tells_apart(&self, a: u32, b: u32) -> bool {
        let mut pairs = a.to_be_bytes().into_iter().zip(b.to_be_bytes());
        pairs.any(|(a, b)| u32::from(a.abs_diff(b)) > self.levels)
    }

    /// The places that differ in a picture of the same size, which is given by its rows.
    fn differences<'a>(
        &'a self,
        expected: &'a Image,
        row: impl Fn(usize) -> &'a [u32] + 'a,
    ) -> impl Iterator<Item = [i32; 2]> + 'a {
        let rows = (0..expected.height).map(move |y| (y as i32, expected.row(y), row(y)));
        rows.filter(|(_, a, b)| a != b).flat_map(move |(y, a, b)| {
            let differs = move |&(x, (a, b)): &(i32, (&u32, &u32))| {
                a != b && self.counts([x, y]) && self.tells_apart(*a, *b)
            };
            (0..).zip(a.iter().zip(b)).filter(differs).map(move |(x, _)| [x, y])
        })
    }

    /// Whether a picture of some size passes for the expected one.
    pub fn accept<'a>(
        &'a self,
        expected: &'a Image,
        size: [usize; 2],
        row: impl Fn(usize) -> &'a [u32] + 'a,
    ) -> bool {
        let share = (expected.pixels.len() as f64 * self.percent / 100.0) as usize;
        size == [expected.width, expected.height]
            && self.leave_a_pixel(size)
            && self.differences(expected, row).nth(self.pixels.max(share)).is_none()
    }

    /// The CRC-32 of the pixels within `only`, row by row, each as blue, green, red and 0. Ignored
    /// ones are black. Scripts store it, so it must never change.
    pub fn checksum(&self, frame: &Frame) -> u32 {
        let clip = |start: i32, length: i32, end: usize| {
            let [start, stop] = [start, start + length].map(|at| at.clamp(0, end as i32) as usize);
            start..stop
        };
        let area = self.only.unwrap_or([0, 0, i32::MAX, i32::MAX].into());
        let (mut sum, mut row) = (crc32fast::Hasher::new(), Vec::new());
        for y in clip(area.y, area.height, frame.height()) {
            row.clear();
            row.extend(frame.row(y).iter().map(|pixel| pixel.to_le_bytes()));
            for ignored in self.ignored.iter().filter(|it| it.contains([it.x, y as i32])) {
                row[clip(ignored.x, ignored.width, frame.width())].fill([0; 4]);
            }
            sum.update(row[clip(area.x, area.width, frame.width())].as_flattened());
        }
        sum.finalize()
    }

    /// Says how two pictures differ. If their sizes agree, a pale copy shows that in red.
    pub fn explain(&self, expected: &Image, actual: &Image) -> (String, Option<Image>) {
        let size = |image: &Image| format!("{}x{}", image.width, image.height);
        if size(expected) != size(actual) {
            return (format!("it is {}, and the screen {}", size(expected), size(actual)), None);
        }
        let index = |[x, y]: [i32; 2]| y as usize * actual.width + x as usize;
        let differences = || self.differences(expected, |y| actual.row(y));
        let Some(first @ [x, y]) = differences().next() else {
            return ("no pixel differs".into(), None);
        };
        let bounds = differences().fold([x, y, 1, 1].into(), Rectangle::including);

        let mut picture = Image { notes: Vec::new(), ..actual.clone() };
        for (at, pixel) in picture.pixels.iter_mut().enumerate() {
            let place = [(at % actual.width) as i32, (at / actual.width) as i32];
            let grey = pixel.to_be_bytes().map(u32::from).iter().sum::<u32>() / 9;
            *pixel = if bounds.grown(MARGIN + 2).contains(place)
                && !bounds.grown(MARGIN).contains(place)
            {
                OUTLINE
            } else if self.counts(place) {
                (170 + grey) * 0x01_0101
            } else {
                (70 + grey) * 0x01_0101 + IGNORED
            };
        }
        differences().for_each(|place| picture.pixels[index(place)] = DIFFERENT);
        let (is, was) = (actual.pixels[index(first)], expected.pixels[index(first)]);
        let example = format!("{x} {y} is #{is:06X}, not #{was:06X}");
        let text = match differences().count() {
            1 => format!("1 pixel differs: {example}"),
            count => format!("{count} pixels differ, within {bounds}; {example}"),
        };
        (text, Some(picture))
    }
}
