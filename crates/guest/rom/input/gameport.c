/* gameport.device: mice and joysticks, which are looked at in each vertical blank. */
#include "amiga/resources.h"
#include "event_queue.h"

enum { PORTS = 2, LEFT = 1, RIGHT = 2, MIDDLE = 4 };

struct Port {
    BYTE type;
    UBYTE buttons;
    UWORD counters, idle_frames;
    WORD x, y;
    struct GamePortTrigger trigger;
    struct EventQueue queue;
};
struct Gameport { struct Library library; struct Interrupt blank; struct Port ports[PORTS]; };
#define GAMEPORT ((struct Gameport *)ROM->GameportBase)

static inline UWORD read_counters(int number) { return (&custom.joy0dat)[number]; }

static inline UBYTE read_buttons(int number)
{
    UWORD pins = ~custom.potinp;
    UBYTE fire = ~ciaa.ciapra;
    if (number)
        pins >>= 4, fire >>= 1;
    return (fire & CIAF_GAMEPORT0 ? LEFT : 0) | (pins & POTF_DATLY ? RIGHT : 0) | (pins & POTF_DATLX ? MIDDLE : 0);
}

static void report(struct Port *port, UWORD code)
{
    UWORD qualifier = (port->buttons & LEFT ? IEQUALIFIER_LEFTBUTTON : 0) |
                      (port->buttons & RIGHT ? IEQUALIFIER_RBUTTON : 0) |
                      (port->buttons & MIDDLE ? IEQUALIFIER_MIDBUTTON : 0);
    bool is_relative = port->type != GPCT_ABSJOYSTICK;
    queue_event(&port->queue, (struct QueuedEvent){code, qualifier | (is_relative ? IEQUALIFIER_RELATIVEMOUSE : 0),
                                                   port->x, port->y});
    if (is_relative)
        port->x = port->y = 0;
    port->idle_frames = 0;
}

static bool is_far(WORD moved, UWORD enough) { return moved && (UWORD)(moved < 0 ? -moved : moved) >= enough; }

static void poll(struct Port *port, UWORD counters, UBYTE buttons)
{
    if (port->type == GPCT_MOUSE) {
        port->x += (BYTE)(counters - port->counters);
        port->y += (BYTE)((counters >> 8) - (port->counters >> 8));
    } else {
        UWORD vertical = counters ^ counters >> 1;
        if (port->type == GPCT_ABSJOYSTICK)
            port->x = port->y = 0;
        port->x += (counters >> 1 & 1) - (counters >> 9 & 1);
        port->y += (vertical & 1) - (vertical >> 8 & 1);
    }
    bool moved = port->type == GPCT_ABSJOYSTICK
                     ? (counters ^ port->counters) & 0x0303 && min(port->trigger.gpt_XDelta, port->trigger.gpt_YDelta) <= 1
                     : is_far(port->x, port->trigger.gpt_XDelta) || is_far(port->y, port->trigger.gpt_YDelta);
    port->counters = counters;
    for (int button = 0; port->buttons != buttons; button++) {
        UBYTE bit = 1 << button;
        if (!((port->buttons ^ buttons) & bit))
            continue;
        port->buttons ^= bit;
        if (port->trigger.gpt_Keys & (buttons & bit ? GPTF_DOWNKEYS : GPTF_UPKEYS)) {
            report(port, (IECODE_LBUTTON + button) | (buttons & bit ? 0 : IECODE_UP_PREFIX));
            moved = false;
        }
    }
    if (moved || (port->trigger.gpt_Timeout && ++port->idle_frames >= port->trigger.gpt_Timeout))
        report(port, IECODE_NOBUTTON);
}

static LONG on_blank(void)
{
    struct Port *port = GAMEPORT->ports;
    for (int number = 0; number < PORTS; number++, port++) {
        if (port->type <= GPCT_NOCONTROLLER)
            continue;
        UWORD counters = read_counters(number);
        UBYTE buttons = read_buttons(number);
        if (port->type != GPCT_MOUSE || counters != port->counters || buttons != port->buttons || port->trigger.gpt_Timeout)
            poll(port, counters, buttons);
    }
    return 0;
}
ENTRY(LONG, gameport_blank, on_blank)

static void begin_io(struct IORequest *request)
{
    struct Port *port = request->io_Unit;
    APTR data = ((struct IOStdReq *)request)->io_Data;
    switch (request->io_Command) {
    case GPD_ASKCTYPE: *(BYTE *)data = port->type; break;
    case GPD_ASKTRIGGER: memcpy(data, &port->trigger, sizeof port->trigger); break;
    case GPD_SETTRIGGER: memcpy(&port->trigger, data, sizeof port->trigger); break;
    case GPD_SETCTYPE:
        if (*(BYTE *)data < GPCT_ALLOCATED || *(BYTE *)data > GPCT_ABSJOYSTICK)
            return finish_request(request, GPDERR_SETCTYPE);
        port->counters = read_counters(port->queue.subclass);
        port->x = port->y = 0;
        port->type = *(BYTE *)data;
        break;
    default: return begin_queue_io(&port->queue, (struct IOStdReq *)request);
    }
    finish_request(request, 0);
}

static LONG abort_io(struct IORequest *request) { return abort_queue_io(&((struct Port *)request->io_Unit)->queue, request); }
static void close_unit(struct IORequest *request) { abort_io(request); }

static LONG open_unit(struct IORequest *request, ULONG unit, ULONG flags)
{
    request->io_Unit = &GAMEPORT->ports[unit];
    return unit < PORTS ? 0 : IOERR_OPENFAIL;
}

static bool start(void)
{
    struct Gameport *gameport = GAMEPORT;
    for (int number = 0; number < PORTS; number++) {
        struct EventQueue *queue = &gameport->ports[number].queue;
        new_list(&queue->reads);
        queue->class = IECLASS_RAWMOUSE;
        queue->subclass = number;
    }
    /* The pins of the second and third buttons are pulled up. */
    WritePotgo(0xFF00, 0xFF00);
    gameport->blank = (struct Interrupt){{.ln_Type = NT_INTERRUPT, .ln_Name = gameport->library.lib_Node.ln_Name}, NULL,
                                         gameport_blank};
    AddIntServer(INTB_VERTB, &gameport->blank);
    return true;
}
DEVICE(GameportBase, "gameport.device", 1, RTF_COLDSTART, 45, struct Gameport, no_vectors, start)
