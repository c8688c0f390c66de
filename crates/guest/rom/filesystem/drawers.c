/* Names and paths: finding, making, deleting and listing a drawer's entries. */
#include "filesystem.h"

static UBYTE fold(const Fs *fs, UBYTE letter) { return letter < 0x80 || fs->disk_type & 6 ? to_upper(letter) : letter; }

WORD hash_name(const Fs *fs, const struct Name *name)
{
    UWORD length = min(name->length, MAX_NAME), hash = length;
    for (WORD i = 0; i < length; i++)
        hash = (hash * 13 + fold(fs, name->letters[i])) & 0x7FF;
    return hash % TABLE_SIZE;
}

static bool has_name(const Fs *fs, const struct Header *entry, const struct Name *name)
{
    WORD length = min(name->length, MAX_NAME);
    if (entry->name[0] != length)
        return false;
    while (length && fold(fs, entry->name[length]) == fold(fs, name->letters[length - 1]))
        length--;
    return !length;
}

/* A damaged chain may run in a circle. */
#define FOR_EACH_IN_CHAIN(key, fs, first)                                                                  \
    for (LONG key = (first), key##_left = (fs)->blocks; key && !(fs)->error && (key##_left-- || refuse(fs, ABORT_DISK_ERROR)); \
         key = header(fs, key)->next_in_chain)

/* Gives 0, and no error, if it is not there. */
LONG find_in_drawer(Fs *fs, LONG drawer, const struct Name *name)
{
    if (!name->length)
        return drawer;
    FOR_EACH_IN_CHAIN(key, fs, header(fs, drawer)->table[hash_name(fs, name)])
        if (has_name(fs, header(fs, key), name))
            return key;
    return 0;
}

LONG follow_link(Fs *fs, LONG key)
{
    const struct Header *entry = header(fs, key ?: refuse(fs, ERROR_OBJECT_NOT_FOUND));
    if (entry->subtype == ST_SOFTLINK)
        return refuse(fs, ERROR_OBJECT_NOT_FOUND);
    return fs->error ? 0 : entry->subtype == ST_LINKFILE || entry->subtype == ST_LINKDIR ? entry->linked_key : key;
}

static LONG parent_of(Fs *fs, LONG key) { return key == fs->root_key ? refuse(fs, ERROR_OBJECT_NOT_FOUND) : header(fs, key)->parent; }

LONG find_parent(Fs *fs, BPTR lock, BSTR path, struct Name *last)
{
    const UBYTE *text = path ? BADDR(path) : (APTR) "", *at = text + 1, *end = at + text[0];
    LONG key = key_of(fs, lock);
    for (const UBYTE *colon = at; colon < end; colon++)
        if (*colon == ':') {
            key = colon == at && key ? fs->root_key : key;
            at = colon + 1;
            break;
        }
    for (;; at++) {
        *last = (struct Name){at};
        while (at < end && *at != '/')
            at++;
        last->length = at - last->letters;
        if (last->length && header(fs, key)->subtype < 0)
            refuse(fs, ERROR_OBJECT_WRONG_TYPE);
        if (fs->error || at == end || (last->length && at + 1 == end))
            return fs->error ? 0 : key;
        key = last->length ? follow_link(fs, find_in_drawer(fs, key, last)) : parent_of(fs, key);
    }
}

LONG find_object(Fs *fs, BPTR lock, BSTR path)
{
    struct Name name;
    LONG drawer = find_parent(fs, lock, path, &name);
    return follow_link(fs, find_in_drawer(fs, drawer, &name));
}

bool set_name(Fs *fs, UBYTE *to, const struct Name *name)
{
    WORD length = min(name->length, MAX_NAME);
    bool is_valid = length > 0;
    for (WORD i = 0; i < length; i++)
        is_valid &= name->letters[i] != ':' && name->letters[i] != '/' && name->letters[i];
    if (!is_valid)
        return refuse(fs, ERROR_INVALID_COMPONENT_NAME);
    memset(to, 0, MAX_NAME + 2);
    memcpy(to + 1, name->letters, to[0] = length);
    return true;
}

void touch(Fs *fs, LONG key)
{
    struct Header *entry = change_header(fs, key);
    DateStamp(&entry->date);
    if (key != fs->root_key)
        entry->protection &= ~FIBF_ARCHIVE;
}

static WORD slot_of(Fs *fs, const struct Header *entry) { return hash_name(fs, &(struct Name){entry->name + 1, entry->name[0]}); }

/* FFS wants each chain in the order of its keys. The entry reaches the disk before anything points to it. */
static void link_entry(Fs *fs, LONG drawer, LONG key)
{
    WORD slot = slot_of(fs, header(fs, key));
    LONG before = 0;
    FOR_EACH_IN_CHAIN(other, fs, header(fs, drawer)->table[slot])
        if (other < key)
            before = other;
    LONG next = before ? header(fs, before)->next_in_chain : header(fs, drawer)->table[slot];
    struct Header *entry = change_header(fs, key);
    entry->parent = drawer, entry->next_in_chain = next;
    write_changes(fs);
    *(before ? &change_header(fs, before)->next_in_chain : &change_header(fs, drawer)->table[slot]) = key;
    touch(fs, drawer);
}

static void unlink_entry(Fs *fs, LONG key)
{
    const struct Header *entry = header(fs, key);
    LONG drawer = entry->parent, next = entry->next_in_chain, before = 0;
    WORD slot = slot_of(fs, entry);
    FOR_EACH_IN_CHAIN(other, fs, header(fs, drawer)->table[slot]) {
        if (other == key)
            break;
        before = other;
    }
    *(before ? &change_header(fs, before)->next_in_chain : &change_header(fs, drawer)->table[slot]) = next;
    touch(fs, drawer);
    write_changes(fs);
}

LONG create_object(Fs *fs, LONG drawer, const struct Name *name, LONG subtype)
{
    UBYTE letters[MAX_NAME + 2];
    if (find_in_drawer(fs, drawer, name))
        return refuse(fs, ERROR_OBJECT_EXISTS);
    LONG key = set_name(fs, letters, name) && begin_change(fs) ? allocate_block(fs) : 0;
    struct Header *entry = clear_block(fs, key, HEADER_BLOCK);
    entry->type = T_HEADER, entry->own_key = key, entry->subtype = subtype;
    memcpy(entry->name, letters, sizeof letters);
    DateStamp(&entry->date);
    link_entry(fs, drawer, key);
    return fs->error ? 0 : key;
}

static LONG find_entry_itself(Fs *fs, BPTR lock, BSTR path)
{
    struct Name name;
    LONG drawer = find_parent(fs, lock, path, &name), key = find_in_drawer(fs, drawer, &name);
    return !key ? refuse(fs, ERROR_OBJECT_NOT_FOUND) : key == fs->root_key ? refuse(fs, ERROR_OBJECT_IN_USE) : key;
}

/* Hard links are followed but not made or deleted, and what they lead to stays. */
bool delete_object(Fs *fs, BPTR lock, BSTR path)
{
    LONG key = find_entry_itself(fs, lock, path);
    const struct Header *entry = header(fs, key);
    LONG drawer = entry->parent, subtype = entry->subtype;
    for (WORD slot = 0; subtype == ST_USERDIR && slot < TABLE_SIZE; slot++)
        if (entry->table[slot])
            refuse(fs, ERROR_DIRECTORY_NOT_EMPTY);
    if (entry->protection & FIBF_DELETE)
        refuse(fs, ERROR_DELETE_PROTECTED);
    if (entry->next_link || subtype == ST_LINKFILE || subtype == ST_LINKDIR)
        refuse(fs, ERROR_OBJECT_LINKED);
    if (fs->error || (is_locked(fs, key, EXCLUSIVE_LOCK, NULL) && !refuse(fs, ERROR_OBJECT_IN_USE)) || !begin_change(fs))
        return false;
    unlink_entry(fs, key);
    if (subtype == ST_FILE)
        truncate_file(fs, key, 0);
    free_block(fs, key);
    tell_watchers(fs, drawer);
    return !fs->error;
}

bool rename_object(Fs *fs, BPTR lock, BSTR path, BPTR to_lock, BSTR to_path)
{
    struct Name name;
    UBYTE letters[MAX_NAME + 2];
    LONG key = find_entry_itself(fs, lock, path), drawer = find_parent(fs, to_lock, to_path, &name);
    LONG other = find_in_drawer(fs, drawer, &name);
    if (other && other != key)
        refuse(fs, ERROR_OBJECT_EXISTS);
    for (LONG above = drawer, left = fs->blocks; above != fs->root_key && !fs->error; above = header(fs, above)->parent)
        if (above == key || !left--)
            refuse(fs, ERROR_OBJECT_IN_USE);
    if (fs->error || !set_name(fs, letters, &name) || !begin_change(fs))
        return false;
    unlink_entry(fs, key);
    for (struct Object *object = BADDR(fs->volume->dol_LockList); object; object = BADDR(object->lock.fl_Link))
        object->drawer = object->lock.fl_Key == key ? 0 : object->drawer;
    memcpy(change_header(fs, key)->name, letters, sizeof letters);
    link_entry(fs, drawer, key);
    tell_watchers(fs, key);
    return !fs->error;
}

/* fib_Reserved says which slot a scan has come to. */
bool examine_object(Fs *fs, LONG key, struct FileInfoBlock *info)
{
    const struct Header *entry = header(fs, key);
    bool is_root = key == fs->root_key;
    info->fib_DiskKey = key;
    info->fib_DirEntryType = info->fib_EntryType = entry->subtype;
    info->fib_Reserved[0] = slot_of(fs, entry);
    memcpy(info->fib_FileName, entry->name, MAX_NAME + 1);
    info->fib_FileName[0] = min(entry->name[0], MAX_NAME);
    if (entry->subtype == ST_LINKFILE || entry->subtype == ST_LINKDIR)
        entry = header(fs, entry->linked_key);
    info->fib_Date = entry->date;
    info->fib_Protection = is_root ? 0 : entry->protection;
    info->fib_Size = entry->subtype == ST_FILE ? entry->size : 0;
    info->fib_NumBlocks = is_fast(fs) ? (ULONG)(info->fib_Size + BLOCK_BYTES - 1) / BLOCK_BYTES : (info->fib_Size + OFS_DATA_BYTES - 1) / OFS_DATA_BYTES;
    *(LONG *)&info->fib_OwnerUID = is_root ? 0 : entry->owner;
    memcpy(info->fib_Comment, entry->comment, MAX_COMMENT + 1);
    info->fib_Comment[0] = is_root ? 0 : min(entry->comment[0], MAX_COMMENT);
    return !fs->error;
}

/* Entries come by slot and then by key, so the last one given may have been deleted meanwhile. */
bool examine_next(Fs *fs, LONG drawer, struct FileInfoBlock *info)
{
    bool is_first = info->fib_DiskKey == drawer;
    LONG after = is_first ? 0 : info->fib_DiskKey;
    if (header(fs, drawer)->subtype < 0)
        return refuse(fs, ERROR_OBJECT_WRONG_TYPE);
    for (WORD slot = is_first ? 0 : (UBYTE)info->fib_Reserved[0]; slot < TABLE_SIZE && !fs->error; slot++, after = 0) {
        LONG next = 0;
        FOR_EACH_IN_CHAIN(key, fs, header(fs, drawer)->table[slot])
            if (key > after && (!next || key < next))
                next = key;
        if (next && examine_object(fs, next, info))
            return info->fib_Reserved[0] = slot, true;
    }
    return refuse(fs, ERROR_NO_MORE_ENTRIES);
}
