//! No save is torn or lost, whatever happens to Lorraine while the Amiga writes.
//!
//! `test-programs/hostdrive/writer.c` fills each save with one number, and prints the numbers that
//! are safe.

use std::fs;
use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStdout, Stdio};
use std::time::Duration;

use crate::common::{Sandbox, program};
use crate::disks::info;
use crate::inputs::*;

const SAVE_BYTES: usize = 40 * KIB;
const CYLINDER: usize = 22 * 512;

/// Where the Amiga writes.
#[derive(Clone, Copy, PartialEq)]
enum Medium {
    Floppy,
    HardDisk,
    Drawer,
}

struct Title {
    sandbox: Sandbox,
    medium: Medium,
    /// The file that must stay as it is, and its bytes.
    original: (&'static str, Vec<u8>),
    line: &'static str,
    save: std::path::PathBuf,
}

impl Title {
    fn new(medium: Medium) -> Self {
        let (sandbox, writer) = (Sandbox::new(), fs::read(program("hostdrive/Writer")).unwrap());
        let first = vec![0; SAVE_BYTES];
        let hard_disk = || volume("Games", 1, 2 << 20, &[("Writer", &writer), ("Save", &first)]);
        let (original, line, given, save) = match medium {
            Medium::Floppy => {
                (("disk", vec![0; ADF_BYTES]), "game --df1 disk -- tracks", "disk", "disk1.adf")
            }
            Medium::HardDisk => (("hd", hard_disk()), "hd -- Save", "hd", "Save"),
            Medium::Drawer => (("game/Save", first), "game -- Save", "game", "Save"),
        };
        sandbox.write("game/Writer", writer);
        sandbox.write(original.0, &original.1);
        Self { save: sandbox.saves_of(given).join(save), sandbox, medium, original, line }
    }

    fn start(&self) -> Running {
        let mut command = self.sandbox.command();
        command.args(["--headless", "--keep-saves"]).args(self.line.split(' '));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        Running { lines: BufReader::new(child.stdout.take().unwrap()).lines(), child }
    }

    /// The number in the save, which must be whole, as must the original.
    #[track_caller]
    fn saved(&self) -> u32 {
        assert!(self.sandbox.read(self.original.0) == self.original.1, "the original has changed");
        fs::read(&self.save).map_or(0, |bytes| self.number_in(&bytes))
    }

    #[track_caller]
    fn number_in(&self, save: &[u8]) -> u32 {
        let start = if self.medium == Medium::Floppy { 2 * CYLINDER } else { 0 };
        let number = *save[start..].first_chunk().unwrap();
        let mut whole = number.repeat(SAVE_BYTES / 4);
        if self.medium == Medium::Floppy {
            whole = vec![0; ADF_BYTES];
            for at in [2 * CYLINDER, 3 * CYLINDER] {
                whole[at..][..512].copy_from_slice(&number.repeat(128));
            }
        }
        assert!(save == whole, "the save is torn");
        u32::from_be_bytes(number)
    }
}

/// A Lorraine that does not outlive its test.
struct Running {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Running {
    fn next_number(&mut self) -> u32 {
        self.lines.next().unwrap().unwrap().parse().unwrap()
    }

    /// Gives the last number that it had printed, unless that has been taken.
    fn kill(mut self) -> Option<u32> {
        self.child.kill().unwrap();
        self.lines.by_ref().last().map(|line| line.unwrap().parse().unwrap())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// `LORRAINE_KILLS` asks for more than the usual number.
fn survives_kills(medium: Medium, usual: u32) {
    let kills = std::env::var("LORRAINE_KILLS").map_or(usual, |count| count.parse().unwrap());
    let (title, mut random, mut before) = (Title::new(medium), fastrand::Rng::with_seed(9), 0);
    for _ in 0..kills {
        let mut running = title.start();
        let first = running.next_number();
        if medium == Medium::Floppy {
            // A floppy is saved seldom and quickly, so the moment is counted from when that begins.
            let stamp =
                || fs::metadata(title.save.with_file_name("")).and_then(|it| it.modified()).ok();
            let old = stamp();
            while stamp() == old && running.child.try_wait().unwrap().is_none() {
                std::thread::sleep(Duration::from_micros(100));
            }
        }
        std::thread::sleep(Duration::from_micros(random.u64(..6000)));
        let safe = running.kill().unwrap_or(first);
        let saved = title.saved();
        assert!(saved >= safe.max(before), "{saved} is saved, after {before} and then {safe}");
        before = saved;
    }
    let entries = fs::read_dir(title.save.with_file_name("")).into_iter().flatten().count();
    println!("{kills} kills, {before} saves, {} drafts left behind", entries.saturating_sub(2));
}

#[test]
fn a_kill_leaves_a_floppys_save_old_or_new() {
    survives_kills(Medium::Floppy, 20);
}

#[test]
fn a_kill_leaves_a_hard_disks_save_old_or_new() {
    survives_kills(Medium::HardDisk, 70);
}

#[test]
fn a_kill_leaves_a_drawers_save_old_or_new() {
    survives_kills(Medium::Drawer, 70);
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_old_save() {
    for (medium, status) in [(Medium::Floppy, 2), (Medium::HardDisk, 10), (Medium::Drawer, 10)] {
        let title = Title::new(medium);
        let mut running = title.start();
        while running.next_number() == 0 {}
        drop(running);
        let before = title.saved();
        let line = format!("--headless --keep-saves --seconds 30 {}", title.line);
        let outcome = title.sandbox.run_after("trap '' XFSZ; ulimit -f 20", &line);
        outcome.ends(status, &["cannot", "too large"]);
        assert!(before > 0 && title.saved() == before);
    }
}

#[test]
fn two_lorraines_on_one_title_keep_each_save_whole() {
    for medium in [Medium::Floppy, Medium::HardDisk, Medium::Drawer] {
        let title = Title::new(medium);
        let mut both = [title.start(), title.start()];
        for turn in 0..12 {
            both[turn % 2].next_number();
            title.saved();
        }
        drop(both);
        assert!(title.saved() > 0);
        if medium == Medium::Floppy {
            // Neither disk has what the other wrote, so what is replaced is backed up.
            let mut backups = fs::read_dir(title.sandbox.path("home/backups")).unwrap().flatten();
            let copy = backups.find_map(|folder| fs::read(folder.path().join("disk1.adf")).ok());
            assert!(title.number_in(&copy.unwrap()) > 0);
        }
    }
}

#[test]
fn a_custom_track_is_kept_in_an_extended_adf_and_an_early_end_leaves_a_backup() {
    let sandbox = Sandbox::new();
    let disk = vec![7; ADF_BYTES];
    sandbox.write("disk", &disk);
    sandbox.write("rom", fs::read(program("chips/floppy.rom")).unwrap());
    let line = "--headless --rom rom disk --seconds";
    sandbox.run(&format!("{line} 3 --keep-saves")).ends(0, &["saved in"]);
    let saved = sandbox.read(sandbox.saves_of("disk").join("disk1.adf"));
    let cells = &saved[12 + 160 * 12 + CYLINDER..][..12_668];
    assert!(saved == extended_adf(&disk, &[(2, cells, 8 * 12_668)]));
    // The ROM wrote these cells, wherever the disk then stood.
    let cells: String = cells.repeat(2).iter().map(|byte| format!("{byte:08b}")).collect();
    assert!(cells.contains(&format!("{:064b}", 0x4489_2A52_A448_9512_u64)));

    sandbox.run(&format!("{line} 0.1 --keep-saves")).ends(0, &["starting from the saved copy"]);
    // The motor still runs, so this might have been the first track of several.
    sandbox.run(&format!("{line} 3 --write-through")).ends(0, &["may have been half written"]);
    let backup = fs::read_dir(sandbox.path("home/backups")).unwrap().next().unwrap().unwrap();
    assert!(sandbox.read(backup.path().join("disk")) == disk);
    assert!(sandbox.read("disk") == saved);
    assert_eq!(info(&sandbox, "disk")["format"], "extended ADF");
}

#[test]
fn a_disk_that_the_amiga_formats_is_a_plain_adf_with_its_files() {
    let Title { sandbox, save, .. } = Title::new(Medium::Floppy);
    let count = sandbox.launch("game --df1 disk --keep-saves", "2").succeeds().text();
    assert_eq!((count.trim(), sandbox.read(&save).len()), ("2", ADF_BYTES));
    sandbox.write("fresh", sandbox.read(save));
    sandbox.write_probe("Probe");
    let seen =
        sandbox.launch("Probe --mount Fresh=fresh", "count Fresh:Drawer type Fresh:Drawer/1");
    assert!(seen.stdout == [&b"2 entries\n"[..], &[0, 0, 0, 1].repeat(SAVE_BYTES / 4)].concat());
}
