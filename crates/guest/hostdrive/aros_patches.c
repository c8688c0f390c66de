/* Where AROS differs from a Kickstart in a way that programs have come to rely on, and that can be
 * mended from outside. This runs before any disk is booted. */
#include "board.h"

extern void copper_move_patch(void), roomy_alloc_mem_patch(void), roomy_do_io_patch(void);
extern void enqueue_patch(void);
extern APTR copper_move_original, roomy_alloc_mem_original, roomy_do_io_original, enqueue_original;

enum { HIGHEST_PRIORITY = 127 };

void patch_aros(void)
{
    struct Library *graphics = (APTR)FindName(&SysBase->LibList, "graphics.library");
    if (!graphics || !FindResident("kernel.resource"))
        return;
    Forbid();
    /* Programs find graphics.library by following two links from ExecBase. */
    struct Node *last_first[] = {&graphics->lib_Node, (APTR)ExpansionBase, (APTR)SysBase};
    for (int i = 0; i < COUNT(last_first); i++) {
        Remove(last_first[i]);
        last_first[i]->ln_Pri = HIGHEST_PRIORITY;
        AddHead(&SysBase->LibList, last_first[i]);
    }
    /* They search the finished Copper list for their own MOVEs, by the register's offset. */
    copper_move_original = SetFunction(graphics, -372, copper_move_patch);
    /* They call Exec on a stack of a hundred bytes. */
    roomy_alloc_mem_original = SetFunction((APTR)SysBase, -198, roomy_alloc_mem_patch);
    roomy_do_io_original = SetFunction((APTR)SysBase, -456, roomy_do_io_patch);
    /* No task gets lost. The scheduler calls this too, so it must not find half a patch. */
    Disable();
    enqueue_original = SetFunction((APTR)SysBase, -270, enqueue_patch);
    Enable();
    Permit();
}
