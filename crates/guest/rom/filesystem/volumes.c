/* Disks as they come and go, and the locks on them. A volume's entry lasts while it has locks, so that
 * any drive can take them up again. */
#include "filesystem.h"

static LONG ask_drive(Fs *fs, UWORD command)
{
    return command_drive(fs, command, NULL, 0, 0) ? 0 : fs->drive->iotd_Req.io_Actual;
}

bool measure_disk(Fs *fs)
{
    const struct DosEnvec *geometry = fs->geometry;
    struct DriveGeometry actual;
    fs->drive->iotd_Count = ask_drive(fs, TD_CHANGENUM);
    if (ask_drive(fs, TD_CHANGESTATE))
        return false;
    LONG cylinder = geometry->de_Surfaces * geometry->de_BlocksPerTrack;
    /* A floppy drive may hold a disk of either density. */
    if (cylinder == 2 * NUMSECS && !command_drive(fs, TD_GETGEOMETRY, &actual, 0, sizeof actual))
        cylinder = actual.dg_CylSectors;
    fs->first_block = geometry->de_LowCyl * cylinder;
    fs->blocks = (geometry->de_HighCyl + 1) * cylinder - fs->first_block;
    fs->reserved = max(geometry->de_Reserved, 1);
    fs->next_free = fs->root_key = (fs->blocks - 1 + fs->reserved) / 2;
    return true;
}

static void hand_over(struct DosList *volume, struct MsgPort *port)
{
    volume->dol_Task = port;
    for (struct FileLock *lock = port ? BADDR(volume->dol_LockList) : NULL; lock; lock = BADDR(lock->fl_Link))
        lock->fl_Task = port;
}

static void enter_volume(Fs *fs)
{
    const struct Header *root = header(fs, fs->root_key);
    char name[MAX_NAME + 1];
    from_bstr(name, MKBADDR(root->name), sizeof name);
    Forbid();
    struct DosList *volume = (APTR)&DOS->info.di_DevInfo;
    while ((volume = NextDosEntry(volume, LDF_VOLUMES)))
        if (!volume->dol_Task && is_bstr(volume->dol_Name, name, strlen(name)) && !CompareDates(&volume->dol_VolumeDate, &root->creation_date))
            break;
    if (!volume && (volume = MakeDosEntry(name, DLT_VOLUME))) {
        volume->dol_VolumeDate = root->creation_date;
        volume->dol_DiskType = ID_DOS_DISK;
        /* Two copies of one disk may be in two drives. */
        while (!AddDosEntry(volume))
            volume->dol_VolumeDate.ds_Tick++;
    }
    if ((fs->volume = volume))
        hand_over(volume, &this_process()->pr_MsgPort);
    Permit();
}

static void drop_if_unused(struct DosList *volume)
{
    if (!volume->dol_Task && !volume->dol_LockList && RemDosEntry(volume))
        FreeDosEntry(volume);
}

void leave_volume(Fs *fs)
{
    forget_all_blocks(fs);
    fs->is_changed = false;
    fs->disk_type = ID_NO_DISK_PRESENT;
    if (!fs->volume)
        return;
    Forbid();
    hand_over(fs->volume, NULL);
    drop_if_unused(fs->volume);
    Permit();
    fs->volume = NULL;
}

static void make_ram_disk(Fs *fs)
{
    fs->disk_type = ID_INTER_FFS_DISK;
    fs->blocks = 0x7FFFFFFF;
    struct Header *root = clear_block(fs, fs->root_key = allocate_block(fs), HEADER_BLOCK);
    root->subtype = ST_ROOT;
    to_bstr(root->name, "Ram Disk", sizeof root->name);
    root->creation_date = *DateStamp(&root->date);
}

/* Games keep their own code where a disk's type should be, so only the kind of DOS counts there. A disk
 * with directory caches is not written, since they would go stale. */
static void read_disk(Fs *fs)
{
    if (!measure_disk(fs))
        return;
    fs->disk_type = command_drive(fs, ETD_READ, fs->scratch, 0, BLOCK_BYTES) ? ID_UNREADABLE_DISK : fs->scratch[0];
    if ((ULONG)fs->disk_type - ID_DOS_DISK > ID_FASTDIR_FFS_DISK - ID_DOS_DISK)
        refuse(fs, ERROR_NOT_A_DOS_DISK);
    const struct Header *root = header(fs, fs->root_key);
    fs->is_bitmap_stale = root->is_bitmap_valid != DOSTRUE;
    if (root->subtype != ST_ROOT)
        refuse(fs, ERROR_NOT_A_DOS_DISK);
    if (fs->error && fs->disk_type != ID_UNREADABLE_DISK && fs->disk_type != ID_KICKSTART_DISK)
        fs->disk_type = ID_NOT_REALLY_DOS;
    if (fs->disk_type >= ID_FASTDIR_DOS_DISK || ask_drive(fs, TD_PROTSTATUS))
        fs->disk_state = ID_WRITE_PROTECTED;
}

void look_at_disk(Fs *fs)
{
    leave_volume(fs);
    fs->error = 0;
    fs->disk_state = ID_VALIDATED;
    fs->drive ? read_disk(fs) : make_ram_disk(fs);
    if (!fs->error && fs->disk_type != ID_NO_DISK_PRESENT)
        enter_volume(fs);
    fs->error = 0;
}

LONG key_of(Fs *fs, BPTR given)
{
    const struct FileLock *lock = BADDR(given);
    if (lock)
        return fs->volume && BADDR(lock->fl_Volume) == fs->volume ? lock->fl_Key : refuse(fs, ERROR_DEVICE_NOT_MOUNTED);
    return fs->volume ? fs->root_key : refuse(fs, fs->disk_type == ID_NO_DISK_PRESENT && !fs->inhibitions ? ERROR_NO_DISK : ERROR_NOT_A_DOS_DISK);
}

bool is_locked(Fs *fs, LONG key, LONG access, const struct Object *except)
{
    for (const struct FileLock *lock = BADDR(fs->volume->dol_LockList); lock; lock = BADDR(lock->fl_Link))
        if (lock != &except->lock && lock->fl_Key == key && (access == EXCLUSIVE_LOCK || lock->fl_Access == EXCLUSIVE_LOCK))
            return true;
    return false;
}

struct Object *make_lock(Fs *fs, LONG key, LONG access)
{
    if (fs->error || is_locked(fs, key, access, NULL))
        return (APTR)refuse(fs, ERROR_OBJECT_IN_USE);
    struct Object *object = allocate(sizeof *object);
    if (!object)
        return (APTR)refuse(fs, ERROR_NO_FREE_STORE);
    object->lock = (struct FileLock){fs->volume->dol_LockList, key, access, fs->volume->dol_Task, MKBADDR(fs->volume)};
    fs->volume->dol_LockList = MKBADDR(object);
    return object;
}

/* A lock that is freed twice is not in the list the second time. */
void free_lock(Fs *fs, struct Object *object)
{
    Forbid();
    struct DosList *volume = (APTR)&DOS->info.di_DevInfo;
    while (object && (volume = NextDosEntry(volume, LDF_VOLUMES)) && volume != BADDR(object->lock.fl_Volume))
        ;
    for (BPTR *link = object && volume ? &volume->dol_LockList : NULL; link && *link; link = BADDR(*link))
        if (BADDR(*link) == object) {
            *link = object->lock.fl_Link;
            release(object);
            drop_if_unused(volume);
            break;
        }
    Permit();
}
