//! Booting from the host drive, and the cache that spares doing it again.
//!
//! Up to the moment at which the launcher asks for its job, a boot depends on nothing but the
//! build of Lorraine, the ROM and the configuration: the date is fixed, the drives are empty, and
//! the host drive shows only the boot files. The machine at that moment is stored under a hash of
//! those three. A file that does not match its checksum is simply made again.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use xxhash_rust::xxh3::xxh3_128;

use super::session::{BOARD_ROM, Session};
use super::{Error, FIXED_DATE, files, hardware, home};
use crate::hostfs;
use crate::machine::{Booted, Config, Machine, Rom};
use crate::time::Ticks;

/// No ROM that boots from the host drive takes so long.
const LONGEST_BOOT: Ticks = Ticks::micros(90_000_000);
/// How many boots are kept.
const KEPT: usize = 8;
const EXTENSION: &str = "boot";

/// A machine whose launcher waits for its job, unless the run's limit comes first.
pub(super) fn boot(
    config: &Config,
    rom: &Rom,
    session: &mut Session,
    (end, last_frame): (Ticks, u64),
    use_cache: bool,
) -> Result<Machine, Error> {
    let config = Config { battery_clock: Some(FIXED_DATE), ..config.clone() };
    let file = use_cache.then(|| cache_file(&config, rom)).flatten();
    let cached =
        file.as_deref().and_then(load).filter(|(booted, _)| booted.is_done_by(end, last_frame));
    let booted = if let Some((booted, state)) = cached {
        log::debug!("starting from the cached boot");
        session.drive.state = state;
        booted
    } else {
        let mut machine = Machine::new(config, rom).map_err(hardware::impossible)?;
        machine.fit_host_board(BOARD_ROM);
        session.is_holding = true;
        let booted = machine.boot(session, end.min(LONGEST_BOOT), last_frame);
        session.is_holding = false;
        if let Some(file) = file.filter(|_| booted.is_done_by(end, last_frame)) {
            store(&file, &booted, &session.drive.state);
        }
        booted
    };
    let mut machine = booted.resume(rom);
    if machine.now() >= LONGEST_BOOT && !machine.waits_for_host() {
        return Err(Error::new(
            "the ROM did not boot from the host drive",
            "Use the built-in ROM, AROS, or Kickstart 1.3 or later, and give it enough memory with --fast.",
        ));
    }
    machine.set_date(session.date);
    Ok(machine)
}

fn cache_file(config: &Config, rom: &Rom) -> Option<PathBuf> {
    // A hash of the sources, from `build.rs`. The running program may be any that has the library.
    let build = env!("LORRAINE_BUILD");
    let roms = [&rom.main, &rom.extended].map(|image| xxh3_128(image));
    let key = xxh3_128(&postcard::to_allocvec(&(build, config, roms)).ok()?);
    Some(home::cache().ok()?.join(format!("{key:032x}.{EXTENSION}")))
}

fn load(file: &Path) -> Option<(Booted, hostfs::State)> {
    let bytes = fs::read(file).ok()?;
    let (state, checksum) = bytes.split_last_chunk()?;
    (xxh3_128(state).to_le_bytes() == *checksum).then(|| postcard::from_bytes(state).ok())?
}

/// Whatever goes wrong here only makes the next start slower.
fn store(file: &Path, booted: &Booted, drive: &hostfs::State) {
    let Ok(mut bytes) = postcard::to_allocvec(&(booted, drive)) else {
        return;
    };
    bytes.extend(xxh3_128(&bytes).to_le_bytes());
    if let Err(error) = files::replace(file, &bytes) {
        log::debug!("the boot is not cached: {error}");
    }
    let entries = fs::read_dir(file.with_file_name("")).into_iter().flatten().flatten();
    let mut boots: Vec<(SystemTime, PathBuf)> = entries
        .filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path())))
        .filter(|(_, path)| path.extension().is_some_and(|extension| extension == EXTENSION))
        .collect();
    boots.sort();
    for (_, stale) in boots.into_iter().rev().skip(KEPT) {
        let _ = fs::remove_file(stale);
    }
}
