/* Drawing, and the gadgets of a dialog. Their imagery is drawn once, into a smart-refresh window. */
#include "dialog.h"

enum { LABEL_COLUMNS = 8, BUTTON_COLUMNS = 12 };

struct Box grid(struct Dialog *dialog, int column, int row, int columns, int rows)
{
    return (struct Box){dialog->left + column * dialog->column_width, dialog->top + row * dialog->row_height,
                        columns * dialog->column_width, rows * dialog->row_height - 2};
}

void fill_box(struct Dialog *dialog, int pen, struct Box box)
{
    SetAPen(dialog->port, pen);
    if (box.width > 0 && box.height > 0)
        RectFill(dialog->port, box.x, box.y, box.x + box.width - 1, box.y + box.height - 1);
}

void draw_bevel(struct Dialog *dialog, struct Box box, bool raised)
{
    int upper = raised ? dialog->shine_pen : dialog->shadow_pen;
    int lower = raised ? dialog->shadow_pen : dialog->shine_pen;
    fill_box(dialog, upper, (struct Box){box.x, box.y, box.width, 1});
    fill_box(dialog, upper, (struct Box){box.x, box.y, 1, box.height});
    fill_box(dialog, lower, (struct Box){box.x + 1, box.y + box.height - 1, box.width - 1, 1});
    fill_box(dialog, lower, (struct Box){box.x + box.width - 1, box.y + 1, 1, box.height - 1});
}

int draw_text(struct Dialog *dialog, int pen, struct Box box, const char *text, int length)
{
    length = clamp(box.width / dialog->column_width, 0, length);
    SetAPen(dialog->port, pen);
    Move(dialog->port, box.x, box.y + (box.height - dialog->font->tf_YSize + 1) / 2 + dialog->font->tf_Baseline);
    if (length)
        Text(dialog->port, text, length);
    return length * dialog->column_width;
}

void draw_label(struct Dialog *dialog, struct Box box, const char *text)
{
    fill_box(dialog, dialog->back_pen, box);
    draw_text(dialog, dialog->text_pen, box, text, strlen(text));
}

static struct Control *new_control(struct Dialog *dialog, int id, struct Box box, int type, int activation)
{
    struct Control *control = &dialog->controls[dialog->control_count++];
    control->gadget = (struct Gadget){NULL, box.x, box.y, box.width, box.height, GFLG_GADGHCOMP, activation, type, .GadgetID = id};
    return control;
}

static struct Control *attach(struct Dialog *dialog, struct Control *control)
{
    AddGadget(dialog->window, &control->gadget, -1);
    if (control->gadget.SpecialInfo)
        RefreshGList(&control->gadget, dialog->window, NULL, 1);
    return control;
}

struct Control *add_area(struct Dialog *dialog, int id, struct Box box)
{
    struct Control *area = new_control(dialog, id, box, GTYP_BOOLGADGET, GACT_RELVERIFY);
    area->gadget.Flags = GFLG_GADGHNONE;
    return attach(dialog, area);
}

void add_buttons(struct Dialog *dialog, const struct Button *buttons, int count)
{
    struct Box row = grid(dialog, 0, dialog->rows - 1, dialog->columns, 1);
    int shown = 0, longest = BUTTON_COLUMNS - 2, letters = 0;
    for (int i = 0; i < count; i++)
        if (buttons[i].label)
            shown++, letters += strlen(buttons[i].label) + 1, longest = max(longest, strlen(buttons[i].label));
    int even = min((longest + 2) * dialog->column_width, row.width / max(shown, 1) - 2);
    /* Buttons are all as wide as each other, unless that would cut a label. */
    bool is_even = even >= longest * dialog->column_width + 4 || letters * dialog->column_width > row.width;
    int spare = row.width - (is_even ? shown * even : letters * dialog->column_width);
    for (int i = 0, place = 0, used = 0; i < count; i++) {
        if (!buttons[i].label)
            continue;
        int length = strlen(buttons[i].label), width = is_even ? even : (length + 1) * dialog->column_width;
        int x = shown == 1 ? spare / 2 : used + spare * place++ / (shown - 1);
        struct Box box = {row.x + x, row.y, width, row.height};
        int indent = max(2, (width - length * dialog->column_width) / 2);
        used += width;
        draw_bevel(dialog, box, true);
        draw_text(dialog, dialog->text_pen, (struct Box){box.x + indent, box.y, width - indent, box.height},
                  buttons[i].label, length);
        if (buttons[i].shortcut) {
            int left = box.x + indent + (buttons[i].shortcut - buttons[i].label) * dialog->column_width;
            fill_box(dialog, dialog->text_pen, (struct Box){left, box.y + box.height - 2, dialog->column_width, 1});
        }
        attach(dialog, new_control(dialog, buttons[i].id, box, GTYP_BOOLGADGET, GACT_RELVERIFY));
    }
}

struct Control *add_field(struct Dialog *dialog, int id, int row, const char *label, char *text, int size)
{
    int start = *label ? LABEL_COLUMNS : 0;
    struct Box box = grid(dialog, start, row, dialog->columns - start, 1);
    draw_label(dialog, grid(dialog, 0, row, start, 1), label);
    draw_bevel(dialog, box, false);
    struct Box inside = {box.x + 4, box.y + 2, box.width - 8, dialog->font->tf_YSize};
    struct Control *field = new_control(dialog, id, inside, GTYP_STRGADGET, GACT_RELVERIFY);
    field->string = (struct StringInfo){text, .BufferPos = strlen(text), .MaxChars = size};
    field->gadget.SpecialInfo = &field->string;
    if (has_version(IntuitionBase, KICKSTART_2 + 1)) {
        field->extension.Font = dialog->font;
        field->extension.Pens[0] = field->extension.ActivePens[0] = dialog->text_pen;
        field->extension.Pens[1] = field->extension.ActivePens[1] = dialog->back_pen;
        field->string.Extension = &field->extension;
        field->gadget.Flags |= GFLG_STRINGEXTEND;
    }
    return attach(dialog, field);
}

void set_field(struct Dialog *dialog, struct Control *field, const char *text)
{
    RemoveGadget(dialog->window, &field->gadget);
    copy_text(field->string.Buffer, text, field->string.MaxChars);
    field->string.BufferPos = field->string.NumChars = strlen(field->string.Buffer);
    field->string.DispPos = 0;
    attach(dialog, field);
}

struct Control *add_slider(struct Dialog *dialog, int id, struct Box box, int direction)
{
    draw_bevel(dialog, box, false);
    struct Box inside = {box.x + 2, box.y + 1, box.width - 4, box.height - 2};
    struct Control *slider = new_control(dialog, id, inside, GTYP_PROPGADGET, GACT_RELVERIFY | GACT_IMMEDIATE | GACT_FOLLOWMOUSE);
    slider->prop = (struct PropInfo){AUTOKNOB | PROPNEWLOOK | direction, 0, 0, MAXBODY, MAXBODY};
    slider->gadget.SpecialInfo = &slider->prop;
    slider->gadget.GadgetRender = &slider->knob;
    AddGadget(dialog->window, &slider->gadget, -1);
    return slider;
}

void set_slider(struct Dialog *dialog, struct Control *slider, int value, int visible, int total)
{
    bool across = slider->prop.Flags & FREEHORIZ, movable = total > visible;
    ULONG pot = movable ? (ULONG)MAXPOT * value / (total - visible) : 0;
    ULONG body = movable ? (ULONG)MAXBODY * visible / total : MAXBODY;
    NewModifyProp(&slider->gadget, dialog->window, NULL, slider->prop.Flags, across ? pot : 0, across ? 0 : pot,
                  across ? body : MAXBODY, across ? MAXBODY : body, 1);
}

int slider_value(const struct Control *slider, int highest)
{
    ULONG pot = slider->prop.Flags & FREEHORIZ ? slider->prop.HorizPot : slider->prop.VertPot;
    return (pot * highest + MAXPOT / 2) / MAXPOT;
}
