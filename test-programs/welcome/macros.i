| Shorthands for variables, text, the blitter and tables.

| Reserves an even number of bytes at an offset from A5. They start as zero.
VARIABLE_BYTES = 0
    .macro variable name, bytes=2
\name = VARIABLE_BYTES
VARIABLE_BYTES = VARIABLE_BYTES + \bytes
    .endm

| Points A0 at a string.
    .macro string text
    .data
.Lstring\@:
    .asciz  "\text"
    .even
    .text
    lea     .Lstring\@(pc),a0
    .endm

| Sends a string to the serial port.
    .macro say text
    string  "\text"
    bsr     send_text
    .endm

| Draws a string, and leaves A1 where more may follow. A column is eight pixels wide.
    .macro print column, y, text
    string  "\text"
    lea     bitmap(pc),a1
    add.l   #(\y) * ROW_BYTES + \column,a1
    bsr     draw_text
    .endm

| The first Agnus shows the blitter as busy only at the second look.
    .macro wait_for_blitter
    tst.w   DMACONR(a6)
.Lbusy\@:
    btst    #6,DMACONR(a6)              | BBUSY
    bne.s   .Lbusy\@
    .endm

| Sets SINE to 256 times the sine of an angle in 256ths of a turn, by Bhaskara's formula.
    .macro compute_sine angle
ARCH = ((\angle) & 127) * (128 - ((\angle) & 127))
SINE = 256 * 16 * ARCH / (5 * 128 * 128 - 4 * ARCH)
    .if (\angle) & 128
SINE = -SINE
    .endif
    .endm

| Sets BITS to one plane of a row of pixels, which are written ".", "1" or "X", "2" and "3".
    .macro compute_bits plane, row
BITS = 0
    .irpc pixel, \row
BITS = 2 * BITS
    .ifc \pixel, X
BITS = BITS + 1 - \plane
    .else
    .ifnc \pixel, .
BITS = BITS + ((\pixel >> \plane) & 1)
    .endif
    .endif
    .endr
    .endm

| Bytes in one colour.
    .macro bytes rows:vararg
    .irp row, \rows
    compute_bits 0, \row
    dc.b    BITS
    .endr
    .endm

| Sixteen pixels in three colours, as a word for each of two planes.
    .macro pixels row
    compute_bits 0, \row
    dc.w    BITS
    compute_bits 1, \row
    dc.w    BITS
    .endm
