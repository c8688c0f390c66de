/* 68040.library, which has no functions. The original does in software what the 68040's FPU lacks, and
 * sets up the MMU. Here the FPU lacks nothing, so it only has to be there for programs that open it. */
#include "exec.h"

enum { JUMP_TABLE_BYTES = 24 };
extern const struct Resident m68040_tag;

static APTR add_library(void)
{
    APTR memory = SysBase->AttnFlags & AFF_68040 ? AllocMem(JUMP_TABLE_BYTES + sizeof(struct Library), MEMF_PUBLIC) : NULL;
    if (!memory)
        return NULL;
    struct Library *library = memory + JUMP_TABLE_BYTES;
    *library = (struct Library){
        .lib_Node = {.ln_Type = NT_LIBRARY, .ln_Name = m68040_tag.rt_Name}, .lib_NegSize = JUMP_TABLE_BYTES,
        .lib_PosSize = sizeof *library, .lib_Version = ROM_VERSION, .lib_Revision = 1,
        .lib_IdString = m68040_tag.rt_IdString};
    fill_jump_table(library, JUMP_TABLE_BYTES);
    set_vectors(library, library_vectors);
    AddLibrary(library);
    return library;
}
RESIDENT(m68040, "68040.library", NT_LIBRARY, 1, RTF_COLDSTART, 100, add_library)
