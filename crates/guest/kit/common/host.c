#include "host.h"

#include "doorbell.h"

struct ExpansionBase *ExpansionBase;

APTR find_doorbell(void)
{
    static APTR doorbell;
    if (!doorbell && (ExpansionBase = (APTR)OpenLibrary("expansion.library", 0))) {
        struct ConfigDev *board = FindConfigDev(NULL, HOST_MANUFACTURER, HOST_PRODUCT);
        if (board)
            doorbell = (UBYTE *)board->cd_BoardAddr + HOST_DOORBELL;
        CloseLibrary((APTR)ExpansionBase);
    }
    return doorbell;
}

LONG call_host(ULONG *request)
{
    if (!find_doorbell())
        return 0;
    ring_doorbell(find_doorbell(), request);
    return request[1];
}

void report_missing(const char *module, const char *function)
{
    ask_host(SERVICE_MISSING, (ULONG)module, (ULONG)function);
    if (SysBase->ThisTask->tc_Node.ln_Type == NT_PROCESS)
        set_error(ERROR_NOT_IMPLEMENTED);
}
