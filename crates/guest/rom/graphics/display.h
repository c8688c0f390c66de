/* The display half of graphics.library. A ViewPort's mode (modes.c) and its colours become an intermediate
 * Copper list (viewports.c), MrgCop joins such lists into the real one (copper.c), and LoadView shows it. */
#pragma once
#include "graphics.h"

enum Resolution { LOW_RESOLUTION, HIGH_RESOLUTION, SUPER_RESOLUTION };
enum Scan { SCAN_SINGLE, SCAN_LACED, SCAN_DOUBLED };

struct Monitor {
    ULONG id;
    const char *name, *title;
    UWORD beamcon0, rows, clocks, first_row;
    /* Where the usual picture begins, in low-resolution pixels and lines, and the lines that it has. */
    WORD view_x, view_y, nominal_rows;
    /* Scans twice as fast as a television does. */
    bool is_fast;
    /* The bits of a mode's ID, by enum Resolution and by enum Scan. */
    UWORD resolution_keys[3], scan_keys[3];
};
extern const struct Monitor monitors[MONITOR_COUNT];
/* NULL if there is none. An ID that names no monitor gives the machine's own. */
const struct Monitor *monitor_of(ULONG mode_id);
bool can_drive(const struct Monitor *monitor);
void drive_monitor(const struct Monitor *monitor);
struct MonitorSpec *spec_of(const struct Monitor *monitor);

/* `special` has HAM, EXTRA_HALFBRITE, DUALPF and PFBA. */
struct Mode { const struct Monitor *monitor; UWORD resolution, scan, special; };
struct Mode viewport_mode(const struct ViewPort *vp);
/* From the lines of a mode to those of the beam. */
static inline WORD beam_lines(UBYTE scan, WORD lines)
{
    return scan == SCAN_LACED ? lines >> 1 : scan == SCAN_DOUBLED ? lines * 2 : lines;
}
static inline bool is_extended_map(const struct ColorMap *map) { return map && map->Type >= COLORMAP_TYPE_V36; }

/* A ViewPort's DspIns. It waits, loads the colours, loads the geometry, waits and turns the planes on,
 * and waits and turns them off. Its lines count from DyOffset. */
struct DisplayList {
    struct CopList list;
    struct Mode mode;
    WORD view_x, view_y, colors, geometry;
    bool has_low_colors;
};
static inline struct DisplayList *display_list(const struct ViewPort *vp) { return vp ? (APTR)vp->DspIns : NULL; }

/* Where a ViewPort's corner is for a sprite: in 35 ns pixels, and in lines of the beam. */
Point viewport_origin(const struct ViewPort *vp, struct Mode *mode);
/* Makes room for `count` instructions after a header of `bytes`, reusing `list` if it is big enough. */
struct CopList *renew_cop_list(struct CopList *list, UWORD bytes, WORD count);
static inline void add_instruction(struct CopList *list, UWORD code, UWORD first, UWORD second)
{
    struct CopIns *instruction = list->CopPtr++;
    instruction->OpCode = code, instruction->DESTADDR = first, instruction->DESTDATA = second;
    list->Count++;
}
/* Carries changed instructions, from before the second wait, into the lists that MrgCop last made. */
void update_merged(const struct CopList *list, WORD first, WORD count);

/* 0x00RRGGBB */
ULONG color_of(const struct ColorMap *map, UWORD pen);
static inline ULONG pack_color(ULONG red, ULONG green, ULONG blue)
{
    return red >> 24 << 16 | green >> 24 << 8 | blue >> 24;
}
void write_colors(struct DisplayList *display, const struct ColorMap *map);

void show_sprite(WORD number, CPTR data);
/* The two control words of a sprite whose corner is at `place`, as viewport_origin gives it. */
ULONG sprite_control(Point place, WORD lines);
void draw_virtual_sprites(struct GelsInfo *gels, struct ViewPort *vp);
