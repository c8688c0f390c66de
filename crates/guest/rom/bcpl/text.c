/* The routines of the global vector that read, write and compare text; and VFWritef, which is one of them. */
#include "dos/dos.h"

static inline UBYTE *bytes(BPTR pointer) { return BADDR(pointer); }

static LONG write_padded(BPTR file, const char *text, LONG length, LONG before, LONG after)
{
    LONG count = 0;
    for (; before > length; before--)
        count += FPutC(file, ' ') >= 0;
    count += FWrite(file, text, 1, length);
    for (; after > length; after--)
        count += FPutC(file, ' ') >= 0;
    return count;
}

static LONG write_decimal(BPTR file, const char *pattern, LONG number, LONG width)
{
    char text[12];
    return write_padded(file, text, format(text, sizeof text, pattern, number), width, 0);
}

static LONG write_digits(BPTR file, ULONG number, LONG width, WORD bits)
{
    for (LONG shift = (max(width, 1) - 1) * bits; shift >= 0; shift -= bits)
        FPutC(file, "0123456789ABCDEF"[shift < 32 ? number >> shift & ((1 << bits) - 1) : 0]);
    return max(width, 1);
}

static LONG write_formatted(BPTR file, const char *pattern, LONG length, const LONG *values, bool has_bstrs)
{
    LONG count = 0;
    for (const char *end = pattern + length; pattern < end; pattern++) {
        if (*pattern != '%' || pattern + 1 == end) {
            count += FPutC(file, *pattern) >= 0;
            continue;
        }
        char kind = to_upper(*++pattern);
        UBYTE digit = strchr("TOXIU", kind) && pattern + 1 < end ? to_upper(*++pattern) : '0';
        LONG width = digit > '9' ? digit - 'A' + 10 : digit - '0';
        const char *text = has_bstrs ? (char *)bytes(*values) + 1 : (char *)*values;
        switch (kind) {
        case 'S': case 'T': count += write_padded(file, text, has_bstrs ? (UBYTE)text[-1] : strlen(text), 0, width); break;
        case 'C': count += FPutC(file, *values) >= 0; break;
        case 'O': case 'X': count += write_digits(file, *values, width, kind == 'O' ? 3 : 4); break;
        case 'I': case 'N': case 'U': count += write_decimal(file, kind == 'U' ? "%u" : "%d", *values, width); break;
        case '$': break;
        default: count += FPutC(file, *pattern) >= 0; continue;
        }
        values++;
    }
    return count;
}

LONG VFWritef(BPTR file, const char *pattern, CPTR values) { return write_formatted(file, pattern, strlen(pattern), values, false); }

void bcpl_writef(BSTR pattern, LONG b, LONG c, LONG d, const LONG *all)
{
    write_formatted(Output(), (char *)bytes(pattern) + 1, *bytes(pattern), all + 1, true);
}

void bcpl_writet(BSTR text, LONG width) { write_padded(Output(), (char *)bytes(text) + 1, *bytes(text), 0, width); }
void bcpl_writes(BSTR text) { bcpl_writet(text, 0); }
void bcpl_writed(LONG number, LONG width) { write_decimal(Output(), "%d", number, width); }
void bcpl_writen(LONG number) { bcpl_writed(number, 0); }
void bcpl_writehex(LONG number, LONG width) { write_digits(Output(), number, width, 4); }
void bcpl_writeoct(LONG number, LONG width) { write_digits(Output(), number, width, 3); }
void bcpl_wrch(LONG letter) { FPutC(Output(), letter); }
void bcpl_newline(void) { bcpl_wrch('\n'); }
void bcpl_fault(LONG code) { PrintFault(code, NULL); }
LONG bcpl_rdch(void) { return FGetC(Input()); }
LONG bcpl_unrdch(void) { return UnGetC(Input(), -1); }
LONG bcpl_readbytes(BPTR to, LONG count) { return Read(Input(), bytes(to), count); }
LONG bcpl_writebytes(BPTR from, LONG count) { return Write(Output(), bytes(from), count); }
LONG bcpl_readwords(BPTR to, LONG count) { return bcpl_readbytes(to, 4 * count) >> 2; }
LONG bcpl_writewords(BPTR from, LONG count) { return bcpl_writebytes(from, 4 * count) >> 2; }
void bcpl_endread(void) { Close(SelectInput(0)); }
void bcpl_endwrite(void) { Close(SelectOutput(0)); }

LONG bcpl_readn(void)
{
    char item[16];
    LONG number = 0;
    SetIoErr(ReadItem(item, sizeof item, NULL) > 0 && StrToLong(item, &number) > 0 ? 0 : -1);
    return number;
}

LONG bcpl_capitalch(LONG letter) { return (ULONG)letter < 256 ? to_upper(letter) : letter; }
LONG bcpl_compch(LONG a, LONG b) { return bcpl_capitalch(a) - bcpl_capitalch(b); }

LONG bcpl_compstring(BSTR first, BSTR second)
{
    const UBYTE *a = bytes(first), *b = bytes(second);
    for (WORD i = 1; i <= a[0] && i <= b[0]; i++)
        if (bcpl_compch(a[i], b[i]))
            return bcpl_compch(a[i], b[i]);
    return a[0] - b[0];
}

void bcpl_copystring(BSTR from, BSTR to) { memmove(bytes(to), bytes(from), *bytes(from) + 1); }
APTR bcpl_to_c_string(BSTR text) { return from_bstr(BADDR(text), text, MAX_PATH), BADDR(text); }
BSTR bcpl_from_c_string(const char *text, BSTR to) { return to_bstr(bytes(to), text, MAX_PATH + 1), to; }

LONG bcpl_packstring(BPTR from, BSTR to)
{
    const LONG *letters = BADDR(from);
    UBYTE length = letters[0];
    for (WORD i = 0; i <= (length | 3); i++)
        bytes(to)[i] = i <= length ? letters[i] : 0;
    return length / 4;
}

void bcpl_unpackstring(BSTR from, BPTR to)
{
    for (WORD i = *bytes(from); i >= 0; i--)
        ((LONG *)BADDR(to))[i] = bytes(from)[i];
}

/* Places count from 1, and 0 says that the separator is not there. */
LONG bcpl_splitname(BSTR part, LONG separator, BSTR whole, LONG start)
{
    enum { MAX_PART = 30 };
    const UBYTE *text = bytes(whole);
    LONG end = start;
    while (end <= text[0] && text[end] != separator)
        end++;
    memmove(bytes(part) + 1, text + start, *bytes(part) = clamp(end - start, 0, MAX_PART));
    return end <= text[0] ? end + 1 : 0;
}

LONG bcpl_rditem(BSTR item, LONG last)
{
    char *text = BADDR(item);
    LONG kind = ReadItem(text + 1, min(4 * last + 3, MAX_PATH), NULL);
    text[0] = strlen(text + 1);
    return kind;
}

LONG bcpl_findarg(BSTR keys, BSTR word)
{
    char template[MAX_PATH], keyword[64];
    from_bstr(template, keys, sizeof template);
    from_bstr(keyword, word, sizeof keyword);
    return FindArg(template, keyword);
}

/* The vector gets the results, and after them their strings. */
LONG bcpl_rdargs(BSTR keys, BPTR into, LONG last)
{
    char template[MAX_PATH];
    LONG *results = BADDR(into), count = 1;
    from_bstr(template, keys, sizeof template);
    for (const char *at = template; *at; at++)
        count += *at == ',';
    memset(results, 0, 4 * min(count, last));
    struct RDArgs *parsed = count <= last ? ReadArgs(*template ? template : ",", results, NULL) : NULL;
    LONG used = parsed ? count : 0;
    for (LONG i = 0; used && i < count; i++) {
        const char *item = (char *)results[i];
        if (!item || results[i] == DOSTRUE)
            continue;
        results[i] = into + used;
        used = to_bstr(bytes(into + used), item, max(4 * (last + 1 - used), 2)) ? used + (strlen(item) + 5) / 4 : 0;
    }
    FreeArgs(parsed);
    return used ? into + used : 0;
}
