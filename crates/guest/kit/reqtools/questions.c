/* The requesters of reqtools.library that ask for a button, a text or a number. */
#include "../common/raw_format.h"
#include "reqtools.h"

enum { TEXT_BYTES = 4096, LABEL_BYTES = 512, NUMBER_BYTES = 13 };
enum { EZREQF_NORETURNKEY = 1, EZREQF_CENTERTEXT = 4 };

struct Question {
    struct Handler handler;
    struct Prompt prompt;
    APTR lock;
    /* Where a text or a number goes, and what it may be. */
    char *text;
    LONG *number, least, most;
    bool allows_empty;
    struct Button buttons[MOST_BUTTONS];
    char labels[LABEL_BYTES], body[TEXT_BYTES], field[];
};

/* Buttons answer 1, 2, 3 from the left, but the last answers 0. */
static int id_of(ULONG answer) { return answer > 1 ? FIRST_ID + answer : answer; }
static ULONG answer_of(int id) { return id > ACCEPT ? id - FIRST_ID : id; }

static void split_labels(struct Question *question, char underscore)
{
    struct Button *button = question->buttons;
    char *to = question->labels;
    *button = (struct Button){ACCEPT, to};
    for (const char *from = to; *from; from++) {
        if (*from == underscore) {
            button->shortcut = to;
        } else if (*from == '|' && button + 1 < question->buttons + MOST_BUTTONS) {
            *to++ = 0, button++;
            *button = (struct Button){id_of(button - question->buttons + 1), to};
        } else {
            *to++ = *from;
        }
    }
    *to = 0;
    button->id = CANCEL;
    question->prompt.buttons = question->buttons;
    question->prompt.button_count = button - question->buttons + 1;
}

/* Returns whether the field holds what may be taken. */
static bool take_field(struct Question *question, ULONG *answer)
{
    LONG number;
    const char *rest = parse_number(question->field, &number);
    if (question->text) {
        copy_text(question->text, question->field, question->prompt.field_size);
        *answer = *answer == 1 && !*question->field && !question->allows_empty ? 0 : *answer;
    } else if (!*question->field) {
        *answer = *answer == 1 ? 0 : *answer;
    } else if (rest && !*rest && number >= question->least && number <= question->most) {
        *question->number = number;
    } else {
        return false;
    }
    return true;
}

static ULONG step(struct Handler *handler, bool waits, const ULONG *ending)
{
    struct Question *question = (APTR)handler;
    struct Prompt *prompt = &question->prompt;
    ULONG answer;
    for (;;) {
        int id = ending ? id_of(*ending) : prompt_answer(prompt, waits);
        if (id == NO_EVENT)
            return CALL_HANDLER;
        answer = answer_of(id);
        if (!answer || !prompt->field || take_field(question, &answer) || ending)
            break;
        DisplayBeep(prompt->dialog->window->WScreen);
        ActivateGadget(&prompt->control->gadget, prompt->dialog->window, NULL);
    }
    answer = ending ? answer : (prompt->dialog->class & prompt->venue.classes) ?: answer;
    close_dialog(prompt->dialog);
    unlock_window(prompt->venue.window, question->lock);
    release(question);
    return answer;
}

static ULONG ask(struct Question *question, const char *title, const struct rtReqInfo *info, const struct TagItem *tags)
{
    struct Prompt *prompt = &question->prompt;
    ULONG flags = rt_tag(tags, RTEZ_Flags, info ? info->Flags : 0);
    ULONG usual = rt_tag(tags, RTEZ_DefaultResponse, prompt->button_count > 1);
    prompt->venue = venue_of(tags, title);
    prompt->venue.classes = rt_tag(tags, RT_IDCMPFlags, 0);
    prompt->is_centred = flags & EZREQF_CENTERTEXT;
    prompt->default_id = flags & EZREQF_NORETURNKEY ? NO_EVENT : prompt->button_count > 1 ? id_of(usual) : CANCEL;
    if (!open_prompt(prompt)) {
        release(question);
        return 0;
    }
    question->lock = lock_venue(&prompt->venue, tags);
    question->handler = (struct Handler){.WaitMask = 1ul << prompt->dialog->window->UserPort->mp_SigBit, .step = step};
    return run_request(&question->handler, tags);
}

/* The labels take the values that the text leaves. */
static CPTR values_after(const char *pattern, CPTR values)
{
    static const UWORD discard = 0x4E75; /* RTS */
    CPTR rest = RawDoFmt(pattern, values, (APTR)&discard, NULL);
    return has_version(SysBase, KICKSTART_2) ? rest : values;
}

ULONG request_answer(const char *body, const char *labels, const struct rtReqInfo *info, CPTR values,
                     const struct TagItem *tags)
{
    struct Question *question = allocate(sizeof *question);
    if (!question)
        return 0;
    raw_format(question->body, TEXT_BYTES, body ?: "", values);
    question->prompt.text = question->body;
    if (labels) {
        raw_format(question->labels, LABEL_BYTES, labels, values_after(body ?: "", values));
        split_labels(question, rt_tag(tags, RT_Underscore, 0));
    }
    const char *title = (char *)rt_tag(tags, RTEZ_ReqTitle, info ? (ULONG)info->ReqTitle : 0);
    return ask(question, title ?: question->prompt.button_count > 1 ? "Request" : "Information", info, tags);
}

static struct Question *question_with_field(LONG size, const struct TagItem *tags)
{
    struct Question *question = allocate(sizeof *question + size);
    if (!question)
        return NULL;
    const char *body = (char *)rt_tag(tags, RTGL_TextFmt, 0), *labels = (char *)rt_tag(tags, RTGL_GadFmt, 0);
    raw_format(question->body, TEXT_BYTES, body ?: "", (APTR)rt_tag(tags, RTGL_TextFmtArgs, 0));
    raw_format(question->labels, LABEL_BYTES, labels ?: "_OK|_Cancel", (APTR)rt_tag(tags, RTGL_GadFmtArgs, 0));
    question->prompt = (struct Prompt){.text = body ? question->body : NULL, .field = question->field, .field_size = size};
    split_labels(question, labels ? rt_tag(tags, RT_Underscore, 0) : '_');
    return question;
}

ULONG request_text(char *text, ULONG longest, const char *title, const struct rtReqInfo *info, const struct TagItem *tags)
{
    int size = min((UWORD)longest + 1, 0x7FFF);
    struct Question *question = question_with_field(size, tags);
    if (!question)
        return 0;
    copy_text(question->field, question->text = text, size);
    question->allows_empty = rt_tag(tags, RTGS_AllowEmpty, false);
    return ask(question, title, info, tags);
}

ULONG request_number(LONG *number, const char *title, const struct rtReqInfo *info, const struct TagItem *tags)
{
    struct Question *question = question_with_field(NUMBER_BYTES, tags);
    if (!question)
        return 0;
    question->number = number;
    question->least = rt_tag(tags, RTGL_Min, 0x80000000);
    question->most = rt_tag(tags, RTGL_Max, 0x7FFFFFFF);
    if (rt_tag(tags, RTGL_ShowDefault, true))
        format(question->field, NUMBER_BYTES, "%d", *number);
    return ask(question, title, info, tags);
}
