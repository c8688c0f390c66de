/* Protect: sets the flags hsparwed, or with + or - adds or removes some. */
#include "command.h"

const char name[] = "Protect", template[] = "FILE/A,FLAGS,ADD/S,SUB/S,QUIET/S";
enum { FILE, FLAGS, ADD, SUB };
/* These bits forbid when they are set. */
enum { INVERTED = FIBF_READ | FIBF_WRITE | FIBF_EXECUTE | FIBF_DELETE };

static int protect(const char *path, void *context)
{
    static const char letters[] = "DEWRAPSH";
    const char **values = context, *flags = values[FLAGS] ?: "";
    bool add = values[ADD] || *flags == '+', subtract = values[SUB] || *flags == '-';
    LONG bits = 0;
    for (; *flags; flags++)
        if (strchr(letters, to_upper(*flags)))
            bits |= 1 << (strchr(letters, to_upper(*flags)) - letters);
    struct FileInfoBlock *entry = allocate(sizeof *entry);
    BPTR lock = entry ? Lock(path, SHARED_LOCK) : 0;
    bool known = lock && Examine(lock, entry);
    LONG before = known ? entry->fib_Protection ^ INVERTED : 0;
    if (lock)
        UnLock(lock);
    release(entry);
    return known && SetProtection(path, (add ? before | bits : subtract ? before & ~bits : bits) ^ INVERTED) ? RETURN_OK : complain(path);
}

int run(const char *values[]) { return for_each_match(values[FILE], protect, values); }
