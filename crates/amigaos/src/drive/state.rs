//! What the Amiga has open on the drive. The names of the fields are a stored format.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use lorraine_media::tree::{self, fold};
use serde::{Deserialize, Serialize};

/// The most open files, spare blocks or waiting replies. Only a program gone wild has more.
pub const MOST_OF_A_KIND: usize = 1 << 16;

/// All that the Amiga has open, and where: what a stored machine needs of its drive.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct State {
    pub(super) dos_version: u32,
    pub(super) is_launched: bool,
    pub(super) mounted: Vec<Mounted>,
    /// By address.
    pub(super) locks: BTreeMap<u32, Claim>,
    /// By `fh_Arg1`.
    pub(super) handles: BTreeMap<u32, Handle>,
    pub(super) last_handle: u32,
    pub(super) keys: Keys,
    pub(super) watches: Watches,
    pub(super) orders: VecDeque<Order>,
    pub(super) free_blocks: Vec<u32>,
    pub(super) is_out_of_memory: bool,
    /// The tasks that are inside `LoadSeg`.
    pub(super) loaders: Vec<u32>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Mounted {
    pub(super) unit: usize,
    pub(super) port: u32,
    /// Its `DosList` entry.
    pub(super) node: u32,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Order {
    Reply { port: u32, message: u32 },
    Notify { request: u32 },
}

/// A path on a unit, with its names spelt as they are there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnitPath {
    pub unit: usize,
    pub path: String,
}

impl UnitPath {
    pub fn root(unit: usize) -> Self {
        Self { unit, path: String::new() }
    }

    pub fn parent(&self) -> Option<Self> {
        (!self.path.is_empty())
            .then(|| Self { unit: self.unit, path: tree::split(&self.path).0.into() })
    }

    pub fn child(&self, name: &str) -> Self {
        Self { unit: self.unit, path: tree::join(&self.path, name) }
    }

    /// The rest of its path, if it is `other` or lies inside that.
    pub fn below(&self, other: &Self) -> Option<&str> {
        let rest = self.path.strip_prefix(&other.path).filter(|_| self.unit == other.unit)?;
        if rest.is_empty() { Some(rest) } else { rest.strip_prefix('/') }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Claim {
    pub spot: UnitPath,
    pub is_exclusive: bool,
}

/// The numbers that stand for paths in `fl_Key` and `fib_DiskKey`, as block numbers do on a disk.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Keys {
    paths: Vec<String>,
    numbers: BTreeMap<String, u32>,
}

impl Keys {
    pub fn number(&mut self, path: &str) -> u32 {
        *self.numbers.entry(fold(path)).or_insert_with(|| {
            self.paths.push(fold(path));
            self.paths.len() as u32
        })
    }

    /// The folded path.
    pub fn path(&self, number: u32) -> Option<&str> {
        self.paths.get(number.checked_sub(1)? as usize).map(String::as_str)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Handle {
    pub claim: Claim,
    pub position: u64,
    pub is_changed: bool,
    /// What `LoadSeg` reads in place of the file.
    pub plain: Option<Arc<[u8]>>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Watches {
    /// By the request's address.
    pub requests: BTreeMap<u32, Watch>,
    /// The request of each message that has not been replied.
    pub sent: BTreeMap<u32, u32>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Watch {
    pub unit: usize,
    /// Folded, since what it leads to may not exist yet.
    pub path: String,
    /// Whether a change waits for the last message to be replied.
    pub is_deferred: bool,
}
