/* Flood. The blitter marks the pixels that may be filled, a band of rows at a time as the flood reaches
 * them. The CPU moves whole runs of them to a second stencil, which is painted at the end. */
#include "drawing.h"

enum { BAND_ROWS = 16, FIRST_SEEDS = 64 };

struct Flood {
    const struct RastPort *rp;
    UBYTE pen;
    bool fills_pen;
    struct Stencil open, filled;
    /* The rows that are marked, and the box around what is filled. */
    WORD top, bottom;
    Rect box;
    Point *seeds;
    ULONG count, room;
};

static void mark_rows(struct Flood *flood, WORD top, WORD bottom)
{
    const struct Piece *open = &flood->open.piece;
    FOR_EACH_PIECE(piece, flood->rp, (&(Rect){open->area.MinX, top, open->area.MaxX, bottom})) {
        const Rect *r = &piece->area;
        struct BitMap plane = {.Depth = 1};
        struct Blit job = {open->bitmap, r->MinX + open->dx, r->MinY + open->dy, rect_width(r), rect_height(r), {0}, &plane,
                           NULL, NULL, piece->bitmap->BytesPerRow, r->MinX + piece->dx, r->MinY + piece->dy};
        for (int i = 0; i < piece->bitmap->Depth; i++) {
            UBYTE matches = flood->pen >> i & 1 ? MINTERM_COPY : MINTERM_NOT_SOURCE, differs = ~matches, so_far = 0xA0;
            job.ink = minterm_ink(1, flood->fills_pen ? matches & (i ? so_far : 0xFF) : differs | so_far);
            plane.Planes[0] = piece->bitmap->Planes[i];
            blit(&job);
        }
    }
    wait_blit();
}

static UWORD *open_row(struct Flood *flood, WORD y)
{
    const Rect *area = &flood->open.piece.area;
    if (y < flood->top)
        mark_rows(flood, flood->top = max(y - BAND_ROWS, area->MinY), y);
    if (y > flood->bottom)
        mark_rows(flood, y, flood->bottom = min(y + BAND_ROWS, area->MaxY));
    return (UWORD *)stencil_row(&flood->open, y);
}

static bool add_seed(struct Flood *flood, WORD x, WORD y)
{
    if (flood->count == flood->room) {
        Point *more = AllocVec((flood->room = 2 * flood->room + FIRST_SEEDS) * sizeof *more, MEMF_ANY);
        if (!more)
            return false;
        memcpy(more, flood->seeds, flood->count * sizeof *more);
        FreeVec(flood->seeds);
        flood->seeds = more;
    }
    flood->seeds[flood->count++] = (Point){x, y};
    return true;
}

static inline bool is_open(const UWORD *row, WORD x) { return row[x >> 4] & 0x8000 >> (x & 15); }

/* The first column from x on, up to `end`, whose bit is not that of `same`. */
static WORD end_of_run(const UWORD *row, WORD x, WORD end, UWORD same)
{
    while (x < end) {
        UWORD differ = (row[x >> 4] ^ same) << (x & 15);
        if (!differ) {
            x = (x | 15) + 1;
            continue;
        }
        for (; !(differ & 0x8000); differ <<= 1)
            x++;
        break;
    }
    return min(x, end);
}

/* Seeds have the stencil's columns and the RastPort's rows. */
static bool fill_run(struct Flood *flood, Point seed)
{
    UWORD *row = open_row(flood, seed.y), *filled = (UWORD *)stencil_row(&flood->filled, seed.y);
    if (!is_open(row, seed.x))
        return true;
    WORD left = seed.x, end = end_of_run(row, seed.x, 8 * flood->open.bitmap.BytesPerRow, 0xFFFF);
    while (left && is_open(row, left - 1))
        left -= !(left & 15) && row[(left >> 4) - 1] == 0xFFFF ? 16 : 1;
    for (WORD word = left >> 4, last = (end - 1) >> 4; word <= last; word++) {
        UWORD bits = (word == left >> 4 ? 0xFFFF >> (left & 15) : 0xFFFF) & (word == last ? 0xFFFF << (-end & 15) : 0xFFFF);
        row[word] &= ~bits;
        filled[word] |= bits;
    }
    enclose_rect(&flood->box, &(Rect){left, seed.y, end - 1, seed.y});
    const Rect *area = &flood->open.piece.area;
    for (WORD y = seed.y - 1; y <= seed.y + 1; y += 2) {
        if (y < area->MinY || y > area->MaxY)
            continue;
        row = open_row(flood, y);
        for (WORD x = left; (x = end_of_run(row, x, end, 0)) < end; x = end_of_run(row, x, end, 0xFFFF))
            if (!add_seed(flood, x, y))
                return false;
    }
    return true;
}

BOOL Flood(struct RastPort *rp, UWORD mode, WORD x, WORD y)
{
    Rect bounds = rastport_bounds(rp);
    LONG pen = rect_has(&bounds, x, y) ? ReadPixel(rp, x, y) : -1;
    struct Flood flood = {rp, mode == FLOOD_OUTLINE ? rp->AOlPen : pen, mode != FLOOD_OUTLINE, .top = y, .bottom = y - 1,
                          .box = {0, 0, -1, -1}};
    if (pen < 0 || !open_stencil(&flood.filled, rp->TmpRas, &bounds))
        return false;
    bool ok = open_stencil(&flood.open, NULL, &bounds);
    if (ok) {
        const struct Piece *piece = &flood.open.piece;
        ok = add_seed(&flood, x + piece->dx, y);
        while (ok && flood.count)
            ok = fill_run(&flood, flood.seeds[--flood.count]);
        WORD column = flood.box.MinX;
        move_rect(&flood.box, -piece->dx, 0);
        if (ok && !is_rect_empty(&flood.box))
            paint_pattern(rp, &flood.box, stencil_row(&flood.filled, flood.box.MinY), flood.filled.bitmap.BytesPerRow, column);
        FreeVec(flood.seeds);
        close_stencil(&flood.open);
    }
    close_stencil(&flood.filled);
    return ok;
}
