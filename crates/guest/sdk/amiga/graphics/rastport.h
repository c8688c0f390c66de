/* graphics.library: the RastPort, which says where and how to draw. */
#pragma once
#include "bitmap.h"

struct AreaInfo {
    WORD *VctrTbl, *VctrPtr;
    BYTE *FlagTbl, *FlagPtr;
    WORD Count, MaxCount, FirstX, FirstY;
};
struct TmpRas { APTR RasPtr; LONG Size; };

struct RastPort {
    struct Layer *Layer;
    struct BitMap *BitMap;
    const UWORD *AreaPtrn;
    struct TmpRas *TmpRas;
    struct AreaInfo *AreaInfo;
    struct GelsInfo *GelsInfo;
    UBYTE Mask, FgPen, BgPen, AOlPen, DrawMode;
    BYTE AreaPtSz, linpatcnt, dummy;
    UWORD Flags, LinePtrn;
    WORD cp_x, cp_y;
    UBYTE minterms[8];
    WORD PenWidth, PenHeight;
    struct TextFont *Font;
    UBYTE AlgoStyle, TxFlags;
    UWORD TxHeight, TxWidth, TxBaseline;
    WORD TxSpacing;
    APTR RP_User;
    ULONG longreserved[2];
    UWORD wordreserved[7];
    UBYTE reserved[8];
};
_Static_assert(sizeof(struct RastPort) == 100, "RastPort");
enum { JAM1, JAM2, COMPLEMENT, INVERSVID = 4 };
enum { FRST_DOT = 1, ONE_DOT = 2, DBUFFER = 4, AREAOUTLINE = 8, NOCROSSFILL = 0x20 };
/* The modes of Flood. */
enum { FLOOD_OUTLINE, FLOOD_COLOR };

#define RPTAG_Font (TAG_USER + 0)
#define RPTAG_APen (TAG_USER + 2)
#define RPTAG_BPen (TAG_USER + 3)
#define RPTAG_DrMd (TAG_USER + 4)
#define RPTAG_OutlinePen (TAG_USER + 5)
#define RPTAG_WriteMask (TAG_USER + 6)
#define RPTAG_MaxPen (TAG_USER + 7)
#define RPTAG_DrawBounds (TAG_USER + 8)

static inline void SetDrPt(struct RastPort *rp, UWORD pattern)
{
    rp->LinePtrn = pattern;
    rp->Flags |= FRST_DOT;
    rp->linpatcnt = 15;
}

/* The pattern has 2^power rows. With a negative power it has that many for each plane in turn. */
static inline void SetAfPt(struct RastPort *rp, const UWORD *pattern, BYTE power)
{
    rp->AreaPtrn = pattern;
    rp->AreaPtSz = power;
}

static inline void SetOPen(struct RastPort *rp, UBYTE pen)
{
    rp->AOlPen = pen;
    rp->Flags |= AREAOUTLINE;
}

static inline void BNDRYOFF(struct RastPort *rp) { rp->Flags &= ~AREAOUTLINE; }
static inline void SetWrMsk(struct RastPort *rp, UBYTE mask) { rp->Mask = mask; }
