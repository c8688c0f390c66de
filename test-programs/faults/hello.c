/* Has no start-up code, and is linked as Debian's GCC links by itself. */
#include "amiga/dos.h"

struct ExecBase *SysBase;
struct DosLibrary *DOSBase;
static const char *volatile words[] = {"Hello", " from", " ELF\n"};
static volatile int count = 3, total;

static __attribute__((noinline)) void say(const char *text)
{
    int length = 0;
    while (text[length])
        length++; /* each letter */
    total += Write(Output(), text, length);
}

int _start(void)
{
    __asm__("move.l 4.w, %0" : "=g"(SysBase));
    DOSBase = (APTR)OpenLibrary("dos.library", 0);
    for (int index = 0; index < count; index++)
        say(words[index]);
    if (count > 3)
        say("never"); /* never */
    CloseLibrary((APTR)DOSBase);
    return total;
}
