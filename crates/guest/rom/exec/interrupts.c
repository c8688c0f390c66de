/* Interrupt handlers, servers and software interrupts; and the CPU's caches. */
#include "exec.h"

void interrupt_level_1(void), interrupt_level_2(void), interrupt_level_3(void), interrupt_level_4(void);
void interrupt_level_5(void), interrupt_level_6(void), interrupt_level_7(void), privilege_violation(void);
void serve_chain(void), serve_vertical_blank(void), silence_interrupt(void);
extern const ULONG trap_table[64];
ULONG change_cache_register(ULONG bits, ULONG mask);

CALLBACK(a5, void, call_interrupt, (APTR, a1), (APTR, a5), (APTR, d7), (volatile void *, a0))

static void serve_soft_interrupts(void)
{
    custom.intreq = INTF_SOFTINT;
    while (SysBase->SysFlags & SF_SOFTINT) {
        struct Interrupt *next = NULL;
        disable();
        for (struct SoftIntList *list = SysBase->SoftInts + COUNT(SysBase->SoftInts); !next && list-- > SysBase->SoftInts;)
            if (!is_list_empty(list))
                next = (APTR)RemHead(&list->sh_List);
        if (next)
            next->is_Node.ln_Type = NT_INTERRUPT;
        else
            SysBase->SysFlags &= ~SF_SOFTINT;
        enable();
        if (next)
            call_interrupt(next->is_Data, next->is_Code, SysBase, &custom);
    }
}
ENTRY(void, soft_interrupt_entry, serve_soft_interrupts)

void Cause(struct Interrupt *interrupt)
{
    disable();
    if (interrupt->is_Node.ln_Type != NT_SOFTINT) {
        interrupt->is_Node.ln_Type = NT_SOFTINT;
        int level = clamp((interrupt->is_Node.ln_Pri >> 4) + 2, 0, COUNT(SysBase->SoftInts) - 1);
        AddTail(&SysBase->SoftInts[level].sh_List, &interrupt->is_Node);
        SysBase->SysFlags |= SF_SOFTINT;
        custom.intreq = INTF_SETCLR | INTF_SOFTINT;
    }
    enable();
}

struct Interrupt *SetIntVector(UWORD number, struct Interrupt *interrupt)
{
    struct IntVector *vector = &SysBase->IntVects[number & 15];
    disable();
    struct Node *old = vector->iv_Node;
    *vector = interrupt ? (struct IntVector){interrupt->is_Data, interrupt->is_Code, &interrupt->is_Node}
                        : (struct IntVector){(APTR)(1 << number & 0x7FFF), silence_interrupt, NULL};
    enable();
    return (struct Interrupt *)old;
}

static const UBYTE chained[SERVER_CHAINS] = {INTB_PORTS, INTB_COPER, INTB_VERTB, INTB_EXTER, INTB_NMI};

static struct ServerChain *chain_of(UWORD number)
{
    for (int i = 0; i < SERVER_CHAINS; i++)
        if (chained[i] == number)
            return &EXEC->chains[i];
    return NULL;
}

void AddIntServer(UWORD number, struct Interrupt *server)
{
    struct ServerChain *chain = chain_of(number);
    if (!chain)
        return;
    disable();
    Enqueue(&chain->servers, &server->is_Node);
    custom.intena = INTF_SETCLR | chain->request_bit;
    enable();
}

void RemIntServer(UWORD number, struct Interrupt *server)
{
    struct ServerChain *chain = chain_of(number);
    if (!chain)
        return;
    disable();
    FOR_EACH_NODE(struct Interrupt, listed, &chain->servers)
        if (listed == server)
            Remove(&server->is_Node);
    if (is_list_empty(&chain->servers))
        custom.intena = chain->request_bit;
    enable();
}

void start_interrupts(void)
{
    static void (*const levels[])(void) = {interrupt_level_1, interrupt_level_2, interrupt_level_3, interrupt_level_4,
                                           interrupt_level_5, interrupt_level_6, interrupt_level_7};
    enum { PRIVILEGE = 8, FIRST_LEVEL = 25 };
    CPTR volatile *cpu_vectors = NULL;
    for (int i = 2; i < COUNT(trap_table); i++)
        cpu_vectors[i] = &trap_table[i];
    cpu_vectors[PRIVILEGE] = privilege_violation;
    for (int i = 0; i < COUNT(levels); i++)
        cpu_vectors[FIRST_LEVEL + i] = levels[i];
    for (int number = 0; number < COUNT(SysBase->IntVects); number++) {
        struct ServerChain *chain = chain_of(number);
        SetIntVector(number, NULL);
        if (!chain)
            continue;
        new_list(&chain->servers);
        chain->request_bit = 1 << number & 0x7FFF;
        SysBase->IntVects[number] = (struct IntVector){chain, number == INTB_VERTB ? serve_vertical_blank : serve_chain};
    }
    SysBase->IntVects[INTB_SOFTINT].iv_Code = soft_interrupt_entry;
    custom.intena = INTF_SETCLR | INTF_SOFTINT;
}

/* Only a Zorro III board has vectors of its own. */
ULONG ObtainQuickVector(CPTR code) { return 0; }

/* A 68040 has just a switch for each cache, in other bits. */
enum { ENABLE_I = 1, ENABLE_D = 1 << 8, ENABLE_I_68040 = 1 << 15 };
static ULONG to_68040(ULONG bits) { return (bits & ENABLE_I) << 15 | (bits & ENABLE_D) << 23; }
static ULONG from_68040(ULONG bits) { return (bits & ENABLE_I_68040) >> 15 | bits >> 31 << 8; }

ULONG CacheControl(ULONG bits, ULONG mask)
{
    const ULONG clear = CACRF_ClearI | CACRF_ClearD;
    if (SysBase->AttnFlags & AFF_68040)
        return from_68040(change_cache_register(to_68040(bits), to_68040(mask)));
    return SysBase->AttnFlags & AFF_68020 ? change_cache_register(bits | clear, mask | clear) : 0;
}

void CacheClearU(void) { CacheControl(0, 0); }
void CacheClearE(CPTR address, ULONG bytes, ULONG caches) { CacheClearU(); }
APTR CachePreDMA(APTR address, ULONG *bytes, ULONG flags) { return address; }
void CachePostDMA(APTR address, ULONG *bytes, ULONG flags) { CacheClearU(); }
