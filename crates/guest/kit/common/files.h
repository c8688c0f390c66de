/* Patterns, drawers and the device list, in a way that every Kickstart allows. */
#pragma once
#include "support.h"

enum { PATH_BYTES = 256, NAME_BYTES = 108 };

/* AmigaDOS patterns: ? #x (a|b) ~x [a-z] % ' and also *. Case does not matter. */
bool matches(const char *pattern, const char *name);
bool is_pattern(const char *text);

/* Calls `visit` for each entry of a drawer until it returns false. False if it cannot be read. */
typedef bool Visitor(struct FileInfoBlock *entry, void *context);
bool visit_drawer(const char *path, Visitor *visit, void *context);
/* Calls `visit` for each device, assign and volume. The list is locked, so it must not use DOS. */
void visit_dos_list(void (*visit)(struct DosList *entry, const char *name, void *context), void *context);

/* Positive for a drawer, negative for a file, and 0 if there is neither. */
LONG kind_of(const char *path);
bool name_of_lock(BPTR lock, char *path, size_t size);
/* Stops "Please insert volume" requesters. Returns what pr_WindowPtr must be set back to. */
APTR silence_requesters(void);

/* A list of names, in order of rank, then of the alphabet, then of value. */
struct Name { WORD rank; LONG value; bool is_marked, unused; char text[]; };
struct Names { int count, room; struct Name **at; };
bool add_name(struct Names *names, int rank, LONG value, const char *text);
void clear_names(struct Names *names);
