/* IconX: runs the script of a project icon, in the console window that its WINDOW tool type names. */
#include "../common/files.h"
#include "amiga/workbench.h"

enum { DEFAULT_DELAY = 2 * TICKS_PER_SECOND };
static char window[PATH_BYTES] = "CON:0/50/640/80/IconX", command[PATH_BYTES];

static LONG read_tool_types(const char *script)
{
    LONG delay = DEFAULT_DELAY;
    struct DiskObject *icon = (IconBase = OpenLibrary("icon.library", 0)) ? GetDiskObject(script) : NULL;
    if (icon) {
        copy_text(window, (char *)FindToolType(icon->do_ToolTypes, "WINDOW") ?: window, sizeof window);
        parse_number((char *)FindToolType(icon->do_ToolTypes, "DELAY") ?: "", &delay);
        FreeDiskObject(icon);
    }
    if (IconBase)
        CloseLibrary(IconBase);
    return delay;
}

int main(const char *arguments)
{
    if (!workbench_message || workbench_message->sm_NumArgs < 2) {
        print("IconX is the default tool of a script's icon.\n");
        return RETURN_FAIL;
    }
    const struct WBArg *script = &workbench_message->sm_ArgList[1];
    BPTR before = CurrentDir(script->wa_Lock);
    LONG delay = read_tool_types(script->wa_Name);
    BPTR console = Open(window, MODE_NEWFILE) ?: Open("NIL:", MODE_NEWFILE);
    format(command, sizeof command, "Execute \"%s\"", script->wa_Name);
    if (console) {
        APTR own_console = this_process()->pr_ConsoleTask;
        this_process()->pr_ConsoleTask = ((struct FileHandle *)BADDR(console))->fh_Type;
        Execute(command, 0, console);
        this_process()->pr_ConsoleTask = own_console;
        if (delay > 0)
            Delay(delay);
        Close(console);
    }
    CurrentDir(before);
    return console ? RETURN_OK : RETURN_FAIL;
}
