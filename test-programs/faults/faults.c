/* Commits the fault that its argument names, for --check to find. The line that is to be reported
 * has that name in a comment. `none` does much that is right, but looks like those. */
#include "amiga/graphics.h"
#include "amiga/hardware.h"
#include "amiga/intuition.h"
#include "support.h"

#define ROUTINE static __attribute__((noinline)) void
enum { SIZE = 64, ROW_WORDS = 4, ROWS = SIZE / 2 / ROW_WORDS };

static volatile UBYTE *volatile nowhere;
static volatile int size = SIZE;
static volatile char *bottom;
LONG rounds;

static UBYTE *first, *second;

/* Two blocks, one right after the other. */
static void allocate_pair(void)
{
    Forbid();
    UBYTE *both = AllocMem(2 * SIZE, MEMF_CHIP);
    FreeMem(both, 2 * SIZE);
    first = AllocAbs(SIZE, both);
    second = AllocAbs(SIZE, both + SIZE);
    Permit();
}

static void free_pair(void)
{
    FreeMem(first, SIZE);
    FreeMem(second, SIZE);
}

ROUTINE clear(volatile UBYTE *bytes, int count)
{
    while (count--)
        *bytes++ = 0; /* overrun */
}

ROUTINE blit(APTR to, int rows)
{
    OwnBlitter();
    WaitBlit();
    *(volatile ULONG *)0xDFF040 = 0x01000000;
    *(volatile UWORD *)0xDFF066 = 0;
    *(APTR volatile *)0xDFF054 = to;
    *(volatile UWORD *)0xDFF058 = rows << 6 | ROW_WORDS; /* blitter */
    WaitBlit();
    DisownBlitter();
}

/* Whichever instruction it is that overflows the stack, it is on this line. */
ROUTINE descend(void) { volatile char frame[200]; if (frame > bottom) descend(); frame[199] = 0; } /* stack */

ROUTINE behave(void)
{
    allocate_pair();
    UBYTE *volatile planes[] = {first, second};
    volatile UBYTE *volatile end = first + SIZE;
    for (int plane = 0; plane < 2; plane++)
        clear(planes[plane], size);
    end[-1] = 1;
    blit(first, ROWS);
    free_pair();
    UnLock(Lock("RAM:", SHARED_LOCK));
    Close(Open("RAM:file", MODE_NEWFILE));
    FreeVec(AllocVec(SIZE, MEMF_CLEAR));
}

static bool is(const char *arguments, const char *name) { return !compare_caseless(arguments, name); }

ROUTINE misuse(const char *name)
{
    allocate_pair();
    volatile UBYTE *block = first;
    if (is(name, "null"))
        nowhere[0] = 1; /* null */
    if (is(name, "low"))
        nowhere[0x100] = 1; /* low */
    if (is(name, "wild"))
        nowhere[0xF00000] = 1; /* wild */
    if (is(name, "overrun"))
        clear(block, size + 1);
    if (is(name, "index"))
        rounds = block[size + 8]; /* index */
    if (is(name, "copy"))
        CopyMem((APTR)0xF80000, (APTR)block, size + 4); /* copy */
    if (is(name, "blitter"))
        blit((APTR)block, ROWS + 1);
    if (is(name, "stack"))
        bottom = SysBase->ThisTask->tc_SPLower, descend();
    free_pair();
    if (is(name, "freed"))
        rounds = block[20]; /* freed */
    if (is(name, "twice"))
        FreeMem((APTR)block, SIZE); /* twice */
}

ROUTINE leave_behind(const char *name)
{
    if (is(name, "memory"))
        AllocMem(100000, MEMF_ANY); /* memory */
    if (is(name, "file"))
        Open("RAM:file", MODE_NEWFILE); /* file */
    if (is(name, "lock"))
        Lock("RAM:", SHARED_LOCK); /* lock */
    if (is(name, "library"))
        OpenLibrary("layers.library", 0); /* library */
    if (is(name, "window"))
        OpenWindow(&(struct NewWindow){0, 20, 100, 50, .Type = WBENCHSCREEN}); /* window */
}

ROUTINE hang(const char *name)
{
    if (is(name, "waits"))
        Wait(SIGBREAKF_CTRL_C); /* waits */
    if (is(name, "spins"))
        for (;;) ++*(volatile LONG *)&rounds; /* spins */
}

int main(const char *name)
{
    GfxBase = (APTR)OpenLibrary("graphics.library", 0);
    IntuitionBase = (APTR)OpenLibrary("intuition.library", 0);
    behave();
    misuse(name);
    leave_behind(name);
    hang(name);
    CloseLibrary((APTR)IntuitionBase);
    CloseLibrary((APTR)GfxBase);
    return RETURN_OK;
}
