/* The entry points of utility.library: offset, result, name, and each argument's register. */
#define BASE UtilityBase

CALL(-30, struct TagItem *, FindTagItem, (ULONG, d0), (const struct TagItem *, a0))
CALL(-36, ULONG, GetTagData, (ULONG, d0), (ULONG, d1), (const struct TagItem *, a0))
CALL(-42, ULONG, PackBoolTags, (ULONG, d0), (const struct TagItem *, a0), (const struct TagItem *, a1))
CALL(-48, struct TagItem *, NextTagItem, (APTR, a0))
CALL(-54, void, FilterTagChanges, (struct TagItem *, a0), (struct TagItem *, a1), (ULONG, d0))
CALL(-60, void, MapTags, (struct TagItem *, a0), (const struct TagItem *, a1), (ULONG, d0))
CALL(-66, struct TagItem *, AllocateTagItems, (ULONG, d0))
CALL(-72, struct TagItem *, CloneTagItems, (const struct TagItem *, a0))
CALL(-78, void, FreeTagItems, (struct TagItem *, a0))
CALL(-84, void, RefreshTagItemClones, (struct TagItem *, a0), (const struct TagItem *, a1))
CALL(-90, BOOL, TagInArray, (ULONG, d0), (const ULONG *, a0))
CALL(-96, ULONG, FilterTagItems, (struct TagItem *, a0), (const ULONG *, a1), (ULONG, d0))
CALL(-102, ULONG, CallHookPkt, (const struct Hook *, a0), (CPTR, a2), (CPTR, a1))
CALL(-120, void, Amiga2Date, (ULONG, d0), (struct ClockData *, a0))
CALL(-126, ULONG, Date2Amiga, (const struct ClockData *, a0))
CALL(-132, ULONG, CheckDate, (const struct ClockData *, a0))
CALL(-138, LONG, SMult32, (LONG, d0), (LONG, d1))
CALL(-144, ULONG, UMult32, (ULONG, d0), (ULONG, d1))
/* These two leave the remainder in D1. */
CALL(-150, LONG, SDivMod32, (LONG, d0), (LONG, d1))
CALL(-156, ULONG, UDivMod32, (ULONG, d0), (ULONG, d1))
CALL(-162, LONG, Stricmp, (const char *, a0), (const char *, a1))
CALL(-168, LONG, Strnicmp, (const char *, a0), (const char *, a1), (LONG, d0))
CALL(-174, UBYTE, ToUpper, (UBYTE, d0))
CALL(-180, UBYTE, ToLower, (UBYTE, d0))

/* Version 39 and later */
CALL(-186, void, ApplyTagChanges, (struct TagItem *, a0), (const struct TagItem *, a1))
/* These two leave the upper half in D1. */
CALL(-198, LONG, SMult64, (LONG, d0), (LONG, d1))
CALL(-204, ULONG, UMult64, (ULONG, d0), (ULONG, d1))
CALL(-210, ULONG, PackStructureTags, (APTR, a0), (const ULONG *, a1), (const struct TagItem *, a2))
CALL(-216, ULONG, UnpackStructureTags, (CPTR, a0), (const ULONG *, a1), (const struct TagItem *, a2))
CALL(-222, BOOL, AddNamedObject, (struct NamedObject *, a0), (struct NamedObject *, a1))
CALL(-228, struct NamedObject *, AllocNamedObjectA, (const char *, a0), (const struct TagItem *, a1))
CALL(-234, LONG, AttemptRemNamedObject, (struct NamedObject *, a0))
CALL(-240, struct NamedObject *, FindNamedObject, (struct NamedObject *, a0), (const char *, a1),
     (struct NamedObject *, a2))
CALL(-246, void, FreeNamedObject, (struct NamedObject *, a0))
CALL(-252, const char *, NamedObjectName, (struct NamedObject *, a0))
CALL(-258, void, ReleaseNamedObject, (struct NamedObject *, a0))
CALL(-264, void, RemNamedObject, (struct NamedObject *, a0), (struct Message *, a1))
CALL(-270, ULONG, GetUniqueID)

#undef BASE
