/* The monitors, and the timing that the chips need for each. */
#include "display.h"

enum { BEAM_PAL = 0x20, BEAM_PROGRAMMED = 0x5B88 };
#define TELEVISION_KEYS {LORES_KEY, HIRES_KEY, SUPER_KEY}, {0, LACE, DOUBLESCAN}
#define DOUBLED_KEYS {0x200, 0, 0x8000}, {4, 5, 0}

const struct Monitor monitors[MONITOR_COUNT] = {
    {NTSC_MONITOR_ID, NTSC_MONITOR_NAME, "NTSC", 0, 262, 226, 21, 0x81, 0x2C, 200, false, TELEVISION_KEYS},
    {PAL_MONITOR_ID, PAL_MONITOR_NAME, "PAL", BEAM_PAL, 312, 226, 29, 0x81, 0x2C, 256, false, TELEVISION_KEYS},
    {VGA_MONITOR_ID, "multiscan.monitor", "MULTISCAN", BEAM_PROGRAMMED, 524, 0x71, 29, 0x41, 0x22, 480, true,
     {0, 0x8000, 0x8020}, {4, 5, 0}},
    {DBLNTSC_MONITOR_ID, "DblNTSC.monitor", "DBLNTSC", BEAM_PROGRAMMED, 477, 0x81, 23, 0x51, 0x2C, 400, true, DOUBLED_KEYS},
    {DBLPAL_MONITOR_ID, "DblPAL.monitor", "DBLPAL", BEAM_PROGRAMMED, 573, 0x81, 23, 0x51, 0x2C, 512, true, DOUBLED_KEYS},
};

const struct Monitor *monitor_of(ULONG mode_id)
{
    if (!(mode_id >> 16))
        return &monitors[(GFX->DisplayFlags & PAL) != 0];
    for (const struct Monitor *monitor = monitors; monitor < monitors + MONITOR_COUNT; monitor++)
        if (monitor->id == (mode_id & MONITOR_ID_MASK))
            return monitor;
    return NULL;
}

bool can_drive(const struct Monitor *monitor)
{
    return monitor == monitor_of(DEFAULT_MONITOR_ID) ||
           (has_chips(GFXF_HR_AGNUS) && (!monitor->is_fast || has_chips(GFXF_HR_DENISE)));
}

void drive_monitor(const struct Monitor *monitor)
{
    if (monitor == GRAPHICS->monitor || !can_drive(monitor))
        return;
    GRAPHICS->monitor = monitor;
    GFX->current_tot_rows = monitor->rows;
    GFX->current_tot_cclks = monitor->clocks;
    if (monitor->is_fast) {
        custom.htotal = monitor->clocks;
        custom.hbstrt = 1, custom.hsstrt = 0x0B, custom.hsstop = 0x17, custom.hbstop = 0x1E;
        custom.hcenter = monitor->clocks / 2 + 0x0B;
        custom.vtotal = monitor->rows;
        custom.vbstrt = 0, custom.vsstrt = 3, custom.vsstop = 5, custom.vbstop = monitor->first_row;
    }
    custom.beamcon0 = monitor->beamcon0;
}

/* A MonitorSpec takes memory only once it has been asked for. */
struct MonitorSpec *spec_of(const struct Monitor *monitor)
{
    struct MonitorSpec **spec = &GRAPHICS->specs[monitor - monitors];
    Forbid();
    if (!*spec && can_drive(monitor) && (*spec = GfxNew(MONITOR_SPEC_TYPE))) {
        struct MonitorSpec *made = *spec;
        made->ms_Node.xln_Name = monitor->name;
        made->ms_Flags = monitor->is_fast ? MSF_REQUEST_SPECIAL : monitor->beamcon0 ? MSF_REQUEST_PAL : MSF_REQUEST_NTSC;
        made->ratioh = made->ratiov = RATIO_UNITY;
        made->total_rows = monitor->rows;
        made->total_colorclocks = monitor->clocks;
        made->DeniseMinDisplayColumn = STANDARD_DENISE_MIN;
        made->DeniseMaxDisplayColumn = STANDARD_DENISE_MAX;
        made->BeamCon0 = monitor->beamcon0;
        made->min_row = monitor->first_row;
        made->ms_xoffset = STANDARD_XOFFSET;
        made->ms_LegalView = (Rect){monitor->view_x, monitor->view_y, monitor->view_x, monitor->view_y};
        new_list(&made->DisplayInfoDataBase);
        InitSemaphore(&made->DisplayInfoDataBaseSemaphore);
        AddTail(&GFX->MonitorList, (APTR)made);
    }
    Permit();
    return *spec;
}

struct MonitorSpec *OpenMonitor(const char *name, ULONG mode_id)
{
    const struct Monitor *monitor = monitor_of(name ? DEFAULT_MONITOR_ID : mode_id);
    if (name && compare_caseless(name, DEFAULT_MONITOR_NAME)) {
        monitor = NULL;
        for (int i = 0; i < MONITOR_COUNT; i++)
            if (!compare_caseless(name, monitors[i].name))
                monitor = &monitors[i];
    }
    struct MonitorSpec *spec = monitor ? spec_of(monitor) : NULL;
    if (spec)
        spec->ms_OpenCount++;
    return spec;
}

LONG CloseMonitor(struct MonitorSpec *spec)
{
    if (!spec || !spec->ms_OpenCount)
        return true;
    spec->ms_OpenCount--;
    return false;
}

void start_monitors(void)
{
    struct GfxBase *base = GFX;
    bool is_pal = SysBase->VBlankFrequency == 50;
    base->DisplayFlags = TODA_SAFE | (is_pal ? PAL | REALLY_PAL : NTSC);
    const struct Monitor *own = GRAPHICS->monitor = monitor_of(DEFAULT_MONITOR_ID);
    base->MaxDisplayRow = own->rows - 1;
    base->MinDisplayColumn = 0x71;
    base->MaxDisplayColumn = STANDARD_DENISE_MAX;
    base->NormalDisplayRows = own->nominal_rows;
    base->NormalDisplayColumns = 640;
    base->NormalDPMX = is_pal ? 1226 : 1280;
    base->NormalDPMY = is_pal ? 1299 : 1098;
    base->MicrosPerLine = is_pal ? 64 * 256 : 16285;
    base->monitor_id = own->id >> 16;
    base->current_tot_rows = own->rows;
    base->current_tot_cclks = own->clocks;
    new_list(&base->MonitorList);
    base->current_monitor = base->default_monitor = base->natural_monitor = spec_of(own);
}
