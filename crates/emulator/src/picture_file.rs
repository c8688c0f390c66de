//! Screenshots in files.

use std::path::Path;

use lorraine_media::png::Image;

use crate::error::Error;
use crate::host::Host;

pub fn load(host: &Host, path: &Path) -> Result<Image, Error> {
    let bytes = host.read(path).map_err(|error| Error::reading(path, &error))?;
    Image::read(&bytes).map_err(|error| {
        let remedy = if bytes.starts_with(b"version https://git-lfs") {
            "It is a Git LFS pointer: fetch the picture with `git lfs pull`."
        } else {
            "Restore it, or make it anew with `lorraine test --update`."
        };
        Error::about(path, format_args!("not a readable PNG: {error}"), remedy)
    })
}

pub fn save(host: &Host, image: &Image, path: &Path) -> Result<(), Error> {
    let mut bytes = Vec::new();
    image.write(&mut bytes).map_err(|error| Error::writing(path, &error))?;
    host.replace_file(path, &bytes)
}
