#include "raw_format.h"

/* RawDoFmt calls this with a letter in D0, and in A3 the place to write and the end of the room. */
void put_letter(void);
__asm__(".text\n"
        "put_letter: move.l %a0, -(%sp)\n"
        "move.l (%a3), %a0\n"
        "cmp.l 4(%a3), %a0\n"
        "bcc.s 1f\n"
        "move.b %d0, (%a0)+\n"
        "move.l %a0, (%a3)\n"
        "1: move.l (%sp)+, %a0\n"
        "rts");

int raw_format(char *to, size_t size, const char *pattern, CPTR values)
{
    char *room[] = {to, to + size - 1};
    RawDoFmt(pattern, values, put_letter, room);
    *room[0] = 0;
    return strlen(to);
}
