/* Walking through a file's chunks, and writing them. */
#include "../common/host.h"
#include "iff.h"

enum { ID_BYTES = 4, HEADER_BYTES = 8 };

/* Returns whether it worked. */
static bool on_stream(struct Iff *iff, LONG command, CPTR buffer, LONG bytes)
{
    if (iff->stream)
        return !call_hook(iff->stream, iff, &(struct IFFStreamCmd){command, (APTR)buffer, bytes});
    BPTR file = iff->public.iff_Stream;
    switch (command) {
    case IFFCMD_READ: return Read(file, buffer, bytes) == bytes;
    case IFFCMD_WRITE: return Write(file, buffer, bytes) == bytes;
    case IFFCMD_SEEK: return Seek(file, bytes, OFFSET_CURRENT) != -1;
    }
    return true;
}

static bool skip(struct Iff *iff, LONG bytes)
{
    char waste[64];
    if (iff->public.iff_Flags & (IFFF_FSEEK | IFFF_RSEEK) && bytes > 1)
        return on_stream(iff, IFFCMD_SEEK, NULL, bytes);
    for (; bytes > 0; bytes -= sizeof waste)
        if (!on_stream(iff, IFFCMD_READ, waste, min(bytes, sizeof waste)))
            return false;
    return true;
}

static bool is_group(LONG id) { return id == ID_FORM || id == ID_LIST || id == ID_CAT || id == ID_PROP; }

LONG good_id(ULONG id)
{
    for (int shift = 0; shift < 32; shift += 8)
        if ((UBYTE)(id >> shift) < ' ' || (UBYTE)(id >> shift) > '~')
            return false;
    return id >> 24 != ' ' || id == ID_NULL;
}

LONG good_type(ULONG type)
{
    for (int shift = 0; shift < 32; shift += 8) {
        UBYTE letter = type >> shift;
        if (letter != ' ' && (letter < '0' || letter > '9') && (letter < 'A' || letter > 'Z'))
            return false;
    }
    return good_id(type);
}

char *id_to_text(ULONG id, char *text)
{
    text[ID_BYTES] = 0;
    return memcpy(text, &id, ID_BYTES);
}

struct Iff *alloc_iff(void)
{
    struct Iff *iff = allocate(sizeof *iff);
    if (iff) {
        new_list(&iff->root.items);
        iff->top = &iff->root;
    }
    return iff;
}

void free_iff(struct Iff *iff)
{
    if (iff)
        purge_items(&iff->root);
    release(iff);
}

void init_iff(struct Iff *iff, ULONG flags, const struct Hook *stream)
{
    iff->public.iff_Flags = flags;
    iff->stream = stream;
    iff->has_stream = true;
}

void init_iff_as_dos(struct Iff *iff) { init_iff(iff, IFFF_FSEEK | IFFF_RSEEK, NULL); }

LONG open_iff(struct Iff *iff, LONG mode)
{
    if (!iff || !iff->has_stream)
        return iff ? IFFERR_NOHOOK : IFFERR_NOMEM;
    iff->public.iff_Flags = (iff->public.iff_Flags & ~IFFF_WRITE) | (mode & IFFF_WRITE);
    iff->place = AT_START;
    iff->is_open = on_stream(iff, IFFCMD_INIT, NULL, 0);
    return iff->is_open ? 0 : IFFERR_READ;
}

/* Whether a chunk may stand in the current one. Plain chunks belong only in a FORM or a PROP. */
static LONG check_nesting(struct Iff *iff, LONG id)
{
    LONG parent = iff->top->public.cn_ID;
    if (iff->top == &iff->root)
        return is_group(id) && id != ID_PROP ? 0 : IFFERR_NOTIFF;
    bool allowed = id == ID_PROP  ? parent == ID_LIST
                   : is_group(id) ? is_group(parent) && parent != ID_PROP
                                  : parent == ID_FORM || parent == ID_PROP;
    return allowed && good_id(id) ? 0 : IFFERR_SYNTAX;
}

static LONG push_context(struct Iff *iff, LONG id, LONG size)
{
    struct Context *context = allocate(sizeof *context);
    if (!context)
        return IFFERR_NOMEM;
    *context = (struct Context){{{0}, id, iff->top->public.cn_Type, max(size, 0)}, iff->top, .promised = size};
    new_list(&context->items);
    iff->top->public.cn_Scan += HEADER_BYTES;
    iff->top = context;
    iff->public.iff_Depth++;
    return 0;
}

static void pop_context(struct Iff *iff)
{
    struct Context *context = iff->top;
    purge_items(context);
    iff->top = context->parent;
    iff->top->public.cn_Scan += (context->public.cn_Size + 1) & ~1;
    iff->public.iff_Depth--;
    release(context);
}

static LONG bytes_left(struct Iff *iff) { return iff->top->public.cn_Size - iff->top->public.cn_Scan; }

LONG read_records(struct Iff *iff, APTR buffer, LONG record_bytes, LONG count)
{
    if (iff->top == &iff->root)
        return IFFERR_EOF;
    count = record_bytes > 0 ? clamp(count, 0, bytes_left(iff) / record_bytes) : 0;
    if (count && !on_stream(iff, IFFCMD_READ, buffer, count * record_bytes))
        return IFFERR_READ;
    iff->top->public.cn_Scan += count * record_bytes;
    return count;
}

LONG read_bytes(struct Iff *iff, APTR buffer, LONG bytes) { return read_records(iff, buffer, 1, bytes); }

static LONG enter_chunk(struct Iff *iff)
{
    struct { LONG id, size; } header = {0};
    bool outermost = iff->top == &iff->root;
    if (!outermost && bytes_left(iff) < HEADER_BYTES)
        return IFFERR_MANGLED;
    if (!on_stream(iff, IFFCMD_READ, &header, sizeof header))
        return outermost ? IFFERR_NOTIFF : IFFERR_READ;
    LONG error = check_nesting(iff, header.id);
    if (!error && (header.size < (is_group(header.id) ? ID_BYTES : 0) || (!outermost && header.size > bytes_left(iff) - HEADER_BYTES)))
        error = IFFERR_MANGLED;
    if (error || (error = push_context(iff, header.id, header.size)) || !is_group(header.id))
        return error;
    if (read_bytes(iff, &iff->top->public.cn_Type, ID_BYTES) != ID_BYTES)
        return IFFERR_READ;
    return good_type(iff->top->public.cn_Type) ? 0 : IFFERR_MANGLED;
}

static LONG leave_chunk(struct Iff *iff)
{
    LONG rest = bytes_left(iff), padding = iff->top->public.cn_Size & 1;
    pop_context(iff);
    /* Many files lack the pad byte after their very last chunk. */
    bool last = iff->top == &iff->root || (iff->top->parent == &iff->root && bytes_left(iff) <= 0);
    return skip(iff, rest + (last ? 0 : padding)) ? 0 : IFFERR_SEEK;
}

/* Moves to the next start or end of a chunk. */
static LONG step(struct Iff *iff)
{
    LONG error = iff->place == AT_END_OF_CHUNK ? leave_chunk(iff) : 0;
    if (error || (iff->top == &iff->root && iff->place != AT_START)) {
        iff->place = AT_END;
        return error ?: IFFERR_EOF;
    }
    if (iff->top != &iff->root && (!is_group(iff->top->public.cn_ID) || bytes_left(iff) <= 0)) {
        iff->place = AT_END_OF_CHUNK;
        return 0;
    }
    error = enter_chunk(iff);
    iff->place = error ? AT_END : IN_CHUNK;
    return error;
}

LONG parse_iff(struct Iff *iff, LONG mode)
{
    for (;;) {
        LONG result = iff->place == AT_END || !iff->is_open ? IFFERR_EOF : step(iff);
        bool leaving = iff->place == AT_END_OF_CHUNK;
        if (!result && mode != IFFPARSE_RAWSTEP)
            result = run_handler(iff, leaving ? IFFLCI_EXITHANDLER : IFFLCI_ENTRYHANDLER);
        if (result)
            return result == IFF_RETURN2CLIENT ? 0 : result;
        if (mode != IFFPARSE_SCAN)
            return leaving ? IFFERR_EOC : 0;
    }
}

LONG write_records(struct Iff *iff, CPTR buffer, LONG record_bytes, LONG count)
{
    struct Context *context = iff->top;
    if (context == &iff->root)
        return IFFERR_EOF;
    if (record_bytes <= 0 || count <= 0)
        return 0;
    if (context->promised != IFFSIZE_UNKNOWN)
        count = clamp(count, 0, bytes_left(iff) / record_bytes);
    if (count && !on_stream(iff, IFFCMD_WRITE, buffer, count * record_bytes))
        return IFFERR_WRITE;
    context->public.cn_Scan += count * record_bytes;
    context->public.cn_Size = max(context->public.cn_Size, context->public.cn_Scan);
    return count;
}

LONG write_bytes(struct Iff *iff, CPTR buffer, LONG bytes) { return write_records(iff, buffer, 1, bytes); }

LONG push_chunk(struct Iff *iff, LONG type, LONG id, LONG size)
{
    if (!(iff->public.iff_Flags & IFFF_WRITE)) {
        iff->place = IN_CHUNK;
        return enter_chunk(iff);
    }
    LONG error = check_nesting(iff, id) ?: is_group(id) && !good_type(type) ? IFFERR_SYNTAX : 0;
    if (error)
        return error;
    if (size == IFFSIZE_UNKNOWN && !(iff->public.iff_Flags & IFFF_RSEEK)) {
        report_missing("iffparse.library", "PushChunk of unknown size on a stream that cannot seek");
        return IFFERR_SEEK;
    }
    if (!on_stream(iff, IFFCMD_WRITE, (LONG[]){id, size}, HEADER_BYTES))
        return IFFERR_WRITE;
    if ((error = push_context(iff, id, size)) || !is_group(id))
        return error;
    iff->top->public.cn_Type = type;
    return write_bytes(iff, &type, ID_BYTES) == ID_BYTES ? 0 : IFFERR_WRITE;
}

/* Goes back to fill in a size that was unknown, and pads the chunk. */
static LONG finish_chunk(struct Iff *iff)
{
    LONG size = iff->top->public.cn_Size = iff->top->public.cn_Scan, promised = iff->top->promised;
    pop_context(iff);
    if (promised != IFFSIZE_UNKNOWN && promised != size)
        return IFFERR_MANGLED;
    if (promised == IFFSIZE_UNKNOWN && !(on_stream(iff, IFFCMD_SEEK, NULL, -size - ID_BYTES) &&
                                         on_stream(iff, IFFCMD_WRITE, &size, sizeof size) && on_stream(iff, IFFCMD_SEEK, NULL, size)))
        return IFFERR_SEEK;
    return size & 1 && !on_stream(iff, IFFCMD_WRITE, "", 1) ? IFFERR_WRITE : 0;
}

LONG pop_chunk(struct Iff *iff)
{
    if (iff->top == &iff->root)
        return IFFERR_EOF;
    return iff->public.iff_Flags & IFFF_WRITE ? finish_chunk(iff) : leave_chunk(iff);
}

void close_iff(struct Iff *iff)
{
    if (!iff || !iff->is_open)
        return;
    while (iff->top != &iff->root)
        iff->public.iff_Flags & IFFF_WRITE ? (void)finish_chunk(iff) : pop_context(iff);
    on_stream(iff, IFFCMD_CLEANUP, NULL, 0);
    iff->is_open = false;
}
