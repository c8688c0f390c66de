/* Memory and text. All of it works a byte at a time, so no address need be even. */
#include "support.h"

/* The ROM has quicker ones. */
#ifndef IN_ROM
void *memcpy(void *to, const void *from, size_t bytes)
{
    char *out = to;
    const char *in = from;
    while (bytes--)
        *out++ = *in++;
    return to;
}

void *memset(void *to, int byte, size_t bytes)
{
    for (char *out = to; bytes--;)
        *out++ = byte;
    return to;
}
#endif

void *memmove(void *to, const void *from, size_t bytes)
{
    if (to <= from)
        return memcpy(to, from, bytes);
    while (bytes--)
        ((char *)to)[bytes] = ((const char *)from)[bytes];
    return to;
}

int memcmp(const void *a, const void *b, size_t bytes)
{
    for (const UBYTE *left = a, *right = b; bytes--; left++, right++)
        if (*left != *right)
            return *left - *right;
    return 0;
}

size_t strlen(const char *text)
{
    const char *end = text;
    while (*end)
        end++;
    return end - text;
}

char *strchr(const char *text, int letter)
{
    for (; *text != (char)letter; text++)
        if (!*text)
            return NULL;
    return (char *)text;
}

bool copy_text(char *to, const char *from, size_t size)
{
    while (*from && --size)
        *to++ = *from++;
    bool whole = !*from;
    *to = 0;
    return whole;
}

bool append_text(char *to, const char *from, size_t size)
{
    size_t used = strlen(to);
    return copy_text(to + used, from, size - used);
}

UBYTE to_upper(UBYTE letter)
{
    bool accented = letter >= 0xE0 && letter != 0xF7 && letter != 0xFF;
    return (letter >= 'a' && letter <= 'z') || accented ? letter - ('a' - 'A') : letter;
}

int compare_caseless(const char *a, const char *b)
{
    while (*a && to_upper(*a) == to_upper(*b))
        a++, b++;
    return to_upper(*a) - to_upper(*b);
}

bool starts_caseless(const char *text, const char *start)
{
    while (*start && to_upper(*text) == to_upper(*start))
        text++, start++;
    return !*start;
}

const char *parse_number(const char *text, LONG *number)
{
    bool negative = *text == '-';
    text += negative;
    if (*text < '0' || *text > '9')
        return NULL;
    ULONG value = 0;
    while (*text >= '0' && *text <= '9')
        value = value * 10 + (*text++ - '0');
    *number = negative ? -value : value;
    return text;
}

/* Writes backwards from `end`, and returns the first digit. */
static char *spell_number(char *end, ULONG value, char kind)
{
    bool negative = kind == 'd' && (LONG)value < 0;
    ULONG radix = kind == 'x' ? 16 : 10;
    if (negative)
        value = -value;
    do
        *--end = "0123456789ABCDEF"[value % radix];
    while (value /= radix);
    if (negative)
        *--end = '-';
    return end;
}

int format_list(char *to, size_t size, const char *pattern, va_list values)
{
    char *out = to, *last = to + size - 1;
    while (*pattern && out < last) {
        if (*pattern++ != '%' || *pattern == '%') {
            *out++ = pattern[-1];
            pattern += pattern[-1] == '%';
            continue;
        }
        char digits[12], *end = digits + sizeof digits - 1, fill = *pattern == '0' ? '0' : ' ';
        LONG width = 0;
        pattern = parse_number(pattern, &width) ?: pattern;
        pattern += *pattern == 'l';
        char kind = *pattern++;
        ULONG value = va_arg(values, ULONG);
        *end = 0;
        end[-1] = value;
        const char *text = kind == 's' ? (char *)value : kind == 'c' ? end - 1 : spell_number(end, value, kind);
        LONG length = strlen(text);
        for (; width > length && out < last; width--)
            *out++ = fill;
        while (*text && out < last)
            *out++ = *text++;
        for (; -width > length && out < last; width++)
            *out++ = ' ';
    }
    *out = 0;
    return out - to;
}

int format(char *to, size_t size, const char *pattern, ...)
{
    va_list values;
    va_start(values, pattern);
    int length = format_list(to, size, pattern, values);
    va_end(values);
    return length;
}
