//! The signs that a program is on the wrong machine.

use super::Run;
use super::crash::Lacking;
use super::session::Stage;
use crate::chipset::registers::{BPL1PTH, BPLCON0, BPLCON4, FMODE};
use crate::machine::{Chipset, Intuition, Machine};
use crate::media::tree::{fold, from_latin1};
use crate::regress::Reader;

/// For so many frames in a row a display must be one of AGA's. Stray writes do not last.
const AGA_FRAMES: u32 = 10;
/// So much of what a program prints is looked at.
const MOST_TEXT: usize = 4096;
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
const PARTS: [&str; 11] =
    ["AGA", "AA", "A1200", "68020", "020", "CPU", "CHIP", "MEMORY", "RAM", "SCREEN", "COLOURS"];

/// How far a program gets, the worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Outcome {
    /// It has crashed on an instruction of a later CPU.
    WrongCpu,
    Crashed,
    /// It says that the machine will not do, or has asked in vain for memory or a screen.
    Refused,
    /// It drives AGA's registers on older chips.
    Garbled,
    /// It has returned an error.
    Failed,
    Ended,
    /// It computes, and shows nothing.
    Stuck,
    Runs,
}

impl Outcome {
    /// Whether it shows that the program was written for another machine.
    pub fn blames_machine(self) -> bool {
        matches!(self, Self::WrongCpu | Self::Refused | Self::Garbled)
    }

    /// The same for a program that has been sent input, which may have told it to quit.
    pub fn unless_it_quit(self) -> Self {
        if matches!(self, Self::WrongCpu | Self::Garbled | Self::Stuck) { self } else { Self::Runs }
    }
}

/// Watches a run, step by step.
#[derive(Default)]
pub(super) struct Symptoms {
    aga: AgaWatch,
    printed: Vec<u8>,
    has_sounded: bool,
}

impl Symptoms {
    /// The outcome, as soon as it is certain.
    pub fn watch(&mut self, run: &Run) -> Option<Outcome> {
        self.printed.extend(run.output().iter().take(MOST_TEXT - self.printed.len()));
        self.has_sounded |= has_sound(&run.machine);
        let stage = run.session.as_ref().map(|session| session.stage);
        match stage {
            _ if run.lacking == Some(Lacking::Cpu) => Some(Outcome::WrongCpu),
            _ if run.crash().is_some() => Some(Outcome::Crashed),
            _ if self.aga.is_sure(&run.machine) => Some(Outcome::Garbled),
            Some(Stage::Exited(_) | Stage::Deserted(_)) => Some(self.at_the_end(run)),
            _ => None,
        }
    }

    /// Whether it has printed or made a sound.
    pub fn has_spoken(&self) -> bool {
        !self.printed.is_empty() || self.has_sounded
    }

    /// The outcome when time is up.
    pub fn at_the_end(&self, run: &Run) -> Outcome {
        let mut lines =
            if is_plain(&run.machine) { Reader::default().read(&run.machine) } else { Vec::new() };
        lines.retain(|line| !line.contains("bench Screen"));
        lines.push(from_latin1(&self.printed));
        let session = run.session.as_ref();
        // One that is up may have made do with less.
        let is_down = run.exit_code().is_some() || !has_display(&run.machine);
        match session.map(|session| session.stage) {
            _ if is_complaint(&fold(&lines.join(" "))) => Outcome::Refused,
            _ if is_down && session.is_some_and(|it| it.troubles.lacks_hardware()) => {
                Outcome::Refused
            }
            Some(Stage::Exited(0) | Stage::Deserted(0)) => Outcome::Ended,
            Some(Stage::Exited(_) | Stage::Deserted(_)) => Outcome::Failed,
            _ => Outcome::Runs,
        }
    }
}

/// Counts the frames in a row that only AGA could show.
#[derive(Default)]
pub(super) struct AgaWatch(u32);

impl AgaWatch {
    /// Follows a step.
    pub fn is_sure(&mut self, machine: &Machine) -> bool {
        self.0 = if shows_aga_in_vain(machine) { self.0 + 1 } else { 0 };
        self.0 >= AGA_FRAMES
    }
}

/// The text on the screen, if the program has a window, a screen or a display of its own.
pub(super) fn text_on_display(machine: &Machine) -> Option<String> {
    has_display(machine).then(|| Reader::default().read(machine).join(" "))
}

pub(super) fn has_display(machine: &Machine) -> bool {
    Intuition::in_charge_of(machine).is_none() || Intuition::shows_a_program(machine)
}

pub(super) fn is_blank(machine: &Machine) -> bool {
    let frame = machine.frame();
    // The edges may be black with the blanking.
    let (width, height) = (frame.width(), frame.height());
    let mut pixels = (height / 16..height - height / 16)
        .flat_map(|y| &frame.row(y)[width / 16..width - width / 16]);
    let first = pixels.next();
    pixels.all(|pixel| Some(pixel) == first)
}

pub(super) fn has_sound(machine: &Machine) -> bool {
    machine.sound().iter().any(|level| (level.left, level.right) != (0, 0))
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
