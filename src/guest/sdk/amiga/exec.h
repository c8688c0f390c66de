/* Exec: lists, tasks, messages, libraries and devices, under the names of the ROM Kernel Manuals. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

#include "call.h"

typedef signed char BYTE;
typedef unsigned char UBYTE;
typedef short WORD, BOOL;
typedef unsigned short UWORD;
typedef long LONG;
typedef unsigned long ULONG;
typedef void *APTR;
typedef const void *CPTR;
/* An address divided by four, as AmigaDOS keeps them. */
typedef long BPTR;

struct Node { struct Node *ln_Succ, *ln_Pred; UBYTE ln_Type; BYTE ln_Pri; const char *ln_Name; };
struct MinNode { struct MinNode *mln_Succ, *mln_Pred; };
struct List { struct Node *lh_Head, *lh_Tail, *lh_TailPred; UBYTE lh_Type, l_pad; };
struct MinList { struct MinNode *mlh_Head, *mlh_Tail, *mlh_TailPred; };
enum {
    NT_TASK = 1, NT_INTERRUPT, NT_DEVICE, NT_MSGPORT, NT_MESSAGE, NT_FREEMSG, NT_REPLYMSG,
    NT_RESOURCE, NT_LIBRARY, NT_FONT = 12, NT_PROCESS,
};

enum { MEMF_ANY, MEMF_PUBLIC, MEMF_CHIP, MEMF_FAST = 4, MEMF_CLEAR = 1 << 16, MEMF_LARGEST = 1 << 17 };

struct Task {
    struct Node tc_Node;
    UBYTE tc_Flags, tc_State;
    BYTE tc_IDNestCnt, tc_TDNestCnt;
    ULONG tc_SigAlloc, tc_SigWait, tc_SigRecvd, tc_SigExcept;
    UWORD tc_TrapAlloc, tc_TrapAble;
    APTR tc_ExceptData, tc_ExceptCode, tc_TrapData, tc_TrapCode;
    APTR tc_SPReg, tc_SPLower, tc_SPUpper, tc_Switch, tc_Launch;
    struct List tc_MemEntry;
    APTR tc_UserData;
};

struct MsgPort {
    struct Node mp_Node;
    UBYTE mp_Flags, mp_SigBit;
    struct Task *mp_SigTask;
    struct List mp_MsgList;
};
enum { PA_SIGNAL, PA_SOFTINT, PA_IGNORE };
struct Message { struct Node mn_Node; struct MsgPort *mn_ReplyPort; UWORD mn_Length; };
struct Interrupt { struct Node is_Node; APTR is_Data; void (*is_Code)(void); };
struct SignalSemaphore { struct Node ss_Link; UWORD ss_Private[16]; };

struct Library {
    struct Node lib_Node;
    UBYTE lib_Flags, lib_pad;
    UWORD lib_NegSize, lib_PosSize, lib_Version, lib_Revision;
    const char *lib_IdString;
    ULONG lib_Sum;
    UWORD lib_OpenCnt;
};
enum { LIBF_CHANGED = 2, LIBF_SUMUSED = 4, LIBF_DELEXP = 8 };

struct Resident {
    UWORD rt_MatchWord;
    const struct Resident *rt_MatchTag;
    CPTR rt_EndSkip;
    UBYTE rt_Flags, rt_Version, rt_Type;
    BYTE rt_Pri;
    const char *rt_Name, *rt_IdString;
    CPTR rt_Init;
};
enum { RTC_MATCHWORD = 0x4AFC, RTF_COLDSTART = 1, RTF_AFTERDOS = 4, RTF_AUTOINIT = 0x80 };

struct IORequest {
    struct Message io_Message;
    struct Library *io_Device;
    APTR io_Unit;
    UWORD io_Command;
    UBYTE io_Flags;
    BYTE io_Error;
};
struct IOStdReq {
    struct IORequest io;
    ULONG io_Actual, io_Length;
    APTR io_Data;
    ULONG io_Offset;
};
enum {
    CMD_INVALID, CMD_RESET, CMD_READ, CMD_WRITE, CMD_UPDATE, CMD_CLEAR, CMD_STOP, CMD_START,
    CMD_FLUSH, CMD_NONSTD,
};
enum { IOF_QUICK = 1 };
enum { IOERR_OPENFAIL = -1, IOERR_ABORTED = -2, IOERR_NOCMD = -3, IOERR_BADLENGTH = -4 };

struct ExecBase {
    struct Library LibNode;
    UBYTE before_ThisTask[242];
    struct Task *ThisTask;
    ULONG IdleCount, DispCount;
    UWORD Quantum, Elapsed, SysFlags;
    BYTE IDNestCnt, TDNestCnt;
    UWORD AttnFlags, AttnResched;
    APTR ResModules, TaskTrapCode, TaskExceptCode, TaskExitCode;
    ULONG TaskSigAlloc;
    UWORD TaskTrapAlloc;
    struct List MemList, ResourceList, DeviceList, IntrList, LibList, PortList, TaskReady, TaskWait;
    UBYTE SoftInts[80];
    LONG LastAlert[4];
    UBYTE VBlankFrequency, PowerSupplyFrequency;
};
_Static_assert(offsetof(struct ExecBase, VBlankFrequency) == 530, "ExecBase");
enum { AFF_68010 = 1, AFF_68020 = 2 };

struct StackSwapStruct { APTR stk_Lower, stk_Upper, stk_Pointer; };
struct TagItem { ULONG ti_Tag, ti_Data; };
enum { TAG_DONE, TAG_IGNORE, TAG_MORE, TAG_SKIP };
#define TAG_USER 0x80000000ul
struct Hook { struct MinNode h_MinNode; APTR h_Entry, h_SubEntry, h_Data; };

/* The first version of the libraries of Kickstart 2. */
enum { KICKSTART_2 = 36 };

extern struct ExecBase *SysBase;
#include "calls/exec.h"
