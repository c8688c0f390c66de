| The CIAs' timers, time of day and interrupt register.

    .include "check.i"

| Writing the high byte starts a one-shot timer, which stops at its latch.
    move.b #CR_RUNMODE,CRA(a4)
    move.b #100,TALO(a4)
    start_watch
    move.b #0,TAHI(a4)
1:  btst #0,CRA(a4)
    bne 1b
    stop_watch d0
    expect 110, d0, 5
    expect_byte 100, TALO(a4)

| A source that is not enabled shows, but interrupts nobody; reading clears it.
    expect_bits 0, INT_PORTS, INTREQR(a6)
    expect_byte ICR_TA, ICR(a4), 0x83
    expect_byte 0, ICR(a4), 0x83

| A period is the latch plus one: timer B counts 100 periods of 10.
    move.b #0,CRA(a4)
    move.b #9,TALO(a4)
    move.b #0,TAHI(a4)
    move.b #99,TBLO(a4)
    move.b #0,TBHI(a4)
    move.b #0x40+CR_RUNMODE+CR_START,CRB(a4)
    move.b #ICR_SETCLR+ICR_TB,ICR(a4)
    start_watch
    move.b #CR_START,CRA(a4)
1:  btst #3,INTREQR+1(a6)
    beq 1b
    stop_watch d0
    expect 1010, d0, 6
    move.b #0,CRA(a4)

| The request cannot be cleared while the CIA still makes it.
    move.w #INT_PORTS,INTREQ(a6)
    expect_bits INT_PORTS, INT_PORTS, INTREQR(a6)
    expect_byte 0x80+ICR_TA+ICR_TB, ICR(a4), 0x83
    move.w #INT_PORTS,INTREQ(a6)
    expect_bits 0, INT_PORTS, INTREQR(a6)

| CIA B counts lines. Reading the high byte holds the others still.
    await_line 10
    move.b #0,TODHI(a5)
    move.b #0,TODMID(a5)
    move.b #0,TODLO(a5)
1:  cmp.b #110,VHPOSR(a6)
    bne 1b
    tst.b TODHI(a5)
    await_line 10
    expect_byte 0, TODMID(a5)
    moveq #0,d0
    move.b TODLO(a5),d0
    expect 100, d0, 1

| A write that makes the time equal to the alarm rings it.
    move.b #CR_ALARM,CRB(a4)
    move.b #1,TODHI(a4)
    move.b #2,TODMID(a4)
    move.b #0x77,TODLO(a4)
    move.b #0,CRB(a4)
    move.b #1,TODHI(a4)
    move.b #2,TODMID(a4)
    tst.b ICR(a4)
    move.b #0x77,TODLO(a4)
    nop
    expect_byte ICR_ALRM, ICR(a4), ICR_ALRM
    done
