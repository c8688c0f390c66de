/* Tasks, and how they meet: signals, messages, semaphores and interrupts. */
#pragma once
#include "lists.h"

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
enum { TF_PROCTIME = 1, TF_ETASK = 8, TF_STACKCHK = 16, TF_EXCEPT = 32, TF_SWITCH = 64, TF_LAUNCH = 128 };
enum { TS_INVALID, TS_ADDED, TS_RUN, TS_READY, TS_WAIT, TS_EXCEPT, TS_REMOVED };
enum { SIGB_ABORT, SIGB_CHILD, SIGB_BLIT = 4, SIGB_SINGLE = 4, SIGB_INTUITION, SIGB_NET = 7, SIGB_DOS };
enum {
    SIGF_ABORT = 1, SIGF_CHILD, SIGF_BLIT = 16, SIGF_SINGLE = 16, SIGF_INTUITION = 32, SIGF_NET = 128,
    SIGF_DOS = 256,
};
struct StackSwapStruct { APTR stk_Lower, stk_Upper, stk_Pointer; };

struct MsgPort {
    struct Node mp_Node;
    UBYTE mp_Flags, mp_SigBit;
    union { struct Task *mp_SigTask; struct Interrupt *mp_SoftInt; };
    struct List mp_MsgList;
};
enum { PA_SIGNAL, PA_SOFTINT, PA_IGNORE, PF_ACTION };
struct Message { struct Node mn_Node; struct MsgPort *mn_ReplyPort; UWORD mn_Length; };

struct SemaphoreRequest { struct MinNode sr_Link; struct Task *sr_Waiter; };
struct SignalSemaphore {
    struct Node ss_Link;
    WORD ss_NestCount;
    struct MinList ss_WaitQueue;
    struct SemaphoreRequest ss_MultipleLink;
    struct Task *ss_Owner;
    WORD ss_QueueCount;
};
struct SemaphoreMessage { struct Message ssm_Message; struct SignalSemaphore *ssm_Semaphore; };
enum { SM_EXCLUSIVE, SM_SHARED };

struct Interrupt { struct Node is_Node; APTR is_Data; void (*is_Code)(void); };
struct IntVector { APTR iv_Data; void (*iv_Code)(void); struct Node *iv_Node; };
struct SoftIntList { struct List sh_List; UWORD sh_Pad; };
enum { INTB_NMI = 15 };
