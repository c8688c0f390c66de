/* The input handler: what each key, click and move means, and whose it is. */
#include "intuition.h"

#include "amiga/keymap.h"

enum { AMIGA_KEYS = IEQUALIFIER_LCOMMAND | IEQUALIFIER_RCOMMAND, SHIFT_KEYS = IEQUALIFIER_LSHIFT | IEQUALIFIER_RSHIFT };

/* A screen that is larger than the display follows the pointer past its edge. */
static void scroll_to_pointer(LONG x, LONG y)
{
    struct Screen *screen = ROM->IntuitionBase->ActiveScreen;
    if (!screen || !(screen->Flags & AUTOSCROLL) || screen != FIRST_SCREEN)
        return;
    const Rect *clip = &private_screen(screen)->extra.DisplayClip;
    x >>= private_screen(screen)->x_shift, y >>= private_screen(screen)->y_shift;
    WORD dx = screen->Width > rect_width(clip) ? clamp(x, clip->MinX, clip->MaxX) - x : 0;
    WORD dy = screen->Height > rect_height(clip) ? clamp(y, clip->MinY, clip->MaxY) - y : 0;
    if (dx || dy)
        place_screen(screen, screen->LeftEdge + dx, min(screen->TopEdge + dy, max(screen->TopEdge, clip->MinY)));
}

/* Gives whether the pointer, or the mouse at least, has moved. */
static bool move_pointer(const struct InputEvent *event)
{
    struct IntuitionState *state = INTUITION;
    LONG x = 2 * event->ie_X, y = event->ie_Y;
    if (event->ie_Class == IECLASS_NEWPOINTERPOS && event->ie_SubClass == IESUBCLASS_PIXEL) {
        const struct IEPointerPixel *pixel = event->ie_EventAddress;
        const struct Screen *screen = pixel->iepp_Screen;
        x = (pixel->iepp_Position.X + screen->LeftEdge) * (1 << private_screen(screen)->x_shift);
        y = (pixel->iepp_Position.Y + screen->TopEdge) * (1 << private_screen(screen)->y_shift);
    } else if (event->ie_Class == IECLASS_NEWPOINTERPOS && event->ie_SubClass != IESUBCLASS_COMPATIBLE) {
        return false;
    } else if (event->ie_Class == IECLASS_RAWMOUSE || event->ie_Qualifier & IEQUALIFIER_RELATIVEMOUSE) {
        if (!x && !y)
            return false;
        if (FIRST_SCREEN && private_screen(FIRST_SCREEN)->is_fast)
            x /= 2, y *= 2;
        x += state->mouse.x, y += state->mouse.y;
        state->mouse_delta.x += event->ie_X, state->mouse_delta.y += event->ie_Y;
        scroll_to_pointer(x, y);
    }
    place_mouse(x, y);
    return true;
}

static void turn_into_mouse_event(struct InputEvent *event, UWORD code, WORD dx, WORD dy)
{
    event->ie_Class = IECLASS_RAWMOUSE, event->ie_Code = code;
    event->ie_X = dx, event->ie_Y = dy;
}

/* An Amiga key with a cursor key moves the pointer, and with the Alt key beside it is a button. */
static void translate_mouse_key(struct InputEvent *event)
{
    struct IntuitionState *state = INTUITION;
    UWORD code = event->ie_Code, held = event->ie_Qualifier;
    UBYTE button = (held & (IEQUALIFIER_LCOMMAND | IEQUALIFIER_LALT)) == (IEQUALIFIER_LCOMMAND | IEQUALIFIER_LALT)   ? SELECTDOWN
                   : (held & (IEQUALIFIER_RCOMMAND | IEQUALIFIER_RALT)) == (IEQUALIFIER_RCOMMAND | IEQUALIFIER_RALT) ? MENUDOWN : 0;
    if (button != state->key_button && !(button && state->key_button)) {
        turn_into_mouse_event(event, button ?: state->key_button | IECODE_UP_PREFIX, 0, 0);
        state->key_button = button;
    } else if (held & AMIGA_KEYS && code >= RAWKEY_CRSRUP && code <= RAWKEY_CRSRLEFT) {
        state->key_repeats = held & IEQUALIFIER_REPEAT ? min(state->key_repeats + 1, 12) : 0;
        WORD step = (2 + state->key_repeats) * (held & SHIFT_KEYS ? 8 : 1);
        turn_into_mouse_event(event, IECODE_NOBUTTON, step * ((code == RAWKEY_CRSRRIGHT) - (code == RAWKEY_CRSRLEFT)),
                              step * ((code == RAWKEY_CRSRDOWN) - (code == RAWKEY_CRSRUP)));
    }
}

static enum Part part_of_gadget(const struct Gadget *gadget)
{
    UWORD type = gadget ? gadget->GadgetType & GTYP_SYSTYPEMASK : 0;
    return type == GTYP_WDRAGGING ? DRAG_PART : type == GTYP_SIZING ? SIZE_PART : NO_PART;
}

/* The program's gadgets come before the drag bar, and after the rest of the frame. */
static void press_select(struct InputEvent *event)
{
    struct Screen *screen = screen_under_pointer();
    struct GadgetInfo info;
    if (!screen)
        return;
    lock_drawing(screen);
    struct Layer *layer = WhichLayer(&screen->LayerInfo, screen->MouseX, screen->MouseY);
    unlock_drawing(screen);
    struct Window *window = layer && window_exists(layer->Window) ? layer->Window : NULL;
    if (layer && layer == screen->BarLayer && !(screen->Flags & SCREENQUIET && ACTIVE_WINDOW && ACTIVE_WINDOW->WScreen == screen))
        return begin_part(screen, NULL, screen_part_at(screen, screen->MouseX, screen->MouseY));
    if (window || !ACTIVE_WINDOW || ACTIVE_WINDOW->WScreen != screen)
        activate_window(window);
    ROM->IntuitionBase->ActiveScreen = screen;
    if (!window)
        return (void)report(ACTIVE_WINDOW, IDCMP_MOUSEBUTTONS, SELECTDOWN, NULL);
    enum Part part = window_part_at(window, window->MouseX, window->MouseY);
    struct Gadget *gadget = part && part != DRAG_PART ? NULL : gadget_under_pointer(window, &info);
    if (part_of_gadget(gadget))
        part = part_of_gadget(gadget), gadget = NULL;
    if (gadget)
        press_gadget(gadget, &info, event);
    else if (part && !(part == CLOSE_PART && window->FirstRequest))
        begin_part(screen, window, part);
    else if (!window->FirstRequest || window->FirstRequest->Flags & NOISYREQ)
        report(window, IDCMP_MOUSEBUTTONS, SELECTDOWN, NULL);
}

static void press_menu_button(struct Window *window)
{
    struct IntuitionState *state = INTUITION;
    struct timeval last = state->last_menu_click;
    state->last_menu_click = (struct timeval){state->public.Seconds, state->public.Micros};
    if (window->DMRequest && DoubleClick(last.tv_secs, last.tv_micro, state->public.Seconds, state->public.Micros)) {
        if (ask_to_verify(window, IDCMP_REQVERIFY, 0))
            Request(window->DMRequest, window);
    } else {
        begin_menus(window);
    }
}

/* A press that a key or a program made has no button in its qualifiers, and lasts until its own release. */
bool is_release_lost(const struct InputEvent *event, UWORD button)
{
    return event->ie_Class == IECLASS_TIMER && INTUITION->press_qualifier & ~event->ie_Qualifier & button;
}

static void use_button(struct InputEvent *event)
{
    INTUITION->press_qualifier = event->ie_Qualifier;
    struct Window *window = ACTIVE_WINDOW;
    bool is_menu_button = (event->ie_Code & ~IECODE_UP_PREFIX) == IECODE_RBUTTON;
    if (event->ie_Code == SELECTDOWN)
        press_select(event);
    else if (!window || (window->FirstRequest && !(window->FirstRequest->Flags & NOISYREQ)))
        return;
    else if (!is_menu_button || window->Flags & WFLG_RMBTRAP)
        report(window, IDCMP_MOUSEBUTTONS, event->ie_Code, NULL);
    else if (event->ie_Code == MENUDOWN && !window->FirstRequest)
        press_menu_button(window);
}

static bool use_left_amiga_key(UBYTE letter)
{
    struct Window *window = ACTIVE_WINDOW;
    if (letter == 'N')
        return WBenchToFront();
    if (letter == 'M')
        return ScreenToBack(FIRST_SCREEN), true;
    return (letter == 'V' || letter == 'B') && window && private_window(window)->is_system_request && report(window, IDCMP_VANILLAKEY, letter, NULL);
}

/* Gives whether the key is used up. One that is not goes on to the console. */
static bool use_key(const struct InputEvent *event)
{
    struct Window *window = ACTIVE_WINDOW;
    UBYTE letters[2];
    bool is_letter = !(event->ie_Code & IECODE_UP_PREFIX) && MapRawKey(event, letters, sizeof letters, NULL) == 1;
    if (is_letter && event->ie_Qualifier & IEQUALIFIER_LCOMMAND && use_left_amiga_key(to_upper(*letters)))
        return true;
    if (!window || (window->FirstRequest && !(window->FirstRequest->Flags & NOISYREQ)))
        return window;
    if (is_letter && event->ie_Qualifier & IEQUALIFIER_RCOMMAND && !window->FirstRequest && use_menu_shortcut(window, *letters))
        return true;
    window = ACTIVE_WINDOW;
    return (is_letter && report(window, IDCMP_VANILLAKEY, *letters, event->ie_EventAddress)) ||
           report(window, IDCMP_RAWKEY, event->ie_Code, event->ie_EventAddress) || (window && window->IDCMPFlags & IDCMP_VANILLAKEY);
}

static void tick(void)
{
    struct Window *window = ACTIVE_WINDOW;
    collect_replies();
    end_screen_beeps();
    if (!window || INTUITION->activity != IDLE)
        return;
    report(window, IDCMP_INTUITICKS, 0, NULL);
    if (private_window(window)->owes_mouse_move)
        report_mouse_move(window);
    if (private_window(window)->wants_gadget_help && !INTUITION->active.gadget)
        offer_gadget_help(window);
}

static void broadcast(ULONG class)
{
    FOR_EACH_SCREEN(screen)
        FOR_EACH_WINDOW(window, screen)
            report(window, class, 0, NULL);
}

static bool use_event(struct InputEvent *event)
{
    struct IntuitionState *state = INTUITION;
    UBYTE class = event->ie_Class;
    bool is_mouse = class == IECLASS_RAWMOUSE || class == IECLASS_POINTERPOS || class == IECLASS_NEWPOINTERPOS;
    bool has_moved = is_mouse && move_pointer(event);
    if (is_mouse && class != IECLASS_RAWMOUSE)
        turn_into_mouse_event(event, event->ie_Code >= IECODE_LBUTTON ? event->ie_Code : IECODE_NOBUTTON, has_moved, 0);
    if (class == IECLASS_DISKINSERTED || class == IECLASS_DISKREMOVED)
        broadcast(class == IECLASS_DISKINSERTED ? IDCMP_DISKINSERTED : IDCMP_DISKREMOVED);
    if (class == IECLASS_TIMER)
        tick();
    if (!is_mouse && class != IECLASS_RAWKEY && class != IECLASS_TIMER)
        return false;
    if (state->activity != IDLE)
        return (state->activity == IN_MENUS ? continue_menus : continue_part)(event), true;
    bool is_used = state->active.gadget && feed_active_gadget(event);
    if (has_moved)
        report_mouse_move(ACTIVE_WINDOW);
    if (!is_used && is_mouse && event->ie_Code != IECODE_NOBUTTON)
        use_button(event);
    return is_used || (class == IECLASS_RAWKEY && use_key(event));
}

/* Only keys that nobody wanted, and events that are not Intuition's, go on to the next handler. */
struct InputEvent *handle_events(struct InputEvent *events)
{
    struct IntuitionState *state = INTUITION;
    for (struct InputEvent **link = &events, *given; (given = *link);) {
        struct InputEvent event = *given;
        state->public.Seconds = event.ie_TimeStamp.tv_secs, state->public.Micros = event.ie_TimeStamp.tv_micro;
        if (!FIRST_SCREEN)
            return events;
        lock_intuition();
        state->qualifier = event.ie_Qualifier;
        if (event.ie_Class == IECLASS_RAWKEY)
            translate_mouse_key(&event);
        bool is_used = (use_event(&event) || event.ie_Class != given->ie_Class) && given->ie_Class == IECLASS_RAWKEY;
        unlock_intuition();
        if (is_used)
            *link = given->ie_NextEvent;
        else
            link = &given->ie_NextEvent;
    }
    return events;
}
