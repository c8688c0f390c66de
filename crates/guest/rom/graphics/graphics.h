/* What the files of graphics.library share. drawing.h and display.h have the two halves. */
#pragma once
#define IMPLEMENTS_GfxBase OWN
#include "amiga/graphics.h"
#include "rectangles.h"
#include "rom.h"

enum { MONITOR_COUNT = 5, SCRATCH_BYTES = 1312 };

/* What the chips read by themselves. */
struct ChipData {
    /* Wide enough for a sprite that fetches 64 bits at a time. */
    UWORD no_sprite[16];
    struct copinit start;
    UWORD blank_view[8];
    /* Belongs to the owner of the blitter. */
    UWORD scratch[SCRATCH_BYTES / 2];
};

struct Graphics {
    struct GfxBase base;
    struct ChipData *chip;
    bool queue_has_blitter;
    /* The ChipRevBits0 that SetChipRev can give. */
    UBYTE best_chips;
    /* The monitor whose timing the chips have. */
    const struct Monitor *monitor;
    struct MonitorSpec *specs[MONITOR_COUNT];
    struct MinList associations;
    struct SignalSemaphore view_lock, monitor_lock;
    struct SimpleSprite *sprites[8];
    struct TextFont topaz[2];
    /* The messages of ChangeVPBitMap, to be replied when this frame ends. */
    struct MinList replies;
};
#define GFX ROM->GfxBase
#define GRAPHICS ((struct Graphics *)ROM->GfxBase)

static inline bool has_chips(UBYTE flags) { return GFX->ChipRevBits0 & flags; }
static inline WORD beam_line(void) { return *(volatile ULONG *)&custom.vposr >> 8 & (has_chips(GFXF_HR_AGNUS) ? 0x7FF : 0x1FF); }

/* Sleeps in one of GfxBase's queues until wake_first. Interrupts must be disabled. */
void wait_in_queue(struct List *queue);
bool wake_first(struct List *queue);

void start_blitter(void);
void start_fonts(void);
void start_monitors(void);
void start_views(void);
