/* The font requester: the families, the sizes of one, and a sample. */
#include "amiga/diskfont.h"
#include "requesters.h"

enum { COLUMNS = 36, ROWS = 11, SIZE_COLUMNS = 8, SAMPLE_ROWS = 3, FIRST_GUESS = 2000 };
enum { FAMILY = FIRST_ID, SIZE };
static const char SAMPLE[] = "123 AaBbCc XxYyZz", SUFFIX[] = ".font";

struct Library *DiskfontBase;

struct Picker {
    struct FontChoice *choice;
    struct Dialog *dialog;
    struct AvailFontsHeader *fonts;
    struct Pane families, sizes;
    struct Box sample;
};

static struct AvailFontsHeader *available_fonts(void)
{
    for (LONG bytes = FIRST_GUESS, lacking;; bytes += lacking) {
        struct AvailFontsHeader *fonts = allocate(bytes);
        if (!fonts || !(lacking = AvailFonts(fonts, bytes, AFF_MEMORY | AFF_DISK)))
            return fonts;
        release(fonts);
    }
}

static int find_text(const struct Names *names, const char *text)
{
    int line = names->count - 1;
    while (line >= 0 && compare_caseless(names->at[line]->text, text))
        line--;
    return line;
}

/* Lists the families if `family` is NULL, or else its sizes. A line's value is a font's index. */
static void list(struct Picker *picker, struct Pane *pane, const char *family)
{
    struct FontChoice *choice = picker->choice;
    clear_names(&pane->names);
    for (int i = 0; i < picker->fonts->afh_NumEntries; i++) {
        const struct TextAttr *font = &picker->fonts->afh_AF[i].af_Attr;
        char text[MAXFONTNAME];
        if (font->ta_YSize < choice->lowest || font->ta_YSize > choice->tallest ||
            (choice->fixed_width_only && font->ta_Flags & FPF_PROPORTIONAL) ||
            (family && compare_caseless(family, font->ta_Name)) || (choice->filter && !choice->filter(choice, font)))
            continue;
        if (family)
            format(text, sizeof text, "%3d", font->ta_YSize);
        else
            copy_text(text, font->ta_Name, clamp(strlen(font->ta_Name) + 2 - sizeof SUFFIX, 1, sizeof text));
        if (find_text(&pane->names, text) < 0)
            add_name(&pane->names, RANK_PLAIN, i, text);
    }
    pane->selected = -1;
    refresh_pane(picker->dialog, pane);
}

static const struct TextAttr *font_at(struct Picker *picker, struct Pane *pane, int line)
{
    return &picker->fonts->afh_AF[pane->names.at[line]->value].af_Attr;
}

static void pick_size(struct Picker *picker, int line)
{
    struct Dialog *dialog = picker->dialog;
    struct FontChoice *choice = picker->choice;
    struct Box box = picker->sample;
    select_line(dialog, &picker->sizes, line);
    choice->font = *font_at(picker, &picker->sizes, line);
    copy_text(choice->name, choice->font.ta_Name, sizeof choice->name);
    choice->font.ta_Name = choice->name;
    fill_box(dialog, dialog->back_pen, box);
    struct TextFont *font = choice->font.ta_YSize <= box.height ? OpenDiskFont(&choice->font) : NULL;
    if (!font)
        return;
    int length = strlen(SAMPLE);
    SetFont(dialog->port, font);
    while (TextLength(dialog->port, SAMPLE, length) > box.width)
        length--;
    SetAPen(dialog->port, dialog->text_pen);
    Move(dialog->port, box.x + (box.width - TextLength(dialog->port, SAMPLE, length)) / 2,
         box.y + (box.height - font->tf_YSize) / 2 + font->tf_Baseline);
    Text(dialog->port, SAMPLE, length);
    SetFont(dialog->port, dialog->font);
    CloseFont(font);
}

static void pick_family(struct Picker *picker, int line)
{
    select_line(picker->dialog, &picker->families, line);
    list(picker, &picker->sizes, font_at(picker, &picker->families, line)->ta_Name);
    int size = picker->sizes.count - 1;
    while (size > 0 && font_at(picker, &picker->sizes, size)->ta_YSize > picker->choice->font.ta_YSize)
        size--;
    if (size >= 0)
        pick_size(picker, size);
}

static bool pick(struct Picker *picker)
{
    struct Dialog *dialog = picker->dialog;
    int rows = dialog->rows - 1 - SAMPLE_ROWS, split = dialog->columns - SIZE_COLUMNS;
    struct Box frame = grid(dialog, 0, rows, dialog->columns, SAMPLE_ROWS);
    add_pane(dialog, FAMILY, grid(dialog, 0, 0, split - 1, rows), &picker->families);
    add_pane(dialog, SIZE, grid(dialog, split, 0, SIZE_COLUMNS, rows), &picker->sizes);
    add_buttons(dialog, (struct Button[]){{ACCEPT, "OK"}, {CANCEL, "Cancel"}}, 2);
    draw_bevel(dialog, frame, false);
    picker->sample = (struct Box){frame.x + 4, frame.y + 1, frame.width - 8, frame.height - 2};
    list(picker, &picker->families, NULL);
    int line = picker->families.count - 1;
    while (line > 0 && compare_caseless(font_at(picker, &picker->families, line)->ta_Name, picker->choice->name))
        line--;
    if (line >= 0)
        pick_family(picker, line);
    for (;;) {
        int event = next_event(dialog);
        if (event == FAMILY)
            pick_family(picker, picker->families.selected);
        else if (event == SIZE && !picker->sizes.double_click)
            pick_size(picker, picker->sizes.selected);
        else if (event != KEY || dialog->key == RAWKEY_RETURN)
            return event != CANCEL && line >= 0;
    }
}

bool choose_font(struct FontChoice *choice)
{
    struct Library *library = OpenLibrary("diskfont.library", 0);
    if (!library)
        return false;
    DiskfontBase = library;
    struct Picker picker = {choice, .fonts = available_fonts()};
    bool chosen = false;
    choice->venue.title = choice->venue.title ?: "Select a font";
    if (picker.fonts && (picker.dialog = open_dialog(&choice->venue, COLUMNS, ROWS))) {
        chosen = pick(&picker);
        close_dialog(picker.dialog);
    }
    release(picker.fonts);
    CloseLibrary(library);
    return chosen;
}
