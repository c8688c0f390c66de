/* CON: and RAW:. Each window has a process of its own, which ends when its last file is closed. */
#include "dos/dos.h"

#include "amiga/console.h"
#include "amiga/intuition.h"

enum { CSI = 0x9B, TYPED_BYTES = 256, END_OF_FILE = 0x1C, CONTROL_C = 3, CONTROL_F = 6, CONTROL_X = 0x18, DELETE = 0x7F };
enum Option { AUTO, CLOSE, WAIT, NOCLOSE, BACKDROP, NOBORDER, NODRAG, NOSIZE, INACTIVE, SIMPLE, SMART };

struct Handler {
    char *specification;
    const char *title, *screen_name;
    struct IBox box;
    UWORD options;
    struct Window *window;
    bool is_raw, is_timing, is_in_sequence, has_ended;
    struct IOStdReq writer, reader;
    struct timerequest timer;
    struct MsgPort port;
    struct MinList reads;
    struct DosPacket *waiter;
    struct Task *user;
    WORD files;
    /* The first `ready` bytes can be read. The rest is the line that is being edited. */
    WORD ready, length, cursor;
    UBYTE key, typed[TYPED_BYTES];
};

static inline bool has_option(const struct Handler *handler, enum Option option) { return handler->options & 1 << option; }

static void read_option(struct Handler *handler, const char *word)
{
    LONG option = FindArg("AUTO,CLOSE,WAIT,NOCLOSE,BACKDROP,NOBORDER,NODRAG,NOSIZE,INACTIVE,SIMPLE,SMART", word);
    const char *value = word + 6;
    if (option >= 0)
        handler->options |= 1 << option;
    if (strlen(word) <= 6)
        return;
    while (*value == ' ')
        value++;
    if (starts_caseless(word, "SCREEN"))
        handler->screen_name = value;
    for (value += starts_caseless(value, "0x") ? 2 : 0; starts_caseless(word, "WINDOW") && *value > ' '; value++)
        handler->window = (APTR)((ULONG)handler->window << 4 | (*value > '9' ? to_upper(*value) - 'A' + 10 : *value - '0'));
}

static void read_specification(struct Handler *handler)
{
    char *field = strchr(handler->specification, ':');
    handler->box = (struct IBox){0, 0, 640, 100};
    for (WORD index = 0; field; index++) {
        char *text = field + 1;
        LONG number;
        if ((field = strchr(text, '/')))
            *field = 0;
        if (index < 4 && StrToLong(text, &number) > 0)
            (&handler->box.Left)[index] = number;
        else if (index == 4)
            handler->title = text;
        else if (index > 4)
            read_option(handler, text);
    }
}

static void show(struct Handler *handler, CPTR text, LONG length)
{
    handler->writer.io.io_Command = CMD_WRITE;
    handler->writer.io_Data = (APTR)text;
    handler->writer.io_Length = length;
    DoIO(&handler->writer.io);
}

static void await_key(struct Handler *handler)
{
    handler->reader.io.io_Command = CMD_READ;
    handler->reader.io_Data = &handler->key;
    handler->reader.io_Length = 1;
    SendIO(&handler->reader.io);
}

static bool open_window(struct Handler *handler)
{
    if (handler->writer.io.io_Device)
        return true;
    bool is_named = handler->screen_name && compare_caseless(handler->screen_name, "*"), is_framed = !has_option(handler, NOBORDER);
    const struct TagItem tags[] = {
        {WA_Left, handler->box.Left}, {WA_Top, handler->box.Top}, {WA_Width, handler->box.Width}, {WA_Height, handler->box.Height},
        {WA_Title, (ULONG)(is_framed ? handler->title ?: "" : handler->title && *handler->title ? handler->title : NULL)},
        {WA_PubScreenName, (ULONG)(is_named ? handler->screen_name : NULL)}, {WA_PubScreenFallBack, true},
        {WA_MinWidth, 80}, {WA_MinHeight, 40}, {WA_MaxWidth, -1}, {WA_MaxHeight, -1}, {WA_NoCareRefresh, true},
        {WA_SizeGadget, !has_option(handler, NOSIZE)}, {WA_DragBar, !has_option(handler, NODRAG)}, {WA_DepthGadget, is_framed && !has_option(handler, BACKDROP)},
        {WA_CloseGadget, (has_option(handler, CLOSE) || has_option(handler, WAIT)) && !has_option(handler, NOCLOSE)},
        {WA_Backdrop, has_option(handler, BACKDROP)}, {WA_Borderless, !is_framed}, {WA_Activate, !has_option(handler, INACTIVE)}, {TAG_DONE}};
    if (!(handler->writer.io_Data = handler->window = handler->window ?: OpenWindowTagList(NULL, tags)))
        return false;
    if (OpenDevice("console.device", CONU_STANDARD, &handler->writer.io, 0))
        return handler->writer.io.io_Device = NULL, false;
    handler->reader = handler->writer;
    if (!handler->is_raw)
        show(handler, "\x9B" "11{", 4);
    await_key(handler);
    return true;
}

static void move_cursor(struct Handler *handler, WORD to)
{
    char sequence[8];
    WORD distance = to - handler->cursor;
    if (distance)
        show(handler, sequence, format(sequence, sizeof sequence, "%c%d%c", CSI, max(distance, -distance), distance > 0 ? 'C' : 'D'));
    handler->cursor = to;
}

/* Puts letters in the place of a stretch of the line, and shows the rest of it anew. */
static void replace(struct Handler *handler, WORD from, WORD to, const UBYTE *letters, WORD count)
{
    WORD growth = count - (to - from);
    if (from < handler->ready || to > handler->length || handler->length + growth >= TYPED_BYTES - 1)
        return;
    move_cursor(handler, from);
    memmove(handler->typed + to + growth, handler->typed + to, handler->length - to);
    memcpy(handler->typed + from, letters, count);
    handler->length += growth;
    show(handler, handler->typed + from, handler->length - from);
    for (handler->cursor = handler->length; growth < 0; growth++, handler->cursor++)
        show(handler, " ", 1);
    move_cursor(handler, from + count);
}

static void edit_line(struct Handler *handler, UBYTE key)
{
    WORD at = handler->cursor;
    if (handler->is_in_sequence) {
        handler->is_in_sequence = key < '@';
        if (key == 'C' || key == 'D')
            move_cursor(handler, clamp(key == 'C' ? at + 1 : at - 1, handler->ready, handler->length));
        /* The only event that it asks for is that of the close gadget. */
        handler->has_ended |= key == '|';
    } else if (key == '\r' || key == '\n' || key == END_OF_FILE) {
        move_cursor(handler, handler->length);
        handler->has_ended = key == END_OF_FILE;
        if (!handler->has_ended && handler->length < TYPED_BYTES)
            handler->typed[handler->length++] = '\n', show(handler, "\n", 1);
        handler->ready = handler->cursor = handler->length;
    } else if (key == '\b' || key == DELETE || key == CONTROL_X) {
        replace(handler, key == '\b' ? at - 1 : key == DELETE ? at : handler->ready, key == '\b' ? at : key == DELETE ? at + 1 : handler->length, NULL, 0);
    } else if (key & 0x60) {
        replace(handler, at, at, &key, 1);
    } else {
        handler->is_in_sequence = key == CSI;
    }
}

static void take_key(struct Handler *handler)
{
    UBYTE key = handler->key;
    await_key(handler);
    if (key >= CONTROL_C && key <= CONTROL_F && handler->user && handler->files)
        Signal(handler->user, SIGBREAKF_CTRL_C << (key - CONTROL_C));
    if (!handler->is_raw)
        edit_line(handler, key);
    else if (handler->length < TYPED_BYTES)
        handler->typed[handler->length++] = key, handler->ready = handler->cursor = handler->length;
}

static void end_wait(struct Handler *handler, bool has_input)
{
    if (handler->is_timing)
        AbortIO(&handler->timer.tr_node), WaitIO(&handler->timer.tr_node);
    handler->is_timing = false;
    ReplyPkt(handler->waiter, -has_input, has_input);
    handler->waiter = NULL;
}

/* A read of a cooked console gets one line at most. */
static void serve_readers(struct Handler *handler)
{
    if (handler->waiter && (handler->ready || handler->has_ended))
        end_wait(handler, true);
    while ((handler->ready || handler->has_ended) && !is_list_empty(&handler->reads)) {
        struct DosPacket *packet = (APTR)RemHead((APTR)&handler->reads)->ln_Name;
        WORD count = 0;
        while (count < min(handler->ready, packet->dp_Arg3) && (handler->is_raw || !count || handler->typed[count - 1] != '\n'))
            count++;
        handler->has_ended &= handler->ready != 0;
        memcpy((APTR)packet->dp_Arg2, handler->typed, count);
        memmove(handler->typed, handler->typed + count, handler->length -= count);
        handler->ready -= count, handler->cursor -= count;
        ReplyPkt(packet, count, 0);
    }
}

static void await_input(struct Handler *handler, struct DosPacket *packet)
{
    end_wait(handler, false);
    handler->waiter = packet;
    /* A key that the console has is as good as typed. */
    while (CheckIO(&handler->reader.io))
        WaitIO(&handler->reader.io), take_key(handler);
    if (handler->ready || handler->has_ended || packet->dp_Arg1 <= 0)
        return end_wait(handler, handler->ready || handler->has_ended);
    handler->timer.tr_node.io_Command = TR_ADDREQUEST;
    handler->timer.tr_time = (struct timeval){(ULONG)packet->dp_Arg1 / 1000000, (ULONG)packet->dp_Arg1 % 1000000};
    SendIO(&handler->timer.tr_node);
    handler->is_timing = true;
}

static void set_mode(struct Handler *handler, bool is_raw)
{
    if (handler->writer.io.io_Device && is_raw != handler->is_raw)
        show(handler, is_raw ? "\x9B" "11}" : "\x9B" "11{", 4);
    handler->is_raw = is_raw;
    if (is_raw)
        handler->ready = handler->cursor = handler->length;
}

static void answer(struct Handler *handler, struct DosPacket *packet)
{
    LONG type = packet->dp_Type, result = DOSTRUE;
    bool opens = type == ACTION_FINDINPUT || type == ACTION_FINDOUTPUT || type == ACTION_FINDUPDATE, transfers = type == ACTION_READ || type == ACTION_WRITE;
    if (((opens && !has_option(handler, AUTO)) || transfers || type == ACTION_WAIT_CHAR || type == ACTION_DISK_INFO) && !open_window(handler))
        return ReplyPkt(packet, -transfers, ERROR_NO_FREE_STORE);
    if (transfers || (opens && !handler->files))
        handler->user = packet->dp_Port->mp_SigTask;
    switch (type) {
    case ACTION_FINDINPUT: case ACTION_FINDOUTPUT: case ACTION_FINDUPDATE:
        ((struct FileHandle *)BADDR(packet->dp_Arg1))->fh_Port = (APTR)DOSTRUE;
        handler->files++;
        break;
    case ACTION_END:
        handler->files--;
        if (handler->user == packet->dp_Port->mp_SigTask && !handler->files)
            handler->user = NULL;
        break;
    case ACTION_READ: return AddTail((APTR)&handler->reads, &packet->dp_Link->mn_Node);
    case ACTION_WRITE: show(handler, (APTR)packet->dp_Arg2, result = max(packet->dp_Arg3, 0)); break;
    case ACTION_WAIT_CHAR: return await_input(handler, packet);
    case ACTION_SCREEN_MODE: set_mode(handler, packet->dp_Arg1); break;
    case ACTION_CHANGE_SIGNAL: handler->user = packet->dp_Arg2 ? ((struct MsgPort *)packet->dp_Arg2)->mp_SigTask : handler->user; break;
    case ACTION_DISK_INFO:
        *(struct InfoData *)BADDR(packet->dp_Arg1) = (struct InfoData){.id_DiskType = handler->is_raw ? 0x52415700 : 0x434F4E00,
                                                                      .id_VolumeNode = (BPTR)handler->window, .id_InUse = (LONG)&handler->writer};
        break;
    case ACTION_IS_FILESYSTEM: return ReplyPkt(packet, DOSFALSE, 0);
    default: return ReplyPkt(packet, -(type == ACTION_SEEK), ERROR_ACTION_NOT_KNOWN);
    }
    ReplyPkt(packet, result, 0);
}

static void serve(struct Handler *handler)
{
    struct MsgPort *port = &this_process()->pr_MsgPort;
    answer(handler, WaitPkt());
    while (handler->files || (has_option(handler, WAIT) && handler->window && (set_mode(handler, false), !handler->has_ended))) {
        struct Message *message = GetMsg(&handler->port) ?: GetMsg(port);
        if (!message)
            Wait(SIGF_DOS | 1ul << handler->port.mp_SigBit);
        else if (message == &handler->reader.io.io_Message)
            take_key(handler);
        else if (message == &handler->timer.tr_node.io_Message)
            handler->is_timing = false, end_wait(handler, false);
        else
            answer(handler, (APTR)message->mn_Node.ln_Name);
        serve_readers(handler);
    }
}

static void run_console(void)
{
    struct DosPacket *startup = WaitPkt();
    LONG size = *(UBYTE *)BADDR(startup->dp_Arg1) + 1;
    struct Handler *handler = allocate(sizeof *handler + size);
    if (!handler)
        return ReplyPkt(startup, DOSFALSE, ERROR_NO_FREE_STORE);
    from_bstr(handler->specification = (char *)(handler + 1), startup->dp_Arg1, size);
    read_specification(handler);
    handler->is_raw = startup->dp_Arg2;
    new_list(&handler->reads);
    init_port(&handler->port, SysBase->ThisTask, AllocSignal(-1));
    handler->timer = *DOS->base.dl_TimeReq;
    handler->timer.tr_node.io_Message.mn_ReplyPort = handler->writer.io.io_Message.mn_ReplyPort = &handler->port;
    ReplyPkt(startup, DOSTRUE, 0);
    serve(handler);
    end_wait(handler, false);
    if (handler->writer.io.io_Device) {
        AbortIO(&handler->reader.io), WaitIO(&handler->reader.io);
        CloseDevice(&handler->writer.io);
    }
    CloseWindow(handler->window);
    release(handler);
}
SEGMENT(console_segment, run_console)
