/* The input handler, and a message's walk through the objects. */
#include "commodities.h"
#include "library.h"

enum { HANDLER_PRIORITY = 53, DEEPEST = 16 };

struct CxMsg {
    struct Message message;
    LONG type, id;
    bool is_disposed;
    /* The object that it goes to next, and those after which it goes on when a list ends. */
    struct Node *next, *returns[DEEPEST];
    WORD depth;
    struct InputEvent event;
    /* What the event of a new pointer position points to. */
    struct IENewTablet position;
};

static struct List waiting;
/* Messages that programs have answered, and those whose events were last passed on. */
static struct MsgPort spent = {.mp_Flags = PA_IGNORE};

LONG message_type(const struct CxMsg *message) { return message->type; }
LONG message_id(const struct CxMsg *message) { return message->id; }
APTR message_data(struct CxMsg *message) { return message ? &message->event : NULL; }
void route_message(struct CxMsg *message, struct CxObj *object) { message->next = &object->node; }
void dispose_message(struct CxMsg *message) { message->is_disposed = true; }

void divert_message(struct CxMsg *message, struct CxObj *parent, struct CxObj *after)
{
    if (message->depth == DEEPEST)
        return;
    message->returns[message->depth++] = &after->node;
    message->next = parent->children.lh_Head;
}

/* A message with an event, on the way that another has come, if one is given. */
static struct CxMsg *new_message(const struct InputEvent *event, const struct CxMsg *model)
{
    struct CxMsg *message = allocate(sizeof *message);
    if (!message)
        return NULL;
    if (model)
        *message = *model;
    message->message = (struct Message){.mn_ReplyPort = &spent, .mn_Length = sizeof *message};
    message->type = CXM_IEVENT;
    message->event = *event;
    message->event.ie_NextEvent = NULL;
    if (event->ie_Class == IECLASS_NEWPOINTERPOS && event->ie_SubClass != IESUBCLASS_COMPATIBLE)
        message->event.ie_EventAddress = memcpy(&message->position, event->ie_EventAddress, sizeof message->position);
    return message;
}

static void send(struct MsgPort *port, const struct InputEvent *event, LONG type, LONG id)
{
    struct CxMsg *message = port ? new_message(event, NULL) : NULL;
    if (!message)
        return;
    message->type = type;
    message->id = id;
    PutMsg(port, &message->message);
}

void send_command(struct CxObj *broker, LONG command)
{
    send(broker->target, &(struct InputEvent){0}, CXM_COMMAND, command);
}

void add_events(const struct InputEvent *events)
{
    ObtainSemaphore(&network);
    for (struct CxMsg *message; events && (message = new_message(events, NULL)); events = events->ie_NextEvent)
        AddTail(&waiting, &message->message.mn_Node);
    ReleaseSemaphore(&network);
}

/* A program's function takes its arguments from the stack or from A0 and A1, as its compiler likes. */
void call_custom(APTR function, struct CxMsg *message, struct CxObj *object);
__asm__(".text\n"
        "call_custom: movem.l %d2-%d7/%a2-%a6, -(%sp)\n"
        "move.l 48(%sp), %a2\n"
        "movem.l 52(%sp), %a0-%a1\n"
        "movem.l %a0-%a1, -(%sp)\n"
        "jsr (%a2)\n"
        "addq.l #8, %sp\n"
        "movem.l (%sp)+, %d2-%d7/%a2-%a6\n"
        "rts");

static void visit(struct CxMsg *message, struct CxObj *object)
{
    switch (object->node.ln_Type) {
    case CX_FILTER:
        if (object->errors & COERR_BADFILTER || !match_expression(&message->event, &object->filter))
            return;
        /* fall through */
    case CX_BROKER: return divert_message(message, object, object);
    case CX_TYPEFILTER: return message->type & (LONG)object->target ? divert_message(message, object, object) : (void)0;
    case CX_SEND: return send(object->target, &message->event, message->type, object->id);
    case CX_SIGNAL: return Signal(object->target, 1ul << object->id);
    case CX_CUSTOM:
        message->id = object->id;
        return call_custom(object->target, message, object);
    case CX_TRANSLATE:
        /* The list is in reverse order. */
        for (const struct InputEvent *event = object->target; event; event = event->ie_NextEvent) {
            struct CxMsg *made = new_message(event, message);
            if (made) {
                made->event.ie_TimeStamp = message->event.ie_TimeStamp;
                AddHead(&waiting, &made->message.mn_Node);
            }
        }
        /* fall through */
    case CX_ZERO: return dispose_message(message);
    }
}

static void walk(struct CxMsg *message)
{
    message->next = message->next ?: brokers.lh_Head;
    while (!message->is_disposed && (message->next->ln_Succ || message->depth)) {
        struct CxObj *object = (APTR)message->next;
        message->next = object->node.ln_Succ ?: message->returns[--message->depth]->ln_Succ;
        if (object->node.ln_Succ && object->is_active)
            visit(message, object);
    }
}

struct InputEvent *handle_events(struct InputEvent *events)
{
    for (struct Message *old; (old = GetMsg(&spent));)
        release(old);
    if (!brokers.lh_Head->ln_Succ && !waiting.lh_Head->ln_Succ)
        return events;
    struct InputEvent *first = NULL, **end = &first;
    ObtainSemaphore(&network);
    add_events(events);
    for (struct CxMsg *message; (message = (APTR)RemHead(&waiting));) {
        walk(message);
        if (!message->is_disposed) {
            message->event.ie_NextEvent = NULL;
            *end = &message->event;
            end = &message->event.ie_NextEvent;
        }
        ReplyMsg(&message->message);
    }
    ReleaseSemaphore(&network);
    return first;
}
REGISTER_ENTRY(handler_entry, handle_events, a0)

bool start_handler(void)
{
    static struct Interrupt handler = {{.ln_Pri = HANDLER_PRIORITY, .ln_Name = "commodities"}, NULL, handler_entry};
    struct IOStdReq *input = open_device("input.device", 0, sizeof *input);
    if (!input)
        return false;
    new_list(&waiting);
    new_list(&spent.mp_MsgList);
    input->io.io_Command = IND_ADDHANDLER;
    input->io_Data = &handler;
    DoIO(&input->io);
    close_device(input);
    return true;
}
