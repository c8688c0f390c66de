/* The menus while the button is held. They are drawn straight on the screen, whose layers are all locked. */
#include "intuition.h"

enum Level { BAR, ITEMS, SUB_ITEMS, LEVELS };

/* `chosen` is the Menu or MenuItem that is highlighted, and `origin` is where the items count from. */
struct Panel { bool is_open; struct IBox box; Point origin; struct BitMap *saved; struct MenuItem *first; APTR chosen; UWORD number; };
struct MenuSession {
    struct Window *window;
    struct Panel panels[LEVELS];
    /* Keeps the drawing within a panel. */
    struct Layer layer;
    struct ClipRect clip;
    struct RastPort rp;
    struct DrawInfo info;
    UWORD pens[NUMDRIPENS], first_pick;
    struct MenuItem *last_pick;
    bool is_selecting;
};

static struct RastPort *draw_on(struct MenuSession *session, const struct Panel *panel)
{
    session->clip.bounds = rect_at(panel->box.Left, panel->box.Top, panel->box.Width, panel->box.Height);
    return &session->rp;
}

static bool is_enabled(const struct MenuSession *session, enum Level level, const struct MenuItem *item)
{
    const struct Menu *menu = session->panels[BAR].chosen;
    const struct MenuItem *parent = level == SUB_ITEMS ? session->panels[ITEMS].chosen : item;
    return menu->Flags & MENUENABLED && parent->Flags & item->Flags & ITEMENABLED;
}

static struct IBox item_box(const struct Panel *panel, const struct MenuItem *item)
{
    return (struct IBox){panel->origin.x + item->LeftEdge, panel->origin.y + item->TopEdge, item->Width, item->Height};
}

static struct IBox title_box(const struct Screen *screen, const struct Menu *menu)
{
    return (struct IBox){menu->LeftEdge + screen->BarHBorder - screen->MenuHBorder, 0, menu->Width, screen->BarHeight};
}

static void draw_symbol(struct MenuSession *session, struct Image *own, UWORD which, struct IBox box, bool is_at_right)
{
    Point size = own ? (Point){own->Width, own->Height} : system_image_size(which, is_hires(session->window->WScreen), &session->info, session->rp.Font);
    box = (struct IBox){box.Left + (is_at_right ? box.Width - size.x : 0), box.Top + max(0, (box.Height - size.y + 1) / 2), size.x, size.y};
    if (own)
        DrawImageState(&session->rp, own, box.Left, box.Top, IDS_NORMAL, &session->info);
    else
        draw_system_image(&session->rp, which, &box, IDS_NORMAL, &session->info);
}

static void draw_item(struct MenuSession *session, enum Level level, struct MenuItem *item, APTR fill)
{
    struct RastPort *rp = &session->rp;
    struct IBox box = item_box(&session->panels[level], item);
    if (item->Flags & ITEMTEXT)
        PrintIText(rp, fill, box.Left, box.Top);
    else
        DrawImageState(rp, fill, box.Left, box.Top, IDS_NORMAL, &session->info);
    if ((item->Flags & (CHECKIT | CHECKED)) == (CHECKIT | CHECKED))
        draw_symbol(session, session->window->CheckMark, MENUCHECK, box, false);
    if (item->Flags & COMMSEQ) {
        WORD letter = rp->TxWidth + 2;
        draw_symbol(session, private_window(session->window)->amiga_key, AMIGAKEY, (struct IBox){box.Left, box.Top, box.Width - letter - 2, box.Height}, true);
        write_text(rp, session->pens[BARDETAILPEN], box.Left + box.Width - letter, box.Top + max(0, (box.Height - (WORD)rp->TxHeight + 1) / 2), &item->Command, 1);
    }
    if (!is_enabled(session, level, item))
        ghost(rp, &box, session->pens[BARBLOCKPEN]);
}

/* The new look swaps the menus' two pens, and the old one complements all planes. */
static void invert(struct MenuSession *session, struct IBox box)
{
    session->rp.Mask = session->window->Flags & WFLG_NEWLOOKMENUS ? session->pens[BARDETAILPEN] ^ session->pens[BARBLOCKPEN] : 0xFF;
    invert_box(&session->rp, box.Left, box.Top, box.Width, box.Height);
    session->rp.Mask = 0xFF;
}

static void highlight(struct MenuSession *session, enum Level level, bool is_on)
{
    struct Panel *panel = &session->panels[level];
    struct MenuItem *item = panel->chosen;
    draw_on(session, panel);
    if (item && level == BAR)
        return ((struct Menu *)item)->Flags & MENUENABLED ? invert(session, title_box(session->window->WScreen, panel->chosen)) : (void)0;
    if (!item || !is_enabled(session, level, item))
        return;
    struct IBox box = item_box(panel, item);
    SET_FLAG(item->Flags, HIGHITEM, is_on);
    switch (item->Flags & HIGHFLAGS) {
    case HIGHBOX: invert(session, (struct IBox){box.Left - 2, box.Top - 1, box.Width + 4, box.Height + 2}); /* fall through */
    case HIGHCOMP: return invert(session, box);
    case HIGHIMAGE:
        if (item->SelectFill) {
            fill_box(&session->rp, session->pens[BARBLOCKPEN], box.Left, box.Top, box.Width, box.Height);
            draw_item(session, level, item, is_on ? item->SelectFill : item->ItemFill);
        }
    }
}

static void draw_panel(struct MenuSession *session, enum Level level)
{
    struct Panel *panel = &session->panels[level];
    const struct Screen *screen = session->window->WScreen;
    struct RastPort *rp = draw_on(session, panel);
    const struct IBox *box = &panel->box;
    UBYTE ink = session->pens[BARDETAILPEN];
    fill_box(rp, session->pens[BARBLOCKPEN], box->Left, box->Top, box->Width, box->Height);
    if (level != BAR) {
        draw_bevel(rp, box, ink, ink, is_hires(screen) ? 2 : 1);
        for (struct MenuItem *item = panel->first; item; item = item->NextItem)
            draw_item(session, level, item, item->ItemFill);
        return;
    }
    fill_box(rp, session->pens[BARTRIMPEN], 0, screen->BarHeight, box->Width, 1);
    for (struct Menu *menu = session->window->MenuStrip; menu; menu = menu->NextMenu) {
        struct IBox title = title_box(screen, menu);
        write_text(rp, ink, title.Left + screen->MenuHBorder, screen->BarVBorder, menu->MenuName, menu->MenuName ? strlen(menu->MenuName) : 0);
        if (!(menu->Flags & MENUENABLED))
            ghost(rp, &title, session->pens[BARBLOCKPEN]);
    }
}

static void exchange_pixels(struct MenuSession *session, const struct Panel *panel, bool saves)
{
    struct BitMap *screen = session->rp.BitMap;
    const struct IBox *box = &panel->box;
    if (saves)
        BltBitMap(screen, box->Left, box->Top, panel->saved, box->Left & 15, 0, box->Width, box->Height, MINTERM_COPY, 0xFF, NULL);
    else
        BltBitMap(panel->saved, box->Left & 15, 0, screen, box->Left, box->Top, box->Width, box->Height, MINTERM_COPY, 0xFF, NULL);
}

/* A panel holds all its items and their texts, and is pushed back on to the screen. */
static void lay_out_panel(struct MenuSession *session, struct Panel *panel, WORD least_width)
{
    const struct Screen *screen = session->window->WScreen;
    Rect all = least_width ? rect_at(0, 0, least_width, 1) : rect_at(panel->first->LeftEdge, panel->first->TopEdge, 1, 1);
    for (const struct MenuItem *item = panel->first; item; item = item->NextItem) {
        const struct IntuiText *text = item->Flags & ITEMTEXT ? item->ItemFill : NULL;
        Rect own = rect_at(item->LeftEdge, item->TopEdge, max(item->Width, text ? text->LeftEdge + IntuiTextLength(text) : 0), item->Height);
        enclose_rect(&all, &own);
    }
    struct IBox *box = &panel->box;
    WORD left = panel->origin.x + all.MinX - screen->MenuHBorder, top = panel->origin.y + all.MinY - screen->MenuVBorder;
    box->Width = min(rect_width(&all) + 2 * screen->MenuHBorder, screen->Width), box->Height = min(rect_height(&all) + 2 * screen->MenuVBorder, screen->Height);
    box->Left = clamp(left, 0, screen->Width - box->Width), box->Top = clamp(top, 0, screen->Height - box->Height);
    panel->origin.x += box->Left - left, panel->origin.y += box->Top - top;
}

static void open_panel(struct MenuSession *session, enum Level level)
{
    struct Panel *panel = &session->panels[level];
    if (!(panel->saved = AllocBitMap(panel->box.Width + (panel->box.Left & 15), panel->box.Height, session->rp.BitMap->Depth, 0, NULL)))
        return;
    panel->is_open = true;
    exchange_pixels(session, panel, true);
    draw_panel(session, level);
}

static void close_panels(struct MenuSession *session, enum Level first)
{
    for (struct Panel *panel = &session->panels[LEVELS]; panel-- > &session->panels[first];) {
        if (panel->is_open) {
            exchange_pixels(session, panel, false);
            WaitBlit();
            FreeBitMap(panel->saved);
        }
        if (panel->chosen && panel != session->panels)
            ((struct MenuItem *)panel->chosen)->Flags &= ~HIGHITEM;
        *panel = (struct Panel){};
    }
}

/* Gives whether that is a change. */
static bool choose(struct MenuSession *session, enum Level level, APTR chosen, UWORD number)
{
    const struct Screen *screen = session->window->WScreen;
    struct Panel *panel = &session->panels[level], *next = panel + 1;
    if (panel->chosen == chosen)
        return false;
    close_panels(session, level + 1);
    highlight(session, level, false);
    panel->chosen = chosen, panel->number = number;
    highlight(session, level, true);
    struct Menu *menu = chosen;
    struct MenuItem *item = chosen;
    if (!chosen || level == SUB_ITEMS || !(next->first = level == BAR ? menu->FirstItem : item->SubItem))
        return true;
    next->origin = level == BAR ? (Point){menu->LeftEdge + screen->BarHBorder, screen->BarHeight + screen->MenuVBorder}
                                : (Point){panel->origin.x + item->LeftEdge, panel->origin.y + item->TopEdge};
    lay_out_panel(session, next, level == BAR ? max(menu->Width - 2 * screen->MenuHBorder, 1) : 0);
    open_panel(session, level + 1);
    return true;
}

static bool follow_pointer(struct MenuSession *session)
{
    const struct Screen *screen = session->window->WScreen;
    WORD x = screen->MouseX, y = screen->MouseY, number = 0;
    for (enum Level level = SUB_ITEMS; level > BAR; level--) {
        struct Panel *panel = &session->panels[level];
        if (!panel->is_open)
            continue;
        if (!box_has(&panel->box, x, y)) {
            if (level == SUB_ITEMS || !session->panels[SUB_ITEMS].is_open)
                choose(session, level, NULL, 0);
            continue;
        }
        struct MenuItem *item = panel->first;
        for (struct IBox box; item && (box = item_box(panel, item), !box_has(&box, x, y)); number++)
            item = item->NextItem;
        return choose(session, level, item, number);
    }
    if (y > screen->BarHeight || !session->panels[BAR].is_open)
        return false;
    struct Menu *menu = session->window->MenuStrip;
    for (struct IBox box; menu && (box = title_box(screen, menu), !box_has(&box, max(x, 1), 0)); number++)
        menu = menu->NextMenu;
    return choose(session, BAR, menu, number);
}

static UWORD chosen_number(const struct MenuSession *session)
{
    const struct Panel *panels = session->panels;
    return FULLMENUNUM(panels[BAR].chosen ? panels[BAR].number : NOMENU, panels[ITEMS].chosen ? panels[ITEMS].number : NOITEM,
                       panels[SUB_ITEMS].chosen ? panels[SUB_ITEMS].number : NOSUB);
}

static void pick(struct MenuSession *session, bool redraws)
{
    enum Level level = session->panels[SUB_ITEMS].chosen ? SUB_ITEMS : ITEMS;
    struct MenuItem *item = session->panels[level].chosen;
    struct Menu *strip = session->window->MenuStrip;
    if (!item || (level == ITEMS && item->SubItem) || !is_enabled(session, level, item) || (item == session->last_pick && !redraws))
        return;
    check_item(session->panels[level].first, item);
    if (redraws && item->Flags & CHECKIT)
        draw_panel(session, level), highlight(session, level, true);
    for (UWORD number = session->first_pick; number != MENUNULL; number = ItemAddress(strip, number)->NextSelect)
        if (ItemAddress(strip, number) == item)
            return;
    *(session->last_pick ? &session->last_pick->NextSelect : &session->first_pick) = chosen_number(session);
    item->NextSelect = MENUNULL;
    session->last_pick = item;
}

void begin_menus(struct Window *window)
{
    struct IntuitionState *state = INTUITION;
    window = private_window(window)->menu_lender ?: window;
    if (!ask_to_verify(window, IDCMP_MENUVERIFY, MENUHOT)) {
        if (window_exists(window))
            report(window, IDCMP_MOUSEBUTTONS, MENUUP, NULL);
        return;
    }
    struct Screen *screen = window->WScreen;
    struct MenuSession *session = state->menus = allocate(sizeof *session);
    if (!session)
        return (void)report(window, IDCMP_MENUPICK, MENUNULL, NULL);
    session->window = window;
    session->first_pick = MENUNULL;
    session->info = *draw_info(screen);
    session->info.dri_Pens = memcpy(session->pens, session->info.dri_Pens, sizeof session->pens);
    if (!(window->Flags & WFLG_NEWLOOKMENUS))
        session->pens[BARDETAILPEN] = session->pens[BARTRIMPEN] = window->DetailPen, session->pens[BARBLOCKPEN] = window->BlockPen;
    InitSemaphore(&session->layer.Lock);
    session->layer.ClipRect = &session->clip;
    session->layer.LayerInfo = &screen->LayerInfo;
    InitRastPort(&session->rp);
    session->rp.Layer = &session->layer;
    session->rp.BitMap = screen->RastPort.BitMap;
    SetFont(&session->rp, session->info.dri_Font);
    state->activity = IN_MENUS;
    window->Flags |= WFLG_MENUSTATE;
    lock_intuition();
    LockLayers(&screen->LayerInfo);
    session->panels[BAR].box = (struct IBox){0, 0, screen->Width, min(screen->BarHeight + 1, screen->Height)};
    if (window->MenuStrip)
        open_panel(session, BAR);
    follow_pointer(session);
}

/* The select button picks several items in one visit. */
void continue_menus(const struct InputEvent *event)
{
    struct IntuitionState *state = INTUITION;
    struct MenuSession *session = state->menus;
    struct Window *window = session->window;
    UWORD code = event->ie_Class == IECLASS_RAWMOUSE ? event->ie_Code : IECODE_NOBUTTON;
    bool asks_for_help = event->ie_Class == IECLASS_RAWKEY && event->ie_Code == RAWKEY_HELP && private_window(window)->wants_menu_help;
    bool is_lost = is_release_lost(event, IEQUALIFIER_RBUTTON);
    bool has_changed = follow_pointer(session);
    if (code == SELECTDOWN || code == SELECTUP)
        session->is_selecting = code == SELECTDOWN;
    if (code == SELECTDOWN || code == MENUUP || (session->is_selecting && has_changed))
        pick(session, code != MENUUP);
    if (code != MENUUP && !asks_for_help && !is_lost)
        return;
    UWORD number = asks_for_help ? chosen_number(session) : session->first_pick;
    close_panels(session, BAR);
    release(session);
    state->activity = IDLE;
    window->Flags &= ~WFLG_MENUSTATE;
    UnlockLayers(&window->WScreen->LayerInfo);
    unlock_intuition();
    if (!report(window, asks_for_help ? IDCMP_MENUHELP : IDCMP_MENUPICK, number, NULL))
        tell_console(window, IECLASS_MENULIST, number, window);
}
