/* Runs the chapters that are named. `files` works in RAM:, and `ofs` and `ffs` format the disk in DF0: for it. */
#include "amiga/gadtools.h"
#include "amiga/utility.h"
#include "check.h"

void check_exec(void), check_dos(void), check_files(void), check_ofs(void), check_ffs(void), check_drawing(void), check_layers(void),
    check_display(void), check_intuition(void), check_devices(void);

int main(const char *arguments)
{
    static void (*const chapters[])(void) = {check_exec,    check_dos,    check_files,   check_ofs,       check_ffs,
                                             check_drawing, check_layers, check_display, check_intuition, check_devices};
    LONG wanted[COUNT(chapters)] = {};
    struct RDArgs *parsed = ReadArgs("EXEC/S,DOS/S,FILES/S,OFS/S,FFS/S,DRAWING/S,LAYERS/S,DISPLAY/S,INTUITION/S,DEVICES/S", wanted, NULL);
    GfxBase = (APTR)OpenLibrary("graphics.library", 39);
    LayersBase = OpenLibrary("layers.library", 39);
    IntuitionBase = (APTR)OpenLibrary("intuition.library", 39);
    GadToolsBase = OpenLibrary("gadtools.library", 39);
    UtilityBase = OpenLibrary("utility.library", 39);
    if (CHECK(parsed && GfxBase && LayersBase && IntuitionBase && GadToolsBase && UtilityBase))
        for (int i = 0; i < COUNT(chapters); i++)
            if (wanted[i])
                chapters[i]();
    FreeArgs(parsed);
    return finish_checks();
}
