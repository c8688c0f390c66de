/* The entry points of icon.library: offset, result, name, and each argument's register. */
#define BASE IconBase

/* Kickstart 1.3 */
CALL(-78, struct DiskObject *, GetDiskObject, (const char *, a0))
CALL(-84, BOOL, PutDiskObject, (const char *, a0), (struct DiskObject *, a1))
CALL(-90, void, FreeDiskObject, (struct DiskObject *, a0))
CALL(-96, APTR, FindToolType, (CPTR, a0), (const char *, a1))
CALL(-102, BOOL, MatchToolValue, (CPTR, a0), (CPTR, a1))

#undef BASE
