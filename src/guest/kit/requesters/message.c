/* The requesters that show a text, and ask for one. */
#include "requesters.h"

enum { FEWEST_COLUMNS = 28, RAWKEY_Y = 0x15, RAWKEY_V = 0x34, RAWKEY_B, RAWKEY_N };

bool edit_text(const struct Venue *venue, char *text, int size, int columns)
{
    char *draft = size > 0 ? allocate(size) : NULL;
    struct Dialog *dialog = draft ? open_dialog(venue, max(columns + 2, FEWEST_COLUMNS), 2) : NULL;
    int event = CANCEL;
    if (dialog) {
        copy_text(draft, text, size);
        struct Control *field = add_field(dialog, ACCEPT, 0, "", draft, size);
        add_buttons(dialog, (struct Button[]){{ACCEPT, "OK"}, {CANCEL, "Cancel"}}, 2);
        do
            ActivateGadget(&field->gadget, dialog->window, NULL);
        while ((event = next_event(dialog)) == KEY);
        close_dialog(dialog);
    }
    if (event == ACCEPT)
        copy_text(text, draft, size);
    release(draft);
    return event == ACCEPT;
}

static int line_length(const char *line) { return (strchr(line, '\n') ?: line + strlen(line)) - line; }

static const char *next_line(const char *line) { return strchr(line, '\n') ? strchr(line, '\n') + 1 : NULL; }

int show_message(const struct Venue *venue, const char *text, const struct Button buttons[3])
{
    int lines = 0, columns = FEWEST_COLUMNS;
    for (const char *line = text; line; line = next_line(line), lines++)
        columns = max(columns, line_length(line));
    for (int i = 0; i < 3; i++)
        if (buttons[i].label)
            columns = max(columns, (buttons[1].label ? 3 : 2) * (strlen(buttons[i].label) + 2));
    /* Four lines fit into three rows, whatever the font. */
    struct Dialog *dialog = open_dialog(venue, columns, (3 * lines + 3) / 4 + 1);
    if (!dialog)
        return CANCEL;
    struct Box box = grid(dialog, 0, 0, dialog->columns, dialog->rows - 1);
    int bottom = box.y + box.height + 2;
    box.height = dialog->line_height;
    for (const char *line = text; line && box.y + box.height <= bottom; line = next_line(line), box.y += box.height)
        draw_text(dialog, dialog->text_pen, box, line, line_length(line));
    add_buttons(dialog, buttons, 3);
    int event;
    while ((event = next_event(dialog)) == KEY) {
        bool yes = dialog->key == RAWKEY_RETURN || dialog->key == RAWKEY_Y || dialog->key == RAWKEY_V;
        if (yes || dialog->key == RAWKEY_N || dialog->key == RAWKEY_B) {
            event = yes && buttons[0].label ? ACCEPT : CANCEL;
            break;
        }
    }
    close_dialog(dialog);
    return event;
}
