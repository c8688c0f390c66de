#include "maths.h"

LIBRARY("mathieeesingtrans.library", 40, 1, MATHS_FUNCTIONS(1, 17))
