/* The pictures of the system's gadgets, in both looks. They are drawn to fit any box. */
#include "intuition.h"

Point system_image_size(UWORD which, bool is_hires, const struct DrawInfo *info, const struct TextFont *font)
{
    /* The width and the height in high resolution, and then in low. */
    static const UBYTE raised[][4] = {
        [DEPTHIMAGE] = {24, 11, 18, 11}, [ZOOMIMAGE] = {24, 11, 18, 11}, [SIZEIMAGE] = {18, 10, 13, 11}, [CLOSEIMAGE] = {20, 11, 15, 11},
        [SDEPTHIMAGE] = {23, 11, 17, 11}, [LEFTIMAGE] = {16, 10, 16, 11}, [UPIMAGE] = {18, 11, 13, 11}, [RIGHTIMAGE] = {16, 10, 16, 11},
        [DOWNIMAGE] = {18, 11, 13, 11}, [CHECKIMAGE] = {26, 11, 26, 11}, [MXIMAGE] = {17, 9, 17, 9}, [MENUCHECK] = {15, 8, 9, 8},
        [AMIGAKEY] = {23, 8, 14, 8}};
    static const UBYTE flat[][4] = {[DEPTHIMAGE] = {26, 10, 15, 10}, [ZOOMIMAGE] = {26, 10, 15, 10}, [SIZEIMAGE] = {16, 9, 13, 9},
                                    [CLOSEIMAGE] = {26, 10, 14, 10}, [SDEPTHIMAGE] = {26, 10, 15, 10}};
    if (which >= COUNT(raised))
        return (Point){};
    const UBYTE *size = (is_flat(info) && which < COUNT(flat) ? flat[which] : raised[which]) + (is_hires ? 0 : 2);
    return which >= MENUCHECK && font ? (Point){size[0] * max(font->tf_YSize, 8) / 8, font->tf_YSize} : (Point){size[0], size[1]};
}

/* A box within another, with its edges in 24ths of the width and 11ths of the height. */
static struct IBox within(const struct IBox *box, WORD left, WORD top, WORD right, WORD bottom)
{
    WORD x = div16(mul16(left, box->Width) + 12, 24), y = div16(mul16(top, box->Height) + 5, 11);
    return (struct IBox){box->Left + x, box->Top + y, div16(mul16(right, box->Width) + 12, 24) - x, div16(mul16(bottom, box->Height) + 5, 11) - y};
}

static void draw_sheet(struct RastPort *rp, struct IBox box, UBYTE edge, UBYTE paper, WORD side)
{
    fill_box(rp, edge, box.Left, box.Top, box.Width, box.Height);
    fill_box(rp, paper, box.Left + side, box.Top + 1, box.Width - 2 * side, box.Height - 2);
}

void draw_flat_image(struct RastPort *rp, UWORD which, const struct IBox *box, UBYTE detail, UBYTE block)
{
    WORD side = box->Width > 15 ? 2 : 1;
    UBYTE dark = rp->BitMap->Depth > 1 && detail < 2 && block < 2 ? 2 : detail;
    fill_box(rp, block, box->Left, box->Top, box->Width, box->Height);
    if (which == SIZEIMAGE) {
        draw_sheet(rp, within(box, 9, 4, 21, 10), detail, block, side);
        draw_sheet(rp, within(box, 3, 1, 12, 5), detail, block, side);
        return;
    }
    fill_box(rp, detail, which == CLOSEIMAGE ? box->Left + box->Width - side : box->Left, box->Top, side, box->Height);
    if (which == CLOSEIMAGE) {
        struct IBox dot = within(box, 9, 4, 13, 7);
        draw_sheet(rp, within(box, 3, 1, 19, 10), detail, block, side);
        fill_box(rp, dark, dot.Left, dot.Top, dot.Width, dot.Height);
        return;
    }
    bool is_to_back = which == ZOOMIMAGE;
    draw_sheet(rp, within(box, 4, 1, 17, 7), is_to_back ? detail : dark, is_to_back ? block : dark, side);
    draw_sheet(rp, within(box, 9, 3, 22, 10), is_to_back ? dark : detail, is_to_back ? dark : block, side);
}

/* A stroke that is `weight` pixels wide. */
static void stroke(struct RastPort *rp, WORD x0, WORD y0, WORD x1, WORD y1, WORD weight)
{
    for (WORD i = 0; i < weight; i++)
        Move(rp, x0 + i, y0), Draw(rp, x1 + i, y1);
}

static void draw_arrow(struct RastPort *rp, UWORD which, const struct IBox *box)
{
    struct IBox in = which == UPIMAGE || which == DOWNIMAGE ? within(box, 5, 3, 18, 8) : within(box, 7, 2, 16, 9);
    in.Height -= which == LEFTIMAGE || which == RIGHTIMAGE ? !(in.Height & 1) : 0;
    WORD left = in.Left, top = in.Top, right = left + in.Width - 1, bottom = top + in.Height - 1;
    for (WORD end = 0; end < 2; end++) {
        if (which == UPIMAGE || which == DOWNIMAGE)
            stroke(rp, end ? right : left, which == UPIMAGE ? bottom : top, (left + right + end) / 2, which == UPIMAGE ? top : bottom, 2);
        else
            stroke(rp, which == LEFTIMAGE ? right : left, end ? bottom : top, which == LEFTIMAGE ? left : right, (top + bottom) / 2, 2);
    }
}

static void draw_tick(struct RastPort *rp, struct IBox in, WORD weight)
{
    WORD foot = in.Left + in.Width / 3, bottom = in.Top + in.Height - 1;
    stroke(rp, in.Left, in.Top + in.Height / 2, foot, bottom, weight + 1);
    stroke(rp, foot, bottom, in.Left + in.Width - weight, in.Top, weight);
}

static void draw_radio_button(struct RastPort *rp, const struct IBox *box, bool is_selected, const UWORD *pens)
{
    WORD x = box->Left, y = box->Top, width = box->Width, height = box->Height;
    UBYTE top = pens[is_selected ? SHADOWPEN : SHINEPEN], bottom = pens[is_selected ? SHINEPEN : SHADOWPEN];
    fill_box(rp, top, x + 2, y, width - 4, 1), fill_box(rp, top, x + 1, y + 1, 2, height - 2), fill_box(rp, top, x, y + 2, 1, height - 4);
    fill_box(rp, bottom, x + 2, y + height - 1, width - 4, 1), fill_box(rp, bottom, x + width - 3, y + 1, 2, height - 2);
    fill_box(rp, bottom, x + width - 1, y + 2, 1, height - 4);
    fill_box(rp, pens[BACKGROUNDPEN], x + 2, y + 2, width - 4, height - 4);
    if (is_selected)
        fill_box(rp, pens[FILLPEN], x + 5, y + 2, width - 10, height - 4), fill_box(rp, pens[FILLPEN], x + 4, y + 3, width - 8, height - 6);
}

static void draw_amiga_key(struct RastPort *rp, const struct IBox *box, UBYTE ink, UBYTE paper)
{
    struct IBox in = within(box, 5, 1, 19, 10);
    WORD right = in.Left + in.Width - 3, bottom = in.Top + in.Height - 1;
    fill_box(rp, ink, box->Left + 1, box->Top, box->Width - 2, box->Height), fill_box(rp, ink, box->Left, box->Top + 1, box->Width, box->Height - 2);
    fill_box(rp, paper, in.Left + in.Width / 4 + 1, bottom - 1, right - in.Left - in.Width / 4, 1);
    stroke(rp, in.Left, bottom, right - 1, in.Top, 2);
    stroke(rp, right, in.Top, right, bottom, 2);
}

static void draw_border_symbol(struct RastPort *rp, UWORD which, const struct IBox *box, bool is_selected, UBYTE dark, UBYTE light, UBYTE plain)
{
    struct IBox corner = within(box, 5, 2, 20, 8);
    switch (which) {
    case CLOSEIMAGE: return draw_sheet(rp, within(box, 8, 3, 14, 8), dark, is_selected ? plain : light, 1);
    case ZOOMIMAGE:
        draw_sheet(rp, within(box, 6, 2, 19, 9), dark, is_selected ? light : plain, 1);
        return draw_sheet(rp, within(box, 6, 2, 13, 6), dark, is_selected ? plain : light, 1);
    case DEPTHIMAGE: case SDEPTHIMAGE:
        for (WORD turn = 0; turn < 2; turn++) {
            bool is_lower = turn != is_selected;
            draw_sheet(rp, is_lower ? within(box, 9, 4, 20, 9) : within(box, 5, 2, 16, 7), dark, is_lower ? light : plain, 1);
        }
        return;
    case SIZEIMAGE:
        for (WORD row = 0; row < corner.Height; row++) {
            WORD width = (row + 1) * corner.Width / corner.Height, left = corner.Left + corner.Width - width, edge = corner.Width / corner.Height + 1;
            fill_box(rp, dark, left, corner.Top + row, width, 1);
            fill_box(rp, light, left + edge, corner.Top + row, row + 1 < corner.Height ? width - edge - 1 : 0, 1);
        }
        return;
    default:
        rp->FgPen = dark;
        draw_arrow(rp, which, box);
    }
}

void draw_system_image(struct RastPort *rp, UWORD which, const struct IBox *box, ULONG state, const struct DrawInfo *info)
{
    const UWORD *pens = info->dri_Pens;
    bool is_selected = state == IDS_SELECTED || state == IDS_INACTIVESELECTED || state == IDS_SELECTEDDISABLED;
    bool is_inactive = (state >= IDS_INACTIVENORMAL && state <= IDS_INACTIVEDISABLED) || is_flat(info);
    rp->FgPen = pens[BARDETAILPEN], rp->DrawMode = JAM1;
    if (which == MENUCHECK)
        return draw_tick(rp, within(box, 2, 1, 21, 10), box->Width > 10 ? 2 : 1);
    if (which == AMIGAKEY)
        return draw_amiga_key(rp, box, pens[BARDETAILPEN], pens[BARBLOCKPEN]);
    if (which == MXIMAGE)
        return draw_radio_button(rp, box, is_selected, pens);
    if (which <= SDEPTHIMAGE && is_flat(info))
        return draw_flat_image(rp, which, box, pens[is_selected ? BLOCKPEN : DETAILPEN], pens[is_selected ? DETAILPEN : BLOCKPEN]);
    UBYTE plain = pens[is_inactive || which == CHECKIMAGE || which == SDEPTHIMAGE ? BACKGROUNDPEN : FILLPEN];
    fill_box(rp, plain, box->Left, box->Top, box->Width, box->Height);
    if (which == CHECKIMAGE) {
        draw_frame(rp, box, FRAME_BUTTON, false, info);
        rp->FgPen = pens[TEXTPEN];
        return is_selected ? draw_tick(rp, within(box, 6, 2, 19, 9), 2) : (void)0;
    }
    /* A gadget in the title bar also has the nearest edge of its neighbour. */
    struct IBox own = *box;
    own.Width -= which <= ZOOMIMAGE || which == CLOSEIMAGE, own.Left += which <= ZOOMIMAGE;
    if (own.Width < box->Width)
        fill_box(rp, pens[which == CLOSEIMAGE ? SHINEPEN : SHADOWPEN], which == CLOSEIMAGE ? own.Left + own.Width : box->Left, box->Top, 1, box->Height);
    draw_bevel(rp, &own, pens[is_selected ? SHADOWPEN : SHINEPEN], pens[is_selected ? SHINEPEN : SHADOWPEN], 1);
    bool is_plain = (is_inactive && which != SDEPTHIMAGE) || pens[SHINEPEN] == pens[SHADOWPEN];
    draw_border_symbol(rp, which, box, is_selected, plain == pens[SHADOWPEN] ? pens[BACKGROUNDPEN] : pens[SHADOWPEN], is_plain ? plain : pens[SHINEPEN],
                       which == DEPTHIMAGE ? pens[BACKGROUNDPEN] : plain);
}

void draw_frame(struct RastPort *rp, const struct IBox *box, UWORD type, bool is_recessed, const struct DrawInfo *info)
{
    UBYTE shine = info ? info->dri_Pens[SHINEPEN] : 2, shadow = info ? info->dri_Pens[SHADOWPEN] : 1;
    UBYTE top = is_recessed ? shadow : shine, bottom = is_recessed ? shine : shadow;
    WORD gap = type == FRAME_ICONDROPBOX ? 2 : 1;
    draw_bevel(rp, box, top, bottom, type == FRAME_DEFAULT ? 1 : 2);
    if (type >= FRAME_RIDGE)
        draw_bevel(rp, &(struct IBox){box->Left + 2 * gap, box->Top + gap, box->Width - 4 * gap, box->Height - 2 * gap}, bottom, top, 2);
}
