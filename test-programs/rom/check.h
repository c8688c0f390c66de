/* What the chapters of Check share. `Check CHAPTER...` prints each check that fails, and then a line
 * "N passed, M failed". The expected values are the autodocs'. */
#pragma once
#include "support.h"

#define CHECK(condition) check_equal(!!(condition), true, __FILE_NAME__, __LINE__)
#define CHECK_EQUAL(actual, expected) check_equal((LONG)(actual), (LONG)(expected), __FILE_NAME__, __LINE__)
#define CHECK_TEXT(actual, expected) check_text(actual, expected, __FILE_NAME__, __LINE__)

/* These say whether the check held. */
bool check_equal(LONG actual, LONG expected, const char *file, int line);
bool check_text(const char *actual, const char *expected, const char *file, int line);
/* Prints the count, and gives the program's return code. */
int finish_checks(void);

/* The same series in every run. */
UWORD random_below(UWORD limit);
/* Takes all free memory but `spare` bytes of chip RAM, until give_memory_back(). */
void take_all_memory(ULONG spare);
void give_memory_back(void);
