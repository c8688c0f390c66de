/* What the commands share. Each defines `name`, a `template` of its arguments, and run(). */
#pragma once
#include "../common/files.h"

extern const char name[], template[];
/* One value for each item of the template: NULL if it was not given, a text, the keyword of a /S,
 * or for a /M a list that ends in NULL. Returns the return code. */
int run(const char *values[]);

/* Prints what went wrong with something, according to IoErr(), and returns RETURN_ERROR. */
int complain(const char *subject);
int fail_with(LONG error, const char *subject);
bool is_interrupted(void);

/* Calls `act` for a path, or for each entry that a pattern in its last part matches. Returns the
 * highest return code. */
typedef int Action(const char *path, void *context);
int for_each_match(const char *path, Action *act, void *context);
int for_each_of(const char *paths, Action *act, void *context);
int for_each_in(const char *drawer, const char *pattern, Action *act, void *context);
/* Copies the rest of one open file to another. */
bool pour(BPTR from, BPTR to);
