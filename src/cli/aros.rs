//! Installing the free AROS ROM. Whatever the source, only a pair of known SHA-256 is accepted.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use lorraine_emulator::roms::{self, RomFiles};
use lorraine_emulator::{Error, Host};
use lorraine_media::checksums::{AROS_BUILDS, Aros, Identity};
use lorraine_media::rom::SOCKET;
use lorraine_media::{self as media, Format};

/// The folder that holds the build of 2026, at a commit that cannot change.
pub const PINNED_URL: &str = "https://raw.githubusercontent.com/CopperlineHQ/Copperline/\
                              5f1307d84998ffed67282ddd918d902a4e3f2f87/assets/aros";
const MAIN_NAME: &str = "aros-amiga-m68k-rom.bin";
const EXTENDED_NAME: &str = "aros-amiga-m68k-ext.bin";

/// Debian's package that carries the build of 2015, and the ZIP archive in it that does.
const PACKAGE: &str = "fs-uae";
const PACKAGE_ARCHIVE: &str = "usr/share/fs-uae/fs-uae.dat";

/// Where to get the ROM.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// Debian's package, which is downloaded but not installed.
    Apt,
    /// A folder on a web server.
    Url(String),
    /// The package, a ZIP archive, a folder, an image of 1 MiB, or one half beside the other.
    File(PathBuf),
}

/// Gets the build of 2026, or failing that Debian's, which is older.
pub fn install_best(host: &Host) -> Result<(&'static Aros, RomFiles), Error> {
    install(host, &Source::Url(PINNED_URL.into())).or_else(|error| {
        if run(Command::new("apt-get").arg("--version")).is_err() {
            return Err(error);
        }
        log::warn!("the build of 2026 could not be fetched, so Debian's of 2015 is taken");
        install(host, &Source::Apt)
    })
}

/// Gets the ROM and puts it in Lorraine's folder.
pub fn install(host: &Host, source: &Source) -> Result<(&'static Aros, RomFiles), Error> {
    let scratch = tempfile::tempdir().map_err(|e| Error::writing(&std::env::temp_dir(), &e))?;
    let (origin, images) = match source {
        Source::Apt => (format!("the package {PACKAGE}"), from_apt(host, scratch.path())?),
        Source::Url(url) => (url.clone(), from_url(host, url, scratch.path())?),
        Source::File(path) => (path.display().to_string(), from_file(host, path, scratch.path())?),
    };
    let half = |wanted| images.iter().find(|image| Identity::of(image) == wanted);
    let pair = AROS_BUILDS.iter().find_map(|build| {
        let main = half(Identity::Aros(Some(build)))?;
        Some((build, main, half(Identity::ArosExtended(Some(build)))?))
    });
    let roms = host.folder("roms")?;
    let Some((build, main, extended)) = pair else {
        return Err(Error::usage(
            format!("{origin}: no pair of AROS images with a known SHA-256; nothing was installed"),
            format!(
                "Try another source with --from. A Kickstart needs no installing: copy it into {}.",
                roms.display()
            ),
        ));
    };
    let folder = roms.join(format!("aros-{}", build.year));
    let (main_path, extended_path) = (folder.join(MAIN_NAME), folder.join(EXTENDED_NAME));
    host.replace_file(&extended_path, extended)?;
    host.replace_file(&main_path, main)?;
    Ok((build, RomFiles { main: main_path, extended: Some(extended_path) }))
}

fn from_apt(host: &Host, scratch: &Path) -> Result<Vec<Vec<u8>>, Error> {
    log::info!("downloading the package {PACKAGE} for the AROS ROM in it");
    let apt = |options: &[String], arguments: &[&str]| {
        run(Command::new("apt-get").current_dir(scratch).args(options).args(arguments))
    };
    // The system's package lists may be missing or stale, and only root can renew those.
    let with_private_lists = |_| {
        let lists = scratch.join("lists");
        fs::create_dir_all(lists.join("partial")).map_err(|error| error.to_string())?;
        let options = [
            format!("-oDir::State::Lists={}", lists.display()),
            format!("-oDir::Cache={}", scratch.display()),
        ];
        // One broken source fails the update, although the others may have the package.
        let updated = apt(&options, &["update"]);
        apt(&options, &["download", PACKAGE]).map_err(|error| updated.err().unwrap_or(error))
    };
    let is_package = |path: &PathBuf| path.extension().is_some_and(|end| end == "deb");
    let package = apt(&[], &["download", PACKAGE]).or_else(with_private_lists).and_then(|()| {
        let entries = fs::read_dir(scratch).into_iter().flatten().flatten();
        let package = entries.map(|entry| entry.path()).find(is_package);
        package.ok_or_else(|| "apt-get delivered no file".to_owned())
    });
    let package = package.map_err(|cause| {
        Error::usage(
            format!("cannot download the package {PACKAGE}: {cause}"),
            "Check the network, or try `lorraine rom install --from url`.",
        )
    })?;
    from_package(host, &package, scratch)
}

fn from_package(host: &Host, package: &Path, scratch: &Path) -> Result<Vec<Vec<u8>>, Error> {
    let unpacked = scratch.join("unpacked");
    run(Command::new("dpkg-deb").args(["--extract", "--"]).arg(package).arg(&unpacked)).map_err(
        |cause| Error::about(package, cause, "Unpack it, and give the file fs-uae.dat from it."),
    )?;
    match unpacked.join(PACKAGE_ARCHIVE) {
        archive if archive.is_file() => from_zip(package, &host.read_input(&archive)?),
        _ => Ok(Vec::new()),
    }
}

fn from_zip(path: &Path, bytes: &[u8]) -> Result<Vec<Vec<u8>>, Error> {
    media::zip_entries(bytes, SOCKET).map_err(|error| Error::media(path, &error))
}

/// Uses curl, which comes with Windows, macOS and most of Linux, and knows the system's proxies
/// and certificates.
fn from_url(host: &Host, folder: &str, scratch: &Path) -> Result<Vec<Vec<u8>>, Error> {
    let download = |name: &str| {
        let (url, file) = (format!("{}/{name}", folder.trim_end_matches('/')), scratch.join(name));
        log::info!("downloading {url}");
        let mut curl = Command::new("curl");
        curl.args(["--fail", "--silent", "--show-error", "--location", "--globoff"]);
        curl.args(["--max-time", "300", "--max-filesize", &SOCKET.to_string()]);
        run(curl.arg("--output").arg(&file).args(["--url", &url])).map_err(|cause| {
            Error::usage(
                format!("cannot download {url}: {cause}"),
                format!(
                    "Check the network, or get {MAIN_NAME} and {EXTENDED_NAME} another way \
                     and run `lorraine rom install --from FOLDER`."
                ),
            )
        })?;
        host.read_input(&file)
    };
    [MAIN_NAME, EXTENDED_NAME].into_iter().map(download).collect()
}

fn from_file(host: &Host, path: &Path, scratch: &Path) -> Result<Vec<Vec<u8>>, Error> {
    if path.is_dir() {
        return Ok(from_folder(host, path));
    }
    let bytes = host.read_input(path)?;
    if bytes.starts_with(b"!<arch>") {
        from_package(host, path, scratch)
    } else if Format::of(&bytes[..].into()) == Ok(Format::Zip) {
        from_zip(path, &bytes)
    } else if let Identity::Aros(build @ Some(_)) | Identity::ArosExtended(build @ Some(_)) =
        Identity::of(&bytes)
    {
        let halves = [Identity::Aros(build), Identity::ArosExtended(build)];
        let mut images = from_folder(host, &Path::new(".").join(path).with_file_name(""));
        images.retain(|image| halves.contains(&Identity::of(image)));
        Ok(images)
    } else {
        Ok(bytes.chunks_exact(SOCKET).map(<[u8]>::to_vec).collect())
    }
}

fn from_folder(host: &Host, folder: &Path) -> Vec<Vec<u8>> {
    let mut paths = Vec::new();
    roms::candidates(host, folder, 0, &mut paths);
    let images = paths.iter().filter_map(|path| roms::read(host, path).ok());
    images
        .flat_map(|image| image.chunks_exact(SOCKET).map(<[u8]>::to_vec).collect::<Vec<_>>())
        .filter(|image| {
            matches!(Identity::of(image), Identity::Aros(_) | Identity::ArosExtended(_))
        })
        .collect()
}

/// Runs a program quietly. The error is its last complaint.
fn run(command: &mut Command) -> Result<(), String> {
    log::debug!("running {command:?}");
    let program = command.get_program().display().to_string();
    let output = command.stdin(Stdio::null()).output().map_err(|error| match error.kind() {
        ErrorKind::NotFound => format!("the program {program} is not installed"),
        _ => format!("{program}: {error}"),
    })?;
    if output.status.success() {
        return Ok(());
    }
    let complaints = String::from_utf8_lossy(&output.stderr);
    Err(complaints.lines().last().map_or_else(|| format!("{program} failed"), str::to_owned))
}
