/* The picture that asks for a disk. */
#include "amiga/graphics.h"
#include "exec/plain_screen.h"

enum { TOP = 44, LINES = 124, PAPER = 0x124, INK = 0xFB6 };

struct PlainScreen *show_boot_screen(void)
{
    struct PlainScreen *screen = AllocMem(plain_screen_bytes(LINES), MEMF_CHIP);
    if (!screen)
        return NULL;
    open_plain_screen(screen, TOP, LINES, PAPER, INK);
    /* A floppy: its case, the shutter with its window, and the label. */
    draw_plain_frame(screen, 29, 0, 22, 90);
    draw_plain_frame(screen, 34, 0, 12, 28);
    draw_plain_frame(screen, 42, 5, 2, 18);
    draw_plain_frame(screen, 31, 38, 18, 52);
    write_plain_line(screen, 59, "Lorraine");
    write_plain_line(screen, 110, "Insert a disk that can boot");
    show_plain_screen(screen);
    return screen;
}

void hide_boot_screen(struct PlainScreen *screen)
{
    if (!screen)
        return;
    custom.cop1lc = ROM->GfxBase->copinit;
    WaitTOF();
    FreeMem(screen, plain_screen_bytes(LINES));
}
