| The CIAs' shift register as it sends: when a byte is done, and how many can wait.
|
| The figures are a real PAL A500's, from the measurements of HakatomOy/amiga-hardware-probes.

    .include "check.i"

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
    done
