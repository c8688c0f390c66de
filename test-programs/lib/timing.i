| Macros for checks that must be exact to the slot or to the E clock. They run from the ROM.

| The access to a CIA that follows ends so many E clocks after the one before. `busy` is the CPU's
| clocks that the two instructions have between their accesses.
    .macro e_clocks count, busy
    .rept ((\count) * 10 - 14 - \busy) / 4
    nop
    .endr
    .endm

| Stops timer A of CIA B, loads it, and forgets what has happened.
    .macro prepare latch
    move.b #0,CRA(a5)
    move.b #\latch,TALO(a5)
    move.b #0,TAHI(a5)
    tst.b ICR(a5)
    .endm

| Timer B counts the underflows of timer A, from 255 down.
    .macro count_underflows
    move.b #0,CRB(a5)
    st TBLO(a5)
    st TBHI(a5)
    move.b #CR_COUNT_A+CR_LOAD+CR_START,CRB(a5)
    .endm

| The next instruction's operand, if it is at an offset from A6, is read in the slot in which VHPOSR
| gives `beam`. The shift takes a slot for each that is missing.
    .macro reach beam
1:  cmp.w #(\beam) - 48,VHPOSR(a6)
    bcs 1b
    move.w #(\beam) - 9,d6
    sub.w VHPOSR(a6),d6
    lsr.w d6,d6
    .endm
