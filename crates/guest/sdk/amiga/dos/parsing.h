/* Command lines and wildcard patterns. */
#pragma once
#include "files.h"

struct CSource { const char *CS_Buffer; LONG CS_Length, CS_CurChr; };
enum { ITEM_EQUAL = -2, ITEM_ERROR, ITEM_NOTHING, ITEM_UNQUOTED, ITEM_QUOTED };

struct RDArgs {
    struct CSource RDA_Source;
    LONG RDA_DAList;
    char *RDA_Buffer;
    LONG RDA_BufSiz;
    const char *RDA_ExtHelp;
    LONG RDA_Flags;
};
enum { RDAF_STDIN = 1, RDAF_NOALLOC = 2, RDAF_NOPROMPT = 4 };

/* The state of MatchFirst and MatchNext. ap_Strlen bytes for the whole path follow it. */
struct AnchorPath {
    struct AChain *ap_Base, *ap_Last;
    LONG ap_BreakBits, ap_FoundBreak;
    UBYTE ap_Flags, ap_Reserved;
    WORD ap_Strlen;
    struct FileInfoBlock ap_Info;
    char ap_Buf[];
};
enum {
    APF_DOWILD = 1, APF_ITSWILD = 2, APF_DODIR = 4, APF_DIDDIR = 8, APF_NOMEMERR = 16, APF_DODOT = 32,
    APF_DirChanged = 64, APF_FollowHLinks = 128,
};

/* One level of the path that is being matched. */
struct AChain {
    struct AChain *an_Child, *an_Parent;
    BPTR an_Lock;
    struct FileInfoBlock an_Info;
    UBYTE an_Flags;
    char an_String[];
};
enum { DDF_PatternBit = 1, DDF_ExaminedBit = 2, DDF_Completed = 4, DDF_AllBit = 8, DDF_Single = 16 };

/* The tokens of a parsed pattern. */
enum {
    P_ANY = 0x80, P_SINGLE, P_ORSTART, P_ORNEXT, P_OREND, P_NOT, P_NOTEND, P_NOTCLASS, P_CLASS, P_REPBEG,
    P_REPEND, P_STOP,
};
