/* The parts of iffparse.library.
 *
 * A handle has a stack of contexts, one for each open chunk, on top of a root. Handlers, properties
 * and collections are all items that belong to a context, and go when it ends.
 */
#pragma once
#include "amiga/iffparse.h"
#include "support.h"

struct Item {
    struct LocalContextItem public;
    const struct Hook *purge;
    ULONG data[];
};

struct Context {
    struct ContextNode public;
    struct Context *parent;
    /* Newest first. */
    struct MinList items;
    /* In writing, the bytes that were promised, or IFFSIZE_UNKNOWN. */
    LONG promised;
};

struct Iff {
    struct IFFHandle public;
    /* NULL for a DOS file. */
    const struct Hook *stream;
    bool has_stream, is_open;
    enum { AT_START, IN_CHUNK, AT_END_OF_CHUNK, AT_END } place;
    struct Context root, *top;
};

/* stream.c */
void init_iff(struct Iff *iff, ULONG flags, const struct Hook *stream);
LONG read_bytes(struct Iff *iff, APTR buffer, LONG bytes);

/* items.c */
void purge_items(struct Context *context);
/* Runs the entry or exit handler for the current chunk, if there is one. */
LONG run_handler(struct Iff *iff, LONG ident);
