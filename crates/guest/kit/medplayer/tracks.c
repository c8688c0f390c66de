/* Playing a song: its lines, their commands, and the four channels. */
#include "amiga/hardware.h"
#include "med.h"

enum {
    ARPEGGIO, SLIDE_UP, SLIDE_DOWN, GLIDE, VIBRATO, GLIDE_AND_FADE, VIBRATO_AND_FADE, TREMOLO, HOLD_AND_DECAY, SPEED,
    OLD_FADE, JUMP, VOLUME, FADE, SYNTH_JUMP, SPECIAL,
    STEP_UP = 0x11, STEP_DOWN, LIGHT_VIBRATO = 0x14, FINETUNE, REPEAT, CUT = 0x18, OFFSET, LOUDER, SOFTER,
    BREAK_TO = 0x1D, LINGER, DELAY_AND_RETRIGGER,
};
/* The arguments of SPECIAL. Those up to LAST_TEMPO are tempos. */
enum { BREAK, LAST_TEMPO = 0xF0, TWICE, HALF_LATE, THRICE, FILTER_OFF = 0xF8, FILTER_ON, SET_PITCH = 0xFD, STOP, NOTE_OFF };
enum { SHORTEST_PERIOD = 113, OCTAVE = 12, SAMPLE_OCTAVES = 3, NOWHERE = -1 };
/* A channel must be left to finish its word before it is started anew, and to fetch before it gets its loop. */
enum { LINES_TO_STOP = 8, LINES_TO_START = 2 };

const BYTE sine[32] = {0, 25, 49, 71, 90, 106, 117, 125, 127, 125, 117, 106, 90, 71, 49, 25,
                       0, -25, -49, -71, -90, -106, -117, -125, -127, -125, -117, -106, -90, -71, -49, -25};
static CHIP BYTE quiet[2];

static struct Module *module;
static struct Track tracks[TRACKS];
static WORD next_position, next_line, repeat_line, repeats, lingering, fade_lines, fade_left;

static struct Sample *sample_of(const struct Track *track)
{
    bool exists = module->instruments && track->instrument && track->instrument <= module->song->instruments;
    return exists ? module->instruments[track->instrument - 1] : NULL;
}

static int octaves_of(const struct Sample *sample)
{
    static const UBYTE octaves[] = {1, 5, 3, 2, 4, 6, 7};
    return sample && sample->type > SAMPLE && sample->type <= LAST_OCTAVES_TYPE ? octaves[sample->type] : 1;
}

/* Of a sound in several octaves, each part is twice as long as the one before. */
static int part_for(int octaves, int note) { return clamp(octaves - note / OCTAVE - (octaves > 3), 0, octaves - 1); }

WORD period_of(const struct Track *track, int note)
{
    static const UWORD lowest[OCTAVE] = {3424, 3232, 3048, 2880, 2712, 2560, 2416, 2280, 2152, 2032, 1920, 1812};
    const struct Sample *sample = sample_of(track);
    int octaves = octaves_of(sample), octave = (note = max(note, 0)) / OCTAVE;
    if (octaves > 1)
        octave += part_for(octaves, track->note) - (octaves > 3 ? octaves - 2 : octaves - 1);
    /* Synthetic sounds begin two octaves lower than samples. */
    octave = clamp(octave + (sample && sample->type == SYNTHETIC ? 0 : 2), 0, SAMPLE_OCTAVES + 1);
    int period = lowest[note % OCTAVE] >> octave;
    /* A step of finetune is an eighth of a semitone. */
    return period - period * track->finetune / 139;
}

static void stop_note(struct Track *track)
{
    track->synth = NULL;
    track->start = track->loop = quiet;
    track->start_words = track->loop_words = 1;
}

static void start_note(struct Track *track)
{
    const struct Sample *sample = sample_of(track);
    stop_note(track);
    track->period = period_of(track, track->note);
    track->hold = track->initial_hold ?: -1;
    track->fade = track->vibrato_phase = 0;
    if (sample && sample->type < SAMPLE) {
        start_synth(track, (APTR)sample);
        sample = sample->type == HYBRID && track->synth->wave_count ? (APTR)track->synth->waves[0] : NULL;
    }
    if (!sample)
        return;
    const struct Defaults *defaults = &module->song->defaults[track->instrument - 1];
    int octaves = octaves_of(sample), part = part_for(octaves, track->note);
    LONG shortest = sample->length / ((1 << octaves) - 1) / 2, words = min(shortest << part, 0xFFFF);
    LONG loop_start = defaults->loop_start << part, loop_words = min(defaults->loop_length << part, words - loop_start);
    const BYTE *data = sample->data + 2 * shortest * ((1 << part) - 1);
    if (defaults->loop_length > 1 && loop_words > 0) {
        track->loop = data + 2 * loop_start;
        track->loop_words = loop_words;
        words = loop_start + loop_words;
    }
    LONG skipped = track->command == OFFSET && 128 * track->data < words ? 128 * track->data : 0;
    if (words)
        track->start = data + 2 * skipped, track->start_words = words - skipped;
}

static void take_instrument(struct Track *track, int number)
{
    const struct Expansion *expansion = module->expansion;
    struct Extras extras = {0};
    if (expansion && expansion->extras && number <= expansion->extras_count)
        memcpy(&extras, expansion->extras + (number - 1) * expansion->extras_bytes, min(expansion->extras_bytes, sizeof extras));
    track->instrument = number;
    track->volume = min(module->song->defaults[number - 1].volume, LOUDEST);
    track->transposition = module->song->defaults[number - 1].transposition;
    track->initial_hold = extras.hold;
    track->decay = extras.decay;
    track->finetune = extras.finetune;
}

static void obey_special(struct Track *track)
{
    switch (track->data) {
    case BREAK: next_position = module->position + 1; break;
    case BREAK + 1 ... LAST_TEMPO: set_tempo(track->data); break;
    case FILTER_OFF: ciaa.ciapra |= CIAF_LED; break;
    case FILTER_ON: ciaa.ciapra &= ~CIAF_LED; break;
    case STOP: module->is_playing = false; break;
    case NOTE_OFF: stop_note(track); break;
    }
}

/* The commands that act once, at the start of a line. */
static void obey(struct Track *track)
{
    UBYTE data = track->data;
    switch (track->command) {
    case GLIDE: track->glide = data ?: track->glide; break;
    case VIBRATO: case LIGHT_VIBRATO: case TREMOLO: {
        UBYTE *setting = track->command == TREMOLO ? &track->tremolo : &track->vibrato;
        *setting = ((data & 0xF0) ?: *setting & 0xF0) | ((data & 15) ?: *setting & 15);
        break;
    }
    case HOLD_AND_DECAY: track->initial_hold = data & 15, track->decay = data >> 4; break;
    case SPEED: module->song->ticks_per_line = (data & 31) ?: 32; break;
    case JUMP: next_position = data; break;
    case VOLUME:
        track->volume = min(data >= 0x80 ? data & 0x7F : module->song->flags & FLAG_VOLHEX ? data : data / 16 * 10 + data % 16, LOUDEST);
        break;
    case SYNTH_JUMP: track->waves.at = data, track->waves.wait = 0; break;
    case SPECIAL: obey_special(track); break;
    case STEP_UP: track->period -= data; break;
    case STEP_DOWN: track->period += data; break;
    case FINETUNE: track->finetune = (BYTE)(data << 4) >> 4; break;
    case LOUDER: track->volume = min(track->volume + data, LOUDEST); break;
    case SOFTER: track->volume = max(track->volume - data, 0); break;
    case BREAK_TO: next_position = module->position + 1, next_line = data; break;
    case LINGER: lingering = data; break;
    case REPEAT:
        if (!data)
            repeat_line = module->line;
        else if ((repeats = repeats ? repeats - 1 : data))
            next_position = module->position, next_line = repeat_line;
    }
}

static bool is_special(const struct Track *track, UBYTE data) { return track->command == SPECIAL && track->data == data; }

static void read_note(struct Track *track, const UBYTE *bytes, bool is_short)
{
    int note = bytes[0] & (is_short ? 63 : 127);
    int instrument = is_short ? bytes[1] >> 4 | (bytes[0] >> 3 & 16) | (bytes[0] >> 1 & 32) : bytes[1] & 63;
    track->command = is_short ? bytes[1] & 15 : bytes[2];
    track->data = bytes[is_short ? 2 : 3];
    if (instrument && (note || !track->initial_hold))
        take_instrument(track, instrument);
    /* An instrument without a note keeps the key down. */
    else if (instrument && track->hold >= 0)
        track->hold += module->song->ticks_per_line;
    obey(track);
    if (!note)
        return;
    note = clamp(note - 1 + module->song->transposition + track->transposition, 0, 127);
    if (track->command == GLIDE || track->command == GLIDE_AND_FADE) {
        track->wanted_period = period_of(track, note);
    } else if (track->note = note, is_special(track, SET_PITCH)) {
        track->period = period_of(track, note);
    } else if (!is_special(track, HALF_LATE) && !(track->command == DELAY_AND_RETRIGGER && track->data >> 4)) {
        start_note(track);
    }
}

static void play_line(void)
{
    const struct Song *song = module->song;
    module->position = module->position < min(song->length, sizeof song->sequence) ? module->position : 0;
    module->block = song->sequence[module->position];
    struct Block block = module->block < song->blocks ? block_of(module, module->blocks[module->block]) : (struct Block){0, 1};
    module->line = module->line < block.lines ? module->line : 0;
    next_position = NOWHERE, next_line = 0;
    for (int i = 0; i < min(block.tracks, TRACKS); i++)
        read_note(&tracks[i], block.notes + (module->line * block.tracks + i) * block.note_bytes, block.note_bytes == 3);
    if (next_position != NOWHERE)
        module->position = next_position, module->line = next_line;
    else if (++module->line == block.lines)
        module->position++, module->line = 0;
    if (fade_lines && !--fade_left)
        module->is_playing = false;
}

static bool starts_again(const struct Track *track, int tick)
{
    int delay = track->data >> 4, interval = track->data & 15;
    if (track->command == DELAY_AND_RETRIGGER)
        return tick && tick >= delay && (tick == delay || (interval && tick % interval == 0));
    return ((is_special(track, TWICE) || is_special(track, HALF_LATE)) && tick == 3) ||
           (is_special(track, THRICE) && (tick == 2 || tick == 4));
}

/* The commands that act on each tick. Returns the period, and changes the volume, for this tick. */
static WORD run_command(struct Track *track, int tick, WORD *volume)
{
    UBYTE command = track->command, data = track->data;
    bool slides = tick || !(module->song->flags & FLAG_STSLIDE);
    if (starts_again(track, tick))
        start_note(track);
    if (slides && (command == SLIDE_UP || command == SLIDE_DOWN))
        track->period = clamp(track->period + (command == SLIDE_UP ? -data : data), SHORTEST_PERIOD, 0x7000);
    if (slides && (command == GLIDE || command == GLIDE_AND_FADE) && track->wanted_period)
        track->period = clamp(track->wanted_period, track->period - track->glide, track->period + track->glide);
    if (slides && (command == FADE || command == OLD_FADE || command == GLIDE_AND_FADE || command == VIBRATO_AND_FADE))
        track->volume = clamp(track->volume + ((data >> 4) ?: -(data & 15)), 0, LOUDEST);
    if (command == CUT && tick == data)
        track->volume = 0;
    *volume = track->volume;
    switch (command) {
    case ARPEGGIO:
        return data ? period_of(track, track->note + (tick % 3 == 0 ? data & 15 : tick % 3 == 1 ? data >> 4 : 0)) : track->period;
    case TREMOLO:
        *volume = clamp(*volume + sine[track->tremolo_phase / 4 % 32] * (track->tremolo & 15) / 32, 0, LOUDEST);
        track->tremolo_phase += track->tremolo >> 4 << 1;
        return track->period;
    case VIBRATO: case LIGHT_VIBRATO: case VIBRATO_AND_FADE: {
        int swing = sine[track->vibrato_phase / 4 % 32] * (track->vibrato & 15);
        track->vibrato_phase += track->vibrato >> 4 << 1;
        return track->period + (swing >> (command == LIGHT_VIBRATO ? 6 : 5));
    }
    default: return track->period;
    }
}

static void let_go(struct Track *track)
{
    if (track->hold >= 0 && !track->hold--) {
        if (track->synth)
            track->volumes.at = track->decay, track->volumes.wait = 0;
        else if (!(track->fade = track->decay))
            stop_note(track);
    }
    track->volume = max(track->volume - track->fade, 0);
}

static void wait_lines(int lines)
{
    for (UBYTE line = custom.vhposr >> 8; lines--; line = custom.vhposr >> 8)
        while (line == custom.vhposr >> 8) {}
}

static void start_channels(void)
{
    UWORD starting = 0;
    for (int i = 0; i < TRACKS; i++) {
        struct Track *track = &tracks[i];
        if (!track->start)
            continue;
        bool is_wave = track->synth && track->start == quiet;
        custom.dmacon = DMAF_AUD0 << i;
        custom.aud[i].ac_ptr = is_wave ? track->loop : track->start;
        custom.aud[i].ac_len = is_wave ? track->loop_words : track->start_words;
        starting |= DMAF_AUD0 << i;
        track->start = NULL;
    }
    if (starting) {
        wait_lines(LINES_TO_STOP);
        custom.dmacon = DMAF_SETCLR | starting;
        wait_lines(LINES_TO_START);
    }
    for (int i = 0; i < TRACKS; i++)
        if (tracks[i].loop)
            custom.aud[i].ac_ptr = tracks[i].loop, custom.aud[i].ac_len = tracks[i].loop_words;
}

void play_tick(struct Module *playing)
{
    module = playing;
    if (++module->tick >= module->song->ticks_per_line) {
        module->tick = 0;
        if (lingering)
            lingering--;
        else
            play_line();
    }
    for (int i = 0; i < TRACKS; i++) {
        struct Track *track = &tracks[i];
        let_go(track);
        WORD volume, period = run_command(track, module->tick, &volume);
        if (track->synth)
            run_synth(track, &period, &volume);
        volume = volume * (module->song->track_volumes[i] * module->song->volume) >> 12;
        custom.aud[i].ac_per = max(period, SHORTEST_PERIOD);
        custom.aud[i].ac_vol = fade_lines ? volume * fade_left / fade_lines : volume;
    }
    start_channels();
    if (!module->is_playing)
        silence();
}

void silence(void)
{
    custom.dmacon = DMAF_AUDIO;
    for (int i = 0; i < TRACKS; i++)
        custom.aud[i].ac_vol = 0;
    memset(tracks, 0, sizeof tracks);
    repeat_line = repeats = lingering = 0;
}

void start_fading(UWORD lines)
{
    Disable();
    fade_left = fade_lines = min(lines, 0x7FFF);
    Enable();
}
