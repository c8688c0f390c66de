/* Cutting a layer into ClipRects, by the layers in front of it and by regions. */
#include "layers.h"

Rect bitmap_bounds(const struct BitMap *bitmap)
{
    return rect_at(0, 0, min(GetBitMapAttr(bitmap, BMA_WIDTH), 0x7FFF), min(bitmap->Rows, 0x7FFF));
}

void free_cliprects(struct ClipRect *list, bool with_bitmaps)
{
    for (struct ClipRect *next; list; list = next) {
        next = list->Next;
        if (with_bitmaps && list->BitMap) {
            WaitBlit();
            FreeBitMap(list->BitMap);
        }
        FreeMem(list, sizeof *list);
    }
}

/* Adds a copy of `model` with other bounds, unless they are empty. */
static bool add_part_like(struct ClipRect **list, const struct ClipRect *model, Rect bounds)
{
    if (is_rect_empty(&bounds))
        return true;
    struct ClipRect *part = AllocMem(sizeof *part, MEMF_PUBLIC);
    if (!part)
        return false;
    *part = *model;
    part->bounds = bounds;
    part->Next = *list;
    *list = part;
    return true;
}

bool cut_layer(const struct Layer *layer, struct ClipRect **parts)
{
    static const struct ClipRect visible;
    Rect whole = bitmap_bounds(layer->rp->BitMap);
    clip_rect(&whole, &layer->bounds);
    *parts = NULL;
    bool has_all = add_part_like(parts, &visible, whole);
    for (struct Layer *front = layer->front; front && has_all; front = front->front)
        FOR_EACH_CLIP(part, *parts) {
            Rect all = part->bounds, hidden = all;
            if (part->lobs || !clip_rect(&hidden, &front->bounds))
                continue;
            has_all &= add_part_like(parts, part, (Rect){all.MinX, all.MinY, all.MaxX, hidden.MinY - 1}) &&
                       add_part_like(parts, part, (Rect){all.MinX, hidden.MaxY + 1, all.MaxX, all.MaxY}) &&
                       add_part_like(parts, part, (Rect){all.MinX, hidden.MinY, hidden.MinX - 1, hidden.MaxY}) &&
                       add_part_like(parts, part, (Rect){hidden.MaxX + 1, hidden.MinY, all.MaxX, hidden.MaxY});
            part->bounds = hidden;
            part->lobs = front;
        }
    return has_all;
}

/* Replaces a list by its parts within a region. What there is no memory for is left out. */
static bool cut_to_region(struct ClipRect **list, bool owns_list, const struct Region *region, WORD dx, WORD dy)
{
    struct ClipRect *cut = NULL;
    bool has_all = true;
    FOR_EACH_RECT(r, region) {
        move_rect(&r, dx, dy);
        FOR_EACH_CLIP(part, *list) {
            Rect common = r;
            if (has_pixels(part) && clip_rect(&common, &part->bounds))
                has_all &= add_part_like(&cut, part, common);
        }
    }
    if (owns_list)
        free_cliprects(*list, false);
    *list = cut;
    return has_all;
}

void drop_clipping(struct Layer *layer)
{
    if (layer->ClipRect != layer->_cliprects)
        free_cliprects(layer->ClipRect, false);
    free_cliprects(layer->SuperClipRect, false);
    layer->ClipRect = layer->_cliprects;
    layer->SuperClipRect = NULL;
}

/* All of a SuperBitMap that is not on the screen is drawn in directly. */
static bool list_super_parts(struct Layer *layer, WORD dx, WORD dy)
{
    static const struct ClipRect visible;
    struct Region unseen = {};
    Rect whole = bitmap_bounds(layer->SuperBitMap);
    bool has_all = OrRectRegion(&unseen, &whole);
    FOR_EACH_CLIP(part, layer->_cliprects) {
        Rect r = part->bounds;
        move_rect(&r, -dx, -dy);
        has_all &= part->lobs || ClearRectRegion(&unseen, &r);
    }
    FOR_EACH_RECT(r, &unseen)
        has_all &= add_part_like(&layer->SuperClipRect, &visible, r);
    ClearRegion(&unseen);
    return has_all && (!layer->ClipRegion || cut_to_region(&layer->SuperClipRect, true, layer->ClipRegion, 0, 0));
}

bool apply_clipping(struct Layer *layer)
{
    WORD x = layer->bounds.MinX, y = layer->bounds.MinY;
    bool has_all = true;
    drop_clipping(layer);
    if (layer->ClipRegion)
        has_all = cut_to_region(&layer->ClipRect, false, layer->ClipRegion, x - layer->Scroll_X, y - layer->Scroll_Y);
    if (layer->Flags & LAYERUPDATING)
        has_all &= cut_to_region(&layer->ClipRect, layer->ClipRegion, layer->DamageList, x, y);
    else if (layer->SuperBitMap)
        has_all &= list_super_parts(layer, x - layer->Scroll_X, y - layer->Scroll_Y);
    layer->Flags = (layer->Flags & ~LAYER_CLIPRECTS_LOST) | (has_all ? 0 : LAYER_CLIPRECTS_LOST);
    return has_all;
}

struct Region *InstallClipRegion(struct Layer *layer, struct Region *region)
{
    LockLayer(NULL, layer);
    struct Region *old = layer->ClipRegion;
    layer->ClipRegion = region;
    apply_clipping(layer);
    UnlockLayer(layer);
    return old;
}

/* The layer stays locked until EndUpdate. */
LONG BeginUpdate(struct Layer *layer)
{
    LockLayer(NULL, layer);
    if (layer->Flags & LAYERUPDATING)
        UnlockLayer(layer);
    layer->Flags |= LAYERUPDATING;
    return apply_clipping(layer);
}

void EndUpdate(struct Layer *layer, LONG is_complete)
{
    if (!(layer->Flags & LAYERUPDATING))
        return;
    layer->Flags &= ~LAYERUPDATING;
    if ((WORD)is_complete)
        ClearRegion(layer->DamageList);
    apply_clipping(layer);
    UnlockLayer(layer);
}

/* Whether `a` must be copied before `b` when pixels move by (dx, dy). */
static bool goes_first(const Rect *a, const Rect *b, LONG dx, LONG dy)
{
    if (a->MaxY < b->MinY || b->MaxY < a->MinY)
        return (a->MinY < b->MinY) == (dy <= 0);
    return (a->MinX < b->MinX) == (dx <= 0);
}

void SortLayerCR(struct Layer *layer, LONG dx, LONG dy)
{
    struct ClipRect *sorted = NULL;
    bool is_whole_list = layer->ClipRect == layer->_cliprects;
    for (struct ClipRect *part = layer->ClipRect, *next; part; part = next) {
        struct ClipRect **link = &sorted;
        while (*link && goes_first(&(*link)->bounds, &part->bounds, dx, dy))
            link = &(*link)->Next;
        next = part->Next;
        part->Next = *link;
        *link = part;
    }
    layer->ClipRect = sorted;
    if (is_whole_list)
        layer->_cliprects = sorted;
}

void SwapBitsRastPortClipRect(struct RastPort *rp, struct ClipRect *part)
{
    const Rect *r = &part->bounds;
    for (int turn = 0; turn < 3; turn++) {
        if (turn == 1)
            BltBitMap(part->BitMap, r->MinX & 15, 0, rp->BitMap, r->MinX, r->MinY, rect_width(r), rect_height(r), MINTERM_XOR, 0xFF, NULL);
        else
            BltBitMap(rp->BitMap, r->MinX, r->MinY, part->BitMap, r->MinX & 15, 0, rect_width(r), rect_height(r), MINTERM_XOR, 0xFF, NULL);
    }
}
