/* A screen's title bar, and its flash. */
#include "intuition.h"

enum { BEEP_TICKS = 2 };

/* A flat bar has two gadgets: one to the front, and one to the back in the place of a zoom gadget. */
static struct IBox part_box(struct Screen *screen, enum Part part)
{
    const struct DrawInfo *info = draw_info(screen);
    WORD width = system_image_size(SDEPTHIMAGE, is_hires(screen), info, NULL).x;
    if (part == ZOOM_PART && !is_flat(info))
        return (struct IBox){screen->Width - width};
    return (struct IBox){screen->Width - (part == ZOOM_PART ? 2 * width : width), 0, width, screen->BarHeight + !is_flat(info)};
}

static void draw_part(struct RastPort *rp, struct Screen *screen, enum Part part, bool is_lit)
{
    struct IBox box = part_box(screen, part);
    if (!is_flat(draw_info(screen)))
        draw_system_image(rp, SDEPTHIMAGE, &box, is_lit ? IDS_SELECTED : IDS_NORMAL, draw_info(screen));
    else
        draw_flat_image(rp, part == ZOOM_PART ? ZOOMIMAGE : DEPTHIMAGE, &box, is_lit ? screen->BlockPen : screen->DetailPen,
                        is_lit ? screen->DetailPen : screen->BlockPen);
}

void draw_screen_bar(struct Screen *screen)
{
    if (screen->Flags & SCREENQUIET || !screen->BarLayer)
        return;
    struct Canvas canvas;
    struct RastPort *rp = open_canvas(&canvas, screen, screen->BarLayer);
    const UWORD *pens = draw_info(screen)->dri_Pens;
    bool flat = is_flat(draw_info(screen));
    WORD room = part_box(screen, ZOOM_PART).Left;
    fill_box(rp, flat ? screen->BlockPen : pens[BARBLOCKPEN], 0, 0, room, screen->BarHeight);
    fill_box(rp, flat ? screen->DetailPen : pens[BARTRIMPEN], 0, screen->BarHeight, screen->Width, 1);
    if (screen->Title)
        write_text(rp, flat ? screen->DetailPen : pens[BARDETAILPEN], screen->BarHBorder, screen->BarVBorder, screen->Title,
                   fit_text(rp, screen->Title, room - screen->BarHBorder));
    draw_part(rp, screen, DEPTH_PART, false);
    if (flat)
        draw_part(rp, screen, ZOOM_PART, false);
    close_canvas(&canvas);
}

/* It clears nothing, so that a quiet screen's own picture stays whole. */
bool create_screen_bar(struct Screen *screen)
{
    screen->BarLayer = CreateUpfrontHookLayer(&screen->LayerInfo, &screen->BitMap, 0, 0, screen->Width - 1, screen->BarHeight,
                                              LAYERSIMPLE | LAYERBACKDROP, LAYERS_NOBACKFILL, NULL);
    if (!screen->BarLayer)
        return false;
    SetFont(screen->BarLayer->rp, screen->RastPort.Font);
    draw_screen_bar(screen);
    return true;
}

void place_screen_bar(struct Screen *screen)
{
    if (screen->Flags & SHOWTITLE && !(screen->Flags & SCREENQUIET && ROM->look != LOOK_1_3))
        UpfrontLayer(NULL, screen->BarLayer);
    else
        BehindLayer(NULL, screen->BarLayer);
}

void ShowTitle(struct Screen *screen, WORD is_shown)
{
    lock_intuition();
    SET_FLAG(screen->Flags, SHOWTITLE, is_shown);
    place_screen_bar(screen);
    repair_screen(screen);
    unlock_intuition();
}

void set_screen_title(struct Screen *screen, const char *title)
{
    screen->Title = title;
    draw_screen_bar(screen);
}

enum Part screen_part_at(struct Screen *screen, WORD x, WORD y)
{
    struct IBox depth = part_box(screen, DEPTH_PART), back = part_box(screen, ZOOM_PART);
    return box_has(&depth, x, y) ? DEPTH_PART : box_has(&back, x, y) ? ZOOM_PART : DRAG_PART;
}

void light_screen_part(struct Screen *screen, enum Part part, bool is_lit)
{
    struct Canvas canvas;
    if (screen->Flags & SCREENQUIET)
        return;
    draw_part(open_canvas(&canvas, screen, screen->BarLayer), screen, part, is_lit);
    close_canvas(&canvas);
}

/* The ColorMap keeps the true colour, so that one which is set meanwhile is what comes back. */
void DisplayBeep(struct Screen *wanted)
{
    Forbid();
    FOR_EACH_SCREEN(screen) {
        ULONG color[3];
        if (wanted && screen != wanted)
            continue;
        GetRGB32(screen->ViewPort.ColorMap, 0, 1, color);
        SetRGB32(&screen->ViewPort, 0, ~color[0], ~color[1], ~color[2]);
        SetRGB32CM(screen->ViewPort.ColorMap, 0, color[0], color[1], color[2]);
        screen->Flags |= BEEPING;
        private_screen(screen)->beep_ticks = BEEP_TICKS;
    }
    Permit();
}

void end_screen_beeps(void)
{
    FOR_EACH_SCREEN(screen) {
        ULONG color[3];
        if (!private_screen(screen)->beep_ticks || --private_screen(screen)->beep_ticks)
            continue;
        GetRGB32(screen->ViewPort.ColorMap, 0, 1, color);
        SetRGB32(&screen->ViewPort, 0, color[0], color[1], color[2]);
        screen->Flags &= ~BEEPING;
    }
}
