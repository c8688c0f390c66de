/* Intuition's pictures: images, borders and text, and the image classes. */
#pragma once
#include "../graphics.h"
#include "classes.h"

struct DrawInfo;

struct IBox { WORD Left, Top, Width, Height; };

struct IntuiText {
    UBYTE FrontPen, BackPen, DrawMode;
    WORD LeftEdge, TopEdge;
    const struct TextAttr *ITextFont;
    const char *IText;
    struct IntuiText *NextText;
};
struct Border {
    WORD LeftEdge, TopEdge;
    UBYTE FrontPen, BackPen, DrawMode, Count;
    const WORD *XY;
    struct Border *NextBorder;
};
struct Image {
    WORD LeftEdge, TopEdge, Width, Height, Depth;
    const UWORD *ImageData;
    UBYTE PlanePick, PlaneOnOff;
    struct Image *NextImage;
};
enum { CUSTOMIMAGEDEPTH = -1 }; /* The Depth of an image that is an object */

enum {
    IA_Left = TAG_USER + 0x20001, IA_Top, IA_Width, IA_Height, IA_FGPen, IA_BGPen, IA_Data, IA_LineWidth,
    IA_ShadowPen, IA_HighlightPen, SYSIA_Size, SYSIA_Depth, SYSIA_Which, IA_Pens, IA_Resolution, IA_APattern,
    IA_APatSize, IA_Mode, IA_Font, IA_Outline, IA_Recessed, IA_DoubleEmboss, IA_EdgesOnly, SYSIA_DrawInfo,
    SYSIA_ReferenceFont, IA_SupportsDisable, IA_FrameType,
};
enum { SYSISIZE_MEDRES, SYSISIZE_LOWRES, SYSISIZE_HIRES };
enum {
    DEPTHIMAGE, ZOOMIMAGE, SIZEIMAGE, CLOSEIMAGE, SDEPTHIMAGE = 5, LEFTIMAGE = 10, UPIMAGE, RIGHTIMAGE,
    DOWNIMAGE, CHECKIMAGE, MXIMAGE, MENUCHECK, AMIGAKEY,
};
enum { FRAME_DEFAULT, FRAME_BUTTON, FRAME_RIDGE, FRAME_ICONDROPBOX };

enum { IM_DRAW = 0x202, IM_HITTEST, IM_ERASE, IM_MOVE, IM_DRAWFRAME, IM_FRAMEBOX, IM_HITFRAME, IM_ERASEFRAME };
enum {
    IDS_NORMAL, IDS_SELECTED, IDS_DISABLED, IDS_BUSY, IDS_INDETERMINATE, IDS_INACTIVENORMAL,
    IDS_INACTIVESELECTED, IDS_INACTIVEDISABLED, IDS_SELECTEDDISABLED,
};
/* Only the methods that end in FRAME carry imp_Dimensions. */
struct impDraw {
    ULONG MethodID;
    struct RastPort *imp_RPort;
    struct { WORD X, Y; } imp_Offset;
    ULONG imp_State;
    struct DrawInfo *imp_DrInfo;
    struct { WORD Width, Height; } imp_Dimensions;
};
struct impErase {
    ULONG MethodID;
    struct RastPort *imp_RPort;
    struct { WORD X, Y; } imp_Offset;
    struct { WORD Width, Height; } imp_Dimensions;
};
struct impHitTest {
    ULONG MethodID;
    struct { WORD X, Y; } imp_Point;
    struct { WORD Width, Height; } imp_Dimensions;
};
struct impFrameBox {
    ULONG MethodID;
    struct IBox *imp_ContentsBox, *imp_FrameBox;
    struct DrawInfo *imp_DrInfo;
    ULONG imp_FrameFlags;
};
enum { FRAMEF_SPECIFY = 1 };
