/* layers.library: making layers, locking them, and changing their places and their order. */
#include "layers.h"

#define ALL_WRITTEN
#define CALLS "amiga/calls/layers.h"
#include "vectors.h"

struct WholeLayer { struct Layer layer; struct RastPort rp; struct Region damage; };

void InitLayers(struct Layer_Info *info)
{
    memset(info, 0, sizeof *info);
    InitSemaphore(&info->Lock);
    new_list(&info->gs_Head);
}

struct Layer_Info *NewLayerInfo(void)
{
    struct Layer_Info *info = AllocMem(sizeof *info, MEMF_PUBLIC);
    if (info) {
        InitLayers(info);
        info->Flags = NEWLAYERINFO_CALLED;
    }
    return info;
}

void DisposeLayerInfo(struct Layer_Info *info)
{
    if (info)
        FreeMem(info, sizeof *info);
}

/* A Layer_Info needs no memory beyond itself. */
LONG FattenLayerInfo(struct Layer_Info *info) { return info->Flags |= NEWLAYERINFO_CALLED; }
void ThinLayerInfo(struct Layer_Info *info) { info->Flags &= ~NEWLAYERINFO_CALLED; }

void LockLayer(CPTR unused, struct Layer *layer) { ObtainSemaphore(&layer->Lock); }
void UnlockLayer(struct Layer *layer) { ReleaseSemaphore(&layer->Lock); }
void LockLayerInfo(struct Layer_Info *info) { ObtainSemaphore(&info->Lock); }
void UnlockLayerInfo(struct Layer_Info *info) { ReleaseSemaphore(&info->Lock); }

void LockLayers(struct Layer_Info *info)
{
    LockLayerInfo(info);
    if (!info->LockLayersCount++)
        FOR_EACH_LAYER(layer, info)
            LockLayer(NULL, layer);
}

void UnlockLayers(struct Layer_Info *info)
{
    if (!--info->LockLayersCount)
        FOR_EACH_LAYER(layer, info)
            UnlockLayer(layer);
    UnlockLayerInfo(info);
}

static void unlink_layer(struct Layer *layer)
{
    *(layer->front ? &layer->front->back : &layer->LayerInfo->top_layer) = layer->back;
    if (layer->back)
        layer->back->front = layer->front;
}

/* With a `front` of NULL it becomes the top one. */
static void link_behind(struct Layer *layer, struct Layer *front)
{
    struct Layer **link = front ? &front->back : &layer->LayerInfo->top_layer;
    layer->front = front;
    if ((layer->back = *link))
        layer->back->front = layer;
    *link = layer;
}

/* The layer behind which an unlinked one goes, to be first or last of its kind. Backdrops stay behind the rest. */
static struct Layer *place_for(const struct Layer *layer, bool is_upfront)
{
    struct Layer *front = NULL;
    bool is_backdrop = layer->Flags & LAYERBACKDROP;
    FOR_EACH_LAYER(other, layer->LayerInfo)
        if (other->Flags & LAYERBACKDROP ? is_backdrop && !is_upfront : is_backdrop || !is_upfront)
            front = other;
    return front;
}

static struct Layer *create_layer(struct Layer_Info *info, struct BitMap *bitmap, Rect bounds, UWORD flags,
                                  struct Hook *hook, struct BitMap *super, bool is_upfront)
{
    struct WholeLayer *whole = is_rect_empty(&bounds) || (flags & LAYERSUPER && !super) ? NULL : AllocMem(sizeof *whole, MEMF_PUBLIC | MEMF_CLEAR);
    if (!whole)
        return NULL;
    struct Layer *layer = &whole->layer;
    InitRastPort(layer->rp = &whole->rp);
    whole->rp.Layer = layer;
    whole->rp.BitMap = bitmap;
    layer->bounds = bounds;
    layer->Width = rect_width(&bounds), layer->Height = rect_height(&bounds);
    layer->Flags = flags & LAYERSUPER ? flags | LAYERSMART : flags;
    layer->SuperBitMap = flags & LAYERSUPER ? super : NULL;
    layer->LayerInfo = info;
    layer->BackFill = hook;
    layer->DamageList = &whole->damage;
    InitSemaphore(&layer->Lock);
    LockLayers(info);
    LockLayer(NULL, layer);
    link_behind(layer, place_for(layer, is_upfront));
    if (!rearrange(info, layer, &bounds)) {
        unlink_layer(layer);
        FreeMem(whole, sizeof *whole);
        layer = NULL;
    }
    UnlockLayers(info);
    return layer;
}

struct Layer *CreateUpfrontHookLayer(struct Layer_Info *info, struct BitMap *bitmap, LONG x0, LONG y0, LONG x1, LONG y1,
                                     LONG flags, struct Hook *hook, struct BitMap *super)
{
    return create_layer(info, bitmap, (Rect){x0, y0, x1, y1}, flags, hook, super, true);
}

struct Layer *CreateBehindHookLayer(struct Layer_Info *info, struct BitMap *bitmap, LONG x0, LONG y0, LONG x1, LONG y1,
                                    LONG flags, struct Hook *hook, struct BitMap *super)
{
    return create_layer(info, bitmap, (Rect){x0, y0, x1, y1}, flags, hook, super, false);
}

struct Layer *CreateUpfrontLayer(struct Layer_Info *info, struct BitMap *bitmap, LONG x0, LONG y0, LONG x1, LONG y1,
                                 LONG flags, struct BitMap *super)
{
    return CreateUpfrontHookLayer(info, bitmap, x0, y0, x1, y1, flags, LAYERS_BACKFILL, super);
}

struct Layer *CreateBehindLayer(struct Layer_Info *info, struct BitMap *bitmap, LONG x0, LONG y0, LONG x1, LONG y1,
                                LONG flags, struct BitMap *super)
{
    return CreateBehindHookLayer(info, bitmap, x0, y0, x1, y1, flags, LAYERS_BACKFILL, super);
}

/* It cannot fail. Without memory, the layers behind stay hidden until they are next rearranged. */
LONG DeleteLayer(CPTR unused, struct Layer *layer)
{
    if (!layer)
        return false;
    struct Layer_Info *info = layer->LayerInfo;
    LockLayers(info);
    if (layer->SuperBitMap)
        SyncSBitMap(layer);
    unlink_layer(layer);
    drop_clipping(layer);
    rearrange(info, layer, &layer->bounds);
    UnlockLayers(info);
    free_cliprects(layer->_cliprects, true);
    ClearRegion(layer->DamageList);
    FreeMem(layer, sizeof(struct WholeLayer));
    return true;
}

/* With no `behind`, it goes to one end of its kind. */
static bool reorder(struct Layer *layer, struct Layer *behind, bool is_upfront)
{
    LockLayers(layer->LayerInfo);
    struct Layer *old_front = layer->front;
    unlink_layer(layer);
    link_behind(layer, behind ? behind->front : place_for(layer, is_upfront));
    bool is_done = layer->front == old_front || rearrange(layer->LayerInfo, layer, &layer->bounds);
    if (!is_done) {
        unlink_layer(layer);
        link_behind(layer, old_front);
    }
    UnlockLayers(layer->LayerInfo);
    return is_done;
}

LONG UpfrontLayer(CPTR unused, struct Layer *layer) { return reorder(layer, NULL, true); }
LONG BehindLayer(CPTR unused, struct Layer *layer) { return reorder(layer, NULL, false); }

LONG MoveLayerInFrontOf(struct Layer *layer, struct Layer *other)
{
    if ((layer->Flags ^ other->Flags) & LAYERBACKDROP)
        return reorder(layer, NULL, layer->Flags & LAYERBACKDROP);
    return layer == other || reorder(layer, other, false);
}

LONG MoveSizeLayer(struct Layer *layer, LONG dx, LONG dy, LONG wider, LONG taller)
{
    LockLayers(layer->LayerInfo);
    Rect before = layer->bounds, *bounds = &layer->bounds;
    move_rect(bounds, dx, dy);
    bounds->MaxX += wider, bounds->MaxY += taller;
    bool is_done = !is_rect_empty(bounds) && rearrange(layer->LayerInfo, layer, &before);
    if (!is_done)
        *bounds = before;
    layer->Width = rect_width(bounds), layer->Height = rect_height(bounds);
    AndRectRegion(layer->DamageList, &(Rect){0, 0, layer->Width - 1, layer->Height - 1});
    UnlockLayers(layer->LayerInfo);
    return is_done;
}

LONG MoveLayer(CPTR unused, struct Layer *layer, LONG dx, LONG dy) { return MoveSizeLayer(layer, dx, dy, 0, 0); }
LONG SizeLayer(CPTR unused, struct Layer *layer, LONG dx, LONG dy) { return MoveSizeLayer(layer, 0, 0, dx, dy); }

void ScrollLayer(CPTR unused, struct Layer *layer, LONG dx, LONG dy)
{
    LockLayer(NULL, layer);
    if (layer->SuperBitMap)
        SyncSBitMap(layer);
    layer->Scroll_X += dx, layer->Scroll_Y += dy;
    if (layer->SuperBitMap)
        CopySBitMap(layer);
    apply_clipping(layer);
    UnlockLayer(layer);
}

struct Layer *WhichLayer(struct Layer_Info *info, LONG x, LONG y)
{
    FOR_EACH_LAYER(layer, info)
        if (rect_has(&layer->bounds, x, y))
            return layer;
    return NULL;
}

static bool start(void) { return (ROM->GfxBase->gb_LayersBase = ROM->LayersBase); }
LIBRARY(LayersBase, "layers.library", 1, RTF_COLDSTART, 64, struct Library, own_vectors, start)
