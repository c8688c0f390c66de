/* Opening, activating and closing windows. */
#include "intuition.h"

enum { DEFAULT_REPEAT_QUEUE = 3 };
enum { SYSTEM_FLAGS = WFLG_WINDOWACTIVE | WFLG_INREQUEST | WFLG_MENUSTATE | WFLG_WINDOWREFRESH | WFLG_WINDOWTICKED | WFLG_VISITOR | WFLG_ZOOMED };

static void apply_tags(struct NewWindow *new, const struct TagItem *tags)
{
    static const ULONG flags_of_tags[] = {
        WFLG_SIZEGADGET, WFLG_DRAGBAR, WFLG_DEPTHGADGET, WFLG_CLOSEGADGET, WFLG_BACKDROP, WFLG_REPORTMOUSE, WFLG_NOCAREREFRESH,
        WFLG_BORDERLESS, WFLG_ACTIVATE, WFLG_RMBTRAP, WFLG_WBENCHWINDOW, WFLG_SIMPLE_REFRESH, 0, WFLG_SIZEBRIGHT,
        WFLG_SIZEBBOTTOM, 0, WFLG_GIMMEZEROZERO, 0, WFLG_NEWLOOKMENUS};
    new->Flags = tag_data(tags, WA_Flags, 0) | (FindTagItem(WA_Flags, tags) ? 0 : new->Flags);
    FOR_EACH_TAG(item, tags) {
        ULONG value = item->ti_Data;
        if (item->ti_Tag - WA_SizeGadget < COUNT(flags_of_tags))
            SET_FLAG(new->Flags, flags_of_tags[item->ti_Tag - WA_SizeGadget], value);
        switch (item->ti_Tag) {
        case WA_Left: new->LeftEdge = value; break;
        case WA_Top: new->TopEdge = value; break;
        case WA_Width: new->Width = value; break;
        case WA_Height: new->Height = value; break;
        case WA_DetailPen: new->DetailPen = value; break;
        case WA_BlockPen: new->BlockPen = value; break;
        case WA_IDCMP: new->IDCMPFlags = value; break;
        case WA_Gadgets: new->FirstGadget = (APTR)value; break;
        case WA_Checkmark: new->CheckMark = (APTR)value; break;
        case WA_Title: new->Title = (APTR)value; break;
        case WA_CustomScreen: new->Screen = (APTR)value, new->Type = value ? CUSTOMSCREEN : WBENCHSCREEN; break;
        case WA_PubScreen: new->Screen = (APTR)value, new->Type = PUBLICSCREEN; break;
        case WA_SuperBitMap: SET_FLAG(new->Flags, WFLG_SUPER_BITMAP, (new->BitMap = (APTR)value)); break;
        case WA_SmartRefresh: new->Flags &= value ? ~WFLG_SIMPLE_REFRESH : ~0ul; break;
        case WA_MinWidth: new->MinWidth = value; break;
        case WA_MinHeight: new->MinHeight = value; break;
        case WA_MaxWidth: new->MaxWidth = value; break;
        case WA_MaxHeight: new->MaxHeight = value; break;
        case WA_Zoom: SET_FLAG(new->Flags, WFLG_HASZOOM, value); break;
        }
    }
}

/* A window on a public screen counts as a visitor until it closes. */
static struct Screen *find_screen(struct NewWindow *new, const struct TagItem *tags)
{
    const struct TagItem *named = FindTagItem(WA_PubScreenName, tags);
    UWORD type = new->Type & SCREENTYPE;
    if (!named && type != WBENCHSCREEN && screen_exists(new->Screen)) {
        struct PubScreenNode *public = private_screen(new->Screen)->public;
        if (type == PUBLICSCREEN && public)
            public->psn_VisitorCount++, new->Flags |= WFLG_VISITOR;
        return new->Screen;
    }
    new->Flags |= WFLG_VISITOR;
    bool is_for_workbench = !named && type == WBENCHSCREEN && !(INTUITION->public_modes & SHANGHAI);
    struct Screen *screen = LockPubScreen(is_for_workbench ? "Workbench" : named ? (char *)named->ti_Data : NULL);
    if (!screen && tag_data(tags, WA_PubScreenFallBack, false))
        screen = LockPubScreen(NULL);
    if (screen && INTUITION->public_modes & POPPUBSCREEN)
        ScreenToFront(screen);
    return screen;
}

/* A window that does not fit is moved, and then made smaller. */
static void choose_box(struct Window *window, const struct NewWindow *new, const struct TagItem *tags)
{
    const struct Screen *screen = window->WScreen;
    const struct TagItem *inner_width = FindTagItem(WA_InnerWidth, tags), *inner_height = FindTagItem(WA_InnerHeight, tags);
    window->Width = new->Width > 0 ? new->Width : screen->Width - new->LeftEdge;
    window->Height = new->Height > 0 ? new->Height : screen->Height - new->TopEdge;
    measure_borders(window);
    if (inner_width)
        window->Width = inner_width->ti_Data + window->BorderLeft + window->BorderRight;
    if (inner_height)
        window->Height = inner_height->ti_Data + window->BorderTop + window->BorderBottom;
    window->Width = clamp(window->Width, 1, screen->Width), window->Height = clamp(window->Height, 1, screen->Height);
    window->LeftEdge = clamp(new->LeftEdge, 0, screen->Width - window->Width);
    window->TopEdge = clamp(new->TopEdge, 0, screen->Height - window->Height);
    window->MinWidth = new->MinWidth > 0 ? min(new->MinWidth, window->Width) : window->Width;
    window->MinHeight = new->MinHeight > 0 ? min(new->MinHeight, window->Height) : window->Height;
    window->MaxWidth = max(new->MaxWidth, window->Width), window->MaxHeight = max(new->MaxHeight, window->Height);
    window->GZZWidth = window->Width - window->BorderLeft - window->BorderRight;
    window->GZZHeight = window->Height - window->BorderTop - window->BorderBottom;
    const struct IBox *zoom = (APTR)tag_data(tags, WA_Zoom, 0);
    bool is_smallest = window->Width == window->MinWidth && window->Height == window->MinHeight;
    private_window(window)->zoom = zoom ? *zoom : is_smallest ? (struct IBox){0, 0, min(window->MaxWidth, screen->Width), min(window->MaxHeight, screen->Height)}
                                                              : (struct IBox){window->LeftEdge, window->TopEdge, window->MinWidth, window->MinHeight};
}

static struct Layer *create_layer(struct Window *window, Rect bounds, UWORD flags, struct Hook *hook, struct BitMap *super)
{
    struct Screen *screen = window->WScreen;
    struct Layer *layer = CreateUpfrontHookLayer(&screen->LayerInfo, screen->RastPort.BitMap, bounds.MinX, bounds.MinY, max(bounds.MaxX, bounds.MinX),
                                                 max(bounds.MaxY, bounds.MinY), flags | (window->Flags & WFLG_BACKDROP ? LAYERBACKDROP : 0), hook, super);
    if (layer) {
        layer->Window = window;
        SetFont(layer->rp, window->IFont);
    }
    return layer;
}

static bool create_layers(struct Window *window, const struct NewWindow *new, struct Hook *hook)
{
    struct PrivateWindow *own = private_window(window);
    Rect bounds = rect_at(window->LeftEdge, window->TopEdge, window->Width, window->Height);
    UWORD kind = window->Flags & WFLG_SUPER_BITMAP && new->BitMap ? LAYERSUPER : window->Flags & WFLG_SIMPLE_REFRESH ? LAYERSIMPLE : LAYERSMART;
    if (window->Flags & WFLG_GIMMEZEROZERO) {
        if (!(own->outer_layer = create_layer(window, bounds, LAYERSIMPLE, LAYERS_BACKFILL, NULL)))
            return false;
        bounds = rect_at(bounds.MinX + window->BorderLeft, bounds.MinY + window->BorderTop, window->GZZWidth, window->GZZHeight);
    }
    if (!(window->WLayer = create_layer(window, bounds, kind, hook, new->BitMap)))
        return false;
    own->outer_layer = own->outer_layer ?: window->WLayer;
    window->RPort = window->WLayer->rp;
    window->BorderRPort = own->outer_layer->rp;
    return true;
}

static void free_window(struct Window *window)
{
    struct PrivateWindow *own = private_window(window);
    struct Screen *screen = window->WScreen;
    lock_drawing(screen);
    if (own->outer_layer != window->WLayer)
        DeleteLayer(NULL, own->outer_layer);
    DeleteLayer(NULL, window->WLayer);
    repair_screen(screen);
    unlock_drawing(screen);
    if (window->Flags & WFLG_VISITOR)
        UnlockPubScreen(NULL, screen);
    FreeRemember(&own->belongings, true);
    release(own);
}

static void show_window(struct Window *window)
{
    struct Screen *screen = window->WScreen;
    Forbid();
    window->NextWindow = screen->FirstWindow;
    screen->FirstWindow = window;
    follow_mouse(window);
    Permit();
    if (window->Flags & WFLG_BACKDROP)
        place_screen_bar(screen);
    adopt_gadgets(window->FirstGadget, window, NULL, -1, true);
    if (window->Flags & WFLG_ACTIVATE)
        window->Flags |= WFLG_WINDOWACTIVE;
    draw_window_frame(window, false);
    draw_gadgets(window->FirstGadget, window, NULL, -1, ALL_GADGETS);
    repair_screen(screen);
}

struct Window *OpenWindowTagList(const struct NewWindow *given, const struct TagItem *tags)
{
    struct NewWindow new = {.DetailPen = 0xFF, .BlockPen = 0xFF, .Type = PUBLICSCREEN};
    if (given)
        memcpy(&new, given, offsetof(struct NewWindow, Extension));
    if (given && given->Flags & WFLG_NW_EXTENDED && !tags)
        tags = given->Extension;
    apply_tags(&new, tags);
    new.Flags &= ~SYSTEM_FLAGS;
    struct PrivateWindow *own = allocate(sizeof *own);
    struct Screen *screen = own ? find_screen(&new, tags) : NULL;
    if (!screen)
        return release(own), NULL;
    struct Window *window = &own->window;
    window->WScreen = screen;
    window->Flags = new.Flags;
    window->Title = new.Title;
    window->ScreenTitle = (char *)tag_data(tags, WA_ScreenTitle, (ULONG)screen->DefaultTitle);
    window->FirstGadget = new.FirstGadget;
    window->CheckMark = new.CheckMark;
    window->DetailPen = new.DetailPen == 0xFF ? screen->DetailPen : new.DetailPen;
    window->BlockPen = new.BlockPen == 0xFF ? screen->BlockPen : new.BlockPen;
    window->IFont = private_screen(screen)->has_system_window_font ? ROM->GfxBase->DefaultFont : draw_info(screen)->dri_Font;
    own->mouse_limit = tag_data(tags, WA_MouseQueue, DEFAULTMOUSEQUEUE);
    own->repeat_limit = tag_data(tags, WA_RptQueue, DEFAULT_REPEAT_QUEUE);
    own->wants_menu_help = tag_data(tags, WA_MenuHelp, false);
    own->wants_depth_news = tag_data(tags, WA_NotifyDepth, false);
    own->amiga_key = (APTR)tag_data(tags, WA_AmigaKey, 0);
    choose_box(window, &new, tags);
    SetWindowPointerA(window, tags);
    lock_intuition();
    lock_drawing(screen);
    bool is_made = ModifyIDCMP(window, new.IDCMPFlags) && create_layers(window, &new, (APTR)tag_data(tags, WA_BackFill, 0));
    if (is_made)
        show_window(window);
    unlock_drawing(screen);
    if (!is_made)
        ModifyIDCMP(window, 0), free_window(window);
    else if (window->Flags & WFLG_ACTIVATE)
        activate_window(window);
    unlock_intuition();
    return is_made ? window : NULL;
}

struct Window *OpenWindow(const struct NewWindow *new) { return OpenWindowTagList(new, NULL); }

static void show_activity(struct Window *window, bool is_active)
{
    if (!(window->Flags & WFLG_WINDOWACTIVE) == is_active) {
        Forbid();
        window->Flags ^= WFLG_WINDOWACTIVE;
        Permit();
        draw_window_frame(window, is_flat(draw_info(window->WScreen)));
        draw_gadgets(window->FirstGadget, window, NULL, -1, BORDER_GADGETS);
    }
    report(window, is_active ? IDCMP_ACTIVEWINDOW : IDCMP_INACTIVEWINDOW, 0, NULL);
    tell_console(window, is_active ? IECLASS_ACTIVEWINDOW : IECLASS_INACTIVEWINDOW, 0, window);
}

/* Parent leads to the window that was active before, which is so again when this one closes. */
void activate_window(struct Window *window)
{
    struct Window *old = ACTIVE_WINDOW;
    if (window == old)
        return;
    if (old) {
        abort_active_gadget(old);
        show_activity(old, false);
        if ((!window || window->WScreen != old->WScreen) && old->WScreen->Title != old->WScreen->DefaultTitle)
            set_screen_title(old->WScreen, old->WScreen->DefaultTitle);
    }
    ACTIVE_WINDOW = window;
    if (window) {
        window->Parent = old ?: window->Parent;
        ROM->IntuitionBase->ActiveScreen = window->WScreen;
        if (window->WScreen->Title != window->ScreenTitle)
            set_screen_title(window->WScreen, window->ScreenTitle);
        show_activity(window, true);
    }
    show_window_pointer();
}

void ActivateWindow(struct Window *window)
{
    lock_intuition();
    if (window_exists(window))
        activate_window(window);
    unlock_intuition();
}

void CloseWindow(struct Window *window)
{
    struct IntuitionState *state = INTUITION;
    lock_intuition();
    if (!window_exists(window))
        return unlock_intuition();
    struct Screen *screen = window->WScreen;
    abort_active_gadget(window);
    ModifyIDCMP(window, 0);
    while (window->FirstRequest)
        EndRequest(window->FirstRequest, window);
    if (state->subject == window)
        state->activity = IDLE, state->subject = NULL;
    Forbid();
    struct Window **link = &screen->FirstWindow;
    while (*link != window)
        link = &(*link)->NextWindow;
    *link = window->NextWindow;
    FOR_EACH_SCREEN(any)
        FOR_EACH_WINDOW(other, any) {
            if (other->Parent == window)
                other->Parent = window->Parent != other ? window->Parent : NULL;
            if (private_window(other)->menu_lender == window)
                private_window(other)->menu_lender = NULL;
        }
    Permit();
    bool was_active = ACTIVE_WINDOW == window;
    struct Window *heir = window->Parent ?: screen->FirstWindow, *its_parent = heir ? heir->Parent : NULL;
    if (was_active)
        ACTIVE_WINDOW = NULL, show_window_pointer();
    free_window(window);
    if (was_active && screen->Title != screen->DefaultTitle)
        set_screen_title(screen, screen->DefaultTitle);
    if (was_active && heir)
        activate_window(heir), heir->Parent = its_parent;
    unlock_intuition();
}

void SetWindowTitles(struct Window *window, const char *title, const char *screen_title)
{
    lock_drawing(window->WScreen);
    if (title != (char *)-1) {
        window->Title = title;
        draw_window_frame(window, true);
        for (struct Gadget *gadget = window->FirstGadget; gadget; gadget = gadget->NextGadget)
            if (gadget->Activation & GACT_TOPBORDER)
                draw_gadgets(gadget, window, NULL, 1, ALL_GADGETS);
    }
    if (screen_title != (char *)-1) {
        window->ScreenTitle = screen_title;
        if (window == ACTIVE_WINDOW)
            set_screen_title(window->WScreen, screen_title);
    }
    unlock_drawing(window->WScreen);
}

void LendMenus(struct Window *from, struct Window *to) { private_window(from)->menu_lender = to; }
void HelpControl(struct Window *window, ULONG flags) { private_window(window)->wants_gadget_help = flags & HC_GADGETHELP; }
