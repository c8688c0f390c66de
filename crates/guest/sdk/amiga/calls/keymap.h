/* The entry points of keymap.library: offset, result, name, and each argument's register. */
#define BASE KeymapBase

/* Version 36 and later */
CALL(-30, void, SetKeyMapDefault, (const struct KeyMap *, a0))
CALL(-36, struct KeyMap *, AskKeyMapDefault)
CALL(-42, LONG, MapRawKey, (const struct InputEvent *, a0), (APTR, a1), (WORD, d1),
     (const struct KeyMap *, a2))
CALL(-48, LONG, MapANSI, (CPTR, a0), (LONG, d0), (APTR, a1), (LONG, d1), (const struct KeyMap *, a2))

#undef BASE
