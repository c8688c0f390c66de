/* powerpacker.library: loading and unpacking, but neither packing nor passwords. */
#include "../common/powerpacker.h"
#include "../common/host.h"
#include "library.h"

enum { PP_OPENERR = -1, PP_NOMEMORY = -3, PP_CRYPTED = -4, PP_UNKNOWNPP = -6, PP_EMPTYFILE = -7 };

static LONG deliver(const UBYTE *file, LONG size, ULONG memory_type, UBYTE **data, ULONG *bytes)
{
    bool packed = is_powerpacked(file, size);
    if (size >= 4 && !memcmp(file, "PX20", 4))
        return PP_CRYPTED;
    if (!(*bytes = packed ? unpacked_size(file + size) : size))
        return PP_EMPTYFILE;
    if (!(*data = AllocMem(*bytes, memory_type)))
        return PP_NOMEMORY;
    if (!packed)
        CopyMem(file, *data, size);
    else if (!unpack(file + PP_HEADER_BYTES, file + size, file + 4, *data)) {
        FreeMem(*data, *bytes);
        *data = NULL;
        return PP_UNKNOWNPP;
    }
    return 0;
}

LONG load_data(const char *path, ULONG memory_type, UBYTE **data, ULONG *bytes)
{
    LONG size;
    UBYTE *file = (APTR)read_file(path, &size);
    if (!file)
        return IoErr() == ERROR_NO_FREE_STORE ? PP_NOMEMORY : PP_OPENERR;
    LONG error = deliver(file, size, memory_type, data, bytes);
    release(file);
    return error;
}

void decrunch_buffer(const UBYTE *end, UBYTE *out, const UBYTE *efficiency)
{
    /* Unpacking in place may overwrite the sizes. */
    UBYTE offset_bits[4];
    memcpy(offset_bits, efficiency, sizeof offset_bits);
    unpack(NULL, end, offset_bits, out);
}

LIBRARY("powerpacker.library", 35, 1,
    FUNCTION(load_data, a0, d1, a1, a2)
    FUNCTION(decrunch_buffer, a0, a1, a2)
    MISSING(ppCalcChecksum, 0) MISSING(ppCalcPasskey, 0) MISSING(ppDecrypt, 0) MISSING(ppGetPassword, 0)
    RESERVED(5)
    MISSING(ppAllocCrunchInfo, 0) MISSING(ppFreeCrunchInfo, 0) MISSING(ppCrunchBuffer, 0)
    MISSING(ppWriteDataHeader, 0) MISSING(ppEnterPassword, 0) MISSING(ppErrorMessage, 0))
