/* Opening a dialog, and turning Intuition's messages into its events. */
#include "dialog.h"

enum { MARGIN_X = 6, MARGIN_Y = 3, ROW_PADDING = 6, TALLEST_FONT = 16, FEWEST_ROWS = 7 };
static const struct TextAttr topaz = {"topaz.font", 8, FS_NORMAL, FPF_ROMFONT};

static struct Screen *screen_of(const struct Venue *venue)
{
    struct Window *window = venue->window;
    if (!window && SysBase->ThisTask->tc_Node.ln_Type == NT_PROCESS && this_process()->pr_WindowPtr != (APTR)-1)
        window = this_process()->pr_WindowPtr;
    struct Screen *named = venue->public_screen && has_version(IntuitionBase, KICKSTART_2)
                               ? LockPubScreen(venue->public_screen) : NULL;
    if (named)
        UnlockPubScreen(NULL, named);
    return venue->screen ?: named ?: window ? window->WScreen : (APTR)OpenWorkBench();
}

static void choose_pens(struct Dialog *dialog, struct Screen *screen)
{
    static const UWORD old_look[] = {[TEXTPEN] = 1, [SHINEPEN] = 1, [SHADOWPEN] = 1, [FILLPEN] = 1, [BACKGROUNDPEN] = 0};
    struct DrawInfo *info = has_version(IntuitionBase, KICKSTART_2) ? GetScreenDrawInfo(screen) : NULL;
    const UWORD *pens = info ? info->dri_Pens : old_look;
    dialog->text_pen = pens[TEXTPEN];
    dialog->shine_pen = pens[SHINEPEN];
    dialog->shadow_pen = pens[SHADOWPEN];
    dialog->fill_pen = pens[FILLPEN];
    dialog->fill_text_pen = pens[FILLTEXTPEN];
    dialog->back_pen = pens[BACKGROUNDPEN];
    if (info)
        FreeScreenDrawInfo(screen, info);
}

static struct TextFont *fitting_font(struct Screen *screen, int columns)
{
    struct TextFont *font = OpenFont(screen->Font);
    /* A game's own font may lack letters, so only a complete one of fixed width will do. */
    if (font && !(font->tf_Flags & FPF_PROPORTIONAL) && font->tf_LoChar <= ' ' && font->tf_HiChar >= 'z' &&
        font->tf_YSize <= TALLEST_FONT && font->tf_XSize && font->tf_XSize * (columns + 3) <= screen->Width)
        return font;
    if (font)
        CloseFont(font);
    return OpenFont(&topaz);
}

struct Dialog *open_dialog(const struct Venue *venue, int columns, int rows)
{
    struct Screen *screen = screen_of(venue);
    struct Dialog *dialog = screen ? allocate(sizeof *dialog) : NULL;
    if (!dialog)
        return NULL;
    choose_pens(dialog, screen);
    dialog->font = fitting_font(screen, columns);
    dialog->column_width = dialog->font->tf_XSize;
    dialog->line_height = dialog->font->tf_YSize + 1;
    dialog->row_height = dialog->font->tf_YSize + ROW_PADDING;
    dialog->left = screen->WBorLeft + MARGIN_X;
    dialog->top = screen->WBorTop + screen->Font->ta_YSize + 1 + MARGIN_Y;
    int frame_width = dialog->left + MARGIN_X + screen->WBorRight;
    int frame_height = dialog->top + MARGIN_Y + screen->WBorBottom;
    dialog->columns = min(columns, (screen->Width - frame_width) / dialog->column_width);
    dialog->rows = min(rows, (screen->Height - frame_height) / dialog->row_height);
    int width = frame_width + dialog->columns * dialog->column_width;
    int height = frame_height + dialog->rows * dialog->row_height;
    int left = venue->is_placed ? clamp(venue->left, 0, screen->Width - width) : (screen->Width - width) / 2;
    int top = venue->is_placed ? clamp(venue->top, 0, screen->Height - height) : (screen->Height - height) / 2;
    if (dialog->rows >= min(rows, FEWEST_ROWS))
        dialog->window = OpenWindow(&(struct NewWindow){
            left, top, width, height, -1, -1,
            IDCMP_CLOSEWINDOW | IDCMP_GADGETUP | IDCMP_GADGETDOWN | IDCMP_MOUSEMOVE | IDCMP_RAWKEY | venue->classes,
            WFLG_DRAGBAR | WFLG_DEPTHGADGET | WFLG_CLOSEGADGET | WFLG_ACTIVATE | WFLG_RMBTRAP | WFLG_NOCAREREFRESH,
            .Title = venue->title, .Screen = screen, .Type = CUSTOMSCREEN});
    if (!dialog->window) {
        close_dialog(dialog);
        return NULL;
    }
    ScreenToFront(screen);
    dialog->port = dialog->window->RPort;
    SetFont(dialog->port, dialog->font);
    SetDrMd(dialog->port, JAM1);
    return dialog;
}

void close_dialog(struct Dialog *dialog)
{
    if (dialog->window)
        CloseWindow(dialog->window);
    for (int i = 0; i < COUNT(dialog->panes) && dialog->panes[i]; i++)
        clear_names(&dialog->panes[i]->names);
    CloseFont(dialog->font);
    release(dialog);
}

static int moved(struct Dialog *dialog, struct Control *slider)
{
    struct Pane *pane = slider->gadget.UserData;
    if (!pane)
        return slider->gadget.GadgetID;
    scroll_pane(dialog, pane, slider_value(slider, max(0, pane->count - pane->visible)));
    return NO_EVENT;
}

static int released(struct Dialog *dialog, struct Control *control, const struct IntuiMessage *message)
{
    struct Pane *pane = control->gadget.UserData;
    bool is_slider = control == dialog->dragged;
    dialog->dragged = NULL;
    dialog->click = (struct Box){message->MouseX, message->MouseY};
    if (is_slider)
        moved(dialog, control);
    if (!pane || (!is_slider && click_pane(dialog, pane, message)))
        return control->gadget.GadgetID;
    dialog->key = NO_KEY;
    return KEY;
}

static int event_of(struct Dialog *dialog, const struct IntuiMessage *message)
{
    struct Control *control = message->IAddress;
    dialog->qualifier = message->Qualifier;
    switch (dialog->class = message->Class) {
    case IDCMP_RAWKEY:
        dialog->key = message->Code;
        return dialog->key == RAWKEY_ESC ? CANCEL : KEY;
    case IDCMP_MOUSEMOVE: return dialog->dragged ? moved(dialog, dialog->dragged) : NO_EVENT;
    case IDCMP_GADGETDOWN: return moved(dialog, dialog->dragged = control);
    case IDCMP_GADGETUP: return released(dialog, control, message);
    }
    return CANCEL;
}

int poll_event(struct Dialog *dialog)
{
    int event = NO_EVENT;
    for (struct Message *message; event == NO_EVENT && (message = GetMsg(dialog->window->UserPort));) {
        struct IntuiMessage copy = *(struct IntuiMessage *)message;
        ReplyMsg(message);
        event = event_of(dialog, &copy);
    }
    return event;
}

int next_event(struct Dialog *dialog)
{
    int event;
    while ((event = poll_event(dialog)) == NO_EVENT)
        if (Wait(1ul << dialog->window->UserPort->mp_SigBit | dialog->interruptions) & dialog->interruptions)
            return CANCEL;
    return event;
}
