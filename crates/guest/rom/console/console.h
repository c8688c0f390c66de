/* What the files of console.device share. A unit is drawn under its screen's LayerInfo, as Intuition's things are. */
#pragma once
#define IMPLEMENTS_ConsoleDevice OWN
#include "rom.h"

#include "amiga/console.h"
#include "amiga/intuition.h"

enum { CSI = 0x9B, MOST_PARAMETERS = 8, INPUT_BYTES = 128 };

struct Console {
    struct ConUnit unit;
    struct Console *next;
    struct RastPort rp;
    /* The sequence that is being read, with a bit for each parameter that follows a > or a ?. */
    enum { PLAIN, AFTER_ESCAPE, IN_SEQUENCE } state;
    WORD parameters[MOST_PARAMETERS], count;
    UBYTE private_parameters, shift, paper;
    bool is_cursor_on, is_cursor_drawn, is_negative, is_concealed, returns_on_feed, scrolls, wraps;
    /* What the program has set of the page, or -1. */
    WORD page_lines, page_columns, left_offset, top_offset;
    ULONG raw_events;
    UBYTE input[INPUT_BYTES];
    WORD input_length;
};

/* console.c */
void queue_input(struct Console *console, const char *text, LONG length);
/* screen.c */
void reset_console(struct Console *console);
void measure_console(struct Console *console);
void show_cursor(struct Console *console, bool is_shown);
void write_console(struct Console *console, const UBYTE *text, LONG length);
