/* Message ports, and the requests that are answered at them. messages.s carries the messages. */
#include "exec.h"

void init_port(struct MsgPort *port, struct Task *task, UBYTE signal)
{
    port->mp_Node.ln_Type = NT_MSGPORT;
    port->mp_Flags = task ? PA_SIGNAL : PA_IGNORE;
    port->mp_SigBit = signal;
    port->mp_SigTask = task;
    new_list(&port->mp_MsgList);
}

void AddPort(struct MsgPort *port)
{
    port->mp_Node.ln_Type = NT_MSGPORT;
    new_list(&port->mp_MsgList);
    add_named_node(&SysBase->PortList, &port->mp_Node);
}

void RemPort(struct MsgPort *port) { remove_shared_node(&port->mp_Node); }
struct MsgPort *FindPort(const char *name) { return (APTR)find_shared_node(&SysBase->PortList, name); }

struct MsgPort *CreateMsgPort(void)
{
    BYTE signal = AllocSignal(-1);
    struct MsgPort *port = signal < 0 ? NULL : vector_AllocMem(sizeof *port, MEMF_PUBLIC | MEMF_CLEAR);
    if (port)
        init_port(port, SysBase->ThisTask, signal);
    else
        FreeSignal(signal);
    return port;
}

void DeleteMsgPort(struct MsgPort *port)
{
    if (port) {
        FreeSignal(port->mp_SigBit);
        vector_FreeMem(port, sizeof *port);
    }
}

APTR CreateIORequest(struct MsgPort *port, ULONG bytes)
{
    struct Message *message = port ? vector_AllocMem(bytes, MEMF_PUBLIC | MEMF_CLEAR) : NULL;
    if (message)
        *message = (struct Message){{.ln_Type = NT_REPLYMSG}, port, bytes};
    return message;
}

void DeleteIORequest(APTR request)
{
    if (request)
        vector_FreeMem(request, ((struct Message *)request)->mn_Length);
}

struct IORequest *CheckIO(struct IORequest *request)
{
    bool is_busy = !(request->io_Flags & IOF_QUICK) && request->io_Message.mn_Node.ln_Type == NT_MESSAGE;
    return is_busy ? NULL : request;
}

void finish_request(struct IORequest *request, LONG error)
{
    request->io_Error = error;
    if (!(request->io_Flags & IOF_QUICK))
        vector_ReplyMsg(&request->io_Message);
}
