//! `dos.library`'s packets and structures.

/// The first version that comes with its own RAM disk.
pub const KICKSTART_2: u32 = 36;

pub const RETURN_ERROR: i32 = 10;
pub const RETURN_FAIL: i32 = 20;
pub const ERROR_NOT_EXECUTABLE: u32 = 305;

pub const ACTION_CURRENT_VOLUME: u32 = 7;
pub const ACTION_LOCATE_OBJECT: u32 = 8;
pub const ACTION_FREE_LOCK: u32 = 15;
pub const ACTION_DELETE_OBJECT: u32 = 16;
pub const ACTION_RENAME_OBJECT: u32 = 17;
pub const ACTION_MORE_CACHE: u32 = 18;
pub const ACTION_COPY_DIR: u32 = 19;
pub const ACTION_WAIT_CHAR: u32 = 20;
pub const ACTION_SET_PROTECT: u32 = 21;
pub const ACTION_CREATE_DIR: u32 = 22;
pub const ACTION_EXAMINE_OBJECT: u32 = 23;
pub const ACTION_EXAMINE_NEXT: u32 = 24;
pub const ACTION_DISK_INFO: u32 = 25;
pub const ACTION_INFO: u32 = 26;
pub const ACTION_FLUSH: u32 = 27;
pub const ACTION_SET_COMMENT: u32 = 28;
pub const ACTION_PARENT: u32 = 29;
pub const ACTION_SET_DATE: u32 = 34;
pub const ACTION_SAME_LOCK: u32 = 40;
pub const ACTION_READ: u32 = 82;
pub const ACTION_WRITE: u32 = 87;
pub const ACTION_SCREEN_MODE: u32 = 994;
pub const ACTION_FINDUPDATE: u32 = 1004;
pub const ACTION_FINDINPUT: u32 = 1005;
pub const ACTION_FINDOUTPUT: u32 = 1006;
pub const ACTION_END: u32 = 1007;
pub const ACTION_SEEK: u32 = 1008;
pub const ACTION_SET_FILE_SIZE: u32 = 1022;
pub const ACTION_FH_FROM_LOCK: u32 = 1026;
pub const ACTION_IS_FILESYSTEM: u32 = 1027;
pub const ACTION_CHANGE_MODE: u32 = 1028;
pub const ACTION_COPY_DIR_FH: u32 = 1030;
pub const ACTION_PARENT_FH: u32 = 1031;
pub const ACTION_EXAMINE_FH: u32 = 1034;
pub const ACTION_ADD_NOTIFY: u32 = 4097;
pub const ACTION_REMOVE_NOTIFY: u32 = 4098;

pub const DOSTRUE: u32 = u32::MAX;

// In a `Process`, and in its `CommandLineInterface`.
pub const PR_CLI: u32 = 172;
pub const CLI_COMMAND_NAME: u32 = 16;
pub const CLI_MODULE: u32 = 60;

// In a `DosPacket`.
pub const DP_PORT: u32 = 4;
pub const DP_TYPE: u32 = 8;
pub const DP_RES1: u32 = 12;
pub const DP_ARG1: u32 = 20;

// In a `FileHandle`.
pub const FH_INTERACTIVE: u32 = 4;
pub const FH_ARG1: u32 = 36;

// In a `FileInfoBlock`.
pub const FIB_FILE_NAME: u32 = 8;
pub const FIB_PROTECTION: u32 = 116;
pub const FIB_DATE: u32 = 132;
pub const FIB_COMMENT: u32 = 144;
pub const FIB_OWNER: u32 = 224;
pub const ST_USERDIR: u32 = 2;
pub const ST_FILE: u32 = -3_i32 as u32;

// In an `InfoData`.
pub const ID_CON: u32 = 0x434F_4E00;
pub const ID_VALIDATED: u32 = 82;
pub const ID_DOS_DISK: u32 = 0x444F_5300;

// Protection bits that forbid.
pub const FIBF_DELETE: u32 = 1;
pub const FIBF_WRITE: u32 = 4;
pub const FIBF_READ: u32 = 8;
// And one that does not.
pub const FIBF_ARCHIVE: u32 = 0x10;

pub const SHARED_LOCK: u32 = -2_i32 as u32;
pub const EXCLUSIVE_LOCK: u32 = -1_i32 as u32;
// In a `FileLock`.
pub const FL_ACCESS: u32 = 8;
pub const FL_TASK: u32 = 12;

// In a `NotifyRequest`.
pub const NR_FULL_NAME: u32 = 4;
pub const NR_FLAGS: u32 = 12;
pub const NR_TARGET: u32 = 16;
pub const NR_SIGNAL_NUM: u32 = 20;
pub const NR_MSG_COUNT: u32 = 40;
pub const NR_HANDLER: u32 = 44;

pub const NRF_SEND_MESSAGE: u32 = 1;
pub const NRF_SEND_SIGNAL: u32 = 2;
pub const NRF_WAIT_REPLY: u32 = 8;
pub const NRF_NOTIFY_INITIAL: u32 = 16;

pub const NOTIFY_CLASS: u32 = 0x4000_0000;
pub const NOTIFY_CODE: u16 = 0x1234;
pub const NOTIFY_MESSAGE_SIZE: u16 = 38;
