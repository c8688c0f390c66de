//! What the Amiga wrote in a run without saves. The next run starts from the originals again, but a
//! command's results are no less wanted for that, so the last run's are kept for each title.
//!
//! ```text
//! last-run/Compiler-5d0e61a2/Work/hello.o     the changes to each volume, laid out as saves are
//!                            disk1.adf        each disk that was written, by its place in the list
//!                            Printout-1.txt
//! ```

use std::fs;
use std::path::PathBuf;

use super::{Error, Run, files, home, saves};
use crate::media::adf;
use crate::media::checksums::sha256;
use crate::notices;

impl Run {
    /// Copies what is about to be discarded, unless the user has asked for none of it, and says so.
    pub(super) fn keep_last_run(&self) {
        let session = self.session.as_ref();
        let volumes = session.filter(|it| !it.has_saves()).into_iter().flat_map(|it| it.written());
        let printouts = session.and_then(|session| session.peripherals.unkept_printouts());
        let (volumes, disks) = (Vec::from_iter(volumes), self.drives.unkept(&self.machine));
        let names = volumes.iter().map(|(name, _)| *name).chain(disks.iter().map(|disk| disk.1));
        let names = Vec::from_iter(names.chain(printouts.map(|_| "the printer")));
        if names.is_empty() {
            return;
        }
        let keep = |folder: PathBuf| {
            files::replace_folder(&folder, |new| {
                for (name, changes) in &volumes {
                    files::copy_folder(changes, &new.join(saves::portable_name(name.as_ref())))?;
                }
                for (number, _, disk) in &disks {
                    fs::write(new.join(format!("disk{number}.adf")), adf::image_of(disk))?;
                }
                printouts.map_or(Ok(()), |printouts| files::copy_folder(printouts, new))
            })
            .map(|()| folder)
        };
        let what = format!("what the Amiga wrote to {} is not kept", names.join(" and "));
        let options =
            if printouts.is_some() { "--keep-saves and --printer" } else { "--keep-saves" };
        match self.keeps_last_run.then(|| self.last_run_folder().and_then(keep)) {
            Some(Ok(folder)) => notices::note!(
                "{what} for the next run (see {options}); until then it is in {}",
                folder.display()
            ),
            Some(Err(error)) => notices::warning!("{what}: {error}"),
            None => notices::note!("{what} (see {options})"),
        }
    }

    fn last_run_folder(&self) -> Result<PathBuf, Error> {
        let place = self.inputs.first().map(|file| saves::location(file)).unwrap_or_default();
        let (title, hash) =
            (saves::portable_name(self.title().as_ref()), sha256([place.as_bytes()]));
        Ok(home::folder("last-run")?.join(format!("{title}-{}", &hash[..8])))
    }
}
