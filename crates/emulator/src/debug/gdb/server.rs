//! The connection to GDB, and taking turns with the run.

use std::io;

use gdbstub::common::Signal;
use gdbstub::conn::Connection;
use gdbstub::stub::state_machine::GdbStubStateMachine as Stub;
use gdbstub::stub::{DisconnectReason, GdbStub, MultiThreadStopReason};
use lorraine_hardware::Machine;

use super::debuggee::{Debuggee, Stop};
use super::threads::in_thread;
use crate::host::{GdbConnection, GdbPort};
use crate::notice::Notice;

/// What the run is to do after a visit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visit {
    Run,
    /// Visit again, without running.
    Wait,
    /// GDB has killed the program.
    End,
}

/// A connection that sends whole packets.
struct Link {
    stream: Box<dyn GdbConnection>,
    unsent: Vec<u8>,
}

impl Connection for Link {
    type Error = io::Error;

    fn write(&mut self, byte: u8) -> io::Result<()> {
        self.unsent.push(byte);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.send(&std::mem::take(&mut self.unsent))
    }
}

type Session = Stub<'static, Debuggee, Link>;
type Failure = Box<dyn std::error::Error>;

pub struct Server {
    port: Box<dyn GdbPort>,
    session: Option<Session>,
    pub debuggee: Debuggee,
    is_killed: bool,
}

impl Server {
    /// One that lets the machine run to its first stop, and waits there.
    pub fn new(port: Box<dyn GdbPort>, debuggee: Debuggee) -> Self {
        let (address, has_symbols) = (port.address(), debuggee.elf.is_some());
        debuggee.host.tell(Notice::WaitingForGdb { address, has_symbols });
        Self { port, session: None, debuggee, is_killed: false }
    }

    /// Answers GDB, for a hundredth of a second if it has nothing to say.
    pub fn visit(&mut self, machine: &mut Machine) -> Visit {
        self.debuggee.borrow(machine);
        let result = self.talk();
        if let Err(error) = result {
            self.debuggee.host.tell(Notice::GdbLost(error.to_string()));
            self.debuggee.let_go();
        }
        self.debuggee.give_back(machine);
        match self.debuggee.may_run() {
            _ if self.is_killed => Visit::End,
            true => Visit::Run,
            false => Visit::Wait,
        }
    }

    /// Tells GDB that the run is over.
    pub fn finish(&mut self, code: Option<i32>) {
        let reason = match code {
            Some(code) => MultiThreadStopReason::Exited(code.try_into().unwrap_or(u8::MAX)),
            None => MultiThreadStopReason::Terminated(Signal::SIGTERM),
        };
        if let Some(Stub::Running(stub)) = self.session.take() {
            // The run is over whether or not GDB hears of it.
            let _ = stub.report_stop(&mut self.debuggee, reason);
        }
    }

    fn accept(&mut self) -> Result<Option<Session>, Failure> {
        if self.debuggee.is_starting() {
            return Ok(None);
        }
        let Some(stream) = self.port.accept(!self.debuggee.may_run())? else { return Ok(None) };
        self.debuggee.take_hold();
        let stub = GdbStub::new(Link { stream, unsent: Vec::new() });
        Ok(Some(stub.run_state_machine(&mut self.debuggee)?))
    }

    fn talk(&mut self) -> Result<(), Failure> {
        let session = match self.session.take() {
            None => self.accept()?,
            session => session,
        };
        let Some(mut session) = session else { return Ok(()) };
        let (debuggee, mut bytes) = (&mut self.debuggee, Vec::new().into_iter());
        loop {
            session = match session {
                Stub::Idle(mut stub) => match bytes.next() {
                    Some(byte) => stub.incoming_data(debuggee, byte)?,
                    None => {
                        stub.borrow_conn().flush()?;
                        bytes = stub.borrow_conn().stream.receive(true)?.into_iter();
                        if bytes.len() == 0 {
                            break self.session = Some(stub.into());
                        }
                        stub.into()
                    }
                },
                Stub::Running(mut stub) => match (bytes.next(), debuggee.take_stop()) {
                    (None, Some(stop)) => {
                        let reason = in_thread(stop, debuggee.seen().0);
                        stub.report_stop(debuggee, reason)?
                    }
                    (Some(byte), stop) => {
                        stop.into_iter().for_each(|reason| debuggee.stop(reason));
                        stub.incoming_data(debuggee, byte)?
                    }
                    (None, None) => {
                        stub.borrow_conn().flush()?;
                        bytes = stub.borrow_conn().stream.receive(false)?.into_iter();
                        if bytes.len() == 0 && !debuggee.travel() {
                            break self.session = Some(stub.into());
                        }
                        stub.into()
                    }
                },
                Stub::CtrlCInterrupt(stub) => {
                    debuggee.halt();
                    let reason = in_thread(Stop::Signal(Signal::SIGINT), debuggee.seen().0);
                    stub.interrupt_handled(debuggee, Some(reason))?
                }
                Stub::Disconnected(stub) => {
                    self.is_killed = stub.get_reason() == DisconnectReason::Kill;
                    break debuggee.let_go();
                }
            };
        }
        Ok(())
    }
}
