/* The launcher, which runs as a command of the boot shell. It readies the system, asks the host
 * for a job, and starts that as the shell or as Workbench would. All that comes before the
 * question is the same for every program, and so can be cached. */
#include "amiga/workbench.h"
#include "board.h"

/* With less chip RAM than this, a screen would leave none for the program. */
enum { ROOM_FOR_A_SCREEN = 256 * 1024 };

static struct {
    LONG service, from_workbench, has_host_console, stack, seconds, has_monitors;
    /* These point into `text`. Without a project, `drawer` is the tool's. */
    char *drawer, *project, *tool_drawer, *tool, *arguments;
    /* Names for the drawer, one after another, up to an empty one. */
    char *assigns;
    char text[12 * 1024];
} job;
_Static_assert(offsetof(typeof(job), text) == JOB_TEXT, "the host writes there");

#define PATCH(name) extern void name##_patch(void); extern APTR name##_original;
PATCH(open_library) PATCH(open_device) PATCH(alloc_mem) PATCH(alert) PATCH(trap)
PATCH(open_screen) PATCH(load_seg) PATCH(error_report)
void old_open_library_patch(void);
LONG call_on_stack(APTR code, const char *arguments, LONG length, APTR stack, LONG size);

static BPTR lock(const char *path) { return Lock(path, SHARED_LOCK); }

static bool assign(const char *name, const char *path)
{
    struct FileLock *target = find_dos_entry(name) ? NULL : BADDR(lock(path));
    if (!target)
        return false;
    if (has_version(DOSBase, KICKSTART_2))
        return AssignLock(name, MKBADDR(target));
    return add_dos_entry(name, DLT_DIRECTORY, target->fl_Task, MKBADDR(target));
}

/* Whether ErrorReport is to show its requester. If not, the caller tries again. The host may know a
 * drawer for a volume that is asked for, by its name or by a path on it. */
LONG needs_requester(LONG code, LONG type, const char *path)
{
    char volume[32], drawer[256];
    if (type != REPORT_INSERT || !job.drawer)
        return true;
    copy_text(volume, path, min((strchr(path, ':') ?: path + strlen(path)) - path + 1, sizeof volume));
    LONG request[] = {SERVICE_VOLUME_WANTED, (LONG)volume, (LONG)drawer, this_process()->pr_WindowPtr == (APTR)-1};
    ring_doorbell(doorbell, request);
    return !(request[1] && assign(volume, request[1] == 1 ? job.drawer : drawer));
}

/* DOS loads the system kit's handler when the name is first used. */
static void mount_port(const char *name)
{
    static const char handler[] __attribute__((aligned(4))) = "\016L:Port-Handler";
    struct DosList *entry = find_dos_entry(name) ?: add_dos_entry(name, DLT_DEVICE, NULL, 0);
    if (entry && !entry->dol_Task && !entry->dol_SegList) {
        entry->dol_Handler = MKBADDR(handler);
        entry->dol_StackSize = 8192;
        entry->dol_GlobVec = -1;
    }
}

#define INSTALL(library, offset, name) \
    name##_original = SetFunction((APTR)library, offset, name##_patch)

/* A Kickstart leaves that to SetPatch. */
static void enable_aga(void)
{
    GfxBase = (APTR)OpenLibrary("graphics.library", KICKSTART_3);
    if (GfxBase && !FindResident("kernel.resource"))
        SetChipRev(SETCHIPREV_BEST);
}

static void prepare(void)
{
    /* Programs take a display for granted, even those that only put their own Copper list in. */
    IntuitionBase = (APTR)OpenLibrary("intuition.library", 0);
    enable_aga();
    if (IntuitionBase && AvailMem(MEMF_CHIP) >= ROOM_FOR_A_SCREEN)
        OpenWorkBench();
    UnLock(CreateDir("RAM:T"));
    UnLock(CreateDir("RAM:Clipboards"));
    assign("T", "RAM:T");
    assign("CLIPS", "RAM:Clipboards");
    assign("ENVARC", "SYS:Prefs/Env-Archive");
    mount_port("PRT");
    mount_port("PAR");
    mount_port("SER");
    mount_port("SPEAK");
    Forbid();
    INSTALL(SysBase, -552, open_library);
    SetFunction((APTR)SysBase, -408, old_open_library_patch);
    INSTALL(SysBase, -444, open_device);
    INSTALL(SysBase, -198, alloc_mem);
    INSTALL(SysBase, -108, alert);
    if (has_version(DOSBase, KICKSTART_2)) {
        INSTALL(DOSBase, -150, load_seg);
        INSTALL(DOSBase, -480, error_report);
        if (IntuitionBase)
            INSTALL(IntuitionBase, -612, open_screen);
    }
    Permit();
}

static void set_time(void)
{
    struct { struct IORequest io; ULONG seconds, micros; } *timer;
    if ((timer = open_device("timer.device", UNIT_VBLANK, sizeof *timer))) {
        timer->io.io_Command = TR_SETSYSTIME;
        timer->seconds = job.seconds;
        DoIO(&timer->io);
        close_device(timer);
    }
}

/* A monitor driver is a command that adds its modes to the system, and stays. */
static void start_monitor(const char *name)
{
    enum { STACK = 8192 };
    BPTR driver = LoadSeg(name);
    if (driver)
        RunCommand(driver, STACK, "\n", 1);
}

/* As the Workbench's start-up does: VGAOnly first, since it changes what the others do. */
static void start_monitors(void)
{
    static struct FileInfoBlock file __attribute__((aligned(4)));
    BPTR drawer = has_version(DOSBase, KICKSTART_2) ? lock("DEVS:Monitors") : 0;
    if (drawer && Examine(drawer, &file)) {
        BPTR before = CurrentDir(drawer);
        start_monitor("VGAOnly");
        while (ExNext(drawer, &file))
            if (compare_caseless(file.fib_FileName, "VGAOnly") && !strchr(file.fib_FileName, '.'))
                start_monitor(file.fib_FileName);
        CurrentDir(before);
    }
    UnLock(drawer);
}

/* A floppy's file system takes a few seconds to notice and read its disk. */
static void await_floppies(void)
{
    enum { PATIENCE = 15 * TICKS_PER_SECOND, PAUSE = 5 };
    ULONG drives = ask(SERVICE_AWAITED_DRIVES, 0, 0);
    APTR requesters = this_process()->pr_WindowPtr;
    this_process()->pr_WindowPtr = (APTR)-1;
    for (int drive = 0, waited = 0; drives >> drive; drive++) {
        char name[8];
        BPTR root = 0;
        copy_text(name, "DF0:", sizeof name);
        name[2] += drive;
        for (; drives >> drive & 1 && !(root = lock(name)) && waited < PATIENCE; waited += PAUSE)
            Delay(PAUSE);
        UnLock(root);
    }
    this_process()->pr_WindowPtr = requesters;
}

static void watch_traps(struct Process *process)
{
    trap_original = process->pr_Task.tc_TrapCode;
    process->pr_Task.tc_TrapCode = trap_patch;
}

static void give_drawers(struct Process *process)
{
    process->pr_CurrentDir = lock(job.drawer);
    if (has_version(DOSBase, KICKSTART_2))
        process->pr_HomeDir = lock(job.tool_drawer);
}

static void start_from_workbench(BPTR segments)
{
    static struct WBStartup message;
    static struct WBArg arguments[2];
    struct MsgPort *reply = create_port();
    struct MsgPort *port = reply ? CreateProc(job.tool, 0, segments, job.stack) : NULL;
    if (!port) {
        ask(SERVICE_REFUSED, ERROR_NO_FREE_STORE, 0);
        return;
    }
    /* The new process does nothing until it has its message. */
    give_drawers((struct Process *)port->mp_SigTask);
    watch_traps((struct Process *)port->mp_SigTask);
    arguments[0] = (struct WBArg){lock(job.tool_drawer), job.tool};
    arguments[1] = (struct WBArg){job.project[0] ? lock(job.drawer) : 0, job.project};
    message.sm_Message.mn_ReplyPort = reply;
    message.sm_Message.mn_Length = sizeof message;
    message.sm_Process = port;
    message.sm_Segment = segments;
    message.sm_NumArgs = job.project[0] ? 2 : 1;
    message.sm_ArgList = arguments;
    PutMsg(port, &message.sm_Message);
    WaitPort(reply);
    ask(SERVICE_EXITED, RETURN_OK, true);
}

/* The boot volume's handler is also the console that stands for the host's standard streams. */
static void use_host_console(struct Process *process, struct CommandLineInterface *shell)
{
    process->pr_WindowPtr = (APTR)-1; /* Nobody is there to answer a requester. */
    process->pr_ConsoleTask = DeviceProc("HOST:");
    shell->cli_StandardInput = process->pr_CIS = Open("*", MODE_OLDFILE);
    process->pr_COS = Open("*", MODE_NEWFILE);
    shell->cli_StandardOutput = shell->cli_CurrentOutput = process->pr_COS;
    if (has_version(DOSBase, KICKSTART_2))
        process->pr_CES = process->pr_COS;
}

static void start_from_shell(BPTR segments)
{
    static union { LONG alignment; char text[112]; } name __attribute__((aligned(4)));
    struct Process *process = this_process();
    struct CommandLineInterface *shell = BADDR(process->pr_CLI);
    if (job.has_host_console)
        use_host_console(process, shell);
    give_drawers(process);
    watch_traps(process);
    name.text[0] = strlen(job.tool);
    copy_text(name.text + 1, job.tool, sizeof name - 1);
    shell->cli_CommandName = MKBADDR(&name);
    shell->cli_Module = segments;
    shell->cli_DefaultStack = (ULONG)job.stack >> 2;

    LONG length = strlen(job.arguments), result = -1;
    APTR stack;
    if (has_version(DOSBase, KICKSTART_2)) {
        result = RunCommand(segments, job.stack, job.arguments, length);
        Flush(process->pr_COS);
    } else if ((stack = AllocMem(job.stack, MEMF_ANY)))
        result = call_on_stack(BADDR(segments + 1), job.arguments, length, stack, job.stack);
    /* A program that goes on in the background takes its segments away from the shell. */
    bool has_detached = shell->cli_Module != segments;
    ask(SERVICE_EXITED, result, has_detached);
}

/* On a real Amiga some window is always active when a program starts, and many look there for
 * their screen. This one stands for Workbench's. */
static struct Window *open_desktop(void)
{
    if (!IntuitionBase || !IntuitionBase->FirstScreen)
        return NULL;
    struct Window *window = OpenWindow(&(struct NewWindow){
        0, 0, 1, 1, .Flags = WFLG_BACKDROP | WFLG_BORDERLESS | WFLG_ACTIVATE | WFLG_NOCAREREFRESH,
        .Type = WBENCHSCREEN});
    for (int ticks = 0; window && !IntuitionBase->ActiveWindow && ticks < TICKS_PER_SECOND; ticks++)
        Delay(1);
    return window;
}

/* A further screen counts as one. */
static int count_windows(void)
{
    int count = 0;
    Forbid();
    for (struct Screen *screen = IntuitionBase ? IntuitionBase->FirstScreen : NULL; screen; screen = screen->NextScreen) {
        count += screen->NextScreen != NULL;
        for (struct Window *window = screen->FirstWindow; window; window = window->NextWindow)
            count++;
    }
    Permit();
    return count;
}

/* Waits for the windows of whatever the program has left running. */
static void wait_until_deserted(int older_windows)
{
    for (int quiet = 0; IntuitionBase && quiet < 10; quiet++) {
        Delay(TICKS_PER_SECOND / 5);
        if (count_windows() > older_windows)
            quiet = 0;
    }
    ask(SERVICE_DESERTED, 0, 0);
}

void launch(void)
{
    prepare();
    job.service = SERVICE_JOB;
    ring_doorbell(doorbell, &job);
    set_time();
    /* The handler mounts the job's volumes when it next gets a packet. */
    UnLock(lock("SYS:"));
    await_floppies();
    if (job.has_monitors)
        start_monitors();
    for (char *name = job.assigns; *name; name += strlen(name) + 1)
        assign(name, job.drawer);

    CurrentDir(lock(job.tool_drawer));
    ask(SERVICE_LOADING, 0, 0);
    BPTR segments = LoadSeg(job.tool);
    ask(SERVICE_PLACED, segments, 0);
    LONG error = IoErr();
    /* On Kickstart 1.3 the boot console is open. */
    int older_windows = has_version(DOSBase, KICKSTART_2) ? 0 : count_windows();
    struct Window *desktop = segments ? open_desktop() : NULL;
    if (!segments)
        ask(SERVICE_REFUSED, error, 0);
    else if (job.from_workbench)
        start_from_workbench(segments);
    else
        start_from_shell(segments);
    if (desktop)
        CloseWindow(desktop);
    wait_until_deserted(older_windows);
    Wait(0);
}
