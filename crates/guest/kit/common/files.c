#include "files.h"

bool visit_drawer(const char *path, Visitor *visit, void *context)
{
    struct FileInfoBlock *entry = allocate(sizeof *entry);
    BPTR lock = entry ? Lock(path, SHARED_LOCK) : 0;
    bool readable = lock && Examine(lock, entry) && entry->fib_DirEntryType > 0;
    LONG error = !entry ? ERROR_NO_FREE_STORE : lock ? ERROR_OBJECT_WRONG_TYPE : IoErr();
    while (readable && ExNext(lock, entry) && visit(entry, context)) {}
    UnLock(lock);
    release(entry);
    if (!readable)
        set_error(error);
    return readable;
}

void visit_dos_list(void (*visit)(struct DosList *, const char *, void *), void *context)
{
    bool lockable = has_version(DOSBase, KICKSTART_2);
    if (lockable)
        LockDosList(LDF_ALL | LDF_READ);
    else
        Forbid();
    struct DosInfo *info = BADDR(DOSBase->dl_Root->rn_Info);
    for (struct DosList *entry = BADDR(info->di_DevInfo); entry; entry = BADDR(entry->dol_Next)) {
        const UBYTE *counted = BADDR(entry->dol_Name);
        char name[40];
        copy_text(name, (char *)counted + 1, min(counted[0] + 1, sizeof name - 1));
        append_text(name, ":", sizeof name);
        visit(entry, name, context);
    }
    if (lockable)
        UnLockDosList(LDF_ALL | LDF_READ);
    else
        Permit();
}

LONG kind_of(const char *path)
{
    struct FileInfoBlock *entry = allocate(sizeof *entry);
    BPTR lock = entry ? Lock(path, SHARED_LOCK) : 0;
    LONG kind = lock && Examine(lock, entry) ? entry->fib_DirEntryType : 0;
    if (lock)
        UnLock(lock);
    release(entry);
    return kind;
}

bool name_of_lock(BPTR lock, char *path, size_t size)
{
    struct FileInfoBlock *entry = allocate(sizeof *entry);
    bool named = entry;
    *path = 0;
    for (BPTR at = DupLock(lock), parent; at; at = parent) {
        named = named && Examine(at, entry);
        parent = named ? ParentDir(at) : 0;
        UnLock(at);
        const char *separator = !parent ? ":" : *path ? "/" : "";
        size_t bytes = named ? strlen(entry->fib_FileName) + strlen(separator) : size;
        if ((named = strlen(path) + bytes < size)) {
            memmove(path + bytes, path, strlen(path) + 1);
            append_text(entry->fib_FileName, separator, sizeof entry->fib_FileName);
            memcpy(path, entry->fib_FileName, bytes);
        }
    }
    release(entry);
    return named;
}

APTR silence_requesters(void)
{
    APTR before = this_process()->pr_WindowPtr;
    this_process()->pr_WindowPtr = (APTR)-1;
    return before;
}

static bool comes_before(const struct Name *a, const struct Name *b)
{
    int order = a->rank - b->rank ?: compare_caseless(a->text, b->text);
    return order ? order < 0 : a->value < b->value;
}

bool add_name(struct Names *names, int rank, LONG value, const char *text)
{
    if (names->count == names->room) {
        struct Name **larger = allocate((2 * names->room + 16) * sizeof *larger);
        if (!larger)
            return false;
        memcpy(larger, names->at, names->count * sizeof *larger);
        release(names->at);
        names->at = larger;
        names->room = 2 * names->room + 16;
    }
    struct Name *name = allocate(sizeof *name + strlen(text) + 1);
    if (!name)
        return false;
    *name = (struct Name){rank, value};
    memcpy(name->text, text, strlen(text));
    int low = 0, high = names->count;
    while (low < high) {
        int middle = (low + high) >> 1;
        if (comes_before(name, names->at[middle]))
            high = middle;
        else
            low = middle + 1;
    }
    for (int i = names->count++; i > low; i--)
        names->at[i] = names->at[i - 1];
    names->at[low] = name;
    return true;
}

void clear_names(struct Names *names)
{
    while (names->count)
        release(names->at[--names->count]);
    release(names->at);
    *names = (struct Names){0};
}
