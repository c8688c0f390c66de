/* Resident modules: the ROM's, the boards', and those that a program left in RAM before a reset.
 * ResModules lists them by priority. In such a list, an entry with bit 31 set leads to more. */
#include "exec.h"

extern const struct Resident first_resident[], last_resident[];
enum { MOST_RESIDENTS = 48 };

static const struct Resident *next_resident(const ULONG **list)
{
    while (*list && (LONG)**list < 0)
        *list = (const ULONG *)(**list & ~(1ul << 31));
    return *list && **list ? (APTR)*(*list)++ : NULL;
}

struct Resident *FindResident(CPTR name)
{
    const ULONG *list = SysBase->ResModules;
    for (const struct Resident *tag; (tag = next_resident(&list));)
        if (!memcmp(tag->rt_Name, name, strlen(name) + 1))
            return (struct Resident *)tag;
    return NULL;
}

/* Of two with one name, the later version stays. */
void add_resident(const struct Resident *tag)
{
    const struct Resident **list = SysBase->ResModules, *rival = FindResident(tag->rt_Name);
    if (rival && rival->rt_Version > tag->rt_Version)
        return;
    int count = 0;
    for (int i = 0; list[i]; i++)
        if (list[i] != rival)
            list[count++] = list[i];
    if (count == MOST_RESIDENTS)
        return;
    list[count + 1] = NULL;
    for (; count && list[count - 1]->rt_Pri < tag->rt_Pri; count--)
        list[count] = list[count - 1];
    list[count] = tag;
}

void find_residents(void)
{
    SysBase->ResModules = AllocMem((MOST_RESIDENTS + 1) * sizeof(APTR), MEMF_PUBLIC | MEMF_CLEAR);
    for (const struct Resident *tag = first_resident; tag < last_resident; tag++)
        add_resident(tag);
}

void InitCode(UBYTE flags, UBYTE version)
{
    const ULONG *list = SysBase->ResModules;
    for (const struct Resident *tag; (tag = next_resident(&list));)
        if (tag->rt_Flags & flags && tag->rt_Version >= version)
            vector_InitResident(tag, 0);
}

/* After a reset the lists may be anything, so they are followed only within RAM, and not for ever. */
static bool is_followable(CPTR address, int *steps) { return !((ULONG)address & 1) && TypeOfMem(address) && --*steps > 0; }

ULONG SumKickData(void)
{
    ULONG sum = -1;
    int steps = 1000;
    for (const struct MemList *list = SysBase->KickMemPtr; is_followable(list, &steps); list = successor(list)) {
        const ULONG *word = (const ULONG *)list;
        for (int count = 4 + 2 * list->ml_NumEntries; count--;)
            sum += *word++;
    }
    for (const ULONG *entry = SysBase->KickTagPtr; is_followable(entry, &steps) && *entry;) {
        if ((LONG)*entry < 0)
            entry = (const ULONG *)(*entry & ~(1ul << 31));
        else
            sum += *entry++;
    }
    return sum;
}

bool reserve_kick_memory(void)
{
    if ((SysBase->KickMemPtr || SysBase->KickTagPtr) && (ULONG)SysBase->KickCheckSum == SumKickData()) {
        bool whole = true;
        for (const struct MemList *list = SysBase->KickMemPtr; list; list = successor(list))
            for (const struct MemEntry *entry = list->ml_ME; entry < list->ml_ME + list->ml_NumEntries; entry++)
                whole &= AllocAbs(entry->me_Length, entry->me_Addr) != NULL;
        return whole;
    }
    SysBase->KickMemPtr = SysBase->KickTagPtr = SysBase->KickCheckSum = NULL;
    return false;
}

void add_kick_tags(void)
{
    const ULONG *list = SysBase->KickTagPtr;
    for (const struct Resident *tag; (tag = next_resident(&list));)
        if (tag->rt_MatchWord == RTC_MATCHWORD)
            add_resident(tag);
}
