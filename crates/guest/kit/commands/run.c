/* Run, for a Kickstart from 2.0 on: starts a command in the background. */
#include "support.h"

int main(const char *arguments)
{
    BPTR nothing = has_version(DOSBase, KICKSTART_2) ? Open("NIL:", MODE_OLDFILE) : 0;
    if (!nothing) {
        print("Run needs Kickstart 2.0, or the Run of a Workbench.\n");
        return RETURN_FAIL;
    }
    /* The new shell closes both. */
    BPTR console = Open("*", MODE_NEWFILE) ?: Open("NIL:", MODE_NEWFILE);
    struct TagItem tags[] = {{SYS_Input, nothing}, {SYS_Output, console}, {SYS_Asynch, true}, {TAG_DONE}};
    if (SystemTagList(arguments, tags) != -1)
        return RETURN_OK;
    Close(nothing);
    Close(console);
    return RETURN_FAIL;
}
