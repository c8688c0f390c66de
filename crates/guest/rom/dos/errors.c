/* Errors in words, and the requesters that ask the user to put a disk right. */
#include "amiga/intuition.h"
#include "dos.h"

static const struct { WORD code; const char *text; } faults[] = {
    {ERROR_NO_FREE_STORE, "not enough memory available"}, {ERROR_TASK_TABLE_FULL, "process table full"},
    {ERROR_BAD_TEMPLATE, "bad template"}, {ERROR_BAD_NUMBER, "bad number"},
    {ERROR_REQUIRED_ARG_MISSING, "required argument missing"}, {ERROR_KEY_NEEDS_ARG, "value after keyword missing"},
    {ERROR_TOO_MANY_ARGS, "wrong number of arguments"}, {ERROR_UNMATCHED_QUOTES, "unmatched quotes"},
    {ERROR_LINE_TOO_LONG, "argument line invalid or too long"}, {ERROR_FILE_NOT_OBJECT, "file is not executable"},
    {ERROR_INVALID_RESIDENT_LIBRARY, "invalid resident library"}, {ERROR_NO_DEFAULT_DIR, "no default directory"},
    {ERROR_OBJECT_IN_USE, "object is in use"}, {ERROR_OBJECT_EXISTS, "object already exists"},
    {ERROR_DIR_NOT_FOUND, "directory not found"}, {ERROR_OBJECT_NOT_FOUND, "object not found"},
    {ERROR_BAD_STREAM_NAME, "invalid window description"}, {ERROR_OBJECT_TOO_LARGE, "object too large"},
    {ERROR_ACTION_NOT_KNOWN, "packet request type unknown"}, {ERROR_INVALID_COMPONENT_NAME, "object name invalid"},
    {ERROR_INVALID_LOCK, "invalid object lock"}, {ERROR_OBJECT_WRONG_TYPE, "object is not of required type"},
    {ERROR_DISK_NOT_VALIDATED, "disk not validated"}, {ERROR_DISK_WRITE_PROTECTED, "disk is write-protected"},
    {ERROR_RENAME_ACROSS_DEVICES, "rename across devices attempted"}, {ERROR_DIRECTORY_NOT_EMPTY, "directory not empty"},
    {ERROR_TOO_MANY_LEVELS, "too many levels"}, {ERROR_DEVICE_NOT_MOUNTED, "device (or volume) is not mounted"},
    {ERROR_SEEK_ERROR, "seek failure"}, {ERROR_COMMENT_TOO_BIG, "comment is too long"}, {ERROR_DISK_FULL, "disk is full"},
    {ERROR_DELETE_PROTECTED, "object is protected from deletion"}, {ERROR_WRITE_PROTECTED, "file is write protected"},
    {ERROR_READ_PROTECTED, "file is read protected"}, {ERROR_NOT_A_DOS_DISK, "not a valid DOS disk"},
    {ERROR_NO_DISK, "no disk in drive"}, {ERROR_NO_MORE_ENTRIES, "no more entries in directory"},
    {ERROR_IS_SOFT_LINK, "object is soft link"}, {ERROR_OBJECT_LINKED, "object is linked"},
    {ERROR_BAD_HUNK, "bad loadfile hunk"}, {ERROR_NOT_IMPLEMENTED, "function not implemented"},
    {ERROR_RECORD_NOT_LOCKED, "record not locked"}, {ERROR_LOCK_COLLISION, "record lock collision"},
    {ERROR_LOCK_TIMEOUT, "record lock timeout"}, {ERROR_UNLOCK_ERROR, "record unlock error"},
    {ABORT_DISK_ERROR, "disk has a read/write error"}, {ERROR_BUFFER_OVERFLOW, "buffer overflow"}, {ERROR_BREAK, "***Break"},
    {ERROR_NOT_EXECUTABLE, "file not executable"},
};

LONG Fault(LONG code, const char *header, char *buffer, LONG size)
{
    if (size <= 0)
        return 0;
    *buffer = 0;
    if (!code)
        return 0;
    LONG length = header ? format(buffer, size, "%s: ", header) : 0;
    for (int i = 0; i < COUNT(faults); i++)
        if (faults[i].code == code)
            return append_text(buffer, faults[i].text, size), strlen(buffer);
    return length + format(buffer + length, size - length, "Error %d", code);
}

LONG PrintFault(LONG code, const char *header)
{
    char text[FAULT_MAX];
    BPTR output = this_process()->pr_CES ?: Output();
    bool has_failed = Fault(code, NULL, text, sizeof text) &&
                      ((header && (FPuts(output, header) || FPuts(output, ": "))) || FPuts(output, text) || FPuts(output, "\n"));
    SetIoErr(code);
    return has_failed ? DOSFALSE : DOSTRUE;
}

static const char *complaint(LONG code, LONG type)
{
    switch (code) {
    case ERROR_DISK_NOT_VALIDATED: return "Volume %s\nis not validated";
    case ERROR_DISK_WRITE_PROTECTED: return "Volume %s\nis write protected";
    case ERROR_DISK_FULL: return "Volume %s\nis full";
    case ERROR_DEVICE_NOT_MOUNTED:
        return type == REPORT_INSERT ? "Please insert volume\n%s\nin any drive" : "Please replace volume\n%s\nin any drive";
    case ERROR_NOT_A_DOS_DISK: return "Not a DOS disk\nin device %s";
    case ERROR_NO_DISK: return "No disk present\nin device %s";
    case ABORT_DISK_ERROR: return "Volume %s\nhas a read/write error";
    case ABORT_BUSY: return "You MUST replace volume\n%s\nin its drive";
    default: return NULL;
    }
}

static void name_subject(LONG code, LONG type, LONG subject, struct MsgPort *port, char *name, LONG size)
{
    struct DosList *entry = type == REPORT_VOLUME ? (APTR)subject : NULL;
    if (type == REPORT_INSERT) {
        SplitName((char *)subject, ':', name, 0, size);
        return;
    }
    if (type == REPORT_LOCK && subject) {
        entry = BADDR(((struct FileLock *)BADDR(subject))->fl_Volume);
    } else if (type == REPORT_STREAM && subject) {
        struct FileHandle *handle = BADDR(subject);
        entry = BADDR(ask_handler(port = handle->fh_Type, ACTION_CURRENT_VOLUME, handle->fh_Arg1, 0, 0));
    }
    LONG kind = code == ERROR_NOT_A_DOS_DISK || code == ERROR_NO_DISK ? LDF_DEVICES : LDF_VOLUMES;
    if (!entry || kind == LDF_DEVICES) {
        for (entry = LockDosList(LDF_READ); (entry = NextDosEntry(entry, kind)) && entry->dol_Task != port;)
            ;
        UnLockDosList(LDF_READ);
    }
    from_bstr(name, entry ? entry->dol_Name : 0, size);
}

/* Gives false if the caller is to try again, as it is when a disk has been put in. */
LONG ErrorReport(LONG code, LONG type, LONG subject, struct MsgPort *port)
{
    const struct EasyStruct request = {sizeof request, 0, "System Request", complaint(code, type), "Retry|Cancel"};
    struct Window *window = is_process() ? this_process()->pr_WindowPtr : (APTR)-1;
    LONG answer = 0;
    if (request.es_TextFormat && window != (APTR)-1) {
        char name[32], *values[] = {name};
        name_subject(code, type, subject, port, name, sizeof name);
        answer = EasyRequestArgs(window, &request, &(ULONG){IDCMP_DISKINSERTED}, values);
        /* The drive's handler needs a moment to read the new disk's name. */
        if (answer < 0)
            Delay(TICKS_PER_SECOND);
    }
    SetIoErr(code);
    return answer ? DOSFALSE : DOSTRUE;
}
