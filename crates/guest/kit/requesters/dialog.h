/* The small toolkit behind every requester and the viewer.
 *
 * A dialog is a window in the pens and, where it fits, the font of the screen that it visits. It is
 * laid out on a grid: a column is as wide as a digit, and a row as high as a button. It uses only
 * the gadgets of Kickstart 1.3.
 */
#pragma once
#include "../common/files.h"
#include "amiga/intuition.h"

enum { MOST_GADGETS = 16 };
/* Events. A gadget's own ID is positive. KEY has the raw code in `key`, or NO_KEY when the
 * mouse lets go of a pane, after which a field can be activated again. */
enum { NO_KEY = 0xFFFF };
enum { NO_EVENT = -1, CANCEL, ACCEPT, KEY, FIRST_ID };

/* Where a dialog is to open. With nothing set, that is where DOS would put its requesters. */
struct Venue {
    struct Window *window;
    struct Screen *screen;
    const char *title, *public_screen;
    /* Its top left corner, if it is not to be centred. */
    bool is_placed;
    WORD left, top;
    /* Further IDCMP classes, which cancel the dialog. */
    ULONG classes;
};
struct Box { WORD x, y, width, height; };
struct Dialog;

struct Control {
    struct Gadget gadget;
    union {
        struct { struct PropInfo prop; struct Image knob; };
        struct { struct StringInfo string; struct StringExtend extension; };
    };
};

/* A pane of lines beside a scroll bar. `draw` draws one line into a cleared box. */
struct Pane {
    void (*draw)(struct Dialog *dialog, struct Pane *pane, int line, struct Box box);
    int count, top, selected, visible;
    struct Box box;
    struct Control *scroller;
    /* Of the last click. */
    bool double_click;
    ULONG seconds, micros;
    /* What the usual `draw` shows. */
    struct Names names;
};

struct Dialog {
    struct Window *window;
    struct RastPort *port;
    struct TextFont *font;
    UBYTE text_pen, shine_pen, shadow_pen, fill_pen, fill_text_pen, back_pen;
    WORD left, top, column_width, row_height, line_height;
    /* What was asked for, or less on a small screen. */
    WORD columns, rows;
    UWORD key, qualifier;
    /* The class of the last message. */
    ULONG class;
    /* Where an area or a pane was last clicked. */
    struct Box click;
    /* Signals that cancel the dialog. */
    ULONG interruptions;
    int control_count;
    struct Control controls[MOST_GADGETS], *dragged;
    struct Pane *panes[2];
};

/* dialog.c */
struct Dialog *open_dialog(const struct Venue *venue, int columns, int rows);
void close_dialog(struct Dialog *dialog);
int next_event(struct Dialog *dialog);
/* The same, but NO_EVENT instead of waiting. */
int poll_event(struct Dialog *dialog);

/* controls.c */
struct Box grid(struct Dialog *dialog, int column, int row, int columns, int rows);
void fill_box(struct Dialog *dialog, int pen, struct Box box);
void draw_bevel(struct Dialog *dialog, struct Box box, bool raised);
/* Cuts the text to the box, and returns its width. */
int draw_text(struct Dialog *dialog, int pen, struct Box box, const char *text, int length);
void draw_label(struct Dialog *dialog, struct Box box, const char *text);
struct Control *add_area(struct Dialog *dialog, int id, struct Box box);
/* Spreads buttons over the last row. Those without a label are left out. */
struct Button {
    int id;
    const char *label;
    /* The letter of the label that is the button's key, or NULL. */
    const char *shortcut;
};
void add_buttons(struct Dialog *dialog, const struct Button *buttons, int count);
/* A string gadget that fills a row, after its label. */
struct Control *add_field(struct Dialog *dialog, int id, int row, const char *label, char *text, int size);
void set_field(struct Dialog *dialog, struct Control *field, const char *text);
struct Control *add_slider(struct Dialog *dialog, int id, struct Box box, int direction);
void set_slider(struct Dialog *dialog, struct Control *slider, int value, int visible, int total);
int slider_value(const struct Control *slider, int highest);

/* pane.c */
void add_pane(struct Dialog *dialog, int id, struct Box box, struct Pane *pane);
void refresh_pane(struct Dialog *dialog, struct Pane *pane);
void scroll_pane(struct Dialog *dialog, struct Pane *pane, int top);
void draw_line(struct Dialog *dialog, struct Pane *pane, int line, bool clear);
void select_line(struct Dialog *dialog, struct Pane *pane, int line);
/* Returns whether the click was on a line. */
bool click_pane(struct Dialog *dialog, struct Pane *pane, const struct IntuiMessage *click);
/* The ranks of names that are shown with a remark: a file's size, or the kind. */
enum { RANK_PLAIN, RANK_DRAWER = 0x7000, RANK_FILE, RANK_VOLUME, RANK_DEVICE, RANK_ASSIGN };
