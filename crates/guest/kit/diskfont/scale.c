/* Making a font of another size, by repeating or dropping rows and columns. */
#include "fonts.h"

enum { BLANK = -1, WIDEST_STRIP = 0xFFF0, TALLEST = 255 };

/* The source's row for each row of the result, and the ratio of their widths. */
struct Stretch { int height, wide, narrow; const BYTE *rows; };

static WORD widen(const struct Stretch *stretch, int width)
{
    return (width * stretch->wide + stretch->narrow / 2) / stretch->narrow;
}

static WORD *widen_table(const struct Stretch *stretch, const WORD *from, WORD *to, int count)
{
    for (int i = 0; from && i < count; i++)
        to[i] = widen(stretch, from[i]);
    return from ? to : NULL;
}

/* The last glyph's place may be damaged, in which case it is left empty. */
static struct CharLoc place_of(const struct TextFont *font, int glyph)
{
    struct CharLoc place = font->tf_CharLoc[glyph];
    return place.offset + place.width <= 8 * font->tf_Modulo ? place : (struct CharLoc){0};
}

static void stretch_row(const struct TextFont *source, const UBYTE *from, const struct TextFont *font, UBYTE *to)
{
    for (int glyph = 0; glyph < glyph_count(font); glyph++) {
        struct CharLoc in = place_of(source, glyph), out = font->tf_CharLoc[glyph];
        int error = in.width / 2;
        for (UWORD x = out.offset; x < out.offset + out.width; x++, error += in.width) {
            for (; error >= out.width; error -= out.width)
                in.offset++;
            if (from[in.offset >> 3] << (in.offset & 7) & 0x80)
                to[x >> 3] |= 0x80 >> (x & 7);
        }
    }
}

static struct DiskFontHeader *stretch_font(const struct TextFont *source, const struct Stretch *stretch)
{
    int glyphs = glyph_count(source), bits = 0;
    for (int i = 0; i < glyphs; i++)
        bits += widen(stretch, place_of(source, i).width);
    if (bits > WIDEST_STRIP || stretch->height > TALLEST || source->tf_Style & FSF_COLORFONT)
        return NULL;
    int modulo = (bits + 15) / 16 * 2;
    struct DiskFontHeader *header = new_font(glyphs * (sizeof(struct CharLoc) + 2 * sizeof(WORD)) + modulo * stretch->height);
    if (!header)
        return NULL;
    struct CharLoc *places = (APTR)(header + 1);
    WORD *spaces = (APTR)(places + glyphs), *kerns = spaces + glyphs;
    struct TextFont *font = &header->dfh_TF;
    *font = (struct TextFont){
        .tf_YSize = stretch->height, .tf_Style = source->tf_Style & ~FSF_TAGGED,
        .tf_Flags = source->tf_Flags & FPF_PROPORTIONAL, .tf_XSize = max(1, widen(stretch, source->tf_XSize)),
        .tf_Baseline = max(0, (source->tf_Baseline + 1) * stretch->height / source->tf_YSize - 1),
        .tf_BoldSmear = 1, .tf_LoChar = source->tf_LoChar, .tf_HiChar = source->tf_HiChar,
        .tf_CharData = (APTR)(kerns + glyphs), .tf_Modulo = modulo, .tf_CharLoc = places,
        .tf_CharSpace = widen_table(stretch, source->tf_CharSpace, spaces, glyphs),
        .tf_CharKern = widen_table(stretch, source->tf_CharKern, kerns, glyphs),
    };
    for (int i = 0, offset = 0; i < glyphs; offset += places[i++].width)
        places[i] = (struct CharLoc){offset, widen(stretch, place_of(source, i).width)};
    for (int y = 0, last = BLANK; y < stretch->height; y++) {
        int row = stretch->rows ? stretch->rows[y] : (2 * y + 1) * source->tf_YSize / (2 * stretch->height);
        UBYTE *to = font->tf_CharData + y * modulo;
        if (row != BLANK && row == last)
            CopyMem(to - modulo, to, modulo);
        else if (row != BLANK)
            stretch_row(source, source->tf_CharData + row * source->tf_Modulo, font, to);
        last = row;
    }
    return header;
}

struct DiskFontHeader *scale_font(const struct TextFont *source, int height)
{
    return stretch_font(source, &(struct Stretch){height, height, source->tf_YSize});
}

struct DiskFontHeader *derive_topaz(const struct TextFont *topaz8, int height)
{
    /* Rows 1 and 5 of Topaz 8 have the fewest horizontal strokes, so they are the ones to repeat. */
    static const BYTE rows9[] = {0, 1, 2, 3, 4, 5, 6, 7, BLANK};
    static const BYTE rows11[] = {0, 1, 1, 2, 3, 4, 5, 5, 6, 7, BLANK};
    static const struct Stretch nine = {9, 10, 8, rows9}, eleven = {11, 8, 8, rows11};
    struct DiskFontHeader *header = stretch_font(topaz8, height == 9 ? &nine : &eleven);
    if (header) {
        header->dfh_TF.tf_Baseline = height == 9 ? 6 : 8;
        header->dfh_TF.tf_Flags |= FPF_DESIGNED | FPF_DISKFONT;
    }
    return header;
}
