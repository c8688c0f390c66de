/* Intuition: screens, windows, gadgets and menus. */
#pragma once
#include "graphics.h"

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

struct Gadget {
    struct Gadget *NextGadget;
    WORD LeftEdge, TopEdge, Width, Height;
    UWORD Flags, Activation, GadgetType;
    APTR GadgetRender, SelectRender;
    struct IntuiText *GadgetText;
    LONG MutualExclude;
    APTR SpecialInfo;
    UWORD GadgetID;
    APTR UserData;
};
enum { GFLG_GADGHCOMP, GFLG_GADGHNONE = 3, GFLG_GADGIMAGE, GFLG_SELECTED = 0x80, GFLG_STRINGEXTEND = 0x400 };
enum { GACT_RELVERIFY = 1, GACT_IMMEDIATE, GACT_FOLLOWMOUSE = 8, GACT_TOGGLESELECT = 0x100 };
enum { GTYP_BOOLGADGET = 1, GTYP_PROPGADGET = 3, GTYP_STRGADGET };
struct PropInfo { UWORD Flags, HorizPot, VertPot, HorizBody, VertBody, Private[6]; };
enum { AUTOKNOB = 1, FREEHORIZ = 2, FREEVERT = 4, PROPNEWLOOK = 16, MAXPOT = 0xFFFF, MAXBODY = 0xFFFF };
struct StringInfo {
    char *Buffer, *UndoBuffer;
    WORD BufferPos, MaxChars, DispPos, UndoPos, NumChars, DispCount, CLeft, CTop;
    APTR Extension;
    LONG LongInt;
    APTR AltKeyMap;
};
struct StringExtend { struct TextFont *Font; UBYTE Pens[2], ActivePens[2]; ULONG Reserved[7]; };

struct MenuItem {
    struct MenuItem *NextItem;
    WORD LeftEdge, TopEdge, Width, Height;
    UWORD Flags;
    LONG MutualExclude;
    APTR ItemFill, SelectFill;
    char Command;
    struct MenuItem *SubItem;
    UWORD NextSelect;
};
struct Menu {
    struct Menu *NextMenu;
    WORD LeftEdge, TopEdge, Width, Height;
    UWORD Flags;
    const char *MenuName;
    struct MenuItem *FirstItem;
    WORD Private[4];
};
enum { MENUENABLED = 1, MENUNULL = 0xFFFF, CHECKWIDTH = 19, COMMWIDTH = 27 };
enum { CHECKIT = 1, ITEMTEXT, COMMSEQ = 4, MENUTOGGLE = 8, ITEMENABLED = 16, HIGHCOMP = 64, CHECKED = 256 };

struct Screen {
    struct Screen *NextScreen;
    struct Window *FirstWindow;
    WORD LeftEdge, TopEdge, Width, Height, MouseY, MouseX;
    UWORD Flags;
    const char *Title, *DefaultTitle;
    BYTE BarHeight, BarVBorder, BarHBorder, MenuVBorder, MenuHBorder;
    BYTE WBorTop, WBorLeft, WBorRight, WBorBottom;
    struct TextAttr *Font;
    struct ViewPort ViewPort;
    struct RastPort RastPort;
    struct BitMap BitMap;
};
struct NewScreen {
    WORD LeftEdge, TopEdge, Width, Height, Depth;
    UBYTE DetailPen, BlockPen;
    UWORD ViewModes, Type;
    const struct TextAttr *Font;
    const char *DefaultTitle;
    APTR Gadgets, CustomBitMap;
    const struct TagItem *Extension; /* Read by version 36, if Type has NS_EXTENDED */
};
enum { WBENCHSCREEN = 1, CUSTOMSCREEN = 15, SCREENTYPE = 15, SCREENQUIET = 0x100, NS_EXTENDED = 0x1000 };
#define SA_Pens (TAG_USER + 0x3A)
struct DrawInfo { UWORD dri_Version, dri_NumPens, *dri_Pens; };
enum {
    DETAILPEN, BLOCKPEN, TEXTPEN, SHINEPEN, SHADOWPEN, FILLPEN, FILLTEXTPEN, BACKGROUNDPEN,
    HIGHLIGHTTEXTPEN,
};

struct Window {
    struct Window *NextWindow;
    WORD LeftEdge, TopEdge, Width, Height, MouseY, MouseX, MinWidth, MinHeight, MaxWidth, MaxHeight;
    ULONG Flags;
    struct Menu *MenuStrip;
    const char *Title;
    APTR FirstRequest, DMRequest;
    WORD ReqCount;
    struct Screen *WScreen;
    struct RastPort *RPort;
    BYTE BorderLeft, BorderTop, BorderRight, BorderBottom;
    struct RastPort *BorderRPort;
    struct Gadget *FirstGadget;
    struct Window *Parent, *Descendant;
    APTR Pointer;
    BYTE PtrHeight, PtrWidth, XOffset, YOffset;
    ULONG IDCMPFlags;
    struct MsgPort *UserPort, *WindowPort;
};
_Static_assert(offsetof(struct Window, UserPort) == 86, "Window");
struct NewWindow {
    WORD LeftEdge, TopEdge, Width, Height;
    UBYTE DetailPen, BlockPen;
    ULONG IDCMPFlags, Flags;
    struct Gadget *FirstGadget;
    struct Image *CheckMark;
    const char *Title;
    struct Screen *Screen;
    struct BitMap *BitMap;
    WORD MinWidth, MinHeight, MaxWidth, MaxHeight;
    UWORD Type;
};
enum {
    WFLG_SIZEGADGET = 1, WFLG_DRAGBAR = 2, WFLG_DEPTHGADGET = 4, WFLG_CLOSEGADGET = 8,
    WFLG_BACKDROP = 0x100, WFLG_REPORTMOUSE = 0x200, WFLG_BORDERLESS = 0x800, WFLG_ACTIVATE = 0x1000,
    WFLG_RMBTRAP = 0x10000, WFLG_NOCAREREFRESH = 0x20000, WFLG_NEWLOOKMENUS = 0x200000,
};

struct IntuiMessage {
    struct Message ExecMessage;
    ULONG Class;
    UWORD Code, Qualifier;
    APTR IAddress;
    WORD MouseX, MouseY;
    ULONG Seconds, Micros;
    struct Window *IDCMPWindow;
};
enum {
    IDCMP_NEWSIZE = 2, IDCMP_MOUSEBUTTONS = 8, IDCMP_MOUSEMOVE = 0x10, IDCMP_GADGETDOWN = 0x20,
    IDCMP_GADGETUP = 0x40, IDCMP_MENUPICK = 0x100, IDCMP_CLOSEWINDOW = 0x200, IDCMP_RAWKEY = 0x400,
    IDCMP_VANILLAKEY = 0x200000, IDCMP_INTUITICKS = 0x400000,
};
enum { SELECTDOWN = 0x68, MENUDOWN, SELECTUP = 0xE8 };
enum {
    RAWKEY_SPACE = 0x40, RAWKEY_BACKSPACE, RAWKEY_TAB, RAWKEY_ENTER, RAWKEY_RETURN, RAWKEY_ESC,
    RAWKEY_UP = 0x4C, RAWKEY_DOWN, RAWKEY_RIGHT, RAWKEY_LEFT, RAWKEY_F1, RAWKEY_HELP = 0x5F,
};

struct IntuitionBase {
    struct Library LibNode;
    UBYTE ViewLord[18];
    struct Window *ActiveWindow;
    struct Screen *ActiveScreen, *FirstScreen;
};

extern struct IntuitionBase *IntuitionBase;
#include "calls/intuition.h"
