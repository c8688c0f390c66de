/* The entry points of expansion.library: offset, result, name, and each argument's register. */
#define BASE ExpansionBase

/* Kickstart 1.3 */
CALL(-30, void, AddConfigDev, (struct ConfigDev *, a0))
CALL(-42, LONG, AllocBoardMem, (UBYTE, d0))
CALL(-48, struct ConfigDev *, AllocConfigDev)
CALL(-54, LONG, AllocExpansionMem, (UWORD, d0), (UWORD, d1))
CALL(-60, LONG, ConfigBoard, (APTR, a0), (struct ConfigDev *, a1))
CALL(-66, void, ConfigChain, (APTR, a0))
CALL(-72, struct ConfigDev *, FindConfigDev, (CPTR, a0), (LONG, d0), (LONG, d1))
CALL(-78, void, FreeBoardMem, (UWORD, d0), (UBYTE, d1))
CALL(-84, void, FreeConfigDev, (struct ConfigDev *, a0))
CALL(-90, void, FreeExpansionMem, (UWORD, d0), (UWORD, d1))
CALL(-96, UBYTE, ReadExpansionByte, (CPTR, a0), (UWORD, d0))
CALL(-102, LONG, ReadExpansionRom, (CPTR, a0), (struct ConfigDev *, a1))
CALL(-108, void, RemConfigDev, (struct ConfigDev *, a0))
CALL(-114, void, WriteExpansionByte, (APTR, a0), (UWORD, d0), (UBYTE, d1))
CALL(-120, void, ObtainConfigBinding)
CALL(-126, void, ReleaseConfigBinding)
CALL(-132, void, SetCurrentBinding, (const struct CurrentBinding *, a0), (UWORD, d0))
CALL(-138, ULONG, GetCurrentBinding, (struct CurrentBinding *, a0), (UWORD, d0))
CALL(-144, struct DosList *, MakeDosNode, (CPTR, a0))
CALL(-150, BOOL, AddDosNode, (BYTE, d0), (UWORD, d1), (struct DosList *, a0))

/* Version 36 and later */
CALL(-36, BOOL, AddBootNode, (BYTE, d0), (UWORD, d1), (struct DosList *, a0), (struct ConfigDev *, a1))

#undef BASE
