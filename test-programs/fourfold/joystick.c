/* The joystick in port 2, read from the hardware in each vertical blank, as games do. */
#include "fourfold.h"

#define JOY1DAT (*(volatile UWORD *)0xDFF00C)
#define CIAA_PRA (*(volatile UBYTE *)0xBFE001)
enum { JOYDAT_RIGHT = 1 << 1, JOYDAT_LEFT = 1 << 9, CIAF_GAMEPORT1 = 1 << 7, INTB_VERTB = 5 };

static struct Task *task;
static BYTE signal = -1;
static volatile UBYTE pushes;

void poll_joystick(void)
{
    static UBYTE before;
    UWORD lines = JOY1DAT;
    UBYTE now = (lines & JOYDAT_LEFT ? JOY_LEFT : 0) | (lines & JOYDAT_RIGHT ? JOY_RIGHT : 0) |
                (CIAA_PRA & CIAF_GAMEPORT1 ? 0 : JOY_FIRE);
    if (now & ~before) {
        pushes |= now & ~before;
        Signal(task, 1ul << signal);
    }
    before = now;
}

/* A server lets the next one run by returning with the Z flag set. */
void joystick_server(void);
__asm__(".text\njoystick_server: jsr poll_joystick\nmoveq #0, %d0\nrts");
static struct Interrupt server = {{.ln_Type = NT_INTERRUPT, .ln_Name = "Fourfold"}, NULL, joystick_server};

ULONG open_joystick(void)
{
    task = FindTask(NULL);
    if ((signal = AllocSignal(-1)) < 0)
        return 0;
    AddIntServer(INTB_VERTB, &server);
    return 1ul << signal;
}

int take_joystick_pushes(void)
{
    Disable();
    int taken = pushes;
    pushes = 0;
    Enable();
    return taken;
}

void close_joystick(void)
{
    if (signal < 0)
        return;
    RemIntServer(INTB_VERTB, &server);
    FreeSignal(signal);
}
