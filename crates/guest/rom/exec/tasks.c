/* Tasks, and the signals and traps that they allocate. scheduler.s runs them. */
#include "exec.h"

struct SavedTask { CPTR pc; UWORD status; ULONG registers[15]; CPTR exit_code; };

APTR AddTask(struct Task *task, CPTR code, CPTR exit_code)
{
    task->tc_IDNestCnt = task->tc_TDNestCnt = -1;
    task->tc_SigAlloc |= SysBase->TaskSigAlloc;
    task->tc_SigWait = task->tc_SigRecvd = task->tc_SigExcept = 0;
    task->tc_TrapAlloc |= SysBase->TaskTrapAlloc;
    task->tc_TrapCode = task->tc_TrapCode ?: SysBase->TaskTrapCode;
    task->tc_ExceptCode = task->tc_ExceptCode ?: SysBase->TaskExceptCode;
    task->tc_Node.ln_Type = task->tc_Node.ln_Type ?: NT_TASK;
    if (!task->tc_MemEntry.lh_Head)
        new_list(&task->tc_MemEntry);
    struct SavedTask *saved = (struct SavedTask *)task->tc_SPReg - 1;
    *saved = (struct SavedTask){.pc = code, .exit_code = exit_code ?: SysBase->TaskExitCode};
    task->tc_SPReg = saved;
    if (SysBase->AttnFlags & AFF_68881)
        *(ULONG *)(task->tc_SPReg -= sizeof(ULONG)) = 0;
    disable();
    task->tc_State = TS_READY;
    Enqueue(&SysBase->TaskReady, &task->tc_Node);
    enable();
    vector_Reschedule();
    return task;
}

/* A task that removes itself frees the stack that it stands on. Nothing can take that memory before
 * the next task runs, and freeing writes only to a block's first bytes. */
void RemTask(struct Task *task)
{
    extern void Dispatch_entry(void);
    struct MemList *lists[8];
    task = task ?: SysBase->ThisTask;
    forbid();
    disable();
    if (task != SysBase->ThisTask)
        Remove(&task->tc_Node);
    task->tc_State = TS_REMOVED;
    enable();
    /* The task itself may be in one of its lists, so the last few are all taken before any is freed. */
    int count = 0;
    for (struct MemList *list; (list = (APTR)RemTail(&task->tc_MemEntry));) {
        if (count == COUNT(lists))
            FreeEntry(lists[--count]);
        lists[count++] = list;
    }
    while (count)
        FreeEntry(lists[--count]);
    if (task == SysBase->ThisTask)
        vector_Supervisor(Dispatch_entry);
    permit();
}

struct Task *FindTask(const char *name)
{
    struct Task *task = SysBase->ThisTask;
    if (!name)
        return task;
    disable();
    struct Node *found = FindName(&SysBase->TaskReady, name) ?: FindName(&SysBase->TaskWait, name);
    enable();
    const char *own = task->tc_Node.ln_Name;
    return found ? (struct Task *)found : own && !memcmp(own, name, strlen(name) + 1) ? task : NULL;
}

BYTE SetTaskPri(struct Task *task, BYTE priority)
{
    disable();
    BYTE old = task->tc_Node.ln_Pri;
    task->tc_Node.ln_Pri = priority;
    if (task->tc_State == TS_READY) {
        Remove(&task->tc_Node);
        Enqueue(&SysBase->TaskReady, &task->tc_Node);
    }
    enable();
    vector_Reschedule();
    return old;
}

static ULONG change_signals(ULONG *signals, ULONG values, ULONG mask)
{
    struct Task *task = SysBase->ThisTask;
    disable();
    ULONG old = *signals;
    *signals = (old & ~mask) | (values & mask);
    enable();
    if (task->tc_SigRecvd & task->tc_SigExcept)
        vector_Signal(task, 0);
    return old;
}

ULONG SetSignal(ULONG values, ULONG mask) { return change_signals(&SysBase->ThisTask->tc_SigRecvd, values, mask); }
ULONG SetExcept(ULONG values, ULONG mask) { return change_signals(&SysBase->ThisTask->tc_SigExcept, values, mask); }

/* `wanted` if it is free, or for -1 the highest free bit below `limit`; otherwise -1. */
static BYTE free_bit(ULONG taken, BYTE wanted, BYTE limit)
{
    if (wanted != -1)
        return (UBYTE)wanted >= limit || taken >> wanted & 1 ? -1 : wanted;
    while (--limit >= 0 && taken >> limit & 1)
        ;
    return limit;
}

BYTE AllocSignal(BYTE wanted)
{
    struct Task *task = SysBase->ThisTask;
    BYTE bit = free_bit(task->tc_SigAlloc, wanted, 32);
    if (bit >= 0) {
        ULONG mask = 1ul << bit;
        task->tc_SigAlloc |= mask;
        task->tc_SigExcept &= ~mask;
        task->tc_SigWait &= ~mask;
        SetSignal(0, mask);
    }
    return bit;
}

void FreeSignal(BYTE bit)
{
    if (bit >= 0)
        SysBase->ThisTask->tc_SigAlloc &= ~(1ul << bit);
}

LONG AllocTrap(BYTE wanted)
{
    BYTE bit = free_bit(SysBase->ThisTask->tc_TrapAlloc, wanted, 16);
    if (bit >= 0)
        SysBase->ThisTask->tc_TrapAlloc |= 1 << bit;
    return bit;
}

void FreeTrap(BYTE bit)
{
    if (bit >= 0)
        SysBase->ThisTask->tc_TrapAlloc &= ~(1 << bit);
}

struct Task *start_task(const char *name, BYTE priority, void (*code)(void), UWORD stack_bytes)
{
    struct MemList wanted = {.ml_NumEntries = 1,
                             .ml_ME = {{{MEMF_PUBLIC | MEMF_CLEAR}, sizeof(struct Task) + stack_bytes}}};
    struct MemList *memory = AllocEntry(&wanted);
    if ((LONG)memory < 0)
        return NULL;
    struct Task *task = memory->ml_ME[0].me_Addr;
    task->tc_Node = (struct Node){.ln_Type = NT_TASK, .ln_Pri = priority, .ln_Name = name};
    task->tc_SPLower = task + 1;
    task->tc_SPReg = task->tc_SPUpper = task->tc_SPLower + stack_bytes;
    new_list(&task->tc_MemEntry);
    AddHead(&task->tc_MemEntry, &memory->ml_Node);
    return AddTask(task, code, NULL);
}
