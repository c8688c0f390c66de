//! Finding tests, and running them side by side. Each has an Amiga of its own, and is reported in
//! the order of the list however long it takes, so the results do not depend on the host.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use lorraine_emulator::player::{Failure, FailureKind, PlayedStep, Player};
use lorraine_emulator::script::{RunStep, Script};
use lorraine_emulator::{Error, Host, Level, Notice, Options, picture_file};

use super::start::start_test;

const EXTENSION: &str = "amitest";
/// How often a test is played in an update, if references that it waits for keep changing.
const MOST_PASSES: usize = 4;
/// So many of a test's warnings go into the report.
const MOST_WARNINGS: usize = 20;

/// A script to run.
#[derive(Clone)]
pub struct Test {
    pub path: PathBuf,
    /// A hash of its path below the folder that was named, which is the same in every checkout.
    key: u64,
}

impl Test {
    /// Whether it belongs to shard `index` of `count`, counted from 1. Other tests have no say.
    pub fn is_in_shard(&self, (index, count): (u64, u64)) -> bool {
        self.key % count == index - 1
    }
}

/// The scripts at and below some paths, each once, in natural order.
pub fn find(roots: &[PathBuf]) -> Result<Vec<Test>, Error> {
    let (mut tests, mut seen) = (Vec::new(), BTreeSet::new());
    for root in roots {
        let base = if root.is_dir() { root } else { root.parent().unwrap_or(root) };
        let mut pending = vec![root.clone()];
        while let Some(path) = pending.pop() {
            let failed = |error| Error::reading(&path, &error);
            if !seen.insert(path.canonicalize().map_err(failed)?) {
                continue;
            }
            if path.is_dir() {
                let entries = fs::read_dir(&path).map_err(failed)?.filter_map(Result::ok);
                let mut entries =
                    Vec::from_iter(entries.map(|entry| entry.path()).filter(|it| is_wanted(it)));
                entries.sort_by(|a, b| natord::compare(&b.to_string_lossy(), &a.to_string_lossy()));
                pending.extend(entries);
            } else {
                let name = path.strip_prefix(base).unwrap_or(&path).to_string_lossy();
                let key = xxhash_rust::xxh3::xxh3_64(name.replace('\\', "/").as_bytes());
                tests.push(Test { key, path: path.strip_prefix(".").unwrap_or(&path).into() });
            }
        }
    }
    Ok(tests)
}

/// Hidden files and the folders of build tools are passed over.
fn is_wanted(path: &Path) -> bool {
    let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let is_script = path.extension().is_some_and(|it| it.eq_ignore_ascii_case(EXTENSION));
    !is_hidden && if path.is_dir() { !path.join("CACHEDIR.TAG").exists() } else { is_script }
}

pub struct Settings {
    pub host: Host,
    pub jobs: usize,
    pub updates: bool,
    /// Options for every `run` step that does not give them itself.
    pub defaults: Options,
    /// Each failed test gets a folder in this one.
    pub results: PathBuf,
    /// Whether the pictures before a failure are saved too.
    pub keeps_history: bool,
    pub is_interrupted: fn() -> bool,
}

/// How a test went.
#[derive(Default)]
pub struct Verdict {
    pub path: PathBuf,
    pub failure: Option<Box<Failure>>,
    /// The pictures before the failure, with their times.
    pub history: Vec<(f64, PathBuf)>,
    /// The references that were written, each with what it was before, unless it is new.
    pub updated: BTreeMap<PathBuf, Option<Vec<u8>>>,
    /// The last steps, if there is to be a report.
    pub steps: VecDeque<PlayedStep>,
    pub warnings: Vec<Notice>,
    pub emulated_seconds: f64,
    pub duration: Duration,
}

/// Runs tests. `progress` is called as each one ends, and `report` in their order.
pub fn run(
    tests: &[Test],
    settings: &Settings,
    progress: impl Fn(),
    mut report: impl FnMut(Verdict),
) {
    let (next, (sender, receiver)) = (&AtomicUsize::new(0), mpsc::channel());
    std::thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, settings.jobs.min(tests.len())) {
            scope.spawn(move || {
                while !(settings.is_interrupted)() {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    let Some(test) = tests.get(index) else { break };
                    let _ = sender.send((index, judge(&test.path, settings)));
                }
            });
        }
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (index, verdict) in receiver {
            progress();
            early.insert(index, verdict);
            while let Some(verdict) = early.remove(&due) {
                report(verdict);
                due += 1;
            }
        }
    });
}

/// Where a test's pictures go. The hash keeps tests of one name apart.
fn folder_for(path: &Path, settings: &Settings) -> PathBuf {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let name = name.chars().take(40).map(|sign| if sign.is_alphanumeric() { sign } else { '-' });
    let hash = crc32fast::hash(path.as_os_str().as_encoded_bytes());
    settings.results.join(format!("{}-{hash:08x}", String::from_iter(name)))
}

fn judge(path: &Path, settings: &Settings) -> Verdict {
    let (start, folder) = (Instant::now(), folder_for(path, settings));
    let mut verdict = Verdict { path: path.into(), ..Verdict::default() };
    // What an earlier failure left would mislead.
    let _ = fs::remove_dir_all(&folder);
    let mut passes = || {
        let script = Script::load(&settings.host, path)?;
        for _ in 0..MOST_PASSES {
            if !play(&script, settings, &folder, &mut verdict)? {
                break;
            }
        }
        Ok(())
    };
    let result = catch_unwind(AssertUnwindSafe(&mut passes));
    let result = result.unwrap_or_else(|_| {
        Err(Failure::of(FailureKind::BadInput, "Lorraine itself failed; please report this"))
    });
    verdict.failure = result.err().map(|mut failure| {
        if failure.script.as_os_str().is_empty() {
            failure.script = path.into();
        }
        failure.save(&settings.host, &folder);
        failure
    });
    if verdict.failure.is_some() {
        // What a failing test has seen is no better than the old reference.
        let is_restored = |path: &Path, old: &[u8]| settings.host.replace_file(path, old).is_ok();
        verdict.updated.retain(|path, old| !old.as_ref().is_some_and(|old| is_restored(path, old)));
    }
    Verdict { duration: start.elapsed(), ..verdict }
}

/// Plays a test once, and says whether it must be played again.
fn play(
    script: &Script,
    settings: &Settings,
    folder: &Path,
    verdict: &mut Verdict,
) -> Result<bool, Box<Failure>> {
    let RunStep { number: line, text: step, options } = script.run.clone().unwrap_or_default();
    let at_run = |error| {
        let mut failure = Box::<Failure>::from(error);
        (failure.line, failure.step) = (line, step.clone());
        failure
    };
    let options = settings.defaults.clone().overridden_by(options);
    let options = Options { least_drives: script.drives(), ..options };
    let (outer, (sender, warnings)) = (settings.host.clone(), mpsc::sync_channel(MOST_WARNINGS));
    let host = settings.host.telling(move |notice| {
        match notice {
            // The failure tells of that.
            Notice::Finding(_) => return,
            _ if notice.level() > Level::Note => _ = sender.try_send(notice.clone()),
            _ => {}
        }
        outer.tell(notice);
    });
    let mut run = start_test(&host, options, script.needs_sound()).map_err(at_run)?;

    let mut goes_on = |_: &mut _| Ok(!(settings.is_interrupted)());
    let mut player = Player::new(&mut run);
    player.observer = Some(&mut goes_on);
    player.updates = settings.updates;
    player.history = settings.keeps_history.then(VecDeque::new);
    player.played = settings.keeps_history.then(VecDeque::new);
    let result = player.play(script);
    verdict.steps = player.played.take().unwrap_or_default();
    let played = player.run.seconds();
    // The files that a test asks for show the moment of its last step.
    let has_outputs = player.run.options().output_files().next().is_some();
    let result = result.and_then(|()| if has_outputs { Ok(()) } else { player.linger(script) });
    let must_repeat = player.has_waited_in_vain;
    for (path, old) in player.updated {
        verdict.updated.entry(path).or_insert(old);
    }
    for (index, (seconds, image)) in player.history.iter().flatten().enumerate() {
        let path = folder.join(format!("before-{index:02}.png"));
        if result.is_err() && picture_file::save(&host, image, &path).is_ok() {
            verdict.history.push((*seconds, path));
        }
    }
    verdict.emulated_seconds = played;
    let finished = run.finish().map_err(at_run);
    verdict.warnings = warnings.try_iter().collect();
    result.and(finished).map(|()| must_repeat)
}
