| Interrupt requests: how a CIA's reaches Paula and is withdrawn, and when the CPU's own is taken.
|
| The figures are a real PAL A500's, from the measurements of HakatomOy/amiga-hardware-probes.

    .include "check.i"
    .include "timing.i"

| Reads INTREQR after a pad. Without one, the read begins a slot before the end of the E clock in
| which timer A first reads as reloaded.
    .macro requested wanted, pad
    prepare 7
    move.w #INT_EXTER,INTREQ(a6)
    await_line 64
    move.b #CR_RUNMODE+CR_LOAD+CR_START,CRA(a5)
    e_clocks 9, 8
    tst.b PRB(a5)
    \pad
    expect_bits \wanted, INT_EXTER, INTREQR(a6)
    .endm

    move.b #ICR_SETCLR+ICR_TA,ICR(a5)

| The request cannot be read a slot before that E clock ends, and can four slots after. That the
| edge lies at two follows from their counts of differing cases.
    requested 0
    requested 0, nop
    requested INT_EXTER, "exg d2,d3"
    requested INT_EXTER, "lsr.w #2,d2"

| Paula's bit cannot be cleared until ICR has been read, not even if the CIA's mask is.
    move.w #INT_EXTER,INTREQ(a6)
    expect_bits INT_EXTER, INT_EXTER, INTREQR(a6)
    move.b #ICR_TA,ICR(a5)
    move.w #INT_EXTER,INTREQ(a6)
    expect_bits INT_EXTER, INT_EXTER, INTREQR(a6)
    tst.b ICR(a5)
    move.w #INT_EXTER,INTREQ(a6)
    expect_bits 0, INT_EXTER, INTREQR(a6)

| However soon ICR shows an underflow, its request does not come back after that reading.
    move.b #ICR_SETCLR+ICR_TA,ICR(a5)
    .irp clocks, 11, 12, 13
    prepare 7
    move.b #CR_RUNMODE+CR_LOAD+CR_START,CRA(a5)
    e_clocks \clocks, 8
    move.b ICR(a5),d0
    move.w #INT_EXTER,INTREQ(a6)
    expect_byte 0x80+ICR_TA, d0
    expect_bits 0, INT_EXTER, INTREQR(a6)
    .endr

| A request that the CPU writes or unmasks is taken only after the STOP that follows.
    .macro after_stop bit, first, second
    move.w #SETCLR+INTEN,INTENA(a6)
    move.w #SETCLR+\bit,\first(a6)
    move.w #SETCLR+\bit,d0
    lea \second(a6),a0
    lea 1f(pc),a1
    move.w #0x2000,sr
    move.w d0,(a0)
    stop #0x2000
1:  expect 0, d1
    .endm

    lea interrupt(pc),a0
    move.l a0,0x68
    move.l a0,0x6C
    move.l a0,0x78
    .irp bit, INT_PORTS, INT_COPER, INT_EXTER
    after_stop \bit, INTENA, INTREQ
    after_stop \bit, INTREQ, INTENA
    .endr
    done

| Goes on at A1, with how far from there the CPU was interrupted in D1.
interrupt:
    move.w #ALL_BITS,INTENA(a6)
    move.w #ALL_BITS,INTREQ(a6)
    move.l 2(sp),d1
    sub.l a1,d1
    addq.l #6,sp
    jmp (a1)
