/* Pools. A puddle is a private region of memory; a large allocation has one to itself. */
#include "exec.h"

struct Pool { struct List puddles; ULONG needs, puddle_bytes, threshold; };
_Static_assert(sizeof(struct MemHeader) % MEM_BLOCKSIZE == 0, "a puddle's chunks follow its header");

APTR CreatePool(ULONG needs, ULONG puddle_bytes, ULONG threshold)
{
    struct Pool *pool = threshold <= puddle_bytes ? vector_AllocMem(sizeof *pool, MEMF_ANY) : NULL;
    if (pool) {
        *pool = (struct Pool){.needs = needs, .puddle_bytes = puddle_bytes, .threshold = threshold};
        new_list(&pool->puddles);
    }
    return pool;
}

static void drain(struct MemHeader *puddle)
{
    Remove(&puddle->mh_Node);
    vector_FreeMem(puddle, puddle->mh_Upper - (APTR)puddle);
}

void DeletePool(APTR handle)
{
    struct Pool *pool = handle;
    if (!pool)
        return;
    FOR_EACH_NODE(struct MemHeader, puddle, &pool->puddles)
        drain(puddle);
    vector_FreeMem(pool, sizeof *pool);
}

static APTR allocate_from_new_puddle(struct Pool *pool, ULONG bytes)
{
    bool is_large = bytes > pool->threshold;
    ULONG room = ((is_large ? bytes : pool->puddle_bytes) + MEM_BLOCKMASK) & ~MEM_BLOCKMASK;
    struct MemHeader *puddle = (LONG)room > 0 ? vector_AllocMem(sizeof *puddle + room, pool->needs & ~MEMF_CLEAR) : 0;
    if (!puddle)
        return NULL;
    struct MemChunk *chunk = (APTR)(puddle + 1);
    *chunk = (struct MemChunk){NULL, room};
    *puddle = (struct MemHeader){.mh_First = chunk, .mh_Lower = chunk, .mh_Upper = (APTR)chunk + room, .mh_Free = room};
    (is_large ? AddTail : AddHead)(&pool->puddles, &puddle->mh_Node);
    return Allocate(puddle, bytes);
}

APTR AllocPooled(APTR handle, ULONG bytes)
{
    struct Pool *pool = handle;
    APTR memory = NULL;
    if (!pool || !bytes)
        return NULL;
    if (bytes <= pool->threshold)
        FOR_EACH_NODE(struct MemHeader, puddle, &pool->puddles)
            if (puddle->mh_Free >= bytes && (memory = Allocate(puddle, bytes)))
                break;
    memory = memory ?: allocate_from_new_puddle(pool, bytes);
    return memory && pool->needs & MEMF_CLEAR ? memset(memory, 0, bytes) : memory;
}

void FreePooled(APTR handle, APTR memory, ULONG bytes)
{
    if (!handle || !memory)
        return;
    FOR_EACH_NODE(struct MemHeader, puddle, handle)
        if (memory >= puddle->mh_Lower && memory < puddle->mh_Upper) {
            Deallocate(puddle, memory, bytes);
            if (puddle->mh_Free == (ULONG)(puddle->mh_Upper - puddle->mh_Lower))
                drain(puddle);
            return;
        }
    vector_Alert(AN_BadFreeAddr);
}
