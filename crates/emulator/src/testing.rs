//! Runs in memory, for the unit tests and the fuzzer.

use std::path::Path;
use std::sync::Arc;

use lorraine_storage::MemoryStorage;

use crate::host::Host;
use crate::launch;
use crate::options::Options;
use crate::run::Run;

/// A host with some files of `test-programs/` in its working folder.
pub fn host_with(programs: &[&str]) -> Host {
    let host = Host::new(Arc::new(MemoryStorage::default()));
    for program in programs.iter().map(Path::new) {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../test-programs").join(program);
        host.write(program.file_name().unwrap().as_ref(), &std::fs::read(path).unwrap()).unwrap();
    }
    host
}

/// A headless run with the words of a line.
pub fn start(host: &Host, line: &str) -> Run {
    let options = Options { headless: true, ..Options::parse(line.split(' ')).unwrap() };
    Run::start(launch::plan(host, &options).unwrap()).unwrap()
}
