/* Requesters within a window. Each has a layer of its own in front of the window's. */
#include "intuition.h"

void InitRequester(struct Requester *requester) { memset(requester, 0, sizeof *requester); }

/* It is cut to the inside of the window, but keeps a pixel for its layer to have. */
Rect requester_bounds(struct Window *window, struct Requester *requester)
{
    struct GadgetInfo info;
    describe_place(&info, NULL, window, requester);
    WORD left = clamp(info.gi_Domain.Left, 0, window->Width - 1), top = clamp(info.gi_Domain.Top, 0, window->Height - 1);
    return rect_at(window->LeftEdge + left, window->TopEdge + top, max(1, min(requester->Width, window->Width - window->BorderRight - left)),
                   max(1, min(requester->Height, window->Height - window->BorderBottom - top)));
}

void draw_requester(struct Window *window, struct Requester *requester)
{
    struct Canvas canvas;
    struct RastPort *rp = open_canvas(&canvas, window->WScreen, requester->ReqLayer);
    bool is_predrawn = requester->Flags & PREDRAWN && requester->ImageBMap;
    if (is_predrawn) {
        BltBitMapRastPort(requester->ImageBMap, 0, 0, rp, 0, 0, requester->Width, requester->Height, MINTERM_COPY);
    } else {
        if (!(requester->Flags & NOREQBACKFILL))
            fill_box(rp, requester->BackFill, 0, 0, requester->Width, requester->Height);
        if (requester->Flags & USEREQIMAGE)
            DrawImageState(rp, requester->ReqImage, 0, 0, IDS_NORMAL, draw_info(window->WScreen));
        DrawBorder(rp, requester->ReqBorder, 0, 0);
        PrintIText(rp, requester->ReqText, 0, 0);
    }
    close_canvas(&canvas);
    if (!is_predrawn)
        draw_gadgets(requester->ReqGadget, window, requester, -1, ALL_GADGETS);
}

static void place_requester(struct Requester *requester, const struct Window *window)
{
    bool is_gzz = window->Flags & WFLG_GIMMEZEROZERO, is_at_pointer = requester == window->DMRequest;
    WORD left = is_gzz ? 0 : window->BorderLeft, top = is_gzz ? 0 : window->BorderTop;
    WORD x = is_at_pointer ? left + window->GZZMouseX : left + (window->GZZWidth - requester->Width) / 2;
    WORD y = is_at_pointer ? top + window->GZZMouseY : top + (window->GZZHeight - requester->Height) / 2;
    requester->LeftEdge = clamp(x + requester->RelLeft, left, left + window->GZZWidth - requester->Width);
    requester->TopEdge = clamp(y + requester->RelTop, top, top + window->GZZHeight - requester->Height);
}

static bool open_requester(struct Requester *requester, struct Window *window)
{
    struct Screen *screen = window->WScreen;
    struct Layer *below = window->FirstRequest ? window->FirstRequest->ReqLayer : window->WLayer;
    if (requester->Flags & POINTREL)
        place_requester(requester, window);
    requester->ReqLayer = NULL;
    Rect r = requester_bounds(window, requester);
    UWORD flags = (requester->Flags & SIMPLEREQ ? LAYERSIMPLE : LAYERSMART) | (below->Flags & LAYERBACKDROP);
    struct Layer *layer = CreateBehindHookLayer(&screen->LayerInfo, screen->RastPort.BitMap, r.MinX, r.MinY, r.MaxX, r.MaxY, flags & ~LAYERSMART, LAYERS_NOBACKFILL, NULL);
    if (!layer)
        return false;
    layer->Flags = flags;
    layer->Window = window;
    SetFont(layer->rp, window->IFont);
    MoveLayerInFrontOf(layer, below);
    ClearRegion(layer->DamageList);
    layer->Flags &= ~(LAYERREFRESH | LAYERIREFRESH | LAYERIREFRESH2);
    requester->ReqLayer = layer;
    requester->RWindow = window;
    requester->OlderRequest = window->FirstRequest;
    requester->Flags |= REQACTIVE;
    window->FirstRequest = requester;
    window->ReqCount++;
    window->Flags |= WFLG_INREQUEST;
    adopt_gadgets(requester->ReqGadget, window, requester, -1, true);
    draw_requester(window, requester);
    return true;
}

static struct Requester **find_link(const struct Requester *requester, struct Window *window)
{
    struct Requester **link = &window->FirstRequest;
    while (*link && *link != requester)
        link = &(*link)->OlderRequest;
    return link;
}

BOOL Request(struct Requester *requester, struct Window *window)
{
    lock_intuition();
    abort_active_gadget(window);
    lock_drawing(window->WScreen);
    bool is_open = !*find_link(requester, window) && open_requester(requester, window);
    unlock_drawing(window->WScreen);
    if (is_open)
        report(window, IDCMP_REQSET, 0, requester);
    unlock_intuition();
    return is_open;
}

void EndRequest(struct Requester *requester, struct Window *window)
{
    lock_intuition();
    struct Requester **link = find_link(requester, window);
    if (*link) {
        abort_active_gadget(window);
        lock_drawing(window->WScreen);
        *link = requester->OlderRequest;
        SET_FLAG(window->Flags, WFLG_INREQUEST, --window->ReqCount);
        requester->Flags &= ~REQACTIVE;
        DeleteLayer(NULL, requester->ReqLayer);
        requester->ReqLayer = NULL;
        repair_screen(window->WScreen);
        unlock_drawing(window->WScreen);
        report(window, IDCMP_REQCLEAR, 0, requester);
    }
    unlock_intuition();
}

BOOL SetDMRequest(struct Window *window, struct Requester *requester)
{
    if (window->DMRequest && window->DMRequest->Flags & REQACTIVE)
        return false;
    window->DMRequest = requester;
    return true;
}

BOOL ClearDMRequest(struct Window *window) { return SetDMRequest(window, NULL); }
