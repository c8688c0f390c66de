/* Putting a program's window to sleep while a requester is open. */
#include "requesters.h"

struct Sleep { struct Requester requester; UWORD *pointer; BYTE height, width, x, y; };

void show_busy_pointer(struct Window *window)
{
    if (has_version(IntuitionBase, KICKSTART_3))
        SetWindowPointerA(window, (struct TagItem[]){{WA_BusyPointer, true}, {TAG_DONE}});
}

APTR lock_window(struct Window *window)
{
    struct Sleep *sleep = window ? allocate(sizeof *sleep) : NULL;
    if (!sleep)
        return NULL;
    *sleep = (struct Sleep){{0}, (APTR)window->Pointer, window->PtrHeight, window->PtrWidth, window->XOffset, window->YOffset};
    if (!Request(&sleep->requester, window)) {
        release(sleep);
        return NULL;
    }
    show_busy_pointer(window);
    return sleep;
}

void unlock_window(struct Window *window, APTR lock)
{
    struct Sleep *sleep = lock;
    if (!sleep)
        return;
    EndRequest(&sleep->requester, window);
    if (sleep->pointer)
        SetPointer(window, sleep->pointer, sleep->height, sleep->width, sleep->x, sleep->y);
    else
        ClearPointer(window);
    release(sleep);
}
