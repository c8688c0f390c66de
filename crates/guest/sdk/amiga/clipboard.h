/* clipboard.device, and iffparse.library's handle for it. */
#pragma once
#include "exec.h"

enum { CBD_POST = CMD_NONSTD, CBD_CURRENTREADID, CBD_CURRENTWRITEID, CBD_CHANGEHOOK };
enum { CBERR_OBSOLETEID = 1 };

struct IOClipReq {
    struct IORequest io;
    ULONG io_Actual, io_Length;
    APTR io_Data;
    ULONG io_Offset;
    LONG io_ClipID;
};
struct SatisfyMsg { struct Message sm_Msg; UWORD sm_Unit; LONG sm_ClipID; };
struct ClipHookMsg { ULONG chm_Type; LONG chm_ChangeCmd, chm_ClipID; };
struct ClipboardHandle { struct IOClipReq cbh_Req; struct MsgPort cbh_CBport, cbh_SatisfyPort; };
