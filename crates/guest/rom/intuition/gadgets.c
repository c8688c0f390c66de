/* Lists of gadgets, their places, and how each is drawn. */
#include "intuition.h"

enum { RELATIVE = GFLG_RELBOTTOM | GFLG_RELRIGHT | GFLG_RELWIDTH | GFLG_RELHEIGHT | GFLG_RELSPECIAL, BATCH = 32 };
enum { IN_BORDER = GACT_RIGHTBORDER | GACT_LEFTBORDER | GACT_TOPBORDER | GACT_BOTTOMBORDER | GACT_BORDERSNIFF };

static bool is_in_list(const struct Gadget *first, const struct Gadget *gadget)
{
    while (first && first != gadget)
        first = first->NextGadget;
    return first;
}

/* Programs often leave out the requester, or give one for a gadget that is in none. */
static struct Requester *find_requester(const struct Gadget *gadget, const struct Window *window, struct Requester *given)
{
    for (struct Requester *requester = window->FirstRequest; requester; requester = requester->OlderRequest)
        if (is_in_list(requester->ReqGadget, gadget))
            return requester;
    return gadget && gadget->GadgetType & GTYP_REQGADGET && !is_in_list(window->FirstGadget, gadget) ? given : NULL;
}

void describe_place(struct GadgetInfo *info, const struct Gadget *gadget, struct Window *window, struct Requester *requester)
{
    bool is_gzz = window->Flags & WFLG_GIMMEZEROZERO, is_inner = is_gzz && !(gadget && gadget->GadgetType & GTYP_GZZGADGET);
    info->gi_Screen = window->WScreen, info->gi_Window = window, info->gi_Requester = requester;
    info->gi_Layer = requester ? requester->ReqLayer : is_inner ? window->WLayer : private_window(window)->outer_layer;
    info->gi_RastPort = info->gi_Layer ? info->gi_Layer->rp : NULL;
    info->gi_Domain = is_inner ? (struct IBox){window->BorderLeft, window->BorderTop, window->GZZWidth, window->GZZHeight}
                               : (struct IBox){0, 0, window->Width, window->Height};
    if (requester)
        info->gi_Domain = (struct IBox){requester->LeftEdge + is_gzz * window->BorderLeft, requester->TopEdge + is_gzz * window->BorderTop,
                                        requester->Width, requester->Height};
    info->gi_Pens.DetailPen = window->DetailPen, info->gi_Pens.BlockPen = window->BlockPen;
    info->gi_DrInfo = draw_info(window->WScreen);
}

struct IBox gadget_box(const struct Gadget *gadget, const struct GadgetInfo *info)
{
    struct IBox box = *(const struct IBox *)&gadget->LeftEdge;
    UWORD flags = info ? gadget->Flags : 0;
    box.Left += flags & GFLG_RELRIGHT ? info->gi_Domain.Width - 1 : 0;
    box.Top += flags & GFLG_RELBOTTOM ? info->gi_Domain.Height - 1 : 0;
    box.Width += flags & GFLG_RELWIDTH ? info->gi_Domain.Width : 0;
    box.Height += flags & GFLG_RELHEIGHT ? info->gi_Domain.Height : 0;
    return box;
}

ULONG serve_gadget(struct Gadget *gadget, CPTR message)
{
    switch (gadget->GadgetType & GTYP_GTYPEMASK) {
    case GTYP_CUSTOMGADGET: return call_gadget(gadget, message);
    case GTYP_PROPGADGET: return gadget->SpecialInfo ? serve_proportional(gadget, (Msg)message) : GMR_NOREUSE;
    case GTYP_STRGADGET: return gadget->SpecialInfo ? serve_string(gadget, (Msg)message) : GMR_NOREUSE;
    default: return serve_boolean(gadget, (Msg)message);
    }
}

void redraw_gadget(struct Gadget *gadget, struct GadgetInfo *info, LONG how)
{
    struct Canvas canvas;
    if (!info || !info->gi_Layer)
        return;
    serve_gadget(gadget, &(struct gpRender){GM_RENDER, info, open_canvas(&canvas, info->gi_Screen, info->gi_Layer), how});
    close_canvas(&canvas);
}

ULONG gadget_state(const struct Gadget *gadget, const struct GadgetInfo *info)
{
    bool is_inactive = gadget->Activation & IN_BORDER & ~GACT_BORDERSNIFF && info->gi_Window && !(info->gi_Window->Flags & WFLG_WINDOWACTIVE);
    if (gadget->Flags & GFLG_DISABLED && gadget->Flags & GFLG_IMAGEDISABLE)
        return is_inactive ? IDS_INACTIVEDISABLED : gadget->Flags & GFLG_SELECTED ? IDS_SELECTEDDISABLED : IDS_DISABLED;
    return (is_inactive ? IDS_INACTIVENORMAL : IDS_NORMAL) + !!(gadget->Flags & GFLG_SELECTED);
}

void draw_gadget_imagery(struct RastPort *rp, struct Gadget *gadget, const struct GadgetInfo *info)
{
    struct IBox box = gadget_box(gadget, info);
    bool is_alternate = (gadget->Flags & (GFLG_SELECTED | GFLG_GADGHIGHBITS)) == (GFLG_SELECTED | GFLG_GADGHIMAGE) && gadget->SelectRender;
    APTR render = is_alternate ? gadget->SelectRender : gadget->GadgetRender;
    if (gadget->Flags & GFLG_GADGIMAGE)
        DrawImageState(rp, render, box.Left, box.Top, gadget_state(gadget, info), info->gi_DrInfo);
    else if (render)
        DrawBorder(rp, render, box.Left, box.Top);
}

void draw_gadget_label(struct RastPort *rp, struct Gadget *gadget, const struct GadgetInfo *info)
{
    struct IBox box = gadget_box(gadget, info);
    const char *text = (char *)gadget->GadgetText;
    UWORD kind = is_custom(gadget) ? gadget->Flags & GFLG_LABELMASK : GFLG_LABELITEXT;
    if (!text)
        return;
    if (kind == GFLG_LABELITEXT)
        PrintIText(rp, gadget->GadgetText, box.Left, box.Top);
    else if (kind == GFLG_LABELIMAGE)
        DrawImageState(rp, (APTR)text, box.Left, box.Top, gadget_state(gadget, info), info->gi_DrInfo);
    else
        write_text(rp, info->gi_DrInfo->dri_Pens[gadget->Flags & GFLG_SELECTED ? FILLTEXTPEN : TEXTPEN],
                   box.Left + (box.Width - TextLength(rp, text, strlen(text))) / 2, box.Top + (box.Height - rp->TxHeight) / 2, text, strlen(text));
}

static const UWORD *mask_of(const struct Gadget *gadget)
{
    const struct BoolInfo *extra = (gadget->GadgetType & GTYP_GTYPEMASK) == GTYP_BOOLGADGET && gadget->Activation & GACT_BOOLEXTEND ? gadget->SpecialInfo : NULL;
    return extra && extra->Flags & BOOLMASK ? extra->Mask : NULL;
}

bool is_in_gadget(struct Gadget *gadget, struct GadgetInfo *info, WORD x, WORD y)
{
    struct IBox box = gadget_box(gadget, info);
    if (!box_has(&box, x + box.Left, y + box.Top))
        return false;
    if (is_custom(gadget))
        return call_gadget(gadget, &(struct gpHitTest){GM_HITTEST, info, {x, y}});
    return !mask_of(gadget) || mask_of(gadget)[y * ((box.Width + 15) >> 4) + (x >> 4)] & 0x8000 >> (x & 15);
}

void invert_gadget(struct RastPort *rp, struct Gadget *gadget, const struct GadgetInfo *info)
{
    struct IBox box = gadget_box(gadget, info);
    UWORD highlight = gadget->Flags & GFLG_GADGHIGHBITS;
    rp->DrawMode = COMPLEMENT;
    if (highlight == GFLG_GADGHBOX)
        invert_box(rp, box.Left - 4, box.Top - 2, box.Width + 8, box.Height + 4);
    if (highlight == GFLG_GADGHCOMP && mask_of(gadget))
        BltTemplate(mask_of(gadget), 0, (box.Width + 15) >> 4 << 1, rp, box.Left, box.Top, box.Width, box.Height);
    else if (highlight <= GFLG_GADGHBOX)
        invert_box(rp, box.Left, box.Top, box.Width, box.Height);
}

static void draw_boolean(struct Gadget *gadget, const struct gpRender *message)
{
    struct RastPort *rp = message->gpr_RPort;
    bool is_toggle = message->gpr_Redraw == GREDRAW_TOGGLE;
    if (!is_toggle || (gadget->Flags & GFLG_GADGHIGHBITS) == GFLG_GADGHIMAGE) {
        draw_gadget_imagery(rp, gadget, message->gpr_GInfo);
        draw_gadget_label(rp, gadget, message->gpr_GInfo);
    }
    if (is_toggle || gadget->Flags & GFLG_SELECTED)
        invert_gadget(rp, gadget, message->gpr_GInfo);
    ghost_if_disabled(rp, gadget, message->gpr_GInfo);
}

void ghost_if_disabled(struct RastPort *rp, const struct Gadget *gadget, const struct GadgetInfo *info)
{
    struct IBox box = gadget_box(gadget, info);
    if ((gadget->Flags & (GFLG_DISABLED | GFLG_IMAGEDISABLE)) == GFLG_DISABLED)
        ghost(rp, &box, info->gi_Pens.BlockPen);
}

static void select_boolean(struct Gadget *gadget, struct GadgetInfo *info, bool is_selected)
{
    if (!(gadget->Flags & GFLG_SELECTED) != is_selected)
        return;
    gadget->Flags ^= GFLG_SELECTED;
    redraw_gadget(gadget, info, GREDRAW_TOGGLE);
}

/* A toggle changes when it is pressed, and any other is selected for as long as it is held. */
ULONG serve_boolean(struct Gadget *gadget, Msg message)
{
    struct gpInput *input = (APTR)message;
    bool toggles = gadget->Activation & GACT_TOGGLESELECT;
    switch (message->MethodID) {
    case GM_RENDER: return draw_boolean(gadget, (APTR)message), 0;
    case GM_GOACTIVE:
        if (!input->gpi_IEvent)
            return GMR_NOREUSE;
        select_boolean(gadget, input->gpi_GInfo, !toggles || !(gadget->Flags & GFLG_SELECTED));
        return GMR_MEACTIVE;
    case GM_HANDLEINPUT:
        if (input->gpi_IEvent->ie_Class != IECLASS_RAWMOUSE)
            return GMR_MEACTIVE;
        bool is_over = is_in_gadget(gadget, input->gpi_GInfo, input->gpi_Mouse.X, input->gpi_Mouse.Y);
        if (!toggles && gadget->Activation & GACT_RELVERIFY)
            select_boolean(gadget, input->gpi_GInfo, is_over);
        return input->gpi_IEvent->ie_Code != SELECTUP ? GMR_MEACTIVE : is_over && gadget->Activation & (GACT_RELVERIFY | GACT_ENDGADGET) ? GMR_NOREUSE | GMR_VERIFY : GMR_REUSE;
    case GM_GOINACTIVE:
        if (!toggles)
            select_boolean(gadget, input->gpi_GInfo, false);
    }
    return 0;
}

void adopt_gadgets(struct Gadget *gadget, struct Window *window, struct Requester *requester, WORD count, bool is_initial)
{
    for (; gadget && count--; gadget = gadget->NextGadget) {
        struct GadgetInfo info;
        describe_place(&info, gadget, window, requester);
        if (is_custom(gadget) && gadget->Flags & RELATIVE)
            call_gadget(gadget, &(struct gpLayout){GM_LAYOUT, &info, is_initial});
        struct IBox box = gadget_box(gadget, &info);
        bool is_in_border = box.Left < window->BorderLeft || box.Top < window->BorderTop || box.Left + box.Width > window->Width - window->BorderRight ||
                            box.Top + box.Height > window->Height - window->BorderBottom;
        if (is_initial && !requester && !is_flat(info.gi_DrInfo))
            SET_FLAG(gadget->Activation, GACT_BORDERSNIFF, window->Flags & WFLG_GIMMEZEROZERO ? gadget->GadgetType & GTYP_GZZGADGET : is_in_border);
    }
}

/* The last is drawn first, so that the one which a click finds is on top. */
void draw_gadgets(struct Gadget *first, struct Window *window, struct Requester *requester, WORD wanted, enum Which which)
{
    struct Gadget *batch[BATCH], *gadget = first;
    LONG count = 0;
    lock_drawing(window->WScreen);
    for (; gadget && count < (UWORD)wanted; gadget = gadget->NextGadget)
        count++;
    for (WORD size; count; count -= size) {
        size = min(count, BATCH), gadget = first;
        for (LONG i = size - count; i < size; i++, gadget = gadget->NextGadget)
            if (i >= 0)
                batch[i] = gadget;
        for (WORD i = size; i--;) {
            struct GadgetInfo info;
            gadget = batch[i];
            bool is_in_border = gadget->Activation & IN_BORDER || gadget->GadgetType & GTYP_GZZGADGET;
            if (which != ALL_GADGETS && !is_in_border && !(which == RELATIVE_GADGETS && gadget->Flags & RELATIVE))
                continue;
            describe_place(&info, gadget, window, requester);
            redraw_gadget(gadget, &info, GREDRAW_REDRAW);
        }
    }
    unlock_drawing(window->WScreen);
}

void erase_relative_gadgets(struct Window *window)
{
    for (struct Gadget *gadget = window->FirstGadget; gadget; gadget = gadget->NextGadget) {
        struct GadgetInfo info;
        struct Canvas canvas;
        if (!(gadget->Flags & RELATIVE))
            continue;
        describe_place(&info, gadget, window, NULL);
        struct IBox box = gadget_box(gadget, &info);
        Rect r = rect_at(box.Left, box.Top, box.Width, box.Height);
        EraseRect(open_canvas(&canvas, window->WScreen, info.gi_Layer), r.MinX, r.MinY, r.MaxX, r.MaxY);
        OrRectRegion(info.gi_Layer->DamageList, &r);
        info.gi_Layer->Flags |= LAYERREFRESH | LAYERIREFRESH;
        close_canvas(&canvas);
    }
}

void RefreshGList(struct Gadget *first, struct Window *window, struct Requester *requester, WORD count)
{
    if (!first || !window)
        return;
    requester = find_requester(first, window, requester);
    if (requester && count == -2)
        first = requester->ReqGadget;
    draw_gadgets(first, window, requester, count < 0 ? -1 : count, ALL_GADGETS);
}

void RefreshGadgets(struct Gadget *first, struct Window *window, struct Requester *requester) { RefreshGList(first, window, requester, -1); }

/* Gadgets that are in the list already are taken out first, since a second entry would make it a ring. */
UWORD AddGList(struct Window *window, struct Gadget *first, UWORD position, WORD count, struct Requester *requester)
{
    if (!first || !count)
        return -1;
    requester = first->GadgetType & GTYP_REQGADGET ? requester : NULL;
    struct Gadget **link = requester ? &requester->ReqGadget : &window->FirstGadget, *last = first;
    UWORD place = 0;
    lock_drawing(window->WScreen);
    WORD added = 1;
    for (; last->NextGadget && added != count && last->NextGadget != *link; added++)
        last = last->NextGadget;
    for (struct Gadget **old = link; *old; old = &(*old)->NextGadget)
        if (*old == first && !(*old = last->NextGadget))
            break;
    for (; *link && place != position; place++)
        link = &(*link)->NextGadget;
    last->NextGadget = *link;
    *link = first;
    adopt_gadgets(first, window, requester, added, true);
    unlock_drawing(window->WScreen);
    return place;
}

UWORD AddGadget(struct Window *window, struct Gadget *gadget, UWORD position) { return AddGList(window, gadget, position, 1, NULL); }

UWORD RemoveGList(struct Window *window, struct Gadget *first, WORD count)
{
    if (!window || !first || !count)
        return -1;
    lock_drawing(window->WScreen);
    struct Requester *requester = find_requester(first, window, NULL);
    struct Gadget **link = requester ? &requester->ReqGadget : &window->FirstGadget, *last = NULL;
    UWORD place = 0;
    for (; *link && *link != first; place++)
        link = &(*link)->NextGadget;
    for (; *link && count--; *link = last->NextGadget)
        if ((last = *link) == INTUITION->active.gadget)
            abort_active_gadget(window);
    if (last)
        last->NextGadget = NULL;
    unlock_drawing(window->WScreen);
    return last ? place : -1;
}

UWORD RemoveGadget(struct Window *window, struct Gadget *gadget) { return RemoveGList(window, gadget, 1); }

static void enable_gadget(struct Gadget *gadget, struct Window *window, struct Requester *requester, bool is_on)
{
    SET_FLAG(gadget->Flags, GFLG_DISABLED, !is_on);
    RefreshGList(gadget, window, requester, 1);
}

void OnGadget(struct Gadget *gadget, struct Window *window, struct Requester *requester) { enable_gadget(gadget, window, requester, true); }
void OffGadget(struct Gadget *gadget, struct Window *window, struct Requester *requester) { enable_gadget(gadget, window, requester, false); }

ULONG DoGadgetMethodA(struct Gadget *gadget, struct Window *window, struct Requester *requester, APTR message)
{
    struct GadgetInfo info;
    ULONG method = ((Msg)message)->MethodID;
    if (!gadget)
        return 0;
    if (window) {
        lock_drawing(window->WScreen);
        describe_place(&info, gadget, window, find_requester(gadget, window, requester));
    }
    ((APTR *)message)[method == OM_NEW || method == OM_SET || method == OM_NOTIFY || method == OM_UPDATE ? 2 : 1] = window ? &info : NULL;
    ULONG result = is_custom(gadget) ? call_gadget(gadget, message) : window ? serve_gadget(gadget, message) : 0;
    if (window)
        unlock_drawing(window->WScreen);
    return result;
}

ULONG SetGadgetAttrsA(struct Gadget *gadget, struct Window *window, struct Requester *requester, const struct TagItem *tags)
{
    return DoGadgetMethodA(gadget, window, requester, &(struct opSet){OM_SET, tags});
}

void NewModifyProp(struct Gadget *gadget, struct Window *window, struct Requester *requester, UWORD flags, UWORD x_pot, UWORD y_pot,
                   UWORD x_body, UWORD y_body, WORD count)
{
    struct PropInfo *prop = gadget->SpecialInfo;
    struct GadgetInfo info;
    bool has_new_flags = (prop->Flags ^ flags) & (AUTOKNOB | PROPBORDERLESS | PROPNEWLOOK);
    prop->Flags = (prop->Flags & KNOBHIT) | (flags & ~KNOBHIT);
    prop->HorizPot = x_pot, prop->VertPot = y_pot, prop->HorizBody = x_body, prop->VertBody = y_body;
    if (!window)
        return;
    describe_place(&info, gadget, window, find_requester(gadget, window, requester));
    redraw_gadget(gadget, &info, has_new_flags ? GREDRAW_REDRAW : GREDRAW_UPDATE);
    if (count != 1 && count)
        RefreshGList(gadget->NextGadget, window, requester, count < 0 ? -1 : count - 1);
}

void ModifyProp(struct Gadget *gadget, struct Window *window, struct Requester *requester, UWORD flags, UWORD x_pot, UWORD y_pot, UWORD x_body, UWORD y_body)
{
    NewModifyProp(gadget, window, requester, flags, x_pot, y_pot, x_body, y_body, 1);
}

BOOL ActivateGadget(struct Gadget *gadget, struct Window *window, struct Requester *requester)
{
    struct GadgetInfo info;
    lock_intuition();
    bool may = gadget && window == ACTIVE_WINDOW && INTUITION->activity == IDLE && !INTUITION->active.gadget &&
               (requester = find_requester(gadget, window, NULL)) == window->FirstRequest;
    if (may) {
        describe_place(&info, gadget, window, requester);
        press_gadget(gadget, &info, NULL);
    }
    may = may && INTUITION->active.gadget == gadget;
    unlock_intuition();
    return may;
}
