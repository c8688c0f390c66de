/* input.device: a task that merges the keyboard, the mouse and a timer into one stream of events, and
 * passes that through the handlers. */
#define IMPLEMENTS_InputBase OWN
#include "amiga/resources.h"
#include "event_queue.h"

#define ALL_WRITTEN
#define CALLS "amiga/calls/input.h"
#include "vectors.h"

enum { PRIORITY = 20, STACK_BYTES = 4096, PORT_SIGNAL = 16, TICK_MICROS = 100000, NO_KEY = 0xFF };
enum { BUTTONS = IEQUALIFIER_LEFTBUTTON | IEQUALIFIER_RBUTTON | IEQUALIFIER_MIDBUTTON, KEY_QUALIFIERS = 0xFF };

struct Input {
    struct Library library;
    /* Commands come here, and so do the answers to the four requests below. */
    struct MsgPort port;
    struct List handlers;
    struct IOStdReq keyboard, mouse;
    struct timerequest tick, repeat;
    struct InputEvent key_event, mouse_event;
    struct timeval repeat_threshold, repeat_period;
    UWORD qualifiers;
    /* The key that is repeating, and the codes and qualifiers of the last two that were pressed. */
    struct InputEvent held;
    ULONG last_keys;
    bool is_repeat_pending, is_new_key;
};
#define INPUT ((struct Input *)ROM->InputBase)

CALLBACK(a2, struct InputEvent *, call_handler, (struct InputEvent *, a0), (APTR, a1), (APTR, a2))

UWORD PeekQualifier(void) { return INPUT->qualifiers; }

static void pass_on(struct InputEvent *events)
{
    GetSysTime(&events->ie_TimeStamp);
    FOR_EACH_NODE(struct Interrupt, handler, &INPUT->handlers)
        if (!(events = call_handler(events, handler->is_Data, handler->is_Code)))
            break;
}

static void read_event(struct IOStdReq *request, struct InputEvent *event)
{
    request->io.io_Command = KBD_READEVENT;
    request->io_Data = event;
    request->io_Length = sizeof *event;
    SendIO(&request->io);
}

static void start_timer(struct timerequest *request, struct timeval time)
{
    request->tr_node.io_Command = TR_ADDREQUEST;
    request->tr_time = time;
    SendIO(&request->tr_node);
}

static void on_key(struct Input *input)
{
    struct InputEvent event = input->key_event;
    read_event(&input->keyboard, &input->key_event);
    input->qualifiers = (input->qualifiers & BUTTONS) | (event.ie_Qualifier & KEY_QUALIFIERS);
    event.ie_Qualifier |= input->qualifiers | IEQUALIFIER_RELATIVEMOUSE;
    event.ie_EventAddress = (APTR)input->last_keys;
    if (event.ie_Code < RAWKEY_LSHIFT) {
        input->last_keys = (ULONG)(event.ie_Code << 8 | (UBYTE)event.ie_Qualifier) << 16 | input->last_keys >> 16;
        input->held = event;
        input->is_new_key = input->is_repeat_pending;
        if (input->is_repeat_pending)
            AbortIO(&input->repeat.tr_node);
        else
            start_timer(&input->repeat, input->repeat_threshold);
        input->is_repeat_pending = true;
    } else if (event.ie_Code == (input->held.ie_Code | IECODE_UP_PREFIX)) {
        input->held.ie_Code = NO_KEY;
    }
    pass_on(&event);
}

static void on_repeat(struct Input *input)
{
    struct InputEvent event = input->held;
    input->is_repeat_pending = event.ie_Code != NO_KEY;
    if (!input->is_repeat_pending)
        return;
    bool is_due = !input->is_new_key;
    input->is_new_key = false;
    start_timer(&input->repeat, is_due ? input->repeat_period : input->repeat_threshold);
    event.ie_Qualifier = (event.ie_Qualifier & ~(BUTTONS | KEY_QUALIFIERS)) | input->qualifiers | IEQUALIFIER_REPEAT;
    if (is_due)
        pass_on(&event);
}

static void on_mouse(struct Input *input)
{
    struct InputEvent event = input->mouse_event;
    bool was_aborted = input->mouse.io.io_Error;
    read_event(&input->mouse, &input->mouse_event);
    if (was_aborted)
        return;
    input->qualifiers = (input->qualifiers & ~BUTTONS) | (event.ie_Qualifier & BUTTONS);
    event.ie_Qualifier |= input->qualifiers;
    pass_on(&event);
}

static void on_tick(struct Input *input)
{
    start_timer(&input->tick, (struct timeval){0, TICK_MICROS});
    /* A program that read a pad may have left the mouse's buttons without their pull-ups. */
    WritePotgo(0, 0);
    pass_on(&(struct InputEvent){.ie_Class = IECLASS_TIMER, .ie_Qualifier = input->qualifiers | IEQUALIFIER_RELATIVEMOUSE});
}

static LONG command_mouse(UWORD command, CPTR data)
{
    struct IOStdReq request = {INPUT->mouse.io, .io_Data = (APTR)data};
    request.io.io_Command = command;
    return DoIO(&request.io);
}

static void use_mouse_port(UBYTE number)
{
    static const struct GamePortTrigger any_change = {GPTF_DOWNKEYS | GPTF_UPKEYS, 0, 1, 1};
    struct IORequest opened = {0};
    OpenDevice("gameport.device", number & 1, &opened, 0);
    INPUT->mouse.io.io_Device = opened.io_Device;
    INPUT->mouse.io.io_Unit = opened.io_Unit;
    command_mouse(GPD_SETTRIGGER, &any_change);
    command_mouse(GPD_SETCTYPE, &(BYTE){GPCT_MOUSE});
}

static LONG obey(struct Input *input, struct IOStdReq *request)
{
    APTR data = request->io_Data;
    switch (request->io.io_Command) {
    case IND_ADDHANDLER: Enqueue(&input->handlers, data); return 0;
    case IND_REMHANDLER:
        FOR_EACH_NODE(struct Node, handler, &input->handlers)
            if (handler == data)
                Remove(handler);
        return 0;
    case IND_WRITEEVENT:
        ((struct InputEvent *)data)->ie_NextEvent = NULL;
        pass_on(data);
        return 0;
    case IND_SETTHRESH: input->repeat_threshold = ((struct timerequest *)request)->tr_time; return 0;
    case IND_SETPERIOD: input->repeat_period = ((struct timerequest *)request)->tr_time; return 0;
    case IND_SETMTYPE: return command_mouse(GPD_SETCTYPE, data);
    case IND_SETMTRIG: return command_mouse(GPD_SETTRIGGER, data);
    case IND_SETMPORT:
        AbortIO(&input->mouse.io);
        command_mouse(GPD_SETCTYPE, &(BYTE){GPCT_NOCONTROLLER});
        use_mouse_port(*(UBYTE *)data);
        return 0;
    case CMD_RESET: case CMD_FLUSH: case CMD_STOP: case CMD_START: return 0;
    default: return IOERR_NOCMD;
    }
}

static void run(void)
{
    struct Input *input = INPUT;
    AllocSignal(PORT_SIGNAL);
    init_port(&input->port, SysBase->ThisTask, PORT_SIGNAL);
    input->keyboard.io.io_Message.mn_ReplyPort = input->mouse.io.io_Message.mn_ReplyPort = &input->port;
    input->tick.tr_node.io_Message.mn_ReplyPort = &input->port;
    OpenDevice("keyboard.device", 0, &input->keyboard.io, 0);
    OpenDevice("timer.device", UNIT_VBLANK, &input->tick.tr_node, 0);
    input->repeat = input->tick;
    use_mouse_port(0);
    read_event(&input->keyboard, &input->key_event);
    read_event(&input->mouse, &input->mouse_event);
    on_tick(input);
    for (;;) {
        APTR message = GetMsg(&input->port);
        if (!message)
            Wait(1 << PORT_SIGNAL);
        else if (message == &input->keyboard)
            on_key(input);
        else if (message == &input->mouse)
            on_mouse(input);
        else if (message == &input->tick)
            on_tick(input);
        else if (message == &input->repeat)
            on_repeat(input);
        else
            finish_request(message, obey(input, message));
    }
}

static void begin_io(struct IORequest *request)
{
    struct Input *input = INPUT;
    /* A handler cannot wait for its own task. */
    if (SysBase->ThisTask == input->port.mp_SigTask && request->io_Flags & IOF_QUICK)
        return finish_request(request, obey(input, (struct IOStdReq *)request));
    request->io_Flags &= ~IOF_QUICK;
    PutMsg(&input->port, &request->io_Message);
}

static LONG abort_io(struct IORequest *request) { return -1; }
static LONG open_unit(struct IORequest *request, ULONG unit, ULONG flags) { return 0; }
static void close_unit(struct IORequest *request) {}

static bool start(void)
{
    struct Input *input = INPUT;
    new_list(&input->handlers);
    input->repeat_threshold.tv_micro = 600000;
    input->repeat_period.tv_micro = 50000;
    return start_task(input->library.lib_Node.ln_Name, PRIORITY, run, STACK_BYTES);
}
DEVICE(InputBase, "input.device", 1, RTF_COLDSTART, 40, struct Input, own_vectors, start)
