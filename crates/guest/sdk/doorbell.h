/* Calling the host. A request is a service's number and then whatever that service takes. The host
 * answers in place, before the next instruction. host_interface.h has the numbers. */
#pragma once
#include "amiga/expansion.h"
#include "host_interface.h"

/* For FindConfigDev; and the doorbell's offset from cd_BoardAddr. */
enum { HOST_MANUFACTURER = 2011, HOST_PRODUCT = 2, HOST_DOORBELL = 0x8000 };

static inline void ring_doorbell(APTR doorbell, APTR request)
{
    __asm__ volatile("move.l %1, (%0)" : : "a"(doorbell), "r"(request) : "cc", "memory");
}
