/* What the blitter would do, for memory that it cannot reach. */
#include "drawing.h"

static inline UWORD shifted(UWORD old, UWORD new, UWORD shift, bool descends)
{
    return descends ? ((ULONG)new << 16 | old) << shift >> 16 : ((ULONG)old << 16 | new) >> shift;
}

static inline UWORD choose(UWORD by, UWORD one, UWORD zero) { return zero ^ (by & (one ^ zero)); }

void blit_by_cpu(const struct BlitPass *pass, const UWORD *a, const UWORD *b, UWORD *d)
{
    bool descends = pass->con1 & DESCENDING;
    WORD step = descends ? -1 : 1, from_skip = pass->from_modulo / 2 * step, to_skip = pass->to_modulo / 2 * step;
    UWORD a_shift = pass->con0 >> 12, b_shift = pass->con1 >> 12, old_a = 0, old_b = 0, terms[4];
    for (int i = 0; i < 4; i++)
        terms[i] = pass->con0 & 0x10 << i ? 0xFFFF : 0;
    bool is_copy = b && !a && (pass->con0 & 0xF0) == MINTERM_COPY;
    for (UWORD rows = pass->rows; rows--; d += to_skip) {
        for (UWORD left = pass->words, edge = pass->first_mask; left--; edge = 0xFFFF, d += step) {
            UWORD new_a = edge & (left ? 0xFFFF : pass->last_mask), source = pass->b_data;
            if (a)
                new_a &= *a, a += step;
            if (b)
                source = shifted(old_b, *b, b_shift, descends), old_b = *b, b += step;
            if (!is_copy)
                source = choose(source, choose(*d, terms[3], terms[2]), choose(*d, terms[1], terms[0]));
            *d = choose(shifted(old_a, new_a, a_shift, descends), source, *d);
            old_a = new_a;
            if (is_copy && new_a == 0xFFFF)
                for (; left > 1; left--, old_b = *b, b += step)
                    *(d += step) = shifted(old_b, *b, b_shift, descends);
        }
        if (a)
            a += from_skip;
        if (b)
            b += from_skip;
    }
}
