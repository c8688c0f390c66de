| Mirrors, the overlay and the registers of the controller ports, with 512K of chip and slow RAM.

    .include "check.i"

    move.w #0x1234,SCRATCH
    expect 0x1234, 0x80000+SCRATCH
    expect 0x1234, 0x180000+SCRATCH
    move.w #0x5678,0xC00000+SCRATCH
    move.b #0x9A,0xC00001+SCRATCH
    expect 0x569A, 0xC00000+SCRATCH
    expect 0x1234, SCRATCH

| Above slow RAM the registers repeat, which is how a Kickstart finds its end.
    move.w #SETCLR+INT_SOFT,0xC8F000+INTENA
    expect INT_SOFT, INTENAR(a6)

| A byte that is written to a register fills both halves.
    move.b #0x82,INTENA+1(a6)
    expect INT_SOFT+0x0282, INTENAR(a6)

    move.w #0,2
    bset #0,PRA(a4)
    move.w 2,d0
    bclr #0,PRA(a4)
    expect SCRATCH, d0
    expect 0, 2

| JOYTEST loads all but the two low bits of each counter.
    move.w #0xA854,JOYTEST(a6)
    expect_bits 0xA854, 0xFCFC, JOY0DAT(a6)
    expect_bits 0xA854, 0xFCFC, JOY1DAT(a6)

| The pot pins read as they are driven.
    move.w #0xEB00,POTGO(a6)
    await_line 10
    expect 0x4100, POTGOR(a6)
    done
