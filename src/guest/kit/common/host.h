/* The kit's services on the host, which src/kit provides. A request is a row of long words, the
 * first of them the service. The host answers at once, in place of the second. */
#pragma once
#include "support.h"

enum Service {
    SERVICE_MISSING = 0x100, /* module, function */
    SERVICE_MATHS,           /* see maths/maths.h */
    SERVICE_FONT_LIST,       /* index, name buffer of 32 bytes: answers the height, or 0 */
    SERVICE_FONT,            /* name, height, buffer or NULL: answers the bytes of the font */
    SERVICE_PRINT,           /* data, bytes */
    SERVICE_PRINT_PICTURE,   /* width, height, depth, planes, palette, modes: answers success */
    SERVICE_TRANSLATE,       /* text, bytes, buffer, its size: answers the bytes used of the text */
    SERVICE_SPEAK,           /* phonemes, bytes, words a minute, pitch, volume */
};

/* The register that takes a request's address, or NULL outside Lorraine. */
APTR find_doorbell(void);
LONG call_host(ULONG *request);
#define ask_host(...) call_host((ULONG[]){__VA_ARGS__})
void report_missing(const char *module, const char *function);
