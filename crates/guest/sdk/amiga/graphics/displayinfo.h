/* The display database: the keys of the modes, and what GetDisplayInfoData says of each. */
#pragma once
#include "monitor.h"

#define INVALID_ID 0xFFFFFFFFul
#define MONITOR_ID_MASK 0xFFFF1000ul
enum {
    DEFAULT_MONITOR_ID = 0, NTSC_MONITOR_ID = 0x11000, PAL_MONITOR_ID = 0x21000, VGA_MONITOR_ID = 0x31000,
    A2024_MONITOR_ID = 0x41000, DBLNTSC_MONITOR_ID = 0x91000, DBLPAL_MONITOR_ID = 0xA1000,
};
/* A key of the default monitor may be combined with the ID of the PAL or the NTSC one. */
enum {
    LORES_KEY = 0, HIRES_KEY = 0x8000, SUPER_KEY = 0x8020, HAM_KEY = 0x800, EXTRAHALFBRITE_KEY = 0x80,
    LORESLACE_KEY = 4, HIRESLACE_KEY = 0x8004, SUPERLACE_KEY = 0x8024, HAMLACE_KEY = 0x804,
    EXTRAHALFBRITELACE_KEY = 0x84, LORESDPF_KEY = 0x400, HIRESDPF_KEY = 0x8400, LORESDPF2_KEY = 0x440,
    HIRESDPF2_KEY = 0x8440, HIRESHAM_KEY = 0x8800, LORESSDBL_KEY = 8,
};
enum {
    VGAEXTRALORES_KEY = 0x31004, VGALORES_KEY = 0x39004, VGAPRODUCT_KEY = 0x39024,
    VGAPRODUCTLACE_KEY = 0x39025, VGAPRODUCTDBL_KEY = 0x39020,
    DBLNTSCLORES_KEY = 0x91000, DBLNTSCLORESFF_KEY = 0x91004, DBLNTSCHIRES_KEY = 0x99000,
    DBLNTSCHIRESFF_KEY = 0x99004, DBLNTSCHIRESLACE_KEY = 0x99005, DBLNTSCEXTRALORES_KEY = 0x91200,
    DBLPALLORES_KEY = 0xA1000, DBLPALLORESFF_KEY = 0xA1004, DBLPALHIRES_KEY = 0xA9000,
    DBLPALHIRESFF_KEY = 0xA9004, DBLPALHIRESLACE_KEY = 0xA9005, DBLPALEXTRALORES_KEY = 0xA1200,
};

typedef APTR DisplayInfoHandle;
enum { DTAG_DISP = TAG_USER, DTAG_DIMS = TAG_USER + 0x1000, DTAG_MNTR = TAG_USER + 0x2000,
       DTAG_NAME = TAG_USER + 0x3000 };
struct QueryHeader { ULONG StructID, DisplayID, SkipID, Length; };

struct DisplayInfo {
    struct QueryHeader Header;
    UWORD NotAvailable;
    ULONG PropertyFlags;
    Point Resolution;
    UWORD PixelSpeed, NumStdSprites, PaletteRange;
    Point SpriteResolution;
    UBYTE pad[4], RedBits, GreenBits, BlueBits, pad2[5];
    ULONG reserved[2];
};
enum { DI_AVAIL_NOCHIPS = 1, DI_AVAIL_NOMONITOR = 2, DI_AVAIL_NOTWITHGENLOCK = 4 };
enum {
    DIPF_IS_LACE = 1, DIPF_IS_DUALPF = 2, DIPF_IS_PF2PRI = 4, DIPF_IS_HAM = 8, DIPF_IS_ECS = 0x10,
    DIPF_IS_PAL = 0x20, DIPF_IS_SPRITES = 0x40, DIPF_IS_GENLOCK = 0x80, DIPF_IS_WB = 0x100,
    DIPF_IS_DRAGGABLE = 0x200, DIPF_IS_PANELLED = 0x400, DIPF_IS_BEAMSYNC = 0x800,
    DIPF_IS_EXTRAHALFBRITE = 0x1000, DIPF_IS_SPRITES_ATT = 0x2000, DIPF_IS_SPRITES_CHNG_RES = 0x4000,
    DIPF_IS_SPRITES_BORDER = 0x8000, DIPF_IS_AA = 0x10000, DIPF_IS_SCANDBL = 0x20000,
    DIPF_IS_SPRITES_CHNG_BASE = 0x40000, DIPF_IS_SPRITES_CHNG_PRI = 0x80000, DIPF_IS_DBUFFER = 0x100000,
    DIPF_IS_PROGBEAM = 0x200000,
    SPECIAL_FLAGS = DIPF_IS_DUALPF | DIPF_IS_PF2PRI | DIPF_IS_HAM | DIPF_IS_EXTRAHALFBRITE,
};
#define DIPF_IS_FOREIGN 0x80000000ul

struct DimensionInfo {
    struct QueryHeader Header;
    UWORD MaxDepth, MinRasterWidth, MinRasterHeight, MaxRasterWidth, MaxRasterHeight;
    struct Rectangle Nominal, MaxOScan, VideoOScan, TxtOScan, StdOScan;
    UBYTE pad[14];
    ULONG reserved[2];
};

struct MonitorInfo {
    struct QueryHeader Header;
    struct MonitorSpec *Mspc;
    Point ViewPosition, ViewResolution;
    struct Rectangle ViewPositionRange;
    UWORD TotalRows, TotalColorClocks, MinRow;
    WORD Compatibility;
    UBYTE pad[32];
    Point MouseTicks, DefaultViewPosition;
    ULONG PreferredModeID, reserved[2];
};
enum { MCOMPAT_NOBODY = -1, MCOMPAT_MIXED, MCOMPAT_SELF };

enum { DISPLAYNAMELEN = 32 };
struct NameInfo { struct QueryHeader Header; char Name[DISPLAYNAMELEN]; ULONG reserved[2]; };

enum {
    BIDTAG_DIPFMustHave = TAG_USER + 1, BIDTAG_DIPFMustNotHave, BIDTAG_ViewPort, BIDTAG_NominalWidth,
    BIDTAG_NominalHeight, BIDTAG_DesiredWidth, BIDTAG_DesiredHeight, BIDTAG_Depth, BIDTAG_MonitorID,
    BIDTAG_SourceID, BIDTAG_RedBits, BIDTAG_BlueBits, BIDTAG_GreenBits,
};
/* For CoerceMode */
enum { PRESERVE_COLORS = 1, AVOID_FLICKER = 2, IGNORE_MCOMPAT = 4 };
