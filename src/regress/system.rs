//! Reading the structures of the Amiga's operating system, by the offsets of its include files.
//!
//! A program may have filled that memory with anything, so every list is cut short and every read
//! can fail.

use std::iter::successors;

use crate::machine::Machine;

const EXEC_BASE: u32 = 4;
// In ExecBase.
const CHK_BASE: u32 = 38;
const LIB_LIST: u32 = 378;
// In a node.
const LN_PRED: u32 = 4;
const LN_NAME: u32 = 10;

const LONGEST_LIST: usize = 200;
const LONGEST_STRING: u32 = 200;

/// A place in the Amiga's memory. Methods take the offset of a field.
#[derive(Clone, Copy)]
pub struct Struct<'a> {
    machine: &'a Machine,
    pub address: u32,
}

impl<'a> Struct<'a> {
    /// The base of a library that is in memory.
    pub fn library(machine: &'a Machine, name: &str) -> Option<Self> {
        let exec = Self { machine, address: 0 }.pointer(EXEC_BASE)?;
        (exec.long(CHK_BASE)? == !exec.address).then_some(())?;
        exec.list(LIB_LIST).find(|library| library.string(LN_NAME).as_deref() == Some(name))
    }

    pub fn byte(self, field: u32) -> Option<u8> {
        self.machine.peek(self.address.checked_add(field)?)
    }

    pub fn word(self, field: u32) -> Option<u16> {
        Some(u16::from_be_bytes([self.byte(field)?, self.byte(field + 1)?]))
    }

    pub fn signed(self, field: u32) -> Option<i32> {
        Some((self.word(field)? as i16).into())
    }

    fn long(self, field: u32) -> Option<u32> {
        Some(u32::from(self.word(field)?) << 16 | u32::from(self.word(field + 2)?))
    }

    /// What a field points to, unless it is null.
    pub fn pointer(self, field: u32) -> Option<Self> {
        Some(Self { address: self.long(field).filter(|address| *address != 0)?, ..self })
    }

    /// The string that a field points to.
    pub fn string(self, field: u32) -> Option<String> {
        let string = self.pointer(field)?;
        let bytes = (0..LONGEST_STRING).map_while(|index| string.byte(index).filter(|b| *b != 0));
        Some(bytes.map(char::from).collect())
    }

    /// What a field points to, and its successors, each pointed to by the first field of the last.
    pub fn chain(self, field: u32) -> impl Iterator<Item = Self> {
        successors(self.pointer(field), |node| node.pointer(0)).take(LONGEST_LIST)
    }

    /// The nodes of an Exec list, as far as its links agree.
    pub fn list(self, field: u32) -> impl Iterator<Item = Self> {
        self.chain(field).take_while(|node| {
            node.pointer(0).and_then(|next| next.long(LN_PRED)) == Some(node.address)
        })
    }
}
