/* workbench.library's entry points. */
#include "workbench.h"

#define CALLS "amiga/calls/workbench.h"
#include "vectors.h"

static bool start(void) { return new_list(&DESKTOP->drawers), true; }
LIBRARY(WorkbenchBase, "workbench.library", 5, RTF_ON_DEMAND, -120, struct Desktop, own_vectors, start)
