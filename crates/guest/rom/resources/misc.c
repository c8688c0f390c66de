/* misc.resource: who has the serial and the parallel port. An owner is known by its name. */
#include "resources.h"

#define ALL_WRITTEN
#define CALLS "amiga/calls/misc.h"
#include "vectors.h"

enum { MISC_UNITS = 4 };
struct Misc { struct Library library; const char *owners[MISC_UNITS]; };
#define MISC ((struct Misc *)ROM->MiscBase)

const char *AllocMiscResource(UWORD unit, const char *name)
{
    if (unit >= MISC_UNITS)
        return MISC->library.lib_Node.ln_Name;
    Forbid();
    const char *owner = MISC->owners[unit];
    if (!owner)
        MISC->owners[unit] = name;
    Permit();
    return owner;
}

void FreeMiscResource(UWORD unit)
{
    if (unit < MISC_UNITS)
        MISC->owners[unit] = NULL;
}

RESOURCE(MiscBase, "misc.resource", 1, RTF_COLDSTART, 70, struct Misc, own_vectors, NULL)
