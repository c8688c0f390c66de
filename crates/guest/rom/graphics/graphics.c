/* graphics.library: its start, the chips that it finds, and the vertical blank. */
#include "display.h"

#define ALL_WRITTEN
#define CALLS "amiga/calls/graphics.h"
#include "vectors.h"

static UBYTE find_chips(void)
{
    enum { ECS_AGNUS = 0x2000, ALICE = 0x0200, ECS_DENISE = 0xFC, LISA = 0xF8 };
    UWORD agnus = custom.vposr;
    UBYTE chips = agnus & ECS_AGNUS ? GFXF_HR_AGNUS : 0, denise = custom.deniseid;
    /* The first Denise has no such register, and so reads as whatever was last on the bus. */
    for (int i = 0; i < 32; i++)
        if ((void)custom.vhposr, (UBYTE)custom.deniseid != denise)
            return chips;
    if (denise == LISA && agnus & ALICE)
        return SETCHIPREV_AA;
    return denise == ECS_DENISE ? chips | GFXF_HR_DENISE : chips;
}

ULONG SetChipRev(ULONG wanted)
{
    GFX->ChipRevBits0 |= wanted & GRAPHICS->best_chips;
    if (has_chips(GFXF_AA_LISA)) {
        GFX->ChipRevBits0 |= GFXF_AA_MLISA;
        GFX->MemType = BANDWIDTH_4X;
    }
    return GFX->ChipRevBits0;
}

struct Sleeper { struct Node node; struct Task *task; };

void wait_in_queue(struct List *queue)
{
    struct Sleeper sleeper = {.task = SysBase->ThisTask};
    AddTail(queue, &sleeper.node);
    while (sleeper.task)
        Wait(SIGF_SINGLE);
}

bool wake_first(struct List *queue)
{
    if (is_list_empty(queue))
        return false;
    struct Sleeper *sleeper = (APTR)RemHead(queue);
    struct Task *task = sleeper->task;
    sleeper->task = NULL;
    Signal(task, SIGF_SINGLE);
    return true;
}

/* Old programs show a Copper list of their own by putting it into LOFlist. */
static LONG serve_frame(struct Graphics *graphics)
{
    enum { LONG_FRAME = 0x8000 };
    struct GfxBase *base = &graphics->base;
    custom.cop2lc = base->Modes & LACE && !(custom.vposr & LONG_FRAME) ? base->SHFlist : base->LOFlist;
    base->VBCounter++;
    while (!is_list_empty(&graphics->replies))
        ReplyMsg((APTR)RemHead((APTR)&graphics->replies));
    while (wake_first(&base->TOF_WaitQ))
        ;
    return 0;
}
ENTRY(LONG, frame_server, serve_frame, a1)

/* Where no interrupt can come, because a program has turned them off at the chips, it watches the beam. */
void WaitTOF(void)
{
    UWORD needed = INTF_VERTB | (SysBase->IDNestCnt < 0 ? INTF_INTEN : 0);
    if ((custom.intenar & needed) != needed) {
        for (WORD last = 0, line; (line = VBeamPos()) >= last;)
            last = line;
        return;
    }
    Disable();
    wait_in_queue(&GFX->TOF_WaitQ);
    Enable();
}

/* The line's two halves are read one after the other, so it may have changed in between. */
LONG VBeamPos(void)
{
    WORD line;
    do
        line = beam_line();
    while (line != beam_line());
    return line;
}

static bool start(void)
{
    struct Graphics *graphics = GRAPHICS;
    struct GfxBase *base = &graphics->base;
    if (!(graphics->chip = AllocMem(sizeof *graphics->chip, MEMF_CHIP | MEMF_CLEAR)))
        return false;
    graphics->best_chips = find_chips();
    SetChipRev(SETCHIPREV_BEST);
    base->ExecBase = SysBase;
    base->UtilBase = ROM->UtilityBase;
    base->SimpleSprites = graphics->sprites;
    base->SpriteWidth = base->DefaultSpriteWidth = 1;
    base->LastChanceMemory = base->MonitorListSemaphore = base->HashTableSemaphore = &graphics->monitor_lock;
    base->ActiViewCprSemaphore = &graphics->view_lock;
    InitSemaphore(&graphics->monitor_lock);
    InitSemaphore(&graphics->view_lock);
    new_list(&base->TOF_WaitQ);
    new_list(&graphics->associations);
    new_list(&graphics->replies);
    start_blitter();
    start_fonts();
    start_monitors();
    start_views();
    base->vbsrv = (struct Interrupt){{.ln_Type = NT_INTERRUPT, .ln_Pri = 10, .ln_Name = base->LibNode.lib_Node.ln_Name},
                                     graphics, frame_server};
    AddIntServer(INTB_VERTB, &base->vbsrv);
    return true;
}
LIBRARY(GfxBase, "graphics.library", 24, RTF_COLDSTART, 65, struct Graphics, own_vectors, start)
