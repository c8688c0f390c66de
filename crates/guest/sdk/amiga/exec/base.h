/* Exec's library base, whose address is at 4. */
#pragma once
#include "libraries.h"
#include "memory.h"
#include "tasks.h"

struct ExecBase {
    struct Library LibNode;
    UWORD SoftVer;
    WORD LowMemChkSum;
    ULONG ChkBase;
    APTR ColdCapture, CoolCapture, WarmCapture, SysStkUpper, SysStkLower;
    ULONG MaxLocMem;
    APTR DebugEntry, DebugData, AlertData, MaxExtMem;
    UWORD ChkSum;
    struct IntVector IntVects[16];
    struct Task *ThisTask;
    ULONG IdleCount, DispCount;
    UWORD Quantum, Elapsed, SysFlags;
    BYTE IDNestCnt, TDNestCnt;
    UWORD AttnFlags, AttnResched;
    APTR ResModules, TaskTrapCode, TaskExceptCode, TaskExitCode;
    ULONG TaskSigAlloc;
    UWORD TaskTrapAlloc;
    struct List MemList, ResourceList, DeviceList, IntrList, LibList, PortList, TaskReady, TaskWait;
    struct SoftIntList SoftInts[5];
    LONG LastAlert[4];
    UBYTE VBlankFrequency, PowerSupplyFrequency;
    struct List SemaphoreList;
    APTR KickMemPtr, KickTagPtr, KickCheckSum;
    /* Version 36 */
    UWORD ex_Pad0;
    ULONG ex_LaunchPoint;
    APTR ex_RamLibPrivate;
    ULONG ex_EClockFrequency, ex_CacheControl, ex_TaskID, ex_Reserved1[5];
    APTR ex_MMULock;
    ULONG ex_Reserved2[3];
    /* Version 39 */
    struct MinList ex_MemHandlers;
    APTR ex_MemHandler;
};
_Static_assert(offsetof(struct ExecBase, VBlankFrequency) == 530 && sizeof(struct ExecBase) == 632, "ExecBase");
enum { AFF_68010 = 1, AFF_68020 = 2, AFF_68030 = 4, AFF_68040 = 8, AFF_68881 = 16, AFF_68882 = 32 };
enum { CACRF_EnableI = 1, CACRF_FreezeI = 2, CACRF_ClearI = 8, CACRF_EnableD = 0x100, CACRF_ClearD = 0x800 };
