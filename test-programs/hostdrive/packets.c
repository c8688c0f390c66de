/* Sends DOS packets straight to the handler of its current directory, and holds each result to
 * the AmigaDOS manual. It prints what differs, and the number of checks. It starts in a drawer
 * that has a file `Given` with the text "given", and a drawer `Old` with a file `Inner`. */
#include "support.h"

enum { NO_MEMORY_HERE = 0xB80000 };

static struct MsgPort *handler;
static BPTR here;
static struct FileInfoBlock *block;
static struct FileHandle *handle;
static char buffer[64];
static LONG error, checks, failures;

static void check(int line, LONG found, LONG wanted)
{
    checks++;
    if (found != wanted) {
        failures++;
        print("line %d: %d, and not %d\n", line, found, wanted);
    }
}

#define IS(found, wanted) check(__LINE__, (LONG)(found), (LONG)(wanted))
#define GIVES(call, result) (IS(call, result), IS(error, 0))
#define WORKS(call) GIVES(call, DOSTRUE)
#define FAILS(call, code) (IS(call, DOSFALSE), IS(error, code))
#define FAILS_COUNT(call, code) (IS(call, -1), IS(error, code))
#define SAME_TEXT(bytes, text) IS(memcmp(bytes, text, sizeof text - 1), 0)

static LONG send(LONG action, LONG a, LONG b, LONG c, LONG d)
{
    LONG result = DoPkt(handler, action, a, b, c, d, 0);
    error = IoErr();
    return result;
}

static BPTR bstr(const char *text)
{
    char *bytes = allocate(strlen(text) + 1);
    bytes[0] = strlen(text);
    memcpy(bytes + 1, text, strlen(text));
    return MKBADDR(bytes);
}

static BPTR locate(const char *path, LONG mode)
{
    return send(ACTION_LOCATE_OBJECT, here, bstr(path), mode, 0);
}
static BPTR shared(const char *path) { return locate(path, SHARED_LOCK); }
static LONG free_lock(BPTR lock) { return send(ACTION_FREE_LOCK, lock, 0, 0, 0); }
static LONG same(BPTR a, BPTR b) { return send(ACTION_SAME_LOCK, a, b, 0, 0); }
static LONG find(LONG action, const char *path)
{
    return send(action, MKBADDR(handle), here, bstr(path), 0);
}
static LONG end(LONG file) { return send(ACTION_END, file, 0, 0, 0); }
static LONG get(LONG file, LONG length) { return send(ACTION_READ, file, (LONG)buffer, length, 0); }
static LONG put(LONG file, const char *text)
{
    return send(ACTION_WRITE, file, (LONG)text, strlen(text), 0);
}
static LONG seek(LONG file, LONG offset, LONG mode)
{
    return send(ACTION_SEEK, file, offset, mode, 0);
}
static LONG resize(LONG file, LONG offset, LONG mode)
{
    return send(ACTION_SET_FILE_SIZE, file, offset, mode, 0);
}
static LONG delete(const char *path) { return send(ACTION_DELETE_OBJECT, here, bstr(path), 0, 0); }
static LONG move(const char *from, const char *to)
{
    return send(ACTION_RENAME_OBJECT, here, bstr(from), here, bstr(to));
}
static LONG set(LONG action, const char *path, LONG value)
{
    return send(action, 0, here, bstr(path), value);
}
static BPTR create_dir(const char *path) { return send(ACTION_CREATE_DIR, here, bstr(path), 0, 0); }
static LONG next(BPTR lock) { return send(ACTION_EXAMINE_NEXT, lock, MKBADDR(block), 0, 0); }
static LONG examine(BPTR lock) { return send(ACTION_EXAMINE_OBJECT, lock, MKBADDR(block), 0, 0); }

static LONG open(LONG action, const char *path)
{
    WORKS(find(action, path));
    return handle->fh_Arg1;
}

static void make(const char *path, const char *text)
{
    LONG file = open(ACTION_FINDOUTPUT, path);
    GIVES(put(file, text), strlen(text));
    WORKS(end(file));
}

static void look_at(const char *path)
{
    BPTR lock = shared(path);
    WORKS(examine(lock));
    WORKS(free_lock(lock));
}

/* Whether two locks are on the same thing. It frees the first. */
static bool leads_to(BPTR lock, BPTR other)
{
    return lock && same(lock, other) && free_lock(lock);
}

static void open_modes(void)
{
    FAILS(find(ACTION_FINDINPUT, "New"), ERROR_OBJECT_NOT_FOUND);
    FAILS(find(ACTION_FINDOUTPUT, "Absent/New"), ERROR_OBJECT_NOT_FOUND);
    FAILS(find(ACTION_FINDINPUT, "Old"), ERROR_OBJECT_WRONG_TYPE);
    FAILS(find(ACTION_FINDOUTPUT, "Old"), ERROR_OBJECT_WRONG_TYPE);
    LONG file = open(ACTION_FINDOUTPUT, "New");
    FAILS(find(ACTION_FINDINPUT, "new"), ERROR_OBJECT_IN_USE);
    FAILS(shared("New"), ERROR_OBJECT_IN_USE);
    FAILS(send(ACTION_COPY_DIR_FH, file, 0, 0, 0), ERROR_OBJECT_IN_USE);
    IS(leads_to(send(ACTION_PARENT_FH, file, 0, 0, 0), here), true);
    GIVES(put(file, "0123456789"), 10);
    WORKS(send(ACTION_EXAMINE_FH, file, MKBADDR(block), 0, 0));
    IS(block->fib_Size, 10);
    WORKS(send(ACTION_CHANGE_MODE, CHANGE_FH, MKBADDR(handle), SHARED_LOCK, 0));
    WORKS(free_lock(shared("New")));
    WORKS(end(file));

    /* Shared handles may both write, and each sees what the other has written. */
    LONG reader = open(ACTION_FINDINPUT, "NEW"), updater = open(ACTION_FINDUPDATE, "New");
    FAILS(find(ACTION_FINDOUTPUT, "New"), ERROR_OBJECT_IN_USE);
    FAILS(delete("New"), ERROR_OBJECT_IN_USE);
    GIVES(put(updater, "ab"), 2);
    GIVES(get(reader, 4), 4);
    SAME_TEXT(buffer, "ab23");
    GIVES(put(reader, "c"), 1);
    WORKS(end(reader));
    GIVES(get(updater, sizeof buffer), 8);
    SAME_TEXT(buffer, "23c56789");
    GIVES(get(updater, sizeof buffer), 0);
    WORKS(end(updater));

    WORKS(end(open(ACTION_FINDUPDATE, "Made")));
    WORKS(delete("Made"));
    WORKS(end(open(ACTION_FINDOUTPUT, "New")));
    look_at("New");
    IS(block->fib_Size, 0);

    BPTR lock = shared("Given");
    WORKS(send(ACTION_FH_FROM_LOCK, MKBADDR(handle), lock, 0, 0));
    GIVES(get(handle->fh_Arg1, sizeof buffer), 5);
    SAME_TEXT(buffer, "given");
    GIVES(put(handle->fh_Arg1, " more"), 5);
    WORKS(end(handle->fh_Arg1));
    WORKS(free_lock(locate("Given", EXCLUSIVE_LOCK)));
}

static void seeking_and_sizes(void)
{
    make("New", "0123456789");
    LONG other = open(ACTION_FINDINPUT, "New"), file = open(ACTION_FINDINPUT, "New");
    GIVES(seek(file, 3, OFFSET_BEGINNING), 0);
    GIVES(seek(file, 2, OFFSET_CURRENT), 3);
    GIVES(seek(file, -1, OFFSET_END), 5);
    FAILS_COUNT(seek(file, 1, OFFSET_END), ERROR_SEEK_ERROR);
    FAILS_COUNT(seek(file, -1, OFFSET_BEGINNING), ERROR_SEEK_ERROR);
    GIVES(seek(file, 0, 7), 9);
    GIVES(seek(file, 4, -7), 10);
    GIVES(seek(other, 0, OFFSET_END), 0);
    GIVES(resize(file, 2, OFFSET_CURRENT), 6);
    GIVES(seek(other, 0, OFFSET_CURRENT), 6);
    GIVES(resize(file, 1000, OFFSET_END), 1006);
    GIVES(seek(file, 0, OFFSET_END), 4);
    GIVES(seek(file, 0, OFFSET_BEGINNING), 1006);
    FAILS_COUNT(resize(file, -1, OFFSET_BEGINNING), ERROR_SEEK_ERROR);
    WORKS(end(file));
    WORKS(end(other));
}

static void locks_and_paths(void)
{
    BPTR old = shared("old/");
    struct FileLock *lock = BADDR(old);
    IS(lock->fl_Task, handler);
    IS(lock->fl_Access, SHARED_LOCK);
    IS(lock->fl_Volume, send(ACTION_CURRENT_VOLUME, 0, 0, 0, 0));
    IS(leads_to(shared(""), here), true);
    IS(leads_to(shared(":"), here), true);
    IS(leads_to(shared("Old//"), here), true);
    IS(leads_to(shared("Old//Old"), old), true);
    IS(leads_to(shared("Any:OLD"), old), true);
    IS(leads_to(locate("Old", 12345), old), true);
    IS(leads_to(send(ACTION_COPY_DIR, old, 0, 0, 0), old), true);
    IS(leads_to(send(ACTION_COPY_DIR, 0, 0, 0, 0), here), true);
    IS(leads_to(send(ACTION_PARENT, old, 0, 0, 0), here), true);
    GIVES(same(old, here), DOSFALSE);
    GIVES(send(ACTION_PARENT, here, 0, 0, 0), 0);
    FAILS(shared("/"), ERROR_OBJECT_NOT_FOUND);
    FAILS(shared(".."), ERROR_OBJECT_NOT_FOUND);
    FAILS(shared("Given/x"), ERROR_OBJECT_WRONG_TYPE);
    FAILS(find(ACTION_FINDOUTPUT, "a:b:c"), ERROR_INVALID_COMPONENT_NAME);
    FAILS(locate("Old", EXCLUSIVE_LOCK), ERROR_OBJECT_IN_USE);
    WORKS(send(ACTION_CHANGE_MODE, CHANGE_LOCK, old, EXCLUSIVE_LOCK, 0));
    FAILS(send(ACTION_COPY_DIR, old, 0, 0, 0), ERROR_OBJECT_IN_USE);
    WORKS(free_lock(shared("Old/Inner")));
    WORKS(free_lock(old));
    WORKS(free_lock(0));
}

static void drawers(void)
{
    BPTR drawer = create_dir("Drawer");
    IS(((struct FileLock *)BADDR(drawer))->fl_Access, EXCLUSIVE_LOCK);
    FAILS(create_dir("DRAWER"), ERROR_OBJECT_EXISTS);
    FAILS(create_dir("Given"), ERROR_OBJECT_EXISTS);
    FAILS(create_dir("Absent/Drawer"), ERROR_OBJECT_NOT_FOUND);
    WORKS(examine(drawer));
    IS(block->fib_DirEntryType, ST_USERDIR);
    FAILS(next(drawer), ERROR_NO_MORE_ENTRIES);

    /* Each entry comes once, though each is deleted as soon as it has. */
    static char path[] = "Drawer/?";
    for (path[7] = 'a'; path[7] < 'f'; path[7]++)
        make(path, "x");
    /* The handler leaves this to dos.library, which must be able to make do. */
    struct { ULONG eac_Entries; } *control = AllocDosObject(DOS_EXALLCONTROL, NULL);
    IS(ExAll(drawer, allocate(1024), 1024, ED_SIZE, control), DOSFALSE);
    IS(IoErr(), ERROR_NO_MORE_ENTRIES);
    IS(control->eac_Entries, 5);
    LONG seen = 0;
    for (examine(drawer); next(drawer); WORKS(delete(path))) {
        IS(block->fib_FileName[0], 1);
        IS(block->fib_EntryType, ST_FILE);
        path[7] = block->fib_FileName[1];
        seen += 1 << 4 * (path[7] - 'a');
    }
    IS(error, ERROR_NO_MORE_ENTRIES);
    IS(seen, 0x11111);
    FAILS(delete("Drawer"), ERROR_OBJECT_IN_USE);
    WORKS(free_lock(drawer));
    FAILS(delete("Old"), ERROR_DIRECTORY_NOT_EMPTY);
    FAILS(delete("Absent"), ERROR_OBJECT_NOT_FOUND);
}

static void renaming(void)
{
    FAILS(move("Absent", "x"), ERROR_OBJECT_NOT_FOUND);
    FAILS(move("New", "Given"), ERROR_OBJECT_EXISTS);
    FAILS(move("New", "Absent/New"), ERROR_OBJECT_NOT_FOUND);
    FAILS(move("Old", "Old/Below"), ERROR_OBJECT_IN_USE);
    WORKS(move("new", "NEW"));
    look_at("new");
    SAME_TEXT(block->fib_FileName, "\3NEW");
    WORKS(move("New", "Drawer"));
    WORKS(delete("Drawer/New"));

    BPTR inner = shared("Old/Inner");
    WORKS(move("Old", "Drawer/Moved"));
    FAILS(shared("Old"), ERROR_OBJECT_NOT_FOUND);
    IS(leads_to(shared("Drawer/Moved/Inner"), inner), true);
    WORKS(free_lock(inner));
    WORKS(free_lock(create_dir("Old")));
    FAILS(shared("Old/Inner"), ERROR_OBJECT_NOT_FOUND);
    WORKS(delete("Old"));
}

static void attributes(void)
{
    static const struct DateStamp date = {5000, 754, 1234};
    make("Été?", "x");
    look_at("éTÉ?");
    IS(block->fib_Protection, 0);
    WORKS(set(ACTION_SET_DATE, "Été?", (LONG)&date));
    look_at("Été?");
    IS(memcmp(&block->fib_Date, &date, sizeof date), 0);
    WORKS(set(ACTION_SET_COMMENT, "Été?", bstr("50% £")));
    char *comment = allocate(81);
    FAILS(set(ACTION_SET_COMMENT, "Été?", bstr(memset(comment, 'x', 80))), ERROR_COMMENT_TOO_BIG);
    WORKS(set(ACTION_SET_PROTECT, "Été?", FIBF_SCRIPT | FIBF_READ | FIBF_WRITE | FIBF_DELETE));
    look_at("Été?");
    IS(block->fib_Protection, 0x4D);
    SAME_TEXT(block->fib_Comment, "\00550% £");
    IS(memcmp(&block->fib_Date, &date, sizeof date), 0);
    FAILS(delete("Été?"), ERROR_DELETE_PROTECTED);
    FAILS(find(ACTION_FINDOUTPUT, "Été?"), ERROR_DELETE_PROTECTED);
    LONG file = open(ACTION_FINDINPUT, "Été?");
    FAILS_COUNT(get(file, 1), ERROR_READ_PROTECTED);
    FAILS_COUNT(put(file, "y"), ERROR_WRITE_PROTECTED);
    WORKS(end(file));

    WORKS(set(ACTION_SET_PROTECT, "Given", FIBF_ARCHIVE | FIBF_PURE));
    file = open(ACTION_FINDUPDATE, "Given");
    GIVES(put(file, "G"), 1);
    WORKS(end(file));
    look_at("Given");
    IS(block->fib_Protection, FIBF_PURE);
}

static void volume(void)
{
    struct InfoData *info = allocate(sizeof *info);
    WORKS(send(ACTION_INFO, here, MKBADDR(info), 0, 0));
    IS(info->id_DiskState, ID_VALIDATED);
    IS(info->id_VolumeNode, ((struct FileLock *)BADDR(here))->fl_Volume);
    WORKS(send(ACTION_DISK_INFO, MKBADDR(info), 0, 0, 0));
    IS(info->id_NumBlocks > info->id_NumBlocksUsed, true);
    WORKS(examine(0));
    SAME_TEXT(block->fib_FileName, "\4Work");
    WORKS(send(ACTION_IS_FILESYSTEM, 0, 0, 0, 0));
    WORKS(send(ACTION_FLUSH, 0, 0, 0, 0));
    FAILS(send(31337, 0, 0, 0, 0), ERROR_ACTION_NOT_KNOWN);
}

static void notification(void)
{
    static struct NotifyRequest by_signal = {
        "Drawer", .nr_Flags = NRF_SEND_SIGNAL, .nr_stuff.nr_Signal.nr_SignalNum = 15,
    };
    static struct NotifyRequest by_message = {
        "Drawer/Watched", .nr_Flags = NRF_SEND_MESSAGE | NRF_WAIT_REPLY | NRF_NOTIFY_INITIAL,
    };
    struct MsgPort *port = by_message.nr_stuff.nr_Msg.nr_Port = create_port();
    by_signal.nr_stuff.nr_Signal.nr_Task = SysBase->ThisTask;
    IS(StartNotify(&by_signal), DOSTRUE);
    LONG file = open(ACTION_FINDOUTPUT, "Drawer/Watched");
    IS(SetSignal(0, SIGBREAKF_CTRL_F) & SIGBREAKF_CTRL_F, 0);
    WORKS(end(file));
    IS(SetSignal(0, SIGBREAKF_CTRL_F) & SIGBREAKF_CTRL_F, SIGBREAKF_CTRL_F);
    EndNotify(&by_signal);

    IS(StartNotify(&by_message), DOSTRUE);
    struct NotifyMessage *message = (APTR)GetMsg(port);
    IS(message && message->nm_NReq == &by_message && message->nm_Code == 0x1234, true);
    make("Drawer/Watched", "changed");
    IS(GetMsg(port), NULL);
    ReplyMsg((APTR)message);
    IS(GetMsg(port) != NULL, true);
    EndNotify(&by_message);
    WORKS(delete("Drawer/Watched"));
    IS(GetMsg(port) || SetSignal(0, 0) & SIGBREAKF_CTRL_F, false);
}

static void wild_arguments(void)
{
    LONG file = open(ACTION_FINDINPUT, "Given");
    FAILS_COUNT(send(ACTION_READ, file, NO_MEMORY_HERE, 4, 0), ERROR_BAD_NUMBER);
    FAILS_COUNT(send(ACTION_READ, file, 0xF80000, 4, 0), ERROR_BAD_NUMBER);
    FAILS_COUNT(send(ACTION_WRITE, file, (LONG)buffer, 0x7FFFFFFF, 0), ERROR_BAD_NUMBER);
    FAILS_COUNT(get(file, -1), ERROR_BAD_NUMBER);
    WORKS(end(file));
    FAILS(end(file), ERROR_INVALID_LOCK);
    FAILS(examine(MKBADDR(block)), ERROR_INVALID_LOCK);
    FAILS(send(ACTION_EXAMINE_OBJECT, here, -1, 0, 0), ERROR_BAD_NUMBER);
    FAILS(send(ACTION_LOCATE_OBJECT, here, MKBADDR(NO_MEMORY_HERE), 0, 0), ERROR_BAD_NUMBER);
}

int main(const char *arguments)
{
    here = this_process()->pr_CurrentDir;
    handler = ((struct FileLock *)BADDR(here))->fl_Task;
    block = allocate(sizeof *block);
    handle = allocate(sizeof *handle);
    open_modes();
    seeking_and_sizes();
    locks_and_paths();
    drawers();
    renaming();
    attributes();
    volume();
    notification();
    wild_arguments();
    print("%d checks, %d failed\n", checks, failures);
    return failures ? RETURN_ERROR : RETURN_OK;
}
