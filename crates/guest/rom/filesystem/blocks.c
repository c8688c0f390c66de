/* The buffers between the file system and its drive, most recently used first. */
#include "filesystem.h"

enum { MOST_BUFFERS = 64, LEAST_BUFFERS = 6, ROOMY_BUFFERS = 24, ROOMY_MEMORY = 1 << 20 };

LONG command_drive(Fs *fs, UWORD command, APTR data, LONG key, LONG length)
{
    struct IOStdReq *request = &fs->drive->iotd_Req;
    request->io.io_Command = command;
    request->io_Data = data;
    request->io_Offset = (fs->first_block + key) * BLOCK_BYTES;
    request->io_Length = length;
    fs->is_motor_on |= data != NULL;
    return DoIO(&request->io);
}

static LONG sum_block(const LONG *longs)
{
    LONG sum = 0;
    for (const LONG *end = longs + BLOCK_LONGS; longs < end; longs += 8)
        sum += longs[0] + longs[1] + longs[2] + longs[3] + longs[4] + longs[5] + longs[6] + longs[7];
    return sum;
}

/* The extended commands fail rather than touch another disk than the one that was looked at. */
static bool transfer(Fs *fs, UWORD command, struct Buffer *buffer)
{
    LONG error = command_drive(fs, command, buffer->longs, buffer->key, BLOCK_BYTES);
    return !error || refuse(fs, error == TDERR_DiskChanged ? ERROR_DEVICE_NOT_MOUNTED
                                : error == TDERR_WriteProt ? ERROR_DISK_WRITE_PROTECTED : ABORT_DISK_ERROR);
}

static bool write_buffer(Fs *fs, struct Buffer *buffer)
{
    if (buffer->kind != RAW_BLOCK)
        buffer->longs[buffer->kind == BITMAP_BLOCK ? 0 : 5] -= sum_block(buffer->longs);
    return !(buffer->is_dirty = !transfer(fs, ETD_WRITE, buffer));
}

void write_changes(Fs *fs)
{
    if (!fs->drive)
        return;
    for (UBYTE kind = RAW_BLOCK; kind <= BITMAP_BLOCK; kind++)
        FOR_EACH_NODE(struct Buffer, buffer, &fs->buffers)
            if (buffer->is_dirty && buffer->kind == kind && !write_buffer(fs, buffer))
                return;
}

/* Where memory allows, the drawers that were seen at the boot stay known. Some games look for a file after they
 * have taken the interrupts that the drive needs. */
void add_buffers(Fs *fs, LONG count)
{
    struct Buffer *buffer;
    LONG least = AvailMem(MEMF_ANY) > ROOMY_MEMORY ? ROOMY_BUFFERS : LEAST_BUFFERS;
    count = fs->drive ? clamp(fs->buffer_count + count, least, MOST_BUFFERS) : 0;
    for (; fs->buffer_count < count && (buffer = AllocMem(sizeof *buffer, fs->geometry->de_BufMemType | MEMF_CLEAR)); fs->buffer_count++)
        AddTail((APTR)&fs->buffers, (APTR)buffer);
}

static inline APTR nothing(Fs *fs) { return memset(fs->scratch, 0, BLOCK_BYTES); }

static bool is_sound(const struct Buffer *buffer)
{
    static const UBYTE types[] = {[DATA_BLOCK] = T_DATA, [LIST_BLOCK] = T_LIST, [HEADER_BLOCK] = T_HEADER};
    return buffer->kind == RAW_BLOCK || (!sum_block(buffer->longs) && (buffer->kind == BITMAP_BLOCK || buffer->longs[0] == types[buffer->kind]));
}

static struct Buffer *get_buffer(Fs *fs, LONG key, enum BlockKind kind, bool reads)
{
    if (key < fs->reserved || key >= fs->blocks)
        return (APTR)refuse(fs, ABORT_DISK_ERROR);
    struct Buffer *buffer = (APTR)fs->buffers.mlh_Head;
    while (buffer->key != key && buffer->node.mln_Succ->mln_Succ)
        buffer = (APTR)buffer->node.mln_Succ;
    if (buffer->key != key) {
        if (buffer->is_dirty)
            buffer->kind <= DATA_BLOCK ? (void)write_buffer(fs, buffer) : write_changes(fs);
        if (fs->error)
            return NULL;
        buffer->key = key, buffer->kind = kind;
        if (reads && !(transfer(fs, ETD_READ, buffer) && (is_sound(buffer) || refuse(fs, ABORT_DISK_ERROR))))
            return buffer->key = 0, NULL;
    } else if (reads && buffer->kind != kind) {
        return (APTR)refuse(fs, ABORT_DISK_ERROR);
    }
    buffer->kind = kind;
    Remove((APTR)buffer);
    AddHead((APTR)&fs->buffers, (APTR)buffer);
    return buffer;
}

static APTR get_block(Fs *fs, LONG key, enum BlockKind kind, bool reads, bool writes)
{
    if (fs->error || !key)
        return refuse(fs, ABORT_DISK_ERROR), nothing(fs);
    if (!fs->drive)
        return BADDR(key);
    struct Buffer *buffer = get_buffer(fs, key, kind, reads);
    if (!buffer)
        return nothing(fs);
    buffer->is_dirty |= writes;
    return buffer->longs;
}

APTR read_block(Fs *fs, LONG key, enum BlockKind kind) { return get_block(fs, key, kind, true, false); }
APTR change_block(Fs *fs, LONG key, enum BlockKind kind) { return get_block(fs, key, kind, true, true); }
APTR clear_block(Fs *fs, LONG key, enum BlockKind kind) { return memset(get_block(fs, key, kind, false, true), 0, BLOCK_BYTES); }

/* The block that was last read will not be wanted again, so it need not push out a file's header. */
void spend_block(Fs *fs)
{
    if (fs->drive)
        AddTail((APTR)&fs->buffers, RemHead((APTR)&fs->buffers));
}

void forget_block(Fs *fs, LONG key)
{
    FOR_EACH_NODE(struct Buffer, buffer, &fs->buffers)
        if (buffer->key == key)
            buffer->key = buffer->is_dirty = 0;
}

void forget_all_blocks(Fs *fs)
{
    FOR_EACH_NODE(struct Buffer, buffer, &fs->buffers)
        buffer->key = buffer->is_dirty = 0;
}
