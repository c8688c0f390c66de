/* What a console shows: text, and the control sequences of ANSI X3.64 with the Amiga's own. */
#include "console.h"

enum { ESCAPE = 0x1B, TAB_WIDTH = 8, NO_TAB = 0xFFFF };

void measure_console(struct Console *console)
{
    struct ConUnit *unit = &console->unit;
    const struct Window *window = unit->cu_Window;
    bool is_gzz = window->Flags & WFLG_GIMMEZEROZERO;
    WORD right = is_gzz ? window->GZZWidth : window->Width - window->BorderRight, bottom = is_gzz ? window->GZZHeight : window->Height - window->BorderBottom;
    unit->cu_XRSize = console->rp.TxWidth, unit->cu_YRSize = console->rp.TxHeight;
    unit->cu_XROrigin = console->left_offset >= 0 ? console->left_offset : is_gzz ? 0 : window->BorderLeft;
    unit->cu_YROrigin = console->top_offset >= 0 ? console->top_offset : is_gzz ? 0 : window->BorderTop;
    unit->cu_XMax = max(1, console->page_columns >= 0 ? console->page_columns : (right - unit->cu_XROrigin) / unit->cu_XRSize) - 1;
    unit->cu_YMax = max(1, console->page_lines >= 0 ? console->page_lines : (bottom - unit->cu_YROrigin) / unit->cu_YRSize) - 1;
    unit->cu_XRExtant = unit->cu_XROrigin + (unit->cu_XMax + 1) * unit->cu_XRSize - 1;
    unit->cu_YRExtant = unit->cu_YROrigin + (unit->cu_YMax + 1) * unit->cu_YRSize - 1;
    unit->cu_XCCP = unit->cu_XCP = min(unit->cu_XCP, unit->cu_XMax);
    unit->cu_YCCP = unit->cu_YCP = min(unit->cu_YCP, unit->cu_YMax);
}

static void reset_rendition(struct Console *console)
{
    console->unit.cu_FgPen = 1, console->unit.cu_BgPen = 0, console->unit.cu_AlgoStyle = FS_NORMAL;
    console->is_negative = console->is_concealed = false;
}

void reset_console(struct Console *console)
{
    struct ConUnit *unit = &console->unit;
    const struct RastPort *model = unit->cu_Window->RPort;
    InitRastPort(&console->rp);
    console->rp.Layer = model->Layer, console->rp.BitMap = model->BitMap;
    SetFont(&console->rp, unit->cu_Font = model->Font->tf_Flags & FPF_PROPORTIONAL ? console->rp.Font : model->Font);
    unit->cu_TxHeight = console->rp.TxHeight, unit->cu_TxWidth = console->rp.TxWidth, unit->cu_TxBaseline = console->rp.TxBaseline;
    unit->cu_Mask = 0xFF, unit->cu_DrawMode = JAM2;
    unit->cu_XCP = unit->cu_YCP = 0;
    for (WORD i = 0; i < MAXTABS; i++)
        unit->cu_TabStops[i] = i + 1 < MAXTABS ? i * TAB_WIDTH : NO_TAB;
    console->page_lines = console->page_columns = console->left_offset = console->top_offset = -1;
    console->is_cursor_on = console->returns_on_feed = console->scrolls = console->wraps = true;
    console->raw_events = console->shift = console->paper = 0;
    reset_rendition(console);
    measure_console(console);
}

/* The pixels of some columns of some lines, both ends included. */
static struct Rectangle cells(const struct ConUnit *unit, WORD left, WORD top, WORD right, WORD bottom)
{
    return (struct Rectangle){unit->cu_XROrigin + mul16(left, unit->cu_XRSize), unit->cu_YROrigin + mul16(top, unit->cu_YRSize),
                              unit->cu_XROrigin + mul16(right + 1, unit->cu_XRSize) - 1, unit->cu_YROrigin + mul16(bottom + 1, unit->cu_YRSize) - 1};
}

static void paint(struct Console *console, UBYTE mode, WORD left, WORD top, WORD right, WORD bottom)
{
    struct Rectangle r = cells(&console->unit, left, top, right, bottom);
    console->rp.FgPen = console->paper, console->rp.DrawMode = mode;
    if (left <= right && top <= bottom)
        RectFill(&console->rp, r.MinX, r.MinY, r.MaxX, r.MaxY);
}

static void scroll(struct Console *console, WORD columns, WORD lines, WORD left, WORD top, WORD bottom)
{
    const struct ConUnit *unit = &console->unit;
    struct Rectangle r = cells(unit, left, top, unit->cu_XMax, bottom);
    console->rp.BgPen = console->paper, console->rp.DrawMode = JAM2;
    ScrollRaster(&console->rp, clamp(columns, -255, 255) * unit->cu_XRSize, clamp(lines, -255, 255) * unit->cu_YRSize, r.MinX, r.MinY, r.MaxX, r.MaxY);
}

void show_cursor(struct Console *console, bool is_shown)
{
    struct ConUnit *unit = &console->unit;
    is_shown &= console->is_cursor_on;
    if (is_shown)
        unit->cu_XCCP = unit->cu_XCP, unit->cu_YCCP = unit->cu_YCP;
    if (is_shown != console->is_cursor_drawn)
        paint(console, COMPLEMENT, unit->cu_XCCP, unit->cu_YCCP, unit->cu_XCCP, unit->cu_YCCP);
    console->is_cursor_drawn = is_shown;
}

static void move_to(struct ConUnit *unit, LONG column, LONG line)
{
    unit->cu_XCP = clamp(column, 0, unit->cu_XMax), unit->cu_YCP = clamp(line, 0, unit->cu_YMax);
}

static void move_down(struct Console *console, WORD lines)
{
    struct ConUnit *unit = &console->unit;
    WORD line = unit->cu_YCP + lines;
    move_to(unit, unit->cu_XCP, line);
    if (line != unit->cu_YCP && console->scrolls)
        scroll(console, 0, line - unit->cu_YCP, 0, 0, unit->cu_YMax);
}

/* Past either end of a line, the cursor goes on in the next. */
static void move_across(struct Console *console, WORD columns)
{
    struct ConUnit *unit = &console->unit;
    WORD width = unit->cu_XMax + 1, column = unit->cu_XCP + columns, lines = 0;
    for (; console->wraps && column < 0 && unit->cu_YCP + lines > 0; lines--)
        column += width;
    for (; console->wraps && column >= width; lines++)
        column -= width;
    move_to(unit, column, unit->cu_YCP);
    move_down(console, lines);
}

static void move_by_tabs(struct ConUnit *unit, WORD count)
{
    WORD index = 0;
    while (unit->cu_TabStops[index] < unit->cu_XCP + (count > 0))
        index++;
    for (count -= count > 0; count > 0 && unit->cu_TabStops[index] != NO_TAB; count--)
        index++;
    move_to(unit, unit->cu_TabStops[max(index + min(count, 0), 0)], unit->cu_YCP);
}

static void change_tab(struct ConUnit *unit, bool sets)
{
    UWORD *stop = unit->cu_TabStops, *end = stop + MAXTABS - 1;
    while (*stop < unit->cu_XCP)
        stop++;
    if (sets && *stop != unit->cu_XCP && stop < end)
        memmove(stop + 1, stop, 2 * (end - stop - 1)), *stop = unit->cu_XCP;
    else if (!sets && *stop == unit->cu_XCP)
        memmove(stop, stop + 1, 2 * (end - stop));
}

static void print_letters(struct Console *console, const UBYTE *text, WORD length)
{
    struct ConUnit *unit = &console->unit;
    struct RastPort *rp = &console->rp;
    struct Rectangle r = cells(unit, unit->cu_XCP, unit->cu_YCP, 0, 0);
    SetABPenDrMd(rp, console->is_concealed ? unit->cu_BgPen : unit->cu_FgPen, unit->cu_BgPen, JAM2 | (console->is_negative ? INVERSVID : 0));
    rp->AlgoStyle = unit->cu_AlgoStyle;
    Move(rp, r.MinX, r.MinY + rp->TxBaseline);
    Text(rp, (const char *)text, length);
    move_across(console, length);
}

static void set_rendition(struct Console *console, WORD code)
{
    static const UBYTE styles[] = {[SGR_BOLD] = FSF_BOLD, [SGR_ITALIC] = FSF_ITALIC, [SGR_UNDERSCORE] = FSF_UNDERLINED};
    struct ConUnit *unit = &console->unit;
    switch (code) {
    case SGR_PRIMARY: return reset_rendition(console);
    case SGR_BOLD: case SGR_ITALIC: case SGR_UNDERSCORE: unit->cu_AlgoStyle |= styles[code]; break;
    case SGR_NORMAL: unit->cu_AlgoStyle &= ~FSF_BOLD; break;
    case SGR_NOTITALIC: case SGR_NOTUNDERSCORE: unit->cu_AlgoStyle &= ~styles[code - 20]; break;
    case SGR_NEGATIVE: case SGR_POSITIVE: console->is_negative = code == SGR_NEGATIVE; break;
    case SGR_CONCEALED: case SGR_NOTCONCEALED: console->is_concealed = code == SGR_CONCEALED; break;
    case SGR_CLR0 ... SGR_DEFAULT: unit->cu_FgPen = code <= SGR_CLR7 ? code - SGR_CLR0 : 1; break;
    case SGR_CLR0BG ... SGR_DEFAULTBG: unit->cu_BgPen = code <= SGR_CLR7BG ? code - SGR_CLR0BG : 0; break;
    }
}

/* The sequences that take any number of parameters. */
static void obey_each(struct Console *console, UBYTE letter, WORD value, bool is_private)
{
    bool is_on = letter == 'h' || letter == '{';
    if (letter == 'm' && is_private)
        console->paper = value;
    else if (letter == 'm')
        set_rendition(console, value);
    else if ((letter == '{' || letter == '}') && value < 32)
        console->raw_events = (console->raw_events & ~(1ul << value)) | (ULONG)is_on << value;
    else if (value == M_LNM || (is_private && (value == 1 || value == 7)))
        *(value == M_LNM ? &console->returns_on_feed : value == 1 ? &console->scrolls : &console->wraps) = is_on;
}

static void obey_sequence(struct Console *console, UBYTE letter)
{
    struct ConUnit *unit = &console->unit;
    WORD first = console->parameters[0], count = max(first, 1), x = unit->cu_XCP, y = unit->cu_YCP, last_x = unit->cu_XMax, last_y = unit->cu_YMax;
    char answer[32];
    switch (letter) {
    case '@': return scroll(console, -count, 0, x, y, y);
    case 'P': return scroll(console, count, 0, x, y, y);
    case 'A': return move_to(unit, x, y - count);
    case 'B': return move_to(unit, x, y + count);
    case 'C': return move_across(console, min(count, (last_y - y + 1) * (last_x + 1) - x - 1));
    case 'D': return move_across(console, -count);
    case 'E': case 'F': return move_to(unit, 0, letter == 'E' ? y + count : y - count);
    case 'H': case 'f': return move_to(unit, console->parameters[1] - 1, first - 1);
    case 'I': case 'Z': return move_by_tabs(unit, letter == 'I' ? count : -count);
    case 'J': paint(console, JAM1, 0, first == 2 ? 0 : y + 1, last_x, last_y); /* fall through */
    case 'K': return paint(console, JAM1, x, y, last_x, y);
    case 'L': case 'M': return scroll(console, 0, letter == 'L' ? -count : count, 0, y, last_y);
    case 'S': case 'T': return scroll(console, 0, letter == 'S' ? count : -count, 0, 0, last_y);
    case 'W': case 'g':
        if (first >= TBC_HCLRTABSALL)
            unit->cu_TabStops[1] = NO_TAB;
        return change_tab(unit, letter == 'W' && first <= CTC_HSETTAB);
    case 'n': return queue_input(console, answer, first == DSR_CPR ? format(answer, sizeof answer, "%c%d;%dR", CSI, y + 1, x + 1) : 0);
    case 'q': return queue_input(console, answer, format(answer, sizeof answer, "%c1;1;%d;%d r", CSI, last_y + 1, last_x + 1));
    case 'p': console->is_cursor_on = first != 0; return;
    case 't': console->page_lines = first; return measure_console(console);
    case 'u': console->page_columns = first; return measure_console(console);
    case 'x': console->left_offset = first; return measure_console(console);
    case 'y': console->top_offset = first; return measure_console(console);
    case 'm': case 'h': case 'l': case '{': case '}':
        for (WORD i = 0; i <= console->count; i++)
            obey_each(console, letter, max(console->parameters[i], 0), console->private_parameters & 1 << i);
    }
}

/* A parameter that is left out is -1. */
static void read_sequence(struct Console *console, UBYTE letter)
{
    WORD *parameter = &console->parameters[console->count];
    if (letter >= '0' && letter <= '9')
        *parameter = min(max(*parameter, 0) * 10 + letter - '0', 9999);
    else if (letter == ';')
        console->count += console->count + 1 < MOST_PARAMETERS;
    else if (letter == '>' || letter == '?')
        console->private_parameters |= 1 << console->count;
    else if (letter >= '@')
        console->state = PLAIN, obey_sequence(console, letter);
}

static void clear_page(struct Console *console)
{
    paint(console, JAM1, 0, 0, console->unit.cu_XMax, console->unit.cu_YMax);
    move_to(&console->unit, 0, 0);
}

static void obey_control(struct Console *console, UBYTE letter)
{
    enum { SHIFT_OUT = 14, SHIFT_IN, INDEX = 0x84, NEXT_LINE, SET_TAB = 0x88, REVERSE_INDEX = 0x8D };
    struct ConUnit *unit = &console->unit;
    console->state = PLAIN;
    switch (letter) {
    case '\a': return DisplayBeep(unit->cu_Window->WScreen);
    case '\b': return move_across(console, -1);
    case '\t': return move_by_tabs(unit, 1);
    case '\n': case NEXT_LINE: unit->cu_XCP = letter == NEXT_LINE || console->returns_on_feed ? 0 : unit->cu_XCP; /* fall through */
    case INDEX: return move_down(console, 1);
    case '\v': case REVERSE_INDEX: return move_down(console, -1);
    case '\f': return clear_page(console);
    case '\r': unit->cu_XCP = 0; return;
    case SHIFT_OUT: case SHIFT_IN: console->shift = letter == SHIFT_OUT ? 0x80 : 0; return;
    case SET_TAB: return change_tab(unit, true);
    case ESCAPE: console->state = AFTER_ESCAPE; return;
    case CSI:
        console->state = IN_SEQUENCE;
        console->count = console->private_parameters = 0;
        memset(console->parameters, 0xFF, sizeof console->parameters);
    }
}

static inline bool is_control(UBYTE letter) { return !(letter & 0x60); }

void write_console(struct Console *console, const UBYTE *text, LONG length)
{
    show_cursor(console, false);
    for (const UBYTE *end = text + length; text < end;) {
        UBYTE letter = *text;
        WORD run = 1;
        if (is_control(letter)) {
            obey_control(console, letter);
        } else if (console->state == IN_SEQUENCE) {
            read_sequence(console, letter);
        } else if (console->state == AFTER_ESCAPE && letter == 'c') {
            console->state = PLAIN, reset_console(console), clear_page(console);
        } else if (console->state == AFTER_ESCAPE) {
            if (letter >= '0')
                obey_control(console, letter >= '@' && letter < '`' ? letter + 0x40 : 0);
        } else {
            while (!console->shift && text + run < end && !is_control(text[run]) && console->unit.cu_XCP + run <= console->unit.cu_XMax)
                run++;
            print_letters(console, console->shift ? &(UBYTE){letter | console->shift} : text, run);
        }
        text += run;
    }
    show_cursor(console, true);
}
