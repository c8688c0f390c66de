/* Locks, and what is done to a file or a drawer by its name. */
#include "dos.h"

enum { MAX_COMMENT = 79 };

static inline struct FileLock *lock_of(BPTR lock) { return BADDR(lock); }

/* Old programs pass MODE_OLDFILE and worse for a shared lock. */
BPTR Lock(const char *path, LONG mode)
{
    return ask_about_path(path, ACTION_LOCATE_OBJECT, NULL, mode == EXCLUSIVE_LOCK ? mode : SHARED_LOCK, 0, NULL);
}

LONG UnLock(BPTR lock)
{
    LONG error = IoErr();
    if (lock && lock != -1)
        ask_handler(lock_of(lock)->fl_Task, ACTION_FREE_LOCK, lock, 0, 0);
    SetIoErr(error);
    return DOSTRUE;
}

BPTR DupLock(BPTR lock) { return lock ? ask_about_lock(lock, ACTION_COPY_DIR, 0, 0) : 0; }
BPTR ParentDir(BPTR lock) { return ask_about_lock(lock, ACTION_PARENT, 0, 0); }
LONG Info(BPTR lock, struct InfoData *info) { return ask_about_lock(lock, ACTION_INFO, MKBADDR(info), 0); }
BPTR CreateDir(const char *path) { return ask_about_path(path, ACTION_CREATE_DIR, NULL, 0, 0, NULL); }
LONG DeleteFile(const char *path) { return ask_about_path(path, ACTION_DELETE_OBJECT, NULL, 0, 0, NULL); }

static LONG set_property(const char *path, LONG action, LONG value) { return ask_about_path(path, action, &(LONG){0}, value, 0, NULL); }
LONG SetProtection(const char *path, LONG bits) { return set_property(path, ACTION_SET_PROTECT, bits); }
LONG SetFileDate(const char *path, const struct DateStamp *date) { return set_property(path, ACTION_SET_DATE, (LONG)date); }
LONG SetOwner(const char *path, LONG owner) { return set_property(path, ACTION_SET_OWNER, owner); }

LONG SetComment(const char *path, const char *comment)
{
    ON_LONG_WORD(UBYTE, text, MAX_COMMENT + 2);
    return to_bstr(text, comment ?: "", MAX_COMMENT + 2) ? set_property(path, ACTION_SET_COMMENT, MKBADDR(text)) : fail(ERROR_COMMENT_TOO_BIG);
}

LONG MakeLink(const char *path, LONG target, LONG is_soft)
{
    return ask_about_path(path, ACTION_MAKE_LINK, NULL, target, is_soft ? LINK_SOFT : LINK_HARD, NULL);
}

LONG ReadLink(struct MsgPort *port, BPTR lock, const char *path, char *buffer, LONG size)
{
    return DoPkt(port, ACTION_READ_LINK, lock, (LONG)path, (LONG)buffer, size, 0);
}

LONG Rename(const char *from, const char *to)
{
    struct DevProc *source = GetDeviceProc(from, NULL), *target = source ? GetDeviceProc(to, NULL) : NULL;
    UBYTE *name = target ? allocate(MAX_PATH + 1) : NULL;
    LONG result = DOSFALSE;
    if (target && !name)
        fail(ERROR_NO_FREE_STORE);
    else if (target && source->dvp_Port != target->dvp_Port)
        fail(ERROR_RENAME_ACROSS_DEVICES);
    else if (target)
        result = to_bstr(name, to, MAX_PATH + 1) ? ask_about_path(from, ACTION_RENAME_OBJECT, NULL, target->dvp_Lock, MKBADDR(name), NULL)
                                                 : fail(ERROR_LINE_TOO_LONG);
    release(name);
    FreeDeviceProc(source);
    FreeDeviceProc(target);
    return result;
}

LONG SameDevice(BPTR a, BPTR b) { return a && b && lock_of(a)->fl_Task == lock_of(b)->fl_Task ? DOSTRUE : DOSFALSE; }

LONG SameLock(BPTR a, BPTR b)
{
    if (a == b)
        return LOCK_SAME;
    if (!SameDevice(a, b) || lock_of(a)->fl_Volume != lock_of(b)->fl_Volume)
        return LOCK_DIFFERENT;
    bool is_same = ask_handler(lock_of(a)->fl_Task, ACTION_SAME_LOCK, a, b, 0);
    if (!is_same && IoErr() == ERROR_ACTION_NOT_KNOWN)
        is_same = lock_of(a)->fl_Key == lock_of(b)->fl_Key;
    return is_same ? LOCK_SAME : LOCK_SAME_VOLUME;
}
