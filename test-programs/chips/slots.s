| Keeps every DMA channel busy, for a picture of the slots. It checks nothing itself.
|
| Six lores planes and all sprites show from line 44 to 243. The Copper sets a colour on line 30,
| and starts a blit on line 260 that fills BLIT_TARGET with ones. The CPU reads the disk again and
| again; there is none, so that fills DISK_TARGET with zeros.

    .include "check.i"

COPPER = SCRATCH
SPRITE = SCRATCH + 0x1000
BLIT_TARGET = 0x4000
DISK_TARGET = 0x8000

    copy list, list_end, COPPER
    move.l #0x2C40F400,SPRITE
    move.l #-1,DISK_TARGET
    move.l #COPPER,COP1LC(a6)
    move.w #2,COPCON(a6)
    move.l #0x2C81F4C1,DIWSTRT(a6)
    move.l #0x003800D0,DDFSTRT(a6)
    move.w #6*BPU,BPLCON0(a6)
    move.l #(USED+0xFF) << 16,BLTCON0(a6)
    .irp n,0,1,2,3
    move.w #124,AUD\n\()PER(a6)
    .endr
    move.w #SETCLR+BPLEN+COPEN+BLTEN+SPREN+DSKEN+15,DMACON(a6)
    move.w #SETCLR+INTEN+INT_VERTB,INTENA(a6)
    move.l #vertical_blank,0x6C
    move.w #0x2000,sr
1:  move.l #DISK_TARGET,DSKPT(a6)
    move.w #0x8000+100,DSKLEN(a6)
    move.w #0x8000+100,DSKLEN(a6)
    await_request INT_DSKBLK
    bra 1b

vertical_blank:
    move.w #INT_VERTB,INTREQ(a6)
    rte

list:
    .irp n,0,1,2,3,4,5,6,7
    dc.w SPR\n\()PTL, SPRITE
    .endr
    dc.w 0x1E41, 0xFFFE, COLOR00, 0x0F80
    dc.w 0xFFDF, 0xFFFE, 0x0401, 0xFFFE, BLTDPTL, BLIT_TARGET, BLTSIZE, 20 * 64 + 20
    dc.w 0xFFFF, 0xFFFE
list_end:
