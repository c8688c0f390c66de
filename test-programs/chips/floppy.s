| The drive's wires, and reading and writing by DMA. Wants a formatted disk, and overwrites track 2.

    .include "check.i"

SYNC = 0x4489
BUFFER = SCRATCH
WORDS = 6400
IDLE = 0xFF - DSKMOTOR - DSKSEL0

    .macro transfer dsklen
    move.l #BUFFER,DSKPT(a6)
    move.w #\dsklen,DSKLEN(a6)
    move.w #\dsklen,DSKLEN(a6)
    await_request INT_DSKBLK
    move.w #0x4000,DSKLEN(a6)
    .endm

| The motor is latched as the drive is selected.
    st PRB(a5)
    st DDRB(a5)
    move.b #0xFF-DSKMOTOR,PRB(a5)
    move.b #IDLE,PRB(a5)
1:  btst #5,PRA(a4)
    bne 1b
    expect_byte 0, PRA(a4), DSKTRACK0

| A step leaves track 0, and tells the drive that it has a disk.
    move.b #IDLE-DSKDIREC,PRB(a5)
    move.b #IDLE-DSKDIREC-DSKSTEP,PRB(a5)
    move.b #IDLE-DSKDIREC,PRB(a5)
    await_line 10
    await_line 10
    expect_byte DSKTRACK0+DSKCHANGE, PRA(a4), DSKTRACK0+DSKCHANGE

| A sector, sync words and all, is 544 words of 112 colour clocks.
    move.w #SETCLR+DSKEN,DMACON(a6)
    move.w #SETCLR+MFMPREC+WORDSYNC+FAST,ADKCON(a6)
    move.w #SYNC,DSKSYNC(a6)
    move.w #WORDSYNC,ADKCON(a6)
    start_watch
    transfer 0x8000+544
    stop_watch d0
    expect 544*112/5+30, d0, 60

| The header holds $FF and the number of the track, odd bits first.
    move.w #SETCLR+WORDSYNC,ADKCON(a6)
    transfer 0x8000+8
    lea BUFFER,a0
    cmp.w #SYNC,(a0)
    bne 2f
    addq.l #2,a0
2:  expect_bits 0x5501, 0x5555, (a0)
    expect_bits 0x5500, 0x5555, 4(a0)

| A track with a second sync word that is four cells off the rhythm of the first.
    lea BUFFER,a0
    move.w #WORDS-1,d0
3:  move.w #0xAAAA,(a0)+
    dbra d0,3b
    copy pattern, pattern_end, BUFFER+WORDS
    move.w #WORDSYNC,ADKCON(a6)
    transfer 0xC000+WORDS

| The read begins after the first, and begins a new word after the second.
    move.w #SETCLR+WORDSYNC,ADKCON(a6)
    transfer 0x8000+4
    expect 0x2A52, BUFFER
    expect 0xA448, BUFFER+2
    expect 0x5125, BUFFER+4
    done

pattern:
    dc.w SYNC, 0x2A52, 0xA448, 0x9512, 0x52AA
pattern_end:
