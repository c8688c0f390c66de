//! A line of a script as words, and the values that words stand for.

use std::path::{Path, PathBuf};

use lorraine_media::Rectangle;

use super::steps::Span;
use crate::host::Host;

/// What is wrong with a line.
pub type Parsed<T> = Result<T, String>;

/// Beyond any screen.
const FARTHEST: i32 = 100_000;
/// Each opening quote with its closing one. Word processors make the curly ones.
const QUOTES: [(char, char); 5] = [('"', '"'), ('\'', '\''), ('“', '”'), ('„', '“'), ('‘', '’')];

struct Word {
    /// Without its quotes, but with its backslashes.
    text: String,
    is_quoted: bool,
}

/// The words of a line that are yet to be read.
pub struct Words<'a> {
    words: std::collections::VecDeque<Word>,
    pub host: &'a Host,
    folder: &'a Path,
}

/// Says that a word is none of some choices, and which is nearest.
pub fn unknown<'a>(what: &str, word: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    let (lower, choices) = (word.to_lowercase(), Vec::from_iter(choices));
    let distance = |choice: &&&str| {
        let choice = choice.to_lowercase();
        let unlikeness = 1.0 - strsim::jaro_winkler(&lower, &choice);
        ((unlikeness + 1.0 - strsim::normalized_damerau_levenshtein(&lower, &choice)) * 1e3) as u32
    };
    match choices.iter().min_by_key(distance) {
        Some(nearest) => format!("`{word}` is not {what}; did you mean `{nearest}`?"),
        None => format!("`{word}` is not {what}"),
    }
}

impl<'a> Words<'a> {
    /// Where a path in the script leads. It may have been written on Windows.
    pub fn resolve(&self, path: &Path) -> PathBuf {
        match path.to_str() {
            Some(text) if text.contains('\\') && !self.host.exists(&self.folder.join(path)) => {
                self.folder.join(text.replace('\\', "/"))
            }
            _ => self.folder.join(path),
        }
    }

    /// Splits a line of a script that lies in `folder`.
    pub fn of(host: &'a Host, line: &str, folder: &'a Path) -> Parsed<Self> {
        let (mut signs, mut words) = (line.chars().peekable(), Vec::new());
        loop {
            while signs.next_if(|sign| sign.is_whitespace()).is_some() {}
            if matches!(signs.peek(), None | Some('#')) {
                return Ok(Self { words: words.into(), host, folder });
            }
            let mut word = Word { text: String::new(), is_quoted: false };
            while let Some(sign) = signs.next_if(|sign| !sign.is_whitespace()) {
                // Within a word, a single quote is an apostrophe.
                let opens = |quote: &&(char, char)| {
                    quote.0 == sign && (sign == '"' || word.text.is_empty())
                };
                let Some(&(_, closing)) = QUOTES.iter().find(opens) else {
                    word.text.push(sign);
                    continue;
                };
                word.is_quoted = true;
                loop {
                    match signs.next().ok_or(format!("the closing {closing} is missing"))? {
                        sign if sign == closing => break,
                        '\\' if signs.next_if_eq(&closing).is_some() => word.text.push(closing),
                        '\\' if signs.next_if_eq(&'\\').is_some() => word.text.push_str("\\\\"),
                        sign => word.text.push(sign),
                    }
                }
            }
            words.push(word);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// A word as it is.
    pub fn next(&mut self, what: &str) -> Parsed<String> {
        self.words.pop_front().map(|word| word.text).ok_or(format!("{what} is missing"))
    }

    pub fn rest(&mut self) -> impl Iterator<Item = String> {
        self.words.drain(..).map(|word| word.text)
    }

    /// Takes the next word if it is one of these, in any letter case.
    pub fn take_any(&mut self, keywords: &[&'static str]) -> Option<&'static str> {
        let word = self.words.front().filter(|word| !word.is_quoted)?;
        let keyword = keywords.iter().find(|keyword| keyword.eq_ignore_ascii_case(&word.text))?;
        self.words.pop_front();
        Some(keyword)
    }

    pub fn take(&mut self, keyword: &'static str) -> bool {
        self.take_any(&[keyword]).is_some()
    }

    /// Takes a word that must be one of these.
    pub fn choice(&mut self, what: &str, keywords: &[&'static str]) -> Parsed<&'static str> {
        let listed = || format!("one of: {}", keywords.join(", "));
        self.take_any(keywords).ok_or_else(|| match self.words.front() {
            Some(word) if word.is_quoted => {
                format!("before \"{}\" must come {}", word.text, listed())
            }
            Some(word) => unknown(what, &word.text, keywords.iter().copied()),
            None => format!("{what} is missing; give {}", listed()),
        })
    }

    /// The next of a step's options, unless the line has ended.
    pub fn option(&mut self, keywords: &[&'static str]) -> Parsed<Option<&'static str>> {
        (!self.is_empty()).then(|| self.choice("an option of this step", keywords)).transpose()
    }

    pub fn is_at_a_number(&self) -> bool {
        let is_numeric = |sign: char| sign.is_ascii_digit() || "-+.$".contains(sign);
        self.words.front().is_some_and(|word| !word.is_quoted && word.text.starts_with(is_numeric))
    }

    /// Whether a number follows that is more than a key's name.
    pub fn is_at_a_time(&self) -> bool {
        let is_key = |word: &Word| word.text.len() == 1 || word.text.starts_with("0x");
        self.is_at_a_number() && (self.words.len() > 1 || !self.words.iter().all(is_key))
    }

    pub fn number(&mut self, what: &str, range: std::ops::RangeInclusive<i32>) -> Parsed<i32> {
        let word = self.next(what)?;
        word.trim_end_matches(',').parse().ok().filter(|number| range.contains(number)).ok_or_else(
            || {
                format!(
                    "`{word}` is not {what}: a whole number from {} to {}",
                    range.start(),
                    range.end()
                )
            },
        )
    }

    /// Two numbers, no lower than `least`.
    pub fn pair(&mut self, [first, second]: [&str; 2], least: i32) -> Parsed<[i32; 2]> {
        Ok([self.number(first, least..=FARTHEST)?, self.number(second, least..=FARTHEST)?])
    }

    pub fn rectangle(&mut self) -> Parsed<Rectangle> {
        let [x, y] = self.pair(["the rectangle's x", "the rectangle's y"], 0)?;
        let [width, height] = self.pair(["the rectangle's width", "the rectangle's height"], 1)?;
        Ok([x, y, width, height].into())
    }

    /// A number with a unit, which may be a word of its own. Without one, the unit is empty.
    pub fn quantity(&mut self, what: &str, units: &[&'static str]) -> Parsed<(f64, &'static str)> {
        let word = self.next(what)?;
        let is_unit = |sign: char| sign.is_alphabetic() || sign == '%';
        let (number, unit) = word.split_at(word.find(is_unit).unwrap_or(word.len()));
        let number = number.parse().ok().filter(|number| (0.0..1e9).contains(number));
        let number = number.ok_or(format!("`{word}` is not {what}"))?;
        if !unit.is_empty() {
            self.words.push_front(Word { text: unit.into(), is_quoted: false });
            return Ok((number, self.choice("a unit", units)?));
        }
        Ok((number, self.take_any(units).unwrap_or("")))
    }

    pub fn span(&mut self) -> Parsed<Span> {
        let units =
            ["s", "frames", "frame", "ms", "min", "m", "sec", "seconds", "second", "minutes"];
        match self.quantity("a time, such as 2s or 10 frames", &units)? {
            (count, "frames" | "frame") if count.fract() == 0.0 => Ok(Span::Frames(count as u64)),
            (_, "frames" | "frame") => Err("frames come in whole numbers".into()),
            (count, "ms") => Ok(Span::Seconds(count / 1000.0)),
            (count, "min" | "m" | "minutes") => Ok(Span::Seconds(count * 60.0)),
            (count, "") => Err(match self.words.front() {
                Some(word) if word.text != "timeout" => unknown("a unit", &word.text, units),
                _ => format!("`{count}` needs a unit: write {count}s or {count} frames"),
            }),
            (count, _) => Ok(Span::Seconds(count)),
        }
    }

    /// A text in the Amiga's character set, with its escapes resolved.
    pub fn text(&mut self) -> Parsed<String> {
        let word = self.next("a text in quotes")?;
        let (mut signs, mut text) = (word.chars(), String::new());
        while let Some(sign) = signs.next() {
            text.push(match (sign, (sign == '\\').then(|| signs.next()).flatten()) {
                ('\u{100}'.., _) => {
                    return Err(format!("the Amiga has no `{sign}`: it knows Latin-1"));
                }
                (_, None | Some('\\')) => sign,
                (_, Some('n')) => '\n',
                (_, Some('r')) => '\r',
                (_, Some('t')) => '\t',
                (_, Some('b')) => '\x08',
                (_, Some('e')) => '\x1B',
                (_, Some('x')) => {
                    u8::from_str_radix(&String::from_iter(signs.by_ref().take(2)), 16)
                        .map_err(|_| "\\x needs two hex digits")?
                        .into()
                }
                (_, Some(other)) => {
                    return Err(format!(
                        "`\\{other}` is not an escape; a backslash is written \\\\"
                    ));
                }
            });
        }
        if text.is_empty() { Err("the text is empty".into()) } else { Ok(text) }
    }

    /// A text as the Amiga's bytes.
    pub fn bytes(&mut self) -> Parsed<Vec<u8>> {
        Ok(self.text()?.chars().map(|sign| sign as u8).collect())
    }

    /// A file of the host.
    pub fn path(&mut self) -> Parsed<PathBuf> {
        self.next("a file's name").map(|name| self.resolve(name.as_ref()))
    }

    /// Fails if anything is left.
    pub fn end(&mut self) -> Parsed<()> {
        self.words.front().map_or(Ok(()), |word| {
            Err(format!(
                "`{}` is one word too many; a text or a name with spaces needs quotes",
                word.text
            ))
        })
    }
}
