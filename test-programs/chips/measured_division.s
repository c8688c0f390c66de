| Division: when it looks for interrupts, its worst overflow, and its speed under six bitplanes.
|
| The figures are a real PAL A500's, from the measurements of HakatomOy/amiga-hardware-probes.

    .include "check.i"
    .include "timing.i"

LIST = SCRATCH + 0x100
IN_RAM = 0x8000
LEAD = 20                           | slots from a call of the copy in RAM to its first reading

| The Copper requests an interrupt at slot 32 of line 67. D4 is 1 if it is only taken after the
| instruction that follows a division, which begins at a fixed distance from `beam`.
    .macro divide wanted, divisor, beam
    moveq #100,d2
    moveq #\divisor,d3
    moveq #0,d4
    lea 3f(pc),a1
    await_line 64
    move.w #INT_COPER,INTREQ(a6)
    reach \beam
    move.w VHPOSR(a6),SCRATCH.w
    move.l d2,d0
    move.w #0x2000,sr
    divs.w d3,d0
    moveq #1,d4
2:  bra 2b
3:  expect \wanted, d4
    .endm

    lea interrupt(pc),a0
    move.l a0,0x6C
    copy request, last, LIST
    move.l #LIST,COP1LC(a6)
    move.w #SETCLR+COPEN,DMACON(a6)
    move.w #SETCLR+INTEN+INT_COPER,INTENA(a6)

| The CPU looks at the end of the division, with the fetch that ends it.
    divide 1, 3, 0x42B3
    divide 0, 3, 0x42B4

| A negative divisor under a positive dividend costs two clocks more, and they come after the look.
    divide 1, -3, 0x42B3
    divide 0, -3, 0x42B4
    move.w #COPEN,DMACON(a6)

| The lowest number divided by -1 overflows, and so is left as it was.
    move.l #0x80000000,d0
    divs.w #-1,d0
    expect 0, d0
    swap d0
    expect 0x8000, d0

| From chip RAM and under six planes, 64 rounds of DIVU take 4,763 to 4,767 slots, and 64 of DIVS
| 5,249 to 5,257, when they begin at these places in a line.
    .macro rounds wanted, slack, loop, position
    lea IN_RAM+\loop-timed,a2
    move.l #0x12345678,d2
    move.w #0x789A,d3
    moveq #63,d4
    await_line 64
    reach 0x4200+\position-LEAD
    jsr IN_RAM
    expect_byte \position, 3(a3)
    moveq #0,d0
    move.b 4(a3),d0
    sub.b 2(a3),d0
    mulu #227,d0
    moveq #0,d1
    move.b 5(a3),d1
    add.w d1,d0
    sub.w #\position,d0
    expect \wanted, d0, \slack
    .endm

    copy timed, request, IN_RAM
    lea SCRATCH,a3
    move.l #0x2C812CC1,DIWSTRT(a6)
    move.l #0x003800D0,DDFSTRT(a6)
    move.w #6*BPU,BPLCON0(a6)
    move.w #SETCLR+BPLEN,DMACON(a6)
    .irp position, 0x61, 0x65, 0x69
    rounds 4765, 2, unsigned, \position
    rounds 5253, 4, signed, \position
    .endr
    done

interrupt:
    addq.l #6,sp
    jmp (a1)

timed:
    move.w VHPOSR(a6),2(a3)
    jsr (a2)
    move.w VHPOSR(a6),4(a3)
    rts

    .irp kind, unsigned, signed
\kind:
    move.l d2,d0
    .ifc \kind, signed
    divs.w d3,d0
    .else
    divu.w d3,d0
    .endif
    dbra d4,\kind
    rts
    .endr

request:
    cwait 67, 32
    cmove INTREQ, SETCLR+INT_COPER
    cend
last:
