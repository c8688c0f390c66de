/* Requests to devices. */
#pragma once
#include "../call.h"
#include "libraries.h"
#include "tasks.h"

struct IORequest {
    struct Message io_Message;
    struct Library *io_Device;
    APTR io_Unit;
    UWORD io_Command;
    UBYTE io_Flags;
    BYTE io_Error;
};
struct IOStdReq {
    struct IORequest io;
    ULONG io_Actual, io_Length;
    APTR io_Data;
    ULONG io_Offset;
};
enum {
    CMD_INVALID, CMD_RESET, CMD_READ, CMD_WRITE, CMD_UPDATE, CMD_CLEAR, CMD_STOP, CMD_START,
    CMD_FLUSH, CMD_NONSTD,
};
enum { IOF_QUICK = 1 };
enum {
    IOERR_OPENFAIL = -1, IOERR_ABORTED = -2, IOERR_NOCMD = -3, IOERR_BADLENGTH = -4,
    IOERR_BADADDRESS = -5, IOERR_UNITBUSY = -6, IOERR_SELFTEST = -7,
};
enum { DEV_BEGINIO = -30, DEV_ABORTIO = -36 };

struct Unit { struct MsgPort unit_MsgPort; UBYTE unit_flags, unit_pad; UWORD unit_OpenCnt; };
enum { UNITF_ACTIVE = 1, UNITF_INTASK = 2 };

/* Unlike SendIO, it keeps the request's flags. */
CALL_WITH_BASE(a1->io_Device, -30, void, BeginIO, (struct IORequest *, a1))
