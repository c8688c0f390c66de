//! `lorraine info` and `lorraine saves`.

use std::fmt;
use std::path::Path;

use serde::Serialize;

use super::{Status, answer};
use crate::launch::roms::{self, RomFiles};
use crate::launch::{self, Content, Error, Plan, Request, Search, Start, saves};
use crate::media::checksums::{Identity, sha256};
use crate::media::tree::printable;
use crate::media::{Format, NamedDisk, dos_disk};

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

pub fn info(file: &Path, program: Option<String>, json: bool) -> Result<Status, Error> {
    let mut info = Info { file: file.display().to_string(), ..Info::default() };
    let files = info.read(file, program.as_deref())?;
    let mut request = Request { files: vec![file.into()], ..Request::default() };
    request.wishes.program = program;
    let plan = Plan::new(&request);
    let cpu = plan.as_ref().map_or(0, |plan| launch::cpu_number(&plan.config));
    if let Content::Files(files) = files {
        info.programs = if files.named.is_none() { files.choices(cpu) } else { Vec::new() };
    }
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

impl Info {
    /// Takes down what a file is. Gives what would be run from it.
    fn read(&mut self, file: &Path, program: Option<&str>) -> Result<Content, Error> {
        let mut search = Search::new(file, program);
        let content = search.open()?;
        self.format = search.format().map_or("drawer", Format::name);
        match &content {
            Content::Rom => {
                let rom = roms::load(&RomFiles { main: file.into(), extended: None })?;
                self.rom = Some(Identity::of(&rom.main).to_string());
            }
            Content::List(list, paths) => {
                self.format = list.format;
                for (path, (_, entry)) in paths.iter().zip(&list.files) {
                    if let Content::Disks(_, disks) = Search::new(path, entry.as_deref()).open()? {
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
        self.saves = folders(file, &content).ok().and_then(|folders| folders.into_iter().next());
        Ok(content)
    }
}

pub fn saves(file: &Path, program: Option<&str>) -> Result<Status, Error> {
    let mut search = Search::new(file, program);
    let (content, _) = search.open().and_then(|content| search.settle(content, true))?;
    answer(folders(file, &content)?.join("\n"))
}

/// The folder for the saves of what a file holds; for a list, that of each file in it.
fn folders(file: &Path, content: &Content) -> Result<Vec<String>, Error> {
    let own = |file: &Path, content: &Content| match content {
        Content::Disks(_, set) => saves::folder(file, &set.disks, &set.disks[set.order[0]]),
        Content::Files(files) => files.saves(),
        Content::Rom | Content::List(..) => Err(Error::about(
            file,
            "a ROM, or a list in a list, has no saves",
            "Name a disk image, a program, a drawer or an archive.",
        )),
    };
    let folders = match content {
        Content::List(list, paths) => {
            let files = paths.iter().zip(&list.files);
            files
                .map(|(path, (_, entry))| own(path, &Search::new(path, entry.as_deref()).open()?))
                .collect()
        }
        _ => own(file, content).map(|folder| vec![folder]),
    };
    Ok(folders?.iter().map(|folder| folder.display().to_string()).collect())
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
