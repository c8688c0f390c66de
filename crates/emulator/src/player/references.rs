//! Holding the picture, the sound and the streams against files, and writing those anew.
//!
//! A picture notes the machine that made it and where the pointer was, in the PNG text chunks
//! `Source` and `Pointer`. A sound notes the machine in a WAV `ISRC` chunk. Neither note is needed.

use std::io::{self, BufRead, BufReader, Read, SeekFrom};
use std::path::Path;

use lorraine_hardware::Machine;
use lorraine_media::png::Image;
use lorraine_media::tree::from_latin1;
use lorraine_media::{Rectangle, wav};
use lorraine_storage::Access;

use super::failure::{DIFFERENCE, EXPECTED, Failure, Outcome};
use super::playback::{LOOK, Player};
use crate::compare::Rules;
use crate::error::Error;
use crate::host::Host;
use crate::outputs::{OutputKind, WAV_RATE};
use crate::picture_file;
use crate::script::{Content, Expectation, Span, Stream};
use crate::spool::Spool;

const SOURCE: &str = "Source";
const POINTER: &str = "Pointer";

const BYTES_PER_SAMPLE: u64 = 4;

/// The box round what sprite 0 shows.
fn pointer_box(machine: &Machine) -> Option<Rectangle> {
    let sprite = machine.sprite(0)?;
    let columns = sprite.rows.iter().fold(0, |all, row| all | row);
    let ([x, y], [wide, high]) = (sprite.corner, sprite.pixel);
    let size = [64 - columns.trailing_zeros() as i32, sprite.rows.len() as i32];
    (columns != 0).then(|| [x, y, size[0] * wide, size[1] * high].into())
}

fn noted_pointer(image: &Image) -> Option<Rectangle> {
    let numbers =
        image.note(POINTER)?.split(' ').map(|word| word.parse::<i16>().ok().map(i32::from));
    <[i32; 4]>::try_from(numbers.collect::<Option<Vec<_>>>()?).ok().map(Rectangle::from)
}

fn missing(path: &Path) -> Box<Failure> {
    let remedy = "if what the Amiga did is right, `lorraine test --update` makes it";
    Failure::unmet(format_args!("there is no reference {}; {remedy}", path.display()))
}

impl Player<'_> {
    pub(super) fn expect(&mut self, expectation: &Expectation) -> Outcome {
        match expectation {
            Expectation::Screen(path, rules) => {
                let reference = self.load_picture(path)?;
                self.judge_screen(path, reference, rules)
            }
            Expectation::Sent(stream, wanted) => self.wait_for_sent(*stream, wanted, 0).map(drop),
            Expectation::File(path, content) => self.expect_file(path, content),
            Expectation::NoFile(path) => {
                self.let_the_program_start()?;
                let is_gone = |player: &mut Self| player.run.read_file(path).is_none();
                let gone = self.watch(LOOK, |player| Ok(is_gone(player).then_some(())))?;
                gone.ok_or_else(|| self.timed_out(format_args!("the Amiga has a file {path}")))
            }
            Expectation::AllSent(stream, path) => self.expect_all_sent(*stream, path),
            Expectation::Audio { reference, next, levels } => {
                self.expect_audio(reference, *next, *levels)
            }
        }
    }

    /// The picture with its notes.
    pub(super) fn screenshot(&self) -> Image {
        let mut image = self.run.screenshot();
        let source = self.run.description().replace(|sign: char| !sign.is_ascii(), "?");
        image.notes.push((SOURCE.into(), source));
        image.notes.extend(pointer_box(self.machine()).map(|it| (POINTER.into(), it.to_string())));
        image
    }

    /// The rules, with the pointer left out both where it is and where it was, if they say so.
    fn rules_now(&self, expected: &Image, rules: &Rules) -> Rules {
        let mut rules = rules.clone();
        if rules.ignores_pointer {
            rules
                .ignored
                .extend(pointer_box(self.machine()).into_iter().chain(noted_pointer(expected)));
        }
        rules
    }

    /// Rules that leave no pixel to compare would let any picture pass.
    pub(super) fn check_rules(&self, rules: &Rules) -> Outcome {
        let (width, height) = (self.machine().frame().width(), self.machine().frame().height());
        let cause = format_args!("the rules leave none of the {width}x{height} pixels to compare");
        if rules.leave_a_pixel([width, height]) { Ok(()) } else { Err(Failure::unmet(cause)) }
    }

    pub(super) fn shows(&self, expected: &Image, rules: &Rules) -> bool {
        let frame = self.machine().frame();
        self.rules_now(expected, rules)
            .accept(expected, [frame.width(), frame.height()], |y| frame.row(y))
    }

    pub(super) fn mismatch(&self, expected: Image, rules: &Rules) -> Box<Failure> {
        let (account, difference) =
            self.rules_now(&expected, rules).explain(&expected, &self.screenshot());
        let mut failure = Failure::unmet(account + &self.other_source(expected.note(SOURCE)));
        failure.pictures.push((EXPECTED, expected));
        failure.pictures.extend(difference.map(|picture| (DIFFERENCE, picture)));
        failure
    }

    fn other_source(&self, source: Option<&str>) -> String {
        let source = source.filter(|source| *source != self.run.description());
        source.map_or(String::new(), |it| {
            let remedy = match it.contains("with AROS") {
                true => "\nadd --rom aros to the run step, or look at the new picture and --update",
                false => "",
            };
            format!("\nthe reference was made on another machine: {it}{remedy}")
        })
    }

    /// A reference, unless there is none, or none that is worth keeping in an update.
    fn load_picture(&self, path: &Path) -> Outcome<Option<Image>> {
        match picture_file::load(self.host(), path) {
            Err(_) if self.updates || !self.host().exists(path) => Ok(None),
            result => Ok(Some(result?)),
        }
    }

    /// Remembers a reference that is about to be replaced. One that is damaged has only its name to
    /// tell what it is.
    fn prepare_update(&mut self, path: &Path, kind: Option<OutputKind>) -> Outcome {
        let is_named_so = path.extension().is_some_and(|it| it == "png" || it == "wav");
        kind.filter(|_| !is_named_so).map_or(Ok(()), |kind| kind.check(self.host(), path))?;
        self.updated.push((path.into(), self.run.host().read(path).ok()));
        Ok(())
    }

    fn judge_screen(&mut self, path: &Path, reference: Option<Image>, rules: &Rules) -> Outcome {
        self.check_rules(rules)?;
        match reference {
            Some(reference) if self.shows(&reference, rules) => Ok(()),
            _ if self.updates => {
                self.prepare_update(path, Some(OutputKind::Picture))?;
                Ok(picture_file::save(self.host(), &self.screenshot(), path)?)
            }
            Some(reference) => {
                let mut failure = self.mismatch(reference, rules);
                failure.cause = format!("the screen is not {}: {}", path.display(), failure.cause);
                Err(failure)
            }
            None => Err(missing(path)),
        }
    }

    /// An update takes the picture that shows at the time-out.
    pub(super) fn wait_for_screen(&mut self, path: &Path, rules: &Rules) -> Outcome {
        let reference = self.load_picture(path)?;
        let look = |player: &mut Self| {
            Ok(reference.as_ref().filter(|it| player.shows(it, rules)).map(drop))
        };
        if self.watch(1, look)?.is_some() {
            return Ok(());
        }
        self.has_waited_in_vain = true;
        self.judge_screen(path, reference, rules).map_err(|mut failure| {
            failure.cause = self.timed_out(&failure.cause).cause;
            failure
        })
    }

    pub(super) fn wait_for_checksum(&mut self, sum: u32, rules: &Rules) -> Outcome {
        let actual = |player: &Self| {
            player.rules_now(&Image::default(), rules).checksum(player.machine().frame())
        };
        let found = self.watch(1, |player| Ok((actual(player) == sum).then_some(())))?;
        self.check_rules(rules)?;
        found.ok_or_else(|| self.timed_out(format_args!("the checksum is {:08X}", actual(self))))
    }

    /// Passes, updates or fails, given what was sent and how the reference differs from that.
    fn judge_file(
        &mut self,
        path: &Path,
        (name, mut actual): (&'static str, Spool),
        difference: impl FnOnce(&mut dyn Read, &mut dyn Read) -> io::Result<Option<String>>,
    ) -> Outcome {
        let sent = actual.from(0)?;
        let reference = self.host().open(path, Access::Read);
        let mut failure = match reference.and_then(|mut reference| difference(&mut reference, sent))
        {
            Ok(None) => return Ok(()),
            _ if self.updates => {
                let kind = if name.ends_with(".wav") { OutputKind::Sound } else { OutputKind::Log };
                // A file that the Amiga has written may be of any format.
                self.prepare_update(path, Some(kind).filter(|_| !name.ends_with(".bin")))?;
                return Ok(self.host().replace_file(path, &actual.take()?)?);
            }
            Ok(Some(account)) => {
                Failure::unmet(format_args!("{} differs: {account}", path.display()))
            }
            Err(_) if !self.host().exists(path) => missing(path),
            Err(error) => return Err(Error::reading(path, &error).into()),
        };
        failure.sent = Some((name, actual));
        Err(failure)
    }

    fn expect_all_sent(&mut self, stream: Stream, path: &Path) -> Outcome {
        let actual = Spool::of(&self.host().clone(), self.spool(stream).from(0)?)?;
        self.judge_file(path, ("actual.txt", actual), different_line)
    }

    fn expect_file(&mut self, path: &str, content: &Content) -> Outcome {
        let reference = content.reference.as_ref().map(|file| self.host().read(file));
        let check = |player: &Self| {
            let bytes =
                player.run.read_file(path).ok_or(format!("the Amiga has no file {path}"))?;
            if let Some(size) = content.size.filter(|size| *size != bytes.len()) {
                return Err(format!("{path} has {} bytes, not {size}", bytes.len()));
            }
            match content.parts.iter().find(|part| !bytes.windows(part.len()).any(|it| it == *part))
            {
                Some(part) => Err(format!("{path} does not contain {:?}", from_latin1(part))),
                None => Ok(bytes),
            }
        };
        let is_right = |bytes: &Vec<u8>| {
            reference.as_ref().is_none_or(|it| it.as_ref().is_ok_and(|it| it == bytes))
        };
        let is_met = self.watch(LOOK, |player| Ok(check(player).ok().filter(is_right)))?.is_some();
        let actual = check(self).map_err(|cause| self.timed_out(cause))?;
        let (false, Some(file), Some(reference)) = (is_met, &content.reference, reference) else {
            return Ok(());
        };
        self.has_waited_in_vain = true;
        self.judge_file(file, ("actual.bin", Spool::of(self.host(), &actual[..])?), |_, _| {
            let reference = reference?;
            let same = reference.iter().zip(&actual).take_while(|(a, b)| a == b).count();
            Ok(Some(format!(
                "from byte {same} on; it has {} bytes, and {path} {}",
                reference.len(),
                actual.len()
            )))
        })
    }

    fn expect_audio(&mut self, path: &Path, next: Option<Span>, levels: u32) -> Outcome {
        let start = next.map_or(0, |_| self.run.transcript().sound.len());
        next.map_or(Ok(()), |span| self.wait(span))?;
        let samples = (self.run.transcript().sound.len() - start) / BYTES_PER_SAMPLE;
        let (mut header, note) =
            (wav::header(WAV_RATE, Some(samples)), source_chunk(&self.run.description()));
        let size = (header.len() - 8 + note.len()) as u64 + samples * BYTES_PER_SAMPLE;
        header[4..8].copy_from_slice(&u32::try_from(size).unwrap_or(u32::MAX).to_le_bytes());
        let actual = Spool::of(
            &self.host().clone(),
            header.chain(self.run.transcript().sound.from(start)?).chain(&note[..]),
        )?;
        let hint = self.other_source(noted_source(self.host(), path).as_deref());
        self.judge_file(path, ("actual.wav", actual), |expected, actual| {
            let account = different_sound(expected, actual, levels).map_err(io::Error::other)?;
            Ok(account.map(|account| account + &hint))
        })
    }
}

/// The first line in which two files differ. Git on Windows may have given either CRLF.
fn different_line(expected: &mut dyn Read, actual: &mut dyn Read) -> io::Result<Option<String>> {
    let mut expected = BufReader::new(expected).split(b'\n');
    let mut actual = BufReader::new(actual).split(b'\n');
    let show = |line: Option<Vec<u8>>| {
        line.map_or("the end".into(), |line| {
            format!("\"{}\"", line.strip_suffix(b"\r").unwrap_or(&line).escape_ascii())
        })
    };
    for number in 1_u64.. {
        let lines = [expected.next().transpose()?, actual.next().transpose()?];
        if lines == [None, None] {
            break;
        }
        let [expected, actual] = lines.map(show);
        if expected != actual {
            return Ok(Some(format!(
                "in line {number} the Amiga sent {actual:.300}, not {expected:.300}"
            )));
        }
    }
    Ok(None)
}

fn different_sound(
    expected: &mut dyn Read,
    actual: &mut dyn Read,
    levels: u32,
) -> hound::Result<Option<String>> {
    let (mut expected, mut actual) = (
        hound::WavReader::new(BufReader::new(expected))?,
        hound::WavReader::new(BufReader::new(actual))?,
    );
    if expected.spec() != actual.spec() {
        return Ok(Some("it is not 48 kHz, 16 bits, stereo".into()));
    }
    let seconds = |samples: u32| f64::from(samples) / f64::from(WAV_RATE);
    let lengths = [expected.duration(), actual.duration()];
    let (mut first, mut worst) = (None, 0);
    for (index, (a, b)) in (0_u32..).zip(expected.samples::<i16>().zip(actual.samples::<i16>())) {
        let distance = u32::from(a?.abs_diff(b?));
        worst = worst.max(distance);
        first = first.or((distance > levels).then_some(index / 2));
    }
    let [expected, actual] = lengths.map(seconds);
    Ok(match first.map(seconds) {
        Some(at) => Some(format!("from {at:.3} s into the sound, by up to {worst} levels")),
        // A frame is not a whole number of samples, so the count depends on where it starts.
        None if lengths[0].abs_diff(lengths[1]) > 1 => {
            Some(format!("it lasts {expected:.3} s, and the sound {actual:.3} s"))
        }
        None => None,
    })
}

fn source_chunk(source: &str) -> Vec<u8> {
    let mut text = [source.as_bytes(), &[0, 0]].concat();
    text.truncate(text.len() & !1);
    let size = |more: usize| ((text.len() + more) as u32).to_le_bytes();
    [&b"LIST"[..], &size(12), b"INFOISRC", &size(0), &text].concat()
}

fn noted_source(host: &Host, wav: &Path) -> Option<String> {
    let (mut file, mut tail) = (host.open(wav, Access::Read).ok()?, Vec::new());
    let length = file.size().ok()??;
    file.seek(SeekFrom::Start(length.saturating_sub(512))).ok()?;
    file.read_to_end(&mut tail).ok()?;
    let text = tail.get(tail.windows(8).rposition(|name| name == b"INFOISRC")? + 12..)?;
    Some(String::from_utf8_lossy(text.split(|byte| *byte == 0).next()?).into())
}
