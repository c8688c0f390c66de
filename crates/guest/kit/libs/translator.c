/* translator.library. The host turns English into phonemes, and remembers the words for narrator. */
#include "../common/host.h"
#include "library.h"

/* Returns 0, or minus the place in the text at which the buffer was full. */
LONG translate(const char *text, LONG length, char *phonemes, LONG size)
{
    LONG used = ask_host(SERVICE_TRANSLATE, (ULONG)text, length, (ULONG)phonemes, size);
    return used < length ? -max(used, 1) : 0;
}

LIBRARY("translator.library", 37, 1, FUNCTION(translate, a0, d0, a1, d1))
