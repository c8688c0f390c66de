/* audio.device: shares the four channels out by precedence, and plays queues of waveforms on them.
 *
 * A channel interrupts as it begins each cycle, and has by then taken the address and the length. So the
 * next waveform is set up during the last cycle of this one, and follows without a gap. */
#include "amiga/audio.h"
#include "rom.h"

enum { COLOR_CLOCKS_PER_LINE = 227, MOST_SETTLING_LINES = 40, SHORTEST_PERIOD = 124 };

struct Channel {
    struct Interrupt interrupt;
    /* The first write is the one that is playing. `syncs` wait for the end of a cycle. */
    struct MinList writes, syncs;
    struct IOAudio *lock, *loaded;
    WORD key;
    UWORD cycles, period, volume;
    UBYTE number;
    BYTE precedence;
    bool is_playing, is_starting, is_stopped, is_locked, changes_after_cycle;
};
struct Audio { struct Library library; struct Channel channels[ADHARD_CHANNELS]; struct MinList allocations; UWORD *silence; WORD last_key; };
#define AUDIO ((struct Audio *)ROM->AudioBase)
#define FOR_EACH_CHANNEL(channel, mask) \
    for (struct Channel *channel = AUDIO->channels; channel < AUDIO->channels + ADHARD_CHANNELS; channel++) if ((mask) & 1 << channel->number)

static inline volatile struct AudChannel *registers(const struct Channel *channel) { return &custom.aud[channel->number]; }
static inline struct IOAudio *first_write(struct Channel *channel) { return is_list_empty(&channel->writes) ? NULL : (APTR)channel->writes.mlh_Head; }

static void reply(struct IOAudio *request, LONG error)
{
    Remove((APTR)request);
    finish_request(&request->ioa_Request, error);
}

static void enqueue(struct MinList *list, struct IOAudio *request)
{
    request->ioa_Request.io_Flags &= ~IOF_QUICK;
    request->ioa_Request.io_Message.mn_Node.ln_Type = NT_MESSAGE;
    AddTail((APTR)list, (APTR)request);
}

static void set_period_and_volume(struct Channel *channel, const struct IOAudio *request)
{
    registers(channel)->ac_per = channel->period = request->ioa_Period;
    registers(channel)->ac_vol = channel->volume = request->ioa_Volume;
}

static void load(struct Channel *channel, struct IOAudio *write)
{
    registers(channel)->ac_ptr = write ? write->ioa_Data : AUDIO->silence;
    registers(channel)->ac_len = write ? write->ioa_Length / 2 : 1;
    channel->loaded = write;
}

static void load_next_if_due(struct Channel *channel)
{
    struct MinNode *next = channel->is_playing && !channel->is_starting ? channel->writes.mlh_Head->mln_Succ : NULL;
    if (next && channel->cycles == 1)
        load(channel, next->mln_Succ ? (APTR)next : NULL);
}

static void begin_write(struct Channel *channel, struct IOAudio *write)
{
    channel->cycles = write->ioa_Cycles;
    if (write->ioa_Request.io_Flags & ADIOF_PERVOL)
        set_period_and_volume(channel, write);
    if (write->ioa_Request.io_Flags & ADIOF_WRITEMESSAGE)
        ReplyMsg(&write->ioa_WriteMsg);
}

/* The channel starts afresh only if it has first played out the word that it has. */
static void halt(struct Channel *channel)
{
    if (!channel->is_playing)
        return;
    custom.intena = INTF_AUD0 << channel->number;
    custom.dmacon = DMAF_AUD0 << channel->number;
    registers(channel)->ac_vol = 0;
    registers(channel)->ac_per = SHORTEST_PERIOD;
    channel->is_playing = false;
}

static void settle(const struct Channel *channel)
{
    for (WORD lines = min(2 * channel->period / COLOR_CLOCKS_PER_LINE + 2, MOST_SETTLING_LINES); lines; lines--)
        for (UBYTE line = custom.vhposr >> 8; custom.vhposr >> 8 == line;)
            ;
}

static void play(struct Channel *channel)
{
    struct IOAudio *write = first_write(channel);
    if (!write || channel->is_playing || channel->is_stopped)
        return load_next_if_due(channel);
    settle(channel);
    registers(channel)->ac_per = channel->period, registers(channel)->ac_vol = channel->volume;
    load(channel, write);
    begin_write(channel, write);
    channel->is_playing = channel->is_starting = true;
    custom.intreq = INTF_AUD0 << channel->number;
    custom.intena = INTF_SETCLR | INTF_AUD0 << channel->number;
    custom.dmacon = DMAF_SETCLR | DMAF_AUD0 << channel->number;
}

static void end_syncs(struct Channel *channel, LONG error)
{
    while (!is_list_empty(&channel->syncs))
        reply((APTR)channel->syncs.mlh_Head, error);
}

static void serve_interrupt(struct Channel *channel)
{
    custom.intreq = INTF_AUD0 << channel->number;
    if (!channel->is_playing)
        return;
    if (!channel->is_starting) {
        end_syncs(channel, 0);
        if (channel->changes_after_cycle)
            registers(channel)->ac_per = channel->period, registers(channel)->ac_vol = channel->volume, channel->changes_after_cycle = false;
        if (channel->cycles && !--channel->cycles) {
            reply(first_write(channel), 0);
            if (!channel->loaded || channel->loaded != first_write(channel))
                return halt(channel), play(channel);
            begin_write(channel, channel->loaded);
        }
    }
    channel->is_starting = false;
    load_next_if_due(channel);
}
ENTRY(void, audio_interrupt, serve_interrupt, a1)

static void abort_write(struct Channel *channel, struct IOAudio *write)
{
    if (write == first_write(channel))
        halt(channel), end_syncs(channel, 0);
    reply(write, IOERR_ABORTED);
    play(channel);
}

static void flush(struct Channel *channel)
{
    halt(channel);
    end_syncs(channel, IOERR_ABORTED);
    while (first_write(channel))
        reply(first_write(channel), IOERR_ABORTED);
}

/* The attach bits of ADKCON go back to nothing. */
static void reset(struct Channel *channel)
{
    flush(channel);
    channel->is_stopped = false;
    custom.adkcon = 0x11 << channel->number;
    registers(channel)->ac_per = channel->period = 357, channel->volume = 64;
}

static void tell_lock(struct Channel *channel, LONG error)
{
    struct IOAudio *lock = channel->lock;
    if (!lock)
        return;
    lock->ioa_Request.io_Unit = (APTR)((ULONG)lock->ioa_Request.io_Unit & ~(error ? 0 : 1ul << channel->number));
    FOR_EACH_CHANNEL(other, error ? 15 : 1 << channel->number)
        if (other->lock == lock)
            other->lock = NULL;
    if (error || !lock->ioa_Request.io_Unit)
        finish_request(&lock->ioa_Request, error);
}

/* Gives whether it is settled. Of the choices, it takes the one that steals the least important channels. */
static bool try_allocation(struct IOAudio *request)
{
    BYTE precedence = request->ioa_Request.io_Message.mn_Node.ln_Pri;
    WORD best = request->ioa_Length ? -1 : 0, least = precedence;
    for (UWORD i = 0; i < min(request->ioa_Length, 16); i++) {
        WORD choice = ((UBYTE *)request->ioa_Data)[i] & 15, highest = -129;
        FOR_EACH_CHANNEL(channel, choice)
            highest = max(highest, channel->key ? channel->precedence : -129);
        if (highest < least)
            least = highest, best = choice;
    }
    bool is_locked = false;
    FOR_EACH_CHANNEL(channel, max(best, 0))
        if (channel->is_locked)
            is_locked = true, tell_lock(channel, ADIOERR_CHANNELSTOLEN);
    if (best < 0 || is_locked)
        return false;
    while (!request->ioa_AllocKey)
        request->ioa_AllocKey = ++AUDIO->last_key;
    FOR_EACH_CHANNEL(channel, best) {
        reset(channel);
        channel->key = request->ioa_AllocKey, channel->precedence = precedence;
    }
    request->ioa_Request.io_Unit = (APTR)(ULONG)best;
    return true;
}

static void retry_allocations(void)
{
    FOR_EACH_NODE(struct IOAudio, request, &AUDIO->allocations)
        if (try_allocation(request))
            reply(request, 0);
}

static void free_channel(struct Channel *channel)
{
    reset(channel);
    tell_lock(channel, 0);
    channel->key = channel->is_locked = 0;
}

/* Gives whether the request is now in a queue. */
static bool obey(struct Channel *channel, struct IOAudio *request)
{
    bool syncs = request->ioa_Request.io_Flags & ADIOF_SYNCCYCLE && channel->is_playing;
    switch (request->ioa_Request.io_Command) {
    case CMD_WRITE: return enqueue(&channel->writes, request), play(channel), true;
    case CMD_READ: request->ioa_Data = first_write(channel); break;
    case CMD_RESET: reset(channel); break;
    case CMD_FLUSH: flush(channel); break;
    case CMD_STOP: halt(channel), channel->is_stopped = true; break;
    case CMD_START: channel->is_stopped = false, play(channel); break;
    case ADCMD_FREE: free_channel(channel); break;
    case ADCMD_SETPREC: channel->precedence = request->ioa_Request.io_Message.mn_Node.ln_Pri; break;
    case ADCMD_LOCK: return channel->lock = request, channel->is_locked = true, request->ioa_Request.io_Flags &= ~IOF_QUICK, true;
    case ADCMD_FINISH:
        if (syncs)
            channel->cycles = 1, load_next_if_due(channel);
        else if (first_write(channel))
            abort_write(channel, first_write(channel));
        break;
    case ADCMD_WAITCYCLE: return channel->is_playing && (enqueue(&channel->syncs, request), true);
    case ADCMD_PERVOL:
        if ((channel->changes_after_cycle = syncs))
            channel->period = request->ioa_Period, channel->volume = request->ioa_Volume;
        else
            set_period_and_volume(channel, request);
    }
    return false;
}

static void begin_io(struct IORequest *given)
{
    struct IOAudio *request = (APTR)given;
    UWORD command = given->io_Command;
    ULONG wanted = (ULONG)given->io_Unit & 15, owned = 0;
    bool is_queued = false;
    given->io_Error = 0;
    if (command != ADCMD_ALLOCATE && (!command || command > ADCMD_WAITCYCLE))
        return finish_request(given, IOERR_NOCMD);
    Disable();
    if (command == ADCMD_ALLOCATE) {
        if (!try_allocation(request)) {
            given->io_Unit = NULL;
            if ((is_queued = !(given->io_Flags & ADIOF_NOWAIT)))
                enqueue(&AUDIO->allocations, request);
            else
                given->io_Error = ADIOERR_ALLOCFAILED;
        }
    } else {
        if (command == CMD_WRITE || command == CMD_READ || command == ADCMD_WAITCYCLE || command == CMD_UPDATE)
            wanted &= -wanted;
        FOR_EACH_CHANNEL(channel, wanted)
            owned |= (channel->key && channel->key == request->ioa_AllocKey) << channel->number;
        given->io_Unit = (APTR)owned;
        given->io_Error = owned != wanted || (!owned && command == CMD_WRITE) ? ADIOERR_NOALLOCATION : 0;
        FOR_EACH_CHANNEL(channel, command == ADCMD_LOCK && given->io_Error ? 0 : owned)
            is_queued |= obey(channel, request);
        if (command == ADCMD_FREE || command == ADCMD_SETPREC)
            retry_allocations();
    }
    Enable();
    if (!is_queued)
        finish_request(given, given->io_Error);
}

static bool is_in(const struct MinList *list, const struct IOAudio *request)
{
    FOR_EACH_NODE(struct IOAudio, other, list)
        if (other == request)
            return true;
    return false;
}

static LONG abort_io(struct IORequest *given)
{
    struct IOAudio *request = (APTR)given;
    Disable();
    if (is_in(&AUDIO->allocations, request))
        reply(request, IOERR_ABORTED);
    FOR_EACH_CHANNEL(channel, 15) {
        if (is_in(&channel->writes, request))
            abort_write(channel, request);
        else if (is_in(&channel->syncs, request))
            reply(request, IOERR_ABORTED);
        else if (channel->lock == request)
            tell_lock(channel, IOERR_ABORTED);
    }
    Enable();
    return 0;
}

static LONG open_unit(struct IORequest *given, ULONG unit, ULONG flags)
{
    struct IOAudio *request = (APTR)given;
    Disable();
    request->ioa_AllocKey = 0;
    bool has_channels = try_allocation(request);
    Enable();
    return has_channels ? 0 : ADIOERR_ALLOCFAILED;
}

static void close_unit(struct IORequest *given)
{
    Disable();
    FOR_EACH_CHANNEL(channel, 15)
        if (channel->key && channel->key == ((struct IOAudio *)given)->ioa_AllocKey && (ULONG)given->io_Unit & 1 << channel->number)
            free_channel(channel);
    retry_allocations();
    Enable();
}

static bool start(void)
{
    new_list(&AUDIO->allocations);
    for (UBYTE number = 0; number < ADHARD_CHANNELS; number++) {
        struct Channel *channel = &AUDIO->channels[number];
        channel->number = number;
        channel->interrupt = (struct Interrupt){{.ln_Type = NT_INTERRUPT, .ln_Name = AUDIO->library.lib_Node.ln_Name}, channel, audio_interrupt};
        new_list(&channel->writes);
        new_list(&channel->syncs);
        SetIntVector(INTB_AUD0 + number, &channel->interrupt);
    }
    return (AUDIO->silence = AllocMem(sizeof *AUDIO->silence, MEMF_CHIP | MEMF_CLEAR));
}
DEVICE(AudioBase, "audio.device", 1, RTF_ON_DEMAND, -120, struct Audio, no_vectors, start)
