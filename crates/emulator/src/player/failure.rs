//! Why a script failed, with the pictures that show it.

use std::fmt;
use std::path::{Path, PathBuf};

use lorraine_media::png::Image;

use crate::error::Error;
use crate::host::Host;
use crate::picture_file;
use crate::script::escape_controls;
use crate::spool::Spool;

pub const EXPECTED: &str = "expected.png";
pub const ACTUAL: &str = "actual.png";
pub const DIFFERENCE: &str = "difference.png";
pub const STATE: &str = "failure.state";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FailureKind {
    /// The Amiga did not do what the script expects.
    #[default]
    Unmet,
    Crash,
    /// A file could not be read or written.
    BadInput,
    /// The user ended the run.
    Interrupted,
}

/// A step fills in the cause, and the player where and when it was.
#[derive(Default)]
pub struct Failure {
    pub kind: FailureKind,
    pub cause: String,
    pub script: PathBuf,
    pub line: usize,
    /// The line's text.
    pub step: String,
    /// The emulated time and the machine, once there is one.
    pub moment: Option<(f64, String)>,
    /// Lines of what the Amiga showed or sent, each group with what it is.
    pub quotes: Vec<(&'static str, Vec<String>)>,
    /// By the names of their files, until they are saved.
    pub pictures: Vec<(&'static str, Image)>,
    /// The files that show the failure.
    pub files: Vec<PathBuf>,
    /// What the Amiga sent instead of a reference, with a name for it, until it is saved.
    pub(super) sent: Option<(&'static str, Spool)>,
    /// The machine at the failure, until it is saved.
    pub(super) state: Option<Vec<u8>>,
    /// Whether something has been waited for in vain, so that the program may hang.
    pub(super) is_a_time_out: bool,
}

/// What a step ends with.
pub type Outcome<T = ()> = Result<T, Box<Failure>>;

impl From<Error> for Box<Failure> {
    fn from(error: Error) -> Self {
        Failure::of(FailureKind::BadInput, error)
    }
}

impl Failure {
    pub fn of(kind: FailureKind, cause: impl fmt::Display) -> Box<Self> {
        Box::new(Self { kind, cause: cause.to_string(), ..Self::default() })
    }

    pub fn unmet(cause: impl fmt::Display) -> Box<Self> {
        Self::of(FailureKind::Unmet, cause)
    }

    pub(super) fn time_out(cause: impl fmt::Display) -> Box<Self> {
        Box::new(Self { is_a_time_out: true, ..*Self::unmet(cause) })
    }

    /// Moves the evidence from memory to files. If that fails, the cause says so too.
    pub fn save(&mut self, host: &Host, folder: &Path) {
        let mut results = Vec::new();
        for (name, image) in std::mem::take(&mut self.pictures) {
            results.push(
                picture_file::save(host, &image, &folder.join(name)).map(|()| folder.join(name)),
            );
        }
        if let Some((name, mut sent)) = self.sent.take() {
            let path = folder.join(name);
            results.push(
                sent.take().and_then(|bytes| host.replace_file(&path, &bytes)).map(|()| path),
            );
        }
        if let Some(state) = self.state.take() {
            results
                .push(host.replace_file(&folder.join(STATE), &state).map(|()| folder.join(STATE)));
        }
        for result in results {
            match result {
                Ok(path) => self.files.push(path),
                Err(error) => return self.cause += &format!("\n{error}"),
            }
        }
    }

    /// One of the files, by its name.
    pub fn file(&self, name: &str) -> Option<&Path> {
        self.files.iter().find(|path| path.ends_with(name)).map(PathBuf::as_path)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut lines = vec![format!("{}:{}: {}", self.script.display(), self.line, self.step)];
        lines.extend(self.cause.lines().map(String::from));
        lines.extend(
            self.moment.iter().map(|(seconds, machine)| format!("at {seconds:.2} s on {machine}")),
        );
        for (what, quote) in self.quotes.iter().filter(|(_, quote)| !quote.is_empty()) {
            lines.push(format!("{what}:"));
            lines.extend(quote.iter().map(|line| format!("  | {line}")));
        }
        lines.extend(self.files.iter().map(|path| format!("see {}", path.display())));
        f.write_str(&escape_controls(&lines.join("\n  ")))
    }
}
