/* clipboard.device. Each unit keeps its clip in memory, and a clip that is being written replaces it
 * only when it is complete. */
#include "amiga/clipboard.h"
#include "library.h"

struct Clip { UBYTE *data; ULONG size, room; LONG id; };
struct ClipUnit {
    struct Node cu_Node;
    ULONG cu_UnitNum;
    struct Clip clip, draft;
    /* Whoever has promised the draft, and the reads that wait for it. */
    struct MsgPort *poster;
    struct SatisfyMsg reminder;
    struct List reads, hooks;
};

static struct List units;
static struct SignalSemaphore lock;

bool set_up(struct Library *base)
{
    new_list(&units);
    InitSemaphore(&lock);
    return true;
}

/* The clips outlast their programs. */
bool is_busy(void) { return units.lh_Head->ln_Succ; }

static struct ClipUnit *unit_numbered(ULONG number)
{
    for (struct Node *node = units.lh_Head; node->ln_Succ; node = node->ln_Succ)
        if (((struct ClipUnit *)node)->cu_UnitNum == number)
            return (struct ClipUnit *)node;
    struct ClipUnit *unit = allocate(sizeof *unit);
    if (unit) {
        unit->cu_UnitNum = number;
        unit->clip.id = unit->draft.id = 1;
        new_list(&unit->reads);
        new_list(&unit->hooks);
        AddTail(&units, &unit->cu_Node);
    }
    return unit;
}

LONG open_unit(struct IORequest *request, ULONG number, ULONG flags)
{
    ObtainSemaphore(&lock);
    request->io_Unit = number < 256 ? unit_numbered(number) : NULL;
    ReleaseSemaphore(&lock);
    return request->io_Unit ? 0 : IOERR_OPENFAIL;
}

void close_unit(struct IORequest *request) {}

static LONG read(struct ClipUnit *unit, struct IOClipReq *request)
{
    const struct Clip *clip = &unit->clip;
    request->io_ClipID = request->io_ClipID ?: clip->id;
    ULONG left = request->io_ClipID == clip->id && request->io_Offset < clip->size ? clip->size - request->io_Offset : 0;
    request->io_Actual = request->io_Length < left ? request->io_Length : left;
    if (request->io_Data)
        memcpy(request->io_Data, clip->data + request->io_Offset, request->io_Actual);
    request->io_Offset += request->io_Actual;
    return request->io_ClipID == clip->id ? 0 : CBERR_OBSOLETEID;
}

static void begin_draft(struct ClipUnit *unit, struct IOClipReq *request)
{
    release(unit->draft.data);
    unit->draft = (struct Clip){.id = request->io_ClipID = unit->draft.id + 1};
    unit->poster = NULL;
}

static LONG write(struct ClipUnit *unit, struct IOClipReq *request)
{
    struct Clip *draft = &unit->draft;
    ULONG end = request->io_Offset + request->io_Length;
    if (!request->io_ClipID)
        begin_draft(unit, request);
    if (request->io_ClipID != draft->id || draft->id == unit->clip.id)
        return CBERR_OBSOLETEID;
    if (end < request->io_Offset)
        return IOERR_BADLENGTH;
    if (end > draft->room) {
        UBYTE *larger = end >> 30 ? NULL : allocate(end + end / 2);
        if (!larger)
            return IOERR_BADLENGTH;
        memcpy(larger, draft->data, draft->size);
        release(draft->data);
        draft->data = larger;
        draft->room = end + end / 2;
    }
    memcpy(draft->data + request->io_Offset, request->io_Data, request->io_Actual = request->io_Length);
    draft->size = max(draft->size, request->io_Offset = end);
    return 0;
}

static void announce(struct ClipUnit *unit, LONG command)
{
    for (struct Node *hook = unit->hooks.lh_Head; hook->ln_Succ; hook = hook->ln_Succ)
        call_hook((struct Hook *)hook, unit, &(struct ClipHookMsg){0, command, unit->draft.id});
}

static LONG update(struct ClipUnit *unit, struct IOClipReq *request)
{
    if (request->io_ClipID != unit->draft.id || unit->draft.id == unit->clip.id)
        return CBERR_OBSOLETEID;
    release(unit->clip.data);
    unit->clip = unit->draft;
    unit->draft = (struct Clip){.id = unit->clip.id};
    unit->poster = NULL;
    for (struct IOClipReq *waiting; (waiting = (APTR)RemHead(&unit->reads));)
        finish_request(&waiting->io, read(unit, waiting));
    announce(unit, CMD_UPDATE);
    return 0;
}

static void await_poster(struct ClipUnit *unit, struct IOClipReq *request)
{
    bool is_first = !unit->reads.lh_Head->ln_Succ;
    request->io.io_Flags &= ~IOF_QUICK;
    AddTail(&unit->reads, &request->io.io_Message.mn_Node);
    if (is_first) {
        unit->reminder = (struct SatisfyMsg){.sm_Unit = unit->cu_UnitNum, .sm_ClipID = unit->draft.id};
        PutMsg(unit->poster, &unit->reminder.sm_Msg);
    }
}

static LONG obey(struct ClipUnit *unit, struct IOClipReq *request)
{
    switch (request->io.io_Command) {
    case CMD_READ: return read(unit, request);
    case CMD_WRITE: return write(unit, request);
    case CMD_UPDATE: return update(unit, request);
    case CBD_POST:
        begin_draft(unit, request);
        unit->poster = request->io_Data;
        announce(unit, CBD_POST);
        return 0;
    case CBD_CURRENTREADID: request->io_ClipID = unit->poster ? unit->draft.id : unit->clip.id; return 0;
    case CBD_CURRENTWRITEID: request->io_ClipID = unit->draft.id; return 0;
    case CBD_CHANGEHOOK: request->io_Length ? AddTail(&unit->hooks, request->io_Data) : Remove(request->io_Data); return 0;
    case CMD_RESET: return 0;
    default: return IOERR_NOCMD;
    }
}

void begin_io(struct IOClipReq *request)
{
    struct ClipUnit *unit = request->io.io_Unit;
    request->io.io_Message.mn_Node.ln_Type = NT_MESSAGE;
    ObtainSemaphore(&lock);
    if (request->io.io_Command == CMD_READ && !request->io_ClipID && unit->poster)
        await_poster(unit, request);
    else
        finish_request(&request->io, obey(unit, request));
    ReleaseSemaphore(&lock);
}

void abort_io(struct IORequest *request)
{
    struct ClipUnit *unit = request->io_Unit;
    ObtainSemaphore(&lock);
    for (struct Node *node = unit->reads.lh_Head; node->ln_Succ; node = node->ln_Succ)
        if (node == &request->io_Message.mn_Node) {
            Remove(node);
            finish_request(request, IOERR_ABORTED);
            break;
        }
    ReleaseSemaphore(&lock);
}

DEVICE("clipboard.device", 38, 1, FUNCTION(begin_io, a1) FUNCTION(abort_io, a1))
