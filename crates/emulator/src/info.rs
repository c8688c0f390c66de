//! What a file is, what it holds, how it would be run, and where its saves are.

use std::fmt;
use std::path::{Path, PathBuf};

use lorraine_amigaos::Start;
use lorraine_media::checksums::sha256;
use lorraine_media::tree::printable;
use lorraine_media::{Format, NamedDisk, dos_disk};
use serde::Serialize;

use crate::error::Error;
use crate::host::Host;
use crate::machines::cpu_number;
use crate::options::{Options, Saving};
use crate::plan::Plan;
use crate::roms::{LoadedRom, RomFiles};
use crate::titles::{Content, Program, SavedVolumes, Search};
use crate::{launch, saves};

/// What is known about a file. The field names are those of the JSON.
#[derive(Default, Serialize)]
pub struct Info {
    file: String,
    format: &'static str,
    disks: Vec<DiskInfo>,
    /// What can be started from the host drive, the likeliest first.
    programs: Vec<String>,
    start: Option<StartInfo>,
    rom: Option<String>,
    machine: Option<String>,
    saves: Option<String>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct StartInfo {
    program: String,
    tool: Option<String>,
    from: &'static str,
    stack: u32,
    tool_types: Vec<String>,
    memory: u64,
    chip_memory: u64,
}

#[derive(Serialize)]
struct DiskInfo {
    entry: Option<String>,
    volume: Option<String>,
    cylinders: usize,
    density: &'static str,
    bootable: bool,
    sha256: String,
    drive: Option<String>,
}

impl Info {
    /// `program` is the title, in a file that holds several.
    pub fn of(host: &Host, file: &Path, program: Option<&str>) -> Result<Self, Error> {
        let mut info = Self { file: file.display().to_string(), ..Self::default() };
        let content = info.read(host, file, program)?;
        let mut options =
            Options { files: vec![file.into()], no_saves: true, ..Options::default() };
        options.program.name = program.map(Into::into);
        let plan = launch::plan(host, &options);
        if let Content::Files(files) = content
            && files.named.is_none()
        {
            info.programs = files.choices(plan.as_ref().map_or(0, |it| cpu_number(&it.config)));
        }
        match plan {
            Ok(plan) => info.add(&plan),
            Err(error) if !error.choices().is_empty() => {
                info.warnings.push("it holds several programs; choose one with --program".into());
            }
            Err(error) => info.warnings.push(error.to_string()),
        }
        Ok(info)
    }

    /// Takes down how it would be run.
    fn add(&mut self, plan: &Plan) {
        self.machine = Some(plan.description());
        self.warnings = plan.doubts().iter().map(ToString::to_string).collect();
        self.start = plan.program.as_ref().map(|Program { job, tool_types, .. }| StartInfo {
            program: job.path.clone(),
            tool: job.tool.clone().map(|tool| tool.path),
            from: if job.start == Start::Shell { "shell" } else { "workbench" },
            stack: job.stack,
            tool_types: tool_types.iter().map(|text| printable(text)).collect(),
            memory: job.memory.0,
            chip_memory: job.memory.1,
        });
        let in_drives = self.disks.iter_mut().skip(plan.program.is_some().into());
        for (disk, floppy) in in_drives.zip(&plan.floppies) {
            disk.drive = floppy.home.map(|drive| format!("df{drive}"));
        }
    }

    /// Takes down what a file is. Gives what would be run from it.
    fn read(&mut self, host: &Host, file: &Path, program: Option<&str>) -> Result<Content, Error> {
        let mut search = Search::new(host, file, program);
        let content = search.open()?;
        self.format = search.format().map_or("drawer", Format::name);
        match &content {
            Content::Rom => {
                let rom =
                    LoadedRom::of_files(host, RomFiles { main: file.into(), extended: None })?;
                self.rom = Some(rom.identity.to_string());
            }
            Content::List(list, paths) => {
                self.format = list.format;
                for (path, (_, entry)) in paths.iter().zip(&list.files) {
                    if let Content::Disks(_, disks) =
                        Search::new(host, path, entry.as_deref()).open()?
                    {
                        let name = || Some(printable(&path.display().to_string()));
                        let named =
                            |disk: DiskInfo| DiskInfo { entry: disk.entry.or_else(name), ..disk };
                        self.disks.extend(disks.in_order().map(DiskInfo::of).map(named));
                    }
                }
                for name in &list.save_disks {
                    let blank = dos_disk::blank(name, &[]).map_err(|it| Error::media(file, &it))?;
                    self.disks
                        .push(DiskInfo::of(&NamedDisk::new(Some("a save disk".into()), blank)));
                }
            }
            Content::Disks(_, disks) => self.disks = disks.in_order().map(DiskInfo::of).collect(),
            Content::Files(_) => {}
        }
        let (content, _) = search.settle(content, true)?;
        self.saves = folders(host, file, &content)
            .ok()
            .and_then(|folders| Some(folders.first()?.display().to_string()));
        Ok(content)
    }
}

/// The folder that holds a title's saves; for a list, that of each file in it.
pub fn save_folders(
    host: &Host,
    file: &Path,
    program: Option<&str>,
) -> Result<Vec<PathBuf>, Error> {
    let mut search = Search::new(host, file, program);
    let (content, _) = search.open().and_then(|content| search.settle(content, true))?;
    folders(host, file, &content)
}

fn folders(host: &Host, file: &Path, content: &Content) -> Result<Vec<PathBuf>, Error> {
    let own = |file: &Path, content: &Content| match content {
        Content::Disks(_, set) => {
            saves::disk_folder(host, file, &set.disks, &set.disks[set.order[0]])
        }
        Content::Files(files) => SavedVolumes::new(host, files, Saving::Copy, 0).path(),
        Content::Rom | Content::List(..) => Err(Error::about(
            file,
            "a ROM, or a list in a list, has no saves",
            "Name a disk image, a program, a drawer or an archive.",
        )),
    };
    match content {
        Content::List(list, paths) => {
            let files = paths.iter().zip(&list.files);
            files
                .map(|(path, (_, entry))| {
                    own(path, &Search::new(host, path, entry.as_deref()).open()?)
                })
                .collect()
        }
        _ => own(file, content).map(|folder| vec![folder]),
    }
}

impl DiskInfo {
    fn of(disk: &NamedDisk) -> Self {
        Self {
            entry: disk.entry.clone(),
            volume: disk.adf.volume_name(),
            cylinders: disk.adf.cylinders(),
            density: if disk.adf.is_high_density() { "high" } else { "double" },
            bootable: disk.adf.is_bootable(),
            sha256: sha256([&*disk.adf.image()]),
            drive: None,
        }
    }
}

impl fmt::Display for Info {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "File     {}\nFormat   {}", self.file, self.format)?;
        for (index, disk) in self.disks.iter().enumerate() {
            write!(f, "\nDisk {:<3} {disk}", index + 1)?;
        }
        self.programs.iter().try_for_each(|path| write!(f, "\nProgram  {path}"))?;
        self.start.iter().try_for_each(|start| write!(f, "\nStarts   {start}"))?;
        let facts = [("ROM", &self.rom), ("Runs on", &self.machine), ("Saves", &self.saves)];
        for (label, fact) in facts {
            fact.iter().try_for_each(|fact| write!(f, "\n{label:8} {fact}"))?;
        }
        self.warnings.iter().try_for_each(|warning| write!(f, "\nWarning  {warning}"))
    }
}

impl fmt::Display for StartInfo {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.program)?;
        self.tool.iter().try_for_each(|tool| write!(f, " with {tool}"))?;
        let from = if self.from == "shell" { "the shell" } else { "Workbench" };
        let [memory, chip] = [self.memory, self.chip_memory].map(|bytes| bytes.div_ceil(1024));
        write!(f, " from {from}, with {} bytes of stack", self.stack)?;
        write!(f, "\nLoads    {memory} KiB, {chip} KiB of it into chip RAM")?;
        // An icon's later tool types may be a picture in code.
        let shown = self.tool_types.iter().take_while(|text| !text.starts_with("*** DON'T EDIT"));
        shown
            .filter(|text| !text.trim().is_empty())
            .try_for_each(|text| write!(f, "\nTooltype {text}"))
    }
}

impl fmt::Display for DiskInfo {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.entry.iter().try_for_each(|entry| write!(f, "{entry}: "))?;
        write!(f, "{} density, {} cylinders, ", self.density, self.cylinders)?;
        f.write_str(if self.bootable { "bootable" } else { "not bootable" })?;
        self.volume.iter().try_for_each(|volume| write!(f, ", volume \"{volume}\""))?;
        self.drive.iter().try_for_each(|drive| write!(f, ", in {drive}"))
    }
}
