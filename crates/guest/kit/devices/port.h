/* What serial.device and parallel.device share. */
#pragma once
#include "library.h"

/* Each device defines these. perform returns the io_Error. fill gives a read what has arrived, with
 * interrupts off, and says whether that completes it. */
LONG perform(struct IOStdReq *request);
bool fill(struct IOStdReq *request);
/* Ends the waiting reads that can be filled. Call it with interrupts off. */
void serve_reads(void);
/* Aborts one waiting read, or all of them if it is NULL. */
LONG abort_io(struct IORequest *request);
/* The bytes to write: a length of -1 means up to a zero. */
ULONG write_length(const struct IOStdReq *request);

#define PORT_DEVICE(name) DEVICE(name, 40, 1, FUNCTION(begin_io, a1) FUNCTION(abort_io, a1))
