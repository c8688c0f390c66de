/* commodities.library's entry points, and the trees of objects. */
#include "commodities.h"
#include "library.h"

enum { CBERR_OK, CBERR_SYSERR, CBERR_DUP, CBERR_VERSION };
enum { NB_VERSION = 5, NBU_UNIQUE = 1, NBU_NOTIFY };

struct NewBroker {
    BYTE nb_Version;
    const char *nb_Name, *nb_Title, *nb_Descr;
    WORD nb_Unique, nb_Flags;
    BYTE nb_Pri;
    struct MsgPort *nb_Port;
};

struct SignalSemaphore network;
struct List brokers;
struct Library *KeymapBase;

bool set_up(struct Library *base)
{
    InitSemaphore(&network);
    new_list(&brokers);
    return (KeymapBase = OpenLibrary("keymap.library", KICKSTART_2)) && start_handler();
}

/* Taking the handler out would mean waiting, which a library that is being expunged may not do. */
bool is_busy(void) { return true; }

static bool is_a(struct CxObj *object, int type)
{
    if (object && object->node.ln_Type != type)
        object->errors |= COERR_BADTYPE;
    return object && object->node.ln_Type == type;
}

void set_filter_expression(struct CxObj *filter, const struct InputXpression *expression)
{
    if (!is_a(filter, CX_FILTER))
        return;
    ObtainSemaphore(&network);
    filter->errors |= COERR_BADFILTER;
    if (expression && expression->ix_Version == IX_VERSION) {
        filter->filter = *expression;
        filter->errors &= ~COERR_BADFILTER;
    }
    ReleaseSemaphore(&network);
}

void set_filter(struct CxObj *filter, const char *text)
{
    struct InputXpression expression;
    set_filter_expression(filter, parse_expression(text, &expression) ? NULL : &expression);
}

void set_translation(struct CxObj *translator, struct InputEvent *events)
{
    ObtainSemaphore(&network);
    if (is_a(translator, CX_TRANSLATE))
        translator->target = events;
    ReleaseSemaphore(&network);
}

struct CxObj *create_object(ULONG type, APTR target, LONG id)
{
    struct CxObj *object = type - CX_FILTER < CX_ZERO ? allocate(sizeof *object) : NULL;
    if (!object)
        return NULL;
    *object = (struct CxObj){{.ln_Type = type}, type != CX_BROKER, .target = target, .id = id};
    new_list(&object->children);
    /* A filter without a text is given its expression later. */
    if (type == CX_FILTER && target)
        set_filter(object, target);
    return object;
}

struct CxObj *create_broker(const struct NewBroker *new, LONG *error)
{
    char name[CBD_NAMELEN];
    copy_text(name, new->nb_Name ?: "", sizeof name);
    ObtainSemaphore(&network);
    struct CxObj *twin = (APTR)FindName(&brokers, name), *broker = NULL;
    LONG result = new->nb_Version > NB_VERSION ? CBERR_VERSION : twin && new->nb_Unique & NBU_UNIQUE ? CBERR_DUP : CBERR_OK;
    if (twin && new->nb_Unique & NBU_NOTIFY)
        send_command(twin, CXCMD_UNIQUE);
    if (!result && !(broker = create_object(CX_BROKER, new->nb_Port, 0)))
        result = CBERR_SYSERR;
    if (broker) {
        broker->node.ln_Name = memcpy(broker->name, name, sizeof name);
        broker->node.ln_Pri = new->nb_Pri;
        Enqueue(&brokers, &broker->node);
    }
    ReleaseSemaphore(&network);
    if (error)
        *error = result;
    return broker;
}

void remove_object(struct CxObj *object)
{
    ObtainSemaphore(&network);
    if (object && object->node.ln_Succ) {
        Remove(&object->node);
        object->node.ln_Succ = NULL;
    }
    ReleaseSemaphore(&network);
}

static void dismantle(struct CxObj *object, void (*each_child)(struct CxObj *))
{
    if (!object)
        return;
    remove_object(object);
    while (object->children.lh_Head->ln_Succ)
        each_child((struct CxObj *)object->children.lh_Head);
    release(object);
}

void delete_object(struct CxObj *object) { dismantle(object, remove_object); }
void delete_tree(struct CxObj *object) { dismantle(object, delete_tree); }

/* Returns with the network locked if the object can be added. */
static bool may_add(struct CxObj *parent, struct CxObj *object)
{
    if (!parent)
        delete_tree(object);
    else if (!object)
        parent->errors |= COERR_NULLATTACH;
    else
        ObtainSemaphore(&network);
    return parent && object;
}

void insert_object(struct CxObj *parent, struct CxObj *object, struct CxObj *before)
{
    if (may_add(parent, object)) {
        Insert(&parent->children, &object->node, (struct Node *)before);
        ReleaseSemaphore(&network);
    }
}

void attach_object(struct CxObj *parent, struct CxObj *object)
{
    insert_object(parent, object, parent ? (APTR)parent->children.lh_TailPred : NULL);
}

void enqueue_object(struct CxObj *parent, struct CxObj *object)
{
    if (may_add(parent, object)) {
        Enqueue(&parent->children, &object->node);
        ReleaseSemaphore(&network);
    }
}

LONG activate(struct CxObj *object, LONG is_active)
{
    bool was_active = object && object->is_active;
    if (object)
        object->is_active = is_active;
    return was_active;
}

LONG set_priority(struct CxObj *object, LONG priority)
{
    BYTE before = object ? object->node.ln_Pri : 0;
    if (object)
        object->node.ln_Pri = priority;
    return before;
}

LONG object_type(const struct CxObj *object) { return object ? object->node.ln_Type : CX_INVALID; }
LONG object_errors(const struct CxObj *object) { return object ? object->errors : COERR_ISNULL; }

void clear_errors(struct CxObj *object)
{
    if (object)
        object->errors = 0;
}

LIBRARY("commodities.library", 40, 1,
    FUNCTION(create_object, d0, a0, a1)
    FUNCTION(create_broker, a0, d0)
    FUNCTION(activate, a0, d0)
    FUNCTION(delete_object, a0)
    FUNCTION(delete_tree, a0)
    FUNCTION(object_type, a0)
    FUNCTION(object_errors, a0)
    FUNCTION(clear_errors, a0)
    FUNCTION(set_priority, a0, d0)
    FUNCTION(attach_object, a0, a1)
    FUNCTION(enqueue_object, a0, a1)
    FUNCTION(insert_object, a0, a1, a2)
    FUNCTION(remove_object, a0)
    RESERVED(1)
    FUNCTION(set_translation, a0, a1)
    FUNCTION(set_filter, a0, a1)
    FUNCTION(set_filter_expression, a0, a1)
    FUNCTION(parse_expression, a0, a1)
    FUNCTION(message_type, a0)
    FUNCTION(message_data, a0)
    FUNCTION(message_id, a0)
    FUNCTION(divert_message, a0, a1, a2)
    FUNCTION(route_message, a0, a1)
    FUNCTION(dispose_message, a0)
    FUNCTION(invert_key_map, d0, a0, a1)
    FUNCTION(add_events, a0)
    RESERVED(3)
    FUNCTION(match_expression, a0, a1)
    RESERVED(5))
