/* icon.library: reading and writing .info files, and their tool types. */
#define IMPLEMENTS_IconBase OWN
#include "rom.h"

#include "amiga/workbench.h"

#define ALL_WRITTEN
#define CALLS "amiga/calls/icon.h"
#include "vectors.h"

#include "icons.h"

LIBRARY(IconBase, "icon.library", 1, RTF_ON_DEMAND, -120, struct Library, own_vectors, NULL)
