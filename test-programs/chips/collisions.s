| CLXDAT, with sprites that are written by hand and so stand as columns.

    .include "check.i"

    .macro column sprite, x
    move.w #\x / 2,SPR\sprite\()POS(a6)
    move.w #0,SPR\sprite\()CTL(a6)
    move.w #0,SPR\sprite\()DATB(a6)
    move.w #0xFF00,SPR\sprite\()DATA(a6)
    .endm

    .macro look wanted, clxcon
    move.w #\clxcon,CLXCON(a6)
    await_line 0x20
    move.l #SCRATCH,BPL1PT(a6)
    tst.w CLXDAT(a6)
1:  cmp.b #0x60,VHPOSR(a6)
    bne 1b
    expect_bits \wanted, 0x7FFF, CLXDAT(a6)
    .endm

ENSP1 = 0x1000
NEVER = 0x00C3                      | planes 1 and 2 must be set, and 2 never is

| One plane, the same in every line, whose second word is set.
    lea SCRATCH,a0
    move.l #0x0000FFFF,(a0)+
    .rept 9
    clr.l (a0)+
    .endr
    move.w #-40,BPL1MOD(a6)
    move.l #0x408150C1,DIWSTRT(a6)
    move.l #0x003800D0,DDFSTRT(a6)
    move.w #BPU,BPLCON0(a6)
    move.w #SETCLR+BPLEN,DMACON(a6)

| Sprites that touch but do not overlap, and then overlap.
    column 0, 0xC0
    column 2, 0xC8
    look 0, NEVER
    column 2, 0xC6
    look 1<<9, NEVER

| An odd sprite only counts if it is enabled.
    column 2, 0xE0
    column 1, 0xE0
    look 0, NEVER
    look 1<<9, NEVER+ENSP1

| With plane 1 alone compared, the even planes match everywhere, and the odd ones on its word.
    look (1<<0)+(1<<5)+(1<<6), 0x0041
    column 0, 0x90
    look (1<<0)+(1<<1)+(1<<5)+(1<<6), 0x0041
    done
