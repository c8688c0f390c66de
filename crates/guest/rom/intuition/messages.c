/* The IDCMP. All replies come to one port of Intuition's, so one that comes after its window has closed
 * does no harm; and a message is reused as late as can be, since programs read it after they have replied. */
#include "intuition.h"

enum { SPARE_MESSAGES = 4, VERIFY_STEP_MICROS = 20000, VERIFY_STEPS = 150 };

struct PrivateMessage {
    struct ExtIntuiMessage public;
    /* As it was sent. */
    ULONG class;
    struct Window *window;
    /* The tags of IDCMPUPDATE, or the earlier keys of RAWKEY. */
    APTR payload;
    bool repeats;
};

static void retire(struct PrivateMessage *message)
{
    struct IntuitionState *state = INTUITION;
    struct PrivateWindow *own = window_exists(message->window) ? private_window(message->window) : NULL;
    if (state->verify == &message->public.eim_IntuiMessage)
        state->verify_code = state->verify->Code, state->verify = NULL;
    if (message->class == IDCMP_IDCMPUPDATE)
        FreeTagItems(message->payload);
    if (own) {
        own->mouse_pending -= message->class == IDCMP_MOUSEMOVE && own->mouse_pending;
        own->repeat_pending -= message->repeats && own->repeat_pending;
        if (message->class == IDCMP_INTUITICKS)
            own->window.Flags &= ~WFLG_WINDOWTICKED;
        if (message->class == IDCMP_REFRESHWINDOW)
            own->window.Flags &= ~WFLG_WINDOWREFRESH;
    }
    AddTail((APTR)&state->spare_messages, (APTR)message);
}

void collect_replies(void)
{
    Forbid();
    while (!is_list_empty(&INTUITION->replies.mp_MsgList))
        retire((APTR)GetMsg(&INTUITION->replies));
    Permit();
}

static struct PrivateMessage *take_message(void)
{
    WORD count = 0;
    FOR_EACH_NODE(struct Node, node, &INTUITION->spare_messages)
        if (++count == SPARE_MESSAGES)
            return (APTR)RemHead((APTR)&INTUITION->spare_messages);
    return AllocMem(sizeof(struct PrivateMessage), MEMF_PUBLIC);
}

static bool is_one_too_many(struct PrivateWindow *own, ULONG class, bool repeats)
{
    if (class == IDCMP_MOUSEMOVE)
        return (own->owes_mouse_move = own->mouse_pending >= own->mouse_limit);
    return (repeats && own->repeat_pending >= own->repeat_limit) || (class == IDCMP_INTUITICKS && own->window.Flags & WFLG_WINDOWTICKED) ||
           (class == IDCMP_REFRESHWINDOW && own->window.Flags & WFLG_WINDOWREFRESH);
}

static struct IntuiMessage *send(struct Window *window, ULONG class, UWORD code, APTR address)
{
    struct IntuitionState *state = INTUITION;
    struct PrivateWindow *own = private_window(window);
    bool is_key = class & (IDCMP_RAWKEY | IDCMP_VANILLAKEY), repeats = is_key && state->qualifier & IEQUALIFIER_REPEAT;
    collect_replies();
    struct PrivateMessage *message = is_one_too_many(own, class, repeats) ? NULL : take_message();
    if (!message)
        return NULL;
    bool is_delta = window->IDCMPFlags & IDCMP_DELTAMOVE && class & (IDCMP_MOUSEMOVE | IDCMP_MOUSEBUTTONS);
    *message = (struct PrivateMessage){
        {{{.mn_ReplyPort = &state->replies, .mn_Length = sizeof message->public - sizeof(struct Message)}, class, code, state->qualifier,
          is_key ? &message->payload : address ?: window, is_delta ? state->mouse_delta.x : window->MouseX,
          is_delta ? state->mouse_delta.y : window->MouseY, state->public.Seconds, state->public.Micros, window}},
        class, window, address, repeats};
    if (class == IDCMP_GADGETHELP)
        message->public.eim_IntuiMessage.IAddress = address;
    if (is_delta)
        state->mouse_delta = (Point){};
    own->mouse_pending += class == IDCMP_MOUSEMOVE;
    own->repeat_pending += repeats;
    window->Flags |= class == IDCMP_INTUITICKS ? WFLG_WINDOWTICKED : class == IDCMP_REFRESHWINDOW ? WFLG_WINDOWREFRESH : 0;
    PutMsg(window->UserPort, (APTR)message);
    return (APTR)message;
}

static inline bool wants(const struct Window *window, ULONG class) { return window && window->IDCMPFlags & class && window->UserPort; }

bool report(struct Window *window, ULONG class, UWORD code, APTR address)
{
    Forbid();
    bool is_wanted = wants(window, class);
    if (!(is_wanted && send(window, class, code, address)) && class == IDCMP_IDCMPUPDATE)
        FreeTagItems(address);
    Permit();
    return is_wanted;
}

void report_mouse_move(struct Window *window)
{
    const struct Gadget *gadget = INTUITION->active.gadget;
    bool is_followed = gadget && gadget->Activation & GACT_FOLLOWMOUSE;
    if (window && (is_followed || window->Flags & WFLG_REPORTMOUSE))
        report(window, IDCMP_MOUSEMOVE, IECODE_NOBUTTON, NULL);
}

bool ask_to_verify(struct Window *window, ULONG class, UWORD code)
{
    struct IntuitionState *state = INTUITION;
    Forbid();
    state->verify_code = code;
    state->verify = wants(window, class) ? send(window, class, code, NULL) : NULL;
    Permit();
    for (WORD step = 0; state->verify && step < VERIFY_STEPS; step++) {
        unlock_intuition();
        sleep_micros(VERIFY_STEP_MICROS);
        lock_intuition();
        collect_replies();
    }
    bool is_answered = !state->verify;
    state->verify = NULL;
    return is_answered && state->verify_code != MENUCANCEL && window_exists(window);
}

/* With no flags it takes back what the program has not read, from a shared port too, and frees only its own. */
BOOL ModifyIDCMP(struct Window *window, ULONG flags)
{
    struct PrivateWindow *own = private_window(window);
    if (flags && !window->UserPort && !(window->UserPort = own->own_port = own->own_port ?: CreateMsgPort()))
        return false;
    Forbid();
    window->IDCMPFlags = flags;
    window->WindowPort = flags ? &INTUITION->replies : NULL;
    if (!flags && window->UserPort && TypeOfMem(window->UserPort)) {
        for (struct Node *node = window->UserPort->mp_MsgList.lh_Head, *next; node && (ULONG)node != ~0ul && (next = node->ln_Succ); node = next)
            if (((struct Message *)node)->mn_ReplyPort == &INTUITION->replies && ((struct PrivateMessage *)node)->window == window)
                Remove(node), retire((APTR)node);
    }
    if (!flags) {
        bool is_lent = false;
        FOR_EACH_SCREEN(screen)
            FOR_EACH_WINDOW(other, screen)
                if (other != window && own->own_port && other->UserPort == own->own_port && !is_lent)
                    private_window(other)->own_port = own->own_port, is_lent = true;
        if (own->own_port && !is_lent && own->own_port == window->UserPort && own->own_port->mp_SigTask == SysBase->ThisTask)
            DeleteMsgPort(own->own_port);
        window->UserPort = own->own_port = NULL;
    }
    Permit();
    return true;
}

/* Compilers disagreed on the order of its arguments. */
void ReportMouse(LONG is_on, struct Window *window)
{
    if (!window_exists(window) && window_exists((APTR)is_on))
        return ReportMouse((LONG)window, (APTR)is_on);
    Forbid();
    SET_FLAG(window->Flags, WFLG_REPORTMOUSE, (WORD)is_on);
    Permit();
}

LONG SetMouseQueue(struct Window *window, UWORD limit)
{
    if (!window_exists(window))
        return -1;
    LONG old = private_window(window)->mouse_limit;
    private_window(window)->mouse_limit = limit;
    return old;
}
