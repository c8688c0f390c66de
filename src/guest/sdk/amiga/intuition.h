/* Intuition: screens, windows, gadgets and menus. */
#pragma once
#include "intuition/base.h"
#include "intuition/menus.h"
#include "intuition/preferences.h"
#include "intuition/requesters.h"
#include "intuition/screens.h"
#include "intuition/windows.h"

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

enum {
    RAWKEY_SPACE = 0x40, RAWKEY_BACKSPACE, RAWKEY_TAB, RAWKEY_ENTER, RAWKEY_RETURN, RAWKEY_ESC,
    RAWKEY_UP = 0x4C, RAWKEY_DOWN, RAWKEY_RIGHT, RAWKEY_LEFT, RAWKEY_F1, RAWKEY_HELP = 0x5F,
};

extern struct IntuitionBase *IntuitionBase;
#include "calls/intuition.h"
