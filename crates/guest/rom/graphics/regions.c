/* Regions. An operation builds a new list of rectangles, so one that runs out of memory changes nothing. */
#include "graphics.h"

typedef struct RegionRectangle Part;

void move_rect(Rect *r, WORD dx, WORD dy) { r->MinX += dx, r->MaxX += dx, r->MinY += dy, r->MaxY += dy; }

bool clip_rect(Rect *r, const Rect *bounds)
{
    if (r->MinX < bounds->MinX) r->MinX = bounds->MinX;
    if (r->MinY < bounds->MinY) r->MinY = bounds->MinY;
    if (r->MaxX > bounds->MaxX) r->MaxX = bounds->MaxX;
    if (r->MaxY > bounds->MaxY) r->MaxY = bounds->MaxY;
    return !is_rect_empty(r);
}

void enclose_rect(Rect *r, const Rect *other)
{
    if (is_rect_empty(r)) *r = *other;
    if (r->MinX > other->MinX) r->MinX = other->MinX;
    if (r->MinY > other->MinY) r->MinY = other->MinY;
    if (r->MaxX < other->MaxX) r->MaxX = other->MaxX;
    if (r->MaxY < other->MaxY) r->MaxY = other->MaxY;
}

/* A list in the making, in absolute coordinates. */
struct Parts { Part *first; bool failed; };

static void free_parts(Part *part)
{
    for (Part *next; part; part = next) {
        next = part->Next;
        FreeMem(part, sizeof *part);
    }
}

static bool are_joinable(const Rect *a, const Rect *b)
{
    return (a->MinX == b->MinX && a->MaxX == b->MaxX && (a->MaxY + 1 == b->MinY || b->MaxY + 1 == a->MinY)) ||
           (a->MinY == b->MinY && a->MaxY == b->MaxY && (a->MaxX + 1 == b->MinX || b->MaxX + 1 == a->MinX));
}

static void add_part_to(struct Parts *parts, Rect r)
{
    if (is_rect_empty(&r))
        return;
    for (Part *part = parts->first; part; part = part->Next)
        if (are_joinable(&part->bounds, &r))
            return enclose_rect(&part->bounds, &r);
    Part *part = AllocMem(sizeof *part, MEMF_PUBLIC);
    if (part)
        *part = (Part){parts->first, NULL, r}, parts->first = part;
    else
        parts->failed = true;
}

static void add_difference(struct Parts *out, const struct Region *region, const struct Region *holes)
{
    FOR_EACH_RECT(whole, region) {
        struct Parts left = {0};
        add_part_to(&left, whole);
        FOR_EACH_RECT(hole, holes) {
            if (!rects_overlap(&hole, &whole))
                continue;
            Part *before = left.first;
            left.first = NULL;
            for (Part *part = before; part; part = part->Next) {
                Rect r = part->bounds, cut = hole;
                if (!clip_rect(&cut, &r)) {
                    add_part_to(&left, r);
                    continue;
                }
                if (cut.MinY > r.MinY) add_part_to(&left, (Rect){r.MinX, r.MinY, r.MaxX, cut.MinY - 1});
                if (cut.MinX > r.MinX) add_part_to(&left, (Rect){r.MinX, cut.MinY, cut.MinX - 1, cut.MaxY});
                if (cut.MaxX < r.MaxX) add_part_to(&left, (Rect){cut.MaxX + 1, cut.MinY, r.MaxX, cut.MaxY});
                if (cut.MaxY < r.MaxY) add_part_to(&left, (Rect){r.MinX, cut.MaxY + 1, r.MaxX, r.MaxY});
            }
            free_parts(before);
        }
        for (Part *part = left.first; part; part = part->Next)
            add_part_to(out, part->bounds);
        out->failed |= left.failed;
        free_parts(left.first);
    }
}

static void set_parts(struct Region *region, Part *first)
{
    Rect bounds = {0, 0, first ? -1 : 0, 0};
    for (Part *part = first; part; part = part->Next)
        enclose_rect(&bounds, &part->bounds);
    for (Part *part = first, *previous = (Part *)&region->RegionRectangle; part; previous = part, part = part->Next) {
        move_rect(&part->bounds, -bounds.MinX, -bounds.MinY);
        part->Prev = previous;
    }
    *region = (struct Region){bounds, first};
}

enum Operation { OR, XOR, AND, CLEAR };

static bool combine(struct Region *region, const struct Region *other, enum Operation operation)
{
    struct Parts out = {0};
    if (operation != AND)
        add_difference(&out, region, other);
    if (operation == XOR)
        add_difference(&out, other, region);
    FOR_EACH_RECT(theirs, other) {
        if (operation == OR)
            add_part_to(&out, theirs);
        if (operation == AND)
            FOR_EACH_RECT(ours, region)
                if (clip_rect(&ours, &theirs))
                    add_part_to(&out, ours);
    }
    free_parts(out.failed ? out.first : region->RegionRectangle);
    if (!out.failed)
        set_parts(region, out.first);
    return !out.failed;
}

static bool combine_rect(struct Region *region, const Rect *r, enum Operation operation)
{
    Part only = {.bounds = *r};
    return is_rect_empty(r) || combine(region, &(struct Region){{0}, &only}, operation);
}

BOOL OrRectRegion(struct Region *region, const Rect *r) { return combine_rect(region, r, OR); }
BOOL XorRectRegion(struct Region *region, const Rect *r) { return combine_rect(region, r, XOR); }
BOOL OrRegionRegion(const struct Region *other, struct Region *region) { return combine(region, other, OR); }
BOOL XorRegionRegion(const struct Region *other, struct Region *region) { return combine(region, other, XOR); }
BOOL AndRegionRegion(const struct Region *other, struct Region *region) { return combine(region, other, AND); }

BOOL ClearRectRegion(struct Region *region, const Rect *r)
{
    return !rects_overlap(r, &region->bounds) || combine_rect(region, r, CLEAR);
}

/* It cannot fail, so it works in place. */
void AndRectRegion(struct Region *region, const Rect *r)
{
    Part **link = &region->RegionRectangle;
    for (Part *part; (part = *link);) {
        move_rect(&part->bounds, region->bounds.MinX, region->bounds.MinY);
        if (clip_rect(&part->bounds, r)) {
            link = &part->Next;
        } else {
            *link = part->Next;
            FreeMem(part, sizeof *part);
        }
    }
    set_parts(region, region->RegionRectangle);
}

struct Region *NewRegion(void) { return AllocMem(sizeof(struct Region), MEMF_PUBLIC | MEMF_CLEAR); }

void ClearRegion(struct Region *region)
{
    free_parts(region->RegionRectangle);
    set_parts(region, NULL);
}

void DisposeRegion(struct Region *region)
{
    if (!region)
        return;
    ClearRegion(region);
    FreeMem(region, sizeof *region);
}
