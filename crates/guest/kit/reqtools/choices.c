/* The requesters of reqtools.library for files, fonts, screen modes and colours. */
#include "reqtools.h"

enum { RT_FILEREQ, RT_REQINFO, RT_FONTREQ, RT_SCREENMODEREQ };
enum { FREQF_MULTISELECT = 1, FREQF_SAVE, FREQF_NOFILES = 8, FREQF_PATGAD = 16, FREQF_FIXEDWIDTH = 32 };
enum { SCREQF_DEPTHGAD = 1 << 14, SCREQF_NONSTDMODES = 1 << 15, SCREQF_GUIMODES = 1 << 16 };

struct rtFileList { struct rtFileList *Next; ULONG StrLen; char *Name, text[]; };

/* The three kinds of requester have their public fields in the same places. */
struct Request {
    ULONG ReqPos;
    UWORD LeftOffset, TopOffset;
    ULONG Flags;
    APTR Hook;
    union {
        struct { char *Dir, *MatchPat; };
        struct TextAttr Attr;
        struct { ULONG DisplayID; UWORD DisplayWidth, DisplayHeight; };
    };
    ULONG unused[7];
    UWORD DisplayDepth, OverscanType;
    ULONG AutoScroll;

    ULONG type;
    const struct Hook *filter;
    union { struct Venue venue; struct FileChoice file; struct FontChoice font; struct ModeChoice mode; };
};
_Static_assert(offsetof(struct Request, DisplayDepth) == 52, "rtScreenModeRequester");
#define REQUEST_OF(choice) ((struct Request *)((char *)(choice) - offsetof(struct Request, venue)))

static bool passes(const struct Request *request, CPTR entry)
{
    return !request->filter || (BOOL)call_hook(request->filter, request, entry);
}

static bool filter_file(struct FileChoice *choice, struct FileInfoBlock *file) { return passes(REQUEST_OF(choice), file); }
static bool filter_font(struct FontChoice *choice, const struct TextAttr *font) { return passes(REQUEST_OF(choice), font); }
static bool filter_mode(struct ModeChoice *choice, ULONG mode) { return passes(REQUEST_OF(choice), (APTR)mode); }

struct Request *alloc_request(ULONG type)
{
    struct Request *request = type <= RT_SCREENMODEREQ ? allocate(sizeof *request) : NULL;
    if (!request)
        return NULL;
    request->type = type;
    if (type == RT_FILEREQ) {
        request->Dir = request->file.drawer;
        request->MatchPat = request->file.pattern;
    } else if (type == RT_FONTREQ) {
        copy_text(request->font.name, "topaz.font", sizeof request->font.name);
        request->Attr = (struct TextAttr){request->font.name, 8};
    } else if (type == RT_SCREENMODEREQ) {
        request->DisplayID = INVALID_ID;
        request->DisplayDepth = 2;
        request->OverscanType = OSCAN_TEXT;
        request->AutoScroll = true;
    }
    return request;
}

static void take_mode_of(struct Request *request, struct Screen *screen)
{
    request->DisplayID = has_version(GfxBase, KICKSTART_2) ? GetVPModeID(&screen->ViewPort) : INVALID_ID;
    request->DisplayWidth = screen->Width;
    request->DisplayHeight = screen->Height;
    request->DisplayDepth = screen->RastPort.BitMap->Depth;
}

LONG change_request(struct Request *request, const struct TagItem *tags)
{
    for (const struct TagItem *item; (item = next_tag(&tags));) {
        ULONG data = item->ti_Data;
        const char *text = (char *)data ?: "";
        switch (item->ti_Tag - TAG_USER) {
        case RTFI_Dir: copy_text(request->file.drawer, text, PATH_BYTES); break;
        case RTFI_MatchPat: copy_text(request->file.pattern, text, PATTERN_BYTES); break;
        case RTFO_FontName: copy_text(request->font.name, text, sizeof request->font.name); break;
        case RTFO_FontHeight: request->Attr.ta_YSize = data; break;
        case RTFO_FontStyle: request->Attr.ta_Style = data; break;
        case RTFO_FontFlags: request->Attr.ta_Flags = data; break;
        case RTSC_ModeFromScreen: take_mode_of(request, (APTR)data); break;
        case RTSC_DisplayID: request->DisplayID = data; break;
        case RTSC_DisplayWidth: request->DisplayWidth = data; break;
        case RTSC_DisplayHeight: request->DisplayHeight = data; break;
        case RTSC_DisplayDepth: request->DisplayDepth = data; break;
        case RTSC_OverscanType: request->OverscanType = data; break;
        case RTSC_AutoScroll: request->AutoScroll = data; break;
        }
    }
    return true;
}

/* Takes the tags that all kinds have, and returns the lock of the program's window. */
static APTR begin(struct Request *request, const char *title, const struct TagItem *tags)
{
    request->venue = venue_of(tags, title);
    request->Flags = rt_tag(tags, RTFI_Flags, request->Flags);
    request->filter = (APTR)rt_tag(tags, RTFI_FilterFunc, 0);
    return lock_venue(&request->venue, tags);
}

void free_file_list(struct rtFileList *list)
{
    for (struct rtFileList *next; list; list = next) {
        next = list->Next;
        release(list);
    }
}

static struct rtFileList *file_list(const struct Names *names)
{
    struct rtFileList *list = NULL;
    for (int i = names->count - 1; i >= 0; i--) {
        int length = strlen(names->at[i]->text);
        struct rtFileList *entry = allocate(sizeof *entry + length + 1);
        if (!entry)
            return free_file_list(list), NULL;
        *entry = (struct rtFileList){list, length, memcpy(entry->text, names->at[i]->text, length)};
        list = entry;
    }
    return list;
}

ULONG request_file(struct Request *request, char *name, const char *title, const struct TagItem *tags)
{
    struct FileChoice *choice = &request->file;
    struct Names all = {0};
    APTR lock = begin(request, title, tags);
    choice->accept_label = NULL;
    choice->drawers_only = request->Flags & FREQF_NOFILES || rt_tag(tags, RTFI_VolumeRequest, ~0ul) != ~0ul;
    choice->edit_pattern = request->Flags & FREQF_PATGAD;
    choice->saving = request->Flags & FREQF_SAVE;
    choice->all = request->Flags & FREQF_MULTISELECT ? &all : NULL;
    choice->hide_icons = true;
    choice->filter = filter_file;
    copy_text(choice->file, choice->drawers_only ? "" : name, NAME_BYTES);
    ULONG result = choose_file(choice);
    if (!choice->drawers_only && result) {
        copy_text(name, choice->file, NAME_BYTES);
        result = choice->all ? (ULONG)file_list(&all) : *name || rt_tag(tags, RTFI_AllowEmpty, false);
    }
    clear_names(&all);
    unlock_window(request->venue.window, lock);
    return deliver(result, tags);
}

ULONG request_font(struct Request *request, const char *title, const struct TagItem *tags)
{
    APTR lock = begin(request, title, tags);
    struct FontChoice before = request->font, *choice = &request->font;
    choice->fixed_width_only = request->Flags & FREQF_FIXEDWIDTH;
    choice->lowest = rt_tag(tags, RTFO_MinHeight, 0);
    choice->tallest = rt_tag(tags, RTFO_MaxHeight, 0xFFFF);
    choice->filter = filter_font;
    choice->font = request->Attr;
    bool is_chosen = choose_font(choice);
    if (is_chosen)
        request->Attr = choice->font;
    else
        *choice = before;
    unlock_window(request->venue.window, lock);
    return deliver(is_chosen, tags);
}

ULONG request_mode(struct Request *request, const char *title, const struct TagItem *tags)
{
    APTR lock = begin(request, title, tags);
    ULONG special = request->Flags & SCREQF_NONSTDMODES ? 0 : SPECIAL_FLAGS;
    struct ModeChoice *choice = &request->mode;
    *choice = (struct ModeChoice){
        request->venue, request->Flags & SCREQF_DEPTHGAD,
        rt_tag(tags, RTSC_PropertyFlags, 0), rt_tag(tags, RTSC_PropertyMask, 0) | special,
        rt_tag(tags, RTSC_MinWidth, 0), rt_tag(tags, RTSC_MaxWidth, ~0ul),
        rt_tag(tags, RTSC_MinHeight, 0), rt_tag(tags, RTSC_MaxHeight, ~0ul),
        rt_tag(tags, RTSC_MinDepth, 1), rt_tag(tags, RTSC_MaxDepth, 8),
        filter_mode, request->DisplayID, .depth = request->DisplayDepth};
    if (request->Flags & SCREQF_GUIMODES)
        choice->least_width = max(choice->least_width, 640);
    bool is_chosen = choose_mode(choice);
    if (is_chosen) {
        request->DisplayID = choice->mode;
        request->DisplayWidth = choice->width;
        request->DisplayHeight = choice->height;
        request->DisplayDepth = choice->depth;
    }
    unlock_window(request->venue.window, lock);
    return deliver(is_chosen, tags);
}

ULONG request_colour(const char *title, const struct TagItem *tags)
{
    struct Venue venue = venue_of(tags, title);
    APTR lock = lock_venue(&venue, tags);
    int pen = edit_colours(&venue, rt_tag(tags, RTPA_Color, 1));
    unlock_window(venue.window, lock);
    return deliver(pen, tags);
}
