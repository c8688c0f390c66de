/* Sharing the pens of a ColorMap among programs. */
#include "display.h"

/* In pe_AllocList */
enum { PEN_IS_FREE, PEN_IS_SHARED, PEN_IS_EXCLUSIVE };

LONG AttachPalExtra(struct ColorMap *map, struct ViewPort *vp)
{
    if (map->PalExtra)
        return 0;
    struct PaletteExtra *extra = allocate(sizeof *extra + 3 * map->Count);
    if (!extra)
        return 1;
    WORD depth = vp->RasInfo && vp->RasInfo->BitMap ? vp->RasInfo->BitMap->Depth : 8;
    depth -= vp->Modes & HAM ? 2 : vp->Modes & EXTRA_HALFBRITE && depth == 6;
    InitSemaphore(&extra->pe_Semaphore);
    extra->pe_RefCnt = (UWORD *)(extra + 1);
    extra->pe_AllocList = (UBYTE *)(extra->pe_RefCnt + map->Count);
    extra->pe_ViewPort = vp;
    extra->pe_NFree = min(map->Count, 1 << clamp(depth, 0, 8));
    extra->pe_SharableColors = extra->pe_NFree - 1;
    map->PalExtra = extra;
    return 0;
}

static LONG color_distance(ULONG a, ULONG b)
{
    LONG sum = 0;
    for (int gun = 0; gun < 3; gun++, a >>= 8, b >>= 8) {
        WORD difference = (UBYTE)a - (UBYTE)b;
        sum += mul16(difference, difference);
    }
    return sum;
}

/* Among the pens up to `last`, and only the shared ones if `states` is given. -1 if there is none. */
static LONG nearest_pen(const struct ColorMap *map, ULONG color, LONG last, const UBYTE *states)
{
    LONG best = -1, least = 0x7FFFFFFF;
    for (WORD pen = 0; pen <= last && pen < map->Count && least; pen++) {
        if (states && states[pen] != PEN_IS_SHARED)
            continue;
        LONG distance = color_distance(color, color_of(map, pen));
        if (distance < least)
            least = distance, best = pen;
    }
    return best;
}

LONG FindColor(struct ColorMap *map, ULONG red, ULONG green, ULONG blue, LONG last)
{
    if (last < 0)
        last = map->PalExtra ? map->PalExtra->pe_SharableColors : map->Count - 1;
    return nearest_pen(map, pack_color(red, green, blue), last, NULL);
}

LONG ObtainPen(struct ColorMap *map, ULONG wanted, ULONG red, ULONG green, ULONG blue, ULONG flags)
{
    struct PaletteExtra *extra = map ? map->PalExtra : NULL;
    if (!extra)
        return -1;
    ObtainSemaphore(&extra->pe_Semaphore);
    LONG pen = wanted;
    if (pen == -1)
        for (pen = extra->pe_SharableColors; pen >= 0 && extra->pe_AllocList[pen] != PEN_IS_FREE;)
            pen--;
    if ((ULONG)pen >= map->Count) {
        pen = -1;
    } else if (extra->pe_AllocList[pen] == PEN_IS_FREE) {
        extra->pe_AllocList[pen] = flags & PENF_EXCLUSIVE ? PEN_IS_EXCLUSIVE : PEN_IS_SHARED;
        extra->pe_NFree -= pen <= extra->pe_SharableColors;
        extra->pe_NShared += !(flags & PENF_EXCLUSIVE);
        extra->pe_RefCnt[pen] = 1;
        if (!(flags & PENF_NO_SETCOLOR))
            SetRGB32(extra->pe_ViewPort, pen, red, green, blue);
    } else if (extra->pe_AllocList[pen] == PEN_IS_SHARED && !(flags & PENF_EXCLUSIVE) &&
               (flags & PENF_NO_SETCOLOR || color_of(map, pen) == pack_color(red, green, blue))) {
        extra->pe_RefCnt[pen]++;
    } else {
        pen = -1;
    }
    ReleaseSemaphore(&extra->pe_Semaphore);
    return pen;
}

void ReleasePen(struct ColorMap *map, ULONG pen)
{
    struct PaletteExtra *extra = map ? map->PalExtra : NULL;
    if (!extra || pen >= map->Count)
        return;
    ObtainSemaphore(&extra->pe_Semaphore);
    if (extra->pe_RefCnt[pen] && !--extra->pe_RefCnt[pen]) {
        extra->pe_NShared -= extra->pe_AllocList[pen] == PEN_IS_SHARED;
        extra->pe_NFree += pen <= extra->pe_SharableColors;
        extra->pe_AllocList[pen] = PEN_IS_FREE;
    }
    ReleaseSemaphore(&extra->pe_Semaphore);
}

/* The fewer pens are free, the further off a shared one may be and still do. */
LONG ObtainBestPenA(struct ColorMap *map, ULONG red, ULONG green, ULONG blue, const struct TagItem *tags)
{
    struct PaletteExtra *extra = map ? map->PalExtra : NULL;
    if (!extra)
        return -1;
    ObtainSemaphore(&extra->pe_Semaphore);
    ULONG color = pack_color(red, green, blue);
    WORD precision = tag_data(tags, OBP_Precision, PRECISION_IMAGE), all = extra->pe_SharableColors + 1;
    WORD tolerance = precision < 0 ? 0 : div16(mul16(precision + 8, 2 * all - extra->pe_NFree), 2 * all);
    LONG shared = nearest_pen(map, color, extra->pe_SharableColors, extra->pe_AllocList), pen = -1;
    bool is_near = shared >= 0 && color_distance(color, color_of(map, shared)) <= 3 * mul16(tolerance, tolerance);
    if (!is_near)
        pen = ObtainPen(map, -1, red, green, blue, 0);
    if (pen < 0 && shared >= 0 && (is_near || !tag_data(tags, OBP_FailIfBad, false)))
        extra->pe_RefCnt[pen = shared]++;
    ReleaseSemaphore(&extra->pe_Semaphore);
    return pen;
}
