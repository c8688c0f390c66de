//! Runs seeded random programs on Lorraine and on a rival, compares their pictures, and shrinks each
//! difference to the fewest steps that show it; or does the same with the corpus's pictures.
//! `tools/differential` runs this.

mod cases;
mod corpus;
mod rival;
mod steps;
mod words;

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use cases::Case;
use clap::{Parser, ValueEnum};
use rival::{Chips, Maker, Shot};
use steps::Kind;

type Outcome<T> = Result<T, Box<dyn Error>>;

#[derive(Parser)]
struct Options {
    /// vAmiga's VAHeadless, or amiberry_libretro.so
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
    /// How many unexplained differences of each kind are shrunk
    #[arg(long, default_value_t = 3)]
    shrink: usize,
    /// Where their ROMs are kept
    #[arg(long, default_value = "target/differential")]
    out: PathBuf,
    /// Compare the probes and examples of this unpacked corpus with vAmiga instead
    #[arg(long, value_name = "DIR")]
    corpus: Option<PathBuf>,
    /// Only those whose path holds this text
    #[arg(long, requires = "corpus")]
    only: Option<String>,
}

struct Judge<'a> {
    rival: &'a Path,
    chips: Chips,
}

impl Judge<'_> {
    /// The first pixel of Lorraine's screenshot that differs, and how many do.
    fn difference(&self, case: &Case) -> Outcome<Option<([u32; 2], usize)>> {
        let folder = tempfile::tempdir()?;
        let rom = folder.path().join("case.rom");
        fs::write(&rom, case.rom())?;
        let mut amiga = self.chips.builder().option("rom", &rom).build()?;
        amiga.run_frames(25)?;
        let theirs = Shot::of_rom(self.rival, self.chips, &rom)?;
        let ours = amiga.screenshot();
        let mut places = theirs.differences(&ours, 0);
        Ok(places.next().map(|first| (first, 1 + places.count())))
    }

    /// Leaves out ever smaller runs of steps, wherever the difference stays.
    fn shrink(&self, mut case: Case) -> Case {
        for length in [10, 5, 2, 1] {
            for start in (0..case.steps.len()).step_by(length).rev() {
                let mut less = case.clone();
                less.steps.drain(start..case.steps.len().min(start + length));
                if matches!(self.difference(&less), Ok(Some(_))) {
                    case = less;
                }
            }
        }
        case
    }
}

/// Runs the cases of a kind, and says whether every difference is a known one.
fn compare(options: &Options, kind: Kind) -> Outcome<bool> {
    let (mut equal, mut known, mut unexplained) = (0, 0, 0);
    for seed in options.from..options.from + options.cases {
        let chips = [Chips::Ocs, Chips::Ecs][seed as usize % 2];
        let judge = Judge { rival: &options.rival, chips };
        if judge.difference(&Case::new(kind, seed, None))?.is_none() {
            equal += 1;
            continue;
        }
        let tactful = Case::new(kind, seed, Some(Maker::of(&options.rival)));
        let Some(([x, y], count)) = judge.difference(&tactful)? else {
            known += 1;
            continue;
        };
        println!("{kind:?} {seed}: {count} pixels differ, the first at {x} {y}");
        unexplained += 1;
        if unexplained <= options.shrink {
            let least = judge.shrink(tactful);
            let path = options.out.join(format!("{kind:?}-{seed}.rom"));
            fs::write(&path, least.rom())?;
            let place = judge.difference(&least)?;
            println!("  {} differs at {place:?} with {:04x?}", path.display(), least.steps);
        }
    }
    println!("{kind:?}: {equal} equal, {known} equal but for known differences, {unexplained} not");
    Ok(unexplained == 0)
}

fn run(options: &Options) -> Outcome<bool> {
    if let Some(corpus) = &options.corpus {
        return corpus::compare(&options.rival, corpus, options.only.as_deref().unwrap_or(""));
    }
    fs::create_dir_all(&options.out)?;
    let kinds = if options.kinds.is_empty() { Kind::value_variants() } else { &options.kinds };
    kinds.iter().try_fold(true, |all_agree, &kind| Ok(compare(options, kind)? && all_agree))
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
