/* Which blocks are free. The root says that the bitmap is not valid from the first change until all is
 * written, so a disk whose writing was cut short has its bitmap made anew from its files. */
#include "filesystem.h"

enum { BITS_PER_PAGE = 127 * 32, MAX_PAGES = 25, MEMORY_KEPT_FREE = 8192 };

static WORD count_pages(const Fs *fs) { return udiv16(fs->blocks - fs->reserved + BITS_PER_PAGE - 1, BITS_PER_PAGE); }

static ULONG *find_bit(Fs *fs, LONG key, bool changes, ULONG *bit)
{
    UWORD page = udiv16(key - fs->reserved, BITS_PER_PAGE), index = key - fs->reserved - umul16(page, BITS_PER_PAGE);
    LONG page_key = key >= fs->reserved && key < fs->blocks && page < MAX_PAGES ? header(fs, fs->root_key)->bitmap_keys[page] : 0;
    *bit = 1ul << (index & 31);
    return (ULONG *)(changes ? change_block : read_block)(fs, page_key, BITMAP_BLOCK) + 1 + (page_key ? index >> 5 : 0);
}

void commit(Fs *fs)
{
    if (!fs->is_changed)
        return;
    write_changes(fs);
    struct Header *root = change_header(fs, fs->root_key);
    root->is_bitmap_valid = DOSTRUE;
    DateStamp(&root->disk_date);
    write_changes(fs);
    if (!fs->error && command_drive(fs, ETD_UPDATE, NULL, 0, 0))
        refuse(fs, ABORT_DISK_ERROR);
    fs->is_changed = false;
}

static LONG allocate_in_memory(Fs *fs)
{
    APTR block = fs->used_blocks % 8 || AvailMem(MEMF_ANY) > MEMORY_KEPT_FREE ? AllocMem(BLOCK_BYTES, MEMF_PUBLIC) : NULL;
    return block ? (fs->used_blocks++, MKBADDR(block)) : refuse(fs, ERROR_DISK_FULL);
}

LONG allocate_block(Fs *fs)
{
    if (fs->error || !fs->drive)
        return fs->error ? 0 : allocate_in_memory(fs);
    for (LONG left = fs->blocks + 32; left > 0 && !fs->error;) {
        LONG key = fs->next_free < fs->blocks ? fs->next_free : fs->reserved;
        ULONG bit, bits = *find_bit(fs, key, false, &bit);
        LONG step = bit == 1 && !bits ? 32 : 1;
        fs->next_free = key + step, left -= step;
        if (bits & bit) {
            *find_bit(fs, key, true, &bit) ^= bit;
            return key;
        }
    }
    return refuse(fs, ERROR_DISK_FULL);
}

void free_block(Fs *fs, LONG key)
{
    ULONG bit;
    if (fs->error || !key)
        return;
    if (!fs->drive) {
        FreeMem(BADDR(key), BLOCK_BYTES);
        fs->used_blocks--;
        return;
    }
    forget_block(fs, key);
    ULONG *bits = find_bit(fs, key, true, &bit);
    *bits |= bit;
}

/* With a stale bitmap it can only guess, and a program that looks for room should find some. */
LONG count_used_blocks(Fs *fs)
{
    if (fs->is_bitmap_stale)
        return fs->blocks / 2;
    LONG used = fs->drive ? 0 : fs->used_blocks;
    for (LONG key = fs->reserved; fs->drive && key < fs->blocks && !fs->error; key += 32) {
        ULONG bit, taken = ~*find_bit(fs, key, false, &bit);
        for (taken &= fs->blocks - key < 32 ? (1ul << (fs->blocks - key)) - 1 : ~0ul; taken; taken &= taken - 1)
            used++;
    }
    return used;
}

/* A block that two things claim also ends any loop in the disk's chains. */
static bool claim(Fs *fs, ULONG *free, LONG key)
{
    LONG index = key - fs->reserved;
    if (index < 0 || key >= fs->blocks || !(free[index >> 5] & 1ul << (index & 31)))
        return refuse(fs, ERROR_DISK_NOT_VALIDATED);
    free[index >> 5] ^= 1ul << (index & 31);
    return true;
}

static void claim_file(Fs *fs, ULONG *free, LONG key)
{
    for (const struct Header *list = header(fs, key); !fs->error; list = read_block(fs, list->extension, LIST_BLOCK)) {
        for (LONG i = 0; i < list->used && i < TABLE_SIZE; i++)
            claim(fs, free, list->table[TABLE_SIZE - 1 - i]);
        if (!list->extension || !claim(fs, free, list->extension))
            return;
    }
}

static LONG first_from_slot(const struct Header *drawer, WORD slot)
{
    while (slot < TABLE_SIZE && !drawer->table[slot])
        slot++;
    return slot < TABLE_SIZE ? drawer->table[slot] : 0;
}

/* It climbs back by the parents' keys, so that no depth of drawers costs stack. */
static void claim_tree(Fs *fs, ULONG *free)
{
    LONG key = first_from_slot(header(fs, fs->root_key), 0), climbs = fs->blocks;
    while (key && claim(fs, free, key)) {
        const struct Header *entry = header(fs, key);
        LONG next = entry->subtype == ST_USERDIR ? first_from_slot(entry, 0) : 0;
        if (entry->subtype == ST_FILE)
            claim_file(fs, free, key);
        while (!next && key != fs->root_key && !fs->error && (climbs-- || refuse(fs, ERROR_DISK_NOT_VALIDATED))) {
            entry = header(fs, key);
            WORD slot = hash_name(fs, &(struct Name){entry->name + 1, entry->name[0]});
            key = entry->parent;
            next = entry->next_in_chain ?: first_from_slot(header(fs, key), slot + 1);
        }
        key = fs->error ? 0 : next;
    }
}

/* The bitmap's own blocks are chosen anew, since the old keys may be anything. */
static void rebuild_bitmap(Fs *fs)
{
    WORD pages = count_pages(fs);
    ULONG *free = pages <= MAX_PAGES ? allocate(pages * (BLOCK_BYTES - 4)) : NULL;
    if (!free) {
        refuse(fs, ERROR_DISK_NOT_VALIDATED);
        return;
    }
    for (LONG index = 0; index < fs->blocks - fs->reserved; index++)
        free[index >> 5] |= 1ul << (index & 31);
    claim(fs, free, fs->root_key);
    claim_tree(fs, free);
    for (LONG page = 0, key = fs->root_key, left = fs->blocks; page < pages && (left-- || refuse(fs, ERROR_DISK_FULL));) {
        key = key + 1 < fs->blocks ? key + 1 : fs->reserved;
        if (free[(key - fs->reserved) >> 5] & 1ul << ((key - fs->reserved) & 31) && claim(fs, free, key))
            change_header(fs, fs->root_key)->bitmap_keys[page++] = key;
    }
    for (WORD page = 0; page < pages; page++)
        memcpy(clear_block(fs, header(fs, fs->root_key)->bitmap_keys[page], BITMAP_BLOCK) + 4, free + page * 127, BLOCK_BYTES - 4);
    release(free);
    fs->is_changed = !fs->error;
}

/* It waits for the first write, since most disks with a stale bitmap are only ever read, and some hide
 * a game's data in blocks that no file owns. */
static void validate(Fs *fs)
{
    rebuild_bitmap(fs);
    if (fs->error)
        forget_all_blocks(fs), fs->error = ERROR_DISK_NOT_VALIDATED;
    else
        fs->is_bitmap_stale = false;
}

bool begin_change(Fs *fs)
{
    if (fs->disk_state == ID_WRITE_PROTECTED)
        return refuse(fs, ERROR_DISK_WRITE_PROTECTED);
    if (fs->is_bitmap_stale && !fs->error)
        validate(fs);
    if (fs->drive && !fs->is_changed && !fs->error) {
        change_header(fs, fs->root_key)->is_bitmap_valid = DOSFALSE;
        write_changes(fs);
        fs->is_changed = true;
    }
    return !fs->error;
}

bool format_disk(Fs *fs, BSTR name, LONG type)
{
    const UBYTE *letters = BADDR(name);
    if (!fs->drive || (ULONG)type - ID_DOS_DISK > ID_INTER_FFS_DISK - ID_DOS_DISK)
        return refuse(fs, ERROR_NOT_IMPLEMENTED);
    if (!measure_disk(fs))
        return refuse(fs, ERROR_NO_DISK);
    struct Header *root = clear_block(fs, fs->root_key, HEADER_BLOCK);
    *root = (struct Header){.type = T_HEADER, .table_size = TABLE_SIZE, .subtype = ST_ROOT};
    set_name(fs, root->name, &(struct Name){letters + 1, letters[0]});
    root->creation_date = *DateStamp(&root->date);
    rebuild_bitmap(fs);
    memset(fs->scratch, 0, BLOCK_BYTES);
    fs->scratch[0] = type;
    LONG error = fs->error ? 0 : command_drive(fs, ETD_WRITE, fs->scratch, 0, BLOCK_BYTES);
    if (error)
        refuse(fs, error == TDERR_WriteProt ? ERROR_DISK_WRITE_PROTECTED : ABORT_DISK_ERROR);
    commit(fs);
    forget_all_blocks(fs);
    return !fs->error;
}
