| How many slots a word takes for each choice of channels, and how the CPU shares them.
|
| Each blit has 1,000 words. Refresh takes 4 slots of 227, so at n slots a word it lasts
| n * 1000 * 227 / 223 / 5 = n * 203.6 E clocks. Starting it and noticing its end take about 8.

    .include "check.i"

    .macro time slots, con0, con1=0, size=50*64+20
    move.l #((\con0) << 16) + \con1,BLTCON0(a6)
    move.l #0x20000,BLTCPT(a6)
    move.l #0x20000,BLTDPT(a6)
    move.w #INT_BLIT,INTREQ(a6)
    start_watch
    move.w #\size,BLTSIZE(a6)
    stop #0x2000
    expect \slots*2036/10+8, d0, 4
    .endm

    move.l #blit_done,0x6C
    move.w #SETCLR+INTEN+INT_BLIT,INTENA(a6)
    move.w #SETCLR+BLTEN+BLTPRI,DMACON(a6)
    time 2, USED
    time 2, USEA+USED
    time 2, USEA+USEC
    time 3, USEB+USED
    time 3, USEC+USED
    time 3, USEA+USEB+USED
    time 3, USEA+USEC+USED
    time 4, USEB+USEC+USED
    time 4, USEA+USEB+USEC+USED
    time 3, USEA+USED, DESC+IFE
    time 3, USEA+USEC+USED, DESC+IFE
    time 4, USEA+USEC+USED, LINE, 1000*64+2

| With BLTPRI, a blit that uses every slot keeps the CPU off the bus until it is over.
    move.w #0x2700,sr
    move.l #(USEA+USED) << 16,BLTCON0(a6)
    move.w #50*64+20,BLTSIZE(a6)
    nop
    expect_bits 0, BBUSY, DMACONR(a6)

| Without it the CPU gets in.
    move.w #BLTPRI,DMACON(a6)
    move.w #50*64+20,BLTSIZE(a6)
    nop
    expect_bits BBUSY, BBUSY, DMACONR(a6)
    done

blit_done:
    stop_watch d0
    move.w #INT_BLIT,INTREQ(a6)
    rte
