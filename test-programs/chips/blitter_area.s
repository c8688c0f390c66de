| The blitter's data path: shifts, masks, modulos, minterms, direction, the zero flag and fills.

    .include "check.i"

SOURCE = SCRATCH
TARGET = SCRATCH + 0x100

    .macro blit con0, con1, rows, words, from=SOURCE, to=TARGET
    move.l #((\con0) << 16) + \con1,BLTCON0(a6)
    move.l #\from,BLTAPT(a6)
    move.l #\to,BLTDPT(a6)
    move.w #\rows * 64 + \words,BLTSIZE(a6)
    await_blit
    .endm

    copy words, words_end, SOURCE
    move.w #SETCLR+BLTEN,DMACON(a6)
    move.l #-1,BLTAFWM(a6)
    move.l #0,BLTAMOD(a6)

| What is shifted out of one row comes into the next, and the first word gets zeros.
    blit 0x4000+USEA+USED+0xF0, 0, 2, 2
    expect 0x0123, TARGET
    expect 0x4567, TARGET+2
    expect 0x89AB, TARGET+4
    expect_bits 0, BZERO, DMACONR(a6)
    expect_bits INT_BLIT, INT_BLIT, INTREQR(a6)

| Descending, the shift goes left.
    blit 0x4000+USEA+USED+0xF0, DESC, 1, 2, SOURCE+2, TARGET+2
    expect 0x2345, TARGET
    expect 0x6780, TARGET+2

| The masks come before the shift, and a row of one word gets both. Modulos follow each row.
    move.l #0x0FFFFFF0,BLTAFWM(a6)
    move.l #0x00020004,BLTAMOD(a6)
    blit 0x4000+USEA+USED+0xF0, 0, 2, 1
    expect 0x0023, TARGET
    expect 0x00AB, TARGET+6
    move.l #-1,BLTAFWM(a6)
    move.l #0,BLTAMOD(a6)

| With these constants, each bit of the result is one bit of the minterm.
    move.w #0xF0F0,BLTADAT(a6)
    move.w #0xCCCC,BLTBDAT(a6)
    move.w #0xAAAA,BLTCDAT(a6)
    blit USED+0xCA, 0, 1, 1
    expect 0xCACA, TARGET

| Without D nothing is written, but the zero flag still tells.
    blit USEA, 0, 1, 2
    expect 0xCACA, TARGET
    expect_bits BZERO, BZERO, DMACONR(a6)

| Fills. The first three are the examples of the Hardware Reference Manual.
    blit USEA+USED+0xF0, DESC+IFE, 1, 1, SOURCE+8
    expect 0b0011110000011000, TARGET
    blit USEA+USED+0xF0, DESC+EFE, 1, 1, SOURCE+8
    expect 0b0001110000001000, TARGET
    blit USEA+USED+0xF0, DESC+IFE+FCI, 1, 1, SOURCE+8
    expect 0b1110011111111111, TARGET

| The fill carries on into the next word, but not into the next row.
    blit USEA+USED+0xF0, DESC+IFE, 1, 2, SOURCE+12, TARGET+2
    expect 0xFF00, TARGET+2
    expect 0x001F, TARGET
    blit USEA+USED+0xF0, DESC+IFE, 2, 1, SOURCE+12, TARGET+2
    expect 0xFFF0, TARGET
    done

words:
    dc.w 0x1234, 0x5678, 0x9ABC, 0xDEF0, 0b0010010000011000, 0x0010, 0x0100
words_end:
