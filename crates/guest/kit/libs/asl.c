/* asl.library: keeps each requester's tags and results between calls. */
#include "../common/host.h"
#include "amiga/workbench.h"
#include "library.h"
#include "../requesters/requesters.h"

enum { ASL_FileRequest, ASL_FontRequest, ASL_ScreenModeRequest };
#define ASL_TB (TAG_USER + 0x80000)
/* Tags, less ASL_TB. Some numbers mean one thing to each kind of requester. */
enum {
    TitleText = 1, Window, InitialLeftEdge, InitialTopEdge, HookFunc = 7, PositiveText = 18, NegativeText, Flags,
    Screen = 40, PubScreenName, SleepWindow = 43, FilterFunc = 49, UserData = 52,
};
enum {
    FR_InitialFile = 8, FR_InitialDrawer, FR_InitialPattern, FR_Flags2 = 22, FR_DoSaveMode = 44,
    FR_DoMultiSelect, FR_DoPatterns, FR_DrawersOnly, FR_RejectIcons = 60, FR_RejectPattern, FR_AcceptPattern,
};
enum {
    FO_InitialName = 10, FO_InitialSize, FO_InitialStyle, FO_InitialFlags, FO_InitialFrontPen,
    FO_InitialBackPen, FO_MinHeight, FO_MaxHeight, FO_FixedWidthOnly = 48, FO_InitialDrawMode = 59,
};
enum {
    SM_InitialDisplayID = 100, SM_InitialDisplayDepth = 103, SM_InitialOverscanType, SM_InitialAutoScroll,
    SM_DoDepth = 111, SM_PropertyFlags = 114, SM_PropertyMask, SM_MinWidth, SM_MaxWidth, SM_MinHeight,
    SM_MaxHeight, SM_MinDepth, SM_MaxDepth, SM_FilterFunc,
};
enum { FRF_DOPATTERNS = 1, FRF_DOMULTISELECT = 8, FRF_DOSAVEMODE = 32, FRF_FILTERFUNC = 128 };
enum { FRF_DRAWERSONLY = 1, FRF_REJECTICONS = 4 };
enum { FOF_FIXEDWIDTHONLY = 16 };

struct FileRequester {
    UBYTE reserved0[4];
    char *fr_File, *fr_Drawer;
    UBYTE reserved1[10];
    struct Box fr_Box;
    UBYTE reserved2[2];
    LONG fr_NumArgs;
    struct WBArg *fr_ArgList;
    APTR fr_UserData;
    UBYTE reserved3[8];
    char *fr_Pattern;
};
struct FontRequester {
    UBYTE reserved0[8];
    struct TextAttr fo_Attr;
    UBYTE fo_FrontPen, fo_BackPen, fo_DrawMode, reserved1;
    APTR fo_UserData;
    struct Box fo_Box;
    struct TextAttr fo_TAttr;
    APTR tta_Tags;
};
struct ScreenModeRequester {
    ULONG sm_DisplayID, sm_DisplayWidth, sm_DisplayHeight;
    UWORD sm_DisplayDepth, sm_OverscanType, sm_AutoScroll;
    ULONG sm_BitMapWidth, sm_BitMapHeight;
    struct Box sm_Box;
    BOOL sm_InfoOpened;
    struct Box sm_InfoBox;
    APTR sm_UserData;
};

struct Request {
    union { struct FileRequester fr; struct FontRequester fo; struct ScreenModeRequester sm; };
    ULONG type;
    union { struct Venue venue; struct FileChoice file; struct FontChoice font; struct ModeChoice mode; };
    const struct Hook *filter;
    LONG (*old_filter)(ULONG reason, APTR object, APTR requester);
    bool use_old_filter;
    const char *accept_pattern, *reject_pattern;
    bool sleeps;
    /* The chosen files, and the same as the program gets them. */
    struct Names names;
    struct WBArg argument, *arguments;
};
#define REQUEST_OF(choice) ((struct Request *)((char *)(choice) - offsetof(struct Request, venue)))

bool set_up(struct Library *base) { return open_intuition(); }

/* The two patterns come already parsed by the DOS of Kickstart 2. */
static bool filter_file(struct FileChoice *choice, struct FileInfoBlock *entry)
{
    struct Request *request = REQUEST_OF(choice);
    if ((request->accept_pattern && !MatchPatternNoCase(request->accept_pattern, entry->fib_FileName)) ||
        (request->reject_pattern && MatchPatternNoCase(request->reject_pattern, entry->fib_FileName)))
        return false;
    bool old = request->use_old_filter && request->old_filter;
    struct AnchorPath *anchor = request->filter || old ? allocate(sizeof *anchor + 4) : NULL;
    if (!anchor)
        return true;
    anchor->ap_Info = *entry;
    bool listed = old ? !request->old_filter(FRF_FILTERFUNC, anchor, request) : (BOOL)call_hook(request->filter, request, anchor);
    release(anchor);
    return listed;
}

static bool filter_font(struct FontChoice *choice, const struct TextAttr *font)
{
    struct Request *request = REQUEST_OF(choice);
    return !request->filter || (BOOL)call_hook(request->filter, request, font);
}

static bool filter_mode(struct ModeChoice *choice, ULONG mode)
{
    struct Request *request = REQUEST_OF(choice);
    return !request->filter || (BOOL)call_hook(request->filter, request, (APTR)mode);
}

static void set_file_tag(struct Request *request, ULONG tag, ULONG data)
{
    struct FileChoice *file = &request->file;
    const char *text = (char *)data ?: "";
    switch (tag) {
    case PositiveText: file->accept_label = (char *)data; break;
    case NegativeText: file->cancel_label = (char *)data; break;
    case UserData: request->fr.fr_UserData = (APTR)data; break;
    case FilterFunc: request->filter = (APTR)data; break;
    case HookFunc: request->old_filter = (APTR)data; break;
    case FR_InitialFile: copy_text(file->file, text, sizeof file->file); break;
    case FR_InitialDrawer: copy_text(file->drawer, text, sizeof file->drawer); break;
    case FR_InitialPattern: copy_text(file->pattern, text, sizeof file->pattern); break;
    case FR_DoSaveMode: file->saving = data; break;
    case FR_DoMultiSelect: file->all = data ? &request->names : NULL; break;
    case FR_DoPatterns: file->edit_pattern = data; break;
    case FR_DrawersOnly: file->drawers_only = data; break;
    case FR_RejectIcons: file->hide_icons = data; break;
    case FR_AcceptPattern: request->accept_pattern = (char *)data; break;
    case FR_RejectPattern: request->reject_pattern = (char *)data; break;
    case Flags:
        file->saving = data & FRF_DOSAVEMODE;
        file->edit_pattern = data & FRF_DOPATTERNS;
        file->all = data & FRF_DOMULTISELECT ? &request->names : NULL;
        request->use_old_filter = data & FRF_FILTERFUNC;
        break;
    case FR_Flags2:
        file->drawers_only = data & FRF_DRAWERSONLY;
        file->hide_icons = data & FRF_REJECTICONS;
    }
}

static void set_font_tag(struct Request *request, ULONG tag, ULONG data)
{
    struct FontChoice *font = &request->font;
    switch (tag) {
    case UserData: request->fo.fo_UserData = (APTR)data; break;
    case FilterFunc: request->filter = (APTR)data; break;
    case Flags: font->fixed_width_only = data & FOF_FIXEDWIDTHONLY; break;
    case FO_FixedWidthOnly: font->fixed_width_only = data; break;
    case FO_InitialName: copy_text(font->name, (char *)data ?: "", sizeof font->name); break;
    case FO_InitialSize: font->font.ta_YSize = data; break;
    case FO_InitialStyle: font->font.ta_Style = data; break;
    case FO_InitialFlags: font->font.ta_Flags = data; break;
    case FO_InitialFrontPen: request->fo.fo_FrontPen = data; break;
    case FO_InitialBackPen: request->fo.fo_BackPen = data; break;
    case FO_InitialDrawMode: request->fo.fo_DrawMode = data; break;
    case FO_MinHeight: font->lowest = data; break;
    case FO_MaxHeight: font->tallest = data; break;
    }
}

static void set_mode_tag(struct Request *request, ULONG tag, ULONG data)
{
    struct ModeChoice *mode = &request->mode;
    switch (tag) {
    case UserData: request->sm.sm_UserData = (APTR)data; break;
    case SM_InitialDisplayID: mode->mode = data; break;
    case SM_InitialDisplayDepth: mode->depth = data; break;
    case SM_InitialOverscanType: request->sm.sm_OverscanType = data; break;
    case SM_InitialAutoScroll: request->sm.sm_AutoScroll = data; break;
    case SM_DoDepth: mode->edit_depth = data; break;
    case SM_PropertyFlags: mode->property_flags = data; break;
    case SM_PropertyMask: mode->property_mask = data; break;
    case SM_MinWidth: mode->least_width = data; break;
    case SM_MaxWidth: mode->most_width = data; break;
    case SM_MinHeight: mode->least_height = data; break;
    case SM_MaxHeight: mode->most_height = data; break;
    case SM_MinDepth: mode->least_depth = data; break;
    case SM_MaxDepth: mode->most_depth = data; break;
    case SM_FilterFunc: request->filter = (APTR)data; break;
    }
}

static void set_tags(struct Request *request, const struct TagItem *tags)
{
    static void (*const setters[])(struct Request *, ULONG, ULONG) = {set_file_tag, set_font_tag, set_mode_tag};
    for (const struct TagItem *item; (item = next_tag(&tags));) {
        switch (item->ti_Tag - ASL_TB) {
        case TitleText: request->venue.title = (char *)item->ti_Data; break;
        case Window: request->venue.window = (APTR)item->ti_Data; break;
        case Screen: request->venue.screen = (APTR)item->ti_Data; break;
        case PubScreenName: request->venue.public_screen = (char *)item->ti_Data; break;
        case InitialLeftEdge: request->venue.is_placed = true, request->venue.left = item->ti_Data; break;
        case InitialTopEdge: request->venue.is_placed = true, request->venue.top = item->ti_Data; break;
        case SleepWindow: request->sleeps = item->ti_Data; break;
        default: setters[request->type](request, item->ti_Tag - ASL_TB, item->ti_Data);
        }
    }
}

/* Copies the choice into the fields that the program reads. */
static void publish(struct Request *request)
{
    if (request->type == ASL_FontRequest) {
        request->fo.fo_Attr = request->fo.fo_TAttr = request->font.font;
    } else if (request->type == ASL_ScreenModeRequest) {
        request->sm.sm_DisplayID = request->mode.mode;
        request->sm.sm_DisplayWidth = request->sm.sm_BitMapWidth = request->mode.width;
        request->sm.sm_DisplayHeight = request->sm.sm_BitMapHeight = request->mode.height;
        request->sm.sm_DisplayDepth = request->mode.depth;
    } else {
        request->fr.fr_File = request->argument.wa_Name = request->file.file;
        request->fr.fr_Drawer = request->file.drawer;
        request->fr.fr_Pattern = request->file.pattern;
        request->fr.fr_ArgList = request->arguments ?: &request->argument;
        request->fr.fr_NumArgs = request->arguments ? request->names.count : request->argument.wa_Lock != 0;
    }
}

struct Request *alloc_request(ULONG type, const struct TagItem *tags)
{
    struct Request *request = type <= ASL_ScreenModeRequest ? allocate(sizeof *request) : NULL;
    if (!request)
        return NULL;
    request->type = type;
    if (type == ASL_FileRequest) {
        request->file.filter = filter_file;
    } else if (type == ASL_FontRequest) {
        request->font = (struct FontChoice){
            .lowest = 5, .tallest = 24, .filter = filter_font, .font = {request->font.name, 8}, .name = "topaz.font"};
        request->fo.fo_FrontPen = 1;
    } else {
        request->mode = (struct ModeChoice){
            .property_flags = DIPF_IS_WB, .property_mask = DIPF_IS_WB | SPECIAL_FLAGS, .most_width = ~0ul,
            .most_height = ~0ul, .least_depth = 1, .most_depth = 24, .filter = filter_mode,
            .width = 640, .height = 200, .depth = 2};
        request->sm.sm_OverscanType = OSCAN_TEXT;
    }
    set_tags(request, tags);
    publish(request);
    return request;
}

static void forget_files(struct Request *request)
{
    if (request->argument.wa_Lock)
        UnLock(request->argument.wa_Lock);
    clear_names(&request->names);
    release(request->arguments);
    request->argument.wa_Lock = 0;
    request->arguments = NULL;
}

void free_request(struct Request *request)
{
    if (request)
        forget_files(request);
    release(request);
}

static bool request_file(struct Request *request)
{
    struct FileChoice *before = allocate(sizeof *before);
    if (!before)
        return false;
    *before = request->file;
    forget_files(request);
    bool chosen = choose_file(&request->file);
    LONG error = IoErr();
    if (!chosen)
        request->file = *before;
    release(before);
    APTR requesters = silence_requesters();
    request->argument.wa_Lock = chosen && *request->file.file ? Lock(request->file.drawer, SHARED_LOCK) : 0;
    request->arguments = allocate(request->names.count * sizeof *request->arguments);
    for (int i = 0; request->arguments && i < request->names.count; i++)
        request->arguments[i] = (struct WBArg){request->argument.wa_Lock, request->names.at[i]->text};
    this_process()->pr_WindowPtr = requesters;
    set_error(error);
    return chosen;
}

LONG show_request(struct Request *request, const struct TagItem *tags)
{
    set_tags(request, tags);
    APTR sleep = request->sleeps ? lock_window(request->venue.window) : NULL;
    bool chosen = request->type == ASL_FileRequest   ? request_file(request)
                  : request->type == ASL_FontRequest ? choose_font(&request->font)
                                                     : choose_mode(&request->mode);
    unlock_window(request->venue.window, sleep);
    if (chosen || request->type == ASL_FileRequest)
        publish(request);
    return chosen;
}

struct Request *alloc_file_request(void) { return alloc_request(ASL_FileRequest, NULL); }
LONG show_file_request(struct Request *request) { return show_request(request, NULL); }

LIBRARY("asl.library", 40, 1,
    FUNCTION(alloc_file_request)
    FUNCTION(free_request, a0)
    FUNCTION(show_file_request, a0)
    FUNCTION(alloc_request, d0, a0)
    FUNCTION(free_request, a0)
    FUNCTION(show_request, a0, a1))
