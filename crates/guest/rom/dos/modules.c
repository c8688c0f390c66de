/* Loading libraries and devices from disk. A process of its own does it, since the caller may be a mere
 * task, or have little stack. */
#include "dos.h"

struct Order { const char *path; UBYTE type; struct Task *caller; BPTR current_drawer, home_drawer; };

static BPTR load_from(const char *drawer, const char *path)
{
    char whole[MAX_PATH];
    return format(whole, sizeof whole, "%s%s", drawer, path) < MAX_PATH - 1 ? vector_LoadSeg(whole) : 0;
}

static BPTR find_and_load(const struct Order *order)
{
    const char *system = order->type == NT_DEVICE ? "DEVS:" : "LIBS:", *beside = order->type == NT_DEVICE ? "Devs/" : "Libs/";
    if (strchr(order->path, ':'))
        return load_from("", order->path) ?: load_from(system, file_part(order->path));
    BPTR segments = load_from(system, order->path) ?: load_from("", order->path) ?: load_from(beside, order->path);
    if (!segments && order->home_drawer) {
        CurrentDir(order->home_drawer);
        segments = load_from("", order->path) ?: load_from(beside, order->path);
    }
    return segments;
}

static const struct Resident *find_tag(BPTR segments)
{
    for (BPTR *hunk = BADDR(segments); hunk; hunk = BADDR(*hunk))
        for (UWORD *word = (UWORD *)(hunk + 1), *end = (APTR)hunk + hunk[-1] - 4 - sizeof(struct Resident); word <= end; word++)
            if (*word == RTC_MATCHWORD && ((struct Resident *)word)->rt_MatchTag == (APTR)word)
                return (APTR)word;
    return NULL;
}

static void serve(void)
{
    struct Order *order = (APTR)this_process()->pr_ExitData;
    CurrentDir(order->current_drawer);
    SetProgramDir(order->home_drawer);
    BPTR segments = find_and_load(order);
    const struct Resident *tag = find_tag(segments);
    struct List *list = order->type == NT_DEVICE ? &SysBase->DeviceList : &SysBase->LibList;
    Forbid();
    /* Another task may have loaded it meanwhile. */
    if (!tag || FindName(list, tag->rt_Name) || (!InitResident(tag, segments) && !FindName(list, tag->rt_Name)))
        UnLoadSeg(segments);
    CurrentDir(0);
    SetProgramDir(0);
    struct Task *caller = order->caller;
    order->caller = NULL;
    Signal(caller, SIGF_SINGLE);
}

bool load_module(const char *path, UBYTE type)
{
    volatile struct Order order = {path, type, SysBase->ThisTask, is_process() ? this_process()->pr_CurrentDir : 0, GetProgramDir()};
    const struct TagItem tags[] = {{NP_Entry, (ULONG)serve}, {NP_Name, (ULONG) "ramlib"}, {NP_ExitData, (ULONG)&order}, {NP_Input, 0},
                                   {NP_Output, 0}, {NP_CurrentDir, 0}, {NP_HomeDir, 0}, {NP_CopyVars, false}, {NP_WindowPtr, -1}, {TAG_DONE}};
    if (!CreateNewProc(tags))
        return false;
    while (order.caller)
        Wait(SIGF_SINGLE);
    return true;
}
