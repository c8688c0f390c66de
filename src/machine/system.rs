//! Reading the structures of the Amiga's operating system, by the offsets of its include files.
//!
//! A program may have filled that memory with anything, so every list is cut short and every read
//! can fail.

use std::iter::successors;

use super::Machine;
use super::memory::Memory;

const EXEC_BASE: u32 = 4;
// In ExecBase.
const CHK_BASE: u32 = 38;
const THIS_TASK: u32 = 276;
const LIB_LIST: u32 = 378;
const TASK_WAIT: u32 = 420;
const EXEC_BASE_SIZE: u32 = 632;
// In what follows it in the built-in ROM.
const OWN_EXEC_BASE: u32 = 16;
// In a node.
const LN_PRED: u32 = 4;
const LN_NAME: u32 = 10;
// In a task.
const TC_STATE: u32 = 15;
const TS_RUN: u8 = 2;

const LONGEST_LIST: usize = 200;
const LONGEST_STRING: u32 = 200;

/// A place in the Amiga's memory. Methods take the offset of a field.
#[derive(Clone, Copy)]
pub struct Struct<'a> {
    memory: &'a Memory,
    pub address: u32,
}

impl<'a> Struct<'a> {
    pub fn at(machine: &'a Machine, address: u32) -> Self {
        Self { memory: &machine.board.memory, address }
    }

    fn exec(memory: &'a Memory) -> Option<Self> {
        let exec = Self { memory, address: 0 }.pointer(EXEC_BASE)?;
        (exec.long(CHK_BASE)? == !exec.address).then_some(exec)
    }

    /// What the built-in ROM keeps after ExecBase: `struct RomState` of `rom_call.h`.
    pub fn rom_state(machine: &'a Machine) -> Option<Self> {
        let exec = Self::exec(&machine.board.memory)?;
        let state = Self { address: exec.address.checked_add(EXEC_BASE_SIZE)?, ..exec };
        (state.long(OWN_EXEC_BASE)? == exec.address).then_some(state)
    }

    /// The task that is running, or was last.
    pub fn task(machine: &'a Machine) -> Option<Self> {
        Self::task_in(&machine.board.memory)
    }

    /// Whether no task runs. A frame ends as its interrupt is taken, so the CPU itself seldom rests then.
    pub fn is_idle(machine: &Machine) -> bool {
        Struct::task(machine).and_then(|task| task.byte(TC_STATE)).is_some_and(|it| it != TS_RUN)
    }

    pub(super) fn task_in(memory: &'a Memory) -> Option<Self> {
        Self::exec(memory)?.pointer(THIS_TASK)
    }

    pub fn waiting_tasks(machine: &'a Machine) -> impl Iterator<Item = Self> {
        Self::exec(&machine.board.memory).into_iter().flat_map(|exec| exec.list(TASK_WAIT))
    }

    /// The base of a library that is in memory.
    pub fn library(machine: &'a Machine, name: &str) -> Option<Self> {
        let exec = Self::exec(&machine.board.memory)?;
        exec.list(LIB_LIST).find(|library| library.name().as_deref() == Some(name))
    }

    pub fn byte(self, field: u32) -> Option<u8> {
        self.memory.peek(self.address.checked_add(field)?)
    }

    pub fn word(self, field: u32) -> Option<u16> {
        Some(u16::from_be_bytes([self.byte(field)?, self.byte(field + 1)?]))
    }

    pub fn signed(self, field: u32) -> Option<i32> {
        Some((self.word(field)? as i16).into())
    }

    pub fn long(self, field: u32) -> Option<u32> {
        Some(u32::from(self.word(field)?) << 16 | u32::from(self.word(field + 2)?))
    }

    /// What a field points to, unless it is null.
    pub fn pointer(self, field: u32) -> Option<Self> {
        Some(Self { address: self.long(field).filter(|address| *address != 0)?, ..self })
    }

    /// The string that a field points to.
    pub fn string(self, field: u32) -> Option<String> {
        self.pointer(field).map(Self::text)
    }

    /// The string that begins here.
    pub fn text(self) -> String {
        let bytes = (0..LONGEST_STRING).map_while(|index| self.byte(index).filter(|b| *b != 0));
        bytes.map(char::from).collect()
    }

    /// The name of a node.
    pub fn name(self) -> Option<String> {
        self.string(LN_NAME)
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
