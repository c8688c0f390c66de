| A ROM that starts a timing probe of the corpus on a stock A1200, for tools/compat, which appends
| the probe. The probe's own boot block would load it over AROS there.

    .arch 68020

ROM = 0xF80000
LOADER_BYTES = 256
PROBE = 0x30000
PROBE_BYTES = 0xC000
SUPERVISOR_STACK = 0x2000
USER_STACK = 0x4000
CIAA_DDRA = 0xBFE201

    .long   SUPERVISOR_STACK, start
| The overlay's pin becomes an output, which uncovers the RAM.
start:
    move.b  #3,CIAA_DDRA
    lea     ROM + LOADER_BYTES,a0
    lea     PROBE,a1
    move.w  #PROBE_BYTES / 4 - 1,d0
1:  move.l  (a0)+,(a1)+
    dbra    d0,1b
| As a Kickstart calls a boot block: with the cache on, in user mode.
    moveq   #1,d0
    movec   d0,cacr
    move.w  #0,sr
    lea     USER_STACK,sp
    jmp     PROBE
