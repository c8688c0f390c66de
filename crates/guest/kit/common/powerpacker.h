/* PowerPacker's data files: "PP20", four sizes of offsets, the packed bits, and a long word that
 * holds the unpacked size above the number of bits to skip. */
#pragma once
#include "support.h"

enum { PP_HEADER_BYTES = 8, PP_TRAILER_BYTES = 4 };

bool is_powerpacked(const UBYTE *file, LONG size);
ULONG unpacked_size(const UBYTE *end);
/* Fills `out` from the bits between `start` and `end`. False if they are damaged. */
bool unpack(const UBYTE *start, const UBYTE *end, const UBYTE offset_bits[4], UBYTE *out);
