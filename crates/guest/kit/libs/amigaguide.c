/* amigaguide.library. The plain call shows the viewer until it is closed. The asynchronous one
 * starts a process with a viewer for each command, after ending the one before. */
#include "../common/host.h"
#include "../viewer/viewer.h"
#include "library.h"

enum { ActiveToolID = 11007, VIEWER_STACK = 16384 };

struct NewAmigaGuide {
    BPTR nag_Lock;
    const char *nag_Name;
    struct Screen *nag_Screen;
    const char *nag_PubScreen, *nag_HostPort, *nag_ClientPort, *nag_BaseName;
    ULONG nag_Flags;
    const char **nag_Context, *nag_Node;
};
struct AmigaGuideMsg { struct Message agm_Msg; ULONG agm_Type, rest[8]; };

struct Guide {
    /* Sent to the viewer's process, which clears `viewer` as it ends. */
    struct Message start;
    struct MsgPort *viewer, *events;
    struct AmigaGuideMsg ready;
    BPTR drawer;
    struct Screen *screen;
    const char **contexts;
    ULONG context;
    char path[PATH_BYTES], node[NODE_BYTES];
};

bool set_up(struct Library *base) { return open_intuition(); }

/* A segment list, for CreateProc, that leads to run_viewer. */
extern char viewer_segment[];
__asm__(".text\n.balign 4\n.long 16\nviewer_segment: .long 0\njmp run_viewer");

static bool view_guide(struct Guide *guide)
{
    BPTR before = CurrentDir(guide->drawer);
    bool shown = view(guide->screen, guide->path, guide->node);
    CurrentDir(before);
    return shown;
}

void run_viewer(void)
{
    WaitPort(&this_process()->pr_MsgPort);
    struct Guide *guide = (APTR)GetMsg(&this_process()->pr_MsgPort);
    if (!view_guide(guide))
        DisplayBeep(guide->screen);
    Forbid();
    guide->viewer = NULL;
}

static void end_viewer(struct Guide *guide)
{
    Forbid();
    if (guide->viewer)
        Signal(guide->viewer->mp_SigTask, SIGBREAKF_CTRL_C);
    Permit();
    while (*(struct MsgPort *volatile *)&guide->viewer)
        Delay(1);
}

void close_guide(struct Guide *guide)
{
    if (!guide)
        return;
    end_viewer(guide);
    delete_port(guide->events);
    UnLock(guide->drawer);
    release(guide);
}

/* The file is in the given drawer, or else in the current one or the program's. */
static struct Guide *new_guide(const struct NewAmigaGuide *request)
{
    struct Guide *guide = request->nag_Name ? allocate(sizeof *guide) : NULL;
    if (!guide)
        return NULL;
    BPTR drawer = request->nag_Lock ?: this_process()->pr_CurrentDir, before = CurrentDir(drawer);
    if (!kind_of(request->nag_Name) && has_version(DOSBase, KICKSTART_2) && this_process()->pr_HomeDir)
        drawer = this_process()->pr_HomeDir;
    CurrentDir(before);
    guide->drawer = DupLock(drawer);
    guide->screen = request->nag_Screen;
    guide->contexts = request->nag_Context;
    copy_text(guide->path, request->nag_Name, PATH_BYTES);
    copy_text(guide->node, request->nag_Node ?: "", NODE_BYTES);
    return guide;
}

struct Guide *open_guide(const struct NewAmigaGuide *request)
{
    struct Guide *guide = new_guide(request);
    if (guide && !view_guide(guide)) {
        LONG error = IoErr();
        close_guide(guide);
        set_error(error);
        return NULL;
    }
    return guide;
}

struct Guide *open_guide_async(const struct NewAmigaGuide *request)
{
    struct Guide *guide = new_guide(request);
    if (!guide || !(guide->events = create_port())) {
        close_guide(guide);
        return NULL;
    }
    guide->ready.agm_Type = ActiveToolID;
    PutMsg(guide->events, &guide->ready.agm_Msg);
    return guide;
}

ULONG guide_signal(struct Guide *guide) { return guide && guide->events ? 1ul << guide->events->mp_SigBit : 0; }
struct Message *next_guide_message(struct Guide *guide) { return guide && guide->events ? GetMsg(guide->events) : NULL; }

static bool start_viewer(struct Guide *guide, const char *node)
{
    end_viewer(guide);
    copy_text(guide->node, node, NODE_BYTES);
    struct MsgPort *viewer = guide->viewer = (APTR)CreateProc("AmigaGuide", 0, MKBADDR(viewer_segment), VIEWER_STACK);
    if (viewer)
        PutMsg(viewer, &guide->start);
    return viewer;
}

LONG set_context(struct Guide *guide, ULONG context)
{
    for (ULONG i = 0; i <= context; i++)
        if (!guide || !guide->contexts || !guide->contexts[i])
            return false;
    guide->context = context;
    return true;
}

LONG send_context(struct Guide *guide)
{
    return guide && set_context(guide, guide->context) && start_viewer(guide, guide->contexts[guide->context]);
}

LONG send_command(struct Guide *guide, const char *command)
{
    char word[NODE_BYTES];
    if (!guide || !command)
        return send_context(guide);
    const char *rest = read_word(command, word, sizeof word);
    if (matches("(a|%)link", word)) {
        read_word(rest, word, sizeof word);
        return start_viewer(guide, word);
    }
    bool known = matches("close|quit", word);
    if (known)
        end_viewer(guide);
    else
        report_missing("amigaguide.library", command);
    return known;
}

LIBRARY("amigaguide.library", 40, 1,
    RESERVED(1)
    MISSING(LockAmigaGuideBase, 0) MISSING(UnlockAmigaGuideBase, 0)
    RESERVED(1)
    FUNCTION(open_guide, a0)
    FUNCTION(open_guide_async, a0)
    FUNCTION(close_guide, a0)
    FUNCTION(guide_signal, a0)
    FUNCTION(next_guide_message, a0)
    FUNCTION(no_function) /* ReplyAmigaGuideMsg: the one message is part of the guide */
    FUNCTION(set_context, a0, d0)
    FUNCTION(send_context, a0)
    FUNCTION(send_command, a0, d0)
    MISSING(SetAmigaGuideAttrsA, 0) MISSING(GetAmigaGuideAttr, 0)
    RESERVED(1)
    MISSING(LoadXRef, 0) MISSING(ExpungeXRef, 0) MISSING(AddAmigaGuideHostA, 0) MISSING(RemoveAmigaGuideHostA, 0)
    RESERVED(10)
    MISSING(GetAmigaGuideString, 0))
