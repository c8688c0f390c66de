/* Monitors: the timing of the beam, and the extended nodes that describe it. */
#pragma once
#include "../exec.h"
#include "bitmap.h"

struct ExtendedNode {
    struct Node *xln_Succ, *xln_Pred;
    UBYTE xln_Type;
    BYTE xln_Pri;
    const char *xln_Name;
    UBYTE xln_Subsystem, xln_Subtype;
    APTR xln_Library, xln_Init;
};
enum { SS_GRAPHICS = 2 };
enum { VIEW_EXTRA_TYPE = 1, VIEWPORT_EXTRA_TYPE, SPECIAL_MONITOR_TYPE, MONITOR_SPEC_TYPE };

struct AnalogSignalInterval { UWORD asi_Start, asi_Stop; };
struct SpecialMonitor {
    struct ExtendedNode spm_Node;
    UWORD spm_Flags;
    APTR do_monitor, reserved1, reserved2, reserved3;
    struct AnalogSignalInterval hblank, vblank, hsync, vsync;
};

struct MonitorSpec {
    struct ExtendedNode ms_Node;
    UWORD ms_Flags;
    LONG ratioh, ratiov;
    UWORD total_rows, total_colorclocks, DeniseMaxDisplayColumn, BeamCon0, min_row;
    struct SpecialMonitor *ms_Special;
    UWORD ms_OpenCount;
    APTR ms_transform, ms_translate, ms_scale;
    UWORD ms_xoffset, ms_yoffset;
    struct Rectangle ms_LegalView;
    APTR ms_maxoscan, ms_videoscan;
    UWORD DeniseMinDisplayColumn;
    ULONG DisplayCompatible;
    struct List DisplayInfoDataBase;
    struct SignalSemaphore DisplayInfoDataBaseSemaphore;
    APTR ms_MrgCop, ms_LoadView, ms_KillView;
};
enum { MSF_REQUEST_NTSC = 1, MSF_REQUEST_PAL = 2, MSF_REQUEST_SPECIAL = 4, MSF_DOUBLE_SPRITES = 16 };
enum { RATIO_UNITY = 16 };
enum {
    STANDARD_NTSC_ROWS = 262, STANDARD_PAL_ROWS = 312, STANDARD_COLORCLOCKS = 226, STANDARD_DENISE_MIN = 93,
    STANDARD_DENISE_MAX = 455, MIN_NTSC_ROW = 21, MIN_PAL_ROW = 29, STANDARD_VIEW_X = 0x81,
    STANDARD_VIEW_Y = 0x2C, STANDARD_XOFFSET = 9,
};
#define DEFAULT_MONITOR_NAME "default.monitor"
#define NTSC_MONITOR_NAME "ntsc.monitor"
#define PAL_MONITOR_NAME "pal.monitor"
