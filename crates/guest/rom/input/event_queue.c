#include "event_queue.h"

static void fill_read(struct EventQueue *queue, struct IOStdReq *read)
{
    struct InputEvent *event = read->io_Data;
    for (read->io_Actual = 0; queue->count && read->io_Actual + sizeof *event <= read->io_Length; event++) {
        struct QueuedEvent *next = &queue->events[queue->first++ % QUEUED_EVENTS];
        *event = (struct InputEvent){event + 1, queue->class, queue->subclass, next->code, next->qualifier,
                                     {{next->x, next->y}}};
        queue->count--;
        read->io_Actual += sizeof *event;
    }
    event[-1].ie_NextEvent = NULL;
    finish_request(&read->io, 0);
}

void queue_event(struct EventQueue *queue, struct QueuedEvent event)
{
    Disable();
    if (queue->count < QUEUED_EVENTS)
        queue->events[(UBYTE)(queue->first + queue->count++) % QUEUED_EVENTS] = event;
    struct IOStdReq *read = (APTR)RemHead(&queue->reads);
    if (read)
        fill_read(queue, read);
    Enable();
}

void begin_queue_io(struct EventQueue *queue, struct IOStdReq *request)
{
    UWORD command = request->io.io_Command;
    Disable();
    if (command == KBD_READEVENT && request->io_Length < sizeof(struct InputEvent)) {
        finish_request(&request->io, IOERR_BADLENGTH);
    } else if (command == KBD_READEVENT && queue->count) {
        fill_read(queue, request);
    } else if (command == KBD_READEVENT) {
        request->io.io_Flags &= ~IOF_QUICK;
        request->io.io_Message.mn_Node.ln_Type = NT_MESSAGE;
        AddTail(&queue->reads, &request->io.io_Message.mn_Node);
    } else {
        if (command == CMD_CLEAR || command == CMD_RESET)
            queue->count = 0;
        if (command == CMD_FLUSH || command == CMD_RESET)
            FOR_EACH_NODE(struct IORequest, read, &queue->reads)
                abort_queue_io(queue, read);
        bool is_known = command == CMD_RESET || (command >= CMD_CLEAR && command <= CMD_FLUSH);
        finish_request(&request->io, is_known ? 0 : IOERR_NOCMD);
    }
    Enable();
}

LONG abort_queue_io(struct EventQueue *queue, struct IORequest *request)
{
    LONG result = -1;
    Disable();
    FOR_EACH_NODE(struct IORequest, read, &queue->reads)
        if (read == request) {
            Remove(&read->io_Message.mn_Node);
            finish_request(read, IOERR_ABORTED);
            result = 0;
        }
    Enable();
    return result;
}
