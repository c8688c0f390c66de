/* What the files of layers.library share.
 *
 * A layer's _cliprects cover all of it that lies on the BitMap. ClipRect is that list itself, or copies
 * of it cut to the clip region and, during an update, to the damage. */
#pragma once
#define IMPLEMENTS_LayersBase OWN
#include "amiga/graphics.h"
#include "rectangles.h"
#include "rom.h"

#define FOR_EACH_LAYER(layer, info) for (struct Layer *layer = (info)->top_layer; layer; layer = layer->back)
#define FOR_EACH_CLIP(part, list) for (struct ClipRect *part = (list); part; part = part->Next)

static inline bool has_pixels(const struct ClipRect *part) { return !part->lobs || part->BitMap; }
Rect bitmap_bounds(const struct BitMap *bitmap);

/* cliprects.c. The first gives the layer's parts, hidden or not, without BitMaps. */
bool cut_layer(const struct Layer *layer, struct ClipRect **parts);
void free_cliprects(struct ClipRect *list, bool with_bitmaps);
void drop_clipping(struct Layer *layer);
bool apply_clipping(struct Layer *layer);

/* backfill.c. `area` is in the shared BitMap's coordinates. */
void fill_parts(struct Hook *hook, struct Layer *layer, struct ClipRect *parts, const Rect *area);
void fill_background(struct Layer_Info *info, struct BitMap *bitmap, const Rect *area);

/* Brings the pixels into line after `changed` has been moved from `before`, put elsewhere in the order,
 * added or taken out. All layers must be locked. Without memory it changes nothing, and fails. */
bool rearrange(struct Layer_Info *info, struct Layer *changed, const Rect *before);
