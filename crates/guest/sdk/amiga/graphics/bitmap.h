/* graphics.library: rectangles, BitMaps and what the blitter does between them. */
#pragma once
#include "../exec.h"

/* Both corners belong to the rectangle. */
struct Rectangle { WORD MinX, MinY, MaxX, MaxY; };
struct Rect32 { LONG MinX, MinY, MaxX, MaxY; };
typedef struct tPoint { WORD x, y; } Point;

typedef UBYTE *PLANEPTR;
/* In an interleaved bitmap, BytesPerRow spans one row of every plane. */
struct BitMap { UWORD BytesPerRow, Rows; UBYTE Flags, Depth; UWORD pad; APTR Planes[8]; };
#define RASSIZE(width, height) ((ULONG)(UWORD)(height) * (UWORD)(((ULONG)(width) + 15) >> 3 & 0xFFFE))
enum { BMF_CLEAR = 1, BMF_DISPLAYABLE = 2, BMF_INTERLEAVED = 4, BMF_STANDARD = 8, BMF_MINPLANES = 16 };
enum { BMA_HEIGHT = 0, BMA_DEPTH = 4, BMA_WIDTH = 8, BMA_FLAGS = 12 };

/* For BltBitMap and its kin, A is the rectangle or the mask, B the source and C the destination. */
enum {
    MINTERM_CLEAR = 0x00, MINTERM_NOT_SOURCE = 0x30, MINTERM_INVERT = 0x50, MINTERM_XOR = 0x60,
    MINTERM_AND = 0x80, MINTERM_COPY = 0xC0, MINTERM_OR = 0xE0, MINTERM_SET = 0xF0,
    MINTERM_MASKED_COPY = 0xE0, MINTERM_MASKED_NOT_SOURCE = 0x20,
};
/* The flags of BltClear. With the last, their upper word is what to fill with. */
enum { BLTCLEAR_WAIT = 1, BLTCLEAR_ROWS = 2, BLTCLEAR_FILL = 4 };

struct BitScaleArgs {
    UWORD bsa_SrcX, bsa_SrcY, bsa_SrcWidth, bsa_SrcHeight, bsa_XSrcFactor, bsa_YSrcFactor;
    UWORD bsa_DestX, bsa_DestY, bsa_DestWidth, bsa_DestHeight, bsa_XDestFactor, bsa_YDestFactor;
    struct BitMap *bsa_SrcBitMap, *bsa_DestBitMap;
    ULONG bsa_Flags;
    UWORD bsa_XDDA, bsa_YDDA;
    LONG bsa_Reserved1, bsa_Reserved2;
};
