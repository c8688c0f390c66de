| What moves: a ring of marbles and a scroller by the blitter, and five sprites.

MARBLES = 14
RING_X = 154                            | of a marble's top left corner
RING_Y = 35
RING_RADIUS_X = 150
RING_RADIUS_Y = 28
RING_TILT = 18                          | the most by which its ends rise and fall

| Returns in D0 the sine of D0, in 256ths of a turn, times D1. Keeps all other registers but A0.
scaled_sine:
    and.w   #255,d0
    add.w   d0,d0
    lea     sines(pc),a0
    move.w  0(a0,d0.w),d0
    muls    d1,d0
    asr.l   #8,d0
    rts

| Clears the upper two planes behind the logo.
erase_marbles:
    lea     bitmap+2*PLANE_BYTES(pc),a0
    wait_for_blitter
    move.l  #USED << 16,BLTCON0(a6)
    move.l  a0,BLTDPT(a6)
    move.w  #2 * PLANE_BYTES,BLTDMOD(a6)
    move.w  #LOGO_ROWS * 64 + PLANE_BYTES,BLTSIZE(a6)
    rts

draw_marbles:
    move.w  frame(a5),d0
    lsr.w   #1,d0
    moveq   #RING_TILT,d1
    bsr.s   scaled_sine
    move.w  d0,a4                       | the tilt now
    wait_for_blitter
    move.w  #0,BLTCON1(a6)
    move.l  #0xFFFF0000,BLTAFWM(a6)
    move.w  #0,BLTAMOD(a6)
    .irp modulo, BLTBMOD, BLTCMOD, BLTDMOD
    move.w  #ROW_BYTES - 4,\modulo(a6)
    .endr

    move.w  frame(a5),d6
    lsl.w   #8,d6                       | the angle, in 65536ths of a turn
    moveq   #MARBLES-1,d7
1:  move.w  d6,d4
    lsr.w   #8,d4
    bsr.s   draw_marble
    add.w   #65536 / MARBLES,d6
    dbra    d7,1b
    rts

| D4: its angle. It is nearest at a quarter turn, and behind the logo in the second half.
draw_marble:
    move.w  d4,d0
    moveq   #RING_RADIUS_Y,d1
    bsr     scaled_sine
    move.w  d0,d5
    moveq   #64,d0
    add.w   d4,d0
    move.w  a4,d1
    bsr     scaled_sine
    move.w  d0,d2
    moveq   #64,d0
    add.w   d4,d0
    move.w  #RING_RADIUS_X,d1
    bsr     scaled_sine
    add.w   #RING_X,d0
    moveq   #RING_Y,d1
    add.w   d5,d1
    add.w   d2,d1
    bsr     locate_blit

    lea     middle_marble(pc),a2
    cmp.w   #RING_RADIUS_Y / 2,d5
    blt.s   1f
    lea     near_marble(pc),a2
1:  cmp.w   #-RING_RADIUS_Y / 2,d5
    bge.s   2f
    lea     far_marble(pc),a2
2:  move.w  #USEA + USEC + USED + 0xFA,d2           | A or C
    tst.b   d4
    bpl.s   3f
    move.w  #USEA + USEB + USEC + USED + 0xBA,d2    | (A and not B) or C, where B is the logo
3:  or.w    d2,d3

    lea     PLANE_BYTES(a1),a3
    .rept 2
    lea     PLANE_BYTES(a3),a3
    wait_for_blitter
    move.w  d3,BLTCON0(a6)
    move.l  a2,BLTAPT(a6)
    move.l  a1,BLTBPT(a6)
    move.l  a3,BLTCPT(a6)
    move.l  a3,BLTDPT(a6)
    move.w  #MARBLE_ROWS * 64 + 2,BLTSIZE(a6)
    addq.l  #2,a2
    .endr
    rts

SCROLLER_ROWS = 2 * FONT_ROWS

    variable scroller_column            | eight to a character

| Shifts the scroller two pixels left, and adds one column of the font at twice its size.
scroll:
    lea     bitmap(pc),a1
    add.l   #(SCROLLER_Y + SCROLLER_ROWS) * ROW_BYTES - 2,a1
    wait_for_blitter
    move.l  #((0x2000 + USEA + USED + 0xF0) << 16) + DESC,BLTCON0(a6)
    move.l  #0xFFFF3FFF,BLTAFWM(a6)     | what leaves a row does not enter the next
    move.l  #0,BLTAMOD(a6)              | and BLTDMOD
    move.l  a1,BLTAPT(a6)
    move.l  a1,BLTDPT(a6)
    move.w  #SCROLLER_ROWS * PLANES * 64 + PLANE_BYTES / 2,BLTSIZE(a6)

    move.w  scroller_column(a5),d3
    addq.w  #1,scroller_column(a5)
    cmp.w   #8 * (message_end - message) - 1,d3
    blo.s   1f
    clr.w   scroller_column(a5)
1:  move.w  d3,d0
    lsr.w   #3,d0
    lea     message(pc),a0
    move.b  0(a0,d0.w),d0
    bsr     find_glyph
    not.w   d3                          | the bit, modulo 8
    lea     1-SCROLLER_ROWS*ROW_BYTES+PLANE_BYTES(a1),a1
    moveq   #FONT_ROWS-1,d2
    wait_for_blitter
2:  btst    d3,(a2)
    beq.s   3f
    .irp offset, 0, PLANE_BYTES, ROW_BYTES, ROW_BYTES+PLANE_BYTES
    or.b    #3,\offset(a1)
    .endr
3:  addq.l  #FONT_STRIDE,a2
    lea     2*ROW_BYTES(a1),a1
    dbra    d2,2b
    rts

message:
    .ascii  "WELCOME TO LORRAINE!   THE COPPER PAINTS THIS SKY, THE BLITTER SIGNS IT, AND FOUR "
    .ascii  "BALLOONS RIDE ON PAULA'S FOUR VOICES.   CARE FOR A GAME OF REVERSI? YOU ARE WHITE: "
    .ascii  "CLICK A DOT TO TRAP RED DISCS BETWEEN TWO OF YOURS. AFTER THE LAST MOVE, A CLICK "
    .ascii  "CLEARS THE BOARD.   ANY KEY CHANGES THE HOUR, AND A CLICK IN THE SKY LIGHTS A STAR.   "
    .ascii  "TO RUN A DISK OF YOUR OWN, GIVE LORRAINE ITS FILE NAME.            "
message_end:
    .even

    variable balloon_lifts, 4 * 2

| Each balloon sways, and rises with the volume of its voice.
move_sprites:
    .irp voice, 0, 1, 2, 3
    lea     balloon_\voice(pc),a1
    lea     balloon_lifts+2*\voice(a5),a2
    move.w  voices+\voice*VOICE_BYTES+VOICE_VOLUME(a5),d3
    movem.w balloon_homes+4*\voice(pc),d4-d5
    bsr     move_balloon
    .endr
    lea     pointer(pc),a1
    move.w  pointer_x(a5),d0
    move.w  pointer_y(a5),d1
    moveq   #POINTER_ROWS,d2

| Writes the control words of sprite A1, for the place D0, D1 and a height of D2.
place_sprite:
    add.w   #0x80,d0
    add.w   top_line(a5),d1
    add.w   d1,d2
    move.b  d1,(a1)
    move.b  d2,2(a1)
    moveq   #0,d3                       | gathers the bits that the other three bytes lack
    lsl.w   #8,d1
    addx.b  d3,d3
    lsl.w   #8,d2
    addx.b  d3,d3
    lsr.w   #1,d0
    addx.b  d3,d3
    move.b  d0,1(a1)
    move.b  d3,3(a1)
    rts

| A1: the sprite. A2: its lift, which follows the volume D3 softly. D4, D5: its home.
move_balloon:
    sub.w   (a2),d3
    asr.w   #3,d3
    add.w   d3,(a2)
    move.w  frame(a5),d0
    lsr.w   #1,d0
    add.w   d4,d0
    moveq   #5,d1
    bsr     scaled_sine
    add.w   d4,d0
    move.w  (a2),d2
    moveq   #10,d3
    lsr.w   d3,d2
    move.w  d5,d1
    sub.w   d2,d1
    moveq   #BALLOON_ROWS,d2
    bra.s   place_sprite

| Each is on the side on which its voice is heard.
balloon_homes:
    dc.w    8, 86,  268, 82,  296, 74,  40, 76

sines:
ANGLE = 0
    .rept 256
    compute_sine ANGLE
    dc.w    SINE
ANGLE = ANGLE + 1
    .endr
