| The frame of a ROM that checks the chips itself.
|
| It starts at `checks` with A6 at the custom chips, A4 and A5 at CIA A and B, DMA allowed but
| every channel off, and the CPU's interrupts masked. `done` ends it. It then turns the screen green
| and sends "passed" to the serial port. A failed `expect` turns it red and sends the number of the
| check and the value that was found. So it can be put to any emulator.

    .include "hardware.i"

SCRATCH = 0x1000                    | chip RAM from here on is the checks' own
    .set check_count, 0

| The word in `source` must be `wanted`, or at most `slack` away from it.
    .macro expect wanted, source, slack=0
    .set check_count, check_count + 1
    move.w \source,d6
    move.w #check_count,d7
    move.w d6,d5
    sub.w #((\wanted) - \slack) & 0xFFFF,d5
    cmp.w #2 * \slack,d5
    bhi fail
    .endm

| The same for the bits that `mask` selects in a word, or in a byte.
    .macro expect_bits wanted, mask, source, size=w
    move.\size \source,d6
    and.w #\mask,d6
    expect \wanted, d6
    .endm

    .macro expect_byte wanted, source, mask=0xFF
    expect_bits \wanted, \mask, \source, b
    .endm

| Waits for the beam to enter a line that is above line 256.
    .macro await_line line
7:  btst #0,VPOSR+1(a6)
    beq 7b
8:  move.l VPOSR(a6),d6
    and.l #0x1FF00,d6
    cmp.l #(\line) << 8,d6
    bne 8b
    .endm

    .macro await_blit
    tst.w DMACONR(a6)
9:  btst #6,DMACONR(a6)
    bne 9b
    .endm

| Waits for an interrupt request, and clears it.
    .macro await_request bits
9:  move.w INTREQR(a6),d6
    and.w #\bits,d6
    beq 9b
    move.w #\bits,INTREQ(a6)
    .endm

| Copies the words between two labels to an address.
    .macro copy from, end, to
    lea \from(pc),a0
    lea \to,a1
    move.w #(\end - \from) / 2 - 1,d6
9:  move.w (a0)+,(a1)+
    dbra d6,9b
    .endm

| A stopwatch that counts E clocks, five colour clocks each, on timer B of CIA B.
    .macro start_watch
    move.b #CR_RUNMODE,CRB(a5)
    st TBLO(a5)
    st TBHI(a5)
    .endm

    .macro stop_watch register
    move.b #CR_RUNMODE,CRB(a5)
    move.b TBHI(a5),\register
    lsl.w #8,\register
    move.b TBLO(a5),\register
    not.w \register
    .endm

    .macro done
    bra pass
    .endm

    .text
    dc.l SCRATCH, start

start:
    lea CUSTOM,a6
    lea CIAA,a4
    lea CIAB,a5
    move.b #OVL+LED,DDRA(a4)
    move.b #LED,PRA(a4)
    move.w #SETCLR+DMAEN,DMACON(a6)
    move.w #30,SERPER(a6)
    bra checks

pass:
    move.w #0x0C0,COLOR00(a6)
    lea passed(pc),a0
    bsr send_text
    bra end

fail:
    move.w #0xC00,COLOR00(a6)
    lea failed(pc),a0
    bsr send_text
    move.w d7,d1
    bsr send_word
    bsr send_text
    move.w d6,d1
    bsr send_word
end:
    moveq #10,d0
    bsr send
1:  stop #0x2700
    bra 1b

send_text:
    move.b (a0)+,d0
    beq 1f
    bsr send
    bra send_text
1:  rts

send_word:
    moveq #3,d2
1:  rol.w #4,d1
    moveq #15,d0
    and.w d1,d0
    move.b digits(pc,d0.w),d0
    bsr send
    dbra d2,1b
    rts

send:
    btst #5,SERDATR(a6)
    beq send
    and.w #0xFF,d0
    or.w #0x100,d0
    move.w d0,SERDAT(a6)
    rts

digits: .ascii "0123456789ABCDEF"
passed: .asciz "passed"
failed: .asciz "failed check $"
    .asciz ", which found $"
    .even

checks:
