/* The base of graphics.library, and the nodes of its blitter queue. */
#pragma once
#include "monitor.h"

/* `function` gets the chips in A0 and the node in A1, and is called again until it returns 0. */
struct bltnode { struct bltnode *n; APTR function; UBYTE stat; WORD blitsize, beamsync; APTR cleanup; };
enum { CLEANUP = 0x40 };

struct GfxBase {
    struct Library LibNode;
    struct View *ActiView;
    struct copinit *copinit;
    APTR cia, blitter;
    UWORD *LOFlist, *SHFlist;
    struct bltnode *blthd, *blttl, *bsblthd, *bsblttl;
    struct Interrupt vbsrv, timsrv, bltsrv;
    struct List TextFonts;
    struct TextFont *DefaultFont;
    UWORD Modes;
    BYTE VBlank, Debug;
    WORD BeamSync;
    UWORD system_bplcon0;
    UBYTE SpriteReserved, bytereserved;
    UWORD Flags;
    WORD BlitLock, BlitNest;
    struct List BlitWaitQ;
    struct Task *BlitOwner;
    struct List TOF_WaitQ;
    UWORD DisplayFlags;
    struct SimpleSprite **SimpleSprites;
    UWORD MaxDisplayRow, MaxDisplayColumn, NormalDisplayRows, NormalDisplayColumns, NormalDPMX, NormalDPMY;
    struct SignalSemaphore *LastChanceMemory;
    UWORD *LCMptr;
    UWORD MicrosPerLine, MinDisplayColumn;
    UBYTE ChipRevBits0, MemType, crb_reserved[4];
    UWORD monitor_id;
    ULONG hedley[8], hedley_sprites[8], hedley_sprites1[8];
    WORD hedley_count, hedley_flags, hedley_tmp;
    APTR hash_table;
    UWORD current_tot_rows, current_tot_cclks;
    UBYTE hedley_hint, hedley_hint2;
    ULONG nreserved[4];
    APTR a2024_sync_raster;
    UWORD control_delta_pal, control_delta_ntsc;
    struct MonitorSpec *current_monitor;
    struct List MonitorList;
    struct MonitorSpec *default_monitor;
    struct SignalSemaphore *MonitorListSemaphore;
    APTR DisplayInfoDataBase;
    UWORD TopLine;
    struct SignalSemaphore *ActiViewCprSemaphore;
    APTR UtilBase, ExecBase, bwshifts, StrtFetchMasks, StopFetchMasks, Overrun, RealStops;
    UWORD SpriteWidth, SpriteFMode;
    UBYTE SoftSprites, arraywidth;
    UWORD DefaultSpriteWidth;
    BYTE SprMoveDisable;
    UBYTE WantChips, BoardMemType, Bugs;
    APTR gb_LayersBase;
    ULONG ColorMask;
    APTR IVector, IData;
    ULONG SpecialCounter;
    APTR DBList;
    UWORD MonitorFlags;
    UBYTE ScanDoubledSprites, BP3Bits;
    struct AnalogSignalInterval MonitorVBlank;
    struct MonitorSpec *natural_monitor;
    APTR ProgData;
    UBYTE ExtSprites, pad3;
    UWORD GfxFlags;
    ULONG VBCounter;
    struct SignalSemaphore *HashTableSemaphore;
    APTR HWEmul[9];
};
_Static_assert(offsetof(struct GfxBase, DisplayFlags) == 206, "GfxBase");
_Static_assert(offsetof(struct GfxBase, ChipRevBits0) == 236, "GfxBase");
_Static_assert(sizeof(struct GfxBase) == 544, "GfxBase");

/* DisplayFlags */
enum { NTSC = 1, GENLOC = 2, PAL = 4, TODA_SAFE = 8, REALLY_PAL = 16 };
/* ChipRevBits0 */
enum {
    GFXF_BIG_BLITS = 1, GFXF_HR_AGNUS = 1, GFXF_HR_DENISE = 2, GFXF_AA_ALICE = 4, GFXF_AA_LISA = 8,
    GFXF_AA_MLISA = 16,
};
enum { SETCHIPREV_A = 1, SETCHIPREV_ECS = 3, SETCHIPREV_AA = 15 };
#define SETCHIPREV_BEST 0xFFFFFFFFul
/* MemType */
enum { BANDWIDTH_1X, BANDWIDTH_2XNML, BANDWIDTH_2XDBL, BANDWIDTH_4X };
