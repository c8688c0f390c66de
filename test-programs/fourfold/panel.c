/* The panel beside the board: the score, a line of status, and the gadgets. */
#include "fourfold.h"

enum { LEFT = 490, WIDTH = 138, MARGIN = 8, LETTER = 8, BASELINE = 6, FIELD = 14 };
/* The panel's rows, which are spread over the height of the window. */
enum {
    TITLE_ROW = 0, NAME_ROW = 4, RIVAL_ROW = 6, STATUS_ROW = 9, LEVEL_ROW = 12, SLIDER_ROW = 14,
    BUTTON_ROW = 17, PANEL_ROWS = 24,
};
enum { NAME_LEFT = LEFT + 16, NAME_WIDTH = (NAME_LETTERS + 1) * LETTER };

const struct TextAttr topaz = {"topaz.font", 8, FS_NORMAL, FPF_ROMFONT};
const char *const level_names[LEVELS] = {"Easy", "Fair", "Hard", "Expert"};
static const struct { const char *label; enum Command command; } labels[] = {
    {"New Game", NEW_GAME}, {"Undo", UNDO}, {"Hint", HINT},
};

static struct Gadget buttons[COUNT(labels)], slider, name_field;
static struct PropInfo slider_info = {AUTOKNOB | FREEHORIZ | PROPNEWLOOK | PROPBORDERLESS, 0, 0, MAXBODY / LEVELS, MAXBODY};
static struct Image knob;
static struct StringInfo name_info = {settings.name, .MaxChars = NAME_WIDTH / LETTER};

static int top_of(int row) { return 8 + row * (window->Height - 8) / PANEL_ROWS; }

static void write_text(int pen, int x, int y, const char *text)
{
    SetAPen(window->RPort, pen);
    Move(window->RPort, x, y + BASELINE);
    Text(window->RPort, text, strlen(text));
}

/* A box as wide as the panel, with a text in its middle. */
static void draw_box(int y, int face, int upper_edge, int lower_edge, int pen, const char *text)
{
    fill(upper_edge, LEFT, y, WIDTH, FIELD);
    fill(lower_edge, LEFT + 2, y + 1, WIDTH - 2, FIELD - 1);
    fill(face, LEFT + 2, y + 1, WIDTH - 4, FIELD - 2);
    write_text(pen, LEFT + (WIDTH - LETTER * strlen(text)) / 2, y + 3, text);
}

/* The name in letters of three by five blocks, one octal digit a row. */
static void draw_title(int top)
{
    enum { F = 074644, O = 025552, U = 055557, R = 065655, L = 044447, D = 065556 };
    enum { BLOCK_WIDTH = 4, BLOCK_LINES = 3, PITCH = 18 };
    static const UWORD letters[] = {F, O, U, R, F, O, L, D};
    for (int i = 0; i < COUNT(letters); i++) {
        for (int block = 0; block < 15; block++) {
            int pen = (i < 4 ? RED : GOLD) + (block < 3) - (block >= 12);
            if (letters[i] << block & 040000)
                fill(pen, LEFT + i * PITCH + block % 3 * BLOCK_WIDTH, top + block / 3 * BLOCK_LINES,
                     BLOCK_WIDTH, BLOCK_LINES);
        }
    }
}

static void draw_counter(int pen, int y)
{
    fill(pen, LEFT + 2, y + 1, 8, 6);
    fill(pen, LEFT, y + 2, 12, 4);
}

static void add_gadget(struct Gadget *gadget, struct Gadget like)
{
    *gadget = like;
    gadget->Activation = GACT_RELVERIFY;
    AddGadget(window, gadget, -1);
}

void open_panel(void)
{
    SetDrMd(window->RPort, JAM1);
    draw_title(top_of(TITLE_ROW));
    draw_counter(RED, top_of(NAME_ROW));
    draw_counter(GOLD, top_of(RIVAL_ROW));
    write_text(WHITE, NAME_LEFT, top_of(RIVAL_ROW), "Amiga");
    for (int i = 0; i < COUNT(buttons); i++) {
        int top = top_of(BUTTON_ROW) + i * (FIELD + 3);
        draw_box(top, SLATE, MIST, INK, WHITE, labels[i].label);
        add_gadget(&buttons[i], (struct Gadget){NULL, LEFT, top, WIDTH, FIELD,
                   .GadgetType = GTYP_BOOLGADGET, .GadgetID = labels[i].command});
    }
    draw_box(top_of(SLIDER_ROW) - 5, NIGHT, SLATE, SLATE, WHITE, "");
    add_gadget(&slider, (struct Gadget){NULL, LEFT + 4, top_of(SLIDER_ROW) - 3, WIDTH - 8, 10,
               .GadgetType = GTYP_PROPGADGET, .GadgetRender = &knob, .SpecialInfo = &slider_info,
               .GadgetID = READ_SLIDER});
    add_gadget(&name_field, (struct Gadget){NULL, NAME_LEFT, top_of(NAME_ROW), NAME_WIDTH, LETTER,
               .GadgetType = GTYP_STRGADGET, .SpecialInfo = &name_info, .GadgetID = READ_NAME});
    RefreshGList(&name_field, window, NULL, 1);
}

static void show_score(int row, int pen, LONG games)
{
    char text[8];
    format(text, sizeof text, "%3d", min(games, 999));
    fill(NIGHT, LEFT + WIDTH - 3 * LETTER, top_of(row), 3 * LETTER, LETTER);
    write_text(pen, LEFT + WIDTH - 3 * LETTER, top_of(row), text);
}

void show_settings(void)
{
    char text[20];
    show_score(NAME_ROW, RED_LIGHT, settings.won);
    show_score(RIVAL_ROW, GOLD, settings.lost);
    format(text, sizeof text, "Level: %s", level_names[settings.level]);
    fill(NIGHT, LEFT, top_of(LEVEL_ROW), WIDTH, LETTER);
    write_text(MIST, LEFT, top_of(LEVEL_ROW), text);
    NewModifyProp(&slider, window, NULL, slider_info.Flags, settings.level * (MAXPOT / (LEVELS - 1)),
                  0, MAXBODY / LEVELS, MAXBODY, 1);
}

void show_status(const char *text) { draw_box(top_of(STATUS_ROW) - 3, DUSK, INK, SLATE, GREEN, text); }

int slider_level(void) { return (slider_info.HorizPot * (LEVELS - 1) + MAXPOT / 2) / MAXPOT; }

void show_about(void)
{
    static const char *const lines[] = {
#ifdef __mc68020__
        "Fourfold for the 68020",
#else
        "Fourfold for the 68000",
#endif
        "Line up four discs before the Amiga does.",
        "Play with the mouse, the keys 1 to 7, the",
        "cursor keys and Space, or a joystick.",
    };
    static struct IntuiText body[COUNT(lines)], ok = {WHITE, 0, JAM1, 6, 3, &topaz, "OK"};
    for (int i = 0; i < COUNT(lines); i++)
        body[i] = (struct IntuiText){WHITE, 0, JAM1, MARGIN, 6 + 10 * i, &topaz, lines[i],
                                     i + 1 < COUNT(lines) ? &body[i + 1] : NULL};
    AutoRequest(window, body, NULL, &ok, 0, 0, 380, 84);
}
