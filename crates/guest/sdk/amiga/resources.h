/* The resources that share out the CIAs, the pot pins, the serial and parallel ports, and the clock. */
#pragma once
#include "exec.h"

/* The first argument is ciaa.resource or ciab.resource. */
CALL_WITH_BASE(a0, -6, struct Interrupt *, AddICRVector, (APTR, a0), (UBYTE, d0), (struct Interrupt *, a1))
CALL_WITH_BASE(a0, -12, void, RemICRVector, (APTR, a0), (UBYTE, d0), (struct Interrupt *, a1))
CALL_WITH_BASE(a0, -18, UBYTE, AbleICR, (APTR, a0), (UBYTE, d0))
CALL_WITH_BASE(a0, -24, UBYTE, SetICR, (APTR, a0), (UBYTE, d0))

enum {
    POTF_START = 1, POTF_DATLX = 0x100, POTF_OUTLX = 0x200, POTF_DATLY = 0x400, POTF_OUTLY = 0x800,
    POTF_DATRX = 0x1000, POTF_OUTRX = 0x2000, POTF_DATRY = 0x4000, POTF_OUTRY = 0x8000,
};
enum { MR_SERIALPORT, MR_SERIALBITS, MR_PARALLELPORT, MR_PARALLELBITS };

extern struct Library *PotgoBase, *MiscBase, *BattClockBase;
#include "calls/battclock.h"
#include "calls/misc.h"
#include "calls/potgo.h"
