/* The resident module, which offers the host drive as a boot device; and the device list. */
#include "board.h"

struct ExpansionBase *ExpansionBase;
extern UBYTE handler_segment[];
static struct LauncherPort launcher;

enum { NO_DRIVE = -129, NEVER_BOOT = -128, HANDLER_STACK = 8192, HANDLER_PRIORITY = 10 };

/* A handler needs no geometry, but the boot menu and disk tools look at one. */
static struct DosList *make_device(void)
{
    static const ULONG environment[] = {
        16, 128, 0, 1, 1, 32, 2, 0, 0, 0, 0xFFFF, 0, MEMF_PUBLIC, 0x7FFFFFFF, ~1ul, 0, 0x444F5301,
    };
    ULONG parameters[4 + COUNT(environment)];
    parameters[0] = (ULONG) "HOST";
    parameters[1] = (ULONG) "lorraine.device";
    parameters[2] = parameters[3] = 0;
    CopyMem(environment, parameters + 4, sizeof environment);
    struct DosList *device = MakeDosNode(parameters);
    if (device) {
        device->dol_StackSize = HANDLER_STACK;
        device->dol_Priority = HANDLER_PRIORITY;
        device->dol_SegList = MKBADDR(handler_segment);
        device->dol_GlobVec = -1; /* Not written in BCPL */
    }
    return device;
}

static void offer(struct DosList *device, struct ConfigDev *config, LONG priority)
{
    static struct BootNode node;
    if (priority == NEVER_BOOT)
        AddDosNode(priority, ADNF_STARTPROC, device);
    else if (has_version(ExpansionBase, KICKSTART_2))
        AddBootNode(priority, ADNF_STARTPROC, device, config);
    else {
        node.bn_Node.ln_Type = NT_BOOTNODE;
        node.bn_Node.ln_Pri = priority;
        node.bn_Node.ln_Name = (char *)config;
        node.bn_DeviceNode = device;
        Forbid();
        Enqueue(&ExpansionBase->MountList, &node.bn_Node);
        Permit();
    }
}

void add_boot_node(void)
{
    __asm__("move.l 4.w, %0" : "=r"(SysBase));
    if (!(ExpansionBase = (APTR)OpenLibrary("expansion.library", 0)))
        return;
    struct ConfigDev *config = FindConfigDev(NULL, HOST_MANUFACTURER, HOST_PRODUCT);
    patch_aros();
    if (!config)
        return;
    config->cd_Flags &= ~CDF_CONFIGME;
    LONG priority = ask(SERVICE_RESET, NO_DRIVE, 0);
    struct DosList *device = priority == NO_DRIVE ? NULL : make_device();
    if (!device)
        return;
    offer(device, config, priority);
    launcher.launch = launch;
    launcher.port.mp_Node.ln_Name = LAUNCHER_PORT;
    launcher.port.mp_Flags = PA_IGNORE;
    AddPort(&launcher.port);
}

static BPTR *first_dos_entry(void)
{
    return &((struct DosInfo *)BADDR(DOSBase->dl_Root->rn_Info))->di_DevInfo;
}

/* The list's lock cannot be waited for by a handler, and version 34 has none. */
struct DosList *add_dos_entry(const char *name, LONG type, struct MsgPort *port, BPTR lock)
{
    LONG length = strlen(name);
    struct DosList *entry = allocate(sizeof *entry);
    char *text = allocate(length + 2);
    if (!entry || !text)
        return NULL;
    text[0] = length;
    CopyMem(name, text + 1, length);
    entry->dol_Name = MKBADDR(text);
    entry->dol_Type = type;
    entry->dol_Task = port;
    entry->dol_Lock = lock;
    Forbid();
    entry->dol_Next = *first_dos_entry();
    *first_dos_entry() = MKBADDR(entry);
    Permit();
    return entry;
}

struct DosList *find_dos_entry(const char *name)
{
    Forbid();
    struct DosList *entry = BADDR(*first_dos_entry());
    for (; entry; entry = BADDR(entry->dol_Next)) {
        const char *text = BADDR(entry->dol_Name);
        if (text && (UBYTE)text[0] == strlen(name) && starts_caseless(text + 1, name))
            break;
    }
    Permit();
    return entry;
}
