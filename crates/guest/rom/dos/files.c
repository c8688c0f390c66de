/* Open files, without their buffers. */
#include "dos.h"

static inline struct FileHandle *handle_of(BPTR file) { return BADDR(file); }
static inline bool is_nil(BPTR file) { return file && !handle_of(file)->fh_Type; }

BPTR Open(const char *path, LONG mode)
{
    if (mode != MODE_OLDFILE && mode != MODE_NEWFILE && mode != MODE_READWRITE)
        return fail(ERROR_ACTION_NOT_KNOWN);
    struct FileHandle *handle = AllocDosObject(DOS_FILEHANDLE, NULL);
    LONG file = MKBADDR(handle);
    path = path ?: "";
    bool is_console = !compare_caseless(path, "*") || starts_caseless(path, "CONSOLE:");
    if (!handle || starts_caseless(path, "NIL:") || (is_console && !GetConsoleTask()))
        return file;
    if (ask_about_path(path, mode, &file, 0, 0, &handle->fh_Type))
        return file;
    FreeDosObject(DOS_FILEHANDLE, handle);
    return 0;
}

BPTR OpenFromLock(BPTR lock)
{
    struct FileHandle *handle = lock ? AllocDosObject(DOS_FILEHANDLE, NULL) : (APTR)fail(ERROR_OBJECT_WRONG_TYPE);
    if (!handle)
        return 0;
    handle->fh_Type = ((struct FileLock *)BADDR(lock))->fl_Task;
    if (ask_handler(handle->fh_Type, ACTION_FH_FROM_LOCK, MKBADDR(handle), lock, 0))
        return MKBADDR(handle);
    FreeDosObject(DOS_FILEHANDLE, handle);
    return 0;
}

/* If all goes well, IoErr stays as it was. */
LONG Close(BPTR file)
{
    if (!file)
        return DOSTRUE;
    LONG error = IoErr();
    bool is_flushed = flush_output(file);
    if (!is_flushed)
        error = IoErr();
    bool is_ended = is_nil(file) || ask_handler(handle_of(file)->fh_Type, ACTION_END, handle_of(file)->fh_Arg1, 0, 0);
    if (is_ended)
        SetIoErr(error);
    FreeDosObject(DOS_FILEHANDLE, handle_of(file));
    return is_flushed && is_ended ? DOSTRUE : DOSFALSE;
}

LONG Read(BPTR file, CPTR buffer, LONG length)
{
    if (is_nil(file))
        return fail(0);
    return file && !flush_output(file) ? -1 : ask_about_file(file, ACTION_READ, (LONG)buffer, length);
}

LONG Write(BPTR file, CPTR buffer, LONG length)
{
    if (!file || is_nil(file))
        return file ? length : 0;
    return flush_output(file) ? ask_about_file(file, ACTION_WRITE, (LONG)buffer, length) : -1;
}

LONG Seek(BPTR file, LONG offset, LONG mode)
{
    if (is_nil(file))
        return fail(0);
    return file && !Flush(file) ? -1 : ask_about_file(file, ACTION_SEEK, offset, mode);
}

LONG SetFileSize(BPTR file, LONG offset, LONG mode)
{
    return file && !Flush(file) ? -1 : ask_about_file(file, ACTION_SET_FILE_SIZE, offset, mode);
}

LONG IsInteractive(BPTR file) { return file && handle_of(file)->fh_Port ? DOSTRUE : DOSFALSE; }

LONG WaitForChar(BPTR file, LONG micros)
{
    return file && !is_nil(file) ? ask_handler(handle_of(file)->fh_Type, ACTION_WAIT_CHAR, micros, 0, 0) : DOSFALSE;
}

LONG SetMode(BPTR file, LONG mode) { return file ? ask_handler(handle_of(file)->fh_Type, ACTION_SCREEN_MODE, mode, 0, 0) : DOSFALSE; }
BPTR DupLockFromFH(BPTR file) { return ask_about_file(file, ACTION_COPY_DIR_FH, 0, 0); }
BPTR ParentOfFH(BPTR file) { return ask_about_file(file, ACTION_PARENT_FH, 0, 0); }

LONG ChangeMode(LONG type, BPTR object, LONG mode)
{
    if (!object || (type != CHANGE_LOCK && type != CHANGE_FH))
        return fail(ERROR_OBJECT_WRONG_TYPE);
    return ask_handler(type == CHANGE_FH ? handle_of(object)->fh_Type : ((struct FileLock *)BADDR(object))->fl_Task,
                       ACTION_CHANGE_MODE, type, object, mode);
}

LONG LockRecord(BPTR file, LONG offset, LONG length, LONG mode, LONG timeout)
{
    return file ? DoPkt(handle_of(file)->fh_Type, ACTION_LOCK_RECORD, handle_of(file)->fh_Arg1, offset, length, mode, timeout) : DOSFALSE;
}

LONG UnLockRecord(BPTR file, LONG offset, LONG length) { return ask_about_file(file, ACTION_FREE_RECORD, offset, length); }

LONG LockRecords(const struct RecordLock *records, LONG timeout)
{
    for (const struct RecordLock *record = records; record->rec_FH; record++) {
        if (LockRecord(record->rec_FH, record->rec_Offset, record->rec_Length, record->rec_Mode, timeout))
            continue;
        LONG error = IoErr();
        while (record-- > records)
            UnLockRecord(record->rec_FH, record->rec_Offset, record->rec_Length);
        return fail(error);
    }
    return DOSTRUE;
}

LONG UnLockRecords(const struct RecordLock *record)
{
    bool has_all = true;
    for (; record->rec_FH; record++)
        has_all &= UnLockRecord(record->rec_FH, record->rec_Offset, record->rec_Length) != 0;
    return -has_all;
}
