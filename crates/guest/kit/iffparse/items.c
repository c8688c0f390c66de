/* The items of a context, and the handlers, properties and collections that are made of them. */
#include "iff.h"

/* Either the program's hook, or one of the library's own actions. */
struct Handler { const struct Hook *hook; APTR object; LONG (*action)(struct Iff *iff); };

struct Context *current_chunk(struct Iff *iff) { return iff->top->parent ? iff->top : NULL; }
struct Context *parent_chunk(struct Context *context) { return context->parent->parent ? context->parent : NULL; }

struct Context *find_prop_context(struct Iff *iff)
{
    struct Context *context = iff->top->parent;
    while (context && context->public.cn_ID != ID_FORM && context->public.cn_ID != ID_LIST)
        context = context->parent;
    return context;
}

struct Item *alloc_item(LONG type, LONG id, LONG ident, LONG bytes)
{
    struct Item *item = bytes >= 0 ? allocate(sizeof *item + bytes) : NULL;
    if (item)
        item->public = (struct LocalContextItem){{0}, id, type, ident};
    return item;
}

APTR item_data(struct Item *item) { return item ? item->data : NULL; }
void set_item_purge(struct Item *item, const struct Hook *hook) { item->purge = hook; }

static void purge(struct Item *item)
{
    Remove((APTR)item);
    if (item->purge)
        call_hook(item->purge, item, &(LONG){IFFCMD_PURGELCI});
    else
        release(item);
}

void purge_items(struct Context *context)
{
    while (context->items.mlh_Head->mln_Succ)
        purge((APTR)context->items.mlh_Head);
}

static struct Item *find_in(struct Context *context, LONG type, LONG id, LONG ident)
{
    for (struct MinNode *node = context->items.mlh_Head; node->mln_Succ; node = node->mln_Succ) {
        struct LocalContextItem *item = (APTR)node;
        if (item->lci_Type == type && item->lci_ID == id && item->lci_Ident == ident)
            return (APTR)item;
    }
    return NULL;
}

struct Item *find_item(struct Iff *iff, LONG type, LONG id, LONG ident)
{
    struct Item *item = NULL;
    for (struct Context *context = iff->top; context && !item; context = context->parent)
        item = find_in(context, type, id, ident);
    return item;
}

/* An item replaces its like, except in a collection, where each refers to the one before. */
void store_in_context(struct Item *item, struct Context *context)
{
    struct Item *old = find_in(context, item->public.lci_Type, item->public.lci_ID, item->public.lci_Ident);
    if (old && item->public.lci_Ident != IFFLCI_COLLECTION)
        purge(old);
    AddHead((APTR)&context->items, (APTR)item);
}

LONG store_item(struct Iff *iff, struct Item *item, LONG position)
{
    struct Context *context = position == IFFSLI_ROOT ? &iff->root : position == IFFSLI_TOP ? iff->top : find_prop_context(iff);
    if (!context)
        return IFFERR_NOSCOPE;
    store_in_context(item, context);
    return 0;
}

static LONG store_or_free(struct Iff *iff, struct Item *item, LONG position)
{
    LONG error = store_item(iff, item, position);
    if (error)
        release(item);
    return error;
}

static LONG add_handler(struct Iff *iff, LONG type, LONG id, LONG ident, LONG position, struct Handler handler)
{
    struct Item *item = alloc_item(type, id, ident, sizeof handler);
    if (!item)
        return IFFERR_NOMEM;
    *(struct Handler *)item->data = handler;
    return store_or_free(iff, item, position);
}

LONG run_handler(struct Iff *iff, LONG ident)
{
    struct Handler *handler = item_data(find_item(iff, iff->top->public.cn_Type, iff->top->public.cn_ID, ident));
    LONG command = ident == IFFLCI_ENTRYHANDLER ? IFFCMD_ENTRY : IFFCMD_EXIT;
    return !handler ? 0 : handler->action ? handler->action(iff) : call_hook(handler->hook, handler->object, &command);
}

LONG entry_handler(struct Iff *iff, LONG type, LONG id, LONG position, const struct Hook *hook, APTR object)
{
    return add_handler(iff, type, id, IFFLCI_ENTRYHANDLER, position, (struct Handler){hook, object});
}

LONG exit_handler(struct Iff *iff, LONG type, LONG id, LONG position, const struct Hook *hook, APTR object)
{
    return add_handler(iff, type, id, IFFLCI_EXITHANDLER, position, (struct Handler){hook, object});
}

APTR find_collection(struct Iff *iff, LONG type, LONG id) { return item_data(find_item(iff, type, id, IFFLCI_COLLECTION)); }

/* A property is kept like a collection's item, whose end has the shape of a StoredProperty. */
APTR find_prop(struct Iff *iff, LONG type, LONG id)
{
    struct CollectionItem *kept = item_data(find_item(iff, type, id, IFFLCI_PROP));
    return kept ? &kept->ci_Size : NULL;
}

static LONG keep_chunk(struct Iff *iff, LONG ident)
{
    const struct ContextNode *chunk = &iff->top->public;
    struct Item *item = alloc_item(chunk->cn_Type, chunk->cn_ID, ident, sizeof(struct CollectionItem) + chunk->cn_Size);
    if (!item)
        return IFFERR_NOMEM;
    struct CollectionItem *kept = item_data(item);
    *kept = (struct CollectionItem){find_collection(iff, chunk->cn_Type, chunk->cn_ID), chunk->cn_Size, kept + 1};
    if (read_bytes(iff, kept->ci_Data, kept->ci_Size) == kept->ci_Size)
        return store_or_free(iff, item, IFFSLI_PROP);
    release(item);
    return IFFERR_READ;
}

static LONG keep_property(struct Iff *iff) { return keep_chunk(iff, IFFLCI_PROP); }
static LONG collect(struct Iff *iff) { return keep_chunk(iff, IFFLCI_COLLECTION); }
static LONG stop(struct Iff *iff) { return IFF_RETURN2CLIENT; }
static LONG stop_at_end(struct Iff *iff) { return IFFERR_EOC; }

static LONG declare(struct Iff *iff, const LONG *pairs, LONG count, LONG (*action)(struct Iff *))
{
    LONG error = 0;
    for (; count > 0 && !error; count--, pairs += 2)
        error = add_handler(iff, pairs[0], pairs[1], IFFLCI_ENTRYHANDLER, IFFSLI_TOP, (struct Handler){.action = action});
    return error;
}

LONG prop_chunks(struct Iff *iff, const LONG *pairs, LONG count) { return declare(iff, pairs, count, keep_property); }
LONG stop_chunks(struct Iff *iff, const LONG *pairs, LONG count) { return declare(iff, pairs, count, stop); }
LONG collection_chunks(struct Iff *iff, const LONG *pairs, LONG count) { return declare(iff, pairs, count, collect); }
LONG prop_chunk(struct Iff *iff, LONG type, LONG id) { return prop_chunks(iff, (LONG[]){type, id}, 1); }
LONG stop_chunk(struct Iff *iff, LONG type, LONG id) { return stop_chunks(iff, (LONG[]){type, id}, 1); }
LONG collection_chunk(struct Iff *iff, LONG type, LONG id) { return collection_chunks(iff, (LONG[]){type, id}, 1); }

LONG stop_on_exit(struct Iff *iff, LONG type, LONG id)
{
    return add_handler(iff, type, id, IFFLCI_EXITHANDLER, IFFSLI_TOP, (struct Handler){.action = stop_at_end});
}
