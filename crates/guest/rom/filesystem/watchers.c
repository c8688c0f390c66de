/* Telling programs that a file or a drawer has changed. */
#include "filesystem.h"

struct Watcher { struct MinNode node; struct NotifyRequest *request; UBYTE path[MAX_PATH + 4]; };

static LONG find_watched(Fs *fs, const struct Watcher *watcher)
{
    LONG key = find_object(fs, 0, MKBADDR(watcher->path));
    fs->error = 0;
    return key;
}

static void tell(Fs *fs, struct NotifyRequest *request)
{
    struct NotifyMessage *message;
    if (request->nr_Flags & NRF_SEND_SIGNAL) {
        Signal(request->nr_stuff.nr_Signal.nr_Task, 1ul << request->nr_stuff.nr_Signal.nr_SignalNum);
    } else if (request->nr_Flags & NRF_WAIT_REPLY && request->nr_MsgCount) {
        request->nr_Flags |= NRF_MAGIC;
    } else if ((message = allocate(sizeof *message))) {
        *message = (struct NotifyMessage){{.mn_ReplyPort = &fs->notices, .mn_Length = sizeof *message}, NOTIFY_CLASS, NOTIFY_CODE, request};
        request->nr_MsgCount++;
        PutMsg(request->nr_stuff.nr_Msg.nr_Port, &message->nm_ExecMessage);
    }
}

bool add_watcher(Fs *fs, struct NotifyRequest *request)
{
    struct Watcher *watcher = allocate(sizeof *watcher);
    if (!watcher)
        return refuse(fs, ERROR_NO_FREE_STORE);
    watcher->request = request;
    to_bstr(watcher->path, request->nr_FullName, sizeof watcher->path);
    AddTail((APTR)&fs->watchers, (APTR)watcher);
    if (request->nr_Flags & NRF_NOTIFY_INITIAL && find_watched(fs, watcher))
        tell(fs, request);
    return true;
}

static struct Watcher *find_watcher(Fs *fs, const struct NotifyRequest *request)
{
    FOR_EACH_NODE(struct Watcher, watcher, &fs->watchers)
        if (watcher->request == request)
            return watcher;
    return NULL;
}

void remove_watcher(Fs *fs, struct NotifyRequest *request)
{
    struct Watcher *watcher = find_watcher(fs, request);
    if (watcher)
        Remove((APTR)watcher);
    release(watcher);
}

/* Whoever watches a drawer hears of its entries too. */
void tell_watchers(Fs *fs, LONG key)
{
    if (fs->error)
        return;
    FOR_EACH_NODE(struct Watcher, watcher, &fs->watchers) {
        LONG watched = find_watched(fs, watcher);
        if (watched && (watched == key || watched == header(fs, key)->parent))
            tell(fs, watcher->request);
    }
}

void collect_notices(Fs *fs)
{
    for (struct NotifyMessage *message; (message = (APTR)GetMsg(&fs->notices)); release(message)) {
        struct NotifyRequest *request = message->nm_NReq;
        if (find_watcher(fs, request) && !--request->nr_MsgCount && request->nr_Flags & NRF_MAGIC)
            request->nr_Flags &= ~NRF_MAGIC, tell(fs, request);
    }
}
