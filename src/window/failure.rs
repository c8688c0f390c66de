//! Why a title has not worked, and what one click could do about that.

use lorraine_emulator::{CrashReport, Error, Lacking, Notice, SystemNotice, Trouble};

/// Options for the title's settings. One without a value is taken out.
pub type Changes = &'static [(&'static str, Option<&'static str>)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Remedy {
    AddExtra,
    /// What the button says, and what it changes.
    Machine(&'static str, Changes),
}

const fn a1200(
    cpu: Option<&'static str>,
    fpu: Option<&'static str>,
    fast: &'static str,
) -> [(&'static str, Option<&'static str>); 5] {
    [("model", Some("a1200")), ("cpu", cpu), ("fpu", fpu), ("chip", None), ("fast", Some(fast))]
}

const A1200: Remedy = Remedy::Machine("Try an A1200", &a1200(None, None, "8M"));
const MORE_MEMORY: Remedy =
    Remedy::Machine("Try an A1200 with 64M", &a1200(Some("68030"), None, "64M"));
const FPU: Remedy =
    Remedy::Machine("Try a 68030 with an FPU", &a1200(Some("68030"), Some("68882"), "64M"));
const M68040: Remedy = Remedy::Machine("Try a 68040", &a1200(Some("68040"), None, "64M"));

#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    /// Paragraphs.
    pub text: Vec<String>,
    pub remedy: Option<Remedy>,
    pub is_crash: bool,
}

fn paragraphs(text: &str) -> Vec<String> {
    text.lines().map(|line| line.trim().to_owned()).collect()
}

impl Failure {
    pub fn of_error(error: &Error) -> Self {
        let remedy = error.remedy().contains("extras add").then_some(Remedy::AddExtra);
        Self::new(&error.to_string(), remedy)
    }

    pub fn of_crash(report: &CrashReport) -> Self {
        let remedy = report.lacking.map(|lacking| match lacking {
            Lacking::Cpu | Lacking::OddAddresses => A1200,
            Lacking::Fpu => FPU,
            Lacking::M68040 => M68040,
        });
        Self {
            is_crash: true,
            ..Self::new(&format!("The Amiga crashed: {}.", report.crash), remedy)
        }
    }

    /// If it tells of something that the program lacks.
    pub fn of_notice(notice: &Notice) -> Option<Self> {
        use SystemNotice::{NeedsAga, NoSignOfLife, NotLoaded, RomFunctionMissing};
        let Notice::System { notice: system, .. } = notice else { return None };
        let remedy = match system {
            NotLoaded { trouble, .. } | SystemNotice::Trouble { trouble, .. } => match trouble {
                Trouble::Library(..) | Trouble::Device(_) | Trouble::Font(_) => {
                    Some(Remedy::AddExtra)
                }
                Trouble::ScreenMode(_) | Trouble::Memory { is_chip: true, .. } => Some(A1200),
                Trouble::Memory { .. } | Trouble::TooLarge { .. } => Some(MORE_MEMORY),
                _ => None,
            },
            NeedsAga => Some(A1200),
            NoSignOfLife { .. } | RomFunctionMissing(_) => None,
            _ => return None,
        };
        Some(Self::new(&notice.to_string(), remedy))
    }

    /// A button takes the place of advice for the command line, but not of where to get an extra.
    fn new(text: &str, remedy: Option<Remedy>) -> Self {
        let mut text = paragraphs(&text.replace("with `lorraine extras add FILE`", "here"));
        if remedy.is_some() {
            let cause = text.remove(0);
            text.retain(|advice| !advice.contains(" --"));
            text.insert(0, cause);
        }
        Self { text, remedy, is_crash: false }
    }
}
