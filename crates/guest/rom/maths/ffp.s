| mathffp.library's arithmetic. A number has 24 bits of mantissa, a sign, and 7 bits of exponent in excess
| of 64. Each routine changes only D0, and sets the flags by its result, as compiled code expects.
	.section .text.ffp, "ax"
	.globl	ffp_fix, ffp_float, ffp_compare, ffp_test, ffp_abs, ffp_negate, ffp_add, ffp_subtract
	.globl	ffp_multiply, ffp_divide, ffp_floor, ffp_ceiling

| Leaves the mantissas in D0 and D1, the exponents in D5 and D2, and the signs in bit 7 of D4 and D3.
	.macro	unpack
	move.b	d0, d4
	move.b	d1, d3
	moveq	#127, d5
	moveq	#127, d2
	and.b	d0, d5
	and.b	d1, d2
	clr.b	d0
	clr.b	d1
	.endm

ffp_float:
	movem.l	d1-d5, -(sp)
	moveq	#64+32, d5
	tst.l	d0
	smi	d4
	bpl.s	1f
	neg.l	d0
1:	cmp.l	#0xFFFF, d0
	bhi.s	pack
	swap	d0
	moveq	#64+16, d5
pack:	tst.l	d0
	beq.s	zero
	bmi.s	2f
1:	subq.w	#1, d5
	add.l	d0, d0
	bpl.s	1b
2:	add.l	#0x80, d0
	bcc.s	3f
	roxr.l	#1, d0
	addq.w	#1, d5
3:	and.b	#0x80, d4
	cmp.w	#127, d5
	bgt.s	4f
	tst.w	d5
	ble.s	zero
	or.b	d5, d4
	move.b	d4, d0
	movem.l	(sp)+, d1-d5
	rts
4:	moveq	#-1, d0
	or.b	#127, d4
	move.b	d4, d0
	or.b	#2, ccr
	movem.l	(sp)+, d1-d5
	rts
zero:	moveq	#0, d0
	movem.l	(sp)+, d1-d5
	rts

ffp_subtract:
	movem.l	d1-d5, -(sp)
	eor.b	#0x80, d1
	bra.s	1f
ffp_add:
	movem.l	d1-d5, -(sp)
1:	unpack
	cmp.w	d2, d5
	bge.s	2f
	exg	d0, d1
	exg	d2, d5
	exg	d3, d4
2:	neg.w	d2
	add.w	d5, d2
	cmp.w	#32, d2
	bge	pack
	lsr.l	d2, d1
	eor.b	d4, d3
	bmi.s	3f
	add.l	d1, d0
	bcc	pack
	roxr.l	#1, d0
	addq.w	#1, d5
	bra	pack
3:	sub.l	d1, d0
	bcc	pack
	neg.l	d0
	not.b	d4
	bra	pack

ffp_multiply:
	movem.l	d1-d5, -(sp)
	unpack
	eor.b	d3, d4
	add.w	d2, d5
	sub.w	#64, d5
	move.l	d0, d2
	move.l	d1, d3
	swap	d2
	swap	d3
	mulu.w	d3, d0
	mulu.w	d2, d1
	mulu.w	d3, d2
	add.l	d1, d0
	clr.w	d0
	addx.w	d0, d0
	swap	d0
	add.l	d2, d0
	bra	pack

ffp_divide:
	tst.b	d1
	bne.s	1f
	divu.w	#0, d0
	rts
1:	movem.l	d1-d5, -(sp)
	unpack
	eor.b	d3, d4
	sub.w	d2, d5
	add.w	#65, d5
	lsr.l	#1, d0
	lsr.l	#1, d1
	moveq	#0, d2
	moveq	#25, d3
2:	sub.l	d1, d0
	bcc.s	3f
	add.l	d1, d0
3:	addx.l	d2, d2
	add.l	d0, d0
	dbra	d3, 2b
	not.l	d2
	lsl.l	#6, d2
	move.l	d2, d0
	bra	pack

ffp_fix:
	movem.l	d1-d2, -(sp)
	move.b	d0, d2
	moveq	#127, d1
	and.b	d0, d1
	clr.b	d0
	neg.w	d1
	add.w	#64+32, d1
	bgt.s	1f
	move.l	#0x7FFFFFFF, d0
	tst.b	d2
	bpl.s	3f
	not.l	d0
	bra.s	3f
1:	cmp.w	#32, d1
	ble.s	2f
	moveq	#32, d1
2:	lsr.l	d1, d0
	tst.b	d2
	bpl.s	3f
	neg.l	d0
3:	movem.l	(sp)+, d1-d2
	tst.l	d0
	rts

ffp_abs:
	and.b	#127, d0
	rts

ffp_negate:
	tst.b	d0
	beq.s	1f
	eor.b	#0x80, d0
1:	rts

ffp_ceiling:
	bsr	ffp_negate
	bsr	ffp_floor
	bra	ffp_negate

ffp_floor:
	movem.l	d1-d2, -(sp)
	moveq	#127, d1
	and.b	d0, d1
	cmp.b	#64+24, d1
	bhs.s	2f
	move.l	d0, d2
	bsr	ffp_fix
	bsr	ffp_float
	tst.b	d2
	bpl.s	2f
	cmp.l	d0, d2
	beq.s	2f
	move.l	#0x80000041, d1
	bsr	ffp_subtract
2:	movem.l	(sp)+, d1-d2
	tst.b	d0
	rts

| The flags compare D0 with D1, but the result is 1 if D1 is the greater: C passes its first number there.
ffp_compare:
	movem.l	d1-d2, -(sp)
	bsr.s	order
	exg	d0, d1
	bsr.s	order
	move.l	d0, d2
	moveq	#0, d0
	cmp.l	d2, d1
	beq.s	1f
	slt	d0
	ext.w	d0
	ext.l	d0
	or.w	#1, d0
	neg.l	d0
1:	cmp.l	d2, d1
	movem.l	(sp)+, d1-d2
	rts
| Turns D0 into an integer that has the same order.
order:	ror.l	#8, d0
	bclr	#31, d0
	beq.s	1f
	neg.l	d0
1:	rts

ffp_test:
	moveq	#0, d0
	tst.b	d1
	beq.s	1f
	moveq	#-1, d0
	tst.b	d1
	bmi.s	1f
	moveq	#1, d0
1:	rts
