/* Alerts. One that the system survives is only recorded, for the host to report. */
#include "exec.h"
#include "plain_screen.h"

enum { ALERT_LINES = 44, RED = 0xF20 };

static void show_dead_end(ULONG number)
{
    char line[48];
    custom.intena = 0x7FFF;
    /* Nothing in memory is needed again, but the host still reads the lists at its bottom. */
    struct PlainScreen *screen = (APTR)SysBase->MaxLocMem - 0x2000 - plain_screen_bytes(ALERT_LINES);
    open_plain_screen(screen, 0, ALERT_LINES, 0, RED);
    draw_plain_frame(screen, 0, 0, PLAIN_COLUMNS, ALERT_LINES);
    write_plain_line(screen, 10, "Software Failure.   Press left mouse button to continue.");
    format(line, sizeof line, "Error: %04x %04x   Task: %08x", number >> 16, number & 0xFFFF, SysBase->ThisTask);
    write_plain_line(screen, 26, line);
    show_plain_screen(screen);
    while (ciaa.ciapra & CIAF_GAMEPORT0)
        ;
    vector_ColdReboot();
}

void Alert(ULONG number)
{
    SysBase->LastAlert[0] = number;
    SysBase->LastAlert[1] = (LONG)SysBase->ThisTask;
    if (number & AT_DeadEnd) {
        ROM->dead_end_alert = number;
        show_dead_end(number);
    }
    ROM->recovered_alert = number;
}
