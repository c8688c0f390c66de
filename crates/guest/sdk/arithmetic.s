| The 32-bit products and quotients that GCC calls for on a 68000. Debian's libgcc has them only
| in 68020 code. Operands are on the stack; the result is in D0.

        .section .text.multiply, "ax"
        .globl  __mulsi3
__mulsi3:
        move.w  4(sp),d0
        mulu.w  10(sp),d0
        move.w  6(sp),d1
        mulu.w  8(sp),d1
        add.w   d1,d0
        swap    d0
        clr.w   d0
        move.w  6(sp),d1
        mulu.w  10(sp),d1
        add.l   d1,d0
        rts

        .section .text.divide, "ax"
        .globl  __udivsi3, __umodsi3, __divsi3, __modsi3
__udivsi3:
        movem.l 4(sp),d0-d1
| Divides D0 by D1, unsigned: the quotient in D0 and the remainder in D1.
divide: movem.l d2-d3,-(sp)
        move.l  d1,d2
        move.l  d0,d1
        clr.w   d1
        swap    d1
        cmp.l   #0xFFFF,d2
        bhi.s   2f
        divu.w  d2,d1                   | a short divisor: a word of the quotient at a time
        swap    d0
        move.w  d1,d0
        swap    d0
        move.w  d0,d1
        divu.w  d2,d1
        move.w  d1,d0
        clr.w   d1
        swap    d1
1:      movem.l (sp)+,d2-d3
        rts
2:      swap    d0                      | a long one: the quotient has at most 16 bits
        clr.w   d0
        moveq   #15,d3
3:      add.l   d0,d0
        addx.l  d1,d1
        cmp.l   d2,d1
        bcs.s   4f
        sub.l   d2,d1
        addq.w  #1,d0
4:      dbra    d3,3b
        bra.s   1b

__umodsi3:
        movem.l 4(sp),d0-d1
        bsr.s   divide
        move.l  d1,d0
        rts

divide_magnitudes:
        move.l  8(sp),d0
        bpl.s   1f
        neg.l   d0
1:      move.l  12(sp),d1
        bpl.s   divide
        neg.l   d1
        bra.s   divide

__divsi3:
        bsr.s   divide_magnitudes
        move.w  4(sp),d1
        eor.w   d1,8(sp)
        bmi.s   negate
        rts

__modsi3:
        bsr.s   divide_magnitudes
        move.l  d1,d0
        tst.w   4(sp)
        bmi.s   negate
        rts
negate: neg.l   d0
        rts
