/* Execute, for a Kickstart, whose shell leaves it to a command: has the shell read a script next.
 * It does not fill in arguments. */
#include "command.h"

const char name[] = "Execute", template[] = "FILE/A";

int run(const char *values[])
{
    struct CommandLineInterface *shell = BADDR(this_process()->pr_CLI);
    BPTR script = Open(values[0], MODE_OLDFILE);
    if (!script)
        return complain(values[0]);
    /* A script that is under way must go on afterwards, so this one gets a shell of its own. */
    if (shell->cli_CurrentInput != shell->cli_StandardInput) {
        bool has_run = Execute("", script, Output());
        Close(script);
        return has_run ? RETURN_OK : complain(values[0]);
    }
    shell->cli_CurrentInput = script;
    shell->cli_Interactive = false;
    return RETURN_OK;
}
