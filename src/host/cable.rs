//! A serial cable to another Lorraine, over TCP.
//!
//! Both are given one address. The first that can listen there does, and the other calls it. Each
//! begins with a greeting, so that no other program at that address hears the Amiga or talks to it.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

use lorraine_emulator::CableEnd;

const GREETING: &[u8] = b"Lorraine serial cable 1\n";
/// Between two looks for a partner or for the end of the run, and for an answer.
const PAUSE: Duration = Duration::from_millis(50);
const PATIENCE: Duration = Duration::from_secs(3);
/// So many portions wait for the Amiga. Further ones stay with the sender.
const MOST_WAITING: usize = 64;

enum News {
    Partner(Option<TcpStream>),
    Bytes(Vec<u8>),
}

struct End {
    address: SocketAddr,
    news: Receiver<News>,
    partner: Option<TcpStream>,
    /// The thread ends when this goes.
    _life: Arc<()>,
}

pub fn open(address: &str) -> io::Result<Box<dyn CableEnd>> {
    let address = match address.parse::<u16>() {
        Ok(port) => (Ipv4Addr::LOCALHOST, port).into(),
        Err(_) => address.to_socket_addrs()?.next().ok_or(ErrorKind::NotFound)?,
    };
    let listener = listen(address)?;
    let address = listener.as_ref().map_or(Ok(address), TcpListener::local_addr)?;
    let ((sender, news), life) = (mpsc::sync_channel(MOST_WAITING), Arc::new(()));
    let alive = Arc::downgrade(&life);
    thread::spawn(move || find_partners(address, listener, &sender, &alive));
    Ok(Box::new(End { address, news, partner: None, _life: life }))
}

/// There is no listener where the address is another program's or another computer's.
fn listen(address: SocketAddr) -> io::Result<Option<TcpListener>> {
    match TcpListener::bind(address) {
        Ok(listener) => listener.set_nonblocking(true).map(|()| Some(listener)),
        Err(error)
            if matches!(error.kind(), ErrorKind::AddrInUse | ErrorKind::AddrNotAvailable) =>
        {
            Ok(None)
        }
        Err(error) => Err(error),
    }
}

fn find_partners(
    address: SocketAddr,
    mut listener: Option<TcpListener>,
    news: &SyncSender<News>,
    alive: &Weak<()>,
) {
    while alive.strong_count() > 0 {
        let stream = match &listener {
            Some(listener) => listener.accept().map(|(stream, _)| stream),
            None => TcpStream::connect_timeout(&address, PATIENCE),
        };
        match stream.and_then(greet) {
            Ok(stream) => {
                let _ = pass_on(stream, news, alive);
                let _ = news.send(News::Partner(None));
            }
            Err(_) => thread::sleep(if listener.is_some() { PAUSE } else { 10 * PAUSE }),
        }
        listener = listener.or_else(|| listen(address).ok().flatten());
    }
}

fn greet(mut stream: TcpStream) -> io::Result<TcpStream> {
    let mut answer = [0; GREETING.len()];
    stream.set_nonblocking(false)?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(Duration::from_millis(1)))?;
    stream.write_all(GREETING)?;
    stream.read_exact(&mut answer)?;
    stream.set_read_timeout(Some(PAUSE))?;
    if answer == GREETING { Ok(stream) } else { Err(ErrorKind::InvalidData.into()) }
}

/// Until either end goes.
fn pass_on(mut stream: TcpStream, news: &SyncSender<News>, alive: &Weak<()>) -> Option<()> {
    use ErrorKind::{Interrupted, TimedOut, WouldBlock};
    news.send(News::Partner(stream.try_clone().ok())).ok()?;
    let mut bytes = [0; 1024];
    while alive.strong_count() > 0 {
        match stream.read(&mut bytes) {
            Ok(length @ 1..) => news.send(News::Bytes(bytes[..length].into())).ok()?,
            Err(error) if matches!(error.kind(), WouldBlock | TimedOut | Interrupted) => {}
            _ => break,
        }
    }
    Some(())
}

impl CableEnd for End {
    fn address(&self) -> String {
        self.address.to_string()
    }

    fn has_partner(&self) -> bool {
        self.partner.is_some()
    }

    fn send(&mut self, bytes: &[u8]) {
        // A partner that has long stopped listening loses them, as on a real cable.
        let _ = self.partner.as_mut().map(|partner| partner.write_all(bytes));
    }

    fn receive(&mut self) -> Vec<u8> {
        let mut all = Vec::new();
        for news in self.news.try_iter().take(MOST_WAITING) {
            match news {
                News::Bytes(bytes) => all.extend(bytes),
                News::Partner(partner) => {
                    self.partner = partner;
                    break;
                }
            }
        }
        all
    }
}
