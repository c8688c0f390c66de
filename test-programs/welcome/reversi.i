| Reversi, against an Amiga that looks one move ahead and knows that corners are good.
|
| A square is numbered 16 * row + column, so one off the board has a bit of OFF_BOARD set. It holds
| zero or the first colour of its disc. The board narrows towards the row VANISHING_Y: a square is
| a sixth as wide as it is far below that.

OFF_BOARD = 0x88
SQUARES = 128
VANISHING_Y = 6
BOARD_Y = 116
BOARD_END_Y = 198
THINKING_FRAMES = 40

row_edges:
    dc.w    BOARD_Y, 124, 133, 142, 152, 163, 174, 186, BOARD_END_Y

    variable squares, SQUARES
    variable squares_shown, SQUARES     | what is drawn, plus one
    variable turn                       | IVORY, RUBY, or zero when the game is over
    variable turn_began

| Steps D7 to the next square, and loops while there is one.
    .macro next_square loop
    addq.w  #1,d7
    btst    #3,d7
    beq     \loop
    addq.w  #8,d7
    tst.b   d7
    bpl     \loop
    .endm

new_game:
    lea     squares(a5),a0
    moveq   #SQUARES-1,d0
1:  clr.b   0(a0,d0.w)
    dbra    d0,1b
    move.b  #RUBY,0x33(a0)
    move.b  #IVORY,0x34(a0)
    move.b  #IVORY,0x43(a0)
    move.b  #RUBY,0x44(a0)
    moveq   #IVORY,d6
    bra.s   give_turn

| D0, D1: the place of the click.
click_on_board:
    tst.w   turn(a5)
    beq.s   new_game
    moveq   #IVORY,d6
    cmp.w   turn(a5),d6
    bne.s   2f
    cmp.w   #BOARD_END_Y,d1
    bge.s   2f
    lea     row_edges(pc),a0
    moveq   #-32,d7
1:  add.w   #16,d7
    cmp.w   (a0)+,d1
    bge.s   1b
    subq.w  #VANISHING_Y,d1
    sub.w   #WIDTH / 2,d0
    muls    #6,d0
    .rept 4
    add.w   d1,d0
    .endr
    ext.l   d0
    bmi.s   2f
    divu    d1,d0
    cmp.w   #8,d0
    bhs.s   2f
    add.w   d0,d7
    bmi.s   2f
    bsr     count_captures
    bne.s   play
2:  rts

let_amiga_move:
    moveq   #RUBY,d6
    cmp.w   turn(a5),d6
    bne.s   1f
    move.w  frame(a5),d0
    sub.w   turn_began(a5),d0
    cmp.w   #THINKING_FRAMES,d0
    bhs.s   2f
1:  rts
2:  bsr.s   best_move

| Plays the square D7 for the side D6.
play:
    st      d5
    bsr     capture
    move.b  d6,0(a0,d7.w)
    eor.w   #IVORY ^ RUBY,d6

| Gives the turn to the side D6, or back to the other if it must pass.
give_turn:
    bsr.s   best_move
    bpl.s   1f
    eor.w   #IVORY ^ RUBY,d6
    bsr.s   best_move
    bpl.s   1f
    moveq   #0,d6
1:  move.w  d6,turn(a5)
    move.w  frame(a5),turn_began(a5)
    bra     show_game

| Returns in D7 the best square for the side D6, or sets N if it has none. Keeps D6.
best_move:
    sub.l   a2,a2                       | the best merit
    move.w  #-1,a3                      | and its square
    moveq   #0,d7
1:  bsr.s   count_captures
    beq.s   2f
    move.w  d7,d1
    lsr.w   #4,d1
    moveq   #7,d2
    and.w   d7,d2
    move.b  line_merits(pc,d1.w),d1
    move.b  line_merits(pc,d2.w),d2
    mulu    d1,d2
    add.w   d2,d0
    cmp.w   a2,d0
    ble.s   2f
    move.w  d0,a2
    move.w  d7,a3
2:  next_square 1b
    move.w  a3,d7
    rts

| A square is worth the product of these for its row and its column.
line_merits:
    dc.b    7, 0, 3, 2, 2, 3, 0, 7

directions:
    dc.b    -17, -16, -15, -1, 1, 15, 16, 17

| Returns in D0 and Z how many discs the side D6 would capture from the square D7.
count_captures:
    sf      d5

| The same, but turns them over if D5 is set. Leaves A0 at the squares; keeps D6, D7 and A2 to A4.
capture:
    lea     squares(a5),a0
    moveq   #0,d0
    tst.b   0(a0,d7.w)
    bne.s   5f
    moveq   #8-1,d4
1:  move.b  directions(pc,d4.w),d3
    move.w  d7,d1
2:  add.b   d3,d1                       | outwards, over the other side's discs
    move.w  #OFF_BOARD,d2
    and.w   d1,d2
    bne.s   4f
    move.b  0(a0,d1.w),d2
    beq.s   4f
    cmp.b   d6,d2
    bne.s   2b
3:  sub.b   d3,d1                       | and back
    cmp.b   d7,d1
    beq.s   4f
    addq.w  #1,d0
    tst.b   d5
    beq.s   3b
    move.b  d6,0(a0,d1.w)
    bra.s   3b
4:  dbra    d4,1b
5:  tst.w   d0
    rts

| Draws the squares that have changed, and the score.
show_game:
    moveq   #0,d7
1:  moveq   #IVORY,d6
    bsr     count_captures
    moveq   #0,d3
    move.b  0(a0,d7.w),d3
    tst.w   d0
    beq.s   2f
    cmp.w   turn(a5),d6
    bne.s   2f
    moveq   #HINT,d3
2:  lea     squares_shown(a5),a0
    move.w  d3,d0
    addq.w  #1,d0
    cmp.b   0(a0,d7.w),d0
    beq.s   3f
    move.b  d0,0(a0,d7.w)
    bsr     draw_square
3:  next_square 1b

    print   0, SCORE_Y, "YOU   "
    moveq   #IVORY,d6
    bsr.s   draw_score
    print   32, SCORE_Y, "AMIGA "
    moveq   #RUBY,d6

draw_score:
    lea     squares(a5),a0
    moveq   #0,d0
    moveq   #SQUARES-1,d1
1:  cmp.b   (a0)+,d6
    bne.s   2f
    addq.w  #1,d0
2:  dbra    d1,1b
    bra     draw_two_digits

| Returns in D0 the x in row D2 that is D0 eighths of a square from the board's left edge.
board_x:
    move.w  d2,-(sp)
    subq.w  #VANISHING_Y,(sp)
    sub.w   #4 * 8,d0
    muls    (sp)+,d0
    add.l   #WIDTH / 2 * 6 * 8 + 6 * 4,d0
    divu    #6 * 8,d0
    rts

| Fills with colour D3 the rows from D2 up to D4, between D5 and D6 eighths of a square.
draw_trapezium:
    move.w  d6,d0
    bsr.s   board_x
    move.w  d0,d1
    move.w  d5,d0
    bsr.s   board_x
    bsr     draw_span
    addq.w  #1,d2
    cmp.w   d4,d2
    blt.s   draw_trapezium
    rts

draw_board_frame:
    moveq   #BOARD_Y - 3,d2
    moveq   #FRAME_TOP,d3
    move.w  #BOARD_END_Y + 3,d4
    moveq   #-2,d5
    moveq   #8 * 8 + 2,d6
    bsr.s   draw_trapezium
    moveq   #FRAME_SIDE,d3
    .rept 4
    bsr     draw_span
    addq.w  #1,d2
    .endr
    rts

| Draws the square D7 with D3 on it: nothing, HINT or a disc. Keeps D7.
draw_square:
    move.w  d3,a2
    move.w  d7,d3
    lsr.w   #4,d3
    lea     row_edges(pc),a3
    add.w   d3,a3
    add.w   d3,a3
    add.w   d7,d3
    and.w   #1,d3
    addq.w  #LIGHT_SQUARE,d3
    move.w  (a3),d2
    move.w  2(a3),d4
    moveq   #7,d5
    and.w   d7,d5
    lsl.w   #3,d5
    move.w  d5,d6
    addq.w  #8,d6
    bsr     draw_trapezium
    move.w  a2,d3
    beq.s   2f

    add.w   (a3),d2
    lsr.w   #1,d2                       | the middle row
    move.w  d5,d0
    addq.w  #4,d0
    bsr     board_x
    cmp.w   #HINT,d3
    beq.s   1f
    moveq   #0,d1
    move.w  d2,d1
    divu    #17,d1                      | the radius
    move.w  (a3),d2
    sub.w   d2,d4
    subq.w  #3,d4
    move.w  d4,d5
    addq.w  #2,d2
    bsr     draw_ellipse                | the side
    subq.w  #2,d2
    addq.w  #1,d3
    bsr     draw_ellipse                | the top
    lsr.w   #2,d1
    sub.w   d1,d0
    addq.w  #2,d2
    addq.w  #1,d3
    moveq   #1,d4
    moveq   #1,d5
    bra     draw_ellipse                | the gleam

1:  moveq   #2,d1
    subq.w  #1,d2
    moveq   #2,d4
    moveq   #2,d5
    bra     draw_ellipse
2:  rts
