/* The Preferences. They take memory only once they are asked for, by when the look is known. */
#include "intuition.h"

static const struct Preferences usual = {
    .FontHeight = TOPAZ_EIGHTY, .BaudRate = BAUD_9600, .KeyRptSpeed = {0, 50000}, .KeyRptDelay = {0, 600000},
    .DoubleClick = {1, 500000}, .XOffset = -1, .color17 = 0xE44, .color18 = 0x000, .color19 = 0xEEC, .PointerTicks = 1,
    .color0 = 0xAAA, .color1 = 0x000, .color2 = 0xFFF, .color3 = 0x68B, .ViewInitX = STANDARD_VIEW_X, .ViewInitY = STANDARD_VIEW_Y,
    .EnableCLI = 1 | SCREEN_DRAG, .PrinterFilename = "generic", .PrintLeftMargin = 5, .PrintRightMargin = 75,
    .PrintThreshold = 2, .PaperSize = N_TRACTOR, .PaperLength = 66, .PrintDensity = 1};

struct Preferences *GetDefPrefs(struct Preferences *to, WORD bytes)
{
    static const UWORD pointer_of_1_3[] = {0xD22, 0x000, 0xFCA}, colors_of_1_3[] = {0x05A, 0xFFF, 0x002, 0xF80};
    struct Preferences all = usual;
    memcpy(all.PointerMatrix, arrow_pointer, sizeof all.PointerMatrix);
    if (ROM->look == LOOK_1_3) {
        memcpy(&all.color17, pointer_of_1_3, sizeof pointer_of_1_3);
        memcpy(&all.color0, colors_of_1_3, sizeof colors_of_1_3);
    }
    return memcpy(to, &all, clamp(bytes, 0, sizeof all));
}

const struct Preferences *preferences(void)
{
    Forbid();
    if (!INTUITION->preferences && (INTUITION->preferences = AllocMem(sizeof usual, MEMF_PUBLIC)))
        GetDefPrefs(INTUITION->preferences, sizeof usual);
    Permit();
    return INTUITION->preferences ?: &usual;
}

struct Preferences *GetPrefs(struct Preferences *to, WORD bytes) { return memcpy(to, preferences(), clamp(bytes, 0, sizeof usual)); }

static void set_key_timing(UWORD command, struct timeval time)
{
    struct timerequest *input = time.tv_secs || time.tv_micro ? open_device("input.device", 0, sizeof *input) : NULL;
    if (!input)
        return;
    input->tr_node.io_Command = command;
    input->tr_time = time;
    DoIO(&input->tr_node);
    close_device(input);
}

/* The offsets of the View suited one user's monitor, and are not applied. */
struct Preferences *SetPrefs(struct Preferences *from, WORD bytes, WORD tells_windows)
{
    const struct Preferences *own = preferences();
    if (own == &usual)
        return from;
    memcpy(INTUITION->preferences, from, clamp(bytes, 0, sizeof usual));
    set_key_timing(IND_SETTHRESH, own->KeyRptDelay);
    set_key_timing(IND_SETPERIOD, own->KeyRptSpeed);
    struct TextFont *font = OpenFont(&(struct TextAttr){"topaz.font", own->FontHeight == TOPAZ_SIXTY ? TOPAZ_SIXTY : TOPAZ_EIGHTY});
    ROM->GfxBase->DefaultFont = font ?: ROM->GfxBase->DefaultFont;
    lock_intuition();
    if (INTUITION->workbench)
        LoadRGB4(&INTUITION->workbench->ViewPort, &own->color0, 4);
    show_window_pointer();
    FOR_EACH_SCREEN(screen)
        FOR_EACH_WINDOW(window, screen)
            if (tells_windows)
                report(window, IDCMP_NEWPREFS, 0, NULL);
    unlock_intuition();
    return from;
}
