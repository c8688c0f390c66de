/* reqtools.library's entry points, what its requesters share, and its helpers for windows. */
#include "library.h"
#include "reqtools.h"

enum { KINDS_OF_REQUESTER = 6 };

struct ReqToolsPrefs {
    ULONG PrefsSize;
    struct SignalSemaphore PrefsSemaphore;
    ULONG Flags;
    struct { ULONG Size, ReqPos; UWORD LeftOffset, TopOffset, MinEntries, MaxEntries; } ReqDefaults[KINDS_OF_REQUESTER];
};
/* Programs take the other libraries' bases from this one's. */
static struct ReqToolsBase {
    struct Library library;
    UBYTE flags[4];
    BPTR SegList;
    APTR IntuitionBase, GfxBase, DOSBase, GadToolsBase, UtilityBase;
    UWORD RealOpenCnt, AvailFontsLock;
    APTR fonts[4];
    struct ReqToolsPrefs prefs;
} *own;

bool set_up(struct Library *base)
{
    bool opened = open_intuition();
    own = (APTR)base;
    *own = (struct ReqToolsBase){*base, {0}, 0, IntuitionBase, GfxBase, DOSBase, OpenLibrary("gadtools.library", 0),
                                 OpenLibrary("utility.library", 0)};
    own->prefs.PrefsSize = sizeof own->prefs.Flags + sizeof own->prefs.ReqDefaults;
    InitSemaphore(&own->prefs.PrefsSemaphore);
    for (int i = 0; i < KINDS_OF_REQUESTER; i++)
        own->prefs.ReqDefaults[i] = (__typeof__(*own->prefs.ReqDefaults)){75, REQPOS_CENTERSCR, 25, 18, 10, 50};
    return opened;
}

void tear_down(void)
{
    if (own->GadToolsBase)
        CloseLibrary(own->GadToolsBase);
    if (own->UtilityBase)
        CloseLibrary(own->UtilityBase);
}

struct ReqToolsPrefs *lock_prefs(void)
{
    ObtainSemaphore(&own->prefs.PrefsSemaphore);
    return &own->prefs;
}

void unlock_prefs(void) { ReleaseSemaphore(&own->prefs.PrefsSemaphore); }

struct Venue venue_of(const struct TagItem *tags, const char *title)
{
    struct Venue venue = {
        (APTR)rt_tag(tags, RT_Window, 0), (APTR)rt_tag(tags, RT_Screen, 0), title, (APTR)rt_tag(tags, RT_PubScrName, 0),
        .left = rt_tag(tags, RT_LeftOffset, 0), .top = rt_tag(tags, RT_TopOffset, 0)};
    ULONG position = rt_tag(tags, RT_ReqPos, REQPOS_CENTERSCR);
    venue.is_placed = position == REQPOS_TOPLEFTSCR || position == REQPOS_TOPLEFTWIN;
    if (position == REQPOS_TOPLEFTWIN && venue.window)
        venue.left += venue.window->LeftEdge, venue.top += venue.window->TopEdge;
    return venue;
}

APTR lock_venue(const struct Venue *venue, const struct TagItem *tags)
{
    return rt_tag(tags, RT_LockWindow, false) || rt_tag(tags, RT_WaitPointer, false) ? lock_window(venue->window) : NULL;
}

ULONG run_request(struct Handler *handler, const struct TagItem *tags)
{
    struct Handler **programs = (APTR)rt_tag(tags, RT_ReqHandler, 0);
    if (!programs)
        return handler->step(handler, true, NULL);
    *programs = handler;
    return CALL_HANDLER;
}

static ULONG give_result(struct Handler *handler, bool waits, const ULONG *ending)
{
    ULONG result = handler->result;
    release(handler);
    return result;
}

ULONG deliver(ULONG result, const struct TagItem *tags)
{
    struct Handler *handler = allocate(sizeof *handler);
    if (!handler)
        return result;
    *handler = (struct Handler){.DoNotWait = true, .step = give_result, .result = result};
    return run_request(handler, tags);
}

ULONG handle_request(struct Handler *handler, const struct TagItem *tags)
{
    ULONG ending = rt_tag(tags, RTRH_EndRequest, CALL_HANDLER);
    return handler->step(handler, false, ending == CALL_HANDLER ? NULL : &ending);
}

/* Gives the size of what is visible of a screen, and the rows to leave between gadgets. */
LONG visible_size(const struct Screen *screen, ULONG *width, ULONG *height)
{
    *width = screen->ViewPort.DWidth;
    *height = min(screen->Height, screen->ViewPort.DHeight + max(screen->TopEdge, 0));
    return *height >= 400 ? 4 : 2;
}

void set_position(ULONG position, struct NewWindow *new, const struct Screen *screen, const struct Window *window)
{
    struct Box around = {0, 0, screen->Width, screen->Height};
    if (window && (position == REQPOS_CENTERWIN || position == REQPOS_TOPLEFTWIN))
        around = (struct Box){window->LeftEdge, window->TopEdge, window->Width, window->Height};
    if (position == REQPOS_POINTER)
        around = (struct Box){screen->MouseX, screen->MouseY};
    if (position == REQPOS_CENTERWIN || position == REQPOS_CENTERSCR)
        around.x += (around.width - new->Width) / 2, around.y += (around.height - new->Height) / 2;
    new->LeftEdge = clamp(new->LeftEdge + around.x, 0, screen->Width - new->Width);
    new->TopEdge = clamp(new->TopEdge + around.y, 0, screen->Height - new->Height);
}

/* Places things of these sizes, which come to `total`, evenly between two edges. */
void spread(ULONG *places, const ULONG *sizes, LONG total, LONG low, LONG high, LONG count)
{
    for (LONG i = 0, used = 0; i < count; used += sizes[i++])
        places[i] = low + used + (high - low - total) * i / max(count - 1, 1);
}

void screen_to_front(struct Screen *wanted)
{
    Forbid();
    for (struct Screen *screen = IntuitionBase->FirstScreen; screen; screen = screen->NextScreen)
        if (screen == wanted) {
            ScreenToFront(screen);
            break;
        }
    Permit();
}

/* Closes a window whose port others share. */
void close_sharing_window(struct Window *window)
{
    Forbid();
    struct Node *node = window->UserPort ? window->UserPort->mp_MsgList.lh_Head : NULL;
    for (struct Node *next; node && (next = node->ln_Succ); node = next)
        if (((struct IntuiMessage *)node)->IDCMPWindow == window) {
            Remove(node);
            ReplyMsg((struct Message *)node);
        }
    window->UserPort = NULL;
    ModifyIDCMP(window, 0);
    Permit();
    CloseWindow(window);
}

LIBRARY_WITH_BASE("reqtools.library", 38, 1436, struct ReqToolsBase,
    FUNCTION(alloc_request, d0)
    FUNCTION(release, a1)
    RESERVED(1) /* rtFreeReqBuffer: no list of files is kept between calls */
    FUNCTION(change_request, a1, a0)
    FUNCTION(request_file, a1, a2, a3, a0)
    FUNCTION(free_file_list, a0)
    FUNCTION(request_answer, a1, a2, a3, a4, a0)
    FUNCTION(request_text, a1, d0, a2, a3, a0)
    FUNCTION(request_number, a1, a2, a3, a0)
    MISSING(rtInternalGetPasswordA, 0) MISSING(rtInternalEnterPasswordA, 0)
    FUNCTION(request_font, a1, a3, a0)
    FUNCTION(request_colour, a2, a0)
    FUNCTION(handle_request, a1, a0)
    FUNCTION(show_busy_pointer, a0)
    FUNCTION(visible_size, a0, a1, a2)
    FUNCTION(set_position, d0, a0, a1, a2)
    FUNCTION(spread, a0, a1, d0, d1, d2, d3)
    FUNCTION(screen_to_front, a0)
    FUNCTION(request_mode, a1, a3, a0)
    FUNCTION(close_sharing_window, a0)
    FUNCTION(lock_window, a0)
    FUNCTION(unlock_window, a0, a1)
    FUNCTION(lock_prefs)
    FUNCTION(unlock_prefs))
