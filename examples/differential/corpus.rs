//! The corpus's probes, examples and beam-racing ROM, on OCS and ECS.
//!
//! The two do not load a disk in the same number of frames. So the rival's picture at one moment
//! has to be one of Lorraine's from the seconds around it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::Outcome;
use crate::rival::{Chips, Shot};

/// Lorraine's frames are searched from so many seconds before that to so many after.
const SEARCHED: u32 = 6;

/// Probes that want AGA or a 68020, or whose answer is in figures.
const OTHER_PROBES: [&str; 7] = ["boot", "test", "aga", "dblpal", "bfprobe", "fwdprobe", "rdprobe"];

fn files_in(folder: &Path) -> Outcome<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Outcome<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// A probe is a fragment of a disk: the boot block with its checksum, then the probe, then zeros.
fn probe_disk(probe: &Path) -> Outcome<Vec<u8>> {
    let mut disk = fs::read(probe.with_file_name("boot.bin"))?;
    disk.resize(1024, 0);
    disk[4..8].fill(0);
    let sum = disk.as_chunks().0.iter().fold(0_u32, |sum, long| {
        let (sum, carries) = sum.overflowing_add(u32::from_be_bytes(*long));
        sum + u32::from(carries)
    });
    disk[4..8].copy_from_slice(&(!sum).to_be_bytes());
    disk.extend(fs::read(probe)?);
    disk.resize(901_120, 0);
    Ok(disk)
}

/// The fewest pixels in which any of Lorraine's frames differs, and the first of them.
fn difference(
    rival: &Path,
    corpus: &Path,
    file: &Path,
    chips: Chips,
) -> Outcome<Option<(usize, [u32; 2])>> {
    let folder = tempfile::tempdir()?;
    let kind = file.extension().unwrap_or_default();
    let seconds = match kind.to_str() {
        Some("rom") => 10,
        Some("bin") => 18,
        _ => 40,
    };
    let (theirs, ours) = if kind == "rom" {
        let theirs = Shot::take(rival, chips, &[file], "amiga power on", seconds)?;
        (theirs, chips.builder().option("rom", file))
    } else {
        let disk = folder.path().join("disk.adf");
        fs::write(&disk, if kind == "bin" { probe_disk(file)? } else { fs::read(file)? })?;
        let [rom, ext] =
            ["rom", "ext"].map(|half| corpus.join(format!("roms/aros-2026-{half}.bin")));
        let commands = format!("mem set FAST_RAM 2048\nregression run {}", disk.display());
        let theirs = Shot::take(rival, chips, &[&rom, &ext], &commands, seconds)?;
        let ours = chips.builder().option("rom", rom).option("ext-rom", ext).option("fast", "2M");
        (theirs, ours.file(disk))
    };
    let mut amiga = ours.build()?;
    amiga.run_for(Duration::from_secs((seconds - SEARCHED).into()))?;
    let mut nearest = (usize::MAX, [0; 2]);
    for _ in 0..2 * SEARCHED * 50 {
        amiga.run_frames(1)?;
        let picture = amiga.screenshot();
        for field in 0..2 {
            let mut places = theirs.differences(&picture, field).take(nearest.0);
            let Some(first) = places.next() else { return Ok(None) };
            nearest = nearest.min((1 + places.count(), first));
        }
    }
    Ok(Some(nearest))
}

/// Prints a line for each file whose path holds `part`, and says whether all were equal.
pub fn compare(rival: &Path, corpus: &Path, part: &str) -> Outcome<bool> {
    let corpus = &std::path::absolute(corpus)?;
    let has = |file: &Path, part: &str| {
        file.strip_prefix(corpus).is_ok_and(|name| name.to_string_lossy().contains(part))
    };
    let mut files = files_in(&corpus.join("probes"))?;
    files.retain(|file| !OTHER_PROBES.iter().any(|other| has(file, other)));
    files.extend(files_in(&corpus.join("examples"))?);
    files.push(corpus.join("roms/cpubltro-pal.rom"));
    files.retain(|file| has(file, part));
    let mut equal = 0;
    for (file, chips) in files.iter().flat_map(|file| [(file, Chips::Ocs), (file, Chips::Ecs)]) {
        let verdict = match difference(rival, corpus, file, chips) {
            Ok(None) => "equal".into(),
            Ok(Some((count, [x, y]))) => format!("{count} pixels differ, the first at {x} {y}"),
            Err(error) => error.to_string(),
        };
        equal += usize::from(verdict == "equal");
        println!("{} on {chips:?}: {verdict}", file.strip_prefix(corpus)?.display());
    }
    println!("{equal} of {} equal", 2 * files.len());
    Ok(equal == 2 * files.len())
}
