/* The board on the screen. Above its top row is one more, without a frame, where a disc waits. */
#include "fourfold.h"

enum { LEFT = 16, WIDTH = COLUMNS * TILE_WIDTH, RIM = 6, TOP = 1, FLASHES = 3, FLASH_TICKS = 6 };

struct Window *window;
static int held_column = -1;

void fill(int pen, int x, int y, int width, int lines)
{
    SetAPen(window->RPort, pen);
    RectFill(window->RPort, x, y, x + width - 1, y + lines - 1);
}

static int top_of(int row) { return TOP + (ROWS - row) * tile_height; }

static void draw_at(int column, int row, enum Side side, int drop, bool starred)
{
    draw_tile(LEFT + column * TILE_WIDTH, top_of(row), side, drop, row < ROWS, starred);
}

void draw_cell(int column, int row, bool starred)
{
    draw_at(column, row, owner(column, row), 0, starred);
}

void draw_board(void)
{
    int top = top_of(ROWS - 1), lines = ROWS * tile_height, foot = min(8, window->Height - top - lines);
    fill(BLUE_LIGHT, LEFT - RIM, top, 2, lines);
    fill(BLUE, LEFT - RIM + 2, top, RIM - 2, lines);
    fill(BLUE_DARK, LEFT + WIDTH, top, RIM, lines);
    fill(BLUE_DARK, LEFT - 2 * RIM, top + lines, WIDTH + 4 * RIM, foot);
    fill(BLUE_LIGHT, LEFT - 2 * RIM, top + lines, WIDTH + 4 * RIM, 1);
    for (int cell = 0; cell < CELLS; cell++)
        draw_cell(cell / ROWS, cell % ROWS, false);
}

void hold_disc(int column, enum Side side)
{
    if (held_column >= 0 && held_column != column)
        fill(NIGHT, LEFT + held_column * TILE_WIDTH, top_of(ROWS), TILE_WIDTH, tile_height);
    draw_at(held_column = column, ROWS, side, 0, false);
}

void drop_disc(int column, int row, enum Side side)
{
    int distance = (ROWS - row) * tile_height, speed = tile_height / 4, last_row = ROWS;
    for (int fallen = 0; fallen < distance; speed = min(speed + tile_height / 4, tile_height)) {
        fallen = min(fallen + speed, distance);
        int upper = ROWS - fallen / tile_height, drop = fallen % tile_height;
        WaitTOF();
        if (last_row != upper)
            draw_at(column, last_row, NOBODY, 0, false);
        draw_at(column, last_row = upper, side, drop, false);
        if (drop)
            draw_at(column, upper - 1, side, drop - tile_height, false);
    }
}

void flash_winning_line(void)
{
    for (int phase = 1; phase < 2 * FLASHES; phase++) {
        for (int cell = 0; cell < CELLS; cell++)
            if (is_winning(cell / ROWS, cell % ROWS))
                draw_cell(cell / ROWS, cell % ROWS, phase & 1);
        Delay(FLASH_TICKS);
    }
}

int column_at(int x) { return x >= LEFT && x < LEFT + WIDTH ? (x - LEFT) / TILE_WIDTH : -1; }
