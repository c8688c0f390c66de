/* Images, borders and texts, and the strokes that Intuition's own pictures are made of. */
#include "intuition.h"

struct RastPort *open_canvas(struct Canvas *canvas, struct Screen *screen, struct Layer *layer)
{
    lock_drawing(canvas->screen = screen);
    LockLayer(NULL, layer);
    InitRastPort(&canvas->rp);
    canvas->rp.Layer = layer;
    canvas->rp.BitMap = layer->rp->BitMap;
    SetFont(&canvas->rp, draw_info(screen)->dri_Font);
    canvas->clip = layer->ClipRegion ? InstallClipRegion(layer, NULL) : NULL;
    return &canvas->rp;
}

void close_canvas(struct Canvas *canvas)
{
    if (canvas->clip)
        InstallClipRegion(canvas->rp.Layer, canvas->clip);
    UnlockLayer(canvas->rp.Layer);
    unlock_drawing(canvas->screen);
}

struct RastPort *ObtainGIRPort(struct GadgetInfo *info)
{
    struct Canvas *canvas = info && info->gi_Layer ? AllocMem(sizeof *canvas, MEMF_PUBLIC) : NULL;
    return canvas ? open_canvas(canvas, info->gi_Screen, info->gi_Layer) : NULL;
}

void ReleaseGIRPort(struct RastPort *rp)
{
    if (rp)
        close_canvas((APTR)rp), FreeMem(rp, sizeof(struct Canvas));
}

void fill_box(struct RastPort *rp, UBYTE pen, WORD x, WORD y, WORD width, WORD height)
{
    rp->FgPen = pen, rp->DrawMode = JAM1;
    if (width > 0 && height > 0)
        RectFill(rp, x, y, x + width - 1, y + height - 1);
}

void invert_box(struct RastPort *rp, WORD x, WORD y, WORD width, WORD height)
{
    rp->DrawMode = COMPLEMENT;
    if (width > 0 && height > 0)
        RectFill(rp, x, y, x + width - 1, y + height - 1);
}

/* The sides are `thickness` wide, and the top and the bottom one line. */
void draw_bevel(struct RastPort *rp, const struct IBox *box, UBYTE top_pen, UBYTE bottom_pen, WORD thickness)
{
    WORD x = box->Left, y = box->Top, width = box->Width, height = box->Height;
    fill_box(rp, top_pen, x, y, thickness, height);
    fill_box(rp, bottom_pen, x + width - thickness, y, thickness, height);
    fill_box(rp, top_pen, x, y, width - 1, 1);
    fill_box(rp, bottom_pen, x + 1, y + height - 1, width - 1, 1);
}

void ghost(struct RastPort *rp, const struct IBox *box, UBYTE pen)
{
    static const UWORD dots[] = {0x4444, 0x1111};
    SetAfPt(rp, dots, 1);
    fill_box(rp, pen, box->Left, box->Top, box->Width, box->Height);
    SetAfPt(rp, NULL, 0);
}

void write_text(struct RastPort *rp, UBYTE pen, WORD x, WORD top, const char *text, WORD length)
{
    rp->FgPen = pen, rp->DrawMode = JAM1;
    Move(rp, x, top + rp->TxBaseline);
    Text(rp, text, length);
}

WORD fit_text(struct RastPort *rp, const char *text, WORD width)
{
    struct TextExtent extent;
    WORD length = strlen(text);
    return width <= 0 ? 0 : TextLength(rp, text, length) <= width ? length : TextFit(rp, text, length, &extent, NULL, 1, width, 0x7FFF);
}

static struct TextFont *use_font(struct RastPort *rp, const struct TextAttr *wanted)
{
    struct TextFont *font = wanted && wanted->ta_Name ? OpenFont(wanted) : NULL;
    if (font) {
        SetFont(rp, font);
        SetSoftStyle(rp, wanted->ta_Style, FSF_UNDERLINED | FSF_BOLD | FSF_ITALIC);
    }
    return font;
}

/* A `forced_pen` of -1 leaves each text its own. */
void print_texts(struct RastPort *given, const struct IntuiText *text, WORD x, WORD y, WORD forced_pen)
{
    for (; text; text = text->NextText) {
        struct RastPort rp = *given;
        if (!text->IText)
            continue;
        struct TextFont *font = use_font(&rp, text->ITextFont);
        rp.FgPen = forced_pen < 0 ? text->FrontPen : forced_pen, rp.BgPen = text->BackPen;
        rp.DrawMode = forced_pen < 0 ? text->DrawMode : JAM1;
        Move(&rp, x + text->LeftEdge, y + text->TopEdge + rp.TxBaseline);
        Text(&rp, text->IText, strlen(text->IText));
        given->cp_x = rp.cp_x, given->cp_y = rp.cp_y;
        if (font)
            CloseFont(font);
    }
}

void PrintIText(struct RastPort *rp, const struct IntuiText *text, WORD x, WORD y) { print_texts(rp, text, x, y, -1); }

LONG IntuiTextLength(const struct IntuiText *text)
{
    struct RastPort rp;
    if (!text || !text->IText)
        return 0;
    InitRastPort(&rp);
    struct TextFont *font = use_font(&rp, text->ITextFont);
    WORD length = TextLength(&rp, text->IText, strlen(text->IText));
    if (font)
        CloseFont(font);
    return length;
}

void DrawBorder(struct RastPort *given, const struct Border *border, WORD x, WORD y)
{
    struct RastPort rp = *given;
    for (; border; border = border->NextBorder) {
        const WORD *point = border->XY;
        rp.FgPen = border->FrontPen, rp.BgPen = border->BackPen, rp.DrawMode = border->DrawMode;
        for (WORD i = 0; point && i < border->Count; i++, point += 2)
            (i ? Draw : Move)(&rp, x + border->LeftEdge + point[0], y + border->TopEdge + point[1]);
    }
}

static void draw_plain_image(struct RastPort *rp, const struct Image *image, WORD x, WORD y)
{
    struct BitMap planes;
    const UBYTE *data = (APTR)image->ImageData;
    if (image->Width <= 0 || image->Height <= 0)
        return;
    planes.BytesPerRow = (image->Width + 15) >> 4 << 1, planes.Rows = image->Height;
    planes.Depth = min(rp->BitMap->Depth, 8), planes.Flags = planes.pad = 0;
    LONG plane_bytes = mul16(planes.BytesPerRow, planes.Rows);
    for (WORD i = 0, pick = data ? image->PlanePick : 0, on = image->PlaneOnOff; i < planes.Depth; i++, pick >>= 1, on >>= 1) {
        planes.Planes[i] = pick & 1 ? (APTR)data : (APTR)-(on & 1);
        if (pick & 1)
            data += plane_bytes;
    }
    BltBitMapRastPort(&planes, 0, 0, rp, x + image->LeftEdge, y + image->TopEdge, image->Width, image->Height, MINTERM_COPY);
}

void DrawImageState(struct RastPort *rp, const struct Image *image, WORD x, WORD y, ULONG state, struct DrawInfo *info)
{
    for (; image; image = image->NextImage) {
        if (image->Depth == CUSTOMIMAGEDEPTH) {
            struct RastPort copy = *rp;
            do_method((APTR)image, &(struct impDraw){IM_DRAW, &copy, {x, y}, state, info});
        } else {
            draw_plain_image(rp, image, x, y);
        }
    }
}

void DrawImage(struct RastPort *rp, const struct Image *image, WORD x, WORD y) { DrawImageState(rp, image, x, y, IDS_NORMAL, NULL); }

void EraseImage(struct RastPort *rp, const struct Image *image, WORD x, WORD y)
{
    for (; image; image = image->NextImage) {
        if (image->Depth == CUSTOMIMAGEDEPTH)
            do_method((APTR)image, &(struct impErase){IM_ERASE, rp, {x, y}});
        else
            EraseRect(rp, x + image->LeftEdge, y + image->TopEdge, x + image->LeftEdge + image->Width - 1, y + image->TopEdge + image->Height - 1);
    }
}

BOOL PointInImage(ULONG point, const struct Image *image)
{
    if (image && image->Depth == CUSTOMIMAGEDEPTH)
        return do_method((APTR)image, &(struct impHitTest){IM_HITTEST, {point >> 16, point}});
    return !image || box_has((APTR)image, point >> 16, point);
}
