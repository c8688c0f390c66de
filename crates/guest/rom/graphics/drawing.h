/* The drawing half of graphics.library. Everything that draws cuts its work into pieces (clipping.c),
 * and hands each to blit() or to draw_line(). */
#pragma once
#include "graphics.h"

/* BLTCON0 and BLTCON1 */
enum { USE_A = 0x800, USE_B = 0x400, USE_C = 0x200, USE_D = 0x100, KEEP_OUTSIDE_A = 0x0A };
enum { LINE_MODE = 1, DESCENDING = 2, FILL_INCLUSIVE = 8 };

static inline bool is_chip(CPTR address) { return (ULONG)address < 0x200000; }
static inline void wait_blit(void)
{
    (void)custom.dmaconr;
    while (custom.dmaconr & DMAF_BLTDONE)
        ;
}

/* What becomes of each plane. `minterms` is indexed by the plane's bit of the foreground pen, plus twice
 * that of the background pen. */
struct Ink { UBYTE planes, foreground, background, pad, minterms[4]; } __attribute__((aligned(2)));
struct Ink pen_ink(const struct RastPort *rp);
struct Ink solid_ink(UBYTE planes, UBYTE pen);
struct Ink minterm_ink(UBYTE planes, UBYTE minterm);

/* A rectangle of `to` is combined with `from`, or `template`, or `pattern`, or else with ones. */
struct Blit {
    const struct BitMap *to;
    WORD x, y, width, height;
    struct Ink ink;
    const struct BitMap *from;
    /* One plane each. Where the mask has zeros, nothing changes. */
    const UBYTE *template, *mask;
    /* These three hold for `from`, `template` and `mask` alike. */
    WORD stride, from_x, from_y;
    const UWORD *pattern;
    /* As AreaPtSz, and a place in `to` where the pattern begins. */
    WORD pattern_power, pattern_x, pattern_y;
};
void blit(const struct Blit *job);

/* The registers for one plane, with which the CPU does the same outside chip memory. */
struct BlitPass { UWORD con0, con1, first_mask, last_mask, b_data, words, rows; WORD from_modulo, to_modulo; };
void blit_by_cpu(const struct BlitPass *pass, const UWORD *a, const UWORD *b, UWORD *d);

/* A part of a RastPort that lies in one BitMap. Adding dx and dy gives the BitMap's coordinates. */
struct Piece { Rect area; struct BitMap *bitmap; WORD dx, dy; };
struct Pieces { struct Piece piece; const struct RastPort *rp; Rect wanted; struct ClipRect *next; UBYTE stage; };
void start_pieces(struct Pieces *pieces, const struct RastPort *rp, const Rect *wanted);
bool next_piece(struct Pieces *pieces);
/* The layer is locked until the loop ends, so nothing may leave it early. */
#define FOR_EACH_PIECE(name, rp, wanted)                                                     \
    for (struct Pieces name##_all, *name##_once = &name##_all; name##_once; name##_once = NULL) \
        for (struct Piece *name __attribute__((unused)) = (start_pieces(&name##_all, rp, wanted), &name##_all.piece); next_piece(&name##_all);)

void lock_rastport(const struct RastPort *rp);
void unlock_rastport(const struct RastPort *rp);
/* All that can be drawn on, hidden or not. */
Rect rastport_bounds(const struct RastPort *rp);
/* As blit(), with the coordinates of a RastPort for `to`. */
void blit_clipped(const struct RastPort *rp, const struct Blit *job);
/* Paints with the pens and the area pattern, through a mask if there is one. */
void paint_pattern(const struct RastPort *rp, const Rect *area, const UBYTE *mask, WORD stride, WORD mask_x);

/* A plane for a shape that is being worked out: the RastPort's TmpRas if that is big enough. */
struct Stencil { struct BitMap bitmap; struct Piece piece; ULONG allocated; };
bool open_stencil(struct Stencil *stencil, const struct TmpRas *offered, const Rect *area);
void close_stencil(struct Stencil *stencil);
static inline UBYTE *stencil_row(const struct Stencil *stencil, WORD y)
{
    return stencil->bitmap.Planes[0] + mul16(y + stencil->piece.dy, stencil->bitmap.BytesPerRow);
}

/* A line is a number of steps along its major axis, from step 0 on its first pixel. */
struct Line {
    WORD x, y, x_sign, y_sign;
    UWORD major, minor;
    bool is_steep, one_dot;
    UWORD pattern, pattern_bit;
};
void aim_line(struct Line *line, WORD x0, WORD y0, WORD x1, WORD y1);
/* The first step that has come this far along the minor axis. */
LONG first_step_at(const struct Line *line, LONG minor);
void draw_line(const struct Line *line, LONG first, LONG last, const struct Piece *piece, const struct Ink *ink);
void put_pixel(const struct BitMap *bitmap, WORD x, WORD y, const struct Ink *ink, bool is_set);

/* Calls `visit` for each pixel of a quarter of an ellipse, from (a, 0) to (0, b). */
void walk_ellipse(WORD a, WORD b, void (*visit)(APTR context, WORD x, WORD y), APTR context);
void outline_ellipse(const struct Stencil *stencil, WORD x, WORD y, WORD a, WORD b);
