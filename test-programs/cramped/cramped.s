| A disk that calls Exec on as small a stack as a Kickstart is content with, as boot blocks do.
|
| It sends `kept` or `lost` to the serial port, for the words below that stack. Then it does nothing,
| on a blank screen.

    .include "exec.i"
    .include "hardware.i"

STACK_BYTES = 128
MARKS = 256
SECTOR_BYTES = 512

| The boot block leaves its request for trackdisk.device in A2.
    lea     stack(pc),sp
    move.l  #SECTOR_BYTES,d0
    move.l  #MEMF_CHIP + MEMF_CLEAR,d1
    jsr     AllocMem(a6)
    move.l  a2,a1
    move.w  #CMD_READ,IO_COMMAND(a1)
    move.l  d0,IO_DATA(a1)
    move.l  #40 * 22 * SECTOR_BYTES,IO_OFFSET(a1)
    move.l  #SECTOR_BYTES,IO_LENGTH(a1)
    jsr     DoIO(a6)

    lea     CUSTOM,a6
    move.w  #ALL_BITS,INTENA(a6)
    move.w  #ALL_BITS,DMACON(a6)
    lea     marks(pc),a0
    lea     kept(pc),a1
    move.w  #MARKS - 1,d0
1:  cmp.l   #-1,(a0)+
    dbne    d0,1b
    beq.s   2f
    lea     lost(pc),a1
2:  move.w  #30,SERPER(a6)
    move.w  #0x100,d0
3:  btst    #5,SERDATR(a6)
    beq.s   3b
    move.b  (a1)+,d0
4:  beq.s   4b
    move.w  d0,SERDAT(a6)
    bra.s   3b

kept:
    .asciz  "kept"
lost:
    .asciz  "lost"
    .even
marks:
    .fill   MARKS, 4, -1
    .skip   STACK_BYTES
stack:
