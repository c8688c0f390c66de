/* The kit's services on the host, which host_interface.h lists. A request is a row of long words, the
 * first of them the service. The host answers at once, in place of the second. */
#pragma once
#include "host_interface.h"
#include "support.h"

/* The register that takes a request's address, or NULL outside Lorraine. */
APTR find_doorbell(void);
LONG call_host(ULONG *request);
#define ask_host(...) call_host((ULONG[]){__VA_ARGS__})
void report_missing(const char *module, const char *function);
