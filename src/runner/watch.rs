//! Noticing which tests have to be run again.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use lorraine_emulator::Host;
use lorraine_emulator::script::Script;

use super::suite::Test;

/// So many files of a test's folders are looked at.
const MOST_FILES: usize = 10_000;

/// Files with their sizes and times.
type Stamps = Vec<(PathBuf, Option<(u64, SystemTime)>)>;

/// By each test's script: all that it reads, as that was when it was last run, and when last seen.
#[derive(Default)]
pub struct Watch(BTreeMap<PathBuf, (Option<Stamps>, Stamps)>);

fn stamps(host: &Host, script: &Path, outputs: &[&Path]) -> Stamps {
    let inputs = Script::load(host, script).map(|script| script.inputs());
    let (mut pending, mut stamps) = (inputs.unwrap_or_else(|_| vec![script.into()]), Vec::new());
    while let Some(path) = pending.pop().filter(|_| stamps.len() < MOST_FILES) {
        if outputs.iter().any(|output| host.is_same_file(output, &path)) {
            continue;
        } else if path.is_dir() {
            let is_shown = |it: &PathBuf| {
                !it.is_symlink()
                    && it.file_name().is_some_and(|it| it.as_encoded_bytes()[0] != b'.')
            };
            pending.extend(host.paths_in(&path).into_iter().filter(is_shown));
        } else {
            let stamp = path.metadata().ok().and_then(|it| Some((it.len(), it.modified().ok()?)));
            stamps.push((path, stamp));
        }
    }
    stamps
}

impl Watch {
    /// Those of the tests whose files have changed since they were run, and then not since the last
    /// call, so that a compiler is done with them. `outputs` are not looked at.
    pub fn due(&mut self, host: &Host, mut tests: Vec<Test>, outputs: &[&Path]) -> Vec<Test> {
        tests.retain(|test| {
            let (now, (run, seen)) =
                (stamps(host, &test.path, outputs), self.0.entry(test.path.clone()).or_default());
            let is_settled = std::mem::replace(seen, now) == *seen;
            is_settled && run.replace(seen.clone()).as_ref() != Some(seen)
        });
        tests
    }
}
