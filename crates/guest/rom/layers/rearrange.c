/* Moving pixels when layers change places. Each layer that is touched gets new ClipRects in `crnew`. Then
 * all that will be hidden is saved, the layer that moves is copied across the screen, and last of all
 * what comes to light is restored, or else filled and noted as damage. */
#include "layers.h"

/* `was` and `is` span all that can have changed. */
struct Change { struct Layer_Info *info; struct Layer *layer; Rect was, is; };

static bool is_touched(const struct Change *change, const struct Layer *layer)
{
    return layer == change->layer || rects_overlap(&layer->bounds, &change->was) || rects_overlap(&layer->bounds, &change->is);
}

static Point shift_of(const struct Change *change, const struct Layer *layer)
{
    return layer == change->layer ? (Point){change->is.MinX - change->was.MinX, change->is.MinY - change->was.MinY} : (Point){};
}

static void copy_between(struct BitMap *screen, const struct ClipRect *from, const struct ClipRect *to, Point shift)
{
    Rect r = from->bounds;
    move_rect(&r, shift.x, shift.y);
    if (!clip_rect(&r, &to->bounds))
        return;
    BltBitMap(from->lobs ? from->BitMap : screen, r.MinX - shift.x - from->origin.x, r.MinY - shift.y - from->origin.y,
              to->lobs ? to->BitMap : screen, r.MinX - to->origin.x, r.MinY - to->origin.y, rect_width(&r), rect_height(&r),
              MINTERM_COPY, 0xFF, NULL);
}

/* An old part that lends its BitMap is marked by `prev`. */
static bool inherit_bitmap(struct Layer *layer, struct ClipRect *part, Point shift)
{
    FOR_EACH_CLIP(old, layer->_cliprects) {
        Rect r = old->bounds;
        move_rect(&r, shift.x, shift.y);
        if (old->BitMap && !memcmp(&r, &part->bounds, sizeof r)) {
            part->BitMap = old->BitMap;
            part->origin = (Point){old->origin.x + shift.x, old->origin.y + shift.y};
            old->prev = part;
            return true;
        }
    }
    return false;
}

/* A part for which there is no chip memory is lost, as in a simple layer. */
static void save_hidden(struct Layer *layer, Point shift)
{
    struct BitMap *screen = layer->rp->BitMap;
    FOR_EACH_CLIP(part, layer->crnew) {
        if (!part->lobs || inherit_bitmap(layer, part, shift))
            continue;
        part->origin = (Point){part->bounds.MinX & -16, part->bounds.MinY};
        part->BitMap = AllocBitMap(part->bounds.MaxX + 1 - part->origin.x, rect_height(&part->bounds), screen->Depth, 0, NULL);
        FOR_EACH_CLIP(old, part->BitMap ? layer->_cliprects : NULL)
            if (has_pixels(old))
                copy_between(screen, old, part, shift);
    }
}

static bool overwrites_another(const struct Region *moving, const struct RegionRectangle *node, Point shift)
{
    Rect target = node->bounds;
    move_rect(&target, shift.x, shift.y);
    for (const struct RegionRectangle *other = moving->RegionRectangle; other; other = other->Next)
        if (other != node && !is_rect_empty(&other->bounds) && rects_overlap(&target, &other->bounds))
            return true;
    return false;
}

/* Rectangles that all move alike always have an order in which none lands on one that is still to go. */
static void slide_visible(struct Layer *layer, Point shift)
{
    struct BitMap *screen = layer->rp->BitMap;
    struct Region moving = {};
    FOR_EACH_CLIP(part, layer->crnew)
        FOR_EACH_CLIP(old, layer->_cliprects) {
            Rect r = part->bounds;
            move_rect(&r, -shift.x, -shift.y);
            if (!part->lobs && !old->lobs && clip_rect(&r, &old->bounds))
                OrRectRegion(&moving, &r);
        }
    for (bool has_moved = true; has_moved;) {
        has_moved = false;
        for (struct RegionRectangle *node = moving.RegionRectangle; node; node = node->Next) {
            Rect *r = &node->bounds;
            if (is_rect_empty(r) || overwrites_another(&moving, node, shift))
                continue;
            WORD x = moving.bounds.MinX + r->MinX, y = moving.bounds.MinY + r->MinY;
            BltBitMap(screen, x, y, screen, x + shift.x, y + shift.y, rect_width(r), rect_height(r), MINTERM_COPY, 0xFF, NULL);
            r->MaxX = r->MinX - 1;
            has_moved = true;
        }
    }
    ClearRegion(&moving);
}

static void restore_uncovered(struct Layer *layer, Point shift)
{
    FOR_EACH_CLIP(old, layer->_cliprects)
        FOR_EACH_CLIP(part, old->BitMap && !old->prev ? layer->crnew : NULL)
            if (!part->lobs)
                copy_between(layer->rp->BitMap, old, part, shift);
}

static void find_exposed(const struct Layer *layer, Point shift, struct Region *exposed)
{
    FOR_EACH_CLIP(part, layer->crnew)
        if (has_pixels(part))
            OrRectRegion(exposed, &part->bounds);
    FOR_EACH_CLIP(old, layer->_cliprects) {
        Rect r = old->bounds;
        move_rect(&r, shift.x, shift.y);
        if (has_pixels(old))
            ClearRectRegion(exposed, &r);
    }
}

static void adopt_new_parts(struct Layer *layer, Point shift)
{
    struct Region exposed = {};
    bool is_new = !layer->_cliprects;
    restore_uncovered(layer, shift);
    find_exposed(layer, shift, &exposed);
    drop_clipping(layer);
    FOR_EACH_CLIP(old, layer->_cliprects)
        if (old->prev)
            old->BitMap = NULL;
    free_cliprects(layer->_cliprects, true);
    layer->ClipRect = layer->_cliprects = layer->crnew;
    layer->crnew = NULL;
    FOR_EACH_RECT(r, &exposed) {
        fill_parts(layer->SuperBitMap ? LAYERS_BACKFILL : layer->BackFill, layer, layer->_cliprects, &r);
        move_rect(&r, -layer->bounds.MinX, -layer->bounds.MinY);
        if (!is_new && !layer->SuperBitMap) {
            OrRectRegion(layer->DamageList, &r);
            layer->Flags |= LAYERREFRESH | LAYERIREFRESH | LAYERIREFRESH2;
        }
    }
    ClearRegion(&exposed);
    if (layer->SuperBitMap)
        CopySBitMap(layer);
    apply_clipping(layer);
}

static void clear_background(const struct Change *change)
{
    struct BitMap *screen = change->layer->rp->BitMap;
    struct Region bare = {};
    Rect left = bitmap_bounds(screen);
    if (!change->layer->_cliprects || !clip_rect(&left, &change->was))
        return;
    OrRectRegion(&bare, &left);
    FOR_EACH_LAYER(layer, change->info)
        ClearRectRegion(&bare, &layer->bounds);
    FOR_EACH_RECT(r, &bare)
        fill_background(change->info, screen, &r);
    ClearRegion(&bare);
}

bool rearrange(struct Layer_Info *info, struct Layer *changed, const Rect *before)
{
    struct Change change = {info, changed, *before, changed->bounds};
    bool has_all = true;
    FOR_EACH_LAYER(layer, info)
        has_all &= !is_touched(&change, layer) || cut_layer(layer, &layer->crnew);
    if (!has_all) {
        FOR_EACH_LAYER(layer, info) {
            free_cliprects(layer->crnew, false);
            layer->crnew = NULL;
        }
        return false;
    }
    changed->bounds = change.was;
    FOR_EACH_LAYER(layer, info)
        if (layer->SuperBitMap && is_touched(&change, layer))
            SyncSBitMap(layer);
    changed->bounds = change.is;
    FOR_EACH_LAYER(layer, info)
        if (layer->Flags & LAYERSMART && !layer->SuperBitMap && is_touched(&change, layer))
            save_hidden(layer, shift_of(&change, layer));
    Point shift = shift_of(&change, changed);
    if (shift.x || shift.y)
        slide_visible(changed, shift);
    clear_background(&change);
    FOR_EACH_LAYER(layer, info)
        if (is_touched(&change, layer))
            adopt_new_parts(layer, shift_of(&change, layer));
    return true;
}
