/* Makes the calls that the file `cases` lists, and writes them out again with their results. */
#include "exercise.h"

struct Case { LONG library, offset; ULONG d[4], cosine[2], condition_codes; };

/* A0 points to `cosine`, and so does D1 for mathtrans's SPSincos. */
void call(struct Case *, APTR entry, struct Library *);
__asm__(".text\ncall: movem.l %d2-%d3/%a2/%a6, -(%sp)\n"
        "movem.l 20(%sp), %a0-%a1/%a6\n"
        "move.l %a0, %a2\n"
        "movem.l 8(%a2), %d0-%d3\n"
        "lea 24(%a2), %a0\n"
        "jsr (%a1)\n"
        "movem.l %d0-%d3, 8(%a2)\n"
        "svs 33(%a2)\nseq 34(%a2)\nsmi 35(%a2)\n"
        "movem.l (%sp)+, %d2-%d3/%a2/%a6\nrts");

void maths(void)
{
    enum { SPSINCOS = -54 };
    static const char *const names[] = {"mathtrans.library", "mathieeesingtrans.library",
                                        "mathieeedoubtrans.library", "mathieeedoubbas.library"};
    struct Library *bases[COUNT(names)];
    for (int i = 0; i < COUNT(names); i++)
        if (!(bases[i] = OpenLibrary(names[i], 0)))
            return;
    LONG size = 0;
    struct Case *cases = (APTR)read_file("cases", &size);
    for (struct Case *next = cases; next < cases + size / sizeof *cases; next++) {
        if (!next->library && next->offset == SPSINCOS)
            next->d[1] = (ULONG)next->cosine;
        call(next, (char *)bases[next->library] + next->offset, bases[next->library]);
    }
    Write(Output(), cases, size);
}
