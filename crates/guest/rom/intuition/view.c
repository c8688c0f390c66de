/* The order and the places of the screens, and the View that shows them. */
#include "intuition.h"

static inline WORD top_in_view(const struct Screen *screen) { return screen->ViewPort.DyOffset * (1 << private_screen(screen)->y_shift); }

static bool shares_monitor(const struct Screen *a, const struct Screen *b)
{
    bool is_fast = private_screen(a)->is_fast;
    return is_fast == private_screen(b)->is_fast && (!is_fast || !((GetVPModeID(&a->ViewPort) ^ GetVPModeID(&b->ViewPort)) & MONITOR_ID_MASK));
}

/* A screen hides all that lies below its top edge. The lists are made beside those that the Copper is running. */
LONG RethinkDisplay(void)
{
    struct IntuitionState *state = INTUITION;
    struct View *view = &state->public.ViewLord;
    ObtainSemaphore(&state->view_lock);
    struct ViewPort **link = &view->ViewPort;
    WORD covered_from = 0x7FFF;
    view->Modes &= ~LACE;
    FOR_EACH_SCREEN(screen) {
        bool is_alone = private_screen(screen)->is_exclusive || private_screen(FIRST_SCREEN)->is_exclusive;
        bool is_shown = screen == FIRST_SCREEN || (!is_alone && covered_from > 0 && top_in_view(screen) < covered_from && shares_monitor(screen, FIRST_SCREEN));
        SET_FLAG(screen->ViewPort.Modes, VP_HIDE, !is_shown);
        if (is_shown)
            covered_from = top_in_view(screen), view->Modes |= SPRITES;
        *link = &screen->ViewPort;
        link = &screen->ViewPort.Next;
    }
    *link = NULL;
    struct cprlist *running[] = {view->LOFCprList, view->SHFCprList};
    view->LOFCprList = state->spare_lists[0], view->SHFCprList = state->spare_lists[1];
    bool has_failed = MrgCop(view) == MCOP_NO_MEM;
    if (has_failed) {
        state->spare_lists[0] = view->LOFCprList, state->spare_lists[1] = view->SHFCprList;
        view->LOFCprList = running[0], view->SHFCprList = running[1];
    } else {
        state->spare_lists[0] = running[0], state->spare_lists[1] = running[1];
    }
    LoadView(has_failed && !FIRST_SCREEN ? NULL : view);
    place_mouse(state->mouse.x, state->mouse.y);
    WaitTOF();
    ReleaseSemaphore(&state->view_lock);
    return has_failed;
}

LONG MakeScreen(struct Screen *screen)
{
    ObtainSemaphore(&INTUITION->view_lock);
    LONG error = MakeVPort(ViewAddress(), &screen->ViewPort);
    ReleaseSemaphore(&INTUITION->view_lock);
    return error;
}

LONG RemakeDisplay(void)
{
    LONG error = 0;
    ObtainSemaphore(&INTUITION->view_lock);
    FOR_EACH_SCREEN(screen)
        error |= MakeScreen(screen);
    error |= RethinkDisplay();
    ReleaseSemaphore(&INTUITION->view_lock);
    return error;
}

struct View *ViewAddress(void) { return &ROM->IntuitionBase->ViewLord; }
struct ViewPort *ViewPortAddress(struct Window *window) { return &window->WScreen->ViewPort; }

static void take_out(struct Screen *screen)
{
    struct Screen **link = &FIRST_SCREEN;
    while (*link && *link != screen)
        link = &(*link)->NextScreen;
    if (*link)
        *link = screen->NextScreen;
}

static void put_in(struct Screen *screen, bool is_behind)
{
    struct Screen **link = &FIRST_SCREEN;
    Forbid();
    take_out(screen);
    while (is_behind && *link)
        link = &(*link)->NextScreen;
    screen->NextScreen = *link;
    *link = screen;
    Permit();
}

void link_screen(struct Screen *screen, bool is_behind)
{
    ObtainSemaphore(&INTUITION->view_lock);
    put_in(screen, is_behind);
    RethinkDisplay();
    ReleaseSemaphore(&INTUITION->view_lock);
}

void unlink_screen(struct Screen *screen)
{
    ObtainSemaphore(&INTUITION->view_lock);
    take_out(screen);
    FOR_EACH_SCREEN(other)
        if (private_screen(other)->parent == screen)
            private_screen(other)->parent = NULL;
    RethinkDisplay();
    ReleaseSemaphore(&INTUITION->view_lock);
}

static inline struct Screen *family_of(struct Screen *screen) { return private_screen(screen)->parent ?: screen; }

/* A family of attached screens moves together, and keeps its own order. */
void ScreenDepth(struct Screen *screen, ULONG flags, APTR reserved)
{
    enum { MOST_IN_FAMILY = 8 };
    struct Screen *family[MOST_IN_FAMILY];
    bool is_behind = flags & SDEPTH_TOBACK;
    WORD count = 0;
    ObtainSemaphore(&INTUITION->view_lock);
    if (screen_exists(screen)) {
        bool was_in_front = family_of(FIRST_SCREEN) == family_of(screen);
        if (flags & SDEPTH_INFAMILY)
            put_in(screen, is_behind), is_behind = !was_in_front;
        FOR_EACH_SCREEN(other)
            if (family_of(other) == family_of(screen) && count < MOST_IN_FAMILY)
                family[count++] = other;
        for (WORD i = 0; i < count; i++)
            put_in(family[is_behind ? i : count - 1 - i], is_behind);
        RethinkDisplay();
    }
    ReleaseSemaphore(&INTUITION->view_lock);
}

void ScreenToFront(struct Screen *screen) { ScreenDepth(screen, SDEPTH_TOFRONT, NULL); }
void ScreenToBack(struct Screen *screen) { ScreenDepth(screen, SDEPTH_TOBACK, NULL); }
BOOL WBenchToFront(void) { return ScreenToFront(INTUITION->workbench), INTUITION->workbench != NULL; }
BOOL WBenchToBack(void) { return ScreenToBack(INTUITION->workbench), INTUITION->workbench != NULL; }

static void shift_screen(struct Screen *screen, WORD dx, WORD dy)
{
    screen->LeftEdge += dx, screen->ViewPort.DxOffset += dx;
    screen->TopEdge += dy, screen->ViewPort.DyOffset += dy;
    MakeScreen(screen);
}

void place_screen(struct Screen *screen, WORD left, WORD top)
{
    const Rect *clip = &private_screen(screen)->extra.DisplayClip;
    ObtainSemaphore(&INTUITION->view_lock);
    WORD flush_right = clip->MaxX + 1 - screen->Width;
    WORD dx = clamp(left, min(clip->MinX, flush_right), max(clip->MinX, flush_right)) - screen->LeftEdge;
    WORD dy = clamp(top, min(clip->MinY, clip->MaxY + 1 - screen->Height), clip->MaxY + 1) - screen->TopEdge;
    FOR_EACH_SCREEN(other)
        if (private_screen(other)->parent == screen)
            shift_screen(other, 0, dy * (1 << private_screen(screen)->y_shift) >> private_screen(other)->y_shift);
    shift_screen(screen, dx, dy);
    if (dx || dy)
        RethinkDisplay();
    ReleaseSemaphore(&INTUITION->view_lock);
}

void MoveScreen(struct Screen *screen, WORD dx, WORD dy) { ScreenPosition(screen, SPOS_RELATIVE | SPOS_FORCEDRAG, dx, dy, 0, 0); }

void ScreenPosition(struct Screen *screen, ULONG flags, WORD x0, WORD y0, WORD x1, WORD y1)
{
    const Rect *clip = &private_screen(screen)->extra.DisplayClip;
    if (private_screen(screen)->is_fixed && !(flags & SPOS_FORCEDRAG))
        return;
    if (flags & SPOS_MAKEVISIBLE)
        place_screen(screen, max(min(screen->LeftEdge, clip->MaxX - x1), clip->MinX - x0), max(min(screen->TopEdge, clip->MaxY - y1), clip->MinY - y0));
    else
        place_screen(screen, flags & SPOS_ABSOLUTE ? x0 : screen->LeftEdge + x0, flags & SPOS_ABSOLUTE ? y0 : screen->TopEdge + y0);
}

struct WholeBuffer { struct ScreenBuffer buffer; bool owns_bitmap; struct BitMap first; };

struct ScreenBuffer *AllocScreenBuffer(struct Screen *screen, struct BitMap *bitmap, ULONG flags)
{
    struct WholeBuffer *whole = allocate(sizeof *whole);
    struct BitMap *model = &screen->BitMap;
    if (!whole)
        return NULL;
    /* The screen's own BitMap follows whichever buffer is shown, so its first planes are noted here. */
    whole->first = *model;
    whole->owns_bitmap = !bitmap && !(flags & SB_SCREEN_BITMAP);
    if (whole->owns_bitmap)
        bitmap = AllocBitMap(screen->Width, screen->Height, model->Depth, BMF_DISPLAYABLE | BMF_CLEAR | (GetBitMapAttr(model, BMA_FLAGS) & BMF_INTERLEAVED), NULL);
    whole->buffer = (struct ScreenBuffer){whole->owns_bitmap ? bitmap : bitmap ?: &whole->first, AllocDBufInfo(&screen->ViewPort)};
    if (!whole->buffer.sb_BitMap || !whole->buffer.sb_DBufInfo)
        return FreeScreenBuffer(screen, &whole->buffer), NULL;
    if (flags & SB_COPY_BITMAP && whole->buffer.sb_BitMap != &whole->first)
        BltBitMap(model, 0, 0, whole->buffer.sb_BitMap, 0, 0, screen->Width, screen->Height, MINTERM_COPY, 0xFF, NULL);
    return &whole->buffer;
}

void FreeScreenBuffer(struct Screen *screen, struct ScreenBuffer *buffer)
{
    struct WholeBuffer *whole = (APTR)buffer;
    if (!buffer)
        return;
    FreeDBufInfo(buffer->sb_DBufInfo);
    if (whole->owns_bitmap && buffer->sb_BitMap) {
        if (screen_exists(screen) && screen->BitMap.Planes[0] == buffer->sb_BitMap->Planes[0]) {
            screen->BitMap = whole->first;
            ScrollVPort(&screen->ViewPort);
        }
        WaitBlit();
        FreeBitMap(buffer->sb_BitMap);
    }
    release(whole);
}

ULONG ChangeScreenBuffer(struct Screen *screen, struct ScreenBuffer *buffer)
{
    if (!AttemptSemaphore(&screen->LayerInfo.Lock))
        return false;
    screen->BitMap = *buffer->sb_BitMap;
    ChangeVPBitMap(&screen->ViewPort, &screen->BitMap, buffer->sb_DBufInfo);
    unlock_drawing(screen);
    return true;
}
