#include "maths.h"

LIBRARY("mathtrans.library", 40, 1, MATHS_FUNCTIONS(0, 17))
