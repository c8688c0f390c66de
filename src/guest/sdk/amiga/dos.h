/* AmigaDOS: files, locks, processes, packets and the device list. */
#pragma once
#include "exec.h"

#define BADDR(bptr) ((APTR)((ULONG)(bptr) << 2))
#define MKBADDR(address) ((BPTR)((ULONG)(address) >> 2))

enum { DOSFALSE = 0, DOSTRUE = -1 };
enum { MODE_READWRITE = 1004, MODE_OLDFILE, MODE_NEWFILE };
enum { OFFSET_BEGINNING = -1, OFFSET_CURRENT, OFFSET_END };
enum { SHARED_LOCK = -2, EXCLUSIVE_LOCK };
enum { RETURN_OK, RETURN_WARN = 5, RETURN_ERROR = 10, RETURN_FAIL = 20 };
enum { SIGBREAKF_CTRL_C = 1 << 12, SIGBREAKF_CTRL_D = 1 << 13, SIGBREAKF_CTRL_F = 1 << 15 };
enum { TICKS_PER_SECOND = 50 };
enum {
    ERROR_NO_FREE_STORE = 103, ERROR_BAD_NUMBER = 115, ERROR_REQUIRED_ARG_MISSING,
    ERROR_KEY_NEEDS_ARG, ERROR_TOO_MANY_ARGS, ERROR_LINE_TOO_LONG = 120, ERROR_FILE_NOT_OBJECT,
    ERROR_OBJECT_IN_USE = 202, ERROR_OBJECT_EXISTS, ERROR_DIR_NOT_FOUND, ERROR_OBJECT_NOT_FOUND,
    ERROR_ACTION_NOT_KNOWN = 209, ERROR_INVALID_COMPONENT_NAME, ERROR_INVALID_LOCK,
    ERROR_OBJECT_WRONG_TYPE, ERROR_DISK_WRITE_PROTECTED = 214, ERROR_RENAME_ACROSS_DEVICES,
    ERROR_DIRECTORY_NOT_EMPTY, ERROR_DEVICE_NOT_MOUNTED = 218, ERROR_SEEK_ERROR,
    ERROR_COMMENT_TOO_BIG, ERROR_DISK_FULL, ERROR_DELETE_PROTECTED, ERROR_WRITE_PROTECTED,
    ERROR_READ_PROTECTED, ERROR_NO_MORE_ENTRIES = 232, ERROR_NOT_IMPLEMENTED = 236,
    ERROR_BREAK = 304,
};

struct DateStamp { LONG ds_Days, ds_Minute, ds_Tick; };

/* Like all that AmigaDOS reaches by BPTR, it must lie on a long word: allocate it. */
struct FileInfoBlock {
    LONG fib_DiskKey, fib_DirEntryType;
    char fib_FileName[108];
    LONG fib_Protection, fib_EntryType, fib_Size, fib_NumBlocks;
    struct DateStamp fib_Date;
    char fib_Comment[80], fib_Reserved[36];
};
enum {
    FIBF_DELETE = 1, FIBF_EXECUTE = 2, FIBF_WRITE = 4, FIBF_READ = 8, FIBF_ARCHIVE = 16,
    FIBF_PURE = 32, FIBF_SCRIPT = 64,
};

struct InfoData {
    LONG id_NumSoftErrors, id_UnitNumber, id_DiskState, id_NumBlocks, id_NumBlocksUsed;
    LONG id_BytesPerBlock, id_DiskType;
    BPTR id_VolumeNode;
    LONG id_InUse;
};

struct FileLock { BPTR fl_Link; LONG fl_Key, fl_Access; struct MsgPort *fl_Task; BPTR fl_Volume; };
struct FileHandle {
    struct Message *fh_Link;
    struct MsgPort *fh_Port, *fh_Type;
    LONG fh_Buf, fh_Pos, fh_End, fh_Funcs, fh_Func2, fh_Func3, fh_Arg1, fh_Arg2;
};

struct Process {
    struct Task pr_Task;
    struct MsgPort pr_MsgPort;
    WORD pr_Pad;
    BPTR pr_SegList;
    LONG pr_StackSize;
    APTR pr_GlobVec;
    LONG pr_TaskNum;
    BPTR pr_StackBase;
    LONG pr_Result2;
    BPTR pr_CurrentDir, pr_CIS, pr_COS;
    APTR pr_ConsoleTask, pr_FileSystemTask;
    BPTR pr_CLI;
    APTR pr_ReturnAddr, pr_PktWait, pr_WindowPtr;
    /* Version 36 */
    BPTR pr_HomeDir;
    LONG pr_Flags, pr_ExitCode, pr_ExitData;
    char *pr_Arguments;
    struct MinList pr_LocalVars;
    ULONG pr_ShellPrivate;
    BPTR pr_CES;
};
_Static_assert(offsetof(struct Process, pr_CLI) == 172, "Process");

struct CommandLineInterface {
    LONG cli_Result2;
    BPTR cli_SetName, cli_CommandDir;
    LONG cli_ReturnCode;
    BPTR cli_CommandName;
    LONG cli_FailLevel;
    BPTR cli_Prompt, cli_StandardInput, cli_CurrentInput, cli_CommandFile;
    LONG cli_Interactive, cli_Background;
    BPTR cli_CurrentOutput;
    LONG cli_DefaultStack;
    BPTR cli_StandardOutput, cli_Module;
};

struct DosPacket {
    struct Message *dp_Link;
    struct MsgPort *dp_Port;
    LONG dp_Type, dp_Res1, dp_Res2, dp_Arg1, dp_Arg2, dp_Arg3, dp_Arg4, dp_Arg5, dp_Arg6, dp_Arg7;
};
struct StandardPacket { struct Message sp_Msg; struct DosPacket sp_Pkt; };
enum {
    ACTION_SET_DATE = 34, ACTION_READ = 'R', ACTION_WRITE = 'W', ACTION_FINDUPDATE = 1004,
    ACTION_FINDINPUT, ACTION_FINDOUTPUT, ACTION_END, ACTION_SEEK, ACTION_IS_FILESYSTEM = 1027,
};

/* A device, an assign or a volume. */
struct DosList {
    BPTR dol_Next;
    LONG dol_Type;
    struct MsgPort *dol_Task;
    BPTR dol_Lock;
    union {
        struct { BPTR dol_Handler; LONG dol_StackSize, dol_Priority, dol_Startup, dol_SegList, dol_GlobVec; };
        struct { struct DateStamp dol_VolumeDate; BPTR dol_LockList; LONG dol_DiskType; };
    };
    BPTR dol_Name;
};
enum { DLT_DEVICE, DLT_DIRECTORY, DLT_VOLUME, DLT_LATE, DLT_NONBINDING };
enum { LDF_READ = 1, LDF_WRITE = 2, LDF_DEVICES = 4, LDF_VOLUMES = 8, LDF_ASSIGNS = 16, LDF_ALL = 28 };

struct DosInfo { BPTR di_McName, di_DevInfo; };
struct RootNode {
    BPTR rn_TaskArray, rn_ConsoleSegment;
    struct DateStamp rn_Time;
    LONG rn_RestartSeg;
    BPTR rn_Info;
};
struct DosLibrary { struct Library dl_lib; struct RootNode *dl_Root; };

extern struct DosLibrary *DOSBase;
#include "calls/dos.h"
