/* The internal commands that show and change a shell's settings. */
#include "shell.h"

static void say_path(BPTR lock)
{
    char path[MAX_PATH];
    if (NameFromLock(lock, path, sizeof path))
        say("%s\n", path);
}

static BPTR lock_drawer(const char *path)
{
    ON_LONG_WORD(struct FileInfoBlock, info, 1);
    BPTR lock = Lock(path, SHARED_LOCK);
    if (!lock || (Examine(lock, info) && info->fib_DirEntryType > 0))
        return lock;
    UnLock(lock);
    return fail(ERROR_OBJECT_WRONG_TYPE);
}

LONG change_drawer(const char *path)
{
    BPTR lock = lock_drawer(path);
    char name[CLI_DRAWER_BYTES];
    if (!lock)
        return complain(path);
    UnLock(CurrentDir(lock));
    SetCurrentDirName(NameFromLock(lock, name, sizeof name) ? name : path);
    return RETURN_OK;
}

static LONG run_cd(const LONG *arguments) { return arguments[0] ? change_drawer(TEXT(0)) : (say_path(this_process()->pr_CurrentDir), RETURN_OK); }

static LONG run_path(const LONG *arguments)
{
    enum { DRAWERS, ADD, SHOW, RESET, REMOVE };
    struct CommandLineInterface *cli = Cli();
    if (arguments[RESET])
        free_path_list(cli->cli_CommandDir), cli->cli_CommandDir = 0;
    FOR_EACH_WORD(path, DRAWERS) {
        BPTR lock = lock_drawer(path), *link = &cli->cli_CommandDir;
        struct PathComponent *part;
        if (!lock)
            return complain(path), RETURN_WARN;
        while ((part = BADDR(*link)) && SameLock(part->pc_Lock, lock) != LOCK_SAME)
            link = &part->pc_Next;
        if (part && arguments[REMOVE])
            *link = part->pc_Next, part->pc_Next = 0, free_path_list(MKBADDR(part));
        else if (!part && !arguments[REMOVE] && (part = allocate(sizeof *part)))
            *link = MKBADDR(part), part->pc_Lock = lock, lock = 0;
        UnLock(lock);
    }
    if (arguments[SHOW] || (!arguments[DRAWERS] && !arguments[RESET])) {
        say("Current_directory\n");
        for (struct PathComponent *part = BADDR(cli->cli_CommandDir); part; part = BADDR(part->pc_Next))
            say_path(part->pc_Lock);
        say("C:\n");
    }
    return RETURN_OK;
}

static LONG run_stack(const LONG *arguments)
{
    if (arguments[0])
        Cli()->cli_DefaultStack = max(NUMBER(0, 0), 1600) / 4;
    else
        say("Current stack size is %ld bytes\n", 4 * Cli()->cli_DefaultStack);
    return RETURN_OK;
}

static LONG run_fail_at(const LONG *arguments)
{
    if (arguments[0])
        Cli()->cli_FailLevel = max(NUMBER(0, 0), 1);
    else
        say("Fail limit: %ld\n", Cli()->cli_FailLevel);
    return RETURN_OK;
}

static LONG run_prompt(const LONG *arguments) { return SetPrompt(TEXT(0) ?: "%N.%S> ") ? RETURN_OK : complain("Prompt"); }

static LONG run_why(const LONG *arguments)
{
    if (Cli()->cli_Result2)
        PrintFault(Cli()->cli_Result2, "The last command failed because");
    else
        say("The last command did not set a return code\n");
    return RETURN_OK;
}

static LONG run_fault(const LONG *arguments)
{
    FOR_EACH_WORD(code, 0) {
        say("Fault %3ld: ", *(const LONG *)code);
        PrintFault(*(const LONG *)code, NULL);
    }
    return RETURN_OK;
}

static LONG set_variable(const char *name, const char *value, LONG flags)
{
    if (name)
        return SetVar(name, value, -1, flags) || !value ? RETURN_OK : complain(name);
    FOR_EACH_NODE(struct LocalVar, variable, &this_process()->pr_LocalVars)
        if (variable->lv_Node.ln_Type == (UBYTE)flags && !(flags & GVF_GLOBAL_ONLY))
            say("%-17s %s\n", variable->lv_Node.ln_Name, variable->lv_Value);
    return RETURN_OK;
}

static LONG show_variable(const char *name, LONG flags)
{
    char value[MAX_PATH];
    return GetVar(name, value, sizeof value, flags) < 0 ? (complain(name), RETURN_WARN) : (say("%s\n", value), RETURN_OK);
}

static LONG run_set(const LONG *arguments) { return set_variable(TEXT(0), TEXT(1) ?: "", GVF_LOCAL_ONLY); }
static LONG run_unset(const LONG *arguments) { return set_variable(TEXT(0), NULL, GVF_LOCAL_ONLY); }
static LONG run_get(const LONG *arguments) { return show_variable(TEXT(0), GVF_LOCAL_ONLY); }
static LONG run_set_env(const LONG *arguments) { return set_variable(TEXT(0), TEXT(2) ?: "", GVF_GLOBAL_ONLY | (arguments[1] ? GVF_SAVE_VAR : 0)); }
static LONG run_unset_env(const LONG *arguments) { return set_variable(TEXT(0), NULL, GVF_GLOBAL_ONLY); }
static LONG run_get_env(const LONG *arguments) { return show_variable(TEXT(0), GVF_GLOBAL_ONLY); }
static LONG run_unalias(const LONG *arguments) { return set_variable(TEXT(0), NULL, LV_ALIAS); }

static LONG run_alias(const LONG *arguments)
{
    return arguments[0] && !arguments[1] ? show_variable(TEXT(0), LV_ALIAS) : set_variable(TEXT(0), TEXT(1), LV_ALIAS);
}

/* What a disk offers as a part of the system, such as its own shell, is not taken. */
static LONG run_resident(const LONG *arguments)
{
    enum { NAME, FILE, REMOVE, ADD, REPLACE, PURE, SYSTEM };
    for (struct Segment *resident = arguments[NAME] ? NULL : BADDR(DOS->info.di_McName); resident; resident = BADDR(resident->seg_Next))
        say("%-17b %ld\n", MKBADDR(resident->seg_Name), max(resident->seg_UC - 1, 0));
    if (!arguments[NAME] || arguments[SYSTEM])
        return RETURN_OK;
    const char *name = file_part(TEXT(NAME));
    struct Segment *old = FindSegment(name, NULL, false);
    if (old && !RemSegment(old))
        return complain(name), RETURN_WARN;
    if (arguments[REMOVE])
        return old ? RETURN_OK : RETURN_WARN;
    BPTR segments = LoadSeg(TEXT(FILE) ?: TEXT(NAME));
    return segments && AddSegment(name, segments, 1) ? RETURN_OK : (UnLoadSeg(segments), complain(name), RETURN_WARN);
}

const struct Command setting_commands[] = {
    {"CD", "DIR", run_cd}, {"Path", "PATH/M,ADD/S,SHOW/S,RESET/S,REMOVE/S,QUIET/S", run_path},
    {"Stack", "SIZE/N", run_stack}, {"FailAt", "RCLIM/N", run_fail_at}, {"Prompt", "PROMPT", run_prompt},
    {"Why", "/F", run_why}, {"Fault", "/N/M", run_fault},
    {"Set", "NAME,STRING/F", run_set}, {"Unset", "NAME", run_unset}, {"Get", "NAME/A", run_get},
    {"SetEnv", "NAME,SAVE/S,STRING/F", run_set_env}, {"UnsetEnv", "NAME", run_unset_env}, {"GetEnv", "NAME/A", run_get_env},
    {"Alias", "NAME,STRING/F", run_alias}, {"Unalias", "NAME", run_unalias},
    {"Resident", "NAME,FILE,REMOVE/S,ADD/S,REPLACE/S,PURE=FORCE/S,SYSTEM/S", run_resident}, {NULL}};
