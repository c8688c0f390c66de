/* ColorMaps, and the instructions that load their colours. ColorTable has the upper four bits of each
 * gun, and LowColorBits the lower. */
#include "display.h"

enum { BANK = 32, BANK_INSTRUCTIONS = 2 * (BANK + 1), LOW_NIBBLES = 0x200, USUAL_BPLCON3 = 0x0C00 };

static const UWORD default_colors[32] = {
    0x000, 0xF00, 0x0F0, 0xFF0, 0x00F, 0xF0F, 0x0FF, 0xFFF, 0x620, 0xE50, 0x9F1, 0xEB0, 0x55F, 0x92F, 0x0F8, 0xCCC,
    0x000, 0x111, 0x222, 0x333, 0x444, 0x555, 0x666, 0x777, 0x888, 0x999, 0xAAA, 0xBBB, 0xCCC, 0xDDD, 0xEEE, 0xFFF};

static inline UWORD *low_bits(const struct ColorMap *map)
{
    return map->Type >= COLORMAP_TYPE_V39 && map->LowColorBits ? map->LowColorBits : map->ColorTable;
}

/* Programs swap ColorTable for one of their own, so the tables are freed with the map and not by it. */
struct ColorMap *GetColorMap(UWORD count)
{
    UWORD room = max(count, COUNT(default_colors));
    struct ColorMap *map = allocate(sizeof *map + 4 * room);
    if (!map)
        return NULL;
    *map = (struct ColorMap){.Type = COLORMAP_TYPE_V39, .Count = count, .ColorTable = (UWORD *)(map + 1),
                             .LowColorBits = (UWORD *)(map + 1) + room, .SpriteResolution = SPRITERESN_DEFAULT,
                             .VPModeID = INVALID_ID, .SpriteBase_Even = 16, .SpriteBase_Odd = 16, .Bp_1_base = 8};
    memcpy(map->ColorTable, default_colors, sizeof default_colors);
    memcpy(map->LowColorBits, default_colors, sizeof default_colors);
    return map;
}

void FreeColorMap(struct ColorMap *map)
{
    if (map)
        release(map->PalExtra);
    release(map);
}

static inline UWORD pack_nibbles(UBYTE red, UBYTE green, UBYTE blue) { return (red & 15) << 8 | (green & 15) << 4 | (blue & 15); }
static inline ULONG spread_nibbles(UWORD bits) { return (ULONG)(bits & 0xF00) << 8 | (bits & 0xF0) << 4 | (bits & 15); }
static inline UWORD gather_nibbles(ULONG color) { return pack_nibbles(color >> 16, color >> 8, color); }

ULONG color_of(const struct ColorMap *map, UWORD pen)
{
    return spread_nibbles(map->ColorTable[pen]) << 4 | spread_nibbles(low_bits(map)[pen]);
}

/* In super-high resolution, an ECS Denise looks two pixels up at once, and takes two bits of a gun for each. */
static bool pairs_pixels(const struct DisplayList *display)
{
    return display->mode.resolution == SUPER_RESOLUTION && !(GRAPHICS->best_chips & GFXF_AA_LISA);
}

static void write_bank(struct CopList *list, const UWORD *colors, WORD count)
{
    for (WORD i = 0; i < count; i++)
        add_instruction(list, COPPER_MOVE, REGISTER(color) + 2 * i, colors[i] & 0xFFF);
}

static void pair_colors(struct DisplayList *display, const UWORD *colors)
{
    for (WORD i = 0; i < display->colors; i++)
        display->list.CopIns[1 + i].DESTDATA = (colors[i & 0x13] & 0xCCC) | (colors[(i & 16) | (i >> 2 & 3)] & 0xCCC) >> 2;
}

void write_colors(struct DisplayList *display, const struct ColorMap *map)
{
    struct CopList *list = &display->list;
    const UWORD *high = map ? map->ColorTable : default_colors, *low = map ? low_bits(map) : default_colors;
    if (pairs_pixels(display))
        display->colors = 32;
    if (!display->has_low_colors)
        write_bank(list, high, display->colors);
    for (WORD first = 0; display->has_low_colors && first < display->colors; first += BANK) {
        WORD count = min(BANK, display->colors - first);
        add_instruction(list, COPPER_MOVE, REGISTER(bplcon3), first << 8 | USUAL_BPLCON3);
        write_bank(list, high + first, count);
        add_instruction(list, COPPER_MOVE, REGISTER(bplcon3), first << 8 | USUAL_BPLCON3 | LOW_NIBBLES);
        write_bank(list, low + first, count);
    }
    if (pairs_pixels(display))
        pair_colors(display, high);
    display->geometry = list->Count;
}

static inline void change_instruction(struct CopList *list, WORD index, UWORD value)
{
    UWORD address = list->CopIns[index].DESTADDR, *merged;
    list->CopIns[index].DESTDATA = value;
    if ((merged = list->CopLStart) && merged[2 * index] == address)
        merged[2 * index + 1] = value;
    if ((merged = list->CopSStart) && merged[2 * index] == address)
        merged[2 * index + 1] = value;
}

static inline void store_color(struct ColorMap *map, UWORD pen, UWORD high, UWORD low)
{
    if (map && pen < map->Count) {
        low_bits(map)[pen] = low;
        map->ColorTable[pen] = high;
    }
}

/* It takes no lock, since programs fade colours from interrupts. */
static void set_color(struct ViewPort *vp, UWORD pen, UWORD high, UWORD low)
{
    if (!vp) {
        if (pen < BANK)
            custom.color[pen] = high;
        return;
    }
    struct DisplayList *display = display_list(vp);
    store_color(vp->ColorMap, pen, high, low);
    if (!display || pen >= display->colors)
        return;
    if (display->has_low_colors) {
        WORD index = 2 + mul16(pen / BANK, BANK_INSTRUCTIONS) + pen % BANK;
        change_instruction(&display->list, index, high);
        change_instruction(&display->list, index + 1 + min(BANK, display->colors - (pen & -BANK)), low);
    } else if (pairs_pixels(display) && vp->ColorMap) {
        pair_colors(display, vp->ColorMap->ColorTable);
        update_merged(&display->list, 1, display->colors);
    } else {
        change_instruction(&display->list, 1 + pen, high);
    }
}

void SetRGB4(struct ViewPort *vp, WORD pen, UBYTE red, UBYTE green, UBYTE blue)
{
    UWORD color = pack_nibbles(red, green, blue);
    set_color(vp, pen, color, color);
}

void SetRGB4CM(struct ColorMap *map, WORD pen, UBYTE red, UBYTE green, UBYTE blue)
{
    UWORD color = pack_nibbles(red, green, blue);
    store_color(map, pen, color, color);
}

void LoadRGB4(struct ViewPort *vp, const UWORD *colors, WORD count)
{
    for (WORD pen = 0; pen < count && pen < 256; pen++)
        set_color(vp, pen, colors[pen] & 0xFFF, colors[pen] & 0xFFF);
}

ULONG GetRGB4(const struct ColorMap *map, WORD pen)
{
    return map && (UWORD)pen < map->Count ? map->ColorTable[pen] & 0xFFF : -1;
}

void SetRGB32(struct ViewPort *vp, ULONG pen, ULONG red, ULONG green, ULONG blue)
{
    ULONG color = pack_color(red, green, blue);
    set_color(vp, pen, gather_nibbles(color >> 4), gather_nibbles(color));
}

void SetRGB32CM(struct ColorMap *map, ULONG pen, ULONG red, ULONG green, ULONG blue)
{
    ULONG color = pack_color(red, green, blue);
    store_color(map, pen, gather_nibbles(color >> 4), gather_nibbles(color));
}

void LoadRGB32(struct ViewPort *vp, const ULONG *table)
{
    while (table && *table >> 16) {
        UWORD count = *table >> 16, pen = *table++;
        for (; count--; table += 3)
            SetRGB32(vp, pen++, table[0], table[1], table[2]);
    }
}

void GetRGB32(const struct ColorMap *map, ULONG first, ULONG count, ULONG *table)
{
    for (UWORD pen = first; count--; pen++) {
        ULONG color = map && pen < map->Count ? color_of(map, pen) : 0;
        for (WORD shift = 16; shift >= 0; shift -= 8) {
            UWORD gun = (UBYTE)(color >> shift) * 0x101;
            *table++ = (ULONG)gun << 16 | gun;
        }
    }
}
