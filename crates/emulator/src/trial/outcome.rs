//! How far a program gets on a machine.

use lorraine_amigaos::diagnosis::Lacking;
use lorraine_amigaos::diagnosis::symptoms::{AgaWatch, complains, has_display, has_sound};
use lorraine_amigaos::{Services, Stage};

use crate::run::Run;

/// So much of what a program prints is looked at.
const MOST_TEXT: usize = 4096;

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
        self.has_sounded |= has_sound(run.machine());
        match (run.crash(), run.stage()) {
            (Some(report), _) if report.lacking.is_some_and(|it| it != Lacking::OddAddresses) => {
                Some(Outcome::WrongCpu)
            }
            (Some(_), _) => Some(Outcome::Crashed),
            _ if self.aga.is_sure(run.machine()) => Some(Outcome::Garbled),
            (_, Some(Stage::Exited(_) | Stage::Deserted(_))) => Some(self.at_the_end(run)),
            _ => None,
        }
    }

    /// Whether it has printed or made a sound.
    pub fn has_spoken(&self) -> bool {
        !self.printed.is_empty() || self.has_sounded
    }

    /// The outcome when time is up.
    pub fn at_the_end(&self, run: &Run) -> Outcome {
        // One that is up may have made do with less.
        let is_down = run.exit_code().is_some() || !has_display(run.machine());
        match run.stage() {
            _ if complains(run.machine(), &self.printed) => Outcome::Refused,
            _ if is_down && run.services().is_some_and(Services::lacks_hardware) => {
                Outcome::Refused
            }
            Some(Stage::Exited(0) | Stage::Deserted(0)) => Outcome::Ended,
            Some(Stage::Exited(_) | Stage::Deserted(_)) => Outcome::Failed,
            _ => Outcome::Runs,
        }
    }
}
