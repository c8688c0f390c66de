| The CIAs' shift register as it sends: when a byte is done, and how many can wait.
|
| The figures are a real PAL A500's, from the measurements of HakatomOy/amiga-hardware-probes.

    .include "check.i"
    .include "timing.i"

| Starts to send a byte, with timer A at a period of `latch` plus 1.
    .macro send_byte latch
    prepare \latch
    move.b #CR_SPMODE,CRA(a5)
    count_underflows
    move.b #0xA5,SDR(a5)
    move.b #CR_SPMODE+CR_LOAD+CR_START,CRA(a5)
    .endm

    .macro await_underflow number
1:  cmp.b #255-\number,TBLO(a5)
    bhi 1b
    .endm

    .macro sent_by underflow, flag
    await_underflow \underflow
    expect_byte \flag, ICR(a5), ICR_SP
    .endm

| A byte takes sixteen underflows.
    send_byte 31
    sent_by 14, 0
    sent_by 16, ICR_SP
    sent_by 56, 0

| A byte that is written meanwhile does not disturb it, and follows without a gap. Of two such
| bytes only one is sent.
    .irp writes, 1, 2
    send_byte 31
    await_underflow 4
    move.b #0x5A,SDR(a5)
    .if \writes == 2
    await_underflow 8
    move.b #0x3C,SDR(a5)
    .endif
    sent_by 18, ICR_SP
    sent_by 30, 0
    sent_by 32, ICR_SP
    sent_by 56, 0
    .endr

| The bit is set five E clocks after the reading that first shows the fifteenth reload, whatever
| the period. The sixteenth underflow is still to come.
    .irp latch, 15, 31
    .irp set, 0, 1
    send_byte \latch
    e_clocks "15 * (\latch + 1) + 6 + \set", 8
    expect_byte \set*ICR_SP, ICR(a5), ICR_SP
    .endr
    .endr

| A byte that has waited is done sixteen underflows later.
    .irp set, 0, 1
    send_byte 15
    e_clocks 70, 12
    move.b #0x5A,SDR(a5)
    e_clocks 220, 8
    tst.b ICR(a5)
    e_clocks "31 * 16 + 6 + \set - 290", 8
    expect_byte \set*ICR_SP, ICR(a5), ICR_SP
    .endr
    done
