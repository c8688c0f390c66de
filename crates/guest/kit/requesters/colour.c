/* The colour requester: the screen's pens, and a slider each for red, green and blue. */
#include "requesters.h"

enum { COLUMNS = 30, SWATCH_ROWS = 2, GUNS = 3, ROWS = SWATCH_ROWS + GUNS + 1, LABEL_COLUMNS = 9 };
enum { MOST_PENS = 32, GUN_LEVELS = 16 };
enum { SWATCHES = FIRST_ID, RED };

struct Mixer {
    struct Dialog *dialog;
    struct ViewPort *view;
    struct Control *sliders[GUNS];
    int pens, pen;
};

static struct Box swatch(struct Mixer *mixer, int pen)
{
    struct Box all = grid(mixer->dialog, 0, 0, mixer->dialog->columns, SWATCH_ROWS);
    int rows = mixer->pens > 8 ? 2 : 1, across = mixer->pens / rows;
    int width = all.width / across, height = all.height / rows;
    return (struct Box){all.x + pen % across * width, all.y + pen / across * height, width, height};
}

static int gun_level(struct Mixer *mixer, int gun)
{
    return GetRGB4(mixer->view->ColorMap, mixer->pen) >> 4 * (GUNS - 1 - gun) & (GUN_LEVELS - 1);
}

static void show_level(struct Mixer *mixer, int gun)
{
    static const char *const names[GUNS] = {"Red", "Green", "Blue"};
    char text[LABEL_COLUMNS + 1];
    format(text, sizeof text, "%-5s %2d", names[gun], gun_level(mixer, gun));
    draw_label(mixer->dialog, grid(mixer->dialog, 0, SWATCH_ROWS + gun, LABEL_COLUMNS, 1), text);
}

static void draw_swatch(struct Mixer *mixer, int pen)
{
    struct Box box = swatch(mixer, pen);
    fill_box(mixer->dialog, pen == mixer->pen ? mixer->dialog->text_pen : mixer->dialog->back_pen, box);
    fill_box(mixer->dialog, pen, (struct Box){box.x + 2, box.y + 1, box.width - 4, box.height - 2});
}

static void select_pen(struct Mixer *mixer, int pen)
{
    int before = mixer->pen;
    mixer->pen = pen;
    draw_swatch(mixer, before);
    draw_swatch(mixer, pen);
    for (int gun = 0; gun < GUNS; gun++) {
        set_slider(mixer->dialog, mixer->sliders[gun], gun_level(mixer, gun), 1, GUN_LEVELS);
        show_level(mixer, gun);
    }
}

static void answer(struct Mixer *mixer, int event)
{
    struct Box click = mixer->dialog->click;
    for (int pen = 0; event == SWATCHES && pen < mixer->pens; pen++) {
        struct Box box = swatch(mixer, pen);
        if ((UWORD)(click.x - box.x) < box.width && (UWORD)(click.y - box.y) < box.height)
            select_pen(mixer, pen);
    }
    if (event >= RED) {
        int levels[GUNS];
        for (int gun = 0; gun < GUNS; gun++)
            levels[gun] = slider_value(mixer->sliders[gun], GUN_LEVELS - 1);
        SetRGB4(mixer->view, mixer->pen, levels[0], levels[1], levels[2]);
        show_level(mixer, event - RED);
    }
}

int edit_colours(const struct Venue *venue, int pen)
{
    struct Dialog *dialog = open_dialog(venue, COLUMNS, ROWS);
    if (!dialog)
        return -1;
    struct Screen *screen = dialog->window->WScreen;
    struct Mixer mixer = {dialog, &screen->ViewPort, .pens = min(1 << screen->RastPort.BitMap->Depth, MOST_PENS)};
    UWORD before[MOST_PENS];
    for (int i = 0; i < mixer.pens; i++) {
        before[i] = GetRGB4(mixer.view->ColorMap, i);
        draw_swatch(&mixer, i);
    }
    add_area(dialog, SWATCHES, grid(dialog, 0, 0, dialog->columns, SWATCH_ROWS));
    for (int gun = 0; gun < GUNS; gun++)
        mixer.sliders[gun] = add_slider(dialog, RED + gun,
                                        grid(dialog, LABEL_COLUMNS, SWATCH_ROWS + gun, dialog->columns - LABEL_COLUMNS, 1), FREEHORIZ);
    add_buttons(dialog, (struct Button[]){{ACCEPT, "OK"}, {CANCEL, "Cancel"}}, 2);
    select_pen(&mixer, pen & (mixer.pens - 1));
    int event;
    while ((event = next_event(dialog)) > ACCEPT && !(event == KEY && dialog->key == RAWKEY_RETURN))
        answer(&mixer, event);
    if (event == CANCEL)
        LoadRGB4(mixer.view, before, mixer.pens);
    close_dialog(dialog);
    return event == CANCEL ? -1 : mixer.pen;
}
