//! The storage that is this computer's file system and clock.

use std::fs;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{self, Path, PathBuf};
use std::time::SystemTime;

use lorraine_storage::{Access, Entry, File, Kind, Metadata, OwnFolder, StandardStream, Storage};
use tempfile::SpooledTempFile;
use xxhash_rust::xxh3::xxh3_64;

use super::folders;

/// A temporary file stays in memory up to this size.
const SMALL_FILE: usize = 64 << 10;

pub struct DiskStorage;

impl Storage for DiskStorage {
    fn now(&self) -> SystemTime {
        SystemTime::now()
    }

    fn utc_offset(&self) -> i64 {
        chrono::Local::now().offset().local_minus_utc().into()
    }

    fn own_folder(&self, folder: OwnFolder) -> Option<PathBuf> {
        match folder {
            OwnFolder::Data => folders::data(),
            OwnFolder::Cache => folders::cache(),
        }
    }

    fn foreign_rom_folders(&self) -> Vec<PathBuf> {
        folders::foreign_roms()
    }

    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        let file = fs::metadata(path)?;
        let (changed, inode) = change_and_inode(&file);
        Ok(Metadata {
            kind: kind_of(file.file_type()),
            size: file.len(),
            is_read_only: file.permissions().readonly(),
            created: file.created().ok(),
            modified: file.modified().ok(),
            changed,
            inode,
        })
    }

    fn is_link(&self, path: &Path) -> bool {
        path.is_symlink()
    }

    fn is_same_file(&self, a: &Path, b: &Path) -> bool {
        same_file::is_same_file(a, b).unwrap_or(false)
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        fs::canonicalize(path)
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        path::absolute(path).unwrap_or_else(|_| path.into())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<Entry>> {
        let entry = |entry: fs::DirEntry| Entry {
            kind: entry.file_type().map_or(Kind::Other, kind_of),
            name: entry.file_name(),
        };
        fs::read_dir(folder)?.map(|listed| listed.map(entry)).collect()
    }

    fn open(&self, path: &Path, access: Access) -> io::Result<Box<dyn File>> {
        Ok(Box::new(OpenFile(match access {
            Access::Read => fs::File::open(path),
            Access::Create => fs::File::create(path),
            Access::CreateNew => fs::File::create_new(path),
            Access::Append => fs::File::options().append(true).create(true).open(path),
        }?)))
    }

    fn temporary_file(&self) -> io::Result<Box<dyn File>> {
        Ok(Box::new(OpenFile(SpooledTempFile::new(SMALL_FILE))))
    }

    fn standard_stream(&self, stream: StandardStream) -> Box<dyn Write + Send> {
        match stream {
            StandardStream::Output => Box::new(io::stdout()),
            StandardStream::Error => Box::new(io::stderr()),
        }
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        fs::create_dir(path)
    }

    fn remove_file(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn remove_folder(&self, path: &Path) -> io::Result<()> {
        fs::remove_dir(path)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    fn set_modified(&self, file: &Path, time: SystemTime) -> io::Result<()> {
        fs::File::options().write(true).open(file)?.set_modified(time)
    }

    fn copy_permissions(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::set_permissions(to, fs::metadata(from)?.permissions())
    }

    fn lock_folder(&self, folder: &Path) -> io::Result<Box<dyn Send>> {
        // Windows can lock only files, and the folder may be the user's own.
        let stand_in = |folder: PathBuf| {
            let hash = xxh3_64(folder.as_os_str().as_encoded_bytes());
            std::env::temp_dir().join(format!("lorraine-{hash:016x}.lock"))
        };
        let file = match cfg!(windows) {
            true => fs::File::create(stand_in(fs::canonicalize(folder)?))?,
            false => fs::File::open(folder)?,
        };
        file.lock()?;
        Ok(Box::new(file))
    }
}

fn kind_of(kind: fs::FileType) -> Kind {
    match kind {
        _ if kind.is_symlink() => Kind::Link,
        _ if kind.is_dir() => Kind::Folder,
        _ if kind.is_file() => Kind::File,
        _ => Kind::Other,
    }
}

#[cfg(unix)]
fn change_and_inode(file: &fs::Metadata) -> (Option<SystemTime>, u64) {
    use std::os::unix::fs::MetadataExt;
    let time = file.ctime().try_into().ok().zip(file.ctime_nsec().try_into().ok());
    let time = time.map(|(seconds, nanoseconds)| std::time::Duration::new(seconds, nanoseconds));
    (time.and_then(|time| SystemTime::UNIX_EPOCH.checked_add(time)), file.ino())
}

#[cfg(not(unix))]
fn change_and_inode(file: &fs::Metadata) -> (Option<SystemTime>, u64) {
    (file.created().ok().max(file.modified().ok()), 0)
}

struct OpenFile<F>(F);

impl File for OpenFile<fs::File> {
    fn size(&mut self) -> io::Result<Option<u64>> {
        self.0.metadata().map(|file| file.is_file().then_some(file.len()))
    }

    fn set_size(&mut self, size: u64) -> io::Result<()> {
        self.0.set_len(size)
    }

    fn sync(&mut self) -> io::Result<()> {
        self.0.sync_all()
    }
}

impl File for OpenFile<SpooledTempFile> {
    fn size(&mut self) -> io::Result<Option<u64>> {
        let (position, size) = (self.stream_position()?, self.seek(SeekFrom::End(0))?);
        self.seek(SeekFrom::Start(position)).map(|_| Some(size))
    }

    fn set_size(&mut self, size: u64) -> io::Result<()> {
        self.0.set_len(size)
    }

    fn sync(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl<F: Read> Read for OpenFile<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl<F: Write> Write for OpenFile<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl<F: Seek> Seek for OpenFile<F> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}
