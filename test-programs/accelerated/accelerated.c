/* `Accelerated` prints what the system has found of the CPU and its memory, and checks all of that.
 * `Accelerated fpu` and `Accelerated move16` take those for granted, and `Accelerated mmu` turns paging on. */
#include "../rom/check.h"

void load_fpu(LONG number, ULONG control), print_third(ULONG *packed), move_line(CPTR from, APTR to), turn_paging_on(void);
LONG holds_in_fpu(LONG number, ULONG control), circle(LONG diameter);

enum { TO_ZERO = 0x10, UPWARDS = 0x30, STACK_BYTES = 2048, TURNS = 20, ENABLE_I = 1, LARGE = 15 << 20 };

static volatile LONG rival_turns, rival_losses;

static void rival(void)
{
    load_fpu(-7, UPWARDS);
    for (;; rival_turns++)
        rival_losses += !holds_in_fpu(-7, UPWARDS);
}

/* Two busy tasks of one priority take turns, each with its own registers. */
static void check_switching(void)
{
    struct Task *task = AllocMem(sizeof *task + STACK_BYTES, MEMF_CLEAR);
    task->tc_SPLower = task + 1;
    task->tc_SPReg = task->tc_SPUpper = task->tc_SPLower + STACK_BYTES;
    load_fpu(5, TO_ZERO);
    AddTask(task, rival, NULL);
    LONG losses = 0;
    for (LONG turns = 0, seen = 0; turns < TURNS; losses += !holds_in_fpu(5, TO_ZERO))
        if (seen != rival_turns)
            seen = rival_turns, turns++;
    RemTask(task);
    FreeMem(task, sizeof *task + STACK_BYTES);
    CHECK_EQUAL(losses + rival_losses, 0);
    load_fpu(0, 0);
}

static void check_fpu(void)
{
    ULONG packed[3];
    CHECK_EQUAL(circle(100000000), 314159265);
    print_third(packed);
    CHECK(packed[0] == 0x40010006 && packed[1] == 0x66670000 && !packed[2]);
    check_switching();
}

static void check_move16(void)
{
    static ULONG space[12];
    ULONG *line = (APTR)(((ULONG)space + 15) & -16);
    line[0] = 1, line[3] = 4;
    move_line(line + 1, line + 6);
    CHECK(line[4] == 1 && line[7] == 4);
}

static void check_large_memory(void)
{
    volatile UBYTE *block = AllocMem(LARGE, MEMF_FAST);
    if (!CHECK((ULONG)block >> 24))
        return;
    CHECK_EQUAL(block[LARGE / 2], 0);
    *(volatile ULONG *)(block + LARGE - 0x10002) = 0x12345678;
    CHECK_EQUAL(*(volatile ULONG *)(block + LARGE - 0x10002), 0x12345678);
    FreeMem((APTR)block, LARGE);
}

int main(const char *arguments)
{
    UWORD flags = SysBase->AttnFlags;
    ULONG megabytes = (AvailMem(MEMF_FAST) + (1 << 19)) >> 20;
    if (!memcmp(arguments, "mmu", 3))
        turn_paging_on();
    if (flags & AFF_68881 || !memcmp(arguments, "fpu", 3))
        check_fpu();
    if (flags & AFF_68040 || !memcmp(arguments, "move16", 6))
        check_move16();
    if (megabytes > 8)
        check_large_memory();
    CHECK(CacheControl(0, ENABLE_I) & ENABLE_I);
    CHECK(!(CacheControl(ENABLE_I, ENABLE_I) & ENABLE_I));
    print("flags %x, %d MB\n", flags, megabytes);
    return finish_checks();
}
