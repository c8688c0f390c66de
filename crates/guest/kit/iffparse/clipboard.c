/* The clipboard as a stream. */
#include "amiga/clipboard.h"
#include "iff.h"
#include "library.h"

void close_clipboard(struct ClipboardHandle *handle)
{
    if (!handle)
        return;
    if (handle->cbh_Req.io.io_Device)
        CloseDevice(&handle->cbh_Req.io);
    FreeSignal((BYTE)handle->cbh_CBport.mp_SigBit);
    FreeSignal((BYTE)handle->cbh_SatisfyPort.mp_SigBit);
    release(handle);
}

static bool start_port(struct MsgPort *port)
{
    *port = (struct MsgPort){{.ln_Type = NT_MSGPORT}, PA_SIGNAL, AllocSignal(-1), {SysBase->ThisTask}};
    new_list(&port->mp_MsgList);
    return (BYTE)port->mp_SigBit >= 0;
}

struct ClipboardHandle *open_clipboard(ULONG unit)
{
    struct ClipboardHandle *handle = allocate(sizeof *handle);
    if (!handle)
        return NULL;
    struct IORequest *request = &handle->cbh_Req.io;
    request->io_Message = (struct Message){.mn_ReplyPort = &handle->cbh_CBport, .mn_Length = sizeof handle->cbh_Req};
    if ((start_port(&handle->cbh_CBport) & start_port(&handle->cbh_SatisfyPort)) &&
        !OpenDevice("clipboard.device", unit, request, 0))
        return handle;
    request->io_Device = NULL;
    close_clipboard(handle);
    return NULL;
}

static bool fails(struct IOClipReq *request, UWORD command, APTR data, ULONG bytes)
{
    request->io.io_Command = command;
    request->io_Data = data;
    request->io_Length = bytes;
    return DoIO(&request->io);
}

LONG on_clipboard(const struct IFFHandle *iff, const struct IFFStreamCmd *order)
{
    struct IOClipReq *request = (APTR)iff->iff_Stream;
    switch (order->sc_Command) {
    case IFFCMD_INIT: request->io_ClipID = request->io_Offset = 0; return false;
    case IFFCMD_SEEK: request->io_Offset += order->sc_NBytes; return false;
    case IFFCMD_WRITE: return fails(request, CMD_WRITE, order->sc_Buf, order->sc_NBytes);
    case IFFCMD_READ: return fails(request, CMD_READ, order->sc_Buf, order->sc_NBytes) || request->io_Actual != order->sc_NBytes;
    /* Reading past the end lets go of the clip. */
    default: return fails(request, iff->iff_Flags & IFFF_WRITE ? CMD_UPDATE : CMD_READ, NULL, 0x7FFFFFFF);
    }
}
REGISTER_ENTRY(clipboard_entry, on_clipboard, a2, a1)

void init_iff_as_clip(struct Iff *iff)
{
    static const struct Hook stream = {.h_Entry = clipboard_entry};
    init_iff(iff, IFFF_FSEEK | IFFF_RSEEK, &stream);
}
