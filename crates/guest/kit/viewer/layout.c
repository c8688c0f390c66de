/* Breaking a text into lines of spans. It runs twice: to count them, and to fill them in.
 * Styles come from a guide's @{b} and the like, or from the console's escape sequences. */
#include "viewer.h"

enum { TAB = 8, ESCAPE = 0x1B, CSI = 0x9B, COMMAND_BYTES = 12 };
/* A scroll bar has no more positions. */
enum { MOST_LINES = 0xFFFF };

struct Layout {
    struct Page *page;
    int columns, column, style;
    ULONG spans, lines;
    /* Where the last span's text ends, if more of the same could join it. */
    const char *joinable;
};

static void end_line(struct Layout *layout)
{
    layout->lines++;
    if (layout->page->lines)
        layout->page->lines[layout->lines] = layout->spans;
    layout->column = 0;
    layout->joinable = NULL;
}

static void add_span(struct Layout *layout, const char *text, int length, const char *link)
{
    struct Span *spans = layout->page->spans;
    length = min(length, layout->columns);
    if (layout->column + length > layout->columns)
        end_line(layout);
    if (text != layout->joinable || link) {
        if (spans)
            spans[layout->spans] = (struct Span){text, link, 0, layout->column, layout->style};
        layout->spans++;
    }
    if (spans)
        spans[layout->spans - 1].length += length;
    layout->column += length;
    layout->joinable = link ? NULL : text + length;
}

static void set_style(struct Layout *layout, int style, bool on)
{
    layout->style = on ? layout->style | style : layout->style & ~style;
}

/* Each of these three takes one thing from the text, and returns what follows it. */
static const char *take_escape(struct Layout *layout, const char *text)
{
    bool sequence = (UBYTE)*text++ == CSI || (*text == '[' && text++);
    while (sequence && *text >= ' ' && *text < '@') {
        LONG code;
        const char *after = parse_number(text, &code);
        if (after && (code == 0 || code == 1 || code == 3 || code == 4))
            set_style(layout, code == 1 ? FSF_BOLD : code == 3 ? FSF_ITALIC : code == 4 ? FSF_UNDERLINED : ~0, code);
        text = after ?: text + 1;
    }
    return text + (*text >= '@');
}

static const char *take_attribute(struct Layout *layout, const char *text)
{
    char word[COMMAND_BYTES];
    const char *rest = read_word(text += strlen("@{"), word, sizeof word);
    while (*text == ' ')
        text++;
    if (*text == '"') {
        add_span(layout, text + 1, max(0, rest - text - 2), rest);
    } else if (matches("(u|%)[biu]", word)) {
        char letter = to_upper(word[strlen(word) - 1]);
        set_style(layout, letter == 'B' ? FSF_BOLD : letter == 'I' ? FSF_ITALIC : FSF_UNDERLINED, !word[1]);
    } else if (matches("line|par", word)) {
        end_line(layout);
    } else if (matches("plain", word)) {
        layout->style = FS_NORMAL;
    }
    for (bool quoted = false; *rest && *rest != '\n' && (quoted || *rest != '}'); rest++)
        quoted ^= *rest == '"';
    return rest + (*rest == '}');
}

static const char *take_word(struct Layout *layout, const char *text)
{
    bool guide = layout->page->is_guide;
    text += guide && *text == '\\' && (text[1] == '@' || text[1] == '\\');
    int length = 1;
    while (*text != ' ' && length < layout->columns && (text[length] & 0x7F) > ' ' &&
           !(guide && (text[length] == '@' || text[length] == '\\')))
        length++;
    if (*text != ' ' || layout->column < layout->columns)
        add_span(layout, text, length, NULL);
    return text + length;
}

static struct Layout run(struct Page *page, const char *text, const char *end, int columns, int wrap)
{
    struct Layout layout = {page, columns};
    for (const char *start = text; text < end;) {
        bool command = page->is_guide && *text == '@';
        if (command && text[1] == '{') {
            text = take_attribute(&layout, text);
        } else if (command && (text == start || text[-1] == '\n')) {
            while (text < end && *text++ != '\n') {}
        } else if (*text == ESCAPE || (UBYTE)*text == CSI) {
            text = take_escape(&layout, text);
        } else if ((*text & 0x7F) >= ' ') {
            text = take_word(&layout, text);
        } else {
            if (*text == '\t')
                layout.column = min((layout.column + TAB) & -TAB, columns);
            else if (*text == '\n' && wrap == WRAP_PARAGRAPHS && layout.column && text[1] != '\n')
                layout.column = min(layout.column + 1, columns);
            else if (*text == '\n')
                end_line(&layout);
            text++;
        }
    }
    if (layout.column)
        end_line(&layout);
    return layout;
}

bool lay_out(struct Page *page, const char *start, const char *end, int columns, int wrap)
{
    struct Layout counted = run(page, start, end, columns, wrap);
    struct Span *spans = allocate((counted.spans + 1) * sizeof *spans);
    ULONG *lines = allocate((counted.lines + 1) * sizeof *lines);
    if (!spans || !lines) {
        release(spans);
        release(lines);
        set_error(ERROR_NO_FREE_STORE);
        return false;
    }
    page->spans = spans;
    page->lines = lines;
    page->line_count = min(run(page, start, end, columns, wrap).lines, MOST_LINES);
    return true;
}
