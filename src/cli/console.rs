//! The terminal: an Amiga command's standard streams, and the choice between programs.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::Path;

use super::report;
use crate::launch::{Error, Plan, Request, Run};

/// A longer line is passed on in parts.
const LONGEST_LINE: u64 = 1 << 16;
/// The Amiga's one-byte form of `ESC [`.
const CSI: u8 = 0x9B;

/// After a step: prints what the program wrote, and gets it the line that it waits for. Pipes and
/// files get the very bytes; for a terminal they are Latin-1.
pub fn serve(run: &mut Run) -> Result<(), Error> {
    if !run.output().is_empty() {
        let mut out = io::stdout().lock();
        let written = if out.is_terminal() {
            let text = crate::media::tree::from_latin1(run.output());
            out.write_all(text.replace(char::from(CSI), "\x1B[").as_bytes())
        } else {
            out.write_all(run.output())
        };
        written
            .and_then(|()| out.flush())
            .map_err(|error| Error::writing(Path::new("standard output"), &error))?;
    }
    if run.wants_input() {
        let mut line = Vec::new();
        let read = io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut line);
        if io::stdin().is_terminal() {
            line = crate::media::tree::to_latin1(&String::from_utf8_lossy(&line));
        }
        run.give_input(&line, matches!(read, Ok(1..)));
    }
    Ok(())
}

/// Makes a plan. If that takes a choice between programs, and somebody is there, it asks.
pub fn plan(request: &Request) -> Result<Plan, Error> {
    let can_ask = !request.host_console && io::stdin().is_terminal() && io::stderr().is_terminal();
    let error = match Plan::new(request) {
        Err(error) if can_ask && !error.choices().is_empty() => error,
        result => return result,
    };
    for (index, path) in error.choices().iter().enumerate() {
        report(format_args!("{:4}  {path}", index + 1));
    }
    let _ = write!(io::stderr(), "Which program? ");
    let answer = io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
    let index = answer.trim().parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    let mut request = request.clone();
    request.wishes.program = match index.and_then(|index| error.choices().get(index)) {
        Some(path) => Some(path.clone()),
        None if answer.trim().is_empty() => return Err(error),
        None => Some(answer.trim().into()),
    };
    Plan::new(&request)
}
