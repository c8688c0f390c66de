/* Layers of all three kinds are shuffled at random. Each must then show its own picture wherever it is on top. */
#include "amiga/graphics.h"
#include "check.h"

enum { WIDTH = 96, HEIGHT = 48, LAYERS = 4 };

static int pen_at(int number, int x, int y) { return 1 + (number + x / 8 + y / 4 * 3) % 7; }

static void paint(struct Layer *layer, int number)
{
    for (int y = 0; y < HEIGHT; y += 4)
        for (int x = 0; x < WIDTH; x += 8)
            SetAPen(layer->rp, pen_at(number, x, y)), RectFill(layer->rp, x, y, x + 7, y + 3);
}

static bool shows_all(struct Layer_Info *info, struct Layer **layers, struct RastPort *screen)
{
    for (int y = 0; y < HEIGHT; y++)
        for (int x = y % 3; x < WIDTH; x += 3) {
            struct Layer *top = WhichLayer(info, x, y);
            int number = 0;
            while (top && layers[number] != top)
                number++;
            if (ReadPixel(screen, x, y) != (top ? pen_at(number, x - top->bounds.MinX, y - top->bounds.MinY) : 0))
                return false;
        }
    return true;
}

void check_layers(void)
{
    static const UWORD kinds[LAYERS] = {LAYERSIMPLE, LAYERSMART, LAYERSMART | LAYERSUPER, LAYERSMART};
    ULONG free = AvailMem(MEMF_ANY);
    struct Layer_Info *info = NewLayerInfo();
    struct Layer *layers[LAYERS];
    struct RastPort screen;
    InitRastPort(&screen);
    struct BitMap *super = AllocBitMap(WIDTH, HEIGHT, 3, BMF_CLEAR, NULL);
    screen.BitMap = AllocBitMap(WIDTH, HEIGHT, 3, BMF_CLEAR, NULL);
    for (int i = 0; i < LAYERS; i++)
        paint(layers[i] = CreateUpfrontLayer(info, screen.BitMap, 9 * i, 5 * i, 9 * i + 40, 5 * i + 20, kinds[i], super), i);
    for (int round = 0; round < 40; round++) {
        struct Layer *layer = layers[random_below(LAYERS)];
        int w = 10 + random_below(50), h = 5 + random_below(30), kind = random_below(4);
        if (kind < 2)
            MoveSizeLayer(layer, random_below(WIDTH - 60) - layer->bounds.MinX, random_below(HEIGHT - 35) - layer->bounds.MinY,
                          kind * (w - layer->Width), kind * (h - layer->Height));
        else
            kind == 2 ? UpfrontLayer(info, layer) : BehindLayer(info, layer);
        for (int i = 0; i < LAYERS; i++)
            if (layers[i]->Flags & LAYERREFRESH) {
                CHECK(!i || (kind == 1 && layers[i] == layer));
                BeginUpdate(layers[i]), paint(layers[i], i), EndUpdate(layers[i], true);
                layers[i]->Flags &= ~LAYERREFRESH;
            }
        if (!CHECK_EQUAL(shows_all(info, layers, &screen) ? -1 : round, -1))
            break;
    }
    for (int i = 0; i < LAYERS; i++)
        DeleteLayer(info, layers[i]);
    CHECK(shows_all(info, layers, &screen));
    DisposeLayerInfo(info), FreeBitMap(super), FreeBitMap(screen.BitMap);
    CHECK_EQUAL(AvailMem(MEMF_ANY), free);
}
