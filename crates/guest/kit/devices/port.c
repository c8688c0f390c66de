#include "port.h"

static struct MinList reads;

bool set_up(struct Library *base)
{
    new_list(&reads);
    return true;
}

ULONG write_length(const struct IOStdReq *request)
{
    return (LONG)request->io_Length < 0 ? strlen(request->io_Data) : request->io_Length;
}

/* Aborts one waiting read, or all of them if it is NULL. */
LONG abort_io(struct IORequest *request)
{
    Forbid();
    for (struct Node *node = (APTR)reads.mlh_Head, *next; (next = node->ln_Succ); node = next) {
        if (!request || node == (APTR)request) {
            Remove(node);
            finish_request((APTR)node, IOERR_ABORTED);
        }
    }
    Permit();
    return 0;
}

void close_unit(struct IORequest *request) { abort_io(request); }

void begin_io(struct IOStdReq *request)
{
    request->io_Actual = 0;
    request->io.io_Message.mn_Node.ln_Type = NT_MESSAGE;
    switch (request->io.io_Command) {
    case CMD_READ:
        if (!request->io_Length)
            break;
        request->io.io_Flags &= ~IOF_QUICK;
        Forbid();
        AddTail((APTR)&reads, (APTR)request);
        Permit();
        return;
    case CMD_RESET: case CMD_FLUSH: abort_io(NULL); break;
    case CMD_CLEAR: case CMD_START: case CMD_STOP: break;
    default: finish_request(&request->io, perform(request)); return;
    }
    finish_request(&request->io, 0);
}
