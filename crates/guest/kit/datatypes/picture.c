/* ILBM pictures as data type objects, and their remapping to a screen's pens. */
#include "datatypes.h"

enum {
    PDTA_ModeID = DTA + 200, PDTA_BitMapHeader, PDTA_BitMap, PDTA_ColorRegisters, PDTA_CRegs, PDTA_GRegs, PDTA_ColorTable,
    PDTA_ColorTable2, PDTA_NumColors = DTA + 209, PDTA_NumAlloc, PDTA_Remap, PDTA_Screen, PDTA_DestBitMap = DTA + 215,
    PDTA_ClassBitMap,
};
enum { MOST_PENS = 256, MOST_PLANES = 8, FIF_REMAPPABLE = 4, HAM_COLOURS = 4096 };

struct Picture {
    struct BitMapHeader header;
    ULONG mode, precision;
    struct BitMap *source, *remapped;
    bool keeps_pens;
    /* How many colours it has, and for how many of them it holds a pen of `map`. */
    WORD colours, obtained;
    struct ColorMap *map;
    UBYTE registers[3 * MOST_PENS], pens[MOST_PENS];
    ULONG wide_registers[3 * MOST_PENS];
};

static void read_colours(struct Picture *picture, const struct Chunk *chunk)
{
    int given = chunk ? min(chunk->size, sizeof picture->registers) : 0, low_bits = 0;
    picture->colours = 1 << picture->header.bmh_Depth;
    for (int i = 0; i < given; i++)
        low_bits |= chunk->data[i] & 15;
    for (int i = 0; i < 3 * picture->colours; i++) {
        /* Old programs wrote four bits of each colour, and left the rest zero. */
        UBYTE level = i >= given ? 255 * (i / 3) / (picture->colours - 1) : low_bits ? chunk->data[i] : chunk->data[i] / 16 * 17;
        if (picture->mode & EXTRA_HALFBRITE && picture->colours == 64 && i >= 3 * 32)
            level = picture->registers[i - 3 * 32] / 2;
        picture->registers[i] = level;
        picture->wide_registers[i] = level * 0x01010101ul;
        picture->pens[i / 3] = i / 3;
    }
}

static LONG load(struct Data *data)
{
    struct Picture *picture = data->own;
    struct Chunk *form = form_in(data->file, data->size);
    const struct BitMapHeader *header = picture_header(form);
    if (!header || !header->bmh_Width || !header->bmh_Height || header->bmh_Depth - 1u >= MOST_PLANES)
        return DTERROR_INVALID_DATA;
    picture->header = *header;
    picture->mode = picture_mode(form);
    picture->precision = PRECISION_IMAGE;
    read_colours(picture, find_chunk(form, ID_CMAP));
    data->across.total = header->bmh_Width;
    data->down.total = header->bmh_Height;
    if (!(picture->source = AllocBitMap(header->bmh_Width, header->bmh_Height, header->bmh_Depth, BMF_CLEAR, NULL)))
        return ERROR_NO_FREE_STORE;
    WaitBlit();
    if (!decode_picture(form, picture->source))
        return header->bmh_Compression > cmpByteRun1 ? DTERROR_UNKNOWN_COMPRESSION : DTERROR_NOT_ENOUGH_DATA;
    release(data->file);
    data->file = NULL;
    return 0;
}

/* Sixteen pixels of each plane. */
struct Words { const UBYTE *pens; UWORD from[MOST_PLANES], to[MOST_PLANES]; };

/* Splits some pixels by one plane after another, until those that are left have one colour. */
static void remap_words(struct Words *words, UWORD pixels, int plane, int colour)
{
    if (plane < 0) {
        UWORD *to = words->to;
        for (UBYTE pen = words->pens[colour]; pen; pen >>= 1, to++)
            *to |= pen & 1 ? pixels : 0;
        return;
    }
    if (pixels & words->from[plane])
        remap_words(words, pixels & words->from[plane], plane - 1, 2 * colour + 1);
    if (pixels & ~words->from[plane])
        remap_words(words, pixels & ~words->from[plane], plane - 1, 2 * colour);
}

/* Each pixel is a colour, or changes one gun of the pixel before. `nearest` remembers pens, plus 1. */
static void remap_ham_words(const struct Picture *picture, struct Words *words, UWORD *held, UWORD *nearest)
{
    static const UBYTE gun_shifts[] = {0, 0, 8, 4};
    int bits = picture->header.bmh_Depth - 2;
    for (int bit = 15; bit >= 0; bit--) {
        int pixel = 0;
        for (int plane = bits + 1; plane >= 0; plane--)
            pixel = 2 * pixel + (words->from[plane] >> bit & 1);
        int control = pixel >> bits, value = pixel - (control << bits), shift = gun_shifts[control];
        const UBYTE *guns = picture->registers + 3 * value;
        *held = control ? (*held & ~(15 << shift)) | value >> (bits - 4) << shift
                        : guns[0] >> 4 << 8 | (guns[1] & 0xF0) | guns[2] >> 4;
        if (!nearest[*held])
            nearest[*held] = 1 + FindColor(picture->map, (*held >> 8) * 0x11111111ul, (*held >> 4 & 15) * 0x11111111ul,
                                           (*held & 15) * 0x11111111ul, (1 << picture->remapped->Depth) - 1);
        for (int plane = 0; plane < picture->remapped->Depth; plane++)
            words->to[plane] |= ((nearest[*held] - 1) >> plane & 1) << bit;
    }
}

static void remap(struct Picture *picture, UWORD *nearest)
{
    const struct BitMap *from = picture->source, *to = picture->remapped;
    for (LONG row = 0, at = 0; row < from->Rows; row++) {
        UWORD held = 0;
        for (int column = 0; column < from->BytesPerRow / 2; column++, at++) {
            struct Words words = {picture->pens};
            for (int plane = 0; plane < from->Depth; plane++)
                words.from[plane] = ((UWORD *)from->Planes[plane])[at];
            if (nearest)
                remap_ham_words(picture, &words, &held, nearest);
            else
                remap_words(&words, 0xFFFF, from->Depth - 1, 0);
            for (int plane = 0; plane < to->Depth; plane++)
                ((UWORD *)to->Planes[plane])[at] = words.to[plane];
        }
    }
}

static bool lay_out(struct Data *data)
{
    struct Picture *picture = data->own;
    if (picture->remapped || picture->keeps_pens || !data->screen)
        return true;
    const struct BitMapHeader *header = &picture->header;
    bool is_ham = picture->mode & HAM && header->bmh_Depth >= 6;
    UWORD *nearest = is_ham ? allocate(HAM_COLOURS * sizeof *nearest) : NULL;
    if (nearest || !is_ham)
        picture->remapped = AllocBitMap(header->bmh_Width, header->bmh_Height, data->screen->RastPort.BitMap->Depth, 0, NULL);
    picture->map = data->screen->ViewPort.ColorMap;
    for (; picture->remapped && picture->obtained < (is_ham ? picture->colours / 4 : picture->colours); picture->obtained++) {
        const ULONG *guns = picture->wide_registers + 3 * picture->obtained;
        picture->pens[picture->obtained] = ObtainBestPenA(
            picture->map, guns[0], guns[1], guns[2], (struct TagItem[]){{OBP_Precision, picture->precision}, {TAG_DONE}});
    }
    if (picture->remapped)
        remap(picture, nearest);
    release(nearest);
    return picture->remapped;
}

static void dispose(struct Data *data)
{
    struct Picture *picture = data->own;
    while (picture->obtained)
        ReleasePen(picture->map, picture->pens[--picture->obtained]);
    WaitBlit();
    FreeBitMap(picture->remapped);
    FreeBitMap(picture->source);
}

static void set(struct Data *data, ULONG tag, ULONG value)
{
    struct Picture *picture = data->own;
    switch (tag) {
    case PDTA_Remap: picture->keeps_pens = !value; break;
    case PDTA_Screen: data->screen = (APTR)value; break;
    case PDTA_ModeID: picture->mode = value; break;
    case OBP_Precision: picture->precision = value; break;
    }
}

static bool get(struct Data *data, ULONG tag, ULONG *value)
{
    struct Picture *picture = data->own;
    switch (tag) {
    case PDTA_ModeID: *value = picture->mode; break;
    case PDTA_BitMapHeader: *value = (ULONG)&picture->header; break;
    case PDTA_BitMap: case PDTA_ClassBitMap: *value = (ULONG)picture->source; break;
    case PDTA_DestBitMap: *value = (ULONG)(picture->remapped ?: picture->source); break;
    case PDTA_ColorRegisters: *value = (ULONG)picture->registers; break;
    case PDTA_CRegs: case PDTA_GRegs: *value = (ULONG)picture->wide_registers; break;
    case PDTA_ColorTable: case PDTA_ColorTable2: *value = (ULONG)picture->pens; break;
    case PDTA_NumColors: *value = picture->colours; break;
    case PDTA_NumAlloc: *value = picture->obtained; break;
    default: return false;
    }
    return true;
}

static void draw(struct Data *data, struct RastPort *port, struct IBox box, LONG left, LONG top)
{
    const struct Picture *picture = data->own;
    LONG width = min(box.Width, data->across.total - left), height = min(box.Height, data->down.total - top);
    if (width > 0 && height > 0)
        BltBitMapRastPort(picture->remapped ?: picture->source, left, top, port, box.Left, box.Top, width, height, MINTERM_COPY);
}

static void frame(struct Data *data, struct FrameInfo *info)
{
    const struct Picture *picture = data->own;
    info->Depth = picture->header.bmh_Depth;
    info->fri_PropertyFlags = (picture->mode & HAM ? DIPF_IS_HAM : 0) | (picture->mode & LACE ? DIPF_IS_LACE : 0) |
                              (picture->mode & EXTRA_HALFBRITE ? DIPF_IS_EXTRAHALFBRITE : 0);
    info->fri_Flags |= FIF_REMAPPABLE;
}

const struct Kind picture_kind = {
    {"ILBM", "ilbm", "#?", NULL, MAKE_ID('p', 'i', 'c', 't'), ID_ILBM, .dth_Flags = DTF_IFF},
    sizeof(struct Picture), load, dispose, set, get, lay_out, draw, frame};
