/* Copy: files, patterns and, with ALL, whole drawers. */
#include "command.h"

const char name[] = "Copy", template[] = "FROM/M,TO/A,ALL/S,QUIET/S,BUF=BUFFER/K,CLONE/S,DATES/S,NOPRO/S,COM/S,NOREQ/S";
enum { FROM, TO, ALL, QUIET, BUFFER, CLONE, DATES, NOPRO, COMMENT };
static const char **options;

static void copy_attributes(BPTR source, const char *to)
{
    struct FileInfoBlock *entry = allocate(sizeof *entry);
    if (entry && Examine(source, entry)) {
        if (!options[NOPRO])
            SetProtection(to, entry->fib_Protection & ~FIBF_ARCHIVE);
        if (options[CLONE] || options[COMMENT])
            SetComment(to, entry->fib_Comment);
        if ((options[CLONE] || options[DATES]) && has_version(DOSBase, KICKSTART_2))
            SetFileDate(to, &entry->fib_Date);
    }
    release(entry);
}

/* The lock on the source also keeps a file from being copied over itself. */
static int copy_file(const char *from, void *to)
{
    BPTR lock = Lock(from, SHARED_LOCK), source = Open(from, MODE_OLDFILE), target = source ? Open(to, MODE_NEWFILE) : 0;
    int result = !source ? complain(from) : target && pour(source, target) ? RETURN_OK : complain(to);
    if (target)
        Close(target);
    if (source)
        Close(source);
    if (lock && !result)
        copy_attributes(lock, to);
    UnLock(lock);
    return result;
}

static int copy_into(const char *from, void *drawer);

static int fill_drawer(const char *from, const char *pattern, const char *to)
{
    BPTR made = kind_of(to) > 0 ? 0 : CreateDir(to);
    UnLock(made);
    return kind_of(to) <= 0 ? complain(to) : pattern ? for_each_in(from, pattern, copy_into, (APTR)to) : for_each_match(from, copy_into, (APTR)to);
}

static int copy_into(const char *from, void *drawer)
{
    char *to = allocate(PATH_BYTES);
    if (!to)
        return fail_with(ERROR_NO_FREE_STORE, from);
    copy_text(to, drawer, PATH_BYTES);
    int result = !add_part(to, file_part(from), PATH_BYTES) ? fail_with(ERROR_LINE_TOO_LONG, to)
                 : kind_of(from) <= 0                       ? copy_file(from, to)
                 : options[ALL]                             ? fill_drawer(from, "#?", to)
                                                            : RETURN_OK;
    release(to);
    return result;
}

int run(const char *values[])
{
    const char **sources = (const char **)values[FROM] ?: (const char *[]){"", NULL};
    int worst = RETURN_OK;
    options = values;
    if (!sources[1] && !is_pattern(file_part(*sources)) && kind_of(*sources) <= 0 && kind_of(values[TO]) <= 0)
        return copy_file(*sources, (APTR)values[TO]);
    for (; *sources; sources++)
        worst = max(worst, fill_drawer(*sources, kind_of(*sources) > 0 ? "#?" : NULL, values[TO]));
    return worst;
}
