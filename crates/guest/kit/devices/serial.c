/* serial.device, which sends through Paula's UART at the chosen rate. */
#include "port.h"

#define SERDATR (*(volatile UWORD *)0xDFF018)
#define SERDAT (*(volatile UWORD *)0xDFF030)
#define SERPER (*(volatile UWORD *)0xDFF032)
enum { SERDATR_TBE = 1 << 13, PAL_COLOUR_CLOCK = 3546895, NTSC_COLOUR_CLOCK = 3579545 };
enum { SDCMD_QUERY = CMD_NONSTD, SDCMD_BREAK, SDCMD_SETPARAMS };
enum { SerErr_BaudMismatch = 2, SerErr_InvParam = 5, SERF_PARTY_ON = 1, SERF_PARTY_ODD = 2 };
/* The lines are active low: no data set is ready, and there is no carrier. */
enum { STATUS_NO_MODEM = 0x38, LOWEST_BAUD = 110, HIGHEST_BAUD = 292000 };

struct Parameters {
    ULONG io_CtlChar, io_RBufLen, io_ExtFlags, io_Baud, io_BrkTime, io_TermArray[2];
    UBYTE io_ReadLen, io_WriteLen, io_StopBits, io_SerFlags;
};
struct IOExtSer { struct IOStdReq IOSer; struct Parameters parameters; UWORD io_Status; };

static struct Parameters current = {0x11130000, 512, 0, 9600, 250000, {0, 0}, 8, 8, 1, 0};

LONG open_unit(struct IORequest *request, ULONG unit, ULONG flags)
{
    struct Parameters *parameters = &((struct IOExtSer *)request)->parameters;
    current.io_SerFlags = parameters->io_SerFlags;
    *parameters = current;
    return 0;
}

/* The data bits, then parity if any, then the stop bits. */
static UWORD frame(UBYTE byte)
{
    int bits = current.io_WriteLen, word = byte & ((1 << bits) - 1);
    if (current.io_SerFlags & SERF_PARTY_ON) {
        int parity = current.io_SerFlags & SERF_PARTY_ODD ? 1 : 0;
        for (int rest = word; rest; rest >>= 1)
            parity ^= rest & 1;
        word |= parity << bits++;
    }
    return word | (current.io_StopBits > 1 ? 3 : 1) << bits;
}

static void send(struct IOStdReq *request)
{
    SERPER = (SysBase->PowerSupplyFrequency == 50 ? PAL_COLOUR_CLOCK : NTSC_COLOUR_CLOCK) / current.io_Baud - 1;
    for (ULONG length = write_length(request); request->io_Actual < length; request->io_Actual++) {
        while (!(SERDATR & SERDATR_TBE)) {}
        SERDAT = frame(((UBYTE *)request->io_Data)[request->io_Actual]);
    }
}

LONG perform(struct IOStdReq *request)
{
    struct IOExtSer *serial = (APTR)request;
    switch (request->io.io_Command) {
    case CMD_WRITE: send(request); return 0;
    case SDCMD_QUERY: serial->io_Status = STATUS_NO_MODEM; return 0;
    case SDCMD_SETPARAMS:
        if (serial->parameters.io_Baud < LOWEST_BAUD || serial->parameters.io_Baud > HIGHEST_BAUD)
            return SerErr_BaudMismatch;
        if (serial->parameters.io_WriteLen > 8)
            return SerErr_InvParam;
        current = serial->parameters;
        return 0;
    case SDCMD_BREAK: report_missing("serial.device", "SDCMD_BREAK");
    }
    return IOERR_NOCMD;
}

PORT_DEVICE("serial.device")
