//! Lorraine's own messages on the terminal.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use lorraine_emulator::{Error, Host, Level, Notice};

use super::status::Status;
use super::voice::Voice;
use crate::host::this_computer;

/// This computer, with its notices printed or spoken.
pub fn host() -> Host {
    let voice = Voice::default();
    this_computer().telling(move |notice| match notice {
        Notice::Speech { utterance, is_aloud: true } => voice.say(utterance, print_notice),
        notice => print_notice(&notice),
    })
}

/// The log is what prints it, so that `RUST_LOG` can silence it.
fn print_notice(notice: &Notice) {
    match notice.level() {
        Level::Note => log::info!("{notice}"),
        Level::Warning => log::warn!("{notice}"),
        Level::Failure => log::error!("{notice}"),
    }
}

/// Prints the log from a level on, unless `RUST_LOG` says otherwise.
pub fn start_logging(level: &str) {
    let filter = env_logger::Env::default().default_filter_or(format!("lorraine={level}"));
    env_logger::Builder::from_env(filter)
        .format(|out, record| match record.level() {
            log::Level::Info | log::Level::Error => writeln!(out, "lorraine: {}", record.args()),
            log::Level::Warn => writeln!(out, "lorraine: warning: {}", record.args()),
            level => writeln!(out, "[{level} {}] {}", record.target(), record.args()),
        })
        .init();
}

/// A decoder that panics on a damaged archive has that told as an error, so the panic is not.
pub fn hide_panics_of_decoders() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| match lorraine_media::is_decoding() {
        true => log::debug!("{panic}"),
        false => usual(panic),
    }));
}

/// Prints a command's answer. Unlike `println!`, it does not panic when the reader has gone.
pub fn answer(text: impl Display) -> Result<Status, Error> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::writing(Path::new("standard output"), &error))
        }
        _ => Ok(Status::Done),
    }
}

/// Prints to standard error. If that fails there is nowhere left to say so.
pub fn report(text: impl Display) {
    let _ = writeln!(io::stderr(), "{text}");
}
