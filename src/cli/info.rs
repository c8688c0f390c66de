//! `lorraine info` and `lorraine saves`.

use std::fmt;
use std::path::Path;

use serde::Serialize;

use super::{Status, answer};
use crate::launch::roms::{self, RomFiles};
use crate::launch::{self, Content, Error, Plan, Request, Start, saves};
use crate::media::checksums::{Identity, sha256};
use crate::media::tree::printable;
use crate::media::{Format, NamedDisk};

/// What is known about a file. The field names are those of the JSON.
#[derive(Default, Serialize)]
struct Info {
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

pub fn info(file: &Path, json: bool) -> Result<Status, Error> {
    let mut info = Info { file: file.display().to_string(), ..Info::default() };
    let files = match launch::open(file)? {
        Content::Rom => {
            let rom = roms::load(&RomFiles { main: file.into(), extended: None })?;
            (info.format, info.rom) = ("ROM", Some(Identity::of(&rom.main).to_string()));
            None
        }
        Content::Files(files) => {
            info.format = files.format;
            info.saves = files.saves().ok().map(|path| path.display().to_string());
            Some(files).filter(|files| files.named.is_none())
        }
        Content::Disks(format, disks) => {
            info.format = match format {
                Format::Zip => "ZIP",
                Format::Lha => "LHA",
                Format::Lzx => "LZX",
                Format::Dms => "DMS",
                Format::Gzip => "gzip",
                _ => "ADF",
            };
            info.saves = saves::folder(file, &disks).ok().map(|path| path.display().to_string());
            info.disks = disks.iter().map(DiskInfo::of).collect();
            launch::programs_on(file, &disks[0], false)
        }
    };
    let plan = Plan::new(&Request { files: vec![file.into()], ..Request::default() });
    let cpu = plan.as_ref().map_or(0, |plan| launch::cpu_number(&plan.config));
    info.programs =
        files.iter().flat_map(|files| files.programs(cpu)).map(|found| found.path).collect();
    match plan {
        Ok(plan) => {
            info.machine = Some(plan.to_string());
            info.warnings = plan.doubts();
            info.start = plan.job().map(|job| StartInfo {
                program: job.path.clone(),
                tool: job.tool.clone().map(|(tool, _)| tool),
                from: if job.start == Start::Shell { "shell" } else { "workbench" },
                stack: job.stack,
                tool_types: job.tool_types.iter().map(|text| printable(text)).collect(),
                memory: job.memory.0,
                chip_memory: job.memory.1,
            });
            let in_drives = info.disks.iter_mut().skip(plan.job().is_some().into());
            for (disk, drive) in in_drives.zip(plan.drives()) {
                disk.drive = drive.map(|drive| format!("df{drive}"));
            }
        }
        Err(error) if !error.choices().is_empty() => {
            info.warnings.push("it holds several programs; choose one with --program".into());
        }
        Err(error) => info.warnings.push(error.to_string()),
    }
    if json { answer(format_args!("{:#}", serde_json::json!(info))) } else { answer(info) }
}

pub fn saves(file: &Path) -> Result<Status, Error> {
    match launch::open(file)? {
        Content::Disks(_, disks) => answer(saves::folder(file, &disks)?.display()),
        Content::Files(files) => answer(files.saves()?.display()),
        Content::Rom => Err(Error::about(
            file,
            "a ROM has no saves",
            "Name a disk image, a program, a drawer or an archive.",
        )),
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
            sha256: sha256([disk.adf.sectors()]),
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
