/* Showing a View. Every frame begins with copinit, which points the sprites at their data and then jumps
 * to the View's own list. */
#include "display.h"

enum { NO_OPERATION = 0x1FE, BLANK = 0x200 };

void InitView(struct View *view) { *view = (struct View){.DxOffset = STANDARD_VIEW_X, .DyOffset = STANDARD_VIEW_Y}; }

/* It waits for nothing, so it works with interrupts off. */
void LoadView(struct View *view)
{
    struct GfxBase *base = GFX;
    struct ChipData *chip = GRAPHICS->chip;
    const struct Monitor *monitor = NULL;
    UWORD *long_frame = chip->blank_view, *short_frame = long_frame, modes = 0;
    if (view && view->LOFCprList && view->LOFCprList->start) {
        long_frame = short_frame = view->LOFCprList->start;
        modes = view->Modes;
        if (modes & LACE && view->SHFCprList && view->SHFCprList->start)
            short_frame = view->SHFCprList->start;
        for (const struct ViewPort *vp = view->ViewPort; vp && !monitor; vp = vp->Next)
            if (vp->DspIns && !(vp->Modes & VP_HIDE))
                monitor = display_list(vp)->mode.monitor;
        if (modes & SPRITES)
            custom.dmacon = DMAF_SETCLR | DMAF_SPRITE;
    }
    Disable();
    base->ActiView = view;
    base->Modes = modes;
    base->LOFlist = long_frame;
    base->SHFlist = short_frame;
    custom.cop2lc = long_frame;
    chip->start.diagstrt[1] = BLANK | (modes & LACE);
    drive_monitor(monitor ?: monitor_of(DEFAULT_MONITOR_ID));
    Enable();
}

void start_views(void)
{
    static const UWORD blank_view[] = {REGISTER(bplcon0), BLANK, 0xFFFF, 0xFFFE};
    struct ChipData *chip = GRAPHICS->chip;
    struct copinit *start = GFX->copinit = &chip->start;
    for (UWORD *word = (UWORD *)start; word < (UWORD *)(start + 1); word += 2)
        *word = NO_OPERATION;
    start->diagstrt[0] = REGISTER(bplcon0);
    start->bplcon2[0] = REGISTER(bplcon2), start->bplcon2[1] = 0x24;
    if (has_chips(GFXF_HR_DENISE))
        start->diagstrt[2] = REGISTER(bplcon3), start->diagstrt[3] = 0x0C00;
    if (GRAPHICS->best_chips & GFXF_AA_LISA) {
        start->diagstrt[4] = REGISTER(bplcon4), start->diagstrt[5] = 0x0011;
        start->fm0[0] = REGISTER(fmode);
    }
    for (WORD i = 0; i < 16; i++)
        start->sprstrtup[2 * i] = REGISTER(sprpt) + 2 * i;
    for (WORD i = 0; i < 8; i++)
        show_sprite(i, NULL);
    start->wait14[0] = 0x0C01, start->wait14[1] = 0xFFFE;
    start->jump[0] = REGISTER(copjmp2);
    start->wait_forever[0] = 0xFFFF, start->wait_forever[1] = 0xFFFE;
    memcpy(chip->blank_view, blank_view, sizeof blank_view);
    LoadView(NULL);
    /* What a program that sets up only half a display inherits. */
    custom.diwstrt = 0x2C81, custom.diwstop = GFX->DisplayFlags & PAL ? 0x2CC1 : 0xF4C1;
    custom.ddfstrt = 0x38, custom.ddfstop = 0xD0;
    custom.bplcon1 = 0, custom.bpl1mod = 0, custom.bpl2mod = 0;
    custom.cop1lc = start;
    custom.copjmp1 = 0;
    custom.dmacon = DMAF_SETCLR | DMAF_MASTER | DMAF_COPPER | DMAF_RASTER;
}
