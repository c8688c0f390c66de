/* A high-resolution strip of two colours that needs no library: for alerts, and to ask for a disk. */
#pragma once
#include "rom.h"

enum { PLAIN_COLUMNS = 80 };
/* It must lie in chip RAM. */
struct PlainScreen { UWORD copper[40]; UBYTE rows[][PLAIN_COLUMNS]; };

static inline ULONG plain_screen_bytes(UWORD lines) { return sizeof(struct PlainScreen) + lines * PLAIN_COLUMNS; }
void open_plain_screen(struct PlainScreen *screen, UWORD top, UWORD lines, UWORD paper, UWORD ink);
void show_plain_screen(struct PlainScreen *screen);
/* Columns are 8 pixels wide. */
void draw_plain_frame(struct PlainScreen *screen, UWORD column, UWORD top, UWORD columns, UWORD lines);
/* Centres the text. */
void write_plain_line(struct PlainScreen *screen, UWORD top, const char *text);
