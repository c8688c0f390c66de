/* Named objects, any of which may be a name space for others. */
#include "utility.h"

struct Named {
    struct Node node;
    struct NamedObject object;
    struct List children;
    struct Message *when_unused;
    UWORD users;
    UBYTE flags;
    bool is_space, is_listed;
};

static struct Named *named(struct NamedObject *object) { return CONTAINER_OF(object, struct Named, object); }

struct NamedObject *AllocNamedObjectA(const char *name, const struct TagItem *tags)
{
    ULONG user_bytes = tag_data(tags, ANO_UserSpace, 0), head = (sizeof(struct Named) + 3) & ~3;
    struct Named *made = name ? AllocVec(head + user_bytes + strlen(name) + 1, MEMF_PUBLIC | MEMF_CLEAR) : NULL;
    if (!made)
        return NULL;
    made->node.ln_Name = memcpy((APTR)made + head + user_bytes, name, strlen(name));
    made->node.ln_Pri = tag_data(tags, ANO_Priority, 0);
    made->object.no_Object = user_bytes ? (APTR)made + head : NULL;
    made->is_space = tag_data(tags, ANO_NameSpace, false);
    made->flags = tag_data(tags, ANO_Flags, 0);
    made->users = 1;
    new_list(&made->children);
    return &made->object;
}

void FreeNamedObject(struct NamedObject *object) { FreeVec(object ? named(object) : NULL); }
const char *NamedObjectName(struct NamedObject *object) { return object ? named(object)->node.ln_Name : NULL; }

static struct List *list_of(struct NamedObject *space) { return space ? &named(space)->children : &UTILITY->root_names; }

static struct Named *search(struct NamedObject *space, const char *name, CPTR after)
{
    bool heeds_case = space && named(space)->flags & NSF_CASE;
    FOR_EACH_NODE(struct Named, each, after) {
        const char *own = each->node.ln_Name;
        if (!name || !(heeds_case ? memcmp(own, name, strlen(name) + 1) : compare_caseless(own, name)))
            return each;
    }
    return NULL;
}

BOOL AddNamedObject(struct NamedObject *space, struct NamedObject *object)
{
    if (!object || object == space || (space && !named(space)->is_space))
        return false;
    struct Named *added = named(object);
    Forbid();
    bool wants_unique = !space || named(space)->flags & NSF_NODUPS;
    added->is_listed = !wants_unique || !search(space, added->node.ln_Name, list_of(space));
    if (added->is_listed)
        Enqueue(list_of(space), &added->node);
    Permit();
    return added->is_listed;
}

struct NamedObject *FindNamedObject(struct NamedObject *space, const char *name, struct NamedObject *last)
{
    Forbid();
    struct Named *found = search(space, name, last ? (APTR)named(last) : list_of(space));
    if (found)
        found->users++;
    Permit();
    return found ? &found->object : NULL;
}

void ReleaseNamedObject(struct NamedObject *object)
{
    if (!object)
        return;
    struct Named *own = named(object);
    Forbid();
    if (own->users && !--own->users && own->when_unused) {
        own->when_unused->mn_Node.ln_Name = (char *)object;
        ReplyMsg(own->when_unused);
        own->when_unused = NULL;
    }
    Permit();
}

static bool unlist(struct NamedObject *object, struct Message *message)
{
    Forbid();
    struct Named *own = named(object);
    bool goes = object && own->is_listed && (message || own->users <= 1);
    if (goes) {
        Remove(&own->node);
        own->is_listed = false;
        own->when_unused = message;
        own->users += !own->users;
        ReleaseNamedObject(object);
    } else if (message) {
        message->mn_Node.ln_Name = NULL;
        ReplyMsg(message);
    }
    Permit();
    return goes;
}

void RemNamedObject(struct NamedObject *object, struct Message *message) { unlist(object, message); }
LONG AttemptRemNamedObject(struct NamedObject *object) { return unlist(object, NULL); }
