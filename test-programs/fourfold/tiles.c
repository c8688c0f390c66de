/* The pictures of the discs and of the frame, painted at the start from overlapping circles.
 *
 * A cell is a disc behind the frame's hole. It is put together right on the screen, since older
 * AROS ROMs take a second to blit one; but while something covers the window, it goes by the blitter.
 */
#include "fourfold.h"

const UWORD palette[PENS] = {
    [NIGHT] = 0x113, [INK] = 0x001, [WHITE] = 0xFFF, [SLATE] = 0x446, [MIST] = 0xAAC,
    [BLUE_DARK] = 0x138, [BLUE] = 0x25C, [BLUE_LIGHT] = 0x69F,
    [RED_DARK] = 0x912, [RED] = 0xE33, [RED_LIGHT] = 0xF98,
    [GOLD_DARK] = 0xB70, [GOLD] = 0xFC2, [GOLD_LIGHT] = 0xFFA, [DUSK] = 0x224, [GREEN] = 0x5D8,
};

/* Circles are measured in a square of TILE_WIDTH units, from its middle. */
enum { LONGS = TILE_WIDTH / 32, MIDDLE = TILE_WIDTH / 2, HOLE_RADIUS = 26, DISC_RADIUS = 28 };
typedef ULONG Tile[DEPTH][TALLEST_TILE][LONGS];

int tile_height;
static Tile discs[AMIGA + 1], stars[AMIGA + 1], frame, hole;
static CHIP Tile cell;
static struct BitMap cell_bitmap;

static ULONG bits_from(int first) { return first <= 0 ? ~0ul : first >= 32 ? 0 : ~0ul >> first; }

static void paint_span(Tile tile, int pen, int line, int left, int right)
{
    for (int i = 0; i < LONGS; i++) {
        ULONG mask = bits_from(left - 32 * i) & ~bits_from(right - 32 * i);
        for (int plane = 0; plane < DEPTH; plane++) {
            ULONG *bits = &tile[plane][line][i];
            *bits = pen >> plane & 1 ? *bits | mask : *bits & ~mask;
        }
    }
}

static void paint_circle(Tile tile, int pen, int x, int y, WORD radius)
{
    for (int line = 0; line < tile_height; line++) {
        WORD down = (2 * line + 1) * MIDDLE / tile_height - MIDDLE - y, half = radius;
        if (down <= -radius || down >= radius)
            continue;
        while (half * half + down * down > radius * radius + radius)
            half--;
        paint_span(tile, pen, line, MIDDLE + x - half, MIDDLE + x + half);
    }
}

static void paint_disc(enum Side side, int dark, int plain, int light)
{
    paint_circle(discs[side], dark, 0, 0, DISC_RADIUS);
    paint_circle(discs[side], light, -1, -2, DISC_RADIUS - 3);
    paint_circle(discs[side], plain, 0, 0, DISC_RADIUS - 4);
    paint_circle(discs[side], dark, -1, -1, 17);
    paint_circle(discs[side], light, 1, 1, 17);
    paint_circle(discs[side], plain, 0, 0, 16);
    memcpy(stars[side], discs[side], sizeof(Tile));
    paint_circle(stars[side], light, 0, 0, 14);
    paint_circle(stars[side], WHITE, 0, 0, 10);
}

void paint_tiles(void)
{
    paint_disc(PLAYER, RED_DARK, RED, RED_LIGHT);
    paint_disc(AMIGA, GOLD_DARK, GOLD, GOLD_LIGHT);
    for (int line = 0; line < tile_height; line++)
        paint_span(frame, BLUE, line, 0, TILE_WIDTH);
    paint_circle(frame, BLUE_LIGHT, 1, 1, HOLE_RADIUS + 2);
    paint_circle(frame, BLUE_DARK, -1, -1, HOLE_RADIUS + 2);
    paint_circle(frame, 0, 0, 0, HOLE_RADIUS);
    paint_circle(hole, PENS - 1, 0, 0, HOLE_RADIUS);
    InitBitMap(&cell_bitmap, DEPTH, TILE_WIDTH, tile_height);
    for (int plane = 0; plane < DEPTH; plane++)
        cell_bitmap.Planes[plane] = cell[plane];
}

static void compose(const struct BitMap *to, int x, int y, enum Side side, int drop, bool framed, bool starred)
{
    WaitBlit();
    for (int plane = 0; plane < DEPTH; plane++) {
        UBYTE *row = (UBYTE *)to->Planes[plane] + y * to->BytesPerRow + x / 8;
        for (int line = 0; line < tile_height; line++, row += to->BytesPerRow) {
            bool covered = line >= drop && line - drop < tile_height;
            const ULONG *disc = !covered ? discs[NOBODY][0][0] : (starred ? stars : discs)[side][plane][line - drop];
            for (int i = 0; i < LONGS; i++)
                ((ULONG *)row)[i] = framed ? (disc[i] & hole[0][line][i]) | frame[plane][line][i] : disc[i];
        }
    }
}

void draw_tile(int x, int y, enum Side side, int drop, bool framed, bool starred)
{
    struct Layer *layer = window->RPort->Layer;
    LockLayerRom(layer);
    if (layer->ClipRect && !layer->ClipRect->Next && !layer->ClipRect->lobs) {
        compose(window->RPort->BitMap, x, window->TopEdge + y, side, drop, framed, starred);
    } else {
        compose(&cell_bitmap, 0, 0, side, drop, framed, starred);
        BltBitMapRastPort(&cell_bitmap, 0, 0, window->RPort, x, y, TILE_WIDTH, tile_height, MINTERM_COPY);
    }
    UnlockLayerRom(layer);
}
