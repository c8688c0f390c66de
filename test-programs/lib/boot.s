| The boot block of every disk here. It loads the program that follows it into chip memory,
| wherever there is room, and jumps to its first byte with ExecBase in A6.
|
| The program must be position-independent. Its .bss section follows it, cleared.
| tools/build-guest supplies LOAD_BYTES (whole sectors) and MEMORY_BYTES, and fills in the checksum.

    .include "exec.i"

BOOT_BLOCK_BYTES = 1024
ROOT_BLOCK = 880

    .ascii  "DOS\0"
    dc.l    0                           | the checksum
    dc.l    ROOT_BLOCK

| The ROM calls this with an open request for trackdisk.device in A1.
    move.l  a1,a2
    move.l  EXEC_BASE.w,a6
    move.l  #MEMORY_BYTES,d0
    move.l  #MEMF_CHIP + MEMF_CLEAR,d1
    jsr     AllocMem(a6)
    move.l  #AT_DEAD_END + AG_NO_MEMORY,d7
    tst.l   d0
    beq.s   fail
    move.l  d0,a3

    move.l  a2,a1
    move.w  #CMD_READ,IO_COMMAND(a1)
    move.l  a3,IO_DATA(a1)
    move.l  #BOOT_BLOCK_BYTES,IO_OFFSET(a1)
    move.l  #LOAD_BYTES,IO_LENGTH(a1)
    jsr     DoIO(a6)
    move.l  #AT_DEAD_END + AG_IO_ERROR,d7
    tst.b   d0
    bne.s   fail

    move.l  a2,a1
    move.w  #TD_MOTOR,IO_COMMAND(a1)
    clr.l   IO_LENGTH(a1)               | off
    jsr     DoIO(a6)

    cmp.w   #37,LIB_VERSION(a6)
    blo.s   1f
    jsr     CacheClearU(a6)
1:  jmp     (a3)

fail:
    jmp     Alert(a6)
