/* lowlevel.library: the controllers, the keyboard and timers, for games that bypass Intuition.
 *
 * A server of the vertical blank watches the keyboard's matrix and the ports, so a key is seen up to
 * a frame later than on a CD32.
 */
#include "../common/cia_timer.h"
#include "amiga/hardware.h"
#include "amiga/input.h"
#include "amiga/resources.h"
#include "library.h"

enum { SJA_Type = TAG_USER + 0xC00101, SJA_Reinitialize };
enum { SCON_TakeOverSys = TAG_USER + 0xC00000, SCON_KillReq, SCON_CDReboot, SCON_StopInput, SCON_AddCreateKeys, SCON_RemCreateKeys };
enum { AUTOSENSE, GAME_CONTROLLER, MOUSE, JOYSTICK, TYPE_SHIFT = 28 };
enum { JOY_RIGHT = 1, JOY_LEFT, JOY_DOWN = 4, JOY_UP = 8, BUTTON_PLAY = 1 << 17, BUTTON_RED = 1 << 22, BUTTON_BLUE = 1 << 23 };
enum { PORTS = 2, PAD_BUTTONS = 7, MATRIX_BYTES = 13, NO_KEY = 0xFF, LANG_AMERICAN = 1, KEY_WRITES = 8 };
enum { TAKE_OVER_PRIORITY = 127 };

struct Routine { APTR code, data; };
struct KeyQuery { UWORD kq_KeyCode; BOOL kq_Pressed; };

struct Library *PotgoBase;
static struct IOStdReq keyboard;
static struct timerequest clock;
static struct { struct IOStdReq request; struct InputEvent event; } key_writes[KEY_WRITES];
static struct MsgPort written = {.mp_Flags = PA_IGNORE};
static struct Port { UBYTE wanted, sensed; UWORD counters; WORD key_makers; ULONG state; } ports[PORTS] = {
    {.sensed = MOUSE}, {.sensed = JOYSTICK}};
static UBYTE matrix[MATRIX_BYTES], last_key = NO_KEY;
static struct Routine key_routine, frame_routine, timer_routine;
static struct CiaTimer timer;
static WORD take_overs, requester_kills;
static BYTE priority_before;
static APTR requesters_before;

void call_routine(const struct Routine *routine, ULONG d0);
__asm__(".text\n"
        "call_routine: movem.l %a5-%a6, -(%sp)\n"
        "movem.l 12(%sp), %a0-%a1\n"
        "move.l %a1, %d0\n"
        "move.l (%a0)+, %a5\n"
        "move.l (%a0), %a1\n"
        "jsr (%a5)\n"
        "movem.l (%sp)+, %a5-%a6\n"
        "rts");

/* With pin 5 low, a CD32 pad shifts out a button on pin 9 for each pulse of pin 6: first blue, last
 * play, and then a high and a low bit that tell it from a joystick. Returns -1 if there is no pad. */
static LONG read_pad(int port)
{
    UBYTE fire = CIAF_GAMEPORT0 << port;
    UWORD pin5 = POTF_DATLX << 4 * port, pin9 = POTF_DATLY << 4 * port, bits = 0;
    Disable();
    ciaa.ciaddra |= fire;
    ciaa.ciapra &= ~fire;
    WritePotgo(pin5 << 1, pin5 | pin5 << 1);
    for (int i = 0; i < PAD_BUTTONS + 2; i++) {
        for (int settle = 0; settle < 4; settle++)
            (void)ciaa.ciapra;
        bits = bits << 1 | !(custom.potinp & pin9);
        ciaa.ciapra |= fire;
        ciaa.ciapra &= ~fire;
    }
    ciaa.ciaddra &= ~fire;
    WritePotgo(0xFFFF, pin5 | pin5 << 1);
    Enable();
    return (bits & 3) == 1 ? (LONG)(bits >> 2) * BUTTON_PLAY : -1;
}

static ULONG directions(UWORD counters)
{
    UWORD changes = counters ^ counters >> 1;
    return (counters & 2 ? JOY_RIGHT : 0) | (counters & 0x200 ? JOY_LEFT : 0) | (changes & 1 ? JOY_DOWN : 0) |
           (changes & 0x100 ? JOY_UP : 0);
}

ULONG read_port(ULONG number)
{
    if (number >= PORTS)
        return 0;
    struct Port *port = &ports[number];
    UWORD counters = number ? custom.joy1dat : custom.joy0dat, pins = POTF_DATLX << 4 * number;
    /* Only a mouse moves the counters' high bits. */
    if ((counters ^ port->counters) & 0xFCFC)
        port->sensed = MOUSE;
    port->counters = counters;
    LONG pad = port->wanted <= GAME_CONTROLLER ? read_pad(number) : -1;
    if (pad >= 0)
        return GAME_CONTROLLER << TYPE_SHIFT | pad | directions(counters);
    WritePotgo(0xFFFF, 15 * pins);
    ULONG type = port->wanted ?: port->sensed;
    ULONG buttons = (ciaa.ciapra & CIAF_GAMEPORT0 << number ? 0 : BUTTON_RED) | (custom.potinp & pins << 2 ? 0 : BUTTON_BLUE);
    return type << TYPE_SHIFT | buttons |
           (type == MOUSE ? counters | (custom.potinp & pins ? 0 : BUTTON_PLAY) : directions(counters));
}

LONG set_port(ULONG number, const struct TagItem *tags)
{
    for (const struct TagItem *item; number < PORTS && (item = next_tag(&tags));)
        if (item->ti_Tag == SJA_Type || item->ti_Tag == SJA_Reinitialize)
            ports[number].wanted = item->ti_Tag == SJA_Type ? item->ti_Data & 3 : AUTOSENSE;
    return number < PORTS;
}

static void write_key(UWORD code)
{
    struct IOStdReq *request = (APTR)GetMsg(&written);
    if (!request)
        return;
    *(struct InputEvent *)request->io_Data = (struct InputEvent){.ie_Class = IECLASS_RAWKEY, .ie_Code = code};
    SendIO(&request->io);
}

static void make_keys(int number)
{
    /* By the bits of a port's state: four directions, and from bit 17 the buttons. */
    static const UBYTE codes[] = {0x7B, 0x7C, 0x7A, 0x79, [17] = 0x73, 0x74, 0x75, 0x76, 0x77, 0x78, 0x72};
    ULONG state = read_port(number), changes = state ^ ports[number].state;
    ports[number].state = state;
    for (int bit = 0; state >> TYPE_SHIFT != MOUSE && bit < COUNT(codes); bit++)
        if (changes >> bit & 1 && codes[bit])
            write_key(number << 8 | codes[bit] | (state >> bit & 1 ? 0 : IECODE_UP_PREFIX));
}

static bool is_down(UWORD key) { return key < 8 * MATRIX_BYTES && matrix[key / 8] >> key % 8 & 1; }

static void watch_keys(void)
{
    UBYTE now[MATRIX_BYTES];
    keyboard.io.io_Command = KBD_READMATRIX;
    keyboard.io.io_Flags = IOF_QUICK;
    keyboard.io_Data = now;
    keyboard.io_Length = sizeof now;
    BeginIO(&keyboard.io);
    for (int row = 0; row < MATRIX_BYTES; row++)
        for (int bit = 0; matrix[row] != now[row]; bit++) {
            UBYTE key = 8 * row + bit;
            if (!((matrix[row] ^ now[row]) >> bit & 1))
                continue;
            matrix[row] ^= 1 << bit;
            if (key < RAWKEY_LSHIFT && (is_down(key) || key == last_key))
                last_key = is_down(key) ? key : NO_KEY;
            if (key_routine.code)
                call_routine(&key_routine, key | (is_down(key) ? 0 : IECODE_UP_PREFIX));
        }
}

LONG on_frame(void)
{
    watch_keys();
    for (int number = 0; number < PORTS; number++)
        if (ports[number].key_makers > 0)
            make_keys(number);
    if (frame_routine.code)
        call_routine(&frame_routine, 0);
    return 0;
}
REGISTER_ENTRY(frame_entry, on_frame)
static struct Interrupt frame_server = {{.ln_Type = NT_INTERRUPT, .ln_Name = "lowlevel"}, NULL, frame_entry};

ULONG get_key(void) { return (ULONG)matrix[RAWKEY_LSHIFT / 8] << 16 | last_key; }

void query_keys(struct KeyQuery *keys, ULONG count)
{
    for (int i = 0; i < (UBYTE)count; i++)
        keys[i].kq_Pressed = is_down(keys[i].kq_KeyCode);
}

static struct Routine *add_routine(struct Routine *routine, APTR code, APTR data)
{
    if (routine->code)
        return NULL;
    routine->data = data;
    *(APTR volatile *)&routine->code = code;
    return routine;
}

APTR add_key_routine(APTR code, APTR data) { return add_routine(&key_routine, code, data); }
APTR add_frame_routine(APTR code, APTR data) { return add_routine(&frame_routine, code, data); }

void remove_routine(struct Routine *routine)
{
    if (routine == &timer_routine)
        release_timer(&timer);
    if (routine)
        routine->code = NULL;
}

void on_timer(void) { call_routine(&timer_routine, 0); }
REGISTER_ENTRY(timer_entry, on_timer)

APTR add_timer_routine(APTR code, APTR data)
{
    timer.interrupt.is_Code = timer_entry;
    return !timer_routine.code && obtain_timer(&timer) ? add_routine(&timer_routine, code, data) : NULL;
}

void start_routine_timer(ULONG micros, ULONG repeats)
{
    set_timer_period(&timer, clamp(micros, 2, 92000) * (timer_frequency() / 100) / 10000);
    start_timer(&timer, (BOOL)repeats);
}

void stop_routine_timer(void) { stop_timer(&timer); }

/* Seconds, with 16 bits after the point. */
ULONG elapsed_time(struct EClockVal *last)
{
    ULONG before = last->ev_lo, frequency = ReadEClock(last), ticks = last->ev_lo - before;
    return ticks / frequency << 16 | (ticks % frequency << 12) / (frequency >> 4);
}

ULONG control_system(const struct TagItem *tags)
{
    for (const struct TagItem *item; (item = next_tag(&tags));) {
        ULONG data = item->ti_Data;
        switch (item->ti_Tag) {
        case SCON_TakeOverSys:
            if (data && !take_overs++)
                priority_before = SetTaskPri(SysBase->ThisTask, TAKE_OVER_PRIORITY);
            else if (!data && take_overs && !--take_overs)
                SetTaskPri(SysBase->ThisTask, priority_before);
            break;
        case SCON_KillReq:
            if (data && !requester_kills++)
                requesters_before = this_process()->pr_WindowPtr, this_process()->pr_WindowPtr = (APTR)-1;
            else if (!data && requester_kills && !--requester_kills)
                this_process()->pr_WindowPtr = requesters_before;
            break;
        case SCON_AddCreateKeys: case SCON_RemCreateKeys:
            if (data >= PORTS)
                return item->ti_Tag;
            ports[data].key_makers += item->ti_Tag == SCON_AddCreateKeys ? 1 : -1;
        }
    }
    return 0;
}

LONG language(void) { return LANG_AMERICAN; }

/* The server stays, and so does the library. */
bool is_busy(void) { return true; }

bool set_up(struct Library *base)
{
    struct IORequest input = {{.mn_ReplyPort = &written}};
    if (!has_version(SysBase, KICKSTART_2) || OpenDevice("keyboard.device", 0, &keyboard.io, 0) ||
        OpenDevice("timer.device", UNIT_ECLOCK, &clock.tr_node, 0) || OpenDevice("input.device", 0, &input, 0))
        return false;
    TimerBase = clock.tr_node.io_Device;
    PotgoBase = OpenResource("potgo.resource");
    new_list(&written.mp_MsgList);
    input.io_Command = IND_WRITEEVENT;
    for (int i = 0; i < KEY_WRITES; i++) {
        key_writes[i].request = (struct IOStdReq){input, 0, sizeof(struct InputEvent), &key_writes[i].event};
        PutMsg(&written, &key_writes[i].request.io.io_Message);
    }
    ports[0].counters = custom.joy0dat;
    ports[1].counters = custom.joy1dat;
    AddIntServer(INTB_VERTB, &frame_server);
    return true;
}

LIBRARY("lowlevel.library", 40, 35,
    FUNCTION(read_port, d0)
    FUNCTION(language)
    RESERVED(1)
    FUNCTION(get_key)
    FUNCTION(query_keys, a0, d1)
    FUNCTION(add_key_routine, a0, a1)
    FUNCTION(remove_routine, a1)
    FUNCTION(control_system, a1)
    FUNCTION(add_timer_routine, a0, a1)
    FUNCTION(remove_routine, a1)
    FUNCTION(stop_routine_timer)
    FUNCTION(start_routine_timer, d0, d1)
    FUNCTION(elapsed_time, a0)
    FUNCTION(add_frame_routine, a0, a1)
    FUNCTION(remove_routine, a1)
    RESERVED(2)
    FUNCTION(set_port, d0, a1)
    RESERVED(5))
