/* What a handler sees: packets, the device list, and the geometry of a file system's partition. */
#pragma once
#include "files.h"

struct DosPacket {
    struct Message *dp_Link;
    struct MsgPort *dp_Port;
    LONG dp_Type, dp_Res1, dp_Res2, dp_Arg1, dp_Arg2, dp_Arg3, dp_Arg4, dp_Arg5, dp_Arg6, dp_Arg7;
};
struct StandardPacket { struct Message sp_Msg; struct DosPacket sp_Pkt; };
enum {
    ACTION_NIL, ACTION_STARTUP = 0, ACTION_GET_BLOCK = 2, ACTION_SET_MAP = 4, ACTION_DIE, ACTION_EVENT,
    ACTION_CURRENT_VOLUME, ACTION_LOCATE_OBJECT, ACTION_RENAME_DISK,
    ACTION_FREE_LOCK = 15, ACTION_DELETE_OBJECT, ACTION_RENAME_OBJECT, ACTION_MORE_CACHE, ACTION_COPY_DIR,
    ACTION_WAIT_CHAR, ACTION_SET_PROTECT, ACTION_CREATE_DIR, ACTION_EXAMINE_OBJECT, ACTION_EXAMINE_NEXT,
    ACTION_DISK_INFO, ACTION_INFO, ACTION_FLUSH, ACTION_SET_COMMENT, ACTION_PARENT, ACTION_TIMER,
    ACTION_INHIBIT, ACTION_DISK_TYPE, ACTION_DISK_CHANGE, ACTION_SET_DATE,
    ACTION_SAME_LOCK = 40, ACTION_READ = 'R', ACTION_WRITE = 'W',
    ACTION_SCREEN_MODE = 994, ACTION_CHANGE_SIGNAL, ACTION_READ_RETURN = 1001, ACTION_WRITE_RETURN,
    ACTION_FINDUPDATE = 1004, ACTION_FINDINPUT, ACTION_FINDOUTPUT, ACTION_END, ACTION_SEEK,
    ACTION_FORMAT = 1020, ACTION_MAKE_LINK, ACTION_SET_FILE_SIZE, ACTION_WRITE_PROTECT, ACTION_READ_LINK,
    ACTION_FH_FROM_LOCK = 1026, ACTION_IS_FILESYSTEM, ACTION_CHANGE_MODE,
    ACTION_COPY_DIR_FH = 1030, ACTION_PARENT_FH,
    ACTION_EXAMINE_ALL = 1033, ACTION_EXAMINE_FH, ACTION_EXAMINE_ALL_END, ACTION_SET_OWNER,
    ACTION_FORCE = 2001, ACTION_STACK, ACTION_QUEUE, ACTION_DROP,
    ACTION_LOCK_RECORD = 2008, ACTION_FREE_RECORD,
    ACTION_ADD_NOTIFY = 4097, ACTION_REMOVE_NOTIFY, ACTION_SERIALIZE_DISK = 4200,
};

/* A device, an assign or a volume. */
struct DosList {
    BPTR dol_Next;
    LONG dol_Type;
    struct MsgPort *dol_Task;
    BPTR dol_Lock;
    union {
        struct { BSTR dol_Handler; LONG dol_StackSize, dol_Priority, dol_Startup, dol_SegList, dol_GlobVec; };
        struct { struct DateStamp dol_VolumeDate; BPTR dol_LockList; LONG dol_DiskType; };
        struct { char *dol_AssignName; struct AssignList *dol_List; };
    };
    BSTR dol_Name;
};
/* The directories of an assign after its first. */
struct AssignList { struct AssignList *al_Next; BPTR al_Lock; };
enum { DLT_PRIVATE = -1, DLT_DEVICE, DLT_DIRECTORY, DLT_VOLUME, DLT_LATE, DLT_NONBINDING };
enum {
    LDF_READ = 1, LDF_WRITE = 2, LDF_DEVICES = 4, LDF_VOLUMES = 8, LDF_ASSIGNS = 16, LDF_ALL = 28,
    LDF_ENTRY = 32, LDF_DELETE = 64,
};

struct DevProc { struct MsgPort *dvp_Port; BPTR dvp_Lock; ULONG dvp_Flags; struct DosList *dvp_DevNode; };
enum { DVPF_UNLOCK = 1, DVPF_ASSIGN = 2 };

/* de_TableSize counts the fields after it that are there. */
struct DosEnvec {
    ULONG de_TableSize, de_SizeBlock, de_SecOrg, de_Surfaces, de_SectorPerBlock, de_BlocksPerTrack;
    ULONG de_Reserved, de_PreAlloc, de_Interleave, de_LowCyl, de_HighCyl, de_NumBuffers, de_BufMemType;
    ULONG de_MaxTransfer, de_Mask;
    LONG de_BootPri;
    ULONG de_DosType, de_Baud, de_Control, de_BootBlocks;
};
enum {
    DE_TABLESIZE, DE_SIZEBLOCK, DE_SECORG, DE_NUMHEADS, DE_SECSPERBLK, DE_BLKSPERTRACK, DE_RESERVEDBLKS,
    DE_PREFAC, DE_INTERLEAVE, DE_LOWCYL, DE_UPPERCYL, DE_NUMBUFFERS, DE_BUFMEMTYPE, DE_MAXTRANSFER, DE_MASK,
    DE_BOOTPRI, DE_DOSTYPE, DE_BAUD, DE_CONTROL, DE_BOOTBLOCKS,
};
/* What a file system's dol_Startup points to. The device's name also ends in a zero. */
struct FileSysStartupMsg { ULONG fssm_Unit; BSTR fssm_Device; BPTR fssm_Environ; ULONG fssm_Flags; };

#define FSRNAME "FileSystem.resource"
struct FileSysResource { struct Node fsr_Node; const char *fsr_Creator; struct List fsr_FileSysEntries; };
/* Bit n of fse_PatchFlags puts the nth field from fse_Type into the device's node. */
struct FileSysEntry {
    struct Node fse_Node;
    ULONG fse_DosType, fse_Version, fse_PatchFlags, fse_Type;
    APTR fse_Task;
    BPTR fse_Lock;
    BSTR fse_Handler;
    ULONG fse_StackSize;
    LONG fse_Priority;
    BPTR fse_Startup, fse_SegList, fse_GlobalVec;
};
