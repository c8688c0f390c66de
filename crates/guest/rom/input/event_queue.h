/* What keyboard.device and gameport.device share: events that wait for a read, and reads that wait for events. */
#pragma once
#include "amiga/input.h"
#include "rom.h"

enum { QUEUED_EVENTS = 32 };
struct QueuedEvent { UWORD code, qualifier; WORD x, y; };
struct EventQueue {
    struct List reads;
    UBYTE class, subclass, first, count;
    struct QueuedEvent events[QUEUED_EVENTS];
};

/* From an interrupt. A full queue drops the event. */
void queue_event(struct EventQueue *queue, struct QueuedEvent event);
/* Does the commands that both devices have, and fails any other. */
void begin_queue_io(struct EventQueue *queue, struct IOStdReq *request);
LONG abort_queue_io(struct EventQueue *queue, struct IORequest *request);
/* The qualifiers of the keys that are held. */
UWORD keyboard_qualifiers(void);
