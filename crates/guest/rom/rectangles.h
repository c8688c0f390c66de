/* Sums with rectangles, for graphics, layers and Intuition. Both corners belong to a rectangle. */
#pragma once
#include "amiga/graphics/bitmap.h"

typedef struct Rectangle Rect;

static inline Rect rect_at(WORD x, WORD y, WORD width, WORD height)
{
    return (Rect){x, y, x + width - 1, y + height - 1};
}

static inline WORD rect_width(const Rect *r) { return r->MaxX - r->MinX + 1; }
static inline WORD rect_height(const Rect *r) { return r->MaxY - r->MinY + 1; }
static inline bool is_rect_empty(const Rect *r) { return r->MinX > r->MaxX || r->MinY > r->MaxY; }

static inline bool rect_has(const Rect *r, WORD x, WORD y)
{
    return x >= r->MinX && x <= r->MaxX && y >= r->MinY && y <= r->MaxY;
}

static inline bool rects_overlap(const Rect *a, const Rect *b)
{
    return a->MinX <= b->MaxX && b->MinX <= a->MaxX && a->MinY <= b->MaxY && b->MinY <= a->MaxY;
}

/* graphics/regions.c */
void move_rect(Rect *r, WORD dx, WORD dy);
/* Cuts `r` down to what is also in `bounds`, and says whether anything is left. */
bool clip_rect(Rect *r, const Rect *bounds);
void enclose_rect(Rect *r, const Rect *other);

/* Gives `name` each rectangle of a region in turn, in absolute coordinates. */
#define FOR_EACH_RECT(name, region)                                                                         \
    for (struct RegionRectangle *name##_node = (region)->RegionRectangle; name##_node; name##_node = name##_node->Next) \
        for (Rect name = name##_node->bounds, *once = &name;                                                \
             once && (move_rect(&name, (region)->bounds.MinX, (region)->bounds.MinY), true); once = NULL)
