/* Windows and menu items that programs offer to the desktop. The desktop has neither dragging nor menus,
 * so a user never chooses one, and all there is to each is its handle. */
#include "workbench.h"

APTR AddAppWindowA(ULONG id, ULONG data, struct Window *window, struct MsgPort *port, const struct TagItem *tags)
{
    return window && port ? allocate(sizeof(ULONG)) : NULL;
}

APTR AddAppMenuItemA(ULONG id, ULONG data, const char *text, struct MsgPort *port, const struct TagItem *tags)
{
    return text && port ? allocate(sizeof(ULONG)) : NULL;
}

BOOL RemoveAppWindow(APTR handle) { return release(handle), handle != NULL; }
BOOL RemoveAppMenuItem(APTR handle) { return RemoveAppWindow(handle); }
