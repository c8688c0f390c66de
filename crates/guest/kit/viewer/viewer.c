/* The viewer's window: a pane of lines, whose links can be clicked, and buttons to move about. */
#include "../common/host.h"
#include "viewer.h"

enum { COLUMNS = 83, ROWS = 40, MOST_RETRACES = 16 };
enum { TEXT = FIRST_ID, CONTENTS, RETRACE, PREVIOUS, NEXT };

struct Viewer {
    struct Pane pane;
    struct Dialog *dialog;
    struct Page page;
    int visited;
    struct Visit { char path[PATH_BYTES], node[NODE_BYTES]; int top; } visits[MOST_RETRACES];
    char target[PATH_BYTES], path[PATH_BYTES];
};

static struct Box box_of(struct Dialog *dialog, const struct Span *span, struct Box line)
{
    return (struct Box){line.x + span->column * dialog->column_width, line.y, span->length * dialog->column_width, line.height};
}

static void draw_spans(struct Dialog *dialog, struct Pane *pane, int line, struct Box box)
{
    const struct Page *page = &((struct Viewer *)pane)->page;
    for (const struct Span *span = page->spans + page->lines[line]; span < page->spans + page->lines[line + 1]; span++) {
        if (span->link)
            fill_box(dialog, dialog->fill_pen, box_of(dialog, span, (struct Box){box.x, box.y, 0, box.height - 1}));
        if (span->style)
            SetSoftStyle(dialog->port, span->style, ~0);
        draw_text(dialog, span->link ? dialog->fill_text_pen : dialog->text_pen,
                  box_of(dialog, span, (struct Box){box.x, box.y, 0, box.height - 1}), span->text, span->length);
        if (span->style)
            SetSoftStyle(dialog->port, FS_NORMAL, ~0);
    }
}

static bool show(struct Viewer *viewer, const char *path, const char *node, int top)
{
    struct Dialog *dialog = viewer->dialog;
    if (!load_page(&viewer->page, path, node, viewer->pane.box.width / dialog->column_width))
        return false;
    SetWindowTitles(dialog->window, viewer->page.title, (char *)-1);
    viewer->pane.count = viewer->page.line_count;
    viewer->pane.top = top;
    refresh_pane(dialog, &viewer->pane);
    return true;
}

/* A target is a node of this file, or FILE/NODE, where the file may lie beside this one. */
static void go_to(struct Viewer *viewer, const char *target, int top)
{
    if (viewer->visited == MOST_RETRACES)
        memmove(viewer->visits, viewer->visits + 1, --viewer->visited * sizeof *viewer->visits);
    struct Visit *here = &viewer->visits[viewer->visited];
    copy_text(here->path, viewer->page.path, PATH_BYTES);
    copy_text(here->node, viewer->page.node, NODE_BYTES);
    here->top = viewer->pane.top;
    copy_text(viewer->target, target, PATH_BYTES);
    bool shown = *target && show(viewer, here->path, viewer->target, top);
    char *node = (char *)file_part(viewer->target);
    if (!shown && node > viewer->target) {
        node[-1] = 0;
        copy_text(viewer->path, here->path, PATH_BYTES);
        *(char *)file_part(viewer->path) = 0;
        add_part(viewer->path, viewer->target, PATH_BYTES);
        shown = show(viewer, viewer->path, node, top) || show(viewer, viewer->target, node, top);
    }
    if (shown)
        viewer->visited++;
    else
        DisplayBeep(viewer->dialog->window->WScreen);
}

/* Returns false if the link closes the viewer. */
static bool follow_click(struct Viewer *viewer)
{
    const struct Page *page = &viewer->page;
    int line = viewer->pane.selected;
    for (const struct Span *span = page->spans + page->lines[line]; span < page->spans + page->lines[line + 1]; span++) {
        struct Box box = box_of(viewer->dialog, span, viewer->pane.box);
        if (!span->link || (UWORD)(viewer->dialog->click.x - box.x) >= box.width)
            continue;
        char command[12], number[8];
        LONG top = 0;
        const char *rest = read_word(span->link, command, sizeof command);
        read_word(read_word(rest, viewer->target, PATH_BYTES), number, sizeof number);
        parse_number(number, &top);
        if (matches("(a|%)link", command))
            go_to(viewer, viewer->target, top);
        else if (matches("close|quit", command))
            return false;
        else
            report_missing("amigaguide.library", "a link that runs a command");
        break;
    }
    return true;
}

static void answer_key(struct Viewer *viewer)
{
    struct Pane *pane = &viewer->pane;
    int lines = 0;
    switch (viewer->dialog->key) {
    case RAWKEY_CRSRUP: lines = -1; break;
    case RAWKEY_CRSRDOWN: case RAWKEY_RETURN: lines = 1; break;
    case RAWKEY_BACKSPACE: lines = 1 - pane->visible; break;
    case RAWKEY_SPACE: lines = pane->visible - 1; break;
    }
    scroll_pane(viewer->dialog, pane, pane->top + lines);
}

static void browse(struct Viewer *viewer)
{
    for (int event; (event = next_event(viewer->dialog)) != CANCEL;) {
        if (event == TEXT && !follow_click(viewer))
            return;
        if (event == KEY)
            answer_key(viewer);
        if (event == CONTENTS || event == PREVIOUS || event == NEXT)
            go_to(viewer, event == CONTENTS ? viewer->page.contents : event == NEXT ? viewer->page.next : viewer->page.previous, 0);
        if (event == RETRACE && viewer->visited) {
            const struct Visit *last = &viewer->visits[--viewer->visited];
            show(viewer, last->path, last->node, last->top);
        }
    }
}

bool view(struct Screen *screen, const char *path, const char *node)
{
    if (kind_of(path) >= 0) {
        set_error(ERROR_OBJECT_NOT_FOUND);
        return false;
    }
    LONG error = ERROR_NO_FREE_STORE;
    if (view_picture(path, &error))
        return set_error(error), !error;
    struct Viewer *viewer = allocate(sizeof *viewer);
    struct Dialog *dialog = viewer ? open_dialog(&(struct Venue){NULL, screen, file_part(path)}, COLUMNS, ROWS) : NULL;
    if (dialog) {
        viewer->dialog = dialog;
        viewer->pane.draw = draw_spans;
        dialog->interruptions = SIGBREAKF_CTRL_C;
        add_pane(dialog, TEXT, grid(dialog, 0, 0, dialog->columns, dialog->rows - 1), &viewer->pane);
        APTR requesters = silence_requesters();
        error = show(viewer, path, node ?: "", 0) ? 0 : IoErr();
        if (!error) {
            static const struct Button buttons[] = {
                {CONTENTS, "Contents"}, {RETRACE, "Retrace"}, {PREVIOUS, "Previous"}, {NEXT, "Next"}, {CANCEL, "Close"},
            };
            int first = viewer->page.is_guide ? 0 : COUNT(buttons) - 1;
            add_buttons(dialog, buttons + first, COUNT(buttons) - first);
            browse(viewer);
        }
        this_process()->pr_WindowPtr = requesters;
        close_dialog(dialog);
        free_page(&viewer->page);
    }
    release(viewer);
    set_error(error);
    return !error;
}
