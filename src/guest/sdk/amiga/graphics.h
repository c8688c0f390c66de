/* graphics.library: bitmaps, RastPorts and fonts. */
#pragma once
#include "exec.h"

struct BitMap { UWORD BytesPerRow, Rows; UBYTE Flags, Depth; UWORD pad; APTR Planes[8]; };
struct ColorMap { UBYTE Flags, Type; UWORD Count; UWORD *ColorTable; };
struct ViewPort {
    struct ViewPort *Next;
    struct ColorMap *ColorMap;
    APTR DspIns, SprIns, ClrIns, UCopIns;
    WORD DWidth, DHeight, DxOffset, DyOffset;
    UWORD Modes;
    UBYTE SpritePriorities, ExtendedModes;
    APTR RasInfo;
};
enum { LACE = 4, EXTRA_HALFBRITE = 0x80, HAM = 0x800, HIRES = 0x8000 };

struct TextAttr { const char *ta_Name; UWORD ta_YSize; UBYTE ta_Style, ta_Flags; };
struct TextFont {
    struct Message tf_Message;
    UWORD tf_YSize;
    UBYTE tf_Style, tf_Flags;
    UWORD tf_XSize, tf_Baseline, tf_BoldSmear, tf_Accessors;
    UBYTE tf_LoChar, tf_HiChar;
    UBYTE *tf_CharData;
    UWORD tf_Modulo;
    struct CharLoc { UWORD offset, width; } *tf_CharLoc;
    WORD *tf_CharSpace, *tf_CharKern;
};
enum { FS_NORMAL, FSF_UNDERLINED, FSF_BOLD, FSF_ITALIC = 4, FSF_COLORFONT = 0x40, FSF_TAGGED = 0x80 };
enum { FPF_ROMFONT = 1, FPF_DISKFONT, FPF_PROPORTIONAL = 0x20, FPF_DESIGNED = 0x40, FPF_REMOVED = 0x80 };

struct ClipRect { struct ClipRect *Next, *prev; struct Layer *lobs; };
struct Layer { struct Layer *front, *back; struct ClipRect *ClipRect; };

struct RastPort {
    struct Layer *Layer;
    struct BitMap *BitMap;
    const UWORD *AreaPtrn;
    APTR TmpRas, AreaInfo, GelsInfo;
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
    UBYTE reserved[34];
};
_Static_assert(sizeof(struct RastPort) == 100, "RastPort");
enum { JAM1, JAM2, COMPLEMENT };
enum { MINTERM_COPY = 0xC0 };

struct GfxBase {
    struct Library LibNode;
    UBYTE before_TextFonts[106];
    struct List TextFonts;
    struct TextFont *DefaultFont;
    UBYTE before_DisplayFlags[48];
    UWORD DisplayFlags;
};
_Static_assert(offsetof(struct GfxBase, DisplayFlags) == 206, "GfxBase");
enum { NTSC = 1, PAL = 4 };

extern struct GfxBase *GfxBase;
#include "calls/graphics.h"
