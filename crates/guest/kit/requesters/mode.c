/* The screen mode requester, which lists the display database of Kickstart 2 and later. */
#include "requesters.h"

enum { COLUMNS = 36, ROWS = 10, DEPTH_LABEL_COLUMNS = 14 };
enum { LIST = FIRST_ID, DEPTH };

/* The parts that matter here of DisplayInfo, DimensionInfo and NameInfo. */
union Record {
    struct { ULONG header[4]; UWORD NotAvailable; ULONG PropertyFlags; };
    struct { ULONG dimensions_header[4]; UWORD MaxDepth, raster_limits[4]; struct Rectangle Nominal; };
    struct { ULONG name_header[4]; char Name[32]; };
    UBYTE room[96];
};
struct Mode { ULONG width, height, properties; UWORD depth; };

static bool read_record(union Record *record, ULONG tag, ULONG id)
{
    return GetDisplayInfoData(NULL, record, sizeof *record, tag, id);
}

static bool describe(ULONG id, struct Mode *mode)
{
    union Record record;
    if (!read_record(&record, DTAG_DISP, id) || record.NotAvailable)
        return false;
    mode->properties = record.PropertyFlags;
    if (!read_record(&record, DTAG_DIMS, id))
        return false;
    mode->width = record.Nominal.MaxX - record.Nominal.MinX + 1;
    mode->height = record.Nominal.MaxY - record.Nominal.MinY + 1;
    mode->depth = record.MaxDepth;
    return true;
}

static void list_modes(struct ModeChoice *choice, struct Names *names)
{
    for (ULONG id = INVALID_ID; (id = NextDisplayInfo(id)) != INVALID_ID;) {
        struct Mode mode;
        /* A mode of the default monitor is a copy of a named one. */
        if (!(id >> 16) || !describe(id, &mode) || (mode.properties ^ choice->property_flags) & choice->property_mask ||
            mode.width < choice->least_width || mode.width > choice->most_width ||
            mode.height < choice->least_height || mode.height > choice->most_height ||
            mode.depth < choice->least_depth || (choice->filter && !choice->filter(choice, id)))
            continue;
        union Record record;
        if (!read_record(&record, DTAG_NAME, id))
            format(record.Name, sizeof record.Name, "%d x %d%s%s%s", mode.width, mode.height,
                   mode.properties & DIPF_IS_LACE ? " Laced" : "", mode.properties & DIPF_IS_HAM ? " HAM" : "",
                   mode.properties & DIPF_IS_EXTRAHALFBRITE ? " EHB" : "");
        add_name(names, RANK_PLAIN, id, record.Name);
    }
}

/* Takes the selected mode, shows it, and returns how many depths it offers. */
static int show_mode(struct Dialog *dialog, struct ModeChoice *choice, struct Pane *pane)
{
    struct Mode mode = {0};
    char text[32];
    describe(choice->mode = pane->names.at[pane->selected]->value, &mode);
    int deepest = min(mode.depth, choice->most_depth);
    choice->width = mode.width;
    choice->height = mode.height;
    choice->depth = clamp(choice->depth, choice->least_depth, deepest);
    format(text, sizeof text, "%d x %d pixels", mode.width, mode.height);
    draw_label(dialog, grid(dialog, 0, dialog->rows - 3, dialog->columns, 1), text);
    format(text, sizeof text, "%d colours", 1 << choice->depth);
    if (choice->edit_depth)
        draw_label(dialog, grid(dialog, 0, dialog->rows - 2, DEPTH_LABEL_COLUMNS, 1), text);
    return max(1, deepest - choice->least_depth + 1);
}

bool choose_mode(struct ModeChoice *choice)
{
    struct Pane pane = {0};
    if (has_version(GfxBase, KICKSTART_2))
        list_modes(choice, &pane.names);
    choice->venue.title = choice->venue.title ?: "Select a screen mode";
    struct Dialog *dialog = pane.names.count ? open_dialog(&choice->venue, COLUMNS, ROWS) : NULL;
    if (!dialog) {
        set_error(pane.names.count ? ERROR_NO_FREE_STORE : ERROR_NO_MORE_ENTRIES);
        clear_names(&pane.names);
        return false;
    }
    add_pane(dialog, LIST, grid(dialog, 0, 0, dialog->columns, dialog->rows - 3), &pane);
    add_buttons(dialog, (struct Button[]){{ACCEPT, "OK"}, {CANCEL, "Cancel"}}, 2);
    struct Box track = grid(dialog, DEPTH_LABEL_COLUMNS, dialog->rows - 2, dialog->columns - DEPTH_LABEL_COLUMNS, 1);
    struct Control *slider = choice->edit_depth ? add_slider(dialog, DEPTH, track, FREEHORIZ) : NULL;
    refresh_pane(dialog, &pane);
    int line = pane.count - 1, event = LIST;
    while (line > 0 && pane.names.at[line]->value != choice->mode)
        line--;
    select_line(dialog, &pane, line);
    do {
        int depths = show_mode(dialog, choice, &pane);
        if (slider && event == LIST)
            set_slider(dialog, slider, choice->depth - choice->least_depth, 1, depths);
        event = next_event(dialog);
        if (event == DEPTH)
            choice->depth = choice->least_depth + slider_value(slider, depths - 1);
    } while (event == DEPTH || (event == LIST && !pane.double_click) || (event == KEY && dialog->key != RAWKEY_RETURN));
    close_dialog(dialog);
    return event != CANCEL;
}
