/* Views, ViewPorts and their colours. */
#pragma once
#include "copper.h"
#include "monitor.h"

struct RasInfo { struct RasInfo *Next; struct BitMap *BitMap; WORD RxOffset, RyOffset; };
struct ViewPort {
    struct ViewPort *Next;
    struct ColorMap *ColorMap;
    struct CopList *DspIns, *SprIns, *ClrIns;
    struct UCopList *UCopIns;
    WORD DWidth, DHeight, DxOffset, DyOffset;
    UWORD Modes;
    UBYTE SpritePriorities, ExtendedModes;
    struct RasInfo *RasInfo;
};
struct View {
    struct ViewPort *ViewPort;
    struct cprlist *LOFCprList, *SHFCprList;
    WORD DyOffset, DxOffset;
    UWORD Modes;
};
/* Modes */
enum {
    GENLOCK_VIDEO = 2, LACE = 4, DOUBLESCAN = 8, SUPERHIRES = 0x20, PFBA = 0x40, EXTRA_HALFBRITE = 0x80,
    GENLOCK_AUDIO = 0x100, DUALPF = 0x400, HAM = 0x800, EXTENDED_MODE = 0x1000, EXTEND_VSTRUCT = 0x1000,
    VP_HIDE = 0x2000, SPRITES = 0x4000, HIRES = 0x8000,
};
enum { MVP_OK, MVP_NO_MEM, MVP_NO_VPE, MVP_NO_DSPINS, MVP_NO_DISPLAY };
enum { MCOP_OK, MCOP_NO_MEM, MCOP_NOP };

struct ViewExtra { struct ExtendedNode n; struct View *View; struct MonitorSpec *Monitor; UWORD TopLine; };
struct ViewPortExtra {
    struct ExtendedNode n;
    struct ViewPort *ViewPort;
    struct Rectangle DisplayClip;
    APTR VecTable, DriverData[2];
    UWORD Flags;
    Point Origin[2];
    ULONG cop1ptr, cop2ptr;
};

struct ColorMap {
    UBYTE Flags, Type;
    UWORD Count;
    UWORD *ColorTable;
    /* A map of COLORMAP_TYPE_V1_2 ends here. */
    struct ViewPortExtra *cm_vpe;
    UWORD *LowColorBits;
    UBYTE TransparencyPlane;
    BYTE SpriteResolution, SpriteResDefault;
    UBYTE AuxFlags;
    struct ViewPort *cm_vp;
    APTR NormalDisplayInfo, CoerceDisplayInfo;
    struct TagItem *cm_batch_items;
    ULONG VPModeID;
    struct PaletteExtra *PalExtra;
    UWORD SpriteBase_Even, SpriteBase_Odd, Bp_0_base, Bp_1_base;
};
enum { COLORMAP_TYPE_V1_2, COLORMAP_TYPE_V36, COLORMAP_TYPE_V39 };
enum {
    COLORMAP_TRANSPARENCY = 1, COLORPLANE_TRANSPARENCY = 2, BORDER_BLANKING = 4, BORDER_NOTRANSPARENCY = 8,
    VIDEOCONTROL_BATCH = 0x10, USER_COPPER_CLIP = 0x20, BORDERSPRITES = 0x40,
};
enum { CMAF_FULLPALETTE = 1, CMAF_NO_INTERMED_UPDATE = 2, CMAF_NO_COLOR_LOAD = 4, CMAF_DUALPF_DISABLE = 8 };
enum { SPRITERESN_DEFAULT = -1, SPRITERESN_ECS, SPRITERESN_140NS, SPRITERESN_70NS, SPRITERESN_35NS };

struct PaletteExtra {
    struct SignalSemaphore pe_Semaphore;
    UWORD pe_FirstFree, pe_NFree, pe_FirstShared, pe_NShared;
    UWORD *pe_RefCnt;
    UBYTE *pe_AllocList;
    struct ViewPort *pe_ViewPort;
    UWORD pe_SharableColors;
};
enum { PENF_EXCLUSIVE = 1, PENF_NO_SETCOLOR = 2, PEN_EXCLUSIVE = 1, PEN_NO_SETCOLOR = 2 };
enum { PRECISION_EXACT = -1, PRECISION_IMAGE, PRECISION_ICON = 16, PRECISION_GUI = 32 };
enum { OBP_Precision = 0x84000000, OBP_FailIfBad };

struct DBufInfo {
    APTR dbi_Link1;
    ULONG dbi_Count1;
    struct Message dbi_SafeMessage;
    APTR dbi_UserData1, dbi_Link2;
    ULONG dbi_Count2;
    struct Message dbi_DispMessage;
    APTR dbi_UserData2;
    ULONG dbi_MatchLong;
    APTR dbi_CopPtr1, dbi_CopPtr2, dbi_CopPtr3;
    UWORD dbi_BeamPos1, dbi_BeamPos2;
};
