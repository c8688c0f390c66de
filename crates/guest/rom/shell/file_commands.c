/* The commands for files, for a disk that does not bring its own. */
#include "shell.h"

enum { COPY_BYTES = 8192 };

/* A visitor is called in the drawer of the match. A drawer that is entered is visited again afterwards. */
typedef bool Visitor(struct AnchorPath *match, const LONG *arguments, BPTR *state);

static LONG visit_matches(const char *pattern, bool enters_drawers, Visitor *visit, const LONG *arguments, BPTR *state)
{
    struct AnchorPath *match = allocate(sizeof *match);
    LONG error = match ? (match->ap_BreakBits = SIGBREAKF_CTRL_C, MatchFirst(pattern, match)) : ERROR_NO_FREE_STORE;
    for (; !error; error = MatchNext(match)) {
        if (enters_drawers && !(match->ap_Flags & APF_DIDDIR))
            match->ap_Flags |= APF_DODIR;
        BPTR current = CurrentDir(match->ap_Last->an_Lock);
        error = visit(match, arguments, state) ? 0 : IoErr();
        CurrentDir(current);
        if (error)
            break;
    }
    if (match)
        MatchEnd(match);
    release(match);
    return error == ERROR_NO_MORE_ENTRIES ? RETURN_OK : (SetIoErr(error), complain(pattern));
}

static LONG visit_all(const LONG *arguments, bool enters_drawers, Visitor *visit, BPTR *state)
{
    LONG code = RETURN_OK;
    FOR_EACH_WORD(pattern, 0)
        code = max(code, visit_matches(pattern, enters_drawers, visit, arguments, state));
    return code;
}

static inline bool is_drawer(const struct AnchorPath *match) { return match->ap_Info.fib_DirEntryType > 0; }

static bool copy_contents(const char *path, BPTR to)
{
    BPTR from = to ? Open(path, MODE_OLDFILE) : 0;
    APTR buffer = from ? allocate(COPY_BYTES) ?: (APTR)fail(ERROR_NO_FREE_STORE) : NULL;
    LONG length = -1;
    while (buffer && (length = Read(from, buffer, COPY_BYTES)) > 0 && Write(to, buffer, length) == length)
        ;
    release(buffer);
    Close(from);
    return !length;
}

static bool type_file(struct AnchorPath *match, const LONG *arguments, BPTR *unused) { return copy_contents(match->ap_Info.fib_FileName, Output()); }
static LONG run_type(const LONG *arguments) { return visit_all(arguments, false, type_file, NULL); }

enum { COPY_TO = 1, COPY_ALL };

/* `target` is the drawer to copy into, or, for a single file, the one that its new name is relative to. */
static bool copy_match(struct AnchorPath *match, const LONG *arguments, BPTR *target)
{
    const char *name = match->ap_Info.fib_FileName;
    bool is_named = match->ap_Last == match->ap_Base;
    BPTR source = CurrentDir(target[0]), file = 0, next = 0;
    if (!is_drawer(match))
        file = Open(target[1] ? TEXT(COPY_TO) : name, MODE_NEWFILE);
    else if (is_named && !(match->ap_Flags & APF_DIDDIR))
        match->ap_Flags |= APF_DODIR;
    else if (!is_named && arguments[COPY_ALL])
        next = match->ap_Flags & APF_DIDDIR ? ParentDir(*target) : (UnLock(CreateDir(name)), Lock(name, SHARED_LOCK));
    CurrentDir(source);
    if (!is_drawer(match))
        return copy_contents(name, file) & (Close(file) != 0);
    if (next)
        UnLock(*target), *target = next;
    return next || is_named || !arguments[COPY_ALL];
}

static LONG run_copy(const LONG *arguments)
{
    ON_LONG_WORD(struct FileInfoBlock, info, 1);
    const char *const *sources = (APTR)arguments[0];
    BPTR source = sources && !sources[1] ? Lock(*sources, SHARED_LOCK) : 0, drawer = Lock(TEXT(COPY_TO), SHARED_LOCK);
    bool is_one_file = source && Examine(source, info) && info->fib_DirEntryType < 0;
    UnLock(source);
    if (drawer && !(Examine(drawer, info) && info->fib_DirEntryType > 0))
        UnLock(drawer), drawer = 0;
    if (!drawer && !is_one_file && (UnLock(CreateDir(TEXT(COPY_TO))), !(drawer = Lock(TEXT(COPY_TO), SHARED_LOCK))))
        return complain(TEXT(COPY_TO));
    BPTR target[] = {drawer ?: DupLock(this_process()->pr_CurrentDir), !drawer};
    LONG code = visit_all(arguments, arguments[COPY_ALL], copy_match, target);
    UnLock(target[0]);
    return code;
}

/* The drawer that was named is still locked, and goes last. */
static bool delete_match(struct AnchorPath *match, const LONG *arguments, BPTR *unused)
{
    if (is_drawer(match) && (match->ap_Last == match->ap_Base || match->ap_Flags & APF_DODIR))
        return true;
    return DeleteFile(match->ap_Info.fib_FileName);
}

static LONG run_delete(const LONG *arguments)
{
    LONG code = visit_all(arguments, arguments[1], delete_match, NULL);
    FOR_EACH_WORD(path, 0)
        if (!code && !DeleteFile(path) && IoErr() != ERROR_OBJECT_NOT_FOUND && IoErr() != ERROR_INVALID_COMPONENT_NAME)
            code = complain(path);
    return min(code, RETURN_WARN);
}

static bool list_match(struct AnchorPath *match, const LONG *arguments, BPTR *unused)
{
    if (match->ap_Last == match->ap_Base && is_drawer(match))
        match->ap_Flags |= match->ap_Flags & APF_DIDDIR ? 0 : APF_DODIR;
    else
        say(is_drawer(match) ? "%-30s     Dir\n" : "%-30s %7ld\n", match->ap_Info.fib_FileName, match->ap_Info.fib_Size);
    return true;
}

static LONG run_list(const LONG *arguments)
{
    return arguments[0] ? visit_all(arguments, false, list_match, NULL) : visit_matches("", false, list_match, arguments, NULL);
}

static LONG run_make_drawer(const LONG *arguments)
{
    FOR_EACH_WORD(path, 0) {
        BPTR lock = CreateDir(path);
        if (!lock)
            return complain(path), RETURN_ERROR;
        UnLock(lock);
    }
    return RETURN_OK;
}

static LONG run_rename(const LONG *arguments) { return Rename(TEXT(0), TEXT(1)) ? RETURN_OK : complain(TEXT(0)); }

const struct Command file_commands[] = {
    {"Type", "FROM/A/M", run_type}, {"Copy", "FROM/M,TO/A,ALL/S,QUIET/S,CLONE/S,NOREQ/S", run_copy},
    {"Delete", "FILE/M/A,ALL/S,QUIET/S,FORCE/S", run_delete}, {"List", "DIR/M", run_list}, {"Dir", "DIR/M", run_list},
    {"MakeDir", "NAME/M/A", run_make_drawer}, {"Rename", "FROM/A,TO=AS/A,QUIET/S", run_rename}, {NULL}};
