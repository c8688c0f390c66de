/* What the file system does for each packet. An open file's fh_Arg1 is a lock. */
#include "filesystem.h"

static LONG attach(BPTR handle, struct Object *file)
{
    return file ? (((struct FileHandle *)BADDR(handle))->fh_Arg1 = MKBADDR(file), DOSTRUE) : DOSFALSE;
}

static LONG open_file(Fs *fs, const struct DosPacket *packet)
{
    struct Name name;
    bool is_new = packet->dp_Type == ACTION_FINDOUTPUT;
    LONG drawer = find_parent(fs, packet->dp_Arg2, packet->dp_Arg3, &name), key = find_in_drawer(fs, drawer, &name);
    bool is_made = !key && packet->dp_Type != ACTION_FINDINPUT;
    key = is_made ? create_object(fs, drawer, &name, ST_FILE) : follow_link(fs, key);
    const struct Header *entry = header(fs, key);
    if (entry->subtype > 0)
        refuse(fs, ERROR_OBJECT_WRONG_TYPE);
    if (is_new && entry->protection & (FIBF_DELETE | FIBF_WRITE))
        refuse(fs, entry->protection & FIBF_DELETE ? ERROR_DELETE_PROTECTED : ERROR_WRITE_PROTECTED);
    struct Object *file = make_lock(fs, key, is_new ? EXCLUSIVE_LOCK : SHARED_LOCK);
    if (file && is_new && !is_made && begin_change(fs))
        truncate_file(fs, key, 0);
    if (file && fs->error)
        return free_lock(fs, file), DOSFALSE;
    if (file)
        file->was_written = is_new || is_made;
    return attach(packet->dp_Arg1, file);
}

/* A file that was written is on the disk by the time it is closed, since a game may take the machine next. */
static LONG close_file(Fs *fs, struct Object *file)
{
    if (file->was_written && key_of(fs, MKBADDR(file)) && begin_change(fs)) {
        touch(fs, file->lock.fl_Key);
        write_changes(fs);
        if (fs->drive && command_drive(fs, ETD_UPDATE, NULL, 0, 0))
            refuse(fs, ABORT_DISK_ERROR);
        tell_watchers(fs, file->lock.fl_Key);
    }
    free_lock(fs, file);
    return DOSTRUE;
}

static LONG place_in(Fs *fs, const struct Object *file, LONG offset, LONG mode)
{
    LONG place = offset + (mode < OFFSET_CURRENT ? 0 : mode == OFFSET_CURRENT ? file->position : header(fs, file->lock.fl_Key)->size);
    return place < 0 ? refuse(fs, ERROR_SEEK_ERROR) : place;
}

static LONG seek(Fs *fs, struct Object *file, LONG offset, LONG mode)
{
    LONG old = file->position, place = place_in(fs, file, offset, mode);
    if (place > header(fs, file->lock.fl_Key)->size)
        refuse(fs, ERROR_SEEK_ERROR);
    if (!fs->error)
        file->position = place;
    return old;
}

static LONG set_size(Fs *fs, struct Object *file, LONG offset, LONG mode)
{
    LONG size = place_in(fs, file, offset, mode), old = header(fs, file->lock.fl_Key)->size, position = file->position;
    if (size > old) {
        file->position = old;
        write_file_part(fs, file, NULL, size - old);
        file->position = position;
    } else if (begin_change(fs)) {
        truncate_file(fs, file->lock.fl_Key, size);
        file->was_written = true;
    }
    return size;
}

static LONG set_property(Fs *fs, const struct DosPacket *packet)
{
    LONG key = find_object(fs, packet->dp_Arg2, packet->dp_Arg3), value = packet->dp_Arg4;
    const UBYTE *comment = BADDR(value);
    if (key == fs->root_key && packet->dp_Type != ACTION_SET_DATE)
        refuse(fs, ERROR_OBJECT_WRONG_TYPE);
    if (packet->dp_Type == ACTION_SET_COMMENT && comment[0] > MAX_COMMENT)
        refuse(fs, ERROR_COMMENT_TOO_BIG);
    if (fs->error || !begin_change(fs))
        return DOSFALSE;
    struct Header *entry = change_header(fs, key);
    switch (packet->dp_Type) {
    case ACTION_SET_PROTECT: entry->protection = value; break;
    case ACTION_SET_OWNER: entry->owner = value; break;
    case ACTION_SET_DATE: entry->date = *(struct DateStamp *)value; break;
    default: memcpy(entry->comment, comment, comment[0] + 1);
    }
    return DOSTRUE;
}

static LONG describe_disk(Fs *fs, struct InfoData *info)
{
    LONG used = fs->volume ? count_used_blocks(fs) : 0;
    const struct FileSysStartupMsg *startup = BADDR(fs->device->dol_Startup);
    fs->error = 0;
    *info = (struct InfoData){0, fs->drive ? startup->fssm_Unit : -1, fs->disk_state,
                              fs->drive ? fs->blocks - fs->reserved : used + AvailMem(MEMF_ANY) / BLOCK_BYTES, used,
                              is_fast(fs) ? BLOCK_BYTES : OFS_DATA_BYTES, fs->drive ? fs->disk_type : ID_DOS_DISK, MKBADDR(fs->volume),
                              fs->volume && fs->volume->dol_LockList ? DOSTRUE : DOSFALSE};
    return DOSTRUE;
}

static LONG relabel(Fs *fs, BSTR name)
{
    const UBYTE *letters = BADDR(name);
    if (!key_of(fs, 0) || !begin_change(fs) || !set_name(fs, change_header(fs, fs->root_key)->name, &(struct Name){letters + 1, letters[0]}))
        return DOSFALSE;
    copy_bstr(fs->volume->dol_Name, name, MAX_NAME + 2);
    return DOSTRUE;
}

static LONG inhibit(Fs *fs, bool is_on)
{
    if (is_on && fs->drive && !fs->inhibitions++) {
        commit(fs);
        leave_volume(fs);
    } else if (!is_on && fs->inhibitions && !--fs->inhibitions) {
        look_at_disk(fs);
    }
    return DOSTRUE;
}

static LONG change_access(Fs *fs, LONG type, BPTR given, LONG mode)
{
    BPTR lock = type == CHANGE_FH ? ((struct FileHandle *)BADDR(given))->fh_Arg1 : given;
    struct Object *object = BADDR(lock);
    LONG access = mode == EXCLUSIVE_LOCK || mode == MODE_NEWFILE ? EXCLUSIVE_LOCK : SHARED_LOCK;
    if (!key_of(fs, lock) || is_locked(fs, object->lock.fl_Key, access, object))
        return refuse(fs, ERROR_OBJECT_IN_USE);
    object->lock.fl_Access = access;
    return DOSTRUE;
}

static BPTR locate(Fs *fs, BPTR lock, BSTR path, LONG access)
{
    struct Name name;
    LONG drawer = find_parent(fs, lock, path, &name), key = find_in_drawer(fs, drawer, &name);
    struct Object *object = make_lock(fs, follow_link(fs, key), access);
    if (object && object->lock.fl_Key == key && header(fs, key)->subtype == ST_FILE && name.length)
        object->drawer = drawer;
    return MKBADDR(object);
}

static LONG make_drawer(Fs *fs, BPTR lock, BSTR path)
{
    struct Name name;
    LONG drawer = find_parent(fs, lock, path, &name), key = create_object(fs, drawer, &name, ST_USERDIR);
    tell_watchers(fs, key);
    return MKBADDR(make_lock(fs, key, SHARED_LOCK));
}

static LONG serve(Fs *fs, const struct DosPacket *packet)
{
    LONG first = packet->dp_Arg1, second = packet->dp_Arg2, third = packet->dp_Arg3, key;
    struct Object *object = BADDR(first);
    switch (packet->dp_Type) {
    case ACTION_READ: return key_of(fs, first) ? read_file_part(fs, object, (APTR)second, third) : 0;
    case ACTION_WRITE: return key_of(fs, first) ? write_file_part(fs, object, (APTR)second, third) : 0;
    case ACTION_SEEK: return key_of(fs, first) ? seek(fs, object, second, third) : 0;
    case ACTION_SET_FILE_SIZE: return key_of(fs, first) ? set_size(fs, object, second, third) : 0;
    case ACTION_FINDINPUT: case ACTION_FINDOUTPUT: case ACTION_FINDUPDATE: return open_file(fs, packet);
    case ACTION_END: return close_file(fs, object);
    case ACTION_FH_FROM_LOCK: return header(fs, key_of(fs, second))->subtype < 0 ? attach(first, BADDR(second)) : refuse(fs, ERROR_OBJECT_WRONG_TYPE);
    case ACTION_LOCATE_OBJECT: return locate(fs, first, second, third == EXCLUSIVE_LOCK ? third : SHARED_LOCK);
    case ACTION_FREE_LOCK: return free_lock(fs, object), DOSTRUE;
    case ACTION_COPY_DIR: case ACTION_COPY_DIR_FH: return MKBADDR(make_lock(fs, key_of(fs, first), SHARED_LOCK));
    case ACTION_PARENT: case ACTION_PARENT_FH:
        return (key = key_of(fs, first)) == fs->root_key ? 0 : MKBADDR(make_lock(fs, (key ? object->drawer : 0) ?: header(fs, key)->parent, SHARED_LOCK));
    case ACTION_SAME_LOCK: return -(key_of(fs, first) == key_of(fs, second));
    case ACTION_CHANGE_MODE: return change_access(fs, first, second, third);
    case ACTION_EXAMINE_OBJECT: case ACTION_EXAMINE_FH: return -examine_object(fs, key_of(fs, first), BADDR(second));
    case ACTION_EXAMINE_NEXT: return -examine_next(fs, key_of(fs, first), BADDR(second));
    case ACTION_CREATE_DIR: return make_drawer(fs, first, second);
    case ACTION_DELETE_OBJECT: return -delete_object(fs, first, second);
    case ACTION_RENAME_OBJECT: return -rename_object(fs, first, second, third, packet->dp_Arg4);
    case ACTION_SET_PROTECT: case ACTION_SET_COMMENT: case ACTION_SET_DATE: case ACTION_SET_OWNER: return set_property(fs, packet);
    case ACTION_INFO: return key_of(fs, first) ? describe_disk(fs, BADDR(second)) : 0;
    case ACTION_DISK_INFO: return describe_disk(fs, BADDR(first));
    case ACTION_CURRENT_VOLUME: return object ? object->lock.fl_Volume : MKBADDR(fs->volume);
    case ACTION_RENAME_DISK: return relabel(fs, first);
    case ACTION_FORMAT: return fs->inhibitions ? -format_disk(fs, first, second) : refuse(fs, ERROR_OBJECT_IN_USE);
    case ACTION_INHIBIT: return inhibit(fs, first);
    case ACTION_FLUSH: return commit(fs), DOSTRUE;
    case ACTION_MORE_CACHE: return add_buffers(fs, first), fs->buffer_count ?: DOSTRUE;
    case ACTION_IS_FILESYSTEM: return DOSTRUE;
    case ACTION_ADD_NOTIFY: return -add_watcher(fs, (APTR)first);
    case ACTION_REMOVE_NOTIFY: return remove_watcher(fs, (APTR)first), DOSTRUE;
    default: return refuse(fs, ERROR_ACTION_NOT_KNOWN);
    }
}

void answer_packet(Fs *fs, struct DosPacket *packet)
{
    LONG type = packet->dp_Type;
    bool counts = type == ACTION_READ || type == ACTION_WRITE || type == ACTION_SEEK || type == ACTION_SET_FILE_SIZE;
    fs->error = 0;
    LONG result = serve(fs, packet);
    ReplyPkt(packet, fs->error ? -counts : result, fs->error);
    fs->error = 0;
}
