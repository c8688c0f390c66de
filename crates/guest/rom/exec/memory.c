/* Memory. Each region keeps its free chunks in a list, in the order of their addresses. */
#include "exec.h"

enum { KINDS = 0xFFFF & ~MEMF_PUBLIC };

static inline ULONG whole_blocks(ULONG bytes) { return (bytes + MEM_BLOCKMASK) & ~MEM_BLOCKMASK; }
static inline bool offers(const struct MemHeader *region, ULONG needs)
{
    return !(needs & KINDS & ~region->mh_Attributes);
}

/* Takes `bytes` at `start` out of the chunk that `link` points to. */
static inline __attribute__((always_inline)) APTR carve(struct MemHeader *region, struct MemChunk **link,
                                                        APTR start, ULONG bytes)
{
    struct MemChunk *chunk = *link, *next = chunk->mc_Next, *rest = start + bytes;
    ULONG after = (APTR)chunk + chunk->mc_Bytes - (APTR)rest;
    if (after) {
        *rest = (struct MemChunk){next, after};
        next = rest;
    }
    if (start == chunk)
        *link = next;
    else
        *chunk = (struct MemChunk){next, start - (APTR)chunk};
    region->mh_Free -= bytes;
    return start;
}

APTR Allocate(struct MemHeader *region, ULONG bytes)
{
    bytes = whole_blocks(bytes);
    if (!bytes || bytes > region->mh_Free)
        return NULL;
    for (struct MemChunk **link = &region->mh_First; *link; link = &(*link)->mc_Next)
        if ((*link)->mc_Bytes >= bytes)
            return carve(region, link, *link, bytes);
    return NULL;
}

static APTR allocate_highest(struct MemHeader *region, ULONG bytes)
{
    struct MemChunk **best = NULL;
    bytes = whole_blocks(bytes);
    for (struct MemChunk **link = &region->mh_First; *link; link = &(*link)->mc_Next)
        if ((*link)->mc_Bytes >= bytes)
            best = link;
    return best && bytes ? carve(region, best, (APTR)*best + (*best)->mc_Bytes - bytes, bytes) : NULL;
}

void Deallocate(struct MemHeader *region, CPTR memory, ULONG bytes)
{
    if (!bytes)
        return;
    struct MemChunk *chunk = (APTR)((ULONG)memory & ~MEM_BLOCKMASK), *before = NULL, *next = region->mh_First;
    bytes = whole_blocks(bytes + ((ULONG)memory & MEM_BLOCKMASK));
    while (next && next < chunk)
        before = next, next = next->mc_Next;
    APTR end = (APTR)chunk + bytes, end_before = before ? (APTR)before + before->mc_Bytes : NULL;
    if (end_before > (APTR)chunk || (next && end > (APTR)next))
        return vector_Alert(AN_FreeTwice);
    region->mh_Free += bytes;
    if (end == next)
        bytes += next->mc_Bytes, next = next->mc_Next;
    if (end_before == chunk) {
        *before = (struct MemChunk){next, before->mc_Bytes + bytes};
    } else {
        *chunk = (struct MemChunk){next, bytes};
        *(before ? &before->mc_Next : &region->mh_First) = chunk;
    }
}

static APTR allocate_anywhere(ULONG bytes, ULONG needs)
{
    FOR_EACH_NODE(struct MemHeader, region, &SysBase->MemList) {
        if (!offers(region, needs))
            continue;
        APTR memory = needs & MEMF_REVERSE ? allocate_highest(region, bytes) : Allocate(region, bytes);
        if (memory)
            return memory;
    }
    return NULL;
}

CALLBACK(a2, LONG, call_memory_handler, (APTR, a0), (APTR, a1), (APTR, a2), (APTR, d7))

/* Asks the memory handlers, and then the libraries that nobody has open, to give memory back. */
__attribute__((noinline)) static APTR allocate_under_pressure(ULONG bytes, ULONG needs)
{
    APTR memory = NULL;
    if (SysBase->ex_MemHandler)
        return NULL;
    SysBase->ex_MemHandler = &SysBase->ex_MemHandlers;
    FOR_EACH_NODE(struct Interrupt, handler, &SysBase->ex_MemHandlers) {
        struct MemHandlerData data = {bytes, needs, 0};
        for (LONG answer = MEM_TRY_AGAIN; !memory && answer == MEM_TRY_AGAIN; data.memh_Flags = MEMHF_RECYCLE) {
            answer = call_memory_handler(&data, handler->is_Data, handler->is_Code, SysBase);
            if (answer != MEM_DID_NOTHING)
                memory = allocate_anywhere(bytes, needs);
        }
    }
    if (!memory) {
        expunge_unused();
        memory = allocate_anywhere(bytes, needs);
    }
    SysBase->ex_MemHandler = NULL;
    return memory;
}

APTR AllocMem(ULONG bytes, ULONG needs)
{
    if (!bytes)
        return NULL;
    forbid();
    APTR memory = allocate_anywhere(bytes, needs);
    if (!memory && !(needs & MEMF_NO_EXPUNGE))
        memory = allocate_under_pressure(bytes, needs);
    permit();
    if (memory && needs & MEMF_CLEAR)
        memset(memory, 0, whole_blocks(bytes));
    if (!memory && SysBase->ThisTask->tc_Node.ln_Type == NT_PROCESS)
        set_error(ERROR_NO_FREE_STORE);
    return memory;
}

static struct MemHeader *region_of(CPTR address)
{
    FOR_EACH_NODE(struct MemHeader, region, &SysBase->MemList)
        if (address >= region->mh_Lower && address < region->mh_Upper)
            return region;
    return NULL;
}

APTR AllocAbs(ULONG bytes, CPTR wanted)
{
    APTR start = (APTR)((ULONG)wanted & ~MEM_BLOCKMASK), memory = NULL;
    bytes = whole_blocks(bytes + ((ULONG)wanted & MEM_BLOCKMASK));
    forbid();
    struct MemHeader *region = bytes ? region_of(start) : NULL;
    for (struct MemChunk **link = &region->mh_First; region && *link && (APTR)*link <= start;
         link = &(*link)->mc_Next)
        if (bytes <= (*link)->mc_Bytes && (ULONG)(start - (APTR)*link) <= (*link)->mc_Bytes - bytes) {
            memory = carve(region, link, start, bytes);
            break;
        }
    permit();
    return memory;
}

void FreeMem(CPTR memory, ULONG bytes)
{
    if (!memory || !bytes)
        return;
    forbid();
    struct MemHeader *region = region_of(memory);
    if (region && bytes <= (ULONG)(region->mh_Upper - memory))
        Deallocate(region, memory, bytes);
    else
        vector_Alert(AN_BadFreeAddr);
    permit();
}

LONG AvailMem(ULONG needs)
{
    LONG bytes = 0;
    forbid();
    FOR_EACH_NODE(struct MemHeader, region, &SysBase->MemList) {
        if (!offers(region, needs))
            continue;
        if (needs & MEMF_LARGEST)
            for (struct MemChunk *chunk = region->mh_First; chunk; chunk = chunk->mc_Next)
                bytes = max(bytes, chunk->mc_Bytes);
        else
            bytes += needs & MEMF_TOTAL ? (ULONG)(region->mh_Upper - region->mh_Lower) : region->mh_Free;
    }
    permit();
    return bytes;
}

ULONG TypeOfMem(CPTR address)
{
    forbid();
    struct MemHeader *region = region_of(address);
    permit();
    return region ? region->mh_Attributes : 0;
}

void AddMemList(ULONG bytes, UWORD attributes, BYTE priority, APTR start, const char *name)
{
    struct MemHeader *region = start;
    struct MemChunk *chunk = (APTR)whole_blocks((ULONG)(region + 1));
    *chunk = (struct MemChunk){NULL, (start + bytes - (APTR)chunk) & ~MEM_BLOCKMASK};
    *region = (struct MemHeader){{.ln_Type = NT_MEMORY, .ln_Pri = priority, .ln_Name = name}, attributes,
                                 chunk, chunk, (APTR)chunk + chunk->mc_Bytes, chunk->mc_Bytes};
    add_named_node(&SysBase->MemList, &region->mh_Node);
}

APTR AllocVec(ULONG bytes, ULONG needs)
{
    ULONG total = bytes + sizeof total;
    ULONG *memory = bytes && total > bytes ? vector_AllocMem(total, needs) : NULL;
    if (!memory)
        return NULL;
    *memory = total;
    return memory + 1;
}

void FreeVec(CPTR memory)
{
    if (memory)
        vector_FreeMem((ULONG *)memory - 1, ((ULONG *)memory)[-1]);
}

static ULONG memory_list_bytes(UWORD entries)
{
    return offsetof(struct MemList, ml_ME) + entries * sizeof(struct MemEntry);
}

/* On failure it gives the needs that could not be met, with bit 31 set. */
struct MemList *AllocEntry(const struct MemList *wanted)
{
    struct MemList *list = vector_AllocMem(memory_list_bytes(wanted->ml_NumEntries), MEMF_PUBLIC | MEMF_CLEAR);
    if (!list)
        return (APTR)(1ul << 31 | MEMF_PUBLIC);
    list->ml_NumEntries = wanted->ml_NumEntries;
    const struct MemEntry *from = wanted->ml_ME;
    for (struct MemEntry *to = list->ml_ME; to < list->ml_ME + list->ml_NumEntries; to++, from++) {
        to->me_Length = from->me_Length;
        to->me_Addr = vector_AllocMem(from->me_Length, from->me_Reqs);
        if (!to->me_Addr && to->me_Length) {
            FreeEntry(list);
            return (APTR)(1ul << 31 | from->me_Reqs);
        }
    }
    return list;
}

void FreeEntry(struct MemList *list)
{
    UWORD count = list->ml_NumEntries;
    for (struct MemEntry *entry = list->ml_ME; entry < list->ml_ME + count; entry++)
        vector_FreeMem(entry->me_Addr, entry->me_Length);
    vector_FreeMem(list, memory_list_bytes(count));
}

void AddMemHandler(struct Interrupt *handler)
{
    add_named_node((struct List *)&SysBase->ex_MemHandlers, &handler->is_Node);
}

void RemMemHandler(struct Interrupt *handler) { remove_shared_node(&handler->is_Node); }
