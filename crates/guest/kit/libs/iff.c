/* iff.library, after the interface that Christian A. Weber published. A handle for reading is the
 * file's FORM itself, as programs assume. */
#include "../common/host.h"
#include "../common/iff_file.h"
#include "library.h"

enum { OPEN_FAILED = 16, READ_FAILED, NO_MEMORY, NOT_IFF, WRITE_FAILED, NO_BMHD = 25, NO_BODY, BAD_COMPRESSION = 28, NO_ANHD, NO_DLTA };
enum { COMPR_NONE, COMPR_BYTERUN1, COMPR_FIBDELTA };
enum { SAVE_PACKED = 1, SAVE_HAM = 0x80, VERTICAL_DELTA = 5, DEEPEST = 8, LONGEST_RUN = 128 };

/* A handle for writing. `starts` has the places of the open chunks' sizes. */
struct Writer { LONG not_a_form; BPTR file; LONG length, depth, starts[DEEPEST]; bool has_failed; };

static LONG error;

static LONG fail(LONG cause) { return error = cause, 0; }

LONG last_error(void)
{
    LONG last = error;
    return error = 0, last;
}

struct Chunk *load(const char *path, ULONG memory)
{
    struct Chunk head, *form = NULL;
    BPTR file = Open(path, MODE_OLDFILE);
    if (!file)
        return (APTR)fail(OPEN_FAILED);
    if (Read(file, &head, sizeof head) != sizeof head || head.id != ID_FORM || (LONG)head.size < 4) {
        fail(NOT_IFF);
    } else if (!(form = AllocMem(head.size + CHUNK_HEADER_BYTES, memory | (head.type == ID_8SVX ? MEMF_CHIP : 0)))) {
        fail(NO_MEMORY);
    } else if (*form = head, Read(file, form + 1, head.size - 4) != head.size - 4) {
        FreeMem(form, head.size + CHUNK_HEADER_BYTES);
        form = (APTR)fail(READ_FAILED);
    }
    Close(file);
    return form;
}

APTR open_for_reading(const char *path) { return load(path, MEMF_PUBLIC); }

APTR open_file(const char *path, ULONG is_for_writing)
{
    if (!is_for_writing)
        return open_for_reading(path);
    struct Writer *writer = allocate(sizeof *writer);
    if (writer && (writer->file = Open(path, MODE_NEWFILE)))
        return writer;
    release(writer);
    return (APTR)fail(writer ? OPEN_FAILED : NO_MEMORY);
}

LONG write_bytes(struct Writer *writer, CPTR data, LONG bytes)
{
    writer->has_failed = writer->has_failed || Write(writer->file, data, bytes) != bytes;
    writer->length += bytes;
    return writer->has_failed ? fail(WRITE_FAILED) : true;
}

LONG push_chunk(struct Writer *writer, LONG type, LONG id)
{
    if (writer->depth == DEEPEST)
        return fail(WRITE_FAILED);
    writer->starts[writer->depth++] = writer->length + 4;
    return write_bytes(writer, (LONG[]){id, 0, type}, id == ID_FORM ? sizeof(struct Chunk) : CHUNK_HEADER_BYTES);
}

LONG pop_chunk(struct Writer *writer)
{
    if (!writer->depth)
        return fail(WRITE_FAILED);
    LONG start = writer->starts[--writer->depth], size = writer->length - start - 4;
    Seek(writer->file, start, OFFSET_BEGINNING);
    writer->has_failed |= Write(writer->file, &size, sizeof size) != sizeof size;
    Seek(writer->file, 0, OFFSET_END);
    return write_bytes(writer, "", size & 1);
}

LONG close_file(struct Chunk *form)
{
    struct Writer *writer = (APTR)form;
    if (form && form->id == ID_FORM)
        FreeMem(form, form->size + CHUNK_HEADER_BYTES);
    if (!form || form->id)
        return true;
    while (writer->depth)
        pop_chunk(writer);
    bool is_whole = !writer->has_failed;
    Close(writer->file);
    release(writer);
    return is_whole;
}

/* An ID of 0 asks for what follows the FORM. */
APTR chunk_named(struct Chunk *form, LONG id) { return id ? (APTR)find_chunk(form, id) : form->data + form->size; }
APTR get_header(struct Chunk *form) { return picture_header(form) ?: (APTR)fail(NO_BMHD); }
LONG get_colours(struct Chunk *form, UWORD *colours) { return picture_colours(form, colours, 256); }

LONG decode(struct Chunk *form, struct BitMap *bitmap)
{
    const struct BitMapHeader *header = get_header(form);
    if (!header || !find_chunk(form, ID_BODY))
        return fail(header ? NO_BODY : NO_BMHD);
    return decode_picture(form, bitmap) || fail(header->bmh_Compression > cmpByteRun1 ? BAD_COMPRESSION : READ_FAILED);
}

static int run_at(const UBYTE *from, LONG left)
{
    int length = 1;
    while (length < min(left, LONGEST_RUN) && from[length] == *from)
        length++;
    return length;
}

LONG pack(const UBYTE *from, UBYTE *start, LONG bytes, ULONG kind)
{
    if (kind != COMPR_BYTERUN1)
        return kind == COMPR_NONE ? (memcpy(start, from, bytes), bytes) : fail(BAD_COMPRESSION);
    UBYTE *to = start;
    for (int length; bytes > 0; from += length, bytes -= length) {
        if ((length = run_at(from, bytes)) > 2) {
            *to++ = 1 - length, *to++ = *from;
            continue;
        }
        while (length < min(bytes, LONGEST_RUN) && run_at(from + length, bytes - length) <= 2)
            length++;
        *to++ = length - 1;
        to = (UBYTE *)memcpy(to, from, length) + length;
    }
    return to - start;
}

LONG unpack_block(const UBYTE *from, UBYTE *to, LONG bytes, ULONG kind)
{
    switch (kind) {
    case COMPR_NONE: memcpy(to, from, bytes); return bytes;
    case COMPR_BYTERUN1: return unpack_runs(from, from + 2 * bytes + 2, to, bytes, bytes) ? bytes : fail(READ_FAILED);
    case COMPR_FIBDELTA: unpack_deltas(from, (BYTE *)to, bytes); return bytes;
    default: return fail(BAD_COMPRESSION);
    }
}

static void write_chunk(struct Writer *writer, LONG id, CPTR data, LONG bytes)
{
    push_chunk(writer, 0, id);
    write_bytes(writer, data, bytes);
    pop_chunk(writer);
}

/* `left` and `width` are in bytes. */
LONG save_part(const char *path, const struct BitMap *bitmap, const UWORD *colours, ULONG flags, ULONG left, ULONG top,
               ULONG width, ULONG height)
{
    int bytes = (UWORD)width & ~1, rows = (UWORD)height, pens = 1 << bitmap->Depth;
    UBYTE *buffer = allocate(max(2 * bytes + 2, 3 * pens));
    struct Writer *writer = buffer ? open_file(path, true) : NULL;
    if (!writer)
        return release(buffer), fail(buffer ? error : NO_MEMORY);
    push_chunk(writer, ID_ILBM, ID_FORM);
    struct BitMapHeader header = {8 * bytes, rows, 0, 0, bitmap->Depth, 0, flags & SAVE_PACKED, 0, 0, 10, 11, 8 * bytes, rows};
    write_chunk(writer, ID_BMHD, &header, sizeof header);
    pens = bitmap->Depth == 6 ? (flags & SAVE_HAM ? 16 : 32) : pens;
    for (int i = 0; colours && i < 3 * pens; i++)
        buffer[i] = (colours[i / 3] >> 4 * (2 - i % 3) & 15) * 17;
    if (colours)
        write_chunk(writer, ID_CMAP, buffer, 3 * pens);
    ULONG mode = (8 * bytes > 400 ? HIRES : 0) | (rows > 320 ? LACE : 0) |
                 (flags & SAVE_HAM ? HAM : bitmap->Depth == 6 ? EXTRA_HALFBRITE : 0);
    write_chunk(writer, ID_CAMG, &mode, sizeof mode);
    push_chunk(writer, 0, ID_BODY);
    for (int row = (UWORD)top; row < (UWORD)top + rows; row++)
        for (int plane = 0; plane < bitmap->Depth; plane++) {
            const UBYTE *line = (UBYTE *)bitmap->Planes[plane] + row * bitmap->BytesPerRow + (UWORD)left;
            write_bytes(writer, buffer, pack(line, buffer, bytes, header.bmh_Compression));
        }
    release(buffer);
    return close_file((APTR)writer);
}

LONG save(const char *path, const struct BitMap *bitmap, const UWORD *colours, ULONG flags)
{
    return save_part(path, bitmap, colours, flags, 0, 0, bitmap->BytesPerRow, bitmap->Rows);
}

/* A column of bytes has a count of operations: a skip, a run, or with the top bit some literals. */
static const UBYTE *change_column(const UBYTE *from, const UBYTE *end, UBYTE *column, const struct BitMap *bitmap)
{
    for (int operations = *from++, row = 0; operations-- && from < end;) {
        UBYTE code = *from++;
        int count = !code ? *from++ : code & 0x7F;
        for (int i = 0; (BYTE)code <= 0 && i < count && row + i < bitmap->Rows; i++)
            column[(row + i) * bitmap->BytesPerRow] = from[code ? i : 0];
        from += !code ? 1 : code & 0x80 ? count : 0;
        row += count;
    }
    return from;
}

LONG change_frame(struct Chunk *form, struct BitMap *bitmap)
{
    const struct Chunk *header = find_chunk(form, MAKE_ID('A', 'N', 'H', 'D'));
    const struct Chunk *delta = find_chunk(form, MAKE_ID('D', 'L', 'T', 'A'));
    if (!header || !delta || *header->data != VERTICAL_DELTA)
        return fail(!header ? NO_ANHD : !delta ? NO_DLTA : BAD_COMPRESSION);
    for (int plane = 0; plane < bitmap->Depth; plane++) {
        ULONG offset = ((const ULONG *)delta->data)[plane];
        const UBYTE *from = delta->data + offset, *end = delta->data + delta->size;
        for (int column = 0; offset && offset < delta->size && column < bitmap->BytesPerRow && from < end; column++)
            from = change_column(from, end, (UBYTE *)bitmap->Planes[plane] + column, bitmap);
    }
    return true;
}

LIBRARY("iff.library", 23, 2,
    FUNCTION(open_for_reading, a0)
    FUNCTION(close_file, a1)
    FUNCTION(chunk_named, a1, d0)
    FUNCTION(get_header, a1)
    FUNCTION(get_colours, a1, a0)
    FUNCTION(decode, a1, a0)
    FUNCTION(save, a0, a1, a2, d0)
    FUNCTION(save_part, a0, a1, a2, d0, d1, d2, d3, d4)
    FUNCTION(last_error)
    FUNCTION(picture_mode, a1)
    FUNCTION(load, a0, d0)
    FUNCTION(change_frame, a1, a0)
    MISSING(PPOpenIFF, 0)
    RESERVED(2)
    FUNCTION(open_file, a0, d0)
    FUNCTION(push_chunk, a0, d0, d1)
    FUNCTION(pop_chunk, a0)
    FUNCTION(write_bytes, a0, a1, d0)
    FUNCTION(pack, a0, a1, d0, d1)
    FUNCTION(unpack_block, a0, a1, d0, d1))
