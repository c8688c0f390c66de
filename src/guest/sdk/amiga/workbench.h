/* Workbench's start-up message, and icons. */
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

struct DiskObject {
    UWORD do_Magic, do_Version;
    struct Gadget do_Gadget;
    UBYTE do_Type;
    char *do_DefaultTool, **do_ToolTypes;
    LONG do_CurrentX, do_CurrentY;
    APTR do_DrawerData;
    char *do_ToolWindow;
    LONG do_StackSize;
};
enum { WBDISK = 1, WBDRAWER, WBTOOL, WBPROJECT };

extern struct Library *IconBase;
#include "calls/icon.h"
