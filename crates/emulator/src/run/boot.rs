//! Booting from the host drive, and the cache that spares doing it again.
//!
//! Up to the moment at which the launcher asks for its job, a boot depends on nothing but the
//! build of Lorraine, the ROM and the configuration: the date is fixed, the drives are empty, and
//! the host drive shows only the boot files. The machine at that moment is stored under a hash of
//! those three. A file that does not match its checksum is simply made again.

use std::path::{Path, PathBuf};

use lorraine_amigaos::{Services, drive};
use lorraine_guest::BOARD_ROM;
use lorraine_hardware::{Booted, Config, Machine, Rom, Ticks};
use lorraine_storage::OwnFolder;
use xxhash_rust::xxh3::xxh3_128;

use super::schedule::Schedule;
use crate::error::Error;
use crate::host::Host;
use crate::machines;
use crate::options::FIXED_DATE;
use crate::state::encoding;

/// No ROM that boots from the host drive takes so long.
const LONGEST_BOOT: Ticks = Ticks::micros(90_000_000);
/// How many boots are kept.
const KEPT: usize = 8;
const EXTENSION: &str = "boot";

/// A machine whose launcher waits for its job, unless the run's limit comes first.
pub(super) fn boot(
    host: &Host,
    config: &Config,
    rom: &Rom,
    services: &mut Services,
    &Schedule { end, last_frame, .. }: &Schedule,
    use_cache: bool,
) -> Result<Machine, Error> {
    let config = Config { battery_clock: Some(FIXED_DATE), ..config.clone() };
    let file = use_cache.then(|| cache_file(host, &config, rom)).flatten();
    let cached = file
        .as_deref()
        .and_then(|file| load(host, file))
        .filter(|(booted, _)| booted.is_done_by(end, last_frame));
    let booted = if let Some((booted, state)) = cached {
        log::debug!("starting from the cached boot");
        services.drive.state = state;
        booted
    } else {
        let mut machine = Machine::new(config, rom).map_err(machines::impossible)?;
        machine.fit_host_board(BOARD_ROM);
        services.is_holding = true;
        let booted = machine.boot(services, end.min(LONGEST_BOOT), last_frame);
        services.is_holding = false;
        if let Some(file) = file.filter(|_| booted.is_done_by(end, last_frame)) {
            store(host, &file, &booted, &services.drive.state);
        }
        booted
    };
    let mut machine = booted.resume(rom);
    if machine.now() >= LONGEST_BOOT && !machine.waits_for_host() {
        return Err(Error::usage(
            "the ROM did not boot from the host drive",
            "Use the built-in ROM, AROS, or Kickstart 1.3 or later, and give it enough memory with --fast.",
        ));
    }
    machine.set_date(services.setup().date);
    Ok(machine)
}

fn cache_file(host: &Host, config: &Config, rom: &Rom) -> Option<PathBuf> {
    // A hash of the sources, from `build.rs`. The running program may be any that has the library.
    let build = env!("LORRAINE_BUILD");
    let roms = [&rom.main, &rom.extended].map(|image| xxh3_128(image));
    let key = xxh3_128(format!("{:?}", (build, config, roms)).as_bytes());
    Some(host.own_folder(OwnFolder::Cache)?.join(format!("{key:032x}.{EXTENSION}")))
}

fn load(host: &Host, file: &Path) -> Option<(Booted, drive::State)> {
    let bytes = host.read(file).ok()?;
    let (state, checksum) = bytes.split_last_chunk()?;
    (xxh3_128(state).to_le_bytes() == *checksum).then(|| encoding::read(state).ok())?
}

/// Whatever goes wrong here only makes the next start slower.
fn store(host: &Host, file: &Path, booted: &Booted, drive: &drive::State) {
    let mut bytes = Vec::new();
    encoding::write(&(booted, drive), &mut bytes);
    bytes.extend(xxh3_128(&bytes).to_le_bytes());
    if let Err(error) = host.replace_file(file, &bytes) {
        log::debug!("the boot is not cached: {error}");
    }
    let mut boots = host.paths_in(&file.with_file_name(""));
    boots.retain(|path| path.extension().is_some_and(|extension| extension == EXTENSION));
    boots.sort_by_cached_key(|path| host.modified(path));
    for stale in boots.into_iter().rev().skip(KEPT) {
        let _ = host.remove_file(&stale);
    }
}
