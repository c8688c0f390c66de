| Taking the machine from the operating system, the beam, and the serial port.

LEVEL_3_VECTOR = 0x6C
BAUD = 9600
COLOUR_CLOCK_HZ = 3546895               | PAL; NTSC is 1% faster

| A6: ExecBase. Stops all DMA and interrupts for good, and installs frame_interrupt.
take_over:
    string  "graphics.library"
    move.l  a0,a1
    moveq   #0,d0
    jsr     OpenLibrary(a6)
    tst.l   d0
    beq.s   1f
    move.l  d0,a6
    sub.l   a1,a1
    jsr     LoadView(a6)                | no view: later chips return to their plain modes
    jsr     WaitTOF(a6)
    jsr     WaitTOF(a6)
    jsr     OwnBlitter(a6)
    jsr     WaitBlit(a6)
1:  move.l  EXEC_BASE.w,a6
    jsr     Forbid(a6)

    sub.l   a2,a2
    moveq   #AFF_68010,d0
    and.w   ATTN_FLAGS(a6),d0
    beq.s   2f
    lea     read_vector_base(pc),a5
    jsr     Supervisor(a6)
    move.l  d0,a2

2:  lea     CUSTOM,a6
    move.w  #ALL_BITS,d0
    move.w  d0,INTENA(a6)
    move.w  d0,INTREQ(a6)
    move.w  d0,DMACON(a6)
    move.w  d0,ADKCON(a6)
    move.w  #0,COLOR00(a6)
    move.w  #COLOUR_CLOCK_HZ / BAUD - 1,SERPER(a6)
    lea     frame_interrupt(pc),a0
    move.l  a0,LEVEL_3_VECTOR(a2)
    rts

read_vector_base:
    dc.w    0x4E7A, 0x0801              | movec vbr,d0
    rte

| Returns the beam's line in D0. Reads twice, since the two halves may straddle a new line.
beam_line:
    move.l  VPOSR(a6),d0
    move.l  VPOSR(a6),d1
    lsr.l   #8,d0
    lsr.l   #8,d1
    cmp.w   d0,d1
    bne.s   beam_line
    and.w   #0x1FF,d0
    rts

| Returns the last line of the old frame in D2.
wait_for_new_frame:
    moveq   #0,d0
1:  move.w  d0,d2
    bsr.s   beam_line
    cmp.w   d2,d0
    bhs.s   1b
    rts

find_video_standard:
    bsr.s   wait_for_new_frame
    move.w  #PAL_TOP,top_line(a5)
    cmp.w   #288,d2                     | halfway between the two lengths of a frame
    bhs.s   1f
    move.w  #NTSC_TOP,top_line(a5)
    st      is_ntsc(a5)
1:  rts

| A0: a string.
send_text:
    move.w  #0x100,d0                   | the stop bit
    move.b  (a0)+,d0
    beq.s   2f
1:  move.w  SERDATR(a6),d1
    and.w   #TBE,d1
    beq.s   1b
    move.w  d0,SERDAT(a6)
    bra.s   send_text
2:  rts

    variable digits, 4

| Points A0 at D0 as two hexadecimal digits. Keeps A1.
hexadecimal:
    moveq   #16,d1
    bsr.s   three_digits
    addq.l  #1,a0
    rts

| Points A0 at D0 as three decimal digits. Keeps A1.
decimal:
    moveq   #10,d1
three_digits:
    lea     digits+3(a5),a0
    moveq   #3-1,d2
1:  and.l   #0xFFFF,d0
    divu    d1,d0
    swap    d0
    move.b  digit_symbols(pc,d0.w),-(a0)
    swap    d0
    dbra    d2,1b
    rts

digit_symbols:
    .ascii  "0123456789ABCDEF"
