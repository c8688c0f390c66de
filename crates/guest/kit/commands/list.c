/* List, which is also Dir. In an LFORMAT, %n is the name, %p the path and %l the length; %s is the
 * name, or where there are several, the path and the name by turns. */
#include "../common/date.h"
#include "command.h"

const char name[] = "List", template[] = "DIR/M,P=PAT/K,QUICK/S,NOHEAD/S,FILES/S,DIRS/S,LFORMAT/K,ALL/S,NODATES/S";
enum { DRAWERS, PATTERN, QUICK, NOHEAD, FILES, DIRS, LFORMAT, ALL, NODATES };
static const char **options;
static struct FileInfoBlock *entry;

static void print_by_format(const char *path)
{
    static char line[PATH_BYTES + 40], drawer[PATH_BYTES];
    int length = 0, texts = 0, seen = 0;
    copy_text(drawer, path, file_part(path) - path + 1);
    for (const char *at = options[LFORMAT]; *at; at++)
        texts += starts_caseless(at, "%s");
    for (const char *at = options[LFORMAT]; *at; at++) {
        char kind = *at == '%' && at[1] ? to_upper(*++at) : 0;
        if (kind == 'S')
            kind = ++seen % 2 && seen < texts ? 'P' : 'N';
        length += format(line + length, sizeof line - length, kind == 'L' ? "%d" : kind == 'N' || kind == 'P' ? "%s" : "%c",
                         kind == 'L' ? entry->fib_Size : kind == 'N' ? (LONG)entry->fib_FileName : kind == 'P' ? (LONG)drawer : *at);
    }
    print("%s\n", options[LFORMAT][0] ? line : "");
}

static void print_in_full(void)
{
    char size[12], flags[9];
    struct Date date = date_of(&entry->fib_Date);
    /* The low four bits forbid, and the high four allow. */
    for (int i = 0; i < 8; i++)
        flags[i] = (entry->fib_Protection ^ 15) << i & 0x80 ? "hsparwed"[i] : '-';
    flags[8] = 0;
    format(size, sizeof size, entry->fib_DirEntryType > 0 ? "Dir" : entry->fib_Size ? "%d" : "empty", entry->fib_Size);
    print(options[NODATES] ? "%-24s %7s %s\n" : "%-24s %7s %s %02d-%s-%02d %02d:%02d:%02d\n", entry->fib_FileName, size, flags,
          date.day, short_month_names[date.month], date.year % 100, date.hour, date.minute, date.second);
    if (*entry->fib_Comment)
        print(": %s\n", entry->fib_Comment);
}

static int list(const char *path, void *context)
{
    BPTR lock = Lock(path, SHARED_LOCK);
    int result = lock && Examine(lock, entry) ? RETURN_OK : complain(path);
    UnLock(lock);
    bool drawer = !result && entry->fib_DirEntryType > 0;
    if (!result && (options[drawer ? DIRS : FILES] || !options[drawer ? FILES : DIRS]) && matches(options[PATTERN] ?: "#?", entry->fib_FileName)) {
        if (options[LFORMAT])
            print_by_format(path);
        else if (options[QUICK])
            print("%s\n", entry->fib_FileName);
        else
            print_in_full();
    }
    return drawer && options[ALL] ? for_each_in(path, "#?", list, NULL) : result;
}

int run(const char *values[])
{
    int worst = RETURN_OK;
    options = values;
    if (!(entry = allocate(sizeof *entry)))
        return RETURN_FAIL;
    for (const char **path = (const char **)values[DRAWERS] ?: (const char *[]){"", NULL}; *path; path++)
        worst = max(worst, kind_of(*path) > 0 ? for_each_in(*path, "#?", list, NULL) : for_each_match(*path, list, NULL));
    release(entry);
    return worst;
}
