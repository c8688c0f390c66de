/* Loading hunk files, with their overlays. */
#include "dos.h"

enum { BUFFER_BYTES = 1024, MAX_HUNKS = 0x10000, OVERLAY_MARK = 0xABCD, TYPE_BITS = 0x1FFFFFFF, SIZE_BITS = 0x3FFFFFFF };

/* The start of an overlaid program's first hunk, which the loader fills in. */
struct OverlayRoot { BPTR next; ULONG branch, mark; BPTR file; ULONG *table; BPTR hunks; CPTR globals; };
/* A caller's own ways to read, allocate and free. */
struct Functions { APTR read, allocate, free; };
struct Loader {
    BPTR file, *hunks;
    const struct Functions *functions;
    UBYTE *buffer;
    LONG taken, buffered, error;
    ULONG first, last;
    bool is_overlaid;
};

CALLBACK(a0, LONG, call_read, (APTR, a0), (BPTR, d1), (APTR, d2), (LONG, d3), (APTR, d7))
CALLBACK(a0, APTR, call_allocate, (APTR, a0), (ULONG, d0), (ULONG, d1), (APTR, d7))
CALLBACK(a0, void, call_free, (APTR, a0), (APTR, a1), (ULONG, d0), (APTR, d7))

static bool refuse(struct Loader *loader, LONG error)
{
    loader->error = loader->error ?: error;
    return false;
}

/* Gives how many bytes there were. */
static LONG read_some(struct Loader *loader, UBYTE *to, LONG wanted)
{
    LONG done = 0;
    while (done < wanted && !loader->error) {
        LONG length = min(wanted - done, loader->buffered - loader->taken);
        if (length) {
            CopyMem(loader->buffer + loader->taken, to + done, length);
            loader->taken += length;
        } else if (loader->functions) {
            length = call_read(loader->functions->read, loader->file, to + done, wanted - done, DOS);
        } else if (wanted - done >= BUFFER_BYTES) {
            length = vector_Read(loader->file, to + done, wanted - done);
        } else if ((length = vector_Read(loader->file, loader->buffer, BUFFER_BYTES)) > 0) {
            loader->taken = 0, loader->buffered = length;
            continue;
        }
        if (length < 0)
            refuse(loader, IoErr() ?: ERROR_BAD_HUNK);
        if (length <= 0)
            break;
        done += length;
    }
    return done;
}

static bool read_all(struct Loader *loader, APTR to, LONG bytes) { return read_some(loader, to, bytes) == bytes || refuse(loader, ERROR_BAD_HUNK); }

/* 0 once anything has gone wrong. */
static inline ULONG read_number(struct Loader *loader, WORD bytes)
{
    if (loader->buffered - loader->taken >= bytes && !(loader->taken & 1)) {
        APTR at = loader->buffer + loader->taken;
        loader->taken += bytes;
        return loader->error ? 0 : bytes == 4 ? *(ULONG *)at : *(UWORD *)at;
    }
    ULONG number = 0;
    return read_all(loader, (UBYTE *)&number + 4 - bytes, bytes) ? number : 0;
}

static ULONG read_long(struct Loader *loader) { return read_number(loader, 4); }

static void skip_longs(struct Loader *loader, ULONG count)
{
    for (ULONG skipped[16], part; count && read_all(loader, skipped, 4 * (part = count < 16 ? count : 16));)
        count -= part;
}

/* Memory that begins with its size, as all of AmigaDOS's does. */
static APTR get_memory(struct Loader *loader, ULONG longs, ULONG flags)
{
    ULONG bytes = 4 * longs + 4, *memory = longs > 0x1FFFFFF0 ? NULL
        : loader->functions ? call_allocate(loader->functions->allocate, bytes, flags, SysBase) : AllocMem(bytes, flags);
    if (!memory)
        return refuse(loader, ERROR_NO_FREE_STORE), NULL;
    *memory = bytes;
    return memory + 1;
}

static void put_memory(APTR free, ULONG *memory)
{
    if (memory && free)
        call_free(free, memory - 1, memory[-1], SysBase);
    else
        release(memory);
}

static inline UBYTE *hunk_start(BPTR hunk) { return BADDR(hunk + 1); }
static inline ULONG hunk_bytes(BPTR hunk) { return ((ULONG *)BADDR(hunk))[-1] - 8; }

/* Allocates the hunks, and gives the first. An overlay's go after those that are loaded. */
static BPTR read_header(struct Loader *loader)
{
    for (ULONG longs; (longs = read_long(loader));)
        skip_longs(loader, longs);
    ULONG count = read_long(loader);
    loader->first = read_long(loader), loader->last = read_long(loader);
    if (loader->error || loader->first > loader->last || loader->last >= MAX_HUNKS || count > MAX_HUNKS)
        return refuse(loader, ERROR_BAD_HUNK);
    if (!loader->hunks && !(loader->hunks = get_memory(loader, max(count, loader->last + 1) + 1, MEMF_PUBLIC | MEMF_CLEAR)))
        return 0;
    BPTR first = 0, *link = &first;
    for (ULONG i = loader->first; i <= loader->last && !loader->error; i++) {
        ULONG size = read_long(loader), kind = size >> 30;
        ULONG flags = kind == 3 ? read_long(loader) & ~HUNKF_CHIP : MEMF_PUBLIC | (kind == 1 ? MEMF_CHIP : kind == 2 ? MEMF_FAST : 0);
        BPTR *hunk = loader->error ? NULL : get_memory(loader, (size & SIZE_BITS) + 1, flags);
        if (hunk)
            *hunk = 0, *link = loader->hunks[i] = MKBADDR(hunk), link = hunk;
    }
    return first;
}

static void read_contents(struct Loader *loader, BPTR hunk, bool is_empty)
{
    ULONG longs = read_long(loader) & SIZE_BITS, bytes = is_empty ? 0 : 4 * longs, room = hunk_bytes(hunk);
    if (bytes > room) {
        refuse(loader, ERROR_BAD_HUNK);
        return;
    }
    read_all(loader, hunk_start(hunk), bytes);
    memset(hunk_start(hunk) + bytes, 0, room - bytes);
}

static void relocate(struct Loader *loader, BPTR hunk, WORD width, bool is_relative)
{
    UBYTE *start = hunk_start(hunk);
    ULONG room = hunk_bytes(hunk), numbers = 1;
    for (ULONG count; (count = read_number(loader, width));) {
        ULONG target = read_number(loader, width);
        if (target > loader->last || !loader->hunks[target] || room < 4) {
            refuse(loader, ERROR_BAD_HUNK);
            return;
        }
        numbers += count;
        for (ULONG base = (ULONG)hunk_start(loader->hunks[target]); count-- && !loader->error;) {
            ULONG offset = read_number(loader, width), value;
            UBYTE *place = start + offset;
            ULONG added = base - (is_relative ? (ULONG)place : 0);
            if (offset > room - 4)
                refuse(loader, ERROR_BAD_HUNK);
            else if (offset & 1)
                memcpy(&value, place, 4), value += added, memcpy(place, &value, 4);
            else
                *(ULONG *)place += added;
        }
    }
    if (width == 2 && numbers & 1)
        read_number(loader, 2);
}

static bool is_overlay_root(BPTR hunk)
{
    return hunk_bytes(hunk) >= sizeof(struct OverlayRoot) - sizeof(BPTR) && ((struct OverlayRoot *)BADDR(hunk))->mark == OVERLAY_MARK;
}

static void read_overlay_table(struct Loader *loader, BPTR first)
{
    struct OverlayRoot *root = BADDR(first);
    if (!is_overlay_root(first))
        return;
    ULONG longs = read_long(loader) + 1, *table = get_memory(loader, longs, MEMF_PUBLIC);
    if (!table || !read_all(loader, table, 4 * longs))
        return put_memory(loader->functions ? loader->functions->free : NULL, table);
    *root = (struct OverlayRoot){root->next, root->branch, OVERLAY_MARK, loader->file, table, MKBADDR(loader->hunks), system_globals};
    loader->is_overlaid = true;
    /* Some programs read on from here for themselves. */
    if (loader->taken < loader->buffered)
        Seek(loader->file, loader->taken - loader->buffered, OFFSET_CURRENT);
}

/* Crunchers leave out HUNK_END, and whatever follows the last hunk is ignored. */
static void read_hunks(struct Loader *loader, BPTR first)
{
    BPTR hunk = 0, next = first;
    while (!loader->error) {
        ULONG type;
        if (read_some(loader, (UBYTE *)&type, 4) != 4)
            type = HUNK_BREAK;
        switch (type & TYPE_BITS) {
        case HUNK_CODE: case HUNK_DATA: case HUNK_BSS:
            if (!(hunk = next))
                return;
            next = *(BPTR *)BADDR(hunk);
            read_contents(loader, hunk, (type & TYPE_BITS) == HUNK_BSS);
            break;
        case HUNK_RELOC32: case HUNK_RELOC32SHORT: case HUNK_DREL32: case HUNK_RELRELOC32:
            if (hunk)
                relocate(loader, hunk, (type & TYPE_BITS) == HUNK_RELOC32 ? 4 : 2, (type & TYPE_BITS) == HUNK_RELRELOC32);
            else
                refuse(loader, ERROR_BAD_HUNK);
            break;
        case HUNK_SYMBOL:
            for (ULONG longs; (longs = read_long(loader));)
                skip_longs(loader, (longs & 0xFFFFFF) + 1);
            break;
        case HUNK_NAME: case HUNK_DEBUG: case HUNK_UNIT: skip_longs(loader, read_long(loader)); break;
        case HUNK_END:
            if (!next && (loader->first || !is_overlay_root(first)))
                return;
            break;
        case HUNK_OVERLAY: return hunk ? read_overlay_table(loader, first) : (void)refuse(loader, ERROR_BAD_HUNK);
        default:
            if (type & HUNKF_ADVISORY && next)
                skip_longs(loader, read_long(loader));
            else if (next)
                refuse(loader, ERROR_BAD_HUNK);
            else
                return;
        }
    }
}

static void free_hunks(BPTR hunk, APTR free)
{
    for (BPTR next; hunk; hunk = next) {
        next = *(BPTR *)BADDR(hunk);
        if (TypeOfMem(BADDR(hunk)))
            put_memory(free, BADDR(hunk));
    }
}

/* An overlaid program's segments come back negated, and keep the file. */
static BPTR load(BPTR file, BPTR *hunks, const struct Functions *functions)
{
    struct Loader loader = {file, hunks, functions, functions ? NULL : AllocMem(BUFFER_BYTES, MEMF_REVERSE)};
    APTR free = functions ? functions->free : NULL;
    ULONG type = 0;
    if (!functions && !loader.buffer)
        return fail(ERROR_NO_FREE_STORE);
    read_some(&loader, (UBYTE *)&type, 4);
    BPTR first = type == HUNK_HEADER ? read_header(&loader) : refuse(&loader, ERROR_FILE_NOT_OBJECT);
    if (!loader.error)
        read_hunks(&loader, first);
    if (loader.buffer)
        FreeMem(loader.buffer, BUFFER_BYTES);
    if (!hunks && !loader.is_overlaid)
        put_memory(free, (APTR)loader.hunks);
    if (loader.error)
        return free_hunks(first, free), fail(loader.error);
    if (hunks && loader.first && hunks[loader.first - 1])
        *(BPTR *)BADDR(hunks[loader.first - 1]) = first;
    CacheClearU();
    return loader.is_overlaid ? -first : first;
}

BPTR InternalLoadSeg(BPTR file, BPTR hunks, APTR functions, CPTR stack) { return load(file, BADDR(hunks), functions); }

BPTR LoadSeg(const char *path)
{
    BPTR file = Open(path, MODE_OLDFILE), segments = file ? load(file, NULL, NULL) : 0;
    if (segments < 0)
        return -segments;
    Close(file);
    return segments;
}

/* An overlay manager asks for no name, and passes its table of hunks and its file. */
BPTR load_segments_or_overlay(const char *path, BPTR hunks, BPTR file) { return path ? LoadSeg(path) : load(file, BADDR(hunks), NULL); }
ASSEMBLE(LoadSeg_entry, ".globl LoadSeg_entry\nLoadSeg_entry: thunk %c0, 5, 1, d1, d2, d3", "i"(load_segments_or_overlay))

BPTR NewLoadSeg(const char *path, const struct TagItem *tags) { return LoadSeg(path); }

LONG InternalUnLoadSeg(BPTR segments, APTR free)
{
    struct OverlayRoot *root = BADDR(segments);
    if (!segments)
        return DOSFALSE;
    if (is_overlay_root(segments) && root->globals == system_globals) {
        Close(root->file);
        put_memory(free, root->table);
        put_memory(free, BADDR(root->hunks));
    }
    free_hunks(segments, free);
    return DOSTRUE;
}

LONG UnLoadSeg(BPTR segments) { return InternalUnLoadSeg(segments, NULL); }
