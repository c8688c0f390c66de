/* parallel.device. Each byte is put on CIA A's port B, and the host's printer receives it. */
#include "../common/host.h"
#include "port.h"

#define CIAA_PRB (*(volatile UBYTE *)0xBFE101)
#define CIAA_DDRB (*(volatile UBYTE *)0xBFE301)
enum { PDCMD_QUERY = CMD_NONSTD, PDCMD_SETPARAMS, IOPTF_PARSEL = 4, ALL_OUTPUTS = 0xFF };

struct IOExtPar { struct IOStdReq IOPar; ULONG io_PExtFlags; UBYTE io_Status, io_ParFlags; };

LONG open_unit(struct IORequest *request, ULONG unit, ULONG flags) { return 0; }
void close_unit(struct IORequest *request) { abort_io(request); }

/* Nothing ever arrives, so a read waits until it is aborted. */
bool fill(struct IOStdReq *request) { return false; }

LONG perform(struct IOStdReq *request)
{
    switch (request->io.io_Command) {
    case CMD_WRITE:
        CIAA_DDRB = ALL_OUTPUTS;
        for (ULONG length = write_length(request); request->io_Actual < length; request->io_Actual++)
            CIAA_PRB = ((UBYTE *)request->io_Data)[request->io_Actual];
        ask_host(SERVICE_PRINT, (ULONG)request->io_Data, request->io_Actual);
        return 0;
    case PDCMD_QUERY: ((struct IOExtPar *)request)->io_Status = IOPTF_PARSEL; return 0;
    case CMD_CLEAR: case PDCMD_SETPARAMS: return 0;
    }
    return IOERR_NOCMD;
}

PORT_DEVICE("parallel.device")
