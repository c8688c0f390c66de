/* Opening and closing screens. */
#include "intuition.h"

enum { MODE_BITS = HIRES | SUPERHIRES | LACE | HAM | EXTRA_HALFBRITE | DUALPF | PFBA };

static const UWORD raised_pens[NUMDRIPENS] = {0, 1, 1, 2, 1, 3, 1, 0, 2, 1, 2, 1};
static const UWORD monochrome_pens[NUMDRIPENS] = {0, 1, 1, 1, 1, 1, 0, 0, 1, 0, 1, 0};

LONG QueryOverscan(ULONG mode, struct Rectangle *to, WORD type)
{
    struct DimensionInfo sizes;
    if (!GetDisplayInfoData(NULL, &sizes, sizeof sizes, DTAG_DIMS, mode))
        return false;
    *to = type == OSCAN_STANDARD ? sizes.StdOScan : type == OSCAN_MAX ? sizes.MaxOScan : type == OSCAN_VIDEO ? sizes.VideoOScan : sizes.TxtOScan;
    return true;
}

static void apply_tags(struct NewScreen *new, const struct TagItem *tags)
{
    FOR_EACH_TAG(item, tags) {
        ULONG value = item->ti_Data;
        switch (item->ti_Tag) {
        case SA_Left: new->LeftEdge = value; break;
        case SA_Top: new->TopEdge = value; break;
        case SA_Width: new->Width = value; break;
        case SA_Height: new->Height = value; break;
        case SA_Depth: new->Depth = value; break;
        case SA_DetailPen: new->DetailPen = value; break;
        case SA_BlockPen: new->BlockPen = value; break;
        case SA_Title: new->DefaultTitle = (APTR)value; break;
        case SA_Font: new->Font = (APTR)value; break;
        case SA_SysFont: new->Font = NULL; break;
        case SA_Type: new->Type = (new->Type & ~SCREENTYPE) | (value & ~NS_EXTENDED); break;
        case SA_BitMap: SET_FLAG(new->Type, CUSTOMBITMAP, (new->CustomBitMap = (APTR)value)); break;
        case SA_ShowTitle: SET_FLAG(new->Type, SHOWTITLE, value); break;
        case SA_Behind: SET_FLAG(new->Type, SCREENBEHIND, value); break;
        case SA_Quiet: SET_FLAG(new->Type, SCREENQUIET, value); break;
        case SA_AutoScroll: SET_FLAG(new->Type, AUTOSCROLL, value); break;
        case SA_SharePens: SET_FLAG(new->Type, PENSHARED, value); break;
        }
    }
}

static bool can_show(ULONG mode, WORD depth)
{
    struct DimensionInfo sizes;
    return !ModeNotAvailable(mode) && GetDisplayInfoData(NULL, &sizes, sizeof sizes, DTAG_DIMS, mode) && depth <= sizes.MaxDepth;
}

/* Programs pass on whatever a picture file says, so bits that the chips would ignore are dropped. So is
 * SUPERHIRES, which once meant nothing, from a screen that hires has room for. */
static ULONG mode_of_view_modes(UWORD modes, WORD width, WORD depth)
{
    enum { WIDEST_HIRES = 736 };
    if (width > 0 && width <= WIDEST_HIRES)
        modes &= ~SUPERHIRES;
    if (!(modes & DUALPF))
        modes &= ~PFBA;
    if (modes & HAM || depth < 6)
        modes &= ~EXTRA_HALFBRITE;
    if (!(modes & (HIRES | HAM | DUALPF)) && depth == 6 && !can_show(modes, depth))
        modes |= EXTRA_HALFBRITE;
    if (!can_show(modes, depth))
        modes &= ~SUPERHIRES;
    return can_show(modes, depth) ? modes : modes & ~HAM;
}

/* Modes that the manuals forbid worked all the same, so only what the chips cannot show is refused. A
 * television's standard that they cannot switch to gives way to their own. */
static LONG choose_mode(struct PrivateScreen *own, struct NewScreen *new, const struct TagItem *tags, ULONG *mode)
{
    struct DisplayInfo display;
    struct DimensionInfo sizes;
    *mode = tag_data(tags, SA_DisplayID, INVALID_ID);
    if (*mode == INVALID_ID)
        *mode = mode_of_view_modes(new->ViewModes & MODE_BITS, new->Width, new->Depth);
    if (*mode < VGA_MONITOR_ID && (ModeNotAvailable(*mode) || !(*mode >> 16)))
        *mode &= MODE_BITS | DOUBLESCAN;
    if (!GetDisplayInfoData(NULL, &display, sizeof display, DTAG_DISP, *mode))
        return OSERR_UNKNOWNMODE;
    if (display.NotAvailable)
        return display.NotAvailable & DI_AVAIL_NOCHIPS ? OSERR_NOCHIPS : OSERR_NOMONITOR;
    GetDisplayInfoData(NULL, &sizes, sizeof sizes, DTAG_DIMS, *mode);
    if (new->Depth > sizes.MaxDepth)
        return OSERR_TOODEEP;
    own->x_shift = display.PixelSpeed / 70;
    own->y_shift = display.PropertyFlags & DIPF_IS_LACE ? 0 : display.PropertyFlags & DIPF_IS_SCANDBL ? 2 : 1;
    own->is_fast = display.PropertyFlags & DIPF_IS_PROGBEAM;
    own->draw_info.dri_Resolution.X = display.Resolution.x, own->draw_info.dri_Resolution.Y = display.Resolution.y;
    own->screen.ViewPort.Modes = (new->ViewModes & (GENLOCK_VIDEO | GENLOCK_AUDIO)) | (*mode & MODE_BITS) | SPRITES;
    SET_FLAG(new->Type, SCREENHIRES, display.Resolution.x <= 22);
    return 0;
}

/* A screen that is a little larger than usual, and says nothing of overscan, is shown whole. */
static void choose_size(struct PrivateScreen *own, const struct NewScreen *new, const struct TagItem *tags, ULONG mode)
{
    struct Screen *screen = &own->screen;
    Rect *clip = &own->extra.DisplayClip, widest;
    const Rect *given = (APTR)tag_data(tags, SA_DClip, 0);
    QueryOverscan(mode, clip, tag_data(tags, SA_Overscan, OSCAN_TEXT));
    QueryOverscan(mode, &widest, OSCAN_VIDEO);
    if (given)
        *clip = *given;
    screen->LeftEdge = new->Width <= 0 && !new->LeftEdge ? clip->MinX : new->LeftEdge;
    screen->TopEdge = new->Height <= 0 && !new->TopEdge ? clip->MinY : new->TopEdge;
    screen->Width = new->Width <= 0 ? rect_width(clip) : new->Width;
    screen->Height = new->Height <= 0 ? rect_height(clip) : new->Height;
    if (!given && !FindTagItem(SA_Overscan, tags) && !(new->Type & AUTOSCROLL)) {
        if (screen->Width > rect_width(clip) && screen->Width <= rect_width(&widest) + 32)
            clip->MaxX = widest.MaxX;
        if (screen->Height > rect_height(clip) && screen->Height <= rect_height(&widest) + 32)
            clip->MaxY = widest.MaxY;
        clip->MinX = clamp(screen->LeftEdge, widest.MinX, 0), clip->MinY = clamp(screen->TopEdge, widest.MinY, 0);
    }
    struct ViewPort *vp = &screen->ViewPort;
    vp->DxOffset = screen->LeftEdge, vp->DyOffset = screen->TopEdge;
    vp->DWidth = screen->Width, vp->DHeight = screen->Height;
}

static void choose_pens(struct PrivateScreen *own, const struct NewScreen *new, const UWORD *given)
{
    UWORD *pens = own->pens, last = (1 << new->Depth) - 1;
    UBYTE detail = new->DetailPen == 0xFF ? 0 : new->DetailPen, block = new->BlockPen == 0xFF ? 1 : new->BlockPen;
    memcpy(pens, given && new->Depth > 1 ? raised_pens : monochrome_pens, sizeof raised_pens);
    if (!given) {
        pens[SHINEPEN] = pens[SHADOWPEN] = pens[FILLPEN] = block;
        pens[FILLTEXTPEN] = detail;
    }
    pens[DETAILPEN] = detail, pens[BLOCKPEN] = block;
    WORD count = 0;
    for (; given && count < NUMDRIPENS && given[count] != 0xFFFF; count++)
        pens[count] = given[count] >= PEN_C3 ? last - (PEN_C0 - given[count]) : given[count];
    if (!given || (count && count <= BARDETAILPEN))
        pens[BARDETAILPEN] = pens[BARTRIMPEN] = pens[DETAILPEN], pens[BARBLOCKPEN] = pens[BLOCKPEN];
    pens[NUMDRIPENS] = 0xFFFF;
    own->screen.DetailPen = pens[DETAILPEN], own->screen.BlockPen = pens[BLOCKPEN];
    struct DrawInfo *info = &own->draw_info;
    info->dri_Version = DRI_VERSION, info->dri_NumPens = NUMDRIPENS, info->dri_Pens = pens;
    info->dri_Depth = new->Depth;
    info->dri_Flags = given ? DRIF_NEWLOOK : 0;
}

static void choose_font_and_borders(struct PrivateScreen *own, const struct NewScreen *new)
{
    struct Screen *screen = &own->screen;
    struct TextFont *font = new->Font && new->Font->ta_Name ? OpenFont(new->Font) : NULL;
    if (!font)
        (font = ROM->GfxBase->DefaultFont)->tf_Accessors++;
    SetFont(&screen->RastPort, own->draw_info.dri_Font = font);
    AskFont(&screen->RastPort, screen->Font = &own->font);
    bool is_narrow = !is_hires(screen) && ROM->look == LOOK_1_3 && is_flat(&own->draw_info);
    screen->BarHeight = font->tf_YSize + 2;
    screen->BarVBorder = 1, screen->BarHBorder = is_hires(screen) ? 5 : 2;
    screen->MenuVBorder = 2, screen->MenuHBorder = is_hires(screen) ? 4 : 2;
    screen->WBorTop = screen->WBorBottom = 2;
    screen->WBorLeft = screen->WBorRight = is_narrow ? 2 : 4;
}

static void set_colors(struct Screen *screen, const struct TagItem *tags)
{
    struct ViewPort *vp = &screen->ViewPort;
    const struct Preferences *wanted = preferences();
    LoadRGB4(vp, &wanted->color0, 4);
    for (WORD i = 0; i < 3; i++) {
        UWORD color = (&wanted->color17)[i];
        SetRGB4(vp, 17 + i, color >> 8, color >> 4, color);
    }
    for (const struct ColorSpec *spec = (APTR)tag_data(tags, SA_Colors, 0); spec && spec->ColorIndex != -1; spec++)
        SetRGB4(vp, spec->ColorIndex, spec->Red, spec->Green, spec->Blue);
    LoadRGB32(vp, (APTR)tag_data(tags, SA_Colors32, 0));
    for (WORD i = 0; i < NUMDRIPENS; i++)
        ObtainPen(vp->ColorMap, private_screen(screen)->pens[i], 0, 0, 0, PENF_NO_SETCOLOR);
    for (WORD pen = 0; pen <= vp->ColorMap->PalExtra->pe_SharableColors; pen++)
        if (!(screen->Flags & PENSHARED) || (pen >= 17 && pen <= 19))
            ObtainPen(vp->ColorMap, pen, 0, 0, 0, PENF_NO_SETCOLOR | (screen->Flags & PENSHARED ? 0 : PENF_EXCLUSIVE));
}

static LONG make_display(struct PrivateScreen *own, const struct NewScreen *new, const struct TagItem *tags, ULONG mode)
{
    struct Screen *screen = &own->screen;
    struct ViewPort *vp = &screen->ViewPort;
    const struct BitMap *bitmap = new->Type & CUSTOMBITMAP ? new->CustomBitMap : NULL;
    ULONG flags = BMF_CLEAR | BMF_DISPLAYABLE | (tag_data(tags, SA_Interleaved, false) ? BMF_INTERLEAVED : 0);
    if (!bitmap && !(bitmap = own->own_bitmap = AllocBitMap(screen->Width, screen->Height, new->Depth, flags, NULL)))
        return OSERR_NOCHIPMEM;
    memcpy(&screen->BitMap, bitmap, offsetof(struct BitMap, Planes) + 4 * min(bitmap->Depth, 8));
    screen->RastPort.BitMap = own->ras_info.BitMap = &screen->BitMap;
    vp->RasInfo = &own->ras_info;
    WORD colors = max(32, 1 << (vp->Modes & (HAM | EXTRA_HALFBRITE) ? new->Depth - 1 : new->Depth));
    struct ColorMap *map = vp->ColorMap = GetColorMap(max(colors, tag_data(tags, SA_ColorMapEntries, 0)));
    if (!map || AttachPalExtra(map, vp))
        return OSERR_NOMEM;
    map->cm_vp = own->extra.ViewPort = vp;
    map->cm_vpe = &own->extra;
    map->VPModeID = mode;
    if (FindTagItem(SA_VideoControl, tags))
        VideoControl(map, (APTR)tag_data(tags, SA_VideoControl, 0));
    set_colors(screen, tags);
    InitLayers(&screen->LayerInfo);
    screen->LayerInfo.BlankHook = (APTR)tag_data(tags, SA_BackFill, 0);
    if (screen->LayerInfo.BlankHook)
        DoHookClipRects(screen->LayerInfo.BlankHook, &screen->RastPort, NULL);
    return MakeScreen(screen) || !create_screen_bar(screen) ? OSERR_NOMEM : 0;
}

/* A plane that a program has taken away from the screen is no longer the screen's to free. */
static void free_screen(struct PrivateScreen *own)
{
    struct Screen *screen = &own->screen;
    withdraw_screen(screen);
    screen->LayerInfo.BlankHook = LAYERS_NOBACKFILL;
    DeleteLayer(NULL, screen->BarLayer);
    FreeVPortCopLists(&screen->ViewPort);
    FreeColorMap(screen->ViewPort.ColorMap);
    DisposeObject(own->draw_info.dri_CheckMark);
    DisposeObject(own->draw_info.dri_AmigaKey);
    if (own->draw_info.dri_Font)
        CloseFont(own->draw_info.dri_Font);
    if (own->own_bitmap) {
        struct BitMap *bitmap = own->own_bitmap;
        if (screen->BitMap.Depth < bitmap->Depth && !screen->BitMap.Planes[bitmap->Depth - 1])
            bitmap->Depth = screen->BitMap.Depth;
        WaitBlit();
        FreeBitMap(bitmap);
    }
    release(own);
}

static LONG build_screen(struct PrivateScreen *own, struct NewScreen *new, const struct TagItem *tags)
{
    struct Screen *screen = &own->screen;
    ULONG mode;
    InitVPort(&screen->ViewPort);
    InitRastPort(&screen->RastPort);
    LONG error = choose_mode(own, new, tags, &mode);
    if (error)
        return error;
    screen->Flags = new->Type & ~NS_EXTENDED;
    screen->Title = screen->DefaultTitle = new->DefaultTitle;
    own->is_fixed = !tag_data(tags, SA_Draggable, true);
    own->is_exclusive = tag_data(tags, SA_Exclusive, false);
    own->has_system_window_font = tag_data(tags, SA_SysFont, 0);
    own->parent = (APTR)tag_data(tags, SA_Parent, 0);
    choose_size(own, new, tags, mode);
    choose_pens(own, new, (APTR)tag_data(tags, SA_Pens, tag_data(tags, SA_LikeWorkbench, false) ? (ULONG)&(const UWORD){0xFFFF} : 0));
    choose_font_and_borders(own, new);
    const char *name = (APTR)tag_data(tags, SA_PubName, 0);
    return (name ? publish_screen(screen, name, tags) : 0) ?: make_display(own, new, tags, mode);
}

struct Screen *OpenScreenTagList(const struct NewScreen *given, const struct TagItem *tags)
{
    struct NewScreen new = {0, 0, STDSCREENWIDTH, STDSCREENHEIGHT, 1, 0xFF, 0xFF, 0, CUSTOMSCREEN};
    if (given)
        memcpy(&new, given, offsetof(struct NewScreen, Extension));
    if (given && given->Type & NS_EXTENDED && !tags)
        tags = given->Extension;
    if (tag_data(tags, SA_LikeWorkbench, false))
        new.Depth = 2, new.ViewModes = HIRES, new.Type |= PENSHARED;
    new.Type |= SHOWTITLE;
    apply_tags(&new, tags);
    if (new.Type & CUSTOMBITMAP && new.CustomBitMap && !given && !FindTagItem(SA_Depth, tags))
        new.Depth = new.CustomBitMap->Depth;
    new.Depth = max(new.Depth, 1);
    struct PrivateScreen *own = allocate(sizeof *own);
    lock_intuition();
    LONG error = own ? build_screen(own, &new, tags) : OSERR_NOMEM, *error_code = (APTR)tag_data(tags, SA_ErrorCode, 0);
    if (error_code)
        *error_code = error;
    if (own && error) {
        free_screen(own);
    } else if (own) {
        FOR_EACH_TAG(item, tags)
            if ((item->ti_Tag == SA_FrontChild || item->ti_Tag == SA_BackChild) && screen_exists((APTR)item->ti_Data))
                private_screen((APTR)item->ti_Data)->parent = &own->screen;
        ROM->IntuitionBase->ActiveScreen = ROM->IntuitionBase->ActiveScreen ?: &own->screen;
        link_screen(&own->screen, new.Type & SCREENBEHIND);
        FOR_EACH_TAG(item, tags)
            if (item->ti_Tag == SA_FrontChild)
                ScreenDepth((APTR)item->ti_Data, SDEPTH_INFAMILY, NULL);
        show_window_pointer();
    }
    unlock_intuition();
    return error ? NULL : &own->screen;
}

struct Screen *OpenScreen(const struct NewScreen *new) { return OpenScreenTagList(new, NULL); }

/* Kickstart 1.3 closed a screen whatever was on it, and some programs leave their windows to that. */
BOOL CloseScreen(struct Screen *screen)
{
    struct IntuitionState *state = INTUITION;
    lock_intuition();
    bool exists = screen_exists(screen);
    struct PubScreenNode *public = exists ? private_screen(screen)->public : NULL;
    while (exists && !public && screen->FirstWindow && ROM->look == LOOK_1_3)
        CloseWindow(screen->FirstWindow);
    bool closes = exists && !screen->FirstWindow && !(public && public->psn_VisitorCount);
    if (closes) {
        if (state->subject_screen == screen)
            state->activity = IDLE;
        if (state->workbench == screen)
            state->workbench = NULL;
        unlink_screen(screen);
        if (state->public.ActiveScreen == screen)
            state->public.ActiveScreen = FIRST_SCREEN;
        free_screen(private_screen(screen));
    }
    unlock_intuition();
    return closes || !screen;
}

struct Screen *OpenWorkBench(void)
{
    struct IntuitionState *state = INTUITION;
    const struct TagItem tags[] = {
        {SA_Depth, 2}, {SA_DisplayID, preferences()->LaceWB & LACEWB ? HIRESLACE_KEY : HIRES_KEY}, {SA_Type, WBENCHSCREEN},
        {SA_Title, (ULONG) "Workbench Screen"}, {SA_PubName, (ULONG) "Workbench"}, {SA_SharePens, true},
        {SA_Pens, ROM->look == LOOK_1_3 ? 0 : (ULONG)&(const UWORD){0xFFFF}}, {TAG_DONE}};
    lock_intuition();
    bool is_new = !state->workbench && (state->workbench = OpenScreenTagList(NULL, tags));
    if (is_new)
        PubScreenStatus(state->workbench, 0);
    unlock_intuition();
    if (state->workbench && state->tell_desktop)
        state->tell_desktop(WBENCHOPEN);
    return state->workbench;
}

LONG CloseWorkBench(void)
{
    struct IntuitionState *state = INTUITION;
    bool has_others = !state->workbench;
    lock_intuition();
    if (state->workbench)
        FOR_EACH_WINDOW(window, state->workbench)
            has_others |= !(window->Flags & WFLG_WBENCHWINDOW);
    unlock_intuition();
    if (has_others)
        return false;
    if (state->tell_desktop)
        state->tell_desktop(WBENCHCLOSE);
    return CloseScreen(state->workbench) || (OpenWorkBench(), false);
}

LONG GetScreenData(APTR to, UWORD bytes, UWORD type, struct Screen *screen)
{
    if ((type & SCREENTYPE) != CUSTOMSCREEN)
        screen = INTUITION->workbench ?: OpenWorkBench();
    if (screen)
        memcpy(to, screen, min(bytes, sizeof *screen));
    return screen != NULL;
}

static struct Image *make_menu_image(struct Screen *screen, ULONG which)
{
    const struct TagItem tags[] = {{SYSIA_DrawInfo, (ULONG)draw_info(screen)}, {SYSIA_Which, which},
                                   {SYSIA_Size, is_hires(screen) ? SYSISIZE_MEDRES : SYSISIZE_LOWRES}, {TAG_DONE}};
    return NewObjectA(NULL, "sysiclass", tags);
}

struct DrawInfo *GetScreenDrawInfo(struct Screen *screen)
{
    struct DrawInfo *info = screen ? draw_info(screen) : NULL;
    if (info && !info->dri_AmigaKey) {
        info->dri_CheckMark = info->dri_CheckMark ?: make_menu_image(screen, MENUCHECK);
        info->dri_AmigaKey = make_menu_image(screen, AMIGAKEY);
    }
    return info;
}

/* It lives as long as its screen does. */
void FreeScreenDrawInfo(struct Screen *screen, struct DrawInfo *info) {}
