//! Lorraine's own folders.

use std::env;
use std::path::PathBuf;

use super::Error;

/// Where `rom install` puts ROMs, and the first place where they are looked for.
pub fn roms() -> Result<PathBuf, Error> {
    Ok(data()?.join("roms"))
}

/// Where what the Amiga writes is kept.
pub fn saves() -> Result<PathBuf, Error> {
    Ok(data()?.join("saves"))
}

/// Another folder of what the user would miss: `states`, `backups`, `captures` or `last-run`.
pub fn folder(name: &str) -> Result<PathBuf, Error> {
    Ok(data()?.join(name))
}

/// The file of settings.
pub fn settings() -> Result<PathBuf, Error> {
    let folder = match directories::BaseDirs::new() {
        Some(folders) if variable("LORRAINE_HOME").is_none() => {
            folders.config_dir().join("lorraine")
        }
        _ => data()?,
    };
    Ok(folder.join("settings.toml"))
}

/// Where booted machines are kept. Anything in it may be deleted at any time.
pub fn cache() -> Result<PathBuf, Error> {
    match directories::BaseDirs::new() {
        Some(folders) if variable("LORRAINE_HOME").is_none() => {
            Ok(folders.cache_dir().join("lorraine").join("boots"))
        }
        _ => Ok(data()?.join("cache")),
    }
}

/// The path in an environment variable, unless that is empty.
pub(super) fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

fn data() -> Result<PathBuf, Error> {
    variable("LORRAINE_HOME")
        .or_else(|| Some(directories::BaseDirs::new()?.data_dir().join("lorraine")))
        .ok_or_else(|| {
            Error::new(
                "this user has no home folder",
                "Set LORRAINE_HOME to a folder for Lorraine's ROMs and saves.",
            )
        })
}
