/* The entry points of battclock.resource: offset, result, name, and each argument's register. */
#define BASE BattClockBase

CALL(-6, void, ResetBattClock)
CALL(-12, ULONG, ReadBattClock)
CALL(-18, void, WriteBattClock, (ULONG, d0))

#undef BASE
