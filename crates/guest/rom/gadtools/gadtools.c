/* gadtools.library: making and freeing its gadgets, and their messages. */
#include "gadtools.h"

#define ALL_WRITTEN
#define CALLS "amiga/calls/gadtools.h"
#include "vectors.h"

enum { PLACES = PLACETEXT_LEFT | PLACETEXT_RIGHT | PLACETEXT_ABOVE | PLACETEXT_BELOW | PLACETEXT_IN };

APTR GetVisualInfoA(struct Screen *screen, CPTR tags) { return screen; }
void FreeVisualInfo(CPTR info) {}
struct IntuiMessage *GT_GetIMsg(struct MsgPort *port) { return (APTR)GetMsg(port); }
struct IntuiMessage *GT_FilterIMsg(struct IntuiMessage *message) { return message; }
struct IntuiMessage *GT_PostFilterIMsg(struct IntuiMessage *message) { return message; }
void GT_BeginRefresh(struct Window *window) { BeginRefresh(window); }
void GT_EndRefresh(struct Window *window, LONG is_complete) { EndRefresh(window, is_complete); }

void GT_ReplyIMsg(struct IntuiMessage *message)
{
    if (message)
        ReplyMsg(&message->ExecMessage);
}

void GT_RefreshWindow(struct Window *window, CPTR requester)
{
    for (struct Gadget *gadget = window->FirstGadget; gadget; gadget = gadget->NextGadget)
        if (gadget->GadgetType & GTYP_GADTOOLS && is_custom(gadget))
            RefreshGList(gadget, window, NULL, 1);
}

void DrawBevelBoxA(struct RastPort *given, LONG left, LONG top, LONG width, LONG height, CPTR tags)
{
    struct RastPort rp = *given;
    struct Screen *screen = (APTR)tag_data(tags, GT_VisualInfo, 0);
    SetAfPt(&rp, NULL, 0);
    draw_frame(&rp, &(struct IBox){left, top, width, height}, tag_data(tags, GTBB_FrameType, BBFT_BUTTON), FindTagItem(GTBB_Recessed, tags) != NULL,
               screen ? draw_info(screen) : NULL);
}

struct Gadget *CreateContext(struct Gadget **list)
{
    struct Tool *tool = allocate(sizeof *tool);
    if (tool)
        tool->gadget.Gadget = (struct Gadget){.Flags = GFLG_GADGHNONE, .GadgetType = GTYP_GADTOOLS | GTYP_BOOLGADGET};
    return *list = (APTR)tool;
}

void FreeGadgets(struct Gadget *gadget)
{
    for (struct Gadget *next; gadget; gadget = next) {
        struct Tool *tool = (APTR)gadget;
        next = gadget->NextGadget;
        if (!(gadget->GadgetType & GTYP_GADTOOLS))
            continue;
        if (tool->font)
            CloseFont(tool->font);
        release(tool->own_text);
        release(tool);
    }
}

static void make_label(struct Tool *tool, const struct NewGadget *new, const struct TagItem *tags, UBYTE place)
{
    char marker = tag_data(tags, GT_Underscore, 0), *to = tool->letters;
    const struct Gadget *gadget = gadget_of(tool);
    const struct IBox *box = &tool->box;
    tool->underlined = -1;
    if (!new->ng_GadgetText || !place)
        return;
    for (const char *from = new->ng_GadgetText; *from; from++) {
        if (*from == marker && tool->underlined < 0)
            tool->underlined = to - tool->letters;
        else
            *to++ = *from;
    }
    const UWORD *pens = draw_info(new->ng_VisualInfo)->dri_Pens;
    tool->label = (struct IntuiText){pens[new->ng_Flags & NG_HIGHLABEL ? HIGHLIGHTTEXTPEN : TEXTPEN], 0, JAM1, 0, 0, &tool->label_font,
                                     tool->underlined < 0 ? new->ng_GadgetText : tool->letters};
    WORD width = IntuiTextLength(&tool->label), height = tool->font->tf_YSize;
    tool->label.LeftEdge = box->Left - gadget->LeftEdge + (place & PLACETEXT_LEFT ? -width - INTERWIDTH : place & PLACETEXT_RIGHT ? box->Width + INTERWIDTH - 1 : (box->Width - width) / 2);
    tool->label.TopEdge = box->Top - gadget->TopEdge + (place & PLACETEXT_ABOVE ? -height - INTERHEIGHT : place & PLACETEXT_BELOW ? box->Height + INTERHEIGHT - 1 : (box->Height - height + 1) / 2);
    gadget_of(tool)->GadgetText = &tool->label;
}

static void make_knob(struct Tool *tool, struct IBox box)
{
    tool->prop = (struct PropInfo){AUTOKNOB | PROPBORDERLESS | (tool->is_vertical ? FREEVERT : FREEHORIZ)};
    *(tool->is_vertical ? &box.Height : &box.Width) -= tool->kind == SLIDER_KIND ? 0 : 2 * tool->extra;
    tool->knob = (struct Gadget){NULL, box.Left + 4, box.Top + 2, box.Width - 8, box.Height - 4, GFLG_GADGHNONE, 0, GTYP_PROPGADGET,
                                 &tool->knob_image, .SpecialInfo = &tool->prop};
}

static bool make_string(struct Tool *tool, const struct TagItem *tags, const UWORD *pens)
{
    struct Gadget *gadget = gadget_of(tool);
    bool is_number = tool->kind == INTEGER_KIND;
    WORD size = clamp(tag_data(tags, is_number ? GTIN_MaxChars : GTST_MaxChars, is_number ? 10 : 64), 1, 0x7FF0) + 1;
    tool->string = (struct StringInfo){tool->own_text = allocate(size + 12), .MaxChars = size, .Extension = &tool->extension};
    tool->extension = (struct StringExtend){tool->font, {pens[TEXTPEN], pens[BACKGROUNDPEN]}, {pens[TEXTPEN], pens[BACKGROUNDPEN]},
                                            (tag_data(tags, STRINGA_ReplaceMode, 0) ? SGM_REPLACE : 0) | (tag_data(tags, STRINGA_ExitHelp, 0) ? SGM_EXITHELP : 0),
                                            (APTR)tag_data(tags, GTST_EditHook, 0)};
    *(struct IBox *)&gadget->LeftEdge = (struct IBox){tool->box.Left + 6, tool->box.Top + 2, tool->box.Width - 12, tool->box.Height - 4};
    gadget->SpecialInfo = &tool->string;
    gadget->Flags |= GFLG_STRINGEXTEND | (tag_data(tags, GA_TabCycle, true) ? GFLG_TABCYCLE : 0);
    gadget->Activation |= tag_data(tags, STRINGA_Justification, 0) | (is_number ? GACT_LONGINT : 0);
    if (is_number && tool->own_text)
        *tool->own_text = '0';
    return tool->own_text;
}

static void make_list(struct Tool *tool, const struct TagItem *tags)
{
    struct IBox *box = &tool->box;
    const struct TagItem *shown = FindTagItem(GTLV_ShowSelected, tags);
    WORD width = tag_data(tags, GTLV_ScrollWidth, 16);
    tool->step = max(1, tag_data(tags, GTLV_ItemHeight, tool->font->tf_YSize) + tag_data(tags, LAYOUTA_Spacing, 0));
    tool->display = shown ? (APTR)shown->ti_Data : NULL;
    tool->visible = max(1, (box->Height - (tool->display ? tool->display->box.Height : 0) - 4) / tool->step);
    gadget_of(tool)->Height = box->Height = tool->visible * tool->step + 4;
    tool->shows_selected = shown, tool->is_vertical = true, tool->selected = -1;
    tool->is_read_only = tag_data(tags, GTLV_ReadOnly, false);
    tool->callback = (APTR)tag_data(tags, GTLV_CallBack, 0);
    tool->extra = min(9, box->Height / 3);
    make_knob(tool, (struct IBox){box->Left + box->Width - width, box->Top, width, box->Height});
    if (tool->display) {
        WORD dx = box->Left - tool->display->box.Left, dy = box->Top + box->Height - tool->display->box.Top;
        tool->display->box.Left += dx, gadget_of(tool->display)->LeftEdge += dx;
        tool->display->box.Top += dy, gadget_of(tool->display)->TopEdge += dy;
    }
}

static void make_radio_buttons(struct Tool *tool, const struct TagItem *tags)
{
    struct Gadget *gadget = gadget_of(tool);
    bool is_scaled = tag_data(tags, GTMX_Scaled, false);
    tool->labels = (APTR)tag_data(tags, GTMX_Labels, 0);
    while (tool->labels && tool->labels[tool->total])
        tool->total++;
    tool->extra = is_scaled ? tool->box.Height : MX_HEIGHT;
    tool->step = max(tool->font->tf_YSize, is_scaled ? tool->extra : 0) + tag_data(tags, GTMX_Spacing, tag_data(tags, LAYOUTA_Spacing, 1));
    gadget->Width = tool->box.Width = is_scaled ? tool->box.Width : MX_WIDTH;
    gadget->Height = tool->box.Height = (tool->total - 1) * tool->step + tool->extra;
    gadget->Activation = GACT_IMMEDIATE;
    tool->marker = tag_data(tags, GT_Underscore, 0);
}

/* Gives where the label goes unless the program says, or 0 without memory. */
static UBYTE make_kind(struct Tool *tool, const struct TagItem *tags, const UWORD *pens)
{
    struct Gadget *gadget = gadget_of(tool);
    switch (tool->kind) {
    case GENERIC_KIND: return gadget->GadgetType = GTYP_GADTOOLS, gadget->Flags = gadget->Activation = gadget->MutualExclude = 0, PLACETEXT_IN;
    case BUTTON_KIND: return PLACETEXT_IN;
    case CHECKBOX_KIND:
        if (!tag_data(tags, GTCB_Scaled, false))
            gadget->Width = tool->box.Width = CHECKBOX_WIDTH, gadget->Height = tool->box.Height = CHECKBOX_HEIGHT;
        break;
    case INTEGER_KIND: case STRING_KIND: return make_string(tool, tags, pens) ? PLACETEXT_LEFT : 0;
    case LISTVIEW_KIND: return make_list(tool, tags), PLACETEXT_ABOVE;
    case MX_KIND: make_radio_buttons(tool, tags); break;
    case NUMBER_KIND: case TEXT_KIND:
        tool->has_border = tag_data(tags, tool->kind == TEXT_KIND ? GTTX_Border : GTNM_Border, false);
        tool->format = "%ld";
        if (tag_data(tags, GTTX_CopyText, false) && tag_data(tags, GTTX_Text, 0) && (tool->own_text = allocate(strlen((char *)tag_data(tags, GTTX_Text, 0)) + 1)))
            copy_text(tool->own_text, (char *)tag_data(tags, GTTX_Text, 0), -1);
        break;
    case PALETTE_KIND:
        tool->total = tag_data(tags, GTPA_NumColors, 1 << min(tag_data(tags, GTPA_Depth, 1), 8));
        tool->shows_selected = FindTagItem(GTPA_IndicatorWidth, tags) || FindTagItem(GTPA_IndicatorHeight, tags);
        tool->value = 1;
        return PLACETEXT_ABOVE;
    case SCROLLER_KIND: case SLIDER_KIND:
        tool->is_vertical = tag_data(tags, PGA_Freedom, LORIENT_HORIZ) == LORIENT_VERT;
        tool->visible = 2, tool->most = 15;
        tool->extra = tool->kind == SCROLLER_KIND ? tag_data(tags, GTSC_Arrows, 0) : tag_data(tags, GTSL_MaxPixelLen, tag_data(tags, GTSL_MaxLevelLen, 2) * tool->font->tf_XSize);
        tool->format = FindTagItem(GTSL_MaxLevelLen, tags) ? "%ld" : NULL;
        tool->place = tag_data(tags, GTSL_LevelPlace, PLACETEXT_LEFT);
        SET_FLAG(gadget->Activation, GACT_RELVERIFY, tag_data(tags, GA_RelVerify, false));
        make_knob(tool, tool->box);
    }
    return PLACETEXT_LEFT;
}

struct Gadget *CreateGadgetA(LONG kind, struct Gadget *previous, const struct NewGadget *new, CPTR tags)
{
    struct Tool *tool = previous && new->ng_VisualInfo && (UWORD)kind < NUM_KINDS ? allocate(sizeof *tool + strlen(new->ng_GadgetText ?: "") + 1) : NULL;
    if (!tool)
        return NULL;
    struct Screen *screen = new->ng_VisualInfo;
    const UWORD *pens = draw_info(screen)->dri_Pens;
    struct Gadget *gadget = gadget_of(tool);
    *gadget = (struct Gadget){previous->NextGadget, new->ng_LeftEdge, new->ng_TopEdge, new->ng_Width, new->ng_Height, GFLG_EXTENDED | GFLG_GADGHNONE | GFLG_IMAGEDISABLE,
                              GACT_RELVERIFY | (tag_data(tags, GA_Immediate, false) ? GACT_IMMEDIATE : 0), GTYP_GADTOOLS | GTYP_CUSTOMGADGET,
                              .MutualExclude = (LONG)&tool_hook, .GadgetID = new->ng_GadgetID, .UserData = new->ng_UserData};
    previous->NextGadget = gadget;
    tool->kind = kind;
    tool->box = *(const struct IBox *)new;
    tool->place = new->ng_Flags & PLACES;
    tool->front_pen = pens[TEXTPEN], tool->back_pen = pens[BACKGROUNDPEN];
    tool->label_font = *(new->ng_TextAttr ?: screen->Font);
    if (!(tool->font = OpenFont(&tool->label_font)))
        tool->label_font = *screen->Font, tool->font = OpenFont(screen->Font);
    UBYTE place = tool->font ? make_kind(tool, tags, pens) : 0;
    if (!place)
        return NULL;
    make_label(tool, new, tags, tool->kind == MX_KIND ? tag_data(tags, GTMX_TitlePlace, 0) : new->ng_Flags & PLACES ?: place);
    set_attributes(tool, tags);
    if (tool->kind == TEXT_KIND && tool->own_text)
        tool->text = tool->own_text;
    return gadget;
}

LIBRARY(GadToolsBase, "gadtools.library", 4, RTF_ON_DEMAND, -120, struct Library, own_vectors, NULL)
