/* gadtools.library: ready-made gadgets and menus. */
#pragma once
#include "intuition.h"

enum {
    GENERIC_KIND, BUTTON_KIND, CHECKBOX_KIND, INTEGER_KIND, LISTVIEW_KIND, MX_KIND, NUMBER_KIND, CYCLE_KIND,
    PALETTE_KIND, SCROLLER_KIND, SLIDER_KIND = 11, STRING_KIND, TEXT_KIND, NUM_KINDS,
};
/* The messages that a window must ask for. These cover every kind. */
enum {
    SCROLLERIDCMP = IDCMP_GADGETUP | IDCMP_GADGETDOWN | IDCMP_MOUSEMOVE,
    ARROWIDCMP = IDCMP_GADGETUP | IDCMP_GADGETDOWN | IDCMP_INTUITICKS | IDCMP_MOUSEBUTTONS,
    LISTVIEWIDCMP = SCROLLERIDCMP | ARROWIDCMP,
};

struct NewGadget {
    WORD ng_LeftEdge, ng_TopEdge, ng_Width, ng_Height;
    const char *ng_GadgetText;
    const struct TextAttr *ng_TextAttr;
    UWORD ng_GadgetID;
    ULONG ng_Flags;
    APTR ng_VisualInfo, ng_UserData;
};
enum {
    PLACETEXT_LEFT = 1, PLACETEXT_RIGHT, PLACETEXT_ABOVE = 4, PLACETEXT_BELOW = 8, PLACETEXT_IN = 0x10,
    NG_HIGHLABEL = 0x20,
};
enum { MX_WIDTH = 17, MX_HEIGHT = 9, CHECKBOX_WIDTH = 26, CHECKBOX_HEIGHT = 11, INTERWIDTH = 8, INTERHEIGHT = 4 };

struct NewMenu {
    UBYTE nm_Type;
    const char *nm_Label, *nm_CommKey;
    UWORD nm_Flags;
    LONG nm_MutualExclude;
    APTR nm_UserData;
};
enum { NM_END, NM_TITLE, NM_ITEM, NM_SUB, NM_IGNORE = 64, MENU_IMAGE = 128, IM_ITEM = 130, IM_SUB };
enum { NM_MENUDISABLED = MENUENABLED, NM_ITEMDISABLED = ITEMENABLED, NM_COMMANDSTRING = COMMSEQ };
enum { GTMENU_TRIMMED = 1, GTMENU_INVALID, GTMENU_NOMEM };
#define NM_BARLABEL ((const char *)-1)
#define GTMENU_USERDATA(menu) (*(APTR *)((struct Menu *)(menu) + 1))
#define GTMENUITEM_USERDATA(item) (*(APTR *)((struct MenuItem *)(item) + 1))

#define GT_TagBase (TAG_USER + 0x80000)
enum {
    GTCB_Checked = GT_TagBase + 4, GTLV_Top, GTLV_Labels, GTLV_ReadOnly, GTLV_ScrollWidth, GTMX_Labels,
    GTMX_Active, GTTX_Text, GTTX_CopyText, GTNM_Number, GTCY_Labels, GTCY_Active, GTPA_Depth, GTPA_Color,
    GTPA_ColorOffset, GTPA_IndicatorWidth, GTPA_IndicatorHeight, GTSC_Top, GTSC_Total, GTSC_Visible,
    GTSL_Min = GT_TagBase + 38, GTSL_Max, GTSL_Level, GTSL_MaxLevelLen, GTSL_LevelFormat, GTSL_LevelPlace,
    GTSL_DispFunc, GTST_String, GTST_MaxChars, GTIN_Number, GTIN_MaxChars, GTMN_TextAttr, GTMN_FrontPen,
    GTBB_Recessed, GT_VisualInfo, GTLV_ShowSelected, GTLV_Selected, GTST_EditHook,
    GTTX_Border = GT_TagBase + 57, GTNM_Border, GTSC_Arrows, GTMN_Menu, GTMX_Spacing, GTMN_FullMenu,
    GTMN_SecondaryError, GT_Underscore, GTMN_Checkmark, GTMN_AmigaKey, GTMN_NewLookMenus, GTCB_Scaled,
    GTMX_Scaled, GTPA_NumColors, GTMX_TitlePlace, GTTX_FrontPen, GTTX_BackPen, GTTX_Justification,
    GTNM_Format, GTNM_MaxNumberLen, GTBB_FrameType, GTLV_MakeVisible, GTLV_ItemHeight, GTSL_MaxPixelLen,
    GTSL_Justification, GTPA_ColorTable, GTLV_CallBack, GTLV_MaxPen, GTTX_Clipped,
    GTIN_EditHook = GTST_EditHook, GTNM_FrontPen = GTTX_FrontPen, GTNM_BackPen = GTTX_BackPen,
    GTNM_Justification = GTTX_Justification, GTNM_Clipped = GTTX_Clipped,
};
enum { GTJ_LEFT, GTJ_RIGHT, GTJ_CENTER };
enum { BBFT_BUTTON = 1, BBFT_RIDGE, BBFT_ICONDROPBOX };

/* What the hook of GTLV_CallBack is sent, with a struct Node for its object. */
struct LVDrawMsg {
    ULONG lvdm_MethodID;
    struct RastPort *lvdm_RastPort;
    struct DrawInfo *lvdm_DrawInfo;
    struct Rectangle lvdm_Bounds;
    ULONG lvdm_State;
};
enum { LV_DRAW = 0x202, LVCB_OK = 0, LVCB_UNKNOWN };
enum { LVR_NORMAL, LVR_SELECTED, LVR_NORMALDISABLED, LVR_SELECTEDDISABLED = 8 };

extern struct Library *GadToolsBase;
#include "calls/gadtools.h"
