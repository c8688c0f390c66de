/* Delete: files, patterns and, with ALL, whole drawers. */
#include "command.h"

const char name[] = "Delete", template[] = "FILE/M/A,ALL/S,Q=QUIET/S,FORCE/S";
enum { FILES, ALL, QUIET, FORCE };

static int delete(const char *path, void *context)
{
    const char **values = context;
    if (values[ALL] && kind_of(path) > 0)
        for_each_in(path, "#?", delete, values);
    if (values[FORCE])
        SetProtection(path, 0);
    if (DeleteFile(path))
        return RETURN_OK;
    /* Scripts clear away files that may not be there, and must go on. */
    return IoErr() == ERROR_OBJECT_NOT_FOUND ? (complain(path), RETURN_WARN) : complain(path);
}

int run(const char *values[]) { return for_each_of(values[FILES], delete, values); }
