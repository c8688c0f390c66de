/* Ellipses, by the midpoint rule. */
#include "drawing.h"

void walk_ellipse(WORD a, WORD b, void (*visit)(APTR context, WORD x, WORD y), APTR context)
{
    /* Half of how much b²x² + a²y² changes with a step in x, and in y. */
    long long a2 = mul16(a, a), b2 = mul16(b, b), by_y = 0;
    long long by_x = ((long long)umul16(a, b2 >> 16) << 16) + umul16(a, b2);
    /* b²x² + a²y² - a²b² at the midpoint (x - 1/2, y + 1). */
    long long outside = a2 - by_x + (b2 >> 2);
    WORD x = a, y = 0;
    while (by_y < by_x && y < b) {
        visit(context, x, y++);
        by_y += a2;
        if (outside >= 0) {
            x--;
            by_x -= b2;
            outside -= by_x + by_x;
        }
        outside += by_y + by_y + a2;
    }
    /* Now at (x - 1, y + 1/2). */
    outside += (b2 - (b2 >> 2)) - (a2 - (a2 >> 2)) - by_x - by_y;
    for (; x >= 0; x--) {
        visit(context, x, y);
        by_x -= b2;
        if (outside < 0 && y < b && x) {
            y++;
            by_y += a2;
            outside += by_y + by_y;
        }
        outside += b2 - by_x - by_x;
    }
    while (y < b)
        visit(context, 0, ++y);
}

struct Centre { const struct Stencil *stencil; WORD x, y; };

static void plot_mirrored(APTR context, WORD x, WORD y)
{
    const struct Centre *centre = context;
    const struct Piece *piece = &centre->stencil->piece;
    for (int corner = 0; corner < 4; corner++) {
        WORD column = centre->x + (corner & 1 ? x : -x), row = centre->y + (corner & 2 ? y : -y);
        if (rect_has(&piece->area, column, row))
            stencil_row(centre->stencil, row)[(column + piece->dx) >> 3] |= 0x80 >> (column & 7);
    }
}

void outline_ellipse(const struct Stencil *stencil, WORD x, WORD y, WORD a, WORD b)
{
    wait_blit();
    walk_ellipse(a, b, plot_mirrored, &(struct Centre){stencil, x, y});
}

void DrawEllipse(struct RastPort *rp, WORD x, WORD y, WORD a, WORD b)
{
    a = max(a, -a), b = max(b, -b);
    Rect box = {x - a, y - b, x + a, y + b}, bounds = rastport_bounds(rp);
    struct Stencil stencil;
    if (!clip_rect(&box, &bounds) || !open_stencil(&stencil, NULL, &box))
        return;
    outline_ellipse(&stencil, x, y, a, b);
    blit_clipped(rp, &(struct Blit){NULL, box.MinX, box.MinY, rect_width(&box), rect_height(&box), pen_ink(rp), NULL, NULL,
                                    stencil.bitmap.Planes[0], stencil.bitmap.BytesPerRow, box.MinX & 15});
    close_stencil(&stencil);
}
