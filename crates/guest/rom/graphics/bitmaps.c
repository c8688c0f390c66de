/* BitMaps and rasters: making them, clearing them, and copying between them. */
#include "drawing.h"

/* In `pad`: AllocBitMap made it interleaved, so its planes are one block. */
enum { INTERLEAVED_MARK = 0x805C };

void InitBitMap(struct BitMap *bitmap, UBYTE depth, UWORD width, UWORD height)
{
    bitmap->BytesPerRow = RASSIZE(width, 1);
    bitmap->Rows = height;
    bitmap->Flags = bitmap->pad = 0;
    bitmap->Depth = depth;
}

APTR AllocRaster(UWORD width, UWORD height) { return AllocMem(RASSIZE(width, height), MEMF_CHIP); }

void FreeRaster(CPTR raster, UWORD width, UWORD height)
{
    wait_blit();
    FreeMem(raster, RASSIZE(width, height));
}

void BltClear(APTR memory, ULONG size, ULONG flags)
{
    enum { ROW_WORDS = 64, MAX_ROWS = 1024 };
    ULONG words = (flags & BLTCLEAR_ROWS ? umul16(size >> 16, size) : size) / 2;
    UWORD value = flags & BLTCLEAR_FILL ? flags >> 16 : 0, *at = memory;
    if (!is_chip(memory)) {
        while (words--)
            *at++ = value;
        return;
    }
    OwnBlitter();
    while (words) {
        UWORD width = min(words, ROW_WORDS), rows = clamp(words / ROW_WORDS, 1, MAX_ROWS);
        wait_blit();
        custom.bltcon0 = USE_D | 0xAA;
        custom.bltcon1 = custom.bltdmod = 0;
        custom.bltcdat = value;
        custom.bltdpt = at;
        custom.bltsize = rows << 6 | width % ROW_WORDS;
        at += umul16(width, rows);
        words -= umul16(width, rows);
    }
    if (flags & BLTCLEAR_WAIT)
        wait_blit();
    DisownBlitter();
}

static bool is_interleaved(const struct BitMap *bitmap) { return bitmap->pad == INTERLEAVED_MARK; }

struct BitMap *AllocBitMap(ULONG width, ULONG height, ULONG depth, ULONG flags, const struct BitMap *friend)
{
    width = (UWORD)width ?: 1, height = (UWORD)height ?: 1, depth = (UBYTE)depth;
    struct BitMap *bitmap = depth <= 8 ? AllocMem(sizeof *bitmap, MEMF_PUBLIC | MEMF_CLEAR) : NULL;
    if (!bitmap)
        return NULL;
    if (flags & BMF_DISPLAYABLE && has_chips(GFXF_AA_ALICE))
        width = (width + 63) & ~63;
    InitBitMap(bitmap, depth, width, height);
    UWORD row_bytes = bitmap->BytesPerRow;
    ULONG bytes = umul16(row_bytes, height);
    /* The CPU clears it, since demos ask for bitmaps after they have turned the blitter off. */
    ULONG memory = MEMF_CHIP | (flags & BMF_CLEAR ? MEMF_CLEAR : 0);
    bool interleaves = flags & BMF_INTERLEAVED || (friend && is_interleaved(friend));
    UBYTE *block = interleaves && depth > 1 && row_bytes * depth < 0x8000 ? AllocMem(bytes * depth, memory) : NULL;
    if (block) {
        bitmap->BytesPerRow *= depth;
        bitmap->pad = INTERLEAVED_MARK;
    }
    for (UWORD plane = 0; plane < depth; plane++) {
        if (!(bitmap->Planes[plane] = block ? block + plane * row_bytes : AllocMem(bytes, memory))) {
            FreeBitMap(bitmap);
            return NULL;
        }
    }
    return bitmap;
}

void FreeBitMap(struct BitMap *bitmap)
{
    if (!bitmap)
        return;
    wait_blit();
    for (int plane = 0; plane < (is_interleaved(bitmap) ? 1 : bitmap->Depth); plane++)
        if ((ULONG)bitmap->Planes[plane] + 1 > 1)
            FreeMem(bitmap->Planes[plane], umul16(bitmap->BytesPerRow, bitmap->Rows));
    FreeMem(bitmap, sizeof *bitmap);
}

ULONG GetBitMapAttr(const struct BitMap *bitmap, ULONG attribute)
{
    switch (attribute) {
    case BMA_HEIGHT: return bitmap->Rows;
    case BMA_DEPTH: return bitmap->Depth;
    case BMA_WIDTH: return 8 * (is_interleaved(bitmap) ? bitmap->Planes[1] - bitmap->Planes[0] : bitmap->BytesPerRow);
    case BMA_FLAGS:
        return BMF_STANDARD | (is_interleaved(bitmap) ? BMF_INTERLEAVED : 0) |
               (is_chip(bitmap->Planes[0]) ? BMF_DISPLAYABLE : 0);
    }
    return 0;
}

LONG BltBitMap(const struct BitMap *from, WORD from_x, WORD from_y, struct BitMap *to, WORD x, WORD y, WORD width,
               WORD height, UBYTE minterm, UBYTE planes, APTR unused_row)
{
    blit(&(struct Blit){to, x, y, width, height, minterm_ink(planes, minterm), from, NULL, NULL, from->BytesPerRow,
                        from_x, from_y});
    LONG count = 0;
    for (int plane = min(from->Depth, to->Depth); plane--;)
        count += planes >> plane & 1;
    return count;
}

UWORD ScalerDiv(UWORD factor, UWORD numerator, UWORD denominator)
{
    if (!factor || !numerator || !denominator)
        return 0;
    return (umul16(factor, numerator) + denominator / 2) / denominator ?: 1;
}

/* Steps through the source as the destination is stepped through. The rounding is that of p96cts's pictures. */
struct Scaler { UWORD at, whole, part, limit; LONG error; };

static struct Scaler start_scaler(UWORD start, UWORD source_factor, UWORD dest_factor)
{
    UWORD half = min((source_factor - 1) / 2, dest_factor - 1);
    return (struct Scaler){start, source_factor / dest_factor, source_factor % dest_factor, dest_factor, half};
}

static inline void step_scaler(struct Scaler *scaler)
{
    scaler->at += scaler->whole;
    if ((scaler->error += scaler->part) >= scaler->limit)
        scaler->error -= scaler->limit, scaler->at++;
}

static void scale_row(const UBYTE *from, UBYTE *to, const struct BitScaleArgs *args, struct Scaler x)
{
    UWORD last = args->bsa_SrcX + args->bsa_SrcWidth - 1;
    UBYTE bit = 0x80 >> (args->bsa_DestX & 7);
    to += args->bsa_DestX >> 3;
    for (UWORD left = args->bsa_DestWidth; left--; step_scaler(&x)) {
        UWORD at = x.at < last ? x.at : last;
        if (from[at >> 3] & 0x80 >> (at & 7))
            *to |= bit;
        else
            *to &= ~bit;
        if (!(bit >>= 1))
            bit = 0x80, to++;
    }
}

void BitMapScale(struct BitScaleArgs *args)
{
    const struct BitMap *from = args->bsa_SrcBitMap;
    struct BitMap *to = args->bsa_DestBitMap;
    args->bsa_DestWidth = ScalerDiv(args->bsa_SrcWidth, args->bsa_XDestFactor, args->bsa_XSrcFactor);
    args->bsa_DestHeight = ScalerDiv(args->bsa_SrcHeight, args->bsa_YDestFactor, args->bsa_YSrcFactor);
    if (!args->bsa_DestWidth || !args->bsa_DestHeight)
        return;
    struct Scaler x = start_scaler(args->bsa_SrcX, args->bsa_XSrcFactor, args->bsa_XDestFactor);
    struct Scaler y = start_scaler(args->bsa_SrcY, args->bsa_YSrcFactor, args->bsa_YDestFactor);
    LONG previous = -1;
    for (UWORD row = args->bsa_DestY; row < args->bsa_DestY + args->bsa_DestHeight; row++, step_scaler(&y)) {
        UWORD at = min(y.at, args->bsa_SrcY + args->bsa_SrcHeight - 1);
        if (at == previous) {
            BltBitMap(to, args->bsa_DestX, row - 1, to, args->bsa_DestX, row, args->bsa_DestWidth, 1, MINTERM_COPY, 0xFF, NULL);
            continue;
        }
        previous = at;
        wait_blit();
        for (int plane = min(from->Depth, to->Depth); plane--;)
            scale_row(from->Planes[plane] + umul16(at, from->BytesPerRow), to->Planes[plane] + umul16(row, to->BytesPerRow),
                      args, x);
    }
}
