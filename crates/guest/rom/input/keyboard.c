/* keyboard.device. The keyboard sends each code, inverted and rotated, to CIA A's serial register, and
 * waits for the line to be pulled low for 85 microseconds. */
#include "amiga/resources.h"
#include "event_queue.h"

enum { MATRIX_BYTES = 16, HANDSHAKE_READS = 64, RESET_WARNING = 0x78 };

struct Keyboard {
    struct Library library;
    struct Interrupt interrupt;
    struct List reset_handlers;
    UBYTE matrix[MATRIX_BYTES];
    struct EventQueue queue;
};
#define KEYBOARD ((struct Keyboard *)ROM->KeyboardBase)

UWORD keyboard_qualifiers(void) { return KEYBOARD->matrix[RAWKEY_LSHIFT / 8]; }

static bool is_on_keypad(UBYTE key)
{
    return key == 0x0F || (key >= 0x1D && key < 0x40 && (key & 15) >= 13) || key == 0x3C || key == RAWKEY_ENTER ||
           key == 0x4A || (key >= 0x5A && key <= 0x5E);
}

static void on_key(void)
{
    struct Keyboard *keyboard = KEYBOARD;
    UBYTE sent = ~ciaa.ciasdr, key = sent >> 1;
    bool is_up = sent & 1;
    ciaa.ciacra |= CIACRAF_SPMODE;
    for (int i = 0; i < HANDSHAKE_READS; i++)
        (void)ciaa.ciapra;
    ciaa.ciacra &= ~CIACRAF_SPMODE;
    if (key == RESET_WARNING)
        FOR_EACH_NODE(struct Interrupt, handler, &keyboard->reset_handlers)
            Cause(handler);
    if (key > IECODE_KEY_CODE_LAST)
        return;
    UBYTE *row = &keyboard->matrix[key / 8], bit = 1 << key % 8;
    *row = is_up ? *row & ~bit : *row | bit;
    UWORD qualifier = keyboard_qualifiers() | (is_on_keypad(key) ? IEQUALIFIER_NUMERICPAD : 0);
    queue_event(&keyboard->queue, (struct QueuedEvent){key | (is_up ? IECODE_UP_PREFIX : 0), qualifier});
}
ENTRY(void, keyboard_interrupt, on_key)

static void begin_io(struct IORequest *request)
{
    struct IOStdReq *standard = (struct IOStdReq *)request;
    switch (request->io_Command) {
    case KBD_READMATRIX:
        standard->io_Actual = standard->io_Length < MATRIX_BYTES ? standard->io_Length : MATRIX_BYTES;
        memcpy(standard->io_Data, KEYBOARD->matrix, standard->io_Actual);
        break;
    case KBD_ADDRESETHANDLER:
    case KBD_REMRESETHANDLER:
        Disable();
        if (request->io_Command == KBD_ADDRESETHANDLER)
            Enqueue(&KEYBOARD->reset_handlers, standard->io_Data);
        else
            Remove(standard->io_Data);
        Enable();
        break;
    case KBD_RESETHANDLERDONE: break;
    default: return begin_queue_io(&KEYBOARD->queue, standard);
    }
    finish_request(request, 0);
}

static LONG abort_io(struct IORequest *request) { return abort_queue_io(&KEYBOARD->queue, request); }
static LONG open_unit(struct IORequest *request, ULONG unit, ULONG flags) { return 0; }
static void close_unit(struct IORequest *request) { abort_io(request); }

static bool start(void)
{
    struct Keyboard *keyboard = KEYBOARD;
    new_list(&keyboard->reset_handlers);
    new_list(&keyboard->queue.reads);
    keyboard->queue.class = IECLASS_RAWKEY;
    keyboard->interrupt = (struct Interrupt){{.ln_Type = NT_INTERRUPT, .ln_Name = keyboard->library.lib_Node.ln_Name},
                                             NULL, keyboard_interrupt};
    AddICRVector(ROM->CiaABase, CIAICRB_SP, &keyboard->interrupt);
    return true;
}
DEVICE(KeyboardBase, "keyboard.device", 1, RTF_COLDSTART, 45, struct Keyboard, no_vectors, start)
