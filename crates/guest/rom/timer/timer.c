/* timer.device.
 *
 * Time is counted in ticks of the E clock. CIA A's timer A runs free, and each vertical blank adds what
 * it has counted. Programs take that timer without asking, so it is never touched again, and a frame
 * for which it gives nonsense counts as an ordinary frame. Timer B ends the waits that must be exact.
 */
#define IMPLEMENTS_TimerBase OWN
#include "amiga/resources.h"
#include "rom.h"

#define ALL_WRITTEN
#define CALLS "amiga/calls/timer.h"
#include "vectors.h"

typedef unsigned long long Ticks;
Ticks multiply_wide(ULONG a, ULONG b);
enum { MILLION = 1000000, UNITS = UNIT_WAITECLOCK + 1, SHORTEST_FRAME = 8000, LONGEST_FRAME = 30000 };

struct Timer {
    struct Library library;
    /* The clocks as they stood at the last vertical blank. */
    Ticks ticks;
    struct timeval time;
    ULONG frames;
    UWORD counter, micro_fraction;
    bool counter_is_sound, alarm_ends_wait;
    UWORD frame_ticks, micros_per_tick; /* The second is what exceeds 1, in 65536ths */
    ULONG ticks_per_micro;              /* In 2^32ths */
    struct timeval last_told;
    /* A waiting request has its deadline in tr_time: in ticks, or for UNIT_WAITUNTIL as it came. */
    struct List exact, by_frames, until;
    struct Interrupt blank, alarm;
};
#define TIMER ((struct Timer *)ROM->TimerBase)
#define DEADLINE(request) (*(Ticks *)&(request)->tr_time)

void AddTime(struct timeval *to, const struct timeval *amount)
{
    to->tv_secs += amount->tv_secs;
    for (to->tv_micro += amount->tv_micro; to->tv_micro >= MILLION; to->tv_micro -= MILLION)
        to->tv_secs++;
}

void SubTime(struct timeval *from, const struct timeval *amount)
{
    from->tv_secs -= amount->tv_secs;
    for (from->tv_micro -= amount->tv_micro; (LONG)from->tv_micro < 0; from->tv_micro += MILLION)
        from->tv_secs--;
}

LONG CmpTime(const struct timeval *a, const struct timeval *b)
{
    Ticks left = *(const Ticks *)a, right = *(const Ticks *)b;
    return left > right ? -1 : left < right;
}

static inline UWORD read_counter(void)
{
    for (;;) {
        UBYTE high = ciaa.ciatahi, low = ciaa.ciatalo;
        if (high == ciaa.ciatahi)
            return high << 8 | low;
    }
}

static inline ULONG read_frames(void)
{
    ULONG frames = ciaa.ciatodhi;
    frames = frames << 8 | ciaa.ciatodmid;
    return frames << 8 | ciaa.ciatodlow;
}

static inline void advance(struct Timer *timer, UWORD ticks)
{
    ULONG extra = umul16(ticks, timer->micros_per_tick) + timer->micro_fraction;
    timer->ticks += ticks;
    timer->micro_fraction = extra;
    if ((timer->time.tv_micro += ticks + (extra >> 16)) >= MILLION)
        timer->time.tv_micro -= MILLION, timer->time.tv_secs++;
}

/* The CIA's count of frames also covers the time for which interrupts were off. */
static void catch_up(struct Timer *timer)
{
    UWORD counter = read_counter(), counted = timer->counter - counter;
    ULONG frames = read_frames(), passed = frames - timer->frames;
    timer->counter = counter;
    timer->frames = frames;
    if (passed > 2 && passed < 1 << 18) {
        while (passed--)
            advance(timer, timer->frame_ticks);
        return;
    }
    timer->counter_is_sound = counted < LONGEST_FRAME && (counted > SHORTEST_FRAME || timer->counter_is_sound) &&
                              counted > 100;
    advance(timer, timer->counter_is_sound ? counted : timer->frame_ticks);
    timer->counter_is_sound &= counted > SHORTEST_FRAME;
}

/* The caller has disabled interrupts. */
static UWORD ticks_since_blank(struct Timer *timer)
{
    if (read_frames() - timer->frames > 2)
        catch_up(timer);
    return timer->counter_is_sound ? timer->counter - read_counter() : 0;
}

static Ticks now(struct Timer *timer)
{
    UWORD since = ticks_since_blank(timer);
    return timer->ticks + since;
}

ULONG ReadEClock(struct EClockVal *to)
{
    Disable();
    *(Ticks *)to = now(TIMER);
    Enable();
    return SysBase->ex_EClockFrequency;
}

/* No two answers are the same. */
void GetSysTime(struct timeval *to)
{
    struct Timer *timer = TIMER;
    Disable();
    UWORD ticks = ticks_since_blank(timer);
    *to = (struct timeval){0, ticks + (umul16(ticks, timer->micros_per_tick) >> 16)};
    AddTime(to, &timer->time);
    if (CmpTime(to, &timer->last_told) >= 0) {
        *to = (struct timeval){0, 1};
        AddTime(to, &timer->last_told);
    }
    timer->last_told = *to;
    Enable();
}

static void end_wait(struct timerequest *request, LONG error)
{
    Remove(&request->tr_node.io_Message.mn_Node);
    DEADLINE(request) = 0;
    finish_request(&request->tr_node, error);
}

static inline void end_those_due(struct List *queue, Ticks time)
{
    for (struct timerequest *first; (first = first_node(queue)) && DEADLINE(first) <= time;)
        end_wait(first, 0);
}

static void set_alarm(struct Timer *timer, Ticks time)
{
    end_those_due(&timer->exact, time);
    struct timerequest *first = first_node(&timer->exact);
    if (!first)
        return;
    Ticks left = DEADLINE(first) - time;
    UWORD ticks = left > 0xFFFF ? 0xFFFF : left;
    timer->alarm_ends_wait = left == ticks;
    ciaa.ciacrb = CIACRBF_RUNMODE;
    ciaa.ciatblo = ticks;
    ciaa.ciatbhi = ticks >> 8;
}

static void on_alarm(void)
{
    struct Timer *timer = TIMER;
    Disable();
    struct timerequest *first = first_node(&timer->exact);
    bool was_for_whole_wait = timer->alarm_ends_wait && !(ciaa.ciacrb & CIACRBF_START);
    if (first)
        set_alarm(timer, was_for_whole_wait && !timer->counter_is_sound ? DEADLINE(first) : now(timer));
    Enable();
}

static LONG on_blank(void)
{
    struct Timer *timer = TIMER;
    catch_up(timer);
    end_those_due(&timer->by_frames, timer->ticks);
    end_those_due(&timer->until, *(Ticks *)&timer->time);
    /* A program may have stopped timer B, or have switched its interrupt off. */
    if (!is_list_empty(&timer->exact) && !(ciaa.ciacrb & CIACRBF_START)) {
        ciaa.ciaicr = CIAICRF_SETCLR | CIAICRF_TB;
        set_alarm(timer, timer->ticks);
    }
    return 0;
}
ENTRY(void, timer_alarm, on_alarm)
ENTRY(LONG, timer_blank, on_blank)

static struct List *queue_of(const struct IORequest *request)
{
    ULONG unit = (ULONG)request->io_Unit;
    return unit == UNIT_VBLANK ? &TIMER->by_frames : unit == UNIT_WAITUNTIL ? &TIMER->until : &TIMER->exact;
}

static void add_request(struct timerequest *request)
{
    struct Timer *timer = TIMER;
    ULONG unit = (ULONG)request->tr_node.io_Unit, seconds = request->tr_time.tv_secs;
    if (unit <= UNIT_VBLANK)
        DEADLINE(request) = (seconds ? multiply_wide(seconds, SysBase->ex_EClockFrequency) : 0) +
                            (multiply_wide(request->tr_time.tv_micro, timer->ticks_per_micro) >> 32);
    request->tr_node.io_Flags &= ~IOF_QUICK;
    request->tr_node.io_Message.mn_Node.ln_Type = NT_MESSAGE;
    struct List *queue = queue_of(&request->tr_node);
    Disable();
    /* A wait by frames counts from the last blank, and one of n/50 seconds takes just n of them. */
    if (unit == UNIT_VBLANK)
        DEADLINE(request) += timer->ticks - timer->frame_ticks / 4;
    else if (unit == UNIT_MICROHZ || unit == UNIT_ECLOCK)
        DEADLINE(request) += now(timer);
    struct timerequest *next = successor(queue);
    while (successor(next) && DEADLINE(next) <= DEADLINE(request))
        next = successor(next);
    Insert(queue, &request->tr_node.io_Message.mn_Node, next->tr_node.io_Message.mn_Node.ln_Pred);
    if (successor(&timer->exact) == request)
        set_alarm(timer, now(timer));
    Enable();
}

static void begin_io(struct IORequest *request)
{
    struct timerequest *timed = (struct timerequest *)request;
    request->io_Error = 0;
    switch (request->io_Command) {
    case TR_ADDREQUEST: return add_request(timed);
    case TR_GETSYSTIME: GetSysTime(&timed->tr_time); break;
    case TR_SETSYSTIME:
        Disable();
        TIMER->time = TIMER->last_told = timed->tr_time;
        Enable();
        break;
    default: request->io_Error = IOERR_NOCMD;
    }
    finish_request(request, request->io_Error);
}

static LONG abort_io(struct IORequest *request)
{
    LONG result = -1;
    Disable();
    FOR_EACH_NODE(struct timerequest, waiting, queue_of(request))
        if (&waiting->tr_node == request) {
            end_wait(waiting, IOERR_ABORTED);
            set_alarm(TIMER, now(TIMER));
            result = 0;
            break;
        }
    Enable();
    return result;
}

static LONG open_unit(struct IORequest *request, ULONG unit, ULONG flags)
{
    request->io_Unit = (APTR)unit;
    return unit < UNITS ? 0 : IOERR_OPENFAIL;
}

static void close_unit(struct IORequest *request) { abort_io(request); }

void sleep_micros(ULONG micros)
{
    struct MsgPort port;
    init_port(&port, SysBase->ThisTask, SIGB_SINGLE);
    struct timerequest request = {
        {{.mn_ReplyPort = &port}, ROM->TimerBase, (APTR)UNIT_MICROHZ, TR_ADDREQUEST}, {0, micros}};
    DoIO(&request.tr_node);
    SetSignal(0, SIGF_SINGLE);
}

static bool start(void)
{
    struct Timer *timer = TIMER;
    bool is_pal = SysBase->VBlankFrequency == 50;
    timer->ticks = timer->frame_ticks = is_pal ? 14210 : 11966;
    timer->micros_per_tick = is_pal ? 26849 : 26006;
    timer->ticks_per_micro = is_pal ? 3046759605u : 3074805742u;
    timer->time.tv_secs = ROM->BattClockBase ? ReadBattClock() : 0;
    new_list(&timer->exact);
    new_list(&timer->by_frames);
    new_list(&timer->until);
    ciaa.ciatalo = ciaa.ciatahi = 0xFF;
    ciaa.ciacra = CIACRAF_LOAD | CIACRAF_START;
    timer->counter = read_counter();
    timer->frames = read_frames();
    timer->counter_is_sound = true;
    struct Node node = {.ln_Type = NT_INTERRUPT, .ln_Name = timer->library.lib_Node.ln_Name};
    timer->alarm = (struct Interrupt){node, NULL, timer_alarm};
    timer->blank = (struct Interrupt){node, NULL, timer_blank};
    AddICRVector(ROM->CiaABase, CIAICRB_TB, &timer->alarm);
    AddIntServer(INTB_VERTB, &timer->blank);
    return true;
}
DEVICE(TimerBase, "timer.device", 1, RTF_COLDSTART, 50, struct Timer, own_vectors, start)
