/* datatypes.library's entry points, and telling what a file is. */
#include "../common/host.h"
#include "datatypes.h"
#include "library.h"

enum { HEAD_BYTES = 64, DTMSG_TYPE_OFFSET = 2100 };

struct DataType {
    struct Node dtn_Node1, dtn_Node2;
    const struct DataTypeHeader *dtn_Header;
    struct List dtn_ToolList;
    APTR unused[3];
};

static const struct Kind binary_kind = {{"Binary", "binary", "#?", NULL, MAKE_ID('s', 'y', 's', 't'), MAKE_ID('b', 'i', 'n', 'a')}};
static const struct Kind drawer_kind = {{"Directory", "directory", "#?", NULL, MAKE_ID('s', 'y', 's', 't'), MAKE_ID('d', 'i', 'r', 'e')}};
static const struct Kind *const kinds[] = {&picture_kind, &sound_kind, &text_kind, &binary_kind, &drawer_kind};
static struct DataType types[COUNT(kinds)];

bool set_up(struct Library *base)
{
    for (int i = 0; i < COUNT(kinds); i++) {
        types[i].dtn_Header = &kinds[i]->header;
        types[i].dtn_Node1.ln_Name = types[i].dtn_Node2.ln_Name = kinds[i]->header.dth_Name;
        new_list(&types[i].dtn_ToolList);
    }
    return open_intuition() && has_version(IntuitionBase, KICKSTART_3) && make_class();
}

bool is_busy(void) { return data_class->cl_ObjectCount; }
void tear_down(void) { FreeClass(data_class); }

struct DataType *data_type(const struct Kind *kind)
{
    int index = 0;
    while (kinds[index] != kind)
        index++;
    return &types[index];
}

static const struct Kind *kind_of_bytes(const UBYTE *head, LONG size)
{
    const struct Chunk *form = (APTR)head;
    if (size >= sizeof *form && form->id == ID_FORM)
        return form->type == ID_ILBM ? &picture_kind : form->type == ID_8SVX ? &sound_kind : &binary_kind;
    for (int i = 0; i < min(size, HEAD_BYTES); i++)
        if (head[i] < '\a' || (head[i] > '\r' && head[i] < 27))
            return &binary_kind;
    return &text_kind;
}

struct DataType *obtain_type(ULONG source, BPTR lock)
{
    if (source != DTST_FILE)
        return set_error(ERROR_NOT_IMPLEMENTED), NULL;
    char path[PATH_BYTES];
    ULONG head[HEAD_BYTES / 4];
    if (!name_of_lock(lock, path, sizeof path))
        return NULL;
    if (kind_of(path) > 0)
        return data_type(&drawer_kind);
    BPTR file = Open(path, MODE_OLDFILE);
    if (!file)
        return NULL;
    LONG size = Read(file, head, sizeof head);
    Close(file);
    return data_type(kind_of_bytes((UBYTE *)head, size));
}

static LONG fill(struct Data *data, const char *path, const struct TagItem *tags)
{
    LONG group = tag_data(tags, DTA_GroupID, 0);
    if (tag_data(tags, DTA_SourceType, DTST_FILE) != DTST_FILE) {
        report_missing("datatypes.library", "NewDTObjectA without a file");
        return ERROR_NOT_IMPLEMENTED;
    }
    if (!path || !(data->file = read_file(path, &data->size)))
        return path ? IoErr() : ERROR_REQUIRED_ARG_MISSING;
    copy_text(data->name, path, sizeof data->name);
    data->kind = kind_of_bytes((UBYTE *)data->file, data->size);
    data->down.unit = data->across.unit = 1;
    if (!data->kind->load)
        return DTERROR_UNKNOWN_DATATYPE;
    if (group && group != data->kind->header.dth_GroupID)
        return ERROR_OBJECT_WRONG_TYPE;
    return (data->own = allocate(data->kind->own_bytes)) ? data->kind->load(data) : ERROR_NO_FREE_STORE;
}

APTR new_object(const char *path, const struct TagItem *tags)
{
    APTR object = NewObjectA(data_class, NULL, tags);
    LONG error = object ? fill(INST_DATA(data_class, object), path, tags) : ERROR_NO_FREE_STORE;
    if (error) {
        DisposeObject(object);
        return set_error(error), NULL;
    }
    SetAttrsA(object, tags);
    return object;
}

void dispose_object(APTR object) { DisposeObject(object); }

ULONG do_method(APTR object, struct Window *window, struct Requester *requester, Msg message)
{
    if (!object)
        return 0;
    return window ? DoGadgetMethodA(object, window, requester, message)
                  : call_hook(&OCLASS(object)->cl_Dispatcher, object, message);
}

ULONG set_attributes(APTR object, struct Window *window, struct Requester *requester, const struct TagItem *tags)
{
    return do_method(object, window, requester, (Msg) & (struct opSet){OM_SET, tags});
}

ULONG get_attributes(APTR object, const struct TagItem *tags)
{
    ULONG count = 0;
    for (const struct TagItem *item; object && (item = next_tag(&tags));)
        if (GetAttr(item->ti_Tag, object, (ULONG *)item->ti_Data))
            count++;
        else
            *(ULONG *)item->ti_Data = 0;
    return count;
}

LONG add_object(struct Window *window, struct Requester *requester, APTR object, LONG position)
{
    if (!object || !window)
        return -1;
    position = AddGList(window, object, position, 1, requester);
    do_method(object, window, requester, (Msg) & (struct gpLayout){DTM_PROCLAYOUT, NULL, true});
    return position;
}

void refresh_object(APTR object, struct Window *window, struct Requester *requester)
{
    if (object && window)
        RefreshGList(object, window, requester, 1);
}

LONG remove_object(struct Window *window, APTR object) { return object ? (WORD)RemoveGList(window, object, 1) : -1; }
ULONG lay_out_now(APTR object, Msg layout) { return do_method(object, NULL, NULL, layout); }

const ULONG *methods_of(void)
{
    static const ULONG methods[] = {OM_NEW, OM_GET, OM_SET, OM_UPDATE, OM_DISPOSE, GM_LAYOUT, GM_RENDER, DTM_FRAMEBOX,
                                    DTM_PROCLAYOUT, DTM_TRIGGER, DTM_OBTAINDRAWINFO, DTM_DRAW, ~0ul};
    return methods;
}

ULONG prepare_drawing(APTR object, const struct TagItem *tags)
{
    return do_method(object, NULL, NULL, (Msg) & (struct opSet){DTM_OBTAINDRAWINFO, tags});
}

ULONG draw_object(struct RastPort *port, APTR object, LONG x, LONG y, LONG width, LONG height, LONG across, LONG down)
{
    return do_method(object, NULL, NULL, (Msg)(LONG[]){DTM_DRAW, (LONG)port, x, y, width, height, across, down, 0});
}

const char *get_string(ULONG number)
{
    switch (number) {
    case DTERROR_UNKNOWN_DATATYPE: return "Unknown data type for %s";
    case DTERROR_UNKNOWN_COMPRESSION: return "Unknown compression type";
    case DTERROR_NOT_ENOUGH_DATA: return "Not enough data";
    case DTERROR_INVALID_DATA: return "Invalid data";
    case DTMSG_TYPE_OFFSET + DTF_BINARY: return "Binary";
    case DTMSG_TYPE_OFFSET + DTF_ASCII: return "ASCII";
    case DTMSG_TYPE_OFFSET + DTF_IFF: return "IFF";
    case MAKE_ID('s', 'y', 's', 't'): return "System";
    case MAKE_ID('t', 'e', 'x', 't'): return "Text";
    case MAKE_ID('s', 'o', 'u', 'n'): return "Sound";
    case MAKE_ID('p', 'i', 'c', 't'): return "Picture";
    default: return "";
    }
}

LIBRARY("datatypes.library", 40, 6,
    RESERVED(1)
    FUNCTION(obtain_type, d0, a0)
    RESERVED(1) /* ReleaseDataType: the types stay */
    FUNCTION(new_object, d0, a0)
    FUNCTION(dispose_object, a0)
    FUNCTION(set_attributes, a0, a1, a2, a3)
    FUNCTION(get_attributes, a0, a2)
    FUNCTION(add_object, a0, a1, a2, d0)
    FUNCTION(refresh_object, a0, a1, a2)
    FUNCTION(lay_out_now, a0, a1)
    FUNCTION(do_method, a0, a1, a2, a3)
    FUNCTION(remove_object, a0, a1)
    FUNCTION(methods_of)
    FUNCTION(no_function) /* GetDTTriggerMethods */
    MISSING(PrintDTObjectA, 0)
    FUNCTION(prepare_drawing, a0, a1)
    FUNCTION(draw_object, a0, a1, d0, d1, d2, d3, d4, d5)
    RESERVED(1) /* ReleaseDTDrawInfo: nothing was taken */
    FUNCTION(get_string, d0))
