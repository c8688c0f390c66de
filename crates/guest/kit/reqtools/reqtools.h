/* reqtools.library, after the interface that Nico François and Magnus Holmgren published. */
#pragma once
#include "../requesters/requesters.h"

/* Tags, less TAG_USER. */
enum {
    RT_Window = 1, RT_IDCMPFlags, RT_ReqPos, RT_LeftOffset, RT_TopOffset, RT_PubScrName, RT_Screen, RT_ReqHandler,
    RT_WaitPointer = 10, RT_Underscore, RT_LockWindow = 13,
    RTEZ_ReqTitle = 20, RTEZ_Flags = 22, RTEZ_DefaultResponse,
    RTGL_Min = 30, RTGL_Max, RTGL_ShowDefault = 33, RTGL_GadFmt, RTGL_GadFmtArgs, RTGL_TextFmt = 38, RTGL_TextFmtArgs,
    RTFI_Flags, RTFI_OkText = 42, RTFI_VolumeRequest, RTFI_FilterFunc, RTFI_AllowEmpty,
    RTFI_Dir = 50, RTFI_MatchPat,
    RTRH_EndRequest = 60, RTFO_MinHeight, RTFO_MaxHeight, RTFO_FontName, RTFO_FontHeight, RTFO_FontStyle, RTFO_FontFlags,
    RTPA_Color = 70, RTGS_AllowEmpty = 80,
    RTSC_ModeFromScreen = 80, RTSC_DisplayID, RTSC_DisplayWidth, RTSC_DisplayHeight, RTSC_DisplayDepth,
    RTSC_OverscanType, RTSC_AutoScroll,
    RTSC_PropertyFlags = 90, RTSC_PropertyMask, RTSC_MinWidth, RTSC_MaxWidth, RTSC_MinHeight, RTSC_MaxHeight,
    RTSC_MinDepth, RTSC_MaxDepth,
};
enum { REQPOS_POINTER, REQPOS_CENTERWIN, REQPOS_CENTERSCR, REQPOS_TOPLEFTWIN, REQPOS_TOPLEFTSCR };
#define CALL_HANDLER 0x80000000ul

static inline ULONG rt_tag(const struct TagItem *tags, ULONG tag, ULONG otherwise)
{
    return tag_data(tags, TAG_USER + tag, otherwise);
}

struct rtReqInfo { ULONG ReqPos; UWORD LeftOffset, TopOffset; ULONG Width; const char *ReqTitle; ULONG Flags; };

/* A request that is under way. It begins with the rtHandlerInfo of a program that runs it itself. */
struct Handler {
    ULONG private, WaitMask, DoNotWait;
    /* Gives the result, or CALL_HANDLER. `ending` is the result to end with at once, or NULL. */
    ULONG (*step)(struct Handler *handler, bool waits, const ULONG *ending);
    ULONG result;
};

/* reqtools.c */
struct Venue venue_of(const struct TagItem *tags, const char *title);
/* Locks the program's window if the tags ask for that. */
APTR lock_venue(const struct Venue *venue, const struct TagItem *tags);
/* Runs a request to its end, or hands it to the program if the tags ask for that. */
ULONG run_request(struct Handler *handler, const struct TagItem *tags);
/* Does the same for one that has been answered. */
ULONG deliver(ULONG result, const struct TagItem *tags);
