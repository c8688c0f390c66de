/* The entry points of icon.library: offset, result, name, and each argument's register. */
#define BASE IconBase

/* Kickstart 1.3 */
CALL(-54, void, FreeFreeList, (struct FreeList *, a0))
CALL(-72, BOOL, AddFreeList, (struct FreeList *, a0), (APTR, a1), (ULONG, a2))
CALL(-78, struct DiskObject *, GetDiskObject, (const char *, a0))
CALL(-84, BOOL, PutDiskObject, (const char *, a0), (struct DiskObject *, a1))
CALL(-90, void, FreeDiskObject, (struct DiskObject *, a0))
CALL(-96, APTR, FindToolType, (CPTR, a0), (const char *, a1))
CALL(-102, BOOL, MatchToolValue, (CPTR, a0), (CPTR, a1))
CALL(-108, char *, BumpRevision, (char *, a0), (const char *, a1))

/* Version 36 and later */
CALL(-120, struct DiskObject *, GetDefDiskObject, (LONG, d0))
CALL(-126, BOOL, PutDefDiskObject, (struct DiskObject *, a0))
CALL(-132, struct DiskObject *, GetDiskObjectNew, (const char *, a0))
CALL(-138, BOOL, DeleteDiskObject, (const char *, a0))

#undef BASE
