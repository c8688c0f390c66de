/* Prints how many frames the ROM takes for what board games do, and the measures that they have built in. */
#include "amiga/intuition.h"
#include "support.h"

static ULONG start;

static void lap(const char *job)
{
    WaitBlit();
    if (job)
        print("%3d %s\n", GfxBase->VBCounter - start, job);
    WaitTOF();
    start = GfxBase->VBCounter;
}

int main(const char *arguments)
{
    static UWORD planes[20 * 200 * 5] CHIP;
    GfxBase = (APTR)OpenLibrary("graphics.library", 39);
    IntuitionBase = (APTR)OpenLibrary("intuition.library", 39);
    lap(NULL);
    struct Screen *screen = OpenScreen(&(struct NewScreen){0, 0, 320, 200, 5, 0, 1, 0, CUSTOMSCREEN});
    struct Window *window = OpenWindow(&(struct NewWindow){0, 0, 320, 200, 0, 1, 0, WFLG_ACTIVATE, .Title = "Bench", screen, .Type = CUSTOMSCREEN});
    struct RastPort *rp = window->RPort;
    lap("Open the screen and the window");
    DrawImage(rp, &(struct Image){0, 0, 320, 200, 5, planes, 31}, 0, 0);
    lap("DrawImage, 320 x 200 x 5");
    for (int i = 0; i < 64; i++)
        DrawImage(rp, &(struct Image){0, 0, 32, 24, 5, planes, 31}, 20 + i % 8 * 33, 4 + i / 8 * 24);
    lap("64 DrawImage of 32 x 24 x 5");
    for (int i = 0; i < 100; i++)
        SetAPen(rp, i), Move(rp, 10 + i, 20 + i), Text(rp, "Seventeen letters", 17);
    lap("100 Text of 17 letters");
    for (int i = 0; i < 100; i++)
        SetAPen(rp, i), RectFill(rp, 10 + i, 20 + i, 42 + i, 44 + i);
    lap("100 RectFill of 33 x 25");
    for (int i = 0; i < 100; i++)
        SetAPen(rp, i), Move(rp, 10, 20 + i), Draw(rp, 265, 190 - i);
    lap("100 Draw of 256 pixels");
    print("%3d BorderTop\n%3d BarHeight\n", window->BorderTop, screen->BarHeight);
    CloseWindow(window);
    CloseScreen(screen);
    return RETURN_OK;
}
