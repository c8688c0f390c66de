/* The file system, for OFS and FFS disks and for RAM:, which is FFS with its blocks in memory.
 *
 * Blocks are reached by their keys. After a fault, `error` is set, reads give zeros and nothing is written,
 * so a request runs to its end harmlessly and is then answered with that error. */
#pragma once
#include "amiga/trackdisk.h"
#include "dos/dos.h"

enum { BLOCK_BYTES = 512, BLOCK_LONGS = 128, TABLE_SIZE = 72, MAX_NAME = 30, MAX_COMMENT = 79, OFS_DATA_BYTES = 488 };
enum { T_HEADER = 2, T_DATA = 8, T_LIST = 16 };

/* The root, a drawer, a file's header or a file's further list of blocks. A file's table runs backwards. */
struct Header {
    LONG type, own_key, used, table_size, first_data, checksum, table[TABLE_SIZE];
    union {
        struct { LONG unused, owner, protection, size; UBYTE comment[92]; };
        struct { LONG is_bitmap_valid, bitmap_keys[25], more_bitmap_keys; };
    };
    struct DateStamp date;
    UBYTE name[36];
    LONG linked_key;
    union { LONG next_link; struct DateStamp disk_date; };
    struct DateStamp creation_date;
    LONG next_in_chain, parent, extension, subtype;
};
_Static_assert(sizeof(struct Header) == BLOCK_BYTES, "Header");
struct OfsData { LONG type, header_key, sequence, size, next_data, checksum; UBYTE data[OFS_DATA_BYTES]; };

/* Blocks are written in this order, so that nothing on the disk ever points to what is not there yet. */
enum BlockKind { RAW_BLOCK, DATA_BLOCK, LIST_BLOCK, HEADER_BLOCK, BITMAP_BLOCK };
struct Buffer { struct MinNode node; LONG key; UBYTE kind; bool is_dirty; WORD pad; LONG longs[BLOCK_LONGS]; };

/* A lock, or an open file. `drawer` is where it was found, which on some disks is not its header's parent.
 * `list_key` is the header or list that has the block numbered `list_first`. */
struct Object { struct FileLock lock; LONG drawer, position, list_key, list_first; bool was_written; };

struct FileSystem {
    struct DosList *device, *volume;
    /* NULL for RAM:. */
    struct IOExtTD *drive;
    const struct DosEnvec *geometry;
    LONG error, disk_type, disk_state, root_key, blocks, first_block, reserved, next_free, used_blocks;
    struct MinList buffers, watchers;
    WORD buffer_count, inhibitions;
    bool is_changed, is_bitmap_stale, is_motor_on;
    struct MsgPort replies, notices;
    LONG scratch[BLOCK_LONGS];
};
typedef struct FileSystem Fs;

static inline bool is_fast(const Fs *fs) { return fs->disk_type & 1; }
static inline LONG refuse(Fs *fs, LONG error) { return fs->error = fs->error ?: error, 0; }

/* blocks.c. A pointer holds until four more blocks have been asked for. */
APTR read_block(Fs *fs, LONG key, enum BlockKind kind);
APTR change_block(Fs *fs, LONG key, enum BlockKind kind);
APTR clear_block(Fs *fs, LONG key, enum BlockKind kind);
static inline const struct Header *header(Fs *fs, LONG key) { return read_block(fs, key, HEADER_BLOCK); }
static inline struct Header *change_header(Fs *fs, LONG key) { return change_block(fs, key, HEADER_BLOCK); }
void spend_block(Fs *fs);
void forget_block(Fs *fs, LONG key);
void forget_all_blocks(Fs *fs);
void write_changes(Fs *fs);
void add_buffers(Fs *fs, LONG count);
LONG command_drive(Fs *fs, UWORD command, APTR data, LONG key, LONG length);

/* bitmap.c. The first must come before any change, and says whether one can be made. */
bool begin_change(Fs *fs);
void commit(Fs *fs);
LONG allocate_block(Fs *fs);
void free_block(Fs *fs, LONG key);
LONG count_used_blocks(Fs *fs);
bool format_disk(Fs *fs, BSTR name, LONG type);

/* drawers.c */
struct Name { const UBYTE *letters; WORD length; };
WORD hash_name(const Fs *fs, const struct Name *name);
/* Gives the drawer that a path's last part is in, and that part, which is empty for the drawer itself. */
LONG find_parent(Fs *fs, BPTR lock, BSTR path, struct Name *last);
LONG find_in_drawer(Fs *fs, LONG drawer, const struct Name *name);
LONG find_object(Fs *fs, BPTR lock, BSTR path);
LONG follow_link(Fs *fs, LONG key);
LONG create_object(Fs *fs, LONG drawer, const struct Name *name, LONG subtype);
bool delete_object(Fs *fs, BPTR lock, BSTR path);
bool rename_object(Fs *fs, BPTR lock, BSTR path, BPTR to_lock, BSTR to_path);
bool set_name(Fs *fs, UBYTE *to, const struct Name *name);
void touch(Fs *fs, LONG key);
bool examine_object(Fs *fs, LONG key, struct FileInfoBlock *info);
bool examine_next(Fs *fs, LONG drawer, struct FileInfoBlock *info);

/* contents.c */
LONG read_file_part(Fs *fs, struct Object *file, UBYTE *to, LONG length);
/* With no `from` it writes zeros. */
LONG write_file_part(Fs *fs, struct Object *file, const UBYTE *from, LONG length);
void truncate_file(Fs *fs, LONG key, LONG size);

/* volumes.c */
/* False if the drive is empty. */
bool measure_disk(Fs *fs);
void look_at_disk(Fs *fs);
void leave_volume(Fs *fs);
/* The key of a lock, or the root's for none; 0 if its disk is not in the drive. */
LONG key_of(Fs *fs, BPTR lock);
struct Object *make_lock(Fs *fs, LONG key, LONG access);
void free_lock(Fs *fs, struct Object *object);
bool is_locked(Fs *fs, LONG key, LONG access, const struct Object *except);

/* watchers.c */
bool add_watcher(Fs *fs, struct NotifyRequest *request);
void remove_watcher(Fs *fs, struct NotifyRequest *request);
void tell_watchers(Fs *fs, LONG key);
void collect_notices(Fs *fs);

/* requests.c */
void answer_packet(Fs *fs, struct DosPacket *packet);
