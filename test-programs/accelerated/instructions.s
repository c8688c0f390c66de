| The instructions that C does not reach. Each routine takes its arguments from the stack.
        .chip   68040
        .text
        .globl  load_fpu, holds_in_fpu, circle, print_third, move_line, turn_paging_on

| Fills the FPU's registers with a number, and sets its rounding.
load_fpu:
        .irp    n,0,1,2,3,4,5,6,7
        fmove.l 4(sp),fp\n
        .endr
        fmove.l 8(sp),fpcr
        rts

| Whether they still hold that.
holds_in_fpu:
        moveq   #0,d0
        .irp    n,0,1,2,3,4,5,6,7
        fcmp.l  4(sp),fp\n
        fbne    1f
        .endr
        fmove.l fpcr,d1
        cmp.l   8(sp),d1
        bne.s   1f
        moveq   #1,d0
1:      rts

| The rounded circumference of a circle with this diameter, by way of an arc tangent.
circle: fatan.b #1,fp0
        fmul.w  #4,fp0
        fmul.l  4(sp),fp0
        fmove.l fp0,d0
        rts

| Stores two thirds with five decimal digits.
print_third:
        move.l  4(sp),a0
        fmove.s #0r2,fp0
        fdiv.d  #0r3,fp0
        fmove.p fp0,(a0){#5}
        rts

move_line:
        movem.l 4(sp),a0-a1
        move16  (a0)+,(a1)+
        rts

| On a 68030: one table of early terminations that maps each address to itself.
turn_paging_on:
        movem.l a5-a6,-(sp)
        lea     1f(pc),a5
        move.l  4.w,a6
        jsr     -30(a6)                 | Supervisor
        movem.l (sp)+,a5-a6
        rts
        .chip   68030
1:      lea     2f(pc),a0
        pmove   (a0),crp
        pmove   8(a0),tc
        rte
2:      .long   0x7FFF0001,0,0x80F08900
