/* dos.library: its start, which mounts the devices, makes the usual assigns and runs the first shell. */
#include "amiga/expansion.h"
#include "dos.h"

#define RESULT_ALSO_IN_D1 1
#define CALLS "amiga/calls/dos.h"
#include "vectors.h"

static void add_handler(const char *name, const UBYTE *segment, LONG priority, LONG startup)
{
    struct DosList *device = MakeDosEntry(name, DLT_DEVICE);
    if (!device)
        return;
    device->dol_SegList = MKBADDR(segment);
    device->dol_Priority = priority;
    device->dol_Startup = startup;
    device->dol_GlobVec = -1;
    AddDosEntry(device);
}

/* A drawer that the disk lacks is its root. */
static void make_assigns(void)
{
    static const char *const paths[] = {"SYS:C", "SYS:S", "SYS:L", "SYS:LIBS", "SYS:DEVS", "SYS:FONTS"};
    BPTR root = Lock(":", SHARED_LOCK);
    AssignLock("SYS", root);
    for (int i = 0; i < COUNT(paths); i++)
        AssignLock(paths[i] + 4, Lock(paths[i], SHARED_LOCK) ?: DupLock(root));
}

static void boot(void)
{
    struct ExpansionBase *expansion = ROM->ExpansionBase;
    struct Process *self = this_process();
    add_handler("RAM", ram_disk_segment, 10, 0);
    add_handler("CON", console_segment, 5, 0);
    add_handler("RAW", console_segment, 5, 1);
    expansion->Flags |= EBF_DOSFLAG;
    FOR_EACH_NODE(struct BootNode, node, &expansion->MountList) {
        bool is_first = !DOS->root.rn_BootProc;
        mount_device(node->bn_DeviceNode, is_first || node->bn_Flags & ADNF_STARTPROC);
        if (is_first)
            self->pr_FileSystemTask = DOS->root.rn_BootProc = node->bn_DeviceNode->dol_Task;
    }
    self->pr_WindowPtr = (APTR)-1;
    make_assigns();
    self->pr_WindowPtr = NULL;
    InitCode(RTF_AFTERDOS, 0);
    run_boot_shell();
}

/* It is the last thing that the first task does. */
static bool start(void)
{
    struct Dos *dos = DOS;
    dos->base.dl_Root = &dos->root;
    dos->base.dl_GV = (APTR)system_globals;
    dos->base.dl_UtilityBase = ROM->UtilityBase;
    dos->base.dl_IntuitionBase = (APTR)ROM->IntuitionBase;
    dos->base.dl_TimeReq = allocate(sizeof *dos->base.dl_TimeReq);
    OpenDevice("timer.device", UNIT_VBLANK, &dos->base.dl_TimeReq->tr_node, 0);
    dos->root.rn_Info = MKBADDR(&dos->info);
    dos->root.rn_TaskArray = MKBADDR(dos->shells);
    dos->root.rn_ConsoleSegment = MKBADDR(console_segment);
    dos->root.rn_FileHandlerSegment = MKBADDR(file_system_segment);
    dos->shells[0] = (APTR)MAX_SHELLS;
    new_list(&dos->root.rn_CliList);
    InitSemaphore(&dos->info.di_DevLock);
    InitSemaphore(&dos->info.di_EntryLock);
    InitSemaphore(&dos->info.di_DeleteLock);
    extern void bcpl_call(void), bcpl_return(void);
    dos->base.dl_A2 = (LONG)system_globals, dos->base.dl_A5 = (LONG)bcpl_call, dos->base.dl_A6 = (LONG)bcpl_return;
    const struct TagItem tags[] = {{NP_Entry, (ULONG)boot}, {NP_Name, (ULONG) "Initial CLI"}, {NP_Cli, true}, {NP_Priority, 0},
                                   {NP_StackSize, 3200}, {NP_Input, 0}, {NP_Output, 0}, {TAG_DONE}};
    if (!CreateNewProc(tags))
        Alert(AT_DeadEnd | AN_BootError);
    RemTask(NULL);
    return true;
}
LIBRARY(DOSBase, "dos.library", 3, 0, -120, struct Dos, own_vectors, start)
