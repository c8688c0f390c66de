/* Intuition's windows, their pointers, and the messages of their IDCMP. */
#pragma once
#include "gadgets.h"
#include "screens.h"

struct Window {
    struct Window *NextWindow;
    WORD LeftEdge, TopEdge, Width, Height, MouseY, MouseX, MinWidth, MinHeight;
    UWORD MaxWidth, MaxHeight;
    ULONG Flags;
    struct Menu *MenuStrip;
    const char *Title;
    struct Requester *FirstRequest, *DMRequest;
    WORD ReqCount;
    struct Screen *WScreen;
    struct RastPort *RPort;
    BYTE BorderLeft, BorderTop, BorderRight, BorderBottom;
    struct RastPort *BorderRPort;
    struct Gadget *FirstGadget;
    struct Window *Parent, *Descendant;
    UWORD *Pointer;
    BYTE PtrHeight, PtrWidth, XOffset, YOffset;
    ULONG IDCMPFlags;
    struct MsgPort *UserPort, *WindowPort;
    struct IntuiMessage *MessageKey;
    UBYTE DetailPen, BlockPen;
    struct Image *CheckMark;
    const char *ScreenTitle;
    WORD GZZMouseX, GZZMouseY, GZZWidth, GZZHeight;
    APTR ExtData, UserData;
    struct Layer *WLayer;
    struct TextFont *IFont;
    ULONG MoreFlags;
};
_Static_assert(offsetof(struct Window, UserPort) == 86 && sizeof(struct Window) == 136, "Window");
struct NewWindow {
    WORD LeftEdge, TopEdge, Width, Height;
    UBYTE DetailPen, BlockPen;
    ULONG IDCMPFlags, Flags;
    struct Gadget *FirstGadget;
    struct Image *CheckMark;
    const char *Title;
    struct Screen *Screen;
    struct BitMap *BitMap;
    WORD MinWidth, MinHeight;
    UWORD MaxWidth, MaxHeight, Type;
    const struct TagItem *Extension; /* There only if Flags has WFLG_NW_EXTENDED */
};
enum {
    WFLG_SIZEGADGET = 1, WFLG_DRAGBAR = 2, WFLG_DEPTHGADGET = 4, WFLG_CLOSEGADGET = 8,
    WFLG_SIZEBRIGHT = 0x10, WFLG_SIZEBBOTTOM = 0x20,
    WFLG_SMART_REFRESH = 0, WFLG_SIMPLE_REFRESH = 0x40, WFLG_SUPER_BITMAP = 0x80, WFLG_REFRESHBITS = 0xC0,
    WFLG_BACKDROP = 0x100, WFLG_REPORTMOUSE = 0x200, WFLG_GIMMEZEROZERO = 0x400, WFLG_BORDERLESS = 0x800,
    WFLG_ACTIVATE = 0x1000, WFLG_WINDOWACTIVE = 0x2000, WFLG_INREQUEST = 0x4000, WFLG_MENUSTATE = 0x8000,
    WFLG_RMBTRAP = 0x10000, WFLG_NOCAREREFRESH = 0x20000, WFLG_NW_EXTENDED = 0x40000,
    WFLG_NEWLOOKMENUS = 0x200000, WFLG_WINDOWREFRESH = 0x1000000, WFLG_WBENCHWINDOW = 0x2000000,
    WFLG_WINDOWTICKED = 0x4000000, WFLG_VISITOR = 0x8000000, WFLG_ZOOMED = 0x10000000,
    WFLG_HASZOOM = 0x20000000,
};
enum {
    WA_Left = TAG_USER + 100, WA_Top, WA_Width, WA_Height, WA_DetailPen, WA_BlockPen, WA_IDCMP, WA_Flags,
    WA_Gadgets, WA_Checkmark, WA_Title, WA_ScreenTitle, WA_CustomScreen, WA_SuperBitMap, WA_MinWidth,
    WA_MinHeight, WA_MaxWidth, WA_MaxHeight, WA_InnerWidth, WA_InnerHeight, WA_PubScreenName, WA_PubScreen,
    WA_PubScreenFallBack, WA_WindowName, WA_Colors, WA_Zoom, WA_MouseQueue, WA_BackFill, WA_RptQueue,
    WA_SizeGadget, WA_DragBar, WA_DepthGadget, WA_CloseGadget, WA_Backdrop, WA_ReportMouse, WA_NoCareRefresh,
    WA_Borderless, WA_Activate, WA_RMBTrap, WA_WBenchWindow, WA_SimpleRefresh, WA_SmartRefresh, WA_SizeBRight,
    WA_SizeBBottom, WA_AutoAdjust, WA_GimmeZeroZero, WA_MenuHelp, WA_NewLookMenus, WA_AmigaKey,
    WA_NotifyDepth, WA_Pointer = WA_NotifyDepth + 2, WA_BusyPointer, WA_PointerDelay, WA_TabletMessages,
    WA_HelpGroup, WA_HelpGroupWindow,
};
_Static_assert(WA_HelpGroupWindow == TAG_USER + 99 + 0x39, "window tags");
enum { DEFAULTMOUSEQUEUE = 5, HC_GADGETHELP = 1 };

struct IntuiMessage {
    struct Message ExecMessage;
    ULONG Class;
    UWORD Code, Qualifier;
    APTR IAddress;
    WORD MouseX, MouseY;
    ULONG Seconds, Micros;
    struct Window *IDCMPWindow;
    struct IntuiMessage *SpecialLink;
};
struct ExtIntuiMessage { struct IntuiMessage eim_IntuiMessage; struct TabletData *eim_TabletData; };
enum {
    IDCMP_SIZEVERIFY = 1, IDCMP_NEWSIZE = 2, IDCMP_REFRESHWINDOW = 4, IDCMP_MOUSEBUTTONS = 8,
    IDCMP_MOUSEMOVE = 0x10, IDCMP_GADGETDOWN = 0x20, IDCMP_GADGETUP = 0x40, IDCMP_REQSET = 0x80,
    IDCMP_MENUPICK = 0x100, IDCMP_CLOSEWINDOW = 0x200, IDCMP_RAWKEY = 0x400, IDCMP_REQVERIFY = 0x800,
    IDCMP_REQCLEAR = 0x1000, IDCMP_MENUVERIFY = 0x2000, IDCMP_NEWPREFS = 0x4000, IDCMP_DISKINSERTED = 0x8000,
    IDCMP_DISKREMOVED = 0x10000, IDCMP_WBENCHMESSAGE = 0x20000, IDCMP_ACTIVEWINDOW = 0x40000,
    IDCMP_INACTIVEWINDOW = 0x80000, IDCMP_DELTAMOVE = 0x100000, IDCMP_VANILLAKEY = 0x200000,
    IDCMP_INTUITICKS = 0x400000, IDCMP_IDCMPUPDATE = 0x800000, IDCMP_MENUHELP = 0x1000000,
    IDCMP_CHANGEWINDOW = 0x2000000, IDCMP_GADGETHELP = 0x4000000,
};
#define IDCMP_LONELYMESSAGE 0x80000000
/* The codes of CHANGEWINDOW, MENUVERIFY, WBENCHMESSAGE and MOUSEBUTTONS. */
enum { CWCODE_MOVESIZE, CWCODE_DEPTH };
enum { MENUHOT = 1, MENUCANCEL, MENUWAITING, OKOK = MENUHOT, OKCANCEL = MENUCANCEL, OKABORT = 4 };
enum { WBENCHOPEN = 1, WBENCHCLOSE };
enum { SELECTDOWN = 0x68, MENUDOWN, MIDDLEDOWN, SELECTUP = 0xE8, MENUUP, MIDDLEUP };

struct TabletData {
    UWORD td_XFraction, td_YFraction;
    ULONG td_TabletX, td_TabletY, td_RangeX, td_RangeY;
    struct TagItem *td_TagList;
};
struct TabletHookData { struct Screen *thd_Screen; ULONG thd_Width, thd_Height; LONG thd_ScreenChanged; };
