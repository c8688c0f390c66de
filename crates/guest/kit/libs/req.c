/* req.library, after the interface that Colin Fox and Bruce Dawson published: its requesters, but
 * not its helpers for building gadgets. */
#include "../common/host.h"
#include "../common/raw_format.h"
#include "library.h"
#include "../requesters/requesters.h"

enum { DSIZE = 130, FCHARS = 30, WILDLENGTH = 30, MESSAGE_BYTES = 2048, MIDDLE_BUTTON = FIRST_ID };
enum { FRQSHOWINFO = 1, FRQGETFONTS = 8, FRQSAVING = 1 << 11, FRQDIRONLY = 1 << 13, GLNODEFAULT = 1 };

struct ReqFileRequester {
    UWORD VersionNumber;
    const char *Title;
    char *Dir, *File, *PathName;
    struct Window *Window;
    UWORD MaxExtendedSelect, layout[3];
    ULONG Flags;
    UWORD colours[13], reserved[18];
    struct DateStamp DirDateStamp;
    UWORD WindowLeftEdge, WindowTopEdge, FontYSize, FontStyle;
    APTR ExtendedSelect;
    char Hide[WILDLENGTH + 2], Show[WILDLENGTH + 2];
};
struct TRStructure {
    const char *Text;
    APTR Controls;
    struct Window *Window;
    const char *MiddleText, *PositiveText, *NegativeText, *Title;
};
struct GetLongStruct {
    const char *titlebar;
    LONG defaultval, minlimit, maxlimit, result;
    struct Window *window;
    UWORD versionnumber;
    ULONG flags;
};
struct GetStringStruct { const char *titlebar; char *buffer; struct Window *window; WORD size, visiblesize; };
struct ExtendedColorRequester { LONG defcolor; struct Window *window; };

/* Programs take the other libraries' bases from this one's. */
struct ReqLib { struct Library library; APTR SysLib, DosLib, IntuiLib, GfxLib, rest[5]; };

bool set_up(struct Library *base)
{
    bool opened = open_intuition();
    *(struct ReqLib *)base = (struct ReqLib){*base, SysBase, DOSBase, IntuitionBase, GfxBase};
    return opened;
}

static LONG request_font(struct ReqFileRequester *request)
{
    struct FontChoice choice = {{request->Window, NULL, request->Title}, .tallest = 0xFFFF, .font.ta_YSize = request->FontYSize};
    copy_text(choice.name, request->File ?: "", sizeof choice.name);
    if (!choose_font(&choice))
        return false;
    if (request->File)
        copy_text(request->File, choice.name, FCHARS + 1);
    if (request->PathName)
        format(request->PathName, DSIZE + FCHARS + 2, "FONTS:%s", choice.name);
    request->FontYSize = choice.font.ta_YSize;
    request->FontStyle = choice.font.ta_Style;
    return true;
}

struct Hiding { struct FileChoice choice; const char *pattern; };

static bool is_not_hidden(struct FileChoice *choice, struct FileInfoBlock *entry)
{
    return !matches(((struct Hiding *)choice)->pattern, entry->fib_FileName);
}

LONG request_file(struct ReqFileRequester *request)
{
    if (request->Flags & FRQGETFONTS)
        return request_font(request);
    struct Hiding *hiding = allocate(sizeof *hiding);
    if (!hiding)
        return false;
    struct FileChoice *choice = &hiding->choice;
    hiding->pattern = request->Hide;
    choice->venue = (struct Venue){request->Window, NULL, request->Title};
    choice->filter = is_not_hidden;
    choice->hide_icons = !(request->Flags & FRQSHOWINFO);
    choice->saving = request->Flags & FRQSAVING;
    choice->drawers_only = request->Flags & FRQDIRONLY;
    choice->edit_pattern = *request->Show;
    copy_text(choice->pattern, request->Show, WILDLENGTH + 1);
    copy_text(choice->drawer, request->Dir ?: "", DSIZE + 1);
    copy_text(choice->file, request->File ?: "", FCHARS + 1);
    /* A name that had to be cut would be another file's. */
    bool chosen = choose_file(choice) && (*choice->file || choice->drawers_only) &&
                  strlen(choice->drawer) <= DSIZE && strlen(choice->file) <= FCHARS;
    if (chosen && request->Dir)
        copy_text(request->Dir, choice->drawer, DSIZE + 1);
    if (chosen && request->File)
        copy_text(request->File, choice->file, FCHARS + 1);
    if (chosen && request->PathName) {
        copy_text(request->PathName, choice->drawer, DSIZE + 1);
        add_part(request->PathName, choice->file, DSIZE + FCHARS + 2);
    }
    request->ExtendedSelect = NULL;
    release(hiding);
    return chosen;
}

/* No list of files is kept between calls, so there is none to free. */
void purge_files(void) {}

LONG request_colour_in(const struct ExtendedColorRequester *request)
{
    return edit_colours(&(struct Venue){request->window, NULL, "Colours"}, request->defcolor);
}

LONG request_colour(LONG pen) { return request_colour_in(&(struct ExtendedColorRequester){pen}); }

LONG request_answer(const struct TRStructure *request)
{
    char *text = allocate(MESSAGE_BYTES);
    if (!text)
        return 0;
    raw_format(text, MESSAGE_BYTES, request->Text ?: "", request->Controls);
    int button = show_message(&(struct Venue){request->Window, NULL, request->Title ?: "Request"}, text,
        (struct Button[]){{ACCEPT, request->PositiveText}, {MIDDLE_BUTTON, request->MiddleText}, {CANCEL, request->NegativeText}});
    release(text);
    return button == MIDDLE_BUTTON ? 2 : button == ACCEPT;
}

LONG get_string(char *text, const char *title, struct Window *window, LONG columns, LONG size)
{
    return edit_text(&(struct Venue){window, NULL, title ?: ""}, text, (WORD)size, (WORD)columns);
}

LONG new_get_string(const struct GetStringStruct *request)
{
    return get_string(request->buffer, request->titlebar, request->window, request->visiblesize, request->size);
}

LONG get_long(struct GetLongStruct *request)
{
    char text[12];
    format(text, sizeof text, request->flags & GLNODEFAULT ? "" : "%d", request->defaultval);
    while (get_string(text, request->titlebar, request->window, sizeof text, sizeof text)) {
        LONG number;
        const char *rest = parse_number(text, &number);
        if (rest && !*rest && number >= request->minlimit && number <= request->maxlimit) {
            request->result = number;
            return true;
        }
        DisplayBeep(NULL);
    }
    return false;
}

LONG format_text(char *to, const char *pattern, CPTR values) { return raw_format(to, MESSAGE_BYTES, pattern, values); }

/* Places a new window so that its point x, y lies under the mouse. */
void center(struct NewWindow *window, LONG x, LONG y)
{
    const struct Screen *screen = (window->Type & SCREENTYPE) == CUSTOMSCREEN ? window->Screen : (APTR)OpenWorkBench();
    window->LeftEdge = clamp(screen->MouseX - ((WORD)x ?: window->Width / 2), 0, screen->Width - window->Width);
    window->TopEdge = clamp(screen->MouseY - ((WORD)y ?: window->Height / 2), 0, screen->Height - window->Height);
}

LIBRARY_WITH_BASE("req.library", 2, 1, struct ReqLib,
    FUNCTION(center, a0, d0, d1)
    MISSING(SetSize, 0) MISSING(SetLocation, 0) MISSING(ReadLocation, 0)
    FUNCTION(format_text, a2, a0, a1)
    RESERVED(4)
    FUNCTION(request_file, a0)
    FUNCTION(request_colour, d0)
    MISSING(DrawBox, 0) MISSING(MakeButton, 0) MISSING(MakeScrollBar, 0)
    FUNCTION(purge_files)
    MISSING(GetFontHeightAndWidth, 0) MISSING(MakeGadget, 0) MISSING(MakeString, 0) MISSING(MakeProp, 0)
    MISSING(LinkGadget, 0) MISSING(LinkStringGadget, 0) MISSING(LinkPropGadget, 0)
    FUNCTION(get_string, a0, a1, a2, d0, d1)
    MISSING(RealTimeScroll, 0)
    FUNCTION(request_answer, a0)
    FUNCTION(get_long, a0)
    MISSING(RawKeyToAscii, 0)
    FUNCTION(request_colour_in, a0)
    FUNCTION(new_get_string, a0))
