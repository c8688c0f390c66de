/* Wait: a number of seconds or minutes. */
#include "command.h"

const char name[] = "Wait", template[] = "TIME,SEC=SECS/S,MIN=MINS/S";
enum { TIME, SECONDS, MINUTES };

int run(const char *values[])
{
    LONG time = 1;
    if (values[TIME] && !parse_number(values[TIME], &time))
        return fail_with(ERROR_BAD_NUMBER, values[TIME]);
    for (time *= values[MINUTES] ? 60 : 1; time > 0 && !is_interrupted(); time--)
        Delay(TICKS_PER_SECOND);
    return time > 0 ? RETURN_WARN : RETURN_OK;
}
