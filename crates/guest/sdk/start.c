/* The first code of a program. The shell passes its arguments in A0 and D0; Workbench sends a
 * message instead, whose reply lets it unload the program. */
#include "amiga/workbench.h"
#include "support.h"

struct WBStartup *workbench_message;

__asm__(".section .entry, \"ax\"\n"
        "move.l %d0, -(%sp)\n"
        "move.l %a0, -(%sp)\n"
        "jsr start\n"
        "addq.l #8, %sp\n"
        "rts\n"
        ".text");

static int start_from_shell(const char *line, LONG length)
{
    char *arguments = allocate(length + 1);
    if (!arguments)
        return RETURN_FAIL;
    memcpy(arguments, line, length);
    if (length && arguments[length - 1] == '\n')
        arguments[length - 1] = 0;
    int result = main(arguments);
    release(arguments);
    return result;
}

static int start_from_workbench(void)
{
    BPTR before = CurrentDir(workbench_message->sm_ArgList[0].wa_Lock);
    int result = main("");
    CurrentDir(before);
    return result;
}

int start(const char *line, LONG length)
{
    __asm__("move.l 4.w, %0" : "=g"(SysBase));
    struct Process *process = this_process();
    workbench_message = NULL;
    if (!process->pr_CLI) {
        WaitPort(&process->pr_MsgPort);
        workbench_message = (struct WBStartup *)GetMsg(&process->pr_MsgPort);
    }
    int result = RETURN_FAIL;
    if ((DOSBase = (APTR)OpenLibrary("dos.library", 0))) {
        result = workbench_message ? start_from_workbench() : start_from_shell(line, length);
        CloseLibrary(&DOSBase->dl_lib);
    }
    if (workbench_message) {
        /* Nothing may run between the reply and the end, or this code could be unloaded first. */
        Forbid();
        ReplyMsg(&workbench_message->sm_Message);
    }
    return result;
}
