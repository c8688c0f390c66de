#include "maths.h"

LIBRARY("mathieeedoubbas.library", 40, 1, MATHS_FUNCTIONS(3, 12))
