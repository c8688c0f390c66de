/* Dates, times and delays. */
#include "dos.h"

enum { DAY_SECONDS = 24 * 60 * 60, MICROS_PER_TICK = 1000000 / TICKS_PER_SECOND, LAST_DAY = 49709 };
static const char *const weekdays[] = {"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"};
static const char *const near_days[] = {"Yesterday", "Today", "Tomorrow"};
static const char months[][4] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};

struct DateStamp *DateStamp(struct DateStamp *stamp)
{
    struct timeval now;
    GetSysTime(&now);
    ULONG minutes = now.tv_secs / 60;
    UWORD days = udiv16(minutes, 24 * 60);
    *stamp = (struct DateStamp){days, minutes - umul16(days, 24 * 60),
                                umul16(now.tv_secs - minutes * 60, TICKS_PER_SECOND) + udiv16(now.tv_micro, MICROS_PER_TICK)};
    DOS->root.rn_Time = *stamp;
    return stamp;
}

void Delay(LONG ticks)
{
    struct MsgPort port;
    struct timerequest request = *DOS->base.dl_TimeReq;
    if (ticks <= 0)
        return;
    init_port(&port, SysBase->ThisTask, SIGB_DOS);
    request.tr_node.io_Message.mn_ReplyPort = &port;
    request.tr_node.io_Command = TR_ADDREQUEST;
    request.tr_time = (struct timeval){(ULONG)ticks / TICKS_PER_SECOND, umul16((ULONG)ticks % TICKS_PER_SECOND, MICROS_PER_TICK)};
    DoIO(&request.tr_node);
    if (is_process() && !is_list_empty(&this_process()->pr_MsgPort.mp_MsgList))
        SetSignal(SIGF_DOS, SIGF_DOS);
}

/* Negative if the first is the later. */
LONG CompareDates(const struct DateStamp *a, const struct DateStamp *b)
{
    return b->ds_Days - a->ds_Days ?: b->ds_Minute - a->ds_Minute ?: b->ds_Tick - a->ds_Tick;
}

static LONG today(void) { return DateStamp(&(struct DateStamp){})->ds_Days; }

static void write_date(const struct DateTime *date, char *text)
{
    LONG days = date->dat_Stamp.ds_Days, ago = today() - days;
    struct ClockData clock;
    Amiga2Date((ULONG)days * DAY_SECONDS, &clock);
    LONG year = clock.year % 100;
    if (date->dat_Flags & DTF_SUBST && ago <= 7)
        copy_text(text, ago < -1 ? "Future" : ago <= 1 ? near_days[1 - ago] : weekdays[days % 7], LEN_DATSTRING);
    else if (date->dat_Format == FORMAT_INT)
        format(text, LEN_DATSTRING, "%02d-%s-%02d", year, months[clock.month - 1], clock.mday);
    else if (date->dat_Format == FORMAT_USA)
        format(text, LEN_DATSTRING, "%02d-%02d-%02d", clock.month, clock.mday, year);
    else if (date->dat_Format == FORMAT_CDN)
        format(text, LEN_DATSTRING, "%02d-%02d-%02d", clock.mday, clock.month, year);
    else
        format(text, LEN_DATSTRING, "%02d-%s-%02d", clock.mday, months[clock.month - 1], year);
}

LONG DateToStr(struct DateTime *date)
{
    const struct DateStamp *stamp = &date->dat_Stamp;
    if ((ULONG)stamp->ds_Days > LAST_DAY || (ULONG)stamp->ds_Minute >= 24 * 60 || (ULONG)stamp->ds_Tick > 60 * TICKS_PER_SECOND)
        return DOSFALSE;
    if (date->dat_StrDay)
        copy_text(date->dat_StrDay, weekdays[stamp->ds_Days % 7], LEN_DATSTRING);
    if (date->dat_StrDate)
        write_date(date, date->dat_StrDate);
    if (date->dat_StrTime)
        format(date->dat_StrTime, LEN_DATSTRING, "%02d:%02d:%02d", stamp->ds_Minute / 60, stamp->ds_Minute % 60, stamp->ds_Tick / TICKS_PER_SECOND);
    return DOSTRUE;
}

/* Reads up to three numbers or months' names with a separator between them, and gives how many, or 0. */
static WORD read_fields(const char *text, char separator, LONG *fields)
{
    for (WORD count = 0; count < 3; text++) {
        const char *rest = *text != '-' ? parse_number(text, &fields[count]) : NULL;
        for (int month = 0; !rest && separator == '-' && month < 12; month++)
            if (starts_caseless(text, months[month]))
                fields[count] = month + 1, rest = text + 3;
        if (!(text = rest))
            return 0;
        count++;
        if (*text != separator)
            return *text ? 0 : count;
    }
    return 0;
}

static LONG read_date(const struct DateTime *date)
{
    /* Where the day, the month and the year stand, in each format. */
    static const UBYTE places[][3] = {{0, 1, 2}, {2, 1, 0}, {1, 0, 2}, {0, 1, 2}};
    LONG now = today(), fields[3];
    for (int i = 0; i < COUNT(near_days); i++)
        if (!compare_caseless(date->dat_StrDate, near_days[i]))
            return now + i - 1;
    for (int i = 1; i <= 7; i++) {
        LONG day = date->dat_Flags & DTF_FUTURE ? now + i : now - i;
        if (!compare_caseless(date->dat_StrDate, weekdays[(day + 7) % 7]))
            return day;
    }
    if (read_fields(date->dat_StrDate, '-', fields) != 3)
        return -1;
    const UBYTE *place = places[date->dat_Format < COUNT(places) ? date->dat_Format : FORMAT_DOS];
    LONG year = fields[place[2]];
    struct ClockData clock = {.sec = 1, .mday = min(fields[place[0]], 99), .month = min(fields[place[1]], 99),
                              .year = year < 78 ? year + 2000 : year < 100 ? year + 1900 : min(year, 9999)};
    ULONG seconds = CheckDate(&clock);
    return seconds ? (LONG)(seconds / DAY_SECONDS) : -1;
}

LONG StrToDate(struct DateTime *date)
{
    LONG days = date->dat_StrDate ? read_date(date) : date->dat_Stamp.ds_Days, time[3] = {};
    if ((date->dat_StrDate && days < 0) ||
        (date->dat_StrTime && (read_fields(date->dat_StrTime, ':', time) < 2 || time[0] > 23 || time[1] > 59 || time[2] > 59)))
        return DOSFALSE;
    date->dat_Stamp.ds_Days = days;
    if (date->dat_StrTime)
        date->dat_Stamp.ds_Minute = time[0] * 60 + time[1], date->dat_Stamp.ds_Tick = time[2] * TICKS_PER_SECOND;
    return DOSTRUE;
}
