/* Stands for the commands that tune a real Amiga's system, such as SetPatch and AddBuffers. It names
 * itself on the host, and returns a warning, at which a script goes on. */
#include "../common/host.h"

int main(const char *arguments)
{
    const struct CommandLineInterface *shell = BADDR(this_process()->pr_CLI);
    const UBYTE *counted = shell ? BADDR(shell->cli_CommandName) : (UBYTE *)"";
    char name[64];
    copy_text(name, (char *)counted + 1, min(counted[0] + 1, sizeof name));
    report_missing("C:", file_part(name));
    return RETURN_WARN;
}
