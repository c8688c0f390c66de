/* Reading a drawer's entries. */
#include "dos.h"

static void drop_length_byte(char *text, LONG size)
{
    LONG length = min((UBYTE)text[0], size - 1);
    memmove(text, text + 1, length);
    text[length] = 0;
}

/* A block that is not on a long word is served through a copy. */
static LONG examine(LONG (*ask)(BPTR, LONG, LONG, LONG), BPTR object, LONG action, struct FileInfoBlock *given)
{
    struct FileInfoBlock *info = (ULONG)given & 3 ? allocate(sizeof *info) : given;
    if (!info)
        return fail(ERROR_NO_FREE_STORE);
    if (info != given)
        memcpy(info, given, sizeof *info);
    if (action == ACTION_EXAMINE_NEXT) {
        LONG length = min(strlen(info->fib_FileName), sizeof info->fib_FileName - 1);
        memmove(info->fib_FileName + 1, info->fib_FileName, length);
        info->fib_FileName[0] = length;
    }
    info->fib_OwnerUID = info->fib_OwnerGID = 0;
    LONG result = ask(object, action, MKBADDR(info), 0);
    if (result || action == ACTION_EXAMINE_NEXT)
        drop_length_byte(info->fib_FileName, sizeof info->fib_FileName);
    if (result)
        drop_length_byte(info->fib_Comment, sizeof info->fib_Comment);
    if (info != given)
        memcpy(given, info, sizeof *info), release(info);
    return result;
}

LONG Examine(BPTR lock, struct FileInfoBlock *info) { return examine(ask_about_lock, lock, ACTION_EXAMINE_OBJECT, info); }
LONG ExNext(BPTR lock, struct FileInfoBlock *info) { return examine(ask_about_lock, lock, ACTION_EXAMINE_NEXT, info); }
LONG ExamineFH(BPTR file, struct FileInfoBlock *info) { return examine(ask_about_file, file, ACTION_EXAMINE_FH, info); }

/* In eac_LastKey. The FileInfoBlock after the control is where the scan has got to. */
enum { SCAN_IS_NEW, SCAN_HAS_ENTRY, SCAN_NEEDS_ENTRY };

/* Gives the bytes that it took, or 0 if there is no room. */
static LONG write_entry(struct ExAllData *entry, LONG room, LONG type, const struct FileInfoBlock *info)
{
    static const UBYTE sizes[] = {0, 8, 12, 16, 20, 32, 36, 40};
    LONG name = strlen(info->fib_FileName) + 1, comment = type >= ED_COMMENT ? strlen(info->fib_Comment) + 1 : 0;
    LONG bytes = (sizes[type] + name + comment + 3) & ~3;
    char *text = (char *)entry + sizes[type];
    if (bytes > room)
        return 0;
    struct ExAllData whole = {NULL, text, info->fib_DirEntryType, info->fib_Size, info->fib_Protection, info->fib_Date.ds_Days,
                              info->fib_Date.ds_Minute, info->fib_Date.ds_Tick, text + name, info->fib_OwnerUID, info->fib_OwnerGID};
    memcpy(entry, &whole, sizes[type]);
    memcpy(text, info->fib_FileName, name);
    memcpy(text + name, info->fib_Comment, comment);
    return bytes;
}

/* It is made of ExNext, so that it works with every handler. */
LONG ExAll(BPTR lock, CPTR buffer, LONG size, LONG type, CPTR given)
{
    struct ExAllControl *control = (APTR)given;
    struct FileInfoBlock *info = (APTR)(control + 1);
    struct ExAllData *entry = (APTR)buffer, *last = NULL;
    control->eac_Entries = 0;
    if (type < ED_NAME || type > ED_OWNER)
        return fail(ERROR_BAD_NUMBER);
    if (control->eac_LastKey == SCAN_IS_NEW && (!Examine(lock, info) || (info->fib_DirEntryType < 0 && !fail(ERROR_OBJECT_WRONG_TYPE))))
        return DOSFALSE;
    for (; control->eac_LastKey == SCAN_HAS_ENTRY || ExNext(lock, info); control->eac_LastKey = SCAN_NEEDS_ENTRY) {
        if (control->eac_MatchString && !MatchPatternNoCase(control->eac_MatchString, info->fib_FileName))
            continue;
        LONG bytes = write_entry(entry, size, type, info);
        if (!bytes) {
            control->eac_LastKey = SCAN_HAS_ENTRY;
            return last ? DOSTRUE : fail(ERROR_BUFFER_OVERFLOW);
        }
        if (control->eac_MatchFunc && !call_hook(control->eac_MatchFunc, &type, entry))
            continue;
        if (last)
            last->ed_Next = entry;
        last = entry;
        entry = (APTR)entry + bytes, size -= bytes;
        control->eac_Entries++;
    }
    return DOSFALSE;
}

void ExAllEnd(BPTR lock, CPTR buffer, LONG size, LONG type, CPTR control) { ((struct ExAllControl *)control)->eac_LastKey = SCAN_IS_NEW; }
