/* String gadgets. A key is worked on a copy of the text, first by the global edit hook and then by the gadget's own. */
#include "intuition.h"

#include "amiga/keymap.h"

enum { SHIFT_KEYS = IEQUALIFIER_LSHIFT | IEQUALIFIER_RSHIFT, CONTROL_X = 0x18 };

static struct StringExtend *extension_of(const struct Gadget *gadget)
{
    return gadget->Flags & GFLG_STRINGEXTEND || gadget->Activation & GACT_STRINGEXTEND ? ((struct StringInfo *)gadget->SpecialInfo)->Extension : NULL;
}

static void use_string_font(struct RastPort *rp, const struct Gadget *gadget)
{
    if (extension_of(gadget) && extension_of(gadget)->Font)
        SetFont(rp, extension_of(gadget)->Font);
}

/* Scrolls to the cursor, and gives where the first letter shown begins. */
static WORD lay_out(struct RastPort *rp, struct Gadget *gadget, WORD width)
{
    struct StringInfo *string = gadget->SpecialInfo;
    const char *text = string->Buffer;
    WORD length = string->NumChars = strlen(text), cursor = string->BufferPos = clamp(string->BufferPos, 0, length);
    WORD cursor_width = gadget->Flags & GFLG_SELECTED ? TextLength(rp, cursor < length ? text + cursor : "n", 1) : 0;
    WORD whole = TextLength(rp, text, length) + (cursor == length ? cursor_width : 0);
    string->DispPos = whole <= width ? 0 : clamp(string->DispPos, 0, cursor_width ? cursor : length);
    while (cursor_width && string->DispPos < cursor && TextLength(rp, text + string->DispPos, cursor - string->DispPos) + cursor_width > width)
        string->DispPos++;
    string->DispCount = fit_text(rp, text + string->DispPos, width);
    WORD spare = max(width - whole, 0);
    return gadget->Activation & GACT_STRINGCENTER ? spare / 2 : gadget->Activation & GACT_STRINGRIGHT ? spare : 0;
}

static void draw_string(struct RastPort *rp, struct Gadget *gadget, const struct GadgetInfo *info, bool is_whole)
{
    struct StringInfo *string = gadget->SpecialInfo;
    const struct StringExtend *extension = extension_of(gadget);
    struct IBox box = gadget_box(gadget, info);
    bool is_active = gadget->Flags & GFLG_SELECTED && gadget->Activation & GACT_ACTIVEGADGET;
    const UBYTE *pens = !extension ? (const UBYTE[]){1, 0} : is_active ? extension->ActivePens : extension->Pens;
    if (is_whole)
        draw_gadget_imagery(rp, gadget, info), draw_gadget_label(rp, gadget, info);
    if (!string->Buffer)
        return;
    use_string_font(rp, gadget);
    WORD left = box.Left + lay_out(rp, gadget, box.Width), top = box.Top + (is_custom(gadget) ? max(0, box.Height - rp->TxHeight) / 2 : 0);
    const char *text = string->Buffer + string->DispPos;
    string->CLeft = box.Left, string->CTop = box.Top;
    fill_box(rp, pens[1], box.Left, top, box.Width, rp->TxHeight);
    write_text(rp, pens[0], left, top, text, string->DispCount);
    if (is_active)
        invert_box(rp, left + TextLength(rp, text, string->BufferPos - string->DispPos), top,
                   TextLength(rp, string->BufferPos < string->NumChars ? string->Buffer + string->BufferPos : "n", 1), rp->TxHeight);
    ghost_if_disabled(rp, gadget, info);
}

static void cut(struct SGWork *work, WORD from, WORD to, UWORD operation)
{
    if (from >= to || work->Modes & SGM_FIXEDFIELD)
        return;
    memmove(work->WorkBuffer + from, work->WorkBuffer + to, work->NumChars - to + 1);
    work->NumChars -= to - from, work->BufferPos = from, work->EditOp = operation;
}

static void type_letter(struct SGWork *work, UBYTE letter)
{
    char *at = work->WorkBuffer + work->BufferPos;
    bool replaces = work->Modes & (SGM_REPLACE | SGM_FIXEDFIELD) && *at;
    bool is_digit = (letter >= '0' && letter <= '9') || (!work->BufferPos && (letter == '-' || letter == '+'));
    if ((work->Modes & SGM_LONGINT && !is_digit) || (!replaces && (work->Modes & SGM_FIXEDFIELD || work->NumChars + 1 >= work->StringInfo->MaxChars))) {
        work->EditOp = EO_BADFORMAT, work->Actions = SGA_BEEP;
        return;
    }
    if (!replaces)
        memmove(at + 1, at, work->NumChars++ - work->BufferPos + 1);
    *at = letter;
    work->BufferPos++, work->EditOp = replaces ? EO_REPLACECHAR : EO_INSERTCHAR;
}

/* The standard edit hook. */
ULONG edit_string(struct SGWork *work, const ULONG *command)
{
    if (*command != SGH_KEY)
        return *command == SGH_CLICK;
    UWORD key = work->IEvent->ie_Code, held = work->IEvent->ie_Qualifier;
    WORD at = work->BufferPos, before = held & SHIFT_KEYS ? 0 : max(at - 1, 0), after = held & SHIFT_KEYS ? work->NumChars : min(at + 1, work->NumChars);
    UBYTE shortcut = held & IEQUALIFIER_RCOMMAND ? to_upper(work->Code) : 0;
    if (key == RAWKEY_CRSRLEFT || key == RAWKEY_CRSRRIGHT) {
        work->BufferPos = key == RAWKEY_CRSRLEFT ? before : after, work->EditOp = EO_MOVECURSOR;
    } else if (key == RAWKEY_BACKSPACE) {
        cut(work, before, at, EO_DELBACKWARD);
    } else if (key == RAWKEY_DEL) {
        cut(work, at, after, EO_DELFORWARD);
    } else if (key == RAWKEY_RETURN || key == RAWKEY_ENTER) {
        work->Code = 0, work->EditOp = EO_ENTER, work->Actions |= SGA_END;
    } else if (key == RAWKEY_TAB && work->Gadget->Flags & GFLG_TABCYCLE) {
        work->Code = '\t', work->EditOp = EO_ENTER, work->Actions |= SGA_END | (held & SHIFT_KEYS ? SGA_PREVACTIVE : SGA_NEXTACTIVE);
    } else if (key == RAWKEY_HELP && work->Modes & SGM_EXITHELP) {
        work->Code = RAWKEY_HELP, work->EditOp = EO_ENTER, work->Actions |= SGA_END;
    } else if (shortcut == 'X' || work->Code == CONTROL_X) {
        cut(work, 0, work->NumChars, EO_CLEAR);
    } else if (shortcut == 'Q' && INTUITION->active.undo) {
        copy_text(work->WorkBuffer, INTUITION->active.undo, work->StringInfo->MaxChars);
        work->BufferPos = work->NumChars = strlen(work->WorkBuffer), work->EditOp = EO_RESET;
    } else if (shortcut) {
        work->Actions = SGA_END | SGA_REUSE;
    } else if ((work->Code & 0x7F) >= ' ' || (work->Code && work->Modes & SGM_NOFILTER)) {
        type_letter(work, work->Code);
    }
    work->LongInt = 0;
    parse_number(work->WorkBuffer + (*work->WorkBuffer == '+'), &work->LongInt);
    return true;
}

struct Hook *SetEditHook(struct Hook *hook)
{
    struct Hook *old = INTUITION->edit_hook;
    INTUITION->edit_hook = hook;
    return old;
}

static ULONG edit(struct Gadget *gadget, const struct gpInput *input, ULONG command, WORD cursor)
{
    struct StringInfo *string = gadget->SpecialInfo;
    const struct StringExtend *extension = extension_of(gadget);
    UBYTE letters[2];
    char *copy = allocate(max(string->MaxChars, string->NumChars) + 2);
    if (!copy)
        return GMR_MEACTIVE;
    struct SGWork work = {gadget, string, memcpy(copy, string->Buffer, string->NumChars), string->Buffer, INTUITION->active.edit_modes, input->gpi_IEvent, 0,
                          cursor, string->NumChars, SGA_USE | SGA_REDISPLAY, string->LongInt, input->gpi_GInfo, command == SGH_KEY ? EO_NOOP : EO_MOVECURSOR};
    if (command == SGH_KEY && MapRawKey(input->gpi_IEvent, letters, sizeof letters, gadget->Activation & GACT_ALTKEYMAP ? string->AltKeyMap : NULL) == 1)
        work.Code = *letters;
    call_hook(INTUITION->edit_hook, &work, &command);
    if (extension && extension->EditHook)
        call_hook(extension->EditHook, &work, &command);
    if (work.Actions & SGA_USE) {
        copy_text(string->Buffer, work.WorkBuffer, max(string->MaxChars, string->NumChars + 1));
        string->BufferPos = work.BufferPos, string->NumChars = strlen(string->Buffer);
        if (gadget->Activation & GACT_LONGINT)
            string->LongInt = work.LongInt;
        INTUITION->active.edit_modes = work.Modes;
    }
    release(copy);
    if (work.Actions & SGA_BEEP)
        DisplayBeep(input->gpi_GInfo->gi_Screen);
    if (work.Actions & (SGA_USE | SGA_REDISPLAY))
        redraw_gadget(gadget, input->gpi_GInfo, GREDRAW_UPDATE);
    *input->gpi_Termination = work.Code;
    if (!(work.Actions & SGA_END))
        return GMR_MEACTIVE;
    return (work.Actions & SGA_REUSE ? GMR_REUSE : GMR_NOREUSE) | (work.Actions & SGA_USE ? GMR_VERIFY : 0) |
           (work.Actions & SGA_NEXTACTIVE ? GMR_NEXTACTIVE : 0) | (work.Actions & SGA_PREVACTIVE ? GMR_PREVACTIVE : 0);
}

static ULONG click(struct Gadget *gadget, const struct gpInput *input)
{
    const struct StringInfo *string = gadget->SpecialInfo;
    struct RastPort rp;
    InitRastPort(&rp);
    SetFont(&rp, input->gpi_GInfo->gi_DrInfo->dri_Font);
    use_string_font(&rp, gadget);
    WORD left = lay_out(&rp, gadget, gadget_box(gadget, input->gpi_GInfo).Width);
    WORD cursor = input->gpi_IEvent ? string->DispPos + fit_text(&rp, string->Buffer + string->DispPos, input->gpi_Mouse.X - left) : string->BufferPos;
    gadget->Flags |= GFLG_SELECTED;
    return edit(gadget, input, SGH_CLICK, cursor);
}

ULONG serve_string(struct Gadget *gadget, Msg message)
{
    struct ActiveGadget *active = &INTUITION->active;
    struct StringInfo *string = gadget->SpecialInfo;
    const struct gpRender *render = (APTR)message;
    const struct gpInput *input = (APTR)message;
    switch (message->MethodID) {
    case GM_RENDER:
        if (gadget->Activation & GACT_LONGINT && string->Buffer)
            parse_number(string->Buffer, &string->LongInt);
        return draw_string(render->gpr_RPort, gadget, render->gpr_GInfo, render->gpr_Redraw == GREDRAW_REDRAW), 0;
    case GM_GOACTIVE:
        if (!string->Buffer)
            return GMR_NOREUSE;
        if ((active->undo = allocate(strlen(string->Buffer) + 1)))
            memcpy(active->undo, string->Buffer, strlen(string->Buffer));
        if (string->UndoBuffer)
            copy_text(string->UndoBuffer, string->Buffer, string->MaxChars);
        active->edit_modes = (extension_of(gadget) ? extension_of(gadget)->InitialModes : 0) | (gadget->Activation & GACT_LONGINT ? SGM_LONGINT : 0);
        return click(gadget, input);
    case GM_HANDLEINPUT:
        string->NumChars = strlen(string->Buffer);
        if (input->gpi_IEvent->ie_Class == IECLASS_RAWKEY && input->gpi_IEvent->ie_Code < RAWKEY_LSHIFT)
            return edit(gadget, input, SGH_KEY, min(string->BufferPos, string->NumChars));
        if (input->gpi_IEvent->ie_Class != IECLASS_RAWMOUSE || (input->gpi_IEvent->ie_Code != SELECTDOWN && input->gpi_IEvent->ie_Code != MENUDOWN))
            return GMR_MEACTIVE;
        return input->gpi_IEvent->ie_Code == SELECTDOWN && is_in_gadget(gadget, input->gpi_GInfo, input->gpi_Mouse.X, input->gpi_Mouse.Y) ? click(gadget, input) : GMR_REUSE;
    case GM_GOINACTIVE:
        release(active->undo);
        active->undo = NULL;
        gadget->Flags &= ~GFLG_SELECTED;
        redraw_gadget(gadget, render->gpr_GInfo, GREDRAW_UPDATE);
    }
    return 0;
}
