/* The requesters that show a text, and ask for one. */
#include "amiga/keymap.h"
#include "requesters.h"

enum { FEWEST_COLUMNS = 28, FIELD = 0x7FFF };

struct Library *KeymapBase;

static int line_length(const char *line) { return (strchr(line, '\n') ?: line + strlen(line)) - line; }

static const char *next_line(const char *line) { return strchr(line, '\n') ? strchr(line, '\n') + 1 : NULL; }

static void draw_lines(const struct Prompt *prompt, int rows)
{
    struct Dialog *dialog = prompt->dialog;
    struct Box all = grid(dialog, 0, 0, dialog->columns, rows);
    int y = all.y, height = dialog->line_height;
    for (const char *line = prompt->text; line && y + height <= all.y + all.height + 2; line = next_line(line)) {
        int indent = prompt->is_centred ? max(0, all.width - line_length(line) * dialog->column_width) / 2 : 0;
        draw_text(dialog, dialog->text_pen, (struct Box){all.x + indent, y, all.width - indent, height}, line,
                  line_length(line));
        y += height;
    }
}

bool open_prompt(struct Prompt *prompt)
{
    int lines = 0, columns = max(FEWEST_COLUMNS, prompt->field_columns + 2), labels = 0;
    for (const char *line = prompt->text; line; line = next_line(line), lines++)
        columns = max(columns, line_length(line));
    for (int i = 0; i < prompt->button_count; i++)
        labels += prompt->buttons[i].label ? strlen(prompt->buttons[i].label) + 3 : 0;
    int controls = (prompt->field != NULL) + (prompt->button_count > 0);
    /* Four lines fit into three rows, whatever the font. */
    struct Dialog *dialog = open_dialog(&prompt->venue, max(columns, labels), (3 * lines + 3) / 4 + controls);
    if (!(prompt->dialog = dialog))
        return false;
    draw_lines(prompt, dialog->rows - controls);
    add_buttons(dialog, prompt->buttons, prompt->button_count);
    if (prompt->field) {
        prompt->control = add_field(dialog, FIELD, dialog->rows - controls, "", prompt->field, prompt->field_size);
        ActivateGadget(&prompt->control->gadget, dialog->window, NULL);
    }
    return true;
}

/* The capital of the key that was pressed. A Kickstart 1.3 has no keymap.library to ask. */
static UBYTE letter_of(const struct Dialog *dialog)
{
    static const char american[] = "`1234567890-=\\ 0QWERTYUIOP[] 123ASDFGHJKL;'  456 ZXCVBNM";
    struct Library *keymap = OpenLibrary("keymap.library", KICKSTART_2);
    if (!keymap)
        return dialog->key < sizeof american ? american[dialog->key] : 0;
    UBYTE letter = 0;
    KeymapBase = keymap;
    MapRawKey(&(struct InputEvent){.ie_Class = IECLASS_RAWKEY, .ie_Code = dialog->key}, &letter, 1, NULL);
    CloseLibrary(keymap);
    return to_upper(letter);
}

static int answer_by_key(const struct Prompt *prompt)
{
    if (prompt->dialog->key == RAWKEY_RETURN || prompt->dialog->key == RAWKEY_ENTER)
        return prompt->default_id;
    UBYTE letter = letter_of(prompt->dialog);
    for (int i = 0; i < prompt->button_count; i++)
        if (prompt->buttons[i].shortcut && to_upper(*prompt->buttons[i].shortcut) == letter)
            return prompt->buttons[i].id;
    if ((letter == 'Y' || letter == 'V') && prompt->button_count)
        return prompt->buttons[0].label ? prompt->buttons[0].id : CANCEL;
    return letter == 'N' || letter == 'B' ? CANCEL : NO_EVENT;
}

int prompt_answer(struct Prompt *prompt, bool waits)
{
    for (;;) {
        int event = waits ? next_event(prompt->dialog) : poll_event(prompt->dialog);
        if (event != KEY)
            return event == FIELD ? ACCEPT : event;
        if ((event = answer_by_key(prompt)) != NO_EVENT)
            return event;
        if (prompt->control)
            ActivateGadget(&prompt->control->gadget, prompt->dialog->window, NULL);
    }
}

static int ask(struct Prompt *prompt)
{
    if (!open_prompt(prompt))
        return CANCEL;
    int answer = prompt_answer(prompt, true);
    close_dialog(prompt->dialog);
    return answer;
}

bool edit_text(const struct Venue *venue, char *text, int size, int columns)
{
    static const struct Button buttons[] = {{ACCEPT, "OK"}, {CANCEL, "Cancel"}};
    char *draft = size > 0 ? allocate(size) : NULL;
    if (!draft)
        return false;
    copy_text(draft, text, size);
    bool is_accepted = ask(&(struct Prompt){*venue, NULL, false, draft, size, columns, buttons, 2, ACCEPT}) == ACCEPT;
    if (is_accepted)
        copy_text(text, draft, size);
    release(draft);
    return is_accepted;
}

int show_message(const struct Venue *venue, const char *text, const struct Button buttons[3])
{
    return ask(&(struct Prompt){
        *venue, text, .buttons = buttons, .button_count = 3, .default_id = buttons[0].label ? ACCEPT : CANCEL});
}
