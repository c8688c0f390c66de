/* Starting shells: the first one, and those of Execute, System, Run and NewShell. */
#include "shell.h"

#include "amiga/expansion.h"
#include "amiga/intuition.h"

enum { SHELL_STACK = 3200 };

struct Order { BPTR script; LONG flags, code, error; struct Task *waiter; };

static void run_shell(void)
{
    struct Process *self = this_process();
    struct CommandLineInterface *cli = Cli();
    struct Order *order = (APTR)self->pr_ShellPrivate;
    /* Without an input of its own, it has an empty one, for its commands' arguments. */
    BPTR empty = Input() ? 0 : Open("NIL:", MODE_OLDFILE), console = Output() ? 0 : Open("*", MODE_NEWFILE);
    cli->cli_StandardInput = self->pr_CIS = Input() ?: empty;
    cli->cli_StandardOutput = cli->cli_CurrentOutput = self->pr_COS = Output() ?: console;
    cli->cli_CurrentInput = order->script;
    cli->cli_Background = order->flags & (SHELL_IS_INTERACTIVE | SHELL_READS_ON) ? DOSFALSE : DOSTRUE;
    if (order->flags & SHELL_IS_INTERACTIVE)
        say("New Shell process %ld\n", self->pr_TaskNum);
    run_commands();
    end_script();
    Close(empty);
    Close(console);
    if (!order->waiter)
        return release(order);
    order->code = cli->cli_ReturnCode, order->error = cli->cli_Result2;
    Forbid();
    Signal(order->waiter, SIGF_SINGLE);
    order->waiter = NULL;
    Permit();
}

static struct MsgPort *console_of(BPTR file) { return IsInteractive(file) ? ((struct FileHandle *)BADDR(file))->fh_Type : NULL; }

/* Gives the last command's return code if it waits, or else 0; and -1 if it cannot start. */
LONG start_shell(const char *script, BPTR input, BPTR output, LONG flags, const struct TagItem *given)
{
    struct Order *order = allocate(sizeof *order);
    bool closes = flags & SHELL_CLOSES_FILES;
    const struct TagItem tags[] = {
        {NP_Entry, (ULONG)run_shell}, {NP_Seglist, 0}, {NP_Cli, true}, {NP_StackSize, SHELL_STACK}, {NP_HomeDir, 0},
        {NP_Input, input}, {NP_Output, output}, {NP_CloseInput, closes}, {NP_CloseOutput, closes && output != input},
        {FindTagItem(NP_Name, given) ? TAG_IGNORE : NP_Name, (ULONG)(flags & SHELL_IS_INTERACTIVE ? "Shell Process" : "Background CLI")},
        {FindTagItem(NP_ConsoleTask, given) ? TAG_IGNORE : NP_ConsoleTask, (ULONG)(console_of(input) ?: console_of(output) ?: GetConsoleTask())},
        {TAG_MORE, (ULONG)given}};
    if (!order || !(order->script = open_text(script, strlen(script))))
        return release(order), fail(ERROR_NO_FREE_STORE) - 1;
    order->flags = flags;
    order->waiter = flags & SHELL_WAITS ? SysBase->ThisTask : NULL;
    if (output)
        flush_output(output);
    Forbid();
    struct Process *process = CreateNewProc(tags);
    if (process) {
        struct CommandLineInterface *cli = BADDR(process->pr_CLI);
        cli->cli_DefaultStack = tag_data(given, NP_StackSize, 4 * cli->cli_DefaultStack) / 4;
        process->pr_ShellPrivate = (ULONG)order;
    }
    while (process && order->waiter)
        Wait(SIGF_SINGLE);
    LONG code = process ? order->code : -1, error = process ? order->error : IoErr();
    Permit();
    if (!process)
        Close(order->script);
    if (!process || flags & SHELL_WAITS)
        release(order);
    SetIoErr(error);
    return code;
}

LONG Execute(const char *command, BPTR input, BPTR output)
{
    return start_shell(command ?: "", input, output, SHELL_WAITS | (input ? SHELL_READS_ON : 0), NULL) == -1 && IoErr() == ERROR_NO_FREE_STORE ? DOSFALSE : DOSTRUE;
}

LONG SystemTagList(const char *command, const struct TagItem *tags)
{
    return start_shell(command ?: "", tag_data(tags, SYS_Input, Input()), tag_data(tags, SYS_Output, Output()),
                       tag_data(tags, SYS_Asynch, false) ? SHELL_CLOSES_FILES : SHELL_WAITS, tags);
}

static void read_preferences(void)
{
    LONG size;
    this_process()->pr_WindowPtr = (APTR)-1;
    char *preferences = read_file("DEVS:system-configuration", &size);
    if (preferences && size >= sizeof(struct Preferences))
        SetPrefs((APTR)preferences, sizeof(struct Preferences), false);
    release(preferences);
}

/* Before Kickstart 2 the window opened at once, and programs count on that screen. So a floppy's boot
 * block can put it off only on the later chips. */
void run_boot_shell(void)
{
    struct Process *self = this_process();
    struct CommandLineInterface *cli = Cli();
    bool is_silent = ROM->boots_from_board ||
                     (ROM->ExpansionBase->Flags & EBF_SILENTSTART && ROM->GfxBase->ChipRevBits0 & GFXF_HR_DENISE);
    self->pr_CurrentDir = Lock("SYS:", SHARED_LOCK);
    SetCurrentDirName("SYS:");
    read_preferences();
    cli->cli_StandardInput = cli->cli_CurrentInput = self->pr_CIS = Open(is_silent ? "CON:0/0//999/AmigaDOS/AUTO/NOCLOSE" : "CON:0/0//999/AmigaDOS/NOCLOSE", MODE_OLDFILE)
                                                                    ?: Open("NIL:", MODE_OLDFILE);
    self->pr_ConsoleTask = console_of(Input());
    cli->cli_StandardOutput = cli->cli_CurrentOutput = self->pr_COS = Open("*", MODE_NEWFILE);
    cli->cli_Background = DOSFALSE;
    char *script = read_script("S:Startup-Sequence", "\n");
    self->pr_WindowPtr = NULL;
    if (script)
        insert_script(script, strlen(script));
    release(script);
    run_commands();
    Close(SelectInput(0));
    Close(SelectOutput(0));
}
