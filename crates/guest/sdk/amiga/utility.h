/* utility.library, which begins with version 36: tags, dates, arithmetic and named objects. */
#pragma once
#include "exec.h"

enum { TAGFILTER_AND, TAGFILTER_NOT };
enum { MAP_REMOVE_NOT_FOUND, MAP_KEEP_NOT_FOUND };
struct ClockData { UWORD sec, min, hour, mday, month, year, wday; };

struct NamedObject { APTR no_Object; };
enum { ANO_NameSpace = 4000, ANO_UserSpace, ANO_Priority, ANO_Flags };
enum { NSF_NODUPS = 1, NSF_CASE };

/* An entry of a pack table has these, a tag's offset from bit 16, a bit's number from bit 13,
 * and a field's offset. */
#define PSTF_SIGNED 0x80000000ul
enum {
    PSTF_UNPACK = 1 << 30, PSTF_PACK = 1 << 29, PSTF_EXISTS = 1 << 26,
    PKCTRL_UBYTE = 0, PKCTRL_UWORD = 1 << 27, PKCTRL_ULONG = 2 << 27, PKCTRL_BIT = 3 << 27,
};
enum { PACK_ENDTABLE, PACK_NEWOFFSET = -1 };

extern struct Library *UtilityBase;
#include "calls/utility.h"
