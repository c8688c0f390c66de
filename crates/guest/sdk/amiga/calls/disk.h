/* The entry points of disk.resource: offset, result, name, and each argument's register. */
#define BASE DiskBase

/* Kickstart 1.3 */
CALL(-6, BOOL, AllocUnit, (LONG, d0))
CALL(-12, void, FreeUnit, (LONG, d0))
CALL(-18, struct DiscResourceUnit *, GetUnit, (struct DiscResourceUnit *, a1))
CALL(-24, void, GiveUnit)
CALL(-30, ULONG, GetUnitID, (LONG, d0))

/* Version 37 */
CALL(-36, ULONG, ReadUnitID, (LONG, d0))

#undef BASE
