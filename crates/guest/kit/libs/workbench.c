/* workbench.library, for the Kickstarts that keep it on the Workbench disk. No desktop runs, so each
 * call fails, as the original's does before LoadWB. */
#include "library.h"

LIBRARY("workbench.library", 40, 1, RESERVED(11))
