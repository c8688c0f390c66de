#include "cia_timer.h"

#include "amiga/hardware.h"
#include "amiga/resources.h"

static volatile UBYTE *control(const struct CiaTimer *timer) { return timer->number ? &ciab.ciacrb : &ciab.ciacra; }

ULONG timer_frequency(void) { return SysBase->VBlankFrequency == 60 ? 715909 : 709379; }

bool obtain_timer(struct CiaTimer *timer)
{
    timer->interrupt.is_Node.ln_Type = NT_INTERRUPT;
    timer->resource = OpenResource("ciab.resource");
    Disable();
    for (timer->number = CIAICRB_TA; timer->number <= CIAICRB_TB; timer->number++)
        if (!AddICRVector(timer->resource, timer->number, &timer->interrupt))
            break;
    if (timer->number <= CIAICRB_TB)
        stop_timer(timer);
    else
        timer->resource = NULL;
    Enable();
    return timer->resource;
}

void release_timer(struct CiaTimer *timer)
{
    if (!timer->resource)
        return;
    stop_timer(timer);
    RemICRVector(timer->resource, timer->number, &timer->interrupt);
    timer->resource = NULL;
}

void set_timer_period(const struct CiaTimer *timer, UWORD ticks)
{
    *(timer->number ? &ciab.ciatblo : &ciab.ciatalo) = ticks;
    *(timer->number ? &ciab.ciatbhi : &ciab.ciatahi) = ticks >> 8;
}

void start_timer(const struct CiaTimer *timer, bool repeats)
{
    *control(timer) = CIACRAF_START | CIACRAF_LOAD | (repeats ? 0 : CIACRAF_RUNMODE);
}

void stop_timer(const struct CiaTimer *timer)
{
    *control(timer) = 0;
    SetICR(timer->resource, 1 << timer->number);
}
