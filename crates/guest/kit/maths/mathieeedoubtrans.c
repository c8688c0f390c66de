#include "maths.h"

LIBRARY("mathieeedoubtrans.library", 40, 1, MATHS_FUNCTIONS(2, 17))
