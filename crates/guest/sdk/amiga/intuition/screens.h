/* Intuition's screens: custom and public ones, their pens, and their buffers. */
#pragma once
#include "../graphics.h"
#include "../graphics/layers.h"

struct Screen {
    struct Screen *NextScreen;
    struct Window *FirstWindow;
    WORD LeftEdge, TopEdge, Width, Height, MouseY, MouseX;
    UWORD Flags;
    const char *Title, *DefaultTitle;
    BYTE BarHeight, BarVBorder, BarHBorder, MenuVBorder, MenuHBorder; /* The bar has BarHeight + 1 lines */
    BYTE WBorTop, WBorLeft, WBorRight, WBorBottom;
    struct TextAttr *Font;
    struct ViewPort ViewPort;
    struct RastPort RastPort;
    struct BitMap BitMap;
    struct Layer_Info LayerInfo;
    struct Gadget *FirstGadget;
    UBYTE DetailPen, BlockPen;
    UWORD SaveColor0;
    struct Layer *BarLayer;
    APTR ExtData, UserData;
};
_Static_assert(sizeof(struct Screen) == 346, "Screen");
struct NewScreen {
    WORD LeftEdge, TopEdge, Width, Height, Depth;
    UBYTE DetailPen, BlockPen;
    UWORD ViewModes, Type;
    const struct TextAttr *Font;
    const char *DefaultTitle;
    struct Gadget *Gadgets;
    struct BitMap *CustomBitMap;
    const struct TagItem *Extension; /* There only if Type has NS_EXTENDED */
};
enum {
    WBENCHSCREEN = 1, PUBLICSCREEN, CUSTOMSCREEN = 15, SCREENTYPE = 15, SHOWTITLE = 0x10, BEEPING = 0x20,
    CUSTOMBITMAP = 0x40, SCREENBEHIND = 0x80, SCREENQUIET = 0x100, SCREENHIRES = 0x200, PENSHARED = 0x400,
    NS_EXTENDED = 0x1000, AUTOSCROLL = 0x4000,
};
enum { STDSCREENWIDTH = -1, STDSCREENHEIGHT = -1 };
enum {
    SA_Left = TAG_USER + 33, SA_Top, SA_Width, SA_Height, SA_Depth, SA_DetailPen, SA_BlockPen, SA_Title,
    SA_Colors, SA_ErrorCode, SA_Font, SA_SysFont, SA_Type, SA_BitMap, SA_PubName, SA_PubSig, SA_PubTask,
    SA_DisplayID, SA_DClip, SA_Overscan, SA_Obsolete1, SA_ShowTitle, SA_Behind, SA_Quiet, SA_AutoScroll,
    SA_Pens, SA_FullPalette, SA_ColorMapEntries, SA_Parent, SA_Draggable, SA_Exclusive, SA_SharePens,
    SA_BackFill, SA_Interleaved, SA_Colors32, SA_VideoControl, SA_FrontChild, SA_BackChild,
    SA_LikeWorkbench, SA_Reserved, SA_MinimizeISG,
};
_Static_assert(SA_Pens == TAG_USER + 0x3A && SA_MinimizeISG == TAG_USER + 0x49, "screen tags");
enum {
    OSERR_NOMONITOR = 1, OSERR_NOCHIPS, OSERR_NOMEM, OSERR_NOCHIPMEM, OSERR_PUBNOTUNIQUE, OSERR_UNKNOWNMODE,
    OSERR_TOODEEP, OSERR_ATTACHFAIL, OSERR_NOTAVAILABLE,
};
enum { OSCAN_TEXT = 1, OSCAN_STANDARD, OSCAN_MAX, OSCAN_VIDEO };
struct ColorSpec { WORD ColorIndex; UWORD Red, Green, Blue; }; /* Four bits each; an index of -1 ends them */

struct DrawInfo {
    UWORD dri_Version, dri_NumPens, *dri_Pens;
    struct TextFont *dri_Font;
    UWORD dri_Depth;
    struct { UWORD X, Y; } dri_Resolution;
    ULONG dri_Flags;
    struct Image *dri_CheckMark, *dri_AmigaKey;
    ULONG dri_Reserved[5];
};
enum { DRI_VERSION = 2, DRIF_NEWLOOK = 1 };
enum {
    DETAILPEN, BLOCKPEN, TEXTPEN, SHINEPEN, SHADOWPEN, FILLPEN, FILLTEXTPEN, BACKGROUNDPEN,
    HIGHLIGHTTEXTPEN, BARDETAILPEN, BARBLOCKPEN, BARTRIMPEN, NUMDRIPENS,
};
enum { PEN_C3 = 0xFEFC, PEN_C2, PEN_C1, PEN_C0 }; /* The complements of pens 3 to 0 */

struct PubScreenNode {
    struct Node psn_Node;
    struct Screen *psn_Screen;
    UWORD psn_Flags;
    WORD psn_Size, psn_VisitorCount;
    struct Task *psn_SigTask;
    UBYTE psn_SigBit;
};
enum { PSNF_PRIVATE = 1, MAXPUBSCREENNAME = 139 };
enum { SHANGHAI = 1, POPPUBSCREEN };

enum { SDEPTH_TOFRONT, SDEPTH_TOBACK, SDEPTH_INFAMILY };
enum { SPOS_RELATIVE, SPOS_ABSOLUTE, SPOS_MAKEVISIBLE, SPOS_FORCEDRAG = 4 };

struct ScreenBuffer { struct BitMap *sb_BitMap; struct DBufInfo *sb_DBufInfo; };
enum { SB_SCREEN_BITMAP = 1, SB_COPY_BITMAP };
