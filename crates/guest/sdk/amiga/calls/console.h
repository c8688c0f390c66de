/* The entry points of console.device: offset, result, name, and each argument's register. */
#define BASE ConsoleDevice

/* Kickstart 1.3 */
CALL(-42, struct InputEvent *, CDInputHandler, (struct InputEvent *, a0), (struct Library *, a1))
CALL(-48, LONG, RawKeyConvert, (const struct InputEvent *, a0), (APTR, a1), (LONG, d1),
     (const struct KeyMap *, a2))

#undef BASE
