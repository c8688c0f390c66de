/* The classes of gadgets. Those for knobs and strings are the classic gadgets with attributes. */
#include "intuition.h"

static inline const struct TagItem *tags_of(Msg message) { return ((struct opSet *)message)->ops_AttrList; }
static inline bool sets_tags(Msg message) { return message->MethodID == OM_NEW || message->MethodID == OM_SET || message->MethodID == OM_UPDATE; }
static inline bool gives_input(Msg message) { return message->MethodID == GM_GOACTIVE || message->MethodID == GM_HANDLEINPUT; }

static ULONG forward(struct Hook *unused, APTR object, Msg message) { return do_method(object, message); }
ENTRY(ULONG, gadget_hook_entry, forward, a0, a2, a1)
static const struct Hook gadget_hook = {.h_Entry = (APTR)gadget_hook_entry};

#define FLAG(field, flag) offsetof(struct Gadget, field), flag
static const struct Switch { ULONG tag; UWORD offset, flag; } switches[] = {
    {GA_Disabled, FLAG(Flags, GFLG_DISABLED)}, {GA_Selected, FLAG(Flags, GFLG_SELECTED)}, {GA_TabCycle, FLAG(Flags, GFLG_TABCYCLE)},
    {GA_RelSpecial, FLAG(Flags, GFLG_RELSPECIAL)}, {GA_GZZGadget, FLAG(GadgetType, GTYP_GZZGADGET)}, {GA_SysGadget, FLAG(GadgetType, GTYP_SYSGADGET)},
    {GA_EndGadget, FLAG(Activation, GACT_ENDGADGET)}, {GA_Immediate, FLAG(Activation, GACT_IMMEDIATE)}, {GA_RelVerify, FLAG(Activation, GACT_RELVERIFY)},
    {GA_FollowMouse, FLAG(Activation, GACT_FOLLOWMOUSE)}, {GA_RightBorder, FLAG(Activation, GACT_RIGHTBORDER)},
    {GA_LeftBorder, FLAG(Activation, GACT_LEFTBORDER)}, {GA_TopBorder, FLAG(Activation, GACT_TOPBORDER)},
    {GA_BottomBorder, FLAG(Activation, GACT_BOTTOMBORDER)}, {GA_ToggleSelect, FLAG(Activation, GACT_TOGGLESELECT)},
    {GA_GadgetHelp, offsetof(struct ExtGadget, MoreFlags) + 2, GMORE_GADGETHELP}};

static void set_gadget_attribute(struct Gadget *gadget, ULONG tag, ULONG value, bool is_new)
{
    static const UBYTE relative_flags[] = {GFLG_RELRIGHT, GFLG_RELBOTTOM, GFLG_RELWIDTH, GFLG_RELHEIGHT};
    for (const struct Switch *row = switches; row < switches + COUNT(switches); row++)
        if (row->tag == tag)
            SET_FLAG(*(UWORD *)((APTR)gadget + row->offset), row->flag, value);
    if (tag - GA_Left < 8) {
        (&gadget->LeftEdge)[(tag - GA_Left) / 2] = value;
        SET_FLAG(gadget->Flags, relative_flags[(tag - GA_Left) / 2], (tag - GA_Left) & 1);
    }
    switch (tag) {
    case GA_Text: case GA_IntuiText: case GA_LabelImage:
        gadget->GadgetText = (APTR)value;
        gadget->Flags = (gadget->Flags & ~GFLG_LABELMASK) | (tag == GA_Text ? GFLG_LABELSTRING : tag == GA_LabelImage ? GFLG_LABELIMAGE : 0);
        break;
    case GA_Image: case GA_Border: gadget->GadgetRender = (APTR)value, SET_FLAG(gadget->Flags, GFLG_GADGIMAGE, tag == GA_Image); break;
    case GA_SelectRender: gadget->SelectRender = (APTR)value, value = GFLG_GADGHIMAGE; /* fall through */
    case GA_Highlight: gadget->Flags = (gadget->Flags & ~GFLG_GADGHIGHBITS) | (value & GFLG_GADGHIGHBITS); break;
    case GA_ID: gadget->GadgetID = value; break;
    case GA_UserData: gadget->UserData = (APTR)value; break;
    case GA_SpecialInfo: gadget->SpecialInfo = (APTR)value; break;
    case GA_SysGType: gadget->GadgetType = (gadget->GadgetType & ~GTYP_SYSTYPEMASK) | (value & GTYP_SYSTYPEMASK); break;
    case GA_Next: gadget->NextGadget = (APTR)value; break;
    case GA_Previous:
        if (is_new && value)
            gadget->NextGadget = ((struct Gadget *)value)->NextGadget, ((struct Gadget *)value)->NextGadget = gadget;
        break;
    case GA_Bounds:
        if (value)
            *(struct IBox *)&((struct ExtGadget *)gadget)->BoundsLeftEdge = *(struct IBox *)value, ((struct ExtGadget *)gadget)->MoreFlags |= GMORE_BOUNDS;
    }
}

static ULONG get_gadget_attribute(const struct Gadget *gadget, const struct opGet *get)
{
    ULONG tag = get->opg_AttrID;
    for (const struct Switch *row = switches; row < switches + COUNT(switches); row++)
        if (row->tag == tag)
            return *get->opg_Storage = (*(const UWORD *)((CPTR)gadget + row->offset) & row->flag) != 0, true;
    if (tag - GA_Left < 8)
        return *get->opg_Storage = (&gadget->LeftEdge)[(tag - GA_Left) / 2], true;
    return tag == GA_ID ? (*get->opg_Storage = gadget->GadgetID, true) : tag == GA_UserData ? (*get->opg_Storage = (ULONG)gadget->UserData, true) : false;
}

ULONG serve_gadget_class(Class *class, APTR object, Msg message)
{
    ULONG result;
    bool is_new = message->MethodID == OM_NEW;
    struct GadgetData *data = is_new ? (APTR)do_super_method(class, object, message) : object;
    struct Gadget *gadget = &data->gadget.Gadget;
    if (!data)
        return 0;
    if (is_new)
        *gadget = (struct Gadget){.Width = 80, .Height = 40, .Flags = GFLG_EXTENDED, .GadgetType = GTYP_CUSTOMGADGET, .MutualExclude = (LONG)&gadget_hook};
    if (serve_connection(&data->connection, message, &result))
        return result;
    switch (message->MethodID) {
    case OM_NEW: case OM_SET: case OM_UPDATE:
        FOR_EACH_TAG(item, tags_of(message))
            if (message->MethodID != OM_UPDATE || item->ti_Tag != GA_ID)
                set_gadget_attribute(gadget, item->ti_Tag, item->ti_Data, is_new), result |= item->ti_Tag - GA_Left < 15 || item->ti_Tag == GA_Selected;
        return is_new ? (ULONG)gadget : result;
    case OM_GET: return get_gadget_attribute(gadget, (APTR)message);
    case GM_HITTEST: return GMR_GADGETHIT;
    case GM_HELPTEST: return GMR_HELPHIT;
    case GM_GOACTIVE: case GM_HANDLEINPUT: return GMR_NOREUSE;
    default: return do_super_method(class, object, message);
    }
}

static void announce(struct Gadget *gadget, struct GadgetInfo *info, ULONG tag, ULONG value, bool is_interim)
{
    struct TagItem tags[] = {{tag, value}, {tag == GA_ID ? TAG_IGNORE : GA_ID, gadget->GadgetID}, {TAG_DONE}};
    do_method(gadget, &(struct opUpdate){OM_NOTIFY, tags, info, is_interim ? OPUF_INTERIM : 0});
}

/* The pot and the body that show `visible` of `total` things, from `top`. */
static void aim_knob(struct PropData *data)
{
    LONG hidden = max(data->total - data->visible, 0), shift = 0;
    data->top = clamp(data->top, 0, hidden);
    while (data->total >> shift > 0x7FFF)
        shift++;
    UWORD pot = hidden >> shift ? (ULONG)(data->top >> shift) * MAXPOT / (hidden >> shift) : 0;
    UWORD body = hidden ? (ULONG)(data->visible >> shift) * MAXBODY / max(data->total >> shift, 1) : MAXBODY;
    if (data->info.Flags & FREEVERT)
        data->info.VertPot = pot, data->info.VertBody = body;
    else
        data->info.HorizPot = pot, data->info.HorizBody = body;
}

static LONG top_of_knob(const struct PropData *data)
{
    ULONG hidden = max(data->total - data->visible, 0), pot = data->info.Flags & FREEVERT ? data->info.VertPot : data->info.HorizPot;
    return hidden / MAXPOT * pot + (hidden % MAXPOT * pot + MAXPOT / 2) / MAXPOT;
}

static bool set_prop_attributes(struct PropData *data, const struct TagItem *tags)
{
    bool has_counts = false, has_changed = false;
    FOR_EACH_TAG(item, tags) {
        ULONG value = item->ti_Data;
        has_counts |= item->ti_Tag - PGA_Total < 3, has_changed |= item->ti_Tag - PGA_Freedom <= PGA_NewLook - PGA_Freedom;
        switch (item->ti_Tag) {
        case PGA_Freedom: data->info.Flags = (data->info.Flags & ~(FREEHORIZ | FREEVERT)) | (value & (FREEHORIZ | FREEVERT)); break;
        case PGA_Borderless: SET_FLAG(data->info.Flags, PROPBORDERLESS, value); break;
        case PGA_NewLook: SET_FLAG(data->info.Flags, PROPNEWLOOK, value); break;
        case PGA_HorizPot: data->info.HorizPot = value; break;
        case PGA_HorizBody: data->info.HorizBody = value; break;
        case PGA_VertPot: data->info.VertPot = value; break;
        case PGA_VertBody: data->info.VertBody = value; break;
        case PGA_Total: data->total = value; break;
        case PGA_Visible: data->visible = value; break;
        case PGA_Top: data->top = value; break;
        }
    }
    if (has_counts)
        aim_knob(data);
    return has_changed;
}

ULONG serve_prop_class(Class *class, APTR object, Msg message)
{
    const struct gpInput *input = (APTR)message;
    struct opGet *get = (APTR)message;
    ULONG method = message->MethodID;
    ULONG result = method >= GM_RENDER && method <= GM_GOINACTIVE ? serve_proportional(object, message) : do_super_method(class, object, message);
    struct Gadget *gadget = method == OM_NEW ? (APTR)result : object;
    struct PropData *data = INST_DATA(class, gadget);
    if (!gadget)
        return 0;
    if (method == OM_NEW) {
        data->info = (struct PropInfo){FREEVERT | (gadget->GadgetRender ? 0 : AUTOKNOB), 0, 0, MAXBODY, MAXBODY};
        data->visible = 1;
        gadget->SpecialInfo = &data->info, gadget->GadgetRender = gadget->GadgetRender ?: &data->knob;
        gadget->Flags |= GFLG_GADGHNONE;
    }
    if (sets_tags(message) && (set_prop_attributes(data, tags_of(message)) || result) && method != OM_NEW)
        redraw_gadget(gadget, ((struct opSet *)message)->ops_GInfo, GREDRAW_REDRAW);
    if (method == OM_GET && get->opg_AttrID - PGA_Total < 3)
        return *get->opg_Storage = (&data->total)[get->opg_AttrID - PGA_Total], true;
    if (gives_input(message) && input->gpi_IEvent && (top_of_knob(data) != data->top || result != GMR_MEACTIVE))
        announce(gadget, input->gpi_GInfo, PGA_Top, *input->gpi_Termination = data->top = top_of_knob(data), result == GMR_MEACTIVE);
    return result;
}

static bool set_string_attributes(struct Gadget *gadget, struct StringData *data, const struct TagItem *tags)
{
    static const UBYTE modes[] = {SGM_REPLACE, SGM_FIXEDFIELD, SGM_NOFILTER};
    struct StringInfo *string = &data->info;
    bool has_changed = false;
    FOR_EACH_TAG(item, tags) {
        ULONG value = item->ti_Data, tag = item->ti_Tag;
        has_changed |= tag - STRINGA_MaxChars <= STRINGA_ExitHelp - STRINGA_MaxChars;
        switch (tag) {
        case STRINGA_BufferPos: string->BufferPos = value; break;
        case STRINGA_DispPos: string->DispPos = value; break;
        case STRINGA_AltKeyMap: SET_FLAG(gadget->Activation, GACT_ALTKEYMAP, (string->AltKeyMap = (APTR)value)); break;
        case STRINGA_Font: data->extension.Font = (APTR)value; break;
        case STRINGA_Pens: data->extension.Pens[0] = value, data->extension.Pens[1] = value >> 8; break;
        case STRINGA_ActivePens: data->extension.ActivePens[0] = value, data->extension.ActivePens[1] = value >> 8; break;
        case STRINGA_EditHook: data->extension.EditHook = (APTR)value; break;
        case STRINGA_EditModes: data->extension.InitialModes = value; break;
        case STRINGA_ReplaceMode: case STRINGA_FixedFieldMode: case STRINGA_NoFilterMode:
            SET_FLAG(data->extension.InitialModes, modes[tag - STRINGA_ReplaceMode], value);
            break;
        case STRINGA_ExitHelp: SET_FLAG(data->extension.InitialModes, SGM_EXITHELP, value); break;
        case STRINGA_Justification: gadget->Activation = (gadget->Activation & ~(GACT_STRINGCENTER | GACT_STRINGRIGHT)) | value; break;
        case STRINGA_LongVal: gadget->Activation |= GACT_LONGINT, format(string->Buffer, string->MaxChars, "%d", string->LongInt = value); break;
        case STRINGA_TextVal: gadget->Activation &= ~GACT_LONGINT, copy_text(string->Buffer, (char *)value ?: "", string->MaxChars); break;
        }
    }
    return has_changed;
}

static bool start_string(struct Gadget *gadget, struct StringData *data, const struct TagItem *tags)
{
    WORD size = max(tag_data(tags, STRINGA_MaxChars, SG_DEFAULTMAXCHARS), 1);
    data->info = (struct StringInfo){(APTR)tag_data(tags, STRINGA_Buffer, 0), (APTR)tag_data(tags, STRINGA_UndoBuffer, 0), .MaxChars = size, .Extension = &data->extension};
    data->extension = (struct StringExtend){.Pens = {1, 0}, .ActivePens = {1, 0}};
    gadget->SpecialInfo = &data->info;
    gadget->Flags |= GFLG_STRINGEXTEND;
    return data->info.Buffer || (data->info.Buffer = data->own_buffers = allocate(size + 1));
}

ULONG serve_string_class(Class *class, APTR object, Msg message)
{
    struct opGet *get = (APTR)message;
    ULONG method = message->MethodID;
    if (method == OM_DISPOSE)
        release(((struct StringData *)INST_DATA(class, object))->own_buffers);
    ULONG result = method >= GM_RENDER && method <= GM_GOINACTIVE ? serve_string(object, message) : do_super_method(class, object, message);
    struct Gadget *gadget = method == OM_NEW ? (APTR)result : object;
    struct StringData *data = INST_DATA(class, gadget);
    if (method == OM_NEW && (!gadget || !start_string(gadget, data, tags_of(message))))
        return DisposeObject(gadget), 0;
    if (sets_tags(message) && (set_string_attributes(gadget, data, tags_of(message)) || result) && method != OM_NEW)
        redraw_gadget(gadget, ((struct opSet *)message)->ops_GInfo, GREDRAW_REDRAW);
    if (method == OM_GET && (get->opg_AttrID == STRINGA_LongVal || get->opg_AttrID == STRINGA_TextVal))
        return *get->opg_Storage = get->opg_AttrID == STRINGA_LongVal ? data->info.LongInt : (LONG)data->info.Buffer, true;
    if (method == GM_HANDLEINPUT && result != GMR_MEACTIVE) {
        bool is_number = gadget->Activation & GACT_LONGINT;
        announce(gadget, ((struct gpInput *)message)->gpi_GInfo, is_number ? STRINGA_LongVal : STRINGA_TextVal, is_number ? data->info.LongInt : (LONG)data->info.Buffer, false);
    }
    return result;
}

static inline struct Image *image_of(const struct Gadget *gadget) { return gadget->Flags & GFLG_GADGIMAGE ? gadget->GadgetRender : NULL; }

/* While it is held it announces its ID at each tick, negated if the pointer has left it. */
static ULONG work_button(struct Gadget *gadget, const struct gpInput *input)
{
    const struct InputEvent *event = input->gpi_IEvent;
    if (!event)
        return GMR_NOREUSE;
    bool toggles = gadget->Activation & GACT_TOGGLESELECT, is_released = event->ie_Class == IECLASS_RAWMOUSE && event->ie_Code == SELECTUP;
    bool is_over = is_in_gadget(gadget, input->gpi_GInfo, input->gpi_Mouse.X, input->gpi_Mouse.Y);
    bool is_selected = toggles ? !(gadget->Flags & GFLG_SELECTED) : is_over && !is_released;
    if (!(gadget->Flags & GFLG_SELECTED) == is_selected) {
        gadget->Flags ^= GFLG_SELECTED;
        redraw_gadget(gadget, input->gpi_GInfo, GREDRAW_TOGGLE);
    }
    if (input->MethodID == GM_GOACTIVE || is_released || event->ie_Class == IECLASS_TIMER)
        announce(gadget, input->gpi_GInfo, GA_ID, is_over ? gadget->GadgetID : -gadget->GadgetID, !is_released && !toggles);
    return toggles || is_released ? GMR_NOREUSE | (is_over ? GMR_VERIFY : 0) : GMR_MEACTIVE;
}

ULONG serve_button_class(Class *class, APTR object, Msg message)
{
    struct Gadget *gadget = object;
    const struct gpHitTest *hit = (APTR)message;
    ULONG result;
    switch (message->MethodID) {
    case GM_RENDER: return serve_boolean(gadget, message);
    case GM_GOACTIVE: case GM_HANDLEINPUT: return work_button(gadget, (APTR)message);
    case GM_GOINACTIVE: return serve_boolean(gadget, message);
    case GM_HITTEST: return PointInImage((UWORD)hit->gpht_Mouse.X << 16 | (UWORD)hit->gpht_Mouse.Y, image_of(gadget)) ? GMR_GADGETHIT : 0;
    default: result = do_super_method(class, object, message);
    }
    gadget = message->MethodID == OM_NEW ? (APTR)result : gadget;
    if (gadget && sets_tags(message) && FindTagItem(GA_Image, tags_of(message)) && image_of(gadget)) {
        gadget->Width = tag_data(tags_of(message), GA_Width, image_of(gadget)->Width), gadget->Height = tag_data(tags_of(message), GA_Height, image_of(gadget)->Height);
        if (image_of(gadget)->Depth == CUSTOMIMAGEDEPTH && !FindTagItem(GA_Highlight, tags_of(message)))
            gadget->Flags = (gadget->Flags & ~GFLG_GADGHIGHBITS) | GFLG_GADGHIMAGE;
    }
    if (sets_tags(message) && message->MethodID != OM_NEW && result)
        redraw_gadget(gadget, ((struct opSet *)message)->ops_GInfo, GREDRAW_REDRAW);
    return result;
}

static struct IBox label_size(const struct Gadget *gadget, const struct DrawInfo *info)
{
    struct RastPort rp;
    const struct IntuiText *text = gadget->GadgetText;
    UWORD kind = gadget->Flags & GFLG_LABELMASK;
    InitRastPort(&rp);
    if (info)
        SetFont(&rp, info->dri_Font);
    if (!text || kind == GFLG_LABELIMAGE)
        return text ? *(const struct IBox *)text : (struct IBox){};
    if (kind == GFLG_LABELSTRING)
        return (struct IBox){0, 0, TextLength(&rp, (char *)text, strlen((char *)text)), rp.TxHeight};
    return (struct IBox){text->LeftEdge, text->TopEdge, IntuiTextLength(text), text->ITextFont ? text->ITextFont->ta_YSize : rp.TxHeight};
}

static void draw_framed_button(struct Gadget *gadget, const struct gpRender *render)
{
    struct GadgetInfo *info = render->gpr_GInfo;
    struct IBox box = gadget_box(gadget, info), label = label_size(gadget, info->gi_DrInfo);
    struct Gadget centred = *gadget;
    if (image_of(gadget) && image_of(gadget)->Depth == CUSTOMIMAGEDEPTH)
        do_method(image_of(gadget), &(struct impDraw){IM_DRAWFRAME, render->gpr_RPort, {box.Left, box.Top}, gadget_state(gadget, info), info->gi_DrInfo, {box.Width, box.Height}});
    else
        draw_gadget_imagery(render->gpr_RPort, gadget, info);
    if ((gadget->Flags & GFLG_LABELMASK) != GFLG_LABELSTRING)
        centred.LeftEdge += (box.Width - label.Width) / 2 - label.Left, centred.TopEdge += (box.Height - label.Height) / 2 - label.Top;
    draw_gadget_label(render->gpr_RPort, &centred, info);
    ghost_if_disabled(render->gpr_RPort, gadget, info);
}

ULONG serve_framed_button_class(Class *class, APTR object, Msg message)
{
    if (message->MethodID == GM_RENDER)
        return draw_framed_button(object, (APTR)message), 0;
    ULONG result = message->MethodID == GM_HITTEST ? GMR_GADGETHIT : do_super_method(class, object, message);
    struct Gadget *gadget = (APTR)result;
    if (message->MethodID == OM_NEW && gadget && gadget->GadgetText && image_of(gadget) && image_of(gadget)->Depth == CUSTOMIMAGEDEPTH) {
        struct DrawInfo *info = (APTR)tag_data(tags_of(message), GA_DrawInfo, 0);
        struct IBox contents = label_size(gadget, info), frame = contents;
        do_method(image_of(gadget), &(struct impFrameBox){IM_FRAMEBOX, &contents, &frame, info});
        gadget->Width = tag_data(tags_of(message), GA_Width, frame.Width), gadget->Height = tag_data(tags_of(message), GA_Height, frame.Height);
    }
    return result;
}

/* A member's place becomes absolute when it joins. */
ULONG serve_group_class(Class *class, APTR object, Msg message)
{
    struct Gadget *group = object, *member = ((struct opMember *)message)->opam_Object, **link;
    struct GroupData *data = INST_DATA(class, object);
    struct gpHitTest *hit = (APTR)message;
    struct gpInput input;
    Point before;
    switch (message->MethodID) {
    case OM_NEW:
        if ((group = (APTR)do_super_method(class, object, message)))
            group->Width = group->Height = 0, group->Activation |= GACT_RELVERIFY;
        return (ULONG)group;
    case OM_ADDMEMBER: case OM_REMMEMBER:
        for (link = &data->first; *link && *link != member;)
            link = &(*link)->NextGadget;
        if (message->MethodID == OM_REMMEMBER)
            return *link ? (*link = member->NextGadget, true) : false;
        *link = member, member->NextGadget = NULL;
        group->Width = max(group->Width, member->LeftEdge + member->Width), group->Height = max(group->Height, member->TopEdge + member->Height);
        return member->LeftEdge += group->LeftEdge, member->TopEdge += group->TopEdge, true;
    case OM_SET:
        before = (Point){group->LeftEdge, group->TopEdge};
        do_super_method(class, object, message);
        for (member = data->first; member; member = member->NextGadget)
            member->LeftEdge += group->LeftEdge - before.x, member->TopEdge += group->TopEdge - before.y;
        return true;
    case OM_DISPOSE:
        while ((member = data->first))
            data->first = member->NextGadget, DisposeObject(member);
        break;
    case GM_RENDER:
        for (member = data->first; member; member = member->NextGadget)
            do_method(member, message);
        return 0;
    case GM_HITTEST:
        for (member = data->first; member && !is_in_gadget(member, hit->gpht_GInfo, hit->gpht_Mouse.X + group->LeftEdge - member->LeftEdge,
                                                           hit->gpht_Mouse.Y + group->TopEdge - member->TopEdge);)
            member = member->NextGadget;
        return (data->active = member) && !(member->Flags & GFLG_DISABLED) ? GMR_GADGETHIT : 0;
    case GM_GOACTIVE: case GM_HANDLEINPUT:
        if (!data->active)
            return GMR_NOREUSE;
        input = *(struct gpInput *)message;
        data->active->Activation |= GACT_ACTIVEGADGET;
        GadgetMouse(data->active, input.gpi_GInfo, &input.gpi_Mouse.X);
        return do_method(data->active, &input);
    case GM_GOINACTIVE: return do_method(data->active, message);
    }
    return do_super_method(class, object, message);
}
