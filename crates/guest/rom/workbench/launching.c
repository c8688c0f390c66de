/* Starting a tool, or a project's default tool, and freeing it when it replies. */
#include "workbench.h"

enum { LEAST_STACK = 4096 };

struct Launch { struct WBStartup startup; struct WBArg arguments[2]; char tool[MAX_PATH], project[MAX_PATH / 2]; };

void clean_up_after(struct WBStartup *startup)
{
    struct Launch *launch = (APTR)startup;
    UnLoadSeg(startup->sm_Segment);
    UnLock(launch->arguments[0].wa_Lock);
    UnLock(launch->arguments[1].wa_Lock);
    release(launch);
}

/* The current drawer is the icon's. A tool that is not where its project says is looked for there and in C:. */
static BPTR lock_tool(const char *path)
{
    char in_c[MAX_PATH];
    format(in_c, sizeof in_c, "C:%s", file_part(path));
    return Lock(path, SHARED_LOCK) ?: Lock(file_part(path), SHARED_LOCK) ?: Lock(in_c, SHARED_LOCK);
}

void launch(BPTR drawer, const struct Icon *icon)
{
    static const struct EasyStruct failure = {sizeof failure, 0, "Workbench", "Unable to open your tool\n'%s'", "OK"};
    bool is_project = icon->object->do_Type == WBPROJECT;
    const char *path = is_project ? icon->object->do_DefaultTool ?: "" : icon->name;
    struct Launch *launch = allocate(sizeof *launch);
    if (!launch)
        return;
    BPTR tool = *path ? lock_tool(path) : 0, home = tool ? ParentDir(tool) : 0;
    UnLock(tool);
    copy_text(launch->tool, file_part(path), sizeof launch->tool);
    copy_text(launch->project, icon->name, sizeof launch->project);
    launch->arguments[0] = (struct WBArg){home, launch->tool};
    launch->arguments[1] = (struct WBArg){is_project ? DupLock(drawer) : 0, launch->project};
    CurrentDir(home);
    BPTR segments = home ? vector_LoadSeg(launch->tool) : 0;
    CurrentDir(drawer);
    struct MsgPort *port = segments ? CreateProc(launch->tool, 0, segments, max(icon->object->do_StackSize, LEAST_STACK)) : NULL;
    launch->startup = (struct WBStartup){{.mn_ReplyPort = DESKTOP->port, .mn_Length = sizeof launch->startup}, port, segments, 1 + is_project, NULL, launch->arguments};
    if (!port) {
        EasyRequestArgs(NULL, &failure, NULL, &path);
        return clean_up_after(&launch->startup);
    }
    struct Process *process = (APTR)port->mp_SigTask;
    process->pr_HomeDir = DupLock(home);
    process->pr_WindowPtr = NULL;
    PutMsg(port, &launch->startup.sm_Message);
}
