| Works the host drive and the kit through the doorbell, with no operating system. It stops for two
| seconds with files open and a printer's control sequence half sent, and then finishes them.

    .include "check.i"

DOORBELL = 0xE98000
REQUEST = SCRATCH
MESSAGE = SCRATCH + 0x400
PACKET = SCRATCH + 0x440
FILE = SCRATCH + 0x480
BUFFER = SCRATCH + 0x500
KEPT = SCRATCH + 0x600              | handles and a lock
BLOCKS = SCRATCH + 0x1000
| The ports that the volumes are given, in the order in which they are mounted.
WORK = 2
RAM = 3
DATA = 5
FH_ARG1 = FILE + 36
RESULT = PACKET + 12

    .macro fill address, values:vararg
    lea \address,a0
    .irp value, \values
    move.l \value,(a0)+
    .endr
    .endm

    .macro ring values:vararg
    fill REQUEST, \values
    move.l #REQUEST,DOORBELL
    .endm

    .macro packet port, type, arguments:vararg
    fill PACKET, #MESSAGE, #MESSAGE, #\type, #0, #0, \arguments
    ring #3, #\port, #MESSAGE
    expect 0, RESULT+6
    .endm

    .macro bcpl name
    move.l #\name,d2
    lsr.l #2,d2
    .endm

    .macro open port, mode, name, slot
    bcpl \name
    packet \port, \mode, #FILE/4, #0, d2
    move.l FH_ARG1,KEPT+4*\slot
    .endm

    .macro write port, slot
    packet \port, 87, KEPT+4*\slot, #line, #6
    .endm

    .macro close port, slot
    packet \port, 1007, KEPT+4*\slot
    .endm

| Reads from an open file, which must give so many bytes and end with this word.
    .macro read port, slot, count, last
    packet \port, 82, KEPT+4*\slot, #BUFFER, #\count
    expect \count, RESULT+2
    expect \last, BUFFER+\count-2
    .endm

checks:
    move.b #0x90,0xE8004A
    move.b #0xE0,0xE80048
    move.l #PACKET,MESSAGE+10
    ring #1
    ring #0x10
    .irp port, 1, 2, 3, 4, 5
    ring #5, #\port, #0
    .endr
    ring #6, #BLOCKS

    bcpl old
    packet WORK, 16, #0, d2
    bcpl drawer
    packet WORK, 22, #0, d2
    move.l RESULT,KEPT+20
    open WORK, 1006, closed, 0
    write WORK, 0
    close WORK, 0
    open WORK, 1006, log, 0
    write WORK, 0
    open WORK, 1006, scores, 1
    write WORK, 1
    open RAM, 1006, closed, 2
    write RAM, 2
    close RAM, 2
    open DATA, 1005, note, 3
    read DATA, 3, 2, 0x6E6F
    open DATA, 1004, log, 4
    write DATA, 4
    ring #0x100, #module, #function
    ring #0x106, #line, #5, #BUFFER+0x40, #0x40
    move.l REQUEST+4,d0
    expect 5, d0
    ring #0x104, #sequence, #3

    moveq #99,d3
1:  await_line 100
    await_line 50
    dbra d3,1b

    write WORK, 0
    close WORK, 0
    write WORK, 1
    close WORK, 1
    write DATA, 4
    close DATA, 4
    read DATA, 3, 2, 0x7465
    open RAM, 1005, closed, 2
    read RAM, 2, 6, 0x640A
    packet WORK, 15, KEPT+20
    ring #0x100, #module, #function
    ring #0x107, #BUFFER+0x40, #7, #150, #110, #64
    ring #0x104, #sequence+3, #9
    done

    .macro name label, text
    .balign 4
\label: .byte 2f - 1f
1:  .ascii "\text"
2:
    .endm

    name old, Old
    name drawer, Drawer
    name closed, Closed
    name log, Log
    name scores, Scores
    name note, Note
line: .ascii "saved\n"
module: .asciz "asl.library"
function: .asciz "Nothing"
sequence: .ascii "\033[1mprinted\n"
