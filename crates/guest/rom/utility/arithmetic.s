| Products and quotients of D0 and D1. Compilers call these with anything in A6, and count on A0 and A1.
        .text
        .globl  SMult32_entry, UMult32_entry, SDivMod32_entry, UDivMod32_entry, SMult64_entry, UMult64_entry

SMult32_entry:
UMult32_entry:
        movem.l d0-d1,-(sp)
        jsr     __mulsi3
        addq.l  #8,sp
        tst.l   d0
        rts

UDivMod32_entry:
        movem.l d0-d1,-(sp)
        jsr     __udivsi3
        addq.l  #8,sp
        rts

SDivMod32_entry:
        movem.l d0-d1,-(sp)
        bsr.s   magnitudes
        bsr     UDivMod32_entry
        tst.l   (sp)
        bpl.s   1f
        neg.l   d0
        neg.l   d1
1:      tst.l   4(sp)
        bpl.s   2f
        neg.l   d0
2:      addq.l  #8,sp
        rts

magnitudes:
        tst.l   d0
        bpl.s   1f
        neg.l   d0
1:      tst.l   d1
        bpl.s   2f
        neg.l   d1
2:      rts

SMult64_entry:
        move.l  d0,-(sp)
        eor.l   d1,(sp)
        bsr.s   magnitudes
        bsr     UMult64_entry
        tst.l   (sp)+
        bpl.s   1f
        neg.l   d0
        negx.l  d1
1:      rts

UMult64_entry:
        movem.l d2-d4,-(sp)
        move.l  d0,d2
        move.l  d1,d3
        swap    d2
        move.w  d2,d4
        mulu.w  d1,d2                   | the two middle products
        swap    d3
        mulu.w  d3,d4                   | the high one
        mulu.w  d0,d3
        mulu.w  d1,d0                   | the low one
        add.l   d3,d2
        bcc.s   1f
        add.l   #0x10000,d4
1:      moveq   #0,d1
        swap    d2
        move.w  d2,d1
        clr.w   d2
        add.l   d2,d0
        addx.l  d4,d1
        movem.l (sp)+,d2-d4
        rts

| unsigned long long multiply_wide(ULONG, ULONG), for the ROM's own C.
        .globl  multiply_wide
multiply_wide:
        movem.l 4(sp),d0-d1
        bsr     UMult64_entry
        exg     d0,d1
        rts
