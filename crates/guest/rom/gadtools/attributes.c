/* Setting and reading what a gadget stands at. */
#include "gadtools.h"

struct Node *node_at(const struct Tool *tool, LONG index)
{
    if (tool->list && index >= 0)
        FOR_EACH_NODE(struct Node, node, tool->list)
            if (!index--)
                return node;
    return NULL;
}

static void set_attribute(struct Tool *tool, ULONG tag, LONG value)
{
    struct Gadget *gadget = gadget_of(tool);
    bool is_string = tool->kind == STRING_KIND || tool->kind == INTEGER_KIND;
    switch (tag) {
    case GA_Disabled: SET_FLAG(gadget->Flags, GFLG_DISABLED, (WORD)value); break;
    case GTCB_Checked: SET_FLAG(gadget->Flags, GFLG_SELECTED, (WORD)value); break;
    case GTMX_Active: case GTCY_Active: case GTLV_Top: case GTSC_Top: case GTPA_Color: tool->value = (UWORD)value; break;
    case GTSL_Level: tool->value = (WORD)value; break;
    case GTNM_Number: tool->value = value; break;
    case GTSL_Min: case GTPA_ColorOffset: tool->least = (WORD)value; break;
    case GTSL_Max: tool->most = (WORD)value; break;
    case GTSC_Total: tool->total = (UWORD)value; break;
    case GTSC_Visible: tool->visible = (UWORD)value; break;
    case GTCY_Labels: tool->labels = (APTR)value; break;
    case GTLV_Labels: tool->list = value == -1 ? NULL : (APTR)value, tool->is_detached = value == -1; break;
    case GTLV_Selected: tool->selected = (UWORD)value == 0xFFFF ? -1 : (UWORD)value; break;
    case GTTX_Text: tool->text = (APTR)value; break;
    case GTNM_Format: case GTSL_LevelFormat: tool->format = (APTR)value; break;
    case GTSL_DispFunc: tool->callback = (APTR)value; break;
    case GTTX_FrontPen: tool->front_pen = value; break;
    case GTTX_BackPen: tool->back_pen = value; break;
    case GTTX_Justification: case GTSL_Justification: tool->justification = value; break;
    case GTPA_ColorTable: tool->colors = (APTR)value; break;
    case GTST_String:
        if (is_string)
            copy_text(tool->string.Buffer, (char *)value ?: "", tool->string.MaxChars), tool->string.BufferPos = strlen(tool->string.Buffer);
        break;
    case GTIN_Number:
        if (is_string)
            tool->string.BufferPos = format(tool->string.Buffer, 12, "%d", tool->string.LongInt = value);
    }
}

void set_attributes(struct Tool *tool, const struct TagItem *tags)
{
    FOR_EACH_TAG(item, tags)
        set_attribute(tool, item->ti_Tag, item->ti_Data);
    if (tool->kind == CYCLE_KIND)
        for (tool->total = 0; tool->labels && tool->labels[tool->total];)
            tool->total++;
    if (tool->kind == LISTVIEW_KIND && !tool->is_detached) {
        LONG wanted = (WORD)tag_data(tags, GTLV_MakeVisible, -1);
        tool->total = 0;
        if (tool->list)
            FOR_EACH_NODE(struct Node, node, tool->list)
                tool->total++;
        if (wanted >= 0)
            tool->value = clamp(tool->value, wanted - tool->visible + 1, wanted);
    }
    if (tool->kind == LISTVIEW_KIND || tool->kind == SCROLLER_KIND)
        tool->most = max(tool->total - tool->visible, 0);
    if (tool->kind == CYCLE_KIND || tool->kind == MX_KIND)
        tool->most = max(tool->total - 1, 0);
    if (tool->kind != NUMBER_KIND && tool->kind != PALETTE_KIND)
        tool->value = clamp(tool->value, min(tool->least, tool->most), max(tool->least, tool->most));
}

void show_selection(struct Tool *tool, struct Window *window)
{
    const struct Node *node = node_at(tool, tool->selected);
    if (tool->display)
        GT_SetGadgetAttrsA(gadget_of(tool->display), window, NULL, (const struct TagItem[]){{GTST_String, node ? (ULONG)node->ln_Name : 0}, {TAG_DONE}});
}

void GT_SetGadgetAttrsA(struct Gadget *gadget, struct Window *window, CPTR requester, CPTR tags)
{
    struct Tool *tool = (APTR)gadget;
    struct GadgetInfo info;
    if (!gadget || !(gadget->GadgetType & GTYP_GADTOOLS))
        return;
    if (window)
        lock_drawing(window->WScreen);
    UWORD flags = gadget->Flags;
    set_attributes(tool, tags);
    if (FindTagItem(GTLV_Selected, tags))
        show_selection(tool, window);
    if (!window)
        return;
    describe_place(&info, gadget, window, NULL);
    redraw_gadget(gadget, &info, (flags ^ gadget->Flags) & GFLG_DISABLED ? GREDRAW_REDRAW : GREDRAW_UPDATE);
    unlock_drawing(window->WScreen);
}

static bool get_attribute(struct Tool *tool, ULONG tag, LONG *to)
{
    switch (tag) {
    case GA_Disabled: case GTCB_Checked: *to = (gadget_of(tool)->Flags & (tag == GA_Disabled ? GFLG_DISABLED : GFLG_SELECTED)) != 0; break;
    case GTMX_Active: case GTCY_Active: case GTLV_Top: case GTSC_Top: case GTPA_Color: case GTSL_Level: case GTNM_Number: *to = tool->value; break;
    case GTSL_Min: case GTPA_ColorOffset: *to = tool->least; break;
    case GTSL_Max: *to = tool->most; break;
    case GTSC_Total: *to = tool->total; break;
    case GTSC_Visible: *to = tool->visible; break;
    case GTCY_Labels: *to = (LONG)tool->labels; break;
    case GTLV_Labels: *to = (LONG)tool->list; break;
    case GTLV_Selected: *to = tool->selected; break;
    case GTTX_Text: *to = (LONG)tool->text; break;
    case GTPA_ColorTable: *to = (LONG)tool->colors; break;
    case GTST_String: *to = (LONG)tool->string.Buffer; break;
    case GTIN_Number: *to = tool->string.LongInt; break;
    default: return false;
    }
    return true;
}

LONG GT_GetGadgetAttrsA(struct Gadget *gadget, struct Window *window, CPTR requester, CPTR tags)
{
    LONG count = 0;
    FOR_EACH_TAG(item, gadget && gadget->GadgetType & GTYP_GADTOOLS ? tags : NULL)
        count += get_attribute((APTR)gadget, item->ti_Tag, (LONG *)item->ti_Data);
    return count;
}
