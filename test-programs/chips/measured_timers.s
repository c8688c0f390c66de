| The CIAs' timers: reloading, changing the input, the cascade, and the pin on port B.
|
| The figures are a real PAL A500's, from the measurements of HakatomOy/amiga-hardware-probes.

    .include "check.i"
    .include "timing.i"

| A timer that already runs is held for three E clocks by a forced load, as one that starts is.
    prepare 200
    move.b #CR_LOAD+CR_START,CRA(a5)
    e_clocks 12, 12
    move.b #CR_LOAD+CR_START,CRA(a5)
    e_clocks 8, 8
    expect_byte 195, TALO(a5)

| The period is the latch plus 1, and in place of 0 the latch is read once more.
    .irp latch, 1, 3, 15
    .irp counts, \latch - 1, \latch, \latch + 1, \latch + 2, 2 * \latch + 1, 2 * \latch + 3
    .set left, \latch - (\counts) % (\latch + 1)
    prepare \latch
    move.b #CR_LOAD+CR_START,CRA(a5)
    e_clocks "\counts + 3", 8
    .if left
    expect_byte left, TALO(a5)
    .else
    expect_byte \latch, TALO(a5)
    .endif
    .endr
    .endr

| But a timer that is stopped at 0 stays there.
    prepare 15
    move.b #CR_LOAD+CR_START,CRA(a5)
    e_clocks 16, 12
    move.b #0,CRA(a5)
    e_clocks 6, 8
    expect_byte 0, TALO(a5)

| After its input has been changed, timer B counts two more E clocks, whether it runs on or not.
    move.b #200,TBLO(a5)
    move.b #0,TBHI(a5)
    .irp control, CR_INMODE, CR_COUNT_A, CR_COUNT_A+CR_START
    move.b #CR_LOAD+CR_START,CRB(a5)
    e_clocks 13, 12
    move.b #\control,CRB(a5)
    e_clocks 8, 8
    expect_byte 200-10-2, TBLO(a5)
    .endr

| And it misses two when it is changed to the E clock.
    move.b #CR_COUNT_A+CR_LOAD+CR_START,CRB(a5)
    e_clocks 8, 12
    move.b #CR_START,CRB(a5)
    e_clocks 10, 8
    expect_byte 200-8, TBLO(a5)

| Timer B counts an underflow two E clocks after the first reading that shows timer A reloaded.
    .irp counted, 0, 1
    prepare 15
    count_underflows
    move.b #CR_LOAD+CR_START,CRA(a5)
    e_clocks 19+\counted, 8
    expect_byte 255-\counted, TBLO(a5)
    .endr

| A one-shot timer that its high byte starts reads as stopped from that same reading on.
    .macro one_shot latch, clocks, control
    prepare \latch
    move.b #CR_RUNMODE,CRA(a5)
    move.b #0,TAHI(a5)
    e_clocks \clocks, 8
    expect_byte \control, CRA(a5)
    .endm

    one_shot 0, 3, CR_RUNMODE
    one_shot 1, 3, CR_RUNMODE+CR_START
    one_shot 1, 4, CR_RUNMODE
    one_shot 3, 5, CR_RUNMODE+CR_START

| With a latch of 1 it underflows once.
    prepare 1
    count_underflows
    move.b #CR_RUNMODE,CRA(a5)
    move.b #0,TAHI(a5)
    e_clocks 12, 8
    expect_byte 255-1, TBLO(a5)

| Between pulses the pin is low, whatever the port's own bit and its direction are.
    st PRB(a5)
    .irp direction, 0x00, 0xFF
    move.b #\direction,DDRB(a5)
    prepare 3
    move.b #CR_PBON+CR_RUNMODE+CR_LOAD+CR_START,CRA(a5)
    e_clocks 12, 8
    expect_byte 0, PRB(a5), PB6
    .endr

| A toggling pin goes high at each start, and changes with the reading that shows the reload.
    .macro toggled level, clocks
    prepare 34
    move.b #CR_OUTMODE+CR_PBON+CR_LOAD+CR_START,CRA(a5)
    e_clocks \clocks, 8
    expect_byte \level, PRB(a5), PB6
    .endm

    toggled 0, 37
    toggled PB6, 36
    toggled 0, 37+34
    toggled PB6, 37+35

| That of a one-shot timer with a latch of 0 changes once.
    prepare 0
    move.b #CR_OUTMODE+CR_PBON+CR_RUNMODE,CRA(a5)
    move.b #0,TAHI(a5)
    e_clocks 12, 8
    expect_byte 0, PRB(a5), PB6

| It underflows twice in a row, though.
    prepare 0
    count_underflows
    move.b #CR_OUTMODE+CR_PBON+CR_RUNMODE,CRA(a5)
    move.b #0,TAHI(a5)
    e_clocks 12, 8
    expect_byte 255-2, TBLO(a5)

| It is the second underflow that stops it: two E clocks after the write it still runs.
    prepare 0
    move.b #CR_RUNMODE,CRA(a5)
    move.b #0,TAHI(a5)
    expect_byte CR_RUNMODE+CR_START, CRA(a5)

| Underflows that follow without a gap are one pulse, so the pin goes low once and stays there,
| also after the timer has been stopped.
    .irp clocks, 10, 11
    prepare 0
    move.b #CR_OUTMODE+CR_PBON+CR_LOAD+CR_START,CRA(a5)
    e_clocks \clocks, 8
    expect_byte 0, PRB(a5), PB6
    move.b #CR_OUTMODE+CR_PBON,CRA(a5)
    e_clocks 8, 8
    expect_byte 0, PRB(a5), PB6
    .endr
    done
