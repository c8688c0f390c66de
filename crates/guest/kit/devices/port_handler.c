/* The handler of PRT:, PAR:, SER: and SPEAK:, which passes what is written to a device. DOS starts
 * it with a packet that names its node; it then stays, and opens the device for each file. */
#include "../common/host.h"

/* Enough for the longest of the devices' requests. */
enum { REQUEST_BYTES = 96, PHONEME_BYTES = 1024 };
static const char NARRATOR[] = "narrator.device";

__asm__(".section .entry, \"ax\"\njmp serve\n.text");

static struct DosPacket *next_packet(struct MsgPort *port)
{
    WaitPort(port);
    return (APTR)GetMsg(port)->mn_Node.ln_Name;
}

static void reply(struct DosPacket *packet, LONG result, LONG error)
{
    struct MsgPort *sender = packet->dp_Port;
    packet->dp_Res1 = result;
    packet->dp_Res2 = error;
    packet->dp_Port = &this_process()->pr_MsgPort;
    PutMsg(sender, packet->dp_Link);
}

static bool write(struct IOStdReq *request, CPTR data, LONG bytes)
{
    request->io.io_Command = CMD_WRITE;
    request->io_Data = (APTR)data;
    request->io_Length = bytes;
    return !(BYTE)DoIO(&request->io);
}

static bool speak(struct IOStdReq *request, const char *text, LONG bytes)
{
    char phonemes[PHONEME_BYTES];
    for (LONG used; bytes > 0; text += used, bytes -= used) {
        used = ask_host(SERVICE_TRANSLATE, (ULONG)text, bytes, (ULONG)phonemes, sizeof phonemes);
        if (!used || !write(request, phonemes, strlen(phonemes)))
            return false;
    }
    return true;
}

static void answer(struct DosPacket *packet, const char *device)
{
    struct IOStdReq *request = (APTR)packet->dp_Arg1;
    switch (packet->dp_Type) {
    case ACTION_FINDINPUT: case ACTION_FINDOUTPUT: case ACTION_FINDUPDATE:
        request = open_device(device, 0, REQUEST_BYTES);
        ((struct FileHandle *)BADDR(packet->dp_Arg1))->fh_Arg1 = (LONG)request;
        return reply(packet, request ? DOSTRUE : DOSFALSE, request ? 0 : ERROR_OBJECT_IN_USE);
    case ACTION_WRITE:
        if (device == NARRATOR ? speak(request, (char *)packet->dp_Arg2, packet->dp_Arg3) : write(request, (APTR)packet->dp_Arg2, packet->dp_Arg3))
            return reply(packet, packet->dp_Arg3, 0);
        return reply(packet, -1, ERROR_WRITE_PROTECTED);
    case ACTION_READ: return reply(packet, 0, 0);
    case ACTION_END:
        close_device(request);
        return reply(packet, DOSTRUE, 0);
    case ACTION_IS_FILESYSTEM: return reply(packet, DOSFALSE, 0);
    }
    reply(packet, packet->dp_Type == ACTION_SEEK ? -1 : DOSFALSE, ERROR_ACTION_NOT_KNOWN);
}

void serve(void)
{
    __asm__("move.l 4.w, %0" : "=g"(SysBase));
    struct MsgPort *port = &this_process()->pr_MsgPort;
    struct DosPacket *packet = next_packet(port);
    struct DosList *node = BADDR(packet->dp_Arg3);
    const char *name = (char *)BADDR(node->dol_Name) + 1;
    const char *device = starts_caseless(name, "SER") ? "serial.device"
                         : starts_caseless(name, "PAR") ? "parallel.device"
                         : starts_caseless(name, "PRT") ? "printer.device" : NARRATOR;
    node->dol_Task = port;
    reply(packet, DOSTRUE, 0);
    for (;;)
        answer(next_packet(port), device);
}
