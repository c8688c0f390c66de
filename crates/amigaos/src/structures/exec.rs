//! `exec.library`'s structures.

/// The address of the pointer to ExecBase.
pub const ABS_EXEC_BASE: u32 = 4;

// In ExecBase.
pub const CHK_BASE: u32 = 38;
pub const SYS_STK_UPPER: u32 = 54;
pub const THIS_TASK: u32 = 276;
pub const ATTN_FLAGS: u32 = 296;
pub const AFF_68881: u16 = 0x10;
pub const MEM_LIST: u32 = 322;
pub const LIB_LIST: u32 = 378;
pub const PORT_LIST: u32 = 392;
pub const TASK_READY: u32 = 406;
pub const TASK_WAIT: u32 = 420;
pub const EXEC_BASE_SIZE: u32 = 632;

// In a Node.
pub const LN_PRED: u32 = 4;
pub const LN_TYPE: u32 = 8;
pub const NT_PROCESS: u8 = 13;
pub const LN_PRI: u32 = 9;
pub const LN_NAME: u32 = 10;

// In a Library.
pub const LIB_NEG_SIZE: u32 = 16;
/// The bytes of an entry in its jump table.
pub const LIB_VECTSIZE: u32 = 6;

// In a MsgPort.
pub const MP_SIG_BIT: u32 = 15;
pub const MP_SIG_TASK: u32 = 16;

// In a Task.
pub const TC_STATE: u32 = 15;
pub const TS_RUN: u8 = 2;
pub const TC_SIG_WAIT: u32 = 22;
pub const TC_SP_REG: u32 = 54;
pub const TC_SP_LOWER: u32 = 58;
pub const TC_SP_UPPER: u32 = 62;
/// Only AROS has this extension.
pub const TC_ETASK: u32 = 34;
/// In that extension: the owner of its message port.
pub const ET_PORT_TASK: u32 = 68;

// In a MemHeader, and in one of its free chunks.
pub const MH_FIRST: u32 = 16;
pub const MH_LOWER: u32 = 20;
pub const MH_UPPER: u32 = 24;
pub const MC_BYTES: u32 = 4;
/// Memory is given out in multiples of this.
pub const MEM_BLOCKSIZE: u32 = 8;

pub const MEMF_CHIP: u32 = 2;
/// In the number of an alert.
pub const AT_DEAD_END: u32 = 0x8000_0000;
