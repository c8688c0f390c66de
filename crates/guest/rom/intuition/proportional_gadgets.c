/* Proportional gadgets: a knob in a container. The knob's Image says where it was last drawn. */
#include "intuition.h"

static struct IBox container(struct Gadget *gadget, const struct GadgetInfo *info)
{
    struct PropInfo *prop = gadget->SpecialInfo;
    struct IBox box = gadget_box(gadget, info);
    bool has_border = !(prop->Flags & PROPBORDERLESS), is_wide = !(prop->Flags & PROPNEWLOOK) && is_hires(info->gi_Screen);
    WORD x = has_border ? (prop->Flags & PROPNEWLOOK ? 1 : is_wide ? 4 : 2) : 0, y = has_border ? (prop->Flags & PROPNEWLOOK ? 1 : 2) : 0;
    x = min(x, (box.Width - 1) / 2), y = min(y, (box.Height - 1) / 2);
    prop->CWidth = box.Width, prop->CHeight = box.Height;
    prop->LeftBorder = x, prop->TopBorder = y;
    return (struct IBox){box.Left + x, box.Top + y, box.Width - 2 * x, box.Height - 2 * y};
}

static inline struct Image *knob_image(const struct Gadget *gadget)
{
    return gadget->Flags & GFLG_GADGIMAGE || ((struct PropInfo *)gadget->SpecialInfo)->Flags & AUTOKNOB ? gadget->GadgetRender : NULL;
}

static WORD scale(WORD length, UWORD fraction) { return (umul16(max(length, 0), fraction) + 0x8000) >> 16; }

/* It counts from the container's corner. */
static struct IBox knob_box(const struct Gadget *gadget, const struct IBox *room)
{
    const struct PropInfo *prop = gadget->SpecialInfo;
    const struct Image *image = prop->Flags & AUTOKNOB ? NULL : knob_image(gadget);
    struct IBox knob = {0, 0, image ? image->Width : room->Width, image ? image->Height : room->Height};
    if (prop->Flags & FREEHORIZ) {
        knob.Width = image ? knob.Width : min(max(scale(room->Width, prop->HorizBody), KNOBHMIN), room->Width);
        knob.Left = scale(room->Width - knob.Width, prop->HorizPot);
    }
    if (prop->Flags & FREEVERT) {
        knob.Height = image ? knob.Height : min(max(scale(room->Height, prop->VertBody), KNOBVMIN), room->Height);
        knob.Top = scale(room->Height - knob.Height, prop->VertPot);
    }
    return knob;
}

static void fill_around(struct RastPort *rp, const struct IBox *room, const struct IBox *knob)
{
    const struct IBox parts[] = {{0, 0, room->Width, knob->Top}, {0, knob->Top + knob->Height, room->Width, room->Height - knob->Top - knob->Height},
                                 {0, knob->Top, knob->Left, knob->Height}, {knob->Left + knob->Width, knob->Top, room->Width - knob->Left - knob->Width, knob->Height}};
    for (const struct IBox *part = parts; part < parts + COUNT(parts); part++)
        if (part->Width > 0 && part->Height > 0)
            RectFill(rp, room->Left + part->Left, room->Top + part->Top, room->Left + part->Left + part->Width - 1, room->Top + part->Top + part->Height - 1);
}

static void draw_proportional(struct RastPort *rp, struct Gadget *gadget, const struct GadgetInfo *info, bool is_whole)
{
    static const UWORD dither[] = {0x5555, 0xAAAA};
    const struct PropInfo *prop = gadget->SpecialInfo;
    const UWORD *pens = info->gi_DrInfo->dri_Pens;
    struct IBox box = gadget_box(gadget, info), room = container(gadget, info), knob = knob_box(gadget, &room);
    bool is_new_look = prop->Flags & PROPNEWLOOK, is_held = prop->Flags & KNOBHIT && gadget->Flags & GFLG_SELECTED;
    bool is_in_border = gadget->Activation & (GACT_RIGHTBORDER | GACT_BOTTOMBORDER | GACT_LEFTBORDER | GACT_TOPBORDER);
    bool is_lit = is_in_border && info->gi_Window->Flags & WFLG_WINDOWACTIVE && !is_flat(info->gi_DrInfo);
    UBYTE ink = is_new_look ? pens[SHADOWPEN] : info->gi_Pens.BlockPen, paper = is_new_look ? pens[is_lit ? FILLPEN : BACKGROUNDPEN] : info->gi_Pens.DetailPen;
    if (is_whole && !(prop->Flags & PROPBORDERLESS)) {
        fill_box(rp, paper, box.Left, box.Top, box.Width, box.Height);
        draw_bevel(rp, &box, ink, ink, prop->LeftBorder > 2 ? 2 : 1);
    }
    SetABPenDrMd(rp, is_new_look ? ink : paper, paper, JAM2);
    SetAfPt(rp, is_new_look ? dither : NULL, 1);
    fill_around(rp, &room, &knob);
    SetAfPt(rp, NULL, 0);
    struct Image *image = knob_image(gadget);
    struct IBox at = {room.Left + knob.Left, room.Top + knob.Top, knob.Width, knob.Height};
    if (image && prop->Flags & AUTOKNOB)
        *(struct IBox *)image = knob;
    if (image && !(prop->Flags & AUTOKNOB)) {
        image = is_held && (gadget->Flags & GFLG_GADGHIGHBITS) == GFLG_GADGHIMAGE && gadget->SelectRender ? gadget->SelectRender : image;
        image->LeftEdge = knob.Left, image->TopEdge = knob.Top;
        DrawImageState(rp, image, room.Left, room.Top, is_held, info->gi_DrInfo);
    } else if (is_new_look && (is_in_border || prop->Flags & PROPBORDERLESS) && !is_flat(info->gi_DrInfo)) {
        fill_box(rp, is_held ? pens[SHINEPEN] : paper, at.Left, at.Top, at.Width, at.Height);
        draw_bevel(rp, &at, pens[SHINEPEN], pens[SHADOWPEN], 1);
    } else {
        fill_box(rp, is_new_look && is_held ? pens[SHINEPEN] : ink, at.Left, at.Top, at.Width, at.Height);
    }
    if (is_held && !is_new_look && (gadget->Flags & GFLG_GADGHIGHBITS) == GFLG_GADGHCOMP)
        invert_box(rp, at.Left, at.Top, at.Width, at.Height);
    if (is_whole)
        draw_gadget_label(rp, gadget, info);
    ghost_if_disabled(rp, gadget, info);
}

/* A click beside the knob moves it by the share that it stands for. */
static UWORD page(UWORD pot, UWORD body, WORD place, WORD start, WORD length)
{
    LONG step = body >= MAXBODY / 2 ? MAXPOT : umul16(body, MAXPOT) / (MAXBODY - body);
    return clamp(place < start ? pot - step : place >= start + length ? pot + step : pot, 0, MAXPOT);
}

static UWORD pot_at(WORD place, WORD travel) { return travel > 0 ? udiv16(umul16(clamp(place, 0, travel), MAXPOT), travel) : 0; }

static ULONG work_proportional(struct Gadget *gadget, const struct gpInput *input)
{
    struct PropInfo *prop = gadget->SpecialInfo;
    struct IBox room = container(gadget, input->gpi_GInfo), knob = knob_box(gadget, &room);
    Point *grip = &INTUITION->active.grip, at = {input->gpi_Mouse.X - prop->LeftBorder, input->gpi_Mouse.Y - prop->TopBorder};
    const struct InputEvent *event = input->gpi_IEvent;
    UWORD x_pot = prop->HorizPot, y_pot = prop->VertPot;
    bool is_press = input->MethodID == GM_GOACTIVE;
    if (!event || event->ie_Class != IECLASS_RAWMOUSE)
        return event ? GMR_MEACTIVE : GMR_NOREUSE;
    if (is_press) {
        gadget->Flags |= GFLG_SELECTED;
        *grip = (Point){at.x - knob.Left, at.y - knob.Top};
        SET_FLAG(prop->Flags, KNOBHIT, box_has(&knob, prop->Flags & FREEHORIZ ? at.x : knob.Left, prop->Flags & FREEVERT ? at.y : knob.Top));
        x_pot = page(x_pot, prop->HorizBody, at.x, knob.Left, knob.Width), y_pot = page(y_pot, prop->VertBody, at.y, knob.Top, knob.Height);
    } else if (prop->Flags & KNOBHIT && (event->ie_X || event->ie_Y)) {
        x_pot = pot_at(at.x - grip->x, room.Width - knob.Width), y_pot = pot_at(at.y - grip->y, room.Height - knob.Height);
    }
    x_pot = prop->Flags & FREEHORIZ ? x_pot : prop->HorizPot, y_pot = prop->Flags & FREEVERT ? y_pot : prop->VertPot;
    if (is_press || x_pot != prop->HorizPot || y_pot != prop->VertPot) {
        prop->HorizPot = x_pot, prop->VertPot = y_pot;
        redraw_gadget(gadget, input->gpi_GInfo, GREDRAW_UPDATE);
    }
    return event->ie_Code == SELECTUP ? GMR_NOREUSE | GMR_VERIFY : GMR_MEACTIVE;
}

ULONG serve_proportional(struct Gadget *gadget, Msg message)
{
    const struct gpRender *render = (APTR)message;
    switch (message->MethodID) {
    case GM_RENDER: return draw_proportional(render->gpr_RPort, gadget, render->gpr_GInfo, render->gpr_Redraw == GREDRAW_REDRAW), 0;
    case GM_GOACTIVE: case GM_HANDLEINPUT: return work_proportional(gadget, (APTR)message);
    case GM_GOINACTIVE:
        gadget->Flags &= ~GFLG_SELECTED;
        redraw_gadget(gadget, render->gpr_GInfo, GREDRAW_UPDATE);
    }
    return 0;
}
