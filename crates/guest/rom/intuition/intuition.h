/* What the files of intuition.library share.
 *
 * Locks are taken in this order: `lock`, a screen's LayerInfo, its layers, `view_lock`.
 * - `lock` guards which screens and windows there are, their places, and what the user is doing. The input
 *   handler holds it for each event, and throughout a visit to the menus or the drag of a window.
 * - A screen's LayerInfo guards its gadgets, and all that Intuition draws on it.
 * - `view_lock` guards the order of the screens, and the View.
 * - Messages and the pointer are changed under Forbid. */
#pragma once
#define IMPLEMENTS_IntuitionBase OWN
#include "rom.h"

#include "amiga/input.h"
#include "amiga/intuition.h"
#include "rectangles.h"

struct PrivateScreen {
    struct Screen screen;
    struct RasInfo ras_info;
    struct ViewPortExtra extra;
    struct BitMap *own_bitmap;
    /* A place in the View is in 35 ns pixels across and half lines down. A pixel is 2^shift of those. */
    UBYTE x_shift, y_shift;
    bool is_fast, is_fixed, is_exclusive, has_system_window_font;
    struct Screen *parent;
    struct PubScreenNode *public;
    struct TextAttr font;
    struct DrawInfo draw_info;
    UWORD pens[NUMDRIPENS + 1];
    UBYTE beep_ticks;
};

struct PrivateWindow {
    struct Window window;
    /* The same as WLayer, unless the window is GimmeZeroZero. */
    struct Layer *outer_layer;
    struct MsgPort *own_port;
    UWORD mouse_limit, mouse_pending, repeat_limit, repeat_pending, refresh_depth;
    bool owes_mouse_move, has_title_bar, wants_menu_help, wants_depth_news, wants_gadget_help, is_busy;
    /* Of a requester that Intuition made, which may have brought its screen to the front. */
    bool is_system_request, lifted_screen;
    struct IBox zoom;
    struct Image *amiga_key;
    struct Window *menu_lender;
    struct Remember *belongings;
};

/* The gadget that receives input, and where it lives. */
struct ActiveGadget {
    struct Gadget *gadget;
    struct GadgetInfo info;
    /* Where the pointer holds a knob, and a string's text and modes as they were. */
    Point grip;
    char *undo;
    ULONG edit_modes;
};

/* The parts of a window's frame or a screen's bar. */
enum Part { NO_PART, CLOSE_PART, DEPTH_PART, ZOOM_PART, SIZE_PART, DRAG_PART };
enum Activity { IDLE, IN_MENUS, HOLDING_PART, MOVING_WINDOW, SIZING_WINDOW, MOVING_SCREEN };

struct IntuitionState {
    struct IntuitionBase public;
    /* Old programs poke the private fields that follow the public ones. */
    UBYTE scratch[48];
    struct SignalSemaphore lock, view_lock;
    struct cprlist *spare_lists[2];
    struct Screen *workbench, *default_public;
    /* While the desktop runs, this takes WBENCHCLOSE or WBENCHOPEN, and returns once that is done. */
    void (*tell_desktop)(UWORD code);
    struct List public_screens;
    UWORD public_modes;
    struct Preferences *preferences;

    struct Interrupt input_handler;
    struct MsgPort replies;
    struct MinList spare_messages;
    UWORD qualifier, verify_code;
    struct IntuiMessage *verify;

    Point mouse, mouse_delta, hot_spot;
    struct SimpleSprite sprite;
    UWORD *sprite_copy;
    UBYTE key_repeats, key_button;
    /* The qualifiers of the click that began the menus or a drag. */
    UWORD press_qualifier;

    enum Activity activity;
    enum Part part;
    bool is_part_lit;
    struct Window *subject;
    struct Screen *subject_screen;
    Point grip;
    struct IBox outline;
    struct MenuSession *menus;
    struct timeval last_menu_click;
    APTR help_target;

    struct ActiveGadget active;
    struct Hook *edit_hook, standard_edit_hook;
    struct MinList classes;
};
#define INTUITION ((struct IntuitionState *)ROM->IntuitionBase)
#define FIRST_SCREEN (ROM->IntuitionBase->FirstScreen)
#define ACTIVE_WINDOW (ROM->IntuitionBase->ActiveWindow)
#define FOR_EACH_SCREEN(screen) for (struct Screen *screen = FIRST_SCREEN; screen; screen = screen->NextScreen)
#define FOR_EACH_WINDOW(window, screen) for (struct Window *window = (screen)->FirstWindow; window; window = window->NextWindow)
#define FOR_EACH_TAG(item, list) for (const struct TagItem *item##_rest = (list), *item; (item = next_tag(&item##_rest));)

static inline struct PrivateScreen *private_screen(const struct Screen *screen) { return (APTR)screen; }
static inline struct PrivateWindow *private_window(const struct Window *window) { return (APTR)window; }
static inline struct DrawInfo *draw_info(const struct Screen *screen) { return &private_screen(screen)->draw_info; }
/* A screen without the pens of version 36 is drawn as Kickstart 1.3 would. */
static inline bool is_flat(const struct DrawInfo *info) { return !(info->dri_Flags & DRIF_NEWLOOK); }
static inline bool is_hires(const struct Screen *screen) { return screen->Flags & SCREENHIRES; }
static inline struct IBox *window_box(struct Window *window) { return (APTR)&window->LeftEdge; }
static inline bool box_has(const struct IBox *box, WORD x, WORD y)
{
    return x >= box->Left && y >= box->Top && x - box->Left < box->Width && y - box->Top < box->Height;
}
static inline void lock_intuition(void) { ObtainSemaphore(&INTUITION->lock); }
static inline void unlock_intuition(void) { ReleaseSemaphore(&INTUITION->lock); }
static inline void lock_drawing(struct Screen *screen) { ObtainSemaphore(&screen->LayerInfo.Lock); }
static inline void unlock_drawing(struct Screen *screen) { ReleaseSemaphore(&screen->LayerInfo.Lock); }
#define SET_FLAG(flags, flag, is_on) ((flags) = (is_on) ? (flags) | (flag) : (flags) & ~(flag))

/* intuition.c */
bool screen_exists(const struct Screen *screen);
bool window_exists(const struct Window *window);
/* preferences.c */
const struct Preferences *preferences(void);

/* screens.c, public_screens.c and screen_bar.c */
LONG publish_screen(struct Screen *screen, const char *name, const struct TagItem *tags);
void withdraw_screen(struct Screen *screen);
bool create_screen_bar(struct Screen *screen);
void draw_screen_bar(struct Screen *screen);
void place_screen_bar(struct Screen *screen);
void set_screen_title(struct Screen *screen, const char *title);
enum Part screen_part_at(struct Screen *screen, WORD x, WORD y);
void light_screen_part(struct Screen *screen, enum Part part, bool is_lit);
void end_screen_beeps(void);

/* view.c */
void link_screen(struct Screen *screen, bool is_behind);
void unlink_screen(struct Screen *screen);
/* To a place in its own pixels, or as near as it may go. */
void place_screen(struct Screen *screen, WORD left, WORD top);

/* pointer.c */
extern const UWORD arrow_pointer[POINTERSIZE];
struct PointerObject { UWORD *sprite; WORD height, x_offset, y_offset; };
void show_window_pointer(void);
/* Puts the pointer at a place in the View, and brings up to date all that follows it. */
void place_mouse(LONG x, LONG y);
void follow_mouse(struct Window *window);
struct Screen *screen_under_pointer(void);

/* messages.c. The first says whether the window wanted it. */
bool report(struct Window *window, ULONG class, UWORD code, APTR address);
void report_mouse_move(struct Window *window);
void collect_replies(void);
/* Lets go of `lock` while it waits. False if the program cancels, or its window closes. */
bool ask_to_verify(struct Window *window, ULONG class, UWORD code);
/* console/: what a window's console is to know of, as an input event's class and code. */
void tell_console(struct Window *window, UBYTE class, UWORD code, APTR address);

/* windows.c, window_frame.c and window_changes.c */
void activate_window(struct Window *window);
void measure_borders(struct Window *window);
void draw_window_frame(struct Window *window, bool only_title);
enum Part window_part_at(struct Window *window, WORD x, WORD y);
void light_window_part(struct Window *window, enum Part part, bool is_lit);
void limit_window_box(const struct Window *window, struct IBox *box);
void toggle_window_depth(struct Window *window);
/* Redraws what Intuition owns of any new damage, and tells programs of the rest. */
void repair_screen(struct Screen *screen);
/* requesters.c */
void draw_requester(struct Window *window, struct Requester *requester);
Rect requester_bounds(struct Window *window, struct Requester *requester);

/* input.c, dragging.c and menu_session.c. Each `continue` gets all events until the activity is IDLE. */
struct InputEvent *handle_events(struct InputEvent *events);
bool is_release_lost(const struct InputEvent *event, UWORD button);
void begin_part(struct Screen *screen, struct Window *window, enum Part part);
void continue_part(const struct InputEvent *event);
void use_part(struct Screen *screen, struct Window *window, enum Part part);
void begin_menus(struct Window *window);
void continue_menus(const struct InputEvent *event);
bool use_menu_shortcut(struct Window *window, UBYTE letter);
/* menus.c */
void check_item(struct MenuItem *first, struct MenuItem *item);

/* drawing.c. Intuition's own way into a layer, whatever the program has done to its RastPort and clipping. */
struct Canvas { struct RastPort rp; struct Screen *screen; struct Region *clip; };
struct RastPort *open_canvas(struct Canvas *canvas, struct Screen *screen, struct Layer *layer);
void close_canvas(struct Canvas *canvas);
/* These do nothing to an empty box, and leave the RastPort's pens as they please. */
void fill_box(struct RastPort *rp, UBYTE pen, WORD x, WORD y, WORD width, WORD height);
void invert_box(struct RastPort *rp, WORD x, WORD y, WORD width, WORD height);
void draw_bevel(struct RastPort *rp, const struct IBox *box, UBYTE top_pen, UBYTE bottom_pen, WORD thickness);
void ghost(struct RastPort *rp, const struct IBox *box, UBYTE pen);
void write_text(struct RastPort *rp, UBYTE pen, WORD x, WORD top, const char *text, WORD length);
/* How many letters fit. */
WORD fit_text(struct RastPort *rp, const char *text, WORD width);
void print_texts(struct RastPort *rp, const struct IntuiText *text, WORD x, WORD y, WORD forced_pen);
/* system_images.c */
Point system_image_size(UWORD which, bool is_hires, const struct DrawInfo *info, const struct TextFont *font);
void draw_system_image(struct RastPort *rp, UWORD which, const struct IBox *box, ULONG state, const struct DrawInfo *info);
void draw_flat_image(struct RastPort *rp, UWORD which, const struct IBox *box, UBYTE detail_pen, UBYTE block_pen);
void draw_frame(struct RastPort *rp, const struct IBox *box, UWORD type, bool is_recessed, const struct DrawInfo *info);

/* gadgets.c */
void describe_place(struct GadgetInfo *info, const struct Gadget *gadget, struct Window *window, struct Requester *requester);
/* The select box in the domain, with the GFLG_REL... flags applied. */
struct IBox gadget_box(const struct Gadget *gadget, const struct GadgetInfo *info);
void adopt_gadgets(struct Gadget *first, struct Window *window, struct Requester *requester, WORD count, bool is_initial);
enum Which { ALL_GADGETS, BORDER_GADGETS, RELATIVE_GADGETS };
void draw_gadgets(struct Gadget *first, struct Window *window, struct Requester *requester, WORD count, enum Which which);
void erase_relative_gadgets(struct Window *window);
static inline bool is_custom(const struct Gadget *gadget) { return (gadget->GadgetType & GTYP_GTYPEMASK) == GTYP_CUSTOMGADGET; }
static inline ULONG call_gadget(struct Gadget *gadget, CPTR message) { return call_hook((APTR)gadget->MutualExclude, gadget, message); }
ULONG gadget_state(const struct Gadget *gadget, const struct GadgetInfo *info);
void draw_gadget_imagery(struct RastPort *rp, struct Gadget *gadget, const struct GadgetInfo *info);
void draw_gadget_label(struct RastPort *rp, struct Gadget *gadget, const struct GadgetInfo *info);
void invert_gadget(struct RastPort *rp, struct Gadget *gadget, const struct GadgetInfo *info);
void ghost_if_disabled(struct RastPort *rp, const struct Gadget *gadget, const struct GadgetInfo *info);
/* The place counts from the corner of its select box. */
bool is_in_gadget(struct Gadget *gadget, struct GadgetInfo *info, WORD x, WORD y);

/* Each classic kind answers GM_RENDER, GM_GOACTIVE, GM_HANDLEINPUT and GM_GOINACTIVE. */
ULONG serve_boolean(struct Gadget *gadget, Msg message);
ULONG serve_proportional(struct Gadget *gadget, Msg message);
ULONG serve_string(struct Gadget *gadget, Msg message);
ULONG serve_gadget(struct Gadget *gadget, CPTR message);
void redraw_gadget(struct Gadget *gadget, struct GadgetInfo *info, LONG how);
ULONG edit_string(struct SGWork *work, const ULONG *command);

/* gadget_input.c */
struct Gadget *gadget_under_pointer(struct Window *window, struct GadgetInfo *info);
void press_gadget(struct Gadget *gadget, const struct GadgetInfo *info, struct InputEvent *event);
/* Gives whether the event is used up. */
bool feed_active_gadget(struct InputEvent *event);
/* Ends the active gadget, if it is in this window. */
void abort_active_gadget(struct Window *window);
void offer_gadget_help(struct Window *window);

/* objects.c */
ULONG do_method(APTR object, CPTR message);
ULONG do_super_method(Class *class, APTR object, CPTR message);
typedef ULONG Dispatcher(Class *class, APTR object, Msg message);
Dispatcher serve_ic_class, serve_model_class, serve_image_class, serve_frame_class, serve_system_image_class, serve_fill_class,
    serve_text_class, serve_pointer_class, serve_gadget_class, serve_prop_class, serve_string_class, serve_button_class,
    serve_framed_button_class, serve_group_class;
/* What icclass and gadgetclass both have. */
struct Connection { APTR target; struct TagItem *map; LONG loops; };
bool serve_connection(struct Connection *connection, Msg message, ULONG *result);
struct ModelData { struct MinList members; };
struct FrameData { UWORD type; bool is_recessed, has_edges_only; };
struct SystemImageData { UWORD which; const struct DrawInfo *info; };
struct FillData { const UWORD *pattern; BYTE power, mode; };
struct GadgetData { struct ExtGadget gadget; struct Connection connection; };
struct PropData { struct PropInfo info; struct Image knob; LONG total, visible, top; };
struct StringData { struct StringInfo info; struct StringExtend extension; char *own_buffers; };
struct GroupData { struct Gadget *first, *active; };
