/* The entry points of input.device: offset, result, name, and each argument's register. */
#define BASE InputBase

/* Version 36 and later */
CALL(-42, UWORD, PeekQualifier)

#undef BASE
