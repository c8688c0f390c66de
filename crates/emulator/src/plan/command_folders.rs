//! The host's folders that `lorraine exec` gives a command: the current one and the mounted ones.

use std::path::{Component, Path, PathBuf};

use lorraine_amigaos::Job;
use lorraine_amigaos::volume::{Folder, Layer, Volume};
use lorraine_media::tree::{Attributes, Tree};

use crate::error::Error;
use crate::host::Host;
use crate::titles::{Collection, command_line};

/// The name of the current folder's volume.
pub const CURRENT_VOLUME: &str = "Here";

/// Each folder's volume, and where it is. The current one comes first. Any other run has none.
#[derive(Default)]
pub struct CommandFolders(Vec<(String, PathBuf)>);

impl CommandFolders {
    /// Adds one, and gives the volume that writes to it.
    pub fn add(
        &mut self,
        host: &Host,
        (name, path): (&str, &Path),
        folder: Folder,
    ) -> Result<Volume, Error> {
        let root = host.canonicalize(path).map_err(|error| Error::reading(path, &error))?;
        self.0.push((name.into(), root));
        Ok(Volume::new(folder.native(), Vec::new()))
    }

    pub fn has(&self, volume: &str) -> bool {
        self.0.iter().any(|(name, _)| name == volume)
    }

    /// The volume and the Amiga's path of something in one of them, which need not exist.
    fn locate(&self, host: &Host, path: &Path) -> Option<(&str, String)> {
        let (folder, real) =
            path.ancestors().find_map(|it| Some((it, host.canonicalize(it).ok()?)))?;
        let rest = path.strip_prefix(folder).ok()?;
        rest.components().all(|part| matches!(part, Component::Normal(_))).then_some(())?;
        self.0.iter().find_map(|(volume, root)| {
            let path = Folder::at(host.storage.clone(), root, 0).path_of(&real.join(rest))?;
            Some((volume.as_str(), path))
        })
    }

    /// The executable by itself, if it lies outside them all: its neighbours are none of its business.
    pub fn program_alone(&self, host: &Host, files: &Collection) -> Result<Option<Layer>, Error> {
        let is_outside = || self.locate(host, &host.absolute(&files.path)).is_none();
        let Some(name) = files.named.as_ref().filter(|_| !self.0.is_empty() && is_outside()) else {
            return Ok(None);
        };
        let mut tree = Tree::default();
        tree.add(name, Attributes::default(), Some(host.open_blob(&files.path)?));
        Ok(Some(tree.into()))
    }

    /// Has a job start in the current folder, with the host's paths in its arguments translated.
    pub fn adapt(
        &self,
        host: &Host,
        files: &Collection,
        arguments: &[String],
        job: &mut Job,
    ) -> Result<(), Error> {
        let Some((current, root)) = self.0.first() else { return Ok(()) };
        (job.current_volume, job.assigns) = (Some(current.clone()), Vec::new());
        // What it writes beside itself is real too.
        let home =
            files.named.as_ref().and_then(|_| self.locate(host, &host.absolute(&files.path)));
        if let Some((volume, path)) = home {
            (job.volume, job.path) = (volume.into(), path);
        }
        let translate = |word: &String| {
            let is_a_path =
                word.starts_with("./") || word.starts_with("../") || Path::new(word).is_absolute();
            match is_a_path.then(|| self.locate(host, &root.join(word))).flatten() {
                Some((volume, path)) if volume == current && !path.is_empty() => path,
                Some((volume, path)) => format!("{volume}:{path}"),
                None => word.clone(),
            }
        };
        command_line(&Vec::from_iter(arguments.iter().map(translate)))
            .map(|line| job.arguments = line)
    }
}
