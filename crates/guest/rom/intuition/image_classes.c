/* The classes of images. An image object is a struct Image whose Depth is CUSTOMIMAGEDEPTH. */
#include "intuition.h"

static inline const struct TagItem *tags_of(Msg message) { return ((struct opSet *)message)->ops_AttrList; }
static inline bool sets_tags(Msg message) { return message->MethodID == OM_NEW || message->MethodID == OM_SET; }
static inline bool draws(Msg message) { return message->MethodID == IM_DRAW || message->MethodID == IM_DRAWFRAME; }

static struct IBox drawn_box(const struct Image *image, const struct impDraw *draw)
{
    bool is_sized = draw->MethodID == IM_DRAWFRAME;
    return (struct IBox){image->LeftEdge + draw->imp_Offset.X, image->TopEdge + draw->imp_Offset.Y, is_sized ? draw->imp_Dimensions.Width : image->Width,
                         is_sized ? draw->imp_Dimensions.Height : image->Height};
}

static ULONG get_image_attribute(const struct Image *image, struct opGet *get)
{
    const LONG values[] = {image->LeftEdge, image->TopEdge, image->Width, image->Height, image->PlanePick, image->PlaneOnOff, (LONG)image->ImageData};
    if (get->opg_AttrID - IA_Left >= COUNT(values))
        return false;
    *get->opg_Storage = values[get->opg_AttrID - IA_Left];
    return true;
}

ULONG serve_image_class(Class *class, APTR object, Msg message)
{
    struct Image *image = object, plain;
    const struct impErase *erase = (APTR)message;
    const struct impHitTest *hit = (APTR)message;
    switch (message->MethodID) {
    case OM_NEW:
        if (!(image = (APTR)do_super_method(class, object, message)))
            return 0;
        *image = (struct Image){0, 0, 80, 40, CUSTOMIMAGEDEPTH};
        /* fall through */
    case OM_SET:
        FOR_EACH_TAG(item, tags_of(message)) {
            if (item->ti_Tag - IA_Left < 4)
                (&image->LeftEdge)[item->ti_Tag - IA_Left] = item->ti_Data;
            else if (item->ti_Tag == IA_FGPen || item->ti_Tag == IA_BGPen)
                (&image->PlanePick)[item->ti_Tag - IA_FGPen] = item->ti_Data;
            else if (item->ti_Tag == IA_Data)
                image->ImageData = (APTR)item->ti_Data;
        }
        return message->MethodID == OM_NEW ? (ULONG)image : true;
    case OM_GET: return get_image_attribute(image, (APTR)message);
    case IM_DRAWFRAME: {
        struct impDraw draw = *(struct impDraw *)message;
        draw.MethodID = IM_DRAW;
        return do_method(object, &draw);
    }
    case IM_DRAW:
        plain = *image, plain.Depth = 0, plain.NextImage = NULL;
        if (image->ImageData)
            DrawImage(erase->imp_RPort, &plain, erase->imp_Offset.X, erase->imp_Offset.Y);
        return true;
    case IM_ERASE: case IM_ERASEFRAME:
        plain = *image, plain.Depth = 0, plain.NextImage = NULL;
        if (message->MethodID == IM_ERASEFRAME)
            plain.Width = erase->imp_Dimensions.Width, plain.Height = erase->imp_Dimensions.Height;
        return EraseImage(erase->imp_RPort, &plain, erase->imp_Offset.X, erase->imp_Offset.Y), true;
    case IM_HITTEST: return box_has((APTR)image, hit->imp_Point.X, hit->imp_Point.Y);
    case IM_HITFRAME:
        return box_has(&(struct IBox){image->LeftEdge, image->TopEdge, hit->imp_Dimensions.Width, hit->imp_Dimensions.Height}, hit->imp_Point.X, hit->imp_Point.Y);
    default: return do_super_method(class, object, message);
    }
}

static ULONG fit_frame(const struct FrameData *frame, const struct impFrameBox *fit)
{
    const struct IBox *contents = fit->imp_ContentsBox;
    struct IBox *box = fit->imp_FrameBox;
    if (!(fit->imp_FrameFlags & FRAMEF_SPECIFY))
        box->Width = contents->Width + 4 * (max(frame->type, 1) + 1), box->Height = contents->Height + 2 * (max(frame->type, 1) + 1);
    box->Left = contents->Left - (box->Width - contents->Width) / 2, box->Top = contents->Top - (box->Height - contents->Height) / 2;
    return true;
}

ULONG serve_frame_class(Class *class, APTR object, Msg message)
{
    const struct impDraw *draw = (APTR)message;
    if (message->MethodID == IM_FRAMEBOX)
        return fit_frame(INST_DATA(class, object), (APTR)message);
    ULONG result = draws(message) ? true : do_super_method(class, object, message);
    struct FrameData *frame = INST_DATA(class, message->MethodID == OM_NEW ? (APTR)result : object);
    if (sets_tags(message) && result) {
        frame->type = tag_data(tags_of(message), IA_FrameType, tag_data(tags_of(message), IA_DoubleEmboss, false) ? FRAME_RIDGE : frame->type);
        frame->is_recessed = tag_data(tags_of(message), IA_Recessed, frame->is_recessed);
        frame->has_edges_only = tag_data(tags_of(message), IA_EdgesOnly, frame->has_edges_only);
    } else if (draws(message)) {
        struct IBox box = drawn_box(object, draw);
        bool is_selected = draw->imp_State == IDS_SELECTED || draw->imp_State == IDS_INACTIVESELECTED;
        if (!frame->has_edges_only)
            fill_box(draw->imp_RPort, draw->imp_DrInfo ? draw->imp_DrInfo->dri_Pens[is_selected ? FILLPEN : BACKGROUNDPEN] : 3 * is_selected, box.Left, box.Top, box.Width, box.Height);
        draw_frame(draw->imp_RPort, &box, frame->type, frame->is_recessed != is_selected, draw->imp_DrInfo);
    }
    return result;
}

ULONG serve_system_image_class(Class *class, APTR object, Msg message)
{
    const struct impDraw *draw = (APTR)message;
    if (draws(message)) {
        const struct SystemImageData *data = INST_DATA(class, object);
        struct IBox box = drawn_box(object, draw);
        return draw_system_image(draw->imp_RPort, data->which, &box, draw->imp_State, draw->imp_DrInfo ?: data->info), true;
    }
    if (message->MethodID != OM_NEW)
        return do_super_method(class, object, message);
    const struct TagItem *tags = tags_of(message);
    struct SystemImageData data = {tag_data(tags, SYSIA_Which, -1), (APTR)tag_data(tags, SYSIA_DrawInfo, 0)};
    Point size = data.info ? system_image_size(data.which, tag_data(tags, SYSIA_Size, SYSISIZE_MEDRES) != SYSISIZE_LOWRES, data.info,
                                               (APTR)tag_data(tags, SYSIA_ReferenceFont, 0) ?: data.info->dri_Font) : (Point){};
    struct Image *image = size.x ? (APTR)do_super_method(class, object, message) : NULL;
    if (image) {
        image->Width = tag_data(tags, IA_Width, size.x), image->Height = tag_data(tags, IA_Height, size.y);
        *(struct SystemImageData *)INST_DATA(class, image) = data;
    }
    return (ULONG)image;
}

ULONG serve_fill_class(Class *class, APTR object, Msg message)
{
    const struct impDraw *draw = (APTR)message;
    ULONG result = draws(message) ? true : do_super_method(class, object, message);
    struct Image *image = message->MethodID == OM_NEW ? (APTR)result : object;
    struct FillData *fill = INST_DATA(class, image);
    if (sets_tags(message) && result) {
        fill->pattern = (APTR)tag_data(tags_of(message), IA_APattern, (ULONG)fill->pattern);
        fill->power = tag_data(tags_of(message), IA_APatSize, fill->power);
        fill->mode = tag_data(tags_of(message), IA_Mode, fill->mode);
    } else if (draws(message)) {
        struct IBox box = drawn_box(image, draw);
        struct RastPort rp = *draw->imp_RPort;
        SetABPenDrMd(&rp, image->PlanePick, image->PlaneOnOff, fill->mode);
        SetAfPt(&rp, fill->pattern, fill->power);
        RectFill(&rp, box.Left, box.Top, box.Left + box.Width - 1, box.Top + box.Height - 1);
    }
    return result;
}

ULONG serve_text_class(Class *class, APTR object, Msg message)
{
    const struct impDraw *draw = (APTR)message;
    const struct Image *image = object;
    if (!draws(message))
        return do_super_method(class, object, message);
    print_texts(draw->imp_RPort, (APTR)image->ImageData, image->LeftEdge + draw->imp_Offset.X, image->TopEdge + draw->imp_Offset.Y, image->PlanePick);
    return true;
}
