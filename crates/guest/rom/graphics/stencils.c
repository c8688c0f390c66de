/* The plane on which an area, a flood or an ellipse is worked out before it is painted. Its words line
 * up with the RastPort's, and it starts clear. */
#include "drawing.h"

bool open_stencil(struct Stencil *stencil, const struct TmpRas *offered, const Rect *area)
{
    WORD left = area->MinX & ~15;
    InitBitMap(&stencil->bitmap, 1, area->MaxX - left + 1, rect_height(area));
    stencil->piece = (struct Piece){*area, &stencil->bitmap, -left, -area->MinY};
    ULONG bytes = umul16(stencil->bitmap.BytesPerRow, stencil->bitmap.Rows);
    bool borrows = offered && offered->RasPtr && is_chip(offered->RasPtr) && offered->Size >= (LONG)bytes;
    stencil->allocated = borrows ? 0 : bytes;
    APTR plane = borrows ? offered->RasPtr : AllocMem(bytes, MEMF_CHIP) ?: AllocMem(bytes, MEMF_ANY);
    if (plane)
        BltClear(plane, bytes, 0);
    return (stencil->bitmap.Planes[0] = plane);
}

void close_stencil(struct Stencil *stencil)
{
    if (!stencil->allocated)
        return;
    wait_blit();
    FreeMem(stencil->bitmap.Planes[0], stencil->allocated);
}
