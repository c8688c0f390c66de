/* Rectangles on the blitter. A is the shape: the edges of the rectangle, or a mask. B is the source, and
 * C and D are the destination.
 *
 * The blitter shifts right when it ascends and left when it descends, so the shift chooses the direction
 * along a row. The order of the rows is free, by the sign of the modulo. What one blit cannot do is cut
 * in two. */
#include "drawing.h"

enum { MAX_WIDTH = 992, MAX_ROWS = 1024, ALL_ONES = -1 };

static inline UWORD words_spanned(WORD bit, WORD width) { return (UWORD)(bit + width + 15) >> 4; }

static void blit_in_two(const struct Blit *job, WORD width, WORD height, bool backwards)
{
    struct Blit part = *job;
    for (int turn = 0; turn < 2; turn++) {
        bool is_second = turn != backwards;
        WORD dx = is_second ? width : 0, dy = is_second ? height : 0;
        part.x = job->x + dx, part.from_x = job->from_x + dx;
        part.y = job->y + dy, part.from_y = job->from_y + dy;
        part.width = is_second || !width ? job->width - dx : width;
        part.height = is_second || !height ? job->height - dy : height;
        blit(&part);
    }
}

static bool was_cut(const struct Blit *job, bool in_place, WORD from_bit, WORD to_bit)
{
    bool leftwards = job->x < job->from_x;
    WORD width = 0;
    if (job->height > MAX_ROWS) {
        blit_in_two(job, 0, job->height / 2, in_place && job->y > job->from_y);
        return true;
    }
    if (job->width > MAX_WIDTH) {
        width = job->width / 2;
    } else if (in_place && job->y == job->from_y && job->x >> 4 != job->from_x >> 4) {
        /* The shift's direction would overwrite words before it has read them. */
        if (leftwards ? to_bit < from_bit : to_bit > from_bit)
            width = 16 - max(from_bit, to_bit);
    } else if (job->mask && words_spanned(to_bit, job->width) > words_spanned(from_bit, job->width)) {
        /* The last word's mask is needed for the word that is shifted into, so the edge gets its own blit. */
        width = job->width - ((from_bit + job->width) & 15);
    }
    if (width <= 0 || width >= job->width)
        return false;
    blit_in_two(job, width, 0, in_place && !leftwards);
    return true;
}

static void run_staged(const struct BlitPass *whole, const UWORD *b, UBYTE *d);

static inline void run_pass(struct BlitPass *pass, const UBYTE *a, const UBYTE *b, UBYTE *d)
{
    volatile struct Custom *chips = &custom;
    wait_blit();
    if (!is_chip((APTR)((ULONG)a | (ULONG)b | (ULONG)d)))
        return is_chip(d) && !a ? run_staged(pass, (APTR)b, d) : blit_by_cpu(pass, (APTR)a, (APTR)b, (APTR)d);
    *(volatile ULONG *)&chips->bltcon0 = *(ULONG *)&pass->con0;
    *(volatile ULONG *)&chips->bltafwm = *(ULONG *)&pass->first_mask;
    chips->bltcmod = chips->bltdmod = pass->to_modulo;
    chips->bltamod = chips->bltbmod = pass->from_modulo;
    if (a)
        chips->bltapt = a;
    else
        chips->bltadat = 0xFFFF;
    if (b)
        chips->bltbpt = b;
    else
        chips->bltbdat = pass->b_data;
    chips->bltcpt = d;
    chips->bltdpt = d;
    chips->bltsize = pass->rows << 6 | (pass->words & 63);
}

/* A source that the blitter cannot reach is brought to it, some rows at a time. */
static void run_staged(const struct BlitPass *whole, const UWORD *b, UBYTE *d)
{
    struct BlitPass pass = *whole;
    bool descends = pass.con1 & DESCENDING;
    UWORD *stage = GRAPHICS->chip->scratch + (descends ? SCRATCH_BYTES / 2 - 1 : 0);
    UWORD most_rows = udiv16(SCRATCH_BYTES / 2, pass.words);
    WORD step = descends ? -1 : 1, skip = mul16(pass.from_modulo / 2, step), stride = mul16(2 * pass.words + pass.to_modulo, step);
    pass.from_modulo = 0;
    for (UWORD left = whole->rows; left; left -= pass.rows, d += mul16(pass.rows, stride)) {
        pass.rows = left < most_rows ? left : most_rows;
        wait_blit();
        UWORD *to = stage;
        for (UWORD rows = pass.rows; rows--; b += skip)
            for (UWORD words = pass.words; words--;)
                descends ? (*to-- = *b--) : (*to++ = *b++);
        run_pass(&pass, NULL, (APTR)stage, d);
    }
}

/* One pass for each row of the pattern, over all the rows that share it. */
static void run_pattern(const struct BlitPass *whole, const struct Blit *job, WORD plane, const UBYTE *a, UBYTE *d)
{
    WORD power = job->pattern_power, stride = job->to->BytesPerRow, turn = job->pattern_x & 15;
    WORD log_period = min(power < 0 ? -power : power, 14), period = 1 << log_period;
    const UWORD *pattern = job->pattern + (power < 0 ? plane << log_period : 0);
    bool row_by_row = mul16(period, max(stride, job->stride)) > 0x7000;
    struct BlitPass pass = *whole;
    WORD skipped = pass.con1 & DESCENDING ? 1 - period : period - 1;
    pass.to_modulo += mul16(skipped, stride);
    pass.from_modulo += mul16(skipped, job->stride);
    for (WORD row = 0; row < job->height && (row < period || row_by_row); row++, d += stride) {
        UWORD bits = pattern[(job->y + row - job->pattern_y) & (period - 1)];
        pass.b_data = bits >> turn | bits << (16 - turn);
        pass.rows = row_by_row ? 1 : (job->height - row + period - 1) >> log_period;
        run_pass(&pass, a, NULL, d);
        if (a)
            a += job->stride;
    }
}

void blit(const struct Blit *job)
{
    if (job->width <= 0 || job->height <= 0)
        return;
    const struct BitMap *from = job->from, *to = job->to;
    bool has_source = from || job->template || job->mask;
    bool in_place = from && from->Planes[0] == to->Planes[0];
    WORD to_bit = job->x & 15, from_bit = has_source ? job->from_x & 15 : to_bit;
    if (was_cut(job, in_place, from_bit, to_bit))
        return;

    bool descends = to_bit < from_bit || (to_bit == from_bit && in_place && job->x > job->from_x);
    UWORD shift = (descends ? from_bit - to_bit : to_bit - from_bit) << 12;
    UWORD to_words = words_spanned(to_bit, job->width), from_words = words_spanned(from_bit, job->width);
    bool shifts_shape = job->mask || from_words > to_words;
    WORD edge = shifts_shape ? from_bit : to_bit;
    UWORD left = 0xFFFF >> edge, right = 0xFFFF << (-(edge + job->width) & 15);
    if (job->mask && to_words > from_words) {
        left &= from_words == 1 ? right : 0xFFFF;
        right = 0;
    }
    struct BlitPass pass;
    pass.con1 = (from || job->template ? shift : 0) | (descends ? DESCENDING : 0);
    pass.first_mask = descends ? right : left;
    pass.last_mask = descends ? left : right;
    pass.b_data = 0;
    pass.words = to_words > from_words ? to_words : from_words;
    pass.rows = job->height;

    WORD row_bytes = 2 * pass.words, from_step = job->stride, to_step = to->BytesPerRow;
    bool upwards = in_place && job->y > job->from_y;
    WORD first_row = upwards ? job->height - 1 : 0, first_byte = descends ? row_bytes - 2 : 0;
    LONG from_offset = mul16(job->from_y + first_row, from_step) + (WORD)((job->from_x >> 4) * 2 + first_byte);
    LONG to_offset = mul16(job->y + first_row, to_step) + (WORD)((job->x >> 4) * 2 + first_byte);
    pass.from_modulo = (upwards != descends ? -from_step : from_step) - row_bytes;
    pass.to_modulo = (upwards != descends ? -to_step : to_step) - row_bytes;

    const UBYTE *a = job->mask ? job->mask + from_offset : NULL;
    UWORD con0 = (shifts_shape ? shift : 0) | (a ? USE_A : 0) | USE_D | KEEP_OUTSIDE_A;
    bool is_whole_words = !a && (left & right) == 0xFFFF;
    UBYTE depth = from && from->Depth < to->Depth ? from->Depth : to->Depth;
    UBYTE planes = job->ink.planes, foreground = job->ink.foreground, background = job->ink.background;
    OwnBlitter();
    for (WORD plane = 0; planes && plane < depth; plane++, planes >>= 1, foreground >>= 1, background >>= 1) {
        if (!(planes & 1) || (ULONG)to->Planes[plane] + 1 <= 1)
            continue;
        UBYTE minterm = job->ink.minterms[(foreground & 1) | (background & 1) << 1];
        const UBYTE *b = from ? from->Planes[plane] : job->template ?: job->pattern ? NULL : (APTR)ALL_ONES;
        if (b == (APTR)ALL_ONES)
            minterm = (minterm & 0xC0) | (minterm & 0xC0) >> 2;
        else if (!b && !job->pattern)
            minterm = (minterm & 0x30) | (minterm & 0x30) << 2;
        if (minterm == 0xA0)
            continue;
        bool needs_b = (minterm ^ minterm << 2) & 0xC0, needs_c = !is_whole_words || (minterm ^ minterm << 1) & 0xA0;
        b = needs_b && b ? b + from_offset : NULL;
        pass.con0 = con0 | minterm | (b ? USE_B : 0) | (needs_c ? USE_C : 0);
        if (needs_b && job->pattern)
            run_pattern(&pass, job, plane, a, to->Planes[plane] + to_offset);
        else
            run_pass(&pass, a, b, to->Planes[plane] + to_offset);
    }
    DisownBlitter();
}

struct Ink minterm_ink(UBYTE planes, UBYTE minterm)
{
    minterm &= 0xF0;
    return (struct Ink){planes, .minterms = {minterm, minterm, minterm, minterm}};
}

struct Ink solid_ink(UBYTE planes, UBYTE pen)
{
    return (struct Ink){planes, pen, .minterms = {MINTERM_CLEAR, MINTERM_SET}};
}

struct Ink pen_ink(const struct RastPort *rp)
{
    static const ULONG by_mode[8] = {
        [JAM1] = 0x20E020E0, [JAM2] = 0x00C030F0, [COMPLEMENT] = 0x60606060, [COMPLEMENT | JAM2] = 0x60606060,
        [INVERSVID | JAM1] = 0x80B080B0, [INVERSVID | JAM2] = 0x0030C0F0, [INVERSVID | COMPLEMENT] = 0x90909090,
        [INVERSVID | COMPLEMENT | JAM2] = 0x90909090};
    struct Ink ink = {rp->Mask, rp->FgPen, rp->BgPen};
    *(ULONG *)ink.minterms = by_mode[rp->DrawMode & 7];
    return ink;
}
