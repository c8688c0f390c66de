//! Reading the structures of the Amiga's operating system.
//!
//! A program may have filled that memory with anything, so every list is cut short and every read
//! can fail.

use std::iter::successors;

use lorraine_guest::interface::ROM_STATE_SYS_BASE;
use lorraine_hardware::{GuestMemory, Machine, WildPointer};
use lorraine_media::tree::{from_latin1, printable};

use crate::structures::dos::{CLI_COMMAND_NAME, CLI_MODULE, PR_CLI};
use crate::structures::exec::*;

const LONGEST_LIST: usize = 200;
const LONGEST_STRING: u32 = 200;

/// The text that begins at an address, while the host serves a request.
pub(crate) fn text_at(memory: &GuestMemory, address: u32) -> Result<String, WildPointer> {
    memory.until_nul(address).map(|bytes| from_latin1(&bytes))
}

/// The address of the running task. This is the [`FaultProbe`](lorraine_hardware::FaultProbe).
pub fn running_task(peek: &dyn Fn(u32) -> Option<u8>) -> Option<u32> {
    Some(Struct::exec(&peek)?.pointer(THIS_TASK)?.address)
}

trait Memory {
    fn peek(&self, address: u32) -> Option<u8>;
}

impl Memory for Machine {
    fn peek(&self, address: u32) -> Option<u8> {
        self.peek(address)
    }
}

impl Memory for &dyn Fn(u32) -> Option<u8> {
    fn peek(&self, address: u32) -> Option<u8> {
        self(address)
    }
}

/// A place in the Amiga's memory. Methods take the offset of a field.
#[derive(Clone, Copy)]
pub struct Struct<'a> {
    memory: &'a dyn Memory,
    pub address: u32,
}

impl<'a> Struct<'a> {
    pub fn at(machine: &'a Machine, address: u32) -> Self {
        Self { memory: machine, address }
    }

    fn exec(memory: &'a dyn Memory) -> Option<Self> {
        let exec = Self { memory, address: 0 }.pointer(ABS_EXEC_BASE)?;
        (exec.long(CHK_BASE)? == !exec.address).then_some(exec)
    }

    pub fn exec_base(machine: &'a Machine) -> Option<Self> {
        Self::exec(machine)
    }

    /// What the built-in ROM keeps after ExecBase: `struct RomState` of `rom_call.h`.
    pub fn rom_state(machine: &'a Machine) -> Option<Self> {
        let exec = Self::exec(machine)?;
        let state = Self { address: exec.address.checked_add(EXEC_BASE_SIZE)?, ..exec };
        (state.long(ROM_STATE_SYS_BASE)? == exec.address).then_some(state)
    }

    /// The task that is running, or was last.
    pub fn task(machine: &'a Machine) -> Option<Self> {
        Self::exec(machine)?.pointer(THIS_TASK)
    }

    /// Whether no task runs. A frame ends as its interrupt is taken, so the CPU itself seldom rests then.
    pub fn is_idle(machine: &Machine) -> bool {
        Struct::task(machine).and_then(|task| task.byte(TC_STATE)).is_some_and(|it| it != TS_RUN)
    }

    pub fn waiting_tasks(machine: &'a Machine) -> impl Iterator<Item = Self> {
        Self::exec(machine).into_iter().flat_map(|exec| exec.list(TASK_WAIT))
    }

    /// The base of a library that is in memory.
    pub fn library(machine: &'a Machine, name: &str) -> Option<Self> {
        let exec = Self::exec(machine)?;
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

    /// What a BCPL pointer in a field points to, unless it is null.
    pub fn bcpl_pointer(self, field: u32) -> Option<Self> {
        self.pointer(field).map(|it| Self { address: it.address << 2, ..it })
    }

    /// The string that a field points to.
    pub fn string(self, field: u32) -> Option<String> {
        self.pointer(field).map(Self::text)
    }

    /// The string that begins here.
    pub fn text(self) -> String {
        let bytes = (0..LONGEST_STRING).map_while(|index| self.byte(index).filter(|b| *b != 0));
        from_latin1(&Vec::from_iter(bytes))
    }

    /// The name of a node.
    pub fn name(self) -> Option<String> {
        self.string(LN_NAME)
    }

    fn shell(self) -> Option<Self> {
        self.byte(LN_TYPE).filter(|kind| *kind == NT_PROCESS).and(self.bcpl_pointer(PR_CLI))
    }

    /// Where the command lies that a task runs, if it is a shell.
    pub fn command_segments(self) -> Option<u32> {
        Some(self.shell()?.bcpl_pointer(CLI_MODULE)?.address)
    }

    /// What users know a task as: the command that it runs, or else its own name.
    pub fn task_name(self) -> Option<String> {
        let command = || {
            let name = self.command_segments().and(self.shell()?.bcpl_pointer(CLI_COMMAND_NAME))?;
            let bytes = (1..=name.byte(0)?).map_while(|index| name.byte(index.into()));
            Some(from_latin1(&Vec::from_iter(bytes))).filter(|name| !name.is_empty())
        };
        command().or_else(|| self.name()).map(|name| printable(&name))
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
