/* A scrolling pane of lines. */
#include "dialog.h"

enum { SCROLLER_WIDTH = 16, INSET = 4 };

static void draw_name(struct Dialog *dialog, struct Pane *pane, int line, struct Box box)
{
    static const char *const kinds[] = {"Drawer", "%d", "Volume", "Device", "Assign"};
    const struct Name *name = pane->names.at[line];
    bool is_lit = line == pane->selected || name->is_marked;
    int pen = is_lit ? dialog->fill_text_pen : dialog->text_pen;
    if (is_lit)
        fill_box(dialog, dialog->fill_pen, box);
    if (name->rank >= RANK_DRAWER) {
        char remark[12];
        int length = format(remark, sizeof remark, kinds[name->rank - RANK_DRAWER], name->value);
        int width = length * dialog->column_width;
        box.width -= width + dialog->column_width;
        draw_text(dialog, pen, (struct Box){box.x + box.width + dialog->column_width, box.y, width, box.height}, remark, length);
    }
    draw_text(dialog, pen, box, name->text, strlen(name->text));
}

void add_pane(struct Dialog *dialog, int id, struct Box box, struct Pane *pane)
{
    box.width -= SCROLLER_WIDTH;
    draw_bevel(dialog, box, false);
    pane->visible = (box.height - 2) / dialog->line_height;
    int height = pane->visible * dialog->line_height;
    pane->box = (struct Box){box.x + INSET, box.y + (box.height - height) / 2, box.width - 2 * INSET, height};
    pane->draw = pane->draw ?: draw_name;
    pane->selected = -1;
    pane->scroller = add_slider(dialog, id, (struct Box){box.x + box.width, box.y, SCROLLER_WIDTH, box.height}, FREEVERT);
    pane->scroller->gadget.UserData = add_area(dialog, id, pane->box)->gadget.UserData = pane;
    dialog->panes[dialog->panes[0] != NULL] = pane;
}

void draw_line(struct Dialog *dialog, struct Pane *pane, int line, bool clear)
{
    if (line < pane->top || line >= pane->top + pane->visible || line >= pane->count)
        return;
    struct Box box = {pane->box.x, pane->box.y + (line - pane->top) * dialog->line_height, pane->box.width, dialog->line_height};
    if (clear)
        fill_box(dialog, dialog->back_pen, box);
    pane->draw(dialog, pane, line, box);
}

static void move_scroller(struct Dialog *dialog, struct Pane *pane)
{
    if (dialog->dragged != pane->scroller)
        set_slider(dialog, pane->scroller, pane->top, pane->visible, pane->count);
}

void refresh_pane(struct Dialog *dialog, struct Pane *pane)
{
    if (pane->draw == draw_name)
        pane->count = pane->names.count;
    pane->top = clamp(pane->top, 0, pane->count - pane->visible);
    fill_box(dialog, dialog->back_pen, pane->box);
    for (int i = 0; i < pane->visible; i++)
        draw_line(dialog, pane, pane->top + i, false);
    move_scroller(dialog, pane);
}

void scroll_pane(struct Dialog *dialog, struct Pane *pane, int top)
{
    int step = clamp(top, 0, pane->count - pane->visible) - pane->top, fresh = step < 0 ? -step : step;
    pane->top += step;
    if (fresh >= pane->visible) {
        refresh_pane(dialog, pane);
    } else if (step) {
        struct Box box = pane->box;
        SetBPen(dialog->port, dialog->back_pen);
        ScrollRaster(dialog->port, 0, step * dialog->line_height, box.x, box.y, box.x + box.width - 1, box.y + box.height - 1);
        for (int i = 0; i < fresh; i++)
            draw_line(dialog, pane, pane->top + (step < 0 ? i : pane->visible - fresh + i), false);
        move_scroller(dialog, pane);
    }
}

void select_line(struct Dialog *dialog, struct Pane *pane, int line)
{
    int before = pane->selected;
    pane->selected = line;
    if (pane->draw == draw_name && line != before) {
        draw_line(dialog, pane, before, true);
        draw_line(dialog, pane, line, true);
    }
    scroll_pane(dialog, pane, clamp(pane->top, line - pane->visible + 1, line));
}

bool click_pane(struct Dialog *dialog, struct Pane *pane, const struct IntuiMessage *click)
{
    int line = pane->top + clamp((click->MouseY - pane->box.y) / dialog->line_height, 0, pane->visible - 1);
    if (line >= pane->count)
        return false;
    pane->double_click = line == pane->selected && DoubleClick(pane->seconds, pane->micros, click->Seconds, click->Micros);
    pane->seconds = click->Seconds;
    pane->micros = click->Micros;
    select_line(dialog, pane, line);
    return true;
}
