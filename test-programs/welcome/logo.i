| The logo, which the blitter writes with a broad nib along a quadratic B-spline.
|
| Each dab goes into the first plane, and a little lower and to the right into the second. Where
| they overlap is INK; the rim of the first is WHITE, and that of the second SHADOW.

LOGO_X = 24
BASELINE_Y = 62
DABS_A_FRAME = 20
STEPS = 32                              | dabs from one control point to the next
END_OF_STROKE = -1

    variable pen_point                  | an offset into strokes
    variable pen_step

write_logo:
    wait_for_blitter
    move.l  #0xFFFF0000,BLTAFWM(a6)
    move.w  #-2,BLTAMOD(a6)
    move.w  #ROW_BYTES - 4,BLTCMOD(a6)
    move.w  #ROW_BYTES - 4,BLTDMOD(a6)
    moveq   #DABS_A_FRAME-1,d7
1:  lea     strokes(pc),a0
    add.w   pen_point(a5),a0
    tst.w   (a0)
    bmi.s   3f
    bsr.s   pen_position
    moveq   #0,d2
    bsr     dab
    addq.w  #1,d0
    addq.w  #2,d1
    moveq   #PLANE_BYTES,d2
    bsr     dab

    addq.w  #1,pen_step(a5)
    and.w   #STEPS - 1,pen_step(a5)
    bne.s   2f
    addq.w  #4,pen_point(a5)
    tst.w   12(a0)
    bpl.s   2f
    add.w   #10,pen_point(a5)           | past the last two points and the end mark
2:  dbra    d7,1b
3:  rts

| Returns in D0 and D1 the weighted mean of the three points at A0.
pen_position:
    move.w  pen_step(a5),d4
    moveq   #STEPS,d2
    sub.w   d4,d2
    mulu    d2,d2
    mulu    d4,d4
    move.w  #2 * STEPS * STEPS,d3
    sub.w   d2,d3
    sub.w   d4,d3
    .irp axis, 0, 1
    move.w  2*\axis(a0),d\axis
    mulu    d2,d\axis
    move.w  2*\axis+4(a0),d5
    mulu    d3,d5
    add.l   d5,d\axis
    move.w  2*\axis+8(a0),d5
    mulu    d4,d5
    add.l   d5,d\axis
    lsl.l   #3,d\axis                   | the weights add up to 2048, and points are in quarters
    swap    d\axis
    .endr
    rts

| Returns in A1 the word of the first plane that holds D0, D1, and in D3 the shift for BLTCON0.
| Keeps all other registers.
locate_blit:
    lea     bitmap(pc),a1
    move.w  d1,d3
    mulu    #ROW_BYTES,d3
    add.l   d3,a1
    move.w  d0,d3
    lsr.w   #4,d3
    add.w   d3,a1
    add.w   d3,a1
    moveq   #15,d3
    and.w   d0,d3
    ror.w   #4,d3
    rts

| Presses the nib at D0, D1 into the plane at offset D2.
dab:
    bsr.s   locate_blit
    add.w   d2,a1
    or.w    #USEA + USEC + USED + 0xFA,d3   | A or C
    lea     nib(pc),a2
    wait_for_blitter
    move.w  d3,BLTCON0(a6)
    move.l  a2,BLTAPT(a6)
    move.l  a1,BLTCPT(a6)
    move.l  a1,BLTDPT(a6)
    move.w  #(nib_end - nib) / 2 * 64 + 2,BLTSIZE(a6)
    rts

nib:
    bytes   ....XX.. ........
    bytes   ...XXXX. ........
    bytes   ..XXXXX. ........
    bytes   .XXXXX.. ........
    bytes   XXXXX... ........
    bytes   .XXX.... ........
nib_end:

| Control points, upright and with y upwards from the baseline; the slant is added here.
    .macro curve x, y, more:vararg
    dc.w    4 * (LOGO_X + \x) + \y, 4 * (BASELINE_Y - (\y))
    .ifnb \more
    curve   \more
    .endif
    .endm

| A point that is given twice is reached exactly: a corner, or an end.
    .macro corner x, y
    curve   \x, \y, \x, \y
    .endm

strokes:
    corner  2, 36                       | L
    curve   10, 27,  30, 28,  46, 42,  46, 58,  30, 57,  26, 36,  27, 12,  18, -3,  -1, -3
    curve   -1, 11,  16, 10,  34, -5,  56, -11,  76, -10
    corner  88, -7
    dc.w    END_OF_STROKE
    corner  61, 24                      | o
    curve   47, 24,  46, 0,  68, 0,  70, 24,  57, 26,  58, 13,  76, 15
    corner  82, 28                      | r
    curve   84, 21
    corner  97, 23
    curve   93, 10,  94, -1,  104, 0,  110, 14
    corner  113, 28                     | r
    curve   115, 21
    corner  128, 23
    curve   124, 10,  125, -1,  135, 0
    corner  141, 10
    dc.w    END_OF_STROKE
    corner  161, 21                     | a
    curve   154, 26,  140, 22,  140, -1,  155, -1,  162, 16
    corner  163, 24
    curve   161, 8,  163, -1,  172, 0,  179, 14
    corner  181, 24                     | i
    curve   179, 8,  181, -1,  190, 0,  196, 14
    corner  198, 24                     | n
    corner  197, 0
    curve   200, 16,  208, 26,  217, 24,  214, 8,  216, -1,  226, 1
    curve   238, 9,  251, 15,  250, 26,  234, 25,  231, 6,  239, -2,  254, 0    | e
    corner  265, 11
    dc.w    END_OF_STROKE
    corner  180, 35                     | the dot of the i
    curve   183, 37,  183, 33
    corner  180, 35
    dc.w    END_OF_STROKE
    dc.w    END_OF_STROKE
