/* 8SVX sounds as data type objects. They share the channels: a new one takes one that has fallen
 * silent, or else the one that was started longest ago. */
#include "amiga/audio.h"
#include "datatypes.h"

enum { SDTA_VoiceHeader = DTA + 501, SDTA_Sample, SDTA_SampleLength, SDTA_Period, SDTA_Volume, SDTA_Cycles, SDTA_SignalTask, SDTA_SignalBit };
enum { STM_PAUSE = 1, STM_PLAY, STM_STOP = 14 };
enum { CLOCK = 3546895, SHORTEST_PERIOD = 124, LOUDEST = 64, LONGEST_SAMPLE = 131072, CMP_FIBDELTA = 1 };

struct VoiceHeader {
    ULONG vh_OneShotHiSamples, vh_RepeatHiSamples, vh_SamplesPerHiCycle;
    UWORD vh_SamplesPerSec;
    UBYTE vh_Octaves, vh_Compression;
    ULONG vh_Volume;
};

struct Sound {
    struct VoiceHeader header;
    BYTE *samples;
    ULONG length, period, volume, cycles, signals;
    struct Task *task;
    /* The device is open while `started` is not 0. */
    struct IOAudio request;
    struct MsgPort port;
    ULONG started;
};

static struct Sound *playing[ADHARD_CHANNELS];
static ULONG starts;

static void stop(struct Sound *sound)
{
    Forbid();
    for (int i = 0; i < COUNT(playing); i++)
        playing[i] = playing[i] == sound ? NULL : playing[i];
    bool was_open = sound->started;
    sound->started = 0;
    Permit();
    if (was_open) {
        sound->port.mp_Flags = PA_IGNORE;
        AbortIO(&sound->request.ioa_Request);
        CloseDevice(&sound->request.ioa_Request);
    }
}

static bool open_channel(struct Sound *sound)
{
    static const UBYTE any[] = {1, 2, 4, 8};
    sound->port = (struct MsgPort){.mp_Flags = PA_IGNORE};
    new_list(&sound->port.mp_MsgList);
    sound->request = (struct IOAudio){{{.mn_ReplyPort = &sound->port}}, 0, (APTR)any, sizeof any};
    return !OpenDevice("audio.device", 0, &sound->request.ioa_Request, 0);
}

static void play(struct Sound *sound)
{
    int slot = 0;
    stop(sound);
    for (int i = 0; i < COUNT(playing); i++) {
        if (playing[i] && CheckIO(&playing[i]->request.ioa_Request))
            stop(playing[i]);
        if (playing[slot] && (!playing[i] || playing[i]->started < playing[slot]->started))
            slot = i;
    }
    if (playing[slot])
        stop(playing[slot]);
    if (!open_channel(sound))
        return;
    playing[slot] = sound;
    sound->started = ++starts;
    /* The end of the write is the signal that the program asked for. */
    for (int bit = 0; sound->task && bit < 32; bit++)
        if (sound->signals >> bit & 1)
            sound->port.mp_Flags = PA_SIGNAL, sound->port.mp_SigBit = bit, sound->port.mp_SigTask = sound->task;
    struct IOAudio *request = &sound->request;
    request->ioa_Request.io_Command = CMD_WRITE;
    request->ioa_Request.io_Flags = ADIOF_PERVOL;
    request->ioa_Data = sound->samples;
    request->ioa_Length = min(sound->length, LONGEST_SAMPLE) & ~1;
    request->ioa_Period = max(sound->period, SHORTEST_PERIOD);
    request->ioa_Volume = sound->volume;
    request->ioa_Cycles = sound->cycles;
    BeginIO(&request->ioa_Request);
}

static LONG load(struct Data *data)
{
    struct Sound *sound = data->own;
    struct Chunk *form = form_in(data->file, data->size);
    const struct Chunk *header = find_chunk(form, MAKE_ID('V', 'H', 'D', 'R')), *body = find_chunk(form, ID_BODY);
    if (!header || header->size < sizeof sound->header || !body || body->size < 4)
        return DTERROR_NOT_ENOUGH_DATA;
    sound->header = *(struct VoiceHeader *)header->data;
    if (sound->header.vh_Compression > CMP_FIBDELTA)
        return DTERROR_UNKNOWN_COMPRESSION;
    sound->length = sound->header.vh_Compression ? 2 * (body->size - 2) : body->size;
    ULONG first_octave = sound->header.vh_OneShotHiSamples + sound->header.vh_RepeatHiSamples;
    if (first_octave > 1 && first_octave < sound->length)
        sound->length = first_octave;
    if (!(sound->samples = AllocVec(sound->length, MEMF_CHIP)))
        return ERROR_NO_FREE_STORE;
    if (sound->header.vh_Compression)
        unpack_deltas(body->data, sound->samples, sound->length);
    else
        CopyMem(body->data, sound->samples, sound->length);
    sound->period = CLOCK / (sound->header.vh_SamplesPerSec ?: 9000);
    sound->volume = LOUDEST;
    sound->cycles = 1;
    release(data->file);
    data->file = NULL;
    return 0;
}

static void dispose(struct Data *data)
{
    stop(data->own);
    FreeVec(((struct Sound *)data->own)->samples);
}

static void set(struct Data *data, ULONG tag, ULONG value)
{
    struct Sound *sound = data->own;
    switch (tag) {
    case SDTA_Period: sound->period = value; break;
    case SDTA_Volume: sound->volume = value; break;
    case SDTA_Cycles: sound->cycles = value; break;
    case DTA_Repeat: sound->cycles = !value; break;
    case SDTA_SignalTask: sound->task = (APTR)value; break;
    case SDTA_SignalBit: sound->signals = value; break;
    }
}

static bool get(struct Data *data, ULONG tag, ULONG *value)
{
    struct Sound *sound = data->own;
    ULONG values[] = {(ULONG)&sound->header, (ULONG)sound->samples, sound->length, sound->period, sound->volume, sound->cycles};
    return tag - SDTA_VoiceHeader < COUNT(values) && (*value = values[tag - SDTA_VoiceHeader], true);
}

static void trigger(struct Data *data, ULONG function)
{
    if (function == STM_PLAY)
        play(data->own);
    else if (function == STM_STOP || function == STM_PAUSE)
        stop(data->own);
}

const struct Kind sound_kind = {
    {"8SVX", "8svx", "#?", NULL, MAKE_ID('s', 'o', 'u', 'n'), ID_8SVX, .dth_Flags = DTF_IFF},
    sizeof(struct Sound), load, dispose, set, get, .trigger = trigger};
