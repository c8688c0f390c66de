/* The routines of the global vector that concern memory, processes and files. Commands and handlers from
 * before Kickstart 2 call these, under the names that they have in Tripos. */
#include "dos/dos.h"

enum { GLOBALS = 400, NEGATIVE_GLOBALS = 50 };
extern const LONG first_system_global[], last_system_global[];
void enter_bcpl(LONG *globals, APTR stack, LONG argument);

static inline LONG *vector(BPTR pointer) { return BADDR(pointer); }
static inline UBYTE *bytes(BPTR pointer) { return BADDR(pointer); }
#define C_STRING(name, bstr) char name[MAX_PATH]; from_bstr(name, bstr, sizeof name)

/* A compiled hunk begins with its length, and ends with a 0, pairs of a global and an offset, and its highest global. */
static const LONG *end_of_module(const LONG *hunk)
{
    LONG longs = hunk[1], room = hunk[-1] / 4 - 2;
    return longs > 2 && longs <= room && longs >= room - 2 ? hunk + longs : NULL;
}

/* A command's first hunk is a piece of assembly, which begins by asking for its process's segments. */
bool is_bcpl(BPTR segments)
{
    const LONG *hunk = vector(segments);
    return TypeOfMem(hunk) && (hunk[1] == 0x286A0164 || end_of_module(hunk));
}

/* Any segment in the ROM stands for the system's own routines. */
LONG bcpl_globin(BPTR segments, LONG b, LONG c, LONG d, LONG *arguments, LONG *globals)
{
    if (segments && !TypeOfMem(vector(segments))) {
        for (const LONG *global = first_system_global; global < last_system_global; global++)
            if (global != system_globals)
                globals[global - system_globals] = *global;
        return DOSTRUE;
    }
    for (const LONG *hunk = vector(segments); hunk; hunk = vector(*hunk))
        for (const LONG *end = end_of_module(hunk); end && end > hunk + 3 && end[-1]; end -= 2) {
            if (end[-2] > globals[0] || end[-2] < -NEGATIVE_GLOBALS)
                return DOSFALSE;
            globals[end[-2]] = (LONG)(hunk + 1) + end[-1];
        }
    return DOSTRUE;
}

void run_bcpl_handler(void)
{
    struct Process *self = this_process();
    struct DosPacket *startup = WaitPkt();
    LONG *room = allocate(4 * (NEGATIVE_GLOBALS + GLOBALS + 1)), *globals = room + NEGATIVE_GLOBALS;
    if (!room)
        return ReplyPkt(startup, DOSFALSE, ERROR_NO_FREE_STORE);
    globals[0] = GLOBALS;
    for (int i = 1; i <= vector(self->pr_SegList)[0]; i++)
        bcpl_globin(vector(self->pr_SegList)[i], 0, 0, 0, NULL, globals);
    enter_bcpl(self->pr_GlobVec = globals, BADDR(self->pr_StackBase), MKBADDR(startup));
    release(room);
}

LONG bcpl_multiply(LONG a, LONG b) { return a * b; }
LONG bcpl_divide(LONG a, LONG b) { return b ? a / b : 0; }
LONG bcpl_remainder(LONG a, LONG b) { return b ? a % b : 0; }
/* A process's streams need no setting up or tidying. */
LONG bcpl_initio(void) { return 0; }
LONG bcpl_result2(LONG sets, LONG value) { return sets ? (SetIoErr(value), value) : IoErr(); }
LONG bcpl_currentdir(LONG sets, BPTR lock) { return sets ? CurrentDir(lock) : this_process()->pr_CurrentDir; }
APTR bcpl_taskid(void) { return &this_process()->pr_MsgPort; }
BPTR bcpl_segarray(void) { return this_process()->pr_SegList; }
BPTR bcpl_cli(void) { return this_process()->pr_CLI; }
BPTR bcpl_rootnode(void) { return MKBADDR(&DOS->root); }

LONG bcpl_getbyte(BPTR at, LONG index) { return bytes(at)[index]; }
void bcpl_putbyte(BPTR at, LONG index, LONG value) { bytes(at)[index] = value; }
LONG bcpl_get2bytes(BPTR at, LONG index) { return ((UWORD *)BADDR(at))[index]; }
void bcpl_put2bytes(BPTR at, LONG index, LONG value) { ((UWORD *)BADDR(at))[index] = value; }
LONG bcpl_getword(LONG *at, LONG index) { return at[index]; }
void bcpl_putword(LONG *at, LONG index, LONG value) { at[index] = value; }
void bcpl_clear_vector(BPTR at, LONG longs) { memset(bytes(at), 0, 4 * longs); }

BPTR bcpl_getmem(LONG last, LONG flags) { return MKBADDR(AllocVec(4 * last + 4, flags)) ?: fail(ERROR_NO_FREE_STORE); }
BPTR bcpl_getvec(LONG last) { return bcpl_getmem(last, MEMF_PUBLIC | MEMF_CLEAR); }
void bcpl_freevec(BPTR at) { release(BADDR(at)); }

void bcpl_setflags(struct MsgPort *port, LONG flags) { Signal(port->mp_SigTask, (flags & 15) << SIGBREAKB_CTRL_C); }
LONG bcpl_testflags(LONG flags) { return CheckSignal((flags & 15) << SIGBREAKB_CTRL_C) ? DOSTRUE : DOSFALSE; }
LONG bcpl_delay(LONG ticks) { return Delay(ticks), DOSTRUE; }
BPTR bcpl_datstamp(BPTR stamp) { return MKBADDR(DateStamp(BADDR(stamp))); }

BPTR bcpl_taskwait(void) { return MKBADDR(WaitPkt()); }
void bcpl_returnpkt(BPTR packet, LONG result, LONG error) { ReplyPkt(BADDR(packet), result, error); }

LONG bcpl_qpkt(BPTR given)
{
    struct DosPacket *packet = BADDR(given);
    ReplyPkt(packet, packet->dp_Res1, packet->dp_Res2);
    return DOSTRUE;
}

/* Its arguments are the fields of a packet. */
LONG bcpl_sendpkt(LONG link, struct MsgPort *port, LONG action, LONG result, const struct DosPacket *fields)
{
    return DoPkt(port, action, fields->dp_Arg1, fields->dp_Arg2, fields->dp_Arg3, fields->dp_Arg4, fields->dp_Arg5);
}

LONG bcpl_opendevice(BPTR given, BSTR name, LONG unit, LONG flags)
{
    struct IORequest *request = BADDR(given);
    C_STRING(text, name);
    request->io_Message.mn_ReplyPort = &this_process()->pr_MsgPort;
    return OpenDevice(text, unit, request, flags) ? DOSFALSE : DOSTRUE;
}

void bcpl_closedevice(BPTR request) { CloseDevice(BADDR(request)); }
LONG bcpl_doio(BPTR request) { return DoIO(BADDR(request)); }

/* The request comes back as that packet. */
void bcpl_sendio(BPTR given, BPTR packet)
{
    struct IORequest *request = BADDR(given);
    request->io_Message.mn_Node.ln_Name = BADDR(packet);
    SendIO(request);
}

CALLBACK(a3, LONG, call_vector, (APTR, a3), (APTR, d7), (LONG, d0), (LONG, d1), (LONG, a0), (LONG, a1), (LONG, a2))

LONG bcpl_callexec(LONG offset, LONG d0, LONG d1, LONG a0, const LONG *all)
{
    return call_vector((APTR)SysBase + offset, SysBase, d0, d1, a0, all[4], all[5]);
}

LONG bcpl_calllibrary(APTR base, LONG offset, LONG d0, LONG d1, const LONG *all)
{
    return call_vector(base + offset, base, d0, d1, all[4], all[5], all[6]);
}

BPTR bcpl_findinput(BSTR name) { C_STRING(path, name); return Open(path, MODE_OLDFILE); }
BPTR bcpl_findoutput(BSTR name) { C_STRING(path, name); return Open(path, MODE_NEWFILE); }
BPTR bcpl_locateobj(BSTR name) { C_STRING(path, name); return Lock(path, SHARED_LOCK); }
BPTR bcpl_createdir(BSTR name) { C_STRING(path, name); return CreateDir(path); }
LONG bcpl_deleteobj(BSTR name) { C_STRING(path, name); return DeleteFile(path); }
LONG bcpl_renameobj(BSTR from, BSTR to) { C_STRING(old, from); C_STRING(new, to); return Rename(old, new); }
APTR bcpl_devicetask(BSTR name) { C_STRING(path, name); return DeviceProc(path); }
LONG bcpl_execute(BSTR line, BPTR input, BPTR output) { C_STRING(text, line); return Execute(text, input, output); }
BPTR bcpl_loadseg(BSTR name, BPTR hunks, BPTR file) { C_STRING(path, name); return load_segments_or_overlay(name ? path : NULL, hunks, file); }
BPTR bcpl_finddevice(BSTR name) { return MKBADDR(find_entry((char *)bytes(name) + 1, *bytes(name), LDF_ALL)); }

BPTR bcpl_locatedir(BSTR name)
{
    ON_LONG_WORD(struct FileInfoBlock, info, 1);
    BPTR lock = bcpl_locateobj(name);
    if (!lock || (Examine(lock, info) && info->fib_DirEntryType > 0))
        return lock;
    UnLock(lock);
    return fail(ERROR_OBJECT_WRONG_TYPE);
}

BPTR bcpl_adddevice(BSTR name)
{
    C_STRING(text, name);
    struct DosList *entry = MakeDosEntry(text, DLT_DEVICE);
    return entry && !AddDosEntry(entry) ? (FreeDosEntry(entry), 0) : MKBADDR(entry);
}
