/* potgo.resource: the bits of POTGO, which cannot be read back. */
#include "resources.h"

#define ALL_WRITTEN
#define CALLS "amiga/calls/potgo.h"
#include "vectors.h"

struct Potgo { struct Library library; UWORD allocated, written; };
#define POTGO ((struct Potgo *)ROM->PotgoBase)
enum { DATA_BITS = POTF_DATLX | POTF_DATLY | POTF_DATRX | POTF_DATRY };

/* A pin's direction comes only with its data. */
UWORD AllocPotBits(UWORD wanted)
{
    Disable();
    UWORD granted = wanted & ~POTGO->allocated & (DATA_BITS | POTF_START);
    granted |= wanted & (granted & DATA_BITS) << 1;
    POTGO->allocated |= granted;
    Enable();
    return granted;
}

void FreePotBits(UWORD bits) { POTGO->allocated &= ~(bits | (bits & DATA_BITS) << 1); }

void WritePotgo(UWORD bits, UWORD mask)
{
    struct Potgo *potgo = POTGO;
    Disable();
    UWORD value = (potgo->written & ~mask) | (bits & mask);
    custom.potgo = value;
    potgo->written = value & ~POTF_START;
    Enable();
}

RESOURCE(PotgoBase, "potgo.resource", 1, RTF_COLDSTART, 100, struct Potgo, own_vectors, NULL)
