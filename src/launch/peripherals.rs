//! Where the system kit's products go: print into files, and speech to eSpeak or the log.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{SyncSender, sync_channel};

use tempfile::TempDir;

use super::Error;
use crate::kit::{Product, Utterance};
use crate::media::tree::printable;
use crate::notices;

const PRINTOUT: &str = "Printout";
/// Speech that is further behind than this is dropped.
const WAITING_UTTERANCES: usize = 8;

/// The printer and the voice of a run.
#[derive(Default)]
pub(super) struct Peripherals {
    /// Printouts are called this, and a number.
    stem: Option<PathBuf>,
    paper: Option<(PathBuf, Box<dyn Write + Send>)>,
    /// Where printouts go that have no other place.
    scratch: Option<TempDir>,
    has_warned: bool,
    is_audible: bool,
    voice: Option<SyncSender<Utterance>>,
}

impl Peripherals {
    /// Printouts go to the folder of saves, if there is one.
    pub fn new(saves: Option<PathBuf>, is_audible: bool) -> Self {
        Self { stem: saves.map(|saves| saves.join(PRINTOUT)), is_audible, ..Self::default() }
    }

    /// Sends text to this file instead, or for `-` to standard output, and pictures beside it.
    pub fn print_to(&mut self, path: &Path) -> Result<(), Error> {
        if path == Path::new("-") {
            self.paper = Some(("standard output".into(), Box::new(io::stdout())));
        } else {
            let file = File::create(path).map_err(|error| Error::writing(path, &error))?;
            self.paper = Some((path.into(), Box::new(file)));
            self.stem = Some(path.with_extension(""));
        }
        Ok(())
    }

    /// A printout that cannot be written is a warning, since the game should go on.
    pub fn take(&mut self, product: Product) {
        let result = match product {
            Product::Text(text) => self.print_text(&text),
            Product::Picture(picture) => self.new_file("png").and_then(|(path, file)| {
                picture.write(file).map_err(|error| Error::writing(&path, &error))
            }),
            Product::Speech(utterance) => return self.say(utterance),
        };
        if let Err(error) = result
            && !std::mem::replace(&mut self.has_warned, true)
        {
            notices::warning!("{error}");
        }
    }

    fn print_text(&mut self, text: &str) -> Result<(), Error> {
        let (path, paper) = match &mut self.paper {
            Some(paper) => paper,
            None => {
                let (path, file) = self.new_file("txt")?;
                self.paper.insert((path, Box::new(file)))
            }
        };
        let written = paper.write_all(text.as_bytes()).and_then(|()| paper.flush());
        written.map_err(|error| Error::writing(path, &error))
    }

    /// The folder of the printouts that end with the run, if there are any.
    pub fn unkept_printouts(&self) -> Option<&Path> {
        self.scratch.as_ref().map(TempDir::path)
    }

    /// Takes the first number that is free.
    fn new_file(&mut self, extension: &str) -> Result<(PathBuf, File), Error> {
        let stem = match &mut self.stem {
            Some(stem) => stem,
            none => {
                let scratch = TempDir::with_prefix("lorraine-");
                let scratch = scratch.map_err(|it| Error::writing(&std::env::temp_dir(), &it))?;
                none.insert(self.scratch.insert(scratch).path().join(PRINTOUT))
            }
        };
        stem.parent().map(fs::create_dir_all);
        let mut number = 0;
        loop {
            number += 1;
            let mut path = stem.clone();
            path.as_mut_os_string().push(format!("-{number}.{extension}"));
            match File::create_new(&path) {
                Ok(file) => {
                    if self.scratch.is_none() {
                        notices::note!("printing to {}", path.display());
                    }
                    return Ok((path, file));
                }
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                Err(error) => return Err(Error::writing(&path, &error)),
            }
        }
    }

    fn say(&mut self, utterance: Utterance) {
        if !self.is_audible {
            return log_words(&utterance);
        }
        let voice = self.voice.get_or_insert_with(|| {
            let (sender, utterances) = sync_channel(WAITING_UTTERANCES);
            std::thread::spawn(move || {
                utterances.iter().filter(|next| !speak(next)).for_each(|next| log_words(&next));
            });
            sender
        });
        _ = voice.try_send(utterance);
    }
}

fn log_words(utterance: &Utterance) {
    notices::note!("the Amiga says: {}", printable(&utterance.words));
}

/// Says whether eSpeak spoke. The text goes to its standard input, so it cannot be an option.
fn speak(Utterance { script, manner: [rate, hertz, volume], .. }: &Utterance) -> bool {
    let mut command = Command::new("espeak-ng");
    // The narrator's usual 110 Hz and full volume become eSpeak's usual 50 and 100.
    let settings =
        [("-s", *rate), ("-p", hertz.min(&219) * 5 / 11), ("-a", volume.min(&64) * 100 / 64)];
    for (option, value) in settings {
        command.arg(option).arg(value.to_string());
    }
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    let Ok(mut child) = command.spawn() else { return false };
    let written = child.stdin.take().is_some_and(|mut input| writeln!(input, "{script}").is_ok());
    child.wait().is_ok_and(|status| status.success()) && written
}
