Needs program needs.c
