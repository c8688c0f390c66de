/* Input events, and the devices that make them: input.device, keyboard.device and gameport.device. */
#pragma once
#include "timer.h"

struct InputEvent {
    struct InputEvent *ie_NextEvent;
    UBYTE ie_Class, ie_SubClass;
    UWORD ie_Code, ie_Qualifier;
    union {
        struct { WORD ie_X, ie_Y; };
        APTR ie_EventAddress;
        /* Of a key: the two that were pressed before it, either of which may be a dead key. */
        struct { UBYTE ie_Prev1DownCode, ie_Prev1DownQual, ie_Prev2DownCode, ie_Prev2DownQual; };
    };
    struct timeval ie_TimeStamp;
};
enum {
    IECLASS_NULL, IECLASS_RAWKEY, IECLASS_RAWMOUSE, IECLASS_EVENT, IECLASS_POINTERPOS,
    IECLASS_TIMER = 6, IECLASS_GADGETDOWN, IECLASS_GADGETUP, IECLASS_REQUESTER, IECLASS_MENULIST,
    IECLASS_CLOSEWINDOW, IECLASS_SIZEWINDOW, IECLASS_REFRESHWINDOW, IECLASS_NEWPREFS, IECLASS_DISKREMOVED,
    IECLASS_DISKINSERTED, IECLASS_ACTIVEWINDOW, IECLASS_INACTIVEWINDOW, IECLASS_NEWPOINTERPOS,
    IECLASS_MENUHELP, IECLASS_CHANGEWINDOW, IECLASS_MAX = IECLASS_CHANGEWINDOW,
};
enum {
    IECODE_UP_PREFIX = 0x80, IECODE_KEY_CODE_FIRST = 0, IECODE_KEY_CODE_LAST = 0x77,
    IECODE_COMM_CODE_FIRST, IECODE_COMM_CODE_LAST = 0x7F,
    IECODE_LBUTTON = 0x68, IECODE_RBUTTON, IECODE_MBUTTON, IECODE_NOBUTTON = 0xFF,
};
enum { IECODE_NEWACTIVE = 1, IECODE_NEWSIZE, IECODE_REFRESH }; /* IECLASS_EVENT */
enum { IECODE_REQCLEAR, IECODE_REQSET };                       /* IECLASS_REQUESTER */
enum {
    IEQUALIFIER_LSHIFT = 1, IEQUALIFIER_RSHIFT = 2, IEQUALIFIER_CAPSLOCK = 4, IEQUALIFIER_CONTROL = 8,
    IEQUALIFIER_LALT = 0x10, IEQUALIFIER_RALT = 0x20, IEQUALIFIER_LCOMMAND = 0x40,
    IEQUALIFIER_RCOMMAND = 0x80, IEQUALIFIER_NUMERICPAD = 0x100, IEQUALIFIER_REPEAT = 0x200,
    IEQUALIFIER_INTERRUPT = 0x400, IEQUALIFIER_MULTIBROADCAST = 0x800, IEQUALIFIER_MIDBUTTON = 0x1000,
    IEQUALIFIER_RBUTTON = 0x2000, IEQUALIFIER_LEFTBUTTON = 0x4000, IEQUALIFIER_RELATIVEMOUSE = 0x8000,
};

/* Codes of keys that are the same in every country. The eight from RAWKEY_LSHIFT on are in the order
 * of their qualifiers. */
enum {
    RAWKEY_SPACE = 0x40, RAWKEY_BACKSPACE, RAWKEY_TAB, RAWKEY_ENTER, RAWKEY_RETURN, RAWKEY_ESC, RAWKEY_DEL,
    RAWKEY_CRSRUP = 0x4C, RAWKEY_CRSRDOWN, RAWKEY_CRSRRIGHT, RAWKEY_CRSRLEFT,
    RAWKEY_F1, RAWKEY_F10 = 0x59, RAWKEY_HELP = 0x5F,
    RAWKEY_LSHIFT, RAWKEY_RSHIFT, RAWKEY_CAPSLOCK, RAWKEY_CONTROL, RAWKEY_LALT, RAWKEY_RALT,
    RAWKEY_LCOMMAND, RAWKEY_RCOMMAND,
};

/* What the ie_EventAddress of an IECLASS_NEWPOINTERPOS points to, by its subclass. */
enum { IESUBCLASS_COMPATIBLE, IESUBCLASS_PIXEL, IESUBCLASS_TABLET, IESUBCLASS_NEWTABLET };
struct IEPointerPixel { struct Screen *iepp_Screen; struct { WORD X, Y; } iepp_Position; };
struct IEPointerTablet { struct { UWORD X, Y; } iept_Range, iept_Value; WORD iept_Pressure; };
struct IENewTablet {
    struct Hook *ient_CallBack;
    UWORD ient_ScaledX, ient_ScaledY, ient_ScaledXFraction, ient_ScaledYFraction;
    ULONG ient_TabletX, ient_TabletY, ient_RangeX, ient_RangeY;
    struct TagItem *ient_TagList;
};

/* input.device. A handler is an Interrupt whose code takes the events in A0 and is_Data in A1, and
 * returns in D0 those that it passes on. */
enum {
    IND_ADDHANDLER = CMD_NONSTD, IND_REMHANDLER, IND_WRITEEVENT, IND_SETTHRESH, IND_SETPERIOD,
    IND_SETMPORT, IND_SETMTYPE, IND_SETMTRIG,
};

/* keyboard.device */
enum {
    KBD_READEVENT = CMD_NONSTD, KBD_READMATRIX, KBD_ADDRESETHANDLER, KBD_REMRESETHANDLER,
    KBD_RESETHANDLERDONE,
};

/* gameport.device */
enum { GPD_READEVENT = CMD_NONSTD, GPD_ASKCTYPE, GPD_SETCTYPE, GPD_ASKTRIGGER, GPD_SETTRIGGER };
struct GamePortTrigger { UWORD gpt_Keys, gpt_Timeout, gpt_XDelta, gpt_YDelta; };
enum { GPTF_DOWNKEYS = 1, GPTF_UPKEYS };
enum { GPCT_ALLOCATED = -1, GPCT_NOCONTROLLER, GPCT_MOUSE, GPCT_RELJOYSTICK, GPCT_ABSJOYSTICK };
enum { GPDERR_SETCTYPE = 1 };

extern struct Library *InputBase;
#include "calls/input.h"
