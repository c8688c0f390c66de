/* Lines, in the blitter's line mode. A clipped line starts in the middle with the error that it would
 * have had there, so its pixels are those of the whole line. */
#include "drawing.h"

enum { ONE_DOT_A_ROW = 2, MAJOR_BACKWARDS = 4, MINOR_BACKWARDS = 8, MAJOR_IS_X = 0x10, SIGN = 0x40 };
enum { MAX_STEPS = 1024, MAX_MAJOR = 8000 };

void aim_line(struct Line *line, WORD x0, WORD y0, WORD x1, WORD y1)
{
    UWORD width = x1 < x0 ? x0 - x1 : x1 - x0, height = y1 < y0 ? y0 - y1 : y1 - y0;
    bool steep = height > width;
    *line = (struct Line){x0, y0, x1 < x0 ? -1 : 1, y1 < y0 ? -1 : 1, steep ? height : width, steep ? width : height,
                          steep, false, 0xFFFF, 15};
}

static UWORD minor_at(const struct Line *line, UWORD step)
{
    return step ? udiv16(umul16(line->minor, step) + line->major / 2, line->major) : 0;
}

LONG first_step_at(const struct Line *line, LONG minor)
{
    if (minor <= 0)
        return 0;
    if (minor > line->minor)
        return line->major + 1;
    return udiv16(umul16(line->major, minor) - line->major / 2 + line->minor - 1, line->minor);
}

static Point point_at(const struct Line *line, UWORD step, UWORD minor, const struct Piece *piece)
{
    WORD dx = line->is_steep ? minor : step, dy = line->is_steep ? step : minor;
    return (Point){line->x + piece->dx + (line->x_sign < 0 ? -dx : dx), line->y + piece->dy + (line->y_sign < 0 ? -dy : dy)};
}

static void draw_by_cpu(const struct Line *line, LONG first, LONG last, const struct Piece *piece, const struct Ink *ink)
{
    wait_blit();
    for (LONG step = first, row = -1; step <= last; step++) {
        Point at = point_at(line, step, minor_at(line, step), piece);
        if (!line->one_dot || at.y != row)
            put_pixel(piece->bitmap, at.x, at.y, ink, line->pattern >> ((line->pattern_bit - step) & 15) & 1);
        row = at.y;
    }
}

static void draw_by_blitter(const struct Line *line, UWORD first, UWORD steps, const struct Piece *piece, const struct Ink *ink)
{
    const struct BitMap *bitmap = piece->bitmap;
    volatile struct Custom *chips = &custom;
    UWORD minor = minor_at(line, first);
    Point at = point_at(line, first, minor, piece);
    WORD error = 4 * (umul16(line->minor, first + 1) - umul16(line->major, minor)) - 2 * line->major;
    LONG offset = mul16(at.y, bitmap->BytesPerRow) + (at.x >> 4) * 2;
    UWORD con0 = at.x << 12 | USE_A | USE_C | USE_D | KEEP_OUTSIDE_A;
    UWORD con1 = (line->pattern_bit - first) << 12 | (error < 0 ? SIGN : 0) | (line->one_dot ? ONE_DOT_A_ROW : 0) | LINE_MODE;
    if (line->is_steep)
        con1 |= (line->y_sign < 0 ? MAJOR_BACKWARDS : 0) | (line->x_sign < 0 ? MINOR_BACKWARDS : 0);
    else
        con1 |= (line->x_sign < 0 ? MAJOR_BACKWARDS : 0) | (line->y_sign < 0 ? MINOR_BACKWARDS : 0) | MAJOR_IS_X;
    OwnBlitter();
    wait_blit();
    chips->bltafwm = chips->bltalwm = 0xFFFF;
    chips->bltamod = 4 * (line->minor - line->major);
    chips->bltbmod = 4 * line->minor;
    chips->bltcmod = chips->bltdmod = bitmap->BytesPerRow;
    UBYTE planes = ink->planes, foreground = ink->foreground, background = ink->background;
    for (WORD plane = 0; planes && plane < bitmap->Depth; plane++, planes >>= 1, foreground >>= 1, background >>= 1) {
        if (!(planes & 1) || (ULONG)bitmap->Planes[plane] + 1 <= 1)
            continue;
        UBYTE *start = bitmap->Planes[plane] + offset;
        UWORD control = con0 | ink->minterms[(foreground & 1) | (background & 1) << 1];
        wait_blit();
        chips->bltcon0 = control;
        chips->bltcon1 = con1;
        chips->bltadat = 0x8000;
        chips->bltbdat = line->pattern;
        chips->bltapt = (APTR)(LONG)error;
        chips->bltcpt = start;
        chips->bltdpt = start;
        chips->bltsize = steps << 6 | 2;
    }
    DisownBlitter();
}

void draw_line(const struct Line *line, LONG first, LONG last, const struct Piece *piece, const struct Ink *ink)
{
    const Rect *r = &piece->area;
    /* How far the piece's sides are from the start, in the line's own directions. */
    LONG near_x = line->x_sign < 0 ? line->x - r->MaxX : r->MinX - line->x, far_x = near_x + r->MaxX - r->MinX;
    LONG near_y = line->y_sign < 0 ? line->y - r->MaxY : r->MinY - line->y, far_y = near_y + r->MaxY - r->MinY;
    bool steep = line->is_steep;
    first = max(max(first, steep ? near_y : near_x), first_step_at(line, steep ? near_x : near_y));
    last = min(min(last, steep ? far_y : far_x), first_step_at(line, (steep ? far_x : far_y) + 1) - 1);
    if (line->major > MAX_MAJOR || !is_chip(piece->bitmap->Planes[0]) || (line->one_dot && last - first >= MAX_STEPS))
        return draw_by_cpu(line, first, last, piece, ink);
    for (; first <= last; first += MAX_STEPS)
        draw_by_blitter(line, first, min(last - first + 1, MAX_STEPS), piece, ink);
}

void Draw(struct RastPort *rp, WORD x, WORD y)
{
    struct Line line;
    aim_line(&line, rp->cp_x, rp->cp_y, x, y);
    line.pattern = rp->LinePtrn;
    line.pattern_bit = rp->linpatcnt;
    line.one_dot = rp->Flags & ONE_DOT;
    struct Ink ink = pen_ink(rp);
    /* The line before has drawn the first dot. */
    WORD first = rp->DrawMode & COMPLEMENT && !(rp->Flags & FRST_DOT);
    Rect box = {min(x, rp->cp_x), min(y, rp->cp_y), max(x, rp->cp_x), max(y, rp->cp_y)};
    if (y == rp->cp_y && line.pattern == 0xFFFF && line.major > 64 && line.major < 0x4000 && !first && !line.one_dot)
        blit_clipped(rp, &(struct Blit){NULL, box.MinX, y, line.major + 1, 1, ink});
    else
        FOR_EACH_PIECE(piece, rp, &box)
            draw_line(&line, first, line.major, piece, &ink);
    rp->linpatcnt = (rp->linpatcnt - line.major) & 15;
    rp->Flags &= ~FRST_DOT;
    rp->cp_x = x;
    rp->cp_y = y;
}

void PolyDraw(struct RastPort *rp, WORD count, const WORD *points)
{
    for (; count > 0; count--, points += 2)
        Draw(rp, points[0], points[1]);
}
