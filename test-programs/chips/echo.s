| Sends, as bytes to the serial port, each code from the keyboard after its handshake, and after
| the code of the space bar the state of the ports: JOY0DAT, JOY1DAT, POTGOR and CIA A's port A.

    .include "check.i"

SPACE = 0x40

    .macro report source
    move.b \source,d0
    bsr send
    .endm

    move.w #0xFF00,POTGO(a6)
1:  btst #3,ICR(a4)
    beq 1b
    move.b SDR(a4),d3
    move.b #CR_SPMODE,CRA(a4)
    moveq #60,d1
2:  dbra d1,2b
    move.b #0,CRA(a4)
    not.b d3
    ror.b #1,d3
    report d3
    cmp.b #SPACE,d3
    bne 1b
    .irp register, JOY0DAT, JOY0DAT+1, JOY1DAT, JOY1DAT+1, POTGOR
    report \register(a6)
    .endr
    report PRA(a4)
    bra 1b
