/* Workbench's messages, and icons. */
#pragma once
#include "intuition.h"

struct WBArg { BPTR wa_Lock; char *wa_Name; };
struct WBStartup {
    struct Message sm_Message;
    struct MsgPort *sm_Process;
    BPTR sm_Segment;
    LONG sm_NumArgs;
    char *sm_ToolWindow;
    struct WBArg *sm_ArgList;
};

/* The last two fields are stored at the end of the file, and only in an icon of revision 1. */
struct DrawerData {
    struct NewWindow dd_NewWindow;
    LONG dd_CurrentX, dd_CurrentY;
    ULONG dd_Flags;
    UWORD dd_ViewModes;
};
enum { OLDDRAWERDATAFILESIZE = 56, DRAWERDATAFILESIZE = 62 };
enum { DDFLAGS_SHOWDEFAULT, DDFLAGS_SHOWICONS, DDFLAGS_SHOWALL };

struct DiskObject {
    UWORD do_Magic, do_Version;
    struct Gadget do_Gadget;
    UBYTE do_Type;
    char *do_DefaultTool, **do_ToolTypes;
    LONG do_CurrentX, do_CurrentY;
    struct DrawerData *do_DrawerData;
    char *do_ToolWindow;
    LONG do_StackSize;
};
enum { WBDISK = 1, WBDRAWER, WBTOOL, WBPROJECT, WBGARBAGE, WBDEVICE, WBKICK, WBAPPICON };
/* The revision is in the gadget's UserData. */
enum { WB_DISKMAGIC = 0xE310, WB_DISKVERSION = 1, WB_DISKREVISION = 1, WB_DISKREVISIONMASK = 0xFF };
/* A highlight that complements the picture but not the background around it. */
enum { GFLG_GADGBACKFILL = 1 };
#define NO_ICON_POSITION ((LONG)0x80000000)

struct FreeList { WORD fl_NumFree; struct List fl_MemList; };

struct AppMessage {
    struct Message am_Message;
    UWORD am_Type;
    ULONG am_UserData, am_ID;
    LONG am_NumArgs;
    struct WBArg *am_ArgList;
    UWORD am_Version, am_Class;
    WORD am_MouseX, am_MouseY;
    ULONG am_Seconds, am_Micros, am_Reserved[8];
};
enum { AM_VERSION = 1, AMTYPE_APPWINDOW = 7, AMTYPE_APPICON, AMTYPE_APPMENUITEM };

extern struct Library *IconBase, *WorkbenchBase;
#include "calls/icon.h"
#include "calls/workbench.h"
