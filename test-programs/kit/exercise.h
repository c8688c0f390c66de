/* Exercise PART: uses one part of the system kit as a program would, and prints what came of it.
 * It declares the calls itself, from the published offsets. */
#pragma once
#include "amiga/workbench.h"
#include "support.h"

/* The library that the calls go to. */
extern struct Library *library;
/* Opens it, and says so if that fails. */
bool use(const char *name, int version);
#define TAGS(...) ((const ULONG[]){__VA_ARGS__, TAG_DONE})

void maths(void), fonts(void), specimen(void), asl(void), req(void), arp(void), printer(void);
void ports(void), cable(void), speech(void), locale(void), guide(void), powerpacker(void), iff(void), memory(void);
void reqtools(void), commodities(void), lowlevel(void), pad(void), nonvolatile(void), rexx(void), clipboard(void);
void catalogs(void), pictures(void), datatypes(void), medplayer(void);
