/* battclock.resource: the MSM6242 clock, which has a decimal digit in each of its first twelve registers. */
#include "resources.h"

#define ALL_WRITTEN
#define CALLS "amiga/calls/battclock.h"
#include "vectors.h"

#define CLOCK(index) (*(volatile UBYTE *)(0xDC0003 + 4 * (index)))
enum { FIELDS = 6, HOUR_FIELD = 2, WEEKDAY = 12, CONTROL_D, CONTROL_F = 15, HOLD = 1, HOURS_24 = 4 };

ULONG ReadBattClock(void)
{
    struct ClockData date;
    UWORD *fields = &date.sec;
    CLOCK(CONTROL_D) = HOLD;
    for (int i = 0; i < FIELDS; i++)
        fields[i] = (CLOCK(2 * i + 1) & (i == HOUR_FIELD ? 3 : 15)) * 10 + (CLOCK(2 * i) & 15);
    CLOCK(CONTROL_D) = 0;
    date.year += date.year < 78 ? 2000 : 1900;
    return date.month - 1u < 12 ? CheckDate(&date) : 0;
}

void WriteBattClock(ULONG seconds)
{
    struct ClockData date;
    Amiga2Date(seconds, &date);
    date.year %= 100;
    const UWORD *fields = &date.sec;
    CLOCK(CONTROL_D) = HOLD;
    CLOCK(CONTROL_F) = HOURS_24;
    for (int i = 0; i < FIELDS; i++)
        CLOCK(2 * i) = fields[i] % 10, CLOCK(2 * i + 1) = fields[i] / 10;
    CLOCK(WEEKDAY) = date.wday;
    CLOCK(CONTROL_D) = 0;
}

void ResetBattClock(void) { WriteBattClock(0); }

/* Without a clock, the address may show the chip registers, which must not be written to by chance. */
static bool start(void)
{
    for (int i = 0; i < 2 * FIELDS; i += 2)
        if ((CLOCK(i) & 15) > 9)
            return false;
    return (CLOCK(CONTROL_F) & 15) == HOURS_24 && (CLOCK(6) | CLOCK(7)) & 15;
}
RESOURCE(BattClockBase, "battclock.resource", 1, RTF_COLDSTART, 70, struct Library, own_vectors, start)
