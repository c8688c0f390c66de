//! Files that are dropped on the window, by the XDND protocol.
//!
//! Messages to minifb's window would go to minifb, so a window of our own is its *proxy*.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, PropMode,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

const VERSION: u32 = 5;
/// In units of four bytes.
const LONGEST_LIST: u32 = 1 << 16;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        XdndAware, XdndProxy, XdndPosition, XdndStatus, XdndDrop, XdndFinished, XdndSelection,
        XdndActionCopy, UriList: b"text/uri-list",
    }
}

pub struct Drops {
    atoms: Atoms,
    window: u32,
    proxy: u32,
    /// The window that has been asked for its files.
    source: Option<u32>,
    pub files: Vec<PathBuf>,
}

impl Drops {
    pub fn accept(x: &RustConnection, window: u32, proxy: u32) -> Option<Self> {
        let (atoms, replace) = (Atoms::new(x).ok()?.reply().ok()?, PropMode::REPLACE);
        for own in [window, proxy] {
            x.change_property32(replace, own, atoms.XdndAware, AtomEnum::ATOM, &[VERSION]).ok()?;
            x.change_property32(replace, own, atoms.XdndProxy, AtomEnum::WINDOW, &[proxy]).ok()?;
        }
        Some(Self { atoms, window, proxy, source: None, files: Vec::new() })
    }

    pub fn hear(&mut self, x: &RustConnection, message: &ClientMessageEvent) -> Option<()> {
        let (atoms, [source, _, time, ..]) = (self.atoms, message.data.as_data32());
        if message.type_ == atoms.XdndPosition {
            self.answer(x, source, atoms.XdndStatus, [1, 0, 0, atoms.XdndActionCopy])?;
        } else if message.type_ == atoms.XdndDrop {
            let selection = atoms.XdndSelection;
            x.convert_selection(self.proxy, selection, atoms.UriList, selection, time).ok()?;
            self.source = Some(source);
        }
        x.flush().ok()
    }

    /// The source has handed its list over, or has none.
    pub fn receive(&mut self, x: &RustConnection) -> Option<()> {
        let (atoms, source) = (self.atoms, self.source.take()?);
        let list =
            x.get_property(true, self.proxy, atoms.XdndSelection, AtomEnum::ANY, 0, LONGEST_LIST);
        self.files = String::from_utf8_lossy(&list.ok()?.reply().ok()?.value)
            .lines()
            .filter_map(path_in)
            .collect();
        self.answer(x, source, atoms.XdndFinished, [1, atoms.XdndActionCopy, 0, 0])?;
        x.flush().ok()
    }

    fn answer(
        &self,
        x: &RustConnection,
        to: u32,
        kind: Atom,
        [a, b, c, d]: [u32; 4],
    ) -> Option<()> {
        let message = ClientMessageEvent::new(32, to, kind, [self.window, a, b, c, d]);
        x.send_event(false, to, EventMask::NO_EVENT, message).ok().map(drop)
    }
}

fn path_in(uri: &str) -> Option<PathBuf> {
    let host_and_path = uri.strip_prefix("file://")?;
    let path = percent_encoding::percent_decode_str(&host_and_path[host_and_path.find('/')?..]);
    Some(OsString::from_vec(path.collect()).into())
}
