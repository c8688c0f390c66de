| Races between the CPU and the first and the last steps of a blit.
|
| The figures are a real PAL A500's, from the measurements of HakatomOy/amiga-hardware-probes.

    .include "check.i"
    .include "timing.i"

SOURCE = SCRATCH + 0x100
TARGET = SCRATCH + 0x200
LIST = SCRATCH + 0x300
OLD = 0xAAAA
NEW = 0x5555

| Starts a copy two lines below the last one, and waits for so many NOPs. DESC is also the offset
| of the second word.
    .set line, 64
    .macro start_copy planes, mode, words, nops, position=0x78
    .set line, line + 2
    move.w #\planes*BPU,BPLCON0(a6)
    move.l #(OLD << 16) + OLD,SOURCE
    move.l #((USEA+USED+0xF0) << 16) + \mode,BLTCON0(a6)
    move.l #SOURCE+\mode,BLTAPT(a6)
    move.l #TARGET+\mode,BLTDPT(a6)
    move.w #INT_BLIT,INTREQ(a6)
    moveq #64+\words,d1
    reach (line<<8)+\position
    move.w VHPOSR(a6),d0
    move.w d1,(a2)
    .rept \nops
    nop
    .endr
    .endm

    .macro overwrite wanted, address, planes, mode, words, nops, position=0x78
    lea \address,a1
    move.w #NEW,d2
    start_copy \planes, \mode, \words, \nops, \position
    move.w d2,(a1)
    await_blit
    expect \wanted, TARGET
    .endm

    move.l #0x2C81F4C1,DIWSTRT(a6)
    move.l #0x003800D0,DDFSTRT(a6)
    moveq #-1,d0
    move.l d0,BLTAFWM(a6)
    lea BLTSIZE(a6),a2
    move.w #SETCLR+BLTEN+BPLEN,DMACON(a6)

    .irp priority, BLTPRI, SETCLR+BLTPRI
    move.w #\priority,DMACON(a6)
    .set line, 64
    await_line line

| Both steps that begin a blit need a free slot. So the more planes there are, the later the CPU
| can still change the first word of the source.
    overwrite OLD, SOURCE, 0, 0, 1, 0
    overwrite NEW, SOURCE, 4, 0, 1, 0
    overwrite OLD, SOURCE, 4, 0, 1, 1
    .irp position, 0x78, 0x7C
    overwrite NEW, SOURCE, 6, 0, 1, 2, \position
    overwrite OLD, SOURCE, 6, 0, 1, 3, \position
    .endr

| The last word is written in the slot after one that the CPU can have, and wins over its write.
    overwrite OLD, TARGET, 0, DESC, 2, 1
    overwrite OLD, TARGET, 0, DESC, 2, 2
    overwrite NEW, TARGET, 0, DESC, 2, 3
    .endr
    move.w #BLTPRI,DMACON(a6)

| Under six planes a copy of one word is still busy after three NOPs. If the CPU reads at once
| instead, it is done by the third reading.
    lea DMACONR(a6),a1
    .irp position, 0x78, 0x7C
    start_copy 6, 0, 1, 3, \position
    expect_bits BBUSY, BBUSY, (a1)
    start_copy 6, 0, 1, 0, \position
    move.w (a1),d0
    move.w VHPOSR(a6),d1
    expect_bits 0, BBUSY, DMACONR(a6)
    expect_bits BBUSY, BBUSY, d0
    .endr

| The interrupt of a copy of sixteen words can be read 38 slots after its start.
    start_copy 0, 0, 16, 15
    expect_bits 0, INT_BLIT, INTREQR(a6)
    start_copy 0, 0, 16, 16
    expect_bits INT_BLIT, INT_BLIT, INTREQR(a6)

| The Copper starts to fill sixteen words in slot 102, and waits for that. The blitter is busy from
| the next slot on, with BZERO as it was, and still in slot 138. VHPOSR is five ahead.
    .macro busy_in wanted, slot
    move.l #TARGET,BLTDPT(a6)
    await_line 0x41
    move.w #0,COPJMP1(a6)
    move.w #SETCLR+BLTPRI+COPEN,DMACON(a6)
    reach 0x4200+\slot+5
    expect_bits \wanted, BBUSY+BZERO, DMACONR(a6)
    await_blit
    .endm

    copy copper_blit, last, LIST
    move.l #LIST,COP1LC(a6)
    move.l #(USED+0xFF) << 16,BLTCON0(a6)
    move.w #CDANG,COPCON(a6)
    busy_in 0, 101
    busy_in BBUSY, 103
    busy_in BBUSY, 138
    done

copper_blit:
    cwait 0x42, 0x60
    cmove INTREQ, SETCLR+INT_COPER
    cmove BLTSIZE, 64+16
    dc.w 0x0001, 0x7FFE
    cend
last:
