//! Lorraine's folder as a ZIP archive, to and from the desktop.

use std::io::{Cursor, Write};
use std::path::Path;
use std::sync::Arc;

use lorraine_emulator::Error;
use lorraine_media::{Blob, Budget, Format, volumes};
use lorraine_storage::MemoryStorage;
use wasm_bindgen::prelude::*;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::mirror::KEPT_FOLDERS;

/// Files by their paths from Lorraine's folder. A folder's ends in a slash.
#[wasm_bindgen]
#[derive(Default)]
pub struct Archive(Vec<(String, Vec<u8>)>);

#[wasm_bindgen]
impl Archive {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// What an archive has of Lorraine's folder, whether or not it has that folder itself.
    pub fn unpack(name: &str, bytes: Vec<u8>) -> Result<Self, JsError> {
        let (path, blob) = (Path::new(name), Blob::from(bytes));
        let read = || {
            let mut budget = Budget::new(Arc::new(MemoryStorage::default()));
            let format = Some(Format::of(&blob)?).filter(|format| format.is_archive());
            let found = format.map(|format| volumes(format, &blob, &mut budget)).transpose()?;
            let mut files = Vec::new();
            for partition in found.iter().flat_map(|found| &found.partitions) {
                for (path, file) in partition.tree.files() {
                    files.push((path, file.whole()?.to_vec()));
                }
            }
            Ok(files)
        };
        let files = read().map_err(|error| Error::media(path, &error))?.into_iter();
        let is_kept =
            |path: &&str| path.split_once('/').is_some_and(|it| KEPT_FOLDERS.contains(&it.0));
        let own = Vec::from_iter(files.filter_map(|(path, bytes)| {
            let mut candidates = [&*path].into_iter().chain(path.split_once('/').map(|it| it.1));
            Some((candidates.find(is_kept)?.to_owned(), bytes))
        }));
        if own.is_empty() {
            let remedy = "Give a ZIP archive with Lorraine's folder `saves` or `states` in it.";
            return Err(Error::about(path, "it holds no saves", remedy).into());
        }
        Ok(Self(own))
    }

    pub fn paths(&self) -> Vec<String> {
        self.0.iter().map(|(path, _)| path.clone()).collect()
    }

    /// The bytes of the file at a place among those.
    pub fn take(&mut self, index: usize) -> Vec<u8> {
        self.0.get_mut(index).map(|(_, bytes)| std::mem::take(bytes)).unwrap_or_default()
    }

    pub fn add(&mut self, path: String, bytes: Vec<u8>) {
        self.0.push((path, bytes));
    }

    pub fn pack(self) -> Result<Vec<u8>, JsError> {
        let (mut zip, options) =
            (ZipWriter::new(Cursor::new(Vec::new())), SimpleFileOptions::default());
        for (path, bytes) in self.0 {
            if path.ends_with('/') {
                zip.add_directory(path, options)?;
            } else {
                zip.start_file(path, options)?;
                zip.write_all(&bytes)?;
            }
        }
        Ok(zip.finish()?.into_inner())
    }
}
