| The player. Each of Paula's channels loops one short wave for ever, so a note is only a period
| and a volume that dies away. There are 50 ticks a second: NTSC leaves out every sixth frame.

ALL_VOICES = AUD0EN + AUD1EN + AUD2EN + AUD3EN
TICKS_A_SIXTEENTH = 6
VIBRATO_DELAY = 14                      | ticks

| An instrument. Offsets of its wave and its part count from its start; volumes are in 256ths.
INSTRUMENT_WAVE = 0
INSTRUMENT_WORDS = 2
INSTRUMENT_PART = 4
INSTRUMENT_PEAK = 6
INSTRUMENT_DECAY = 8                    | each tick keeps this many 256ths of the volume
INSTRUMENT_VIBRATO = 10                 | in steps of the period
INSTRUMENT_BYTES = 12

| A voice.
VOICE_PLACE = 0                         | an offset into its part
VOICE_AGE = 2
VOICE_LENGTH = 4
VOICE_PERIOD = 6
VOICE_VOLUME = 8
VOICE_BYTES = 10

    variable voices, 4 * VOICE_BYTES
    variable frames_since_skip

| Calls a routine with A2 at each instrument, A3 at its voice and A4 as far past CUSTOM as its
| channel's registers are past those of channel 0.
    .macro for_each_voice routine
    lea     instruments(pc),a2
    lea     voices(a5),a3
    move.l  a6,a4
    moveq   #4-1,d7
.Lvoice\@:
    bsr.s   \routine
    lea     INSTRUMENT_BYTES(a2),a2
    lea     VOICE_BYTES(a3),a3
    lea     AUD1LC-AUD0LC(a4),a4
    dbra    d7,.Lvoice\@
    .endm

start_music:
    or.b    #LED,CIAA+PRA               | the low-pass filter off
    for_each_voice start_voice
    rts

start_voice:
    move.l  a2,a0
    add.w   INSTRUMENT_WAVE(a2),a0
    move.l  a0,AUD0LC(a4)
    move.w  INSTRUMENT_WORDS(a2),AUD0LEN(a4)
    move.w  #200,VOICE_PERIOD(a3)
    move.w  #200,AUD0PER(a4)
    move.w  #0,AUD0VOL(a4)
    rts

play_music:
    tst.b   is_ntsc(a5)
    beq.s   1f
    addq.w  #1,frames_since_skip(a5)
    cmp.w   #6,frames_since_skip(a5)
    blo.s   1f
    clr.w   frames_since_skip(a5)
    rts
1:  for_each_voice play_voice
    rts

play_voice:
    move.w  VOICE_VOLUME(a3),d0
    mulu    INSTRUMENT_DECAY(a2),d0
    lsr.l   #8,d0
    move.w  d0,VOICE_VOLUME(a3)
    addq.w  #1,VOICE_AGE(a3)
    move.w  VOICE_AGE(a3),d0
    cmp.w   VOICE_LENGTH(a3),d0
    blo.s   1f
    bsr.s   next_note

1:  move.w  VOICE_AGE(a3),d0
    sub.w   #VIBRATO_DELAY,d0
    bpl.s   2f
    moveq   #0,d0
2:  mulu    #28,d0                      | five and a half times a second
    move.w  INSTRUMENT_VIBRATO(a2),d1
    bsr     scaled_sine
    add.w   VOICE_PERIOD(a3),d0
    move.w  d0,AUD0PER(a4)
    moveq   #0,d0
    move.b  VOICE_VOLUME(a3),d0
    move.w  d0,AUD0VOL(a4)
    rts

| A part is pairs of a period and a length in ticks. Period 0 is a rest, and length 0 the end.
next_note:
    move.l  a2,a0
    add.w   INSTRUMENT_PART(a2),a0
    add.w   VOICE_PLACE(a3),a0
    addq.w  #4,VOICE_PLACE(a3)
    move.w  2(a0),VOICE_LENGTH(a3)
    bne.s   1f
    clr.w   VOICE_PLACE(a3)
    bra.s   next_note
1:  clr.w   VOICE_AGE(a3)
    clr.w   VOICE_VOLUME(a3)
    move.w  (a0),d0
    beq.s   2f
    move.w  d0,VOICE_PERIOD(a3)
    move.w  INSTRUMENT_PEAK(a2),VOICE_VOLUME(a3)
2:  rts
