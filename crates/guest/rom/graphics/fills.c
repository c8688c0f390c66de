/* Filling rectangles of a RastPort with pens, patterns and templates. */
#include "drawing.h"

/* Unlike a template or a line, a fill that has both these modes complements whatever its pattern says. */
static inline struct Ink fill_ink(const struct RastPort *rp)
{
    return (rp->DrawMode & (JAM2 | COMPLEMENT)) == (JAM2 | COMPLEMENT) ? minterm_ink(rp->Mask, 0x50) : pen_ink(rp);
}

void paint_pattern(const struct RastPort *rp, const Rect *area, const UBYTE *mask, WORD stride, WORD mask_x)
{
    Rect r = *area;
    /* So that the size fits a word. */
    if (!mask && !clip_rect(&r, &(Rect){-0x3FFF, -0x3FFF, 0x3FFF, 0x3FFF}))
        return;
    blit_clipped(rp, &(struct Blit){NULL, r.MinX, r.MinY, rect_width(&r), rect_height(&r), fill_ink(rp), NULL, NULL, mask,
                                    stride, mask_x, 0, rp->AreaPtrn, rp->AreaPtSz});
}

void BltPattern(struct RastPort *rp, CPTR mask, WORD left, WORD top, WORD right, WORD bottom, WORD stride)
{
    paint_pattern(rp, &(Rect){left, top, right, bottom}, mask, mask ? stride : 0, 0);
}

void RectFill(struct RastPort *rp, WORD left, WORD top, WORD right, WORD bottom)
{
    if (left > right || top > bottom)
        return;
    if (left < -0x3FFF || top < -0x3FFF || right > 0x3FFF || bottom > 0x3FFF || rp->AreaPtrn) {
        paint_pattern(rp, &(Rect){left, top, right, bottom}, NULL, 0, 0);
    } else {
        /* The commonest of all drawing, without the steps that it does not need. */
        struct Blit job;
        job.ink = fill_ink(rp);
        job.from = NULL, job.template = job.mask = NULL, job.pattern = NULL;
        job.stride = job.from_x = job.from_y = 0;
        FOR_EACH_PIECE(piece, rp, (&(Rect){left, top, right, bottom})) {
            job.to = piece->bitmap;
            job.x = piece->area.MinX + piece->dx, job.y = piece->area.MinY + piece->dy;
            job.width = rect_width(&piece->area), job.height = rect_height(&piece->area);
            blit(&job);
        }
    }
    if (rp->Flags & AREAOUTLINE) {
        struct RastPort outline = *rp;
        outline.FgPen = rp->AOlPen;
        Move(&outline, left, top);
        PolyDraw(&outline, 4, (WORD[]){right, top, right, bottom, left, bottom, left, top});
    }
}

void BltTemplate(CPTR template, WORD from_x, WORD stride, struct RastPort *rp, WORD x, WORD y, WORD width, WORD height)
{
    blit_clipped(rp, &(struct Blit){NULL, x, y, width, height, pen_ink(rp), NULL, (APTR)((ULONG)template & ~1), NULL,
                                    stride, from_x});
}

static void fill_with_pen(struct RastPort *rp, Rect r, UBYTE pen)
{
    blit_clipped(rp, &(struct Blit){NULL, r.MinX, r.MinY, rect_width(&r), rect_height(&r), solid_ink(rp->Mask, pen)});
}

void SetRast(struct RastPort *rp, UBYTE pen) { fill_with_pen(rp, rastport_bounds(rp), pen); }

void EraseRect(struct RastPort *rp, WORD left, WORD top, WORD right, WORD bottom)
{
    Rect area = {left, top, right, bottom};
    if (rp->Layer && rp->Layer->BackFill)
        DoHookClipRects(rp->Layer->BackFill, rp, &area);
    else if (!is_rect_empty(&area))
        fill_with_pen(rp, area, 0);
}

static UBYTE paper_pen(const struct RastPort *rp) { return rp->DrawMode & JAM2 ? rp->BgPen : 0; }

void ClearEOL(struct RastPort *rp)
{
    WORD top = rp->cp_y - rp->TxBaseline;
    fill_with_pen(rp, (Rect){rp->cp_x, top, rastport_bounds(rp).MaxX, top + rp->TxHeight - 1}, paper_pen(rp));
}

void ClearScreen(struct RastPort *rp)
{
    Rect below = rastport_bounds(rp);
    below.MinY = rp->cp_y - rp->TxBaseline + rp->TxHeight;
    ClearEOL(rp);
    fill_with_pen(rp, below, paper_pen(rp));
}
