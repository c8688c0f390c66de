/* The screen, the course of a game, and the loop that answers Intuition and the joystick. */
#include "fourfold.h"

enum { SCREEN_WIDTH = 640, PAL_LINES = 256, NTSC_LINES = 200 };
enum { RAWKEY_1 = 1, AMIGA_KEYS = 0xC0, HINT_LEVEL = 2 };

static int aim = COLUMNS / 2;
static bool quitting;

static bool is_over(void) { return winner() || moves == CELLS; }

static void await_player(const char *status)
{
    hold_disc(aim, PLAYER);
    show_status(status);
}

static void make_move(int column, enum Side side)
{
    hold_disc(column, side);
    drop_disc(column, height(column), side);
    play(column, side);
    play_sound(side == PLAYER ? PLAYER_DISC : AMIGA_DISC);
    if (winner()) {
        ++*(side == PLAYER ? &settings.won : &settings.lost);
        show_settings();
        play_sound(side == PLAYER ? VICTORY : DEFEAT);
        flash_winning_line();
    }
    if (is_over())
        show_status(!winner() ? "A draw" : side == PLAYER ? "You win!" : "The Amiga wins");
}

static void let_amiga_move(void)
{
    show_status("Thinking...");
    make_move(best_move(AMIGA, settings.level), AMIGA);
    if (!is_over())
        await_player("Your move");
}

static void new_game(void)
{
    clear_board();
    draw_board();
    if (settings.amiga_starts)
        let_amiga_move();
    else
        await_player("Your move");
}

static void aim_at(int column)
{
    if (column < 0 || column >= COLUMNS || column == aim)
        return;
    aim = column;
    if (!is_over())
        hold_disc(aim, PLAYER);
}

static void let_go(void)
{
    if (is_over()) {
        new_game();
    } else if (height(aim) == ROWS) {
        DisplayBeep(window->WScreen);
    } else {
        make_move(aim, PLAYER);
        if (!is_over())
            let_amiga_move();
    }
}

static void undo(void)
{
    if (is_over() || moves < 2) {
        DisplayBeep(window->WScreen);
        return;
    }
    for (int i = 0; i < 2; i++) {
        int column = take_back();
        draw_cell(column, height(column), false);
    }
    show_status("Taken back");
}

static void hint(void)
{
    char text[16];
    if (is_over())
        return;
    show_status("Thinking...");
    aim = best_move(PLAYER, HINT_LEVEL);
    format(text, sizeof text, "Try column %d", aim + 1);
    await_player(text);
}

static void obey(enum Command command)
{
    switch (command) {
    case NOTHING: case READ_NAME: break;
    case NEW_GAME: new_game(); break;
    case UNDO: undo(); break;
    case HINT: hint(); break;
    case SAVE: show_status(save_settings() ? "Settings saved" : "Cannot save"); break;
    case ABOUT: show_about(); break;
    case QUIT: quitting = true; break;
    case TOGGLE_SOUND: settings.sound = !settings.sound; break;
    case TOGGLE_STARTER: settings.amiga_starts = !settings.amiga_starts; break;
    case READ_SLIDER:
        obey(SET_LEVEL + slider_level());
        attach_menus();
        break;
    default:
        settings.level = command - SET_LEVEL;
        show_settings();
    }
}

static void answer_key(int key)
{
    if (key >= RAWKEY_1 && key < RAWKEY_1 + COLUMNS) {
        aim_at(key - RAWKEY_1);
        let_go();
    }
    switch (key) {
    case RAWKEY_CRSRLEFT: aim_at(aim - 1); break;
    case RAWKEY_CRSRRIGHT: aim_at(aim + 1); break;
    case RAWKEY_SPACE: case RAWKEY_CRSRDOWN: let_go(); break;
    case RAWKEY_HELP: obey(ABOUT); break;
    case RAWKEY_ESC: obey(QUIT); break;
    }
}

static void answer(struct IntuiMessage *event)
{
    switch (event->Class) {
    case IDCMP_MOUSEMOVE: aim_at(column_at(window->MouseX)); break;
    case IDCMP_RAWKEY:
        if (!(event->Qualifier & AMIGA_KEYS))
            answer_key(event->Code);
        break;
    case IDCMP_GADGETUP: obey(((struct Gadget *)event->IAddress)->GadgetID); break;
    case IDCMP_MENUPICK:
        while (event->Code != MENUNULL)
            obey(picked_command(&event->Code));
        break;
    case IDCMP_MOUSEBUTTONS:
        if (event->Code == SELECTDOWN && column_at(event->MouseX) >= 0) {
            aim_at(column_at(event->MouseX));
            let_go();
        }
    }
}

static void run(void)
{
    ULONG signals = open_joystick() | 1ul << window->UserPort->mp_SigBit | SIGBREAKF_CTRL_C;
    open_sound();
    paint_tiles();
    open_panel();
    show_settings();
    attach_menus();
    new_game();
    while (ponders && !(SetSignal(0, 0) & SIGBREAKF_CTRL_C)) {
        show_status("Thinking...");
        best_move(AMIGA, LEVELS - 1);
    }
    while (!quitting && !(Wait(signals) & SIGBREAKF_CTRL_C)) {
        int pushes = take_joystick_pushes();
        aim_at(aim + !!(pushes & JOY_RIGHT) - !!(pushes & JOY_LEFT));
        if (pushes & JOY_FIRE)
            let_go();
        for (struct Message *message; !quitting && (message = GetMsg(window->UserPort));) {
            struct IntuiMessage event = *(struct IntuiMessage *)message;
            ReplyMsg(message);
            answer(&event);
        }
    }
    if (settings_changed())
        save_settings();
    ClearMenuStrip(window);
    close_sound();
    close_joystick();
}

static bool run_on_own_screen(void)
{
    enum { BARDETAILPEN = HIGHLIGHTTEXTPEN + 1, BARBLOCKPEN, BARTRIMPEN };
    static const UWORD pens[] = {
        [DETAILPEN] = WHITE, [BLOCKPEN] = SLATE, [TEXTPEN] = WHITE, [SHINEPEN] = MIST,
        [SHADOWPEN] = INK, [FILLPEN] = BLUE, [FILLTEXTPEN] = WHITE, [BACKGROUNDPEN] = NIGHT,
        [HIGHLIGHTTEXTPEN] = GOLD, [BARDETAILPEN] = WHITE, [BARBLOCKPEN] = SLATE, [BARTRIMPEN] = INK,
        0xFFFF,
    };
    static const struct TagItem tags[] = {{SA_Pens, (ULONG)pens}, {TAG_DONE}};
    bool tall = GfxBase->DisplayFlags & PAL && !force_ntsc;
    int lines = tall ? PAL_LINES : NTSC_LINES;
    struct Screen *screen = OpenScreen(&(struct NewScreen){
        0, 0, SCREEN_WIDTH, lines, DEPTH, WHITE, SLATE, HIRES, CUSTOMSCREEN | NS_EXTENDED, &topaz,
        "    Fourfold: four in a row", .Extension = tags});
    if (!screen)
        return false;
    LoadRGB4(&screen->ViewPort, palette, PENS);
    int bar = screen->BarHeight + 1;
    tile_height = min(TALLEST_TILE, (lines - bar - 3) / (ROWS + 1));
    window = OpenWindow(&(struct NewWindow){
        0, bar, SCREEN_WIDTH, lines - bar, WHITE, SLATE,
        IDCMP_MOUSEMOVE | IDCMP_MOUSEBUTTONS | IDCMP_RAWKEY | IDCMP_GADGETUP | IDCMP_MENUPICK,
        WFLG_BACKDROP | WFLG_BORDERLESS | WFLG_ACTIVATE | WFLG_REPORTMOUSE | WFLG_NOCAREREFRESH | WFLG_NEWLOOKMENUS,
        .Screen = screen, .Type = CUSTOMSCREEN});
    if (window) {
        run();
        CloseWindow(window);
    }
    CloseScreen(screen);
    return window;
}

int main(const char *arguments)
{
    load_settings(arguments);
    GfxBase = (APTR)OpenLibrary("graphics.library", 0);
    IntuitionBase = (APTR)OpenLibrary("intuition.library", 0);
    bool played = run_on_own_screen();
    if (!played)
        print("Fourfold needs 100 KB of free chip memory.\n");
    CloseLibrary(&IntuitionBase->LibNode);
    CloseLibrary(&GfxBase->LibNode);
    return played ? RETURN_OK : RETURN_FAIL;
}
