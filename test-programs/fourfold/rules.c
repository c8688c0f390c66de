/* The rules, and the Amiga's play: an alpha-beta search.
 *
 * There are 69 lines of four cells. Each keeps a tally of both sides' discs, and is worth more the
 * more discs one side alone has on it. A move updates only the lines through its cell.
 */
#include "fourfold.h"

enum { LINES = 69, NO_LINE = 0xFF };
/* A tally is the player's discs, plus five times the Amiga's. */
enum { TALLY_BASE = IN_A_ROW + 1, WIN = 10000, UNBOUNDED = 2 * WIN };
static const UBYTE tally_step[] = {[PLAYER] = 1, [AMIGA] = TALLY_BASE};
static const WORD worth[TALLY_BASE * TALLY_BASE] = {
    [1] = 1, [2] = 6, [3] = 30, [4] = WIN,
    [TALLY_BASE] = -1, [2 * TALLY_BASE] = -6, [3 * TALLY_BASE] = -30, [4 * TALLY_BASE] = -WIN,
};
static const UBYTE middle_first[COLUMNS] = {3, 2, 4, 1, 5, 0, 6};
/* How many moves each level looks ahead, and by how much it may misjudge one. */
static const struct { UBYTE depth, blur; } skills[LEVELS] = {{1, 63}, {2, 15}, {4, 3}, {6, 1}};

int moves;
static UBYTE owners[COLUMNS][8], heights[COLUMNS], history[CELLS], tallies[LINES];
static UBYTE lines_through[COLUMNS][8][16];
/* From the player's side. */
static LONG score;

void clear_board(void)
{
    static const BYTE directions[][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
    memset(owners, NOBODY, sizeof owners);
    memset(heights, 0, sizeof heights);
    memset(tallies, 0, sizeof tallies);
    memset(lines_through, NO_LINE, sizeof lines_through);
    moves = score = 0;
    int line = 0;
    for (int start = 0; start < CELLS; start++) {
        for (int way = 0; way < COUNT(directions); way++) {
            int column = start / ROWS, row = start % ROWS;
            int across = directions[way][0], up = directions[way][1];
            if (column + 3 * across >= COLUMNS || row + 3 * up >= ROWS || row + 3 * up < 0)
                continue;
            for (int i = 0; i < IN_A_ROW; i++) {
                UBYTE *slot = lines_through[column + i * across][row + i * up];
                while (*slot != NO_LINE)
                    slot++;
                *slot = line;
            }
            line++;
        }
    }
}

enum Side owner(int column, int row) { return owners[column][row]; }
int height(int column) { return heights[column]; }

static void count_disc(int column, int row, int step)
{
    for (const UBYTE *line = lines_through[column][row]; *line != NO_LINE; line++) {
        UBYTE *tally = &tallies[*line];
        score -= worth[*tally];
        score += worth[*tally += step];
    }
}

void play(int column, enum Side side)
{
    int row = heights[column]++;
    owners[column][row] = side;
    history[moves++] = column;
    count_disc(column, row, tally_step[side]);
}

int take_back(void)
{
    int column = history[--moves], row = --heights[column];
    count_disc(column, row, -tally_step[owners[column][row]]);
    owners[column][row] = NOBODY;
    return column;
}

enum Side winner(void) { return score > WIN / 2 ? PLAYER : score < -WIN / 2 ? AMIGA : NOBODY; }

bool is_winning(int column, int row)
{
    for (const UBYTE *line = lines_through[column][row]; *line != NO_LINE; line++)
        if (worth[tallies[*line]] == WIN || worth[tallies[*line]] == -WIN)
            return true;
    return false;
}

/* What a move is worth to the side that makes it, exactly only between `low` and `high`. */
static LONG judge(int column, enum Side side, int depth, LONG low, LONG high)
{
    play(column, side);
    LONG value = high;
    if (winner())
        value = WIN + (depth << 7); /* sooner is better */
    else if (moves == CELLS)
        value = 0;
    else if (depth == 1)
        value = side == PLAYER ? score : -score;
    else
        for (int i = 0; i < COLUMNS && value > low; i++)
            if (heights[middle_first[i]] < ROWS)
                value = min(value, -judge(middle_first[i], PLAYER + AMIGA - side, depth - 1, -value, -low));
    take_back();
    return value;
}

int best_move(enum Side side, int level)
{
    /* The score seeds the blur, so that games differ, yet a recorded one plays again. */
    ULONG random = moves + CELLS * (settings.won + 7 * settings.lost);
    LONG best = -UNBOUNDED;
    int choice = 0;
    for (int i = 0; i < COLUMNS; i++) {
        int column = middle_first[i];
        if (heights[column] == ROWS)
            continue;
        random = random * 1664525 + 1013904223;
        LONG blur = random >> 16 & skills[level].blur;
        LONG value = judge(column, side, skills[level].depth, best - blur, UNBOUNDED) + blur;
        if (value > best)
            best = value, choice = column;
    }
    return choice;
}
