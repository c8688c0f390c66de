| What a line leaves in B's shifter, and what a write to BLTBDAT then makes of it.
|
| The figures are a real PAL A500's, from the measurements of HakatomOy/amiga-hardware-probes.

    .include "check.i"

SOURCE = SCRATCH + 0x100
TARGET = SCRATCH + 0x200

| What an area blit finds in B if it does not load it.
    .macro found_in_b wanted
    move.l #(USED+0xCC) << 16,BLTCON0(a6)
    move.l #TARGET,BLTDPT(a6)
    move.w #64+1,BLTSIZE(a6)
    await_blit
    expect \wanted, TARGET
    .endm

| A line of two pixels for which B fetches the texture.
    .macro fetched_line first, second
    move.w #0,BLTCON1(a6)
    move.w #0,BLTBDAT(a6)
    move.l #(\first << 16) + \second,SOURCE
    move.l #SOURCE,BLTBPT(a6)
    move.w #2,BLTBMOD(a6)
    move.l #((USEB+0xCC) << 16) + LINE,BLTCON0(a6)
    move.w #2*64+2,BLTSIZE(a6)
    await_blit
    .endm

    .macro line texture, shift, pixels, channels=0
    move.w #0,BLTCON1(a6)
    move.w #\texture,BLTBDAT(a6)
    move.l #((\channels+0xCC) << 16) + (\shift << 12) + LINE,BLTCON0(a6)
    move.l #SOURCE,BLTCPT(a6)
    move.l #SOURCE,BLTDPT(a6)
    move.w #\pixels*64+2,BLTSIZE(a6)
    await_blit
    .endm

    move.w #SETCLR+BLTEN,DMACON(a6)

| One pixel shifts the texture, and more rotate it, with or without C. BZERO goes by that word.
    .irp channels, 0, USEC
    line 0x0001, 15, 1, \channels
    found_in_b 0x0000
    expect_bits BZERO, BZERO, DMACONR(a6)
    line 0xA55A, 15, 1, \channels
    found_in_b 0x0001
    expect_bits 0, BZERO, DMACONR(a6)
    line 0xA55A, 15, 3, \channels
    found_in_b 0x2AD5
    .endr

| A write to BLTBDAT shifts the texture in, by the shift that the line has counted down to.
    .irp shift, 0, 1, 7, 15
    .irp pixels, 1, 2, 3
    line 0xA55A, \shift, \pixels
    move.w #0,BLTBDAT(a6)
    .set shifted_in, (0xA55A0000 >> ((\shift - \pixels) & 15)) & 0xFFFF
    found_in_b shifted_in
    .endr
    .endr

| So it does the last word that B has fetched.
    fetched_line 0x2800, 0xD7FF
    move.w #0,BLTBDAT(a6)
    found_in_b 0x5FFC
    fetched_line 0xD7FF, 0x2800
    move.w #0,BLTBDAT(a6)
    found_in_b 0xA000

| Nothing of the texture is left if BLTCON1 is written first.
    line 0xA55A, 7, 2
    move.w #0,BLTCON1(a6)
    move.w #0,BLTBDAT(a6)
    found_in_b 0

| Without such a write, a line leaves its last fetch, rotated as for a further pixel.
    fetched_line 0x2800, 0xD7FF
    found_in_b 0x5FFF
    fetched_line 0xD7FF, 0x2800
    found_in_b 0xA000
    done
