/* MultiView, which is also More and AmigaGuide: shows the file of an icon, of the command line, or
 * of a requester. */
#include "../requesters/requesters.h"
#include "../viewer/viewer.h"
#include "amiga/workbench.h"

static struct FileChoice choice = {{.title = "Select a file to read"}, .hide_icons = true};

int main(const char *arguments)
{
    GfxBase = (APTR)OpenLibrary("graphics.library", 0);
    IntuitionBase = (APTR)OpenLibrary("intuition.library", 0);
    char *path = choice.drawer;
    read_word(arguments, path, PATH_BYTES);
    BPTR before = this_process()->pr_CurrentDir;
    if (workbench_message && workbench_message->sm_NumArgs > 1) {
        CurrentDir(workbench_message->sm_ArgList[1].wa_Lock);
        copy_text(path, workbench_message->sm_ArgList[1].wa_Name, PATH_BYTES);
    }
    bool chosen = *path || (choose_file(&choice) && add_part(path, choice.file, PATH_BYTES));
    bool failed = chosen && !view(NULL, path, NULL);
    if (failed)
        print("Cannot show %s: error %d\n", path, IoErr());
    CurrentDir(before);
    CloseLibrary(&IntuitionBase->LibNode);
    CloseLibrary(&GfxBase->LibNode);
    return failed ? RETURN_ERROR : RETURN_OK;
}
