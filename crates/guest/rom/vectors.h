/* Makes own_vectors from the list of calls that CALLS names, with a thunk for each function.
 *
 * Assembly that defines Name_entry takes the place of Name's thunk. A function that nothing defines
 * returns 0, and leaves its name for the host to report. With ALL_WRITTEN it is an error instead, and
 * this file's includer may define the functions itself. Include this once, after all other headers.
 */
#include "rom.h"

#ifndef RESULT_ALSO_IN_D1
#define RESULT_ALSO_IN_D1 0
#endif

#ifdef ALL_WRITTEN
#define STAND_IN(name)
#else
#define STAND_IN(name)                                                     \
    ".section .text." #name "_unwritten, \"ax\"\n.even\n.weak " #name "\n" \
    #name ": jsr report_unwritten\n.asciz \"" #name "\"\n.even\n"
#endif

#undef CALL
#define REGISTER_NAME(type, reg) ", " #reg
#define CALL(offset, result, name, ...)                                                               \
    __asm__(".pushsection .text." #name "_entry, \"ax\"\n.even\n.weak " #name "_entry\n"              \
            #name "_entry: thunk " #name ", %c0, %c1" EACH(REGISTER_NAME, ##__VA_ARGS__) "\n"         \
            STAND_IN(name)                                                                            \
            ".section .rodata.own_vectors\n.word " #offset "\n.long " #name "_entry\n.popsection"     \
            : : "n"(RESULT_KIND(result)), "n"(RESULT_ALSO_IN_D1));

__attribute__((used)) static void assemble_vectors(void)
{
    __asm__(".pushsection .rodata.own_vectors, \"a\"\n.even\nown_vectors:\n.popsection");
#include CALLS
    __asm__(".pushsection .rodata.own_vectors\n.word 0\n.popsection");
}
