/* Text. The CPU sets a whole string's glyphs in a template and styles it, and the blitter paints that. */
#include "drawing.h"

enum { MAX_WIDTH = 4096, SOFT_STYLES = FSF_UNDERLINED | FSF_BOLD | FSF_ITALIC };

static inline UWORD glyph_of(const struct TextFont *font, UBYTE letter)
{
    return (letter < font->tf_LoChar || letter > font->tf_HiChar ? font->tf_HiChar + 1 : letter) - font->tf_LoChar;
}

static inline WORD kern_of(const struct TextFont *font, UWORD glyph) { return font->tf_CharKern ? font->tf_CharKern[glyph] : 0; }
static inline WORD space_of(const struct TextFont *font, UWORD glyph) { return font->tf_CharSpace ? font->tf_CharSpace[glyph] : font->tf_XSize; }
static inline bool is_fixed(const struct TextFont *font) { return !font->tf_CharKern && !font->tf_CharSpace; }
static const struct TextFont *font_of(const struct RastPort *rp) { return rp->Font ?: GFX->DefaultFont; }

/* How far an italic row leans to the right. */
static inline WORD slant(const struct TextFont *font, WORD row) { return (font->tf_Baseline - row) >> 1; }

WORD TextLength(struct RastPort *rp, const char *text, WORD count)
{
    const struct TextFont *font = font_of(rp);
    if (is_fixed(font))
        return mul16(count, font->tf_XSize + rp->TxSpacing);
    WORD width = 0;
    while (count-- > 0) {
        UWORD glyph = glyph_of(font, *text++);
        width += kern_of(font, glyph) + space_of(font, glyph) + rp->TxSpacing;
    }
    return width;
}

WORD TextExtent(struct RastPort *rp, const char *text, WORD count, struct TextExtent *extent)
{
    const struct TextFont *font = font_of(rp);
    WORD x = 0, left = 0, end = 0;
    if (is_fixed(font) && rp->TxSpacing >= 0) {
        x = end = TextLength(rp, text, max(count, 0));
    } else {
        for (WORD i = 0; i < count; i++) {
            UWORD glyph = glyph_of(font, text[i]);
            x += kern_of(font, glyph);
            left = min(left, x);
            end = max(end, x + font->tf_CharLoc[glyph].width);
            x += space_of(font, glyph) + rp->TxSpacing;
            end = max(end, x);
        }
    }
    if (count > 0 && rp->AlgoStyle & FSF_BOLD)
        end += font->tf_BoldSmear;
    if (count > 0 && rp->AlgoStyle & FSF_ITALIC)
        end += slant(font, 0), left += slant(font, font->tf_YSize - 1);
    *extent = (struct TextExtent){x, font->tf_YSize, {left, -font->tf_Baseline, end - 1, font->tf_YSize - font->tf_Baseline - 1}};
    return x;
}

static bool is_within(const struct TextExtent *extent, const struct TextExtent *limit, UWORD width, UWORD height)
{
    const Rect *r = &extent->te_Extent;
    if (limit && (r->MinX < limit->te_Extent.MinX || r->MaxX > limit->te_Extent.MaxX || r->MinY < limit->te_Extent.MinY ||
                  r->MaxY > limit->te_Extent.MaxY || extent->te_Width > limit->te_Width || extent->te_Height > limit->te_Height))
        return false;
    return (limit && !width && !height) || (rect_width(r) <= width && extent->te_Height <= height);
}

/* With a negative direction, `text` is the last letter and the text grows backwards. */
ULONG TextFit(struct RastPort *rp, const char *text, UWORD count, struct TextExtent *extent, const struct TextExtent *limit,
              WORD direction, UWORD width, UWORD height)
{
    UWORD fits = 0;
    *extent = (struct TextExtent){0};
    for (UWORD most = min(count, MAX_WIDTH); fits < most;) {
        UWORD tried = (fits + most + 1) / 2;
        struct TextExtent measured;
        TextExtent(rp, direction < 0 ? text - tried + 1 : text, tried, &measured);
        if (is_within(&measured, limit, width, height))
            fits = tried, *extent = measured;
        else
            most = tried - 1;
    }
    return fits;
}

void FontExtent(const struct TextFont *font, struct TextExtent *extent)
{
    WORD left = 0, end = 0, widest = 0;
    for (UWORD glyph = 0; glyph <= font->tf_HiChar - font->tf_LoChar; glyph++) {
        WORD kern = kern_of(font, glyph), advance = kern + space_of(font, glyph);
        left = min(left, kern);
        end = max(end, kern + font->tf_CharLoc[glyph].width);
        widest = font->tf_Flags & FPF_REVPATH ? min(widest, advance) : max(widest, advance);
    }
    *extent = (struct TextExtent){widest, font->tf_YSize, {left, -font->tf_Baseline, end - 1, font->tf_YSize - font->tf_Baseline - 1}};
}

struct Template { UBYTE *bits; WORD stride, width, start; };

static void set_glyph(const struct Template *template, WORD x, const struct TextFont *font, const UBYTE *strike, struct CharLoc where)
{
    WORD modulo = font->tf_Modulo, stride = template->stride;
    for (WORD left = where.width; left > 0; left -= 8, x += 8, where.offset += 8) {
        const UBYTE *from = strike + (where.offset >> 3);
        UBYTE *to = template->bits + (x >> 3), keep = left < 8 ? 0xFF00 >> left : 0xFF;
        WORD from_bit = where.offset & 7, to_bit = x & 7, rows = font->tf_YSize;
        if (!from_bit && !to_bit) {
            for (; --rows != -1; from += modulo, to += stride)
                *to |= *from & keep;
            continue;
        }
        for (; --rows != -1; from += modulo, to += stride) {
            UWORD bits = (UWORD)((UWORD)(from[0] << 8 | from[1]) << from_bit & keep << 8) >> to_bit;
            to[0] |= bits >> 8;
            to[1] |= bits;
        }
    }
}

/* The quick way for a font like topaz 8. It gives up at a glyph that is not a whole byte. */
static bool set_byte_glyphs(const struct Template *template, const struct TextFont *font, const UBYTE *strike, const char *text, WORD count)
{
    LONG modulo = font->tf_Modulo, stride = template->stride;
    for (UBYTE *column = template->bits; count-- > 0; column++) {
        const struct CharLoc *where = &font->tf_CharLoc[glyph_of(font, *text++)];
        if (where->width != 8 || where->offset & 7)
            return false;
        const UBYTE *from = strike + (where->offset >> 3);
        UBYTE *to = column;
        WORD rows = font->tf_YSize - 1;
        __asm__ volatile("1: move.b (%0), (%1)\n\tadd.l %3, %0\n\tadd.l %4, %1\n\tdbra %2, 1b"
                         : "+a"(from), "+a"(to), "+d"(rows) : "d"(modulo), "d"(stride) : "memory");
    }
    return true;
}

static void shift_row(UWORD *row, WORD words, WORD by, bool keeps_old)
{
    for (; by > 0; by -= 15) {
        ULONG pair = 0;
        for (WORD i = 0, shift = min(by, 15); i < words; i++) {
            pair = pair << 16 | row[i];
            row[i] = (keeps_old ? row[i] : 0) | pair >> shift;
        }
    }
}

/* The line leaves a pixel's gap on each side of a descender. */
static void underline(UWORD *row, WORD words)
{
    UWORD before = 0;
    for (WORD i = 0; i < words; i++) {
        UWORD bits = row[i], after = i + 1 < words ? row[i + 1] : 0;
        row[i] = bits | ~(bits << 1 | bits >> 1 | before << 15 | after >> 15);
        before = bits;
    }
}

static void set_text(const struct Template *template, const struct RastPort *rp, const UBYTE *strike, const char *text, WORD count)
{
    const struct TextFont *font = font_of(rp);
    WORD lowest = rp->AlgoStyle & FSF_ITALIC ? slant(font, font->tf_YSize - 1) : 0, words = template->stride / 2;
    wait_blit();
    memset(template->bits, 0, mul16(template->stride, font->tf_YSize));
    bool is_bytewise = font->tf_XSize == 8 && is_fixed(font) && !rp->TxSpacing && !template->start && !lowest;
    if (is_bytewise && set_byte_glyphs(template, font, strike, text, count))
        count = 0;
    for (WORD x = template->start + lowest; count--;) {
        UWORD glyph = glyph_of(font, *text++);
        x += kern_of(font, glyph);
        if (x >= 0 && x + font->tf_CharLoc[glyph].width <= template->width)
            set_glyph(template, x, font, strike, font->tf_CharLoc[glyph]);
        x += space_of(font, glyph) + rp->TxSpacing;
    }
    UWORD *row = (UWORD *)template->bits;
    for (WORD y = 0; rp->AlgoStyle & SOFT_STYLES && y < font->tf_YSize; y++, row += words) {
        if (rp->AlgoStyle & FSF_BOLD)
            shift_row(row, words, font->tf_BoldSmear, true);
        if (rp->AlgoStyle & FSF_ITALIC)
            shift_row(row, words, slant(font, y) - lowest, false);
        if (rp->AlgoStyle & FSF_UNDERLINED && y == min(font->tf_Baseline + 1, font->tf_YSize - 1))
            underline(row, words);
    }
}

/* The shapes of all the font's planes are cleared first, and then each sets its own bits. */
static void paint_in_colors(const struct Template *template, const struct RastPort *rp, struct Blit *job, const char *text, WORD count)
{
    const struct ColorTextFont *font = (APTR)rp->Font;
    if (rp->DrawMode & JAM2)
        blit_clipped(rp, &(struct Blit){NULL, job->x, job->y, job->width, job->height, solid_ink(rp->Mask, rp->BgPen)});
    for (int sets = 0; sets < 2; sets++)
        for (UBYTE plane = 0, bit = 1; bit && plane < font->ctf_Depth; bit <<= 1) {
            if (!(font->ctf_PlanePick & bit))
                continue;
            set_text(template, rp, font->ctf_CharData[plane++], text, count);
            job->ink = (struct Ink){rp->Mask & (sets ? bit : 0xFF), sets ? bit : font->ctf_PlaneOnOff & ~font->ctf_PlanePick,
                                    .minterms = {0x20, MINTERM_OR}};
            blit_clipped(rp, job);
        }
}

void Text(struct RastPort *rp, const char *text, WORD count)
{
    if (count <= 0)
        return;
    const struct TextFont *font = font_of(rp);
    struct TextExtent extent;
    WORD advance = TextExtent(rp, text, count = min(count, MAX_WIDTH / 4), &extent);
    WORD width = min(rect_width(&extent.te_Extent), MAX_WIDTH);
    struct Template template = {NULL, (width + 31) / 16 * 2, width, -extent.te_Extent.MinX};
    ULONG bytes = mul16(template.stride, font->tf_YSize);
    bool is_small = bytes <= SCRATCH_BYTES;
    if (width > 0 && (template.bits = is_small ? (APTR)GRAPHICS->chip->scratch : AllocMem(bytes, MEMF_CHIP))) {
        struct Blit job = {NULL, rp->cp_x - template.start, rp->cp_y - font->tf_Baseline, width, font->tf_YSize, pen_ink(rp),
                           NULL, template.bits, NULL, template.stride};
        lock_rastport(rp);
        OwnBlitter();
        if (font->tf_Style & FSF_COLORFONT && !(rp->DrawMode & COMPLEMENT)) {
            paint_in_colors(&template, rp, &job, text, count);
        } else {
            set_text(&template, rp, font->tf_CharData, text, count);
            blit_clipped(rp, &job);
        }
        DisownBlitter();
        unlock_rastport(rp);
        if (!is_small) {
            wait_blit();
            FreeMem(template.bits, bytes);
        }
    }
    rp->cp_x += advance;
}

ULONG AskSoftStyle(struct RastPort *rp) { return (UBYTE)~font_of(rp)->tf_Style; }

ULONG SetSoftStyle(struct RastPort *rp, ULONG style, ULONG enable)
{
    enable &= AskSoftStyle(rp);
    rp->AlgoStyle = (rp->AlgoStyle & ~enable) | (style & enable);
    return rp->AlgoStyle | font_of(rp)->tf_Style;
}
