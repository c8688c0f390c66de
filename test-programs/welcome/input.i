| The mouse and the keyboard, polled once a frame, and the queue that takes their events to the
| main loop. An event is two words: a click's x and y, or KEY_EVENT and a raw code.

KEY_EVENT = -1
QUEUE_BYTES = 16 * 4
POINTER_START_X = 232
POINTER_START_Y = 160

    variable queue, QUEUE_BYTES
    variable queue_in
    variable queue_out
    variable pointer_x
    variable pointer_y
    variable mouse_counters
    variable button_was_down

start_input:
    move.w  #POINTER_START_X,pointer_x(a5)
    move.w  #POINTER_START_Y,pointer_y(a5)
    move.w  JOY0DAT(a6),mouse_counters(a5)
    move.b  #0x7F,CIAA+ICR              | no interrupts; the flags still work
    and.b   #0xFF - CR_SPMODE,CIAA+CRA
    rts

| D0, D1: the event. It is dropped if the queue is full.
post_event:
    move.w  queue_in(a5),d2
    lea     queue(a5),a0
    movem.w d0-d1,0(a0,d2.w)
    addq.w  #4,d2
    and.w   #QUEUE_BYTES - 1,d2
    cmp.w   queue_out(a5),d2
    beq.s   1f
    move.w  d2,queue_in(a5)
1:  rts

| Returns an event in D0 and D1, or sets Z.
next_event:
    move.w  queue_out(a5),d2
    cmp.w   queue_in(a5),d2
    beq.s   1f
    lea     queue(a5),a0
    movem.w 0(a0,d2.w),d0-d1
    addq.w  #4,d2
    and.w   #QUEUE_BYTES - 1,d2
    move.w  d2,queue_out(a5)
    moveq   #1,d2
1:  rts

| Moves a coordinate by what a counter has gained, and leaves it in a register.
    .macro follow counter, coordinate, limit, register
    move.b  JOY0DAT+\counter(a6),d2
    move.b  d2,\register
    sub.b   mouse_counters+\counter(a5),\register
    move.b  d2,mouse_counters+\counter(a5)
    ext.w   \register
    add.w   \coordinate(a5),\register
    bpl.s   1f
    moveq   #0,\register
1:  cmp.w   #\limit,\register
    blt.s   2f
    move.w  #\limit - 1,\register
2:  move.w  \register,\coordinate(a5)
    .endm

read_mouse:
    follow  1, pointer_x, WIDTH, d0
    follow  0, pointer_y, HEIGHT, d1
    move.b  button_was_down(a5),d3
    moveq   #FIR0,d2
    and.b   CIAA+PRA,d2
    seq     button_was_down(a5)
    or.b    d3,d2
    beq     post_event
    rts

| The keyboard sends a code inverted and rotated, and waits for a pulse of at least 85 microseconds.
read_keyboard:
    moveq   #ICR_SP,d0
    and.b   CIAA+ICR,d0
    beq.s   3f
    moveq   #0,d1
    move.b  CIAA+SDR,d1
    or.b    #CR_SPMODE,CIAA+CRA
    moveq   #80-1,d0                    | a CIA access takes 1.4 microseconds with any processor
1:  tst.b   CIAA+PRA
    dbra    d0,1b
    and.b   #0xFF - CR_SPMODE,CIAA+CRA
    moveq   #KEY_EVENT,d0
    not.b   d1
    ror.b   #1,d1
    bpl     post_event                  | the top bit says that the key came up
3:  rts
