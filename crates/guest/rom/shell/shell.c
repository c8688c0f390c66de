/* Reading lines, and finding and running the command of each. */
#include "shell.h"

void say(const char *pattern, ...)
{
    va_list values;
    va_start(values, pattern);
    VPrintf(pattern, values);
    va_end(values);
}

LONG complain(const char *subject) { return PrintFault(IoErr(), subject), RETURN_FAIL; }

static const struct Command *find_in(const struct Command *command, const char *name)
{
    while (command->name && compare_caseless(command->name, name))
        command++;
    return command->name ? command : NULL;
}

static const struct Command *find_internal(const char *name) { return find_in(script_commands, name) ?: find_in(setting_commands, name); }

static LONG run_built_in(const struct Command *command, const char *text)
{
    struct Arguments saved;
    LONG results[MAX_RESULTS] = {};
    if (!push_arguments(&saved, text, strlen(text)))
        return complain(command->name);
    struct RDArgs *parsed = ReadArgs(command->template, results, NULL);
    pop_arguments(&saved);
    LONG code = parsed ? command->run(results) : complain(command->name);
    FreeArgs(parsed);
    return code;
}

/* Looks in the current drawer, along the path, and in C:. It asks for no disk that is only on the path. */
static BPTR lock_command(const char *name)
{
    struct Process *self = this_process();
    BPTR lock = Lock(name, SHARED_LOCK), current = self->pr_CurrentDir;
    if (lock || file_part(name) != name)
        return lock;
    APTR window = self->pr_WindowPtr;
    self->pr_WindowPtr = (APTR)-1;
    for (struct PathComponent *part = BADDR(Cli()->cli_CommandDir); part && !lock; part = BADDR(part->pc_Next))
        CurrentDir(part->pc_Lock), lock = Lock(name, SHARED_LOCK);
    CurrentDir(current);
    self->pr_WindowPtr = window;
    char path[CLI_COMMAND_BYTES];
    format(path, sizeof path, "C:%s", name);
    return lock ?: Lock(path, SHARED_LOCK);
}

/* A program that goes on in the background takes its segments out of cli_Module. */
static LONG run_segments(BPTR segments, const char *text, bool is_resident)
{
    struct CommandLineInterface *cli = Cli();
    BPTR module = cli->cli_Module, input = Input(), output = Output();
    cli->cli_Module = segments;
    SetSignal(0, SIGBREAKF_CTRL_C | SIGBREAKF_CTRL_D | SIGBREAKF_CTRL_E | SIGBREAKF_CTRL_F);
    LONG code = vector_RunCommand(segments, 4 * cli->cli_DefaultStack, text, strlen(text));
    SelectInput(input);
    SelectOutput(output);
    if (!is_resident)
        UnLoadSeg(cli->cli_Module);
    cli->cli_Module = module;
    return code;
}

static LONG run_file(BPTR lock, const char *name, const char *text)
{
    ON_LONG_WORD(struct FileInfoBlock, info, 1);
    BPTR drawer = Examine(lock, info) && info->fib_DirEntryType < 0 ? ParentDir(lock) : 0;
    UnLock(lock);
    if (!drawer)
        return change_drawer(name);
    BPTR current = CurrentDir(drawer), segments = vector_LoadSeg(info->fib_FileName);
    char *script = !segments && info->fib_Protection & FIBF_SCRIPT ? read_script(info->fib_FileName, text) : NULL;
    CurrentDir(current);
    BPTR home = SetProgramDir(drawer);
    LONG code = segments ? run_segments(segments, text, false) : script && insert_script(script, strlen(script)) ? RETURN_OK
                         : (complain(name), RETURN_ERROR);
    UnLock(SetProgramDir(home));
    release(script);
    return code;
}

/* A disk's copy of an internal command belongs to another system, so the ROM's stands in for it too. */
static LONG run_command(const char *name, const char *text)
{
    const char *part = file_part(name);
    bool is_in_c = part == name || (part - name >= 2 && to_upper(part[-2]) == 'C' && (part - name == 2 || strchr(":/", part[-3])));
    Forbid();
    struct Segment *resident = FindSegment(name, NULL, false);
    const struct Command *command = is_in_c ? find_internal(part) : NULL;
    if (resident && !command)
        resident->seg_UC++;
    Permit();
    if (command)
        return run_built_in(command, text);
    if (resident) {
        LONG code = run_segments(resident->seg_Seg, text, true);
        resident->seg_UC--;
        return code;
    }
    BPTR lock = lock_command(name);
    if (lock)
        return run_file(lock, name, text);
    if (is_in_c && (command = find_in(file_commands, part) ?: find_in(system_commands, part)))
        return run_built_in(command, text);
    say("%s: Unknown command\n", name);
    return fail(ERROR_OBJECT_NOT_FOUND) + RETURN_ERROR;
}

static bool open_redirection(struct CSource *source, BPTR *input, BPTR *output)
{
    const char *at = source->CS_Buffer + source->CS_CurChr;
    bool is_double = at[1] == '>', is_input = at[0] == '<';
    char path[MAX_PATH];
    source->CS_CurChr += 1 + is_double;
    if (ReadItem(path, sizeof path, source) <= 0 || *(is_input ? input : output))
        return fail(ERROR_LINE_TOO_LONG);
    BPTR file = *(is_input ? input : output) = Open(path, is_double ? MODE_READWRITE : is_input ? MODE_OLDFILE : MODE_NEWFILE);
    if (file && is_double && !is_input)
        Seek(file, 0, OFFSET_END);
    if (file && is_double && is_input && !*output) {
        struct MsgPort *console = SetConsoleTask(((struct FileHandle *)BADDR(file))->fh_Type);
        *output = Open("*", MODE_NEWFILE);
        SetConsoleTask(console);
    }
    return file;
}

/* Leaves the arguments alone in the line, without redirections or comment, and with a line feed. Run's
 * command has redirections of its own. */
static bool take_redirections(char *line, LONG start, bool only_leading, BPTR *input, BPTR *output)
{
    struct CSource source = {line, strlen(line), start};
    char *to = line, letter;
    for (bool is_quoted = false; (letter = line[source.CS_CurChr]) && (is_quoted || letter != ';');) {
        bool starts_word = to == line || to[-1] == ' ' || to[-1] == '\t';
        if (!is_quoted && (letter == '<' || letter == '>') && (only_leading ? to == line : starts_word)) {
            if (!open_redirection(&source, input, output))
                return false;
            continue;
        }
        source.CS_CurChr++;
        if (to > line || (letter != ' ' && letter != '\t'))
            *to++ = letter;
        if (is_quoted && letter == '*' && line[source.CS_CurChr])
            *to++ = line[source.CS_CurChr++];
        is_quoted ^= letter == '"';
    }
    while (to > line && (to[-1] == ' ' || to[-1] == '\t'))
        to--;
    copy_text(to, "\n", 2);
    return true;
}

static void note_result(const char *name, LONG value)
{
    char text[12];
    SetVar(name, text, format(text, sizeof text, "%d", value), GVF_LOCAL_ONLY);
}

LONG run_line(const char *given)
{
    struct CommandLineInterface *cli = Cli();
    char *line = expand_line(given), name[CLI_COMMAND_BYTES];
    struct CSource source = {line, line ? strlen(line) : 0};
    LONG kind = line ? ReadItem(name, sizeof name, &source) : ITEM_ERROR, code = RETURN_ERROR;
    BPTR input = 0, output = 0;
    if (kind == ITEM_NOTHING || (kind == ITEM_UNQUOTED && *name == '.'  && !name[1]))
        return release(line), RETURN_OK;
    if (kind < 0) {
        PrintFault(ERROR_LINE_TOO_LONG, NULL);
    } else if (SetProgramName(name), !take_redirections(line, source.CS_CurChr, !compare_caseless(file_part(name), "Run"), &input, &output)) {
        complain("Unable to open redirection file");
    } else {
        BPTR own_input = SelectInput(input ?: Input()), own_output = SelectOutput(output ?: Output());
        code = run_command(name, line);
        cli->cli_Result2 = code ? IoErr() : 0;
        /* Run takes its redirections with it. */
        input = Input() ? input : 0, output = Output() ? output : 0;
        if (Output())
            flush_output(Output());
        SelectInput(own_input);
        SelectOutput(own_output);
    }
    Close(input);
    Close(output);
    release(line);
    note_result("RC", cli->cli_ReturnCode = code);
    note_result("Result2", cli->cli_Result2);
    return code;
}

void end_script(void)
{
    struct CommandLineInterface *cli = Cli();
    if (cli->cli_CurrentInput != cli->cli_StandardInput)
        Close(cli->cli_CurrentInput);
    cli->cli_CurrentInput = cli->cli_StandardInput;
}

bool insert_script(const char *text, LONG length)
{
    struct CommandLineInterface *cli = Cli();
    const struct BufferState *old = cli->cli_CurrentInput != cli->cli_StandardInput ? buffer_of(cli->cli_CurrentInput) : NULL;
    LONG rest = old ? max(old->end - old->position, 0) : 0;
    char *both = allocate(length + 1 + rest);
    if (!both)
        return fail(ERROR_NO_FREE_STORE);
    memcpy(both, text, length);
    both[length] = '\n';
    if (rest)
        memcpy(both + length + 1, BADDR(old->buffer) + old->position, rest);
    BPTR script = open_text(both, length + 1 + rest);
    release(both);
    if (script)
        end_script(), cli->cli_CurrentInput = script;
    return script;
}

static void show_prompt(char *text)
{
    GetPrompt(text, CLI_PROMPT_BYTES);
    for (char *drawer = text + CLI_PROMPT_BYTES; *text; text++) {
        char kind = text[0] == '%' && text[1] ? to_upper(*++text) : 0;
        if (kind == 'S' && GetCurrentDirName(drawer, MAX_PATH))
            PutStr(drawer);
        else
            say(kind == 'N' || kind == 'R' ? "%ld" : "%lc", kind == 'N' ? this_process()->pr_TaskNum : kind == 'R' ? Cli()->cli_ReturnCode : *text);
    }
    Flush(Output());
}

/* It ends with the script if cli_Background is set, and otherwise with its standard input. */
void run_commands(void)
{
    struct CommandLineInterface *cli = Cli();
    for (;;) {
        bool is_script = cli->cli_CurrentInput != cli->cli_StandardInput;
        if (!is_script && cli->cli_Background)
            return;
        char *line = allocate(MAX_LINE);
        cli->cli_Interactive = !is_script && IsInteractive(cli->cli_StandardInput) ? DOSTRUE : DOSFALSE;
        if (line && cli->cli_Interactive)
            show_prompt(line);
        if (!line || !FGets(cli->cli_CurrentInput, line, MAX_LINE)) {
            release(line);
            if (!is_script)
                return;
            end_script();
            continue;
        }
        /* The line's room goes back before the command runs, so that it leaves no hole in memory. */
        char *exact = duplicate_text(line);
        release(line);
        LONG code = exact ? run_line(exact) : RETURN_FAIL;
        release(exact);
        if (is_script && code >= cli->cli_FailLevel) {
            if (!cli->cli_Background)
                say("%b failed returncode %ld\n", cli->cli_CommandName, code);
            end_script();
        } else if (is_script && CheckSignal(SIGBREAKF_CTRL_D)) {
            PrintFault(ERROR_BREAK, "SHELL");
            end_script();
        }
    }
}
