/* One of CIA B's two timers, whichever is free, with an interrupt. */
#pragma once
#include "support.h"

struct CiaTimer { struct Interrupt interrupt; APTR resource; WORD number; };

/* `interrupt` must be filled in. The timer stands until it is started. */
bool obtain_timer(struct CiaTimer *timer);
void release_timer(struct CiaTimer *timer);
/* A running timer takes up the new period when the present one ends. */
void set_timer_period(const struct CiaTimer *timer, UWORD ticks);
void start_timer(const struct CiaTimer *timer, bool repeats);
void stop_timer(const struct CiaTimer *timer);
/* A timer's ticks in a second. */
ULONG timer_frequency(void);
