| Bitplane DMA that is switched on in the middle of a line.
|
| The figures are a real PAL A500's, from the measurements of HakatomOy/amiga-hardware-probes.

    .include "check.i"
    .include "timing.i"

| That machine has an ECS Agnus. The first one does not start late, so it has nothing to show.
    btst #5,VPOSR(a6)
    beq pass
    move.l #0x2C81F4C1,DIWSTRT(a6)
    move.l #0x003800D0,DDFSTRT(a6)
    move.w #2*BPU,BPLCON0(a6)

| The fetch begins in an even slot. That decides which readings of a polling loop are held up, and
| so where the loop ends two lines later.
    await_line 0x40
    reach 0x424E
    move.w VHPOSR(a6),d0
    move.w #SETCLR+DMAEN+BPLEN,DMACON(a6)
2:  move.w VHPOSR(a6),d0
    cmp.w #0x4420,d0
    bcs.s 2b
    expect 0x4438, VHPOSR(a6)
    done
