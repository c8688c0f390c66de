//! A TCP port for GDB, on the loopback interface.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::time::Duration;

use lorraine_emulator::{GdbConnection, GdbPort};

/// How long GDB is waited for at a time.
const PATIENCE: Duration = Duration::from_millis(10);

struct Port(TcpListener, SocketAddr);

struct Connection(TcpStream);

/// The number 0 takes any port that is free.
pub fn open(number: u16) -> io::Result<Box<dyn GdbPort>> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, number))?;
    listener.set_nonblocking(true)?;
    let address = listener.local_addr()?;
    Ok(Box::new(Port(listener, address)))
}

impl GdbPort for Port {
    fn address(&self) -> String {
        self.1.to_string()
    }

    fn accept(&mut self, waits: bool) -> io::Result<Option<Box<dyn GdbConnection>>> {
        let Ok((stream, _)) = self.0.accept() else {
            if waits {
                std::thread::sleep(PATIENCE);
            }
            return Ok(None);
        };
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        Ok(Some(Box::new(Connection(stream))))
    }
}

impl GdbConnection for Connection {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.set_nonblocking(false)?;
        self.0.write_all(bytes)
    }

    fn receive(&mut self, waits: bool) -> io::Result<Vec<u8>> {
        use ErrorKind::{Interrupted, TimedOut, UnexpectedEof, WouldBlock};
        let mut bytes = [0; 4096];
        self.0.set_nonblocking(!waits)?;
        match self.0.read(&mut bytes) {
            Ok(0) => Err(io::Error::new(UnexpectedEof, "GDB has gone without detaching")),
            Ok(length) => Ok(bytes[..length].to_vec()),
            Err(error) if matches!(error.kind(), WouldBlock | TimedOut | Interrupted) => Ok(vec![]),
            Err(error) => Err(error),
        }
    }
}
