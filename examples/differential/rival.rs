//! Runs vAmiga's `VAHeadless` or Amiberry's libretro core, and compares its picture with Lorraine's.

use std::fs;
use std::path::Path;
use std::process::Command;

use lorraine::{Amiga, Builder, Picture};

use crate::Outcome;

/// The size of its screenshot, which has a row for each line, and its place in Lorraine's.
const WIDTH: u32 = 716;
const HEIGHT: u32 = 285;
const LEFT: u32 = 12;

/// Whose chips a rival has.
#[derive(Clone, Copy, PartialEq)]
pub enum Maker {
    VAmiga,
    WinUae,
}

impl Maker {
    pub fn of(rival: &Path) -> Self {
        if rival.extension().is_some_and(|it| it == "so") { Self::WinUae } else { Self::VAmiga }
    }
}

/// The chips of an A500 with 512K each of chip and slow RAM.
#[derive(Clone, Copy, Debug)]
pub enum Chips {
    Ocs,
    Ecs,
}

impl Chips {
    /// Lorraine as that machine.
    pub fn builder(self) -> Builder {
        Amiga::builder().option("model", "a500").option("chipset", self.name())
    }

    fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// One field, as red, green and blue.
pub struct Shot(Vec<u8>);

impl Shot {
    /// The still picture of a bare ROM.
    pub fn of_rom(rival: &Path, chips: Chips, rom: &Path) -> Outcome<Self> {
        if Maker::of(rival) == Maker::VAmiga {
            return Self::take(rival, chips, &[rom], "amiga power on", 1);
        }
        let folder = tempfile::tempdir()?;
        let (mut command, shot) = (Command::new("python3"), folder.path().join("shot.raw"));
        command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tools/lib/libretro_shot.py"));
        command.args([rival, rom]).arg(chips.name()).arg(&shot);
        // That core now and then crashes as it starts.
        let first = Self::made_by(&mut command, &shot);
        (0..3).fold(first, |last, _| last.or_else(|_| Self::made_by(&mut command, &shot)))
    }

    /// Sets up vAmiga with the ROMs, runs some commands, and then for so many seconds.
    pub fn take(
        rival: &Path,
        chips: Chips,
        roms: &[&Path],
        commands: &str,
        seconds: u32,
    ) -> Outcome<Self> {
        let folder = tempfile::tempdir()?;
        let [script, shot] = ["run.retrosh", "shot.raw"].map(|name| folder.path().join(name));
        let scheme = ["A500_OCS_1MB", "A500_PLUS_1MB"][chips as usize];
        let roms = Vec::from_iter(roms.iter().map(|rom| rom.display().to_string())).join(" ");
        let lines = [
            &format!("regression setup {scheme} {roms}"),
            "monitor set PALETTE RGB",
            "denise set CLX_SPR_SPR true\ndenise set CLX_SPR_PLF true\ndenise set CLX_PLF_PLF true",
            commands,
            &format!("wait {seconds} seconds"),
            &format!("screenshot save {}\n", shot.display()),
        ];
        fs::write(&script, lines.join("\n"))?;
        Self::made_by(Command::new(rival).arg(&script), &shot)
    }

    fn made_by(command: &mut Command, shot: &Path) -> Outcome<Self> {
        let run = command.output();
        let run = run.map_err(|error| format!("{}: {error}", command.get_program().display()))?;
        let bytes = fs::read(shot).ok().filter(|it| it.len() == (3 * WIDTH * HEIGHT) as usize);
        Ok(Self(bytes.ok_or_else(|| format!("the rival gave no picture ({})", run.status))?))
    }

    /// The pixels that differ in the upper (0) or the lower (1) field of Lorraine's screenshot.
    pub fn differences(&self, ours: &Picture, field: u32) -> impl Iterator<Item = [u32; 2]> {
        let places =
            (0..HEIGHT).flat_map(move |y| (0..WIDTH).map(move |x| [LEFT + x, 2 * y + field]));
        let differing = places.zip(self.0.as_chunks::<3>().0).filter(|&([x, y], theirs)| {
            // The rival leaves the low four bits of a component clear.
            ours.pixel(x, y).is_none_or(|ours| ours.map(|level| level & 0xF0) != *theirs)
        });
        differing.map(|(place, _)| place)
    }
}
