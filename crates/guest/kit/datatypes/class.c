/* The class of all data type objects. */
#include "datatypes.h"
#include "library.h"

enum { STM_PLAY = 2, FIF_SCROLLABLE = 2 };
struct dtFrameBox { ULONG MethodID; APTR info, contents; struct FrameInfo *frame; };
struct dtTrigger { ULONG MethodID; APTR info; ULONG function; };
struct dtDraw { ULONG MethodID; struct RastPort *port; LONG left, top, width, height, top_across, top_down; };

Class *data_class;

static ULONG do_super(APTR object, CPTR message) { return call_hook(&data_class->cl_Super->cl_Dispatcher, object, message); }

static LONG *axis_field(struct Data *data, ULONG tag)
{
    ULONG index = tag - DTA_TopVert;
    return index < 8 ? &(index < 4 ? &data->down : &data->across)->top + index % 4 : NULL;
}

/* Returns whether it has scrolled. */
static bool set_tags(struct Data *data, const struct TagItem *tags)
{
    LONG before[] = {data->down.top, data->across.top};
    for (const struct TagItem *item; (item = next_tag(&tags));)
        switch (item->ti_Tag) {
        case DTA_TopVert: case DTA_TopHoriz: *axis_field(data, item->ti_Tag) = max(item->ti_Data, 0); break;
        case DTA_ObjectID: data->object_id = item->ti_Data; break;
        case DTA_UserData: data->user_data = item->ti_Data; break;
        default:
            if (data->kind->set)
                data->kind->set(data, item->ti_Tag, item->ti_Data);
        }
    return before[0] != data->down.top || before[1] != data->across.top;
}

static bool get(struct Data *data, ULONG tag, ULONG *value)
{
    switch (tag) {
    case DTA_TopVert ... DTA_HorizUnit: *value = *axis_field(data, tag); return true;
    case DTA_NominalVert: *value = data->down.total * data->down.unit; return true;
    case DTA_NominalHoriz: *value = data->across.total * data->across.unit; return true;
    case DTA_Name: *value = (ULONG)data->name; return true;
    case DTA_Title: case DTA_ObjName: *value = (ULONG)file_part(data->name); return true;
    case DTA_SourceType: *value = DTST_FILE; return true;
    case DTA_DataType: *value = (ULONG)data_type(data->kind); return true;
    case DTA_Domain: *value = (ULONG)&data->domain; return true;
    case DTA_ObjectID: *value = data->object_id; return true;
    case DTA_UserData: *value = data->user_data; return true;
    default: return data->kind->get(data, tag, value);
    }
}

static void place(struct Data *data, const struct Gadget *gadget, const struct GadgetInfo *info)
{
    WORD width = info->gi_Domain.Width, height = info->gi_Domain.Height;
    data->domain = (struct IBox){gadget->LeftEdge + (gadget->Flags & GFLG_RELRIGHT ? width - 1 : 0),
                                 gadget->TopEdge + (gadget->Flags & GFLG_RELBOTTOM ? height - 1 : 0),
                                 gadget->Width + (gadget->Flags & GFLG_RELWIDTH ? width : 0),
                                 gadget->Height + (gadget->Flags & GFLG_RELHEIGHT ? height : 0)};
    data->down.visible = data->domain.Height / data->down.unit;
    data->across.visible = data->domain.Width / data->across.unit;
}

static bool lay_out(struct Data *data, struct Gadget *gadget, struct GadgetInfo *info)
{
    data->screen = data->screen ?: info ? info->gi_Screen : NULL;
    if (data->kind->lay_out && !data->kind->lay_out(data))
        return false;
    if (!info || !info->gi_Window)
        return true;
    place(data, gadget, info);
    struct TagItem news[8 + 5] = {
        {GA_ID, gadget->GadgetID}, {DTA_Busy, false}, {DTA_Sync, true}, {DTA_Title, (ULONG)file_part(data->name)}};
    for (int i = 0; i < 8; i++)
        news[4 + i] = (struct TagItem){DTA_TopVert + i, *axis_field(data, DTA_TopVert + i)};
    do_super(gadget, &(struct opUpdate){OM_NOTIFY, news, info});
    return true;
}

static ULONG draw(struct Data *data, struct RastPort *port, struct IBox box, LONG across, LONG down)
{
    if (data->kind->draw && port && box.Width > 0 && box.Height > 0)
        data->kind->draw(data, port, box, across, down);
    return true;
}

static ULONG frame(struct Data *data, struct FrameInfo *info)
{
    *info = (struct FrameInfo){0, {44, 44}, 4, 4, 4, data->across.total * data->across.unit,
                               data->down.total * data->down.unit, 1, .fri_Flags = FIF_SCROLLABLE};
    if (data->kind->frame)
        data->kind->frame(data, info);
    return true;
}

static ULONG trigger(struct Data *data, UWORD function)
{
    if (data->kind->trigger)
        data->kind->trigger(data, function);
    return data->kind->trigger != NULL;
}

ULONG dispatch(struct Gadget *gadget, Msg message)
{
    struct Data *data = INST_DATA(data_class, gadget);
    /* Most methods have it here. */
    struct GadgetInfo *info = ((struct gpLayout *)message)->gpl_GInfo;
    switch (message->MethodID) {
    case OM_SET: case OM_UPDATE: {
        const struct opSet *set = (APTR)message;
        ULONG changed = do_super(gadget, message);
        bool has_scrolled = set_tags(data, set->ops_AttrList);
        struct RastPort *port = has_scrolled && set->ops_GInfo ? ObtainGIRPort(set->ops_GInfo) : NULL;
        draw(data, port, data->domain, data->across.top, data->down.top);
        if (port)
            ReleaseGIRPort(port);
        return changed;
    }
    case OM_GET:
        return get(data, ((struct opGet *)message)->opg_AttrID, ((struct opGet *)message)->opg_Storage) ||
               do_super(gadget, message);
    case OM_DISPOSE:
        if (data->own && data->kind->dispose)
            data->kind->dispose(data);
        release(data->own);
        release(data->file);
        return do_super(gadget, message);
    case GM_LAYOUT: case DTM_PROCLAYOUT: case DTM_ASYNCLAYOUT: return lay_out(data, gadget, info);
    case GM_RENDER:
        place(data, gadget, info);
        return draw(data, ((struct gpRender *)message)->gpr_RPort, data->domain, data->across.top, data->down.top);
    case GM_HITTEST: return data->kind->trigger ? GMR_GADGETHIT : 0;
    case GM_GOACTIVE: return trigger(data, STM_PLAY), GMR_NOREUSE;
    case DTM_TRIGGER: return trigger(data, ((struct dtTrigger *)message)->function);
    case DTM_FRAMEBOX: return frame(data, ((struct dtFrameBox *)message)->frame);
    case DTM_OBTAINDRAWINFO:
        set_tags(data, ((struct opSet *)message)->ops_AttrList);
        return lay_out(data, gadget, NULL);
    case DTM_DRAW: {
        const struct dtDraw *order = (APTR)message;
        struct IBox box = {order->left, order->top, order->width, order->height};
        return draw(data, order->port, box, order->top_across, order->top_down);
    }
    default: return do_super(gadget, message);
    }
}
REGISTER_ENTRY(dispatcher_entry, dispatch, a2, a1)

bool make_class(void)
{
    if ((data_class = MakeClass(NULL, "gadgetclass", NULL, sizeof(struct Data), 0)))
        data_class->cl_Dispatcher.h_Entry = dispatcher_entry;
    return data_class;
}
