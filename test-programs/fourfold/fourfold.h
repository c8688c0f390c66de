/* Fourfold: four in a row against the Amiga. It needs only Kickstart 1.3. */
#pragma once
#include "amiga/workbench.h"
#include "support.h"

enum { COLUMNS = 7, ROWS = 6, CELLS = COLUMNS * ROWS, IN_A_ROW = 4, LEVELS = 4 };
enum Side { NOBODY, PLAYER, AMIGA };

/* rules.c. Row 0 is the lowest. */
extern int moves;
void clear_board(void);
enum Side owner(int column, int row);
int height(int column);
void play(int column, enum Side side);
/* Returns the column of the move that it took back. */
int take_back(void);
enum Side winner(void);
bool is_winning(int column, int row);
int best_move(enum Side side, int level);

/* settings.c */
enum { NAME_LETTERS = 10 };
struct Settings {
    char name[NAME_LETTERS + 2];
    LONG level, sound, amiga_starts, won, lost;
};
extern struct Settings settings;
/* `ponders`: the Amiga thinks about its first move again and again, for benchmarks. */
extern bool force_ntsc, ponders;
void load_settings(const char *arguments);
bool settings_changed(void);
bool save_settings(void);

/* tiles.c */
enum Pen {
    NIGHT, WHITE, INK, SLATE, MIST, BLUE_DARK, BLUE, BLUE_LIGHT,
    RED_DARK, RED, RED_LIGHT, GOLD_DARK, GOLD, GOLD_LIGHT, DUSK, GREEN, PENS,
};
enum { DEPTH = 4, TILE_WIDTH = 64, TALLEST_TILE = 32 };
extern const UWORD palette[PENS];
extern int tile_height;
void paint_tiles(void);
/* Draws a cell, with a disc that lies `drop` lines below its place, and the frame before it. */
void draw_tile(int x, int y, enum Side side, int drop, bool framed, bool starred);

/* board.c */
extern struct Window *window;
void fill(int pen, int x, int y, int width, int lines);
void draw_board(void);
void draw_cell(int column, int row, bool starred);
void hold_disc(int column, enum Side side);
void drop_disc(int column, int row, enum Side side);
void flash_winning_line(void);
/* The column under a position in the window, or -1. */
int column_at(int x);

/* What a menu item, a gadget or a key asks for. */
enum Command {
    NOTHING, NEW_GAME, UNDO, HINT, SAVE, ABOUT, QUIT, TOGGLE_SOUND, TOGGLE_STARTER,
    READ_SLIDER, READ_NAME, SET_LEVEL, /* and one after it for each further level */
};

/* panel.c */
extern const struct TextAttr topaz;
extern const char *const level_names[LEVELS];
void open_panel(void);
void show_settings(void);
void show_status(const char *text);
int slider_level(void);
void show_about(void);

/* menus.c. The first shows the settings as they are now. */
void attach_menus(void);
/* Returns the command of a picked item, and moves `code` on to the next one. */
enum Command picked_command(UWORD *code);

/* sound.c */
enum Sound { PLAYER_DISC, AMIGA_DISC, VICTORY, DEFEAT };
void open_sound(void);
void play_sound(enum Sound sound);
void close_sound(void);

/* joystick.c */
enum { JOY_LEFT = 1, JOY_RIGHT = 2, JOY_FIRE = 4 };
/* Returns the signal that tells of a push. */
ULONG open_joystick(void);
int take_joystick_pushes(void);
void close_joystick(void);
