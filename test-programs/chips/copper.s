| The Copper's WAIT, SKIP, jump and forbidden registers. It reports by requesting interrupts.

    .include "check.i"

    .macro run list
    move.l #SCRATCH + \list - lists,COP1LC(a6)
    await_line 0
    await_line 250
    move.w #ALL_BITS,INTREQ(a6)
    await_line 250
    .endm

REPORTS = INT_SOFT + INT_COPER + INT_DSKBLK

    copy lists, lists_end, SCRATCH
    move.l #SCRATCH + second - lists,COP2LC(a6)
    move.l #SCRATCH,COP1LC(a6)
    move.w d0,COPJMP1(a6)
    move.w #SETCLR+COPEN,DMACON(a6)

| The request comes just after the position, and polling for it takes up to 30 colour clocks.
    await_line 10
    move.w #ALL_BITS,INTREQ(a6)
1:  btst #4,INTREQR+1(a6)
    beq 1b
    expect 0x6480+25, VHPOSR(a6), 12

    run skips
    expect_bits INT_COPER, REPORTS, INTREQR(a6)
    run jumps
    expect_bits INT_DSKBLK, REPORTS, INTREQR(a6)
    run dangerous
    expect_bits INT_COPER, REPORTS, INTREQR(a6)
    move.w #2,COPCON(a6)
    run dangerous
    expect_bits INT_COPER+INT_SOFT, REPORTS, INTREQR(a6)
    done

lists:
    cwait 0x64, 0x80
    cmove INTREQ, SETCLR+INT_COPER
    cend
skips:
    cwait 0x40
    dc.w 0x3001, 0xFFFF             | has been passed
    cmove INTREQ, SETCLR+INT_SOFT
    dc.w 0x5001, 0xFFFF             | has not
    cmove INTREQ, SETCLR+INT_COPER
    cend
jumps:
    cmove COPJMP2, 0
    cmove INTREQ, SETCLR+INT_SOFT
second:
    cmove INTREQ, SETCLR+INT_DSKBLK
    cend
dangerous:
    cmove INTREQ, SETCLR+INT_COPER
    cmove BLTCON0, 0
    cmove INTREQ, SETCLR+INT_SOFT
    cend
lists_end:
