//! Runs seeded random programs on Lorraine and on vAmiga, compares their pictures, and shrinks each
//! difference to the fewest steps that show it. `tools/differential` runs this.

mod cases;

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use cases::{Case, Kind};
use clap::{Parser, ValueEnum};
use lorraine::{Amiga, Picture};

type Outcome<T> = Result<T, Box<dyn Error>>;

/// The size of vAmiga's screenshot, which has a row for each line, and its place in Lorraine's.
const WIDTH: u32 = 716;
const HEIGHT: u32 = 285;
const LEFT: u32 = 12;

#[derive(Parser)]
struct Options {
    /// vAmiga's VAHeadless
    rival: PathBuf,
    /// Cases of each kind. Those with an odd seed run on ECS.
    #[arg(long, default_value_t = 20)]
    cases: u64,
    /// The first seed
    #[arg(long, default_value_t = 0)]
    from: u64,
    /// Only these kinds
    #[arg(long, value_delimiter = ',')]
    kinds: Vec<Kind>,
    /// How many differences of each kind are shrunk
    #[arg(long, default_value_t = 3)]
    shrink: usize,
    /// Where their ROMs are kept
    #[arg(long, default_value = "target/differential")]
    out: PathBuf,
}

struct Judge<'a> {
    rival: &'a Path,
    folder: tempfile::TempDir,
}

impl Judge<'_> {
    fn pictures(&self, case: &Case, is_ecs: bool) -> Outcome<(Picture, Vec<u8>)> {
        let [rom, script, shot] =
            ["case.rom", "case.retrosh", "case.raw"].map(|name| self.folder.path().join(name));
        fs::write(&rom, case.rom())?;
        let (model, scheme) = if is_ecs { ("a500plus", "PLUS") } else { ("a500", "OCS") };
        let mut amiga = Amiga::builder().option("rom", &rom).option("model", model).build()?;
        amiga.run_frames(25)?;

        let (rom, to) = (rom.display(), shot.display());
        let setup = format!("regression setup A500_{scheme}_1MB {rom}\nmonitor set PALETTE RGB");
        fs::write(
            &script,
            format!("{setup}\namiga power on\nwait 1 seconds\nscreenshot save {to}\n"),
        )?;
        fs::write(&shot, [])?;
        let run = Command::new(self.rival).arg(&script).output();
        let run = run.map_err(|error| format!("{}: {error}", self.rival.display()))?;
        let theirs = fs::read(&shot)?;
        if theirs.len() != (3 * WIDTH * HEIGHT) as usize {
            return Err(format!("the rival gave no picture ({})", run.status).into());
        }
        Ok((amiga.screenshot(), theirs))
    }

    /// The first pixel of Lorraine's screenshot that differs, and how many do.
    fn difference(&self, case: &Case, is_ecs: bool) -> Outcome<Option<([u32; 2], usize)>> {
        let (ours, theirs) = self.pictures(case, is_ecs)?;
        let places = (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| [LEFT + x, 2 * y]));
        let mut differing = places.zip(theirs.as_chunks::<3>().0).filter(|&([x, y], theirs)| {
            // The rival leaves the low four bits of a component clear.
            ours.pixel(x, y).is_none_or(|ours| ours.map(|level| level & 0xF0) != *theirs)
        });
        Ok(differing.next().map(|(place, _)| (place, 1 + differing.count())))
    }

    /// Leaves out ever smaller runs of steps, wherever the difference stays.
    fn shrink(&self, mut case: Case, is_ecs: bool) -> Case {
        for length in [10, 5, 2, 1] {
            for start in (0..case.steps.len()).step_by(length).rev() {
                let mut less = case.clone();
                less.steps.drain(start..case.steps.len().min(start + length));
                if matches!(self.difference(&less, is_ecs), Ok(Some(_))) {
                    case = less;
                }
            }
        }
        case
    }
}

fn run(options: &Options) -> Outcome<bool> {
    let judge = Judge { rival: &options.rival, folder: tempfile::tempdir()? };
    fs::create_dir_all(&options.out)?;
    let kinds = if options.kinds.is_empty() { Kind::value_variants() } else { &options.kinds };
    let mut all_agree = true;
    for &kind in kinds {
        let (mut differing, mut failed) = (0, 0);
        for seed in options.from..options.from + options.cases {
            let (case, is_ecs) = (Case::new(kind, seed), seed % 2 == 1);
            match judge.difference(&case, is_ecs) {
                Ok(None) => continue,
                Ok(Some(([x, y], count))) => {
                    println!("{kind:?} {seed}: {count} pixels differ, the first at {x} {y}");
                }
                Err(error) => {
                    println!("{kind:?} {seed}: {error}");
                    failed += 1;
                    continue;
                }
            }
            differing += 1;
            if differing <= options.shrink {
                let least = judge.shrink(case, is_ecs);
                let path = options.out.join(format!("{kind:?}-{seed}.rom"));
                fs::write(&path, least.rom())?;
                let place = judge.difference(&least, is_ecs)?;
                println!("  {} differs at {place:?} with {:04x?}", path.display(), least.steps);
            }
        }
        let equal = options.cases as usize - differing - failed;
        println!("{kind:?}: {equal} equal, {differing} different, {failed} not run");
        all_agree &= differing + failed == 0;
    }
    Ok(all_agree)
}

fn main() -> ExitCode {
    match run(&Options::parse()) {
        Ok(all_agree) => ExitCode::from(u8::from(!all_agree)),
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}
