/* The active gadget: how it becomes so, what it is given, and what its window hears. */
#include "intuition.h"

void GadgetMouse(struct Gadget *gadget, struct GadgetInfo *info, WORD *place)
{
    struct IBox box = gadget_box(gadget, info);
    const struct Layer *layer = info->gi_Layer;
    place[0] = info->gi_Window->MouseX - info->gi_Domain.Left - box.Left + (layer ? layer->Scroll_X : 0);
    place[1] = info->gi_Window->MouseY - info->gi_Domain.Top - box.Top + (layer ? layer->Scroll_Y : 0);
}

/* A disabled gadget is found too, and swallows the click. */
struct Gadget *gadget_under_pointer(struct Window *window, struct GadgetInfo *info)
{
    struct Requester *requester = window->FirstRequest;
    struct Gadget *gadget = requester ? requester->ReqGadget : window->FirstGadget;
    lock_drawing(window->WScreen);
    for (UWORD described = 1; gadget; gadget = gadget->NextGadget) {
        WORD place[2];
        if (described != (gadget->GadgetType & GTYP_GZZGADGET))
            describe_place(info, gadget, window, requester), described = gadget->GadgetType & GTYP_GZZGADGET;
        GadgetMouse(gadget, info, place);
        if (box_has(&info->gi_Domain, window->MouseX, window->MouseY) && is_in_gadget(gadget, info, place[0], place[1]))
            break;
    }
    unlock_drawing(window->WScreen);
    return gadget;
}

static void tell_window(struct Window *window, struct Gadget *gadget, bool is_up, UWORD code)
{
    if (!report(window, is_up ? IDCMP_GADGETUP : IDCMP_GADGETDOWN, code, gadget))
        tell_console(window, is_up ? IECLASS_GADGETUP : IECLASS_GADGETDOWN, code, gadget);
}

static void deactivate(bool is_aborted)
{
    struct ActiveGadget *active = &INTUITION->active;
    struct Gadget *gadget = active->gadget;
    active->gadget = NULL;
    gadget->Activation &= ~GACT_ACTIVEGADGET;
    serve_gadget(gadget, &(struct gpGoInactive){GM_GOINACTIVE, &active->info, is_aborted});
}

static struct Gadget *next_in_cycle(struct Gadget *from, const struct GadgetInfo *info, bool is_backwards)
{
    struct Gadget *first = info->gi_Requester ? info->gi_Requester->ReqGadget : info->gi_Window->FirstGadget, *found = NULL;
    for (struct Gadget *gadget = from->NextGadget ?: first; gadget && gadget != from && (is_backwards || !found); gadget = gadget->NextGadget ?: first)
        if ((gadget->Flags & (GFLG_TABCYCLE | GFLG_DISABLED)) == GFLG_TABCYCLE)
            found = gadget;
    return found ?: from;
}

static void finish(struct Gadget *gadget, ULONG result, UWORD code)
{
    static const UBYTE parts[] = {[GTYP_WDEPTH >> 4] = DEPTH_PART, [GTYP_WZOOM >> 4] = ZOOM_PART, [GTYP_CLOSE >> 4] = CLOSE_PART, [15] = NO_PART};
    struct GadgetInfo info = INTUITION->active.info;
    struct Window *window = info.gi_Window;
    enum Part part = parts[(gadget->GadgetType & GTYP_SYSTYPEMASK) >> 4];
    if (result & GMR_VERIFY && part)
        return use_part(info.gi_Screen, window, part);
    if (result & GMR_VERIFY && gadget->Activation & GACT_RELVERIFY)
        tell_window(window, gadget, true, code);
    if (result & GMR_VERIFY && gadget->Activation & GACT_ENDGADGET && info.gi_Requester)
        return EndRequest(info.gi_Requester, window);
    if (result & (GMR_NEXTACTIVE | GMR_PREVACTIVE) && gadget->Flags & GFLG_TABCYCLE)
        press_gadget(next_in_cycle(gadget, &info, result & GMR_PREVACTIVE), &info, NULL);
}

static ULONG give_input(ULONG method, struct InputEvent *event)
{
    struct ActiveGadget *active = &INTUITION->active;
    struct Screen *screen = active->info.gi_Screen;
    LONG code = 0;
    struct gpInput input = {method, &active->info, event, &code};
    lock_drawing(screen);
    struct Gadget *gadget = active->gadget;
    if (!gadget)
        return unlock_drawing(screen), GMR_REUSE;
    describe_place(&active->info, gadget, active->info.gi_Window, active->info.gi_Requester);
    GadgetMouse(gadget, &active->info, &input.gpi_Mouse.X);
    ULONG result = serve_gadget(gadget, &input);
    if (method == GM_GOACTIVE && event && gadget->Activation & GACT_IMMEDIATE)
        tell_window(active->info.gi_Window, gadget, false, code);
    if (result != GMR_MEACTIVE && active->gadget)
        deactivate(false);
    unlock_drawing(screen);
    if (result != GMR_MEACTIVE)
        finish(gadget, result, code);
    return result;
}

void press_gadget(struct Gadget *gadget, const struct GadgetInfo *info, struct InputEvent *event)
{
    if (gadget->Flags & GFLG_DISABLED)
        return;
    INTUITION->active.gadget = gadget;
    INTUITION->active.info = *info;
    gadget->Activation |= GACT_ACTIVEGADGET;
    give_input(GM_GOACTIVE, event);
}

/* A window goes on hearing keys while a button or a knob is held. */
bool feed_active_gadget(struct InputEvent *event)
{
    UWORD type = INTUITION->active.gadget->GadgetType & GTYP_GTYPEMASK;
    if (event->ie_Class == IECLASS_RAWKEY && type != GTYP_STRGADGET && type != GTYP_CUSTOMGADGET)
        return false;
    return !(give_input(GM_HANDLEINPUT, event) & GMR_REUSE);
}

void abort_active_gadget(struct Window *window)
{
    lock_drawing(window->WScreen);
    if (INTUITION->active.gadget && INTUITION->active.info.gi_Window == window)
        deactivate(true);
    unlock_drawing(window->WScreen);
}

void offer_gadget_help(struct Window *window)
{
    struct GadgetInfo info;
    struct Gadget *gadget = gadget_under_pointer(window, &info);
    bool has_help = gadget && gadget->Flags & GFLG_EXTENDED && ((struct ExtGadget *)gadget)->MoreFlags & GMORE_GADGETHELP;
    APTR target = has_help ? (APTR)gadget : box_has(&(struct IBox){0, 0, window->Width, window->Height}, window->MouseX, window->MouseY) ? window : NULL;
    if (target != INTUITION->help_target)
        report(window, IDCMP_GADGETHELP, 0xFFFF, INTUITION->help_target = target);
}
