/* Sharing the blitter between tasks, and the queues of QBlit and QBSBlit, which come before any task.
 * BlitLock is -1 while the blitter is free. */
#include "amiga/resources.h"
#include "drawing.h"

static void run_queues(void)
{
    GFX->BlitLock++;
    GRAPHICS->queue_has_blitter = true;
    custom.intreq = INTF_SETCLR | INTF_BLIT;
    custom.intena = INTF_SETCLR | INTF_BLIT;
}

static void hand_over(struct GfxBase *base)
{
    if (base->BlitLock >= 0)
        return;
    if (base->blthd || base->bsblthd)
        run_queues();
    else
        wake_first(&base->BlitWaitQ);
}

void OwnBlitter(void)
{
    struct GfxBase *base = GFX;
    bool was_free;
    __asm__ volatile("addq.w #1, %1\n\tseq %0\n\tneg.b %0" : "=d"(was_free), "+m"(base->BlitLock) : : "cc");
    if (!was_free) {
        Disable();
        base->BlitLock--;
        if (base->BlitOwner == SysBase->ThisTask) {
            base->BlitNest++;
        } else {
            while (base->BlitLock >= 0)
                wait_in_queue(&base->BlitWaitQ);
            base->BlitLock++;
        }
        Enable();
    }
    base->BlitOwner = SysBase->ThisTask;
}

void DisownBlitter(void)
{
    struct GfxBase *base = GFX;
    if (base->BlitNest) {
        base->BlitNest--;
        return;
    }
    if (!base->BlitOwner)
        return;
    base->BlitOwner = NULL;
    __asm__ volatile("subq.w #1, %0" : "+m"(base->BlitLock) : : "cc", "memory");
    if (base->blthd || base->bsblthd || !is_list_empty(&base->BlitWaitQ)) {
        Disable();
        hand_over(base);
        Enable();
    }
}

static void enqueue(struct bltnode **link, struct bltnode *node, bool by_beam)
{
    Disable();
    while (*link && !(by_beam && (*link)->beamsync > node->beamsync))
        link = &(*link)->n;
    node->n = *link;
    *link = node;
    if (GRAPHICS->queue_has_blitter)
        custom.intreq = INTF_SETCLR | INTF_BLIT;
    hand_over(GFX);
    Enable();
}

void QBlit(struct bltnode *node) { enqueue(&GFX->blthd, node, false); }
void QBSBlit(struct bltnode *node) { enqueue(&GFX->bsblthd, node, true); }

/* CIA B's clock counts lines. */
static void wake_after_lines(WORD lines)
{
    ULONG then = ciab.ciatodhi << 16;
    then |= ciab.ciatodmid << 8;
    then = (then | ciab.ciatodlow) + lines;
    ciab.ciacrb |= CIACRBF_ALARM;
    ciab.ciatodhi = then >> 16;
    ciab.ciatodmid = then >> 8;
    ciab.ciatodlow = then;
    ciab.ciacrb &= ~CIACRBF_ALARM;
    AbleICR(ROM->CiaBBase, CIAICRF_SETCLR | CIAICRF_ALRM);
}

static void serve_alarm(void)
{
    AbleICR(ROM->CiaBBase, CIAICRF_ALRM);
    if (GRAPHICS->queue_has_blitter)
        custom.intreq = INTF_SETCLR | INTF_BLIT;
}
ENTRY(void, beam_alarm_entry, serve_alarm)

CALLBACK(a2, LONG, call_blit_node, (volatile void *, a0), (struct bltnode *, a1), (APTR, a2))

/* `blitter` in the base is the node that has begun and has more to do. */
static struct bltnode *next_node(struct GfxBase *base)
{
    if (base->blitter)
        return base->blitter;
    struct bltnode **queue = &base->blthd;
    if (base->bsblthd) {
        WORD early = min(base->bsblthd->beamsync, base->current_tot_rows - 1) - beam_line();
        if (early <= 1)
            queue = &base->bsblthd;
        else
            wake_after_lines(early);
    }
    struct bltnode *node = *queue;
    if (node)
        *queue = node->n;
    return node;
}

static void serve_blitter(struct GfxBase *base)
{
    custom.intreq = INTF_BLIT;
    if (custom.dmaconr & DMAF_BLTDONE || !GRAPHICS->queue_has_blitter)
        return;
    Disable();
    struct bltnode *node = next_node(base);
    if (!node && !base->bsblthd) {
        custom.intena = INTF_BLIT;
        GRAPHICS->queue_has_blitter = false;
        base->BlitLock--;
        hand_over(base);
    }
    Enable();
    if (!node)
        return;
    base->blitter = (WORD)call_blit_node(&custom, node, node->function) ? node : NULL;
    if (!base->blitter && node->stat & CLEANUP && node->cleanup) {
        wait_blit();
        call_blit_node(&custom, node, node->cleanup);
    }
    if (!(custom.dmaconr & DMAF_BLTDONE))
        custom.intreq = INTF_SETCLR | INTF_BLIT;
}
ENTRY(void, blitter_interrupt_entry, serve_blitter, a1)

void start_blitter(void)
{
    struct GfxBase *base = GFX;
    struct Node node = {.ln_Type = NT_INTERRUPT, .ln_Name = base->LibNode.lib_Node.ln_Name};
    base->BlitLock = -1;
    new_list(&base->BlitWaitQ);
    base->bltsrv = (struct Interrupt){node, base, blitter_interrupt_entry};
    base->timsrv = (struct Interrupt){node, base, beam_alarm_entry};
    SetIntVector(INTB_BLIT, &base->bltsrv);
    base->cia = ROM->CiaBBase;
    AddICRVector(base->cia, CIAICRB_ALRM, &base->timsrv);
    AbleICR(base->cia, CIAICRF_ALRM);
    /* Writing the clock starts it. */
    ciab.ciatodlow = 0;
    custom.dmacon = DMAF_SETCLR | DMAF_BLITTER;
}
