/* The viewer of texts and AmigaGuide manuals, behind both MultiView and amigaguide.library. */
#pragma once
#include "../requesters/dialog.h"

enum { NODE_BYTES = 80 };

/* A stretch of a line in one style. Text points into the file, and so does a link, at its command. */
struct Span { const char *text, *link; UWORD length; UBYTE column, style; };

/* One node of a guide, or the whole of a plain text, laid out in lines. */
struct Page {
    char *file;
    LONG size;
    bool is_guide;
    char path[PATH_BYTES], node[NODE_BYTES], title[NODE_BYTES];
    /* The nodes that the buttons lead to, or "". */
    char previous[NODE_BYTES], next[NODE_BYTES], contents[NODE_BYTES];
    struct Span *spans;
    /* The first span of each line, and after them the end of the last. */
    ULONG *lines;
    int line_count;
};

/* page.c. These leave the page as it was if they fail. */
bool load_page(struct Page *page, const char *path, const char *node, int columns);
void free_page(struct Page *page);
/* Copies a word or a quoted string, and returns the text after it. */
const char *read_word(const char *text, char *word, int size);

/* layout.c */
bool lay_out(struct Page *page, const char *start, const char *end, int columns, int wrap);
enum { WRAP_LINES, WRAP_PARAGRAPHS };

/* picture.c. Returns false if the file is no picture. One is shown until a key or a button is pressed. */
bool view_picture(const char *path, LONG *error);

/* viewer.c. Returns when the window is closed or CTRL-C comes; false with IoErr() if it cannot open. */
bool view(struct Screen *screen, const char *path, const char *node);
