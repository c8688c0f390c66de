/* MakeDir */
#include "command.h"

const char name[] = "MakeDir", template[] = "NAME/M/A";

int run(const char *values[])
{
    int result = RETURN_OK;
    for (const char **path = (const char **)values[0]; *path; path++) {
        BPTR lock = CreateDir(*path);
        if (!lock)
            result = complain(*path);
        UnLock(lock);
    }
    return result;
}
