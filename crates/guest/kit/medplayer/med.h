/* medplayer.library, after the interface and the file formats MMD0 and MMD1 that Teijo Kinnunen
 * published. It plays four tracks of samples and synthetic sounds, and no MIDI. */
#pragma once
#include "amiga/iffparse.h"
#include "support.h"

enum { ID_MMD0 = MAKE_ID('M', 'M', 'D', '0'), ID_MMD1 };
enum { TRACKS = 4, INSTRUMENTS = 63, LOUDEST = 64, LIST_BYTES = 128, MOST_WAVES = 64 };

struct Song {
    /* The loop is in words. */
    struct Defaults { UWORD loop_start, loop_length; UBYTE midi_channel, midi_preset, volume; BYTE transposition; } defaults[INSTRUMENTS];
    UWORD blocks, length;
    UBYTE sequence[256];
    UWORD tempo;
    BYTE transposition;
    UBYTE flags, flags2, ticks_per_line, track_volumes[16], volume, instruments;
};
enum { FLAG_FILTERON = 1, FLAG_VOLHEX = 0x10, FLAG_STSLIDE = 0x20, FLAG2_BMASK = 0x1F, FLAG2_BPM = 0x20 };

/* Types 1 to 6 hold the same sound in several octaves. */
enum { HYBRID = -2, SYNTHETIC, SAMPLE, LAST_OCTAVES_TYPE = 6 };
struct Sample { ULONG length; WORD type; BYTE data[]; };
struct Wave { UWORD words; BYTE data[]; };
/* A hybrid's first wave is a struct Sample. */
struct Synth {
    ULONG length;
    WORD type;
    UBYTE decay, reserved[3];
    UWORD loop_start, loop_length, volume_list_length, wave_list_length;
    UBYTE volume_speed, wave_speed;
    UWORD wave_count;
    UBYTE volume_list[LIST_BYTES], wave_list[LIST_BYTES];
    struct Wave *waves[];
};

struct Extras { UBYTE hold, decay, midi; BYTE finetune; };
struct Expansion { struct Module *next; UBYTE *extras; UWORD extras_count, extras_bytes; };

struct Module {
    LONG id;
    ULONG length;
    struct Song *song;
    ULONG reserved0;
    UBYTE **blocks;
    ULONG reserved1;
    struct Sample **instruments;
    ULONG reserved2;
    struct Expansion *expansion;
    ULONG reserved3;
    /* The player's place, which programs watch. */
    UWORD is_playing, block, line, position;
    WORD unused;
    UBYTE tick, extra_songs;
};

/* A note has three bytes in MMD0, and four in MMD1. */
struct Block { UWORD tracks, lines, note_bytes; const UBYTE *notes; };
struct Block block_of(const struct Module *module, const UBYTE *data);

/* One of a synthetic sound's two programs. */
struct Program { WORD slope; UBYTE at, speed, countdown, wait; };

struct Track {
    UBYTE instrument, note, command, data;
    WORD volume, period, wanted_period;
    BYTE finetune, transposition;
    UBYTE glide, vibrato, vibrato_phase, tremolo, tremolo_phase;
    /* The ticks until the note is let go, or -1; and how fast it then fades. */
    WORD hold;
    UBYTE initial_hold, decay, fade;
    /* What the channel is to start with, if anything, and what it then repeats. */
    const BYTE *start, *loop;
    UWORD start_words, loop_words;

    const struct Synth *synth;
    struct Program volumes, waves;
    WORD synth_volume, bend;
    UWORD chord_start, chord_at, wobble_depth, wobble_speed, wobble_phase, envelope_at;
    const BYTE *envelope, *wobble_wave;
    bool loops_envelope;
};

/* tracks.c */
extern const BYTE sine[32];
WORD period_of(const struct Track *track, int note);
/* Plays one tick of a song. */
void play_tick(struct Module *module);
void silence(void);
void start_fading(UWORD lines);

/* synth.c */
void start_synth(struct Track *track, const struct Synth *synth);
/* Changes a period and a volume as the sound's programs say for this tick. */
void run_synth(struct Track *track, WORD *period, WORD *volume);

/* medplayer.c */
void set_tempo(ULONG tempo);
