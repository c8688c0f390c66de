/* Plain texts as data type objects. They scroll by lines and by letters of the system's font. */
#include "datatypes.h"

enum { TDTA_Buffer = DTA + 300, TDTA_BufferLen, TAB_COLUMNS = 8, MOST_COLUMNS = 200 };

/* Writes a line with its tabs as spaces, from a column on, and returns the next. */
static const char *expand(const char *line, LONG first, char *to, LONG *columns)
{
    memset(to, ' ', MOST_COLUMNS);
    for (*columns = 0; *line && *line != '\n'; line++) {
        if ((UBYTE)*line >= ' ' && (ULONG)(*columns - first) < MOST_COLUMNS)
            to[*columns - first] = *line;
        *columns += *line == '\t' ? TAB_COLUMNS - *columns % TAB_COLUMNS : (UBYTE)*line >= ' ';
    }
    return line + (*line != 0);
}

static LONG load(struct Data *data)
{
    data->down.unit = GfxBase->DefaultFont->tf_YSize;
    data->across.unit = GfxBase->DefaultFont->tf_XSize;
    for (const char *line = data->file; *line; data->down.total++) {
        LONG columns;
        line = expand(line, 0, data->own, &columns);
        data->across.total = max(data->across.total, columns);
    }
    return 0;
}

static bool get(struct Data *data, ULONG tag, ULONG *value)
{
    return (tag == TDTA_Buffer || tag == TDTA_BufferLen) && (*value = tag == TDTA_Buffer ? (LONG)data->file : data->size, true);
}

static void draw(struct Data *data, struct RastPort *given, struct IBox box, LONG left, LONG top)
{
    struct RastPort port = *given;
    const char *line = data->file;
    SetFont(&port, GfxBase->DefaultFont);
    SetABPenDrMd(&port, 1, 0, JAM2);
    for (LONG row = -top, columns; row < box.Height / data->down.unit; row++) {
        line = expand(line, left, data->own, &columns);
        Move(&port, box.Left, box.Top + row * data->down.unit + port.TxBaseline);
        if (row >= 0)
            Text(&port, data->own, min(box.Width / data->across.unit, MOST_COLUMNS));
    }
}

const struct Kind text_kind = {
    {"ASCII", "ascii", "#?", NULL, MAKE_ID('t', 'e', 'x', 't'), MAKE_ID('a', 's', 'c', 'i'), .dth_Flags = DTF_ASCII},
    MOST_COLUMNS, load, .get = get, .draw = draw};
