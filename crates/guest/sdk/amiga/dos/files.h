/* What a program sees of files: modes, errors, locks, directory entries, dates and notification. */
#pragma once
#include "../exec.h"

#define BADDR(bptr) ((APTR)((ULONG)(bptr) << 2))
#define MKBADDR(address) ((BPTR)((ULONG)(address) >> 2))
/* Points to a length byte and that many letters. */
typedef BPTR BSTR;

enum { DOSFALSE = 0, DOSTRUE = -1 };
enum { MODE_READWRITE = 1004, MODE_OLDFILE, MODE_NEWFILE };
enum { OFFSET_BEGINNING = -1, OFFSET_CURRENT, OFFSET_END };
enum { SHARED_LOCK = -2, EXCLUSIVE_LOCK, ACCESS_READ = SHARED_LOCK, ACCESS_WRITE };
enum { LOCK_DIFFERENT = -1, LOCK_SAME, LOCK_SAME_VOLUME };
enum { CHANGE_LOCK, CHANGE_FH };
enum { LINK_HARD, LINK_SOFT };
enum { BUF_LINE, BUF_FULL, BUF_NONE };
enum { ENDSTREAMCH = -1 };

enum {
    ERROR_NO_FREE_STORE = 103, ERROR_TASK_TABLE_FULL = 105,
    ERROR_BAD_TEMPLATE = 114, ERROR_BAD_NUMBER, ERROR_REQUIRED_ARG_MISSING, ERROR_KEY_NEEDS_ARG,
    ERROR_TOO_MANY_ARGS, ERROR_UNMATCHED_QUOTES, ERROR_LINE_TOO_LONG, ERROR_FILE_NOT_OBJECT,
    ERROR_INVALID_RESIDENT_LIBRARY,
    ERROR_NO_DEFAULT_DIR = 201, ERROR_OBJECT_IN_USE, ERROR_OBJECT_EXISTS, ERROR_DIR_NOT_FOUND,
    ERROR_OBJECT_NOT_FOUND, ERROR_BAD_STREAM_NAME, ERROR_OBJECT_TOO_LARGE,
    ERROR_ACTION_NOT_KNOWN = 209, ERROR_INVALID_COMPONENT_NAME, ERROR_INVALID_LOCK,
    ERROR_OBJECT_WRONG_TYPE, ERROR_DISK_NOT_VALIDATED, ERROR_DISK_WRITE_PROTECTED,
    ERROR_RENAME_ACROSS_DEVICES, ERROR_DIRECTORY_NOT_EMPTY, ERROR_TOO_MANY_LEVELS,
    ERROR_DEVICE_NOT_MOUNTED, ERROR_SEEK_ERROR, ERROR_COMMENT_TOO_BIG, ERROR_DISK_FULL,
    ERROR_DELETE_PROTECTED, ERROR_WRITE_PROTECTED, ERROR_READ_PROTECTED, ERROR_NOT_A_DOS_DISK,
    ERROR_NO_DISK,
    ERROR_NO_MORE_ENTRIES = 232, ERROR_IS_SOFT_LINK, ERROR_OBJECT_LINKED, ERROR_BAD_HUNK,
    ERROR_NOT_IMPLEMENTED,
    ERROR_RECORD_NOT_LOCKED = 240, ERROR_LOCK_COLLISION, ERROR_LOCK_TIMEOUT, ERROR_UNLOCK_ERROR,
    ERROR_BUFFER_OVERFLOW = 303, ERROR_BREAK, ERROR_NOT_EXECUTABLE,
};
enum { FAULT_MAX = 82 };
/* What ErrorReport's argument is, and two codes that only it knows. */
enum { REPORT_STREAM, REPORT_TASK, REPORT_LOCK, REPORT_VOLUME, REPORT_INSERT };
enum { ABORT_BUSY = 288, ABORT_DISK_ERROR = 296 };

enum { TICKS_PER_SECOND = 50 };
struct DateStamp { LONG ds_Days, ds_Minute, ds_Tick; };
struct DateTime {
    struct DateStamp dat_Stamp;
    UBYTE dat_Format, dat_Flags;
    char *dat_StrDay, *dat_StrDate, *dat_StrTime;
};
enum { FORMAT_DOS, FORMAT_INT, FORMAT_USA, FORMAT_CDN, FORMAT_DEF };
enum { DTF_SUBST = 1, DTF_FUTURE = 2 };
enum { LEN_DATSTRING = 16 };

/* Like all that AmigaDOS reaches by BPTR, it must lie on a long word: allocate it. A handler puts a
 * length byte before the name and the comment, and dos.library takes it away. */
struct FileInfoBlock {
    LONG fib_DiskKey, fib_DirEntryType;
    char fib_FileName[108];
    LONG fib_Protection, fib_EntryType, fib_Size, fib_NumBlocks;
    struct DateStamp fib_Date;
    char fib_Comment[80];
    UWORD fib_OwnerUID, fib_OwnerGID;
    char fib_Reserved[32];
};
enum {
    FIBF_DELETE = 1, FIBF_EXECUTE = 2, FIBF_WRITE = 4, FIBF_READ = 8, FIBF_ARCHIVE = 16,
    FIBF_PURE = 32, FIBF_SCRIPT = 64,
    FIBF_GRP_DELETE = 1 << 8, FIBF_GRP_EXECUTE = 1 << 9, FIBF_GRP_WRITE = 1 << 10, FIBF_GRP_READ = 1 << 11,
    FIBF_OTR_DELETE = 1 << 12, FIBF_OTR_EXECUTE = 1 << 13, FIBF_OTR_WRITE = 1 << 14, FIBF_OTR_READ = 1 << 15,
};
enum { ST_PIPEFILE = -5, ST_LINKFILE, ST_FILE, ST_ROOT = 1, ST_USERDIR, ST_SOFTLINK, ST_LINKDIR };

/* Only the fields up to the one asked for are there. */
struct ExAllData {
    struct ExAllData *ed_Next;
    char *ed_Name;
    LONG ed_Type;
    ULONG ed_Size, ed_Prot, ed_Days, ed_Mins, ed_Ticks;
    char *ed_Comment;
    UWORD ed_OwnerUID, ed_OwnerGID;
};
enum { ED_NAME = 1, ED_TYPE, ED_SIZE, ED_PROTECTION, ED_DATE, ED_COMMENT, ED_OWNER };
struct ExAllControl { ULONG eac_Entries, eac_LastKey; char *eac_MatchString; struct Hook *eac_MatchFunc; };

struct InfoData {
    LONG id_NumSoftErrors, id_UnitNumber, id_DiskState, id_NumBlocks, id_NumBlocksUsed;
    LONG id_BytesPerBlock, id_DiskType;
    BPTR id_VolumeNode;
    LONG id_InUse;
};
enum { ID_WRITE_PROTECTED = 80, ID_VALIDATING, ID_VALIDATED };
enum {
    ID_NO_DISK_PRESENT = -1, ID_UNREADABLE_DISK = 0x42414400, ID_NOT_REALLY_DOS = 0x4E444F53,
    ID_KICKSTART_DISK = 0x4B49434B, ID_MSDOS_DISK = 0x4D534400,
    ID_DOS_DISK = 0x444F5300, ID_FFS_DISK, ID_INTER_DOS_DISK, ID_INTER_FFS_DISK, ID_FASTDIR_DOS_DISK,
    ID_FASTDIR_FFS_DISK,
};

struct FileLock { BPTR fl_Link; LONG fl_Key, fl_Access; struct MsgPort *fl_Task; BPTR fl_Volume; };
/* fh_Port is not a port: it is non-zero for a console. fh_Type is the handler, or NULL for NIL:. */
struct FileHandle {
    struct Message *fh_Link;
    struct MsgPort *fh_Port, *fh_Type;
    LONG fh_Buf, fh_Pos, fh_End, fh_Funcs, fh_Func2, fh_Func3, fh_Arg1, fh_Arg2;
};

struct RecordLock { BPTR rec_FH; ULONG rec_Offset, rec_Length, rec_Mode; };
enum { REC_EXCLUSIVE, REC_EXCLUSIVE_IMMED, REC_SHARED, REC_SHARED_IMMED };

struct NotifyRequest {
    char *nr_Name, *nr_FullName;
    ULONG nr_UserData, nr_Flags;
    union {
        struct { struct MsgPort *nr_Port; } nr_Msg;
        struct { struct Task *nr_Task; UBYTE nr_SignalNum, nr_pad[3]; } nr_Signal;
    } nr_stuff;
    ULONG nr_Reserved[4], nr_MsgCount;
    struct MsgPort *nr_Handler;
};
enum { NRF_SEND_MESSAGE = 1, NRF_SEND_SIGNAL = 2, NRF_WAIT_REPLY = 8, NRF_NOTIFY_INITIAL = 16 };
#define NRF_MAGIC 0x80000000ul
#define NR_HANDLER_FLAGS 0xFFFF0000ul
struct NotifyMessage {
    struct Message nm_ExecMessage;
    ULONG nm_Class;
    UWORD nm_Code;
    struct NotifyRequest *nm_NReq;
    ULONG nm_DoNotTouch, nm_DoNotTouch2;
};
enum { NOTIFY_CLASS = 0x40000000, NOTIFY_CODE = 0x1234 };
