/* The list of devices, volumes and assigns. Old programs walk and change it under Forbid, so the system
 * does too, and the lock only keeps entries from going away. */
#include "dos.h"

static inline struct DosList *list_head(void) { return (APTR)&DOS->info.di_DevInfo; }

struct DosList *LockDosList(LONG flags)
{
    if (flags & LDF_WRITE)
        ObtainSemaphore(&DOS->info.di_DevLock);
    else
        ObtainSemaphoreShared(&DOS->info.di_DevLock);
    return list_head();
}

struct DosList *AttemptLockDosList(LONG flags)
{
    struct SignalSemaphore *lock = &DOS->info.di_DevLock;
    return (flags & LDF_WRITE ? AttemptSemaphore(lock) : AttemptSemaphoreShared(lock)) ? list_head() : NULL;
}

void UnLockDosList(LONG flags) { ReleaseSemaphore(&DOS->info.di_DevLock); }

static LONG kind_of(const struct DosList *entry)
{
    return entry->dol_Type == DLT_DEVICE ? LDF_DEVICES : entry->dol_Type == DLT_VOLUME ? LDF_VOLUMES
           : entry->dol_Type == DLT_PRIVATE ? 0 : LDF_ASSIGNS;
}

struct DosList *NextDosEntry(struct DosList *entry, LONG kinds)
{
    while ((entry = BADDR(entry->dol_Next)) && !(kind_of(entry) & kinds))
        ;
    return entry;
}

static struct DosList *find_from(struct DosList *entry, const char *name, LONG length, LONG kinds)
{
    if (entry == list_head())
        entry = BADDR(entry->dol_Next);
    while (entry && !(kind_of(entry) & kinds && (!name || is_bstr(entry->dol_Name, name, length))))
        entry = BADDR(entry->dol_Next);
    return entry;
}

struct DosList *find_entry(const char *name, LONG length, LONG kinds) { return find_from(list_head(), name, length, kinds); }

struct DosList *FindDosEntry(struct DosList *entry, const char *name, LONG kinds)
{
    return find_from(entry, name, name ? strlen(name) : 0, kinds);
}

struct DosList *MakeDosEntry(const char *name, LONG type)
{
    LONG size = min(strlen(name), 255) + 2;
    struct DosList *entry = allocate(sizeof *entry);
    UBYTE *text = allocate(max(size, 32));
    if (!entry || !text) {
        release(entry);
        release(text);
        return (APTR)fail(ERROR_NO_FREE_STORE);
    }
    to_bstr(text, name, size);
    entry->dol_Name = MKBADDR(text);
    entry->dol_Type = type;
    return entry;
}

void FreeDosEntry(struct DosList *entry)
{
    if (entry)
        release(BADDR(entry->dol_Name));
    release(entry);
}

/* A volume may share its name with anything but a volume of the same date. */
LONG AddDosEntry(struct DosList *entry)
{
    const UBYTE *name = BADDR(entry->dol_Name);
    bool is_volume = entry->dol_Type == DLT_VOLUME;
    struct DosList *other = list_head();
    Forbid();
    while ((other = NextDosEntry(other, is_volume ? LDF_VOLUMES : LDF_DEVICES | LDF_ASSIGNS)))
        if (is_bstr(other->dol_Name, (char *)name + 1, name[0]) && !(is_volume && CompareDates(&other->dol_VolumeDate, &entry->dol_VolumeDate)))
            break;
    if (!other) {
        entry->dol_Next = DOS->info.di_DevInfo;
        DOS->info.di_DevInfo = MKBADDR(entry);
    }
    Permit();
    return other ? fail(ERROR_OBJECT_EXISTS) : DOSTRUE;
}

LONG RemDosEntry(struct DosList *entry)
{
    struct DosList *before = list_head();
    Forbid();
    while (before && BADDR(before->dol_Next) != entry)
        before = BADDR(before->dol_Next);
    if (before && entry)
        before->dol_Next = entry->dol_Next;
    Permit();
    return before && entry ? DOSTRUE : DOSFALSE;
}

static void clear_assign(struct DosList *entry)
{
    UnLock(entry->dol_Lock);
    for (struct AssignList *part = entry->dol_List, *next; part; part = next) {
        next = part->al_Next;
        UnLock(part->al_Lock);
        release(part);
    }
    release(entry->dol_AssignName);
    FreeDosEntry(entry);
}

/* With neither a lock nor a path, it only takes the old one away. */
static LONG assign(const char *name, LONG type, BPTR lock, const char *path)
{
    if (strlen(name) - 1 >= 30)
        return fail(ERROR_INVALID_COMPONENT_NAME);
    struct DosList *entry = MakeDosEntry(name, type);
    if (!entry || (path && !(entry->dol_AssignName = duplicate_text(path))))
        return FreeDosEntry(entry), fail(ERROR_NO_FREE_STORE);
    entry->dol_Task = lock ? ((struct FileLock *)BADDR(lock))->fl_Task : NULL;
    LockDosList(LDF_WRITE);
    struct DosList *old = find_entry(name, strlen(name), LDF_ASSIGNS);
    RemDosEntry(old);
    entry->dol_Lock = lock;
    bool is_added = (lock || path) && AddDosEntry(entry);
    UnLockDosList(LDF_WRITE);
    if (old)
        clear_assign(old);
    if (is_added)
        return DOSTRUE;
    entry->dol_Lock = 0;
    clear_assign(entry);
    return lock || path ? fail(ERROR_OBJECT_EXISTS) : DOSTRUE;
}

LONG AssignLock(const char *name, BPTR lock) { return assign(name, DLT_DIRECTORY, lock, NULL); }
LONG AssignLate(const char *name, const char *path) { return assign(name, DLT_LATE, 0, path); }
LONG AssignPath(const char *name, const char *path) { return assign(name, DLT_NONBINDING, 0, path); }

LONG AssignAdd(const char *name, BPTR lock)
{
    LockDosList(LDF_WRITE);
    struct DosList *entry = find_entry(name, strlen(name), LDF_ASSIGNS);
    bool is_bound = entry && entry->dol_Type == DLT_DIRECTORY;
    struct AssignList *part = is_bound ? allocate(sizeof *part) : NULL;
    if (part) {
        struct AssignList **link = &entry->dol_List;
        while (*link)
            link = &(*link)->al_Next;
        part->al_Lock = lock;
        *link = part;
    }
    UnLockDosList(LDF_WRITE);
    return part ? DOSTRUE : fail(is_bound ? ERROR_NO_FREE_STORE : entry ? ERROR_OBJECT_WRONG_TYPE : ERROR_OBJECT_NOT_FOUND);
}

static bool remove_from_assign(struct DosList *entry, BPTR lock)
{
    struct AssignList **link = &entry->dol_List, *part;
    if (SameLock(entry->dol_Lock, lock) == LOCK_SAME) {
        if (!*link)
            return RemDosEntry(entry), clear_assign(entry), true;
        BPTR first = entry->dol_Lock;
        entry->dol_Lock = (*link)->al_Lock;
        entry->dol_Task = ((struct FileLock *)BADDR(entry->dol_Lock))->fl_Task;
        (*link)->al_Lock = first;
    }
    while ((part = *link) && SameLock(part->al_Lock, lock) != LOCK_SAME)
        link = &part->al_Next;
    if (!part)
        return false;
    *link = part->al_Next;
    UnLock(part->al_Lock);
    release(part);
    return true;
}

LONG RemAssignList(const char *name, BPTR lock)
{
    LockDosList(LDF_WRITE);
    struct DosList *entry = find_entry(name, strlen(name), LDF_ASSIGNS);
    bool is_removed = entry && entry->dol_Type == DLT_DIRECTORY && remove_from_assign(entry, lock);
    UnLockDosList(LDF_WRITE);
    return is_removed ? DOSTRUE : fail(ERROR_OBJECT_NOT_FOUND);
}
