#include "iff_file.h"

enum { DEEPEST_FORM = 4, HIRES_FROM = 400, LACED_FROM = 320, HAM_DEPTH = 6 };

struct Chunk *form_in(APTR bytes, ULONG size)
{
    struct Chunk *form = bytes;
    if (size < sizeof *form || form->id != ID_FORM)
        return NULL;
    if (form->size > size - CHUNK_HEADER_BYTES)
        form->size = size - CHUNK_HEADER_BYTES;
    return form;
}

static struct Chunk *find_within(struct Chunk *form, LONG id, int depth)
{
    for (ULONG at = sizeof form->type; at + CHUNK_HEADER_BYTES <= form->size;) {
        struct Chunk *chunk = (APTR)(form->data + at), *inner;
        ULONG room = form->size - at - CHUNK_HEADER_BYTES;
        /* Many painting programs make the last chunk too long by its padding. */
        if (chunk->size > room + 1)
            return NULL;
        if (chunk->id == id)
            return chunk;
        if (chunk->id == ID_FORM && depth < DEEPEST_FORM && (inner = find_within(chunk, id, depth + 1)))
            return inner;
        at += CHUNK_HEADER_BYTES + ((chunk->size + 1) & ~1);
    }
    return NULL;
}

struct Chunk *find_chunk(struct Chunk *form, LONG id) { return find_within(form, id, 0); }

struct BitMapHeader *picture_header(struct Chunk *form)
{
    struct Chunk *chunk = find_chunk(form, ID_BMHD);
    return chunk && chunk->size >= sizeof(struct BitMapHeader) ? (APTR)chunk->data : NULL;
}

ULONG picture_mode(struct Chunk *form)
{
    const struct Chunk *chunk = find_chunk(form, ID_CAMG);
    const struct BitMapHeader *header = picture_header(form);
    if (chunk && chunk->size >= sizeof chunk->type) {
        /* Old programs left other bits of their ViewPort in it. */
        bool names_monitor = chunk->type & 0x1000 && chunk->type >> 16;
        return names_monitor ? chunk->type : chunk->type & (HIRES | HAM | EXTRA_HALFBRITE | LACE);
    }
    return !header ? 0
                   : (header->bmh_Width > HIRES_FROM && header->bmh_Depth <= 4 ? HIRES : 0) |
                         (header->bmh_Height > LACED_FROM ? LACE : 0) | (header->bmh_Depth == HAM_DEPTH ? HAM : 0);
}

int picture_colours(struct Chunk *form, UWORD *colours, int most)
{
    const struct Chunk *chunk = find_chunk(form, ID_CMAP);
    int count = chunk ? min(chunk->size / 3, most) : 0;
    for (int i = 0; i < count; i++) {
        const UBYTE *guns = chunk->data + 3 * i;
        colours[i] = guns[0] >> 4 << 8 | (guns[1] & 0xF0) | guns[2] >> 4;
    }
    return count;
}

const UBYTE *unpack_runs(const UBYTE *from, const UBYTE *end, UBYTE *to, LONG bytes, LONG kept)
{
    while (bytes > 0) {
        if (end - from < 2)
            return NULL;
        BYTE code = *from++;
        if (code == -128)
            continue;
        WORD count = (code < 0 ? -code : code) + 1, stored = clamp(kept, 0, count);
        if (code >= 0 && count > end - from)
            return NULL;
        if (code < 0)
            memset(to, *from++, stored);
        else
            memcpy(to, from, stored), from += count;
        to += count, bytes -= count, kept -= count;
    }
    return from;
}

bool decode_picture(struct Chunk *form, struct BitMap *bitmap)
{
    const struct BitMapHeader *header = picture_header(form);
    const struct Chunk *body = find_chunk(form, ID_BODY);
    if (!header || !body || header->bmh_Compression > cmpByteRun1)
        return false;
    const UBYTE *from = body->data, *end = from + body->size;
    LONG bytes = RASSIZE(header->bmh_Width, 1), planes = header->bmh_Depth + (header->bmh_Masking == mskHasMask);
    LONG distance = (UBYTE *)bitmap->Planes[1] - (UBYTE *)bitmap->Planes[0];
    bool is_interleaved = bitmap->Depth > 1 && distance * bitmap->Depth == bitmap->BytesPerRow;
    LONG width = min(bytes, is_interleaved ? distance : bitmap->BytesPerRow);
    for (LONG row = 0, offset = 0; row < min(header->bmh_Height, bitmap->Rows); row++, offset += bitmap->BytesPerRow)
        for (int plane = 0; plane < planes; plane++) {
            LONG kept = plane < min(header->bmh_Depth, bitmap->Depth) ? width : 0;
            UBYTE *to = kept ? (UBYTE *)bitmap->Planes[plane] + offset : NULL;
            if (header->bmh_Compression)
                from = unpack_runs(from, end, to, bytes, kept);
            else
                from = bytes <= end - from ? (memcpy(to, from, kept), from + bytes) : NULL;
            if (!from)
                return false;
        }
    return true;
}

void unpack_deltas(const UBYTE *from, BYTE *to, ULONG samples)
{
    static const BYTE deltas[] = {-34, -21, -13, -8, -5, -3, -2, -1, 0, 1, 2, 3, 5, 8, 13, 21};
    BYTE level = from[1];
    for (ULONG i = 0; i < samples; i++)
        to[i] = level += deltas[from[2 + i / 2] >> (i & 1 ? 0 : 4) & 15];
}
