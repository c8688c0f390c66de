/* narrator.device. The host speaks or logs the phonemes. DoIO takes as long as the speech would;
 * SendIO ends at once, so that a program that talks in the background runs on. */
#include "../common/host.h"
#include "library.h"

enum { DEFRATE = 150, DEFPITCH = 110, DEFVOL = 64, DEFFREQ = 22200 };
enum { MINRATE = 40, MAXRATE = 400, MINPITCH = 65, MAXPITCH = 320 };
enum { ND_UnitErr = -6, ND_Unimpl = -8, ND_NoWrite = -9, ND_RateErr = -21, ND_PitchErr = -22 };
/* Letters of phonemes in an average word, with its space. */
enum { WORD_LETTERS = 8, MILLISECONDS_PER_MINUTE = 60000 };
enum { UNIT_VBLANK = 1, TR_ADDREQUEST = CMD_NONSTD };

struct narrator_rb {
    struct IOStdReq message;
    UWORD rate, pitch, mode, sex;
    UBYTE *ch_masks;
    UWORD nm_masks, volume, sampfreq;
    UBYTE mouths, chanmask, numchan, flags;
};

LONG open_unit(struct IORequest *request, ULONG unit, ULONG flags)
{
    struct narrator_rb *voice = (APTR)request;
    voice->rate = DEFRATE;
    voice->pitch = DEFPITCH;
    voice->volume = DEFVOL;
    voice->sampfreq = DEFFREQ;
    voice->mode = voice->sex = voice->mouths = 0;
    return unit ? ND_UnitErr : 0;
}

void close_unit(struct IORequest *request) {}

/* Unlike Delay, this also serves a task or a handler. */
static void pause(ULONG milliseconds)
{
    struct { struct IORequest io; ULONG seconds, micros; } *timer = open_device("timer.device", UNIT_VBLANK, sizeof *timer);
    if (timer) {
        timer->io.io_Command = TR_ADDREQUEST;
        timer->seconds = milliseconds / 1000;
        timer->micros = milliseconds % 1000 * 1000;
        DoIO(&timer->io);
    }
    close_device(timer);
}

static LONG speak(struct narrator_rb *voice)
{
    if (voice->rate < MINRATE || voice->rate > MAXRATE)
        return ND_RateErr;
    if (voice->pitch < MINPITCH || voice->pitch > MAXPITCH)
        return ND_PitchErr;
    const char *phonemes = voice->message.io_Data;
    ULONG length = 0;
    while (length < voice->message.io_Length && phonemes[length] && phonemes[length] != '#')
        length++;
    ask_host(SERVICE_SPEAK, (ULONG)phonemes, length, voice->rate, voice->pitch, voice->volume);
    voice->message.io_Actual = voice->message.io_Length;
    if (voice->message.io.io_Flags & IOF_QUICK)
        pause(length * MILLISECONDS_PER_MINUTE / (WORD_LETTERS * voice->rate));
    return 0;
}

void begin_io(struct IORequest *request)
{
    switch (request->io_Command) {
    case CMD_WRITE: finish_request(request, speak((APTR)request)); break;
    case CMD_READ: finish_request(request, ND_NoWrite); break; /* no mouth is moving any more */
    case CMD_RESET: case CMD_FLUSH: case CMD_START: case CMD_STOP: finish_request(request, 0); break;
    default: finish_request(request, ND_Unimpl);
    }
}

DEVICE("narrator.device", 37, 1, FUNCTION(begin_io, a1) RESERVED(1))
