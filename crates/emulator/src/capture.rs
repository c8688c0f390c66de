//! A part of a run as an animation, with its sound beside it.

use std::path::PathBuf;

use crate::error::Error;
use crate::options::OutputOptions;
use crate::outputs::{Outputs, WAV_RATE, new_synthesiser};
use crate::run::Run;

/// The two files in the making.
pub struct Capture(Outputs);

impl Capture {
    /// Starts with the frame that the run shows now.
    pub fn start(run: &Run, animation: PathBuf, audio: PathBuf) -> Result<Self, Error> {
        let paths =
            OutputOptions { animation: Some(animation), audio: Some(audio), ..Default::default() };
        let sound = new_synthesiser(run.machine(), WAV_RATE, run.machine().now());
        Outputs::create(run.host(), &paths, run.machine(), sound).map(Self)
    }

    /// Adds the run's last step.
    pub fn follow(&mut self, run: &Run) -> Result<(), Error> {
        self.0.record(run.machine())
    }

    pub fn finish(self, run: &Run) -> Result<(), Error> {
        self.0.finish(run.machine())
    }
}
