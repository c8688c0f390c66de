/* What the files of intuition.library share.
 *
 * Locks are taken in this order: `lock`, a screen's LayerInfo, its layers, `view_lock`.
 * - `lock` guards the existence of screens and windows, their geometry, and what the user is doing. The input
 *   handler holds it for each batch of events, and throughout a menu session or the drag of a window.
 * - `view_lock` guards the order and places of screens, and the View.
 * - Messages, the pointer and deferred actions are changed under Forbid, so a program may call for those
 *   whatever it holds. */
#pragma once
#define IMPLEMENTS_IntuitionBase OWN
#include "rom.h"

#include "amiga/intuition.h"
#include "gadgets.h"

/* Places in the View are in units of a super-hires pixel across, and of half an interlaced line down.
 * A screen's pixel is a power of two of them. */
enum { UNITS_PER_COUNT = 2, UNITS_PER_LINE = 4 };

enum { SCREEN_DEPTH, SCREEN_BACK, SCREEN_DRAG_BAR, SCREEN_GADGETS };
struct PrivateScreen {
    struct Screen screen;
    struct RasInfo ras_info;
    struct ViewPortExtra *extra;
    struct BitMap *own_bitmap; /* To free with the screen. Its planes are those of screen.BitMap. */
    ULONG mode;
    struct MonitorSpec *monitor;
    struct Rectangle clip;
    UBYTE x_shift, y_shift;
    bool flat;                 /* It opened in the look of 1.3 */
    bool fixed, exclusive, small_gap;
    bool stale;                /* Its ViewPort must be made before it is shown */
    bool system_window_font;
    struct PrivateScreen *parent;
    struct PubScreenNode *public;
    struct TextAttr font;
    struct DrawInfo draw_info;
    UWORD pens[NUMDRIPENS + 1];
    struct Gadget gadgets[SCREEN_GADGETS];
    UBYTE beep_ticks;
    ULONG beep_colour[3];
};

enum { WINDOW_DEPTH, WINDOW_ZOOM, WINDOW_SIZE, WINDOW_CLOSE, WINDOW_DRAG_BAR, WINDOW_GADGETS };
struct PrivateWindow {
    struct Window window;
    struct Layer *outer_layer; /* The same as WLayer, unless the window is GimmeZeroZero */
    struct MsgPort reply_port;
    struct PrivateMessage *spare_messages;
    UWORD mouse_limit, mouse_pending, repeat_limit, repeat_pending;
    bool mouse_owed;           /* The pointer moved while the queue was full */
    bool has_title_bar, menu_help, notify_depth, gadget_help, tablet_messages, is_system_request;
    bool menu_warned;          /* It has been sent MENUWAITING */
    UBYTE refresh_depth, pointer_delay;
    bool busy_pointer;
    struct PointerObject *pointer_object;
    struct PrivateMessage *verify; /* Sent, and not yet replied to */
    UWORD verify_code;
    struct IBox zoom;
    struct Image *amiga_key;
    struct Window *menu_lender;
    ULONG help_group;
    struct Gadget gadgets[WINDOW_GADGETS];
};

struct PrivateMessage {
    struct ExtIntuiMessage public;
    struct PrivateMessage *next_spare;
    ULONG class;               /* As it was sent, or 0 once it is back */
    APTR tags_or_keys;         /* The tags of IDCMPUPDATE, or the earlier keys of RAWKEY */
    bool repeats;
};

/* What the user is doing, apart from working a gadget. */
enum Activity { IDLE, VERIFYING, IN_MENUS, MOVING_WINDOW, SIZING_WINDOW, MOVING_SCREEN, IN_ALERT };

enum WindowAction { ACTIVATE, MOVE_AND_SIZE, CHANGE_BOX, ZOOM, TO_FRONT, TO_BACK, IN_FRONT_OF, REPAIR };
struct Deferred {
    struct MinNode node;
    struct Window *window, *other;
    enum WindowAction action;
    struct IBox box;
};

enum { PENDING_EVENTS = 12 };
struct IntuitionState {
    struct IntuitionBase public;
    /* Old programs poke private fields that follow the public ones, such as the pointer's limits. */
    UBYTE scratch[48];
    struct SignalSemaphore lock, view_lock;
    struct GadgetState gadgets;

    struct ViewExtra *view_extra;
    struct Screen *workbench, *default_public;
    /* While the desktop runs, this takes WBENCHCLOSE or WBENCHOPEN, and returns once that is done. */
    void (*tell_desktop)(UWORD code);
    struct List public_screens;
    UWORD public_modes;

    struct Preferences preferences;
    UBYTE preferences_look; /* The look whose colours the preferences have */
    bool preferences_were_set;

    struct IOStdReq input_request;
    struct Interrupt input_handler;
    struct Task *input_task;
    UWORD qualifier;
    struct InputEvent pending[2][PENDING_EVENTS]; /* One row fills while the other is handed on */
    UBYTE pending_row, pending_count;
    struct MinList deferred;
    struct MsgPort orphan_port;
    struct IntuiMessage *orphans; /* Messages that a program still held when their window closed */

    Point mouse, mouse_delta;
    struct Rectangle mouse_limits;
    struct SimpleSprite sprite;
    Point hot_spot;
    UWORD *sprite_copy, sprite_copy_bytes;
    UBYTE key_repeats, key_buttons; /* Of the keyboard as a mouse */
    Point help_mouse;
    APTR help_target;
    UWORD help_code;

    enum Activity activity;
    struct Window *subject;    /* The window that the activity is about */
    struct Screen *dragged;
    Point grip;
    struct IBox outline;
    ULONG verify_class;
    UWORD verify_ticks, shortcut;
    struct Window *menu_borrower;
    struct MenuSession *menus;
    struct timeval last_menu_click;
    UWORD alert_button;
};
#define INTUITION ((struct IntuitionState *)ROM->IntuitionBase)
#define FIRST_SCREEN (ROM->IntuitionBase->FirstScreen)
#define ACTIVE_WINDOW (ROM->IntuitionBase->ActiveWindow)

static inline struct PrivateScreen *private_screen(const struct Screen *screen)
{
    return (struct PrivateScreen *)screen;
}
static inline struct PrivateWindow *private_window(const struct Window *window)
{
    return (struct PrivateWindow *)window;
}
static inline bool box_holds(const struct IBox *box, WORD x, WORD y)
{
    return (UWORD)(x - box->Left) < (UWORD)box->Width && (UWORD)(y - box->Top) < (UWORD)box->Height;
}
/* A window's LeftEdge, TopEdge, Width and Height. */
static inline struct IBox window_box(const struct Window *window)
{
    return (struct IBox){window->LeftEdge, window->TopEdge, window->Width, window->Height};
}

/* locks.c */
void lock_intuition(void);
void unlock_intuition(void);
bool holds_layers_of(struct Screen *screen);
bool screen_exists(const struct Screen *screen);
bool window_exists(const struct Window *window);

/* screens.c, public_screens.c and screen_bar.c */
bool close_screen(struct Screen *screen);
LONG publish_screen(struct Screen *screen, const char *name, struct Task *task, UBYTE signal);
void withdraw_screen(struct Screen *screen);
void add_screen_visitor(struct Screen *screen);
bool create_screen_bar(struct Screen *screen);
void delete_screen_bar(struct Screen *screen);
void draw_screen_bar(struct Screen *screen);
void set_screen_title(struct Screen *screen, const char *title);
void place_screen_bar(struct Screen *screen);
void end_screen_beeps(void);

/* view.c */
void init_intuition_view(void);
/* These two say whether the display could be made. */
bool link_screen(struct Screen *screen, bool behind);
bool rethink_view(void);
void unlink_screen(struct Screen *screen);
/* To a place in its own pixels, or as near as it may go. */
void place_screen(struct Screen *screen, WORD left, WORD top);

/* mouse.c */
struct Screen *screen_under_pointer(void);
struct Window *window_under_pointer(struct Screen *screen);
/* Puts the pointer at a place in the View, and updates all that follows it. */
void place_mouse(LONG x, LONG y);
void follow_mouse(struct Window *window);
void move_mouse_by_event(struct InputEvent *event);
/* Turns a key into a mouse event, if it is one of those that stand for the mouse. */
void translate_mouse_key(struct InputEvent *event);

/* pointer.c */
extern const UWORD arrow_pointer[POINTERSIZE];
void show_window_pointer(void);
void move_pointer_sprite(void);
void tick_pointer_delay(void);
void set_pointer_tags(struct Window *window, const struct TagItem *tags);

/* windows.c, window_frame.c, window_changes.c and refresh.c */
void measure_window_borders(struct Window *window, bool inner_width, bool inner_height);
bool create_system_gadgets(struct Window *window);
void delete_system_gadgets(struct Window *window);
/* The caller of these two holds the screen's LayerInfo. */
void draw_window_frame(struct Window *window);
void draw_window_title(struct Window *window);
void activate_window(struct Window *window);
void change_window_box(struct Window *window, struct IBox box);
void limit_window_size(const struct Window *window, struct IBox *box);
void request_window_action(struct Window *window, enum WindowAction action, const struct IBox *box,
                           struct Window *other);
void run_deferred_actions(void);
void cancel_deferred_actions(struct Window *window);
void toggle_window_depth(struct Window *window);
/* Redraws what Intuition owns of any new damage, and tells programs of the rest. */
void repair_screen(struct Screen *screen);

/* Intuition's own way into a layer, whatever the program has done to its RastPort, clipping and scrolling. */
struct Canvas { struct RastPort rp; struct Region *clip; WORD scroll_x, scroll_y; };
void open_canvas(struct Canvas *canvas, struct Screen *screen, struct Layer *layer);
void close_canvas(struct Canvas *canvas);
/* Does nothing if the rectangle is empty. */
void fill_area(struct RastPort *rp, UBYTE pen, WORD left, WORD top, WORD right, WORD bottom);
/* Draws as much of the text as fits before `right`, and returns where it ends. */
WORD draw_clipped_text(struct RastPort *rp, UBYTE pen, const char *text, WORD left, WORD top, WORD right);
void complement_outline(struct RastPort *rp, const struct IBox *box, WORD thick_x, WORD thick_y);
void init_system_gadget(struct Gadget *gadget, UWORD type, struct Screen *screen, WORD image, WORD height);

/* idcmp.c */
/* Tells a window by its IDCMP, and says whether it asks for that class. */
bool send_idcmp(struct Window *window, ULONG class, UWORD code, APTR address);
/* The same, but by the input stream if the window does not ask for it. */
void notify_window(struct Window *window, ULONG class, UWORD code, APTR address);
void notify_all_windows(ULONG class);
void post_input_event(UBYTE class, UWORD code, APTR address);
void collect_replies(struct Window *window);
void close_idcmp(struct Window *window);
void free_replied_orphans(void);

/* input.c, dragging.c and verify.c */
bool start_intuition_input(void);
void begin_window_drag(struct Window *window, enum Activity activity);
void feed_window_drag(const struct InputEvent *event);
void begin_screen_drag(struct Screen *screen);
void feed_screen_drag(const struct InputEvent *event);
/* Asks for leave to show menus, to size, or to open the DMRequest, and then does so. */
void begin_verify(struct Window *window, ULONG class);
/* Says whether the event is used up. */
bool feed_verify(const struct InputEvent *event);
void end_menu_state(struct Window *window, ULONG class, UWORD code);
void report_gadget_help(void);

/* menus.c */
UWORD find_menu_shortcut(struct Window *window, const struct InputEvent *event);
void pick_menu_shortcut(struct Window *window, UWORD number);
void begin_menus(struct Window *window);
void feed_menus(const struct InputEvent *event);

/* requesters.c */
bool open_requester(struct Requester *requester, struct Window *window, bool at_pointer);
void draw_requester(struct Requester *requester);
/* Makes the requesters' layers follow their window's place, size and depth. */
void place_requesters(struct Window *window);
void close_all_requesters(struct Window *window);

/* preferences.c */
void init_preferences(void);
/* The preferences, with the colours of the look that is now in force. */
struct Preferences *current_preferences(void);
