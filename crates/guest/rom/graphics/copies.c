/* Copying into a RastPort, between two, and within one. */
#include "drawing.h"

BOOL BltBitMapRastPort(const struct BitMap *from, WORD from_x, WORD from_y, struct RastPort *rp, WORD x, WORD y,
                       WORD width, WORD height, UBYTE minterm)
{
    blit_clipped(rp, &(struct Blit){NULL, x, y, width, height, minterm_ink(rp->Mask, minterm), from, NULL, NULL,
                                    from->BytesPerRow, from_x, from_y});
    return true;
}

/* The manual gives two minterms a meaning of their own here. Any other means what it does to BltBitMap. */
void BltMaskBitMapRastPort(const struct BitMap *from, WORD from_x, WORD from_y, struct RastPort *rp, WORD x, WORD y,
                           WORD width, WORD height, UBYTE minterm, CPTR mask)
{
    minterm &= 0xF0;
    if (minterm == MINTERM_MASKED_COPY)
        minterm = MINTERM_COPY;
    else if (minterm == MINTERM_MASKED_NOT_SOURCE)
        minterm = MINTERM_NOT_SOURCE;
    blit_clipped(rp, &(struct Blit){NULL, x, y, width, height, minterm_ink(rp->Mask, minterm), from, NULL, mask,
                                    from->BytesPerRow, from_x, from_y});
}

/* The pixel at x, y comes from x + dx, y + dy. */
struct Copy { const struct RastPort *from, *to; Rect area; WORD dx, dy; struct Ink ink; };

static Rect source_of(const struct Copy *copy, const Rect *area)
{
    Rect source = *area;
    move_rect(&source, copy->dx, copy->dy);
    return source;
}

static void copy_between(const struct Copy *copy, const struct Piece *from, const struct Piece *to)
{
    Rect r = source_of(copy, &to->area);
    if (clip_rect(&r, &from->area))
        blit(&(struct Blit){to->bitmap, r.MinX - copy->dx + to->dx, r.MinY - copy->dy + to->dy, rect_width(&r),
                            rect_height(&r), copy->ink, from->bitmap, NULL, NULL, from->bitmap->BytesPerRow,
                            r.MinX + from->dx, r.MinY + from->dy});
}

/* What the piece takes from itself comes first, before the rest overwrites that. */
static void fill_piece(const struct Copy *copy, const struct Piece *to)
{
    Rect source = source_of(copy, &to->area);
    for (int own = 1; own >= 0; own--)
        FOR_EACH_PIECE(from, copy->from, &source)
            if (own == (from->bitmap == to->bitmap && rects_overlap(&from->area, &to->area)))
                copy_between(copy, from, to);
}

static bool is_still_needed(const struct Copy *copy, const struct Piece *pieces, int count, int which)
{
    for (int i = 0; i < count; i++) {
        Rect source = source_of(copy, &pieces[i].area);
        if (i != which && rects_overlap(&source, &pieces[which].area))
            return true;
    }
    return false;
}

/* Within one layer, a piece is written only when no other still has to be copied from it. */
static void run_copy(const struct Copy *copy)
{
    int count = 0;
    lock_rastport(copy->to);
    if (copy->to->Layer && copy->to->Layer == copy->from->Layer)
        FOR_EACH_PIECE(piece, copy->to, &copy->area)
            count++;
    struct Piece *pieces = count > 1 ? AllocVec(count * sizeof *pieces, MEMF_ANY) : NULL;
    count = 0;
    FOR_EACH_PIECE(piece, copy->to, &copy->area)
        if (pieces)
            pieces[count++] = *piece;
        else
            fill_piece(copy, piece);
    while (count) {
        int next = 0;
        while (next < count - 1 && is_still_needed(copy, pieces, count, next))
            next++;
        fill_piece(copy, &pieces[next]);
        pieces[next] = pieces[--count];
    }
    if (pieces)
        FreeVec(pieces);
    unlock_rastport(copy->to);
}

void ClipBlit(struct RastPort *from, WORD from_x, WORD from_y, struct RastPort *to, WORD x, WORD y, WORD width,
              WORD height, UBYTE minterm)
{
    if (width <= 0 || height <= 0)
        return;
    /* Two layers are locked together only under their Layer_Info's lock. */
    struct Layer_Info *info = from->Layer && to->Layer && from->Layer != to->Layer ? to->Layer->LayerInfo : NULL;
    if (info)
        ObtainSemaphore(&info->Lock);
    run_copy(&(struct Copy){from, to, rect_at(x, y, width, height), from_x - x, from_y - y, minterm_ink(to->Mask, minterm)});
    if (info)
        ReleaseSemaphore(&info->Lock);
}

/* What is scrolled out of a part that has no pixels, or out of damage, is damage. */
static void note_damage(const struct Copy *copy)
{
    struct Layer *layer = copy->to->Layer;
    if (!layer || layer->SuperBitMap || layer->Flags & LAYERUPDATING)
        return;
    struct Region lost = {0};
    OrRegionRegion(layer->DamageList, &lost);
    for (const struct ClipRect *part = layer->_cliprects; part; part = part->Next) {
        Rect r = part->bounds;
        move_rect(&r, -layer->bounds.MinX, -layer->bounds.MinY);
        if (part->lobs && !part->BitMap)
            OrRectRegion(&lost, &r);
    }
    if (!lost.RegionRectangle)
        return;
    move_rect(&lost.bounds, layer->Scroll_X - copy->dx, layer->Scroll_Y - copy->dy);
    FOR_EACH_PIECE(piece, copy->to, &copy->area)
        FOR_EACH_RECT(r, &lost)
            if (clip_rect(&r, &piece->area)) {
                move_rect(&r, -layer->Scroll_X, -layer->Scroll_Y);
                OrRectRegion(layer->DamageList, &r);
                layer->Flags |= LAYERREFRESH | LAYERIREFRESH | LAYERIREFRESH2;
            }
    ClearRegion(&lost);
}

static void clear_vacated(struct RastPort *rp, Rect r, bool by_hook)
{
    if (by_hook)
        EraseRect(rp, r.MinX, r.MinY, r.MaxX, r.MaxY);
    else
        blit_clipped(rp, &(struct Blit){NULL, r.MinX, r.MinY, rect_width(&r), rect_height(&r), solid_ink(rp->Mask, rp->BgPen)});
}

/* Without a layer, a scroll by the whole width or height does nothing. */
static void scroll(struct RastPort *rp, WORD dx, WORD dy, Rect area, bool by_hook)
{
    Rect bounds = rastport_bounds(rp);
    if (rp->Layer ? !clip_rect(&area, &bounds) : is_rect_empty(&area))
        return;
    struct Copy copy = {rp, rp, area, dx, dy, minterm_ink(rp->Mask, MINTERM_COPY)};
    move_rect(&copy.area, -dx, -dy);
    const Rect *kept = &copy.area;
    lock_rastport(rp);
    if (clip_rect(&copy.area, &area)) {
        run_copy(&copy);
        note_damage(&copy);
        if (dy)
            clear_vacated(rp, dy > 0 ? (Rect){area.MinX, kept->MaxY + 1, area.MaxX, area.MaxY}
                                     : (Rect){area.MinX, area.MinY, area.MaxX, kept->MinY - 1}, by_hook);
        if (dx)
            clear_vacated(rp, dx > 0 ? (Rect){kept->MaxX + 1, kept->MinY, area.MaxX, kept->MaxY}
                                     : (Rect){area.MinX, kept->MinY, kept->MinX - 1, kept->MaxY}, by_hook);
    } else if (rp->Layer) {
        clear_vacated(rp, area, by_hook);
    }
    unlock_rastport(rp);
}

void ScrollRaster(struct RastPort *rp, WORD dx, WORD dy, WORD left, WORD top, WORD right, WORD bottom)
{
    scroll(rp, dx, dy, (Rect){left, top, right, bottom}, false);
}

void ScrollRasterBF(struct RastPort *rp, WORD dx, WORD dy, WORD left, WORD top, WORD right, WORD bottom)
{
    scroll(rp, dx, dy, (Rect){left, top, right, bottom}, true);
}
