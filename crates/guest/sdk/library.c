/* What every library and device does: count its users, and leave memory when asked and unused. */
#include "library.h"

#include "amiga/intuition.h"

extern const struct Resident module_tag;
extern const UWORD module_revision;
static BPTR segments;

/* Run as a program, a module fails. */
__asm__(".section .entry, \"ax\"\n"
        "moveq #-1, %d0\n"
        "rts\n"
        ".text");

LONG no_function(void) { return 0; }
__attribute__((weak)) bool set_up(struct Library *base) { return true; }
__attribute__((weak)) void tear_down(void) {}
__attribute__((weak)) bool is_busy(void) { return false; }

bool open_intuition(void)
{
    GfxBase = (APTR)OpenLibrary("graphics.library", 0);
    IntuitionBase = (APTR)OpenLibrary("intuition.library", 0);
    return GfxBase && IntuitionBase;
}

static void discard(struct Library *base)
{
    struct Library *opened[] = {(APTR)IntuitionBase, (APTR)GfxBase, (APTR)DOSBase};
    for (int i = 0; i < COUNT(opened); i++)
        if (opened[i])
            CloseLibrary(opened[i]);
    FreeMem((char *)base - base->lib_NegSize, base->lib_NegSize + base->lib_PosSize);
}

struct Library *init_module(struct Library *base, BPTR loaded)
{
    __asm__("move.l 4.w, %0" : "=g"(SysBase));
    segments = loaded;
    base->lib_Node.ln_Type = module_tag.rt_Type;
    base->lib_Node.ln_Name = module_tag.rt_Name;
    base->lib_Flags = LIBF_SUMUSED | LIBF_CHANGED;
    base->lib_Version = module_tag.rt_Version;
    base->lib_Revision = module_revision;
    base->lib_IdString = module_tag.rt_IdString;
    DOSBase = (APTR)OpenLibrary("dos.library", 0);
    if (DOSBase && set_up(base))
        return base;
    discard(base);
    return NULL;
}

BPTR expunge_module(struct Library *base)
{
    if (base->lib_OpenCnt || is_busy()) {
        base->lib_Flags |= LIBF_DELEXP;
        return 0;
    }
    Remove(&base->lib_Node);
    tear_down();
    discard(base);
    return segments;
}

struct Library *open_library(struct Library *base)
{
    base->lib_OpenCnt++;
    base->lib_Flags &= ~LIBF_DELEXP;
    return base;
}

BPTR close_library(struct Library *base)
{
    if (base->lib_OpenCnt)
        base->lib_OpenCnt--;
    return base->lib_Flags & LIBF_DELEXP ? expunge_module(base) : 0;
}

LONG open_module_unit(struct Library *base, struct IORequest *request, ULONG unit, ULONG flags)
{
    open_library(base);
    request->io_Message.mn_Node.ln_Type = NT_REPLYMSG;
    request->io_Error = open_unit(request, unit, flags);
    if (request->io_Error)
        base->lib_OpenCnt--;
    return request->io_Error;
}

BPTR close_module_unit(struct Library *base, struct IORequest *request)
{
    close_unit(request);
    return close_library(base);
}

void finish_request(struct IORequest *request, LONG error)
{
    request->io_Error = error;
    if (!(request->io_Flags & IOF_QUICK))
        ReplyMsg(&request->io_Message);
}
