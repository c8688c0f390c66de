/* The entry points of potgo.resource: offset, result, name, and each argument's register. */
#define BASE PotgoBase

CALL(-6, UWORD, AllocPotBits, (UWORD, d0))
CALL(-12, void, FreePotBits, (UWORD, d0))
CALL(-18, void, WritePotgo, (UWORD, d0), (UWORD, d1))

#undef BASE
