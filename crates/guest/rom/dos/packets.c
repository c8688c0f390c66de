/* Packets: how a process asks a handler for something, and what it does when the disk is at fault. */
#include "dos.h"

enum { MAX_LINKS = 8 };

LONG SetIoErr(LONG error)
{
    LONG old = IoErr();
    if (is_process())
        set_error(error);
    return old;
}

LONG IoErr(void) { return is_process() ? this_process()->pr_Result2 : 0; }
LONG fail(LONG error) { return SetIoErr(error), 0; }

void SendPkt(struct DosPacket *packet, struct MsgPort *port, struct MsgPort *reply)
{
    packet->dp_Port = packet->dp_Link->mn_ReplyPort = reply;
    PutMsg(port, packet->dp_Link);
}

void ReplyPkt(struct DosPacket *packet, LONG result, LONG error)
{
    if (!packet)
        return;
    struct MsgPort *sender = packet->dp_Port;
    packet->dp_Res1 = result, packet->dp_Res2 = error;
    packet->dp_Link->mn_Node.ln_Name = (char *)packet;
    packet->dp_Port = &this_process()->pr_MsgPort;
    PutMsg(sender, packet->dp_Link);
}

/* No handler offers a way to do it. */
void AbortPkt(struct MsgPort *port, struct DosPacket *packet) {}

CALLBACK(a0, struct Message *, call_packet_waiter, (APTR, a0))

struct DosPacket *WaitPkt(void)
{
    struct Process *self = this_process();
    struct Message *message = self->pr_PktWait ? call_packet_waiter(self->pr_PktWait) : NULL;
    while (!message && !(message = GetMsg(&self->pr_MsgPort)))
        Wait(SIGF_DOS);
    return (APTR)message->mn_Node.ln_Name;
}

/* Other messages, such as Workbench's, stay in the port. */
static void wait_for_reply(struct MsgPort *port, struct Message *message)
{
    ULONG signal = 1ul << port->mp_SigBit;
    Disable();
    for (struct Node *node = port->mp_MsgList.lh_Head; node != &message->mn_Node;) {
        if (!(node = node->ln_Succ)) {
            Wait(signal);
            node = port->mp_MsgList.lh_Head;
        }
    }
    Remove(&message->mn_Node);
    if (!is_list_empty(&port->mp_MsgList))
        SetSignal(signal, signal);
    Enable();
}

LONG DoPkt(struct MsgPort *port, LONG action, LONG arg1, LONG arg2, LONG arg3, LONG arg4, LONG arg5)
{
    if (!port)
        return fail(ERROR_ACTION_NOT_KNOWN);
    ON_LONG_WORD(struct StandardPacket, sent, 1);
    struct MsgPort own, *reply = is_process() ? &this_process()->pr_MsgPort : &own;
    if (reply == &own)
        init_port(&own, SysBase->ThisTask, SIGB_DOS);
    sent->sp_Msg.mn_Node.ln_Name = (char *)&sent->sp_Pkt;
    sent->sp_Msg.mn_Node.ln_Pri = 0;
    sent->sp_Msg.mn_Length = sizeof *sent;
    sent->sp_Pkt = (struct DosPacket){&sent->sp_Msg, reply, action, 0, 0, arg1, arg2, arg3, arg4, arg5};
    SendPkt(&sent->sp_Pkt, port, reply);
    if (reply != &own && this_process()->pr_PktWait)
        WaitPkt();
    else
        wait_for_reply(reply, &sent->sp_Msg);
    SetIoErr(sent->sp_Pkt.dp_Res2);
    return sent->sp_Pkt.dp_Res1;
}

LONG ask_handler(struct MsgPort *port, LONG action, LONG arg1, LONG arg2, LONG arg3)
{
    return DoPkt(port, action, arg1, arg2, arg3, 0, 0);
}

bool should_retry(LONG type, LONG subject, struct MsgPort *port)
{
    switch (IoErr()) {
    case ERROR_DISK_NOT_VALIDATED: case ERROR_DISK_WRITE_PROTECTED: case ERROR_DISK_FULL: case ERROR_DEVICE_NOT_MOUNTED:
    case ERROR_NOT_A_DOS_DISK: case ERROR_NO_DISK: case ABORT_DISK_ERROR:
        return !vector_ErrorReport(IoErr(), type, subject, port);
    default:
        return false;
    }
}

LONG ask_about_lock(BPTR lock, LONG action, LONG arg2, LONG arg3)
{
    for (;;) {
        struct MsgPort *port = lock ? ((struct FileLock *)BADDR(lock))->fl_Task : GetFileSysTask();
        LONG result = ask_handler(port, action, lock, arg2, arg3);
        if (result || !should_retry(REPORT_LOCK, lock, port))
            return result;
    }
}

LONG ask_about_file(BPTR file, LONG action, LONG arg2, LONG arg3)
{
    struct FileHandle *handle = BADDR(file);
    bool counts = action == ACTION_READ || action == ACTION_WRITE || action == ACTION_SEEK || action == ACTION_SET_FILE_SIZE;
    if (!handle)
        return fail(ERROR_INVALID_LOCK) - counts;
    for (;;) {
        LONG result = ask_handler(handle->fh_Type, action, handle->fh_Arg1, arg2, arg3);
        if (result != -counts || !should_retry(REPORT_STREAM, file, handle->fh_Type))
            return result;
    }
}

/* A multi-assign's later drawers are tried for what the first lacks. */
LONG ask_about_path(const char *path, LONG action, const LONG *first, LONG extra, LONG extra2, struct MsgPort **port)
{
    ON_LONG_WORD(UBYTE, name, MAX_PATH + 1);
    char *followed = NULL;
    struct DevProc *place = NULL;
    LONG result = 0;
    for (WORD links = 0; (place = GetDeviceProc(path ?: "", place));) {
        if (!to_bstr(name, path ?: "", MAX_PATH + 1)) {
            fail(ERROR_LINE_TOO_LONG);
            break;
        }
        if (port)
            *port = place->dvp_Port;
        result = first ? DoPkt(place->dvp_Port, action, *first, place->dvp_Lock, MKBADDR(name), extra, 0)
                       : DoPkt(place->dvp_Port, action, place->dvp_Lock, MKBADDR(name), extra, extra2, 0);
        LONG error = IoErr();
        if (result)
            break;
        if (error == ERROR_OBJECT_NOT_FOUND && place->dvp_Flags & DVPF_ASSIGN)
            continue;
        if (error == ERROR_IS_SOFT_LINK) {
            char *target = links++ < MAX_LINKS ? allocate(MAX_PATH) : NULL;
            bool is_read = target && ReadLink(place->dvp_Port, place->dvp_Lock, path, target, MAX_PATH) > 0;
            release(followed);
            path = followed = target;
            if (!is_read) {
                fail(ERROR_TOO_MANY_LEVELS);
                break;
            }
        } else if (!should_retry(REPORT_LOCK, place->dvp_Lock, place->dvp_Port)) {
            break;
        }
        FreeDeviceProc(place);
        place = NULL;
    }
    if (!result && IoErr() == ERROR_NO_MORE_ENTRIES)
        fail(ERROR_OBJECT_NOT_FOUND);
    FreeDeviceProc(place);
    release(followed);
    return result;
}

APTR AllocDosObject(LONG type, const struct TagItem *tags)
{
    static const UWORD sizes[] = {sizeof(struct FileHandle), sizeof(struct ExAllControl) + sizeof(struct FileInfoBlock),
                                  sizeof(struct FileInfoBlock), sizeof(struct StandardPacket), 0, sizeof(struct RDArgs)};
    if ((ULONG)type >= COUNT(sizes))
        return (APTR)fail(ERROR_BAD_NUMBER);
    APTR object = type == DOS_CLI ? make_cli() : allocate(sizes[type]);
    if (!object)
        return (APTR)fail(ERROR_NO_FREE_STORE);
    if (type == DOS_FILEHANDLE)
        ((struct FileHandle *)object)->fh_Pos = ((struct FileHandle *)object)->fh_End = -1;
    if (type != DOS_STDPKT)
        return object;
    struct StandardPacket *packet = object;
    packet->sp_Msg.mn_Node.ln_Name = (char *)&packet->sp_Pkt;
    packet->sp_Msg.mn_Length = sizeof *packet;
    packet->sp_Pkt.dp_Link = &packet->sp_Msg;
    return &packet->sp_Pkt;
}

void FreeDosObject(LONG type, CPTR object)
{
    if (!object)
        return;
    if (type == DOS_FILEHANDLE)
        drop_buffer(MKBADDR(object)), ((struct FileHandle *)object)->fh_Arg2 = WAS_FREED;
    if (type == DOS_CLI)
        free_path_list(((const struct CommandLineInterface *)object)->cli_CommandDir);
    release(type == DOS_STDPKT ? (APTR)CONTAINER_OF(object, struct StandardPacket, sp_Pkt) : (APTR)object);
}
