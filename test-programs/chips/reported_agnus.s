| What WinUAE's change log reports of a real Agnus. The Copper makes the writes that race the
| blitter, since its slots are exact.

    .include "check.i"
    .include "timing.i"

LIST = SCRATCH
SOURCE = SCRATCH + 0x1000
TARGET = SCRATCH + 0x2000
SLOW_RAM = 0xC00000
ECS_AGNUS = 5                       | in the high byte of VPOSR

| The Copper starts a blit, lets so many MOVEs pass, and then writes a register.
    .macro race size, moves, register, value
    bra 2f
1:  cwait 64, 64
    cmove BLTSIZE, \size
    .rept \moves
    cmove NOOP, 0
    .endr
    cmove \register, \value
    cend
2:  copy 1b, 2b, LIST
    await_line 20
    move.w #SETCLR+COPEN,DMACON(a6)
    await_line 100
    move.w #COPEN,DMACON(a6)
    .endm

    move.w #CDANG,COPCON(a6)
    move.l #LIST,COP1LC(a6)
    move.w #SETCLR+BLTEN+BLTPRI,DMACON(a6)
    move.l #-1,BLTAFWM(a6)
    move.w #0x1111,BLTADAT(a6)
    move.w #0,BLTAMOD(a6)

| The last word is written after the blit has ended. It is lost if D has been switched off by then,
| or line mode on.
    .macro last_word wanted, moves, register, value
    clr.w TARGET
    move.l #(USED+0xF0) << 16,BLTCON0(a6)
    move.l #TARGET,BLTDPT(a6)
    race 64+1, \moves, \register, \value
    expect \wanted, TARGET
    .endm

    last_word 0, 1, BLTCON0, 0xF0
    last_word 0x1111, 2, BLTCON0, 0xF0
    last_word 0, 1, BLTCON1, LINE
    last_word 0x1111, 2, BLTCON1, LINE

| A write to a pointer is lost if that channel has the very next slot. With A, C and D, a word takes
| three of the slots that the Copper leaves, so that is true of one MOVE in three.
    .macro moved wanted, moves
    move.l #(USEA+USEC+USED+0xF0) << 16,BLTCON0(a6)
    move.l #SOURCE,BLTAPT(a6)
    move.l #TARGET,BLTDPT(a6)
    race 64+8, \moves, BLTAPTL, SOURCE+0x100
    expect \wanted, TARGET+14
    .endm

    lea SOURCE+0x100,a0
    .rept 4
    clr.l -0x100(a0)
    move.l #-1,(a0)+
    .endr
    moved 0xFFFF, 1
    moved 0, 2
    moved 0xFFFF, 3

| Beyond 512K of chip RAM, the DMA of an ECS Agnus finds slow RAM, and that of an OCS one chip RAM.
    move.w #1,SOURCE
    move.w #2,SLOW_RAM+SOURCE
    move.l #(USEA+USED+0xF0) << 16,BLTCON0(a6)
    move.l #0x80000+SOURCE,BLTAPT(a6)
    move.l #TARGET,BLTDPT(a6)
    move.w #64+1,BLTSIZE(a6)
    await_blit
    btst #ECS_AGNUS,VPOSR(a6)
    beq 1f
    subq.w #1,TARGET
1:  expect 1, TARGET

| The Copper's restart takes the first slot of a frame. So with its fetches and refresh, a read that
| misses the frame's last free slot has to wait until slot 7.
    .macro read_at_top wanted, pad
    await_line 312
    reach 0x38D0
    moveq #\pad,d0
    lsr.w d0,d0
    expect_bits \wanted, 0xFF, VHPOSR(a6)
    .endm

    copy moves, last, LIST
    move.w #SETCLR+COPEN,DMACON(a6)
    read_at_top 3, 17
    read_at_top 7+5, 18
    done

moves:
    .rept 8
    cmove NOOP, 0
    .endr
    cend
last:
