/* Drawing through a layer: cutting a rectangle of a RastPort into the pieces that have pixels. Without a
 * layer nothing is clipped, as on a Kickstart. */
#include "drawing.h"

enum Stage { NO_LAYER, ON_SCREEN, IN_SUPER_BITMAP, FINISHED };

void LockLayerRom(struct Layer *layer) { ObtainSemaphore(&layer->Lock); }
void UnlockLayerRom(struct Layer *layer) { ReleaseSemaphore(&layer->Lock); }
BOOL AttemptLockLayerRom(struct Layer *layer) { return AttemptSemaphore(&layer->Lock) != 0; }

void lock_rastport(const struct RastPort *rp)
{
    if (rp->Layer)
        ObtainSemaphore(&rp->Layer->Lock);
}

void unlock_rastport(const struct RastPort *rp)
{
    if (rp->Layer)
        ReleaseSemaphore(&rp->Layer->Lock);
}

Rect rastport_bounds(const struct RastPort *rp)
{
    const struct Layer *layer = rp->Layer;
    if (layer && !layer->SuperBitMap)
        return rect_at(layer->Scroll_X, layer->Scroll_Y, rect_width(&layer->bounds), rect_height(&layer->bounds));
    const struct BitMap *bitmap = layer ? layer->SuperBitMap : rp->BitMap;
    return rect_at(0, 0, min(GetBitMapAttr(bitmap, BMA_WIDTH), 0x7FFF), min(bitmap->Rows, 0x7FFF));
}

void start_pieces(struct Pieces *pieces, const struct RastPort *rp, const Rect *wanted)
{
    pieces->rp = rp;
    pieces->wanted = *wanted;
    pieces->stage = rp->Layer ? ON_SCREEN : NO_LAYER;
    if (rp->Layer) {
        ObtainSemaphore(&rp->Layer->Lock);
        pieces->next = rp->Layer->ClipRect;
    }
}

static bool next_in_list(struct Pieces *pieces, struct BitMap *bitmap, WORD dx, WORD dy)
{
    struct Piece *piece = &pieces->piece;
    const Rect *wanted = &pieces->wanted;
    for (const struct ClipRect *part = pieces->next; part; part = part->Next) {
        Rect *area = &piece->area;
        WORD edge;
        area->MinX = (edge = part->bounds.MinX - dx) > wanted->MinX ? edge : wanted->MinX;
        area->MaxX = (edge = part->bounds.MaxX - dx) < wanted->MaxX ? edge : wanted->MaxX;
        area->MinY = (edge = part->bounds.MinY - dy) > wanted->MinY ? edge : wanted->MinY;
        area->MaxY = (edge = part->bounds.MaxY - dy) < wanted->MaxY ? edge : wanted->MaxY;
        if (is_rect_empty(area) || (part->lobs && !part->BitMap))
            continue;
        piece->bitmap = part->lobs ? part->BitMap : bitmap;
        piece->dx = part->lobs ? dx - part->origin.x : dx;
        piece->dy = part->lobs ? dy - part->origin.y : dy;
        pieces->next = part->Next;
        return true;
    }
    return false;
}

bool next_piece(struct Pieces *pieces)
{
    const struct RastPort *rp = pieces->rp;
    struct Layer *layer = rp->Layer;
    switch (pieces->stage) {
    case NO_LAYER:
        pieces->piece = (struct Piece){pieces->wanted, rp->BitMap};
        pieces->stage = FINISHED;
        return !is_rect_empty(&pieces->wanted);
    case ON_SCREEN:
        if (next_in_list(pieces, rp->BitMap, layer->bounds.MinX - layer->Scroll_X, layer->bounds.MinY - layer->Scroll_Y))
            return true;
        pieces->next = layer->SuperClipRect;
        pieces->stage = IN_SUPER_BITMAP;
        /* fall through */
    case IN_SUPER_BITMAP:
        if (pieces->next && next_in_list(pieces, layer->SuperBitMap, 0, 0))
            return true;
        ReleaseSemaphore(&layer->Lock);
    }
    return false;
}

void blit_clipped(const struct RastPort *rp, const struct Blit *job)
{
    if (job->width <= 0 || job->height <= 0)
        return;
    Rect wanted = {job->x, job->y, min(job->x + job->width - 1, 0x7FFF), min(job->y + job->height - 1, 0x7FFF)};
    struct Blit part = *job;
    FOR_EACH_PIECE(piece, rp, &wanted) {
        part.to = piece->bitmap;
        part.x = piece->area.MinX + piece->dx;
        part.y = piece->area.MinY + piece->dy;
        part.width = rect_width(&piece->area);
        part.height = rect_height(&piece->area);
        part.from_x = job->from_x + piece->area.MinX - job->x;
        part.from_y = job->from_y + piece->area.MinY - job->y;
        part.pattern_x = piece->dx;
        part.pattern_y = piece->dy;
        blit(&part);
    }
}

static void exchange_with_super_bitmap(struct Layer *layer, bool to_screen)
{
    struct BitMap *super = layer->SuperBitMap, *screen = layer->rp->BitMap;
    if (!super)
        return;
    WORD dx = layer->bounds.MinX - layer->Scroll_X, dy = layer->bounds.MinY - layer->Scroll_Y;
    Rect whole = rect_at(dx, dy, GetBitMapAttr(super, BMA_WIDTH), super->Rows);
    for (const struct ClipRect *part = layer->_cliprects; part; part = part->Next) {
        Rect r = part->bounds;
        if (part->lobs || !clip_rect(&r, &whole))
            continue;
        WORD width = rect_width(&r), height = rect_height(&r);
        if (to_screen)
            BltBitMap(super, r.MinX - dx, r.MinY - dy, screen, r.MinX, r.MinY, width, height, MINTERM_COPY, 0xFF, NULL);
        else
            BltBitMap(screen, r.MinX, r.MinY, super, r.MinX - dx, r.MinY - dy, width, height, MINTERM_COPY, 0xFF, NULL);
    }
}

void SyncSBitMap(struct Layer *layer) { exchange_with_super_bitmap(layer, false); }
void CopySBitMap(struct Layer *layer) { exchange_with_super_bitmap(layer, true); }
