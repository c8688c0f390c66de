| Copying and filling memory.
        .include "offsets.i"
        .text

GLOBAL memcpy
        move.l  4(sp),a1
        move.l  8(sp),a0
        move.l  12(sp),d0
        bsr     CopyMem_entry
        move.l  4(sp),a0
        move.l  a0,d0
        rts

| Copies upwards, from A0 to A1.
GLOBAL CopyMemQuick_entry
GLOBAL CopyMem_entry
        moveq   #12,d1
        cmp.l   d1,d0
        bcs.s   5f
        move.w  a0,d1
        sub.w   a1,d1
        lsr.w   #1,d1
        bcs.s   5f
        move.w  a0,d1
        lsr.w   #1,d1
        bcc.s   1f
        move.b  (a0)+,(a1)+
        subq.l  #1,d0
1:      cmp.l   #160,d0
        bcs.s   3f
        movem.l d2-d7/a2,-(sp)
2:      .rept   2
        movem.l (a0)+,d1-d7/a2
        movem.l d1-d7/a2,(a1)
        lea     32(a1),a1
        .endr
        moveq   #64,d1
        sub.l   d1,d0
        cmp.l   d1,d0
        bcc.s   2b
        movem.l (sp)+,d2-d7/a2
3:      move.w  d0,d1
        lsr.w   #2,d1
        and.w   #3,d0
        bra.s   7f
6:      move.l  (a0)+,(a1)+
7:      dbra    d1,6b
        bra.s   5f
4:      move.b  (a0)+,(a1)+
5:      dbra    d0,4b
        sub.l   #0x10000,d0
        bpl.s   4b
        rts

GLOBAL memset
        move.l  4(sp),a0
        move.b  11(sp),d1
        move.l  12(sp),d0
        cmp.l   #16,d0
        bcs.s   5f
        btst    #0,7(sp)
        beq.s   1f
        move.b  d1,(a0)+
        subq.l  #1,d0
1:      move.b  d1,10(sp)
        move.w  10(sp),8(sp)
        move.l  8(sp),d1
        move.w  d0,a1
        lsr.l   #4,d0
        bra.s   3f
2:      .rept   4
        move.l  d1,(a0)+
        .endr
3:      dbra    d0,2b
        sub.l   #0x10000,d0
        bpl.s   2b
        move.w  a1,d0
        and.w   #15,d0
        bra.s   5f
4:      move.b  d1,(a0)+
5:      dbra    d0,4b
        move.l  4(sp),a0
        move.l  a0,d0
        rts
