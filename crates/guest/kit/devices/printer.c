/* printer.device. Text goes to the host as it is; a dump of a RastPort goes as bitplanes. */
#include "../common/host.h"
#include "amiga/graphics.h"
#include "library.h"

enum { PRD_RAWWRITE = CMD_NONSTD, PRD_PRTCOMMAND, PRD_DUMPRPORT, PRD_QUERY };
enum { PDERR_BADDIMENSION = 4, PDERR_INTERNALMEMORY = 6 };
enum { aIND = 2, aNEL, SPECIAL_NOPRINT = 0x2000, STATUS_SELECTED = 4, PORT_PARALLEL = 1, MOST_PLANES = 8 };

struct IOPrtCmdReq { struct IORequest io; UWORD io_PrtCommand; };
struct IODRPReq {
    struct IORequest io;
    struct RastPort *io_RastPort;
    struct ColorMap *io_ColorMap;
    ULONG io_Modes;
    UWORD io_SrcX, io_SrcY, io_SrcWidth, io_SrcHeight;
    LONG io_DestCols, io_DestRows;
    UWORD io_Special;
};

bool set_up(struct Library *base) { return open_intuition(); }
LONG open_unit(struct IORequest *request, ULONG unit, ULONG flags) { return find_doorbell() ? 0 : IOERR_OPENFAIL; }
void close_unit(struct IORequest *request) {}

static LONG dump(struct IODRPReq *request)
{
    int width = request->io_SrcWidth, height = request->io_SrcHeight, depth = request->io_RastPort->BitMap->Depth;
    if (!width || !height || depth > MOST_PLANES)
        return PDERR_BADDIMENSION;
    request->io_DestCols = width;
    request->io_DestRows = height;
    if (request->io_Special & SPECIAL_NOPRINT)
        return 0;
    /* The source may be a window in pieces, so it is copied into planes that follow each other. */
    struct BitMap bitmap;
    struct RastPort port;
    InitBitMap(&bitmap, depth, width, height);
    ULONG plane_bytes = bitmap.BytesPerRow * height;
    UBYTE *planes = AllocMem(plane_bytes * depth, MEMF_CHIP | MEMF_CLEAR);
    if (!planes)
        return PDERR_INTERNALMEMORY;
    for (int i = 0; i < depth; i++)
        bitmap.Planes[i] = planes + i * plane_bytes;
    InitRastPort(&port);
    port.BitMap = &bitmap;
    ClipBlit(request->io_RastPort, request->io_SrcX, request->io_SrcY, &port, 0, 0, width, height, MINTERM_COPY);
    WaitBlit();
    UWORD palette[1 << MOST_PLANES];
    for (int pen = 0; pen < COUNT(palette); pen++)
        palette[pen] = pen < request->io_ColorMap->Count ? GetRGB4(request->io_ColorMap, pen) : 0;
    LONG printed = ask_host(SERVICE_PRINT_PICTURE, width, height, depth, (ULONG)planes, (ULONG)palette, request->io_Modes);
    FreeMem(planes, plane_bytes * depth);
    return printed ? 0 : PDERR_BADDIMENSION;
}

static LONG perform(struct IOStdReq *request)
{
    switch (request->io.io_Command) {
    case CMD_WRITE: case PRD_RAWWRITE:
        request->io_Actual = (LONG)request->io_Length < 0 ? strlen(request->io_Data) : request->io_Length;
        ask_host(SERVICE_PRINT, (ULONG)request->io_Data, request->io_Actual);
        return 0;
    case PRD_PRTCOMMAND: {
        /* The other commands choose styles and margins, which a text file does not have. */
        int command = ((struct IOPrtCmdReq *)request)->io_PrtCommand;
        if (command == aIND || command == aNEL)
            ask_host(SERVICE_PRINT, (ULONG) "\n", 1);
        return 0;
    }
    case PRD_DUMPRPORT: return dump((APTR)request);
    case PRD_QUERY:
        ((UBYTE *)request->io_Data)[0] = STATUS_SELECTED;
        request->io_Actual = PORT_PARALLEL;
        return 0;
    case CMD_RESET: case CMD_FLUSH: case CMD_START: case CMD_STOP: return 0;
    }
    return IOERR_NOCMD;
}

void begin_io(struct IOStdReq *request) { finish_request(&request->io, perform(request)); }

DEVICE("printer.device", 40, 1, FUNCTION(begin_io, a1) RESERVED(1))
