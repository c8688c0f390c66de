/* Rename: one thing to a new name, or any number into a drawer. */
#include "command.h"

const char name[] = "Rename", template[] = "FROM/A/M,TO=AS/A,QUIET/S";
enum { FROM, TO };

static int move(const char *from, void *target)
{
    char to[PATH_BYTES];
    copy_text(to, target, sizeof to);
    if (kind_of(to) > 0 && compare_caseless(from, to) && !add_part(to, file_part(from), sizeof to))
        return fail_with(ERROR_LINE_TOO_LONG, to);
    return Rename(from, to) ? RETURN_OK : complain(from);
}

int run(const char *values[]) { return for_each_of(values[FROM], move, (APTR)values[TO]); }
