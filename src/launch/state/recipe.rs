//! What a state needs from outside itself: its ROM, and the originals of the host drive's volumes.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use serde::{Deserialize, Serialize};

use super::format::{Cover, Fault};
use crate::launch::hardware::{Hardware, Model};
use crate::launch::job::{Job, Wishes};
use crate::launch::roms::{self, RomFiles};
use crate::launch::settings::title_of;
use crate::launch::system::Mount;
use crate::launch::{Request, Start, files};
use crate::machine::Rom;
use crate::media::checksums::{Identity, sha256};
use crate::media::tree::printable;

/// A file or a folder that a state was made with.
///
/// A state from a stranger must not be able to open whatever it likes. So a path is followed only
/// if it comes with the nanosecond at which the file was made, which a stranger does not know.
#[derive(Clone, Serialize, Deserialize)]
pub struct Source {
    path: String,
    made_at: Option<u128>,
}

impl Source {
    pub fn of(path: &Path) -> Self {
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        Self { made_at: made_at(&path), path: path.display().to_string() }
    }

    /// Where it was. This is for comparing, not for opening.
    pub fn path(&self) -> &Path {
        Path::new(&self.path)
    }

    /// Its path, if that still leads to it.
    pub fn find(&self) -> Option<PathBuf> {
        let path = PathBuf::from(&self.path);
        (self.made_at.is_some() && made_at(&path) == self.made_at).then_some(path)
    }

    fn require(&self) -> Result<PathBuf, Fault> {
        let gone = || format!("{}, which has been moved or replaced", printable(&self.path));
        self.find().ok_or_else(|| Fault::OtherFiles(gone()))
    }
}

fn made_at(path: &Path) -> Option<u128> {
    let metadata = fs::metadata(path).ok().filter(|it| it.is_file() || it.is_dir())?;
    let time = metadata.created().or_else(|_| metadata.modified()).ok()?;
    Some(time.duration_since(UNIX_EPOCH).ok()?.as_nanos()).filter(|time| *time != 0)
}

/// How a run was set up.
#[derive(Clone, Serialize, Deserialize)]
pub struct Recipe {
    /// What the user knows it as.
    pub title: String,
    rom_name: String,
    /// The SHA-256 of the main image and the extended one, end to end.
    rom_sha256: String,
    /// The image itself if it is Lorraine's own, which changes from release to release.
    #[serde(default, with = "serde_bytes")]
    own_rom: Option<Vec<u8>>,
    rom_file: Option<Source>,
    extended_rom_file: Option<Source>,
    program: Option<Program>,
    mounts: Vec<(String, Source)>,
    workbench: Option<Source>,
    /// The extras that were named.
    #[serde(default)]
    extras: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Program {
    files: Source,
    path: String,
    is_from_workbench: bool,
    tool_types: Vec<String>,
    arguments: Vec<String>,
}

fn hash(rom: &Rom) -> String {
    sha256([&rom.main[..], &rom.extended])
}

impl Recipe {
    /// The recipe of a request, given the choices that were made for it.
    pub fn new(
        request: &Request,
        (rom_name, rom_files): (String, Option<&RomFiles>),
        program: Option<(&Path, &Job)>,
    ) -> Self {
        let given = request.drives[0].iter().chain(&request.files).chain(&request.rom).next();
        let title = program.map(|(files, _)| files).or(given.map(PathBuf::as_path));
        let mount = |mount: &Mount| (mount.name.clone(), Source::of(&mount.path));
        Self {
            title: title.map_or("Amiga".into(), title_of),
            rom_name,
            rom_sha256: String::new(),
            own_rom: None,
            rom_file: rom_files.map(|files| Source::of(&files.main)),
            extended_rom_file: rom_files.and_then(|it| it.extended.as_deref()).map(Source::of),
            program: program.map(|(files, job)| Program {
                files: Source::of(files),
                path: job.address.clone(),
                is_from_workbench: job.start == Start::Workbench,
                tool_types: request.wishes.tool_types.clone(),
                arguments: request.wishes.arguments.clone(),
            }),
            mounts: request.mounts.iter().map(mount).collect(),
            extras: request.extras.clone(),
            workbench: request.workbench.as_deref().map(Source::of),
        }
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
    pub fn with_rom(&self, rom_name: String, files: Option<&RomFiles>) -> Self {
        Self {
            rom_name,
            rom_sha256: String::new(),
            own_rom: None,
            rom_file: files.map(|files| Source::of(&files.main)),
            extended_rom_file: files.and_then(|it| it.extended.as_deref()).map(Source::of),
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
    pub fn program_files(&self) -> Option<&Source> {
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
    pub fn find_rom(&self) -> Result<(Option<RomFiles>, Rom), Fault> {
        if let Some(image) = &self.own_rom {
            let rom = Rom { main: image.clone(), extended: Vec::new() };
            let is_whole =
                Identity::of(image) == Identity::Lorraine && hash(&rom) == self.rom_sha256;
            return is_whole
                .then_some((None, rom))
                .ok_or_else(|| Fault::damaged("its ROM is not whole"));
        }
        let extended = self.extended_rom_file.as_ref().and_then(Source::find);
        let own =
            self.rom_file.as_ref().and_then(Source::find).map(|main| RomFiles { main, extended });
        let installed = std::iter::once_with(roms::search).flatten().map(|found| found.files);
        let load = |files: RomFiles| roms::load(&files).ok().map(|rom| (Some(files), rom));
        let mut all = own.into_iter().chain(installed).filter_map(load);
        all.find(|(_, rom)| hash(rom) == self.rom_sha256).ok_or_else(|| self.other_rom())
    }
}

impl Cover {
    /// A request with the state's machine, and with whatever files the user has not given again.
    pub(super) fn complete(&self, mut request: Request) -> Result<Request, Fault> {
        let Self { config, recipe, .. } = self;
        config.check().map_err(Fault::damaged)?;
        request.least_drives = config.drives;
        request.hardware = Hardware {
            model: Some(Model::of(config)),
            processor: Some(config.processor),
            cpu_khz: config.cpu_khz,
            chipset: Some(config.chipset),
            chip_ram: Some(config.chip_ram),
            slow_ram: Some(config.slow_ram),
            fast_ram: Some(config.fast_ram),
            video: Some(config.video),
            stepping: request.hardware.stepping,
        };
        if let (None, Some(place)) =
            (&request.rom, request.files.iter().position(|path| files::is_rom(path)))
        {
            request.rom = Some(request.files.remove(place));
        } else if request.rom.as_deref().is_none_or(roms::is_word) {
            match recipe.find_rom()? {
                (Some(files), _) => {
                    (request.rom, request.extended_rom) = (Some(files.main), files.extended)
                }
                (None, rom) => request.carried_rom = Some(rom),
            }
        }
        request.wishes = Wishes::default();
        if let Some(program) = recipe.program.clone() {
            if request.files.is_empty() {
                request.files.push(program.files.require()?);
            }
            request.wishes = Wishes {
                program: Some(program.path),
                start: Some(if program.is_from_workbench {
                    Start::Workbench
                } else {
                    Start::Shell
                }),
                tool_types: program.tool_types,
                arguments: program.arguments,
            };
        }
        if request.mounts.is_empty() {
            for (name, source) in &recipe.mounts {
                request.mounts.push(Mount { name: name.clone(), path: source.require()? });
            }
        }
        if request.extras.is_empty() {
            request.extras = recipe.extras.clone();
        }
        if request.workbench.is_none() {
            request.workbench = recipe.workbench.as_ref().map(Source::require).transpose()?;
        }
        Ok(request)
    }
}
