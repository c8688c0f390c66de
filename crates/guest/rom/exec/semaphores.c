/* Semaphores. ss_QueueCount is one less than the number of holds and waits, and a semaphore that is
 * held in shared mode has no owner. scheduler.s has the quick ways to obtain and release. */
#include "exec.h"

/* A waiting task's address has this bit if it wants to share. Procure's messages lie in the same
 * queue; they have only this bit where a task's address would be. */
enum { SHARING = 1 };

void InitSemaphore(struct SignalSemaphore *semaphore)
{
    semaphore->ss_Link.ln_Type = NT_SIGNALSEM;
    new_list(&semaphore->ss_WaitQueue);
    semaphore->ss_NestCount = 0;
    semaphore->ss_Owner = NULL;
    semaphore->ss_QueueCount = -1;
}

/* The caller has forbidden, and counted itself in the queue. */
static bool take(struct SignalSemaphore *semaphore, bool shares)
{
    struct Task *task = SysBase->ThisTask;
    if (!semaphore->ss_QueueCount)
        semaphore->ss_Owner = shares ? NULL : task;
    else if (semaphore->ss_Owner != task && (semaphore->ss_Owner || !shares))
        return false;
    semaphore->ss_NestCount++;
    return true;
}

static void obtain(struct SignalSemaphore *semaphore, bool shares)
{
    if (take(semaphore, shares))
        return;
    struct SemaphoreRequest request = {.sr_Waiter = (APTR)SysBase->ThisTask + shares};
    AddTail((struct List *)&semaphore->ss_WaitQueue, (struct Node *)&request);
    while (request.sr_Waiter)
        vector_Wait(SIGF_SINGLE);
}

static void obtain_held_semaphore(struct SignalSemaphore *semaphore) { obtain(semaphore, false); }
ENTRY(void, obtain_held_semaphore_entry, obtain_held_semaphore, a0)

static void grant(struct SignalSemaphore *semaphore, struct SemaphoreRequest *request)
{
    struct Task *task = (APTR)((ULONG)request->sr_Waiter & ~SHARING);
    bool shares = (ULONG)request->sr_Waiter & SHARING;
    Remove((struct Node *)request);
    semaphore->ss_NestCount++;
    request->sr_Waiter = NULL;
    if (task) {
        vector_Signal(task, SIGF_SINGLE);
    } else {
        struct SemaphoreMessage *bid = (APTR)request;
        task = (APTR)bid->ssm_Semaphore;
        bid->ssm_Semaphore = semaphore;
        bid->ssm_Message.mn_Node.ln_Name = (APTR)(ULONG)shares;
        vector_ReplyMsg(&bid->ssm_Message);
    }
    semaphore->ss_Owner = shares ? NULL : task;
}

static void release_wanted_semaphore(struct SignalSemaphore *semaphore)
{
    if (semaphore->ss_NestCount <= 0)
        return vector_Alert(AN_SemCorrupt);
    semaphore->ss_QueueCount--;
    if (--semaphore->ss_NestCount)
        return;
    semaphore->ss_Owner = NULL;
    FOR_EACH_NODE(struct SemaphoreRequest, request, &semaphore->ss_WaitQueue)
        if (!semaphore->ss_NestCount || (!semaphore->ss_Owner && (ULONG)request->sr_Waiter & SHARING))
            grant(semaphore, request);
}
ENTRY(void, release_wanted_semaphore_entry, release_wanted_semaphore, a0)

void ObtainSemaphoreShared(struct SignalSemaphore *semaphore)
{
    forbid();
    semaphore->ss_QueueCount++;
    obtain(semaphore, true);
    permit();
}

static ULONG attempt(struct SignalSemaphore *semaphore, bool shares)
{
    forbid();
    semaphore->ss_QueueCount++;
    bool taken = take(semaphore, shares);
    semaphore->ss_QueueCount -= !taken;
    permit();
    return taken;
}

ULONG AttemptSemaphore(struct SignalSemaphore *semaphore) { return attempt(semaphore, false); }
ULONG AttemptSemaphoreShared(struct SignalSemaphore *semaphore) { return attempt(semaphore, true); }

/* It asks for all before it waits for any. */
void ObtainSemaphoreList(struct List *list)
{
    forbid();
    FOR_EACH_NODE(struct SignalSemaphore, semaphore, list) {
        semaphore->ss_QueueCount++;
        semaphore->ss_MultipleLink.sr_Waiter = take(semaphore, false) ? NULL : SysBase->ThisTask;
        if (semaphore->ss_MultipleLink.sr_Waiter)
            AddTail((struct List *)&semaphore->ss_WaitQueue, (struct Node *)&semaphore->ss_MultipleLink);
    }
    FOR_EACH_NODE(struct SignalSemaphore, semaphore, list)
        while (semaphore->ss_MultipleLink.sr_Waiter)
            vector_Wait(SIGF_SINGLE);
    permit();
}

void ReleaseSemaphoreList(struct List *list)
{
    FOR_EACH_NODE(struct SignalSemaphore, semaphore, list)
        vector_ReleaseSemaphore(semaphore);
}

ULONG Procure(struct SignalSemaphore *semaphore, struct SemaphoreMessage *bid)
{
    bool shares = bid->ssm_Message.mn_Node.ln_Name;
    forbid();
    semaphore->ss_QueueCount++;
    if (take(semaphore, shares)) {
        bid->ssm_Semaphore = semaphore;
        vector_ReplyMsg(&bid->ssm_Message);
    } else {
        bid->ssm_Semaphore = (APTR)SysBase->ThisTask;
        ((struct SemaphoreRequest *)bid)->sr_Waiter = (APTR)(ULONG)shares;
        AddTail((struct List *)&semaphore->ss_WaitQueue, &bid->ssm_Message.mn_Node);
    }
    permit();
    return 0;
}

void Vacate(struct SignalSemaphore *semaphore, struct SemaphoreMessage *bid)
{
    forbid();
    bool is_granted = bid->ssm_Semaphore == semaphore;
    bid->ssm_Semaphore = NULL;
    if (is_granted) {
        vector_ReleaseSemaphore(semaphore);
    } else {
        Remove(&bid->ssm_Message.mn_Node);
        semaphore->ss_QueueCount--;
        bid->ssm_Message.mn_Node.ln_Name = (APTR)((struct SemaphoreRequest *)bid)->sr_Waiter;
        vector_ReplyMsg(&bid->ssm_Message);
    }
    permit();
}

void AddSemaphore(struct SignalSemaphore *semaphore)
{
    InitSemaphore(semaphore);
    add_named_node(&SysBase->SemaphoreList, &semaphore->ss_Link);
}

void RemSemaphore(struct SignalSemaphore *semaphore) { remove_shared_node(&semaphore->ss_Link); }

struct SignalSemaphore *FindSemaphore(const char *name)
{
    return (APTR)find_shared_node(&SysBase->SemaphoreList, name);
}
