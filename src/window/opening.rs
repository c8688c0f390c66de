//! What the window is asked to run, and the game that comes with Lorraine.

use std::fs;
use std::path::PathBuf;

use lorraine_emulator::file_names::title_of;
use lorraine_emulator::options::ProgramOptions;
use lorraine_emulator::{Cover, Error, Host, Options, Run, StateFile, catalogue, plan};
use serde::{Deserialize, Serialize};

use crate::host::this_computer;
use crate::settings::Settings;

const FOURFOLD: [(&str, &[u8]); 2] = [
    ("Fourfold", include_bytes!("../../test-programs/fourfold/Fourfold/Fourfold.68000")),
    ("Fourfold.info", include_bytes!("../../test-programs/fourfold/Fourfold/Fourfold.68000.info")),
];

/// Something to run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Opening {
    pub files: Vec<PathBuf>,
    /// Which of the programs in them.
    pub program: Option<String>,
    /// The state to go on from, if it is there.
    pub resume: Option<PathBuf>,
    /// What the command line said of it, apart from the machine and the outputs.
    #[serde(skip)]
    pub given: Option<Box<Options>>,
}

impl Opening {
    pub fn of(file: PathBuf) -> Self {
        Self { files: vec![file], ..Self::default() }
    }

    /// What to start again in place of a run that the command line has started.
    pub fn like(options: &Options) -> Self {
        let Options {
            files,
            drives,
            protected,
            save_disks,
            keep_saves,
            no_saves,
            write_through,
            program,
            mounts,
            console,
            workbench,
            extras,
            ..
        } = options.clone();
        let program = ProgramOptions { tool_types: Vec::new(), ..program };
        let given = Options {
            files,
            drives,
            protected,
            save_disks,
            keep_saves,
            no_saves,
            write_through,
            program,
            mounts,
            console,
            workbench,
            extras,
            ..Options::default()
        };
        let files = given.drives[0].iter().chain(&given.files).cloned().collect();
        Self { files, program: given.program.name.clone(), resume: None, given: Some(given.into()) }
    }

    /// Those that the settings complete.
    pub fn options(&self) -> Options {
        let plain = || Options { files: self.files.clone(), ..Options::default() };
        let mut options = self.given.as_deref().cloned().unwrap_or_else(plain);
        options.program.name.clone_from(&self.program);
        options
    }

    /// The bundled game, in a drawer that is filled when it is first played.
    pub fn fourfold() -> Result<Self, Error> {
        Ok(Self::of(this_computer().folder("programs")?.join("Fourfold")))
    }

    pub fn title(&self) -> String {
        let of_file = || self.files.first().map(|file| title_of(&this_computer(), file));
        self.program.as_deref().map(catalogue::name_of).or_else(of_file).unwrap_or_default()
    }

    pub fn cover(&self) -> Option<Cover> {
        StateFile::read(&this_computer(), self.resume.as_ref()?).ok()?.cover().ok()
    }

    /// Switches an Amiga on for it.
    pub fn start(&self, host: &Host, settings: &Settings) -> Result<Run, Error> {
        if Self::fourfold().is_ok_and(|bundled| bundled.files == self.files) {
            for (file, bytes) in FOURFOLD.map(|(name, bytes)| (self.files[0].join(name), bytes)) {
                if fs::read(&file).ok().as_deref() != Some(bytes) {
                    host.replace_file(&file, bytes)?;
                }
            }
        }
        let plan = plan(host, &settings.complete(&self.options()))?;
        plan.announce();
        Run::start(plan)
    }
}
