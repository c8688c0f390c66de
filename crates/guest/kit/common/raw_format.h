#pragma once
#include "support.h"

/* Formats as Exec's RawDoFmt does, where %d takes a word. Cuts to `size`, and returns the length. */
int raw_format(char *to, size_t size, const char *pattern, CPTR values);
