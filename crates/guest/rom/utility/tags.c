/* Tag lists. */
#include "utility.h"

#define EACH_TAG(item, list) for (struct TagItem *item, *rest = (APTR)(list); (item = NextTagItem(&rest));)

struct TagItem *NextTagItem(APTR state) { return (struct TagItem *)next_tag(state); }
ULONG GetTagData(ULONG tag, ULONG otherwise, const struct TagItem *list) { return tag_data(list, tag, otherwise); }

struct TagItem *FindTagItem(ULONG tag, const struct TagItem *list)
{
    EACH_TAG(item, list)
        if (item->ti_Tag == tag)
            return item;
    return NULL;
}

ULONG PackBoolTags(ULONG flags, const struct TagItem *list, const struct TagItem *map)
{
    EACH_TAG(item, list) {
        ULONG bits = tag_data(map, item->ti_Tag, 0);
        flags = item->ti_Data ? flags | bits : flags & ~bits;
    }
    return flags;
}

void FilterTagChanges(struct TagItem *changes, struct TagItem *list, ULONG applies)
{
    EACH_TAG(change, changes) {
        struct TagItem *old = FindTagItem(change->ti_Tag, list);
        if (old && old->ti_Data == change->ti_Data)
            change->ti_Tag = TAG_IGNORE;
        else if (old && applies)
            old->ti_Data = change->ti_Data;
    }
}

void ApplyTagChanges(struct TagItem *list, const struct TagItem *changes)
{
    EACH_TAG(item, list)
        item->ti_Data = tag_data(changes, item->ti_Tag, item->ti_Data);
}

void MapTags(struct TagItem *list, const struct TagItem *map, ULONG keeps_others)
{
    EACH_TAG(item, list)
        item->ti_Tag = tag_data(map, item->ti_Tag, keeps_others ? item->ti_Tag : TAG_IGNORE) ?: TAG_IGNORE;
}

struct TagItem *AllocateTagItems(ULONG count)
{
    return count >> 24 ? NULL : AllocVec(count * sizeof(struct TagItem), MEMF_PUBLIC | MEMF_CLEAR);
}

void FreeTagItems(struct TagItem *list) { FreeVec(list); }

void RefreshTagItemClones(struct TagItem *clone, const struct TagItem *original)
{
    if (!clone)
        return;
    EACH_TAG(item, original)
        *clone++ = *item;
    clone->ti_Tag = TAG_DONE;
}

struct TagItem *CloneTagItems(const struct TagItem *list)
{
    ULONG count = 1;
    EACH_TAG(item, list)
        count++;
    struct TagItem *clone = AllocateTagItems(count);
    RefreshTagItemClones(clone, list);
    return clone;
}

BOOL TagInArray(ULONG tag, const ULONG *array)
{
    while (*array && *array != tag)
        array++;
    return *array != TAG_DONE;
}

ULONG FilterTagItems(struct TagItem *list, const ULONG *array, ULONG logic)
{
    ULONG kept = 0;
    EACH_TAG(item, list) {
        if (TagInArray(item->ti_Tag, array) == (logic == TAGFILTER_AND))
            kept++;
        else
            item->ti_Tag = TAG_IGNORE;
    }
    return kept;
}

static void pack_field(ULONG control, UBYTE *field, ULONG value)
{
    UBYTE bit = 1 << (control >> 13 & 7);
    switch (control & PKCTRL_BIT) {
    case PKCTRL_UBYTE: *field = value; break;
    case PKCTRL_UWORD: *(UWORD *)field = value; break;
    case PKCTRL_ULONG: *(ULONG *)field = value; break;
    default: *field = (value || control & PSTF_EXISTS) != ((LONG)control < 0) ? *field | bit : *field & ~bit;
    }
}

static LONG unpack_field(ULONG control, const UBYTE *field)
{
    bool is_signed = control & PSTF_SIGNED;
    switch (control & PKCTRL_BIT) {
    case PKCTRL_UBYTE: return is_signed ? (BYTE)*field : *field;
    case PKCTRL_UWORD: return is_signed ? *(const WORD *)field : *(const UWORD *)field;
    case PKCTRL_ULONG: return *(const LONG *)field;
    default: return (*field >> (control >> 13 & 7) & 1) != is_signed;
    }
}

static ULONG follow_pack_table(UBYTE *structure, const ULONG *table, const struct TagItem *list, bool packs)
{
    ULONG done = 0;
    for (ULONG first_tag = *table++, control; (control = *table++) != PACK_ENDTABLE;) {
        if ((LONG)control == PACK_NEWOFFSET) {
            first_tag = *table++;
            continue;
        }
        struct TagItem *item = FindTagItem(first_tag + (control >> 16 & 0x3FF), list);
        if (!item || control & (packs ? PSTF_UNPACK : PSTF_PACK))
            continue;
        if (packs)
            pack_field(control, structure + (control & 0x1FFF), item->ti_Data);
        else
            *(LONG *)item->ti_Data = unpack_field(control, structure + (control & 0x1FFF));
        done++;
    }
    return done;
}

ULONG PackStructureTags(APTR structure, const ULONG *table, const struct TagItem *list)
{
    return follow_pack_table(structure, table, list, true);
}

ULONG UnpackStructureTags(CPTR structure, const ULONG *table, const struct TagItem *list)
{
    return follow_pack_table((APTR)structure, table, list, false);
}
