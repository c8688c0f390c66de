| Writes to a bitplane pointer that are lost to the plane's own fetch.
|
| The figures are a real PAL A500's, from the measurements of HakatomOy/amiga-hardware-probes.

    .include "check.i"

LIST = SCRATCH + 0x100
ZEROS = 0x1A000
ONES = 0x19000                      | differs from ZEROS in the low word
HIGH_ONES = 0x5A000                 | and this in the high word

| The Copper turns a plane from zeros to ones, after a wait for each even slot from 176 to 208.
| Each has a bit in `wanted`, set if the write is lost and so no collision is seen.
    .macro lost wanted, plane, register, value
    move.w #0x41 << (\plane - 1),CLXCON(a6)
    move.l #(\register << 16) + \value,LIST+4
    bsr sweep
    expect (\wanted)&0xFFFF, d3
    swap d3
    expect (\wanted)>>16, d3
    .endm

    lea ZEROS,a0
    moveq #0,d0
    bsr fill
    moveq #-1,d0
    lea ONES,a0
    bsr fill
    lea HIGH_ONES,a0
    bsr fill
    move.l #0xFFFFFFFE,LIST
    move.l #0xFFFFFFFE,LIST+8
    move.l #LIST,COP1LC(a6)
    move.l #0x2C81F4C1,DIWSTRT(a6)
    move.l #0x003800D0,DDFSTRT(a6)
    move.w #2*BPU+DBLPF,BPLCON0(a6)
    move.w #SETCLR+BPLEN+COPEN,DMACON(a6)

| Either half is lost if it is written in the slot before that plane's fetch.
    lost 0x11111, 2, BPL2PTL, ONES&0xFFFF
    lost 0x11111, 2, BPL2PTH, HIGH_ONES>>16
    lost 0x04444, 1, BPL1PTL, ONES&0xFFFF
    done

| Gathers the results in D3, the last slot's first.
sweep:
    await_line 0x30
    moveq #0x30,d2
    moveq #0,d3
    move.w #208+1,d4
1:  bsr next_line
    move.l #ZEROS,BPL1PT(a6)
    move.l #ZEROS,BPL2PT(a6)
    bsr next_line
    tst.w CLXDAT(a6)
    move.b d2,LIST
    move.b d4,LIST+1
    move.w #0,COPJMP1(a6)
    bsr next_line
    bsr next_line
    move.w CLXDAT(a6),d0
    not.w d0
    lsr.w #1,d0
    addx.l d3,d3
    subq.w #2,d4
    cmp.w #176,d4
    bcc 1b
    rts

    .include "sweep.i"
