| The length of a frame, with and without interlace, for whichever standard Agnus reports.

    .include "check.i"

LOF = 0x8000

| Gives the number of the frame's last line in D0, less 50 on PAL, and its VPOSR in D1.
    .macro last_line
    await_line 10
1:  btst #0,VPOSR+1(a6)
    beq 1b
    moveq #0,d0
2:  move.l VPOSR(a6),d2
    cmp.w d0,d2
    blo 4f
    move.l d2,d0
4:  btst #16,d2
    bne 2b
    move.l d0,d1
    swap d1
    lsr.w #8,d0
    add.w #256,d0
    btst #12,d1
    bne 3f
    sub.w #50,d0
3:
    .endm

    await_line 10
    move.w #LOF,VPOSW(a6)
    last_line
    expect 262, d0
    expect_bits LOF, LOF, d1

    move.w #LACE,BPLCON0(a6)
    await_line 10
    move.w VPOSR(a6),d3
    await_line 10
    move.w VPOSR(a6),d4
    eor.w d3,d4
    expect_bits LOF, LOF, d4

| A short frame stays short once interlace is off.
    move.w #0,BPLCON0(a6)
    move.w #0,VPOSW(a6)
    last_line
    expect 261, d0

| 200 lines take 45,400 colour clocks on PAL, and 45,500 on NTSC, where every other line is long.
    await_line 10
    start_watch
1:  cmp.b #210,VHPOSR(a6)
    bne 1b
    stop_watch d0
    btst #12,d1
    beq 2f
    sub.w #20,d0
2:  expect 45400/5-15, d0, 8     | starting the watch takes about 15
    done
