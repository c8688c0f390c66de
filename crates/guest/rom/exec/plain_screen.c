#include "plain_screen.h"

/* graphics/topaz.s: eight rows of all the letters from the space on. */
extern const UBYTE topaz_8_strike[8][192];
enum { FIRST_LINE = 0x2C, FRAME_LINES = 2 };

void open_plain_screen(struct PlainScreen *screen, UWORD top, UWORD lines, UWORD paper, UWORD ink)
{
    ULONG plane = (ULONG)screen->rows;
    UWORD first = FIRST_LINE + top;
    const UWORD list[] = {
        REGISTER(bplcon0), 0x0200, REGISTER(bplcon1), 0, REGISTER(bplcon3), 0x0C00, REGISTER(fmode), 0,
        REGISTER(bpl1mod), 0, REGISTER(diwstrt), 0x2C81, REGISTER(diwstop), 0xF4C1, REGISTER(ddfstrt), 0x3C,
        REGISTER(ddfstop), 0xD4, REGISTER(color[0]), paper, REGISTER(color[1]), ink,
        REGISTER(bplpt[0]), plane >> 16, REGISTER(bplpt[0]) + 2, plane,
        first << 8 | 1, 0xFFFE, REGISTER(bplcon0), 0x9200,
        (first + lines) << 8 | 1, 0xFFFE, REGISTER(bplcon0), 0x0200, 0xFFFF, 0xFFFE};
    _Static_assert(sizeof list <= sizeof screen->copper, "the Copper list");
    memcpy(screen->copper, list, sizeof list);
    memset(screen->rows, 0, lines * PLAIN_COLUMNS);
}

void show_plain_screen(struct PlainScreen *screen)
{
    custom.dmacon = DMAF_SPRITE;
    for (int i = 0; i < COUNT(custom.spr); i++)
        custom.spr[i].ctl = 0;
    custom.cop1lc = screen->copper;
    custom.dmacon = DMAF_SETCLR | DMAF_MASTER | DMAF_COPPER | DMAF_RASTER;
}

void draw_plain_frame(struct PlainScreen *screen, UWORD column, UWORD top, UWORD columns, UWORD lines)
{
    for (int y = 0; y < lines; y++) {
        UBYTE *row = &screen->rows[top + y][column];
        if (y < FRAME_LINES || y >= lines - FRAME_LINES)
            memset(row, 0xFF, columns);
        row[0] |= 0xF0;
        row[columns - 1] |= 0x0F;
    }
}

void write_plain_line(struct PlainScreen *screen, UWORD top, const char *text)
{
    for (int column = (PLAIN_COLUMNS - strlen(text)) / 2; *text; text++, column++)
        for (int y = 0; y < COUNT(topaz_8_strike); y++)
            screen->rows[top + y][column] = topaz_8_strike[y][*text - ' '];
}
