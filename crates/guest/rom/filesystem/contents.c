/* The bytes of a file. Its header lists the first 72 blocks, and a chain of further lists the rest. */
#include "filesystem.h"

static inline WORD bytes_per_block(const Fs *fs) { return is_fast(fs) ? BLOCK_BYTES : OFS_DATA_BYTES; }
static inline LONG block_number(const Fs *fs, ULONG place) { return is_fast(fs) ? place / BLOCK_BYTES : place / OFS_DATA_BYTES; }
static inline enum BlockKind data_kind(const Fs *fs) { return is_fast(fs) ? RAW_BLOCK : DATA_BLOCK; }
static inline enum BlockKind list_kind(const struct Object *file) { return file->list_first ? LIST_BLOCK : HEADER_BLOCK; }
static inline UBYTE *bytes_of(const Fs *fs, APTR block) { return is_fast(fs) ? block : ((struct OfsData *)block)->data; }

/* Where a block's key stands, in the list that `file` then remembers. */
static const LONG *find_key(Fs *fs, struct Object *file, LONG number)
{
    if (!file->list_key || number < file->list_first)
        file->list_key = file->lock.fl_Key, file->list_first = 0;
    for (;;) {
        const struct Header *list = read_block(fs, file->list_key, list_kind(file));
        if (fs->error)
            return file->list_key = 0, list->table;
        if (number - file->list_first < TABLE_SIZE)
            return &list->table[TABLE_SIZE - 1 - (number - file->list_first)];
        file->list_key = list->extension, file->list_first += TABLE_SIZE;
    }
}

/* Whole FFS blocks that follow one another on the disk go straight to the caller. */
static LONG read_run(Fs *fs, const struct Object *file, const LONG *key, LONG number, UBYTE *to, LONG length)
{
    LONG count = 1, most = min(length / BLOCK_BYTES, TABLE_SIZE - (number - file->list_first));
    if (!fs->drive || !is_fast(fs) || fs->is_changed || !most || (ULONG)to & (~fs->geometry->de_Mask | 1) || *key < fs->reserved)
        return 0;
    while (count < most && key[-count] == *key + count)
        count++;
    if (*key + count > fs->blocks || command_drive(fs, ETD_READ, to, *key, count * BLOCK_BYTES))
        return 0;
    return count * BLOCK_BYTES;
}

LONG read_file_part(Fs *fs, struct Object *file, UBYTE *to, LONG length)
{
    const struct Header *entry = header(fs, file->lock.fl_Key);
    if (entry->protection & FIBF_READ && !fs->drive)
        refuse(fs, ERROR_READ_PROTECTED);
    length = clamp(entry->size - file->position, 0, max(length, 0));
    LONG number = block_number(fs, file->position), skipped = file->position - number * bytes_per_block(fs);
    for (LONG done = 0, part; done < length && !fs->error; done += part, skipped = 0) {
        const LONG *key = find_key(fs, file, number);
        if (!skipped && (part = read_run(fs, file, key, number, to + done, length - done))) {
            number += part / BLOCK_BYTES;
            continue;
        }
        part = min(length - done, bytes_per_block(fs) - skipped);
        const UBYTE *bytes = bytes_of(fs, read_block(fs, *key, data_kind(fs)));
        if (!fs->error)
            CopyMem(bytes + skipped, to + done, part);
        if (!fs->error && skipped + part == bytes_per_block(fs))
            spend_block(fs);
        number++;
    }
    if (fs->error)
        return -1;
    file->position += length;
    return length;
}

static LONG append_block(Fs *fs, struct Object *file, LONG number)
{
    LONG own_key = file->lock.fl_Key, before = *find_key(fs, file, max(number - 1, 0));
    bool needs_list = number && number - file->list_first == TABLE_SIZE;
    LONG list_key = needs_list ? allocate_block(fs) : 0, key = allocate_block(fs);
    if (!key) {
        LONG error = fs->error;
        fs->error = 0;
        free_block(fs, list_key);
        return refuse(fs, error);
    }
    struct OfsData *block = clear_block(fs, key, data_kind(fs));
    if (!is_fast(fs)) {
        block->type = T_DATA, block->header_key = own_key, block->sequence = number + 1;
        if (number)
            ((struct OfsData *)change_block(fs, before, DATA_BLOCK))->next_data = key;
    }
    if (needs_list) {
        struct Header *list = clear_block(fs, list_key, LIST_BLOCK);
        list->type = T_LIST, list->own_key = list_key, list->parent = own_key, list->subtype = ST_FILE;
        write_changes(fs);
        ((struct Header *)change_block(fs, file->list_key, list_kind(file)))->extension = list_key;
        file->list_key = list_key, file->list_first = number;
    }
    struct Header *list = change_block(fs, file->list_key, list_kind(file));
    list->used = number - file->list_first + 1;
    list->table[TABLE_SIZE - list->used] = key;
    if (!number)
        list->first_data = key;
    return key;
}

/* When the disk fills, what was written stays in the file, and the position is as before. */
LONG write_file_part(Fs *fs, struct Object *file, const UBYTE *from, LONG length)
{
    LONG own_key = file->lock.fl_Key;
    if (header(fs, own_key)->protection & FIBF_WRITE)
        refuse(fs, ERROR_WRITE_PROTECTED);
    if (length <= 0 || !begin_change(fs))
        return fs->error ? -1 : 0;
    LONG size = header(fs, own_key)->size, start = min(file->position, size);
    LONG number = block_number(fs, start), skipped = start - number * bytes_per_block(fs);
    file->was_written = true;
    for (LONG done = 0, part; done < length && !fs->error; done += part, skipped = 0, number++) {
        part = min(length - done, bytes_per_block(fs) - skipped);
        LONG key = start + done - skipped < size ? *find_key(fs, file, number) : append_block(fs, file, number);
        struct OfsData *block = change_block(fs, key, data_kind(fs));
        if (from)
            CopyMem(from + done, bytes_of(fs, block) + skipped, part);
        else
            memset(bytes_of(fs, block) + skipped, 0, part);
        if (!is_fast(fs))
            block->size = max(block->size, skipped + part);
        if (start + done + part > size)
            change_header(fs, own_key)->size = size = start + done + part;
    }
    if (fs->error)
        return -1;
    file->position = start + length;
    return length;
}

/* The shorter list reaches the disk before any of its blocks can be used again. */
void truncate_file(Fs *fs, LONG key, LONG size)
{
    struct Object file = {.lock.fl_Key = key};
    LONG kept = block_number(fs, size + bytes_per_block(fs) - 1), last = *find_key(fs, &file, max(kept - 1, 0));
    if (kept && !is_fast(fs)) {
        struct OfsData *block = change_block(fs, last, DATA_BLOCK);
        block->next_data = 0, block->size = size - (kept - 1) * OFS_DATA_BYTES;
    }
    struct Header *entry = change_header(fs, key);
    entry->size = size;
    entry->first_data = kept ? entry->first_data : 0;
    LONG next = 0, used = kept - file.list_first;
    for (LONG list_key = file.list_key; list_key && !fs->error; list_key = next) {
        bool is_kept = list_key == file.list_key;
        enum BlockKind kind = is_kept ? list_kind(&file) : LIST_BLOCK;
        LONG keys[TABLE_SIZE];
        struct Header *list = (is_kept ? change_block : read_block)(fs, list_key, kind);
        LONG had = min(list->used, TABLE_SIZE);
        memcpy(keys, list->table, sizeof keys);
        next = list->extension;
        if (is_kept) {
            memset(list->table, 0, 4 * (TABLE_SIZE - used));
            list->used = used, list->extension = 0;
        }
        for (LONG i = is_kept ? used : 0; i < had; i++)
            free_block(fs, keys[TABLE_SIZE - 1 - i]);
        if (!is_kept)
            free_block(fs, list_key);
    }
    write_changes(fs);
    for (struct Object *other = BADDR(fs->volume->dol_LockList); other; other = BADDR(other->lock.fl_Link))
        if (other->lock.fl_Key == key)
            other->list_key = 0, other->position = min(other->position, size);
}
