//! `exec.library`'s structures.

/// The address of the pointer to ExecBase.
pub const ABS_EXEC_BASE: u32 = 4;

// In ExecBase.
pub const CHK_BASE: u32 = 38;
pub const THIS_TASK: u32 = 276;
pub const LIB_LIST: u32 = 378;
pub const TASK_WAIT: u32 = 420;
pub const EXEC_BASE_SIZE: u32 = 632;

// In a Node.
pub const LN_PRED: u32 = 4;
pub const LN_NAME: u32 = 10;

// In a Library.
pub const LIB_NEG_SIZE: u32 = 16;
/// The bytes of an entry in its jump table.
pub const LIB_VECTSIZE: u32 = 6;

// In a MsgPort.
pub const MP_SIG_TASK: u32 = 16;

// In a Task.
pub const TC_STATE: u32 = 15;
pub const TS_RUN: u8 = 2;
/// Only AROS has this extension.
pub const TC_ETASK: u32 = 34;
/// In that extension: the owner of its message port.
pub const ET_PORT_TASK: u32 = 68;

pub const MEMF_CHIP: u32 = 2;
/// In the number of an alert.
pub const AT_DEAD_END: u32 = 0x8000_0000;
