//! The shape of the Amiga's picture, and the part of it that is worth showing.

use std::ops::Range;

use lorraine_media::png::Image;

/// A part of a frame: its columns and its rows.
pub type Part = [Range<usize>; 2];

/// The frames of a television, and the usual screen in each with a narrow border around it.
const PAL: ([usize; 2], Part) = ([752, 574], [66..722, 28..556]);
const NTSC: ([usize; 2], Part) = ([752, 484], [66..722, 38..454]);
/// The last row of that part for a screen of 200 lines in PAL.
const SHORT_PAL_END: usize = 444;
/// What is displayed beyond the usual part is shown with so much border.
const BORDER: usize = 4;
/// For how many frames less must be displayed before less is shown.
const PATIENCE: u32 = 250;
/// Every so many frames, it is looked at what is displayed.
const GLANCE: u32 = 5;

#[derive(Default)]
pub struct Crop {
    /// The part that is shown, and the least that would have done of late.
    pub part: Part,
    needed: Option<Part>,
    /// What the latest frame displays, if that has been looked at.
    displayed: Option<Part>,
    frames: u32,
    size: [usize; 2],
}

/// The television that a frame is for, and how many times finer than usual it is.
fn television(size: [usize; 2]) -> Option<(([usize; 2], Part), usize)> {
    let kinds = [PAL, NTSC].into_iter().flat_map(|kind| [(kind.clone(), 1), (kind, 2)]);
    kinds.into_iter().find(|((usual, _), fineness)| usual.map(|n| n * fineness) == size)
}

/// A pixel's width over its height. A programmed mode has square pixels if that gives about a
/// monitor's 4:3, and is otherwise stretched to it.
pub fn pixel_aspect(size: [usize; 2]) -> f64 {
    // The pixel clock at which the standard has square pixels, over the Amiga's.
    match television(size) {
        Some((PAL, _)) => 14.75 / 14.187_58,
        Some(_) => 12.272_727 / 14.318_18,
        None => match 4.0 / 3.0 * size[1] as f64 / size[0] as f64 {
            0.9..1.1 => 1.0,
            stretch => stretch,
        },
    }
}

fn union(a: &Part, b: &Part) -> Part {
    [0, 1].map(|axis| a[axis].start.min(b[axis].start)..a[axis].end.max(b[axis].end))
}

/// How many of a frame's rows make a scan line.
pub fn rows_in_a_line(size: [usize; 2]) -> usize {
    television(size).map_or(1, |(_, fineness)| 2 * fineness)
}

impl Crop {
    /// Takes the next frame, which may differ from the last, and says whether the part has changed.
    /// `screen` is the part that the system says it is using.
    pub fn follow(&mut self, frame: &Image, is_new: bool, screen: Option<Part>) -> bool {
        let before = self.part.clone();
        self.displayed.take_if(|_| is_new);
        self.adjust(frame, screen);
        before != self.part
    }

    /// More is shown at once, and less only after a while, so that the picture does not pump.
    fn adjust(&mut self, frame: &Image, screen: Option<Part>) {
        let size = [frame.width, frame.height];
        let has_same_size = std::mem::replace(&mut self.size, size) == size;
        let Some(((_, usual), fineness)) = television(size) else {
            return self.part = size.map(|length| 0..length);
        };
        let mut usual = usual.map(|it| it.start * fineness..it.end * fineness);
        if !has_same_size {
            (self.part, self.needed, self.frames) = (usual.clone(), None, 0);
        }
        self.frames += 1;
        if !self.frames.is_multiple_of(GLANCE) {
            return;
        }
        let displayed = self.displayed.get_or_insert_with(|| displayed(frame)).clone();
        let displayed = screen.map_or(displayed.clone(), |screen| union(&screen, &displayed));
        let short_end = usual[1].end.min(SHORT_PAL_END * fineness);
        // A few words on a blank screen say nothing of its height.
        if displayed[1].len() < size[1] / 2 {
            usual[1].end = self.part[1].end.min(usual[1].end);
        } else if displayed[1].end <= short_end {
            usual[1].end = short_end;
        }
        let with_border = [0, 1].map(|axis| {
            let Range { start, end } = displayed[axis];
            start.saturating_sub(BORDER)..(end + BORDER).min(size[axis])
        });
        let needed = union(&usual, &with_border);
        self.part = union(&self.part, &needed);
        let needed = self.needed.take().map_or(needed.clone(), |earlier| union(&earlier, &needed));
        if self.frames.is_multiple_of(PATIENCE) {
            self.part = needed;
        } else {
            self.needed = Some(needed);
        }
    }
}

/// The part in which rows are not of one colour, as the border is. A blank frame has an empty one
/// in its middle.
fn displayed(frame: &Image) -> Part {
    // The first and last pixels of a row may be blanked.
    const EDGE: usize = 8;
    let parts = (0..frame.height).step_by(2).filter_map(|y| {
        let row = &frame.row(y)[EDGE..frame.width - EDGE];
        let start = row.iter().position(|pixel| Some(pixel) != row.first())?;
        let end = row.iter().rposition(|pixel| Some(pixel) != row.last())?;
        Some([EDGE + start.min(end)..EDGE + start.max(end + 1), y..y + 2])
    });
    let middle = [frame.width, frame.height].map(|length| length / 2..length / 2);
    parts.fold(middle, |all, part| union(&all, &part))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_frame_has_the_shape_of_its_screen() {
        let width_at = |size: [usize; 2], height: f64| {
            (size[0] as f64 * pixel_aspect(size) * height / size[1] as f64).round()
        };
        for fineness in [1, 2] {
            assert_eq!(width_at([752 * fineness, 574 * fineness], 574.0), 782.0);
            assert_eq!(width_at([752 * fineness, 484 * fineness], 565.0), 752.0);
        }
        // Productivity, and DblPAL interlaced.
        assert_eq!([[648, 480], [1568, 1102]].map(pixel_aspect), [1.0; 2]);
        // Productivity interlaced, and Euro72.
        for size in [[1296, 1920], [648, 400]] {
            assert_eq!(width_at(size, 480.0), 640.0);
        }
    }

    /// Shows a striped part of a PAL frame for so many frames.
    fn show(picture: &mut Crop, [columns, rows]: Part, frames: u32) -> Part {
        let lit = |at: usize| columns.contains(&(at % 752)) && rows.contains(&(at / 752));
        let pixels = (0..752 * 574).map(|at| u32::from(lit(at)) * (1 + at as u32 % 2)).collect();
        let image = Image { width: 752, height: 574, pixels, notes: Vec::new() };
        (0..frames).for_each(|frame| _ = picture.follow(&image, frame == 0, None));
        picture.part.clone()
    }

    #[test]
    fn the_crop_grows_at_once_and_shrinks_only_after_a_while() {
        let picture = &mut Crop::default();
        assert_eq!(show(picture, [300..400, 200..220], 600), PAL.1);
        assert_eq!(show(picture, [30..740, 36..548], 10), [26..744, 28..556]);
        assert_eq!(show(picture, [74..714, 36..436], 100), [26..744, 28..556]);
        assert_eq!(show(picture, [74..714, 36..436], 500), [66..722, 28..444]);
        assert_eq!(show(picture, [0..0, 0..0], 600), [66..722, 28..444]);
    }
}
