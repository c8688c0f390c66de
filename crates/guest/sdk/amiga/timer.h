/* timer.device */
#pragma once
#include "exec.h"

struct timeval { ULONG tv_secs, tv_micro; };
struct EClockVal { ULONG ev_hi, ev_lo; };
struct timerequest { struct IORequest tr_node; struct timeval tr_time; };
enum { UNIT_MICROHZ, UNIT_VBLANK, UNIT_ECLOCK, UNIT_WAITUNTIL, UNIT_WAITECLOCK };
enum { TR_ADDREQUEST = CMD_NONSTD, TR_GETSYSTIME, TR_SETSYSTIME };

extern struct Library *TimerBase;
#include "calls/timer.h"
