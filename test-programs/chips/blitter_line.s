| Line mode, in a bitmap that is two words wide.

    .include "check.i"

ROW = 4
SUD = 0x10
SUL = 0x08
AUL = 0x04
SING = 0x02
SIGN = 0x40

| A line from (x, y) that goes `long` pixels along one axis and `short` along the other.
    .macro line x, y, long, short, mode, texture=0xFFFF
    lea SCRATCH,a0
    .rept 4
    clr.l (a0)+
    .endr
    .set error, 4 * \short - 2 * \long
    move.w #((\x & 15) << 12) + USEA+USEC+USED + 0xCA,BLTCON0(a6)
    move.w #0xF000 + LINE + \mode + ((error >> 8) & SIGN),BLTCON1(a6)
    move.w #\texture,BLTBDAT(a6)
    move.w #error,BLTAPTL(a6)
    move.w #4 * (\short - \long),BLTAMOD(a6)
    move.w #4 * \short,BLTBMOD(a6)
    move.l #SCRATCH + \y * ROW + \x / 16 * 2,BLTCPT(a6)
    move.l #SCRATCH + \y * ROW + \x / 16 * 2,BLTDPT(a6)
    move.w #(\long + 1) * 64 + 2,BLTSIZE(a6)
    await_blit
    .endm

    move.w #SETCLR+BLTEN,DMACON(a6)
    move.l #-1,BLTAFWM(a6)
    move.w #0x8000,BLTADAT(a6)
    move.w #ROW,BLTCMOD(a6)
    move.w #ROW,BLTDMOD(a6)

| Right and a little down, across the edge of a word.
    line 12, 0, 7, 1, SUD
    expect 0x000F, SCRATCH
    expect 0xF000, SCRATCH+ROW+2

| Left and a little up, with one dot a row.
    line 19, 1, 7, 1, SUD+SUL+AUL+SING
    expect 0x1000, SCRATCH+ROW+2
    expect 0x0001, SCRATCH

| Down and a little right.
    line 0, 0, 3, 1, 0
    expect 0x8000, SCRATCH+ROW
    expect 0x4000, SCRATCH+2*ROW
    expect 0x4000, SCRATCH+3*ROW

| The texture begins at the bit that B's shift names.
    line 0, 2, 15, 0, SUD, 0xF0A1
    expect 0xF0A1, SCRATCH+2*ROW
    done
