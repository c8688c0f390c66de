//! `lorraine test`.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use lorraine_emulator::player::FailureKind;
use lorraine_emulator::script::Script;
use lorraine_emulator::{Error, Host, Options, OutputKind};

use super::interrupt::{catch_interrupts, is_interrupted};
use super::status::Status;
use super::terminal::{self, answer};
use crate::runner::suite::{self, Settings, Test, Verdict};
use crate::runner::watch::Watch;
use crate::runner::{junit, report};

/// Where the pictures of failures go when there is no report.
const RESULTS: &str = "amitest-results";
const WATCH_INTERVAL: Duration = Duration::from_millis(200);

#[derive(Args)]
#[command(args_override_self = true)]
pub struct TestArgs {
    /// Scripts, or folders to search for *.amitest
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Write the references that are missing or differ, and list them
    #[arg(long)]
    update: bool,
    /// How many tests run at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// Run only part I of N, counted from 1
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<(u64, u64)>,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write index.html and the pictures of failures here [default: pictures in amitest-results]
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
    /// Go on until Ctrl-C, and run each test again when its script or its files change
    #[arg(long, conflicts_with_all = ["update", "list"])]
    watch: bool,
    /// Check the scripts and list them, but run none
    #[arg(long)]
    list: bool,
    /// Options of `run`, for every script that does not give them itself
    #[arg(last = true, value_name = "RUN OPTIONS")]
    defaults: Vec<OsString>,
}

fn shard(word: &str) -> Result<(u64, u64), &'static str> {
    let numbers = word.split_once('/').and_then(|(i, n)| Some((i.parse().ok()?, n.parse().ok()?)));
    numbers
        .filter(|(index, count)| (1..=*count).contains(index))
        .ok_or("Give a part from 1/N to N/N, such as 2/4.")
}

pub fn test(host: &Host, args: &TestArgs) -> Result<Status, Error> {
    let defaults = Options::parse(&args.defaults)?;
    if defaults.keep_saves || defaults.write_through {
        return Err(Error::usage("tests cannot keep what they write", "Leave that option out."));
    }
    let tests = found_tests(args)?;
    if args.watch {
        return watch(host, args, &defaults);
    }
    let tests = checked_tests(host, args, tests)?;
    if args.list {
        return tests.iter().try_fold(Status::Done, |_, test| answer(test.path.display()));
    }
    run_and_report(host, args, &tests, defaults)
}

fn watch(host: &Host, args: &TestArgs, defaults: &Options) -> Result<Status, Error> {
    catch_interrupts();
    let results = args.report.as_deref().unwrap_or(RESULTS.as_ref());
    let outputs = Vec::from_iter(args.junit.as_deref().into_iter().chain([results]));
    let mut watch = Watch::default();
    while !is_interrupted() {
        // An editor may take a file away for a moment.
        let due = watch.due(host, suite::find(&args.paths).unwrap_or_default(), &outputs);
        if !due.is_empty() {
            let tests = checked_tests(host, args, due);
            if let Err(error) =
                tests.and_then(|it| run_and_report(host, args, &it, defaults.clone()))
            {
                terminal::report(format_args!("lorraine: {error}"));
            }
            answer("watching for changes; Ctrl-C ends")?;
        }
        std::thread::sleep(WATCH_INTERVAL);
    }
    Ok(Status::Interrupted)
}

fn run_and_report(
    host: &Host,
    args: &TestArgs,
    tests: &[Test],
    defaults: Options,
) -> Result<Status, Error> {
    type Writer = fn(&[Verdict], &mut dyn Write) -> io::Result<()>;
    let page = args.report.as_ref().map(|folder| folder.join("index.html"));
    let mut outputs = Vec::new();
    for (path, kind, write) in [
        (&args.junit, OutputKind::Results, junit::write as Writer),
        (&page, OutputKind::Report, report::write),
    ] {
        if let Some(path) = path {
            kind.check(host, path)?;
            outputs.push((path, create(path)?, write));
        }
    }

    catch_interrupts();
    let settings = Settings {
        host: host.clone(),
        jobs: args
            .jobs
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, NonZero::get),
        updates: args.update,
        defaults,
        results: args.report.clone().unwrap_or(RESULTS.into()),
        keeps_history: args.report.is_some(),
        is_interrupted,
    };
    let verdicts = run(tests, &settings);
    for (path, mut file, write) in outputs {
        write(&verdicts, &mut file)
            .and_then(|()| file.flush())
            .map_err(|it| Error::writing(path, &it))?;
    }
    if let Some(page) = page {
        answer(format_args!("report: {}", page.display()))?;
    }
    let kinds = Vec::from_iter(verdicts.iter().filter_map(|it| Some(it.failure.as_ref()?.kind)));
    answer(format_args!("{} passed, {} failed", verdicts.len() - kinds.len(), kinds.len()))?;
    Ok(match () {
        () if is_interrupted() => Status::Interrupted,
        () if kinds.contains(&FailureKind::BadInput) => Status::BadInput,
        () if !kinds.is_empty() => Status::Failed,
        () => Status::Done,
    })
}

fn found_tests(args: &TestArgs) -> Result<Vec<Test>, Error> {
    let tests = suite::find(&args.paths)?;
    if tests.is_empty() {
        return Err(Error::about(
            &args.paths[0],
            "it holds no *.amitest script",
            "Name a folder that does.",
        ));
    }
    Ok(tests)
}

/// The tests to run. All are read first, even those of other shards, and all faults are reported.
fn checked_tests(host: &Host, args: &TestArgs, mut tests: Vec<Test>) -> Result<Vec<Test>, Error> {
    let faults = tests.iter().filter_map(|test| {
        Script::load(host, &test.path).and_then(|it| it.check_as_a_test(host)).err()
    });
    let faults = Vec::from_iter(faults.map(|fault| fault.to_string()));
    if !faults.is_empty() {
        return Err(Error::usage(faults.join("\n"), "No test was run."));
    }
    tests.retain(|test| args.shard.is_none_or(|shard| test.is_in_shard(shard)));
    Ok(tests)
}

fn create(path: &Path) -> Result<BufWriter<File>, Error> {
    let file = fs::create_dir_all(path.parent().unwrap_or(path)).and_then(|()| File::create(path));
    file.map(BufWriter::new).map_err(|error| Error::writing(path, &error))
}

/// Runs the tests, and prints a line for each. The bar shows only on a terminal.
fn run(tests: &[Test], settings: &Settings) -> Vec<Verdict> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {elapsed}");
    let bar = ProgressBar::new(tests.len() as u64)
        .with_style(style.unwrap_or(ProgressStyle::default_bar()));
    bar.tick();
    let mut verdicts = Vec::new();
    let print = |verdict: Verdict| {
        let name = verdict.path.display();
        let mut lines = vec![match &verdict.failure {
            Some(failure) if failure.kind == FailureKind::Interrupted => return,
            Some(failure) => format!("FAIL  {name}\n{failure}"),
            None => format!("ok    {name} ({:.1} s emulated)", verdict.emulated_seconds),
        }];
        for (path, old) in &verdict.updated {
            lines.push(format!(
                "  {} {}",
                if old.is_none() { "created" } else { "updated" },
                path.display()
            ));
        }
        // If standard output is broken, the last line will say so.
        let _ = bar.suspend(|| answer(lines.join("\n")));
        verdicts.push(verdict);
    };
    suite::run(tests, settings, || bar.inc(1), print);
    bar.finish_and_clear();
    verdicts
}
