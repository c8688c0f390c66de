/* Drawing, against a plain model with a byte for each pixel */
#include "amiga/graphics.h"
#include "check.h"

enum { WIDTH = 96, HEIGHT = 24, DEPTH = 3, PENS = 8 };
static UBYTE model[HEIGHT][WIDTH], before[HEIGHT][WIDTH];
static UWORD shape[HEIGHT][WIDTH / 16] CHIP;

static bool is_in_shape(int x, int y) { return shape[y][x >> 4] & 0x8000 >> (x & 15); }

static void plot(const struct RastPort *rp, int x, int y, bool is_set)
{
    UBYTE old = model[y][x];
    is_set ^= (rp->DrawMode & INVERSVID) != 0;
    UBYTE new = rp->DrawMode & COMPLEMENT ? (is_set ? ~old : old) : is_set ? rp->FgPen : rp->DrawMode & JAM2 ? rp->BgPen : old;
    model[y][x] = ((new & rp->Mask) | (old & ~rp->Mask)) % PENS;
}

static bool shows_model(const struct BitMap *bitmap)
{
    WaitBlit();
    for (int y = 0; y < HEIGHT; y++)
        for (int plane = 0; plane < DEPTH; plane++) {
            const UBYTE *bits = bitmap->Planes[plane] + y * bitmap->BytesPerRow;
            for (int x = 0; x < WIDTH; x++)
                if ((bits[x >> 3] >> (~x & 7) ^ model[y][x] >> plane) & 1)
                    return false;
        }
    return true;
}

static void try_one(struct RastPort *rp, int kind)
{
    int w = 1 + random_below(WIDTH - 1), h = 1 + random_below(HEIGHT - 1), x0 = random_below(WIDTH - w), y0 = random_below(HEIGHT - h);
    int sx = random_below(WIDTH - w), sy = random_below(HEIGHT - h), minterm = random_below(16) << 4, dx = sx % w - w / 2, dy = sy % h - h / 2;
    memcpy(before, model, sizeof model);
    SetABPenDrMd(rp, random_below(PENS), random_below(PENS), kind == 4 ? JAM2 : random_below(3) | (kind ? random_below(2) * INVERSVID : 0));
    rp->Mask = random_below(2) ? 0xFF : random_below(PENS);
    SetAfPt(rp, kind == 1 ? shape[0] : NULL, 2);
    switch (kind) {
    case 0: case 1: RectFill(rp, x0, y0, x0 + w - 1, y0 + h - 1); break;
    case 2: BltTemplate(&shape[sy][sx >> 4], sx & 15, WIDTH / 8, rp, x0, y0, w, h); break;
    case 3: BltBitMap(rp->BitMap, sx, sy, rp->BitMap, x0, y0, w, h, minterm, rp->Mask, NULL); break;
    case 4: ScrollRaster(rp, dx, dy, x0, y0, x0 + w - 1, y0 + h - 1);
    }
    for (int y = 0; y < h; y++)
        for (int x = 0; x < w; x++) {
            UBYTE b = before[sy + y][sx + x], c = before[y0 + y][x0 + x];
            UBYTE new = (minterm & 0x80 ? b & c : 0) | (minterm & 0x40 ? b & ~c : 0) | (minterm & 0x20 ? ~b & c : 0) | (minterm & 0x10 ? ~b & ~c : 0);
            if (kind == 4)
                new = x + dx >= 0 && x + dx < w && y + dy >= 0 && y + dy < h ? before[y0 + y + dy][x0 + x + dx] : rp->BgPen;
            if (kind >= 3)
                model[y0 + y][x0 + x] = ((new & rp->Mask) | (c & ~rp->Mask)) % PENS;
            else if (kind < 2 && (rp->DrawMode & (JAM2 | COMPLEMENT)) == (JAM2 | COMPLEMENT))
                plot(rp, x0 + x, y0 + y, !(rp->DrawMode & INVERSVID));
            else
                plot(rp, x0 + x, y0 + y, !kind || (kind == 1 ? shape[0][(y0 + y) & 3] & 0x8000 >> ((x0 + x) & 15) : is_in_shape(sx + x, sy + y)));
        }
}

static LONG count_pen(struct RastPort *rp, LONG pen)
{
    LONG count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        count += ReadPixel(rp, i % WIDTH, i / WIDTH) == pen;
    return count;
}

static void check_shapes(struct RastPort *rp)
{
    struct AreaInfo area;
    struct TmpRas scratch;
    WORD vertices[25];
    InitArea(rp->AreaInfo = &area, vertices, 10);
    rp->TmpRas = InitTmpRas(&scratch, shape, sizeof shape);
    SetRast(rp, 0), SetABPenDrMd(rp, 1, 0, JAM1);
    Move(rp, 3, 2), Draw(rp, 80, 21);
    CHECK(count_pen(rp, 1) == 78 && ReadPixel(rp, 3, 2) == 1 && ReadPixel(rp, 80, 21) == 1);
    SetRast(rp, 0), SetAPen(rp, 2);
    AreaMove(rp, 10, 2), AreaDraw(rp, 29, 2), AreaDraw(rp, 10, 21), AreaEnd(rp);
    CHECK_EQUAL(count_pen(rp, 2), 20 * 21 / 2);
    SetAPen(rp, 3), Flood(rp, FLOOD_COLOR, 90, 20);
    CHECK(count_pen(rp, 3) == WIDTH * HEIGHT - 210 && TextLength(rp, "Board", 5) == 40);
}

void check_drawing(void)
{
    for (ULONG flags = BMF_CLEAR; flags <= (BMF_CLEAR | BMF_INTERLEAVED); flags += BMF_INTERLEAVED) {
        struct RastPort rp;
        InitRastPort(&rp);
        rp.BitMap = AllocBitMap(WIDTH, HEIGHT, DEPTH, flags, NULL);
        memset(model, 0, sizeof model);
        for (int i = 0; i < sizeof shape / 2; i++)
            shape[i / COUNT(*shape)][i % COUNT(*shape)] = random_below(0xFFFF);
        for (int round = 0; round < 100 && (try_one(&rp, round % 5), CHECK_EQUAL(shows_model(rp.BitMap) ? -1 : round, -1)); round++)
            ;
        rp.Mask = 0xFF, SetAfPt(&rp, NULL, 0);
        check_shapes(&rp);
        FreeBitMap(rp.BitMap);
    }
}
