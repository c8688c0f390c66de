| The disk that tools/run opens: a signature in the evening sky, a game of Reversi, and a tune.
|
| It runs on any Amiga with Kickstart 1.2 or later or with AROS, PAL or NTSC, in 64 KiB of chip
| memory. What it does can be seen in the picture and read on the serial port, at 9600 baud:
|
|   Event                   Line sent       What stays in the picture
|   picture and tune start  ready
|   a key goes down         key 40          "KEY 40", and the next of three skies
|   left button goes down   click 160 100   "CLICK 01"; a star in the sky, or a move on the board
|
| A key is given by its raw code in hexadecimal, a click by the pointer's place in the picture in
| three decimal digits each. A line ends with a line feed. The ROM may send text before "ready".
|
| Whatever moves is done once a frame, in an interrupt that the Copper raises below the logo. The
| main loop takes the input that this has queued, and plays the game.
|
| A5 points to the variables and A6 to the custom chips throughout. Unless a routine says that it
| keeps them, it may change all other registers.

    .include "hardware.i"
    .include "exec.i"
    .include "macros.i"

| The picture: four interleaved planes in low resolution. Its left edge is at 0x81.
WIDTH = 320
HEIGHT = 224
PLANES = 4
PLANE_BYTES = WIDTH / 8
ROW_BYTES = PLANES * PLANE_BYTES
PAL_TOP = 56                            | the line of the beam on which it starts
NTSC_TOP = 30

| Its rows.
LOGO_ROWS = 82
MOTTO_Y = 83
HORIZON_Y = 108
SCORE_Y = 114
INPUT_Y = 125
SCROLLER_Y = 209

| The colours that are the same in all rows.
BACKDROP = 0                            | changes from line to line
WHITE = 1
SHADOW = 2
INK = 3                                 | changes from line to line

    variable top_line
    variable is_ntsc
    variable frame
    variable clicks

start:
    bsr     take_over
    lea     variables(pc),a5
    lea     CUSTOM,a6
    bsr     find_video_standard
    bsr     draw_scenery
    bsr     draw_board_frame
    bsr     new_game
    bsr     build_copper_list
    bsr     start_input
    bsr     start_music
    bsr     move_sprites

    lea     copper_list(pc),a0
    move.l  a0,COP1LC(a6)
    bsr     wait_for_new_frame
    move.w  d0,COPJMP1(a6)
    move.w  #SETCLR + DMAEN + BPLEN + COPEN + BLTEN + SPREN + ALL_VOICES,DMACON(a6)
    move.w  #SETCLR + INTEN + INT_COPER,INTENA(a6)
    say     "\nready\n"

main_loop:
    bsr     let_amiga_move
    bsr     next_event
    beq.s   main_loop
    pea     main_loop(pc)
    tst.w   d0
    bpl.s   on_click

| D1: the raw code.
on_key:
    move.w  d1,-(sp)
    bsr     next_sky
    print   0, INPUT_Y, "KEY   "
    move.w  (sp),d0
    bsr     hexadecimal
    bsr     draw_text
    say     "key "
    move.w  (sp)+,d0
    bsr     hexadecimal
    bsr     send_text
    say     "\n"
    rts

| D0, D1: the place.
on_click:
    movem.w d0-d1,-(sp)
    cmp.w   #HORIZON_Y,d1
    bge.s   1f
    bsr     draw_star
    bra.s   2f
1:  bsr     click_on_board
2:  addq.w  #1,clicks(a5)
    print   32, INPUT_Y, "CLICK "
    move.w  clicks(a5),d0
    bsr     draw_two_digits
    say     "click"
    .rept 2
    say     " "
    move.w  (sp)+,d0
    bsr     decimal
    bsr     send_text
    .endr
    say     "\n"
    rts

| The beam has just left the logo, so that part can be redrawn unseen.
frame_interrupt:
    movem.l d0-d7/a0-a4,-(sp)
    move.w  #INT_COPER,INTREQ(a6)
    bsr     erase_marbles
    bsr     play_music
    bsr     read_mouse
    bsr     read_keyboard
    bsr     move_sprites
    bsr     scroll
    bsr     draw_marbles
    bsr     write_logo
    addq.w  #1,frame(a5)
    movem.l (sp)+,d0-d7/a0-a4
    rte

    .include "art.i"
    .include "system.i"
    .include "input.i"
    .include "copper.i"
    .include "draw.i"
    .include "logo.i"
    .include "motion.i"
    .include "reversi.i"
    .include "music.i"
    .include "tune.i"

    .bss
variables:
    .skip   VARIABLE_BYTES
copper_list:
    .skip   COPPER_LIST_BYTES
bitmap:
    .skip   HEIGHT * ROW_BYTES
