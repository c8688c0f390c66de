| Entering and leaving a program.
	.equ	THIS_TASK, 276
	.equ	RETURN_ADDRESS, 176
	.equ	GLOBAL_VECTOR, 136

| LONG call_program(code, arguments, length, stack_top, stack_bytes, stack_bottom, packet)
| A program finds its stack's size above its return address, and the registers of BCPL set up.
	.section .text.call_program, "ax"
	.globl	call_program, Exit_entry
call_program:
	movem.l	d2-d7/a2-a6, -(sp)
	move.l	4.w, a6
	move.l	THIS_TASK(a6), a3
	move.l	RETURN_ADDRESS(a3), -(sp)
	move.l	sp, a5
	move.l	52(a5), a4
	move.l	56(a5), a0
	move.l	60(a5), d0
	move.l	68(a5), d2
	move.l	72(a5), a1
	move.l	76(a5), d1
	move.l	64(a5), d3
	beq.s	1f
	move.l	d3, sp
1:	move.l	a5, -(sp)
	move.l	d2, -(sp)
	move.l	sp, RETURN_ADDRESS(a3)
	move.l	GLOBAL_VECTOR(a3), a2
	lea	bcpl_call, a5
	lea	bcpl_return, a6
	lea	12(a1), a1
	move.l	d0, d3
	move.l	a0, d4
	moveq	#0, d5
	moveq	#0, d6
	moveq	#0, d7
	jsr	(a4)
	move.l	d0, d1
| Exit(D1). The stack is found anew, so that a program need not leave it as it was.
Exit_entry:
	move.l	d1, d0
	move.l	4.w, a6
	move.l	THIS_TASK(a6), a3
	move.l	RETURN_ADDRESS(a3), a0
	move.l	4(a0), sp
	move.l	(sp)+, RETURN_ADDRESS(a3)
	movem.l	(sp)+, d2-d7/a2-a6
	rts
