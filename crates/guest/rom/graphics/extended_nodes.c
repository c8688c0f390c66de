/* The structures that version 36 added beside Views and ViewPorts, and the way from these to them. */
#include "display.h"

APTR GfxNew(ULONG type)
{
    static const UWORD sizes[] = {sizeof(struct ViewExtra), sizeof(struct ViewPortExtra),
                                  sizeof(struct SpecialMonitor), sizeof(struct MonitorSpec)};
    struct ExtendedNode *node = type - 1 < COUNT(sizes) ? allocate(sizes[type - 1]) : NULL;
    if (node) {
        node->xln_Type = NT_GRAPHICS;
        node->xln_Subsystem = SS_GRAPHICS;
        node->xln_Subtype = type;
        node->xln_Library = GFX;
    }
    return node;
}

static void dissociate(struct ExtendedNode *node)
{
    if (node->xln_Succ)
        Remove((APTR)node);
    node->xln_Succ = NULL;
}

void GfxFree(APTR node)
{
    if (!node)
        return;
    Forbid();
    dissociate(node);
    Permit();
    release(node);
}

/* Both kinds of extra keep their owner in the same place. */
void GfxAssociate(APTR owner, APTR node)
{
    Forbid();
    dissociate(node);
    ((struct ViewExtra *)node)->View = owner;
    AddHead((APTR)&GRAPHICS->associations, node);
    Permit();
}

APTR GfxLookUp(CPTR owner)
{
    APTR found = NULL;
    Forbid();
    for (struct ViewExtra *extra = (APTR)GRAPHICS->associations.mlh_Head; !found && extra->n.xln_Succ;
         extra = (APTR)extra->n.xln_Succ)
        if (extra->View == owner)
            found = extra;
    Permit();
    return found;
}
