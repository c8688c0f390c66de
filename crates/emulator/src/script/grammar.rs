//! The grammar of each step.

use std::path::{Path, PathBuf};

use lorraine_hardware::{Button, Key, Port};
use regex_lite::Regex;

use super::steps::*;
use super::words::{Parsed, Words, unknown};
use crate::action::{Action, Switches};
use crate::compare::Rules;
use crate::options::Options;

#[rustfmt::skip]
const STEPS: [&str; 25] = [
    "run", "wait", "expect", "click", "double-click", "right-click", "move", "drag", "menu", "type",
    "key", "joy", "mouse", "insert", "eject", "swap", "reset", "screenshot", "timeout", "input",
    "save", "load", "repeat", "end", "include",
];

/// How long `expect` gives a program to draw, send or write something.
const GRACE: Span = Span::Seconds(2.0);

pub fn no_file(path: &Path) -> String {
    format!("there is no file {}; paths start from the script's folder", path.display())
}

/// A whole number, in decimal or after `0x` or `$` in hex.
fn integer(word: &str) -> Option<i64> {
    match word.strip_prefix("0x").or(word.strip_prefix('$')) {
        Some(digits) => i64::from_str_radix(digits, 16).ok(),
        None => word.parse().ok(),
    }
}

pub fn run(words: &mut Words) -> Parsed<Options> {
    let options = Options::parse(words.rest()).map_err(|error| error.to_string())?;
    if options.script.is_some() {
        return Err("a script cannot play another".into());
    }
    Ok(options.map_paths(|path| words.resolve(path)))
}

/// Any step but `run`, with its own time-out if it has one.
pub fn step(words: &mut Words) -> Parsed<(Step, Option<Span>)> {
    let mut grammar = Grammar { words, timeout: None };
    let step = grammar.step()?;
    grammar.words.end()?;
    Ok((step, grammar.timeout))
}

struct Grammar<'a, 'b> {
    words: &'a mut Words<'b>,
    timeout: Option<Span>,
}

impl Grammar<'_, '_> {
    fn step(&mut self) -> Parsed<Step> {
        let act = |action| Step::Act(vec![action]);
        Ok(match self.words.choice("a step", &STEPS)? {
            "wait" if self.words.is_at_a_number() => Step::Wait(self.words.span()?),
            "wait" => Step::WaitFor(self.event()?),
            "expect" => self.expectation()?,
            "click" => self.click(Button::Left, 1)?,
            "double-click" => self.click(Button::Left, 2)?,
            "right-click" => self.click(Button::Right, 1)?,
            "move" => Step::Move(self.last_place()?),
            "drag" => {
                let from = self.place()?;
                self.words.take("to");
                Step::Drag(from, self.last_place()?)
            }
            "menu" => self.menu()?,
            "type" => {
                let strokes = |sign| Key::strokes_for(sign).ok_or(format!("no key types {sign:?}"));
                let strokes: Parsed<Vec<_>> = self.words.text()?.chars().map(strokes).collect();
                Step::Keys(strokes?.concat(), None)
            }
            "key" => self.key()?,
            "joy" => self.joystick()?,
            "mouse" => act(self.mouse()?),
            "insert" => match (self.drive()?, self.words.path()?) {
                (drive, path) if self.words.host.exists(&path) => act(Action::Insert(drive, path)),
                (_, path) => return self.words.end().and(Err(no_file(&path))),
            },
            "eject" => act(Action::Eject(self.drive()?)),
            "swap" => act(Action::Swap),
            "reset" => act(Action::Reset),
            "screenshot" => Step::Screenshot(self.words.path()?),
            "input" => Step::Input(self.input()?),
            "save" => Step::SaveState(self.state_file()?),
            "load" => Step::LoadState(self.state_file()?),
            "repeat" => {
                let count = self.words.number("a count", 1..=1_000_000)?;
                self.words.take("times");
                Step::Repeat(count.unsigned_abs())
            }
            "end" => Step::End,
            _ => Step::Timeout(self.words.span()?),
        })
    }

    fn input(&mut self) -> Parsed<Input> {
        Ok(match self.words.take_any(&["file", "end", "open"]) {
            Some("file") => Input::File(self.words.path()?),
            Some("end") => Input::End,
            Some(_) => Input::Bytes(Vec::new()),
            None => Input::Bytes(self.words.bytes()?),
        })
    }

    fn state_file(&mut self) -> Parsed<PathBuf> {
        self.words.choice("something to save or load", &["state"]).and_then(|_| self.words.path())
    }

    fn pattern(&mut self) -> Parsed<Pattern> {
        let text = self.words.next("a pattern in quotes")?;
        Regex::new(&text)
            .map(Pattern)
            .map_err(|error| format!("`{text}` is not a pattern: {error}"))
    }

    fn wanted(&mut self) -> Parsed<Wanted> {
        match self.words.take("matching") {
            true => self.pattern().map(Wanted::Match),
            false => self.words.bytes().map(Wanted::Bytes),
        }
    }

    fn memory(&mut self) -> Parsed<Event> {
        let word = self.words.next("a symbol or an address")?;
        let address = match (word.split_once('+'), integer(&word)) {
            (_, Some(address)) => Some((None, address)),
            (Some((symbol, offset)), _) => integer(offset).map(|offset| (Some(symbol), offset)),
            (None, _) => Some((Some(&*word), 0)),
        };
        let address = address.and_then(|(symbol, offset)| {
            Some(Address { symbol: symbol.map(Into::into), offset: offset.try_into().ok()? })
        });
        let address =
            address.ok_or(format!("`{word}` is not an address, a symbol or SYMBOL+OFFSET"))?;
        let (size, width) = match self.words.choice("a size", &["byte", "word", "long", "text"])? {
            "text" => return Ok(Event::Memory(address, self.words.bytes()?)),
            size @ "byte" => (size, 1),
            size @ "word" => (size, 2),
            size => (size, 4),
        };
        let mut bytes = Vec::new();
        while bytes.is_empty() || self.words.is_at_a_number() {
            let word = self.words.next("a value")?;
            let fits = |value: &i64| (-1 << (8 * width - 1)..1 << (8 * width)).contains(value);
            let value = integer(&word).filter(fits).ok_or(format!("`{word}` is not a {size}"))?;
            bytes.extend(&value.to_be_bytes()[8 - width..]);
        }
        Ok(Event::Memory(address, bytes))
    }

    /// Takes a `timeout`, which must be all that is left.
    fn last<T>(&mut self, value: T) -> Parsed<T> {
        if self.words.option(&["timeout"])?.is_some() {
            self.timeout = Some(self.words.span()?);
        }
        Ok(value)
    }

    fn event(&mut self) -> Parsed<Event> {
        let kinds = [
            "text", "no", "still", "screen", "checksum", "serial", "output", "exit", "memory",
            "sound",
        ];
        let event = match self.words.choice("something to wait for", &kinds)? {
            "text" => Event::Text(self.label()?),
            "no" => self
                .words
                .choice("something that can go", &["text"])
                .and_then(|_| self.label())
                .map(Event::NoText)?,
            "still" => {
                let span = self.optional_span()?.unwrap_or(Span::Seconds(1.0));
                Event::Still(span, self.rules(&["ignore", "only", "tolerance", "timeout"])?)
            }
            "screen" => Event::Screen(
                self.words.path()?,
                self.rules(&["ignore", "only", "tolerance", "timeout"])?,
            ),
            "checksum" => {
                let word = self.words.next("a checksum")?;
                let sum = u32::from_str_radix(&word, 16)
                    .map_err(|_| format!("`{word}` is not up to 8 hex digits"))?;
                Event::Checksum(sum, self.rules(&["ignore", "only", "timeout"])?)
            }
            "serial" => Event::Sent(Stream::Serial, self.wanted()?),
            "output" => Event::Sent(Stream::Output, self.wanted()?),
            "exit" => self.exit()?,
            "memory" => self.memory()?,
            _ => Event::Sound,
        };
        self.last(event)
    }

    fn exit(&mut self) -> Parsed<Event> {
        let code = self
            .words
            .is_at_a_number()
            .then(|| self.words.number("a return code", i32::MIN..=i32::MAX));
        code.transpose().map(Event::Exit)
    }

    fn expectation(&mut self) -> Parsed<Step> {
        let kinds = ["screen", "text", "no", "serial", "output", "exit", "file", "memory", "audio"];
        self.timeout = Some(GRACE);
        let step = match self.words.choice("something to expect", &kinds)? {
            "screen" => {
                let (path, options) = (self.words.path()?, ["ignore", "only", "tolerance"]);
                Step::Expect(Expectation::Screen(path, self.rules(&options)?))
            }
            "text" => Step::WaitFor(Event::Text(self.label()?)),
            "no" => match self.words.choice("something that can be absent", &["text", "file"])? {
                "text" => Step::WaitFor(Event::NoText(self.label()?)),
                _ => Step::Expect(Expectation::NoFile(self.words.text()?)),
            },
            "serial" => Step::Expect(self.sent(Stream::Serial)?),
            "output" => Step::Expect(self.sent(Stream::Output)?),
            "exit" => Step::WaitFor(self.exit()?),
            "file" => Step::Expect(self.file()?),
            "memory" => Step::WaitFor(self.memory()?),
            _ => Step::Expect(self.audio()?),
        };
        self.last(step)
    }

    fn file(&mut self) -> Parsed<Expectation> {
        let (path, mut content) = (self.words.text()?, Content::default());
        while let Some(option) = self.words.option(&["size", "contains", "equals", "timeout"])? {
            match option {
                "size" => content.size = Some(self.words.number("a size", 0..=i32::MAX)? as usize),
                "contains" => content.parts.push(self.words.bytes()?),
                "equals" => content.reference = Some(self.words.path()?),
                _ => self.timeout = Some(self.words.span()?),
            }
        }
        Ok(Expectation::File(path, content))
    }

    fn sent(&mut self, stream: Stream) -> Parsed<Expectation> {
        Ok(match self.words.take("equals") {
            true => Expectation::AllSent(stream, self.words.path()?),
            false => Expectation::Sent(stream, self.wanted()?),
        })
    }

    fn audio(&mut self) -> Parsed<Expectation> {
        let (reference, mut next, mut levels) = (self.words.path()?, None, 0);
        while let Some(option) = self.words.option(&["for", "tolerance"])? {
            match option {
                "for" => next = Some(self.words.span()?),
                _ => levels = self.words.quantity("a tolerance", &["levels", "level"])?.0 as u32,
            }
        }
        Ok(Expectation::Audio { reference, next, levels })
    }

    fn rules(&mut self, options: &[&'static str]) -> Parsed<Rules> {
        let mut rules = Rules::default();
        while let Some(option) = self.words.option(options)? {
            match option {
                "ignore" if self.words.is_at_a_number() => loop {
                    rules.ignored.push(self.words.rectangle()?);
                    if !self.words.is_at_a_number() {
                        break;
                    }
                },
                "ignore" => {
                    self.words.choice("a rectangle or the pointer", &["pointer"])?;
                    rules.ignores_pointer = true;
                }
                "only" => rules.only = Some(self.words.rectangle()?),
                "timeout" => self.timeout = Some(self.words.span()?),
                _ => match self
                    .words
                    .quantity("a tolerance", &["pixels", "pixel", "levels", "level", "%"])?
                {
                    (levels, "levels" | "level") => rules.levels = levels as u32,
                    (percent, "%") => rules.percent = percent,
                    (pixels, _) if pixels.fract() == 0.0 => rules.pixels = pixels as usize,
                    (share, _) => return Err(format!("`{share}` needs a unit: write {share}%")),
                },
            }
        }
        Ok(rules)
    }

    fn label(&mut self) -> Parsed<Label> {
        let pattern = self.words.take("matching").then(|| self.pattern()).transpose()?;
        let text = pattern.as_ref().map_or_else(|| self.words.text(), |it| Ok(it.0.to_string()))?;
        if text.trim().is_empty() || text.contains(char::is_control) {
            return Err("a text on the screen is visible signs within one line".into());
        }
        let is_part = self.words.take("partly");
        let within = self.words.take("in").then(|| self.words.rectangle()).transpose()?;
        Ok(Label { text, pattern, is_part, within })
    }

    fn place(&mut self) -> Parsed<Target> {
        if self.words.is_at_a_number() {
            return self
                .words
                .pair(["the x of the place", "the y of the place"], 0)
                .map(Target::At);
        }
        match self.words.choice("a place, X Y or text \"…\"", &["text", "gadget"])? {
            "text" => self.label().map(Target::Label),
            _ => self.words.text().map(Target::Gadget),
        }
    }

    fn last_place(&mut self) -> Parsed<Target> {
        self.place().and_then(|place| self.last(place))
    }

    fn click(&mut self, button: Button, count: u8) -> Parsed<Step> {
        let place = (!self.words.is_empty()).then(|| self.last_place()).transpose()?;
        Ok(Step::Click(button, count, place))
    }

    fn menu(&mut self) -> Parsed<Step> {
        let mut names = Vec::new();
        while !self.words.is_empty() {
            match self.words.take("timeout") {
                true => self.timeout = Some(self.words.span()?),
                false => names.push(self.words.text()?),
            }
        }
        match names.len() {
            2 | 3 => Ok(Step::Menu(names)),
            _ => Err("`menu` takes a title, an item and perhaps a subitem, each in quotes".into()),
        }
    }

    fn optional_span(&mut self) -> Parsed<Option<Span>> {
        self.words.is_at_a_number().then(|| self.words.span()).transpose()
    }

    fn chord(&mut self) -> Parsed<Vec<Key>> {
        let word = self.words.next("a key")?;
        let keys = |name: &str| {
            let sign = name.parse().ok().or(name.eq_ignore_ascii_case("plus").then_some('+'));
            let keys = Key::named(name).map(|key| vec![key]).or_else(|| Key::chord_for(sign?));
            keys.ok_or_else(|| unknown("a key", name, Key::all().map(|(_, name)| name)))
        };
        let word = word.strip_suffix('+').map_or(word.clone(), |rest| format!("{rest}plus"));
        Ok(word.split('+').map(keys).collect::<Parsed<Vec<_>>>()?.concat())
    }

    /// `up` and `down` are the cursor keys too, unless another key follows.
    fn key(&mut self) -> Parsed<Step> {
        let Some(way) = self.words.take_any(&["down", "up"]) else {
            return Ok(Step::Keys(vec![self.chord()?], self.optional_span()?));
        };
        if self.words.is_empty() || self.words.is_at_a_time() {
            return Ok(Step::Keys(vec![Vec::from_iter(Key::named(way))], self.optional_span()?));
        }
        Ok(Step::Act(
            self.chord()?.into_iter().map(|key| Action::Key(key, way == "down")).collect(),
        ))
    }

    fn joystick(&mut self) -> Parsed<Step> {
        let port = [Port::One, Port::Two][self.words.number("the port", 1..=2)? as usize - 1];
        let kind = self.words.take_any(&["hold", "release"]);
        let mut switches = Switches::empty();
        if kind != Some("release") {
            for name in self.words.next("a direction or `fire`")?.split('+') {
                let names = [
                    "up", "down", "left", "right", "fire", "fire2", "yellow", "green", "forward",
                    "reverse", "play", "hold", "release",
                ];
                let switch = Switches::from_name(&name.to_uppercase());
                switches |= switch.ok_or_else(|| unknown("a joystick's switch", name, names))?;
            }
        }
        Ok(match kind {
            Some(_) => Step::Act(vec![Action::Joystick(port, switches)]),
            None => Step::Joystick(port, switches, self.optional_span()?),
        })
    }

    fn mouse(&mut self) -> Parsed<Action> {
        let way = self.words.choice("something that a mouse does", &["by", "down", "up"])?;
        if way == "by" {
            return self
                .words
                .pair(["the count to the right", "the count down"], -100_000)
                .map(Action::Roll);
        }
        let button = match self.words.option(&["left", "right", "middle"])? {
            Some("right") => Button::Right,
            Some("middle") => Button::Middle,
            _ => Button::Left,
        };
        Ok(Action::Button(button, way == "down"))
    }

    fn drive(&mut self) -> Parsed<usize> {
        let drives = ["df0", "df1", "df2", "df3", "df0:", "df1:", "df2:", "df3:"];
        Ok(usize::from(self.words.choice("a drive", &drives)?.as_bytes()[2] - b'0'))
    }
}
