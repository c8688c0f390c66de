//! How each type of value is spelt, and how an option holds its values.

use std::ffi::{OsStr, OsString};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use lorraine_amigaos::Start;
use lorraine_amigaos::built_in_rom::Look;
use lorraine_hardware::{Chipset, FpuModel, Processor, Stepping, Video};

use super::model::*;

/// One of the words that an option takes, and what it means if that needs saying.
pub type Choice = (&'static str, &'static str);

/// How many values an option takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    Flag,
    /// A later one replaces an earlier.
    One,
    /// It can be repeated. Commas may separate the values as well, if they are choices.
    Many,
}

/// The value, or else a sentence that says what would do.
type Parsed<T> = Result<T, String>;

pub trait Value: Sized {
    /// All the words that it takes, unless there is no end to them.
    const CHOICES: &[Choice] = &[];

    fn parse(word: &OsStr) -> Parsed<Self>;

    fn spell(&self) -> OsString;

    /// The path of the host in it, if it has one.
    fn path(&mut self) -> Option<&mut PathBuf> {
        None
    }
}

/// Implements [`Value`] for types whose values have names.
macro_rules! choices {
    ($($type:ty { $($word:literal => $value:expr $(, $help:literal)?;)* })*) => {$(
        impl Value for $type {
            const CHOICES: &[Choice] = &[$(($word, concat!($($help)?))),*];

            fn parse(word: &OsStr) -> Parsed<Self> {
                let found = [$(($word, $value)),*].into_iter().find(|it| word.eq_ignore_ascii_case(it.0));
                found.map(|it| it.1).ok_or_else(|| format!("Give one of {}.", [$($word),*].join(", ")))
            }

            fn spell(&self) -> OsString {
                [$(($word, $value)),*].iter().find(|it| it.1 == *self).map_or("", |it| it.0).into()
            }
        }
    )*};
}

choices! {
    Model { "a500" => Model::A500; "a500plus" => Model::A500Plus; "a600" => Model::A600; "a1200" => Model::A1200; }
    Processor {
        "68000" => Processor::M68000; "68010" => Processor::M68010;
        "68ec020" => Processor::M68ec020; "68020" => Processor::M68020;
        "68030" => Processor::M68030; "68040" => Processor::M68040;
    }
    FpuModel { "68882" => FpuModel::M68882; "68881" => FpuModel::M68881; }
    Chipset { "ocs" => Chipset::Ocs; "ecs" => Chipset::Ecs; "aga" => Chipset::Aga; }
    Video { "pal" => Video::Pal; "ntsc" => Video::Ntsc; }
    Stepping { "fast" => Stepping::Fast; "reference" => Stepping::Reference; }
    Look { "1.3" => Look::Kickstart1_3; "3.1" => Look::Kickstart3_1; }
    DriveNumber { "df0" => DriveNumber(0); "df1" => DriveNumber(1); "df2" => DriveNumber(2); "df3" => DriveNumber(3); }
    DriveCount { "1" => DriveCount(1); "2" => DriveCount(2); "3" => DriveCount(3); "4" => DriveCount(4); }
    Start { "shell" => Start::Shell; "workbench" => Start::Workbench; }
    Console { "host" => Console::Host; "window" => Console::Window; }
    TraceKind {
        "instructions" => TraceKind::Instructions, "Every instruction";
        "registers" => TraceKind::Registers, "Writes to the chips' registers by the CPU and the Copper";
        "blits" => TraceKind::Blits, "The start and the end of each blit";
        "interrupts" => TraceKind::Interrupts, "Interrupts that the CPU takes";
        "opens" => TraceKind::Opens, "Libraries, devices and files that are opened, and which of them fail";
        "calls" => TraceKind::Calls, "The program's calls of libraries";
    }
}

/// Implements [`Value`] for types that are read from text, given what would do, and both ways.
macro_rules! texts {
    ($($type:ty: $remedy:literal, $parse:expr, $spell:expr;)*) => {$(
        impl Value for $type {
            fn parse(word: &OsStr) -> Parsed<Self> {
                let parse: fn(&str) -> Option<Self> = $parse;
                word.to_str().and_then(parse).ok_or_else(|| $remedy.into())
            }

            fn spell(&self) -> OsString {
                let spell: fn(&Self) -> String = $spell;
                spell(self).into()
            }
        }
    )*};
}

texts! {
    String: "Give text in UTF-8.", |word| Some(word.into()), String::clone;
    u16: "Give a number from 0 to 65535.", |word| word.parse().ok(), u16::to_string;
    u64: "Give a whole number, such as 50.", |word| word.parse().ok(), u64::to_string;
    Seconds: "Give a number of seconds, such as 30 or 0.5.", seconds, |it| it.0.to_string();
    Kilohertz: "Give a number, such as 28 or 50.", kilohertz, |it| (f64::from(it.0) / 1000.0).to_string();
    Bytes: "Give a size such as 0, 512K or 2M.", bytes, spell_bytes;
    RangeInclusive<u64>: "Give frames such as 100-120, 100- or 100.", frames, |it| format!("{}-{}", it.start(), it.end());
}

fn seconds(word: &str) -> Option<Seconds> {
    word.parse().ok().filter(|seconds| (0.0..1e9).contains(seconds)).map(Seconds)
}

fn kilohertz(megahertz: &str) -> Option<Kilohertz> {
    Some(Kilohertz((megahertz.parse::<f64>().ok()? * 1000.0).round() as u32))
}

fn bytes(word: &str) -> Option<Bytes> {
    let word = word.to_ascii_uppercase();
    let (number, unit) = word.split_at(word.find(char::is_alphabetic).unwrap_or(word.len()));
    let bytes = match (number.parse::<f64>().ok()?, unit) {
        (count, "K" | "KB" | "KIB") => count * 1024.0,
        (count, "M" | "MB" | "MIB") => count * 1024.0 * 1024.0,
        (0.0, "") => 0.0,
        _ => return None,
    };
    (bytes >= 0.0 && bytes.fract() == 0.0).then_some(Bytes(bytes as u32))
}

fn spell_bytes(&Bytes(bytes): &Bytes) -> String {
    match bytes % (1 << 20) {
        0 => format!("{}M", bytes >> 20),
        _ => format!("{}K", f64::from(bytes) / 1024.0),
    }
}

fn frames(word: &str) -> Option<RangeInclusive<u64>> {
    let (first, last) = word.split_once('-').unwrap_or((word, word));
    let last = if last.is_empty() { u64::MAX } else { last.parse().ok()? };
    Some(first.parse().ok()?..=last).filter(|range| !range.is_empty())
}

impl Value for PathBuf {
    fn parse(word: &OsStr) -> Parsed<Self> {
        if word.is_empty() { Err("Give a path.".into()) } else { Ok(word.into()) }
    }

    fn spell(&self) -> OsString {
        self.into()
    }

    fn path(&mut self) -> Option<&mut PathBuf> {
        (self.as_os_str() != "-").then_some(self)
    }
}

impl Value for RomChoice {
    fn parse(word: &OsStr) -> Parsed<Self> {
        match word.to_str() {
            Some("lorraine") => Ok(Self::BuiltIn),
            Some("aros") => Ok(Self::Aros),
            _ => PathBuf::parse(word).map(Self::File),
        }
    }

    fn spell(&self) -> OsString {
        match self {
            Self::BuiltIn | Self::FromState(_) => "lorraine".into(),
            Self::Aros => "aros".into(),
            // A file may have the name of one of those.
            Self::File(path) if Self::parse(path.as_ref()).as_ref() != Ok(self) => {
                PathBuf::from(".").join(path).into()
            }
            Self::File(path) => path.into(),
        }
    }

    fn path(&mut self) -> Option<&mut PathBuf> {
        if let Self::File(path) = self { Some(path) } else { None }
    }
}

impl Value for Mount {
    fn parse(word: &OsStr) -> Parsed<Self> {
        let parts = word.to_str().and_then(|word| word.split_once('='));
        let (name, path) = parts.ok_or("Give a name and a folder, as in Data=./data.")?;
        Ok(Self { name: name.trim_end_matches(':').into(), path: path.into() })
    }

    fn spell(&self) -> OsString {
        format!("{}={}", self.name, self.path.display()).into()
    }

    fn path(&mut self) -> Option<&mut PathBuf> {
        Some(&mut self.path)
    }
}

/// A field of [`Options`]. A flag has the empty word as its value.
pub trait Field {
    fn arity(&self) -> Arity;

    fn choices(&self) -> &'static [Choice];

    /// Takes a value, in place of the one before or after those.
    fn add(&mut self, word: &OsStr) -> Parsed<()>;

    /// A word for each value that it has.
    fn words(&self) -> Vec<OsString>;

    fn paths(&mut self) -> Vec<&mut PathBuf>;
}

impl Field for bool {
    fn arity(&self) -> Arity {
        Arity::Flag
    }

    fn choices(&self) -> &'static [Choice] {
        &[]
    }

    fn add(&mut self, _: &OsStr) -> Parsed<()> {
        *self = true;
        Ok(())
    }

    fn words(&self) -> Vec<OsString> {
        Vec::from_iter(self.then(OsString::new))
    }

    fn paths(&mut self) -> Vec<&mut PathBuf> {
        Vec::new()
    }
}

impl<T: Value> Field for Option<T> {
    fn arity(&self) -> Arity {
        Arity::One
    }

    fn choices(&self) -> &'static [Choice] {
        T::CHOICES
    }

    fn add(&mut self, word: &OsStr) -> Parsed<()> {
        T::parse(word).map(|value| *self = Some(value))
    }

    fn words(&self) -> Vec<OsString> {
        self.iter().map(T::spell).collect()
    }

    fn paths(&mut self) -> Vec<&mut PathBuf> {
        self.iter_mut().filter_map(T::path).collect()
    }
}

impl<T: Value> Field for Vec<T> {
    fn arity(&self) -> Arity {
        Arity::Many
    }

    fn choices(&self) -> &'static [Choice] {
        T::CHOICES
    }

    fn add(&mut self, word: &OsStr) -> Parsed<()> {
        let words = match word.to_str().filter(|_| !T::CHOICES.is_empty()) {
            Some(list) => list.split(',').map(OsStr::new).collect(),
            None => vec![word],
        };
        words.into_iter().try_for_each(|word| T::parse(word).map(|value| self.push(value)))
    }

    fn words(&self) -> Vec<OsString> {
        self.iter().map(T::spell).collect()
    }

    fn paths(&mut self) -> Vec<&mut PathBuf> {
        self.iter_mut().filter_map(T::path).collect()
    }
}
