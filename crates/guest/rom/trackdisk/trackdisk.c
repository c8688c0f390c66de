/* trackdisk.device: its commands, and each drive's cache of one track. */
#include "trackdisk.h"

enum { PRIORITY = 5, STACK_BYTES = 768, POLL_MICROS = 500000, MOST_RAW_BYTES = 32766 };

static ULONG for_density(const struct Drive *drive, ULONG bytes) { return drive->sectors > NUMSECS ? 2 * bytes : bytes; }

static bool find_buffers(struct Drive *drive)
{
    struct Trackdisk *trackdisk = TRACKDISK;
    ULONG bytes = for_density(drive, RAW_BYTES);
    if (trackdisk->raw_bytes < bytes) {
        FreeMem(trackdisk->raw, trackdisk->raw_bytes);
        trackdisk->raw = AllocMem(bytes, MEMF_CHIP);
        trackdisk->raw_bytes = trackdisk->raw ? bytes : 0;
    }
    if (!drive->cache)
        drive->cache = AllocVec(drive->sectors * sizeof *drive->cache, MEMF_PUBLIC | MEMF_CLEAR);
    return trackdisk->raw && drive->cache;
}

static LONG write_cache(struct Drive *drive)
{
    if (!drive->is_dirty)
        return 0;
    drive->is_dirty = false;
    encode_track(drive, TRACKDISK->raw, for_density(drive, RAW_WRITE_BYTES));
    return transfer_raw(drive, drive->cached_track, TRACKDISK->raw, for_density(drive, RAW_WRITE_BYTES), true, 0);
}

/* Reads the cached track until it has `wanted`, or with -1 every sector. */
static LONG fill_cache(struct Drive *drive, int wanted)
{
    UWORD *raw = TRACKDISK->raw;
    for (int tries = 0;; tries++) {
        LONG error = 0;
        for (int sector = 0; sector < drive->sectors; sector++)
            if (wanted < 0 || wanted == sector)
                error = error ?: drive->errors[sector];
        if (!error || tries > drive->public.tdu_RetryCnt)
            return error;
        /* A program that drove the heads itself has left them elsewhere. */
        if (error == TDERR_BadSecID)
            drive->knows_position = false;
        ULONG bytes = for_density(drive, tries ? RAW_BYTES : RAW_TURN_BYTES);
        error = transfer_raw(drive, drive->cached_track, raw, bytes, false, IOTDF_WORDSYNC);
        if (error)
            return error;
        decode_track(drive, raw, bytes);
    }
}

static LONG transfer_sectors(struct Drive *drive, struct IOExtTD *extended, UWORD command)
{
    struct IOStdReq *request = &extended->iotd_Req;
    UBYTE *data = request->io_Data, *label = request->io.io_Command & TDF_EXTCOM ? (APTR)extended->iotd_SecLabel : NULL;
    ULONG disk_bytes = TRACKS * TD_SECTOR * drive->sectors, left = request->io_Length >> TD_SECSHIFT;
    if ((request->io_Offset | request->io_Length) % TD_SECTOR || request->io_Offset > disk_bytes ||
        request->io_Length > disk_bytes - request->io_Offset)
        return IOERR_BADLENGTH;
    if (!find_buffers(drive))
        return TDERR_NoMem;
    UWORD block = request->io_Offset >> TD_SECSHIFT, track = udiv16(block, drive->sectors);
    for (int number = block - track * drive->sectors; left; left--) {
        LONG error = 0;
        if (track != drive->cached_track) {
            if ((error = write_cache(drive)))
                return error;
            drive->cached_track = track;
            memset(drive->errors, TDERR_NoSecHdr, drive->sectors);
        }
        if (command != CMD_READ && !number && left >= drive->sectors)
            memset(drive->errors, 0, drive->sectors);
        if ((command != CMD_READ || drive->errors[number]) && (error = fill_cache(drive, command == CMD_READ ? number : -1)))
            return error;
        struct Sector *sector = &drive->cache[number];
        if (command == CMD_READ) {
            memcpy(data, sector->data, TD_SECTOR);
            if (label)
                memcpy(label, sector->label, TD_LABELSIZE);
        } else {
            memcpy(sector->data, data, TD_SECTOR);
            if (label)
                memcpy(sector->label, label, TD_LABELSIZE);
            else if (command == TD_FORMAT)
                memset(sector->label, 0, TD_LABELSIZE);
            drive->is_dirty = true;
        }
        data += TD_SECTOR;
        label += label ? TD_LABELSIZE : 0;
        request->io_Actual += TD_SECTOR;
        if (++number == drive->sectors)
            number = 0, track++;
    }
    return command == TD_FORMAT ? write_cache(drive) : 0;
}

static LONG transfer_track(struct Drive *drive, struct IOStdReq *request, bool writes)
{
    if (request->io_Length > MOST_RAW_BYTES || request->io_Offset >= TRACKS + 8)
        return IOERR_BADLENGTH;
    if (!(TypeOfMem(request->io_Data) & MEMF_CHIP))
        return IOERR_BADADDRESS;
    LONG error = write_cache(drive);
    if (writes)
        drive->cached_track = NO_TRACK;
    error = error ?: transfer_raw(drive, request->io_Offset, request->io_Data, request->io_Length, writes, request->io.io_Flags);
    request->io_Actual = error ? 0 : request->io_Length;
    return error;
}

/* The commands that need the drive itself. */
static LONG obey(struct Drive *drive, struct IOExtTD *extended)
{
    struct IOStdReq *request = &extended->iotd_Req;
    UWORD command = request->io.io_Command & ~TDF_EXTCOM;
    look_for_change(drive);
    if (request->io.io_Command & TDF_EXTCOM && extended->iotd_Count < drive->public.tdu_Counter)
        return TDERR_DiskChanged;
    switch (command) {
    case TD_MOTOR:
        request->io_Actual = drive->is_spinning;
        LONG error = request->io_Length ? 0 : write_cache(drive);
        switch_motor(drive, request->io_Length);
        return error;
    case TD_SEEK: return seek_track(drive, min(TRACKS - 1, (request->io_Offset >> TD_SECSHIFT) / drive->sectors));
    case CMD_UPDATE: return write_cache(drive);
    case CMD_CLEAR: drive->cached_track = NO_TRACK, drive->is_dirty = false; return 0;
    case TD_CHANGENUM: request->io_Actual = drive->public.tdu_Counter; return 0;
    case TD_CHANGESTATE: request->io_Actual = drive->has_disk ? 0 : 0xFF; return 0;
    }
    if (!drive->has_disk)
        return TDERR_DiskChanged;
    if (command == TD_PROTSTATUS)
        return request->io_Actual = drive->is_protected ? 0xFF : 0, 0;
    if (command != CMD_READ && command != TD_RAWREAD && drive->is_protected)
        return TDERR_WriteProt;
    bool is_raw = command == TD_RAWREAD || command == TD_RAWWRITE;
    return is_raw ? transfer_track(drive, request, command == TD_RAWWRITE) : transfer_sectors(drive, extended, command);
}

static void poll_drives(struct Trackdisk *trackdisk)
{
    for (int number = 0; number < NUMUNITS; number++) {
        struct Drive *drive = trackdisk->drives[number];
        if (drive) {
            select_drive(drive);
            look_for_change(drive);
            deselect_drive(drive);
        }
    }
    trackdisk->poll.tr_time = (struct timeval){0, POLL_MICROS};
    SendIO(&trackdisk->poll.tr_node);
}

static void run(void)
{
    struct Trackdisk *trackdisk = TRACKDISK;
    init_port(&trackdisk->port, SysBase->ThisTask, PORT_SIGNAL);
    init_port(&trackdisk->controller_port, SysBase->ThisTask, CONTROLLER_SIGNAL);
    trackdisk->controller.dru_Message.mn_ReplyPort = &trackdisk->controller_port;
    trackdisk->controller.dru_Message.mn_Node.ln_Name = TD_NAME;
    trackdisk->controller.dru_DiscBlock.is_Code = disk_block_done;
    trackdisk->controller.dru_Index.is_Code = disk_index_seen;
    OpenDevice("timer.device", UNIT_VBLANK, &trackdisk->poll.tr_node, 0);
    trackdisk->poll.tr_node.io_Message.mn_ReplyPort = &trackdisk->port;
    trackdisk->poll.tr_node.io_Command = TR_ADDREQUEST;
    poll_drives(trackdisk);
    for (;;) {
        struct IORequest *request = (APTR)GetMsg(&trackdisk->port);
        if (!request) {
            Wait(1 << PORT_SIGNAL);
        } else if (request == &trackdisk->poll.tr_node) {
            poll_drives(trackdisk);
        } else {
            select_drive(request->io_Unit);
            LONG error = obey(request->io_Unit, (struct IOExtTD *)request);
            deselect_drive(request->io_Unit);
            finish_request(request, error);
        }
    }
}

static void describe_geometry(const struct Drive *drive, struct DriveGeometry *geometry)
{
    *geometry = (struct DriveGeometry){TD_SECTOR, TRACKS * drive->sectors, TRACKS / 2, 2 * drive->sectors, 2,
                                       drive->sectors, MEMF_PUBLIC, DG_DIRECT_ACCESS, DGF_REMOVABLE};
}

/* The commands that need no task. */
__attribute__((noinline)) static void answer_at_once(struct Drive *drive, struct IOStdReq *request)
{
    LONG error = 0;
    Forbid();
    switch (request->io.io_Command) {
    case TD_GETDRIVETYPE: request->io_Actual = drive->sectors > NUMSECS ? DRIVE3_5_150RPM : DRIVE3_5; break;
    case TD_GETNUMTRACKS: request->io_Actual = TRACKS; break;
    case TD_GETGEOMETRY: describe_geometry(drive, request->io_Data); break;
    case TD_REMOVE: drive->change_interrupt = request->io_Data; break;
    case TD_ADDCHANGEINT:
        request->io.io_Flags &= ~IOF_QUICK;
        AddTail(&drive->change_requests, &request->io.io_Message.mn_Node);
        return Permit();
    case TD_REMCHANGEINT:
        FOR_EACH_NODE(struct IOStdReq, listed, &drive->change_requests)
            if (listed == request)
                Remove(&request->io.io_Message.mn_Node);
        break;
    case CMD_RESET: case CMD_STOP: case CMD_START: case CMD_FLUSH: break;
    default: error = IOERR_NOCMD;
    }
    Permit();
    finish_request(&request->io, error);
}

static void begin_io(struct IORequest *request)
{
    enum {
        FOR_THE_TASK = 1 << CMD_READ | 1 << CMD_WRITE | 1 << CMD_UPDATE | 1 << CMD_CLEAR | 1 << TD_MOTOR | 1 << TD_SEEK |
                       1 << TD_FORMAT | 1 << TD_CHANGENUM | 1 << TD_CHANGESTATE | 1 << TD_PROTSTATUS | 1 << TD_RAWREAD |
                       1 << TD_RAWWRITE
    };
    UWORD command = request->io_Command & ~TDF_EXTCOM;
    ((struct IOStdReq *)request)->io_Actual = request->io_Error = 0;
    if (command >= TD_LASTCOMM || !(FOR_THE_TASK >> command & 1))
        return answer_at_once(request->io_Unit, (struct IOStdReq *)request);
    request->io_Flags &= ~IOF_QUICK;
    /* The tasks change a little later, when less of a boot block's small stack is in use. */
    SysBase->TDNestCnt++;
    PutMsg(&TRACKDISK->port, &request->io_Message);
    SysBase->TDNestCnt--;
}

static LONG abort_io(struct IORequest *request)
{
    Disable();
    FOR_EACH_NODE(struct IORequest, waiting, &TRACKDISK->port.mp_MsgList)
        if (waiting == request) {
            Remove(&request->io_Message.mn_Node);
            finish_request(request, IOERR_ABORTED);
        }
    Enable();
    return 0;
}

static LONG open_unit(struct IORequest *request, ULONG unit, ULONG flags)
{
    struct Drive *drive = request->io_Unit = unit < NUMUNITS ? TRACKDISK->drives[unit] : NULL;
    if (!drive)
        return TDERR_BadUnitNum;
    drive->public.tdu_Unit.unit_OpenCnt++;
    return 0;
}

static void close_unit(struct IORequest *request) { ((struct Drive *)request->io_Unit)->public.tdu_Unit.unit_OpenCnt--; }

static bool start(void)
{
    for (int number = 0; number < NUMUNITS; number++) {
        struct Drive *drive;
        if (GetUnitID(number) == DRT_EMPTY || !AllocUnit(number) || !(drive = AllocMem(sizeof *drive, MEMF_PUBLIC)))
            continue;
        *drive = (struct Drive){
            {.tdu_Comp01Track = 80, -1, -1, .tdu_StepDelay = 3000, 15000, .tdu_RetryCnt = 4, .tdu_CalibrateDelay = 4000},
            number, NUMSECS, .cached_track = NO_TRACK};
        init_port(&drive->public.tdu_Unit.unit_MsgPort, NULL, 0);
        new_list(&drive->change_requests);
        TRACKDISK->drives[number] = drive;
    }
    return start_task(TD_NAME, PRIORITY, run, STACK_BYTES);
}
DEVICE(TrackdiskBase, TD_NAME, 1, RTF_COLDSTART, 20, struct Trackdisk, no_vectors, start)
