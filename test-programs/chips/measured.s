| Figures of a real PAL A500, as HakatomOy/amiga-hardware-probes measured them in October 2026.
|
| That machine ran its code from chip RAM, so this does too. What counts in each check is the
| number of clocks between two accesses, which is the same as it was there.

    .include "check.i"

IN_RAM = 0x8000
BEAMS = SCRATCH + 2                 | two readings of VHPOSR, on either side of A3
FIRST = -2
SECOND = 2
WORD = SCRATCH + 0x100

| The access to a CIA that follows ends so many E clocks after the one before. `busy` is the CPU's
| clocks that the two instructions have between their accesses; four more are left for refresh.
    .macro e_clocks count, busy
    .rept ((\count) * 10 - 14 - \busy) / 4
    nop
    .endr
    .endm

| From the first reading of the beam to the second, in colour clocks.
    .macro elapsed register
    moveq #0,\register
    move.b SECOND(a3),\register
    sub.b FIRST(a3),\register
    mulu #227,\register
    moveq #0,d6
    move.b SECOND+1(a3),d6
    add.w d6,\register
    move.b FIRST+1(a3),d6
    sub.w d6,\register
    .endm

    copy start, last, IN_RAM
    jmp IN_RAM + in_ram - start
in_ram:
    lea BEAMS,a3
    lea interrupt(pc),a0
    move.l a0,0x64
    move.l a0,0x6C

| Eight E clocks after its high byte has started a one-shot timer, it has counted five.
    move.b #CR_RUNMODE,CRA(a4)
    move.b #40,TALO(a4)
    await_line 64
    move.b #0,TAHI(a4)
    e_clocks 8, 8
    move.b TALO(a4),d0
    expect_byte 35, d0

| A timer that runs for 28 E clocks from its loading, and after a pause for 7, has counted 32.
    await_line 64
    move.b #CR_LOAD+CR_RUNMODE+CR_START,CRA(a4)
    e_clocks 28, 12
    move.b #0,CRA(a4)
    e_clocks 10, 12
    move.b #CR_START,CRA(a4)
    e_clocks 7, 8
    move.b TALO(a4),d0
    expect_byte 8, d0

| It counts twice more after it has been stopped.
    await_line 64
    move.b #CR_LOAD+CR_START,CRA(a4)
    e_clocks 6, 8
    move.b TALO(a4),d0
    e_clocks 6, 12
    move.b #0,CRA(a4)
    e_clocks 4, 8
    sub.b TALO(a4),d0
    expect_byte 8, d0

| While it runs it never reads as zero.
    move.b #3,TALO(a4)
    move.b #CR_LOAD+CR_START,CRA(a4)
    moveq #0,d0
    moveq #99,d1
1:  move.b TALO(a4),d2
    bset d2,d0
    e_clocks 5, 24
    dbra d1,1b
    expect 0x0E, d0

| The interrupt bit outlasts the mask that let it be set.
    move.b #ICR_SETCLR+ICR_TA,ICR(a4)
    move.b #0,CRA(a4)
    move.b #ICR_TA,ICR(a4)
    expect_byte 0x80+ICR_TA, ICR(a4), 0x83

| The Copper waits for slot 64 and requests an interrupt. A stopped CPU's handler reads the beam 37
| slots later if it stopped on an odd slot, and 38 if on an even one.
    .macro wake_up pad
    await_line 80
    move.w #INT_SOFT,INTREQ(a6)
    .rept 20
    nop
    .endr
    \pad
    move.w VHPOSR(a6),d0
    stop #0x2000
    and.w #1,d0
    add.w SECOND(a3),d0
    expect 0x6040+38, d0
    .endm

    lea request(pc),a0
    move.l a0,COP1LC(a6)
    move.w #SETCLR+INTEN+INT_SOFT,INTENA(a6)
    move.w #SETCLR+COPEN,DMACON(a6)
    wake_up nop
    wake_up "exg d2,d3"
    move.w #COPEN,DMACON(a6)

| Clearing 22 words by 220 rows from the middle of a line takes 9,898 or 9,899 slots up to the
| handler of a stopped CPU, and 9,923 to 9,934 under a CPU that polls, where Lorraine's range is
| wider by up to five slots each way.
    .macro start_clear pad
    move.l #USED << 16,BLTCON0(a6)
    move.l #0x10000,BLTDPT(a6)
    move.w #220*64+22,d1
    await_line 64
    .rept 28 + \pad
    nop
    .endr
    move.w VHPOSR(a6),FIRST(a3)
    move.w d1,BLTSIZE(a6)
    tst.w FIRST(a3)
    .endm

    move.w #SETCLR+BLTEN,DMACON(a6)
    .irp pad, 1, 2, 3
    move.w #SETCLR+INT_BLIT,INTENA(a6)
    start_clear \pad
    stop #0x2000
    elapsed d0
    expect 9899, d0, 1
    move.w #INT_BLIT,INTENA(a6)
    start_clear \pad
    bra.s 1f
    nop
1:  await_blit
    move.w VHPOSR(a6),SECOND(a3)
    move.w #INT_BLIT,INTREQ(a6)
    elapsed d0
    expect 9928, d0, 10
    .endr

| A line leaves its texture in B's shifter, where an area blit that does not load B finds it: after
| one pixel shifted, and after more rotated.
    .macro left_in_b wanted, texture, shift, pixels
    move.l #((\shift) << 12) + LINE,BLTCON0(a6)
    move.w #\texture,BLTBDAT(a6)
    move.w #\pixels*64+2,BLTSIZE(a6)
    await_blit
    move.l #(USED+0xCC) << 16,BLTCON0(a6)
    move.l #WORD,BLTDPT(a6)
    move.w #64+1,BLTSIZE(a6)
    await_blit
    expect \wanted, WORD
    .endm

    left_in_b 0x0000, 0x0001, 1, 1
    left_in_b 0x014A, 0xA55A, 7, 1
    left_in_b 0x0024, 0x1248, 7, 1
    left_in_b 0x6A95, 0xA55A, 7, 2
    left_in_b 0x4920, 0x1248, 0, 3
    done

interrupt:
    move.w VHPOSR(a6),SECOND(a3)
    move.w #INT_SOFT+INT_BLIT,INTREQ(a6)
    rte

request:
    dc.w 0x6041, 0xFFFE, INTREQ, SETCLR+INT_SOFT, 0xFFFF, 0xFFFE
last:
