//! What shows from outside of how a program is doing: its display, its sound and its complaints.

use lorraine_hardware::chipset::registers::{BPL1PTH, BPLCON0, BPLCON4, FMODE};
use lorraine_hardware::{Chipset, Machine};
use lorraine_media::tree::{fold, from_latin1};

use crate::intuition::Intuition;
use crate::text::Reader;

/// For so many frames in a row a display must be one of AGA's. Stray writes do not last.
const AGA_FRAMES: u32 = 10;
/// A complaint about the machine is short, and has a word from each of the two lists.
const LONGEST_COMPLAINT: usize = 300;
const LACKS: [&str; 14] = [
    "NEED",
    "REQUIRE",
    "NOT",
    "NO",
    "CAN",
    "COULD",
    "UNABLE",
    "FAIL",
    "ERROR",
    "SORRY",
    "ONLY",
    "OUT",
    "INSUFFICIENT",
    "MUST",
];
#[rustfmt::skip]
const PARTS: [&str; 20] = [
    "AGA", "AA", "A1200", "68020", "020", "CPU", "CHIP", "MEMORY", "RAM", "SCREEN", "COLOURS",
    "68030", "030", "68040", "040", "FPU", "68881", "68882", "COPROCESSOR", "PROCESSOR",
];

/// Counts the frames in a row that only AGA could show.
#[derive(Default)]
pub struct AgaWatch(u32);

impl AgaWatch {
    /// Follows a step.
    pub fn is_sure(&mut self, machine: &Machine) -> bool {
        self.0 = if shows_aga_in_vain(machine) { self.0 + 1 } else { 0 };
        self.0 >= AGA_FRAMES
    }
}

/// The text on the screen, if the program has a window, a screen or a display of its own.
pub fn text_on_display(machine: &Machine) -> Option<String> {
    has_display(machine).then(|| Reader::default().read(machine).join(" "))
}

pub fn has_display(machine: &Machine) -> bool {
    Intuition::in_charge_of(machine).is_none() || Intuition::shows_a_program(machine)
}

pub fn is_blank(machine: &Machine) -> bool {
    let frame = machine.frame();
    // The edges may be black with the blanking.
    let (width, height) = (frame.width(), frame.height());
    let mut pixels = (height / 16..height - height / 16)
        .flat_map(|y| &frame.row(y)[width / 16..width - width / 16]);
    let first = pixels.next();
    pixels.all(|pixel| Some(pixel) == first)
}

pub fn has_sound(machine: &Machine) -> bool {
    machine.sound().iter().any(|level| (level.left, level.right) != (0, 0))
}

/// Whether the screen and what a program has printed say that the machine will not do.
pub fn complains(machine: &Machine, printed: &[u8]) -> bool {
    let mut lines = if is_plain(machine) { Reader::default().read(machine) } else { Vec::new() };
    lines.retain(|line| !line.contains("bench Screen"));
    lines.push(from_latin1(printed));
    is_complaint(&fold(&lines.join(" ")))
}

/// Reading is slow, and a complaint is not made in many colours.
fn is_plain(machine: &Machine) -> bool {
    const MOST_COLOURS: usize = 10;
    let (frame, mut colours) = (machine.frame(), Vec::new());
    (0..frame.height()).flat_map(|y| frame.row(y)).all(|pixel| {
        if !colours.contains(pixel) {
            colours.push(*pixel);
        }
        colours.len() <= MOST_COLOURS
    })
}

fn is_complaint(text: &str) -> bool {
    let words = || text.split(|sign: char| !sign.is_ascii_alphanumeric());
    let is_like = |word: &str, mark: &str| word == mark || mark.len() > 3 && word.starts_with(mark);
    let has = |marks: &[&str]| words().any(|word| marks.iter().any(|mark| is_like(word, mark)));
    text.len() <= LONGEST_COMPLAINT && has(&LACKS) && has(&PARTS)
}

/// Whether the last words written to the registers ask for what only AGA has. Programs for all
/// Amigas write these registers too, but only to switch those things off.
fn shows_aga_in_vain(machine: &Machine) -> bool {
    const WIDE_FETCHES: u16 = 0x000F;
    const EIGHT_PLANES: u16 = 0x0010;
    const PLANES: u16 = 0x7000;
    const PLANE_COLOUR_MASK: u16 = 0xFF00;
    const SEVENTH_POINTER: u16 = BPL1PTH + 6 * 4;
    let value = |register| machine.peek_register(register);
    // A program that fills all the registers with one word sets unused bits as well.
    let has_wide_fetches = value(FMODE) & WIDE_FETCHES != 0 && value(FMODE) & 0x3FF0 == 0;
    let has_seventh_plane = [SEVENTH_POINTER, SEVENTH_POINTER + 2].map(value) != [0, 0];
    let planes = value(BPLCON0) & (EIGHT_PLANES | PLANES);
    let has_many_planes = has_seventh_plane && [EIGHT_PLANES, PLANES].contains(&planes);
    let has_colour_mask = value(BPLCON4) & PLANE_COLOUR_MASK != 0 && value(FMODE) & 0x3FF0 == 0;
    machine.config().chipset != Chipset::Aga
        && (has_wide_fetches || has_many_planes || has_colour_mask)
}
