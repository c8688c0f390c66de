/* The entry points of misc.resource: offset, result, name, and each argument's register. */
#define BASE MiscBase

CALL(-6, const char *, AllocMiscResource, (UWORD, d0), (const char *, a1))
CALL(-12, void, FreeMiscResource, (UWORD, d0))

#undef BASE
