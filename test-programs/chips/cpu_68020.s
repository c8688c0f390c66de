| What the 68020 adds that takes more than one instruction to see. Wants an A1200.

    .arch 68020
    .cpu 68020
    .include "check.i"

VECTORS = SCRATCH + 0x400
CODE = SCRATCH + 0x800
MASTER_STACK = SCRATCH + 0xC00
FLAGS = 0x1F

| The handler leaves a frame's format word in D0, its status register in D1, the low word of an
| instruction's address in D2 and its own stack pointer in D3. It goes on at A3.
    .macro catch
    moveq #0,d0
    lea 6f(pc),a3
    .endm

    lea VECTORS,a0
    movec a0,vbr
    moveq #63,d0
1:  move.l #handler,(a0)+
    dbra d0,1b

| Frames: four words for a trap, six for a division by zero, and line F without a coprocessor.
    catch
    trap #3
6:  expect 0x008C, d0
    expect SCRATCH-8, d3
    catch
    moveq #0,d4
5:  divu d4,d4
6:  expect 0x2014, d0
    expect 5b-start+8, d2
    catch
    dc.w 0xF280, 0
6:  expect 0x002C, d0

| MOVE from SR is privileged; the master bit stays in user mode, and chooses the stack.
    catch
    lea MASTER_STACK,a0
    movec a0,msp
    move.w #0x1700,sr
    move.w sr,d0
6:  expect 0x0020, d0
    expect_bits 0x1700, 0xFF00, d1
    expect MASTER_STACK-8, d3

| An interrupt on the master stack leaves a throwaway frame on the interrupt stack.
    catch
    move.w #SETCLR+INTEN+INT_SOFT,INTENA(a6)
    move.w #SETCLR+INT_SOFT,INTREQ(a6)
    stop #0x3000
6:  expect 0x1064, d0
    expect SCRATCH-8, d3
    move.w #ALL_BITS,INTENA(a6)

| T0 traces the jump, and not what comes before it.
    catch
    move.w #0x6700,sr
    moveq #1,d4
5:  bra.w 6f
6:  expect 0x2024, d0
    expect 5b-start+8, d2

| An operand may be odd, and straddle two long words.
    move.l #0x11223344,SCRATCH+3
    expect 0x2233, SCRATCH+4
    expect 0x3344, SCRATCH+5

| A field wraps round a register, and a width of -1 is 31.
    moveq #0x10,d0
    moveq #-1,d2
    bfextu d0{2:d2},d1
    expect 0x20, d1

| CAS compares as CMP does. A signed division that overflows clears the carry.
    clr.w SCRATCH
    moveq #1,d0
    move.w #0,ccr
    cas.w d0,d1,SCRATCH
    move.w ccr,d4
    expect 0b01001, d4
    expect 0, d0
    move.l #0x7FFFFFFF,d0
    move.w #1,ccr
    divs #1,d0
    move.w ccr,d4
    expect_bits 0b10, 0b11, d4

| A module gets its data in the register that it names, and gives that back with its arguments.
    moveq #7,d4
    clr.w -(sp)
    callm #2,module
    expect 0x1234, d0
    expect 7, d4
    expect SCRATCH, sp

| The cache goes on with old code until it is cleared.
    moveq #1,d0
    movec d0,cacr
    move.l #0x70014E75,CODE         | MOVEQ #1,D0 and RTS
    jsr CODE
    move.w #0x7002,CODE
    jsr CODE
    expect 1, d0
    moveq #9,d0
    movec d0,cacr
    jsr CODE
    expect 2, d0

| From the cache, 1,000 turns of these loops take a real A1200 6, 7, 16 and 8 clocks each. There
| are 20 in an E clock, and refresh adds a little.
    .macro time clocks, misalign, body
    start_watch
    move.w #999,d1
    .balignw 4, 0x4E71
    .rept \misalign
    nop
    .endr
1:  \body
    dbra d1,1b
    stop_watch d0
    expect \clocks*1003/20+2, d0, 5
    .endm

    lea SCRATCH,a0
    time 6, 1
    time 7, 0
    time 16, 0, "move.w (a0),d0"
    time 8, 0, "move.w d0,(a0)"
    done

handler:
    move.w 6(sp),d0
    move.w (sp),d1
    move.w 10(sp),d2
    move.l sp,d3
    move.w #0x2700,sr
    lea SCRATCH,sp
    jmp (a3)

module:
    dc.l 0, entry, 0x1234
entry:
    dc.w 0x4000                     | D4
    move.l d4,d0
    rtm d4
