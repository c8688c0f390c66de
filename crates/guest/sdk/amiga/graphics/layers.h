/* layers.library: rectangles that overlap on one BitMap, and the ClipRects that drawing goes through. */
#pragma once
#include "rastport.h"
#include "regions.h"

/* A piece of a layer, in the coordinates of the shared BitMap. If `lobs` is set the piece is hidden,
 * and its pixels are in `BitMap`, if there is one, whose corner is at `origin`. */
struct ClipRect {
    struct ClipRect *Next, *prev;
    struct Layer *lobs;
    struct BitMap *BitMap;
    struct Rectangle bounds;
    APTR _p1, _p2;
    Point origin;
};

struct Layer {
    struct Layer *front, *back;
    struct ClipRect *ClipRect;
    struct RastPort *rp;
    struct Rectangle bounds;
    UBYTE reserved[4];
    UWORD priority, Flags;
    struct BitMap *SuperBitMap;
    struct ClipRect *SuperClipRect;
    APTR Window;
    WORD Scroll_X, Scroll_Y;
    struct ClipRect *cr, *cr2, *crnew, *SuperSaveClipRects, *_cliprects;
    struct Layer_Info *LayerInfo;
    struct SignalSemaphore Lock;
    struct Hook *BackFill;
    ULONG reserved1;
    struct Region *ClipRegion, *saveClipRects;
    WORD Width, Height;
    UBYTE reserved2[18];
    struct Region *DamageList;
};
_Static_assert(offsetof(struct Layer, DamageList) == 156, "Layer");
enum {
    LAYERSIMPLE = 1, LAYERSMART = 2, LAYERSUPER = 4, LAYERUPDATING = 0x10, LAYERBACKDROP = 0x40,
    LAYERREFRESH = 0x80, LAYER_CLIPRECTS_LOST = 0x100, LAYERIREFRESH = 0x200, LAYERIREFRESH2 = 0x400,
};

struct Layer_Info {
    struct Layer *top_layer, *check_lp;
    struct ClipRect *obs, *FreeClipRects;
    LONG PrivateReserve1, PrivateReserve2;
    struct SignalSemaphore Lock;
    struct MinList gs_Head;
    WORD PrivateReserve3;
    APTR PrivateReserve4;
    UWORD Flags;
    BYTE fatten_count, LockLayersCount;
    WORD PrivateReserve5;
    struct Hook *BlankHook;
    APTR LayerInfo_extra;
};
_Static_assert(sizeof(struct Layer_Info) == 102, "Layer_Info");
enum { NEWLAYERINFO_CALLED = 1 };

#define LAYERS_BACKFILL ((struct Hook *)0)
#define LAYERS_NOBACKFILL ((struct Hook *)1)
/* What a backfill hook is sent, with a RastPort as the object. `Bounds` are in that RastPort's BitMap,
 * and the offsets say where their top left corner is in the layer. */
struct BackFillMessage { struct Layer *Layer; struct Rectangle Bounds; LONG OffsetX, OffsetY; };

extern struct Library *LayersBase;
#include "../calls/layers.h"
