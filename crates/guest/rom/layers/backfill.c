/* Filling what has come to light, by a hook or with pen 0. */
#include "layers.h"

static void fill(struct Hook *hook, const struct RastPort *model, struct BitMap *bitmap, const Rect *r, WORD x, WORD y)
{
    if (hook == LAYERS_BACKFILL) {
        BltBitMap(bitmap, r->MinX, r->MinY, bitmap, r->MinX, r->MinY, rect_width(r), rect_height(r), MINTERM_CLEAR, 0xFF, NULL);
    } else if (hook != LAYERS_NOBACKFILL) {
        struct RastPort rp;
        if (model)
            rp = *model;
        else
            InitRastPort(&rp);
        struct BackFillMessage message = {rp.Layer, *r, x, y};
        rp.Layer = NULL;
        rp.BitMap = bitmap;
        call_hook(hook, &rp, &message);
    }
}

static void fill_clipped(struct Hook *hook, const struct RastPort *rp, struct ClipRect *parts, const Rect *area)
{
    const struct Layer *layer = rp->Layer;
    FOR_EACH_CLIP(part, parts) {
        Rect r = *area;
        if (!has_pixels(part) || !clip_rect(&r, &part->bounds))
            continue;
        WORD x = r.MinX - layer->bounds.MinX + layer->Scroll_X, y = r.MinY - layer->bounds.MinY + layer->Scroll_Y;
        if (part->lobs)
            move_rect(&r, -part->origin.x, -part->origin.y);
        fill(hook, rp, part->lobs ? part->BitMap : rp->BitMap, &r, x, y);
    }
}

void fill_parts(struct Hook *hook, struct Layer *layer, struct ClipRect *parts, const Rect *area)
{
    fill_clipped(hook, layer->rp, parts, area);
}

void fill_background(struct Layer_Info *info, struct BitMap *bitmap, const Rect *area)
{
    fill(info->BlankHook, NULL, bitmap, area, area->MinX, area->MinY);
}

void DoHookClipRects(struct Hook *hook, struct RastPort *rp, const struct Rectangle *wanted)
{
    struct Layer *layer = rp->Layer;
    Rect area = wanted ? *wanted : layer ? (Rect){-0x4000, -0x4000, 0x3FFF, 0x3FFF} : bitmap_bounds(rp->BitMap);
    if (is_rect_empty(&area))
        return;
    if (!layer)
        return fill(hook, rp, rp->BitMap, &area, area.MinX, area.MinY);
    LockLayer(NULL, layer);
    FOR_EACH_CLIP(part, layer->SuperClipRect) {
        Rect r = area;
        if (clip_rect(&r, &part->bounds))
            fill(hook, rp, layer->SuperBitMap, &r, r.MinX, r.MinY);
    }
    move_rect(&area, layer->bounds.MinX - layer->Scroll_X, layer->bounds.MinY - layer->Scroll_Y);
    fill_clipped(hook, rp, layer->ClipRect, &area);
    UnlockLayer(layer);
}

struct Hook *InstallLayerHook(struct Layer *layer, struct Hook *hook)
{
    LockLayer(NULL, layer);
    struct Hook *old = layer->BackFill;
    layer->BackFill = hook;
    UnlockLayer(layer);
    return old;
}

struct Hook *InstallLayerInfoHook(struct Layer_Info *info, struct Hook *hook)
{
    LockLayerInfo(info);
    struct Hook *old = info->BlankHook;
    info->BlankHook = hook;
    UnlockLayerInfo(info);
    return old;
}
