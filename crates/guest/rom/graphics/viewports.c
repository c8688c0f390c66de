/* From a ViewPort to the instructions that show it. Widths are in 35 ns pixels, a quarter of a
 * low-resolution one, and fetches are timed in colour clocks, which are eight of them. */
#include "display.h"

enum { GEOMETRY_ROOM = 48, MOVES_PER_LINE = 52, DEFAULT_PRIORITIES = 0x24 };
enum { USUAL_FETCH = 0x38, USUAL_LEFT = 0x81 * 4, FIRST_FETCH = 0x18, LAST_FETCH = 0xD8 };
enum { COLOR_BURST = 0x200, ECS_ENABLE = 1, EIGHT_PLANES = 0x10, SHRES = 0x40, KILL_HALFBRITE = 0x200 };

struct Playfield { const struct BitMap *bitmap; WORD x, y, delay, modulo; LONG offset; };
struct Layout {
    struct Playfield fields[2];
    /* What is seen: in 35 ns pixels, and in lines of the beam. */
    WORD left, right, top, bottom;
    WORD depth, fetch_power, fetch_start, fetch_stop;
    bool is_dual;
};

void InitVPort(struct ViewPort *vp) { *vp = (struct ViewPort){.SpritePriorities = DEFAULT_PRIORITIES}; }

static void find_window(const struct ViewPort *vp, const struct DisplayList *display, struct Layout *layout)
{
    const struct Mode *mode = &display->mode;
    const struct ViewPortExtra *extra = is_extended_map(vp->ColorMap) ? vp->ColorMap->cm_vpe : NULL;
    WORD shift = 2 - mode->resolution, highest = mode->monitor->is_fast ? 8 : 20;
    Rect seen = rect_at(vp->DxOffset, vp->DyOffset, vp->DWidth, vp->DHeight);
    if (extra && extra->DisplayClip.MaxX > extra->DisplayClip.MinX)
        clip_rect(&seen, &extra->DisplayClip);
    while (display->view_y + beam_lines(mode->scan, seen.MinY) < highest)
        seen.MinY++;
    seen.MinX = max(seen.MinX, -display->view_x * 4 >> shift);
    layout->left = display->view_x * 4 + seen.MinX * (1 << shift);
    layout->right = min(layout->left + (rect_width(&seen) << shift), (mode->monitor->clocks * 2 + 3) * 4);
    layout->top = display->view_y + beam_lines(mode->scan, seen.MinY);
    layout->bottom = layout->top + beam_lines(mode->scan, max(0, rect_height(&seen)));

    const struct RasInfo *info = vp->RasInfo;
    layout->is_dual = mode->special & DUALPF && info->Next && info->Next->BitMap;
    for (struct Playfield *field = layout->fields; field < layout->fields + 2; field++) {
        *field = (struct Playfield){info->BitMap, info->RxOffset + seen.MinX - vp->DxOffset,
                                    info->RyOffset + seen.MinY - vp->DyOffset};
        if (layout->is_dual)
            info = info->Next;
    }
    WORD depth = layout->fields[0].bitmap->Depth + (layout->is_dual ? layout->fields[1].bitmap->Depth : 0);
    layout->depth = min(depth, has_chips(GFXF_AA_LISA) ? 8 : mode->resolution ? 8 >> mode->resolution : 6);
}

/* AGA's wide fetches cost sprites, so only modes that are short of time use them. */
static WORD choose_fetch_power(const struct Layout *layout, UBYTE resolution)
{
    if (!has_chips(GFXF_AA_ALICE) || layout->depth << resolution <= 6)
        return 0;
    ULONG addresses = 0;
    for (const struct Playfield *field = layout->fields; field < layout->fields + 2; field++) {
        addresses |= field->bitmap->BytesPerRow;
        for (WORD plane = 0; plane < field->bitmap->Depth && plane < 8; plane++)
            addresses |= (ULONG)field->bitmap->Planes[plane];
    }
    return addresses & 3 ? 0 : addresses & 7 ? 1 : 2;
}

/* Fetches lie on a grid, from which each playfield is delayed to where its pixels belong. */
static void plan_fetches(struct Layout *layout, const struct Mode *mode)
{
    WORD power = layout->fetch_power = choose_fetch_power(layout, mode->resolution);
    WORD clocks_power = 3 + power - mode->resolution, clocks = 1 << clocks_power, span_power = clocks_power + 3;
    WORD block = max(8, clocks), grid = USUAL_FETCH + 8 - min(8, clocks), first = 0x7FFF, last = -0x7FFF;
    WORD origins[2];
    for (int i = 0; i < 2; i++) {
        struct Playfield *field = &layout->fields[i];
        LONG origin = layout->left - USUAL_LEFT - field->x * (4 >> mode->resolution);
        origins[i] = origin >> span_power;
        field->delay = origin & ((1 << span_power) - 1);
        first = min(first, (layout->left - USUAL_LEFT - field->delay) >> span_power);
        last = max(last, (layout->right - 1 - USUAL_LEFT - field->delay) >> span_power);
    }
    while (grid + first * clocks < (mode->monitor->is_fast ? 0x10 : FIRST_FETCH))
        first++;
    WORD length = max(block, ((last - first + 1) * clocks + block - 1) & -block);
    layout->fetch_start = grid + first * clocks;
    /* A fetch must not run into the refresh at the end of its line. */
    WORD last_fetch = mode->monitor->is_fast ? mode->monitor->clocks - 9 : LAST_FETCH;
    while (length > block && layout->fetch_start + length - block > last_fetch)
        length -= block;
    layout->fetch_stop = layout->fetch_start + length - block;
    for (int i = 0; i < 2; i++) {
        struct Playfield *field = &layout->fields[i];
        WORD stride = field->bitmap->BytesPerRow;
        field->offset = mul16(field->y, stride) + (first - origins[i]) * (2 << power);
        field->modulo = (mode->scan == SCAN_LACED ? 2 * stride : stride) - (length >> clocks_power << (1 + power));
    }
}

static UWORD scroll_bits(WORD delay)
{
    return (delay >> 2 & 15) | (has_chips(GFXF_AA_LISA) ? (delay & 3) << 8 | (delay >> 6 & 3) << 10 : 0);
}

static UWORD bplcon3_bits(const struct ColorMap *map)
{
    enum { SECOND_PLAYFIELD_AT_8 = 0x0C00, SECOND_PLAYFIELD_AT_16 = 0x1000, BORDER_BLANK = 0x20, BORDER_SPRITES = 2 };
    if (!is_extended_map(map))
        return SECOND_PLAYFIELD_AT_8;
    BYTE sprites = map->SpriteResolution == SPRITERESN_DEFAULT ? map->SpriteResDefault : map->SpriteResolution;
    return (map->Bp_1_base == 16 ? SECOND_PLAYFIELD_AT_16 : SECOND_PLAYFIELD_AT_8) | (sprites & 3) << 6 |
           (map->Flags & BORDER_BLANKING ? BORDER_BLANK : 0) | (map->Flags & BORDERSPRITES ? BORDER_SPRITES : 0);
}

static void add_move(struct CopList *list, UWORD address, UWORD value) { add_instruction(list, COPPER_MOVE, address, value); }

static void add_plane_pointers(struct CopList *list, const struct Layout *layout, UWORD frames, bool skips_row)
{
    for (WORD plane = 0; plane < layout->depth; plane++) {
        const struct Playfield *field = &layout->fields[plane & 1];
        ULONG address = (ULONG)field->bitmap->Planes[plane >> layout->is_dual] + field->offset +
                        (skips_row ? field->bitmap->BytesPerRow : 0);
        add_instruction(list, COPPER_MOVE | frames, REGISTER(bplpt) + 4 * plane, address >> 16);
        add_instruction(list, COPPER_MOVE | frames, REGISTER(bplpt) + 4 * plane + 2, address);
    }
}

/* As on Kickstart 1.3, the window is open from top to bottom, and BPLCON0 starts and ends the picture. */
static void write_geometry(const struct ViewPort *vp, struct DisplayList *display)
{
    enum { DOUBLE_SCAN = 0x4000, PRIORITIES_ARE_SET = 1 };
    static const UBYTE fetch_modes[] = {0, 1, 3};
    struct CopList *list = &display->list;
    const struct Mode *mode = &display->mode;
    const struct ColorMap *map = vp->ColorMap;
    struct Layout layout;
    find_window(vp, display, &layout);
    plan_fetches(&layout, mode);
    list->Count = display->geometry;
    list->CopPtr = list->CopIns + display->geometry;
    list->DyOffset = layout.top;

    bool is_doubled = mode->scan == SCAN_DOUBLED, has_ecs = has_chips(GFXF_HR_DENISE) && has_chips(GFXF_HR_AGNUS);
    WORD left = layout.left >> 2, right = layout.right >> 2;
    UWORD bplcon3 = bplcon3_bits(map), opens = mode->monitor->is_fast ? layout.top : is_doubled ? 4 + (layout.top & 1) : 5;
    UWORD off = COLOR_BURST | GFX->system_bplcon0 | (has_ecs && (UBYTE)bplcon3 ? ECS_ENABLE : 0);
    UWORD on = off | (layout.depth == 8 ? EIGHT_PLANES : layout.depth << 12) | (mode->special & (HAM | DUALPF)) |
               (mode->resolution == SUPER_RESOLUTION ? SHRES : mode->resolution ? HIRES : 0);
    UWORD priorities = vp->SpritePriorities || vp->ExtendedModes & PRIORITIES_ARE_SET ? vp->SpritePriorities : DEFAULT_PRIORITIES;
    bool has_64_colors = has_chips(GFXF_AA_LISA) && !(mode->special & EXTRA_HALFBRITE) && map && map->Count > 32;
    add_move(list, REGISTER(diwstrt), opens << 8 | (has_ecs ? left & 0xFF : min(left, 0xFF)));
    /* In low resolution a wide fetch would run on into the next line. Before the picture that takes a word
       of its first line. After it, the frame's end cuts the fetch off, which cuts the next one short. */
    UWORD resolution = layout.fetch_power ? on & (HIRES | SHRES) : 0;
    add_move(list, REGISTER(bplcon0), off | resolution);
    add_move(list, REGISTER(bplcon2), (priorities & 0x3F) | (mode->special & PFBA) | (has_64_colors ? KILL_HALFBRITE : 0));
    add_move(list, REGISTER(diwstop), 0x4000 | ((has_ecs ? right : max(right, 0x100)) & 0xFF));
    add_move(list, REGISTER(ddfstrt), layout.fetch_start);
    add_move(list, REGISTER(ddfstop), layout.fetch_stop);
    add_move(list, REGISTER(bplcon1), scroll_bits(layout.fields[0].delay) | scroll_bits(layout.fields[1].delay) << 4);
    add_move(list, REGISTER(bpl1mod), layout.fields[0].modulo - (is_doubled ? layout.fields[0].bitmap->BytesPerRow : 0));
    add_move(list, REGISTER(bpl2mod), layout.fields[1].modulo);
    if (has_ecs) {
        add_move(list, REGISTER(diwhigh), (right & 0x100) << 5 | (mode->monitor->is_fast ? 0x300 : 0x100) | (left & 0x100) >> 3 | opens >> 8);
        add_move(list, REGISTER(bplcon3), bplcon3);
    }
    if (has_chips(GFXF_AA_LISA)) {
        add_move(list, REGISTER(bplcon4), is_extended_map(map) ? (map->SpriteBase_Even & 0xF0) | (map->SpriteBase_Odd >> 4 & 15) : 0x11);
        add_move(list, REGISTER(fmode), fetch_modes[layout.fetch_power] | GFX->SpriteFMode | (is_doubled ? DOUBLE_SCAN : 0));
    }
    add_plane_pointers(list, &layout, mode->scan == SCAN_LACED ? CPR_NT_SHT : 0, false);
    WORD moves = list->Count;
    if (mode->scan == SCAN_LACED)
        add_plane_pointers(list, &layout, CPR_NT_LOF, true);
    list->CopIns[0].VWAITPOS = -1 - (div16(moves, MOVES_PER_LINE) << mode->monitor->is_fast) - mode->monitor->is_fast;
    add_instruction(list, COPPER_WAIT, 0, 0);
    add_move(list, REGISTER(bplcon0), layout.bottom > layout.top && layout.right > layout.left ? on : off);
    add_instruction(list, COPPER_WAIT, layout.bottom - layout.top, 0);
    add_move(list, REGISTER(bplcon0), off | (mode->monitor->is_fast ? resolution : 0));
}

static WORD colors_to_load(const struct ViewPort *vp)
{
    const struct ColorMap *map = vp->ColorMap;
    if (!map)
        return 32;
    WORD depth = vp->RasInfo->BitMap->Depth, used = 32;
    if (has_chips(GFXF_AA_LISA) && is_extended_map(map)) {
        used = map->AuxFlags & CMAF_FULLPALETTE ? 256 : 1 << min(8, vp->Modes & HAM ? depth - 2 : depth);
        used = max(max(used, 32), max(map->SpriteBase_Even, map->SpriteBase_Odd) + 16);
    }
    return is_extended_map(map) && map->AuxFlags & CMAF_NO_COLOR_LOAD ? 0 : min(map->Count, used);
}

ULONG MakeVPort(struct View *view, struct ViewPort *vp)
{
    if (!vp->RasInfo || !vp->RasInfo->BitMap)
        return MVP_NO_DISPLAY;
    WORD colors = colors_to_load(vp);
    bool has_low_colors = has_chips(GFXF_AA_LISA);
    WORD room = 1 + (has_low_colors ? 2 * (colors + 8) : colors) + GEOMETRY_ROOM + 4;
    struct DisplayList *display = (APTR)(vp->DspIns = renew_cop_list(vp->DspIns, sizeof *display, room));
    if (!display)
        return MVP_NO_DSPINS;
    if (is_extended_map(vp->ColorMap))
        vp->ColorMap->cm_vp = vp;
    display->list._ViewPort = vp;
    display->mode = viewport_mode(vp);
    const struct Monitor *monitor = display->mode.monitor;
    display->view_x = monitor->is_fast ? monitor->view_x : view->DxOffset;
    display->view_y = monitor->is_fast ? monitor->view_y : view->DyOffset;
    display->colors = colors;
    display->has_low_colors = has_low_colors;
    add_instruction(&display->list, COPPER_WAIT, 0, 0);
    write_colors(display, vp->ColorMap);
    write_geometry(vp, display);
    return MVP_OK;
}

/* The Copper must not read a pointer that is half written, so this keeps clear of the lines where it does. */
void ScrollVPort(struct ViewPort *vp)
{
    struct DisplayList *display = display_list(vp);
    if (!display || !vp->RasInfo || !vp->RasInfo->BitMap)
        return;
    write_geometry(vp, display);
    WORD loads_at = display->list.SLRepeat, lines = -display->list.CopIns[0].VWAITPOS;
    Disable();
    for (WORD line; (line = VBeamPos()) > loads_at - 12 && line <= loads_at + lines;)
        ;
    update_merged(&display->list, display->geometry, display->list.Count - 4 - display->geometry);
    Enable();
}

UWORD CalcIVG(struct View *view, struct ViewPort *vp)
{
    return vp->DspIns ? 1 - vp->DspIns->CopIns[0].VWAITPOS : 0;
}

Point viewport_origin(const struct ViewPort *vp, struct Mode *mode)
{
    const struct DisplayList *display = display_list(vp);
    const struct View *view = GFX->ActiView;
    Point origin = display ? (Point){display->view_x, display->view_y}
                   : view  ? (Point){view->DxOffset, view->DyOffset} : (Point){STANDARD_VIEW_X, STANDARD_VIEW_Y};
    *mode = display ? display->mode : vp ? viewport_mode(vp) : (struct Mode){GRAPHICS->monitor};
    origin.x *= 4;
    if (vp) {
        origin.x += vp->DxOffset * (4 >> mode->resolution);
        origin.y += beam_lines(mode->scan, vp->DyOffset);
    }
    return origin;
}

void WaitBOVP(struct ViewPort *vp)
{
    struct Mode mode;
    WORD top = viewport_origin(vp, &mode).y;
    WORD last = clamp(top + beam_lines(mode.scan, vp->DHeight), 2, GRAPHICS->monitor->rows - 1) - 1;
    WORD line = VBeamPos(), before;
    while (line > last)
        line = VBeamPos();
    do
        before = line;
    while ((line = VBeamPos()) <= last && line >= before);
}

struct DBufInfo *AllocDBufInfo(struct ViewPort *vp)
{
    struct DBufInfo *info = allocate(sizeof *info);
    if (info)
        info->dbi_SafeMessage.mn_Length = info->dbi_DispMessage.mn_Length = sizeof(struct Message);
    return info;
}

static void take_back(struct Message *message)
{
    for (struct MinNode *node = GRAPHICS->replies.mlh_Head; node->mln_Succ; node = node->mln_Succ)
        if (node == (APTR)message)
            return Remove(&message->mn_Node);
}

void FreeDBufInfo(struct DBufInfo *info)
{
    if (!info)
        return;
    Disable();
    take_back(&info->dbi_SafeMessage);
    take_back(&info->dbi_DispMessage);
    Enable();
    release(info);
}

/* A message that the program left in its port is taken out first, or the port's list would loop. */
static void reply_after_frame(struct Message *message)
{
    if (!message->mn_ReplyPort)
        return;
    take_back(message);
    for (struct Node *node = message->mn_ReplyPort->mp_MsgList.lh_Head; node->ln_Succ; node = node->ln_Succ)
        if (node == &message->mn_Node) {
            Remove(node);
            break;
        }
    message->mn_Node.ln_Type = NT_MESSAGE;
    AddTail((APTR)&GRAPHICS->replies, &message->mn_Node);
}

void ChangeVPBitMap(struct ViewPort *vp, struct BitMap *bitmap, struct DBufInfo *info)
{
    vp->RasInfo->BitMap = bitmap;
    ScrollVPort(vp);
    if (!info)
        return;
    Disable();
    reply_after_frame(&info->dbi_SafeMessage);
    reply_after_frame(&info->dbi_DispMessage);
    Enable();
}
