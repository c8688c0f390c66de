//! A server for GDB, on the loopback interface.
//!
//! | File | Its job |
//! |---|---|
//! | This one | The connection, and taking turns with the run |
//! | `protocol` | GDB's requests, through the `gdbstub` crate |
//! | `debuggee` | When the machine stops, going forward or back |
//! | `elf` | Telling GDB where the sections of the program's ELF file lie |
//! | `history` | Snapshots, and replaying from them |

mod debuggee;
mod elf;
mod history;
mod protocol;

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::time::Duration;

use gdbstub::common::Signal;
use gdbstub::conn::Connection;
use gdbstub::stub::state_machine::GdbStubStateMachine as Stub;
use gdbstub::stub::{DisconnectReason, GdbStub, SingleThreadStopReason};

pub use self::debuggee::Debuggee;
pub use self::elf::Elf;
use super::Symbols;
use crate::machine::Machine;

/// How long a visit waits for GDB while the machine is stopped.
const PATIENCE: Duration = Duration::from_millis(10);

/// What the run is to do after a visit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visit {
    Run,
    /// Visit again, without running.
    Wait,
    /// GDB has killed the program.
    End,
}

/// A socket that sends whole packets.
struct Link {
    stream: TcpStream,
    unsent: Vec<u8>,
}

impl Connection for Link {
    type Error = io::Error;

    fn write(&mut self, byte: u8) -> io::Result<()> {
        self.unsent.push(byte);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.set_nonblocking(false)?;
        Write::write_all(&mut self.stream, &std::mem::take(&mut self.unsent))
    }
}

impl Link {
    /// What has come, if anything has in time.
    fn receive(&mut self, waits: bool) -> io::Result<Vec<u8>> {
        use io::ErrorKind::{Interrupted, TimedOut, UnexpectedEof, WouldBlock};
        let mut bytes = [0; 4096];
        self.stream.set_nonblocking(!waits)?;
        match Read::read(&mut self.stream, &mut bytes) {
            Ok(0) => Err(io::Error::new(UnexpectedEof, "GDB has gone without detaching")),
            Ok(length) => Ok(bytes[..length].to_vec()),
            Err(error) if matches!(error.kind(), WouldBlock | TimedOut | Interrupted) => Ok(vec![]),
            Err(error) => Err(error),
        }
    }
}

type Session = Stub<'static, Debuggee, Link>;
type Failure = Box<dyn std::error::Error>;

pub struct Server {
    listener: TcpListener,
    session: Option<Session>,
    pub(super) debuggee: Debuggee,
    is_killed: bool,
}

impl Server {
    /// Listens, and lets the machine run to its first stop: the program's start if `has_program`.
    pub fn new(
        port: u16,
        machine: &Machine,
        has_program: bool,
        (symbols, elf): (Symbols, Option<Elf>),
    ) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        let reading = if elf.is_some() { " -ex sharedlibrary" } else { "" };
        log::info!(
            "waiting for GDB\n  gdb-multiarch -ex 'set endian big' -ex 'target remote {}'{reading}",
            listener.local_addr()?
        );
        let debuggee = Debuggee::new(machine, has_program, symbols, elf);
        Ok(Self { listener, session: None, debuggee, is_killed: false })
    }

    /// Answers GDB, for a hundredth of a second if it has nothing to say.
    pub fn visit(&mut self, machine: &mut Machine) -> Visit {
        self.debuggee.borrow(machine);
        let result = self.talk();
        if let Err(error) = result {
            log::warn!("the connection to GDB broke: {error}; the Amiga runs on");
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
            Some(code) => SingleThreadStopReason::Exited(code.try_into().unwrap_or(u8::MAX)),
            None => SingleThreadStopReason::Terminated(Signal::SIGTERM),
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
        let Ok((stream, _)) = self.listener.accept() else {
            if !self.debuggee.may_run() {
                std::thread::sleep(PATIENCE);
            }
            return Ok(None);
        };
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(PATIENCE))?;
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
                        bytes = stub.borrow_conn().receive(true)?.into_iter();
                        if bytes.len() == 0 {
                            break self.session = Some(stub.into());
                        }
                        stub.into()
                    }
                },
                Stub::Running(mut stub) => match (bytes.next(), debuggee.take_stop()) {
                    (None, Some(reason)) => stub.report_stop(debuggee, reason)?,
                    (Some(byte), stop) => {
                        stop.into_iter().for_each(|reason| debuggee.stop(reason));
                        stub.incoming_data(debuggee, byte)?
                    }
                    (None, None) => {
                        stub.borrow_conn().flush()?;
                        bytes = stub.borrow_conn().receive(false)?.into_iter();
                        if bytes.len() == 0 && !debuggee.travel() {
                            break self.session = Some(stub.into());
                        }
                        stub.into()
                    }
                },
                Stub::CtrlCInterrupt(stub) => {
                    debuggee.halt();
                    let reason = SingleThreadStopReason::Signal(Signal::SIGINT);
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
