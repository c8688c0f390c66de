/* Libraries, and the resident modules that make them. */
#pragma once
#include "lists.h"

struct Library {
    struct Node lib_Node;
    UBYTE lib_Flags, lib_pad;
    UWORD lib_NegSize, lib_PosSize, lib_Version, lib_Revision;
    const char *lib_IdString;
    ULONG lib_Sum;
    UWORD lib_OpenCnt;
};
enum { LIBF_SUMMING = 1, LIBF_CHANGED = 2, LIBF_SUMUSED = 4, LIBF_DELEXP = 8 };
enum { LIB_VECTSIZE = 6, LIB_OPEN = -6, LIB_CLOSE = -12, LIB_EXPUNGE = -18, LIB_EXTFUNC = -24 };

struct Resident {
    UWORD rt_MatchWord;
    const struct Resident *rt_MatchTag;
    CPTR rt_EndSkip;
    UBYTE rt_Flags, rt_Version, rt_Type;
    BYTE rt_Pri;
    const char *rt_Name, *rt_IdString;
    CPTR rt_Init;
};
enum { RTC_MATCHWORD = 0x4AFC };
enum { RTF_COLDSTART = 1, RTF_SINGLETASK = 2, RTF_AFTERDOS = 4, RTF_AUTOINIT = 0x80 };
