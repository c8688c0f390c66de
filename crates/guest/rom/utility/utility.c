/* utility.library: letters, dates and hooks. */
#include "utility.h"

#define ALL_WRITTEN
#define CALLS "amiga/calls/utility.h"
#include "vectors.h"

UBYTE ToUpper(UBYTE letter) { return to_upper(letter); }
UBYTE ToLower(UBYTE letter) { return to_upper(letter | 0x20) == letter ? letter | 0x20 : letter; }
LONG Stricmp(const char *a, const char *b) { return compare_caseless(a, b); }

LONG Strnicmp(const char *a, const char *b, LONG length)
{
    for (; length > 1 && *a && to_upper(*a) == to_upper(*b); length--)
        a++, b++;
    return length > 0 ? to_upper(*a) - to_upper(*b) : 0;
}

ULONG CallHookPkt(const struct Hook *hook, CPTR object, CPTR message) { return call_hook(hook, object, message); }

ULONG GetUniqueID(void)
{
    Disable();
    ULONG id = ++UTILITY->last_id;
    Enable();
    return id;
}

/* Time counts seconds from the first of January 1978, a Sunday. */
enum { FIRST_YEAR = 1978, DAY_SECONDS = 24 * 60 * 60 };

static bool is_leap(UWORD year) { return !(year & 3) && year != 2100; }

static UWORD month_days(UWORD month, UWORD year)
{
    return month == 2 ? 28 + is_leap(year) : 30 + ((month + (month >> 3)) & 1);
}

void Amiga2Date(ULONG seconds, struct ClockData *date)
{
    ULONG days = seconds / DAY_SECONDS;
    *date = (struct ClockData){seconds % 60, seconds / 60 % 60, seconds / 3600 % 24, 0, 1, FIRST_YEAR, days % 7};
    while (days >= 365u + is_leap(date->year))
        days -= 365 + is_leap(date->year++);
    while (days >= month_days(date->month, date->year))
        days -= month_days(date->month++, date->year);
    date->mday = days + 1;
}

ULONG Date2Amiga(const struct ClockData *date)
{
    ULONG days = date->mday - 1;
    for (int year = FIRST_YEAR; year < date->year; year++)
        days += 365 + is_leap(year);
    for (int month = 1; month < date->month; month++)
        days += month_days(month, date->year);
    return ((days * 24 + date->hour) * 60 + date->min) * 60 + date->sec;
}

ULONG CheckDate(const struct ClockData *date)
{
    struct ClockData again;
    ULONG seconds = Date2Amiga(date);
    Amiga2Date(seconds, &again);
    return memcmp(date, &again, offsetof(struct ClockData, wday)) ? 0 : seconds;
}

static bool start(void)
{
    new_list(&UTILITY->root_names);
    return true;
}
LIBRARY(UtilityBase, "utility.library", 1, RTF_COLDSTART, 103, struct Utility, own_vectors, start)
