/* The ROM of the host board. It only carries out what the host decides: src/hostfs answers the
 * packets, and src/launch/session.rs says what to start. The numbers here are repeated there. */
#pragma once
#include "doorbell.h"
#include "support.h"

enum {
    SERVICE_RESET = 1, SERVICE_HANDLER, SERVICE_MESSAGE, SERVICE_ORDER, SERVICE_MOUNTED,
    SERVICE_STOCK,
    SERVICE_JOB = 0x10, SERVICE_LOADING, SERVICE_LOADED, SERVICE_REFUSED, SERVICE_EXITED,
    SERVICE_DESERTED, SERVICE_VOLUME_WANTED, SERVICE_PLACED, SERVICE_AWAITED_DRIVES,
    /* entry.s has those from 0x20. */
};

/* The port through which the command Start finds the launcher. */
struct LauncherPort { struct MsgPort port; void (*launch)(void); };
#define LAUNCHER_PORT "Lorraine"

extern UBYTE doorbell[];

/* Rings with two values, and gives what the host left of the first. */
static inline LONG ask(LONG service, LONG first, LONG second)
{
    LONG request[] = {service, first, second};
    ring_doorbell(doorbell, request);
    return request[1];
}

/* mount.c */
struct DosList *add_dos_entry(const char *name, LONG type, struct MsgPort *port, BPTR lock);
struct DosList *find_dos_entry(const char *name);
/* manners.c */
void teach_manners(void);
/* launcher.c */
void launch(void);
