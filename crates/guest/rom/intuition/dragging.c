/* The user's hold on a part of a window's frame or of a screen's bar. While a window's outline is on the
 * screen, nobody else may draw there. */
#include "intuition.h"

static void invert_outline(void)
{
    struct IntuitionState *state = INTUITION;
    const struct IBox *box = &state->outline;
    struct RastPort rp;
    InitRastPort(&rp);
    rp.BitMap = state->subject_screen->RastPort.BitMap;
    invert_box(&rp, box->Left, box->Top, box->Width, 1);
    invert_box(&rp, box->Left, box->Top + box->Height - 1, box->Width, 1);
    invert_box(&rp, box->Left, box->Top + 1, 1, box->Height - 2);
    invert_box(&rp, box->Left + box->Width - 1, box->Top + 1, 1, box->Height - 2);
}

static void light_part(bool is_lit)
{
    struct IntuitionState *state = INTUITION;
    if (state->is_part_lit == is_lit)
        return;
    state->is_part_lit = is_lit;
    if (state->subject)
        light_window_part(state->subject, state->part, is_lit);
    else
        light_screen_part(state->subject_screen, state->part, is_lit);
}

void begin_part(struct Screen *screen, struct Window *window, enum Part part)
{
    struct IntuitionState *state = INTUITION;
    if (part == SIZE_PART && !ask_to_verify(window, IDCMP_SIZEVERIFY, 0))
        return;
    state->subject_screen = screen, state->subject = window, state->part = part;
    state->grip = window ? (Point){window->MouseX, window->MouseY} : (Point){screen->MouseX, screen->MouseY};
    state->is_part_lit = false;
    if (part != DRAG_PART && part != SIZE_PART) {
        state->activity = HOLDING_PART;
        light_part(true);
    } else if (!window) {
        state->activity = private_screen(screen)->is_fixed ? IDLE : MOVING_SCREEN;
    } else {
        state->activity = part == DRAG_PART ? MOVING_WINDOW : SIZING_WINDOW;
        lock_intuition();
        LockLayers(&screen->LayerInfo);
        state->outline = *window_box(window);
        invert_outline();
    }
}

void use_part(struct Screen *screen, struct Window *window, enum Part part)
{
    bool flat = is_flat(draw_info(screen));
    if (!window)
        ScreenDepth(screen, (flat ? part == ZOOM_PART : screen == FIRST_SCREEN) ? SDEPTH_TOBACK : SDEPTH_TOFRONT, NULL);
    else if (part == CLOSE_PART && !report(window, IDCMP_CLOSEWINDOW, 0, NULL))
        tell_console(window, IECLASS_CLOSEWINDOW, 0, window);
    else if (part == DEPTH_PART)
        (flat ? WindowToFront : toggle_window_depth)(window);
    else if (part == ZOOM_PART && flat)
        WindowToBack(window);
    else if (part == ZOOM_PART && ask_to_verify(window, IDCMP_SIZEVERIFY, 0))
        ZipWindow(window);
}

static void follow_with_outline(struct Window *window)
{
    struct IntuitionState *state = INTUITION;
    const struct Screen *screen = window->WScreen;
    struct IBox box = *window_box(window);
    WORD dx = window->MouseX - state->grip.x, dy = window->MouseY - state->grip.y;
    if (state->activity == MOVING_WINDOW) {
        box.Left += dx, box.Top += dy;
    } else {
        box.Width = clamp(box.Width + dx, window->MinWidth, min(window->MaxWidth, screen->Width - box.Left));
        box.Height = clamp(box.Height + dy, window->MinHeight, min(window->MaxHeight, screen->Height - box.Top));
    }
    limit_window_box(window, &box);
    if (!memcmp(&box, &state->outline, sizeof box))
        return;
    invert_outline();
    state->outline = box;
    invert_outline();
}

/* The menu button cancels. */
void continue_part(const struct InputEvent *event)
{
    struct IntuitionState *state = INTUITION;
    struct Screen *screen = state->subject_screen;
    struct Window *window = state->subject;
    enum Activity activity = state->activity;
    bool is_mouse = event->ie_Class == IECLASS_RAWMOUSE, is_released = is_mouse && event->ie_Code == SELECTUP;
    bool ends = is_released || (is_mouse && event->ie_Code == MENUDOWN) ||
                is_release_lost(event, IEQUALIFIER_LEFTBUTTON);
    if (activity == MOVING_SCREEN && is_mouse)
        place_screen(screen, screen->LeftEdge + screen->MouseX - state->grip.x, screen->TopEdge + screen->MouseY - state->grip.y);
    if (activity == MOVING_WINDOW || activity == SIZING_WINDOW)
        follow_with_outline(window);
    bool is_over = activity == HOLDING_PART && state->part == (window ? window_part_at(window, window->MouseX, window->MouseY)
                   : screen->MouseY >= 0 ? screen_part_at(screen, screen->MouseX, screen->MouseY) : NO_PART);
    if (activity == HOLDING_PART)
        light_part(is_over && !ends);
    if (!ends)
        return;
    state->activity = IDLE, state->subject = NULL, state->subject_screen = NULL;
    if (is_over && is_released)
        use_part(screen, window, state->part);
    if (activity != MOVING_WINDOW && activity != SIZING_WINDOW)
        return;
    state->subject_screen = screen;
    invert_outline();
    UnlockLayers(&screen->LayerInfo);
    unlock_intuition();
    const struct IBox *box = is_released ? &state->outline : window_box(window);
    bool is_same_size = box->Width == window->Width && box->Height == window->Height;
    ChangeWindowBox(window, box->Left, box->Top, box->Width, box->Height);
    if (activity == SIZING_WINDOW && is_same_size)
        report(window, IDCMP_NEWSIZE, 0, NULL);
}
