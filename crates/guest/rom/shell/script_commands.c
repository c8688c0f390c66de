/* The internal commands that steer a script, or start and end shells. */
#include "amiga/workbench.h"
#include "shell.h"

/* Gives the index of the line's command among `keywords`, -1 for another, and -2 at the end. */
static LONG skim_line(const char *keywords, char *label, LONG size)
{
    BPTR script = Cli()->cli_CurrentInput;
    char line[80], word[16];
    if (script == Cli()->cli_StandardInput || !FGets(script, line, sizeof line))
        return -2;
    for (LONG letter = line[strlen(line) - 1]; letter != '\n' && letter != ENDSTREAMCH;)
        letter = FGetC(script);
    if (strchr(line, '\r'))
        *strchr(line, '\r') = 0;
    struct CSource source = {line, strlen(line)};
    ReadItem(word, sizeof word, &source);
    ReadItem(label, size, &source);
    return FindArg(keywords, file_part(word));
}

static LONG skip_branch(bool stops_at_else)
{
    enum { IF, ELSE, ENDIF };
    for (LONG depth = 0, kind; (kind = skim_line("IF,ELSE,ENDIF", NULL, 0)) != -2; depth += (kind == IF) - (kind == ENDIF))
        if (!depth && (kind == ENDIF || (kind == ELSE && stops_at_else)))
            return RETURN_OK;
    say("Missing ELSE or ENDIF\n");
    return RETURN_FAIL;
}

static LONG compare(const char *a, const char *b, bool as_numbers)
{
    LONG x, y;
    return as_numbers ? (StrToLong(a, &x), StrToLong(b, &y), (x > y) - (x < y)) : compare_caseless(a, b);
}

static LONG run_if(const LONG *arguments)
{
    enum { NOT, WARN, ERROR, FAIL, LEFT, EQ, GT, GE, VAL, EXISTS };
    LONG code = Cli()->cli_ReturnCode;
    const char *right = TEXT(EQ) ?: TEXT(GT) ?: TEXT(GE);
    LONG order = right ? compare(TEXT(LEFT) ?: "", right, arguments[VAL]) : 0;
    BPTR lock = arguments[EXISTS] ? Lock(TEXT(EXISTS), SHARED_LOCK) : 0;
    UnLock(lock);
    bool holds = lock || (arguments[WARN] && code >= RETURN_WARN) || (arguments[ERROR] && code >= RETURN_ERROR) || (arguments[FAIL] && code >= RETURN_FAIL) ||
                 (arguments[EQ] && !order) || (arguments[GT] && order > 0) || (arguments[GE] && order >= 0);
    return holds == !arguments[NOT] ? RETURN_OK : skip_branch(true);
}

static LONG run_else(const LONG *arguments) { return skip_branch(false); }
/* EndIf, Lab and EndSkip only mark places. */
static LONG run_mark(const LONG *arguments) { return RETURN_OK; }

static LONG run_skip(const LONG *arguments)
{
    char label[32];
    if (arguments[1] && Cli()->cli_CurrentInput != Cli()->cli_StandardInput)
        buffer_of(Cli()->cli_CurrentInput)->position = 0;
    for (LONG kind; (kind = skim_line("LAB,ENDSKIP", label, sizeof label)) != -2;)
        if (kind == 1 || (kind == 0 && (!arguments[0] || !compare_caseless(label, TEXT(0)))))
            return kind ? RETURN_WARN : RETURN_OK;
    say("Label not found\n");
    return RETURN_ERROR;
}

static LONG run_quit(const LONG *arguments) { return end_script(), NUMBER(0, RETURN_OK); }
static LONG run_end_shell(const LONG *arguments) { return end_script(), Cli()->cli_Background = DOSTRUE, RETURN_OK; }

static LONG run_execute(const LONG *arguments)
{
    char path[MAX_PATH], *script = read_script(TEXT(0), TEXT(1) ?: "");
    if (!script && IoErr() == ERROR_OBJECT_NOT_FOUND && !strchr(TEXT(0), ':') && format(path, sizeof path, "S:%s", TEXT(0)))
        script = read_script(path, TEXT(1) ?: "");
    bool is_inserted = script && insert_script(script, strlen(script));
    release(script);
    return is_inserted ? RETURN_OK : complain(TEXT(0));
}

/* A redirected file goes to the new shell. */
static LONG run_run(const LONG *arguments)
{
    struct CommandLineInterface *cli = Cli();
    BPTR input = Input() != cli->cli_StandardInput ? SelectInput(0) : 0, output = Output() != cli->cli_StandardOutput ? SelectOutput(0) : 0;
    const struct TagItem detached[] = {{output && !IsInteractive(output) ? NP_ConsoleTask : TAG_IGNORE, 0}, {TAG_DONE}};
    if (!start_shell(TEXT(0) ?: "", input, output, SHELL_CLOSES_FILES, detached))
        return RETURN_OK;
    Close(input);
    Close(output);
    return complain("Run");
}

static LONG run_new_shell(const LONG *arguments)
{
    BPTR window = Open(TEXT(0) ?: "CON:0/50//130/AmigaShell/CLOSE", MODE_OLDFILE);
    char *script = window ? read_script(TEXT(1) ?: "S:Shell-Startup", "") : NULL;
    bool has_started = window && !start_shell(script ?: "", window, 0, SHELL_IS_INTERACTIVE | SHELL_CLOSES_FILES, NULL);
    release(script);
    return has_started ? RETURN_OK : (Close(window), complain("NewShell"));
}

static LONG run_echo(const LONG *arguments)
{
    enum { WORDS, NOLINE, FIRST, LEN, TO };
    BPTR file = arguments[TO] ? Open(TEXT(TO), MODE_NEWFILE) : Output();
    if (!file && arguments[TO])
        return complain(TEXT(TO));
    FOR_EACH_WORD(word, WORDS) {
        LONG whole = strlen(word), first = clamp(NUMBER(FIRST, arguments[LEN] ? whole - NUMBER(LEN, 0) + 1 : 1) - 1, 0, whole);
        FWrite(file, word + first, 1, clamp(NUMBER(LEN, whole), 0, whole - first));
        FPuts(file, word_at[1] ? " " : "");
    }
    FPuts(file, arguments[NOLINE] ? "" : "\n");
    return !arguments[TO] || Close(file) ? RETURN_OK : complain(TEXT(TO));
}

static LONG run_ask(const LONG *arguments)
{
    for (char answer[16];;) {
        say("%s ", TEXT(0));
        Flush(Output());
        if (!FGets(Input(), answer, sizeof answer) || strchr("nN\n", *answer))
            return RETURN_OK;
        if (to_upper(*answer) == 'Y')
            return RETURN_WARN;
    }
}

/* A disk's own would patch faults that this ROM does not have, and AGA is on from the start. */
static LONG run_set_patch(const LONG *arguments) { return RETURN_OK; }

static LONG run_load_workbench(const LONG *arguments)
{
    return OpenLibrary("workbench.library", 0) && StartWorkbench(0, copy_path_list(Cli()->cli_CommandDir)) ? RETURN_OK : RETURN_FAIL;
}

const struct Command script_commands[] = {
    {"If", "NOT/S,WARN/S,ERROR/S,FAIL/S,,EQ/K,GT/K,GE/K,VAL/S,EXISTS/K,NOREQ/S", run_if},
    {"Else", "/F", run_else}, {"EndIf", "/F", run_mark}, {"Lab", "/F", run_mark}, {"EndSkip", "/F", run_mark},
    {"Skip", "LABEL,BACK/S", run_skip}, {"Quit", "RC/N", run_quit},
    {"EndCLI", "/F", run_end_shell}, {"EndShell", "/F", run_end_shell},
    {"Execute", "FILE/A,/F", run_execute}, {"Run", "COMMAND/F", run_run},
    {"NewCLI", "WINDOW,FROM", run_new_shell}, {"NewShell", "WINDOW,FROM", run_new_shell},
    {"Echo", "/M,NOLINE/S,FIRST/K/N,LEN/K/N,TO/K", run_echo}, {"Ask", "PROMPT/A", run_ask},
    {"SetPatch", "/F", run_set_patch}, {"LoadWB", "/F", run_load_workbench}, {NULL}};
