/* The AmigaDOS handler: one process, with a port for each volume. It shows the host each message
 * that arrives, and then does as it is ordered. */
#include "board.h"

enum { MOST_VOLUMES = 32 };

static struct {
    LONG service, kind;
    APTR target;
    LONG value;
    /* For ORDER_MOUNT: a volume's name, and that of a device to lead to it, or none. */
    char volume[32], device[32];
} order;
_Static_assert(offsetof(typeof(order), volume) == ORDER_VOLUME_NAME &&
                   offsetof(typeof(order), device) == ORDER_DEVICE_NAME,
               "the host writes there");

static struct MsgPort *ports[MOST_VOLUMES];
static LONG volumes;

static void mount(void)
{
    struct MsgPort *port = ports[0];
    if (volumes) {
        /* AROS trusts no port that lies outside the system's own memory. */
        if (!(port = ports[volumes] = allocate(sizeof *port))) {
            ask(SERVICE_MOUNTED, 0, 0);
            return;
        }
        port->mp_Node.ln_Type = NT_MSGPORT;
        port->mp_SigBit = ports[0]->mp_SigBit;
        port->mp_SigTask = ports[0]->mp_SigTask;
        new_list(&port->mp_MsgList);
    }
    volumes++;
    if (order.device[0]) {
        struct DosList *device = find_dos_entry(order.device);
        if (device)
            device->dol_Task = port;
        else
            add_dos_entry(order.device, DLT_DEVICE, port, 0);
    }
    ask(SERVICE_MOUNTED, (LONG)port, (LONG)add_dos_entry(order.volume, DLT_VOLUME, port, 0));
}

static void obey(void)
{
    for (;;) {
        order.service = SERVICE_ORDER;
        order.kind = ORDER_NONE;
        ring_doorbell(doorbell, &order);
        switch (order.kind) {
        case ORDER_PUT_MESSAGE:
            PutMsg(order.target, (struct Message *)order.value);
            break;
        case ORDER_SIGNAL:
            Signal(order.target, order.value);
            break;
        case ORDER_STOCK:
            ask(SERVICE_STOCK, (LONG)AllocMem(order.value, MEMF_PUBLIC), 0);
            break;
        case ORDER_MOUNT:
            mount();
            break;
        default:
            return;
        }
    }
}

void handler(void)
{
    struct MsgPort *own = ports[0] = &this_process()->pr_MsgPort;
    WaitPort(own);
    struct DosPacket *startup = (APTR)GetMsg(own)->mn_Node.ln_Name;
    DOSBase = (APTR)OpenLibrary("dos.library", 0);
    /* Kickstart 1.3 does not tell the handler that it boots from which device that is. */
    struct DosList *device = BADDR(startup->dp_Arg3) ?: find_dos_entry("HOST");
    if (device)
        device->dol_Task = own;
    ask(SERVICE_HANDLER, DOSBase->dl_lib.lib_Version, 0);
    obey();

    struct MsgPort *sender = startup->dp_Port;
    startup->dp_Res1 = DOSTRUE;
    startup->dp_Res2 = 0;
    startup->dp_Port = own;
    PutMsg(sender, startup->dp_Link);

    for (;;) {
        for (LONG unit = 0; unit < volumes; unit++)
            for (struct Message *message; (message = GetMsg(ports[unit]));) {
                ask(SERVICE_MESSAGE, (LONG)ports[unit], (LONG)message);
                obey();
            }
        Wait(1ul << own->mp_SigBit);
    }
}
