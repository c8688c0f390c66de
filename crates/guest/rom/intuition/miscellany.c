/* Intuition's small services: its lock, the time, and lists of memory. */
#include "intuition.h"

bool screen_exists(const struct Screen *wanted)
{
    FOR_EACH_SCREEN(screen)
        if (screen == wanted)
            return true;
    return false;
}

bool window_exists(const struct Window *wanted)
{
    FOR_EACH_SCREEN(screen)
        FOR_EACH_WINDOW(window, screen)
            if (window == wanted)
                return true;
    return false;
}

/* Intuition has started before any program can ask. */
void OpenIntuition(void) {}
struct InputEvent *Intuition(struct InputEvent *events) { return handle_events(events); }
ULONG LockIBase(ULONG number) { return lock_intuition(), 0; }
void UnlockIBase(ULONG number) { unlock_intuition(); }

void CurrentTime(ULONG *seconds, ULONG *micros)
{
    struct timeval now;
    GetSysTime(&now);
    *seconds = now.tv_secs, *micros = now.tv_micro;
}

BOOL DoubleClick(ULONG first_seconds, ULONG first_micros, ULONG seconds, ULONG micros)
{
    const struct timeval *limit = &preferences()->DoubleClick;
    return seconds - first_seconds <= 8 && (seconds - first_seconds) * 1000000 + micros - first_micros <= limit->tv_secs * 1000000 + limit->tv_micro;
}

APTR AllocRemember(struct Remember **key, ULONG bytes, ULONG flags)
{
    struct Remember *link = key ? AllocMem(sizeof *link, MEMF_PUBLIC) : NULL;
    APTR memory = link ? AllocMem(bytes, flags) : NULL;
    if (memory)
        *link = (struct Remember){*key, bytes, memory}, *key = link;
    else if (link)
        FreeMem(link, sizeof *link);
    return memory;
}

void FreeRemember(struct Remember **key, WORD frees_memory)
{
    struct Remember *link = key ? *key : NULL;
    if (key)
        *key = NULL;
    for (struct Remember *next; link; link = next) {
        next = link->NextRemember;
        if (frees_memory)
            FreeMem(link->Memory, link->RememberSize);
        FreeMem(link, sizeof *link);
    }
}
