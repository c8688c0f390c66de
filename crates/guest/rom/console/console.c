/* console.device: its units, and their input. */
#include "console.h"

#define ALL_WRITTEN
#define CALLS "amiga/calls/console.h"
#include "vectors.h"

struct ConsoleBase { struct Library library; struct Console *first; struct Interrupt handler; };
#define CONSOLES ((struct ConsoleBase *)ROM->ConsoleDevice)

static struct Console *console_of(const struct Window *window)
{
    struct Console *console = CONSOLES->first;
    while (console && console->unit.cu_Window != window)
        console = console->next;
    return console;
}

void queue_input(struct Console *console, const char *text, LONG length)
{
    struct IOStdReq *request;
    Forbid();
    if (length > 0 && console->input_length + length <= INPUT_BYTES)
        memcpy(console->input + console->input_length, text, length), console->input_length += length;
    while (console->input_length && (request = (APTR)RemHead(&console->unit.cu_MP.mp_MsgList))) {
        request->io_Actual = min(request->io_Length, console->input_length);
        memcpy(request->io_Data, console->input, request->io_Actual);
        memmove(console->input, console->input + request->io_Actual, console->input_length -= request->io_Actual);
        finish_request(&request->io, 0);
    }
    Permit();
}

static bool report_event(struct Console *console, const struct InputEvent *event)
{
    char text[64];
    if (!(console->raw_events & 1ul << event->ie_Class))
        return false;
    queue_input(console, text, format(text, sizeof text, "%c%d;%d;%d;%d;%d;%d;%d;%d|", CSI, event->ie_Class, event->ie_SubClass, event->ie_Code,
                                      event->ie_Qualifier, (UWORD)event->ie_X, (UWORD)event->ie_Y, event->ie_TimeStamp.tv_secs, event->ie_TimeStamp.tv_micro));
    return true;
}

/* Only the first event counts, since programs fill one in on their stack and leave its link as it happens to be. */
LONG RawKeyConvert(const struct InputEvent *event, APTR to, LONG size, const struct KeyMap *map)
{
    return MapRawKey(event, to, min(size, 0x7FFF), map);
}

struct InputEvent *CDInputHandler(struct InputEvent *events, struct Library *base)
{
    Forbid();
    struct Console *console = console_of(ROM->IntuitionBase->ActiveWindow);
    for (const struct InputEvent *event = events; console && event; event = event->ie_NextEvent) {
        char text[32];
        if (event->ie_Class <= IECLASS_MAX && !report_event(console, event) && event->ie_Class == IECLASS_RAWKEY)
            queue_input(console, text, MapRawKey(event, text, sizeof text, &console->unit.cu_KeyMapStruct));
    }
    Permit();
    return events;
}
ENTRY(APTR, console_input_handler, CDInputHandler, a0, a1)

void tell_console(struct Window *window, UBYTE class, UWORD code, APTR address)
{
    struct InputEvent event = {.ie_Class = class, .ie_Code = code, .ie_EventAddress = address};
    if (!console_of(window))
        return;
    LockLayerInfo(&window->WScreen->LayerInfo);
    struct Console *console = console_of(window);
    if (console && class == IECLASS_SIZEWINDOW) {
        show_cursor(console, false);
        measure_console(console);
        show_cursor(console, true);
    }
    GetSysTime(&event.ie_TimeStamp);
    if (console)
        report_event(console, &event);
    UnlockLayerInfo(&window->WScreen->LayerInfo);
}

static LONG open_unit(struct IORequest *request, ULONG unit, ULONG flags)
{
    struct Window *window = ((struct IOStdReq *)request)->io_Data;
    request->io_Unit = NULL;
    if ((WORD)unit == CONU_LIBRARY)
        return 0;
    struct Console *console = window ? allocate(sizeof *console) : NULL;
    if (!console)
        return IOERR_OPENFAIL;
    request->io_Unit = (APTR)console;
    init_port(&console->unit.cu_MP, NULL, 0);
    console->unit.cu_Window = window;
    console->unit.cu_KeyMapStruct = *AskKeyMapDefault();
    LockLayerInfo(&window->WScreen->LayerInfo);
    reset_console(console);
    show_cursor(console, true);
    Forbid();
    console->next = CONSOLES->first;
    CONSOLES->first = console;
    Permit();
    UnlockLayerInfo(&window->WScreen->LayerInfo);
    return 0;
}

/* The window may be gone already. */
static void close_unit(struct IORequest *request)
{
    Forbid();
    struct Console **link = &CONSOLES->first;
    while (*link && *link != (APTR)request->io_Unit)
        link = &(*link)->next;
    if (*link)
        *link = (*link)->next, release(request->io_Unit);
    Permit();
}

static LONG abort_io(struct IORequest *request)
{
    LONG result = -1;
    Forbid();
    if (request->io_Unit)
        FOR_EACH_NODE(struct IORequest, waiting, &((struct ConUnit *)request->io_Unit)->cu_MP.mp_MsgList)
            if (waiting == request && result)
                Remove((APTR)request), finish_request(request, IOERR_ABORTED), result = 0;
    Permit();
    return result;
}

static void begin_io(struct IORequest *given)
{
    struct IOStdReq *request = (APTR)given;
    struct Console *console = (APTR)given->io_Unit;
    LONG error = 0;
    switch (console || given->io_Command >= CD_ASKDEFAULTKEYMAP ? given->io_Command : CMD_INVALID) {
    case CMD_READ:
        given->io_Flags &= ~IOF_QUICK;
        PutMsg(&console->unit.cu_MP, &given->io_Message);
        return queue_input(console, NULL, 0);
    case CMD_WRITE:
        request->io_Actual = (LONG)request->io_Length < 0 ? strlen(request->io_Data) : request->io_Length;
        LockLayerInfo(&console->unit.cu_Window->WScreen->LayerInfo);
        write_console(console, request->io_Data, request->io_Actual);
        UnlockLayerInfo(&console->unit.cu_Window->WScreen->LayerInfo);
        break;
    case CMD_CLEAR: console->input_length = 0; break;
    case CMD_RESET: case CMD_UPDATE: case CMD_STOP: case CMD_START: case CMD_FLUSH: break;
    case CD_ASKKEYMAP: memcpy(request->io_Data, &console->unit.cu_KeyMapStruct, sizeof(struct KeyMap)); break;
    case CD_SETKEYMAP: memcpy(&console->unit.cu_KeyMapStruct, request->io_Data, sizeof(struct KeyMap)); break;
    case CD_ASKDEFAULTKEYMAP: memcpy(request->io_Data, AskKeyMapDefault(), sizeof(struct KeyMap)); break;
    case CD_SETDEFAULTKEYMAP: SetKeyMapDefault(request->io_Data); break;
    default: error = IOERR_NOCMD;
    }
    finish_request(given, error);
}

static bool start(void)
{
    struct IOStdReq *input = open_device("input.device", 0, sizeof *input);
    if (!input)
        return false;
    CONSOLES->handler = (struct Interrupt){{.ln_Type = NT_INTERRUPT, .ln_Name = CONSOLES->library.lib_Node.ln_Name}, CONSOLES, console_input_handler};
    input->io.io_Command = IND_ADDHANDLER;
    input->io_Data = &CONSOLES->handler;
    DoIO(&input->io);
    close_device(input);
    return true;
}
DEVICE(ConsoleDevice, "console.device", 2, RTF_COLDSTART, 5, struct ConsoleBase, own_vectors, start)
