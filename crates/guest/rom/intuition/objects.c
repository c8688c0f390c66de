/* BOOPSI: classes, objects, and the classes that connect objects. One of the ROM's classes takes memory
 * only once it is asked for. */
#include "intuition.h"

static Dispatcher serve_root_class;

static const struct RomClass { const char *name, *super; UWORD bytes; Dispatcher *serve; } rom_classes[] = {
    {"rootclass", NULL, 0, serve_root_class},
    {"icclass", "rootclass", sizeof(struct Connection), serve_ic_class},
    {"modelclass", "icclass", sizeof(struct ModelData), serve_model_class},
    {"imageclass", "rootclass", sizeof(struct Image), serve_image_class},
    {"frameiclass", "imageclass", sizeof(struct FrameData), serve_frame_class},
    {"sysiclass", "imageclass", sizeof(struct SystemImageData), serve_system_image_class},
    {"fillrectclass", "imageclass", sizeof(struct FillData), serve_fill_class},
    {"itexticlass", "imageclass", 0, serve_text_class},
    {"pointerclass", "rootclass", sizeof(struct PointerObject), serve_pointer_class},
    {"gadgetclass", "rootclass", sizeof(struct GadgetData), serve_gadget_class},
    {"propgclass", "gadgetclass", sizeof(struct PropData), serve_prop_class},
    {"strgclass", "gadgetclass", sizeof(struct StringData), serve_string_class},
    {"buttongclass", "gadgetclass", 0, serve_button_class},
    {"frbuttonclass", "buttongclass", 0, serve_framed_button_class},
    {"groupgclass", "gadgetclass", sizeof(struct GroupData), serve_group_class},
};

static ULONG dispatch(Class *class, APTR object, Msg message) { return ((Dispatcher *)class->cl_Dispatcher.h_SubEntry)(class, object, message); }
ENTRY(ULONG, rom_dispatcher, dispatch, a0, a2, a1)

ULONG do_method(APTR object, CPTR message) { return object ? call_hook(&OCLASS(object)->cl_Dispatcher, object, message) : 0; }
ULONG do_super_method(Class *class, APTR object, CPTR message) { return call_hook(&class->cl_Super->cl_Dispatcher, object, message); }

static Class *make_class(const char *name, Class *super, UWORD bytes)
{
    Class *class = allocate(sizeof *class);
    if (!class)
        return NULL;
    *class = (Class){.cl_Super = super, .cl_ID = name, .cl_InstOffset = super ? super->cl_InstOffset + super->cl_InstSize : 0, .cl_InstSize = (bytes + 1) & ~1};
    if (super)
        super->cl_SubclassCount++;
    return class;
}

static Class *find_class(const char *name)
{
    Class *found = NULL, *super;
    Forbid();
    for (Class *class = (APTR)INTUITION->classes.mlh_Head; !found && ((struct MinNode *)class)->mln_Succ; class = (APTR)((struct MinNode *)class)->mln_Succ)
        if (class->cl_ID && !memcmp(class->cl_ID, name, strlen(name) + 1))
            found = class;
    for (const struct RomClass *own = rom_classes; !found && own < rom_classes + COUNT(rom_classes); own++)
        if (!memcmp(own->name, name, strlen(name) + 1) && ((super = own->super ? find_class(own->super) : NULL) || !own->super) &&
            (found = make_class(own->name, super, own->bytes))) {
            found->cl_Dispatcher.h_Entry = (APTR)rom_dispatcher, found->cl_Dispatcher.h_SubEntry = (APTR)own->serve;
            AddClass(found);
        }
    Permit();
    return found;
}

struct IClass *MakeClass(const char *name, const char *super_name, struct IClass *super, UWORD bytes, ULONG flags)
{
    super = super_name ? find_class(super_name) : super;
    return super && !(name && find_class(name)) ? make_class(name, super, bytes) : NULL;
}

void AddClass(struct IClass *class)
{
    Forbid();
    if (!(class->cl_Flags & CLF_INLIST))
        AddTail((APTR)&INTUITION->classes, (APTR)class);
    class->cl_Flags |= CLF_INLIST;
    Permit();
}

void RemoveClass(struct IClass *class)
{
    Forbid();
    if (class && class->cl_Flags & CLF_INLIST)
        Remove((APTR)class), class->cl_Flags &= ~CLF_INLIST;
    Permit();
}

BOOL FreeClass(struct IClass *class)
{
    RemoveClass(class);
    if (!class || class->cl_ObjectCount || class->cl_SubclassCount)
        return !class;
    class->cl_Super->cl_SubclassCount--;
    release(class);
    return true;
}

APTR NewObjectA(struct IClass *class, const char *name, const struct TagItem *tags)
{
    class = class ? class : name ? find_class(name) : NULL;
    return class ? (APTR)call_hook(&class->cl_Dispatcher, class, &(struct opSet){OM_NEW, tags}) : NULL;
}

void DisposeObject(APTR object) { do_method(object, &(ULONG){OM_DISPOSE}); }
ULONG SetAttrsA(APTR object, const struct TagItem *tags) { return do_method(object, &(struct opSet){OM_SET, tags}); }
ULONG GetAttr(ULONG attribute, APTR object, ULONG *to) { return do_method(object, &(struct opGet){OM_GET, attribute, to}); }

APTR NextObject(APTR state)
{
    struct _Object **at = state, *object = *at;
    if (!object || !object->o_Node.mln_Succ)
        return NULL;
    *at = (APTR)object->o_Node.mln_Succ;
    return object + 1;
}

/* For OM_NEW, the object is the class that is to be made. */
static ULONG serve_root_class(Class *root, APTR object, Msg message)
{
    Class *class = object;
    struct _Object *made;
    switch (message->MethodID) {
    case OM_NEW:
        if (!(made = allocate(sizeof *made + class->cl_InstOffset + class->cl_InstSize)))
            return 0;
        made->o_Class = class;
        class->cl_ObjectCount++;
        return (ULONG)(made + 1);
    case OM_DISPOSE: return OCLASS(object)->cl_ObjectCount--, release(_OBJECT(object)), 0;
    case OM_ADDTAIL: return AddTail(((struct opAddTail *)message)->opat_List, (APTR)_OBJECT(object)), true;
    case OM_REMOVE: return Remove((APTR)_OBJECT(object)), true;
    default: return 0;
    }
}

static void notify(struct Connection *connection, const struct opUpdate *update)
{
    struct TagItem *tags = connection->target && !connection->loops && update->opu_AttrList ? CloneTagItems(update->opu_AttrList) : NULL;
    if (!tags)
        return;
    connection->loops++;
    if (connection->map)
        MapTags(tags, connection->map, 1);
    if ((ULONG)connection->target == ICTARGET_IDCMP) {
        report(update->opu_GInfo ? update->opu_GInfo->gi_Window : NULL, IDCMP_IDCMPUPDATE, tag_data(tags, ICSPECIAL_CODE, 0), tags);
    } else {
        do_method(connection->target, &(struct opUpdate){OM_UPDATE, tags, update->opu_GInfo, update->opu_Flags});
        FreeTagItems(tags);
    }
    connection->loops--;
}

/* Gives whether the method is one that concerns only the connection. */
bool serve_connection(struct Connection *connection, Msg message, ULONG *result)
{
    const struct opUpdate *update = (APTR)message;
    struct opGet *get = (APTR)message;
    *result = 0;
    switch (message->MethodID) {
    case OM_NEW: case OM_SET:
        connection->target = (APTR)tag_data(update->opu_AttrList, ICA_TARGET, (ULONG)connection->target);
        connection->map = (APTR)tag_data(update->opu_AttrList, ICA_MAP, (ULONG)connection->map);
        return false;
    case OM_GET:
        if (get->opg_AttrID != ICA_TARGET && get->opg_AttrID != ICA_MAP)
            return false;
        *get->opg_Storage = get->opg_AttrID == ICA_MAP ? (ULONG)connection->map : (ULONG)connection->target;
        return (*result = true);
    case OM_NOTIFY: return notify(connection, update), true;
    case ICM_SETLOOP: return connection->loops++, true;
    case ICM_CLEARLOOP: return connection->loops--, true;
    case ICM_CHECKLOOP: return *result = connection->loops, true;
    default: return false;
    }
}

ULONG serve_ic_class(Class *class, APTR object, Msg message)
{
    ULONG result;
    if (message->MethodID == OM_NEW && !(object = (APTR)do_super_method(class, object, message)))
        return 0;
    if (message->MethodID == OM_UPDATE)
        return notify(INST_DATA(class, object), (APTR)message), 0;
    if (serve_connection(INST_DATA(class, object), message, &result))
        return result;
    return message->MethodID == OM_NEW ? (ULONG)object : do_super_method(class, object, message);
}

ULONG serve_model_class(Class *class, APTR object, Msg message)
{
    struct MinList *members = INST_DATA(class, object);
    struct Connection *connection = INST_DATA(class->cl_Super, object);
    const struct opUpdate *update = (APTR)message;
    APTR member, state;
    switch (message->MethodID) {
    case OM_NEW:
        if ((object = (APTR)do_super_method(class, object, message)))
            new_list(INST_DATA(class, object));
        return (ULONG)object;
    case OM_ADDMEMBER: return do_method(((struct opMember *)message)->opam_Object, &(struct opAddTail){OM_ADDTAIL, (APTR)members});
    case OM_REMMEMBER: return do_method(((struct opMember *)message)->opam_Object, &(ULONG){OM_REMOVE});
    case OM_DISPOSE:
        for (state = members->mlh_Head; (member = NextObject(&state));)
            DisposeObject(member);
        break;
    case OM_NOTIFY: case OM_UPDATE:
        if (connection->loops)
            return 0;
        connection->loops++;
        for (state = members->mlh_Head; (member = NextObject(&state));)
            do_method(member, &(struct opUpdate){OM_UPDATE, update->opu_AttrList, update->opu_GInfo, update->opu_Flags});
        connection->loops--;
    }
    return do_super_method(class, object, message);
}
