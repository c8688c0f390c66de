/* locale.library with one locale, English. catalogs.c has its catalogs. */
#include "../common/date.h"
#include "../common/host.h"
#include "../common/raw_format.h"
#include "library.h"

enum { DAY_1 = 1, ABDAY_1 = 8, MON_1 = 15, ABMON_1 = 27, YESSTR = 39, AM_STR = 41 };
enum { MOST_VALUES = 32, FIELD_BYTES = 512 };

static const UBYTE threes[] = {3, 0}, ungrouped[] = {255};
static const struct Locale {
    const char *name, *language, *preferred_languages[10];
    ULONG flags, code_set, country, telephone_code, gmt_offset, measures_and_calendar;
    const char *date_time, *date, *time, *short_date_time, *short_date, *short_time;
    struct { const char *point, *separator, *fraction_separator; const UBYTE *groups, *fraction_groups; } numbers, money;
    UBYTE money_digits[4];
    const char *currency, *small_currency, *international_currency;
    struct { const char *sign; UBYTE space, sign_place, currency_place, reserved; } positive, negative;
} english = {
    "united_states.country", "english.language", {"english"}, 0, 0, 0x55534100 /* USA */, 1, 0, 0,
    "%A %B %e %Y %Q:%M %p", "%A %B %e %Y", "%Q:%M:%S %p", "%m/%d/%y %Q:%M %p", "%m/%d/%y", "%Q:%M %p",
    {".", ",", "", threes, ungrouped}, {".", ",", "", threes, ungrouped}, {2, 2}, "$", "¢", "USD", {""}, {"-", 0, 1},
};

const struct Locale *open_locale(const char *name) { return name ? NULL : &english; }

const char *locale_string(ULONG number)
{
    static const char *const days[] = {"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday",
                                       "Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"};
    static const char *const words[] = {"Yes", "No", "AM", "PM", "-", "-", "\"", "\"", "Yesterday", "Today", "Tomorrow", "Future"};
    return !number || number >= YESSTR + COUNT(words) ? NULL
           : number < MON_1                           ? days[number - DAY_1]
           : number < ABMON_1                         ? month_names[number - MON_1]
           : number < YESSTR                          ? short_month_names[number - ABMON_1]
                                                      : words[number - YESSTR];
}

LONG upper_case(ULONG c) { return c > 0xFF ? c : to_upper(c); }
LONG is_upper(ULONG c) { return c < 0xE0 && c && to_upper(c + 32) == c; }
LONG lower_case(ULONG c) { return is_upper(c) ? c + 32 : c; }
LONG is_lower(ULONG c) { return upper_case(c) != c || c == 0xDF || c == 0xFF; }
LONG is_alpha(ULONG c) { return is_upper(c) || is_lower(c); }
LONG is_digit(ULONG c) { return c >= '0' && c <= '9'; }
LONG is_alnum(ULONG c) { return is_alpha(c) || is_digit(c); }
LONG is_control(ULONG c) { return c < ' ' || (c >= 0x7F && c < 0xA0); }
LONG is_print(ULONG c) { return c <= 0xFF && !is_control(c); }
LONG is_space(ULONG c) { return c == ' ' || c == 0xA0 || (c >= '\t' && c <= '\r'); }
LONG is_graph(ULONG c) { return is_print(c) && !is_space(c); }
LONG is_punct(ULONG c) { return is_graph(c) && !is_alnum(c); }
LONG is_hex_digit(ULONG c) { return is_digit(c) || (upper_case(c) >= 'A' && upper_case(c) <= 'F'); }

/* Every kind of comparison ignores case, and orders by Latin-1. */
LONG compare_strings(const char *a, const char *b, ULONG length)
{
    for (; length; length--, a++, b++)
        if (to_upper(*a) != to_upper(*b) || !*a)
            return to_upper(*a) - to_upper(*b);
    return 0;
}

LONG convert_string(const char *text, char *to, ULONG size)
{
    ULONG length = 0;
    for (; length + 1 < size && text[length]; length++)
        to[length] = to_upper(text[length]);
    if (size)
        to[length] = 0;
    return length;
}

struct Sink { const struct Locale *locale; const struct Hook *hook; };

static void put(const struct Sink *sink, UBYTE letter) { call_hook(sink->hook, sink->locale, (APTR)(ULONG)letter); }

static void put_text(const struct Sink *sink, const char *text)
{
    while (*text)
        put(sink, *text++);
}

static void put_number(const struct Sink *sink, const char *pattern, int number)
{
    char text[12];
    format(text, sizeof text, pattern, number);
    put_text(sink, text);
}

static void put_date(const struct Sink *sink, const char *pattern, const struct Date *date)
{
    int hour12 = (date->hour + 11) % 12 + 1;
    for (; *pattern; pattern++) {
        if (*pattern != '%' || !pattern[1]) {
            put(sink, *pattern);
            continue;
        }
        switch (*++pattern) {
        case 'a': put_text(sink, locale_string(ABDAY_1 + date->weekday)); break;
        case 'A': put_text(sink, locale_string(DAY_1 + date->weekday)); break;
        case 'b': case 'h': put_text(sink, short_month_names[date->month]); break;
        case 'B': put_text(sink, month_names[date->month]); break;
        case 'c': put_date(sink, "%a %b %d %H:%M:%S %Y", date); break;
        case 'C': put_date(sink, "%a %b %e %T %Y", date); break;
        case 'd': put_number(sink, "%02d", date->day); break;
        case 'D': case 'x': put_date(sink, "%m/%d/%y", date); break;
        case 'e': put_number(sink, "%2d", date->day); break;
        case 'H': put_number(sink, "%02d", date->hour); break;
        case 'I': put_number(sink, "%02d", hour12); break;
        case 'j': put_number(sink, "%03d", date->day_of_year); break;
        case 'm': put_number(sink, "%02d", date->month + 1); break;
        case 'M': put_number(sink, "%02d", date->minute); break;
        case 'n': put(sink, '\n'); break;
        case 'p': put_text(sink, locale_string(AM_STR + (date->hour >= 12))); break;
        case 'q': put_number(sink, "%d", date->hour); break;
        case 'Q': put_number(sink, "%d", hour12); break;
        case 'r': put_date(sink, "%I:%M:%S %p", date); break;
        case 'R': put_date(sink, "%H:%M", date); break;
        case 'S': put_number(sink, "%02d", date->second); break;
        case 't': put(sink, '\t'); break;
        case 'T': case 'X': put_date(sink, "%H:%M:%S", date); break;
        case 'U': put_number(sink, "%02d", (date->day_of_year + 6 - date->weekday) / 7); break;
        case 'w': put_number(sink, "%d", date->weekday); break;
        case 'W': put_number(sink, "%02d", (date->day_of_year + 6 - (date->weekday + 6) % 7) / 7); break;
        case 'y': put_number(sink, "%02d", date->year % 100); break;
        case 'Y': put_number(sink, "%d", date->year); break;
        default: put(sink, *pattern);
        }
    }
}

void format_date(const struct Locale *locale, const char *pattern, const struct DateStamp *stamp, const struct Hook *hook)
{
    struct Sink sink = {locale, hook};
    struct Date date = date_of(stamp);
    put_date(&sink, pattern ?: "", &date);
    put(&sink, 0);
}

/* One %[position$]... of a pattern, rewritten for RawDoFmt. */
struct Field { int index, bytes; char pattern[16]; };

static const char *read_field(const char *text, int *next_index, struct Field *field)
{
    LONG position;
    const char *after = parse_number(++text, &position);
    bool placed = after && *after == '$';
    field->index = clamp(placed ? position - 1 : (*next_index)++, 0, MOST_VALUES - 1);
    field->bytes = sizeof(WORD);
    int length = format(field->pattern, sizeof field->pattern, "%%");
    for (text = placed ? after + 1 : text; *text && length < sizeof field->pattern - 1;) {
        char letter = field->pattern[length++] = lower_case(*text++);
        if (strchr("lsb", letter))
            field->bytes = sizeof(LONG);
        if (letter != 'l' && is_alpha(letter))
            break;
    }
    field->pattern[length] = 0;
    return text;
}

/* Values may be used in any order, so a first pass finds their sizes. Returns the end of them. */
const char *format_string(const struct Locale *locale, const char *pattern, const char *values, const struct Hook *hook)
{
    struct Sink sink = {locale, hook};
    UBYTE offsets[MOST_VALUES + 1];
    char text[FIELD_BYTES];
    memset(offsets, 0, sizeof offsets);
    for (int writing = false; writing <= true; writing++) {
        int next_index = 0;
        for (const char *at = pattern; *at;) {
            if (*at != '%' || at[1] == '%') {
                if (writing)
                    put(&sink, *at);
                at += 1 + (*at == '%');
                continue;
            }
            struct Field field;
            at = read_field(at, &next_index, &field);
            if (writing) {
                raw_format(text, sizeof text, field.pattern, values + offsets[field.index]);
                put_text(&sink, text);
            } else {
                offsets[field.index + 1] = field.bytes;
            }
        }
        for (int i = 0; !writing && i < MOST_VALUES; i++)
            offsets[i + 1] += offsets[i];
    }
    put(&sink, 0);
    return values + offsets[MOST_VALUES];
}

LIBRARY("locale.library", 40, 1,
    RESERVED(1)
    FUNCTION(close_catalog, a0)
    RESERVED(1) /* CloseLocale, which has nothing to free */
    FUNCTION(lower_case, d0)
    FUNCTION(upper_case, d0)
    FUNCTION(format_date, a0, a1, a2, a3)
    FUNCTION(format_string, a0, a1, a2, a3)
    FUNCTION(catalog_string, a0, d0, a1)
    FUNCTION(locale_string, d0)
    FUNCTION(is_alnum, d0) FUNCTION(is_alpha, d0) FUNCTION(is_control, d0) FUNCTION(is_digit, d0)
    FUNCTION(is_graph, d0) FUNCTION(is_lower, d0) FUNCTION(is_print, d0) FUNCTION(is_punct, d0)
    FUNCTION(is_space, d0) FUNCTION(is_upper, d0) FUNCTION(is_hex_digit, d0)
    FUNCTION(open_catalog, a1, a2)
    FUNCTION(open_locale, a0)
    MISSING(ParseDate, 0)
    RESERVED(1)
    FUNCTION(convert_string, a1, a2, d0)
    FUNCTION(compare_strings, a1, a2, d0))
