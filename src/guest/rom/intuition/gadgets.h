/* What the gadget and image half of Intuition offers to screens, windows and input, and needs from them.
 *
 * The lock for a screen's gadgets, their lists and their drawing is that screen's LayerInfo. Every function
 * here takes it for itself, and takes no other lock of Intuition's. So a caller may hold Intuition's own
 * lock or the LayerInfo, but not a layer without its LayerInfo.
 *
 * A gadget's place is a screen, a window and a requester. The window is NULL for the gadgets of a screen's
 * bar, which are drawn in its BarLayer. The requester is NULL for a window's gadgets; a requester's are
 * drawn in its ReqLayer. GTYP_GZZGADGET gadgets of a GimmeZeroZero window are drawn in its BorderRPort. */
#pragma once
#include "amiga/intuition.h"

/* The gadget that receives input, and where it lives. */
struct ActiveGadget {
    struct Gadget *gadget; /* NULL if there is none */
    struct GadgetInfo info;
    bool held;             /* The select button went down on it and is still down */
    struct Task *remover;  /* Waits in RemoveGList for the button to come up */
    WORD grip_x, grip_y;   /* Where the pointer holds a knob */
    struct SGWork edit;
    char *undo;            /* A string's text as it was, if the gadget has no UndoBuffer */
};

enum { ROM_CLASSES = 15 };
struct GadgetState {
    struct ActiveGadget active;
    struct Hook *edit_hook, standard_edit_hook;
    struct MinList public_classes;
    Class classes[ROM_CLASSES];
};

/* Sets up the state and the ROM's classes. It cannot fail. */
void init_gadgets(void);

/* ---- Lists and drawing */

/* Call once a list is linked into a window or requester that has its layer, before drawing it. It prepares
 * `count` gadgets (-1: all), marks those that lie in the border, and sends GM_LAYOUT. AddGList does this. */
void adopt_gadgets(struct Gadget *first, struct Window *window, struct Requester *requester, WORD count);
/* After a window has a new size: sends GM_LAYOUT. */
void lay_out_gadgets(struct Window *window);
/* Before a window changes size: erases the gadgets inside it whose place depends on that size. */
void erase_relative_gadgets(struct Window *window);
/* Draws those of the window's, requester's or screen's gadgets that `which` selects, the last one first.
 * Those in the border follow WFLG_WINDOWACTIVE. It may be called between BeginUpdate and EndUpdate. */
enum { BORDER_GADGETS = 1, INNER_GADGETS = 2, ALL_GADGETS = 3, RELATIVE_GADGETS = 4 };
void draw_gadgets(struct Screen *screen, struct Window *window, struct Requester *requester, UWORD which);
/* The select box within a domain of this size, with the GFLG_REL... flags applied. */
void gadget_box(const struct Gadget *gadget, WORD width, WORD height, struct IBox *box);
/* Lays the pattern of a disabled gadget or menu item over a rectangle. It leaves `rp` as it was. */
void ghost(struct RastPort *rp, const struct IBox *box, UBYTE pen);

/* ---- Input. The pointer is at the screen's MouseX and MouseY, which must be up to date. */

/* The first gadget under the pointer, even a disabled one. With a requester, only its gadgets are tried.
 * Without one, in a window that has a FirstRequest, only the system gadgets are. */
struct Gadget *gadget_under_pointer(struct Screen *screen, struct Window *window, struct Requester *requester);

/* What became of an event. */
struct GadgetOutcome {
    bool reuse;              /* Handle the event as though no gadget had been active */
    struct Gadget *released; /* This one was chosen: act on GTYP_SYSTYPEMASK and GACT_ENDGADGET */
};
/* The select button went down on `gadget`, which may become active. A disabled one swallows the press.
 * Close, depth and zoom gadgets are boolean gadgets with GACT_RELVERIFY, and are pressed like any other.
 * Gadgets with a GTYP_SYSTYPEMASK type send no messages. */
struct GadgetOutcome press_gadget(struct Gadget *gadget, struct Screen *screen, struct Window *window,
                                  struct Requester *requester, struct InputEvent *event);
/* While active.gadget is set, every IECLASS_RAWMOUSE, RAWKEY and TIMER event goes here first. This sends
 * GADGETDOWN, GADGETUP, a missed gadget's SELECTUP, and MOUSEMOVE for GACT_FOLLOWMOUSE and WFLG_REPORTMOUSE.
 * Timer events, and keys that the gadget has no use for, come back with `reuse` while it stays active. */
struct GadgetOutcome feed_active_gadget(struct InputEvent *event);
/* Ends the active gadget, if it is in this window (NULL: any): before the window closes or goes inactive,
 * and before one of its requesters opens or ends. */
void abort_active_gadget(struct Window *window);
/* For IDCMP_GADGETHELP: the gadget under the pointer that offers help, with the message's code; or NULL. */
struct Gadget *help_gadget_under_pointer(struct Window *window, UWORD *code);

/* ---- System images: NewObjectA(NULL, "sysiclass", ...) with SYSIA_Which, SYSIA_Size, SYSIA_DrawInfo and
 * perhaps IA_Height, for a gadget with GFLG_GADGIMAGE | GFLG_GADGHIMAGE and no SelectRender. An image draws
 * its own edges and needs no chip memory. Widths, and the height of SIZEIMAGE, for MEDRES / LOWRES:
 *
 *            close     depth     zoom      screen depth   size              height
 *     3.1    20 / 15   24 / 18   24 / 18   23 / 17        18x10 / 13x11     11
 *     1.3    20 / 13   24 / 15   24 / 15   24 / 15        16x9 / 13x11      10
 *
 * In the 3.1 look, the depth and zoom images have a LeftEdge of -1: their first column is the shadow that ends
 * whatever is to their left. The last column of the close image is the shine that starts the drag bar.
 * In the 1.3 look, DEPTHIMAGE and SDEPTHIMAGE bring to the front and ZOOMIMAGE sends to the back.
 * MENUCHECK and AMIGAKEY take SYSIA_ReferenceFont, and are drawn in BARDETAILPEN on BARBLOCKPEN. */

/* An object of pointerclass, ready for SetPointer. */
struct PointerObject {
    UWORD *sprite;
    WORD height, width, x_offset, y_offset;
};

/* ---- Needed from the other half. GetScreenDrawInfo, DisplayBeep and these may take no semaphore. */

/* Sends a message, if the window asks for its class, with the time, qualifiers and pointer of the moment. */
void report_gadget(struct Window *window, ULONG class, UWORD code, APTR address);
/* Sends IDCMP_IDCMPUPDATE, from any task. The tags are its to free, with FreeTagItems, sent or not. */
void report_update(struct Window *window, UWORD code, struct TagItem *tags);
/* Whether the user is in the menus, or is dragging or sizing something. */
bool user_is_busy(void);
