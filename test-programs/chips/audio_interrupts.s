| The audio state machine, as its interrupts show it.
|
| A word at period 500 lasts 1,000 colour clocks, which is 200 E clocks.

    .include "check.i"

    move.l #SCRATCH,AUD0LC(a6)
    move.w #10,AUD0LEN(a6)
    move.w #500,AUD0PER(a6)

| The first interrupt comes within two lines, and then one for each pass through the sample.
    start_watch
    move.w #SETCLR+AUD0EN,DMACON(a6)
    await_request INT_AUD0
    stop_watch d0
    expect 50, d0, 50
    await_request INT_AUD0
    start_watch
    await_request INT_AUD0
    stop_watch d0
    expect 1995, d0, 10

| Switched off and on within a period, the channel carries on.
    await_request INT_AUD0
    start_watch
    move.w #AUD0EN,DMACON(a6)
    move.w #SETCLR+AUD0EN,DMACON(a6)
    await_request INT_AUD0
    stop_watch d0
    expect 1995, d0, 10

| Without DMA a word is played when it is written, and each asks for the next.
    move.w #500,AUD1PER(a6)
    move.w #0,AUD1DAT(a6)
    await_request INT_AUD1
    start_watch
    await_request INT_AUD1
    stop_watch d0
    expect 195, d0, 10

| A channel that modulates the period hands its words to the next, which then plays at 250.
    move.w #250,SCRATCH+0x100
    move.l #SCRATCH+0x100,AUD2LC(a6)
    move.w #1,AUD2LEN(a6)
    move.w #500,AUD2PER(a6)
    move.w #10,AUD3LEN(a6)
    move.w #500,AUD3PER(a6)
    move.w #SETCLR+USE2P3,ADKCON(a6)
    move.w #SETCLR+AUD2EN+AUD3EN,DMACON(a6)
    .rept 3
    await_request INT_AUD3
    .endr
    start_watch
    await_request INT_AUD3
    stop_watch d0
    expect 995, d0, 10
    done
