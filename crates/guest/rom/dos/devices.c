/* From a path to the handler that serves it, which is started if need be; and what is asked of a whole device. */
#include "dos.h"

enum { HANDLER_STACK = 2000, MAX_DEVICE_NAME = 32 };

struct MsgPort *start_handler(struct DosList *device, const char *path)
{
    UBYTE *text = allocate(MAX_PATH + 1);
    if (!text)
        return (APTR)fail(ERROR_NO_FREE_STORE);
    if (!device->dol_SegList && device->dol_Handler) {
        from_bstr((char *)text, device->dol_Handler, MAX_PATH);
        device->dol_SegList = vector_LoadSeg((char *)text);
    } else if (!device->dol_SegList) {
        device->dol_SegList = DOS->root.rn_FileHandlerSegment;
    }
    from_bstr((char *)text, device->dol_Name, MAX_PATH);
    bool is_old = device->dol_SegList && is_bcpl(device->dol_SegList);
    const struct TagItem tags[] = {
        {NP_Seglist, device->dol_SegList}, {is_old ? NP_Entry : TAG_IGNORE, (ULONG)run_bcpl_handler}, {NP_FreeSeglist, false},
        {NP_Name, (ULONG)text}, {NP_StackSize, max(HANDLER_STACK, device->dol_StackSize * (is_old ? 4 : 1))},
        {NP_Priority, device->dol_Priority}, {NP_Input, 0}, {NP_Output, 0}, {NP_CurrentDir, 0}, {NP_HomeDir, 0},
        {NP_CopyVars, false}, {NP_ConsoleTask, 0}, {NP_WindowPtr, 0}, {TAG_DONE}};
    struct Process *process = device->dol_SegList ? CreateNewProc(tags) : NULL;
    if (path)
        to_bstr(text, path, MAX_PATH + 1);
    else
        to_bstr(text, ":", 3);
    bool has_started = process && ask_handler(&process->pr_MsgPort, ACTION_STARTUP, MKBADDR(text), device->dol_Startup, MKBADDR(device));
    release(text);
    return has_started ? device->dol_Task ?: &process->pr_MsgPort : NULL;
}

bool mount_device(struct DosList *device, bool starts_now)
{
    if (!AddDosEntry(device))
        return false;
    if (starts_now && !device->dol_Task)
        start_handler(device, NULL);
    return true;
}

static bool set_lock(struct DevProc *place, BPTR lock)
{
    place->dvp_Lock = lock;
    place->dvp_Port = lock ? ((struct FileLock *)BADDR(lock))->fl_Task : GetFileSysTask();
    return place->dvp_Port || fail(ERROR_DEVICE_NOT_MOUNTED);
}

static bool bind_assign(struct DevProc *place, struct DosList *entry)
{
    if (entry->dol_Type != DLT_DIRECTORY) {
        /* While it is being bound it cannot be found, so one that leads to itself fails. */
        LONG type = entry->dol_Type;
        entry->dol_Type = DLT_PRIVATE;
        BPTR lock = Lock(entry->dol_AssignName, SHARED_LOCK);
        entry->dol_Type = type;
        if (!lock)
            return false;
        if (type == DLT_NONBINDING)
            return place->dvp_Flags = DVPF_UNLOCK, set_lock(place, lock);
        release(entry->dol_AssignName);
        entry->dol_AssignName = NULL;
        entry->dol_Lock = lock;
        entry->dol_Task = ((struct FileLock *)BADDR(lock))->fl_Task;
        entry->dol_Type = DLT_DIRECTORY;
    }
    place->dvp_Flags = entry->dol_List ? DVPF_ASSIGN : 0;
    return entry->dol_Lock ? set_lock(place, entry->dol_Lock) : (place->dvp_Port = entry->dol_Task) != NULL;
}

/* A disk whose script makes no such assigns still has somewhere for its programs' scratch files. */
static bool is_scratch_name(const char *name)
{
    return !compare_caseless(name, "T") || !compare_caseless(name, "ENV") || !compare_caseless(name, "ENVARC") ||
           !compare_caseless(name, "CLIPS");
}

/* Of two volumes with one name, the one that is in a drive. */
static struct DosList *find_usable(const char *name)
{
    Forbid();
    struct DosList *entry = find_entry(name, strlen(name), LDF_ALL);
    while (entry && entry->dol_Type == DLT_VOLUME && !entry->dol_Task)
        entry = entry->dol_Next ? FindDosEntry(BADDR(entry->dol_Next), name, LDF_ALL) : NULL;
    if (!entry && is_scratch_name(name))
        entry = find_entry("RAM", 3, LDF_DEVICES);
    Permit();
    return entry;
}

static bool find_place(const char *path, struct DevProc *place)
{
    const char *colon = strchr(path, ':');
    char name[MAX_DEVICE_NAME];
    if (!compare_caseless(path, "*") || starts_caseless(path, "CONSOLE:"))
        return (place->dvp_Port = GetConsoleTask()) || fail(ERROR_OBJECT_NOT_FOUND);
    if (!colon || colon == path)
        return set_lock(place, is_process() ? this_process()->pr_CurrentDir : 0);
    if (colon - path >= MAX_DEVICE_NAME || starts_caseless(path, "NIL:"))
        return fail(ERROR_DEVICE_NOT_MOUNTED);
    if (starts_caseless(path, "PROGDIR:") && GetProgramDir())
        return set_lock(place, GetProgramDir());
    copy_text(name, path, colon - path + 1);
    struct DosList *entry;
    while (!(entry = place->dvp_DevNode = find_usable(name)))
        if (vector_ErrorReport(ERROR_DEVICE_NOT_MOUNTED, REPORT_INSERT, (LONG)name, NULL))
            return fail(ERROR_DEVICE_NOT_MOUNTED);
    if (entry->dol_Type != DLT_DEVICE && entry->dol_Type != DLT_VOLUME)
        return bind_assign(place, entry);
    return (place->dvp_Port = entry->dol_Task ?: start_handler(entry, path)) != NULL;
}

static bool step_assign(struct DevProc *place)
{
    if (!(place->dvp_Flags & DVPF_ASSIGN))
        return fail(ERROR_NO_MORE_ENTRIES);
    const struct AssignList *part = place->dvp_DevNode->dol_List;
    for (BPTR before = place->dvp_DevNode->dol_Lock; part && before != place->dvp_Lock; part = part->al_Next)
        before = part->al_Lock;
    return part ? set_lock(place, part->al_Lock) : fail(ERROR_NO_MORE_ENTRIES);
}

struct DevProc *GetDeviceProc(const char *path, struct DevProc *last)
{
    struct DevProc *place = last ?: allocate(sizeof *place);
    if (!place)
        return (APTR)fail(ERROR_NO_FREE_STORE);
    if (last ? step_assign(place) : find_place(path, place))
        return place;
    FreeDeviceProc(place);
    return NULL;
}

void FreeDeviceProc(struct DevProc *place)
{
    if (place && place->dvp_Flags & DVPF_UNLOCK)
        UnLock(place->dvp_Lock);
    release(place);
}

/* IoErr gives the lock. */
struct MsgPort *DeviceProc(const char *path)
{
    struct DevProc place = {};
    if (!find_place(path, &place))
        return NULL;
    if (place.dvp_Flags & DVPF_UNLOCK)
        return UnLock(place.dvp_Lock), (APTR)fail(ERROR_DEVICE_NOT_MOUNTED);
    SetIoErr(place.dvp_Lock);
    return place.dvp_Port;
}

static LONG ask_device(const char *path, LONG action, LONG arg1, LONG arg2)
{
    struct DevProc *place = GetDeviceProc(path, NULL);
    LONG result = place ? ask_handler(place->dvp_Port, action, arg1, arg2, 0) : DOSFALSE;
    FreeDeviceProc(place);
    return result;
}

static LONG ask_device_with_name(const char *path, LONG action, const char *name, LONG arg2)
{
    ON_LONG_WORD(UBYTE, text, MAX_DEVICE_NAME);
    return to_bstr(text, name, MAX_DEVICE_NAME) ? ask_device(path, action, MKBADDR(text), arg2) : fail(ERROR_INVALID_COMPONENT_NAME);
}

LONG Inhibit(const char *path, LONG is_on) { return ask_device(path, ACTION_INHIBIT, is_on, 0); }
LONG AddBuffers(const char *path, LONG count) { return ask_device(path, ACTION_MORE_CACHE, count, 0); }
LONG Format(const char *path, const char *name, LONG type) { return ask_device_with_name(path, ACTION_FORMAT, name, type); }
LONG Relabel(const char *path, const char *name) { return ask_device_with_name(path, ACTION_RENAME_DISK, name, 0); }

/* An old handler does not know the question, and is a file system if it can lock its root. */
LONG IsFileSystem(const char *path)
{
    if (starts_caseless(path, "NIL:") || starts_caseless(path, "CON:") || starts_caseless(path, "RAW:"))
        return fail(0);
    LONG answer = ask_device(path, ACTION_IS_FILESYSTEM, 0, 0);
    if (answer || IoErr() != ERROR_ACTION_NOT_KNOWN)
        return answer;
    char root[MAX_DEVICE_NAME + 1];
    const char *colon = strchr(path, ':');
    copy_text(root, path, colon ? min(colon - path + 2, sizeof root) : 1);
    BPTR lock = Lock(root, SHARED_LOCK);
    UnLock(lock);
    return lock ? DOSTRUE : DOSFALSE;
}

LONG StartNotify(CPTR given)
{
    struct NotifyRequest *request = (APTR)given;
    struct DevProc *place = GetDeviceProc(request->nr_Name, NULL);
    const char *colon = strchr(request->nr_Name, ':');
    char *name = request->nr_FullName = place ? allocate(MAX_PATH) : NULL;
    bool has_name = name && (place->dvp_Lock ? NameFromLock(place->dvp_Lock, name, MAX_PATH) && AddPart(name, colon ? colon + 1 : request->nr_Name, MAX_PATH)
                                             : copy_text(name, request->nr_Name, MAX_PATH));
    request->nr_MsgCount = 0;
    request->nr_Handler = place ? place->dvp_Port : NULL;
    LONG result = has_name ? ask_handler(request->nr_Handler, ACTION_ADD_NOTIFY, (LONG)request, 0, 0) : DOSFALSE;
    FreeDeviceProc(place);
    if (!result)
        release(name), request->nr_FullName = NULL;
    return result;
}

void EndNotify(CPTR given)
{
    struct NotifyRequest *request = (APTR)given;
    if (!request->nr_FullName)
        return;
    ask_handler(request->nr_Handler, ACTION_REMOVE_NOTIFY, (LONG)request, 0, 0);
    release(request->nr_FullName);
    request->nr_FullName = NULL;
    if (!(request->nr_Flags & NRF_SEND_MESSAGE))
        return;
    Forbid();
    for (struct Node *node = request->nr_stuff.nr_Msg.nr_Port->mp_MsgList.lh_Head, *next; (next = node->ln_Succ); node = next) {
        struct NotifyMessage *message = (APTR)node;
        if (message->nm_Class == NOTIFY_CLASS && message->nm_NReq == request)
            Remove(node), ReplyMsg(&message->nm_ExecMessage);
    }
    Permit();
}
