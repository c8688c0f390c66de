/* Intuition's gadgets: the three classic kinds, edit hooks, and the gadget classes. */
#pragma once
#include "images.h"

struct InputEvent;
struct KeyMap;
struct Layer;
struct Requester;
struct Screen;
struct TabletData;
struct Window;

struct Gadget {
    struct Gadget *NextGadget;
    WORD LeftEdge, TopEdge, Width, Height;
    UWORD Flags, Activation, GadgetType;
    APTR GadgetRender, SelectRender;
    struct IntuiText *GadgetText;
    LONG MutualExclude; /* Of a custom gadget, its struct Hook */
    APTR SpecialInfo;
    UWORD GadgetID;
    APTR UserData;
};
/* A gadget with GFLG_EXTENDED, as every gadget object is. */
struct ExtGadget {
    struct Gadget Gadget;
    ULONG MoreFlags;
    WORD BoundsLeftEdge, BoundsTopEdge, BoundsWidth, BoundsHeight;
};
_Static_assert(sizeof(struct Gadget) == 44 && sizeof(struct ExtGadget) == 56, "Gadget");
enum {
    GFLG_GADGHCOMP, GFLG_GADGHBOX, GFLG_GADGHIMAGE, GFLG_GADGHNONE, GFLG_GADGHIGHBITS = 3, GFLG_GADGIMAGE,
    GFLG_RELBOTTOM = 8, GFLG_RELRIGHT = 0x10, GFLG_RELWIDTH = 0x20, GFLG_RELHEIGHT = 0x40,
    GFLG_SELECTED = 0x80, GFLG_DISABLED = 0x100, GFLG_TABCYCLE = 0x200, GFLG_STRINGEXTEND = 0x400,
    GFLG_IMAGEDISABLE = 0x800, GFLG_LABELITEXT = 0, GFLG_LABELSTRING = 0x1000, GFLG_LABELIMAGE = 0x2000,
    GFLG_LABELMASK = 0x3000, GFLG_RELSPECIAL = 0x4000, GFLG_EXTENDED = 0x8000,
};
enum {
    GACT_RELVERIFY = 1, GACT_IMMEDIATE, GACT_ENDGADGET = 4, GACT_FOLLOWMOUSE = 8, GACT_RIGHTBORDER = 0x10,
    GACT_LEFTBORDER = 0x20, GACT_TOPBORDER = 0x40, GACT_BOTTOMBORDER = 0x80, GACT_TOGGLESELECT = 0x100,
    GACT_STRINGLEFT = 0, GACT_STRINGCENTER = 0x200, GACT_STRINGRIGHT = 0x400, GACT_LONGINT = 0x800,
    GACT_ALTKEYMAP = 0x1000, GACT_BOOLEXTEND = 0x2000, GACT_STRINGEXTEND = 0x2000, GACT_ACTIVEGADGET = 0x4000,
    GACT_BORDERSNIFF = 0x8000,
};
enum {
    GTYP_BOOLGADGET = 1, GTYP_GADGET0002, GTYP_PROPGADGET, GTYP_STRGADGET, GTYP_CUSTOMGADGET,
    GTYP_GTYPEMASK = 7, GTYP_SIZING = 0x10, GTYP_WDRAGGING = 0x20, GTYP_SDRAGGING = 0x30, GTYP_WDEPTH = 0x40,
    GTYP_SDEPTH = 0x50, GTYP_WZOOM = 0x60, GTYP_SUNUSED = 0x70, GTYP_CLOSE = 0x80, GTYP_SYSTYPEMASK = 0xF0,
    GTYP_WUPFRONT = 0x40, GTYP_SUPFRONT = 0x50, GTYP_WDOWNBACK = 0x60, GTYP_SDOWNBACK = 0x70,
    GTYP_GADTOOLS = 0x100, GTYP_REQGADGET = 0x1000, GTYP_GZZGADGET = 0x2000, GTYP_SCRGADGET = 0x4000,
    GTYP_SYSGADGET = 0x8000, GTYP_GADGETTYPE = 0xFC00,
};
enum { GMORE_BOUNDS = 1, GMORE_GADGETHELP, GMORE_SCROLLRASTER = 4 };

struct BoolInfo { UWORD Flags; const UWORD *Mask; ULONG Reserved; };
enum { BOOLMASK = 1 };

struct PropInfo {
    UWORD Flags, HorizPot, VertPot, HorizBody, VertBody;
    UWORD CWidth, CHeight, HPotRes, VPotRes, LeftBorder, TopBorder;
};
enum { AUTOKNOB = 1, FREEHORIZ, FREEVERT = 4, PROPBORDERLESS = 8, PROPNEWLOOK = 0x10, KNOBHIT = 0x100 };
enum { KNOBHMIN = 6, KNOBVMIN = 4, MAXPOT = 0xFFFF, MAXBODY = 0xFFFF };

struct StringExtend {
    struct TextFont *Font;
    UBYTE Pens[2], ActivePens[2];
    ULONG InitialModes;
    struct Hook *EditHook;
    char *WorkBuffer;
    ULONG Reserved[4];
};
struct StringInfo {
    char *Buffer, *UndoBuffer;
    WORD BufferPos, MaxChars, DispPos, UndoPos, NumChars, DispCount, CLeft, CTop;
    struct StringExtend *Extension;
    LONG LongInt;
    struct KeyMap *AltKeyMap;
};

/* What an edit hook works on. */
struct SGWork {
    struct Gadget *Gadget;
    struct StringInfo *StringInfo;
    char *WorkBuffer, *PrevBuffer;
    ULONG Modes;
    struct InputEvent *IEvent;
    UWORD Code;
    WORD BufferPos, NumChars;
    ULONG Actions;
    LONG LongInt;
    struct GadgetInfo *GadgetInfo;
    UWORD EditOp;
};
enum { SGH_KEY = 1, SGH_CLICK };
enum {
    EO_NOOP = 1, EO_DELBACKWARD, EO_DELFORWARD, EO_MOVECURSOR, EO_ENTER, EO_RESET, EO_REPLACECHAR,
    EO_INSERTCHAR, EO_BADFORMAT, EO_BIGCHANGE, EO_UNDO, EO_CLEAR, EO_SPECIAL,
};
enum {
    SGM_REPLACE = 1, SGM_FIXEDFIELD, SGM_NOFILTER = 4, SGM_NOCHANGE = 8, SGM_NOWORKB = 0x10,
    SGM_CONTROL = 0x20, SGM_LONGINT = 0x40, SGM_EXITHELP = 0x80,
};
enum {
    SGA_USE = 1, SGA_END, SGA_BEEP = 4, SGA_REUSE = 8, SGA_REDISPLAY = 0x10, SGA_NEXTACTIVE = 0x20,
    SGA_PREVACTIVE = 0x40,
};

/* Where a gadget lives. gi_Domain is its window, inner window or requester, from the window's corner. */
struct GadgetInfo {
    struct Screen *gi_Screen;
    struct Window *gi_Window;
    struct Requester *gi_Requester;
    struct RastPort *gi_RastPort;
    struct Layer *gi_Layer;
    struct IBox gi_Domain;
    struct { UBYTE DetailPen, BlockPen; } gi_Pens;
    struct DrawInfo *gi_DrInfo;
    ULONG gi_Reserved[6];
};

enum {
    GA_Left = TAG_USER + 0x30001, GA_RelRight, GA_Top, GA_RelBottom, GA_Width, GA_RelWidth, GA_Height,
    GA_RelHeight, GA_Text, GA_Image, GA_Border, GA_SelectRender, GA_Highlight, GA_Disabled, GA_GZZGadget,
    GA_ID, GA_UserData, GA_SpecialInfo, GA_Selected, GA_EndGadget, GA_Immediate, GA_RelVerify, GA_FollowMouse,
    GA_RightBorder, GA_LeftBorder, GA_TopBorder, GA_BottomBorder, GA_ToggleSelect, GA_SysGadget, GA_SysGType,
    GA_Previous, GA_Next, GA_DrawInfo, GA_IntuiText, GA_LabelImage, GA_TabCycle, GA_GadgetHelp, GA_Bounds,
    GA_RelSpecial,
};
enum {
    PGA_Freedom = TAG_USER + 0x31001, PGA_Borderless, PGA_HorizPot, PGA_HorizBody, PGA_VertPot, PGA_VertBody,
    PGA_Total, PGA_Visible, PGA_Top, PGA_NewLook,
};
enum {
    STRINGA_MaxChars = TAG_USER + 0x32001, STRINGA_Buffer, STRINGA_UndoBuffer, STRINGA_WorkBuffer,
    STRINGA_BufferPos, STRINGA_DispPos, STRINGA_AltKeyMap, STRINGA_Font, STRINGA_Pens, STRINGA_ActivePens,
    STRINGA_EditHook, STRINGA_EditModes, STRINGA_ReplaceMode, STRINGA_FixedFieldMode, STRINGA_NoFilterMode,
    STRINGA_Justification, STRINGA_LongVal, STRINGA_TextVal, STRINGA_ExitHelp,
};
enum { SG_DEFAULTMAXCHARS = 128 };
enum { LAYOUTA_LayoutObj = TAG_USER + 0x38001, LAYOUTA_Spacing, LAYOUTA_Orientation };
enum { LORIENT_NONE, LORIENT_HORIZ, LORIENT_VERT };

enum { GM_HITTEST, GM_RENDER, GM_GOACTIVE, GM_HANDLEINPUT, GM_GOINACTIVE, GM_HELPTEST, GM_LAYOUT };
struct gpHitTest { ULONG MethodID; struct GadgetInfo *gpht_GInfo; struct { WORD X, Y; } gpht_Mouse; };
enum { GMR_GADGETHIT = 4, GMR_NOHELPHIT = 0, GMR_HELPCODE = 0x10000 };
#define GMR_HELPHIT 0xFFFFFFFFUL
struct gpRender { ULONG MethodID; struct GadgetInfo *gpr_GInfo; struct RastPort *gpr_RPort; LONG gpr_Redraw; };
enum { GREDRAW_TOGGLE, GREDRAW_REDRAW, GREDRAW_UPDATE };
struct gpInput {
    ULONG MethodID;
    struct GadgetInfo *gpi_GInfo;
    struct InputEvent *gpi_IEvent; /* NULL after ActivateGadget */
    LONG *gpi_Termination;
    struct { WORD X, Y; } gpi_Mouse;
    struct TabletData *gpi_TabletData;
};
enum {
    GMR_MEACTIVE, GMR_NOREUSE = 2, GMR_REUSE = 4, GMR_VERIFY = 8, GMR_NEXTACTIVE = 0x10, GMR_PREVACTIVE = 0x20,
};
struct gpGoInactive { ULONG MethodID; struct GadgetInfo *gpgi_GInfo; ULONG gpgi_Abort; };
struct gpLayout { ULONG MethodID; struct GadgetInfo *gpl_GInfo; ULONG gpl_Initial; };
