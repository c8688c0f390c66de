//! What `lorraine test` and the library have in common.

use lorraine_emulator::player::Failure;
use lorraine_emulator::{Error, Host, Options, Run, plan};

/// Starts a headless run for steps to be played on.
pub fn start_test(host: &Host, options: Options, wants_sound: bool) -> Result<Run, Error> {
    let mut run = Run::start(plan(host, &Options { is_test: true, ..options })?)?;
    run.open_outputs()?;
    run.keep_transcript(wants_sound).map(|()| run)
}

/// Saves a failure's pictures, for a run that was not asked to write anywhere.
pub fn save_in_a_temporary_folder(host: &Host, failure: &mut Failure) {
    if !failure.pictures.is_empty()
        && let Ok(folder) = tempfile::Builder::new().prefix("lorraine-failure-").tempdir()
    {
        failure.save(host, &folder.keep());
    }
}
