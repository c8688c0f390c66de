/* The ROM of the host board. It only carries out what the host decides: crates/amigaos answers the
 * packets, and says what to start. */
#pragma once
#include "doorbell.h"
#include "support.h"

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
/* aros_patches.c */
void patch_aros(void);
/* launcher.c */
void launch(void);
