/* The requesters that Intuition lays out itself, each in a window of its own; and alerts. */
#include "intuition.h"

enum { MARGIN = 8, BUTTON_MARGIN = 8, MOST_BUTTONS = 8, MOST_TEXT = 2048 };

struct Layout { struct Screen *screen; const struct IntuiText *body; const char *labels[MOST_BUTTONS]; WORD count; };

static Rect measure_texts(struct RastPort *rp, const struct IntuiText *text)
{
    Rect all = text ? rect_at(text->LeftEdge, text->TopEdge, 1, 1) : (Rect){};
    for (; text; text = text->NextText) {
        Rect own = rect_at(text->LeftEdge, text->TopEdge, !text->IText ? 1 : text->ITextFont ? IntuiTextLength(text) : TextLength(rp, text->IText, strlen(text->IText)),
                           text->ITextFont ? text->ITextFont->ta_YSize : rp->TxHeight);
        enclose_rect(&all, &own);
    }
    return all;
}

static void draw_request(struct Window *window, const struct Layout *layout, const Rect *body)
{
    static const UWORD dither[] = {0x5555, 0xAAAA};
    const struct DrawInfo *info = draw_info(layout->screen);
    const UWORD *pens = info->dri_Pens;
    struct RastPort *rp = window->RPort;
    bool flat = is_flat(info);
    UBYTE paper = flat ? window->BlockPen : pens[BACKGROUNDPEN], ink = flat ? window->DetailPen : pens[TEXTPEN];
    struct IBox panel = {window->BorderLeft + MARGIN / 2, window->BorderTop + 2, window->GZZWidth - MARGIN, rect_height(body) + MARGIN};
    SetABPenDrMd(rp, flat ? paper : pens[SHINEPEN], paper, JAM2);
    SetAfPt(rp, pens[SHINEPEN] == pens[TEXTPEN] && !flat ? NULL : dither, 1);
    if (rp->AreaPtrn)
        RectFill(rp, window->BorderLeft, window->BorderTop, window->BorderLeft + window->GZZWidth - 1, window->BorderTop + window->GZZHeight - 1);
    SetAfPt(rp, NULL, 0);
    fill_box(rp, paper, panel.Left, panel.Top, panel.Width, panel.Height);
    if (!flat)
        draw_frame(rp, &panel, FRAME_DEFAULT, true, info);
    print_texts(rp, layout->body, panel.Left + (panel.Width - rect_width(body)) / 2 - body->MinX, panel.Top + MARGIN / 2 - body->MinY, ink);
    const char *const *label = layout->labels;
    for (const struct Gadget *button = window->FirstGadget; button; button = button->NextGadget, label++) {
        const struct IBox *box = (APTR)&button->LeftEdge;
        fill_box(rp, paper, box->Left, box->Top, box->Width, box->Height);
        draw_bevel(rp, box, flat ? ink : pens[SHINEPEN], flat ? ink : pens[SHADOWPEN], 2);
        write_text(rp, ink, box->Left + BUTTON_MARGIN, box->Top + 3, *label, strlen(*label));
    }
}

/* The buttons count from 1, but the last is 0. */
static struct Window *open_request(struct Window *parent, struct Layout *layout, const char *title, ULONG idcmp)
{
    struct Screen *visited = parent ? NULL : LockPubScreen(NULL), *screen = layout->screen = parent ? parent->WScreen : visited;
    struct Remember *belongings = NULL;
    struct Gadget *buttons = screen ? AllocRemember(&belongings, layout->count * sizeof *buttons, MEMF_CLEAR) : NULL;
    if (!buttons)
        return UnlockPubScreen(NULL, visited), NULL;
    struct RastPort rp;
    InitRastPort(&rp);
    SetFont(&rp, draw_info(screen)->dri_Font);
    Rect body = measure_texts(&rp, layout->body);
    WORD used = 0, last = layout->count - 1, top = screen->WBorTop + rp.TxHeight + 1;
    for (WORD i = 0; i <= last; i++) {
        buttons[i] = (struct Gadget){i < last ? &buttons[i + 1] : NULL, used, top + rect_height(&body) + MARGIN + 4,
                                     TextLength(&rp, layout->labels[i], strlen(layout->labels[i])) + 2 * BUTTON_MARGIN, rp.TxHeight + 6,
                                     GFLG_GADGHCOMP, GACT_RELVERIFY, GTYP_BOOLGADGET, .GadgetID = i < last ? i + 1 : 0};
        used += buttons[i].Width;
    }
    WORD width = max(max(rect_width(&body) + 3 * MARGIN, used + last * MARGIN), TextLength(&rp, title, strlen(title)) + 40);
    width = min(width, screen->Width - screen->WBorLeft - screen->WBorRight - MARGIN);
    for (WORD i = 0; i <= last; i++)
        buttons[i].LeftEdge += screen->WBorLeft + MARGIN / 2 + (last ? (width - used) * i / last : (width - used) / 2);
    const struct TagItem tags[] = {
        {WA_InnerWidth, width + MARGIN}, {WA_InnerHeight, buttons->TopEdge + buttons->Height + 2 - top}, {WA_Title, (ULONG)title},
        {WA_Left, max(0, -screen->LeftEdge)}, {WA_Top, max(0, -screen->TopEdge)},
        {visited ? WA_PubScreen : WA_CustomScreen, (ULONG)screen}, {WA_Gadgets, (ULONG)buttons}, {WA_IDCMP, idcmp | IDCMP_GADGETUP | IDCMP_VANILLAKEY},
        {WA_Flags, WFLG_DRAGBAR | WFLG_DEPTHGADGET | WFLG_ACTIVATE | WFLG_RMBTRAP | WFLG_NOCAREREFRESH}, {TAG_DONE}};
    struct Window *window = OpenWindowTagList(NULL, tags);
    UnlockPubScreen(NULL, visited);
    if (!window)
        return FreeRemember(&belongings, true), NULL;
    private_window(window)->belongings = belongings;
    private_window(window)->is_system_request = true;
    draw_request(window, layout, &body);
    private_window(window)->lifted_screen = screen != FIRST_SCREEN;
    if (screen != FIRST_SCREEN)
        ScreenToFront(screen);
    return window;
}

struct Window *BuildSysRequest(struct Window *parent, const struct IntuiText *body, const struct IntuiText *yes, const struct IntuiText *no,
                               ULONG idcmp, WORD width, WORD height)
{
    struct Layout layout = {.body = body};
    if (yes && yes->IText)
        layout.labels[layout.count++] = yes->IText;
    layout.labels[layout.count++] = no && no->IText ? no->IText : "Cancel";
    return open_request(parent, &layout, parent && parent->Title ? parent->Title : "System Request", idcmp);
}

struct Text { char *at, *end; };

static void put_letter(char letter, struct Text *text)
{
    if (text->at < text->end)
        *text->at++ = letter;
}
ENTRY(void, put_request_letter, put_letter, d0, a3)

struct Window *BuildEasyRequestArgs(struct Window *parent, const struct EasyStruct *easy, ULONG idcmp, CPTR values)
{
    enum { MOST_LINES = 40 };
    struct { struct IntuiText lines[MOST_LINES]; char letters[MOST_TEXT + 2]; } *room = allocate(sizeof *room);
    if (!room)
        return NULL;
    struct Text text = {room->letters, room->letters + MOST_TEXT};
    values = RawDoFmt(easy->es_TextFormat, values, put_request_letter, &text);
    char *label = text.at += text.at == text.end;
    RawDoFmt(easy->es_GadgetFormat ?: "OK", values, put_request_letter, &text);
    struct Layout layout = {.body = room->lines};
    for (; label && layout.count < MOST_BUTTONS; label = strchr(label, '|'), label = label ? (*label = 0, label + 1) : NULL)
        layout.labels[layout.count++] = label;
    struct Screen *screen = parent ? parent->WScreen : INTUITION->default_public ?: INTUITION->workbench;
    WORD step = (screen ? draw_info(screen)->dri_Font : ROM->GfxBase->DefaultFont)->tf_YSize + 1;
    char *line = room->letters;
    for (WORD i = 0; line; i++) {
        room->lines[i] = (struct IntuiText){.TopEdge = i * step, .IText = line};
        if ((line = i + 1 < MOST_LINES ? strchr(line, '\n') : NULL))
            *line++ = 0, room->lines[i].NextText = &room->lines[i + 1];
    }
    struct Window *window = open_request(parent, &layout, easy->es_Title ?: (parent ? parent->Title : NULL) ?: "System Request", idcmp);
    release(room);
    return window;
}

void FreeSysRequest(struct Window *window)
{
    if ((ULONG)window <= 1)
        return;
    struct Screen *lifted = private_window(window)->lifted_screen ? window->WScreen : NULL;
    CloseWindow(window);
    if (lifted)
        ScreenToBack(lifted);
}

LONG SysReqHandler(struct Window *window, ULONG *idcmp, WORD waits)
{
    enum { BY_IDCMP = -1, NOT_YET = -2 };
    LONG answer = NOT_YET;
    if ((ULONG)window <= 1)
        return (LONG)window;
    if (waits)
        WaitPort(window->UserPort);
    for (struct IntuiMessage *message; answer == NOT_YET && (message = (APTR)GetMsg(window->UserPort)); ReplyMsg(&message->ExecMessage)) {
        if (message->Class == IDCMP_GADGETUP)
            answer = ((struct Gadget *)message->IAddress)->GadgetID;
        else if (message->Class == IDCMP_VANILLAKEY && message->Qualifier & IEQUALIFIER_LCOMMAND && (message->Code == 'V' || message->Code == 'B'))
            answer = message->Code == 'V' ? window->FirstGadget->GadgetID : 0;
        else if (idcmp ? message->Class & *idcmp : message->Class != IDCMP_VANILLAKEY)
            answer = BY_IDCMP, idcmp && (*idcmp = message->Class);
    }
    return answer;
}

static LONG await_answer(struct Window *window, ULONG *idcmp)
{
    LONG answer;
    while ((answer = SysReqHandler(window, idcmp, true)) == -2)
        ;
    FreeSysRequest(window);
    return answer;
}

LONG EasyRequestArgs(struct Window *parent, const struct EasyStruct *easy, ULONG *idcmp, CPTR values)
{
    return await_answer(BuildEasyRequestArgs(parent, easy, idcmp ? *idcmp : 0, values), idcmp);
}

BOOL AutoRequest(struct Window *parent, const struct IntuiText *body, const struct IntuiText *yes, const struct IntuiText *no, ULONG yes_idcmp,
                 ULONG no_idcmp, WORD width, WORD height)
{
    ULONG idcmp = yes_idcmp | no_idcmp;
    LONG answer = await_answer(BuildSysRequest(parent, body, yes, no, idcmp, width, height), &idcmp);
    return answer < 0 ? (idcmp & yes_idcmp) != 0 : answer;
}

/* Each text is a word and a byte for its place, its letters and a zero, and a byte that says whether more follow. */
BOOL TimedDisplayAlert(ULONG number, CPTR texts, UWORD height, ULONG frames)
{
    enum { RIGHT_BUTTON = 0x400, BLINK_FRAMES = 32 };
    const struct TagItem tags[] = {{SA_DisplayID, HIRES_KEY}, {SA_Height, max(height, 16)}, {SA_Quiet, true}, {SA_Exclusive, true}, {TAG_DONE}};
    struct Screen *screen = frames ? OpenScreenTagList(NULL, tags) : NULL;
    if (!screen)
        return false;
    struct RastPort *rp = &screen->RastPort;
    LoadRGB4(&screen->ViewPort, (const UWORD[]){0x000, number & DEADEND_ALERT ? 0xF22 : 0xFB2}, 2);
    for (const UBYTE *at = texts; at; at = *at ? at + 1 : NULL) {
        WORD x = at[0] << 8 | at[1], top = at[2] - rp->TxBaseline;
        if (top >= 0 && top + rp->TxHeight <= screen->Height && x >= 0)
            write_text(rp, 1, x, top, (char *)at + 3, fit_text(rp, (char *)at + 3, screen->Width - x));
        at += 4 + strlen((char *)at + 3);
    }
    lock_intuition();
    bool is_left = false, is_right = false, was_released = false;
    for (ULONG frame = 0; frame < frames && !(was_released && (is_left || is_right)); frame++) {
        if (frame % BLINK_FRAMES == 0)
            invert_box(rp, 0, 0, screen->Width, screen->Height), invert_box(rp, 8, 4, screen->Width - 16, screen->Height - 8);
        WaitTOF();
        was_released |= frame && !is_left && !is_right;
        is_left = !(ciaa.ciapra & CIAF_GAMEPORT0), is_right = !(custom.potinp & RIGHT_BUTTON);
    }
    CloseScreen(screen);
    unlock_intuition();
    return is_left && !(number & DEADEND_ALERT);
}

BOOL DisplayAlert(ULONG number, CPTR texts, UWORD height) { return TimedDisplayAlert(number, texts, height, ~0ul); }
