| The tune: sixteen bars in D major, at 125 beats a minute.
|
| Channels 0 and 3, the bass and the harp, are heard on the left. Channels 1 and 2, the melody and
| the brushes, are heard on the right.

BASS_SAMPLES = 64
MELODY_SAMPLES = 32
HARP_SAMPLES = 32
NOISE_SAMPLES = 4096

    .macro instrument wave, samples, part, peak, decay, vibrato
1:  dc.w    \wave - 1b, \samples / 2, \part - 1b, \peak * 256, \decay, \vibrato
    .endm

instruments:
    instrument bass_wave, BASS_SAMPLES, bass, 46, 246, 0
    instrument melody_wave, MELODY_SAMPLES, melody, 56, 252, 2
    instrument noise_wave, NOISE_SAMPLES, brushes, 18, 170, 0
    instrument harp_wave, HARP_SAMPLES, harp, 26, 218, 0

| Equal temperament in hundredths of a hertz; "s" is sharp.
    .macro pitch name, fourth_octave
    .irp octave, 1, 2, 3, 4, 5
PITCH_\name\octave = (\fourth_octave << \octave) / 16
    .endr
    .endm

    pitch   Cs, 27718
    pitch   D, 29366
    pitch   E, 32963
    pitch   Fs, 36999
    pitch   G, 39200
    pitch   A, 44000
    pitch   B, 49388

| Pairs of a note and its length in sixteenths, for a wave of SAMPLES samples.
    .macro notes name, sixteenths, more:vararg
    .ifc \name, rest
    dc.w    0
    .else
    dc.w    (200 * COLOUR_CLOCK_HZ / (SAMPLES * PITCH_\name) + 1) / 2
    .endif
    dc.w    \sixteenths * TICKS_A_SIXTEENTH
    .ifnb \more
    notes   \more
    .endif
    .endm

SAMPLES = MELODY_SAMPLES
melody:
    notes   Fs5,6,  E5,2,  D5,4,  A4,4
    notes   Cs5,4,  D5,2,  E5,6,  A4,4
    notes   D5,6,  Cs5,2,  B4,4,  Fs5,4
    notes   G5,4,  Fs5,2,  E5,2,  D5,4,  B4,4
    notes   A4,2,  D5,2,  Fs5,2,  A5,6,  Fs5,4
    notes   E5,6,  Fs5,2,  E5,2,  Cs5,2,  A4,4
    notes   B4,2,  D5,2,  G5,4,  Fs5,2,  E5,2,  D5,4
    notes   E5,14,  rest,2
    notes   Fs5,3,  Fs5,3,  G5,2,  Fs5,4,  D5,4
    notes   G5,3,  G5,3,  A5,2,  G5,4,  D5,4
    notes   Fs5,3,  A5,3,  Fs5,2,  D5,4,  Fs5,4
    notes   E5,8,  Cs5,2,  D5,2,  E5,4
    notes   G5,6,  Fs5,2,  E5,4,  B4,4
    notes   D5,3,  E5,3,  G5,2,  B4,4,  D5,4
    notes   E5,4,  A5,4,  G5,2,  Fs5,2,  E5,2,  Cs5,2
    notes   D5,14,  rest,2
    dc.w    0, 0

| Calls a macro with each bar's chord: two bass notes, and four for the harp.
    .macro chords bar
    \bar    D2, A2,  D4, Fs4, A4, D5
    \bar    Cs2, A2,  Cs4, E4, A4, Cs5
    \bar    B1, Fs2,  B3, D4, Fs4, B4
    \bar    G1, D2,  B3, D4, G4, B4
    \bar    D2, A2,  A3, D4, Fs4, A4
    \bar    A1, E2,  A3, Cs4, E4, A4
    \bar    G1, D2,  G3, B3, D4, G4
    \bar    A1, E2,  A3, Cs4, E4, G4
    \bar    B1, Fs2,  B3, D4, Fs4, B4
    \bar    G1, D2,  B3, D4, G4, B4
    \bar    D2, A2,  A3, D4, Fs4, A4
    \bar    A1, E2,  A3, Cs4, E4, A4
    \bar    E2, B2,  B3, E4, G4, B4
    \bar    G2, D2,  B3, D4, G4, B4
    \bar    A2, E2,  A3, Cs4, E4, G4
    \bar    D2, A1,  A3, D4, Fs4, A4
    dc.w    0, 0
    .endm

    .macro bass_bar root, other, unused:vararg
    notes   \root,6,  \root,2,  \other,4,  \root,2,  \other,2
    .endm

    .macro harp_bar root, other, n1, n2, n3, n4
    .irp note, \n1, \n2, \n3, \n4, \n3, \n2, \n1, \n2, \n3, \n4, \n3, \n2, \n1, \n3, \n4, \n3
    notes   \note,1
    .endr
    .endm

SAMPLES = BASS_SAMPLES
bass:
    chords  bass_bar

SAMPLES = HARP_SAMPLES
harp:
    chords  harp_bar

| Noise played slowly is a thud, quickly a hiss.
THUD = 2400
SNARE = 420
HISS = 128
brushes:
    .irp period, THUD, HISS, SNARE, HISS, THUD, THUD, SNARE
    dc.w    \period, 2 * TICKS_A_SIXTEENTH
    .endr
    dc.w    HISS, TICKS_A_SIXTEENTH, HISS, TICKS_A_SIXTEENTH
    dc.w    0, 0

| One cycle with the given amplitudes of its harmonics.
    .macro wave samples, amplitudes:vararg
PHASE = 0
    .rept \samples
LEVEL = 0
HARMONIC = 1
    .irp amplitude, \amplitudes
    compute_sine HARMONIC*PHASE
LEVEL = LEVEL + \amplitude * SINE
HARMONIC = HARMONIC + 1
    .endr
    dc.b    LEVEL / 256
PHASE = PHASE + 256 / \samples
    .endr
    .endm

bass_wave:
    wave    BASS_SAMPLES, 76, 40, 22, 10, 6
melody_wave:
    wave    MELODY_SAMPLES, 92, 20, 30, 6, 14, 0, 6
harp_wave:
    wave    HARP_SAMPLES, 84, 36, 12, 10

noise_wave:
SEED = 1
    .rept NOISE_SAMPLES
SEED = (SEED * 25173 + 13849) & 0xFFFF
    dc.b    SEED >> 8
    .endr
