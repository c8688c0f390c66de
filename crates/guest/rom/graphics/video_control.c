/* VideoControl: the settings of a ViewPort that live in its ColorMap. They show after the next MakeVPort. */
#include "display.h"

#define FIELD(name) offsetof(struct ColorMap, name), sizeof(((struct ColorMap *)0)->name)

static const struct Switch { ULONG set, clear, get; UBYTE offset, size, bit; } switches[] = {
    {VTAG_CHROMAKEY_SET, VTAG_CHROMAKEY_CLR, VTAG_CHROMAKEY_GET, FIELD(Flags), COLORMAP_TRANSPARENCY},
    {VTAG_BITPLANEKEY_SET, VTAG_BITPLANEKEY_CLR, VTAG_BITPLANEKEY_GET, FIELD(Flags), COLORPLANE_TRANSPARENCY},
    {VTAG_BORDERBLANK_SET, VTAG_BORDERBLANK_CLR, VTAG_BORDERBLANK_GET, FIELD(Flags), BORDER_BLANKING},
    {VTAG_BORDERNOTRANS_SET, VTAG_BORDERNOTRANS_CLR, VTAG_BORDERNOTRANS_GET, FIELD(Flags), BORDER_NOTRANSPARENCY},
    {VTAG_BATCH_CM_SET, VTAG_BATCH_CM_CLR, VTAG_BATCH_CM_GET, FIELD(Flags), VIDEOCONTROL_BATCH},
    {VTAG_USERCLIP_SET, VTAG_USERCLIP_CLR, VTAG_USERCLIP_GET, FIELD(Flags), USER_COPPER_CLIP},
    {VTAG_BORDERSPRITE_SET, VTAG_BORDERSPRITE_CLR, VTAG_BORDERSPRITE_GET, FIELD(Flags), BORDERSPRITES},
    {VTAG_FULLPALETTE_SET, VTAG_FULLPALETTE_CLR, VTAG_FULLPALETTE_GET, FIELD(AuxFlags), CMAF_FULLPALETTE},
};

static const struct Value { ULONG set, get; UBYTE offset, size; } values[] = {
    {VTAG_CHROMA_PLANE_SET, VTAG_CHROMA_PLANE_GET, FIELD(TransparencyPlane)},
    {VTAG_ATTACH_CM_SET, VTAG_ATTACH_CM_GET, FIELD(cm_vp)},
    {VTAG_NORMAL_DISP_SET, VTAG_NORMAL_DISP_GET, FIELD(NormalDisplayInfo)},
    {VTAG_COERCE_DISP_SET, VTAG_COERCE_DISP_GET, FIELD(CoerceDisplayInfo)},
    {VTAG_VIEWPORTEXTRA_SET, VTAG_VIEWPORTEXTRA_GET, FIELD(cm_vpe)},
    {VTAG_BATCH_ITEMS_SET, VTAG_BATCH_ITEMS_GET, FIELD(cm_batch_items)},
    {VTAG_VPMODEID_SET, VTAG_VPMODEID_GET, FIELD(VPModeID)},
    {VTAG_PF1_BASE_SET, VTAG_PF1_BASE_GET, FIELD(Bp_0_base)},
    {VTAG_PF2_BASE_SET, VTAG_PF2_BASE_GET, FIELD(Bp_1_base)},
    {VTAG_SPEVEN_BASE_SET, VTAG_SPEVEN_BASE_GET, FIELD(SpriteBase_Even)},
    {VTAG_SPODD_BASE_SET, VTAG_SPODD_BASE_GET, FIELD(SpriteBase_Odd)},
    {VTAG_SPRITERESN_SET, VTAG_SPRITERESN_GET, FIELD(SpriteResolution)},
    {VTAG_DEFSPRITERESN_SET, VTAG_DEFSPRITERESN_GET, FIELD(SpriteResDefault)},
};

static bool obey_table(struct ColorMap *map, struct TagItem *item)
{
    ULONG tag = item->ti_Tag;
    for (const struct Switch *row = switches; row < switches + COUNT(switches); row++) {
        UBYTE *flags = (UBYTE *)map + row->offset;
        if (tag == row->get)
            return item->ti_Tag = *flags & row->bit ? row->set : row->clear, true;
        if (tag == row->set || tag == row->clear)
            return *flags = (*flags & ~row->bit) | (tag == row->set ? row->bit : 0), true;
    }
    for (const struct Value *row = values; row < values + COUNT(values); row++) {
        UBYTE *field = (UBYTE *)map + row->offset, *data = (UBYTE *)(&item->ti_Data + 1) - row->size;
        if (tag == row->set)
            return memcpy(field, data, row->size), true;
        if (tag == row->get) {
            *item = (struct TagItem){row->set, row->size == 1 ? (BYTE)*field : 0};
            return memcpy(data, field, row->size), true;
        }
    }
    return false;
}

static bool obey_priority(struct ViewPort *vp, struct TagItem *item, WORD shift, ULONG set)
{
    if (!vp)
        return false;
    if (item->ti_Tag == set) {
        vp->SpritePriorities = (vp->SpritePriorities & ~(7 << shift)) | (item->ti_Data & 7) << shift;
        vp->ExtendedModes |= 1;
    }
    *item = (struct TagItem){set, vp->SpritePriorities >> shift & 7};
    return true;
}

static bool obey_option(struct ColorMap *map, const struct TagItem *item, UBYTE bit, bool is_inverted)
{
    if (item->ti_Tag & 1)
        *(ULONG *)item->ti_Data = !(map->AuxFlags & bit) == is_inverted;
    else
        map->AuxFlags = (map->AuxFlags & ~bit) | (!item->ti_Data == is_inverted ? bit : 0);
    return true;
}

static bool obey(struct ColorMap *map, struct TagItem *item)
{
    enum { TRANSPARENT = 0x8000 };
    UWORD *pen = &map->ColorTable[item->ti_Data < map->Count ? item->ti_Data : 0];
    if (item->ti_Tag == VTAG_ATTACH_CM_SET && item->ti_Data)
        ((struct ViewPort *)item->ti_Data)->ColorMap = map;
    switch (item->ti_Tag) {
    case VTAG_CHROMA_PEN_SET: return *pen |= TRANSPARENT, true;
    case VTAG_CHROMA_PEN_CLR: return *pen &= ~TRANSPARENT, true;
    case VTAG_CHROMA_PEN_GET: return item->ti_Tag = *pen & TRANSPARENT ? VTAG_CHROMA_PEN_SET : VTAG_CHROMA_PEN_CLR, true;
    case VTAG_VPMODEID_CLR: return map->VPModeID = INVALID_ID, true;
    case VTAG_BATCH_ITEMS_ADD: return !VideoControl(map, (APTR)item->ti_Data);
    case VTAG_IMMEDIATE: return item->ti_Data && (*(LONG *)item->ti_Data = true);
    case VTAG_PF1_TO_SPRITEPRI_SET: case VTAG_PF1_TO_SPRITEPRI_GET:
        return obey_priority(map->cm_vp, item, 0, VTAG_PF1_TO_SPRITEPRI_SET);
    case VTAG_PF2_TO_SPRITEPRI_SET: case VTAG_PF2_TO_SPRITEPRI_GET:
        return obey_priority(map->cm_vp, item, 3, VTAG_PF2_TO_SPRITEPRI_SET);
    case VC_IntermediateCLUpdate: case VC_IntermediateCLUpdate_Query:
        return obey_option(map, item, CMAF_NO_INTERMED_UPDATE, true);
    case VC_NoColorPaletteLoad: case VC_NoColorPaletteLoad_Query:
        return obey_option(map, item, CMAF_NO_COLOR_LOAD, false);
    case VC_DUALPF_Disable: case VC_DUALPF_Disable_Query:
        return obey_option(map, item, CMAF_DUALPF_DISABLE, false);
    default: return obey_table(map, item);
    }
}

ULONG VideoControl(struct ColorMap *map, struct TagItem *tags)
{
    bool failed = !is_extended_map(map);
    const struct TagItem *rest = tags;
    for (struct TagItem *item; is_extended_map(map) && (item = (APTR)next_tag(&rest));) {
        if (item->ti_Tag == VTAG_NEXTBUF_CM)
            rest = (APTR)item->ti_Data;
        else
            failed |= !obey(map, item);
    }
    return failed;
}
