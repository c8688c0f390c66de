/* console.device */
#pragma once
#include "keymap.h"

enum { CONU_LIBRARY = -1, CONU_STANDARD, CONU_CHARMAP, CONU_SNIPMAP = 3 };
enum { CONFLAG_DEFAULT, CONFLAG_NODRAW_ON_NEWSIZE };
enum { CD_ASKKEYMAP = CMD_NONSTD, CD_SETKEYMAP, CD_ASKDEFAULTKEYMAP, CD_SETDEFAULTKEYMAP };

/* Parameters of control sequences. */
enum {
    SGR_PRIMARY, SGR_BOLD, SGR_FAINT, SGR_ITALIC, SGR_UNDERSCORE, SGR_NEGATIVE = 7, SGR_CONCEALED,
    SGR_NORMAL = 22, SGR_NOTITALIC, SGR_NOTUNDERSCORE, SGR_POSITIVE = 27, SGR_NOTCONCEALED,
    SGR_CLR0 = 30, SGR_CLR7 = 37, SGR_DEFAULT = 39, SGR_CLR0BG, SGR_CLR7BG = 47, SGR_DEFAULTBG = 49,
};
enum { DSR_CPR = 6 };
enum { CTC_HSETTAB, CTC_HCLRTAB = 2, CTC_HCLRTABSALL = 5 };
enum { TBC_HCLRTAB, TBC_HCLRTABSALL = 3 };

/* Bits of cu_Modes: a line feed returns the carriage, the window scrolls, and lines wrap. */
enum { M_LNM = 20, PMB_ASM, PMB_AWM };
enum { MAXTABS = 80 };

/* What io_Unit points to. Positions count characters from 0, and the fields with an R count pixels. */
struct ConUnit {
    struct MsgPort cu_MP;
    struct Window *cu_Window;
    WORD cu_XCP, cu_YCP, cu_XMax, cu_YMax;
    WORD cu_XRSize, cu_YRSize, cu_XROrigin, cu_YROrigin, cu_XRExtant, cu_YRExtant;
    WORD cu_XMinShrink, cu_YMinShrink, cu_XCCP, cu_YCCP;
    struct KeyMap cu_KeyMapStruct;
    UWORD cu_TabStops[MAXTABS]; /* from 0, in order, and then 0xFFFF */
    UBYTE cu_Mask, cu_FgPen, cu_BgPen, cu_AOLPen, cu_DrawMode, cu_Obsolete1;
    APTR cu_Obsolete2;
    UBYTE cu_Minterms[8];
    struct TextFont *cu_Font;
    UBYTE cu_AlgoStyle, cu_TxFlags;
    UWORD cu_TxHeight, cu_TxWidth, cu_TxBaseline;
    WORD cu_TxSpacing;
    UBYTE cu_Modes[(PMB_AWM + 7) / 8], cu_RawEvents[(IECLASS_MAX + 8) / 8];
};

extern struct Library *ConsoleDevice;
#include "calls/console.h"
