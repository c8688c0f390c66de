//! The serial port, and the program's standard output and input.

use lorraine_amigaos::Start;
use lorraine_media::tree::from_latin1;

use super::failure::{Failure, FailureKind, Outcome};
use super::playback::Player;
use crate::script::{Input, Pattern, Stream, Wanted};
use crate::spool::Spool;

/// How much of a stream a failure quotes.
const TAIL: u64 = 300;
/// A longer line is matched in parts.
const LONGEST_LINE: u64 = 4096;

/// Where the first match at or after `from` ends. Moves `from` over the whole lines that have none.
fn find_match(
    spool: &mut Spool,
    Pattern(pattern): &Pattern,
    from: &mut u64,
) -> Outcome<Option<u64>> {
    while *from < spool.len() {
        let block = spool.read(*from, LONGEST_LINE)?;
        for (index, bytes) in block.split_inclusive(|&byte| byte == b'\n').enumerate() {
            let line = from_latin1(bytes);
            let is_whole = line.ends_with('\n') || bytes.len() as u64 == LONGEST_LINE;
            if !is_whole && index > 0 {
                break;
            } else if let Some(found) = pattern.find(line.trim_end_matches(['\n', '\r'])) {
                return Ok(Some(*from + line[..found.end()].chars().count() as u64));
            } else if !is_whole {
                return Ok(None);
            }
            *from += bytes.len() as u64;
        }
    }
    Ok(None)
}

impl Player<'_> {
    pub(super) fn spool(&mut self, stream: Stream) -> &mut Spool {
        match stream {
            Stream::Serial => &mut self.run.transcript().serial,
            Stream::Output => &mut self.run.transcript().output,
        }
    }

    /// The end of a stream, for a failure to quote.
    pub(super) fn tail(&mut self, stream: Stream) -> Vec<String> {
        let spool = self.spool(stream);
        let tail = spool.read(spool.len().saturating_sub(TAIL), TAIL).unwrap_or_default();
        from_latin1(&tail).lines().map(String::from).collect()
    }

    /// Waits for something at or after an offset of a stream, and gives where it ends.
    pub(super) fn wait_for_sent(
        &mut self,
        stream: Stream,
        wanted: &Wanted,
        mut from: u64,
    ) -> Outcome<u64> {
        let end = self.watch(1, |player| match (player.spool(stream), wanted) {
            (spool, Wanted::Match(pattern)) => find_match(spool, pattern, &mut from),
            (spool, Wanted::Bytes(bytes)) => {
                let unsearched = (spool.len() + 1).saturating_sub(bytes.len() as u64).max(from);
                Ok(spool.find(bytes, std::mem::replace(&mut from, unsearched))?)
            }
        })?;
        end.ok_or_else(|| {
            let name = if stream == Stream::Serial { "the serial port" } else { "the program" };
            let what = match wanted {
                Wanted::Bytes(bytes) => format!("{:?}", from_latin1(bytes)),
                Wanted::Match(Pattern(pattern)) => format!("a line that matches `{pattern}`"),
            };
            let mut failure = self.timed_out(format_args!("{what} did not come from {name}"));
            if stream == Stream::Serial {
                failure.quotes.push(("the serial output ends with", self.tail(stream)));
            }
            failure
        })
    }

    pub(super) fn give_input(&mut self, input: &Input) -> Outcome {
        if self.run.program_start() != Some(Start::Shell)
            || !self.run.services().is_some_and(|services| services.setup().has_host_console)
        {
            let cause = "there is no program with the host's standard input; use `type`";
            return Err(Failure::of(FailureKind::BadInput, cause));
        }
        match input {
            Input::Bytes(bytes) => self.run.give_input(bytes, true),
            Input::File(path) => self.run.give_input(&self.host().read_input(path)?, true),
            Input::End => self.run.give_input(&[], false),
        }
        Ok(())
    }
}
