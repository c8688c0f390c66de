/* Copper lists: the intermediate ones that MakeVPort and programs write, and those that MrgCop makes. */
#pragma once
#include "../exec.h"

struct CopIns {
    UWORD OpCode;
    union {
        struct CopList *NXTLIST;
        struct { WORD VWAITPOS, HWAITPOS; };
        struct { UWORD DESTADDR, DESTDATA; };
    };
};
enum { COPPER_MOVE, COPPER_WAIT, CPRNXTBUF, CPR_NT_SYS = 0x2000, CPR_NT_SHT = 0x4000, CPR_NT_LOF = 0x8000 };

struct CopList {
    struct CopList *Next, *_CopList;
    struct ViewPort *_ViewPort;
    struct CopIns *CopIns, *CopPtr;
    UWORD *CopLStart, *CopSStart;
    WORD Count, MaxCount, DyOffset;
    UWORD SLRepeat, Flags;
};
struct UCopList { struct UCopList *Next; struct CopList *FirstCopList, *CopList; };
struct cprlist { struct cprlist *Next; UWORD *start; WORD MaxCount; };

/* The list that starts every frame, and jumps to the View's. */
struct copinit {
    UWORD vsync_hblank[2], diagstrt[12], fm0[2], diwstart[10], bplcon2[2], sprfix[16], sprstrtup[32];
    UWORD wait14[2], norm_hblank[2], jump[2], wait_forever[6], sprstop[8];
};

enum { COPPER_END_LINE = 10000 };
#define CINIT(list, count) UCopperListInit(list, count)
#define CMOVE(list, reg, value) (CMove(list, &(reg), value), CBump(list))
#define CWAIT(list, line, column) (CWait(list, line, column), CBump(list))
#define CEND(list) CWAIT(list, COPPER_END_LINE, 255)
