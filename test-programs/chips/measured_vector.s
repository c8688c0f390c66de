| Where the number of an interrupt's vector comes from.
|
| The figures are a real PAL A500's, from the measurements of HakatomOy/amiga-hardware-probes.

    .include "check.i"

| It is read from the last words of the ROM, which here send level 1 through the vector of level 6.
    lea 1f(pc),a0
    move.l a0,0x64
    lea 2f(pc),a0
    move.l a0,0x78
    moveq #6,d0
    move.w #SETCLR+INTEN+INT_SOFT,INTENA(a6)
    move.w #SETCLR+INT_SOFT,INTREQ(a6)
    stop #0x2000
1:  moveq #1,d0
2:  expect 6, d0
    done

    .org 0x400 - 16
    dc.w 24, 30, 26, 27, 28, 29, 30, 31
