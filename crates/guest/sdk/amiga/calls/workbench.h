/* The entry points of workbench.library: offset, result, name, and each argument's register. */
#define BASE WorkbenchBase

/* Version 36 and later. The first two are private: for icon.library, and for LoadWB. */
CALL(-30, void, UpdateWorkbench, (const char *, a0), (BPTR, a1), (LONG, d0))
CALL(-42, BOOL, StartWorkbench, (ULONG, d0), (BPTR, d1))
CALL(-48, APTR, AddAppWindowA, (ULONG, d0), (ULONG, d1), (struct Window *, a0), (struct MsgPort *, a1),
     (const struct TagItem *, a2))
CALL(-54, BOOL, RemoveAppWindow, (APTR, a0))
CALL(-60, APTR, AddAppIconA, (ULONG, d0), (ULONG, d1), (const char *, a0), (struct MsgPort *, a1), (BPTR, a2),
     (struct DiskObject *, a3), (const struct TagItem *, a4))
CALL(-66, BOOL, RemoveAppIcon, (APTR, a0))
CALL(-72, APTR, AddAppMenuItemA, (ULONG, d0), (ULONG, d1), (const char *, a0), (struct MsgPort *, a1),
     (const struct TagItem *, a2))
CALL(-78, BOOL, RemoveAppMenuItem, (APTR, a0))
CALL(-90, BOOL, WBInfo, (BPTR, a0), (const char *, a1), (struct Screen *, a2))

#undef BASE
