| What WinUAE's change log reports of a real Paula and real CIAs. The exact slots are vAmiga's too.

    .include "check.i"
    .include "timing.i"

LIST = SCRATCH

    copy causes, last, LIST
    move.l #LIST,COP1LC(a6)
    move.w #CDANG,COPCON(a6)
    move.w #20,AUD0PER(a6)
    move.l #USEA << 16,BLTCON0(a6)
    move.w #SETCLR+COPEN+BLTEN,DMACON(a6)
    lea interrupt(pc),a0
    move.l a0,0x6C

| Reads a request where VHPOSR gives `beam`.
    .macro readable wanted, source, beam
    await_line 64
    move.w #\source,INTREQ(a6)
    reach \beam
    expect_bits \wanted, \source, INTREQR(a6)
    .endm

| A channel's request comes a slot after its word has been played, here for 40 slots.
    readable 0, INT_AUD0, 0x4267+40
    readable INT_AUD0, INT_AUD0, 0x4268+40

| A request from within the chips reaches the CPU a slot sooner after it can be read than one that is
| written. D4 is 1 if it is only taken after the instruction that follows the window.
    .macro taken wanted, source, beam
    moveq #0,d4
    lea 3f(pc),a1
    await_line 64
    move.w #\source,INTREQ(a6)
    move.w #SETCLR+INTEN+\source,INTENA(a6)
    reach \beam
    move.w #0x2000,sr
    moveq #1,d4
2:  bra 2b
3:  expect \wanted, d4
    .endm

    readable 0, INT_COPER, 0x4466
    readable INT_COPER, INT_COPER, 0x4467
    taken 1, INT_COPER, 0x4466
    taken 0, INT_COPER, 0x4467
    readable 0, INT_BLIT, 0x4670
    readable INT_BLIT, INT_BLIT, 0x4671
    taken 1, INT_BLIT, 0x466F
    taken 0, INT_BLIT, 0x4670
    move.w #COPEN,DMACON(a6)

| A period of 0 is 65,536 slots, so a word lasts 26,214 E clocks.
    move.w #0,AUD1PER(a6)
    move.w #0,AUD1DAT(a6)
    await_request INT_AUD1
    start_watch
    await_request INT_AUD1
    stop_watch d0
    expect 26214, d0, 10

| Each `dma` is in the middle of a line, far from the channel's slot.
    .macro dma value, line
    reach 256*\line+0x60
    move.w #\value,DMACON(a6)
    .endm

    .macro play words
    move.w #\words,AUD2LEN(a6)
    await_line 64
    dma SETCLR+AUD2EN, 65
    .endm

    .macro requested wanted, line
    reach 256*\line+0xD0
    expect_bits \wanted, INT_AUD2, INTREQR(a6)
    .endm

| A channel that is switched on in a line's last two slots is too late for the next line's fetch.
| This is not from the log, but from vAmiga alone.
    .macro start_at wanted, beam
    await_line 64
    move.w #INT_AUD2,INTREQ(a6)
    reach \beam
    move.w #SETCLR+AUD2EN,DMACON(a6)
    requested \wanted, 0x42
    dma AUD2EN, 0x44
    .endm

    move.w #1000,AUD2PER(a6)
    start_at INT_AUD2, 0x41E3
    start_at 0, 0x41E4

| A channel that is switched off and on again within a word misses that.
    play 100
    dma AUD2EN, 69
    move.w #INT_AUD2,INTREQ(a6)
    dma SETCLR+AUD2EN, 71
    requested 0, 90
    dma AUD2EN, 91

| If it has stopped with its last word fetched and not played, the next start requests at once.
    .macro restart wanted, words
    play \words
    dma AUD2EN, 70
    reach 0x6400
    move.w #INT_AUD2,INTREQ(a6)
    reach 0x6520
    move.w #SETCLR+AUD2EN,DMACON(a6)
    requested \wanted, 0x65
    dma AUD2EN, 0x70
    .endm

    restart 0, 100
    restart INT_AUD2, 1

| With no drive the disk's shift register holds zeros. A sync word that comes to match them requests
| the interrupt, and one that matched already does not.
    move.w #1,DSKSYNC(a6)
    .irp wanted, INT_DSKSYN, 0
    move.w #INT_DSKSYN,INTREQ(a6)
    move.w #0,DSKSYNC(a6)
    expect_bits \wanted, INT_DSKSYN, INTREQR(a6)
    .endr

| Writing the middle byte does not stop the time of day, and writing the high one does.
    .macro lines_counted wanted, register
    await_line 64
    move.b #0,TODLO(a5)
    move.b #0,\register(a5)
    reach 0x4680
    expect_byte \wanted, TODLO(a5), 0xFC
    .endm

    move.b #0,CRB(a5)
    lines_counted 4, TODMID
    lines_counted 0, TODHI

| The carry out of its low twelve bits comes late, and the alarm sees the value in between.
    move.b #CR_ALARM,CRB(a5)
    move.b #0,TODHI(a5)
    move.b #0x10,TODMID(a5)
    move.b #0,TODLO(a5)
    move.b #0,CRB(a5)
    move.b #0x1F,TODMID(a5)
    tst.b ICR(a5)
    move.b #0xFE,TODLO(a5)
    await_line 80
    expect_byte ICR_ALRM, ICR(a5), ICR_ALRM

| CNT is high while nothing drives it, so timer B counts timer A's underflows under it too.
    prepare 3
    count_underflows
    move.b #CR_COUNT_A+CR_INMODE+CR_START,CRB(a5)
    move.b #CR_RUNMODE+CR_LOAD+CR_START,CRA(a5)
    e_clocks 12, 8
    expect_byte 255-1, TBLO(a5)

| On the half of the bus that the chosen CIA does not drive, the last prefetch lingers: here a NOP.
    lea PRA+1(a5),a0
    move.b (a0),d0
    nop
    expect_byte 0x71, d0
    done

interrupt:
    move.w #ALL_BITS,INTENA(a6)
    addq.l #6,sp
    jmp (a1)

causes:
    cwait 0x42, 0x60
    cmove AUD0DAT, 0
    cmove INTREQ, INT_AUD0
    cwait 0x44, 0x60
    cmove INTREQ, SETCLR+INT_COPER
    cwait 0x46, 0x60
    cmove BLTSIZE, 64+1
    cend
last:
