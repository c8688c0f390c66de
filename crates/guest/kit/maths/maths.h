/* The maths libraries. Each function hands the host its number and the registers D0-D3 and A0, as
 * a request on the stack. The host changes the result's registers there, and puts the condition
 * codes in place of the number. kit/maths.rs in amigaos does the sums. */
#pragma once
#include "../common/host.h"
#include "library.h"

APTR doorbell;

bool set_up(struct Library *base) { return (doorbell = find_doorbell()); }

/* A function's number is 32 times its library's, plus its place in that library. */
#define MATHS_FUNCTIONS(library, count)                               \
    ".set function, 32 * " #library "\n"                              \
    ".rept " #count "\n"                                              \
    VECTOR("movem.l %d0-%d3/%a0, -(%sp)\npea function.w\njmp compute\n") \
    ".set function, function + 1\n"                                   \
    ".endr\n"

#define DIGITS(number) #number
#define NUMBER_AS_TEXT(number) DIGITS(number)
__asm__(".text\n"
        "compute: pea " NUMBER_AS_TEXT(SERVICE_MATHS) ".w\n"
        "move.l doorbell, %a0\n"
        "move.l %sp, (%a0)\n"
        "addq.l #6, %sp\n"
        "move.w (%sp)+, %ccr\n"
        "movem.l (%sp)+, %d0-%d3/%a0\n"
        "rts");
