/* The pointer: where it is, and what it looks like. */
#include "intuition.h"

enum { OWN_HEIGHT = 16, MOST_COPIED_LINES = 32 };

/* A row of a sprite from its three colours: the body, the dark edge and the light edge. */
#define ROW(body, dark, light) (body) | (light), (dark) | (light)
const UWORD arrow_pointer[POINTERSIZE] = {
    0, 0,
    ROW(0x0000, 0x4000, 0x8000), ROW(0x4000, 0x2000, 0x8000), ROW(0x6000, 0x1000, 0x8000), ROW(0x7000, 0x0800, 0x8000),
    ROW(0x7800, 0x0400, 0x8000), ROW(0x7C00, 0x0200, 0x8000), ROW(0x7E00, 0x0100, 0x8000), ROW(0x7800, 0x0700, 0x8000),
    ROW(0x0C00, 0x6200, 0x9000), ROW(0x0600, 0xC100, 0x0800), ROW(0x0600, 0x0100, 0x0800), ROW(0x0000, 0x0700, 0x0000)};
/* A clock. */
static const UWORD busy_pointer[POINTERSIZE] = {
    0, 0,
    ROW(0x0380, 0x0440, 0x0000), ROW(0x0100, 0x0280, 0x0000), ROW(0x0000, 0x07C0, 0x0000), ROW(0x0000, 0x1830, 0x07C0),
    ROW(0x0000, 0x2108, 0x1EF0), ROW(0x0000, 0x4104, 0x3EF8), ROW(0x0000, 0x4104, 0x3EF8), ROW(0x0000, 0x8102, 0x7EFC),
    ROW(0x0100, 0x80F2, 0x7E0C), ROW(0x0000, 0x8002, 0x7FFC), ROW(0x0000, 0x4004, 0x3FF8), ROW(0x0000, 0x4004, 0x3FF8),
    ROW(0x0000, 0x2008, 0x1FF0), ROW(0x0000, 0x1830, 0x07C0), ROW(0x0000, 0x07C0, 0x0000)};

static void move_sprite(void)
{
    struct IntuitionState *state = INTUITION;
    struct Screen *screen = FIRST_SCREEN;
    if (!screen)
        return;
    struct PrivateScreen *own = private_screen(screen);
    struct ViewPort *vp = &screen->ViewPort;
    MoveSprite(vp, &state->sprite, ((state->mouse.x + 4 * state->hot_spot.x + 4) >> own->x_shift) - vp->DxOffset,
               ((state->mouse.y + 2 * state->hot_spot.y) >> own->y_shift) - vp->DyOffset);
}

/* A picture that the chips cannot reach is shown from a copy. */
void show_window_pointer(void)
{
    struct IntuitionState *state = INTUITION;
    const struct Preferences *usual = preferences();
    Forbid();
    const struct Window *window = ACTIVE_WINDOW;
    struct PointerObject shown = {(APTR)usual->PointerMatrix, OWN_HEIGHT, usual->XOffset, usual->YOffset};
    if (window && private_window(window)->is_busy)
        shown = (struct PointerObject){(APTR)busy_pointer, OWN_HEIGHT, -7, -8};
    else if (window && window->Pointer)
        shown = (struct PointerObject){window->Pointer, (UBYTE)window->PtrHeight, window->XOffset, window->YOffset};
    if (shown.sprite == usual->PointerMatrix || !(TypeOfMem(shown.sprite) & MEMF_CHIP)) {
        UWORD *copy = state->sprite_copy = state->sprite_copy ?: AllocMem(4 * (MOST_COPIED_LINES + 2), MEMF_CHIP);
        shown.height = min(shown.height, MOST_COPIED_LINES);
        if (copy)
            memset(memcpy(copy, shown.sprite, 4 * (shown.height + 1)) + 4 * (shown.height + 1), 0, 4);
        shown.sprite = copy;
    }
    state->sprite.posctldata = shown.sprite;
    state->sprite.height = shown.height;
    state->hot_spot = (Point){shown.x_offset, shown.y_offset};
    move_sprite();
    Permit();
}

void SetPointer(struct Window *window, UWORD *sprite, WORD height, WORD width, WORD x_offset, WORD y_offset)
{
    if (!window)
        return;
    Forbid();
    window->Pointer = sprite;
    window->PtrHeight = height, window->PtrWidth = width;
    window->XOffset = x_offset, window->YOffset = y_offset;
    private_window(window)->is_busy = false;
    if (window == ACTIVE_WINDOW)
        show_window_pointer();
    Permit();
}

void ClearPointer(struct Window *window) { SetPointer(window, NULL, 0, 0, 0, 0); }

void SetWindowPointerA(struct Window *window, const struct TagItem *tags)
{
    const struct PointerObject *object = (APTR)tag_data(tags, WA_Pointer, 0) ?: &(struct PointerObject){};
    SetPointer(window, object->sprite, object->height, 16, object->x_offset, object->y_offset);
    if (window && (private_window(window)->is_busy = tag_data(tags, WA_BusyPointer, false)) && window == ACTIVE_WINDOW)
        show_window_pointer();
}

/* The pointer is always 16 pixels of low resolution, so a finer picture is sampled. */
ULONG serve_pointer_class(Class *class, APTR object, Msg message)
{
    if (message->MethodID == OM_DISPOSE)
        FreeVec(((struct PointerObject *)object)->sprite);
    ULONG result = do_super_method(class, object, message);
    if (message->MethodID != OM_NEW || !result)
        return result;
    struct PointerObject *pointer = (APTR)result;
    const struct TagItem *tags = ((struct opSet *)message)->ops_AttrList;
    struct BitMap *bitmap = (APTR)tag_data(tags, POINTERA_BitMap, 0);
    WORD step = tag_data(tags, POINTERA_WordWidth, 1) > 1 ? 2 : 1;
    if (!bitmap || !(pointer->sprite = AllocVec(4 * (bitmap->Rows + 2), MEMF_CHIP | MEMF_CLEAR)))
        return DisposeObject(pointer), 0;
    pointer->height = bitmap->Rows;
    pointer->x_offset = (WORD)tag_data(tags, POINTERA_XOffset, 0) / step, pointer->y_offset = tag_data(tags, POINTERA_YOffset, 0);
    for (WORD row = 0; row < 2 * bitmap->Rows; row++) {
        const UWORD *bits = (row & 1) < bitmap->Depth ? bitmap->Planes[row & 1] + mul16(row / 2, bitmap->BytesPerRow) : NULL;
        for (WORD x = 0; bits && x < 16; x++)
            pointer->sprite[2 + row] |= (bits[x * step >> 4] << (x * step & 15) & 0x8000) >> x;
    }
    return result;
}

void follow_mouse(struct Window *window)
{
    window->MouseX = window->WScreen->MouseX - window->LeftEdge;
    window->MouseY = window->WScreen->MouseY - window->TopEdge;
    window->GZZMouseX = window->MouseX - window->BorderLeft;
    window->GZZMouseY = window->MouseY - window->BorderTop;
}

void place_mouse(LONG x, LONG y)
{
    struct IntuitionState *state = INTUITION;
    Rect limits = {};
    Forbid();
    FOR_EACH_SCREEN(screen) {
        const struct PrivateScreen *own = private_screen(screen);
        Rect seen = rect_at(screen->LeftEdge, screen->TopEdge, screen->Width, screen->Height);
        if (!(screen->ViewPort.Modes & VP_HIDE) && clip_rect(&seen, &own->extra.DisplayClip))
            enclose_rect(&limits, &(Rect){seen.MinX * (1 << own->x_shift), seen.MinY * (1 << own->y_shift),
                                          ((seen.MaxX + 1) << own->x_shift) - 1, ((seen.MaxY + 1) << own->y_shift) - 1});
    }
    state->mouse = (Point){clamp(x, limits.MinX, limits.MaxX), clamp(y, limits.MinY, limits.MaxY)};
    state->public.MouseX = state->mouse.x >> 1, state->public.MouseY = state->mouse.y;
    FOR_EACH_SCREEN(screen) {
        screen->MouseX = (state->mouse.x >> private_screen(screen)->x_shift) - screen->LeftEdge;
        screen->MouseY = (state->mouse.y >> private_screen(screen)->y_shift) - screen->TopEdge;
        FOR_EACH_WINDOW(window, screen)
            follow_mouse(window);
    }
    move_sprite();
    Permit();
}

struct Screen *screen_under_pointer(void)
{
    FOR_EACH_SCREEN(screen)
        if (screen->MouseY >= 0 && !(screen->ViewPort.Modes & VP_HIDE))
            return screen;
    return NULL;
}
