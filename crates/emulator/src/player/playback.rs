//! Playing a script. Every step is a loop over frames that ends at an emulated time, so a script
//! does the same on every host, and cannot hang.

use std::collections::VecDeque;
use std::path::PathBuf;

use lorraine_amigaos::Reader;
use lorraine_hardware::{Button, Key, Machine};
use lorraine_media::Rectangle;
use lorraine_media::png::Image;

use super::failure::{ACTUAL, Failure, FailureKind, Outcome};
use super::pointer::Mouse;
use crate::action::{Action, Switches};
use crate::compare::Rules;
use crate::error::Error;
use crate::host::Host;
use crate::outputs::{self, Author, OutputKind};
use crate::picture_file;
use crate::run::Run;
use crate::script::{Event, Label, Line, Pattern, Script, Span, Step, Stream, Target};
use crate::state::StateFile;

/// Long enough for the slowest ROM to boot and load a program.
const TIMEOUT: Span = Span::Seconds(60.0);
/// Frames from one look at the picture to the next.
pub(super) const LOOK: u64 = 5;
/// For how long a key or a button stays down, and then up. Programs poll once a frame or less.
const TAP: Span = Span::Frames(4);
/// The same for typed text, which goes through the system's queue.
const STROKE: Span = Span::Frames(2);
/// How long a program gets from the boot or the last use of a disk until it counts as started.
const START_SECONDS: f64 = 5.0;
/// How long a test runs on after its last step.
const LINGER: Span = Span::Seconds(2.0);
/// The history holds one frame in so many, and so many of them.
const HISTORY: (u64, usize) = (12, 12);
/// So many of the last steps are kept.
const PLAYED_STEPS: usize = 40;

/// Called after each frame; `false` ends the script.
pub type Observer<'a> = &'a mut dyn FnMut(&mut Run) -> Result<bool, Error>;

/// Plays steps on a run that [keeps a transcript](Run::keep_transcript).
pub struct Player<'a> {
    pub run: &'a mut Run,
    pub observer: Option<Observer<'a>>,
    /// Whether references that are missing or differ are written.
    pub updates: bool,
    /// The references that were written, each with what it was before, unless it is new.
    pub updated: Vec<(PathBuf, Option<Vec<u8>>)>,
    /// Whether one of those was waited for, so that the next run will take another course.
    pub has_waited_in_vain: bool,
    /// The last pictures with their times, if they are kept.
    pub history: Option<VecDeque<(f64, Image)>>,
    /// The last steps with the picture after each, if they are kept.
    pub played: Option<VecDeque<PlayedStep>>,
    pub(super) reader: Reader,
    pub(super) mouse: Mouse,
    /// The time-out of the current step.
    pub(super) timeout: Span,
    frames: u64,
    /// Whether the program is known to have run.
    has_started: bool,
    had_crashed: bool,
    /// How many of the checker's findings there were at the start.
    old_findings: usize,
}

/// A step that has been played.
pub struct PlayedStep {
    pub line: usize,
    pub text: String,
    /// The emulated time at its end, and the screen then as a PNG of half the size.
    pub seconds: f64,
    pub picture: Vec<u8>,
}

/// A moment to come.
#[derive(Clone, Copy)]
pub(super) struct Deadline(Span);

impl<'a> Player<'a> {
    pub fn new(run: &'a mut Run) -> Self {
        Self {
            had_crashed: run.crash().is_some(),
            old_findings: run.findings().len(),
            played: None,
            has_started: run.is_from_a_state(),
            run,
            observer: None,
            updates: false,
            updated: Vec::new(),
            has_waited_in_vain: false,
            history: None,
            reader: Reader::default(),
            mouse: Mouse::default(),
            timeout: TIMEOUT,
            frames: 0,
        }
    }

    pub fn play(&mut self, script: &Script) -> Outcome {
        if script.gives_input() {
            self.run.give_input(&[], true);
        }
        // For each `repeat` that is under way: where its steps begin, and how many rounds are left.
        let (mut usual, mut next, mut repeats) = (TIMEOUT, 0, Vec::new());
        while let Some(line) = script.lines.get(next) {
            next += 1;
            match (&line.step, repeats.last_mut()) {
                (Step::Repeat(count), _) => repeats.push((next, *count)),
                (Step::End, Some((start, left @ 2..))) => (next, *left) = (*start, *left - 1),
                (Step::End, _) => _ = repeats.pop(),
                (step, _) => {
                    if let Step::Timeout(span) = step {
                        usual = *span;
                    }
                    self.timeout = line.timeout.unwrap_or(usual);
                    self.play_line(line).map_err(|failure| self.describe(failure, line))?;
                }
            }
        }
        Ok(())
    }

    fn play_line(&mut self, line: &Line) -> Outcome {
        if let Some(journal) = self.run.journal() {
            journal.author = Author::Script;
            if line.step.uses_the_pointer() {
                journal.copy_step(&line.text)?;
            }
        }
        let outcome = self.step(&line.step);
        self.run.journal().into_iter().for_each(|journal| journal.author = Author::User);
        self.has_started |= line.step.sees_the_program();
        if let Some(played) = &mut self.played {
            let mut picture = Vec::new();
            // Writing to memory cannot fail.
            let _ = self.run.screenshot().halved().write(&mut picture);
            let (text, seconds) = (line.text.clone(), self.run.seconds());
            played.drain(..played.len().saturating_sub(PLAYED_STEPS - 1));
            played.push_back(PlayedStep { line: line.number, text, seconds, picture });
        }
        outcome
    }

    /// After a test's last step: a crash that follows at once is that step's doing.
    pub fn linger(&mut self, script: &Script) -> Outcome {
        let Some(line) = script.lines.last() else { return Ok(()) };
        let end = self.deadline(LINGER);
        self.run.give_input(&[], false);
        while !(self.is_past(end) || self.run.is_over() || self.run.has_ended()) {
            self.tick().map_err(|failure| self.describe(failure, line))?;
        }
        Ok(())
    }

    /// Anything is absent before the program has run. Unless an earlier step has seen it, it gets
    /// time to load, and to show what it has.
    pub(super) fn let_the_program_start(&mut self) -> Outcome {
        let end = self.deadline(TIMEOUT);
        let mut quiet = Deadline(Span::Seconds(self.run.boot_seconds() + START_SECONDS));
        while !(self.has_started
            || self.run.has_ended()
            || self.run.wants_input()
            || self.is_past(end))
        {
            if self.machine().is_using_a_disk() {
                quiet = self.deadline(Span::Seconds(START_SECONDS));
            }
            self.has_started = self.is_past(quiet);
            self.wait(Span::Frames(u64::from(!self.has_started)))?;
        }
        Ok(())
    }

    fn describe(&mut self, mut failure: Box<Failure>, line: &Line) -> Box<Failure> {
        failure.script = line.file.to_path_buf();
        (failure.line, failure.step) = (line.number, line.text.clone());
        failure.moment = Some((self.run.seconds(), self.run.description()));
        if matches!(failure.kind, FailureKind::Unmet | FailureKind::Crash) {
            if let Some(code) = self.run.exit_code() {
                failure.cause += &format!("\nthe program has ended with the return code {code}");
            }
            failure.quotes.push(("the program's output ends with", self.tail(Stream::Output)));
            failure.quotes.push(("the screen reads", self.reader.read(self.run.machine())));
            if failure.is_a_time_out && !self.run.has_ended() {
                failure.quotes.push(("the tasks are", self.run.whereabouts()));
            }
            failure.pictures.insert(0, (ACTUAL, self.screenshot()));
            failure.state = self.run.save_state().ok();
        }
        failure
    }

    fn step(&mut self, step: &Step) -> Outcome {
        match step {
            Step::Timeout(_) | Step::Repeat(_) | Step::End => Ok(()),
            Step::Wait(span) => self.wait(*span),
            Step::Input(input) => self.give_input(input),
            Step::SaveState(path) => {
                OutputKind::State.check(self.host(), path)?;
                let state = self.run.save_state()?;
                Ok(outputs::write_state(self.host(), path, &state)?)
            }
            Step::LoadState(path) => {
                if self.run.is_recording_a_script() {
                    return Err(Error::usage("a recording cannot repeat that", "").into());
                }
                self.run.load_state(&StateFile::read(self.host(), path)?)?;
                (self.has_started, self.had_crashed) = (true, false);
                Ok(())
            }
            Step::WaitFor(event) => self.wait_for(event),
            Step::Expect(expectation) => self.expect(expectation),
            Step::Move(place) => self.go_to(place),
            Step::Click(button, count, place) => {
                place.as_ref().map_or(Ok(()), |place| self.go_to(place))?;
                (0..2 * count).try_for_each(|change| self.set_button(*button, change % 2 == 0))
            }
            Step::Drag(from, to) => {
                // Many programs stop drawing during a drag, so its end is found first.
                let to = self.locate(to)?;
                self.go_to(from)?;
                self.set_button(Button::Left, true)?;
                self.move_pointer(to)?;
                self.wait(TAP)?;
                self.set_button(Button::Left, false)
            }
            Step::Menu(names) => self.pick_from_menu(names),
            Step::Keys(chords, span) => {
                let usual = if chords.len() > 1 { STROKE } else { TAP };
                chords.iter().try_for_each(|chord| self.press(chord, span.unwrap_or(usual), usual))
            }
            Step::Joystick(port, switches, span) => {
                self.act(&Action::Joystick(*port, *switches))?;
                self.wait(span.unwrap_or(TAP))?;
                self.act(&Action::Joystick(*port, Switches::empty()))?;
                if span.is_none() { self.wait(TAP) } else { Ok(()) }
            }
            Step::Act(actions) => actions.iter().try_for_each(|action| self.act(action)),
            Step::Screenshot(path) => {
                OutputKind::Picture.check(self.host(), path)?;
                Ok(picture_file::save(self.host(), &self.screenshot(), path)?)
            }
        }
    }

    pub(super) fn host(&self) -> &Host {
        self.run.host()
    }

    pub(super) fn machine(&self) -> &Machine {
        self.run.machine()
    }

    pub(super) fn act(&mut self, action: &Action) -> Outcome {
        if let Action::Button(button, is_down) = *action {
            self.mouse.held[button as usize] = is_down;
        }
        Ok(self.run.act(action)?)
    }

    /// Runs one frame.
    fn tick(&mut self) -> Outcome {
        if self.run.is_over() {
            return Err(Failure::time_out(
                "the run reached its time limit (--seconds or --frames)",
            ));
        } else if self.run.wants_input() {
            return Err(Failure::unmet("the program waits for its standard input; give `input`"));
        }
        self.advance()?;
        if let new @ [_, ..] = &self.run.findings()[self.old_findings..] {
            let findings = Vec::from_iter(new.iter().map(ToString::to_string));
            return Err(Failure::unmet(findings.join("\n")));
        }
        let Some(report) = self.run.crash().filter(|_| !self.had_crashed).cloned() else {
            return Ok(());
        };
        while !(self.run.is_over() || report.is_shown_by(self.run.seconds())) {
            self.advance()?;
        }
        Err(Failure::of(FailureKind::Crash, report))
    }

    fn advance(&mut self) -> Outcome {
        self.run.advance()?;
        self.frames += 1;
        let run = &mut *self.run;
        if self.frames.is_multiple_of(LOOK) {
            self.reader.learn_fonts(run.machine());
        }
        if let Some(history) =
            self.history.as_mut().filter(|_| self.frames.is_multiple_of(HISTORY.0))
        {
            let oldest = (history.len() == HISTORY.1).then(|| history.pop_front()).flatten();
            let (_, mut image) = oldest.unwrap_or_default();
            image.copy(run.frame().rows());
            history.push_back((run.seconds(), image));
        }
        match self.observer.as_mut().map_or(Ok(true), |observe| observe(run))? {
            true => Ok(()),
            false => Err(Failure::of(FailureKind::Interrupted, "interrupted")),
        }
    }

    pub(super) fn deadline(&self, span: Span) -> Deadline {
        Deadline(match span {
            Span::Seconds(seconds) => Span::Seconds(self.run.seconds() + seconds),
            Span::Frames(frames) => Span::Frames(self.frames + frames),
        })
    }

    pub(super) fn is_past(&self, deadline: Deadline) -> bool {
        match deadline.0 {
            Span::Seconds(seconds) => self.run.seconds() >= seconds,
            Span::Frames(frames) => self.frames >= frames,
        }
    }

    pub(super) fn wait(&mut self, span: Span) -> Outcome {
        let end = self.deadline(span);
        // Time stands still while the program waits for its input.
        while !self.is_past(end) && !self.run.wants_input() {
            self.tick()?;
        }
        Ok(())
    }

    /// Looks now, and then once in so many frames, until it finds something or the time is out.
    pub(super) fn watch<T>(
        &mut self,
        frames: u64,
        mut look: impl FnMut(&mut Self) -> Outcome<Option<T>>,
    ) -> Outcome<Option<T>> {
        let end = self.deadline(self.timeout);
        loop {
            let found = look(self)?;
            if found.is_some() || self.is_past(end) {
                return Ok(found);
            } else if self.run.wants_input() {
                return self.tick().map(|()| None);
            }
            for _ in 0..frames {
                if !self.is_past(end) && !self.run.wants_input() {
                    self.tick()?;
                }
            }
        }
    }

    pub(super) fn timed_out(&self, what: impl std::fmt::Display) -> Box<Failure> {
        Failure::time_out(format_args!("timed out after {}: {what}", self.timeout))
    }

    fn wait_for(&mut self, event: &Event) -> Outcome {
        match event {
            Event::Text(label) => self.wait_for_text(label).map(drop),
            Event::NoText(label) => {
                self.let_the_program_start()?;
                let label = &Label { is_part: true, ..label.clone() };
                let gone = self.watch(LOOK, |it| Ok(it.find(label).is_empty().then_some(())))?;
                gone.ok_or_else(|| {
                    self.timed_out(format_args!("{:?} is still on the screen", label.text))
                })
            }
            Event::Still(span, rules) => self.wait_until_still(*span, rules),
            Event::Screen(path, rules) => self.wait_for_screen(path, rules),
            Event::Checksum(sum, rules) => self.wait_for_checksum(*sum, rules),
            Event::Memory(address, bytes) => self.wait_for_memory(address, bytes),
            Event::Sent(stream, wanted) => {
                let mark = self.spool(*stream).mark();
                let end = self.wait_for_sent(*stream, wanted, mark)?;
                self.spool(*stream).set_mark(end);
                Ok(())
            }
            Event::Exit(expected) => {
                let code = self.watch(1, |player| Ok(player.run.exit_code()))?;
                match (code, *expected) {
                    (None, _) if self.run.program_start().is_none() => Err(self.timed_out(
                        "a disk that boots has no end; name its program with --program",
                    )),
                    (None, _) => Err(self.timed_out("the program has not ended")),
                    (Some(code), Some(expected)) if code != expected => {
                        Err(Failure::unmet(format_args!("the return code is not {expected}")))
                    }
                    _ => Ok(()),
                }
            }
            Event::Sound => {
                let heard = self.watch(1, |player| {
                    let mut steps = player.machine().sound().windows(2);
                    Ok(steps
                        .any(|pair| (pair[0].left, pair[0].right) != (pair[1].left, pair[1].right))
                        .then_some(()))
                })?;
                heard.ok_or_else(|| self.timed_out("the Amiga stayed silent"))
            }
        }
    }

    pub(super) fn find(&mut self, label: &Label) -> Vec<Rectangle> {
        let mut places = match &label.pattern {
            Some(Pattern(pattern)) => {
                let texts = self.reader.texts(self.run.machine()).iter();
                texts.filter(|it| pattern.is_match(&it.text)).map(|it| it.place).collect()
            }
            None => self.reader.find(self.run.machine(), &label.text, label.is_part),
        };
        places.retain(|place| label.within.is_none_or(|area| area.contains(place.centre())));
        places
    }

    fn wait_for_text(&mut self, label: &Label) -> Outcome<Rectangle> {
        let place = self.watch(LOOK, |player| Ok(player.find(label).first().copied()))?;
        place.ok_or_else(|| {
            let area = label.within.map_or("on the screen".into(), |area| format!("in {area}"));
            let hint = if self.reader.knows_a_font() {
                ""
            } else {
                "\nthe Amiga has no system font to read it by; use `wait screen`"
            };
            self.timed_out(format_args!("{:?} is not {area}{hint}", label.text))
        })
    }

    /// A blank screen is a program that is loading, unless it lasts until the time-out.
    fn wait_until_still(&mut self, span: Span, rules: &Rules) -> Outcome {
        let (mut still, mut end) = (self.screenshot(), self.deadline(span));
        let is_blank = |image: &Image| image.pixels[1..] == image.pixels[..image.pixels.len() - 1];
        let (mut was_blank, mut before) = (is_blank(&still), None);
        let limit = self.deadline(self.timeout);
        while !self.is_past(end) || was_blank && !self.is_past(limit) {
            self.tick().and_then(|()| self.wait(Span::Frames(LOOK - 1)))?;
            if self.shows(&still, rules) || self.check_rules(rules).is_err() {
                continue;
            }
            if self.is_past(limit) {
                before = Some(still);
                break;
            }
            (still, end) = (self.screenshot(), self.deadline(span));
            was_blank = is_blank(&still);
        }
        self.check_rules(rules)?;
        before.map_or(Ok(()), |before| {
            let mut failure = self.mismatch(before, rules);
            let what = format_args!("the picture keeps changing; last, {}", failure.cause);
            failure.cause = self.timed_out(what).cause;
            Err(failure)
        })
    }

    fn locate(&mut self, place: &Target) -> Outcome<[i32; 2]> {
        match place {
            Target::At(point) => Ok(*point),
            Target::Label(label) => Ok(self.wait_for_text(label)?.centre()),
            Target::Gadget(name) => self.wait_for_gadget(name),
        }
    }

    fn go_to(&mut self, place: &Target) -> Outcome {
        let Target::Label(label) = place else {
            return self.locate(place).and_then(|point| self.move_pointer(point));
        };
        self.uncover(label)?;
        let text = self.wait_for_text(label)?;
        self.move_pointer(text.centre())?;
        self.mouse.rests_on = Some((label.text.clone(), text));
        Ok(())
    }

    /// Moves the pointer off a text that it was put on, if that has not been readable for a second.
    fn uncover(&mut self, label: &Label) -> Outcome {
        let rests_on = self.mouse.rests_on.take().filter(|(text, _)| *text == label.text);
        let Some((_, text)) = rests_on else { return Ok(()) };
        let timeout = std::mem::replace(&mut self.timeout, Span::Seconds(1.0));
        let found = self.watch(LOOK, |player| Ok(player.find(label).first().copied()));
        self.timeout = timeout;
        if found?.is_none() {
            self.steer([None, Some(text.y + text.height + 2)])?;
        }
        Ok(())
    }

    pub(super) fn set_button(&mut self, button: Button, is_down: bool) -> Outcome {
        self.act(&Action::Button(button, is_down))?;
        self.wait(TAP)
    }

    /// Each key gets a frame to itself, for programs that poll the keyboard.
    fn press(&mut self, chord: &[Key], down: Span, up: Span) -> Outcome {
        for (index, key) in chord.iter().enumerate() {
            self.act(&Action::Key(*key, true))?;
            self.wait(if index + 1 == chord.len() { down } else { Span::Frames(1) })?;
        }
        for (index, key) in chord.iter().enumerate().rev() {
            self.act(&Action::Key(*key, false))?;
            self.wait(if index == 0 { up } else { Span::Frames(1) })?;
        }
        Ok(())
    }
}
