/* The display database. It is worked out from the IDs, whose bits say all there is to a mode. */
#include "display.h"

enum { SPECIALS = HAM | EXTRA_HALFBRITE | DUALPF | PFBA, HANDLE_MARK = 0x40000000 };
static const UWORD specials[] = {0, HAM, EXTRA_HALFBRITE, DUALPF, DUALPF | PFBA};

static bool parse_mode(ULONG id, struct Mode *mode)
{
    const struct Monitor *monitor = mode->monitor = monitor_of(id);
    mode->special = id & SPECIALS;
    bool is_known = false;
    for (int i = 0; i < COUNT(specials); i++)
        is_known |= specials[i] == mode->special;
    if (!monitor || !is_known)
        return false;
    UWORD key = id & ~(SPECIALS | EXTENDED_MODE);
    for (mode->resolution = 0; mode->resolution < 3; mode->resolution++)
        for (mode->scan = 0; mode->scan < 3; mode->scan++)
            if ((monitor->resolution_keys[mode->resolution] | monitor->scan_keys[mode->scan]) == key)
                return true;
    return false;
}

static ULONG mode_key(const struct Mode *mode)
{
    return mode->monitor->resolution_keys[mode->resolution] | mode->monitor->scan_keys[mode->scan] | mode->special;
}

static UBYTE needed_chips(const struct Mode *mode)
{
    if (mode->scan == SCAN_DOUBLED || (mode->resolution && mode->special & (HAM | EXTRA_HALFBRITE)))
        return GFXF_AA_LISA;
    return mode->resolution == SUPER_RESOLUTION || mode->monitor->is_fast ? GFXF_HR_DENISE : 0;
}

static UWORD why_not_available(const struct Mode *mode)
{
    UBYTE needed = needed_chips(mode);
    return (needed && !has_chips(needed) ? DI_AVAIL_NOCHIPS : 0) | (can_drive(mode->monitor) ? 0 : DI_AVAIL_NOMONITOR);
}

static WORD max_depth(const struct Mode *mode)
{
    if (mode->special & EXTRA_HALFBRITE)
        return 6;
    if (has_chips(GFXF_AA_LISA))
        return 8;
    return mode->resolution ? 8 >> mode->resolution : mode->special ? 6 : 5;
}

static WORD mode_lines(UBYTE scan, WORD lines) { return scan == SCAN_LACED ? lines * 2 : scan == SCAN_DOUBLED ? lines >> 1 : lines; }

static Point nominal_size(const struct Mode *mode)
{
    return (Point){320 << mode->resolution >> mode->monitor->is_fast, mode_lines(mode->scan, mode->monitor->nominal_rows)};
}

static ULONG properties(const struct Mode *mode)
{
    ULONG flags = DIPF_IS_SPRITES | DIPF_IS_DRAGGABLE | DIPF_IS_BEAMSYNC | DIPF_IS_DBUFFER | DIPF_IS_SPRITES_CHNG_PRI;
    flags |= mode->monitor->is_fast ? DIPF_IS_PROGBEAM : DIPF_IS_GENLOCK | DIPF_IS_SPRITES_ATT;
    flags |= mode->monitor->id == PAL_MONITOR_ID ? DIPF_IS_PAL : 0;
    flags |= mode->scan == SCAN_LACED ? DIPF_IS_LACE : mode->scan == SCAN_DOUBLED ? DIPF_IS_SCANDBL : 0;
    flags |= (mode->special & HAM ? DIPF_IS_HAM : 0) | (mode->special & EXTRA_HALFBRITE ? DIPF_IS_EXTRAHALFBRITE : 0);
    flags |= (mode->special & DUALPF ? DIPF_IS_DUALPF : 0) | (mode->special & PFBA ? DIPF_IS_PF2PRI : 0);
    flags |= needed_chips(mode) == GFXF_AA_LISA ? DIPF_IS_AA : needed_chips(mode) ? DIPF_IS_ECS : 0;
    if (has_chips(GFXF_AA_LISA))
        flags |= DIPF_IS_SPRITES_CHNG_RES | DIPF_IS_SPRITES_BORDER | DIPF_IS_SPRITES_CHNG_BASE;
    return flags | (mode->special || (mode->scan == SCAN_DOUBLED && !mode->monitor->is_fast) ? 0 : DIPF_IS_WB);
}

/* The ticks of a low-resolution pixel and of a line. The same number of ticks is the same length on any monitor. */
static Point monitor_ticks(const struct Monitor *monitor)
{
    WORD line = monitor->nominal_rows % 200 ? 44 : 52;
    return monitor->is_fast ? (Point){88, line / 2} : (Point){44, line};
}

static void describe_display(const struct Mode *mode, struct DisplayInfo *info)
{
    Point ticks = monitor_ticks(mode->monitor);
    UBYTE bits = has_chips(GFXF_AA_LISA) ? 8 : mode->resolution == SUPER_RESOLUTION ? 2 : 4;
    info->NotAvailable = why_not_available(mode);
    info->PropertyFlags = properties(mode);
    info->Resolution = (Point){ticks.x >> mode->resolution, beam_lines(mode->scan, ticks.y)};
    info->PixelSpeed = 140 >> mode->resolution;
    info->NumStdSprites = mode->monitor->is_fast ? 1 : 8;
    info->PaletteRange = bits == 8 ? 0xFFFF : 1 << 3 * bits;
    info->SpriteResolution = (Point){ticks.x >> (mode->resolution == SUPER_RESOLUTION), ticks.y};
    info->RedBits = info->GreenBits = info->BlueBits = bits;
}

static void describe_dimensions(const struct Mode *mode, struct DimensionInfo *info)
{
    const struct Monitor *monitor = mode->monitor;
    Point size = nominal_size(mode);
    WORD left = monitor->is_fast ? 0 : -36, right = monitor->is_fast ? 164 : 326;
    info->MaxDepth = max_depth(mode);
    info->MinRasterWidth = 16 << mode->resolution;
    info->MinRasterHeight = 1;
    info->MaxRasterWidth = has_chips(GFXF_BIG_BLITS) ? 16368 : 1008;
    info->MaxRasterHeight = has_chips(GFXF_BIG_BLITS) ? 16384 : 1024;
    info->Nominal = info->TxtOScan = info->StdOScan = rect_at(0, 0, size.x, size.y);
    info->MaxOScan = (Rect){left * (1 << mode->resolution), mode_lines(mode->scan, monitor->first_row - monitor->view_y),
                            (right << mode->resolution) - 1, mode_lines(mode->scan, monitor->rows - monitor->view_y) - 1};
    info->VideoOScan = info->MaxOScan;
    info->VideoOScan.MaxX += monitor->is_fast ? 0 : 6 << mode->resolution;
}

static void describe_monitor(const struct Monitor *monitor, struct MonitorInfo *info)
{
    info->Mspc = spec_of(monitor);
    info->ViewPosition = info->DefaultViewPosition = (Point){monitor->view_x, monitor->view_y};
    info->ViewResolution = monitor_ticks(monitor);
    info->ViewPositionRange = (Rect){monitor->view_x, monitor->view_y, monitor->view_x, monitor->view_y};
    info->TotalRows = monitor->rows;
    info->TotalColorClocks = monitor->clocks;
    info->MinRow = monitor->first_row;
    info->Compatibility = monitor->is_fast ? MCOMPAT_SELF : MCOMPAT_MIXED;
    info->MouseTicks = (Point){22, monitor->nominal_rows % 200 ? 22 : 26};
    info->PreferredModeID = monitor->id | mode_key(&(struct Mode){monitor, HIGH_RESOLUTION + monitor->is_fast});
}

/* Only the plain modes of a named monitor have names. */
static bool name_mode(ULONG id, const struct Mode *mode, char *name)
{
    static const char *const widths[] = {"Extra-Low Res", "Low Res", "High Res", "Super-High Res"};
    const struct Monitor *monitor = mode->monitor;
    if (!(id >> 16) || !(properties(mode) & DIPF_IS_WB))
        return false;
    bool is_vga = monitor->id == VGA_MONITOR_ID;
    const char *scan = mode->scan == SCAN_LACED     ? " Laced"
                       : mode->scan == SCAN_DOUBLED ? (is_vga ? " Dbl" : "")
                       : monitor->is_fast && !is_vga ? " No Flicker" : "";
    format(name, DISPLAYNAMELEN, "%s:%s%s", monitor->title,
           is_vga && mode->resolution == SUPER_RESOLUTION ? "Productivity" : widths[mode->resolution + !monitor->is_fast], scan);
    return true;
}

ULONG GetDisplayInfoData(CPTR handle, APTR buffer, ULONG size, ULONG tag, ULONG id)
{
    union {
        struct QueryHeader header;
        struct DisplayInfo display;
        struct DimensionInfo dimensions;
        struct MonitorInfo monitor;
        struct NameInfo name;
    } info;
    struct Mode mode;
    ULONG bytes;
    if (handle)
        id = (ULONG)handle ^ HANDLE_MARK;
    if (!buffer || !parse_mode(id, &mode))
        return 0;
    memset(&info, 0, sizeof info);
    if (tag == DTAG_DISP)
        describe_display(&mode, &info.display), bytes = offsetof(struct DisplayInfo, reserved);
    else if (tag == DTAG_DIMS)
        describe_dimensions(&mode, &info.dimensions), bytes = offsetof(struct DimensionInfo, reserved);
    else if (tag == DTAG_MNTR)
        describe_monitor(mode.monitor, &info.monitor), bytes = offsetof(struct MonitorInfo, reserved);
    else if (tag == DTAG_NAME && name_mode(id, &mode, info.name.Name))
        bytes = offsetof(struct NameInfo, reserved);
    else
        return 0;
    info.header = (struct QueryHeader){tag, id, TAG_SKIP, (bytes - sizeof info.header) / 8};
    bytes = size < bytes ? size : bytes;
    memcpy(buffer, &info, bytes);
    return bytes;
}

APTR FindDisplayInfo(ULONG id)
{
    struct Mode mode;
    return parse_mode(id, &mode) ? (APTR)(id ^ HANDLE_MARK) : NULL;
}

ULONG ModeNotAvailable(ULONG id)
{
    struct Mode mode;
    return parse_mode(id, &mode) ? why_not_available(&mode) : INVALID_ID;
}

static bool step_mode(struct Mode *mode)
{
    if (++mode->resolution < 3)
        return true;
    mode->resolution = 0;
    if (++mode->scan < 3)
        return true;
    mode->scan = 0;
    for (int i = 1; i < COUNT(specials); i++)
        if (specials[i - 1] == mode->special)
            return mode->special = specials[i], true;
    return mode->special = 0, false;
}

/* The default monitor's modes come first, and then those of each monitor that the chips can drive. */
ULONG NextDisplayInfo(ULONG last)
{
    struct Mode mode;
    if (last == INVALID_ID)
        return LORES_KEY;
    if (!parse_mode(last, &mode))
        return INVALID_ID;
    if (step_mode(&mode))
        return (last & MONITOR_ID_MASK) | mode_key(&mode);
    for (mode.monitor = last >> 16 ? mode.monitor + 1 : monitors; mode.monitor < monitors + MONITOR_COUNT; mode.monitor++)
        if (can_drive(mode.monitor))
            return mode.monitor->id | mode_key(&mode);
    return INVALID_ID;
}

/* On a television Modes decides, since programs change it behind the system's back. */
struct Mode viewport_mode(const struct ViewPort *vp)
{
    const struct ColorMap *map = vp->ColorMap;
    struct Mode mode = {monitor_of(DEFAULT_MONITOR_ID)}, named;
    if (is_extended_map(map)) {
        ULONG id = map->NormalDisplayInfo ? (ULONG)map->NormalDisplayInfo ^ HANDLE_MARK : map->VPModeID;
        if (id != INVALID_ID && parse_mode(id, &named) && !why_not_available(&named)) {
            if (map->NormalDisplayInfo || named.monitor->is_fast || named.scan == SCAN_DOUBLED)
                return named;
            mode.monitor = named.monitor;
        }
    }
    mode.resolution = vp->Modes & SUPERHIRES && has_chips(GFXF_HR_DENISE) ? SUPER_RESOLUTION : (vp->Modes & HIRES) != 0;
    mode.scan = vp->Modes & LACE ? SCAN_LACED : SCAN_SINGLE;
    mode.special = vp->Modes & SPECIALS;
    return mode;
}

ULONG GetVPModeID(const struct ViewPort *vp)
{
    const struct ColorMap *map = vp->ColorMap;
    if (is_extended_map(map) && map->VPModeID != INVALID_ID)
        return map->VPModeID;
    struct Mode mode = viewport_mode(vp);
    return (mode.monitor == monitor_of(DEFAULT_MONITOR_ID) ? 0 : mode.monitor->id) | mode_key(&mode);
}

struct Wish { ULONG monitor_id, must_have, must_not_have; Point shape, size; WORD depth; };

static LONG distance(LONG a, LONG b) { return a > b ? a - b : b - a; }

/* The pixels' shape counts most, then what would be cut off, and then what would be left empty. */
static LONG misfit(const struct Wish *wish, const struct Mode *mode)
{
    Point size = nominal_size(mode);
    LONG wanted = mul16(wish->shape.x, size.y), offered = mul16(size.x, wish->shape.y);
    LONG skew = max(wanted, offered) * 2 / max(1, min(wanted, offered)) - 2;
    LONG lost = max(0, wish->size.x - size.x) + max(0, wish->size.y - size.y);
    return skew * 300 + lost * 8 + distance(wish->size.x, size.x) + distance(wish->size.y, size.y);
}

static ULONG best_mode(const struct Wish *wish)
{
    ULONG best = INVALID_ID;
    LONG least = 0x7FFFFFFF;
    for (const struct Monitor *monitor = monitors; monitor < monitors + MONITOR_COUNT; monitor++) {
        bool is_own = monitor == monitor_of(DEFAULT_MONITOR_ID);
        if (wish->monitor_id != INVALID_ID && monitor != monitor_of(wish->monitor_id))
            continue;
        struct Mode mode = {monitor};
        do {
            ULONG flags = properties(&mode);
            if (why_not_available(&mode) || (flags & wish->must_have) != wish->must_have || flags & wish->must_not_have ||
                max_depth(&mode) < wish->depth || (mode.scan == SCAN_DOUBLED && !monitor->is_fast))
                continue;
            /* Another monitor must be much better to be worth a change of timing. */
            LONG badness = misfit(wish, &mode) + (is_own ? 0 : 1000);
            if (badness < least)
                least = badness, best = monitor->id | mode_key(&mode);
        } while (step_mode(&mode));
    }
    return best;
}

ULONG BestModeIDA(const struct TagItem *tags)
{
    const struct ViewPort *vp = (APTR)tag_data(tags, BIDTAG_ViewPort, 0);
    ULONG source_id = tag_data(tags, BIDTAG_SourceID, vp ? GetVPModeID(vp) : INVALID_ID);
    struct Wish wish = {tag_data(tags, BIDTAG_MonitorID, INVALID_ID), tag_data(tags, BIDTAG_DIPFMustHave, 0),
                        .shape = {640, 200}, .depth = vp && vp->RasInfo ? vp->RasInfo->BitMap->Depth : 1};
    struct Mode source;
    if (parse_mode(source_id, &source)) {
        wish.shape = nominal_size(&source);
        wish.must_have |= properties(&source) & SPECIAL_FLAGS;
    }
    wish.must_not_have = tag_data(tags, BIDTAG_DIPFMustNotHave, SPECIAL_FLAGS) & ~wish.must_have;
    wish.shape = (Point){tag_data(tags, BIDTAG_NominalWidth, wish.shape.x), tag_data(tags, BIDTAG_NominalHeight, wish.shape.y)};
    wish.size = vp ? (Point){vp->DWidth, vp->DHeight} : wish.shape;
    wish.size = (Point){tag_data(tags, BIDTAG_DesiredWidth, wish.size.x), tag_data(tags, BIDTAG_DesiredHeight, wish.size.y)};
    wish.depth = tag_data(tags, BIDTAG_Depth, wish.depth);
    return wish.shape.x > 0 && wish.shape.y > 0 ? best_mode(&wish) : INVALID_ID;
}

ULONG CoerceMode(struct ViewPort *vp, ULONG monitor_id, ULONG flags)
{
    const struct TagItem tags[] = {
        {BIDTAG_ViewPort, (ULONG)vp}, {BIDTAG_MonitorID, monitor_id},
        {BIDTAG_DIPFMustNotHave, SPECIAL_FLAGS | (flags & AVOID_FLICKER ? DIPF_IS_LACE : 0)},
        {flags & PRESERVE_COLORS ? TAG_IGNORE : BIDTAG_Depth, 1}, {TAG_DONE}};
    return BestModeIDA(tags);
}
