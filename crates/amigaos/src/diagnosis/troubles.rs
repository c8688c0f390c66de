//! Saying why a program did not start.
//!
//! A program that lacks something usually quits without a word. But healthy ones too try for
//! things that they can do without, so a failure is told only when it may have mattered.

use lorraine_media::tree::fold;

use crate::names::file_part;
use crate::notice::{SystemNotice, Trouble};

/// Something that a program keeps running without is told after so many seconds.
const PATIENCE: f64 = 3.0;
/// A program from Workbench has no return code, but one that ends so soon has given up.
const SHORT_RUN: f64 = 10.0;
/// Those for graphics cards, other CPUs and comforts, which programs try for as a matter of course.
const OPTIONAL_LIBRARIES: [&str; 11] = [
    "CYBERGRAPHICS",
    "PICASSO96API",
    "RTG",
    "VILLAGE",
    "POWERPC",
    "PPC",
    "68040",
    "SCREENNOTIFY",
    "NEWICON",
    "PNGALPHA",
    "FREEANIM",
];
const MOST_TROUBLES: usize = 50;
/// Of the files that were not found, only the last are likely to be the cause.
const MOST_FILES_TOLD: usize = 3;

impl Trouble {
    /// What it means that a file was not found, unless the system only searched for it.
    pub(crate) fn of_missing(path: &str) -> Option<Self> {
        let folded = fold(path);
        let endings = [".LIBRARY", ".DEVICE", ".CLASS", ".GADGET", ".MCC", ".INFO", ".CATALOG"];
        let is_searched = endings.iter().any(|end| folded.ends_with(end));
        // AMOS loads its library as a program.
        if file_part(&folded) == "AMOS.LIBRARY" {
            return Some(Self::Library(file_part(path).into(), 0));
        }
        if folded.ends_with(".FONT") {
            let name = file_part(path);
            (!crate::kit::has_font(name)).then(|| Self::Font(name.into()))
        } else {
            (!is_searched && !folded.starts_with("ENV:") && !folded.contains("ENV-ARCHIVE/"))
                .then(|| Self::File(path.into()))
        }
    }

    /// Whether programs commonly carry on without it.
    fn is_everyday(&self) -> bool {
        match self {
            Self::Library(name, _) => {
                OPTIONAL_LIBRARIES.contains(&fold(name).trim_end_matches(".LIBRARY"))
            }
            other => matches!(other, Self::File(_) | Self::ScreenMode(_) | Self::Memory { .. }),
        }
    }

    /// The name that a program would call it by.
    fn name(&self) -> Option<&str> {
        match self {
            Self::Library(name, _) | Self::Device(name) | Self::Volume(name) => {
                Some(file_part(name))
            }
            _ => None,
        }
    }
}

/// The troubles of one program.
pub struct Troubles {
    program: String,
    started_at: f64,
    /// Up to when the program has been seen to do without what it lacked.
    healthy_until: f64,
    /// Each with its time, until it has been told.
    noted: Vec<(Trouble, Option<f64>)>,
    /// What has been told, for the caller to take.
    pub notices: Vec<SystemNotice>,
}

impl Troubles {
    pub fn new(program: &str) -> Self {
        Self {
            program: program.into(),
            started_at: 0.0,
            healthy_until: -1.0,
            noted: Vec::new(),
            notices: Vec::new(),
        }
    }

    pub fn start(&mut self, seconds: f64) {
        self.started_at = seconds;
        self.noted.clear();
    }

    pub fn note(&mut self, trouble: Trouble, seconds: f64) {
        // Shareware looks for its key on such volumes, and runs without it.
        if matches!(&trouble, Trouble::Volume(name) if ["KEYPATH", "KEYFILES"].contains(&&*fold(name)))
        {
            return;
        }
        // A program that is refused memory often asks for less, and less again.
        let is_memory = |trouble: &Trouble| matches!(trouble, Trouble::Memory { .. });
        self.noted.retain(|(old, _)| !(is_memory(old) && is_memory(&trouble)));
        if self.noted.len() == MOST_TROUBLES {
            let oldest = self.noted.iter().position(|(old, _)| old.is_everyday());
            oldest.into_iter().for_each(|index| _ = self.noted.remove(index));
        }
        let folded = |trouble: &Trouble| fold(&format!("{trouble:?}"));
        let new = folded(&trouble);
        if self.noted.len() < MOST_TROUBLES && self.noted.iter().all(|(old, _)| folded(old) != new)
        {
            self.noted.push((trouble, Some(seconds)));
        }
    }

    /// Tells why the program never ran.
    pub fn refuse(&mut self, trouble: Trouble) {
        let program = self.program.clone();
        self.notices.push(SystemNotice::NotLoaded { program, trouble: trouble.clone() });
        self.noted.push((trouble, None));
    }

    /// Whether the program has asked in vain for something that another machine might have.
    pub fn lacks_hardware(&self) -> bool {
        use Trouble::*;
        self.noted.iter().any(|it| matches!(it.0, ScreenMode(_) | Memory { .. } | TooLarge { .. }))
    }

    /// Whether the program has lacked something for a while, which has not been looked into.
    /// One that is busy may be about to open its window, and is given longer.
    pub fn has_lasting(&self, seconds: f64, is_idle: bool) -> bool {
        let patience = if is_idle { PATIENCE } else { SHORT_RUN };
        let is_new = |at: f64| at > self.healthy_until && at + patience <= seconds;
        self.noted.iter().any(|(trouble, at)| !trouble.is_everyday() && at.is_some_and(is_new))
    }

    /// Tells those things. Of a program that has a display, with this text on it, it tells only
    /// what that names, and what is sure to show.
    pub fn tell_lasting(&mut self, text: Option<&str>, seconds: f64) {
        let is_named = |name: &str| text.is_none_or(|text| fold(text).contains(&fold(name)));
        self.tell_those(|trouble, at| {
            !trouble.is_everyday()
                && at + PATIENCE <= seconds
                && trouble.name().is_none_or(is_named)
        });
        self.healthy_until = seconds - PATIENCE;
    }

    /// Tells what may have ended the program, given the last that it printed to the host.
    pub fn tell_at_exit(
        &mut self,
        has_failed: bool,
        is_from_workbench: bool,
        last_words: &str,
        seconds: f64,
    ) {
        let is_early = seconds < self.started_at + SHORT_RUN;
        if has_failed || is_from_workbench && is_early {
            return self.tell(true, false);
        }
        // Old programs give up with a return code of 0, too: at once, or after saying why.
        self.tell_those(|trouble, at| match trouble {
            Trouble::Library(name, _) | Trouble::Device(name) if last_words.contains(name) => true,
            _ => last_words.is_empty() && is_early && !trouble.is_everyday() && seconds < at + 0.5,
        });
    }

    /// Tells what has not been told. If the program has failed, that includes everyday things.
    pub fn tell(&mut self, has_failed: bool, has_display: bool) {
        let has_other_cause = self.noted.iter().any(|(trouble, _)| !trouble.is_everyday());
        let is_file = |trouble: &Trouble| matches!(trouble, Trouble::File(_));
        let mut files = self.noted.iter().filter(|(trouble, _)| is_file(trouble)).count();
        let healthy_until = self.healthy_until;
        self.tell_those(|trouble, at| {
            files -= usize::from(is_file(trouble));
            match trouble {
                Trouble::File(_) => has_failed && files < MOST_FILES_TOLD,
                Trouble::Memory { .. } => has_failed || !has_display,
                Trouble::ScreenMode(_) => has_failed,
                _ if trouble.is_everyday() => has_failed && !has_other_cause,
                _ => has_failed || at > healthy_until && !has_display,
            }
        });
    }

    fn tell_those(&mut self, mut is_due: impl FnMut(&Trouble, f64) -> bool) {
        for (trouble, at) in &mut self.noted {
            if at.take_if(|at| is_due(trouble, *at)).is_some() {
                let (program, trouble) = (self.program.clone(), trouble.clone());
                self.notices.push(SystemNotice::Trouble { program, trouble });
            }
        }
    }
}
