//! Lorraine's own folders, and those of other emulators.

use std::env;
use std::path::{Path, PathBuf};

use directories::BaseDirs;

const HOME_VARIABLE: &str = "LORRAINE_HOME";

/// Where what the user would miss is kept.
pub fn data() -> Option<PathBuf> {
    variable(HOME_VARIABLE).or_else(|| Some(BaseDirs::new()?.data_dir().join("lorraine")))
}

/// The folder of the file of settings, unless that is the same.
pub fn settings() -> Option<PathBuf> {
    Some(system_folders()?.config_dir().join("lorraine"))
}

/// Where booted machines are kept. Anything in it may be deleted at any time.
pub fn cache() -> Option<PathBuf> {
    let usual = system_folders().map(|it| it.cache_dir().join("lorraine").join("boots"));
    usual.or_else(|| Some(data()?.join("cache")))
}

/// Where other Amiga emulators keep their ROMs.
pub fn foreign_roms() -> Vec<PathBuf> {
    let user = env::home_dir();
    let documents = directories::UserDirs::new()
        .and_then(|folders| folders.document_dir().map(Path::to_owned))
        .or_else(|| Some(user.as_ref()?.join("Documents")));
    let settings = BaseDirs::new().map(|folders| folders.config_dir().to_owned());
    let shared = variable("PUBLIC").map(|public| public.join("Documents"));
    let amiga_forever = variable("AMIGAFOREVERDATA");
    let elsewhere = [
        (&documents, "FS-UAE/Kickstarts"),
        (&user, "FS-UAE/Kickstarts"),
        (&amiga_forever, "Shared/rom"),
        (&shared, "Amiga Files/Shared/rom"),
        (&documents, "Amiga Files/Shared/rom"),
        (&user, ".wine/drive_c/users/Public/Documents/Amiga Files/Shared/rom"),
        (&shared, "Amiga Files/WinUAE"),
        (&user, "Amiberry/roms"),
        (&user, "Amiberry/ROMs"),
        (&user, "Amiberry/kickstarts"),
        (&documents, "Amiberry/Roms"),
        (&settings, "retroarch/system"),
        (&documents, "RetroArch/system"),
        (&user, ".var/app/org.libretro.RetroArch/config/retroarch/system"),
        (&user, "RetroPie/BIOS"),
    ];
    elsewhere.into_iter().filter_map(|(base, path)| Some(base.as_ref()?.join(path))).collect()
}

/// The system's usual places, unless the user has named one folder for everything.
fn system_folders() -> Option<BaseDirs> {
    BaseDirs::new().filter(|_| variable(HOME_VARIABLE).is_none())
}

/// The path in an environment variable, unless that is empty.
fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}
