/* The public part of Intuition's base, and the lists of memory that it keeps for programs. */
#pragma once
#include "screens.h"

struct IntuitionBase {
    struct Library LibNode;
    struct View ViewLord;
    struct Window *ActiveWindow;
    struct Screen *ActiveScreen, *FirstScreen;
    ULONG Flags;
    WORD MouseY, MouseX; /* In the View, in hires interlaced pixels */
    ULONG Seconds, Micros;
};
_Static_assert(offsetof(struct IntuitionBase, FirstScreen) == 60, "IntuitionBase");

struct Remember { struct Remember *NextRemember; ULONG RememberSize; APTR Memory; };
