//! All that has come out of a run so far, for scripts and the library to look back at.

use lorraine_hardware::{Machine, Sample, Synthesiser};
use lorraine_media::wav;

use crate::error::Error;
use crate::host::Host;
use crate::spool::Spool;

/// It is empty unless the run has been asked to [keep one](crate::Run::keep_transcript).
pub struct Transcript {
    pub(crate) serial: Spool,
    pub(crate) output: Spool,
    /// The data of a WAV file.
    pub(crate) sound: Spool,
    pub(super) is_kept: bool,
    pub(super) synthesiser: Option<Synthesiser>,
    host: Host,
}

impl Transcript {
    pub(super) fn new(host: &Host) -> Self {
        let [serial, output, sound] = [(); 3].map(|()| Spool::new(host));
        Self { serial, output, sound, is_kept: false, synthesiser: None, host: host.clone() }
    }

    /// Adds what came out in a step.
    pub(super) fn add(&mut self, machine: &Machine, output: &[u8]) -> Result<(), Error> {
        if !self.is_kept {
            return Ok(());
        }
        if let Some(synthesiser) = &mut self.synthesiser {
            self.sound.append(&wav::data(synthesiser.render(machine.sound(), machine.now())))?;
        }
        self.output.append(output)?;
        self.serial.append(machine.serial())
    }

    /// The sound since the last call, which is then forgotten.
    pub fn take_samples(&mut self) -> Result<Vec<Sample>, Error> {
        let bytes = std::mem::replace(&mut self.sound, Spool::new(&self.host)).take()?;
        let sample = |&[a, b, c, d]: &[u8; 4]| [[a, b], [c, d]].map(i16::from_le_bytes);
        Ok(bytes.as_chunks().0.iter().map(sample).collect())
    }

    /// What has left the serial port since the last call, or since the text that a step found.
    pub fn take_serial(&mut self) -> Result<Vec<u8>, Error> {
        self.serial.take()
    }

    /// The same for the program's standard output.
    pub fn take_output(&mut self) -> Result<Vec<u8>, Error> {
        self.output.take()
    }
}
