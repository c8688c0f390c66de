//! `lorraine info` and `lorraine saves`.

use std::fmt;
use std::path::Path;

use serde::Serialize;

use super::{Status, answer};
use crate::launch::roms::{self, RomFiles};
use crate::launch::{self, Content, Error, Plan, Request, saves};
use crate::media::checksums::{Identity, sha256};
use crate::media::{Format, NamedDisk};

/// What is known about a file. The field names are those of the JSON.
#[derive(Default, Serialize)]
struct Info {
    file: String,
    format: &'static str,
    disks: Vec<DiskInfo>,
    rom: Option<String>,
    machine: Option<String>,
    saves: Option<String>,
    warnings: Vec<String>,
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
    match launch::open(file)? {
        Content::Rom => {
            let rom = roms::load(&RomFiles { main: file.into(), extended: None })?;
            (info.format, info.rom) = ("ROM", Some(Identity::of(&rom.main).to_string()));
        }
        Content::Disks(format, disks) => {
            info.format = match format {
                Format::Zip => "ZIP",
                Format::Gzip => "gzip",
                _ => "ADF",
            };
            info.saves = saves::folder(file, &disks).ok().map(|path| path.display().to_string());
            info.disks = disks.iter().map(DiskInfo::of).collect();
        }
    }
    match Plan::new(&Request { files: vec![file.into()], ..Request::default() }) {
        Ok(plan) => {
            info.machine = Some(plan.to_string());
            info.warnings = plan.doubts();
            for (disk, drive) in info.disks.iter_mut().zip(plan.drives()) {
                disk.drive = drive.map(|drive| format!("df{drive}"));
            }
        }
        Err(error) => info.warnings.push(error.to_string()),
    }
    if json { answer(format_args!("{:#}", serde_json::json!(info))) } else { answer(info) }
}

pub fn saves(file: &Path) -> Result<Status, Error> {
    match launch::open(file)? {
        Content::Disks(_, disks) => answer(saves::folder(file, &disks)?.display()),
        Content::Rom => Err(Error::about(file, "a ROM has no saves", "Name a disk image.")),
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
        let facts = [("ROM", &self.rom), ("Runs on", &self.machine), ("Saves", &self.saves)];
        for (label, fact) in facts {
            fact.iter().try_for_each(|fact| write!(f, "\n{label:8} {fact}"))?;
        }
        self.warnings.iter().try_for_each(|warning| write!(f, "\nWarning  {warning}"))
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
