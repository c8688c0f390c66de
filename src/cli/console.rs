//! The terminal: an Amiga command's standard streams, and the choice between programs.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use lorraine_emulator::{Error, Host, Options, Plan, Run};

use super::interrupt::is_interrupted;
use super::terminal::report;

/// A longer line is passed on in parts.
const LONGEST_LINE: u64 = 1 << 16;
/// The Amiga's one-byte form of `ESC [`.
const CSI: u8 = 0x9B;

/// How long a wait for input lasts before it looks for Ctrl-C.
const PATIENCE: Duration = Duration::from_millis(50);

/// For the window, which cannot wait.
#[cfg(feature = "window")]
pub const STREAMS: crate::window::Streams = crate::window::Streams { print, feed };

/// After a step: prints what the program wrote, and gets it the line that it waits for.
pub fn serve(run: &mut Run) -> Result<(), Error> {
    print(run)?;
    while !feed(run, PATIENCE) && !is_interrupted() {}
    Ok(())
}

/// Pipes and files get the very bytes; for a terminal they are Latin-1.
pub fn print(run: &Run) -> Result<(), Error> {
    if !run.output().is_empty() {
        let mut out = io::stdout().lock();
        let written = if out.is_terminal() {
            let text = lorraine_media::tree::from_latin1(run.output());
            out.write_all(for_terminal(&text).as_bytes())
        } else {
            out.write_all(run.output())
        };
        written
            .and_then(|()| out.flush())
            .map_err(|error| Error::writing(Path::new("standard output"), &error))?;
    }
    Ok(())
}

/// Gives the program a line if it waits for one, and says whether it can go on.
pub fn feed(run: &mut Run, patience: Duration) -> bool {
    /// The line that is being read. No more is taken from the input than the program asks for.
    static COMING: Mutex<Option<Receiver<Vec<u8>>>> = Mutex::new(None);
    if !run.wants_input() {
        return true;
    }
    let mut coming = COMING.lock().unwrap_or_else(PoisonError::into_inner);
    let line = coming.get_or_insert_with(read_line_aside).recv_timeout(patience);
    let Ok(line) = line else { return false };
    run.give_input(&line, !line.is_empty());
    *coming = None;
    true
}

fn read_line_aside() -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut line = Vec::new();
        let _ = io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut line);
        if io::stdin().is_terminal() {
            line = lorraine_media::tree::to_latin1(&String::from_utf8_lossy(&line));
        }
        sender.send(line)
    });
    receiver
}

/// A program's text with its styles and colours, and nothing else that a terminal would obey: the
/// program may only be showing a file.
fn for_terminal(text: &str) -> String {
    let text = text.replace(char::from(CSI), "\x1B[");
    let is_style = |rest: &str| {
        let parameters = |c: char| c.is_ascii_digit() || c == ';';
        rest.strip_prefix("\x1B[")
            .is_some_and(|it| it.trim_start_matches(parameters).starts_with('m'))
    };
    let is_harmless =
        |at, c: char| !c.is_control() || "\n\r\t\x08".contains(c) || is_style(&text[at..]);
    text.char_indices().map(|(at, c)| if is_harmless(at, c) { c } else { '?' }).collect()
}

/// Makes a plan. If that takes a choice between programs, and somebody is there, it asks.
pub fn plan(host: &Host, options: &Options) -> Result<Plan, Error> {
    let can_ask =
        !options.has_host_console() && io::stdin().is_terminal() && io::stderr().is_terminal();
    let error = match lorraine_emulator::plan(host, options) {
        Err(error) if can_ask && !error.choices().is_empty() => error,
        result => return result,
    };
    for (index, path) in error.choices().iter().enumerate() {
        report(format_args!("{:4}  {path}", index + 1));
    }
    let _ = write!(io::stderr(), "Which program? ");
    let answer = io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
    let index = answer.trim().parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    let mut options = options.clone();
    options.program.name = match index.and_then(|index| error.choices().get(index)) {
        Some(path) => Some(path.clone()),
        None if answer.trim().is_empty() => return Err(error),
        None => Some(answer.trim().into()),
    };
    // The choice may be an archive with several programs of its own.
    plan(host, &options)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_terminal_gets_styles_but_no_commands() {
        let text = "\u{9B}1;33mbold\x1B[m\t\x1B]0;title\x07\x1B[2J\u{90}\n";
        assert_eq!(super::for_terminal(text), "\x1B[1;33mbold\x1B[m\t?]0;title??[2J?\n");
    }
}
