/* Synthetic sounds. Each has two small programs, one for its volume and one for its wave and pitch.
 * A byte below 128 sets the volume or the wave; the others are commands, most with one argument. */
#include "med.h"

enum { SPD = 0xF0, WAI, CHD, CHU, JUMP_OTHER = 0xFA, HLT, JMP = 0xFE, END };
enum { EN1 = 0xF4, EN2, EST };
enum { VBD = 0xF4, VBS, RES, VWF, ARP = 0xFC, ARE };
enum { ENVELOPE_BYTES = 128, WOBBLE_BYTES = 32 };

void start_synth(struct Track *track, const struct Synth *synth)
{
    track->synth = synth;
    track->volumes = (struct Program){.speed = synth->volume_speed};
    /* The line's command may have chosen where to begin. */
    track->waves = (struct Program){0, track->command == 0xE ? track->data : 0, synth->wave_speed};
    track->synth_volume = LOUDEST;
    track->bend = track->chord_start = track->wobble_depth = track->wobble_speed = track->wobble_phase = 0;
    track->envelope = NULL;
    track->wobble_wave = sine;
}

static const struct Wave *wave_numbered(const struct Track *track, UBYTE number, int least_bytes)
{
    const struct Synth *synth = track->synth;
    bool is_wave = number < synth->wave_count && (number || synth->type == SYNTHETIC);
    return is_wave && 2 * synth->waves[number]->words >= least_bytes ? synth->waves[number] : NULL;
}

static UBYTE next_byte(struct Program *program, const UBYTE *list) { return list[program->at++ % LIST_BYTES]; }

static void obey_for_volume(struct Track *track, UBYTE code)
{
    if (code <= LOUDEST) {
        track->synth_volume = code;
    } else if (code == EN1 || code == EN2) {
        const struct Wave *wave = wave_numbered(track, next_byte(&track->volumes, track->synth->volume_list), ENVELOPE_BYTES);
        track->envelope = wave ? wave->data : NULL;
        track->envelope_at = 0;
        track->loops_envelope = code == EN2;
    } else if (code == EST) {
        track->envelope = NULL;
    }
}

static void obey_for_wave(struct Track *track, UBYTE code)
{
    const UBYTE *list = track->synth->wave_list;
    const struct Wave *wave;
    switch (code) {
    case VBD: track->wobble_depth = next_byte(&track->waves, list); break;
    case VBS: track->wobble_speed = next_byte(&track->waves, list) + 1; break;
    case RES: track->bend = 0; break;
    case VWF:
        if ((wave = wave_numbered(track, next_byte(&track->waves, list), WOBBLE_BYTES)))
            track->wobble_wave = wave->data;
        break;
    case ARP:
        track->chord_start = track->chord_at = track->waves.at;
        while (track->waves.at < LIST_BYTES && next_byte(&track->waves, list) < 0x80) {}
        break;
    default:
        if ((wave = wave_numbered(track, code, 2)))
            track->loop = wave->data, track->loop_words = wave->words;
    }
}

/* Runs a program up to the next thing that takes time. */
static void step(struct Track *track, struct Program *program, struct Program *other, const UBYTE *list,
                 void (*obey)(struct Track *, UBYTE))
{
    if (program->wait && --program->wait)
        return;
    for (int steps = 0; steps < LIST_BYTES; steps++) {
        UBYTE code = next_byte(program, list);
        switch (code) {
        case END: case HLT: program->at--; return;
        case WAI: program->wait = next_byte(program, list); return;
        case JMP: program->at = next_byte(program, list); break;
        case SPD: program->speed = next_byte(program, list); break;
        case CHD: program->slope = -next_byte(program, list); break;
        case CHU: program->slope = next_byte(program, list); break;
        case JUMP_OTHER: other->at = next_byte(program, list), other->wait = 0; break;
        default:
            obey(track, code);
            if (code < 0x80)
                return;
        }
    }
}

static bool is_due(struct Program *program)
{
    bool is_due = program->countdown <= 1;
    program->countdown = is_due ? program->speed : program->countdown - 1;
    return is_due;
}

void run_synth(struct Track *track, WORD *period, WORD *volume)
{
    const struct Synth *synth = track->synth;
    if (is_due(&track->volumes)) {
        track->synth_volume = clamp(track->synth_volume + track->volumes.slope, 0, LOUDEST);
        if (track->envelope) {
            track->synth_volume = (track->envelope[track->envelope_at] + 128) / 4;
            track->envelope_at = (track->envelope_at + 1) % ENVELOPE_BYTES;
            track->envelope = track->envelope_at || track->loops_envelope ? track->envelope : NULL;
        }
        step(track, &track->volumes, &track->waves, synth->volume_list, obey_for_volume);
    }
    if (is_due(&track->waves)) {
        track->bend -= track->waves.slope;
        step(track, &track->waves, &track->volumes, synth->wave_list, obey_for_wave);
    }
    if (track->chord_start) {
        *period = period_of(track, track->note + synth->wave_list[track->chord_at++ % LIST_BYTES]);
        if (synth->wave_list[track->chord_at % LIST_BYTES] >= 0x80)
            track->chord_at = track->chord_start;
    }
    *period += track->bend + track->wobble_wave[track->wobble_phase / 16 % WOBBLE_BYTES] * track->wobble_depth / 256;
    track->wobble_phase += track->wobble_speed;
    *volume = *volume * track->synth_volume / LOUDEST;
}
