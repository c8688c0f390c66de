//! What a state needs from outside itself: its ROM, and the originals of the host drive's volumes.

use std::path::{Path, PathBuf};

use lorraine_amigaos::Start;
use lorraine_hardware::Rom;
use lorraine_media::checksums::{Identity, sha256};
use lorraine_media::tree::printable;
use serde::{Deserialize, Serialize};

use super::fault::Fault;
use crate::file_names::title_of;
use crate::file_reference::FileReference;
use crate::host::Host;
use crate::options::{Mount, Options, ProgramOptions, RomChoice};
use crate::roms::{self, LoadedRom, RomFiles};
use crate::titles::{self, Program};

/// How a run was set up.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Recipe {
    /// What the user knows it as.
    pub title: String,
    rom_name: String,
    /// The SHA-256 of the main image and the extended one, end to end.
    rom_sha256: String,
    /// The image itself if it is Lorraine's own, which changes from release to release.
    #[serde(default, with = "serde_bytes")]
    own_rom: Option<Vec<u8>>,
    rom_file: Option<FileReference>,
    extended_rom_file: Option<FileReference>,
    program: Option<StoredProgram>,
    mounts: Vec<(String, FileReference)>,
    workbench: Option<FileReference>,
    /// The extras that were named.
    #[serde(default)]
    extras: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
struct StoredProgram {
    files: FileReference,
    path: String,
    is_from_workbench: bool,
    tool_types: Vec<String>,
    arguments: Vec<String>,
}

fn hash(rom: &Rom) -> String {
    sha256([&rom.main[..], &rom.extended])
}

impl Recipe {
    /// The recipe of some options, given the ROM and the program that were chosen for them.
    pub fn new(
        host: &Host,
        options: &Options,
        rom: &LoadedRom,
        program: Option<(&Path, &Program)>,
    ) -> Self {
        let title = program.map(|(files, _)| files).or(options.main_file());
        let refer = |path: &Path| FileReference::of(host, path);
        let recipe = Self {
            title: title.map_or("Amiga".into(), |file| title_of(host, file)),
            program: program.map(|(files, program)| StoredProgram {
                files: refer(files),
                path: program.address.clone(),
                is_from_workbench: program.job.start == Start::Workbench,
                tool_types: options.program.tool_types.clone(),
                arguments: options.program.arguments.clone(),
            }),
            mounts: options.mounts.iter().map(|it| (it.name.clone(), refer(&it.path))).collect(),
            extras: options.extras.clone(),
            workbench: options.workbench.as_deref().map(refer),
            ..Self::default()
        };
        recipe.with_rom(host, rom)
    }

    /// Itself with the ROM's hash and image, which few runs need.
    pub fn completed(&mut self, rom: &Rom) -> &Self {
        if self.rom_sha256.is_empty() {
            self.rom_sha256 = hash(rom);
            let is_own = Identity::of(&rom.main) == Identity::Lorraine && rom.extended.is_empty();
            self.own_rom = is_own.then(|| rom.main.clone());
        }
        self
    }

    /// The same recipe with another ROM.
    pub fn with_rom(&self, host: &Host, rom: &LoadedRom) -> Self {
        let (files, refer) = (rom.files.as_ref(), |path: &PathBuf| FileReference::of(host, path));
        Self {
            rom_name: rom.identity.to_string(),
            rom_sha256: String::new(),
            own_rom: None,
            rom_file: files.map(|files| refer(&files.main)),
            extended_rom_file: files.and_then(|files| files.extended.as_ref()).map(refer),
            ..self.clone()
        }
    }

    pub fn has_rom_of(&self, other: &Self) -> bool {
        self.rom_sha256 == other.rom_sha256
    }

    pub fn carries_its_rom(&self) -> bool {
        self.own_rom.is_some()
    }

    pub fn rom_name(&self) -> &str {
        &self.rom_name
    }

    /// The drawer, the archive or the executable that was given, if a program was started.
    pub fn program_files(&self) -> Option<&FileReference> {
        Some(&self.program.as_ref()?.files)
    }

    /// Whether a state with this recipe can be loaded into a run with another.
    pub fn check(&self, own: &Self) -> Result<(), Fault> {
        if !self.has_rom_of(own) {
            return Err(self.other_rom());
        }
        let path = |recipe: &Self| recipe.program.as_ref().map(|program| program.path.clone());
        (path(self) == path(own)).then_some(()).ok_or_else(|| self.other_files())
    }

    pub fn other_files(&self) -> Fault {
        Fault::OtherFiles(format!("other files: those of {}", printable(&self.title)))
    }

    fn other_rom(&self) -> Fault {
        Fault::OtherRom(printable(&format!("{}, with SHA-256 {}", self.rom_name, self.rom_sha256)))
    }

    /// The ROM that it holds, or else where it was, or else among those that are installed.
    pub fn find_rom(&self, host: &Host) -> Result<LoadedRom, Fault> {
        let is_it = |rom: &LoadedRom| hash(&rom.images) == self.rom_sha256;
        if let Some(image) = &self.own_rom {
            let rom = Some(LoadedRom::built_in(image.clone()));
            let rom = rom.filter(|rom| rom.identity == Identity::Lorraine && is_it(rom));
            return rom.ok_or_else(|| Fault::damaged("its ROM is not whole"));
        }
        let [main, extended] =
            [&self.rom_file, &self.extended_rom_file].map(|it| it.as_ref()?.find(host));
        let own = main.map(|main| RomFiles { main, extended });
        let installed = std::iter::once_with(|| roms::search(host)).flatten().map(|it| it.files);
        let mut all =
            own.into_iter().chain(installed).filter_map(|it| LoadedRom::of_files(host, it).ok());
        all.find(is_it).ok_or_else(|| self.other_rom())
    }

    /// Options with its ROM and its program, and with whatever files the user has not given again.
    pub(super) fn complete(&self, host: &Host, mut options: Options) -> Result<Options, Fault> {
        let require = |file: &FileReference| {
            let path = printable(&file.path().to_string_lossy());
            file.find(host)
                .ok_or(Fault::OtherFiles(format!("{path}, which has been moved or replaced")))
        };
        let given_rom = options.files.iter().position(|path| titles::is_rom(host, path));
        match (&options.rom, given_rom) {
            (Some(RomChoice::File(_)), _) => {}
            (None, Some(index)) => options.rom = Some(RomChoice::File(options.files.remove(index))),
            _ => match self.find_rom(host)? {
                LoadedRom { files: Some(RomFiles { main, extended }), .. } => {
                    (options.rom, options.extended_rom) = (Some(RomChoice::File(main)), extended);
                }
                rom => options.rom = Some(RomChoice::FromState(rom.images.main)),
            },
        }
        options.program = ProgramOptions::default();
        if let Some(program) = self.program.clone() {
            if options.files.is_empty() {
                options.files.push(require(&program.files)?);
            }
            options.program = ProgramOptions {
                name: Some(program.path),
                start: Some(if program.is_from_workbench {
                    Start::Workbench
                } else {
                    Start::Shell
                }),
                tool_types: program.tool_types,
                arguments: program.arguments,
            };
        }
        if options.mounts.is_empty() {
            for (name, folder) in &self.mounts {
                options.mounts.push(Mount { name: name.clone(), path: require(folder)? });
            }
        }
        if options.extras.is_empty() {
            options.extras = self.extras.clone();
        }
        if options.workbench.is_none() {
            options.workbench = self.workbench.as_ref().map(require).transpose()?;
        }
        Ok(options)
    }
}
