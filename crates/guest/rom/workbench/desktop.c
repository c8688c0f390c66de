/* The desktop's process. */
#include "workbench.h"

static void click(struct Drawer *drawer, const struct IntuiMessage *message)
{
    struct Desktop *desktop = DESKTOP;
    struct Icon *icon = icon_at(drawer, message->MouseX, message->MouseY), *old = desktop->selected;
    bool is_double = icon && icon == old && DoubleClick(desktop->clicked_at.tv_secs, desktop->clicked_at.tv_micro, message->Seconds, message->Micros);
    desktop->clicked_at = is_double ? (struct timeval){} : (struct timeval){message->Seconds, message->Micros};
    desktop->selected = icon;
    FOR_EACH_NODE(struct Drawer, any, &desktop->drawers)
        for (struct Icon *each = any->icons; each && icon != old; each = each->next)
            if (each == old || each == icon)
                draw_icon(any, each);
    if (!is_double)
        return;
    char path[MAX_PATH];
    format(path, sizeof path, drawer->lock ? "%s" : "%s:", icon->name);
    BPTR current = CurrentDir(drawer->lock);
    if (icon->object->do_Type == WBTOOL || icon->object->do_Type == WBPROJECT)
        launch(drawer->lock, icon);
    else
        open_drawer(Lock(path, SHARED_LOCK), icon->name, icon->object);
    CurrentDir(current);
}

static void obey(const struct IntuiMessage *message)
{
    struct Drawer *drawer = message->IDCMPWindow->UserData;
    switch (message->Class) {
    case IDCMP_MOUSEBUTTONS: return message->Code == SELECTDOWN ? click(drawer, message) : (void)0;
    case IDCMP_CLOSEWINDOW: return close_drawer(drawer);
    case IDCMP_GADGETUP: case IDCMP_NEWSIZE: return scroll_drawer(drawer);
    case IDCMP_REFRESHWINDOW:
        BeginRefresh(drawer->window);
        draw_icons(drawer, false);
        return EndRefresh(drawer->window, true);
    default:
        if (!drawer->lock)
            read_icons(drawer), draw_icons(drawer, true);
    }
}

static void run_desktop(void)
{
    struct Desktop *desktop = DESKTOP;
    struct MsgPort *port = desktop->port = CreateMsgPort();
    this_process()->pr_WindowPtr = (APTR)-1;
    for (; port; Wait(SIGBREAKF_CTRL_F | 1ul << port->mp_SigBit)) {
        while (desktop->order == WBENCHCLOSE && !is_list_empty(&desktop->drawers))
            close_drawer((APTR)desktop->drawers.mlh_Head);
        if (desktop->order == WBENCHOPEN && is_list_empty(&desktop->drawers))
            open_drawer(0, NULL, NULL);
        desktop->order = 0;
        for (struct IntuiMessage *message; (message = (APTR)GetMsg(port));) {
            if (message->ExecMessage.mn_Node.ln_Type == NT_REPLYMSG) {
                clean_up_after((APTR)message);
                continue;
            }
            struct IntuiMessage copy = *message;
            ReplyMsg(&message->ExecMessage);
            obey(&copy);
        }
    }
}

static void tell_desktop(UWORD code)
{
    struct Desktop *desktop = DESKTOP;
    if (this_process() == desktop->process || (code == WBENCHOPEN) != is_list_empty(&desktop->drawers))
        return;
    desktop->order = code;
    Signal(&desktop->process->pr_Task, SIGBREAKF_CTRL_F);
    for (WORD tries = 0; code == WBENCHCLOSE && desktop->order && tries < 250; tries++)
        sleep_micros(20000);
}

BOOL StartWorkbench(ULONG flags, BPTR path)
{
    struct Desktop *desktop = DESKTOP;
    const struct TagItem tags[] = {{NP_Entry, (ULONG)run_desktop}, {NP_Name, (ULONG) "Workbench"}, {NP_Priority, 1}, {NP_Cli, true}, {NP_Path, path},
                                   {NP_CurrentDir, 0}, {NP_ConsoleTask, 0}, {NP_HomeDir, 0}, {TAG_DONE}};
    if (desktop->process)
        return free_path_list(path), true;
    desktop->order = WBENCHOPEN;
    if (!OpenLibrary("icon.library", 0) || !(desktop->process = CreateNewProc(tags)))
        return false;
    INTUITION->tell_desktop = tell_desktop;
    return true;
}
