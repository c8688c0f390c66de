/* Moving, sizing and ordering windows, and mending what that lays bare. Each call has done its work when
 * it returns. */
#include "intuition.h"

enum { MOST_LAYERS = 10 };

/* From the back to the front. */
static WORD list_layers(struct Window *window, struct Layer **layers)
{
    WORD count = 0;
    for (struct Layer *layer = private_window(window)->outer_layer; layer && count < MOST_LAYERS; layer = layer->front)
        if (layer->Window == window)
            layers[count++] = layer;
    return count;
}

static struct Requester *requester_of(const struct Window *window, const struct Layer *layer)
{
    struct Requester *requester = window->FirstRequest;
    while (requester && requester->ReqLayer != layer)
        requester = requester->OlderRequest;
    return requester;
}

static void repair_layer(struct Screen *screen, struct Layer *layer)
{
    struct Window *window = layer->Window;
    struct Requester *requester = window ? requester_of(window, layer) : NULL;
    bool is_programs = window && layer == window->WLayer;
    layer->Flags &= ~(LAYERIREFRESH | LAYERIREFRESH2);
    if (!window && layer != screen->BarLayer)
        return;
    BeginUpdate(layer);
    if (!window) {
        draw_screen_bar(screen);
    } else if (requester) {
        draw_requester(window, requester);
    } else {
        if (layer == private_window(window)->outer_layer)
            draw_window_frame(window, false);
        draw_gadgets(window->FirstGadget, window, NULL, -1, is_programs ? ALL_GADGETS : BORDER_GADGETS);
    }
    bool is_left = is_programs && !(window->Flags & WFLG_NOCAREREFRESH) && window->IDCMPFlags & IDCMP_REFRESHWINDOW;
    EndUpdate(layer, !is_left);
    if (is_left)
        report(window, IDCMP_REFRESHWINDOW, 0, NULL);
    else
        layer->Flags &= ~LAYERREFRESH;
    if (is_programs)
        tell_console(window, IECLASS_REFRESHWINDOW, 0, window);
}

void repair_screen(struct Screen *screen)
{
    lock_drawing(screen);
    for (struct Layer *layer = screen->LayerInfo.top_layer; layer; layer = layer->back)
        if (layer->Flags & LAYERIREFRESH && !(layer->Flags & LAYERUPDATING))
            repair_layer(screen, layer);
    unlock_drawing(screen);
}

void BeginRefresh(struct Window *window)
{
    lock_drawing(window->WScreen);
    if (!private_window(window)->refresh_depth++)
        BeginUpdate(window->WLayer);
    Forbid();
    window->Flags &= ~WFLG_WINDOWREFRESH;
    Permit();
}

void EndRefresh(struct Window *window, WORD is_complete)
{
    if (!private_window(window)->refresh_depth)
        return;
    if (!--private_window(window)->refresh_depth) {
        if (is_complete)
            window->WLayer->Flags &= ~LAYERREFRESH;
        EndUpdate(window->WLayer, is_complete);
    }
    unlock_drawing(window->WScreen);
}

void ScrollWindowRaster(struct Window *window, WORD dx, WORD dy, WORD x0, WORD y0, WORD x1, WORD y1)
{
    lock_drawing(window->WScreen);
    ScrollRasterBF(window->RPort, dx, dy, x0, y0, x1, y1);
    if (window->WLayer->Flags & LAYERREFRESH)
        repair_layer(window->WScreen, window->WLayer);
    unlock_drawing(window->WScreen);
}

void limit_window_box(const struct Window *window, struct IBox *box)
{
    const struct Screen *screen = window->WScreen;
    bool is_gzz = window->Flags & WFLG_GIMMEZEROZERO;
    box->Width = clamp(box->Width, is_gzz ? window->BorderLeft + window->BorderRight + 1 : 1, screen->Width);
    box->Height = clamp(box->Height, is_gzz ? window->BorderTop + window->BorderBottom + 1 : 1, screen->Height);
    box->Left = clamp(box->Left, 0, screen->Width - box->Width);
    box->Top = clamp(box->Top, 0, screen->Height - box->Height);
}

/* The old right and bottom borders become part of the inside, or go away. */
static void erase_borders(struct Window *window, const struct IBox *new)
{
    struct Canvas canvas;
    struct Layer *layer = private_window(window)->outer_layer;
    struct RastPort *rp = open_canvas(&canvas, window->WScreen, layer);
    Rect strips[] = {{window->Width - window->BorderRight, 0, window->Width - 1, window->Height - 1},
                     {0, window->Height - window->BorderBottom, window->Width - 1, window->Height - 1}};
    for (WORD i = 0; i < 2; i++) {
        const Rect *r = &strips[i];
        if (is_rect_empty(r) || (i ? new->Height <= window->Height : new->Width <= window->Width))
            continue;
        EraseRect(rp, r->MinX, r->MinY, r->MaxX, r->MaxY);
        OrRectRegion(layer->DamageList, r);
        layer->Flags |= LAYERREFRESH | LAYERIREFRESH;
    }
    close_canvas(&canvas);
}

static void move_layers(struct Window *window, const struct IBox *old)
{
    struct Layer *layers[MOST_LAYERS];
    for (WORD i = list_layers(window, layers); i--;) {
        struct Layer *layer = layers[i];
        struct Requester *requester = requester_of(window, layer);
        Rect to = layer->bounds;
        move_rect(&to, window->LeftEdge - old->Left, window->TopEdge - old->Top);
        to.MaxX += window->Width - old->Width, to.MaxY += window->Height - old->Height;
        if (requester)
            to = requester_bounds(window, requester);
        MoveSizeLayer(layer, to.MinX - layer->bounds.MinX, to.MinY - layer->bounds.MinY, rect_width(&to) - layer->Width, rect_height(&to) - layer->Height);
    }
}

static void change_box(struct Window *window, struct IBox new)
{
    struct IBox old = *window_box(window);
    limit_window_box(window, &new);
    bool is_resized = new.Width != old.Width || new.Height != old.Height;
    lock_drawing(window->WScreen);
    if (is_resized)
        erase_relative_gadgets(window), erase_borders(window, &new);
    *window_box(window) = new;
    window->GZZWidth = new.Width - window->BorderLeft - window->BorderRight;
    window->GZZHeight = new.Height - window->BorderTop - window->BorderBottom;
    follow_mouse(window);
    move_layers(window, &old);
    if (is_resized) {
        adopt_gadgets(window->FirstGadget, window, NULL, -1, false);
        draw_window_frame(window, false);
        draw_gadgets(window->FirstGadget, window, NULL, -1, RELATIVE_GADGETS);
        report(window, IDCMP_NEWSIZE, 0, NULL);
        tell_console(window, IECLASS_SIZEWINDOW, 0, window);
    }
    repair_screen(window->WScreen);
    unlock_drawing(window->WScreen);
    report(window, IDCMP_CHANGEWINDOW, CWCODE_MOVESIZE, NULL);
}

void ChangeWindowBox(struct Window *window, WORD left, WORD top, WORD width, WORD height)
{
    lock_intuition();
    if (window_exists(window))
        change_box(window, (struct IBox){left, top, width, height});
    unlock_intuition();
}

void MoveWindow(struct Window *window, WORD dx, WORD dy) { ChangeWindowBox(window, window->LeftEdge + dx, window->TopEdge + dy, window->Width, window->Height); }

void SizeWindow(struct Window *window, WORD dx, WORD dy)
{
    ChangeWindowBox(window, window->LeftEdge, window->TopEdge, window->Width + dx, window->Height + dy);
    if (!dx && !dy)
        report(window, IDCMP_NEWSIZE, 0, NULL);
}

void ZipWindow(struct Window *window)
{
    struct IBox *other = &private_window(window)->zoom, to = *other;
    bool stays = to.Left == -1 && to.Top == -1;
    *other = stays ? (struct IBox){-1, -1, window->Width, window->Height} : *window_box(window);
    window->Flags ^= WFLG_ZOOMED;
    ChangeWindowBox(window, stays ? window->LeftEdge : to.Left, stays ? window->TopEdge : to.Top, to.Width, to.Height);
}

BOOL WindowLimits(struct Window *window, WORD min_width, WORD min_height, UWORD max_width, UWORD max_height)
{
    bool fits[] = {min_width <= window->Width, min_height <= window->Height, !max_width || max_width >= window->Width,
                   !max_height || max_height >= window->Height};
    UWORD limits[] = {min_width, min_height, max_width, max_height};
    for (WORD i = 0; i < 4; i++)
        if (fits[i] && limits[i])
            (&window->MinWidth)[i] = limits[i];
    return fits[0] && fits[1] && fits[2] && fits[3];
}

static void reorder(struct Window *window, struct Window *behind, bool is_to_back)
{
    struct Layer *layers[MOST_LAYERS], *others[MOST_LAYERS];
    lock_intuition();
    if (window_exists(window) && window != behind) {
        lock_drawing(window->WScreen);
        WORD count = list_layers(window, layers);
        struct Layer *below = behind ? others[list_layers(behind, others) - 1] : NULL;
        for (WORD i = 0; i < count; i++) {
            if (is_to_back)
                BehindLayer(NULL, layers[count - 1 - i]);
            else if (below)
                MoveLayerInFrontOf(layers[i], below), below = layers[i];
            else
                UpfrontLayer(NULL, layers[i]);
        }
        place_screen_bar(window->WScreen);
        repair_screen(window->WScreen);
        unlock_drawing(window->WScreen);
        if (private_window(window)->wants_depth_news)
            report(window, IDCMP_CHANGEWINDOW, CWCODE_DEPTH, NULL);
    }
    unlock_intuition();
}

void WindowToFront(struct Window *window) { reorder(window, NULL, false); }
void WindowToBack(struct Window *window) { reorder(window, NULL, true); }
void MoveWindowInFrontOf(struct Window *window, struct Window *behind) { reorder(window, behind, false); }

void toggle_window_depth(struct Window *window)
{
    const struct Layer *own = private_window(window)->outer_layer;
    bool is_covered = false;
    for (const struct Layer *layer = own->front; layer; layer = layer->front)
        is_covered |= layer->Window && layer->Window != window && rects_overlap(&layer->bounds, &own->bounds);
    reorder(window, NULL, !is_covered);
}
