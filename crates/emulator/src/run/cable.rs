//! The serial cable to another Lorraine.

use lorraine_hardware::{Input, Machine};

use crate::error::{Error, ErrorKind};
use crate::host::{CableEnd, Host};
use crate::notice::Notice;

/// While so many bytes have yet to reach the Amiga, further ones wait on the host.
const MOST_COMING: usize = 1024;

#[derive(Default)]
pub struct Cable {
    end: Option<Box<dyn CableEnd>>,
    has_partner: bool,
}

impl Cable {
    pub fn plugged_in(host: &Host, address: &str) -> Result<Self, Error> {
        let end = (host.open_cable)(address).map_err(|error| {
            let cause = format!("the cable cannot be laid to {address}: {error}");
            Error::new(ErrorKind::Host, cause, "Give a port such as 6800, or HOST:PORT.")
        })?;
        host.tell(Notice::CableWaits(end.address()));
        Ok(Self { end: Some(end), has_partner: false })
    }

    pub fn address(&self) -> Option<String> {
        self.end.as_ref().map(|end| end.address())
    }

    /// After a step: passes on what each side has sent. A state may remember a partner that has gone.
    pub fn carry(&mut self, host: &Host, machine: &mut Machine) {
        let (knows_partner, coming) = machine.serial_line();
        if let Some(end) = &mut self.end {
            end.send(machine.serial());
            let bytes = if coming < MOST_COMING { end.receive() } else { Vec::new() };
            bytes.into_iter().for_each(|byte| machine.input(Input::SerialByte(byte)));
            if std::mem::replace(&mut self.has_partner, end.has_partner()) != self.has_partner {
                host.tell(Notice::CablePartner(self.has_partner));
            }
        }
        if knows_partner != self.has_partner {
            machine.input(Input::SerialPartner(self.has_partner));
        }
    }
}
