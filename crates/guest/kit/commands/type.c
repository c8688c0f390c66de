/* Type, which with TO or AS is also Join. */
#include "command.h"

const char name[] = "Type", template[] = "FROM/A/M,TO=AS/K";
enum { FROM, TO };

static int type(const char *path, void *output)
{
    BPTR file = Open(path, MODE_OLDFILE);
    int result = file && pour(file, (BPTR)output) ? RETURN_OK : complain(path);
    if (file)
        Close(file);
    return result;
}

int run(const char *values[])
{
    BPTR output = values[TO] ? Open(values[TO], MODE_NEWFILE) : Output();
    if (!output)
        return complain(values[TO] ?: "*");
    int result = for_each_of(values[FROM], type, (APTR)output);
    if (values[TO])
        Close(output);
    return result;
}
