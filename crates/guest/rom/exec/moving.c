/* As from Kickstart 2, ExecBase leaves chip RAM once a memory board has been configured. Programs that
 * borrow the lowest memory count on that, and every call is quicker for it. */
#include "exec.h"

/* For a header that has been copied from elsewhere. */
static void relink(struct List *list, const struct List *old)
{
    if (old->lh_TailPred == (APTR)old)
        return new_list(list);
    list->lh_Head->ln_Pred = (APTR)&list->lh_Head;
    list->lh_TailPred->ln_Succ = (APTR)&list->lh_Tail;
}

/* No module may have an interrupt yet. It goes to the top, where starting again overwrites nothing. */
void move_exec_to_fast_memory(void)
{
    struct ExecBase *old = SysBase;
    ULONG below = old->LibNode.lib_NegSize, bytes = below + sizeof(struct Exec);
    APTR memory = old->MaxExtMem ? NULL : AllocMem(bytes, MEMF_FAST | MEMF_REVERSE);
    if (!memory)
        return;
    struct ExecBase *base = memory + below;
    disable();
    if (base == EXEC->before_reset && base->ChkBase == ~(ULONG)base)
        inherit_captures(old, base);
    Remove(&old->LibNode.lib_Node);
    memcpy(memory, (APTR)old - below, bytes);
    for (int i = 0; &base->MemList + i <= &base->TaskWait; i++)
        relink(&base->MemList + i, &old->MemList + i);
    for (int i = 0; i < COUNT(base->SoftInts); i++)
        new_list(&base->SoftInts[i]);
    relink(&base->SemaphoreList, &old->SemaphoreList);
    relink((APTR)&base->ex_MemHandlers, (APTR)&old->ex_MemHandlers);
    AddHead(&base->LibList, &base->LibNode.lib_Node);
    old->ChkBase = 0;
    install_exec(base);
    start_interrupts();
    vector_Enable();
}
