/* A drive's motor, heads and signals, and the controller's transfers. */
#include "trackdisk.h"

enum { SYNC_WORD = 0x4489, DSKLEN_WRITE = 0x4000, DSKLEN_DMA = 0x8000, SPIN_UP_POLLS = 50, POLL_MICROS = 10000 };

/* A drive latches the motor's signal when it is selected. */
static void drive_signals(struct Drive *drive, UBYTE active)
{
    active |= (drive->is_spinning ? CIAF_DSKMOTOR : 0) | (drive->public.tdu_CurrTrk & 1 ? CIAF_DSKSIDE : 0);
    ciab.ciaprb = ~active;
    ciab.ciaprb = ~(active | CIAF_DSKSEL0 << drive->number);
}

void select_drive(struct Drive *drive)
{
    struct Trackdisk *trackdisk = TRACKDISK;
    while (!GetUnit(&trackdisk->controller)) {
        WaitPort(&trackdisk->controller_port);
        GetMsg(&trackdisk->controller_port);
    }
    drive_signals(drive, 0);
}

void deselect_drive(struct Drive *drive)
{
    ciab.ciaprb |= CIAF_DSKSEL0 << drive->number;
    ciab.ciaprb = 0xFF;
    GiveUnit();
}

void switch_motor(struct Drive *drive, bool on)
{
    bool starts = on && !drive->is_spinning;
    drive->is_spinning = on;
    drive_signals(drive, 0);
    for (int polls = 0; starts && polls < SPIN_UP_POLLS && ciaa.ciapra & CIAF_DSKRDY; polls++)
        sleep_micros(POLL_MICROS);
}

static void step(struct Drive *drive, bool inwards)
{
    drive_signals(drive, inwards ? CIAF_DSKDIREC : 0);
    ciab.ciaprb &= ~CIAF_DSKSTEP;
    ciab.ciaprb |= CIAF_DSKSTEP;
    sleep_micros(drive->public.tdu_StepDelay);
}

static bool find_track_0(struct Drive *drive)
{
    for (int steps = 0; steps < TRACKS && ciaa.ciapra & CIAF_DSKTRACK0; steps++)
        step(drive, false);
    drive->public.tdu_CurrTrk = 0;
    return drive->knows_position = !(ciaa.ciapra & CIAF_DSKTRACK0);
}

LONG seek_track(struct Drive *drive, UWORD track)
{
    bool was_lost = !drive->knows_position;
    if (was_lost && !find_track_0(drive))
        return TDERR_SeekError;
    WORD distance = track / 2 - drive->public.tdu_CurrTrk / 2;
    drive->public.tdu_CurrTrk = track;
    for (WORD left = distance; left; left += left < 0 ? 1 : -1)
        step(drive, left > 0);
    drive_signals(drive, 0);
    if (distance || was_lost)
        sleep_micros(drive->public.tdu_SettleDelay);
    return 0;
}

static void announce_change(struct Drive *drive, bool has_disk)
{
    drive->has_disk = has_disk;
    drive->public.tdu_Counter++;
    drive->cached_track = NO_TRACK;
    drive->is_dirty = false;
    Forbid();
    if (drive->change_interrupt)
        Cause(drive->change_interrupt);
    FOR_EACH_NODE(struct IOStdReq, request, &drive->change_requests)
        Cause(request->io_Data);
    Permit();
}

/* The change signal stays low until the heads are stepped with a disk in. A step outwards from track 0
 * does that without a click. */
void look_for_change(struct Drive *drive)
{
    if (drive->has_disk && !(ciaa.ciapra & CIAF_DSKCHANGE))
        announce_change(drive, false);
    if (!drive->has_disk) {
        find_track_0(drive);
        step(drive, false);
    }
    drive->is_protected = !(ciaa.ciapra & CIAF_DSKPROT);
    if (drive->has_disk || !(ciaa.ciapra & CIAF_DSKCHANGE))
        return;
    UBYTE sectors = ReadUnitID(drive->number) == DRT_150RPM ? MOST_SECTORS : NUMSECS;
    drive->is_spinning = false;
    drive_signals(drive, 0);
    if (sectors != drive->sectors) {
        FreeVec(drive->cache);
        drive->cache = NULL;
        drive->sectors = sectors;
    }
    announce_change(drive, true);
}

static void start_transfer(UWORD length)
{
    custom.dsklen = length;
    custom.dsklen = length;
}

static void on_block_done(void)
{
    custom.dsklen = DSKDMAOFF;
    Signal(TRACKDISK->port.mp_SigTask, 1 << DONE_SIGNAL);
}

static void on_index(void)
{
    if (TRACKDISK->length_at_index)
        start_transfer(TRACKDISK->length_at_index);
    TRACKDISK->length_at_index = 0;
}
ENTRY(void, disk_block_done, on_block_done)
ENTRY(void, disk_index_seen, on_index)

/* A track with no sync word never ends its read, so the wait has a limit. */
static bool wait_for_transfer(ULONG micros)
{
    struct Trackdisk *trackdisk = TRACKDISK;
    struct timerequest limit = {trackdisk->poll.tr_node, {0, micros}};
    limit.tr_node.io_Message.mn_ReplyPort = &trackdisk->controller_port;
    SendIO(&limit.tr_node);
    ULONG signals = 0;
    while (!(signals & 1 << DONE_SIGNAL) && !CheckIO(&limit.tr_node))
        signals = Wait(1 << DONE_SIGNAL | 1 << CONTROLLER_SIGNAL);
    AbortIO(&limit.tr_node);
    WaitIO(&limit.tr_node);
    return (signals | SetSignal(0, 0)) & 1 << DONE_SIGNAL;
}

LONG transfer_raw(struct Drive *drive, UWORD track, APTR memory, ULONG bytes, bool writes, UBYTE flags)
{
    switch_motor(drive, true);
    LONG error = seek_track(drive, track);
    if (error)
        return error;
    UWORD length = DSKLEN_DMA | (writes ? DSKLEN_WRITE : 0) | bytes / 2;
    custom.dsklen = DSKDMAOFF;
    custom.adkcon = ADKF_PRECOMP0 | ADKF_PRECOMP1 | ADKF_WORDSYNC | ADKF_MSBSYNC;
    custom.adkcon = ADKF_SETCLR | ADKF_MFMPREC | ADKF_FAST | (flags & IOTDF_WORDSYNC && !writes ? ADKF_WORDSYNC : 0) |
                    (track >= drive->public.tdu_Comp01Track ? ADKF_PRECOMP0 : 0);
    custom.dsksync = SYNC_WORD;
    custom.dskpt = memory;
    custom.dmacon = DMAF_SETCLR | DMAF_MASTER | DMAF_DISK;
    custom.intreq = INTF_DSKBLK;
    custom.intena = INTF_SETCLR | INTF_DSKBLK;
    SetSignal(0, 1 << DONE_SIGNAL);
    if (flags & IOTDF_INDEXSYNC) {
        SetICR(ROM->CiaBBase, CIAICRF_FLG);
        TRACKDISK->length_at_index = length;
        AbleICR(ROM->CiaBBase, CIAICRF_SETCLR | CIAICRF_FLG);
    } else {
        start_transfer(length);
    }
    bool is_done = wait_for_transfer(16 * bytes + drive->sectors * 45000);
    AbleICR(ROM->CiaBBase, CIAICRF_FLG);
    custom.dsklen = DSKDMAOFF;
    if (writes)
        sleep_micros(2000);
    return !(ciaa.ciapra & CIAF_DSKCHANGE) ? TDERR_DiskChanged : is_done ? 0 : TDERR_NoSecHdr;
}
