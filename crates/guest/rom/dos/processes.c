/* Making processes, and running a command within one. */
#include "dos.h"

enum { DEFAULT_STACK = 4000, SMALLEST_STACK = 1000, BCPL_STACK = 8000, SEGMENTS = 4, PROGRAM_SEGMENT = 3 };
/* Programs were tuned to Kickstart's use of their stacks, and this much more makes up for any difference. */
enum { STACK_MARGIN = 1024 };

struct WholeProcess {
    struct Process process;
    BPTR segments[1 + SEGMENTS];
    CPTR entry;
    bool closes_errors;
    char name[];
};

static inline BPTR exchange(BPTR *place, BPTR value)
{
    BPTR old = *place;
    *place = value;
    return old;
}

BPTR Input(void) { return is_process() ? this_process()->pr_CIS : 0; }
BPTR Output(void) { return is_process() ? this_process()->pr_COS : 0; }
BPTR SelectInput(BPTR file) { return exchange(&this_process()->pr_CIS, file); }
BPTR SelectOutput(BPTR file) { return exchange(&this_process()->pr_COS, file); }
BPTR CurrentDir(BPTR lock) { return exchange(&this_process()->pr_CurrentDir, lock); }
BPTR GetProgramDir(void) { return is_process() ? this_process()->pr_HomeDir : 0; }
BPTR SetProgramDir(BPTR lock) { return exchange(&this_process()->pr_HomeDir, lock); }
struct MsgPort *GetConsoleTask(void) { return is_process() ? this_process()->pr_ConsoleTask : NULL; }
struct MsgPort *SetConsoleTask(struct MsgPort *port) { return (APTR)exchange((BPTR *)&this_process()->pr_ConsoleTask, (BPTR)port); }
struct MsgPort *GetFileSysTask(void) { return (is_process() ? this_process()->pr_FileSystemTask : NULL) ?: DOS->root.rn_BootProc; }
struct MsgPort *SetFileSysTask(struct MsgPort *port) { return (APTR)exchange((BPTR *)&this_process()->pr_FileSystemTask, (BPTR)port); }
char *GetArgStr(void) { return this_process()->pr_Arguments; }
char *SetArgStr(const char *text) { return (char *)exchange((BPTR *)&this_process()->pr_Arguments, (BPTR)text); }
LONG CheckSignal(LONG mask) { return SetSignal(0, mask) & mask; }

bool push_arguments(struct Arguments *saved, const char *text, LONG length)
{
    saved->input = Input();
    if (saved->input) {
        struct BufferState *state = buffer_of(saved->input);
        flush_output(saved->input);
        saved->buffer = *state;
        *state = (struct BufferState){};
        if (!stuff_buffer(saved->input, text, length))
            return *state = saved->buffer, false;
    }
    saved->text = SetArgStr(text);
    return true;
}

/* Some programs close their input, and then its memory is no longer a handle's. */
void pop_arguments(const struct Arguments *saved)
{
    SetArgStr(saved->text);
    if (!saved->input || ((struct FileHandle *)BADDR(saved->input))->fh_Arg2 == WAS_FREED)
        return;
    flush_output(saved->input);
    drop_buffer(saved->input);
    *buffer_of(saved->input) = saved->buffer;
}

LONG RunCommand(BPTR segments, LONG stack_bytes, const char *text, LONG length)
{
    struct Process *self = this_process();
    struct Arguments saved;
    stack_bytes = (max(stack_bytes, segments && is_bcpl(segments) ? BCPL_STACK : SMALLEST_STACK) + 3) & ~3;
    /* The command gets a copy of its arguments to write in. */
    LONG bytes = STACK_MARGIN + stack_bytes + 8;
    UBYTE *stack = segments ? AllocMem(bytes + length + 1, MEMF_ANY) : NULL;
    if (!stack)
        return fail(segments ? ERROR_NO_FREE_STORE : ERROR_OBJECT_NOT_FOUND) - 1;
    char *copy = memcpy(stack + bytes, text, length);
    copy[length] = 0;
    LONG result = -1;
    if (push_arguments(&saved, copy, length)) {
        APTR lower = self->pr_Task.tc_SPLower, upper = self->pr_Task.tc_SPUpper;
        self->pr_Task.tc_SPLower = stack + STACK_MARGIN, self->pr_Task.tc_SPUpper = stack + bytes;
        SetIoErr(0);
        result = call_program(BADDR(segments + 1), copy, length, stack + bytes, stack_bytes, stack, 0);
        self->pr_Task.tc_SPLower = lower, self->pr_Task.tc_SPUpper = upper;
        pop_arguments(&saved);
    }
    FreeMem(stack, bytes + length + 1);
    return result;
}

static void free_belongings(struct WholeProcess *whole)
{
    struct Process *process = &whole->process;
    LONG flags = process->pr_Flags;
    if (flags & PRF_CLOSEINPUT)
        Close(process->pr_CIS);
    if (flags & PRF_CLOSEOUTPUT)
        Close(process->pr_COS);
    if (whole->closes_errors)
        Close(process->pr_CES);
    if (flags & PRF_FREECURRDIR)
        UnLock(process->pr_CurrentDir);
    if (flags & PRF_FREEARGS)
        release(process->pr_Arguments);
    UnLock(process->pr_HomeDir);
    free_variables(process);
    if (flags & PRF_FREECLI)
        FreeDosObject(DOS_CLI, BADDR(process->pr_CLI));
    if ((ULONG)process->pr_TaskNum - 1 < MAX_SHELLS && DOS->shells[process->pr_TaskNum] == &process->pr_MsgPort)
        DOS->shells[process->pr_TaskNum] = NULL;
    if (flags & PRF_FREESEGLIST)
        UnLoadSeg(whole->segments[PROGRAM_SEGMENT]);
}

CALLBACK(a0, void, call_exit_code, (LONG, a0), (LONG, d0), (LONG, d1))

static void run_process(void)
{
    struct WholeProcess *whole = (APTR)this_process();
    struct Process *self = &whole->process;
    const char *text = self->pr_Arguments;
    if (text && self->pr_CIS)
        stuff_buffer(self->pr_CIS, text, strlen(text));
    LONG result = call_program(whole->entry, text, text ? strlen(text) : 0, NULL, self->pr_StackSize, BADDR(self->pr_StackBase), 0);
    if (self->pr_ExitCode)
        call_exit_code(self->pr_ExitCode, result, self->pr_ExitData);
    free_belongings(whole);
}

static struct WholeProcess *allocate_process(const char *name, ULONG stack_bytes)
{
    struct { struct MemList list; struct MemEntry stack; } wanted = {
        {.ml_NumEntries = 2, .ml_ME = {{.me_Reqs = MEMF_PUBLIC | MEMF_CLEAR, sizeof(struct WholeProcess) + strlen(name) + 1}}},
        {.me_Reqs = MEMF_ANY, stack_bytes + STACK_MARGIN}};
    struct MemList *memory = AllocEntry(&wanted.list);
    if ((LONG)memory < 0)
        return (APTR)fail(ERROR_NO_FREE_STORE);
    struct MemEntry *entries = memory->ml_ME;
    struct WholeProcess *whole = entries[0].me_Addr;
    struct Process *process = &whole->process;
    struct Task *task = &process->pr_Task;
    task->tc_Node.ln_Type = NT_PROCESS;
    task->tc_Node.ln_Name = memcpy(whole->name, name, strlen(name));
    task->tc_SPLower = entries[1].me_Addr + STACK_MARGIN;
    task->tc_SPReg = task->tc_SPUpper = task->tc_SPLower + stack_bytes;
    new_list(&task->tc_MemEntry);
    AddHead(&task->tc_MemEntry, &memory->ml_Node);
    init_port(&process->pr_MsgPort, task, SIGB_DOS);
    new_list(&process->pr_LocalVars);
    whole->segments[0] = SEGMENTS;
    whole->segments[1] = MKBADDR(file_system_segment);
    process->pr_SegList = MKBADDR(whole->segments);
    process->pr_StackSize = stack_bytes;
    process->pr_StackBase = MKBADDR(entries[1].me_Addr);
    process->pr_GlobVec = (APTR)system_globals;
    return whole;
}

/* What the tags do not give is made, and belongs to the process. False if there is no memory for it. */
static bool make_defaults(struct Process *process, const struct TagItem *tags)
{
    struct Process *parent = is_process() ? this_process() : NULL;
    const char *arguments = (char *)tag_data(tags, NP_Arguments, 0);
    bool has_all = true;
    process->pr_Flags = PRF_CLOSEINPUT | PRF_CLOSEOUTPUT | PRF_FREECURRDIR | PRF_FREEARGS;
    if (!FindTagItem(NP_Input, tags))
        has_all &= (process->pr_CIS = Open("NIL:", MODE_OLDFILE)) != 0;
    if (!FindTagItem(NP_Output, tags))
        has_all &= (process->pr_COS = Open("NIL:", MODE_NEWFILE)) != 0;
    if (parent && !FindTagItem(NP_CurrentDir, tags))
        process->pr_CurrentDir = DupLock(parent->pr_CurrentDir);
    if (parent && !FindTagItem(NP_HomeDir, tags))
        process->pr_HomeDir = DupLock(parent->pr_HomeDir);
    if (arguments)
        has_all &= (process->pr_Arguments = duplicate_text(arguments)) != NULL;
    if (parent && tag_data(tags, NP_CopyVars, true))
        has_all &= copy_variables(process, parent);
    if (!tag_data(tags, NP_Cli, false))
        return has_all;
    process->pr_Flags |= PRF_FREECLI;
    return has_all && (process->pr_CLI = MKBADDR(make_cli())) && number_shell(process);
}

static void take_handle(struct Process *process, BPTR *place, const struct TagItem *tags, ULONG tag, ULONG closing_tag, LONG flag)
{
    const struct TagItem *given = FindTagItem(tag, tags);
    if (given)
        *place = given->ti_Data;
    if (given && !(given->ti_Data && tag_data(tags, closing_tag, true)))
        process->pr_Flags &= ~flag;
}

static void inherit_cli(struct Process *process, const struct TagItem *tags)
{
    struct CommandLineInterface *cli = BADDR(process->pr_CLI), *parent = Cli();
    const struct TagItem *path = FindTagItem(NP_Path, tags);
    cli->cli_CommandDir = path ? path->ti_Data : parent ? copy_path_list(parent->cli_CommandDir) : 0;
    cli->cli_StandardInput = cli->cli_CurrentInput = process->pr_CIS;
    cli->cli_StandardOutput = cli->cli_CurrentOutput = process->pr_COS;
    to_bstr(BADDR(cli->cli_CommandName), (char *)tag_data(tags, NP_CommandName, (ULONG) ""), CLI_COMMAND_BYTES);
    if (parent) {
        cli->cli_DefaultStack = parent->cli_DefaultStack;
        copy_bstr(cli->cli_Prompt, parent->cli_Prompt, CLI_PROMPT_BYTES);
        copy_bstr(cli->cli_SetName, parent->cli_SetName, CLI_DRAWER_BYTES);
    }
    if (FindTagItem(NP_StackSize, tags) && !FindTagItem(NP_Entry, tags))
        cli->cli_DefaultStack = process->pr_StackSize / 4;
}

struct Process *CreateNewProc(const struct TagItem *tags)
{
    struct Process *parent = is_process() ? this_process() : NULL;
    BPTR segments = tag_data(tags, NP_Seglist, 0);
    CPTR entry = (CPTR)tag_data(tags, NP_Entry, segments ? (ULONG)BADDR(segments + 1) : 0);
    if (!entry)
        return (APTR)fail(ERROR_REQUIRED_ARG_MISSING);
    struct WholeProcess *whole = allocate_process((char *)tag_data(tags, NP_Name, 0) ?: "New Process",
                                                  (max(tag_data(tags, NP_StackSize, DEFAULT_STACK), SMALLEST_STACK) + 3) & ~3);
    if (!whole)
        return NULL;
    struct Process *process = &whole->process;
    if (!make_defaults(process, tags)) {
        free_belongings(whole);
        FreeEntry((APTR)process->pr_Task.tc_MemEntry.lh_Head);
        return (APTR)fail(ERROR_NO_FREE_STORE);
    }
    whole->entry = entry;
    whole->segments[PROGRAM_SEGMENT] = segments;
    whole->closes_errors = tag_data(tags, NP_CloseError, false);
    take_handle(process, &process->pr_CIS, tags, NP_Input, NP_CloseInput, PRF_CLOSEINPUT);
    take_handle(process, &process->pr_COS, tags, NP_Output, NP_CloseOutput, PRF_CLOSEOUTPUT);
    process->pr_Task.tc_Node.ln_Pri = tag_data(tags, NP_Priority, SysBase->ThisTask->tc_Node.ln_Pri);
    process->pr_Flags |= tag_data(tags, NP_FreeSeglist, false) ? PRF_FREESEGLIST : 0;
    process->pr_CES = tag_data(tags, NP_Error, 0);
    process->pr_CurrentDir = tag_data(tags, NP_CurrentDir, process->pr_CurrentDir);
    process->pr_HomeDir = tag_data(tags, NP_HomeDir, process->pr_HomeDir);
    process->pr_ConsoleTask = (APTR)tag_data(tags, NP_ConsoleTask, (ULONG)GetConsoleTask());
    process->pr_FileSystemTask = GetFileSysTask();
    process->pr_WindowPtr = (APTR)tag_data(tags, NP_WindowPtr, parent && parent->pr_WindowPtr == (APTR)-1 ? -1 : 0);
    process->pr_ExitCode = tag_data(tags, NP_ExitCode, 0);
    process->pr_ExitData = tag_data(tags, NP_ExitData, 0);
    if (process->pr_CLI)
        inherit_cli(process, tags);
    AddTask(&process->pr_Task, run_process, NULL);
    return process;
}

struct MsgPort *CreateProc(const char *name, LONG priority, BPTR segments, LONG stack_bytes)
{
    const struct TagItem tags[] = {{NP_Seglist, segments}, {NP_Name, (ULONG)name}, {NP_Priority, priority}, {NP_StackSize, stack_bytes},
                                   {NP_Input, 0}, {NP_Output, 0}, {NP_CurrentDir, 0}, {NP_HomeDir, 0}, {NP_CopyVars, false}, {TAG_DONE}};
    CacheClearU();
    Forbid();
    struct Process *process = CreateNewProc(tags);
    if (process)
        process->pr_Flags = 0;
    Permit();
    return process ? &process->pr_MsgPort : NULL;
}
