#include "date.h"

const char *const month_names[12] = {"January", "February", "March", "April", "May", "June", "July",
                                     "August", "September", "October", "November", "December"};
const char *const short_month_names[12] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};

static bool is_leap(int year) { return year % 4 == 0 && (year % 100 || year % 400 == 0); }

/* AmigaDOS counts from Sunday, 1 January 1978. */
struct Date date_of(const struct DateStamp *stamp)
{
    static const UBYTE lengths[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    UWORD days = stamp->ds_Days;
    struct Date date = {1978, .weekday = days % 7, .hour = stamp->ds_Minute / 60, .minute = stamp->ds_Minute % 60,
                        .second = stamp->ds_Tick / TICKS_PER_SECOND};
    while (days >= 365 + is_leap(date.year))
        days -= 365 + is_leap(date.year++);
    date.day_of_year = days + 1;
    for (int length; days >= (length = lengths[date.month] + (date.month == 1 && is_leap(date.year))); date.month++)
        days -= length;
    date.day = days + 1;
    return date;
}
