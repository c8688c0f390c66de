/* What the files of expansion.library share. */
#pragma once
#define IMPLEMENTS_ExpansionBase OWN
#include "amiga/expansion.h"
#include "rom.h"

/* Zorro II space is shared out in slots of 64 KiB. */
enum { SLOTS = 256 };
struct Expansion { struct ExpansionBase base; struct SignalSemaphore binding_lock; UBYTE taken[SLOTS / 8]; };
#define EXPANSION ((struct Expansion *)ROM->ExpansionBase)
