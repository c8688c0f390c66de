//! The notices, and their wording.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use lorraine_amigaos::{SystemNotice, Utterance};
use lorraine_media::MediaError;
use lorraine_media::tree::printable;

use super::finding::Finding;
use super::system;
use crate::error::Error;
use crate::well_known::ExtraAdvice;

/// How much a notice matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// All is well.
    Note,
    /// The run goes on, but perhaps not as the user wants.
    Warning,
    /// The program could not be started, or is at fault.
    Failure,
}

/// Something that has been chosen, done or noticed. Its text is for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// The machine and the ROM that have been chosen.
    Machine(String),
    /// The same for a run that starts from a state, with its emulated time.
    FromState { machine: String, time: Duration },
    /// The program that is started, and how.
    Starting(String),
    /// This Kickstart was made for another model.
    RomForOtherModel(PathBuf),
    /// This is AROS without its extended half.
    RomHalfMissing(PathBuf),
    /// This is the extended half of AROS, in the main socket.
    RomHalfMisplaced(PathBuf),
    /// The disk in `df0` cannot be booted.
    NotBootable(String),
    /// A program's name asks for a later CPU.
    NeedsCpu { program: String, cpu: u32 },

    /// A disk image is not as it should be.
    DiskFlawed { disk: String, flaw: String },
    /// A disk was given twice.
    DiskRepeated(String),
    /// A further disk of the title cannot be used.
    DiskLeftOut(Error),
    /// A partition of a hard disk cannot be used.
    PartitionLeftOut(MediaError),
    /// An archive's disks are booted, since its slave cannot be run.
    WithoutWhdload { file: PathBuf, slave: String, advice: ExtraAdvice },

    /// A disk starts from its saved copy.
    FromSave { disk: String, save: PathBuf },
    /// What the Amiga wrote to a disk or a volume has been saved.
    Saved { name: String, save: PathBuf },
    /// What it wrote to these is not saved for the next run. `copy` has it until then.
    NotKept { names: Vec<String>, has_printouts: bool, copy: Option<Result<PathBuf, Error>> },
    /// Saves that may be written over have been copied to a folder.
    BackedUp { reason: BackupReason, folder: PathBuf },
    /// Saves are newer than a state that was loaded, and could not be copied.
    NoBackup(Error),
    /// A state has been given another slot.
    StateMoved(PathBuf),
    /// A file could not be read or written, and the run goes on.
    FileError(Error),

    /// The Amiga prints to this file.
    Printing(PathBuf),
    /// The serial cable waits for another Lorraine at this address.
    CableWaits(String),
    /// One has come to its other end, or has gone.
    CablePartner(bool),
    /// The Amiga speaks. Unless `is_aloud`, nobody is there to listen.
    Speech { utterance: Utterance, is_aloud: bool },
    /// Something has happened in the Amiga's system or to its program.
    System {
        notice: SystemNotice,
        /// The extra that has what the program lacks.
        advice: Option<ExtraAdvice>,
        /// Whether the program was given without the files around it.
        is_alone: bool,
    },

    /// `--check` has found something.
    Finding(Finding),
    /// The functions in which a profile has most of its time, each with its thousandths.
    Profile(Vec<(String, u32)>),
    /// The run waits for GDB at an address.
    WaitingForGdb { address: String, has_symbols: bool },
    /// The connection to GDB has broken, for this reason.
    GdbLost(String),
    /// GDB has tried to change a moment that has passed.
    GdbInThePast,
}

/// Why saves have been copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BackupReason {
    /// A state has been loaded that is older than they are.
    OlderState,
    /// The user's own files have changed since.
    NewerOriginal,
    /// The run has ended while a disk was turning.
    HalfWritten,
    /// Another run has saved the same disk.
    OtherRun,
}

impl Notice {
    pub fn level(&self) -> Level {
        match self {
            Self::Machine(_)
            | Self::FromState { .. }
            | Self::Starting(_)
            | Self::FromSave { .. }
            | Self::Saved { .. }
            | Self::NotKept { copy: None | Some(Ok(_)), .. }
            | Self::StateMoved(_)
            | Self::Printing(_)
            | Self::CableWaits(_)
            | Self::CablePartner(true)
            | Self::Speech { .. }
            | Self::Profile(_)
            | Self::WaitingForGdb { .. }
            | Self::System { notice: SystemNotice::VolumeGuessed(_), .. } => Level::Note,
            Self::System { notice: SystemNotice::NotLoaded { .. }, .. } | Self::Finding(_) => {
                Level::Failure
            }
            _ => Level::Warning,
        }
    }

    #[rustfmt::skip]
    fn text(&self) -> String {
        let about = |path: &PathBuf, text: &str| format!("{}: {text}", path.display());
        match self {
            Self::Machine(machine) => machine.clone(),
            Self::FromState { machine, time } =>
                format!("{machine}, from a state at {:.2} s", time.as_secs_f64()),
            Self::Starting(program) => format!("starting {program}"),
            Self::RomForOtherModel(rom) =>
                about(rom, "this Kickstart was made for another model, and may not start on this one"),
            Self::RomHalfMissing(rom) =>
                about(rom, "AROS does not boot without its other half; name that with --ext-rom"),
            Self::RomHalfMisplaced(rom) => about(rom, "this half of AROS belongs after --ext-rom"),
            Self::NotBootable(disk) => format!(
                "{disk}: the disk is not bootable, so the Amiga will wait for another; \
                 give a bootable disk before it"
            ),
            Self::NeedsCpu { program, cpu } => format!("{program}: its name says that it needs a {cpu}"),
            Self::DiskFlawed { disk, flaw } => format!("{disk}: {flaw}"),
            Self::DiskRepeated(disk) => format!("{disk}: given twice; writes to the second are not kept"),
            Self::DiskLeftOut(error) => format!("a disk is left out: {}", error.cause()),
            Self::PartitionLeftOut(error) => format!("the partition is left out: {error}"),
            Self::WithoutWhdload { file, slave, advice } =>
                about(file, &format!("{slave} needs WHDLoad, so the disks are booted without it\n  {advice}")),
            Self::FromSave { disk, save } =>
                format!("{disk}: starting from the saved copy {}", save.display()),
            Self::Saved { name, save } => format!("{name}: saved in {}", save.display()),
            Self::NotKept { names, has_printouts, copy } => not_kept(names, *has_printouts, copy),
            Self::BackedUp { reason, folder } =>
                format!("{reason}; there is a copy in {}", folder.display()),
            Self::NoBackup(error) => format!("{}, and have no copy: {error}", BackupReason::OlderState),
            Self::StateMoved(path) =>
                format!("a state that was made with another ROM is now {}", path.display()),
            Self::FileError(error) => error.to_string(),
            Self::Printing(path) => format!("printing to {}", path.display()),
            Self::CableWaits(address) => format!("the serial cable waits for another Lorraine at {address}"),
            Self::CablePartner(true) => "the serial cable is connected".into(),
            Self::CablePartner(false) => "the Lorraine at the serial cable's other end has gone".into(),
            Self::Speech { utterance, .. } => format!("the Amiga says: {}", printable(&utterance.words)),
            Self::System { notice, advice, is_alone } => system::text(notice, *advice, *is_alone),
            Self::Finding(finding) => finding.to_string(),
            Self::Profile(functions) => functions.iter().fold("where the time went:".into(), |text, (name, share)| {
                format!("{text}\n  {:5.1}%  {name}", f64::from(*share) / 10.0)
            }),
            Self::WaitingForGdb { address, has_symbols } => format!(
                "waiting for GDB\n  gdb-multiarch -ex 'set endian big' -ex 'target remote {address}'{}",
                if *has_symbols { " -ex sharedlibrary" } else { "" }
            ),
            Self::GdbLost(cause) => format!("the connection to GDB broke: {cause}; the Amiga runs on"),
            Self::GdbInThePast => "GDB cannot change the past; continue to the present first".into(),
        }
    }
}

fn not_kept(
    names: &[String],
    has_printouts: bool,
    copy: &Option<Result<PathBuf, Error>>,
) -> String {
    let what = format!("what the Amiga wrote to {} is not kept", names.join(" and "));
    let options = if has_printouts { "--keep-saves and --printer" } else { "--keep-saves" };
    match copy {
        Some(Ok(folder)) => {
            let folder = folder.display();
            format!("{what} for the next run (see {options}); until then it is in {folder}")
        }
        Some(Err(error)) => format!("{what}: {error}"),
        None => format!("{what} (see {options})"),
    }
}

/// It may name a file, which must not get to command the terminal.
impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text().split('\n').map(printable).collect::<Vec<_>>().join("\n"))
    }
}

impl fmt::Display for BackupReason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::OlderState => "the saves are newer than the state",
            Self::NewerOriginal => "files that are newer on the host take the place of saves",
            Self::HalfWritten => "the run ended while the disk may have been half written",
            Self::OtherRun => "another Lorraine has saved this disk meanwhile",
        })
    }
}
