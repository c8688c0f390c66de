/* The entry points of timer.device: offset, result, name, and each argument's register. */
#define BASE TimerBase

/* Kickstart 1.3 */
CALL(-42, void, AddTime, (struct timeval *, a0), (const struct timeval *, a1))
CALL(-48, void, SubTime, (struct timeval *, a0), (const struct timeval *, a1))
CALL(-54, LONG, CmpTime, (const struct timeval *, a0), (const struct timeval *, a1))

/* Version 36 and later */
CALL(-60, ULONG, ReadEClock, (struct EClockVal *, a0))
CALL(-66, void, GetSysTime, (struct timeval *, a0))

#undef BASE
