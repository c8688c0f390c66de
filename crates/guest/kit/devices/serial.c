/* serial.device, which sends and receives through Paula's UART at the chosen rate. */
#include "amiga/hardware.h"
#include "port.h"

#define SERDATR (*(volatile UWORD *)0xDFF018)
#define SERDAT (*(volatile UWORD *)0xDFF030)
#define SERPER (*(volatile UWORD *)0xDFF032)
#define CIAB_PRA (*(volatile UBYTE *)0xBFD000)
enum { SERDATR_TBE = 1 << 13, PAL_COLOUR_CLOCK = 3546895, NTSC_COLOUR_CLOCK = 3579545 };
enum { SDCMD_QUERY = CMD_NONSTD, SDCMD_BREAK, SDCMD_SETPARAMS };
enum { SerErr_BaudMismatch = 2, SerErr_InvParam = 5, SERF_PARTY_ON = 1, SERF_PARTY_ODD = 2, SERF_EOFMODE = 0x40 };
/* DSR, CTS and CD have the same places in io_Status as in the CIA, and are active low. */
enum { HANDSHAKE_LINES = 0x38, LOWEST_BAUD = 110, HIGHEST_BAUD = 292000, BUFFER_BYTES = 8192 };

struct Parameters {
    ULONG io_CtlChar, io_RBufLen, io_ExtFlags, io_Baud, io_BrkTime, io_TermArray[2];
    UBYTE io_ReadLen, io_WriteLen, io_StopBits, io_SerFlags;
};
struct IOExtSer { struct IOStdReq IOSer; struct Parameters parameters; UWORD io_Status; };

static struct Parameters current = {0x11130000, 512, 0, 9600, 250000, {0, 0}, 8, 8, 1, 0};

/* What has arrived and has not been read. The counts wrap round. */
static UBYTE buffer[BUFFER_BYTES];
static volatile UWORD put, taken;
static int users;

static UWORD buffered(void) { return put - taken; }

static bool is_terminator(UBYTE byte)
{
    for (size_t place = 0; place < sizeof current.io_TermArray; place++)
        if (((UBYTE *)current.io_TermArray)[place] == byte)
            return current.io_SerFlags & SERF_EOFMODE;
    return false;
}

bool fill(struct IOStdReq *request)
{
    while (request->io_Actual < request->io_Length && buffered()) {
        UBYTE byte = buffer[taken++ % BUFFER_BYTES];
        ((UBYTE *)request->io_Data)[request->io_Actual++] = byte;
        if (is_terminator(byte) || (!byte && (LONG)request->io_Length < 0))
            return true;
    }
    return request->io_Actual == request->io_Length;
}

void receive(void)
{
    UBYTE byte = SERDATR & ((1 << current.io_ReadLen) - 1);
    custom.intreq = INTF_RBF;
    if (buffered() < BUFFER_BYTES)
        buffer[put++ % BUFFER_BYTES] = byte;
    serve_reads();
}
REGISTER_ENTRY(receive_entry, receive, a1)
static struct Interrupt receiver = {{.ln_Type = NT_INTERRUPT, .ln_Name = "serial.device"}, NULL, receive_entry};
static struct Interrupt *earlier_receiver;

static void set_rate(void)
{
    SERPER = (SysBase->PowerSupplyFrequency == 50 ? PAL_COLOUR_CLOCK : NTSC_COLOUR_CLOCK) / current.io_Baud - 1;
}

LONG open_unit(struct IORequest *request, ULONG unit, ULONG flags)
{
    struct Parameters *parameters = &((struct IOExtSer *)request)->parameters;
    current.io_SerFlags = parameters->io_SerFlags;
    *parameters = current;
    if (!users++) {
        taken = put;
        set_rate();
        earlier_receiver = SetIntVector(INTB_RBF, &receiver);
        custom.intreq = INTF_RBF;
        custom.intena = INTF_SETCLR | INTF_RBF;
    }
    return 0;
}

void close_unit(struct IORequest *request)
{
    abort_io(request);
    if (!--users) {
        custom.intena = INTF_RBF;
        SetIntVector(INTB_RBF, earlier_receiver);
    }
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
    set_rate();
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
    case CMD_CLEAR: taken = put; return 0;
    case SDCMD_QUERY:
        serial->io_Status = CIAB_PRA & HANDSHAKE_LINES;
        request->io_Actual = buffered();
        return 0;
    case SDCMD_SETPARAMS:
        if (serial->parameters.io_Baud < LOWEST_BAUD || serial->parameters.io_Baud > HIGHEST_BAUD)
            return SerErr_BaudMismatch;
        if (serial->parameters.io_WriteLen > 8 || serial->parameters.io_ReadLen > 8)
            return SerErr_InvParam;
        current = serial->parameters;
        set_rate();
        return 0;
    case SDCMD_BREAK: report_missing("serial.device", "SDCMD_BREAK");
    }
    return IOERR_NOCMD;
}

PORT_DEVICE("serial.device")
