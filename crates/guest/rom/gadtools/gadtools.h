/* What the files of gadtools.library share. Each of its gadgets is one custom gadget, which draws all of
 * itself and sends finished messages, so nothing is left to filter. A VisualInfo is its screen. */
#pragma once
#define IMPLEMENTS_GadToolsBase OWN
#include "intuition/intuition.h"

#include "amiga/gadtools.h"

enum Held { NOTHING_HELD, KNOB_HELD, LESS_HELD, MORE_HELD, LIST_HELD };

struct Tool {
    struct ExtGadget gadget;
    struct IntuiText label;
    struct TextAttr label_font;
    struct TextFont *font;
    /* All of it but the label. */
    struct IBox box;
    UBYTE kind, place, marker, justification, front_pen, back_pen;
    WORD underlined;
    bool has_border, is_detached, is_read_only, shows_selected, is_vertical, was_ghosted;
    /* What it stands at, and the least and the most that can be. For a list, that is its top line. */
    LONG value, least, most;
    LONG total, visible, selected;
    /* The size of an arrow, of a palette's indicator, or of the room for a slider's level; and of a line. */
    WORD extra, step;
    const char *const *labels, *text, *format;
    struct List *list;
    const UBYTE *colors;
    APTR callback;
    char *own_text;
    struct Tool *display;
    enum Held held;
    UWORD ticks;
    union {
        struct { struct Gadget knob; struct PropInfo prop; struct Image knob_image; };
        struct { struct StringInfo string; struct StringExtend extension; };
    };
    char letters[];
};
static inline struct Gadget *gadget_of(struct Tool *tool) { return &tool->gadget.Gadget; }

/* attributes.c */
void set_attributes(struct Tool *tool, const struct TagItem *tags);
struct Node *node_at(const struct Tool *tool, LONG index);
void show_selection(struct Tool *tool, struct Window *window);
/* rendering.c */
void draw_tool(struct Tool *tool, struct RastPort *rp, struct GadgetInfo *info, bool is_whole);
struct IBox arrow_box(const struct Tool *tool, enum Held which);
struct IBox palette_box(const struct Tool *tool, LONG index);
/* input.c */
extern const struct Hook tool_hook;
