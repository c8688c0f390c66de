| A disk that counts how often it has been booted, to show that writes to a disk are kept.
|
| It adds one to the first byte of cylinder 2, writes that back, and then sends the count to the
| serial port as a digit. After a disk error it sends `?`.

    .include "exec.i"
    .include "hardware.i"

CMD_WRITE = 3
CMD_UPDATE = 4
SECTOR_BYTES = 512
TALLY_OFFSET = 2 * 22 * SECTOR_BYTES
STOP_BIT = 0x100
BAUD_115200 = 30

| The boot block leaves its request for trackdisk.device in A2.
    lea     sector(pc),a3
    moveq   #CMD_READ,d0
    bsr.s   transfer
    addq.b  #1,(a3)
    moveq   #CMD_WRITE,d0
    bsr.s   transfer
    moveq   #CMD_UPDATE,d0
    bsr.s   transfer
    moveq   #'0',d0
    add.b   (a3),d0

report:
    or.w    #STOP_BIT,d0
    move.w  #BAUD_115200,CUSTOM + SERPER
    move.w  d0,CUSTOM + SERDAT
1:  bra.s   1b

| Does the command in D0 on the tally's sector.
transfer:
    move.l  a2,a1
    move.w  d0,IO_COMMAND(a1)
    move.l  a3,IO_DATA(a1)
    move.l  #TALLY_OFFSET,IO_OFFSET(a1)
    move.l  #SECTOR_BYTES,IO_LENGTH(a1)
    jsr     DoIO(a6)
    move.b  d0,d1
    moveq   #'?',d0
    tst.b   d1
    bne.s   report
    rts

    .bss
sector:
    .skip   SECTOR_BYTES
