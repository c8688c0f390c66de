/* Filled polygons and ellipses. Each edge toggles one dot on each row of a stencil, the blitter fills
 * between the dots, and the edges are drawn over that, so that a shape includes its outline. */
#include "drawing.h"

/* An ellipse takes two vectors: its centre and its radii. */
enum VectorKind { MOVE, DRAW, ELLIPSE, CLOSE };

void InitArea(struct AreaInfo *info, APTR buffer, WORD count)
{
    BYTE *flags = buffer + 4 * count;
    *info = (struct AreaInfo){buffer, buffer, flags, flags, 0, count};
}

static LONG add_vector(struct AreaInfo *info, enum VectorKind kind, WORD x, WORD y)
{
    if (!info || info->Count >= info->MaxCount)
        return -1;
    *info->VctrPtr++ = x;
    *info->VctrPtr++ = y;
    *info->FlagPtr++ = kind;
    info->Count++;
    return 0;
}

LONG AreaMove(struct RastPort *rp, WORD x, WORD y)
{
    struct AreaInfo *info = rp->AreaInfo;
    if (info && info->Count && info->FlagPtr[-1] == MOVE)
        info->Count--, info->FlagPtr--, info->VctrPtr -= 2;
    if (add_vector(info, MOVE, x, y))
        return -1;
    rp->cp_x = info->FirstX = x;
    rp->cp_y = info->FirstY = y;
    return 0;
}

LONG AreaDraw(struct RastPort *rp, WORD x, WORD y)
{
    struct AreaInfo *info = rp->AreaInfo;
    if (info && (!info->Count || info->FlagPtr[-1] == ELLIPSE))
        return AreaMove(rp, x, y);
    rp->cp_x = x;
    rp->cp_y = y;
    return add_vector(info, DRAW, x, y);
}

LONG AreaEllipse(struct RastPort *rp, WORD x, WORD y, WORD a, WORD b)
{
    struct AreaInfo *info = rp->AreaInfo;
    if (!info || info->Count + 2 > info->MaxCount)
        return -1;
    add_vector(info, ELLIPSE, x, y);
    return add_vector(info, ELLIPSE, max(a, -a), max(b, -b));
}

/* For an ellipse, `to` has the radii. */
typedef void Visit(APTR context, Point from, Point to);

static void visit_shapes(const struct AreaInfo *info, Visit *edge, Visit *ellipse, APTR context)
{
    const Point *points = (APTR)info->VctrTbl;
    for (WORD i = 0, start = 0; i < info->Count; i++) {
        if (info->FlagTbl[i] == ELLIPSE) {
            ellipse(context, points[i], points[i + 1]);
            i++;
        } else if (info->FlagTbl[i] == MOVE) {
            start = i;
        } else {
            edge(context, points[i - 1], points[i]);
            bool is_open = points[i].x != points[start].x || points[i].y != points[start].y;
            if (is_open && (i + 1 == info->Count || info->FlagTbl[i + 1] != DRAW))
                edge(context, points[i], points[start]);
        }
    }
}

static void measure_edge(APTR box, Point a, Point b)
{
    enclose_rect(box, &(Rect){min(a.x, b.x), min(a.y, b.y), max(a.x, b.x), max(a.y, b.y)});
}

static void measure_ellipse(APTR box, Point centre, Point radii)
{
    enclose_rect(box, &(Rect){centre.x - radii.x, centre.y - radii.y, centre.x + radii.x, centre.y + radii.y});
}

/* The fill runs leftwards, so a dot to the right of the stencil counts as on its edge. */
static void toggle_dot(const struct Stencil *stencil, WORD x, WORD y)
{
    const Rect *area = &stencil->piece.area;
    x = min(x, area->MaxX);
    if (rect_has(area, x, y))
        stencil_row(stencil, y)[(x + stencil->piece.dx) >> 3] ^= 0x80 >> (x & 7);
}

static void toggle_edge(APTR context, Point from, Point to)
{
    const struct Stencil *stencil = context;
    const Rect *area = &stencil->piece.area;
    if (from.y == to.y)
        return;
    Point top = from.y < to.y ? from : to, bottom = from.y < to.y ? to : from;
    /* The dots must lie on the outline, so the line runs the same way. It leaves out its lowest row. */
    struct Line line;
    aim_line(&line, from.x, from.y, to.x, to.y);
    line.one_dot = true;
    struct Piece piece = stencil->piece;
    piece.area.MaxY = min(area->MaxY, bottom.y - 1);
    if (min(from.x, to.x) >= area->MinX && max(from.x, to.x) <= area->MaxX) {
        struct Ink ink = minterm_ink(1, MINTERM_INVERT);
        return draw_line(&line, 0, line.major, &piece, &ink);
    }
    wait_blit();
    for (WORD y = max(top.y, area->MinY); y <= piece.area.MaxY; y++) {
        UWORD rows = max(y - from.y, from.y - y);
        UWORD columns = line.is_steep ? udiv16(umul16(line.minor, rows) + line.major / 2, line.major) : first_step_at(&line, rows);
        toggle_dot(stencil, from.x + line.x_sign * columns, y);
    }
}

struct Rows { const struct Stencil *stencil; Point centre; WORD done; };

static void toggle_row(APTR context, WORD x, WORD y)
{
    struct Rows *rows = context;
    if (y == rows->done)
        return;
    rows->done = y;
    for (int corner = y ? 0 : 2; corner < 4; corner++)
        toggle_dot(rows->stencil, rows->centre.x + (corner & 1 ? x : -x), rows->centre.y + (corner & 2 ? y : -y));
}

static void toggle_ellipse(APTR stencil, Point centre, Point radii)
{
    wait_blit();
    walk_ellipse(radii.x, radii.y, toggle_row, &(struct Rows){stencil, centre, -1});
}

static void fill_between_dots(const struct Stencil *stencil)
{
    UWORD words = stencil->bitmap.BytesPerRow / 2, rows = stencil->bitmap.Rows;
    UWORD *last = (UWORD *)stencil->bitmap.Planes[0] + umul16(words, rows) - 1;
    OwnBlitter();
    wait_blit();
    if (is_chip(last) && words <= 64 && rows <= 1024) {
        custom.bltcon0 = USE_A | USE_D | 0xF0;
        custom.bltcon1 = DESCENDING | FILL_INCLUSIVE;
        custom.bltafwm = custom.bltalwm = 0xFFFF;
        custom.bltamod = custom.bltdmod = 0;
        custom.bltapt = last;
        custom.bltdpt = last;
        custom.bltsize = rows << 6 | (words & 63);
    } else {
        while (rows--)
            for (UWORD left = words, carry = 0; left--; last--) {
                UWORD inside = *last;
                for (int span = 1; span < 16; span *= 2)
                    inside ^= inside << span;
                *last |= inside ^= carry;
                carry = inside & 0x8000 ? 0xFFFF : 0;
            }
    }
    DisownBlitter();
}

static void stencil_edge(APTR context, Point from, Point to)
{
    struct Line line;
    struct Ink ink = minterm_ink(1, MINTERM_SET);
    aim_line(&line, from.x, from.y, to.x, to.y);
    draw_line(&line, 0, line.major, &((struct Stencil *)context)->piece, &ink);
}

static void stencil_ellipse(APTR stencil, Point centre, Point radii) { outline_ellipse(stencil, centre.x, centre.y, radii.x, radii.y); }

static void draw_edge(APTR context, Point from, Point to)
{
    struct RastPort *rp = context;
    if (rp->cp_x != from.x || rp->cp_y != from.y)
        Move(rp, from.x, from.y);
    Draw(rp, to.x, to.y);
}

static void draw_ellipse(APTR rp, Point centre, Point radii) { DrawEllipse(rp, centre.x, centre.y, radii.x, radii.y); }

LONG AreaEnd(struct RastPort *rp)
{
    struct AreaInfo *info = rp->AreaInfo;
    if (!info)
        return -1;
    Rect box = {0, 0, -1, -1}, bounds = rastport_bounds(rp);
    struct Stencil stencil;
    LONG result = 0;
    visit_shapes(info, measure_edge, measure_ellipse, &box);
    /* The column on which dots from further right gather must not be painted. */
    bool is_cut = box.MaxX > bounds.MaxX;
    if (clip_rect(&box, &bounds)) {
        if (open_stencil(&stencil, rp->TmpRas, &(Rect){box.MinX, box.MinY, box.MaxX + is_cut, box.MaxY})) {
            visit_shapes(info, toggle_edge, toggle_ellipse, &stencil);
            fill_between_dots(&stencil);
            visit_shapes(info, stencil_edge, stencil_ellipse, &stencil);
            paint_pattern(rp, &box, stencil.bitmap.Planes[0], stencil.bitmap.BytesPerRow, box.MinX & 15);
            close_stencil(&stencil);
        } else {
            result = -1;
        }
        if (rp->Flags & AREAOUTLINE) {
            struct RastPort outline = *rp;
            SetAPen(&outline, rp->AOlPen);
            visit_shapes(info, draw_edge, draw_ellipse, &outline);
        }
    }
    InitArea(info, info->VctrTbl, info->MaxCount);
    return result;
}
