//! A title's picture: taking it by running the title unseen, keeping it, and having it at hand.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::PathBuf;

use lorraine_emulator::options::Console;
use lorraine_emulator::{Error, Frame, Options, Run, plan};
use lorraine_frontend::crop::Crop;
use lorraine_media::png::Image;

use super::entry::{Entry, own_file};
use crate::host::this_computer;
use crate::settings::Settings;

const SIZE: [usize; 2] = [320, 240];
/// For how many emulated seconds a program is watched, and a disk that has to load first.
const PROGRAM_SECONDS: f64 = 8.0;
const DISK_SECONDS: f64 = 40.0;
const FRAMES_BETWEEN_LOOKS: u64 = 25;
const MOST_AT_HAND: usize = 60;

fn path(key: u64, kind: &str) -> Option<PathBuf> {
    own_file(&format!("pictures/{key:016x}.{kind}.png")).ok()
}

/// An empty file says that there is no picture to be had.
fn keep(key: u64, kind: &str, image: Option<&Image>) -> Option<()> {
    let (path, mut bytes) = (path(key, kind)?, Vec::new());
    image.map_or(Ok(()), |image| image.write(&mut bytes)).ok()?;
    fs::create_dir_all(path.parent()?).and_then(|()| fs::write(path, bytes)).ok()
}

pub fn keep_icon(key: u64, icon: &Image) {
    keep(key, "icon", Some(icon));
}

pub fn has_been_taken(key: u64) -> bool {
    path(key, "screen").is_some_and(|path| path.exists())
}

/// Removes the pictures of all other titles.
pub fn retain(keys: &HashSet<u64>) {
    let files = own_file("pictures").ok().and_then(|folder| fs::read_dir(folder).ok());
    for file in files.into_iter().flatten().flatten().map(|file| file.path()) {
        let key = file.file_prefix().and_then(|it| u64::from_str_radix(it.to_str()?, 16).ok());
        if key.is_some_and(|key| !keys.contains(&key)) {
            let _ = fs::remove_file(file);
        }
    }
}

/// Runs a title without its saves, and keeps its fullest picture. It gives up unless `goes_on`.
pub fn take(entry: &Entry, goes_on: &dyn Fn() -> bool) {
    let picture = watch(entry, goes_on).inspect_err(|error| log::debug!("{error}"));
    if goes_on() {
        keep(entry.key, "screen", picture.ok().flatten().as_ref());
        log::debug!("the library has a picture of {}", entry.name);
    }
}

fn watch(entry: &Entry, goes_on: &dyn Fn() -> bool) -> Result<Option<Image>, Error> {
    let mut options = Options {
        files: vec![entry.file.clone()],
        headless: true,
        no_saves: true,
        console: Some(Console::Window),
        ..Options::default()
    };
    options.program.name.clone_from(&entry.program);
    let options = Settings::read().unwrap_or_default().complete(&options);
    let mut run = Run::start(plan(&this_computer(), &options)?)?;
    let end = if run.program_start().is_some() { PROGRAM_SECONDS } else { DISK_SECONDS };
    let (mut most_detail, mut best) = (1, None);
    while run.seconds() < end && !run.has_ended() && run.crash().is_none() && goes_on() {
        run.advance()?;
        if run.frames().is_multiple_of(FRAMES_BETWEEN_LOOKS) && detail(run.frame()) >= most_detail {
            most_detail = detail(run.frame());
            best = Some((run.screenshot(), run.intuition().map(|it| it.part_of(run.frame()))));
        }
    }
    Ok(best.map(|(picture, screen)| {
        let mut crop = Crop::default();
        crop.follow(&picture, true, screen);
        shrunk(&picture, &crop)
    }))
}

/// How often the colour changes along some of the rows.
fn detail(frame: &Frame) -> usize {
    let changes = |row: &[u32]| row.windows(2).filter(|pair| pair[0] != pair[1]).count();
    frame.rows().step_by(4).map(changes).sum()
}

/// Each pixel is the mean of four.
fn shrunk(picture: &Image, crop: &Crop) -> Image {
    let places = |axis: usize, at: usize| {
        [1, 3].map(|n| {
            crop.part[axis].start + (4 * at + n) * crop.part[axis].len() / (4 * SIZE[axis])
        })
    };
    let pixel = |place: usize| {
        let (columns, rows) = (places(0, place % SIZE[0]), places(1, place / SIZE[0]));
        let four = rows.map(|y| columns.map(|x| picture.row(y)[x]));
        let mean =
            |mask: u32| (four.as_flattened().iter().map(|it| it & mask).sum::<u32>() / 4) & mask;
        mean(0xFF_00FF) | mean(0x00_FF00)
    };
    let [width, height] = SIZE;
    Image { width, height, pixels: (0..width * height).map(pixel).collect(), notes: Vec::new() }
}

#[derive(Default)]
pub struct Art {
    pub screen: Option<Image>,
    pub icon: Option<Image>,
}

/// The pictures that have lately been shown.
#[derive(Default)]
pub struct Gallery(HashMap<u64, Art>);

impl Gallery {
    pub fn of(&mut self, key: u64) -> &Art {
        if self.0.len() > MOST_AT_HAND {
            self.0.clear();
        }
        let read = |kind| Image::read(&fs::read(path(key, kind)?).ok()?).ok();
        self.0.entry(key).or_insert_with(|| Art { screen: read("screen"), icon: read("icon") })
    }

    /// Those that had none are looked for again.
    pub fn expect_more(&mut self) {
        self.0.retain(|_, art| art.screen.is_some());
    }
}
