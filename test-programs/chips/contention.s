| What bitplane DMA leaves to the CPU.
|
| 1,000 reads of chip RAM, eight clocks each from ROM, and the loop round them, take
| (1000 * 8 + 100 * 10) / 10 = 900 E clocks, which is 20 lines.

    .include "check.i"

    .macro time mode
    move.w #\mode,BPLCON0(a6)
    await_line 60
    start_watch
    moveq #99,d1
1:  .rept 10
    tst.w (a0)
    .endr
    dbra d1,1b
    stop_watch d0
    .endm

    lea SCRATCH,a0
    move.l #0x2C812CC1,DIWSTRT(a6)
    move.l #0x003800D0,DDFSTRT(a6)
    move.w #SETCLR+BPLEN,DMACON(a6)

    time 0
    expect 908, d0, 8

| Four lores planes take only the odd slots, and cost a read one slot after each turn of the loop.
    time 4*BPU
    expect 925, d0, 15

| Four hires planes take all 160 slots of the picture, and leave 67 of 227.
    time HIRES+4*BPU
    expect 900*227/67, d0, 150
    done
