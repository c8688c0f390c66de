/* RawDoFmt, and the serial port as a place for debugging text. */
#include "exec.h"

/* The program's function takes a letter in D0, and may advance A3. */
struct Writer { APTR code; CPTR data; };

static void put(struct Writer *writer, UBYTE letter)
{
    register ULONG d0 __asm__("d0") = letter;
    register APTR a2 __asm__("a2") = writer->code;
    register CPTR a3 __asm__("a3") = writer->data;
    __asm__ volatile("move.l %%a6, -(%%sp)\n\tmove.l 4.w, %%a6\n\tjsr (%%a2)\n\tmove.l (%%sp)+, %%a6"
                     : "+r"(d0), "+r"(a2), "+r"(a3) : : "d1", "a0", "a1", "cc", "memory");
    writer->data = a3;
}

static const char *read_count(const char *pattern, UWORD *count)
{
    for (*count = 0; *pattern >= '0' && *pattern <= '9';)
        *count = *count * 10 + *pattern++ - '0';
    return pattern;
}

/* Writes backwards from `end`, and returns the first digit. */
static char *spell(char *end, ULONG value, bool is_hex)
{
    do {
        *--end = "0123456789ABCDEF"[is_hex ? value & 15 : value % 10];
        value = is_hex ? value >> 4 : value / 10;
    } while (value);
    return end;
}

APTR RawDoFmt(const char *pattern, CPTR values, APTR code, CPTR data)
{
    struct Writer writer = {code, data};
    while (*pattern) {
        if (*pattern++ != '%') {
            put(&writer, pattern[-1]);
            continue;
        }
        UWORD width, limit = 0;
        bool on_left = *pattern == '-';
        pattern += on_left;
        char fill = *pattern == '0' ? '0' : ' ', digits[12], *end = digits + sizeof digits;
        pattern = read_count(pattern, &width);
        if (*pattern == '.')
            pattern = read_count(pattern + 1, &limit);
        bool is_long = *pattern == 'l';
        pattern += is_long;
        char kind = *pattern;
        if (!kind)
            break;
        pattern++;
        if (!strchr("sbcdDuUxX", kind)) {
            put(&writer, kind);
            continue;
        }
        is_long |= kind == 's' || kind == 'b';
        bool is_signed = to_upper(kind) == 'D';
        LONG value = is_long ? *(const LONG *)values : is_signed ? *(const WORD *)values : *(const UWORD *)values;
        values += is_long ? sizeof(LONG) : sizeof(WORD);
        const char *text = (const char *)value;
        LONG length = 0;
        if (kind == 's') {
            while (value && text[length] && (!limit || length < limit))
                length++;
        } else if (kind == 'b') {
            text = BADDR(value);
            length = value ? min((UBYTE)*text++, limit ?: 255) : 0;
        } else {
            bool is_negative = is_signed && value < 0;
            char *first = end - 1;
            *first = value;
            if (kind != 'c')
                first = spell(end, is_negative ? -value : value, to_upper(kind) == 'X');
            if (is_negative && fill == '0' && !on_left)
                put(&writer, '-'), width -= width > 0;
            else if (is_negative)
                *--first = '-';
            text = first, length = end - first;
        }
        LONG padding = width - length;
        for (; !on_left && padding > 0; padding--)
            put(&writer, fill);
        while (length--)
            put(&writer, *text++);
        for (; padding > 0; padding--)
            put(&writer, ' ');
    }
    put(&writer, 0);
    return (APTR)values;
}

enum { PERIOD_FOR_9600_BAUD = 368, SERIAL_STOP_BIT = 0x100, SERDATR_TBE = 0x2000, SERDATR_RBF = 0x4000 };

void RawIOInit(void) { custom.serper = PERIOD_FOR_9600_BAUD; }

LONG RawMayGetChar(void)
{
    UWORD data = custom.serdatr;
    if (!(data & SERDATR_RBF))
        return -1;
    custom.intreq = INTF_RBF;
    return data & 0xFF;
}

void RawPutChar(UBYTE letter)
{
    if (letter == '\n')
        RawPutChar('\r');
    if (!letter)
        return;
    while (!(custom.serdatr & SERDATR_TBE))
        ;
    custom.serdat = SERIAL_STOP_BIT | letter;
}
ENTRY(void, put_on_serial_port, RawPutChar, d0)

void debug(const char *pattern, ...)
{
    va_list values;
    va_start(values, pattern);
    RawDoFmt(pattern, values, put_on_serial_port, NULL);
    va_end(values);
}

/* There is no debugger in the ROM, so the program just goes on. */
void Debug(ULONG flags) {}
