| Drawing with the processor: spans, ellipses and text, and the scenery made of them.

| Fills row D2 from x = D0 up to but not including D1 with colour D3. Keeps all registers.
draw_span:
    movem.l d0-d2/d4-d5/a0,-(sp)
    subq.w  #1,d1
    cmp.w   d0,d1
    blt.s   9f
    lea     bitmap(pc),a0
    mulu    #ROW_BYTES,d2
    add.l   d2,a0
    moveq   #15,d2
    and.w   d0,d2
    moveq   #-1,d4
    lsr.w   d2,d4                       | the pixels of the first word
    moveq   #15,d2
    and.w   d1,d2
    move.w  #0x8000,d5
    asr.w   d2,d5                       | and of the last
    lsr.w   #4,d0
    lsr.w   #4,d1
    sub.w   d0,d1
    add.w   d0,a0
    add.w   d0,a0

1:  tst.w   d1
    bne.s   2f
    and.w   d5,d4
2:  move.w  d4,d2
    not.w   d2
    .irp plane, 0, 1, 2, 3
    btst    #\plane,d3
    beq.s   3f
    or.w    d4,\plane*PLANE_BYTES(a0)
    bra.s   4f
3:  and.w   d2,\plane*PLANE_BYTES(a0)
4:
    .endr
    addq.l  #2,a0
    moveq   #-1,d4
    dbra    d1,1b
9:  movem.l (sp)+,d0-d2/d4-d5/a0
    rts

| Fills an ellipse around x = D0, D1 to each side, from row D2 down, in colour D3. It is D4 rows
| high, of which the first D5 are drawn. Keeps all registers.
draw_ellipse:
    movem.l d0-d2/d5-d7/a0,-(sp)
    move.w  d0,a0
    move.w  d1,d6
    moveq   #16,d7                      | 32 times the middle of the row
    bra.s   2f
1:  move.l  d7,d0
    divu    d4,d0
    moveq   #0,d1
    move.b  circle(pc,d0.w),d1
    mulu    d6,d1
    add.w   #128,d1
    lsr.w   #8,d1
    move.w  a0,d0
    sub.w   d1,d0
    add.w   a0,d1
    bsr     draw_span
    add.w   #32,d7
    addq.w  #1,d2
2:  dbra    d5,1b
    movem.l (sp)+,d0-d2/d5-d7/a0
    rts

| The widths of 32 slices of a circle.
circle:
    dc.b    63, 108, 137, 159, 177, 192, 205, 216, 225, 233, 239, 245, 249, 252, 254, 255
    dc.b    255, 254, 252, 249, 245, 239, 233, 225, 216, 205, 192, 177, 159, 137, 108, 63

| Points A2 at the glyph of the character D0. Its rows are FONT_STRIDE bytes apart.
find_glyph:
    lea     font(pc),a2
    sub.b   #' ',d0
    moveq   #7,d1
    and.w   d0,d1
    add.w   d1,a2
    and.w   #0x38,d0
    mulu    #FONT_ROWS,d0
    add.w   d0,a2
    rts

| Draws the last two decimal digits of D0 at A1.
draw_two_digits:
    bsr     decimal
    addq.l  #1,a0

| Draws the string A0 at A1 in the bitmap, white with a shadow, and steps A1 past it.
draw_text:
    move.b  (a0)+,d0
    beq.s   2f
    bsr.s   find_glyph
    move.l  a1,a3
    moveq   #0,d1                       | the shadow of the row above
    moveq   #FONT_ROWS-1,d2
1:  move.b  (a2),d0
    move.b  d0,(a3)
    or.b    d0,d1
    eor.b   d0,d1
    move.b  d1,PLANE_BYTES(a3)
    move.b  d0,d1
    lsr.b   #1,d1
    addq.l  #FONT_STRIDE,a2
    lea     ROW_BYTES(a3),a3
    dbra    d2,1b
    move.b  d1,PLANE_BYTES(a3)
    addq.l  #1,a1
    bra.s   draw_text
2:  rts

| Draws a star of five by five pixels at D0, D1, or as near as it fits.
draw_star:
    subq.w  #2,d0
    bpl.s   1f
    moveq   #0,d0
1:  cmp.w   #WIDTH - 5,d0
    ble.s   2f
    move.w  #WIDTH - 5,d0
2:  move.w  d1,d2
    subq.w  #2,d2
    bpl.s   3f
    moveq   #0,d2
3:  move.w  d0,d4
    moveq   #WHITE,d3
    .irp reach, 0, 1, 2, 1, 0
    moveq   #2 - \reach,d0
    moveq   #3 + \reach,d1
    add.w   d4,d0
    add.w   d4,d1
    bsr     draw_span
    addq.w  #1,d2
    .endr
    rts

FAINT_STARS = 48

draw_scenery:
    moveq   #WHITE,d3
    moveq   #FAINT_STARS-1,d7
    moveq   #1,d6                       | a linear congruential sequence scatters them
1:  mulu    #25173,d6
    add.w   #13849,d6
    move.w  d6,d0
    mulu    #WIDTH,d0
    swap    d0
    move.w  d0,d1
    addq.w  #1,d1
    move.w  d7,d2
    mulu    d2,d2
    divu    #FAINT_STARS,d2             | more of them higher up
    bsr     draw_span
    dbra    d7,1b

    lea     scenery(pc),a0
2:  movem.w (a0)+,d0-d5
    bsr     draw_ellipse
    tst.w   (a0)
    bne.s   2b
    print   10, MOTTO_Y, "A CYCLE-EXACT AMIGA."
    rts

| The upper half of an ellipse that stands on the horizon.
    .macro dome x, radius, height, colour
    dc.w    \x, \radius, HORIZON_Y - \height, \colour, 2 * \height, \height
    .endm

    .macro ripple x, radius, depth
    dc.w    \x, \radius, HORIZON_Y + \depth, INK, 1, 1
    .endm

scenery:
    dome    160, 19, 14, INK
    ripple  160, 22, 0
    ripple  158, 13, 2
    dome    28, 26, 3, SHADOW
    dome    62, 30, 8, SHADOW
    dome    96, 30, 5, SHADOW
    dome    124, 16, 2, SHADOW
    dome    204, 20, 2, SHADOW
    dome    236, 28, 6, SHADOW
    dome    262, 22, 9, SHADOW
    dome    290, 28, 4, SHADOW
    dc.w    0
