/* intuition.library: its start. No screen opens until something asks for one. */
#include "intuition.h"

#define CALLS "amiga/calls/intuition.h"
#include "vectors.h"

enum { HANDLER_PRIORITY = 50 };

ENTRY(APTR, input_handler, handle_events, a0)
ENTRY(ULONG, standard_edit_hook, edit_string, a2, a1)

static bool start(void)
{
    struct IntuitionState *state = INTUITION;
    InitSemaphore(&state->lock);
    InitSemaphore(&state->view_lock);
    InitView(&state->public.ViewLord);
    new_list(&state->public_screens);
    new_list(&state->spare_messages);
    new_list(&state->classes);
    init_port(&state->replies, NULL, 0);
    state->standard_edit_hook.h_Entry = (APTR)standard_edit_hook;
    state->edit_hook = &state->standard_edit_hook;
    ROM->GfxBase->SpriteReserved |= 1;
    state->input_handler = (struct Interrupt){{.ln_Type = NT_INTERRUPT, .ln_Pri = HANDLER_PRIORITY, .ln_Name = state->public.LibNode.lib_Node.ln_Name},
                                              state, input_handler};
    struct IOStdReq *input = open_device("input.device", 0, sizeof *input);
    if (!input)
        return false;
    input->io.io_Command = IND_ADDHANDLER;
    input->io_Data = &state->input_handler;
    DoIO(&input->io);
    close_device(input);
    return true;
}
LIBRARY(IntuitionBase, "intuition.library", 85, RTF_COLDSTART, 10, struct IntuitionState, own_vectors, start)
