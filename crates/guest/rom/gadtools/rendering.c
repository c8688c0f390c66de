/* How each kind of gadget looks. */
#include "gadtools.h"

enum { CYCLE_SYMBOL = 20, MOST_LETTERS = 40 };

static struct IBox inside(struct IBox box) { return (struct IBox){box.Left + 2, box.Top + 1, box.Width - 4, box.Height - 2}; }
static void fill_with(struct RastPort *rp, UBYTE pen, struct IBox box) { fill_box(rp, pen, box.Left, box.Top, box.Width, box.Height); }

static void write_within(struct RastPort *rp, UBYTE pen, struct IBox box, const char *text, UBYTE justification)
{
    WORD length = text ? fit_text(rp, text, box.Width) : 0, spare = box.Width - TextLength(rp, text, length);
    write_text(rp, pen, box.Left + (justification == GTJ_CENTER ? spare / 2 : justification == GTJ_RIGHT ? spare : 0), box.Top + (box.Height - (WORD)rp->TxHeight + 1) / 2, text, length);
}

static void underline(struct RastPort *rp, WORD x, WORD top, const char *text, WORD index)
{
    fill_box(rp, rp->FgPen, x + TextLength(rp, text, index), top + rp->TxBaseline + 1 + (rp->TxHeight - rp->TxBaseline > 2), TextLength(rp, text + index, text[index] != 0), 1);
}

struct Digits { char *at, text[MOST_LETTERS + 1]; };

static void put_digit(char letter, struct Digits *digits)
{
    if (digits->at < digits->text + MOST_LETTERS)
        *digits->at++ = letter;
}
ENTRY(void, put_tool_digit, put_digit, d0, a3)

static void write_number(struct RastPort *rp, const struct Tool *tool, struct IBox box, LONG number)
{
    struct Digits digits = {digits.text};
    RawDoFmt(tool->format, (const LONG[]){number, number}, put_tool_digit, &digits);
    write_within(rp, tool->front_pen, box, digits.text, tool->justification);
}

static void draw_level(struct RastPort *rp, struct Tool *tool)
{
    const struct IBox *box = &tool->box;
    LONG level = tool->value;
    struct IBox room = {tool->place & PLACETEXT_LEFT ? box->Left - tool->extra - INTERWIDTH : tool->place & PLACETEXT_RIGHT ? box->Left + box->Width + INTERWIDTH - 1 : box->Left + (box->Width - tool->extra) / 2,
                        tool->place & PLACETEXT_ABOVE ? box->Top - rp->TxHeight - INTERHEIGHT : tool->place & PLACETEXT_BELOW ? box->Top + box->Height + INTERHEIGHT - 1 : box->Top + (box->Height - rp->TxHeight + 1) / 2,
                        tool->extra, rp->TxHeight};
    /* The program's function takes its arguments on the stack. */
    if (tool->callback)
        level = ((LONG (*)(struct Tool *, LONG))tool->callback)(tool, level);
    fill_with(rp, tool->back_pen, room);
    write_number(rp, tool, room, level);
}

static struct IBox trough_box(const struct Tool *tool) { return (struct IBox){tool->knob.LeftEdge - 4, tool->knob.TopEdge - 2, tool->knob.Width + 8, tool->knob.Height + 4}; }

struct IBox arrow_box(const struct Tool *tool, enum Held which)
{
    struct IBox box = trough_box(tool);
    WORD *start = tool->is_vertical ? &box.Top : &box.Left, *length = tool->is_vertical ? &box.Height : &box.Width;
    *start += *length + (which == MORE_HELD ? tool->extra : 0);
    *length = tool->kind == SLIDER_KIND ? 0 : tool->extra;
    return box;
}

static void draw_knob(struct RastPort *rp, struct Tool *tool, struct GadgetInfo *info)
{
    ULONG range = max(tool->most - tool->least, 0), shown = tool->kind == SLIDER_KIND ? 1 : tool->visible;
    UWORD pot = range ? (ULONG)(tool->value - tool->least) * MAXPOT / range : 0, body = range ? shown * MAXBODY / (range + shown) : MAXBODY;
    struct IBox trough = trough_box(tool);
    if (tool->held != KNOB_HELD) {
        tool->prop.HorizPot = tool->prop.VertPot = tool->kind == SLIDER_KIND && tool->is_vertical ? MAXPOT - pot : pot;
        tool->prop.HorizBody = tool->prop.VertBody = body;
    }
    draw_frame(rp, &trough, FRAME_BUTTON, false, info->gi_DrInfo);
    serve_proportional(&tool->knob, (Msg)&(struct gpRender){GM_RENDER, info, rp, GREDRAW_UPDATE});
    for (enum Held which = LESS_HELD; which <= MORE_HELD && tool->kind != SLIDER_KIND && tool->extra; which++) {
        struct IBox arrow = arrow_box(tool, which);
        draw_system_image(rp, LEFTIMAGE + tool->is_vertical + 2 * (which == MORE_HELD), &arrow, tool->held == which ? IDS_SELECTED : IDS_INACTIVENORMAL, info->gi_DrInfo);
    }
}

static void draw_list(struct RastPort *rp, struct Tool *tool, struct GadgetInfo *info)
{
    const UWORD *pens = info->gi_DrInfo->dri_Pens;
    struct IBox frame = tool->box;
    frame.Width = trough_box(tool).Left - frame.Left;
    draw_frame(rp, &frame, FRAME_BUTTON, tool->is_read_only, info->gi_DrInfo);
    struct Node *node = node_at(tool, tool->value);
    for (WORD row = 0; row < tool->visible && !tool->is_detached; row++, node = node && node->ln_Succ->ln_Succ ? node->ln_Succ : NULL) {
        struct IBox line = {frame.Left + 2, frame.Top + 2 + row * tool->step, frame.Width - 4, tool->step};
        bool is_lit = node && tool->value + row == tool->selected && (tool->shows_selected || tool->held == LIST_HELD);
        struct LVDrawMsg message = {LV_DRAW, rp, info->gi_DrInfo, rect_at(line.Left, line.Top, line.Width, line.Height), is_lit};
        if (node && tool->callback && call_hook(tool->callback, node, &message) == LVCB_OK)
            continue;
        fill_with(rp, pens[is_lit ? FILLPEN : BACKGROUNDPEN], line);
        line.Left += 2, line.Width -= 4;
        write_within(rp, pens[is_lit ? FILLTEXTPEN : TEXTPEN], line, node ? node->ln_Name : NULL, GTJ_LEFT);
    }
}

/* The colours lie in as many rows as make them most nearly square. */
struct IBox palette_box(const struct Tool *tool, LONG index)
{
    struct IBox all = inside(inside(tool->box));
    WORD rows = 1, columns = max(tool->total, 1);
    while (columns % 2 == 0 && all.Width * rows < all.Height * columns)
        rows *= 2, columns /= 2;
    WORD width = all.Width / columns, height = all.Height / rows;
    return (struct IBox){all.Left + (all.Width - width * columns) / 2 + index % columns * width, all.Top + (all.Height - height * rows) / 2 + index / columns * height, width, height};
}

static void draw_palette(struct RastPort *rp, const struct Tool *tool, const struct DrawInfo *info)
{
    draw_frame(rp, &tool->box, FRAME_BUTTON, false, info);
    for (WORD i = 0; i < tool->total; i++) {
        struct IBox box = palette_box(tool, i);
        UBYTE pen = tool->colors ? tool->colors[i] : tool->least + i;
        fill_with(rp, pen, box);
        if (pen == tool->value && tool->shows_selected)
            draw_frame(rp, &box, FRAME_BUTTON, true, info);
    }
}

static void draw_radio_buttons(struct RastPort *rp, const struct Tool *tool, const struct DrawInfo *info, bool is_whole)
{
    for (WORD i = 0; i < tool->total; i++) {
        struct IBox box = {tool->box.Left, tool->box.Top + i * tool->step, tool->box.Width, tool->extra};
        const char *label = tool->labels[i], *marked = tool->marker ? strchr(label, tool->marker) : NULL;
        char text[2 * MOST_LETTERS];
        draw_system_image(rp, MXIMAGE, &box, i == tool->value ? IDS_SELECTED : IDS_NORMAL, info);
        if (!is_whole)
            continue;
        copy_text(text, label, marked ? min(marked - label + 1, sizeof text) : sizeof text);
        append_text(text, marked ? marked + 1 : "", sizeof text);
        WORD x = tool->place & PLACETEXT_RIGHT ? box.Left + box.Width + INTERWIDTH - 1 : box.Left - INTERWIDTH - TextLength(rp, text, strlen(text));
        WORD top = box.Top + (box.Height - (WORD)rp->TxHeight + 1) / 2;
        write_text(rp, info->dri_Pens[TEXTPEN], x, top, text, strlen(text));
        if (marked)
            underline(rp, x, top, text, min(marked - label, strlen(text)));
    }
}

static void draw_cycle(struct RastPort *rp, const struct Tool *tool, UBYTE ink, const UWORD *pens)
{
    WORD x = tool->box.Left + 6, y = tool->box.Top + 2, height = tool->box.Height - 4, middle = y + height / 2;
    fill_box(rp, ink, x + 1, y, 7, 1), fill_box(rp, ink, x, y + 1, 2, height - 2), fill_box(rp, ink, x + 1, y + height - 1, 7, 1);
    fill_box(rp, ink, x + 7, y + 1, 2, middle - y), fill_box(rp, ink, x + 5, middle - 2, 6, 1), fill_box(rp, ink, x + 6, middle - 1, 4, 1);
    fill_box(rp, pens[SHADOWPEN], x + 14, y, 1, height), fill_box(rp, pens[SHINEPEN], x + 15, y, 1, height);
    struct IBox room = {tool->box.Left + CYCLE_SYMBOL + 2, tool->box.Top, tool->box.Width - CYCLE_SYMBOL - 4, tool->box.Height};
    write_within(rp, ink, room, tool->total ? tool->labels[tool->value] : NULL, GTJ_CENTER);
}

static void draw_body(struct Tool *tool, struct RastPort *rp, struct GadgetInfo *info, bool is_whole)
{
    const struct DrawInfo *look = info->gi_DrInfo;
    bool is_selected = gadget_of(tool)->Flags & GFLG_SELECTED;
    struct IBox text_room = tool->has_border ? inside(inside(tool->box)) : tool->box;
    switch (tool->kind) {
    case BUTTON_KIND: case CYCLE_KIND:
        fill_with(rp, look->dri_Pens[is_selected ? FILLPEN : BACKGROUNDPEN], inside(tool->box));
        draw_frame(rp, &tool->box, FRAME_BUTTON, is_selected, look);
        if (tool->kind == CYCLE_KIND)
            draw_cycle(rp, tool, look->dri_Pens[is_selected ? FILLTEXTPEN : TEXTPEN], look->dri_Pens);
        return;
    case CHECKBOX_KIND: return draw_system_image(rp, CHECKIMAGE, &tool->box, is_selected, look);
    case INTEGER_KIND: case STRING_KIND:
        draw_frame(rp, &tool->box, FRAME_RIDGE, false, look);
        return (void)serve_string(gadget_of(tool), (Msg)&(struct gpRender){GM_RENDER, info, rp, GREDRAW_UPDATE});
    case LISTVIEW_KIND: return draw_list(rp, tool, info), draw_knob(rp, tool, info);
    case MX_KIND: return draw_radio_buttons(rp, tool, look, is_whole);
    case NUMBER_KIND: case TEXT_KIND:
        if (tool->has_border || !is_whole || tool->text || tool->kind == NUMBER_KIND)
            fill_with(rp, tool->back_pen, tool->has_border ? inside(tool->box) : tool->box);
        if (tool->has_border)
            draw_frame(rp, &tool->box, FRAME_BUTTON, true, look);
        if (!tool->has_border && tool->justification == GTJ_LEFT)
            text_room.Width = 0x3FFF;
        return tool->kind == TEXT_KIND ? write_within(rp, tool->front_pen, text_room, tool->text, tool->justification) : write_number(rp, tool, text_room, tool->value);
    case PALETTE_KIND: return draw_palette(rp, tool, look);
    case SLIDER_KIND: case SCROLLER_KIND:
        if (tool->kind == SLIDER_KIND && tool->format)
            draw_level(rp, tool);
        return draw_knob(rp, tool, info);
    }
}

/* A program may move one by its Gadget's corner, and the rest follows. */
static void follow_gadget(struct Tool *tool)
{
    bool is_string = tool->kind == STRING_KIND || tool->kind == INTEGER_KIND;
    if (!is_string && tool->kind != LISTVIEW_KIND && tool->kind != SLIDER_KIND && tool->kind != SCROLLER_KIND)
        tool->box = *(struct IBox *)&gadget_of(tool)->LeftEdge;
}

void draw_tool(struct Tool *tool, struct RastPort *rp, struct GadgetInfo *info, bool is_whole)
{
    struct Gadget *gadget = gadget_of(tool);
    const struct IntuiText *label = gadget->GadgetText;
    bool is_lit = tool->kind == BUTTON_KIND && gadget->Flags & GFLG_SELECTED;
    SetFont(rp, tool->font);
    follow_gadget(tool);
    if (is_whole && tool->was_ghosted)
        fill_with(rp, info->gi_DrInfo->dri_Pens[BACKGROUNDPEN], tool->box);
    draw_body(tool, rp, info, is_whole);
    if (label && (is_whole || tool->kind == BUTTON_KIND || tool->kind == TEXT_KIND)) {
        print_texts(rp, label, gadget->LeftEdge, gadget->TopEdge, is_lit ? info->gi_DrInfo->dri_Pens[FILLTEXTPEN] : -1);
        rp->FgPen = label->FrontPen;
        if (tool->underlined >= 0 && label->IText == tool->letters)
            underline(rp, gadget->LeftEdge + label->LeftEdge, gadget->TopEdge + label->TopEdge, label->IText, tool->underlined);
    }
    if ((tool->was_ghosted = gadget->Flags & GFLG_DISABLED))
        ghost(rp, &tool->box, info->gi_DrInfo->dri_Pens[SHADOWPEN]);
}
