/* A RastPort's pens and modes. */
#include "drawing.h"

void InitRastPort(struct RastPort *rp)
{
    memset(rp, 0, sizeof *rp);
    rp->Mask = rp->FgPen = rp->AOlPen = 0xFF;
    rp->LinePtrn = 0xFFFF;
    SetDrMd(rp, JAM2);
    SetFont(rp, GFX->DefaultFont);
}

/* A new pen or mode starts the line pattern afresh. */
static inline void restart_lines(struct RastPort *rp)
{
    rp->linpatcnt = 15;
    rp->Flags |= FRST_DOT;
}

void SetAPen(struct RastPort *rp, UBYTE pen) { rp->FgPen = pen, restart_lines(rp); }
void SetBPen(struct RastPort *rp, UBYTE pen) { rp->BgPen = pen, restart_lines(rp); }
void SetDrMd(struct RastPort *rp, UBYTE mode) { rp->DrawMode = mode, restart_lines(rp); }
void Move(struct RastPort *rp, WORD x, WORD y) { rp->cp_x = x, rp->cp_y = y, restart_lines(rp); }

void SetABPenDrMd(struct RastPort *rp, UBYTE foreground, UBYTE background, UBYTE mode)
{
    rp->FgPen = foreground;
    rp->BgPen = background;
    SetDrMd(rp, mode);
}

ULONG GetAPen(struct RastPort *rp) { return rp->FgPen; }
ULONG GetBPen(struct RastPort *rp) { return rp->BgPen; }
ULONG GetDrMd(struct RastPort *rp) { return rp->DrawMode; }
ULONG GetOutlinePen(struct RastPort *rp) { return rp->AOlPen; }

ULONG SetOutlinePen(struct RastPort *rp, UBYTE pen)
{
    UBYTE old = rp->AOlPen;
    SetOPen(rp, pen);
    return old;
}

ULONG SetWriteMask(struct RastPort *rp, UBYTE mask)
{
    rp->Mask = mask;
    return true;
}

void SetMaxPen(struct RastPort *rp, ULONG pen)
{
    if (pen)
        for (rp->Mask = 1; rp->Mask < min(pen & 0xFFFF, 0xFF);)
            rp->Mask = 2 * rp->Mask + 1;
}

struct TmpRas *InitTmpRas(struct TmpRas *tmp, APTR memory, LONG bytes)
{
    *tmp = (struct TmpRas){memory, bytes};
    return tmp;
}

void SetRPAttrsA(struct RastPort *rp, const struct TagItem *tags)
{
    for (const struct TagItem *tag; (tag = next_tag(&tags));)
        switch (tag->ti_Tag) {
        case RPTAG_Font: SetFont(rp, (APTR)tag->ti_Data); break;
        case RPTAG_APen: SetAPen(rp, tag->ti_Data); break;
        case RPTAG_BPen: SetBPen(rp, tag->ti_Data); break;
        case RPTAG_DrMd: SetDrMd(rp, tag->ti_Data); break;
        case RPTAG_OutlinePen: SetOutlinePen(rp, tag->ti_Data); break;
        case RPTAG_WriteMask: SetWriteMask(rp, tag->ti_Data); break;
        case RPTAG_MaxPen: SetMaxPen(rp, tag->ti_Data); break;
        }
}

static Rect draw_bounds(const struct RastPort *rp)
{
    Rect all = rastport_bounds(rp), bounds = {0, 0, -1, -1};
    FOR_EACH_PIECE(piece, rp, &all)
        enclose_rect(&bounds, &piece->area);
    return bounds;
}

void GetRPAttrsA(struct RastPort *rp, const struct TagItem *tags)
{
    for (const struct TagItem *tag; (tag = next_tag(&tags));) {
        ULONG *answer = (APTR)tag->ti_Data;
        switch (tag->ti_Tag) {
        case RPTAG_Font: *answer = (ULONG)rp->Font; break;
        case RPTAG_APen: *answer = rp->FgPen; break;
        case RPTAG_BPen: *answer = rp->BgPen; break;
        case RPTAG_DrMd: *answer = rp->DrawMode; break;
        case RPTAG_OutlinePen: *answer = rp->AOlPen; break;
        case RPTAG_WriteMask: case RPTAG_MaxPen: *answer = rp->Mask; break;
        case RPTAG_DrawBounds: *(Rect *)answer = draw_bounds(rp); break;
        }
    }
}
