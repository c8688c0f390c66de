| The level of each source, the master switch, and the serial port's interrupt.

    .include "check.i"

    .macro raise level, bits
    moveq #0,d0
    move.w #SETCLR+\bits,INTREQ(a6)
    nop
    nop
    nop
    expect \level<<8, d0
    .endm

    lea 0x64,a0
    .rept 6
    move.l #handler,(a0)+
    .endr
    move.w #SETCLR+0x3FFF,INTENA(a6)
    move.w #0x2000,sr
    await_line 10
    raise 0, INT_SOFT
    move.w #ALL_BITS,INTREQ(a6)
    move.w #SETCLR+INTEN,INTENA(a6)
    raise 1, INT_SOFT
    raise 2, INT_PORTS
    raise 3, INT_COPER+INT_TBE
    raise 4, INT_AUD3+INT_BLIT
    raise 5, INT_DSKSYN
    raise 6, INT_EXTER+INT_RBF
    move.w #INTEN,INTENA(a6)

| A word leaves the buffer at once; the next waits until ten bits of 100 colour clocks have gone.
    move.w #99,SERPER(a6)
    move.w #0x10D,SERDAT(a6)
    await_request INT_TBE
    start_watch
    move.w #0x10D,SERDAT(a6)
    expect_bits 0, TBE+TSRE, SERDATR(a6)
    await_request INT_TBE
    stop_watch d0
    expect 195, d0, 12
    done

handler:
    move.w sr,d0
    and.w #0x0700,d0
    move.w #ALL_BITS,INTREQ(a6)
    rte
