/* The entry points of graphics.library: offset, result, name, and each argument's register. */
#define BASE GfxBase

/* Kickstart 1.3 */
CALL(-30, LONG, BltBitMap, (struct BitMap *, a0), (LONG, d0), (LONG, d1), (struct BitMap *, a1),
     (LONG, d2), (LONG, d3), (LONG, d4), (LONG, d5), (LONG, d6), (LONG, d7), (CPTR, a2))
CALL(-36, void, BltTemplate, (CPTR, a0), (LONG, d0), (LONG, d1), (struct RastPort *, a1),
     (LONG, d2), (LONG, d3), (LONG, d4), (LONG, d5))
CALL(-54, WORD, TextLength, (struct RastPort *, a1), (const char *, a0), (LONG, d0))
CALL(-60, void, Text, (struct RastPort *, a1), (const char *, a0), (LONG, d0))
CALL(-66, void, SetFont, (struct RastPort *, a1), (struct TextFont *, a0))
CALL(-72, struct TextFont *, OpenFont, (const struct TextAttr *, a0))
CALL(-78, void, CloseFont, (struct TextFont *, a1))
CALL(-84, ULONG, AskSoftStyle, (struct RastPort *, a1))
CALL(-90, ULONG, SetSoftStyle, (struct RastPort *, a1), (LONG, d0), (LONG, d1))
CALL(-192, void, LoadRGB4, (struct ViewPort *, a0), (CPTR, a1), (LONG, d0))
CALL(-198, void, InitRastPort, (struct RastPort *, a1))
CALL(-228, void, WaitBlit)
CALL(-234, void, SetRast, (struct RastPort *, a1), (LONG, d0))
CALL(-240, void, Move, (struct RastPort *, a1), (LONG, d0), (LONG, d1))
CALL(-246, void, Draw, (struct RastPort *, a1), (LONG, d0), (LONG, d1))
CALL(-270, void, WaitTOF)
CALL(-288, void, SetRGB4, (struct ViewPort *, a0), (LONG, d0), (LONG, d1), (LONG, d2), (LONG, d3))
CALL(-306, void, RectFill, (struct RastPort *, a1), (LONG, d0), (LONG, d1), (LONG, d2), (LONG, d3))
CALL(-312, void, BltPattern, (struct RastPort *, a1), (CPTR, a0), (LONG, d0), (LONG, d1),
     (LONG, d2), (LONG, d3), (LONG, d4))
CALL(-318, LONG, ReadPixel, (struct RastPort *, a1), (LONG, d0), (LONG, d1))
CALL(-324, LONG, WritePixel, (struct RastPort *, a1), (LONG, d0), (LONG, d1))
CALL(-342, void, SetAPen, (struct RastPort *, a1), (LONG, d0))
CALL(-348, void, SetBPen, (struct RastPort *, a1), (LONG, d0))
CALL(-354, void, SetDrMd, (struct RastPort *, a1), (LONG, d0))
CALL(-390, void, InitBitMap, (struct BitMap *, a0), (LONG, d0), (LONG, d1), (LONG, d2))
CALL(-396, void, ScrollRaster, (struct RastPort *, a1), (LONG, d0), (LONG, d1), (LONG, d2),
     (LONG, d3), (LONG, d4), (LONG, d5))
CALL(-432, void, LockLayerRom, (struct Layer *, a5))
CALL(-438, void, UnlockLayerRom, (struct Layer *, a5))
CALL(-480, void, AddFont, (struct TextFont *, a1))
CALL(-486, void, RemFont, (struct TextFont *, a1))
CALL(-492, APTR, AllocRaster, (LONG, d0), (LONG, d1))
CALL(-498, void, FreeRaster, (CPTR, a0), (LONG, d0), (LONG, d1))
CALL(-582, ULONG, GetRGB4, (struct ColorMap *, a0), (LONG, d0))
CALL(-552, void, ClipBlit, (struct RastPort *, a0), (LONG, d0), (LONG, d1), (struct RastPort *, a1),
    (LONG, d2), (LONG, d3), (LONG, d4), (LONG, d5), (LONG, d6))
CALL(-606, void, BltBitMapRastPort, (struct BitMap *, a0), (LONG, d0), (LONG, d1),
     (struct RastPort *, a1), (LONG, d2), (LONG, d3), (LONG, d4), (LONG, d5), (LONG, d6))
CALL(-636, void, BltMaskBitMapRastPort, (struct BitMap *, a0), (LONG, d0), (LONG, d1),
     (struct RastPort *, a1), (LONG, d2), (LONG, d3), (LONG, d4), (LONG, d5), (LONG, d6),
     (CPTR, a2))

/* Version 36 and later */
CALL(-732, ULONG, NextDisplayInfo, (LONG, d0))
CALL(-756, ULONG, GetDisplayInfoData, (CPTR, a0), (CPTR, a1), (LONG, d0), (LONG, d1), (LONG, d2))
CALL(-792, ULONG, GetVPModeID, (struct ViewPort *, a0))
CALL(-798, ULONG, ModeNotAvailable, (LONG, d0))
CALL(-816, ULONG, ExtendFont, (struct TextFont *, a0), (struct TagItem *, a1))

#undef BASE
