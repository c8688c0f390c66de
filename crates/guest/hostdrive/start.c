/* The one command of the start-up sequence. It hands its shell to the launcher in the ROM. */
#include "board.h"

__asm__(".section .entry, \"ax\"\njmp start\n.text");

int start(void)
{
    __asm__("move.l 4.w, %0" : "=g"(SysBase));
    ((struct LauncherPort *)FindPort(LAUNCHER_PORT))->launch();
    return RETURN_OK;
}
