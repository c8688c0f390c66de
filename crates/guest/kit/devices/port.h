/* What serial.device and parallel.device share. Nothing ever arrives at either port, so a read
 * waits until it is aborted. */
#pragma once
#include "library.h"

/* Each device defines this. It returns the io_Error. */
LONG perform(struct IOStdReq *request);
/* The bytes to write: a length of -1 means up to a zero. */
ULONG write_length(const struct IOStdReq *request);

#define PORT_DEVICE(name) DEVICE(name, 40, 1, FUNCTION(begin_io, a1) FUNCTION(abort_io, a1))
