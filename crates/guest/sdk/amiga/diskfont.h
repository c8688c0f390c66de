/* diskfont.library */
#pragma once
#include "graphics.h"

enum { MAXFONTNAME = 32, MAXFONTPATH = 256 };
enum { FCH_ID = 0x0F00, TFCH_ID = 0x0F02, OFCH_ID = 0x0F03, DFH_ID = 0x0F80 };
struct FontContents { char fc_FileName[MAXFONTPATH]; UWORD fc_YSize; UBYTE fc_Style, fc_Flags; };
struct FontContentsHeader { UWORD fch_FileID, fch_NumEntries; struct FontContents fch_FC[]; };
struct DiskFontHeader {
    struct Node dfh_DF;
    UWORD dfh_FileID, dfh_Revision;
    BPTR dfh_Segment;
    char dfh_Name[MAXFONTNAME];
    struct TextFont dfh_TF;
};

enum { AFF_MEMORY = 1, AFF_DISK, AFF_TAGGED = 1 << 16 };
struct AvailFonts { UWORD af_Type; struct TextAttr af_Attr; };
struct AvailFontsHeader { UWORD afh_NumEntries; struct AvailFonts afh_AF[]; };

extern struct Library *DiskfontBase;
#define BASE DiskfontBase
CALL(-30, struct TextFont *, OpenDiskFont, (const struct TextAttr *, a0))
CALL(-36, LONG, AvailFonts, (APTR, a0), (LONG, d0), (LONG, d1))
CALL(-42, struct FontContentsHeader *, NewFontContents, (LONG, a0), (const char *, a1))
CALL(-48, void, DisposeFontContents, (struct FontContentsHeader *, a1))
#undef BASE
