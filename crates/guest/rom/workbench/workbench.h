/* The desktop, for disks that call LoadWB: a window of disks, a window for each open drawer, and starting programs. */
#pragma once
#define IMPLEMENTS_WorkbenchBase OWN
#define IMPLEMENTS_DOSBase OWN
#include "intuition/intuition.h"

#include "amiga/workbench.h"
#include "dos/dos.h"

struct Icon { struct Icon *next; struct DiskObject *object; struct IBox box; char name[]; };
/* The one without a lock is the window of the disks. */
struct Drawer { struct MinNode node; struct Window *window; BPTR lock; struct Icon *icons; WORD scroll; struct Gadget scroller; struct PropInfo prop; struct Image knob; char title[32]; };

struct Desktop {
    struct Library library;
    struct Process *process;
    struct MinList drawers;
    struct MsgPort *port;
    struct Icon *selected;
    struct timeval clicked_at;
    /* What Intuition has asked for, until it is done. */
    volatile UWORD order;
};
#define DESKTOP ((struct Desktop *)ROM->WorkbenchBase)

/* drawers.c. The drawer takes the lock. */
void open_drawer(BPTR lock, const char *name, const struct DiskObject *object);
void close_drawer(struct Drawer *drawer);
void read_icons(struct Drawer *drawer);
void draw_icons(struct Drawer *drawer, bool erases);
void draw_icon(struct Drawer *drawer, struct Icon *icon);
void scroll_drawer(struct Drawer *drawer);
struct Icon *icon_at(struct Drawer *drawer, WORD x, WORD y);
/* launching.c */
void launch(BPTR drawer, const struct Icon *icon);
void clean_up_after(struct WBStartup *startup);
