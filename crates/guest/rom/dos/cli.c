/* What a shell's process has: its CommandLineInterface, its number, and the resident commands. */
#include "dos.h"

enum { DEFAULT_STACK = 4096, DEFAULT_FAIL_LEVEL = 10 };

struct CommandLineInterface *make_cli(void)
{
    struct {
        struct CommandLineInterface cli;
        UBYTE drawer[CLI_DRAWER_BYTES], command[CLI_COMMAND_BYTES], prompt[CLI_PROMPT_BYTES], file[CLI_FILE_BYTES];
    } *whole = allocate(sizeof *whole);
    if (!whole)
        return NULL;
    whole->cli = (struct CommandLineInterface){
        .cli_SetName = MKBADDR(whole->drawer), .cli_CommandName = MKBADDR(whole->command), .cli_Prompt = MKBADDR(whole->prompt),
        .cli_CommandFile = MKBADDR(whole->file), .cli_FailLevel = DEFAULT_FAIL_LEVEL, .cli_DefaultStack = DEFAULT_STACK / 4,
        .cli_Background = DOSTRUE};
    to_bstr(whole->prompt, "%N> ", CLI_PROMPT_BYTES);
    return &whole->cli;
}

void copy_bstr(BSTR to, BSTR from, LONG size)
{
    char *text = BADDR(to);
    from_bstr(text + 1, from, size - 1);
    text[0] = strlen(text + 1);
}

BPTR copy_path_list(BPTR list)
{
    BPTR first = 0, *link = &first;
    for (struct PathComponent *part = BADDR(list), *copy; part && (copy = allocate(sizeof *copy)); part = BADDR(part->pc_Next)) {
        copy->pc_Lock = DupLock(part->pc_Lock);
        *link = MKBADDR(copy);
        link = &copy->pc_Next;
    }
    return first;
}

void free_path_list(BPTR list)
{
    for (struct PathComponent *part = BADDR(list), *next; part; part = next) {
        next = BADDR(part->pc_Next);
        UnLock(part->pc_Lock);
        release(part);
    }
}

bool number_shell(struct Process *process)
{
    Forbid();
    for (LONG number = 1; number <= MAX_SHELLS && !process->pr_TaskNum; number++)
        if (!DOS->shells[number])
            DOS->shells[process->pr_TaskNum = number] = &process->pr_MsgPort;
    Permit();
    return process->pr_TaskNum;
}

struct CommandLineInterface *Cli(void) { return is_process() ? BADDR(this_process()->pr_CLI) : NULL; }
LONG MaxCli(void) { return MAX_SHELLS; }

struct Process *FindCliProc(LONG number)
{
    return (ULONG)number - 1 < MAX_SHELLS && DOS->shells[number] ? (APTR)DOS->shells[number]->mp_SigTask : NULL;
}

#define CLI_FIELD(name) (Cli() ? Cli()->name : 0)

static LONG set_field(BSTR field, const char *text, LONG size)
{
    return !field ? fail(ERROR_OBJECT_WRONG_TYPE) : to_bstr(BADDR(field), text, size) ? DOSTRUE : fail(ERROR_LINE_TOO_LONG);
}

static LONG get_field(BSTR field, char *text, LONG size)
{
    return !from_bstr(text, field, size) ? fail(ERROR_LINE_TOO_LONG) : field ? DOSTRUE : fail(ERROR_OBJECT_WRONG_TYPE);
}

LONG SetCurrentDirName(const char *name) { return set_field(CLI_FIELD(cli_SetName), name, CLI_DRAWER_BYTES); }
LONG SetProgramName(const char *name) { return set_field(CLI_FIELD(cli_CommandName), name, CLI_COMMAND_BYTES); }
LONG SetPrompt(const char *prompt) { return set_field(CLI_FIELD(cli_Prompt), prompt, CLI_PROMPT_BYTES); }
LONG GetProgramName(char *name, LONG size) { return get_field(CLI_FIELD(cli_CommandName), name, size); }
LONG GetPrompt(char *prompt, LONG size) { return get_field(CLI_FIELD(cli_Prompt), prompt, size); }

/* It comes from the lock, which is right even after a program's own CurrentDir. */
LONG GetCurrentDirName(char *name, LONG size) { return NameFromLock(this_process()->pr_CurrentDir, name, size); }

LONG AddSegment(const char *name, BPTR segments, LONG use_count)
{
    struct Segment *resident = allocate(sizeof *resident + strlen(name));
    if (!resident)
        return fail(ERROR_NO_FREE_STORE);
    to_bstr(resident->seg_Name, name, strlen(name) + 2);
    resident->seg_Seg = segments;
    resident->seg_UC = use_count;
    Forbid();
    resident->seg_Next = DOS->info.di_McName;
    DOS->info.di_McName = MKBADDR(resident);
    Permit();
    return DOSTRUE;
}

struct Segment *FindSegment(const char *name, const struct Segment *after, LONG is_system)
{
    for (struct Segment *resident = BADDR(after ? after->seg_Next : DOS->info.di_McName); resident; resident = BADDR(resident->seg_Next))
        if ((resident->seg_UC < 0) == (is_system != 0) && is_bstr(MKBADDR(resident->seg_Name), name, strlen(name)))
            return resident;
    return (APTR)fail(ERROR_OBJECT_NOT_FOUND);
}

LONG RemSegment(struct Segment *resident)
{
    BPTR *link = &DOS->info.di_McName;
    Forbid();
    while (*link && BADDR(*link) != resident)
        link = BADDR(*link);
    bool is_free = *link && (ULONG)resident->seg_UC <= 1;
    if (is_free)
        *link = resident->seg_Next;
    Permit();
    if (!is_free)
        return fail(ERROR_OBJECT_IN_USE);
    UnLoadSeg(resident->seg_Seg);
    release(resident);
    return DOSTRUE;
}
