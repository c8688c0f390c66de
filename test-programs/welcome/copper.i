| The Copper list. It gives every line its own backdrop and ink, interrupts below the logo, and
| swaps the marbles' colours for the board's at the horizon.

FIRST_LINE = 20
LAST_LINE = 312
COPPER_LIST_BYTES = 4 * (3 * (LAST_LINE - FIRST_LINE + 1) + 128)

    variable sky                        | an offset into skies

next_sky:
    addq.w  #2,sky(a5)
    cmp.w   #skies_end - skies,sky(a5)
    blo.s   build_copper_list
    clr.w   sky(a5)

| The list always has the same shape, so it can be rebuilt while it runs.
build_copper_list:
    lea     copper_list(pc),a1
    bsr     add_screen
    move.w  #FIRST_LINE,d7
1:  cmp.w   #256,d7
    bne.s   2f
    move.l  #0xFFDFFFFE,(a1)+           | the Copper sees only eight bits of the line
2:  move.b  d7,(a1)+
    move.b  #0x07,(a1)+
    move.w  #0xFFFE,(a1)+
    move.w  d7,d6
    sub.w   top_line(a5),d6

    lea     skies(pc),a0
    move.w  sky(a5),d0
    add.w   0(a0,d0.w),a0
    move.w  #COLOR00 + 2 * BACKDROP,(a1)+
    bsr     add_gradient_colour
    lea     ink_gradient(pc),a0
    move.w  #COLOR00 + 2 * INK,(a1)+
    bsr     add_gradient_colour

    cmp.w   #LOGO_ROWS,d6
    bne.s   3f
    move.l  #(INTREQ << 16) + SETCLR + INT_COPER,(a1)+
3:  cmp.w   #HORIZON_Y,d6
    bne.s   4f
    lea     board_palette(pc),a0
    bsr.s   add_moves
4:  addq.w  #1,d7
    cmp.w   #LAST_LINE,d7
    bls.s   1b
    move.l  #0xFFFFFFFE,(a1)
    rts

| Copies Copper instructions from A0, up to a zero word.
add_moves:
    move.l  (a0)+,(a1)+
    tst.w   (a0)
    bne.s   add_moves
    rts

| Sets the pair of registers D1 to the address A0, and steps D1 to the next pair.
add_pointer:
    move.l  a0,d0
    .rept 2
    swap    d0
    move.w  d1,(a1)+
    move.w  d0,(a1)+
    addq.w  #2,d1
    .endr
    rts

add_screen:
    move.w  #SPR0PT,d1
    .irp sprite, pointer, no_sprite, balloon_0, balloon_3, balloon_1, no_sprite, balloon_2, no_sprite
    lea     \sprite(pc),a0
    bsr     add_pointer
    .endr

    move.w  #BPL1PT,d1
    lea     bitmap(pc),a0
    moveq   #PLANES-1,d2
1:  bsr     add_pointer
    lea     PLANE_BYTES(a0),a0
    dbra    d2,1b

    move.w  top_line(a5),d0
    move.w  #DIWSTRT,(a1)+
    move.b  d0,(a1)+
    move.b  #0x81,(a1)+
    add.w   #HEIGHT,d0
    move.w  #DIWSTOP,(a1)+
    move.b  d0,(a1)+
    move.b  #0xC1,(a1)+
    lea     screen_mode(pc),a0
    bra     add_moves

| Appends the colour at row D6 of the gradient A0: pairs of a row and the colour there.
| Odd and even rows round differently, which doubles the number of shades.
add_gradient_colour:
    addq.l  #4,a0
    cmp.w   (a0),d6
    bge.s   add_gradient_colour
    moveq   #0,d5
    moveq   #8,d4                       | where red, green and blue lie
1:  move.w  -2(a0),d0
    move.w  2(a0),d1
    lsr.w   d4,d0
    lsr.w   d4,d1
    and.w   #15,d0
    and.w   #15,d1
    move.w  (a0),d2
    sub.w   d6,d2
    move.w  d6,d3
    sub.w   -4(a0),d3
    mulu    d2,d0
    mulu    d3,d1
    add.l   d1,d0
    lsl.l   #2,d0
    add.w   d3,d2
    divu    d2,d0                       | in quarters of a shade
    moveq   #1,d1
    and.w   d6,d1
    add.w   d1,d0
    add.w   d1,d0
    addq.w  #1,d0
    lsr.w   #2,d0
    lsl.w   #4,d5
    or.w    d0,d5
    subq.w  #4,d4
    bpl.s   1b
    move.w  d5,(a1)+
    rts

    .macro colours first, values:vararg
NUMBER = \first
    .irp value, \values
    cmove   COLOR00+2*NUMBER, \value
NUMBER = NUMBER + 1
    .endr
    .endm

screen_mode:
    cmove   FMODE, 0
    cmove   DDFSTRT, 0x38
    cmove   DDFSTOP, 0xD0
    cmove   BPL1MOD, ROW_BYTES-PLANE_BYTES
    cmove   BPL2MOD, ROW_BYTES-PLANE_BYTES
    cmove   BPLCON0, PLANES*BPU+COLOR
    cmove   BPLCON1, 0
    cmove   BPLCON2, 0x09               | only the pointer is in front of the picture
    colours WHITE, 0xFFF, 0x213
| A marble lies in the upper two planes, and hides whatever is in the lower two.
    colours 4, 0x26B, 0x26B, 0x26B, 0x26B
    colours 8, 0x4BF, 0x4BF, 0x4BF, 0x4BF
    colours 12, 0xEFF, 0xEFF, 0xEFF, 0xEFF
    colours 17, 0x102, 0x6CF, 0xFFF     | the pointer
    colours 21, 0x412, 0xE34, 0xFEC     | the balloons
    colours 25, 0x123, 0x2A9, 0xFEC
    colours 29, 0x313, 0x85D, 0xFD5
    dc.w    0

LIGHT_SQUARE = 4
DARK_SQUARE = 5
FRAME_TOP = 6
FRAME_SIDE = 7
HINT = 8
IVORY = 9                               | three each: the side, the top and a gleam
RUBY = 12

board_palette:
    colours LIGHT_SQUARE, 0x297, 0x176, 0xC84, 0x742, 0xFE6
    colours IVORY, 0x988, 0xEDC, 0xFFF
    colours RUBY, 0x712, 0xD23, 0xF88
    dc.w    0

skies:
    dc.w    dusk - skies, night - skies, morning - skies
skies_end:

dusk:
    dc.w    -64, 0x001,  -16, 0x013,  20, 0x226,  52, 0x538,  76, 0xA47,  94, 0xE75,  107, 0xFC6
    dc.w    108, 0x958,  122, 0x437,  160, 0x225,  206, 0x113,  240, 0x001,  320, 0x000
night:
    dc.w    -64, 0x000,  -16, 0x000,  20, 0x012,  52, 0x024,  76, 0x146,  94, 0x278,  107, 0x6CA
    dc.w    108, 0x267,  122, 0x134,  160, 0x023,  206, 0x012,  240, 0x001,  320, 0x000
morning:
    dc.w    -64, 0x027,  -16, 0x139,  20, 0x25B,  52, 0x47D,  76, 0x79D,  94, 0xCAC,  107, 0xFDB
    dc.w    108, 0x69B,  122, 0x369,  160, 0x147,  206, 0x025,  240, 0x013,  320, 0x001

ink_gradient:
    dc.w    -64, 0xFFD,  4, 0xFFD,  36, 0xFE6,  52, 0xFA2,  72, 0xE43     | the logo
    dc.w    90, 0xFFD,  107, 0xFE8,  108, 0xFC7,  113, 0xE97              | the sun
    dc.w    208, 0xFFF,  215, 0xFD5,  223, 0xE45,  320, 0xE45             | the scroller
