/* graphics.library: fonts and the measures of text. */
#pragma once
#include "bitmap.h"

struct TextAttr { const char *ta_Name; UWORD ta_YSize; UBYTE ta_Style, ta_Flags; };
/* A TextAttr whose style has FSF_TAGGED. */
struct TTextAttr {
    const char *tta_Name;
    UWORD tta_YSize;
    UBYTE tta_Style, tta_Flags;
    const struct TagItem *tta_Tags;
};
#define TA_DeviceDPI (TAG_USER + 1)
enum { MAXFONTMATCHWEIGHT = 32767 };

/* All glyphs lie side by side in one plane. The one after tf_HiChar stands for any that is missing. */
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
enum {
    FS_NORMAL, FSF_UNDERLINED, FSF_BOLD, FSF_ITALIC = 4, FSF_EXTENDED = 8, FSF_COLORFONT = 0x40,
    FSF_TAGGED = 0x80,
};
enum {
    FPF_ROMFONT = 1, FPF_DISKFONT, FPF_REVPATH = 4, FPF_TALLDOT = 8, FPF_WIDEDOT = 0x10,
    FPF_PROPORTIONAL = 0x20, FPF_DESIGNED = 0x40, FPF_REMOVED = 0x80,
};

#define tf_Extension tf_Message.mn_ReplyPort
struct TextFontExtension {
    UWORD tfe_MatchWord;
    UBYTE tfe_Flags0, tfe_Flags1;
    struct TextFont *tfe_BackPtr;
    struct MsgPort *tfe_OrigReplyPort;
    struct TagItem *tfe_Tags;
    UWORD *tfe_OFontPatchS, *tfe_OFontPatchK;
};
enum { TE0F_NOREMFONT = 1 };

struct ColorFontColors { UWORD cfc_Reserved, cfc_Count, *cfc_ColorTable; };
struct ColorTextFont {
    struct TextFont ctf_TF;
    UWORD ctf_Flags;
    UBYTE ctf_Depth, ctf_FgColor, ctf_Low, ctf_High, ctf_PlanePick, ctf_PlaneOnOff;
    struct ColorFontColors *ctf_ColorFontColors;
    APTR ctf_CharData[8];
};
enum { CT_COLORFONT = 1, CT_GREYFONT = 2, CT_ANTIALIAS = 4, CT_COLORMASK = 15, CTF_MAPCOLOR = 1 };

/* The rectangle is relative to the pen. */
struct TextExtent { UWORD te_Width, te_Height; struct Rectangle te_Extent; };
