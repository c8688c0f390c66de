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

void serve_reads(void)
{
    while (reads.mlh_Head->mln_Succ && fill((APTR)reads.mlh_Head))
        finish_request((APTR)RemHead((APTR)&reads), 0);
}

LONG abort_io(struct IORequest *request)
{
    Disable();
    for (struct Node *node = (APTR)reads.mlh_Head, *next; (next = node->ln_Succ); node = next) {
        if (!request || node == (APTR)request) {
            Remove(node);
            finish_request((APTR)node, IOERR_ABORTED);
        }
    }
    Enable();
    return 0;
}

void begin_io(struct IOStdReq *request)
{
    request->io_Actual = 0;
    request->io.io_Message.mn_Node.ln_Type = NT_MESSAGE;
    switch (request->io.io_Command) {
    case CMD_READ:
        if (!request->io_Length)
            break;
        request->io.io_Flags &= ~IOF_QUICK;
        Disable();
        AddTail((APTR)&reads, (APTR)request);
        serve_reads();
        Enable();
        return;
    case CMD_RESET: case CMD_FLUSH: abort_io(NULL); break;
    case CMD_START: case CMD_STOP: break;
    default: finish_request(&request->io, perform(request)); return;
    }
    finish_request(&request->io, 0);
}
