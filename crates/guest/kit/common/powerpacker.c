/* Both the bits and the bytes that they make run backwards. Runs of literals alternate with copies
 * of what has been made already. */
#include "powerpacker.h"

enum { LONG_COPY = 3, SHORT_OFFSET_BITS = 7 };
struct Bits { const UBYTE *start, *at; UWORD buffer; bool exhausted; };

static ULONG take(struct Bits *bits, int count)
{
    ULONG value = 0;
    while (count--) {
        if (bits->buffer <= 1) {
            bits->exhausted |= bits->at <= bits->start;
            bits->buffer = 0x100 | (bits->exhausted ? 0 : *--bits->at);
        }
        value = value << 1 | (bits->buffer & 1);
        bits->buffer >>= 1;
    }
    return value;
}

/* A sum of fields, which goes on for as long as they are all ones. */
static ULONG take_sum(struct Bits *bits, int width)
{
    ULONG sum = 0, field;
    do
        sum += field = take(bits, width);
    while (field == (1u << width) - 1);
    return sum;
}

bool is_powerpacked(const UBYTE *file, LONG size)
{
    return size > PP_HEADER_BYTES + PP_TRAILER_BYTES && !memcmp(file, "PP20", 4);
}

ULONG unpacked_size(const UBYTE *end) { return end[-4] << 16 | end[-3] << 8 | end[-2]; }

bool unpack(const UBYTE *start, const UBYTE *end, const UBYTE offset_bits[4], UBYTE *out)
{
    struct Bits bits = {start, end - PP_TRAILER_BYTES};
    ULONG size = unpacked_size(end), left = size;
    take(&bits, end[-1]);
    while (left && !bits.exhausted) {
        ULONG length = take(&bits, 1) ? 0 : 1 + take_sum(&bits, 2);
        if (length > left)
            return false;
        while (length--)
            out[--left] = take(&bits, 8);
        if (!left)
            break;
        int kind = take(&bits, 2);
        ULONG offset = take(&bits, kind == LONG_COPY && !take(&bits, 1) ? SHORT_OFFSET_BITS : offset_bits[kind]);
        length = kind + 2 + (kind == LONG_COPY ? take_sum(&bits, 3) : 0);
        if (length > left || offset >= size - left)
            return false;
        for (; length--; left--)
            out[left - 1] = out[left + offset];
    }
    return !bits.exhausted;
}
