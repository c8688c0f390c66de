/* A window's borders and the gadgets that Intuition puts there. Those are parts of the frame and are in no
 * list, so FirstGadget is the program's own. */
#include "intuition.h"

static const UBYTE image_of_part[] = {[CLOSE_PART] = CLOSEIMAGE, [DEPTH_PART] = DEPTHIMAGE, [ZOOM_PART] = ZOOMIMAGE, [SIZE_PART] = SIZEIMAGE};

static Point part_size(const struct Window *window, enum Part part)
{
    return system_image_size(image_of_part[part], is_hires(window->WScreen), draw_info(window->WScreen), NULL);
}

static WORD title_height(const struct Window *window)
{
    const struct Screen *screen = window->WScreen;
    return screen->WBorTop + draw_info(screen)->dri_Font->tf_YSize + !is_flat(draw_info(screen));
}

/* In a flat frame, ZOOM_PART is the gadget that sends the window to the back. */
static bool has_part(const struct Window *window, enum Part part)
{
    ULONG flags = window->Flags;
    if (part != ZOOM_PART)
        return flags & (part == CLOSE_PART ? WFLG_CLOSEGADGET : part == DEPTH_PART ? WFLG_DEPTHGADGET : WFLG_SIZEGADGET);
    if (is_flat(draw_info(window->WScreen)))
        return flags & WFLG_DEPTHGADGET;
    return flags & WFLG_HASZOOM || (flags & WFLG_SIZEGADGET && flags & WFLG_DEPTHGADGET);
}

/* A part that the window lacks has no width, but is in its place. */
static struct IBox part_box(const struct Window *window, enum Part part)
{
    Point size = has_part(window, part) ? part_size(window, part) : (Point){};
    bool overlaps = !is_flat(draw_info(window->WScreen)) && has_part(window, DEPTH_PART) && size.x;
    switch (part) {
    case CLOSE_PART: return (struct IBox){0, 0, size.x, title_height(window)};
    case DEPTH_PART: return (struct IBox){window->Width - size.x, 0, size.x, title_height(window)};
    case ZOOM_PART: return (struct IBox){part_box(window, DEPTH_PART).Left - size.x + overlaps, 0, size.x, title_height(window)};
    default: return (struct IBox){window->Width - size.x, window->Height - size.y, size.x, size.y};
    }
}

void measure_borders(struct Window *window)
{
    const struct Screen *screen = window->WScreen;
    ULONG flags = window->Flags;
    bool has_edges = !(flags & WFLG_BORDERLESS);
    WORD left = has_edges * screen->WBorLeft, right = has_edges * screen->WBorRight;
    WORD top = has_edges * screen->WBorTop, bottom = has_edges * screen->WBorBottom;
    private_window(window)->has_title_bar = window->Title || flags & (WFLG_DRAGBAR | WFLG_DEPTHGADGET | WFLG_CLOSEGADGET | WFLG_HASZOOM);
    if (private_window(window)->has_title_bar)
        top = screen->WBorTop + draw_info(screen)->dri_Font->tf_YSize + 1;
    if (flags & WFLG_SIZEGADGET) {
        Point size = part_size(window, SIZE_PART);
        if (flags & WFLG_SIZEBBOTTOM)
            bottom = size.y;
        if (flags & WFLG_SIZEBRIGHT || !(flags & WFLG_SIZEBBOTTOM))
            right = is_hires(screen) ? 18 : size.x;
    }
    for (const struct Gadget *gadget = window->FirstGadget; gadget; gadget = gadget->NextGadget) {
        if (gadget->Activation & GACT_LEFTBORDER && !(gadget->Flags & (GFLG_RELRIGHT | GFLG_RELWIDTH)))
            left = max(left, gadget->LeftEdge + gadget->Width);
        if (gadget->Activation & GACT_TOPBORDER && !(gadget->Flags & (GFLG_RELBOTTOM | GFLG_RELHEIGHT)))
            top = max(top, gadget->TopEdge + gadget->Height);
        if (gadget->Activation & GACT_RIGHTBORDER)
            right = max(right, gadget->Flags & GFLG_RELRIGHT ? 1 - gadget->LeftEdge : window->Width - gadget->LeftEdge);
        if (gadget->Activation & GACT_BOTTOMBORDER)
            bottom = max(bottom, gadget->Flags & GFLG_RELBOTTOM ? 1 - gadget->TopEdge : window->Height - gadget->TopEdge);
    }
    window->BorderLeft = min(left, 127), window->BorderTop = min(top, 127);
    window->BorderRight = min(right, 127), window->BorderBottom = min(bottom, 127);
}

static void draw_part(struct RastPort *rp, struct Window *window, enum Part part, bool is_lit)
{
    const struct DrawInfo *info = draw_info(window->WScreen);
    struct IBox box = part_box(window, part);
    if (!box.Width)
        return;
    if (is_flat(info))
        draw_flat_image(rp, image_of_part[part], &box, is_lit ? window->BlockPen : window->DetailPen, is_lit ? window->DetailPen : window->BlockPen);
    else
        draw_system_image(rp, image_of_part[part], &box, (window->Flags & WFLG_WINDOWACTIVE ? IDS_NORMAL : IDS_INACTIVENORMAL) + is_lit, info);
}

/* Gives where the title ends. */
static WORD write_title(struct RastPort *rp, const struct Window *window, UBYTE pen, WORD left, WORD right)
{
    if (!window->Title)
        return left;
    write_text(rp, pen, left, 1, window->Title, fit_text(rp, window->Title, right - left));
    return rp->cp_x;
}

static void draw_flat_frame(struct RastPort *rp, struct Window *window, bool only_title)
{
    WORD width = window->Width, height = title_height(window), side = is_hires(window->WScreen) ? 2 : 1;
    if (!only_title && !(window->Flags & WFLG_BORDERLESS))
        draw_bevel(rp, &(struct IBox){0, 0, width, window->Height}, window->BlockPen, window->BlockPen, side);
    if (!private_window(window)->has_title_bar)
        return;
    WORD left = part_box(window, CLOSE_PART).Width, right = part_box(window, ZOOM_PART).Left;
    fill_box(rp, window->BlockPen, left, 0, right - left, height);
    WORD end = write_title(rp, window, window->DetailPen, left + 2 * side, right - side) + (window->Title ? 2 * side : 0);
    for (WORD i = 0; i < 2 && window->Flags & WFLG_DRAGBAR; i++)
        fill_box(rp, window->DetailPen, end, height / 2 - 3 + 4 * i, right - 2 * side - end, 2);
    if (!(window->Flags & WFLG_WINDOWACTIVE))
        ghost(rp, &(struct IBox){left, 0, right - left, height}, window->BlockPen);
}

static void draw_raised_frame(struct RastPort *rp, struct Window *window, bool only_title)
{
    const UWORD *pens = draw_info(window->WScreen)->dri_Pens;
    bool is_active = window->Flags & WFLG_WINDOWACTIVE;
    UBYTE fill = pens[is_active ? FILLPEN : BACKGROUNDPEN];
    WORD width = window->Width, height = window->Height, top = window->BorderTop, inner_height = window->GZZHeight;
    if (!only_title && !(window->Flags & WFLG_BORDERLESS)) {
        fill_box(rp, fill, 1, 1, width - 2, private_window(window)->has_title_bar ? 0 : top - 1);
        fill_box(rp, fill, 1, top - 1, window->BorderLeft - 2, inner_height + 2);
        fill_box(rp, fill, width - window->BorderRight + 1, top - 1, window->BorderRight - 2, inner_height + 2);
        fill_box(rp, fill, 1, height - window->BorderBottom + 1, width - 2, window->BorderBottom - 2);
        draw_bevel(rp, &(struct IBox){0, 0, width, height}, pens[SHINEPEN], pens[SHADOWPEN], 1);
        draw_bevel(rp, &(struct IBox){window->BorderLeft - 1, top - 1, window->GZZWidth + 2, inner_height + 2}, pens[SHADOWPEN], pens[SHINEPEN], 1);
    }
    if (!private_window(window)->has_title_bar)
        return;
    WORD left = max(part_box(window, CLOSE_PART).Width - 1, 0), right = min(part_box(window, ZOOM_PART).Left + 1, width);
    fill_box(rp, fill, left + 1, 1, right - left - 2, top - 2);
    draw_bevel(rp, &(struct IBox){left, 0, right - left, top}, pens[SHINEPEN], pens[SHADOWPEN], 1);
    write_title(rp, window, pens[is_active ? FILLTEXTPEN : TEXTPEN], left + (left && is_hires(window->WScreen) ? 11 : 4), right - 2);
}

void draw_window_frame(struct Window *window, bool only_title)
{
    struct Canvas canvas;
    if (window->Flags & WFLG_BORDERLESS && !private_window(window)->has_title_bar && !(window->Flags & WFLG_SIZEGADGET))
        return;
    struct RastPort *rp = open_canvas(&canvas, window->WScreen, private_window(window)->outer_layer);

    (is_flat(draw_info(window->WScreen)) ? draw_flat_frame : draw_raised_frame)(rp, window, only_title);
    for (enum Part part = CLOSE_PART; part <= SIZE_PART && !only_title; part++)
        draw_part(rp, window, part, false);
    close_canvas(&canvas);
}

void RefreshWindowFrame(struct Window *window)
{
    draw_window_frame(window, false);
    draw_gadgets(window->FirstGadget, window, NULL, -1, ALL_GADGETS);
}

enum Part window_part_at(struct Window *window, WORD x, WORD y)
{
    for (enum Part part = CLOSE_PART; part <= SIZE_PART; part++) {
        struct IBox box = part_box(window, part);
        if (box_has(&box, x, y))
            return part;
    }
    return window->Flags & WFLG_DRAGBAR && y >= 0 && y < title_height(window) ? DRAG_PART : NO_PART;
}

void light_window_part(struct Window *window, enum Part part, bool is_lit)
{
    struct Canvas canvas;
    draw_part(open_canvas(&canvas, window->WScreen, private_window(window)->outer_layer), window, part, is_lit);
    close_canvas(&canvas);
}
