/* Starting the system: finding the memory, making ExecBase and the first task, and running the
 * resident modules. ExecBase lies at the bottom of slow RAM, or of chip RAM if there is none, and the
 * supervisor's stack at the top of the same, where programs that take over the machine expect them. */
#include "exec.h"

#define ALL_WRITTEN
#define CALLS "amiga/calls/exec.h"
#include "vectors.h"

enum {
    VECTORS_END = 0x400, PROBE_STEP = 0x40000, CHIP_LIMIT = 0x200000, SLOW_START = 0xC00000,
    SLOW_LIMIT = 0xDC0000, SYSTEM_STACK_BYTES = 0x1800, FIRST_STACK_BYTES = 0x1000,
    JUMP_TABLE_BYTES = 840, GET_CC = -528,
};

static APTR already_started(void) { return SysBase; }
RESIDENT(exec, "exec.library", NT_LIBRARY, 100, RTF_SINGLETASK, 105, already_started)

static UWORD capture_sum(const struct ExecBase *base)
{
    UWORD sum = 0;
    for (const UWORD *word = &base->SoftVer; word < &base->ChkSum; word++)
        sum += *word;
    return ~sum;
}

/* The ExecBase from before a reset, if it is whole. */
struct ExecBase *find_old_exec(void)
{
    struct ExecBase *old = SysBase;
    ULONG address = (ULONG)old;
    bool plausible = !(address & 1) && address >= VECTORS_END && address < SLOW_LIMIT;
    return plausible && old->ChkBase == ~address ? old : NULL;
}

/* Whether there is memory at `address` that is not also seen at `twin`. It keeps what is there. */
static bool is_own_memory(ULONG address, ULONG twin)
{
    volatile ULONG *here = (APTR)address, *there = (APTR)twin;
    ULONG kept = *here, kept_twin = *there;
    *here = 0xF2D4B689;
    *there = 0x0D2B4976;
    bool own = *here == 0xF2D4B689;
    *here = kept;
    *there = kept_twin;
    return own;
}

/* Where there is no slow RAM, an older Amiga shows its chip registers. */
static bool shows_registers(ULONG address)
{
    volatile UWORD *intena = (APTR)(address + 0x3F000 + REGISTER(intena));
    *intena = INTF_SETCLR | INTF_TBE;
    bool shown = custom.intenar & INTF_TBE;
    custom.intena = INTF_TBE;
    return shown;
}

static void add_first_memory(ULONG start, ULONG end, ULONG used_below, ULONG used_above, bool is_chip)
{
    UWORD kind = (is_chip ? MEMF_CHIP : MEMF_FAST) | MEMF_PUBLIC | MEMF_LOCAL | MEMF_24BITDMA | MEMF_KICK;
    struct MemHeader *header = (APTR)(start + used_below);
    AddMemList(end - used_above - (ULONG)header, kind, is_chip ? -10 : -5, header,
               is_chip ? "chip memory" : "memory");
    header->mh_Lower = (APTR)start;
    header->mh_Upper = (APTR)end;
}

static void make_lists(struct ExecBase *base)
{
    static const UBYTE types[] = {NT_MEMORY, NT_RESOURCE, NT_DEVICE, NT_INTERRUPT, NT_LIBRARY, NT_MSGPORT,
                                  NT_TASK, NT_TASK};
    struct List *list = &base->MemList;
    for (int i = 0; i < COUNT(types); i++, list++) {
        new_list(list);
        list->lh_Type = types[i];
    }
    for (int i = 0; i < COUNT(base->SoftInts); i++)
        new_list(&base->SoftInts[i]);
    new_list(&base->SemaphoreList);
    new_list(&base->ex_MemHandlers);
}

static void make_library(struct ExecBase *base)
{
    extern void get_cc_68010(void);
    static const struct Vector for_68010[] = {{GET_CC, get_cc_68010}, {0}};
    base->LibNode = (struct Library){
        .lib_Node = {.ln_Type = NT_LIBRARY, .ln_Name = exec_tag.rt_Name}, .lib_NegSize = JUMP_TABLE_BYTES,
        .lib_PosSize = sizeof(struct Exec), .lib_Version = ROM_VERSION, .lib_Revision = 100,
        .lib_IdString = exec_tag.rt_IdString, .lib_OpenCnt = 1};
    fill_jump_table(base, JUMP_TABLE_BYTES);
    set_vectors(base, library_vectors);
    set_vectors(base, own_vectors);
    if (base->AttnFlags & AFF_68010)
        set_vectors(base, for_68010);
    AddTail(&base->LibList, &base->LibNode.lib_Node);
}

/* It runs the resident modules, and then the boot block. */
static void make_first_task(struct ExecBase *base)
{
    struct Task *task = AllocMem(sizeof *task + FIRST_STACK_BYTES, MEMF_PUBLIC | MEMF_CLEAR);
    *task = (struct Task){
        .tc_Node = {.ln_Type = NT_TASK, .ln_Name = exec_tag.rt_Name}, .tc_State = TS_RUN,
        .tc_SigAlloc = base->TaskSigAlloc, .tc_TrapAlloc = base->TaskTrapAlloc,
        .tc_TrapCode = default_trap_code, .tc_ExceptCode = default_exception_code, .tc_SPLower = task + 1};
    task->tc_SPReg = task->tc_SPUpper = (UBYTE *)task->tc_SPLower + FIRST_STACK_BYTES;
    new_list(&task->tc_MemEntry);
    base->ThisTask = task;
}

void inherit_captures(struct ExecBase *base, const struct ExecBase *old)
{
    if (old->ChkSum == capture_sum(old))
        base->CoolCapture = old->CoolCapture, base->WarmCapture = old->WarmCapture;
    memcpy(&base->KickMemPtr, &old->KickMemPtr, 3 * sizeof(APTR));
}

void install_exec(struct ExecBase *base)
{
    ((struct RomState *)(base + 1))->SysBase = base;
    base->ChkBase = ~(ULONG)base;
    base->ChkSum = capture_sum(base);
    __asm__ volatile("clr.l 0.w\n\tmove.l %0, 4.w" : : "r"(base) : "memory");
}

void make_exec(const struct ExecBase *old, UWORD processors)
{
    /* The new one may take the old one's place. */
    struct ExecBase kept, *before_reset = *(struct ExecBase *volatile *)&SysBase;
    if (old)
        kept = *old;

    ULONG chip_end = PROBE_STEP, slow_end = SLOW_START;
    while (chip_end < CHIP_LIMIT && is_own_memory(chip_end, 0))
        chip_end += PROBE_STEP;
    while (slow_end < SLOW_LIMIT && !shows_registers(slow_end) &&
           is_own_memory(slow_end, slow_end == SLOW_START ? 0 : SLOW_START))
        slow_end += PROBE_STEP;
    bool has_slow = slow_end > SLOW_START;

    ULONG bottom = has_slow ? SLOW_START : VECTORS_END, top = has_slow ? slow_end : chip_end;
    ULONG used = (JUMP_TABLE_BYTES + sizeof(struct Exec) + MEM_BLOCKMASK) & ~MEM_BLOCKMASK;
    struct ExecBase *base = memset((APTR)bottom + JUMP_TABLE_BYTES, 0, sizeof(struct Exec));
    ((struct Exec *)base)->before_reset = before_reset;
    base->SoftVer = 100;
    if (old)
        inherit_captures(base, &kept);
    base->SysStkUpper = (APTR)top;
    base->SysStkLower = (APTR)top - SYSTEM_STACK_BYTES;
    base->MaxLocMem = chip_end;
    base->MaxExtMem = has_slow ? (APTR)slow_end : NULL;
    install_exec(base);
    base->AttnFlags = processors;
    base->Quantum = 4;
    base->TaskTrapCode = default_trap_code;
    base->TaskExceptCode = default_exception_code;
    base->TaskExitCode = default_exit_code;
    base->TaskSigAlloc = 0xFFFF;
    base->TaskTrapAlloc = 0x8000;
    make_lists(base);
    make_library(base);
    if (has_slow) {
        add_first_memory(SLOW_START, slow_end, used, SYSTEM_STACK_BYTES, false);
        add_first_memory(VECTORS_END, chip_end, 0, 0, true);
    } else {
        add_first_memory(VECTORS_END, chip_end, used, SYSTEM_STACK_BYTES, true);
    }
    make_first_task(base);
}

/* A PAL frame has more than 300 lines, and an NTSC frame has fewer. */
static void time_the_display(void)
{
    UWORD last = 0;
    for (UWORD line; last < 300; last = line) {
        line = *(volatile ULONG *)&custom.vposr >> 8 & 0x1FF;
        if (line < last && last > 256 && line < 16)
            break;
    }
    bool is_pal = last >= 300;
    SysBase->VBlankFrequency = SysBase->PowerSupplyFrequency = is_pal ? 50 : 60;
    SysBase->ex_EClockFrequency = is_pal ? 709379 : 715909;
}

CALLBACK(a0, void, call_capture, (APTR, a0), (APTR, d7))

/* It is apart, since the compiler takes SysBase for a constant within a function. */
__attribute__((noinline)) static void start_modules(bool has_kick_tags)
{
    if (has_kick_tags || reserve_kick_memory())
        add_kick_tags();
    if (SysBase->CoolCapture)
        call_capture(SysBase->CoolCapture, SysBase);
    permit();
    InitCode(RTF_COLDSTART, 0);
    Alert(AT_DeadEnd | AN_BootError);
}

void start_system(void)
{
    memset((APTR)0x100, 0, VECTORS_END - 0x100);
    start_interrupts();
    RawIOInit();
    time_the_display();
    ciaa.ciapra &= ~CIAF_LED;
    custom.dmacon = DMAF_SETCLR | DMAF_MASTER;
    bool has_kick_tags = reserve_kick_memory();
    find_residents();
    enable();
    InitCode(RTF_SINGLETASK, 0);
    move_exec_to_fast_memory();
    start_modules(has_kick_tags);
}
