//! The wording of what has happened in the Amiga's system, with the options that would help.

use lorraine_amigaos::diagnosis::Crash;
use lorraine_amigaos::{SystemNotice, Trouble};
use lorraine_media::tree::printable;

use crate::well_known::ExtraAdvice;

/// The libraries that are always there, so that only their version can be wanting.
const ROM_LIBRARIES: [&str; 10] = [
    "dos",
    "exec",
    "expansion",
    "gadtools",
    "graphics",
    "icon",
    "intuition",
    "layers",
    "utility",
    "workbench",
];

#[rustfmt::skip]
pub fn text(notice: &SystemNotice, advice: Option<ExtraAdvice>, is_alone: bool) -> String {
    match notice {
        SystemNotice::CannotSave { path, folder, cause, is_full } => {
            let place = folder.as_ref().map_or("memory".into(), |it| it.display().to_string());
            let remedy = match (folder, is_full) {
                (None, _) => "with --keep-saves it would go to the disk",
                (_, true) => "make room on the disk",
                (_, false) => "check that you may write there",
            };
            format!("cannot save {path} in {place}: {cause}; what was there is kept; {remedy}")
        }
        SystemNotice::CannotRead { path, cause } => format!("the Amiga cannot read {path}: {cause}"),
        SystemNotice::UnfinishedFile { path, copy } => {
            let new = copy.as_ref().map(|it| format!(", and the new one is {}", it.display()));
            format!("{path} was still being written; the old one is kept{}", new.unwrap_or_default())
        }
        SystemNotice::KitLacks(lack) =>
            format!("Lorraine lacks {lack}; --workbench can supply the original"),
        SystemNotice::RomFunctionMissing(name) =>
            format!("the program called {name}, which the built-in ROM does not have"),
        SystemNotice::VolumeGuessed(name) => format!(
            "{name}: leads to the program's drawer; --mount \"{name}=FOLDER\" would give it another"
        ),
        SystemNotice::StillBooting =>
            "the run ended while the Amiga was still booting; allow it more time".into(),
        SystemNotice::NotLoaded { program, trouble } | SystemNotice::Trouble { program, trouble } => {
            let remedy = remedy(trouble, advice, is_alone).map(|remedy| format!("\n  {remedy}"));
            format!("{program} {}{}", printable(&cause(trouble)), remedy.unwrap_or_default())
        }
        SystemNotice::NeedsPaging =>
            "the program has turned the MMU on, but Lorraine translates no addresses; if it fails, \
             use its option for a CPU without an MMU".into(),
        SystemNotice::NeedsAga =>
            "the program uses AGA's display, which this machine lacks\n  Use --model a1200.".into(),
        SystemNotice::NoSignOfLife { seconds } => format!(
            "the disk has shown no sign of life for {seconds} s\n  If it is not unpacking, it may \
             need a Kickstart (--rom). A program on it may also start with --program."
        ),
    }
}

fn cause(trouble: &Trouble) -> String {
    match trouble {
        Trouble::Library(name, 0) | Trouble::Device(name) => format!("could not open {name}"),
        Trouble::Library(name, version) => {
            format!("could not open {name} of version {version} or later")
        }
        Trouble::Font(name) | Trouble::File(name) => format!("could not find {name}"),
        Trouble::Alert(number) => format!("has raised the recoverable {}", Crash::Alert(*number)),
        Trouble::Volume(name) => format!("asked for a volume {name}:"),
        Trouble::ScreenMode(mode) => format!("could not open a screen in mode {mode:#x}"),
        Trouble::Memory { bytes, is_chip } => {
            let kind = if *is_chip { "chip RAM" } else { "memory" };
            format!("could not get {} KiB of {kind}", bytes.div_ceil(1024))
        }
        Trouble::TooLarge { all, chip } => {
            let [all, chip] = [all, chip].map(|bytes| bytes.div_ceil(1024));
            format!(
                "needs {all} KiB of memory to load, {chip} KiB of it chip RAM, and there is not enough"
            )
        }
        Trouble::Unloadable(error) => format!("was not loaded: AmigaDOS gave error {error}"),
    }
}

#[rustfmt::skip]
fn remedy(trouble: &Trouble, advice: Option<ExtraAdvice>, is_alone: bool) -> Option<String> {
    let supply = |drawer: &str| match advice {
        Some(advice) => advice.to_string(),
        None => format!(
            "Put it in a drawer `{drawer}` beside the program, add its archive with `lorraine extras \
             add`, or name a Workbench that has it with --workbench."
        ),
    };
    Some(match trouble {
        Trouble::Library(name, _) if ROM_LIBRARIES.contains(&name.trim_end_matches(".library")) =>
            "It needs a later Kickstart (--rom) or Workbench (--workbench).".into(),
        Trouble::Library(..) => supply("libs"),
        Trouble::Device(name) if ["cd.device", "cdtv.device"].contains(&&**name) =>
            "Lorraine has a CD's files, but not its drive or its music.".into(),
        Trouble::Device(_) => supply("devs"),
        Trouble::Font(_) => supply("fonts"),
        Trouble::Volume(name) => format!("Give it a folder with --mount \"{}=FOLDER\".", printable(name)),
        Trouble::File(_) if is_alone => "Give the whole drawer or archive that it came in.".into(),
        Trouble::ScreenMode(_) =>
            "Choose another with its tool types (`lorraine info` lists them), or try --model a1200.".into(),
        Trouble::Memory { is_chip: true, .. } => "Give the Amiga more with --chip.".into(),
        Trouble::Memory { .. } => "Give the Amiga more with --fast.".into(),
        Trouble::TooLarge { .. } => "Give the Amiga more with --fast or --chip.".into(),
        Trouble::File(_) | Trouble::Alert(_) | Trouble::Unloadable(_) => return None,
    })
}
