/* What scripts must be able to read and work: text in every style, a font of its own, and menus,
 * on a screen of each mode. The bottom line says what was last clicked, picked or typed. */
#include "amiga/intuition.h"
#include "support.h"

enum { ROW = 12, ITEM_WIDTH = 104, QUIT = -1 };

static const struct TextAttr topaz = { "topaz.font", 8, 0, 0 };

/* A proportional font with the letters A to D, five rows high. */
static CHIP UWORD glyphs[] = { 0x6CFC, 0x9A8A, 0xFC89, 0x9A8A, 0x9CFC };
static struct CharLoc locations[] = { { 0, 4 }, { 4, 3 }, { 8, 3 }, { 12, 4 }, { 0, 0 } };
static WORD spaces[] = { 5, 4, 4, 6, 4 }, kerns[] = { 0, 1, 0, 1, 0 };
static struct TextFont narrow = {
    .tf_YSize = 5, .tf_Flags = FPF_PROPORTIONAL | FPF_DESIGNED,
    .tf_XSize = 5, .tf_Baseline = 4, .tf_BoldSmear = 1,
    .tf_LoChar = 'A', .tf_HiChar = 'D', .tf_CharData = (UBYTE *)glyphs, .tf_Modulo = 2,
    .tf_CharLoc = locations, .tf_CharSpace = spaces, .tf_CharKern = kerns,
};

#define ITEM(next, left, row, flags, text, sub)                                                \
    { next, left, (row) * 10, ITEM_WIDTH, 10, ITEMTEXT | HIGHCOMP | (flags), 0,                \
      &(struct IntuiText){ 0, 1, JAM1, 2, 1, &topaz, text, NULL }, NULL, 0, sub, 0 }

static const UWORD modes[] = { 0, HIRES, LACE, HIRES | LACE };
static struct MenuItem mode_items[] = {
    ITEM(&mode_items[1], 90, 0, ITEMENABLED, "Lores", NULL),
    ITEM(&mode_items[2], 90, 1, ITEMENABLED, "Hires", NULL),
    ITEM(&mode_items[3], 90, 2, ITEMENABLED, "Lores laced", NULL),
    ITEM(NULL, 90, 3, ITEMENABLED, "Hires laced", NULL),
};
static struct MenuItem screen_items[] = {
    ITEM(&screen_items[1], 0, 0, ITEMENABLED, "Bold", NULL),
    ITEM(NULL, 0, 1, ITEMENABLED, "Mode", mode_items),
};
static struct MenuItem project_items[] = {
    ITEM(&project_items[1], 0, 0, ITEMENABLED, "Save As...", NULL),
    ITEM(&project_items[2], 0, 1, ITEMENABLED, "Save", NULL),
    ITEM(&project_items[3], 0, 2, 0, "Print", NULL),
    ITEM(NULL, 0, 3, ITEMENABLED, "Quit", NULL),
};
static struct Menu menus[] = {
    { &menus[1], 0, 0, 72, 10, MENUENABLED, "Project", project_items },
    { NULL, 80, 0, 64, 10, MENUENABLED, "Screen", screen_items },
};

static void write_row(struct RastPort *port, int row, int style, int ink, int paper, const char *text)
{
    SetAPen(port, paper);
    RectFill(port, 8, row * ROW, 319, row * ROW + ROW - 1);
    SetAPen(port, ink);
    SetDrMd(port, JAM1);
    SetSoftStyle(port, style, 0xFF);
    Move(port, 17, row * ROW + 8);
    Text(port, text, strlen(text));
}

static void draw(struct RastPort *port, int mode)
{
    struct TextFont *usual = port->Font;
    write_row(port, 3, FS_NORMAL, 1, 0, "Plain £5 café");
    write_row(port, 4, FSF_BOLD, 2, 0, "Bold jumpy Wq");
    write_row(port, 5, FSF_UNDERLINED, 3, 1, "Underlined gypsy");
    write_row(port, 6, FSF_BOLD | FSF_UNDERLINED, 0, 2, "Both <at> & once");
    write_row(port, 7, FS_NORMAL, 1, 0, "OKAY then");
    write_row(port, 8, FS_NORMAL, 1, 0, "OK");
    SetFont(port, &narrow);
    write_row(port, 9, FS_NORMAL, 1, 0, "BADCAB");
    SetFont(port, usual);
    write_row(port, 10, FS_NORMAL, 1, 0, ((struct IntuiText *)mode_items[mode].ItemFill)->IText);
}

/* Answers the user until another mode is picked, and returns that, or QUIT. */
static int converse(struct Window *window)
{
    static char line[40], typed[32];
    for (WORD pressed_x = 0, pressed_y = 0;;) {
        WaitPort(window->UserPort);
        struct IntuiMessage *message = (void *)GetMsg(window->UserPort), event = *message;
        ReplyMsg(&message->ExecMessage);
        if (event.Class == IDCMP_MENUPICK && event.Code != MENUNULL) {
            struct MenuItem *item = ItemAddress(menus, event.Code);
            if (item == &project_items[3])
                return QUIT;
            if (item >= mode_items && item < mode_items + COUNT(mode_items))
                return item - mode_items;
            format(line, sizeof line, "picked %s;", ((struct IntuiText *)item->ItemFill)->IText);
        } else if (event.Class == IDCMP_VANILLAKEY) {
            if (strlen(typed) < sizeof typed - 1)
                typed[strlen(typed)] = event.Code;
            format(line, sizeof line, "typed %s;", typed);
        } else if (event.Code == SELECTDOWN) {
            pressed_x = event.MouseX, pressed_y = event.MouseY;
        } else if (event.Code == SELECTUP) {
            format(line, sizeof line, "down %d,%d up %d,%d;", pressed_x, pressed_y, event.MouseX, event.MouseY);
        }
        write_row(window->RPort, 14, FS_NORMAL, 1, 0, line);
    }
}

static int show(int mode)
{
    static struct NewScreen new_screen = {
        .Depth = 2, .BlockPen = 1, .Type = CUSTOMSCREEN, .Font = &topaz, .DefaultTitle = "Specimen",
    };
    static struct NewWindow new_window = {
        .BlockPen = 1, .Type = CUSTOMSCREEN, .Flags = WFLG_BACKDROP | WFLG_BORDERLESS | WFLG_ACTIVATE,
        .IDCMPFlags = IDCMP_MOUSEBUTTONS | IDCMP_MENUPICK | IDCMP_VANILLAKEY,
    };
    new_screen.ViewModes = modes[mode];
    new_window.Width = new_screen.Width = modes[mode] & HIRES ? 640 : 320;
    new_window.Height = new_screen.Height = modes[mode] & LACE ? 400 : 200;
    new_window.Screen = OpenScreen(&new_screen);
    if (!new_window.Screen)
        return QUIT;
    struct Window *window = OpenWindow(&new_window);
    int next = QUIT;
    if (window) {
        SetMenuStrip(window, menus);
        draw(window->RPort, mode);
        next = converse(window);
        ClearMenuStrip(window);
        CloseWindow(window);
    }
    CloseScreen(new_window.Screen);
    return next;
}

int main(const char *arguments)
{
    (void)arguments;
    IntuitionBase = (void *)OpenLibrary("intuition.library", 33);
    GfxBase = (void *)OpenLibrary("graphics.library", 33);
    narrow.tf_Message.mn_Node.ln_Name = "narrow.font";
    AddFont(&narrow);
    for (int mode = 0; mode != QUIT;)
        mode = show(mode);
    RemFont(&narrow);
    print("Goodbye\n");
    return 5;
}
