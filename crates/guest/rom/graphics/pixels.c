/* Single pixels, and arrays with a byte for each. The CPU does these. */
#include "drawing.h"

static inline bool is_real_plane(CPTR plane) { return (ULONG)plane + 1 > 1; }

void put_pixel(const struct BitMap *bitmap, WORD x, WORD y, const struct Ink *ink, bool is_set)
{
    LONG offset = mul16(y, bitmap->BytesPerRow) + (x >> 3);
    UBYTE bit = 0x80 >> (x & 7), planes = ink->planes, foreground = ink->foreground, background = ink->background;
    UBYTE if_clear = is_set ? 0x40 : 0x10;
    const APTR *plane = bitmap->Planes;
    for (WORD left = bitmap->Depth; left-- && planes; plane++, planes >>= 1, foreground >>= 1, background >>= 1) {
        if (!(planes & 1) || !is_real_plane(*plane))
            continue;
        UBYTE *byte = *plane + offset, minterm = ink->minterms[(foreground & 1) | (background & 1) << 1];
        if (minterm & (*byte & bit ? 2 * if_clear : if_clear))
            *byte |= bit;
        else
            *byte &= ~bit;
    }
}

LONG WritePixel(struct RastPort *rp, WORD x, WORD y)
{
    LONG result = -1;
    FOR_EACH_PIECE(piece, rp, (&(Rect){x, y, x, y})) {
        const struct BitMap *bitmap = piece->bitmap;
        WORD column = x + piece->dx;
        LONG offset = mul16(y + piece->dy, bitmap->BytesPerRow) + (column >> 3);
        UBYTE bit = 0x80 >> (column & 7), planes = rp->Mask, mode = rp->DrawMode;
        UBYTE pen = mode == (INVERSVID | JAM2) ? rp->BgPen : rp->FgPen;
        const APTR *plane = bitmap->Planes;
        wait_blit();
        for (WORD left = bitmap->Depth; left-- && planes; plane++, planes >>= 1, pen >>= 1) {
            UBYTE *byte = *plane + offset;
            if (!(planes & 1) || !is_real_plane(*plane))
                continue;
            if (mode & COMPLEMENT)
                *byte ^= bit;
            else if (pen & 1)
                *byte |= bit;
            else
                *byte &= ~bit;
        }
        result = 0;
    }
    return result;
}

static inline UBYTE plane_byte(const UBYTE *plane, LONG offset) { return is_real_plane(plane) ? plane[offset] : (ULONG)plane; }

LONG ReadPixel(struct RastPort *rp, WORD x, WORD y)
{
    LONG pen = -1;
    FOR_EACH_PIECE(piece, rp, (&(Rect){x, y, x, y})) {
        const struct BitMap *bitmap = piece->bitmap;
        WORD column = x + piece->dx;
        LONG offset = mul16(y + piece->dy, bitmap->BytesPerRow) + (column >> 3);
        UBYTE bit = 0x80 >> (column & 7);
        wait_blit();
        pen = 0;
        for (WORD plane = min(bitmap->Depth, 8); plane--;)
            pen += pen + !!(plane_byte(bitmap->Planes[plane], offset) & bit);
    }
    return pen;
}

/* Eight pixels, or their bytes of eight planes with the last plane first. */
union Eight { UBYTE bytes[8]; ULONG halves[2]; };

/* Turns either into the other, by exchanging bits, pairs and nibbles across the diagonal. */
static inline void transpose(union Eight *eight)
{
    ULONG upper = eight->halves[0], lower = eight->halves[1], differ;
    differ = (upper ^ upper >> 7) & 0x00AA00AA, upper ^= differ ^ differ << 7;
    differ = (lower ^ lower >> 7) & 0x00AA00AA, lower ^= differ ^ differ << 7;
    differ = (upper ^ upper >> 14) & 0x0000CCCC, upper ^= differ ^ differ << 14;
    differ = (lower ^ lower >> 14) & 0x0000CCCC, lower ^= differ ^ differ << 14;
    differ = (upper ^ lower >> 4) & 0x0F0F0F0F;
    eight->halves[0] = upper ^ differ;
    eight->halves[1] = lower ^ differ << 4;
}

static void write_row(const struct BitMap *bitmap, LONG offset, WORD skip, WORD width, const UBYTE *pens, UBYTE planes)
{
    bool reads_longs = SysBase->AttnFlags & AFF_68020 || !(((ULONG)pens - skip) & 1);
    for (WORD count; width > 0; width -= count, pens += count, skip = 0, offset++) {
        union Eight eight;
        count = min(8 - skip, width);
        if (count == 8 && reads_longs)
            eight = *(const union Eight *)pens;
        else
            for (WORD i = 0; i < count; i++)
                eight.bytes[skip + i] = pens[i];
        transpose(&eight);
        const UBYTE *bits = eight.bytes + 8;
        const APTR *plane = bitmap->Planes;
        UBYTE inside = (UBYTE)(0xFF00 >> count) >> skip;
        for (UBYTE left = planes; left; left >>= 1, plane++) {
            UBYTE *byte = *plane + offset, value = *--bits;
            if (left & 1)
                *byte = count == 8 ? value : (*byte & ~inside) | (value & inside);
        }
    }
}

static void read_row(const struct BitMap *bitmap, LONG offset, WORD skip, WORD width, UBYTE *pens)
{
    for (; width > 0; skip = 0, offset++) {
        union Eight eight = {0};
        for (WORD plane = min(bitmap->Depth, 8); plane--;)
            eight.bytes[7 - plane] = plane_byte(bitmap->Planes[plane], offset);
        transpose(&eight);
        for (; skip < 8 && width > 0; width--)
            *pens++ = eight.bytes[skip++];
    }
}

static LONG transfer(struct RastPort *rp, Rect area, UBYTE *pens, LONG stride, bool writes)
{
    if (is_rect_empty(&area))
        return 0;
    FOR_EACH_PIECE(piece, rp, &area) {
        const struct BitMap *bitmap = piece->bitmap;
        WORD x = piece->area.MinX + piece->dx, width = rect_width(&piece->area);
        LONG offset = mul16(piece->area.MinY + piece->dy, bitmap->BytesPerRow) + (x >> 3);
        UBYTE *row = pens + (piece->area.MinY - area.MinY) * stride + piece->area.MinX - area.MinX, planes = 0;
        for (WORD plane = min(bitmap->Depth, 8); plane--;)
            planes += planes + is_real_plane(bitmap->Planes[plane]);
        wait_blit();
        for (WORD rows = rect_height(&piece->area); rows--; row += stride, offset += bitmap->BytesPerRow)
            if (writes)
                write_row(bitmap, offset, x & 7, width, row, planes & rp->Mask);
            else
                read_row(bitmap, offset, x & 7, width, row);
    }
    return mul16(rect_width(&area), rect_height(&area));
}

static LONG padded_width(WORD left, WORD right) { return (right - left + 16) & ~15; }

LONG ReadPixelLine8(struct RastPort *rp, UWORD x, UWORD y, UWORD width, UBYTE *pens, struct RastPort *unused)
{
    return transfer(rp, rect_at(x, y, width, 1), pens, 0, false);
}

LONG WritePixelLine8(struct RastPort *rp, UWORD x, UWORD y, UWORD width, UBYTE *pens, struct RastPort *unused)
{
    return transfer(rp, rect_at(x, y, width, 1), pens, 0, true);
}

LONG ReadPixelArray8(struct RastPort *rp, UWORD left, UWORD top, UWORD right, UWORD bottom, UBYTE *pens, struct RastPort *unused)
{
    return transfer(rp, (Rect){left, top, right, bottom}, pens, padded_width(left, right), false);
}

LONG WritePixelArray8(struct RastPort *rp, UWORD left, UWORD top, UWORD right, UWORD bottom, UBYTE *pens, struct RastPort *unused)
{
    return transfer(rp, (Rect){left, top, right, bottom}, pens, padded_width(left, right), true);
}

void WriteChunkyPixels(struct RastPort *rp, WORD left, WORD top, WORD right, WORD bottom, const UBYTE *pens, LONG stride)
{
    transfer(rp, (Rect){left, top, right, bottom}, (UBYTE *)pens, stride, true);
}
