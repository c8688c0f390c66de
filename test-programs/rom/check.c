/* Counting checks, and making the conditions that they need. */
#include "check.h"

static LONG passed, failed;
static struct MemChunk *hoard;

bool check_equal(LONG actual, LONG expected, const char *file, int line)
{
    if (actual == expected)
        return ++passed;
    failed++;
    print("%s:%d: %d ($%x) is not %d ($%x)\n", file, line, actual, actual, expected, expected);
    return false;
}

bool check_text(const char *actual, const char *expected, const char *file, int line)
{
    if (actual && !memcmp(actual, expected, strlen(expected) + 1))
        return ++passed;
    failed++;
    print("%s:%d: \"%s\" is not \"%s\"\n", file, line, actual ?: "(null)", expected);
    return false;
}

int finish_checks(void)
{
    print("%d passed, %d failed\n", passed, failed);
    return failed || !passed ? RETURN_ERROR : RETURN_OK;
}

UWORD random_below(UWORD limit)
{
    static ULONG state = 0x2545F491;
    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
    return (ULONG)(UWORD)state * limit >> 16;
}

void take_all_memory(ULONG spare)
{
    Forbid();
    /* A request that fails makes the system free what it can do without. */
    AllocMem(0x7FFFFFF0, MEMF_ANY);
    APTR kept = spare ? AllocMem(spare, MEMF_CHIP) : NULL;
    for (ULONG bytes; (bytes = AvailMem(MEMF_LARGEST));) {
        struct MemChunk *chunk = AllocMem(bytes, MEMF_ANY);
        if (!chunk)
            break;
        *chunk = (struct MemChunk){hoard, bytes};
        hoard = chunk;
    }
    if (kept)
        FreeMem(kept, spare);
    Permit();
}

void give_memory_back(void)
{
    while (hoard) {
        struct MemChunk chunk = *hoard;
        FreeMem(hoard, chunk.mc_Bytes);
        hoard = chunk.mc_Next;
    }
}
