/* How each kind of gadget answers the mouse. */
#include "gadtools.h"

enum { TICKS_BEFORE_REPEAT = 3, SHIFT_KEYS = IEQUALIFIER_LSHIFT | IEQUALIFIER_RSHIFT };

static inline bool is_release(const struct gpInput *input) { return input->gpi_IEvent->ie_Class == IECLASS_RAWMOUSE && input->gpi_IEvent->ie_Code == SELECTUP; }

static Point pointer_of(struct Tool *tool, const struct gpInput *input)
{
    return (Point){gadget_of(tool)->LeftEdge + input->gpi_Mouse.X, gadget_of(tool)->TopEdge + input->gpi_Mouse.Y};
}

static void update(struct Tool *tool, const struct gpInput *input) { redraw_gadget(gadget_of(tool), input->gpi_GInfo, GREDRAW_UPDATE); }

static void move_to(struct Tool *tool, const struct gpInput *input, LONG value)
{
    value = clamp(value, tool->least, tool->most);
    if (value == tool->value)
        return;
    tool->value = value;
    update(tool, input);
    if (tool->kind != LISTVIEW_KIND)
        report(input->gpi_GInfo->gi_Window, IDCMP_MOUSEMOVE, value, tool);
}

/* A click beside the knob moves by a level or by a page. */
static void work_knob(struct Tool *tool, const struct gpInput *input)
{
    struct gpInput own = *input;
    UWORD *pot = tool->is_vertical ? &tool->prop.VertPot : &tool->prop.HorizPot, before = *pot;
    bool is_inverted = tool->kind == SLIDER_KIND && tool->is_vertical;
    GadgetMouse(&tool->knob, own.gpi_GInfo, &own.gpi_Mouse.X);
    serve_proportional(&tool->knob, (Msg)&own);
    if (*pot == before)
        return;
    LONG page = tool->kind == SLIDER_KIND ? 1 : max(tool->visible - 1, 1);
    if (tool->prop.Flags & KNOBHIT)
        move_to(tool, input, tool->least + ((ULONG)(is_inverted ? MAXPOT - *pot : *pot) * (tool->most - tool->least) + MAXPOT / 2) / MAXPOT);
    else
        move_to(tool, input, tool->value + ((*pot > before) != is_inverted ? page : -page));
}

static void work_list(struct Tool *tool, const struct gpInput *input)
{
    WORD y = input->gpi_Mouse.Y - 2, row = y < 0 ? -1 : min(y / tool->step, tool->visible);
    if (input->gpi_IEvent->ie_Class == IECLASS_TIMER && (row < 0 || row == tool->visible))
        move_to(tool, input, tool->value + (row < 0 ? -1 : 1));
    LONG line = min(tool->value + clamp(row, 0, tool->visible - 1), tool->total - 1);
    if (line != tool->selected || input->MethodID == GM_GOACTIVE)
        tool->selected = line, update(tool, input);
}

static enum Held part_at(struct Tool *tool, Point at)
{
    struct IBox less = arrow_box(tool, LESS_HELD), more = arrow_box(tool, MORE_HELD);
    if (box_has(&less, at.x, at.y) || box_has(&more, at.x, at.y))
        return box_has(&less, at.x, at.y) ? LESS_HELD : MORE_HELD;
    if (tool->kind != LISTVIEW_KIND || at.x >= less.Left)
        return KNOB_HELD;
    return tool->is_read_only || !tool->list || tool->value + (at.y - tool->box.Top - 2) / tool->step >= tool->total ? NOTHING_HELD : LIST_HELD;
}

static ULONG work_scrolling(struct Tool *tool, const struct gpInput *input)
{
    bool is_press = input->MethodID == GM_GOACTIVE;
    if (is_press)
        tool->held = part_at(tool, pointer_of(tool, input)), tool->ticks = 0;
    bool repeats = input->gpi_IEvent->ie_Class == IECLASS_TIMER && ++tool->ticks > TICKS_BEFORE_REPEAT;
    if (tool->held == KNOB_HELD)
        work_knob(tool, input);
    else if (tool->held == LIST_HELD)
        work_list(tool, input);
    else if (tool->held && (is_press || repeats))
        update(tool, input), move_to(tool, input, tool->value + (tool->held == LESS_HELD ? -1 : 1));
    *input->gpi_Termination = tool->held == LIST_HELD ? tool->selected : tool->value;
    if (tool->held && !is_release(input))
        return GMR_MEACTIVE;
    if (tool->held == LIST_HELD)
        show_selection(tool, input->gpi_GInfo->gi_Window);
    return GMR_NOREUSE | (tool->kind != LISTVIEW_KIND || tool->held == LIST_HELD ? GMR_VERIFY : 0);
}

static ULONG work_button(struct Tool *tool, const struct gpInput *input)
{
    struct Gadget *gadget = gadget_of(tool);
    Point at = pointer_of(tool, input);
    bool is_over = box_has(&tool->box, at.x, at.y), toggles = gadget->Activation & GACT_TOGGLESELECT;
    if (toggles ? input->MethodID == GM_GOACTIVE : !(gadget->Flags & GFLG_SELECTED) == is_over)
        gadget->Flags ^= GFLG_SELECTED, update(tool, input);
    if (!is_release(input))
        return GMR_MEACTIVE;
    if (is_over && tool->kind == CYCLE_KIND && tool->total)
        *input->gpi_Termination = tool->value = (tool->value + (input->gpi_IEvent->ie_Qualifier & SHIFT_KEYS ? tool->total - 1 : 1)) % tool->total;
    return GMR_NOREUSE | (is_over ? GMR_VERIFY : 0);
}

static ULONG work_palette(struct Tool *tool, const struct gpInput *input)
{
    Point at = pointer_of(tool, input);
    for (WORD i = 0; i < tool->total && input->gpi_IEvent->ie_Class == IECLASS_RAWMOUSE; i++) {
        struct IBox box = palette_box(tool, i);
        UBYTE pen = tool->colors ? tool->colors[i] : tool->least + i;
        if (box_has(&box, at.x, at.y) && pen != tool->value)
            tool->value = pen, update(tool, input);
    }
    *input->gpi_Termination = tool->value;
    return is_release(input) ? GMR_NOREUSE | GMR_VERIFY : GMR_MEACTIVE;
}

static ULONG work(struct Tool *tool, const struct gpInput *input)
{
    switch (input->gpi_IEvent ? tool->kind : GENERIC_KIND) {
    case BUTTON_KIND: case CYCLE_KIND: return work_button(tool, input);
    case LISTVIEW_KIND: case SCROLLER_KIND: case SLIDER_KIND: return work_scrolling(tool, input);
    case PALETTE_KIND: return work_palette(tool, input);
    case CHECKBOX_KIND:
        *input->gpi_Termination = ((gadget_of(tool)->Flags ^= GFLG_SELECTED) & GFLG_SELECTED) != 0;
        return update(tool, input), GMR_NOREUSE | GMR_VERIFY;
    case MX_KIND:
        *input->gpi_Termination = tool->value = min(input->gpi_Mouse.Y / tool->step, tool->most);
        update(tool, input);
    }
    return GMR_NOREUSE;
}

static ULONG serve_tool(struct Hook *hook, struct Tool *tool, Msg message)
{
    struct Gadget *gadget = gadget_of(tool);
    const struct gpRender *render = (APTR)message;
    if (message->MethodID == GM_HITTEST)
        return tool->kind == TEXT_KIND || tool->kind == NUMBER_KIND ? 0 : GMR_GADGETHIT;
    if (message->MethodID == GM_RENDER)
        return draw_tool(tool, render->gpr_RPort, render->gpr_GInfo, render->gpr_Redraw == GREDRAW_REDRAW), 0;
    if (tool->kind == STRING_KIND || tool->kind == INTEGER_KIND)
        return serve_string(gadget, message);
    if (message->MethodID == GM_GOACTIVE || message->MethodID == GM_HANDLEINPUT)
        return work(tool, (APTR)message);
    if (message->MethodID == GM_GOINACTIVE) {
        if (tool->kind != CHECKBOX_KIND && !(gadget->Activation & GACT_TOGGLESELECT))
            gadget->Flags &= ~GFLG_SELECTED;
        tool->held = NOTHING_HELD;
        redraw_gadget(gadget, render->gpr_GInfo, GREDRAW_UPDATE);
    }
    return 0;
}
ENTRY(ULONG, tool_hook_entry, serve_tool, a0, a2, a1)
const struct Hook tool_hook = {.h_Entry = (APTR)tool_hook_entry};
